from pathlib import Path

import pytest

from etymon import InputError
from etymon.cli.console import printable
from etymon.io.output import write_file


def test_an_interrupted_write_keeps_the_old_file(tmp_path, monkeypatch):
    def interrupted(draft, data):
        draft.write_text("half")
        raise KeyboardInterrupt

    write_file(target := tmp_path / "out.tsv", "old")
    monkeypatch.setattr(Path, "write_bytes", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_file(target, "new")
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(target, "old")]


def test_an_input_is_known_under_another_name(tmp_path):
    write_file(source := tmp_path / "words.tsv", "words")
    (link := tmp_path / "link.tsv").symlink_to(source)
    with pytest.raises(InputError, match="would replace an input"):
        write_file(link, "result", inputs=[source])
    assert source.read_text() == "words"


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="nowhere does not exist"):
        write_file(tmp_path / "nowhere" / "out.tsv", "")


def test_a_terminal_is_given_no_orders():
    assert printable("a\x1b[2J\u202eb\nʃ") == "a\\x1b[2J\\u202eb\nʃ"
