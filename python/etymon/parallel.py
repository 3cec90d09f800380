"""The one place that runs work side by side: on threads, or on a Dask cluster."""

import hashlib
import io
import json
import operator
import os
import pickle
import pkgutil
import queue
import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache, cached_property
from itertools import takewhile
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from etymon.errors import InputError, whole
from etymon.results import Progress
from etymon.version import __version__

T = TypeVar("T")
R = TypeVar("R")

CONNECT_SECONDS = 10
WORKER_SECONDS = 120
"""The wait for a cluster's first worker, which may stand in a queue."""
RESTART_SECONDS = 30
"""The wait for a new worker once all are gone."""
_WATCH_SECONDS = 2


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


@contextmanager
def meanwhile(work: Callable[[], R], jobs: int | None) -> Iterator[Callable[[], R]]:
    """Do `work` on another thread while the block runs, and give a function that waits for its result.

    With one job, that function does the work when it is first called.
    """
    if thread_count(jobs) == 1:
        yield cache(work)
        return
    with _threads(1, operator.call) as (executor, _, _):
        future = executor.submit(work)

        def result() -> R:
            while not wait([future], _WATCH_SECONDS).done:  # an endless wait would not hear Ctrl-C on Windows
                pass
            return future.result()

        yield result


class Checkpoint(Protocol):
    """A store of finished batches, such as `etymon.io.checkpoints.CheckpointFolder`. Threads may share it."""

    def resume(self, fingerprint: str) -> Mapping[int, bytes]:
        """Begin the step with this fingerprint, and return what earlier runs of it saved."""

    def save(self, fingerprint: str, batch: int, data: bytes) -> None: ...


class Runner(NamedTuple):
    """Where long work runs, and where its finished parts are kept so that it can resume."""

    jobs: int | None = None
    scheduler: str | None = None
    checkpoint: Checkpoint | None = None

    def arrays(
        self, work: Callable[[T], NDArray[Any]], tasks: Sequence[T], key: object, progress: Progress | None = None
    ) -> Iterator[tuple[int, NDArray[Any]]]:
        """`run_each`, less the tasks that an interrupted run has done. `key` is all that the results depend on."""
        return self._resumed(work, tasks, key, progress, _array_bytes, lambda data: np.load(io.BytesIO(data)))

    def values(
        self, work: Callable[[T], R], tasks: Sequence[T], key: object, progress: Progress | None = None
    ) -> Iterator[tuple[int, R]]:
        """Like `arrays`, for results that JSON can hold. A tuple may come back as a list."""
        return self._resumed(work, tasks, key, progress, lambda value: json.dumps(value).encode(), json.loads)

    def _resumed(
        self,
        work: Callable[[T], R],
        tasks: Sequence[T],
        key: object,
        progress: Progress | None,
        dump: Callable[[R], bytes],
        load: Callable[[bytes], R],
    ) -> Iterator[tuple[int, R]]:
        kept: Mapping[int, bytes] = {}
        if self.checkpoint:
            fingerprint = hashlib.blake2b(pickle.dumps((__version__, len(tasks), key)), digest_size=16).hexdigest()
            kept = self.checkpoint.resume(fingerprint)
        yield from ((place, load(data)) for place, data in kept.items())
        places = [place for place in range(len(tasks)) if place not in kept]
        finished = run_each(work, [tasks[place] for place in places], jobs=self.jobs, scheduler=self.scheduler)
        for done, (k, result) in enumerate(finished, len(kept) + 1):
            if self.checkpoint:
                self.checkpoint.save(fingerprint, places[k], dump(result))
            yield places[k], result
            if progress:
                progress(done, len(tasks))


def _array_bytes(values: NDArray[Any]) -> bytes:
    np.save(buffer := io.BytesIO(), values)
    return buffer.getvalue()


