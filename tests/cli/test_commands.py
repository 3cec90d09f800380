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


@pytest.mark.parametrize(("command", "name"), [("tree", "t.json"), ("doubts", "d.JSON"), ("align", "a.svg")])
def test_a_file_is_not_named_for_a_format_that_it_lacks(run, tmp_path, command, name):
    (data := tmp_path / "words.tsv").write_text("A\tB\npata\tfada\n")
    assert f"{name}: etymon writes no" in run(command, data, "-o", tmp_path / name, status=2).stderr
    assert not (tmp_path / name).exists()
