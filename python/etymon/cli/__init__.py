"""The command line: each module of `commands` holds one `command`, named after the module."""

import importlib
import io
import os
import pkgutil
import sys

import click

from etymon.cli import commands
from etymon.cli.console import note
from etymon.errors import InputError
from etymon.version import __version__


def _completed(command: click.Command) -> click.Command:
    """Let every command take --seed and --jobs, so that a script may pass them to one that has no use for them."""
    if isinstance(command, click.Group):
        for member in command.commands.values():
            _completed(member)
        return command
    for flags in (["--seed"], ["-j", "--jobs"]):
        if not any(flags[-1] in option.opts for option in command.params):
            command.params.append(click.Option(flags, type=int, hidden=True, expose_value=False))
    return command


class _Commands(click.Group):
    """Loads a command when it is called, and turns refused input into a message and status 2."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return _completed(command)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except InputError as error:
            note(str(error))
            ctx.exit(2)
        except KeyboardInterrupt:
            note("Interrupted.")
            os._exit(130)  # drafts are already removed; do not wait for worker threads


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 120},
)
@click.version_option(__version__, prog_name="etymon")
def cli() -> None:
    """Alignments, sound laws and trees from a table of cognates, by minimum description length.

    Start with `etymon analyze --example -o results`.
    """


def main() -> None:
    """The `etymon` program."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # --jobs decides the threads, and NumPy starts sooner
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    cli(prog_name="etymon")
