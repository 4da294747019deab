"""Who does the fighting: this thread, several threads, several processes, or a Dask cluster."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, ParamSpec, TypeVar

from game.core.faults import BadInput

Inputs = ParamSpec("Inputs")
Output = TypeVar("Output")

WORKER_DIED = "A worker process died, perhaps for want of memory. Try fewer --jobs."
_FEEDER_SECONDS = 5


class PoolLost(Exception):
    """No more battles can be fought. The message says why."""


class WorkerPool(NamedTuple):
    """An executor, with what a batch must know to keep it busy."""

    executor: Executor
    hands: int
    """How many tasks it runs at once."""
    distant: bool
    """Whether its tasks leave this process."""
    roll_call: Callable[[], int] | None = None
    """For a pool of workers whose hands come and go: how many it has now. Raises PoolLost if it is no more."""


def cores() -> int:
    """How many cores this process may use, a container's quota included."""
    import loky

    return int(loky.cpu_count())


def may_have_children() -> bool:
    """A worker of a `multiprocessing.Pool` may start no process."""
    return not multiprocessing.current_process().daemon


@contextmanager
def threads(jobs: int) -> Iterator[WorkerPool]:
    """For work that releases the GIL. A single job runs in the caller's own thread, where a debugger can see it."""
    executor = ThreadPoolExecutor(jobs, "battles") if jobs > 1 else _Caller()
    try:
        yield WorkerPool(executor, jobs, distant=False)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


@contextmanager
def processes(jobs: int) -> Iterator[WorkerPool]:
    """Newly spawned processes. Unlike the standard library's, loky's do not run the user's script again."""
    executor = _Processes(jobs)
    try:
        executor.start()
        yield WorkerPool(executor, jobs, distant=True)
    except BrokenExecutor as error:
        raise BadInput(WORKER_DIED) from error
    finally:
        executor.shutdown()


class _Processes(Executor):
    """A worker's death fails every task in hand. The next task is given to new workers."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._pool: Any = None

    def start(self) -> None:
        import loky

        self.shutdown()
        self._pool = loky.ProcessPoolExecutor(self._jobs, initializer=_enlist, initargs=(os.getpid(),))
        with _interrupts_held():
            self._pool.submit(int)

    def submit(self, fn: Callable[Inputs, Output], /, *args: Inputs.args, **kwargs: Inputs.kwargs) -> Future[Output]:
        try:
            future: Future[Output] = self._pool.submit(fn, *args, **kwargs)
        except BrokenExecutor:
            self.start()
            future = self._pool.submit(fn, *args, **kwargs)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if self._pool and (tasks := self._pool._call_queue):
            self._pool.shutdown(kill_workers=True)
            # loky leaves running the daemon thread that feeds its workers, and that frees the queue's semaphores as
            # it ends. If Python ends half way through, they are reported as leaked. With no reader it cannot block.
            tasks._reader.close()
            if tasks._thread:
                tasks._thread.join(_FEEDER_SECONDS)


def _enlist(parent: int) -> None:
    """Make a worker leave Ctrl-C to its parent, and end if its parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(pid: int) -> None:
    import psutil

    # On Windows `os.getppid` gives the same number after the parent has gone.
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(1)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    # Ctrl-C reaches the whole process group. A child inherits this mask, and so prints no traceback while it starts.
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Caller(Executor):
    def submit(self, fn: Callable[Inputs, Output], /, *args: Inputs.args, **kwargs: Inputs.kwargs) -> Future[Output]:
        future: Future[Output] = Future()
        future.set_result(fn(*args, **kwargs))
        return future
