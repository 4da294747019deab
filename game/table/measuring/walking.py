"""Walking one base among others: how far it gets, and its way to an enemy."""

import math
from collections.abc import Iterable, Iterator, Sequence

from game.core.geometry import Point, ahead, bearing, distance
from game.table.compass import toward
from game.table.land import afford, clear_run, has_footing, room_needed
from game.table.measuring.discs import HAIR, Disc, near
from game.table.measuring.route import Route
from game.table.measuring.ruler import Ruler, remembered
from game.table.movement.sweep import ENEMY_GAP, run_to


def walk(ruler: Ruler, base: Disc, waypoints: Sequence[Point], inches: float, others: Iterable[Disc]) -> Route:
    """As much of the way through the waypoints as `inches` of movement pay for. Raises Refusal if there is none."""
    return follow(ruler, base, ruler.route(base, waypoints).points[1:], inches, others)


def follow(
    ruler: Ruler, base: Disc, points: Sequence[Point], inches: float, others: Iterable[Disc], friends: bool = True
) -> Route:
    """Go straight from point to point, as far as the ground allows and `inches` of movement pay for.

    The base stops on touching an enemy. It passes through friends, but stops short rather than end on one;
    without `friends` it heeds them not at all.
    """
    return _followed(ruler, base, tuple(points), inches, near(others, base, inches + ENEMY_GAP, friends))


@remembered
def _followed(ruler: Ruler, base: Disc, points: tuple[Point, ...], inches: float, others: tuple[Disc, ...]) -> Route:
    return follow_among(ruler, base, points, inches, others)


def follow_among(ruler: Ruler, base: Disc, points: Sequence[Point], inches: float, others: Sequence[Disc]) -> Route:
    """`follow`, for a caller that has already picked out those who are near, and keeps the answer itself."""
    at, radius, side, afloat = base
    land, left = ruler.land_for(afloat), inches
    legs: list[tuple[Point, float, float, float]] = []
    for aim in points:
        x, y = at
        ux, uy, whole = toward(x, y, *aim)
        run = clear_run(land, x, y, ux, uy, whole, room_needed(radius)) if land.obstructed else whole
        for (to_x, to_y), size, other_side, _ in others:
            if other_side != side and abs((to_x - x) * uy - (to_y - y) * ux) < (stop := radius + size + ENEMY_GAP):
                run = min(run, run_to(to_x - x, to_y - y, ux, uy, stop, stop))
        run, cost = afford(land, x, y, ux, uy, run, left)
        legs.append((at, ux, uy, run))
        at, left = aim, left - cost
        if run < whole:
            break
    for count, end in _free_places(legs, radius, others):
        if has_footing(land, *end, radius):
            return ruler.measured(base, (*[leg[0] for leg in legs[:count]], end))
    return Route((base.at,), 0.0)


def way_to(ruler: Ruler, base: Disc, enemy: Disc, others: Iterable[Disc]) -> Route:
    """The whole way to contact with an enemy, going round to a free side of it if others are in the way.

    `others` are all the bases but the walker's. With no way there, it goes as near as it can.
    """
    return _way_to(ruler, base, enemy, near(others, enemy, 2 * base.radius + ENEMY_GAP))


@remembered
def _way_to(ruler: Ruler, base: Disc, enemy: Disc, others: tuple[Disc, ...]) -> Route:
    for waypoints in _approaches(ruler, base, enemy, others):
        if route := ruler.find_route(base, tuple(waypoints), 0):
            return route
    ux, uy, whole = toward(*base.at, *enemy.at)
    run = clear_run(ruler.land_for(base.afloat), *base.at, ux, uy, whole, room_needed(base.radius))
    return ruler.measured(base, (base.at, (float(base.at[0] + ux * run), float(base.at[1] + uy * run))))


def can_meet(ruler: Ruler, base: Disc, enemy: Disc) -> bool:
    """Whether the ground lets a base come into contact with an enemy that stands still."""
    return not ruler.land_for(base.afloat).obstructed or _can_meet(ruler, base, enemy)


@remembered
def _can_meet(ruler: Ruler, base: Disc, enemy: Disc) -> bool:
    if ruler.is_open(base, enemy.at):
        return True
    return ruler.in_contact(base.to(_way_to(ruler, base, enemy, ()).points[-1]), enemy)


def _approaches(ruler: Ruler, base: Disc, enemy: Disc, others: Sequence[Disc]) -> Iterator[list[Point]]:
    """Waypoints to each free side of an enemy, the nearest first, and last of all to its middle."""
    ring, facing = base.radius + enemy.radius + ENEMY_GAP, bearing(enemy.at, base.at)
    for angle in range(0, 181, 30) if ruler.has_shore(enemy.at, ring, base.radius, base.afloat) else ():
        places = [(swing, ahead(enemy.at, facing + swing, ring)) for swing in ((angle, -angle) if angle else (0,))]
        for swing, place in sorted(places, key=lambda item: ruler.off_centre(item[1])) if angle else places:
            if not (there := base.to(place)).overlaps(others) and ruler.fits(there) and ruler.in_contact(there, enemy):
                skirt = _skirting(base.at, enemy.at, ring, swing) if swing else ()
                yield [*(point for point in skirt if ruler.fits(base.to(point))), place]
    yield [enemy.at]


def _skirting(start: Point, enemy: Point, ring: float, swing: int) -> list[Point]:
    """Waypoints that lead round an enemy to a side of it which a straight line could reach only through it."""
    facing, away = bearing(enemy, start), distance(start, enemy)
    turns = range(30, swing + 1, 30) if swing > 0 else range(-30, swing - 1, -30)
    hidden = (turn for turn in turns if ahead((0.0, 0.0), turn, -away)[1] < ring)
    return [ahead(enemy, facing + turn, 1.2 * ring) for turn in hidden]


def _free_places(
    legs: list[tuple[Point, float, float, float]], radius: float, others: Sequence[Disc]
) -> Iterator[tuple[int, Point]]:
    """Places along the legs that no other base covers, from the end back, each with the legs that it takes."""
    for count in range(len(legs), 0, -1):
        (x, y), ux, uy, run = legs[count - 1]
        beside = [
            (ox, oy, size)
            for (ox, oy), size, _, _ in others
            if abs((ox - x) * uy - (oy - y) * ux) < radius + size + HAIR
        ]
        while run > 1e-9:
            at_x, at_y = float(x + ux * run), float(y + uy * run)
            for ox, oy, size in beside:
                dx, dy = ox - at_x, oy - at_y
                if math.sqrt(dx * dx + dy * dy) - radius - size < 0:
                    break
            else:
                yield count, (at_x, at_y)
            run -= 0.25
