"""The way into an area for one base, whatever the area's shape and the ground in it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from game.core.faults import Refusal
from game.core.geometry import Point, distance
from game.core.scenario import Scenario
from game.core.terrain import CELL, Terrain
from game.table.compiler.compiling import Floats
from game.table.measuring import Disc, Route, Ruler
from game.table.objectives.areas import places_in

_LANDMARKS = 8


def way_into(scenario: Scenario, zone: str, base: Disc, others: Sequence[Disc]) -> Route | None:
    """The cheapest way found to a place in an area where a base has footing. None if the ground allows none.

    The place is a free one, unless enemies leave none: they can be driven off.
    """
    left, top, right, bottom = _bounds(scenario.terrain, zone)
    near = []
    for other in others:
        (x, y), reach = other.at, base.radius + other.radius + CELL
        if left - x <= reach and x - right <= reach and top - y <= reach and y - bottom <= reach:
            near.append(other)
    return _way_among(scenario, zone, base, tuple(near))


@lru_cache(maxsize=64)
def _bounds(terrain: Terrain, zone: str) -> tuple[float, float, float, float]:
    xs, ys = zip(*terrain.zones[zone], strict=True)
    return min(xs), min(ys), max(xs), max(ys)


@lru_cache(maxsize=64)
def _grid(terrain: Terrain, zone: str, radius: float, afloat: bool) -> Floats:
    return np.array(places_in(terrain, zone, radius, afloat), np.float64).reshape(-1, 2).T.copy()


@lru_cache(maxsize=2**12)
def _way_among(scenario: Scenario, zone: str, base: Disc, others: tuple[Disc, ...]) -> Route | None:
    places = places_in(scenario.terrain, zone, base.radius, base.afloat)
    xs, ys = _grid(scenario.terrain, zone, base.radius, base.afloat)
    dx, dy = xs - base.at[0], ys - base.at[1]
    ranges = np.sqrt(dx * dx + dy * dy)
    friends = [other for other in others if other.side == base.side]
    for crowd in (others, friends):

        def is_free(at: Point, crowd: Sequence[Disc] = crowd) -> bool:
            for other in crowd:
                if distance(at, other.at) < base.radius + other.radius + CELL * (other.side != base.side):
                    return False
            return True

        nearest = next(filter(is_free, map(places.__getitem__, _least_first(ranges))), None)
        if nearest is None:
            continue
        way = _way(scenario, base, nearest)
        if way and len(way.points) <= 2:
            return way
        # The nearest as the crow flies may be far by the ground, or out of reach.
        landmarks = filter(is_free, places[len(places) // (2 * _LANDMARKS) :: len(places) // _LANDMARKS + 1])
        if ways := [each for each in (way, *(_way(scenario, base, at) for at in landmarks)) if each]:
            return min(ways, key=lambda each: each.cost)
    return None


def _least_first(ranges: Floats) -> Iterator[int]:
    """Their places. The very least most often serves, and then nothing is sorted."""
    if ranges.size:
        yield int(ranges.argmin())
        yield from ranges.argsort(kind="stable").data[1:]


@lru_cache(maxsize=2**12)
def _way(scenario: Scenario, base: Disc, place: Point) -> Route | None:
    try:
        way = Ruler(scenario).route(base, [place])
    except Refusal:
        return None
    # A base that is wedged in a nook may be steered no further than the nook's end.
    return way if distance(way.points[-1], place) < base.radius else None
