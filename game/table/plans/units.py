"""Plans for the rulesets in ordinary Python, whose pieces each keep a Briefing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from types import SimpleNamespace
from typing import Any, NamedTuple, cast

from game.core.faults import Refusal
from game.core.geometry import Point, distance
from game.core.scenario import Scenario
from game.table.layout import Layout
from game.table.measuring import Disc, Route, Ruler
from game.table.pieces import NOBODY
from game.table.plans.briefing import NO_BRIEF, Briefing, Troops, advised, given, opening_briefs
from game.table.plans.briefs import ADVANCE, FREE_HAND, LEFT, PLAN_WORDS, RIGHT
from game.table.plans.following import JUDGES, MARCHES, STANDS, follow, is_freed


class Briefed(NamedTuple):
    """A piece. One that is lost has a count of 0."""

    troops: Troops
    brief: Briefing
    on_table: bool
    foe: int = NOBODY


@dataclass(frozen=True)
class Errand:
    """What a plan asks: to attack an enemy, to go a way, or with neither to stand."""

    intent: str
    enemy: int | None = None
    way: Route | None = None


Pieces = Mapping[int, Briefed]
NO_PIECE = Briefed(Troops(0, (), 0, (0.0, 0.0), 0.0, 0.0, False), NO_BRIEF, False)


def opened(scenario: Scenario, seed: int, pieces: Pieces) -> dict[int, Briefing]:
    """Every piece's brief, once the armies are deployed."""
    troops = [piece.troops for piece in _listed(pieces)]
    first, second = (opening_briefs(scenario, side, scenario.temper(side, seed), troops) for side in range(2))
    return first | second


def reviewed(pieces: Pieces, layout: Layout, turn: int) -> dict[int, Briefing]:
    """The briefs of those who are freed as this turn begins."""
    bodies: Any = _AsAsked(lambda number: _Body(number, pieces.get(number, NO_PIECE), layout))
    freed = (n for n, piece in pieces.items() if piece.brief.plan and is_freed(cast(Any, piece.brief), bodies, n, turn))
    return {number: replace(pieces[number].brief, plan=FREE_HAND) for number in freed}


def delegated(pieces: Pieces, number: int, plan: str) -> dict[int, Briefing]:
    """The briefs that change when a player gives a piece a plan."""
    friends = {n: piece for n, piece in pieces.items() if piece.troops.side == pieces[number].troops.side}
    counted = {n: replace(p.brief, mustered=p.troops.count) for n, p in friends.items() if not p.brief.mustered}
    return counted | {number: given(plan, number, [piece.troops for piece in _listed(pieces)])}


def adopted(scenario: Scenario, side: int, stratagem: str, pieces: Pieces) -> dict[int, Briefing]:
    bound = {number for number, piece in pieces.items() if piece.brief.given or not piece.on_table}
    return advised(scenario, side, stratagem, [piece.troops for piece in _listed(pieces)], bound)


class Briefer:
    """Says what their plans ask of the pieces in one position."""

    def __init__(self, layout: Layout, piece_of: Callable[[int], Briefed]) -> None:
        self._bodies: Any = _AsAsked(lambda number: _Body(number, piece_of(number), layout))
        self._briefs = _AsAsked(lambda number: self._bodies[number].brief)
        self._line, split = layout.sides[0] + layout.sides[1], len(layout.sides[0])
        self._wings: Any = SimpleNamespace(first=0, last=split), SimpleNamespace(first=split, last=len(self._line))

    def errand_of(self, number: int, shot: float, ruler: Ruler, base: Disc) -> Errand | None:
        """For a piece that has a plan and is not in contact. None leaves it to its commander."""
        own, enemies, plan = self._wings[base.side], self._wings[1 - base.side], self._briefs[number].plan
        step, x, y, enemy = follow(
            cast(Any, self._briefs), self._bodies, cast(Any, self._line), own, enemies, number, shot
        )
        intent = PLAN_WORDS[plan - 1]
        if step == MARCHES:
            way = _way(ruler, base, (x, y))
            return None if way is None and plan in (ADVANCE, LEFT, RIGHT) else Errand(intent, way=way)
        return None if step == JUDGES else Errand(intent, None if step == STANDS else enemy)


def _way(ruler: Ruler, base: Disc, to: Point) -> Route | None:
    """To that place, or as far towards it as the ground has room."""
    for share in (1.0, 0.8, 0.6, 0.4, 0.2):
        at = tuple(round(here + share * (there - here), 2) for here, there in zip(base.at, to, strict=True))
        if ruler.fits(base.to((at[0], at[1]))):
            try:
                return ruler.route(base, [(at[0], at[1])])
            except Refusal:
                continue
    return None


def _listed(pieces: Pieces) -> list[Briefed]:
    return [pieces.get(number, NO_PIECE) for number in range(max(pieces) + 1)]


class _AsAsked(dict[int, Any]):
    """Rows that are made when they are first read, since a plan reads few."""

    def __init__(self, make: Callable[[int], Any]) -> None:
        self._make = make

    def __missing__(self, number: int) -> Any:
        row = self[number] = self._make(number)
        return row


class _Body:
    """A piece, with the fields that the rules of plans read."""

    unseen = False

    def __init__(self, number: int, piece: Briefed, layout: Layout) -> None:
        own, self.brief, self.foe, self._number, self._layout = piece.troops, piece.brief, piece.foe, number, layout
        self.side, self.count, self.extent, (self.x, self.y) = own.side, own.count * piece.on_table, own.extent, own.at

    @cached_property
    def nearest(self) -> int:
        """By their centres, for a piece on the table."""
        layout = self._layout
        for gap, enemy in layout.nearest(self._number, 1):
            # A smaller base may be farther by its edge, and yet nearer by its centre.
            rivals = layout.enemies_within(self._number, gap + layout.bases[enemy].radius)
            return min((other for _, other in rivals), key=lambda n: distance((self.x, self.y), layout.bases[n].at))
        return NOBODY
