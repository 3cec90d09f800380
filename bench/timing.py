"""Wall time, processor time and peak memory of one child process."""

import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from typing import NamedTuple


class Usage(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float
    stdout: str


def measure(command: Sequence[object]) -> Usage:
    """Run a command to its end. A failure raises, with what the command said."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        start = time.perf_counter()
        child = subprocess.Popen([str(word) for word in command], stdout=out, stderr=err)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        if child.returncode:
            raise RuntimeError(f"{command} ended with status {child.returncode}:\n{err.read().decode()}")
        megabytes = usage.ru_maxrss / 1024  # Linux counts in KiB
        return Usage(seconds, usage.ru_utime + usage.ru_stime, megabytes, out.read().decode())
