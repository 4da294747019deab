"""Where a band's order takes it this turn (M15). The table does the measuring."""

from dataclasses import replace
from itertools import pairwise

from game.core.faults import Refusal
from game.core.geometry import Point, ahead, bearing, distance
from game.rules.maiden_saga import shooting, telling
from game.rules.maiden_saga.field import Field
from game.table.ruler import Route

_STEP = 0.5
_THERE = 0.05


def stretch(field: Field, band: int) -> Route:
    """This turn's part of the way that its order gives it. It changes nothing."""
    mover = field.bands[band]
    still = Route((mover.at,), 0.0)
    if not (inches := field.pace(band)):
        return still
    if mover.task == "move":
        try:
            route = field.ruler.walk(field.disc(band), mover.path, inches, field.others(band))
        except Refusal:
            return still
        return _round_friends(field, band, route, mover.path[0]) if mover.path else route
    if mover.target is None or mover.task == "insult":
        return still
    if mover.task == "shoot" and _bears(field, band, mover.at, mover.target):
        return still
    route = field.ruler.close_with(field.disc(band), field.disc(mover.target), inches, field.others(band))
    route = _round_friends(field, band, route, field.bands[mover.target].at)
    return _to_firing_place(field, band, route, mover.target) if mover.task == "shoot" else route


def _round_friends(field: Field, band: int, route: Route, goal: Point) -> Route:
    """A slanting way toward a distant goal, if the straight one would end on a friend and so has been cut short.

    Bases are so wide that a band on foot cannot step right through one.
    """
    base, inches = field.disc(band), field.pace(band)
    if route.cost > inches / 2 or distance(base.at, goal) <= inches:
        return route
    end, others = replace(base, at=route.points[-1]), field.others(band)
    touching = {other.side for other in others if end.gap(other) < _STEP}
    if touching != {base.side}:
        return route
    for swing in (30, -30, 60, -60, 80, -80):
        spot = ahead(base.at, bearing(base.at, goal) + swing, inches)
        if field.ruler.is_open(base, spot):
            slant = field.ruler.walk(base, [spot], inches, others)
            if slant.cost > inches / 2 and distance(slant.points[-1], goal) < distance(end.at, goal):
                return slant
    return route


def _bears(field: Field, band: int, at: Point, target: int) -> bool:
    """Whether the target would be in range and sight from there."""
    base, enemy = replace(field.disc(band), at=at), field.disc(target)
    return base.gap(enemy) <= shooting.range_at(field, band, target) and field.ruler.sees(base, enemy)


def _to_firing_place(field: Field, band: int, route: Route, target: int) -> Route:
    """The route as far as the first place from which the band could shoot."""
    base, others = field.disc(band), field.others(band)
    for leg, (start, end) in enumerate(pairwise(route.points), 1):
        steps = max(1, round(distance(start, end) / _STEP))
        for step in range(1, steps + 1):
            at = start[0] + (end[0] - start[0]) * step / steps, start[1] + (end[1] - start[1]) * step / steps
            if _bears(field, band, at, target) and field.ruler.fits(replace(base, at=at), others):
                return Route((*route.points[:leg], at), route.cost)
    return route


def march(field: Field, band: int) -> None:
    """Move a band by its order."""
    mover, route = field.bands[band], stretch(field, band)
    inches = route.inches
    if len(route.points) > 1 and inches:
        mover.facing = bearing(*route.points[-2:])
    if mover.task == "move":
        mover.path = _rest(mover.at, mover.path, inches) if inches > _THERE else ()
        if not mover.path:
            mover.facing = mover.facing if mover.last_facing is None else mover.last_facing
            mover.hold()
    mover.at = route.points[-1]
    if mover.target is not None:
        mover.facing = bearing(mover.at, field.bands[mover.target].at)
        if mover.task == "attack" and inches < _STEP and mover.target not in mover.balked:
            mover.balked += (mover.target,)
    if inches and field.log is not None:
        telling.move(field, band, route.track(band, mover.facing), inches)


def _rest(start: Point, path: tuple[Point, ...], inches: float) -> tuple[Point, ...]:
    """The waypoints that lie beyond that many inches of a path."""
    for passed, (a, b) in enumerate(pairwise((start, *path))):
        inches -= distance(a, b)
        if inches < -_THERE:
            return path[passed:]
    return ()
