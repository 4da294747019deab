"""Keeping a pool of workers busy, in bounded memory, and gathering what it sends back in order."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from functools import lru_cache, partial
from typing import Any, Generic, NamedTuple, TypeVar

from game.core.faults import BadInput
from game.lab.workers.build import build, mismatch
from game.lab.workers.executors import WORKER_DIED, PoolLost, WorkerPool
from game.lab.workers.failure import Failure, guarded

Done = TypeVar("Done")

_TASKS_A_HAND = 2
# Finished chunks wait for the earlier ones; this bounds them when one battle is slow.
_WAITING_A_HAND = 16
# Workers that die this often with no chunk finished are being killed by the work itself.
_MOST_DEATHS = 3
_SECONDS_BETWEEN_ROLL_CALLS = 1.0


class Parcel(Generic[Done]):
    """Work packed for another process. There it is unpacked once, so a ruleset can keep what it has worked out."""

    def __init__(self, work: Callable[[range], Done]) -> None:
        import cloudpickle

        self._build = build()
        try:
            self._packed: bytes = cloudpickle.dumps(work)
        except Exception as error:
            raise BadInput(f"A player cannot be sent to another process ({error}). Use jobs=1.") from error

    def __call__(self, numbers: range) -> Done:
        # It is asked first, since a function that another Python pickled can crash this one.
        if build() != self._build:
            raise PoolLost(mismatch("A worker", build(), self._build))
        done: Done = _unpacked(self._packed)(numbers)
        return done


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> Any:
    import cloudpickle

    return cloudpickle.loads(packed)


class _Task(NamedTuple, Generic[Done]):
    numbers: range
    future: Future[Done | Failure]

    def died(self) -> bool:
        return self.future.done() and isinstance(self.future.exception(), BrokenExecutor)


class Feed(Generic[Done]):
    """Gives out numbered work in chunks. `next_size` says how many to give at once, from the last that came back."""

    def __init__(
        self, work: Callable[[range], Done], numbers: range, pool: WorkerPool, next_size: Callable[[Done], int]
    ) -> None:
        self._work: Callable[[range], Done | Failure] = partial(guarded, Parcel(work)) if pool.distant else work
        self._next_size = next_size
        self._pool, self._hands = pool, pool.hands
        self._called = time.monotonic()
        self._left = numbers
        self._sent: deque[_Task[Done]] = deque()
        self._size = 1
        self._deaths = 0

    def chunks(self) -> Iterator[Done]:
        """In order. Raises PoolLost, or whatever the work raised."""
        while self._left or self._sent:
            try:
                answer = self._attend()
            except Exception as error:
                # A distant battle's own error comes back as a Failure, so this one is the executor's.
                if not self._pool.distant or isinstance(error, PoolLost):
                    raise
                dropped = f"The workers dropped the work ({error!r:.200}). See their log."
                raise PoolLost(WORKER_DIED if isinstance(error, BrokenExecutor) else dropped) from error
            if isinstance(answer, Failure):
                answer.reraise()
            if answer is not None:
                self._deaths, self._size = 0, self._next_size(answer)
                yield answer

    def _attend(self) -> Done | Failure | None:
        """Do the one thing that is most needed, and give the next answer if that was it."""
        busy = [task.future for task in self._sent if not task.future.done()]
        if self._sent and self._sent[0].future not in busy:
            if not self._sent[0].died() or self._deaths == _MOST_DEATHS:
                return self._sent.popleft().future.result()
            self._send_again()
        elif self._pool.roll_call and time.monotonic() - self._called > _SECONDS_BETWEEN_ROLL_CALLS:
            self._hands, self._called = max(1, self._pool.roll_call()), time.monotonic()
        elif self._left and self._has_room(len(busy)):
            self._send()
        else:
            # Without a timeout, Windows does not deliver Ctrl-C.
            wait(busy, timeout=0.5, return_when=FIRST_COMPLETED)
        return None

    def _has_room(self, busy: int) -> bool:
        return busy < _TASKS_A_HAND * self._hands and len(self._sent) < _WAITING_A_HAND * self._hands

    def _send(self) -> None:
        # Chunks shrink towards the end, so that the hands finish together.
        share = len(self._left) // (_TASKS_A_HAND * self._hands) if self._hands > 1 else len(self._left)
        size = max(1, min(self._size, share))
        self._sent.append(self._submit(self._left[:size]))
        self._left = self._left[size:]

    def _send_again(self) -> None:
        """Give out the first task again, with each other that died. One that dies later waits for its own turn."""
        self._deaths += 1
        self._sent = deque(self._submit(task.numbers) if task.died() else task for task in self._sent)

    def _submit(self, numbers: range) -> _Task[Done]:
        return _Task(numbers, self._pool.executor.submit(self._work, numbers))
