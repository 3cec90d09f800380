"""The one place that runs work side by side: on threads, or on a Dask cluster."""

import operator
import os
import pickle
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from functools import cached_property
from typing import TypeVar

from etymon.errors import InputError, whole
from etymon.results import Progress
from etymon.version import __version__

T = TypeVar("T")
R = TypeVar("R")

CONNECT_SECONDS = 10
WORKER_SECONDS = 120


def thread_count(jobs: int | None) -> int:
    """`jobs`, or one for each core that this process may use."""
    if jobs is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return whole(jobs, "jobs", 1)


def run_all(
    work: Callable[[T], R], tasks: Sequence[T], *, jobs: int | None = None, progress: Progress | None = None
) -> list[R]:
    """``[work(task) for task in tasks]`` on threads. Give it tasks of a millisecond to a tenth of a second."""
    results = {}
    for place, result in run_each(work, tasks, jobs=jobs):
        results[place] = result
        if progress:
            progress(len(results), len(tasks))
    return [results[place] for place in range(len(tasks))]


def run_each(
    work: Callable[[T], R], tasks: Sequence[T], *, jobs: int | None = None, scheduler: str | None = None
) -> Iterator[tuple[int, R]]:
    """Each task's place and result, as it finishes. With a `scheduler`, `work` is pickled and sent once."""
    with _cluster(scheduler, work) if scheduler else _threads(jobs, work) as (executor, shared):
        places = {executor.submit(operator.call, shared, task): place for place, task in enumerate(tasks)}
        for future in as_completed(places):
            if future.exception():
                for earlier in places:  # in order, so that the same error is raised whatever `jobs` is
                    earlier.result()
            yield places.pop(future), future.result()


@contextmanager
def _threads(jobs: int | None, work: Callable[[T], R]) -> Iterator[tuple[Executor, Callable[[T], R]]]:
    """A pool that drops its waiting tasks when the block is left, so that Ctrl-C does not wait for them."""
    pool = ThreadPoolExecutor(thread_count(jobs))
    try:
        yield pool, work
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


@contextmanager
def _cluster(address: str, work: Callable[[T], R]) -> Iterator[tuple[Executor, Callable[[T], R]]]:
    """Dask's executor, and a handle that its workers turn into `work`. Tasks of a worker that dies are run again."""
    try:
        import distributed
    except ImportError:
        raise InputError("a scheduler needs Dask", "install it with: pip install 'etymon[cluster]'") from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no scheduler answers at {address} ({error})", "start one with `dask scheduler`") from None
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            # As a task, not by `scatter`: the scheduler can then make it again if every worker that has it dies.
            shared = client.submit(_Parcel, __version__, pickle.dumps(work), pure=False)
        yield client.get_executor(pure=False), shared
    except TimeoutError:
        raise InputError(f"the scheduler at {address} has no workers", "start some with `dask worker`") from None
    except (CancelledError, distributed.KilledWorker, distributed.comm.CommClosedError) as error:
        cause = f"the cluster at {address} did not finish the work ({type(error).__name__})"
        raise InputError(cause, "check that its workers have etymon and enough memory, and run again") from None
    finally:
        client.close()


class _Parcel:
    """Pickled work, which each worker unpacks once. It goes from worker to worker as the same bytes."""

    def __init__(self, version: str, data: bytes) -> None:
        self.version, self.data = version, data

    def __reduce__(self) -> tuple[type["_Parcel"], tuple[str, bytes]]:
        return _Parcel, (self.version, self.data)

    @cached_property
    def work(self) -> Callable[[object], object]:
        if self.version != __version__:
            raise InputError(f"a worker has etymon {__version__}, not {self.version}", "install the same on all")
        work: Callable[[object], object] = pickle.loads(self.data)
        return work

    def __call__(self, task: object) -> object:
        return self.work(task)
