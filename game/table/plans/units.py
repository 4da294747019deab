"""Plans for the rulesets in ordinary Python, whose pieces each keep a Briefing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from types import SimpleNamespace
from typing import Any, NamedTuple, cast

from game.core.faults import Refusal
from game.core.geometry import Point, distance
from game.core.scenario import Scenario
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
_NONE = Briefed(Troops(0, (), 0, (0.0, 0.0), 0.0, 0.0, False), NO_BRIEF, False)


def opened(scenario: Scenario, seed: int, pieces: Pieces) -> dict[int, Briefing]:
    """Every piece's brief, once the armies are deployed."""
    troops = [piece.troops for piece in _listed(pieces)]
    first, second = (opening_briefs(scenario, side, scenario.temper(side, seed), troops) for side in range(2))
    return first | second


def reviewed(pieces: Pieces, turn: int) -> dict[int, Briefing]:
    """The briefs of those who are freed as this turn begins."""
    bodies = _bodies(pieces)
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

    def __init__(self, pieces: Pieces) -> None:
        self._bodies, self._briefs = _bodies(pieces), [piece.brief for piece in _listed(pieces)]
        present = [number for number in pieces if self._bodies[number].count]
        first, second = ([n for n in present if self._bodies[n].side == side] for side in range(2))
        self._line, split = first + second, len(first)
        self._wings: Any = SimpleNamespace(first=0, last=split), SimpleNamespace(first=split, last=len(present))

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
    return [pieces.get(number, _NONE) for number in range(max(pieces) + 1)]


class _Body:
    """A piece, with the fields that the rules of plans read."""

    unseen = False

    def __init__(self, piece: Briefed, enemies: Mapping[int, Point]) -> None:
        own, self.foe, self._enemies = piece.troops, piece.foe, enemies
        self.side, self.count, self.extent, (self.x, self.y) = own.side, own.count * piece.on_table, own.extent, own.at

    @cached_property
    def nearest(self) -> int:
        """It takes a search, and a plan asks it of few."""
        return min(self._enemies, key=lambda enemy: distance((self.x, self.y), self._enemies[enemy]), default=NOBODY)


def _bodies(pieces: Pieces) -> Any:
    present = {n: piece.troops for n, piece in pieces.items() if piece.on_table}
    places = [{n: troops.at for n, troops in present.items() if troops.side == side} for side in range(2)]
    return [_Body(piece, places[1 - piece.troops.side]) for piece in _listed(pieces)]
