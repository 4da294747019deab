"""One base's move among others, for rules in ordinary Python: round friends, through them, or held up."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from game.core.geometry import Point, ahead, bearing, distance
from game.table.measuring import Disc, Route, Ruler, near, remembered, walking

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


class Move(NamedTuple):
    route: Route
    hitch: Hitch = ""
    """Why friends cut it short."""
    filed: float = 0.0
    """The inches so far spent in filing through them. Keep it, and hand it back with the next move."""


def advance(ruler: Ruler, base: Disc, way: Route, inches: float, others: Iterable[Disc], filed: float = 0.0) -> Move:
    """One move along a way. It passes through friends, and ends beside one on whom it would otherwise end.

    Where there is no room beside, it files through: it waits until its moves add up to the first free place beyond.
    """
    short, free = trial(ruler, base, way, inches, others)
    if short.points[-1] == free.points[-1]:
        return Move(short)
    whole = walking.follow(ruler, base, way.points[1:], way.cost + 1.0, others, friends=False)
    beyond = _first_free(ruler, base, _beyond(whole, free), others)
    through = ruler.measured(base, beyond) if beyond else None
    if through and through.cost <= inches + filed:
        return Move(through)
    aim = (through or whole).points[-1]
    if whole.cost > inches and (aside := sidestep(ruler, base, aim, inches, others, short.points[-1])):
        return Move(aside)
    if through:
        return Move(short, "filing", filed + inches - short.cost)
    return Move(short, "taken" if whole.cost <= inches and whole.points[-1] == way.points[-1] else "friends")


def trial(ruler: Ruler, base: Disc, way: Route, inches: float, others: Iterable[Disc]) -> tuple[Route, Route]:
    """The move that ends short of any friend, and the one that heeds none.

    Friends matter only if one stands at the end, so an answer that is kept without them serves however they move.
    """
    free = walking.follow(ruler, base, way.points[1:], inches, others, friends=False)
    end = base.to(free.points[-1])
    taken = end.overlaps(near(others, end, 0.0))
    return walking.follow(ruler, base, way.points[1:], inches, others) if taken else free, free


def _first_free(
    ruler: Ruler, base: Disc, parts: Iterable[tuple[Point, ...]], others: Iterable[Disc]
) -> tuple[Point, ...] | None:
    """Whoever stood on the last place most likely stands on the next too."""
    blockers: list[Disc] = []
    for part in parts:
        there = base.to(part[-1])
        if not there.overlaps(blockers):
            blockers = [other for other in near(others, there, 0.0) if there.gap(other) < 0]
            if not blockers and ruler.fits(there):
                return part
    return None


def _beyond(whole: Route, part: Route) -> Iterator[tuple[Point, ...]]:
    """Ever longer stretches of a route, from the end of a first part of it."""
    ends = part.points[-1], *whole.points[max(len(part.points) - 1, 1) :]
    for passed, (start, end) in enumerate(pairwise(ends), max(len(part.points) - 1, 1)):
        steps = math.ceil(distance(start, end) / _STRIDE)
        for step in range(1, steps + 1):
            at = start[0] + (end[0] - start[0]) * step / steps, start[1] + (end[1] - start[1]) * step / steps
            yield *whole.points[:passed], at


def sidestep(ruler: Ruler, base: Disc, aim: Point, inches: float, others: Iterable[Disc], rival: Point) -> Route | None:
    """The slanting move that ends nearest to a point and in the open before it, if it gains on ending at `rival`."""
    return _sidestep(ruler, base, aim, inches, near(others, base, inches + 1.0), rival)


@remembered
def _sidestep(
    ruler: Ruler, base: Disc, aim: Point, inches: float, others: tuple[Disc, ...], rival: Point
) -> Route | None:
    facing, away, best = bearing(base.at, aim), distance(base.at, aim), None
    most, least = distance(rival, aim) - _STRIDE, (math.inf, math.inf)
    for swing in _SWINGS:
        # No move at this slant or a wider one can end nearer than this, so most are never tried.
        _, along = ahead((0.0, 0.0), swing - 0.1, -away)
        run = min(along, inches)
        if math.sqrt(max(away * away - 2 * run * along + run * run, 0.0)) > min(most, least[0] + 0.01):
            break
        for step in _straight(ruler, base, inches, others, (facing + swing, facing - swing)):
            left = distance(end := step.points[-1], aim)
            if (
                left < most
                and (rank := (round(left, 2), ruler.off_centre(end))) < least
                and ruler.is_open(base.to(end), aim)
            ):
                best, least = step, rank
    return best


def steps(ruler: Ruler, base: Disc, inches: float, others: Iterable[Disc]) -> Sequence[Route]:
    """Straight moves all round, whole and half, that end out of contact."""
    return _steps(ruler, base, inches, near(others, base, inches + 1.0))


@remembered
def _steps(ruler: Ruler, base: Disc, inches: float, others: tuple[Disc, ...]) -> tuple[Route, ...]:
    return tuple(_straight(ruler, base, inches, others, _ALL_ROUND))


def _straight(
    ruler: Ruler, base: Disc, inches: float, others: Sequence[Disc], facings: Iterable[float]
) -> Iterator[Route]:
    enemies = [other for other in others if other.side != base.side]
    for facing in facings:
        aim = [ahead(base.at, facing, inches)]
        for share in (1.0, 0.5):
            step = walking.follow_among(ruler, base, aim, inches * share, others)
            end = base.to(step.points[-1])
            if step.cost and not any(ruler.in_contact(end, enemy) for enemy in enemies):
                yield step


def in_the_way(ruler: Ruler, base: Disc, way: Route, others: Iterable[Disc]) -> Disc | None:
    """The first enemy that a base would run into, were it to go the whole way and nobody else to move."""
    enemies = near(others, base, way.cost + 2.0, friends=False)
    end = base.to(walking.follow(ruler, base, way.points[1:], way.cost + 1.0, enemies).points[-1])
    return min((enemy for enemy in enemies if ruler.in_contact(end, enemy)), key=end.gap, default=None)
