"""Fighting a batch on a pool of workers, and gathering its rows."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from game.lab.batch import Batch, Rows, Totals
from game.lab.fixture import Chunk, Fixture
from game.lab.journal import Journal
from game.lab.workers.executors import PoolLost, WorkerPool
from game.lab.workers.feeding import Feed

# Long enough to hide the cost of a task, and short enough for Ctrl-C to lose little.
_CHUNK_SECONDS, _GRID_SECONDS = 0.15, 2.0
# A chunk holds whole Results until it ends, and they grow with the figures.
_CHUNK_FIGURES = 50_000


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
