"""One base's move among others, for rules in ordinary Python: round friends, through them, or held up."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from game.core.geometry import Point, ahead, bearing, distance
from game.table.measuring import Disc, Route, Ruler

Hitch = Literal["", "filing", "friends", "taken"]

HITCHES: dict[Hitch, str] = {
    "filing": "filing through friends, which takes more than one move",
    "friends": "held up behind friends",
    "taken": "as near as it can get, since friends stand there",
}
"""Each in a player's words."""

_STRIDE = 0.25
_SWINGS = (15, 30, 45, 60, 75, 90)
_ALL_ROUND = range(0, 360, 30)


@dataclass(frozen=True)
class Move:
    route: Route
    hitch: Hitch = ""
    """Why friends cut it short."""
    filed: float = 0.0
    """The inches so far spent in filing through them. Keep it, and hand it back with the next move."""


def advance(ruler: Ruler, base: Disc, way: Route, inches: float, others: Sequence[Disc], filed: float = 0.0) -> Move:
    """One move along a way. It passes through friends, and ends beside one on whom it would otherwise end.

    Where there is no room beside, it files through: it waits until its moves add up to the first free place beyond.
    """
    points, enemies = way.points[1:], [other for other in others if other.side != base.side]
    short = ruler.follow(base, points, inches, others)
    free = ruler.follow(base, points, inches, enemies)
    if short.points[-1] == free.points[-1]:
        return Move(short)
    whole = ruler.follow(base, points, way.cost + 1.0, enemies)
    beyond = next((part for part in _beyond(whole, free) if ruler.fits(base.to(part[-1]), others)), None)
    through = ruler.measured(base, beyond) if beyond else None
    if through and through.cost <= inches + filed:
        return Move(through)
    aim = (through or whole).points[-1]
    if whole.cost > inches and (aside := sidestep(ruler, base, aim, inches, others, short.points[-1])):
        return Move(aside)
    if through:
        return Move(short, "filing", filed + inches - short.cost)
    return Move(short, "taken" if whole.cost <= inches and whole.points[-1] == way.points[-1] else "friends")


def _beyond(whole: Route, part: Route) -> Iterator[tuple[Point, ...]]:
    """Ever longer stretches of a route, from the end of a first part of it."""
    ends = part.points[-1], *whole.points[max(len(part.points) - 1, 1) :]
    for passed, (start, end) in enumerate(pairwise(ends), max(len(part.points) - 1, 1)):
        steps = math.ceil(distance(start, end) / _STRIDE)
        for step in range(1, steps + 1):
            at = start[0] + (end[0] - start[0]) * step / steps, start[1] + (end[1] - start[1]) * step / steps
            yield *whole.points[:passed], at


def sidestep(ruler: Ruler, base: Disc, aim: Point, inches: float, others: Sequence[Disc], rival: Point) -> Route | None:
    """The slanting move that ends nearest to a point and in the open before it, if it gains on ending at `rival`."""
    facings = (bearing(base.at, aim) + hand * swing for swing in _SWINGS for hand in (1, -1))
    gaining = [
        step
        for step in steps(ruler, base, inches, others, list(facings))
        if distance(step.points[-1], aim) < distance(rival, aim) - _STRIDE
        and ruler.is_open(base.to(step.points[-1]), aim)
    ]
    return min(
        gaining, key=lambda s: (round(distance(s.points[-1], aim), 2), ruler.off_centre(s.points[-1])), default=None
    )


def steps(
    ruler: Ruler, base: Disc, inches: float, others: Sequence[Disc], facings: Sequence[float] = _ALL_ROUND
) -> Iterator[Route]:
    """Straight moves, whole and half, that end out of contact."""
    near = [other for other in others if base.gap(other) <= inches + 1.0]
    for facing in facings:
        for share in (1.0, 0.5):
            step = ruler.follow(base, [ahead(base.at, facing, inches)], inches * share, near)
            end = base.to(step.points[-1])
            if step.cost and not any(other.side != base.side and ruler.in_contact(end, other) for other in near):
                yield step


def in_the_way(ruler: Ruler, base: Disc, way: Route, others: Sequence[Disc]) -> Disc | None:
    """The first enemy that a base would run into, were it to go the whole way and nobody else to move."""
    enemies = [other for other in others if other.side != base.side]
    end = base.to(ruler.follow(base, way.points[1:], way.cost + 1.0, enemies).points[-1])
    return min((enemy for enemy in enemies if ruler.in_contact(end, enemy)), key=end.gap, default=None)
