"""Plans for the rulesets in ordinary Python, whose pieces each keep a Briefing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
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


def errand_of(pieces: Pieces, number: int, shot: float, ruler: Ruler, base: Disc) -> Errand | None:
    """For a piece that has a plan and is not in contact. None leaves it to its commander."""
    bodies, side, brief = _bodies(pieces), pieces[number].troops.side, pieces[number].brief
    line = sorted((n for n in pieces if bodies[n].count), key=lambda n: bodies[n].side != side)
    split = sum(bodies[n].side == side for n in line)
    wings: Any = SimpleNamespace(first=0, last=split), SimpleNamespace(first=split, last=len(line))
    briefs: Any = [piece.brief for piece in _listed(pieces)]
    step, x, y, enemy = follow(briefs, bodies, cast(Any, line), wings[0], wings[1], number, shot)
    intent = PLAN_WORDS[brief.plan - 1]
    if step == MARCHES:
        way = _way(ruler, base, (x, y))
        return None if way is None and brief.plan in (ADVANCE, LEFT, RIGHT) else Errand(intent, way=way)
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


def _bodies(pieces: Pieces) -> Any:
    present = {n: piece.troops for n, piece in pieces.items() if piece.on_table}

    def body(piece: Briefed) -> SimpleNamespace:
        own = piece.troops
        enemies = (n for n, other in present.items() if other.side != own.side)
        nearest = min(enemies, key=lambda n: distance(own.at, present[n].at), default=NOBODY)
        place = {"x": own.at[0], "y": own.at[1], "extent": own.extent, "nearest": nearest, "unseen": False}
        return SimpleNamespace(side=own.side, count=own.count * piece.on_table, foe=piece.foe, **place)

    return [body(piece) for piece in _listed(pieces)]
