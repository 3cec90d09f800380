"""The command line: each module of `commands` holds one `command`, named after the module."""

import atexit
import gc
import importlib
import io
import logging
import os
import pkgutil
import signal
import sys

import click

from etymon.cli import commands
from etymon.cli.console import note
from etymon.errors import InputError
from etymon.version import __version__


class _Terminated(KeyboardInterrupt):
    """SIGTERM, which ends a run as Ctrl-C does."""


class _Notes(logging.Handler):
    """What the package logs is a note on standard error."""

    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


class _Text(click.types.StringParamType):
    """A word or a name on the command line. Only that of a file may be in another encoding than UTF-8."""

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return str(value).encode().decode()
        except UnicodeEncodeError:
            raise InputError(f"the argument {value!r} is not UTF-8", "set the terminal or script to UTF-8") from None


def _completed(command: click.Command) -> click.Command:
    """Check every text, and let every command take --seed and --jobs, so that a script may pass them to any."""
    if isinstance(command, click.Group):
        for member in command.commands.values():
            _completed(member)
        return command
    for parameter in command.params:
        if parameter.type is click.STRING and "FILE" not in (parameter.metavar or ""):
            parameter.type = _Text()
    for flags in (["--seed"], ["-j", "--jobs"]):
        if not any(flags[-1] in option.opts for option in command.params):
            command.params.append(click.Option(flags, type=int, hidden=True, expose_value=False))
    return command


class _Commands(click.Group):
    """Loads a command when it is called, and turns refused input and a lack of room into one line and status 2."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return _completed(command)

    def invoke(self, ctx: click.Context) -> object:
        logging.getLogger("etymon").addHandler(handler := _Notes())
        try:
            result = super().invoke(ctx)
            from etymon.io.checkpoints import clear_abandoned

            clear_abandoned()
            return result
        except InputError as error:
            message = str(error)
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            message = str(InputError(error.strerror or str(error), file=error.filename or ""))
        except Exception as error:
            if not any(isinstance(one, MemoryError) for one in (error, error.__cause__)):  # pybind11 wraps some
                raise
            message = "there is not enough memory; give fewer languages, --resamples or --jobs, or use a larger machine"
        except KeyboardInterrupt as stop:
            note("Interrupted.")
            os._exit(143 if isinstance(stop, _Terminated) else 130)  # drafts are removed; do not wait for threads
        finally:
            logging.getLogger("etymon").removeHandler(handler)
        note(message)  # here the failed work's memory is free again
        raise click.exceptions.Exit(2)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 120},
)
@click.version_option(__version__, prog_name="etymon")
def cli() -> None:
    """From a wordlist to cognates, sound changes, proto-forms, loans and trees.

    Start with `etymon analyze --example -o results`. For your own data, most work needs only check, analyze and open.
    """


def main() -> None:
    """The `etymon` program."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # --jobs decides the threads, and NumPy starts sooner
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.set_threshold(100_000)  # imports and tables make many objects, and hardly any garbage
    atexit.register(gc.freeze)  # nor need they be searched for it at the end
    signal.signal(signal.SIGTERM, _terminate)
    cli(prog_name="etymon")


def _terminate(*_: object) -> None:
    raise _Terminated
