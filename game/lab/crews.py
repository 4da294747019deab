"""Who does the fighting: this thread, several threads, several processes, or a Dask cluster."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple, ParamSpec, TypeVar

from game.core.faults import BadInput

Inputs = ParamSpec("Inputs")
Output = TypeVar("Output")


class Crew(NamedTuple):
    """An executor, with what a batch must know to keep it busy."""

    executor: Executor
    hands: int
    """How many tasks it runs at once."""
    distant: bool
    """Whether its tasks leave this process."""


def cores() -> int:
    """How many cores this process may use, a container's quota included."""
    import loky

    return int(loky.cpu_count())


def may_have_children() -> bool:
    """A worker of a `multiprocessing.Pool` may start no process."""
    return not multiprocessing.current_process().daemon


@contextmanager
def threads(jobs: int) -> Iterator[Crew]:
    """For work that releases the GIL. A single job runs in the caller's own thread, where a debugger can see it."""
    executor = ThreadPoolExecutor(jobs, "battles") if jobs > 1 else _Caller()
    try:
        yield Crew(executor, jobs, distant=False)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


@contextmanager
def processes(jobs: int) -> Iterator[Crew]:
    """Newly spawned processes. Unlike the standard library's, loky's do not run the user's script again."""
    import loky

    executor = loky.ProcessPoolExecutor(jobs, initializer=_enlist)
    try:
        with _interrupts_held():
            executor.submit(int)
        yield Crew(executor, jobs, distant=True)
    except BrokenExecutor as error:
        raise BadInput("A worker process died, perhaps for want of memory. Try fewer --jobs.") from error
    finally:
        executor.shutdown(kill_workers=True)


def _enlist() -> None:
    """Make a worker leave Ctrl-C to its parent, and end if its parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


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
