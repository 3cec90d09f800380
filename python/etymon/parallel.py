"""The one place that runs work side by side."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from typing import TypeVar

from etymon.errors import InputError
from etymon.results import Progress

T = TypeVar("T")
R = TypeVar("R")


def thread_count(jobs: int | None) -> int:
    """`jobs`, or one for each core that this process may use."""
    if jobs is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if jobs < 1:
        raise InputError(f"jobs is {jobs}", "give at least 1")
    return jobs


@contextmanager
def threads(jobs: int | None) -> Iterator[Executor]:
    """A pool that drops its waiting tasks when the block is left, so that Ctrl-C does not wait for them."""
    pool = ThreadPoolExecutor(thread_count(jobs))
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def run_all(
    work: Callable[[T], R], tasks: Sequence[T], *, jobs: int | None = None, progress: Progress | None = None
) -> list[R]:
    """``[work(task) for task in tasks]`` on threads. Give it tasks of a millisecond to a tenth of a second."""
    with threads(jobs) as pool:
        futures = [pool.submit(work, task) for task in tasks]
        for done, future in enumerate(as_completed(futures), 1):
            if future.exception():
                break
            if progress:
                progress(done, len(tasks))
        return [future.result() for future in futures]  # in order, so the same error is raised whatever `jobs` is