def run_each(
    work: Callable[[T], R], tasks: Sequence[T], *, jobs: int | None = None, scheduler: str | None = None
) -> Iterator[tuple[int, R]]:
    """Each task's place and result, as it finishes. With a `scheduler`, `work` is pickled and sent once."""
    with _cluster(scheduler, work) if scheduler else _threads(jobs, work) as (executor, shared, watch):
        places = {executor.submit(operator.call, shared, task): place for place, task in enumerate(tasks)}
        done: queue.SimpleQueue[Future[R]] = queue.SimpleQueue()
        for future in places:
            future.add_done_callback(done.put)
        failed = False
        while places:
            try:
                future = done.get(timeout=_WATCH_SECONDS)
            except queue.Empty:
                watch()
                continue
            failed = failed or future.exception() is not None
            if not failed:
                yield places.pop(future), future.result()
            for earlier in takewhile(Future.done, places) if failed else ():
                earlier.result()  # in order, so that the same error is raised whatever `jobs` is


@contextmanager
def _threads(
    jobs: int | None, work: Callable[[T], R]
) -> Iterator[tuple[Executor, Callable[[T], R], Callable[[], None]]]:
    """A pool that drops its waiting tasks when the block is left, so that Ctrl-C does not wait for them."""
    pool = ThreadPoolExecutor(thread_count(jobs))
    try:
        yield pool, work, lambda: None
    except RuntimeError as error:
        if "can't start new thread" in str(error):  # there is no room for its stack
            raise MemoryError from error
        raise
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


@contextmanager
def _cluster(address: str, work: Callable[[T], R]) -> Iterator[tuple[Executor, Callable[[T], R], Callable[[], None]]]:
    """Dask's executor, a handle that its workers turn into `work`, and a check to call while nothing finishes.

    The tasks of a worker that dies are run again.
    """
    try:
        import distributed
    except ImportError:
        raise InputError("a scheduler needs Dask", "install it with: pip install 'etymon[cluster]'") from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no scheduler answers at {address} ({error})", "start one with `dask scheduler`") from None
    try:
        watch = _Watch(client, address)
        watch.check_scheduler()
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
        watch.check_workers()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            # As a task, not by `scatter`: the scheduler can then make it again if every worker that has it dies.
            shared = client.submit(_Parcel, __version__, pickle.dumps(work), pure=False)
        yield client.get_executor(pure=False), shared, watch.check_workers
    except TimeoutError:
        raise InputError(f"the scheduler at {address} has no workers", "start some with `dask worker`") from None
    except (CancelledError, distributed.KilledWorker, distributed.comm.CommClosedError) as error:
        cause = f"the cluster at {address} did not finish the work ({type(error).__name__})"
        raise InputError(cause, "check that it still runs and that its workers have enough memory") from None
    finally:
        client.close()


class _Watch:
    """Refuses a cluster that cannot do the work. Dask itself would wait for ever."""

    _VERSION = (pkgutil.resolve_name, "etymon.version:__version__")  # a call that needs no etymon to be unpickled

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._checked: set[str] = set()
        self._last_seen = time.monotonic()

    def check_scheduler(self) -> None:
        """It unpickles the tasks, so it needs etymon too."""
        try:
            found = self._client.run_on_scheduler(*self._VERSION)
        except ImportError as error:
            found = error
        self._require(found, f"the scheduler at {self._address}")

    def check_workers(self) -> None:
        """Each worker is asked once, however late it joins."""
        workers = set(self._client.nthreads())
        if workers:
            self._last_seen = time.monotonic()
        elif time.monotonic() - self._last_seen > RESTART_SECONDS:
            cause = f"all workers of {self._address} are gone, and none came in {RESTART_SECONDS} seconds"
            raise InputError(cause, "check that they have enough memory, start them again, and run again")
        if new := sorted(workers - self._checked):
            for worker, found in self._client.run(*self._VERSION, workers=new, on_error="return").items():
                if not isinstance(found, OSError):  # it has just died
                    self._require(found, f"the worker at {worker}")
                    self._checked.add(worker)

    @staticmethod
    def _require(found: object, who: str) -> None:
        if found != __version__:
            cause = f"{who} has etymon {found}" if isinstance(found, str) else f"{who} cannot load etymon ({found})"
            raise InputError(cause, f"install etymon {__version__} on the scheduler and on every worker")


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
