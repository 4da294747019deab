"""Who is favoured: the computer fights the scenario against itself, in other processes."""

import threading
import time
from collections import deque
from concurrent.futures import Future, wait
from typing import NamedTuple

from pygame import FRect

from game.core.battle import DOCTRINES
from game.core.ruleset import Registry
from game.core.scenario import Scenario
from game.lab.batch import DRAW, Batch
from game.lab.fixture import Chunk, Fixture
from game.lab.statistics import wilson
from game.lab.workers import executors
from game.lab.workers.feeding import Parcel
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.numerals import percent

BATTLES = 400
ENOUGH_BATTLES, ENOUGH_SECONDS = 30, 20.0
"""It stops short of BATTLES once it has both."""
PLAYER = DOCTRINES[-1]

_MOST_JOBS = 4
_CHUNK_SECONDS = 0.25


class Tally(NamedTuple):
    first: int = 0
    second: int = 0
    draws: int = 0

    @property
    def favourite(self) -> int | None:
        """The side that wins more often than the other, if chance cannot account for it."""
        low, high = wilson(self.first, self.first + self.second)
        return 0 if low > 0.5 else 1 if high < 0.5 else None


class Trial:
    """A batch that begins at once. Its thread only waits, so the window loses no time to it."""

    def __init__(self, registry: Registry, scenario: Scenario) -> None:
        self.scenario = scenario
        self.tally = Tally()
        self.error: Exception | None = None
        self._stopped = threading.Event()
        fixture = Fixture(registry, registry[scenario.ruleset].version, (scenario,), (PLAYER, PLAYER), 0, False)
        self._thread = threading.Thread(target=self._run, args=(fixture,), name="favourite", daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive() and not self._stopped.is_set()

    @property
    def finished(self) -> bool:
        """Whether it came to its end without being stopped."""
        return not (self._thread.is_alive() or self._stopped.is_set())

    def stop(self, wait: float = 0.0) -> None:
        """End its processes, even in the middle of a battle."""
        if self._thread.is_alive():
            self._stopped.set()
        self._thread.join(wait)

    def _run(self, fixture: Fixture) -> None:
        try:
            # One core is left for the window.
            with executors.processes(min(max(executors.cores() - 1, 1), _MOST_JOBS)) as pool:
                self._fight(Parcel(fixture), pool)
        except Exception as error:
            self.error = error

    def _fight(self, parcel: Parcel[Chunk], pool: executors.WorkerPool) -> None:
        """Battles are counted in order, since taking the first to end would favour whoever wins quickly."""
        sent: deque[Future[Chunk]] = deque()
        left, size, start = range(BATTLES), 1, 0.0
        while (left or sent) and not self._stopped.is_set():
            while left and len(sent) < 2 * pool.hands:
                sent.append(pool.executor.submit(parcel, left[:size]))
                left = left[size:]
            if not wait([sent[0]], timeout=0.1).done:
                continue
            chunk = sent.popleft().result()
            batch = Batch(self.scenario, *chunk.parts[0])
            self.tally = Tally(*(sum_ + batch.wins(who) for sum_, who in zip(self.tally, (0, 1, DRAW), strict=True)))
            size = min(max(int(_CHUNK_SECONDS * len(batch) / max(chunk.seconds, 1e-6)), 1), 50)
            start = start or time.monotonic() - chunk.seconds
            if sum(self.tally) >= ENOUGH_BATTLES and time.monotonic() - start > ENOUGH_SECONDS:
                return


def draw_tally(canvas: Canvas, box: FRect, trial: Trial) -> None:
    """A verdict, a bar of the wins and draws, and how far to trust them."""
    tally, names = trial.tally, [side.name for side in trial.scenario.sides]
    battles, favourite = sum(tally), tally.favourite
    verdict = "Too close to call" if favourite is None else f"Favoured: {names[favourite]}"
    if favourite is None and (trial.running or not battles):
        verdict = ("Fighting…" if battles else "Getting the rules ready…") if trial.running else "Stopped"
    canvas.text(verdict, box.topleft, theme.BOLD, canvas.side_text(favourite), width=box.width - 56)
    track = FRect(box.x, box.y + 24, box.width, 20)
    canvas.panel(track, theme.WELL, 3)
    if not battles:
        return
    for count, colour in (
        (tally.first, canvas.liveries[0].colour),
        (tally.draws, theme.EDGE),
        (tally.second, canvas.liveries[1].colour),
    ):
        part = FRect(track.topleft, (box.width * count / battles, track.height))
        canvas.panel(part, colour, 0)
        if part.width > 38:
            canvas.text(percent(count / battles), part.center, theme.SMALL_BOLD, (255, 255, 255), "center")
        track.x = part.right
    leader = int(tally.second > tally.first)
    low, high = wilson(tally[leader], battles)
    told = f"{battles} battle{'s' * (battles != 1)}, {tally.draws} drawn · {names[leader]} wins {low:.0%} to {high:.0%}"
    line = canvas.text(told, (box.x, track.bottom + 3), theme.SMALL, theme.MUTED, width=box.width)
    tip = f"The computer's {PLAYER} commands both sides. The range is the 95% interval of the share of wins."
    canvas.spot("tally", line.union(box), tip=tip)
