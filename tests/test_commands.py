"""What holds for every command."""

import click
import pytest

from etymon.cli import cli


def leaves(command, path=()):
    if not isinstance(command, click.Group):
        yield path, command
        return
    for name in command.list_commands(None):
        yield from leaves(command.get_command(None, name), (*path, name))


COMMANDS = list(leaves(cli))


@pytest.mark.parametrize(("path", "command"), COMMANDS, ids=[" ".join(path) for path, _ in COMMANDS])
def test_help_and_the_common_options(run, path, command):
    assert command.help[:25] in run(*path, "--seed", 2, "--jobs", 1, "--help").stdout
