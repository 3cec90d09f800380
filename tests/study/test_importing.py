"""Threads that import at the same time can be handed half-made modules, so only the main thread imports ours."""

import subprocess
import sys
from pathlib import Path

import pytest

from workbench_helpers import write_sheet

pytestmark = pytest.mark.process

WATCH = """
import sys, threading
import etymon

class Watch:
    def find_spec(self, name, *_):
        if name.startswith("etymon") and threading.current_thread() is not threading.main_thread():
            print(name)

sys.meta_path.insert(0, Watch())
sheet, rows, tests = sys.argv[1:]
"""
ANALYZE = "etymon.write_analysis(etymon.analyze(etymon.read(sheet, rows=rows), jobs=2), 'results', jobs=2)"
OPEN = """
sys.path.append(tests)
from workbench_helpers import Client
with etymon.Workbench(sheet, rows=rows, jobs=2) as workbench:
    assert not Client(workbench.address).finished()["work"]["problems"]
"""


@pytest.mark.parametrize("rows", ["sets", "meanings"])
@pytest.mark.parametrize("script", [ANALYZE, OPEN], ids=["analyze", "open"])
def test_no_other_thread_imports_a_module_of_ours(tmp_path, script, rows):
    command = [sys.executable, "-c", WATCH + script, write_sheet(tmp_path / "s.tsv"), rows, Path(__file__).parents[1]]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
