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
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits "ignore"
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
