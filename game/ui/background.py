"""Another process for long thinking, since a busy thread of this one would starve the frame."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack
from functools import lru_cache, partial
from typing import Any, Generic, NamedTuple, TypeVar

from game.core.battle import Battle, State
from game.core.faults import BadInput
from game.core.ruleset import Registry
from game.core.scenario import Scenario
from game.lab.workers import executors

T = TypeVar("T")


class Packed(NamedTuple):
    """A battle on its way to the background."""

    setting: bytes
    state: State


class Background:
    """Runs jobs on copies of a battle, one at a time. Unless it is `distant` it runs them at once, in the caller."""

    def __init__(self, registry: Registry, distant: bool = False) -> None:
        self.distant = distant
        self._registry = registry
        self._lock = threading.Lock()
        self._hired = ExitStack()
        self._executor: Executor | None = None
        self._setting: tuple[Scenario, bytes] | None = None

    def pack(self, battle: Battle) -> Packed:
        """Slow the first time, when it starts the process, so it is for the worker's thread."""
        import cloudpickle

        self._open()
        if self._setting is None or self._setting[0] is not battle.scenario:
            self._setting = (battle.scenario, cloudpickle.dumps((self._registry, battle.scenario)))
        return Packed(self._setting[1], battle.state())

    def submit(self, job: Callable[[Battle], T], packed: Packed) -> Future[T]:
        return self.run(partial(_do, job, packed))

    def run(self, job: Callable[[], T]) -> Future[T]:
        """A failure comes back in the future."""
        try:
            try:
                return self._open().submit(job)
            except BrokenExecutor:
                self.close()
                return self._open().submit(job)
        except Exception as error:
            return failed(error)

    def close(self) -> None:
        """End the process, whatever it is doing. Another job would start another."""
        with self._lock:
            self._executor = None
            self._hired.close()

    def _open(self) -> Executor:
        with self._lock:
            if self._executor is None:
                pool = executors.processes(1) if self.distant else executors.threads(1)
                self._executor = self._hired.enter_context(pool).executor
            return self._executor


def failed(error: Exception) -> Future[Any]:
    future: Future[Any] = Future()
    future.set_exception(error)
    return future


def answer(future: Future[T]) -> T:
    """What a finished job gave. Raises what it raised, or BadInput if the process died."""
    try:
        return future.result()
    except BrokenExecutor as error:
        raise BadInput("The process that thinks ahead has died, perhaps for want of memory. Try again.") from error


class Series(Generic[T]):
    """Many trials of one battle, sent a few at a time, so that results show early and other jobs get their turn."""

    def __init__(self, room: Background, job: Callable[..., Sequence[T]], total: int, chunk: int) -> None:
        """`job` takes a battle and `trials`, a range."""
        self.results: list[T] = []
        self.total = total
        self._room, self._job, self._chunk = room, job, chunk
        self._packed: Packed | None = None
        self._future: Future[Sequence[T]] | None = None

    @property
    def idle(self) -> bool:
        return self._future is None or self._future.done()

    def start(self, packed: Packed) -> None:
        self._packed = packed

    def poll(self) -> bool:
        """Carry on, and say whether there are new results. A failure is raised once, and ends the series."""
        if self._packed is None or not self.idle:
            return False
        packed, done, self._packed, self._future = self._packed, self._future, None, None
        if done:
            self.results += answer(done)
        if trials := range(len(self.results), min(len(self.results) + self._chunk, self.total)):
            self._packed, self._future = packed, self._room.submit(partial(self._job, trials=trials), packed)
        return done is not None


@lru_cache(maxsize=1)
def _unpacked(setting: bytes) -> tuple[Registry, Scenario]:
    """Once for a battle, so that its ruleset can keep what it has worked out about the table."""
    import cloudpickle

    registry, scenario = cloudpickle.loads(setting)
    return registry, scenario


def _do(job: Callable[[Battle], T], packed: Packed) -> T:
    registry, scenario = _unpacked(packed.setting)
    return job(registry[scenario.ruleset].restore(scenario, packed.state))
