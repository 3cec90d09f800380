"""The program as a process."""

import os
import signal
import subprocess
import sys
from importlib.resources import files

import pytest

pytestmark = pytest.mark.process

PROGRAM = [sys.executable, "-m", "etymon"]
EXAMPLE = files("etymon") / "data/uralic.tsv"


def program_after(setup):
    return [sys.executable, "-c", f"{setup}\nimport etymon.cli\netymon.cli.main()"]


def test_help_loads_no_heavy_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "etymon", "--help"], capture_output=True, text=True
    )
    assert "analyze" in done.stdout
    assert not {"numpy", "rich", "matplotlib"} & {line.split("|")[-1].strip() for line in done.stderr.splitlines()}


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
@pytest.mark.parametrize("command", [["fit", EXAMPLE, "Finnish", "Mari"], ["distances", EXAMPLE, "--measure", "ncd"]])
def test_ctrl_c_stops_an_endless_run_and_leaves_no_file(command, tmp_path):
    endless = [*PROGRAM, *command, "--search", "thesis", "--restarts", "1000000", "-o", "out.tsv"]
    with subprocess.Popen(
        endless,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
    ) as child:
        try:
            assert "languages" in child.stderr.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                child.wait(0.5)
            child.send_signal(signal.SIGINT)
            assert child.wait(60) == 130
        finally:
            child.kill()
        assert "Traceback" not in child.stderr.read()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize(("name", "status", "left"), [("SIGTERM", 143, 0), ("SIGKILL", -9, 1)])
def test_a_run_killed_while_it_writes_leaves_nothing_for_good(run, tmp_path, name, status, left):
    script = (
        "import os, pathlib, signal, etymon.cli\n"
        f"pathlib.Path.replace = lambda *_: (os.kill(os.getpid(), signal.{name}), signal.pause())\n"
        "etymon.cli.main()"
    )
    arguments = ["convert", EXAMPLE, "-o", tmp_path / "words"]
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, timeout=60)
    assert (done.returncode, len(list((tmp_path / "words").iterdir()))) == (status, left)
    assert "Traceback" not in done.stderr
    run(*arguments)
    assert not list(tmp_path.rglob(".etymon-*"))


@pytest.mark.skipif(os.name != "posix", reason="limits the size of files")
@pytest.mark.parametrize(("room", "early"), [(100, True), (5000, False)])
def test_a_full_disk_is_one_line_and_leaves_the_old_file(tmp_path, room, early):
    program = program_after(f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))")
    (tmp_path / "out.tsv").write_text("mine")
    done = subprocess.run(
        [*program, "convert", EXAMPLE, "-o", "out.tsv"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    *before, last = done.stderr.splitlines()
    assert (done.returncode, not before) == (2, early) and last.startswith("out.tsv: cannot write")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.tsv", "mine")]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")  # noqa: PTH110
def test_a_full_standard_output_is_one_line():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run([*PROGRAM, "check", EXAMPLE], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and done.stderr.startswith("standard output: cannot write")
    assert len(done.stderr.splitlines()) == 1
