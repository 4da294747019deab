"""Keeping a pool of workers busy with a batch, in bounded memory, and gathering what it sends back in order."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from functools import partial
from typing import Generic, NamedTuple

import numpy as np

from game.lab.batch import Batch, Rows, Totals
from game.lab.executors import WORKER_DIED, PoolLost, WorkerPool
from game.lab.failure import Failure, guarded
from game.lab.fixture import Chunk, Done, Fixture, Parcel
from game.lab.journal import Journal

# Long enough to hide the cost of a task, and short enough for Ctrl-C to lose little.
_CHUNK_SECONDS, _GRID_SECONDS = 0.15, 2.0
# A chunk holds whole Results until it ends, and they grow with the figures.
_CHUNK_FIGURES = 50_000
_TASKS_A_HAND = 2
# Finished chunks wait for the earlier ones; this bounds them when one battle is slow.
_WAITING_A_HAND = 16
# Workers that die this often with no chunk finished are being killed by the work itself.
_MOST_DEATHS = 3
_SECONDS_BETWEEN_ROLL_CALLS = 1.0


class Run(NamedTuple):
    batches: list[Batch]
    """One for each scenario, all of one length; or none, if it was stopped before the first battle ended."""
    seconds: float
    interrupted: bool
    lost: str
    """Why the pool of workers could not go on, if that is what stopped it."""


def run(
    fixture: Fixture, numbers: range, pool: WorkerPool, progress: Callable[[int], None], journal: Journal | None = None
) -> Run:
    """Fight the battles of these numbers, but for those in the journal, telling `progress` how many are done.

    If stopped, it keeps the battles up to the first unfinished one. Keeping later ones would favour short battles.
    """
    rows: list[list[Rows]] = []
    totals: list[Totals] = []
    kept = done = 0
    seconds, interrupted, lost = 0.0, False, ""
    try:
        for chunk, spent in _chunks(fixture, numbers, pool, journal):
            rows.append([part for part, _ in chunk.parts])
            more = [part for _, part in chunk.parts]
            # One statement, so that Ctrl-C cannot part the totals from their rows.
            totals, kept, seconds = list(map(Totals.plus, totals, more)) or more, len(rows), spent
            done += chunk.battles
            progress(done)
    except KeyboardInterrupt:
        interrupted = True
    except PoolLost as error:
        interrupted, lost = True, str(error)
    batches = [
        Batch(fixture.scenarios[index], np.concatenate([parts[index] for parts in rows[:kept]]), total)
        for index, total in enumerate(totals)
    ]
    return Run(batches, seconds, interrupted, lost)


def _chunks(
    fixture: Fixture, numbers: range, pool: WorkerPool, journal: Journal | None
) -> Iterator[tuple[Chunk, float]]:
    """Each chunk in order, with the seconds that the batch had taken by its end."""
    spent = start = 0.0
    for chunk, spent in journal.read() if journal else ():
        numbers = numbers[chunk.battles :]
        yield chunk, spent
    for chunk in Feed(fixture, numbers, pool, partial(_next_size, fixture)).chunks():
        now = time.perf_counter()
        # Dating the start from the first chunk leaves out the starting of processes.
        start = start or now - chunk.seconds - spent
        if journal:
            journal.add(numbers.start, chunk, now - start)
        numbers = numbers[chunk.battles :]
        yield chunk, now - start


def _next_size(fixture: Fixture, chunk: Chunk) -> int:
    # A ruleset may have to set each scenario of a grid out again for every chunk.
    seconds = min(_CHUNK_SECONDS * len(fixture.scenarios), _GRID_SECONDS)
    largest = _CHUNK_FIGURES // max(scenario.figures for scenario in fixture.scenarios)
    return max(1, min(int(seconds * chunk.battles / max(chunk.seconds, 1e-6)), 8 * chunk.battles, largest))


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
