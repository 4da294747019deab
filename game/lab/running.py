"""Keeping a crew busy with a batch, in bounded memory, and gathering what it sends back in order."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from typing import NamedTuple

import numpy as np

from game.lab.batch import Batch, Rows, Totals
from game.lab.crews import Crew
from game.lab.failure import Failure, guarded
from game.lab.fixture import Chunk, Fixture, Parcel

# Long enough to hide the cost of a task, and short enough for Ctrl-C to lose little.
_CHUNK_SECONDS, _GRID_SECONDS = 0.15, 2.0
# A chunk holds whole Results until it ends, and they grow with the figures.
_CHUNK_FIGURES = 50_000
_TASKS_A_HAND = 2
# Finished chunks wait for the earlier ones; this bounds them when one battle is slow.
_WAITING_A_HAND = 16


class Run(NamedTuple):
    batches: list[Batch]
    """One for each scenario, all of one length; or none, if Ctrl-C came before the first battle ended."""
    seconds: float
    interrupted: bool


def run(fixture: Fixture, numbers: range, crew: Crew, progress: Callable[[int], None]) -> Run:
    """Fight the battles of these numbers, telling `progress` how many are done.

    After Ctrl-C it keeps the battles up to the first unfinished one. Keeping later ones would favour short battles.
    """
    rows: list[list[Rows]] = []
    totals: list[Totals] = []
    kept = done = 0
    start = end = 0.0
    interrupted = False
    try:
        for chunk in _Feed(fixture, numbers, crew).chunks():
            end = time.perf_counter()
            # Dating the start from the first chunk leaves out the starting of processes.
            start = start or end - chunk.seconds
            rows.append([part for part, _ in chunk.parts])
            more = [part for _, part in chunk.parts]
            # One statement, so that Ctrl-C cannot part the totals from their rows.
            totals, kept = list(map(Totals.plus, totals, more)) or more, len(rows)
            done += len(rows[-1][0])
            progress(done)
    except KeyboardInterrupt:
        interrupted = True
    batches = [
        Batch(fixture.scenarios[index], np.concatenate([parts[index] for parts in rows[:kept]]), total)
        for index, total in enumerate(totals)
    ]
    return Run(batches, end - start, interrupted)


class _Feed:
    def __init__(self, fixture: Fixture, numbers: range, crew: Crew) -> None:
        self._task: Callable[[range], Chunk | Failure] = partial(guarded, Parcel(fixture)) if crew.distant else fixture
        self._crew = crew
        self._left = numbers
        self._sent: deque[Future[Chunk | Failure]] = deque()
        self._size = 1
        # A ruleset may have to set each scenario of a grid out again for every chunk.
        self._seconds = min(_CHUNK_SECONDS * len(fixture.scenarios), _GRID_SECONDS)
        self._largest = max(1, _CHUNK_FIGURES // max(scenario.figures for scenario in fixture.scenarios))

    def chunks(self) -> Iterator[Chunk]:
        while self._left or self._sent:
            busy = [future for future in self._sent if not future.done()]
            if self._sent and self._sent[0] not in busy:
                yield self._resize(self._sent.popleft().result())
            elif self._left and self._has_room(len(busy)):
                self._send()
            else:
                # Without a timeout, Windows does not deliver Ctrl-C.
                wait(busy, timeout=0.5, return_when=FIRST_COMPLETED)

    def _has_room(self, busy: int) -> bool:
        return busy < _TASKS_A_HAND * self._crew.hands and len(self._sent) < _WAITING_A_HAND * self._crew.hands

    def _send(self) -> None:
        # Chunks shrink towards the end, so that the hands finish together.
        share = len(self._left) // (_TASKS_A_HAND * self._crew.hands) if self._crew.hands > 1 else len(self._left)
        size = max(1, min(self._size, share))
        self._sent.append(self._crew.executor.submit(self._task, self._left[:size]))
        self._left = self._left[size:]

    def _resize(self, chunk: Chunk | Failure) -> Chunk:
        if isinstance(chunk, Failure):
            chunk.reraise()
        battles = len(chunk.parts[0][0])
        fitting = int(self._seconds * battles / max(chunk.seconds, 1e-6))
        self._size = max(1, min(fitting, 8 * battles, self._largest))
        return chunk
