"""Where a band's order takes it this turn (M15). The table does the measuring."""

from itertools import pairwise

from game.core.faults import Refusal
from game.core.geometry import Point, bearing, distance
from game.rules.maiden_saga.combat import shooting
from game.rules.maiden_saga.display import events
from game.rules.maiden_saga.field import Field
from game.table.layout import Layout, by_layout
from game.table.measuring import Disc, Others, Route, Ruler
from game.table.movement.passing import HITCHES, Move, advance

_STEP = 0.5
_THERE = 0.05

Goal = int | tuple[Point, ...]
"""An enemy, or waypoints."""


def in_order(field: Field) -> list[int]:
    """The side's bands that have somewhere to go, as they move.

    Standing orders come first, from the front of a queue. Then come this go's orders as they were given, so that none
    upsets what the preview of an earlier one showed.
    """
    position, bands = field.position, field.bands
    going = [band for band in field.on_table(position.side) if bands[band].task in ("move", "attack", "shoot")]

    def still_to_go(band: int) -> float:
        unit = bands[band]
        return Route((unit.at, *(unit.path if unit.target is None else (bands[unit.target].at,))), 0.0).inches

    ordered, moving = set(position.ordered), set(going)
    standing = sorted([band for band in going if band not in ordered], key=still_to_go)
    return [*standing, *[band for band in position.ordered if band in moving]]


def way(field: Field, band: int) -> Route:
    """The whole way that its order gives it, as things stand."""
    mover = field.bands[band]
    return _way(field.layout, band, mover.path if mover.target is None else mover.target)


def _way(layout: Layout, band: int, goal: Goal) -> Route:
    if isinstance(goal, int):
        return layout.way_to(band, goal)
    try:
        return layout.ruler.route(layout.bases[band], goal)
    except Refusal:
        return Route((layout.bases[band].at,), 0.0)


@by_layout
def _stretch(
    layout: Layout, ruler: Ruler, band: int, goal: Goal, inches: float, filed: float, shot: float | None
) -> Move:
    """This turn's part of that way. With the range of a `shot`, it stops as soon as it could shoot at its goal."""
    base = layout.bases[band]
    mark = (layout.bases[goal], shot) if isinstance(goal, int) and shot is not None else None
    if not inches or (mark and _bears(ruler, base, *mark)):
        return Move(Route((base.at,), 0.0))
    move = advance(ruler, base, _way(layout, band, goal), inches, layout.others(band), filed)
    return _to_firing_place(ruler, base, layout.others(band), move, *mark) if mark else move


def _bears(ruler: Ruler, base: Disc, enemy: Disc, shot: float) -> bool:
    """Whether the enemy would be in range and sight."""
    return base.gap(enemy) <= shot and ruler.sees(base, enemy)


def _to_firing_place(ruler: Ruler, base: Disc, others: Others, move: Move, enemy: Disc, shot: float) -> Move:
    """The move as far as the first place from which the band could shoot."""
    points = move.route.points
    for leg, (start, end) in enumerate(pairwise(points), 1):
        steps = max(1, round(distance(start, end) / _STEP))
        for step in range(1, steps + 1):
            at = start[0] + (end[0] - start[0]) * step / steps, start[1] + (end[1] - start[1]) * step / steps
            if _bears(ruler, there := base.to(at), enemy, shot) and ruler.fits(there, others):
                return Move(move.route._replace(points=(*points[:leg], at)))
    return move


def march(field: Field, band: int) -> tuple[Route, str]:
    """Move a band by its order. Gives the way that it went, and why it did not get on, if it did not."""
    mover = field.bands[band]
    goal = mover.path if mover.target is None else mover.target
    shot = shooting.range_now(field, band) if mover.task == "shoot" else None
    move = _stretch(field.layout, field.ruler, band, goal, field.pace(band), mover.filed, shot)
    route, inches, start = move.route, move.route.inches, mover.at
    if inches and mover.target is None:
        mover.facing = bearing(*route.points[-2:])
    mover.at, mover.filed = route.points[-1], move.filed
    if mover.at != start:
        field.moved(band)
    why = _hitch(field, band, move)
    if mover.task == "move":
        arrived = move.hitch == "taken" or distance(mover.at, mover.path[-1]) <= _THERE
        if arrived or (inches <= _THERE and not move.hitch):
            mover.facing = mover.facing if mover.last_facing is None else mover.last_facing
            mover.hold()
        else:
            mover.path = _rest(start, mover.path, inches) or mover.path[-1:]
    if mover.target is not None:
        mover.facing = bearing(mover.at, field.bands[mover.target].at)
        balked = why and not move.hitch and mover.target not in mover.pinned_by
        if balked or mover.balked:
            mover.balked = (*(b for b in mover.balked if b != mover.target), *(mover.target,) * bool(balked))
    if inches and field.log is not None:
        events.move(field, band, route.track(band, mover.facing), inches)
    if why and field.log is not None:
        events.halt(field, band, why)
    return route, why


def _hitch(field: Field, band: int, move: Move) -> str:
    """Why a band that has made its move has not got on."""
    mover = field.bands[band]
    if field.layout.foes(band):
        return ""
    if move.hitch:
        return HITCHES["friends" if move.hitch == "taken" and mover.target is not None else move.hitch]
    if move.route.inches >= _STEP:
        return ""
    if mover.target is None:
        return "" if distance(mover.at, mover.path[-1]) <= _STEP else "the ground leaves it no way on"
    name = field.bands[mover.target].name
    base, enemy = field.disc(band), field.disc(mover.target)
    if mover.task == "shoot" and _bears(field.ruler, base, enemy, shooting.range_now(field, band)):
        return f"it may not answer {name} until the free throws are over" if mover.target in mover.pinned_by else ""
    return f"it can get no nearer to {name}"


def _rest(start: Point, path: tuple[Point, ...], inches: float) -> tuple[Point, ...]:
    """The waypoints that lie beyond that many inches of a path."""
    for passed, (a, b) in enumerate(pairwise((start, *path))):
        inches -= distance(a, b)
        if inches < -_THERE:
            return path[passed:]
    return ()
