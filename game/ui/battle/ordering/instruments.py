"""The tape measure, the sight line, and the rings of a squad's reach."""

from dataclasses import replace
from functools import partial

from game.core.geometry import Point, ahead, bearing, distance
from game.core.view import Overlay, Piece, Sight
from game.ui.battle.progress import Progress
from game.ui.worker import Enquiry, Worker

TAPE, SIGHT = "tape", "sight"

End = tuple[Point, float]
"""A place, and the radius of the base that stands there."""

_MOST_REACHES = 40


class Instruments:
    def __init__(self, worker: Worker, progress: Progress) -> None:
        self.tool = ""
        self.threat = False
        self._progress = progress
        self._ends: tuple[End, End] | None = None
        self._sight: Enquiry[tuple[Point, Point, Sight]] = Enquiry(worker)
        self._reach: Enquiry[tuple[Overlay, ...]] = Enquiry(worker)

    def pick(self, tool: str) -> None:
        """Take a tool up, or put it down if it is in hand."""
        self.tool = "" if tool == self.tool else tool
        self._ends = None
        self._sight.drop()

    def toggle_threat(self) -> None:
        self.threat = not self.threat

    def stretch(self, at: Point, piece: Piece | None, begin: bool) -> None:
        """Put an end of the tool down. On a piece, it goes to the base."""
        end = ((piece.x, piece.y), piece.radius) if piece else (at, 0.0)
        self._ends = (end if begin or not self._ends else self._ends[0], end)

    def update(self, selected: list[int], inspected: int | None) -> None:
        position, match_worker = self._progress.position, self._progress.match_worker
        squads = [] if len(selected) > 1 or position.view.turn == 0 else list(selected)
        if self.threat:
            squads = [squad for squad, pieces in position.squads.items() if pieces[0].side != position.side]
        if inspected is not None:
            squads = [inspected]
        if squads and position.decision and not self._progress.performance:
            self._reach.ask((position, squads), partial(match_worker.reach, position, squads[:_MOST_REACHES]))
        else:
            self._reach.drop()
        if self.tool == SIGHT and self._ends:
            (start, _), (end, _) = self._ends
            self._sight.ask((start, end), lambda: (start, end, match_worker.sight(start, end)))

    def reaches(self) -> list[Overlay]:
        """The enemy's are red, and say whose they are."""
        position = self._progress.position
        rings = []
        found = self._reach.answer or ()
        if len({ring.squad for ring in found}) > 1:
            # With every gait and range band of a whole army, none could be read: each keeps its widest of a kind.
            found = tuple({(ring.squad, ring.tone): ring for ring in sorted(found, key=lambda r: r.radius)}.values())
        for ring in found:
            card = position.cards.get(-1 if ring.squad is None else ring.squad)
            if card and card.side != position.side:
                ring = replace(ring, tone="danger", label=ring.label and f"{card.name}: {ring.label}")
            rings.append(ring)
        return rings

    def readings(self) -> list[Overlay]:
        if self.tool == TAPE and self._ends:
            return _tape(*self._ends)
        return _sight_line(*self._sight.answer) if self.tool == SIGHT and self._sight.answer else []


def _tape(first: End, second: End) -> list[Overlay]:
    """Ranges are between the edges of bases."""
    (start, near), (end, far) = first, second
    inches, facing = max(0.0, distance(start, end) - near - far), bearing(start, end)
    start = ahead(start, facing, near)
    ticks = [ahead(start, facing, inch) for inch in (*range(int(inches) + 1), inches)]
    marks = [Overlay("line", (ahead(tick, facing + 90, 0.2), ahead(tick, facing - 90, 0.2))) for tick in ticks[-200:]]
    return [Overlay("line", (start, ticks[-1]), label=f'{inches:.1f}"'), *marks]


def _sight_line(start: Point, end: Point, sight: Sight) -> list[Overlay]:
    if sight.blocked_at is None:
        return [Overlay("route", (start, end), "warning" if sight.cover else "objective", sight.text)]
    at = sight.blocked_at
    cross = [Overlay("line", (ahead(at, turn, 0.7), ahead(at, turn, -0.7)), "danger") for turn in (45, 135)]
    blocker = Overlay("ghost", (at,), "danger", sight.text, radius=0.9)
    return [blocker, *cross, Overlay("line", (start, at)), Overlay("line", (at, end), "danger")]
