"""Where a band's order takes it this turn (M15). The table does the measuring."""

from itertools import pairwise

from game.core.faults import Refusal
from game.core.geometry import Point, bearing, distance
from game.rules.maiden_saga.combat import shooting
from game.rules.maiden_saga.display import events
from game.rules.maiden_saga.field import Field
from game.table.measuring import Route
from game.table.movement.passing import HITCHES, Move, advance

_STEP = 0.5
_THERE = 0.05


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
    standing = sorted((band for band in going if band not in ordered), key=still_to_go)
    return [*standing, *(band for band in position.ordered if band in moving)]


def way(field: Field, band: int) -> Route:
    """The whole way that its order gives it, as things stand."""
    mover, base = field.bands[band], field.disc(band)
    if mover.target is not None:
        return field.ruler.way_to(base, field.disc(mover.target), field.others(band))
    try:
        return field.ruler.route(base, mover.path)
    except Refusal:
        return Route((mover.at,), 0.0)


def _stretch(field: Field, band: int) -> Move:
    """This turn's part of that way."""
    mover, mark = field.bands[band], field.bands[band].target if field.bands[band].task == "shoot" else None
    if not field.pace(band) or (mark is not None and _bears(field, band, mover.at, mark)):
        return Move(Route((mover.at,), 0.0))
    move = advance(field.ruler, field.disc(band), way(field, band), field.pace(band), field.others(band), mover.filed)
    return move if mark is None else _to_firing_place(field, band, move, mark)


def _bears(field: Field, band: int, at: Point, target: int) -> bool:
    """Whether the target would be in range and sight from there."""
    base, enemy = field.disc(band).to(at), field.disc(target)
    return base.gap(enemy) <= shooting.range_now(field, band) and field.ruler.sees(base, enemy)


def _to_firing_place(field: Field, band: int, move: Move, target: int) -> Move:
    """The move as far as the first place from which the band could shoot."""
    base, others, points = field.disc(band), field.others(band), move.route.points
    for leg, (start, end) in enumerate(pairwise(points), 1):
        steps = max(1, round(distance(start, end) / _STEP))
        for step in range(1, steps + 1):
            at = start[0] + (end[0] - start[0]) * step / steps, start[1] + (end[1] - start[1]) * step / steps
            if _bears(field, band, at, target) and field.ruler.fits(base.to(at), others):
                return Move(move.route._replace(points=(*points[:leg], at)))
    return move


def march(field: Field, band: int) -> tuple[Route, str]:
    """Move a band by its order. Gives the way that it went, and why it did not get on, if it did not."""
    mover, move = field.bands[band], _stretch(field, band)
    route, inches, start = move.route, move.route.inches, mover.at
    if len(route.points) > 1 and inches:
        mover.facing = bearing(*route.points[-2:])
    mover.at, mover.filed = route.points[-1], move.filed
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
        mover.balked = (*(b for b in mover.balked if b != mover.target), *(mover.target,) * bool(balked))
    if inches and field.log is not None:
        events.move(field, band, route.track(band, mover.facing), inches)
    if why:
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
    if mover.task == "shoot" and _bears(field, band, mover.at, mover.target):
        return f"it may not answer {name} until the free throws are over" if mover.target in mover.pinned_by else ""
    return f"it can get no nearer to {name}"


def _rest(start: Point, path: tuple[Point, ...], inches: float) -> tuple[Point, ...]:
    """The waypoints that lie beyond that many inches of a path."""
    for passed, (a, b) in enumerate(pairwise((start, *path))):
        inches -= distance(a, b)
        if inches < -_THERE:
            return path[passed:]
    return ()
