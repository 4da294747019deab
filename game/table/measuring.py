"""The table for code in ordinary Python: sight, routes, and moving one base among others."""

import itertools
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial, wraps
from typing import Any, NamedTuple, TypeVar, cast

from game.core.events import Track
from game.core.faults import Refusal
from game.core.geometry import Point, ahead, bearing, distance
from game.core.scenario import Scenario
from game.core.terrain import CELL, Terrain
from game.core.view import Sight
from game.table import sight
from game.table.compass import toward
from game.table.land import (
    FOOTING_REACH,
    ROOM,
    Land,
    afford,
    cell_of,
    clear_run,
    edges_of,
    has_footing,
    is_clear,
    nearest_footing,
    onto_table,
    plain_survey,
    room_needed,
    spiral,
    survey,
)
from game.table.movement.sweep import ENEMY_GAP, run_to
from game.table.pieces import CONTACT
from game.table.routes.network import plain_router
from game.table.routes.search import can_reach, steer

_BLOCKERS = {
    sight.BY_WALL: "a wall",
    sight.BY_WOODS: 'more than 3" of woods',
    sight.BY_HILL: "higher ground",
    sight.BY_SMOKE: "smoke",
}
_MOST_LEGS = 2_000
# The answers kept of each measure: enough for every move of one battle, so that the next can use them.
_FEWEST_KEPT, _KEPT_A_FIGURE, _MOST_KEPT = 2**12, 32, 2**14
_HAIR = 1e-6

Measure = TypeVar("Measure", bound=Callable[..., Any])


class Disc(NamedTuple):
    """A base on the table."""

    at: Point
    radius: float
    side: int = 0
    afloat: bool = False

    def gap(self, other: "Disc") -> float:
        """The range between the two bases' edges."""
        (x, y), (to_x, to_y) = self.at, other.at
        dx, dy = to_x - x, to_y - y
        return math.sqrt(dx * dx + dy * dy) - self.radius - other.radius

    def overlaps(self, others: Iterable["Disc"]) -> bool:
        """Whether its `gap` to any of them is below nothing."""
        (x, y), radius, _, _ = self
        for (to_x, to_y), other, _, _ in others:
            dx, dy = to_x - x, to_y - y
            if math.sqrt(dx * dx + dy * dy) - radius - other < 0:
                return True
        return False

    def to(self, at: Point) -> "Disc":
        """The same base somewhere else."""
        _, radius, side, afloat = self
        return tuple.__new__(Disc, (at, radius, side, afloat))  # twice as quick as calling the class


class Others(ABC):
    """The bases round a walker, which can say which are near without passing over them all."""

    __slots__ = ()

    @abstractmethod
    def __iter__(self) -> Iterator[Disc]: ...

    @abstractmethod
    def near(self, base: Disc, inches: float, friends: bool) -> tuple[Disc, ...]: ...


def near(others: Iterable[Disc], base: Disc, inches: float, friends: bool = True) -> tuple[Disc, ...]:
    """Those that a base could touch by going so far. It errs by a hair on the side of too many."""
    if isinstance(others, (tuple, list)) or not isinstance(others, Others):
        return tuple(
            [other for other in others if (friends or other.side != base.side) and base.gap(other) <= inches + _HAIR]
        )
    return others.near(base, inches + _HAIR, friends)


class Route(NamedTuple):
    """A way across the table, from its start, and the inches of movement that it costs."""

    points: tuple[Point, ...]
    cost: float

    @property
    def inches(self) -> float:
        points = self.points
        return distance(*points) if len(points) == 2 else math.fsum(map(distance, points, points[1:]))

    def short_of_end(self, inches: float) -> Point:
        """The point that far back from the end, along the last leg: where a base meets one that stands there."""
        ux, uy, _ = toward(*self.points[-1], *self.points[max(len(self.points) - 2, 0)])
        return self.points[-1][0] + ux * inches, self.points[-1][1] + uy * inches

    def track(self, piece: int, facing: float) -> Track:
        """The route as an animation, at an even speed, ending with that facing."""
        legs = list(itertools.pairwise(self.points))
        times = itertools.accumulate((distance(a, b) / (self.inches or 1) for a, b in legs), initial=0.0)
        facings = [*itertools.starmap(bearing, legs), facing]
        return Track(piece, tuple((min(t, 1.0), *p, f) for t, p, f in zip(times, self.points, facings, strict=True)))


@lru_cache(maxsize=8)
def _answers(terrain: Terrain, visibility: float | None, burning: tuple[str, ...]) -> dict[object, Callable[..., Any]]:
    return {}


def remembered(measure: Measure) -> Measure:
    """Keep the answers of a function of a Ruler and some values.

    The computer tries a move before it makes it, and a batch or the general plays the same position again and again.
    """

    @wraps(measure)
    def recall(ruler: "Ruler", *values: Any) -> Any:
        if (kept := ruler.answers.get(measure)) is None:
            most = min(max(_KEPT_A_FIGURE * ruler.scenario.figures, _FEWEST_KEPT), _MOST_KEPT)
            kept = ruler.answers[measure] = lru_cache(most)(partial(measure, ruler))
        return kept(*values)

    return cast(Measure, recall)


class Ruler:
    """Measures on a scenario's table. It is cheap to make, and shares its answers with every other on that table."""

    def __init__(self, scenario: Scenario, burning: tuple[str, ...] = ()) -> None:
        """`burning` names the zones that are alight."""
        self._terrain, self._visibility, self._burning = scenario.terrain, scenario.visibility, burning
        self.scenario, self.answers = scenario, _answers(self._terrain, self._visibility, burning)

    @cached_property
    def _land(self) -> Land:
        return plain_survey(self._terrain)

    def _land_for(self, afloat: bool) -> Land:
        return plain_survey(self._terrain, True) if afloat else self._land

    def sight(self, start: Point, end: Point, radii: float = 0.0) -> Sight:
        """Whether `end` can be seen. `radii` is that of both bases, since range is between their edges."""
        return self._sight(start, end, radii)

    @remembered
    def _sight(self, start: Point, end: Point, radii: float) -> Sight:
        land = self._land
        if self._burning:
            land = land._replace(smoke=edges_of([self._terrain.zones[zone] for zone in self._burning], alight=True))
        blocker, inches = sight.look(land, *start, *end)
        ux, uy, whole = toward(*start, *end)
        if self._visibility is not None and inches - radii > self._visibility:
            inches, why = self._visibility + radii, f'Out of sight: one can see only {self._visibility:g}".'
        elif blocker != sight.SEEN:
            why = f"Out of sight: blocked by {_BLOCKERS[blocker]}."
        else:
            cover = self.in_cover(Disc(end, radii / 2 or 0.5), start)
            return Sight(f'In sight at {max(whole - radii, 0):.1f}"{", in cover" * cover}.', cover=cover)
        return Sight(why, (start[0] + ux * inches, start[1] + uy * inches))

    def sees(self, looker: Disc, other: Disc) -> bool:
        if not (self._land.screened or self._burning or self._visibility is not None):
            return True
        return self._sight(looker.at, other.at, looker.radius + other.radius).blocked_at is None

    @remembered
    def in_cover(self, base: Disc, threat: Point) -> bool:
        return sight.in_cover(self._land, *base.at, base.radius, *threat)

    def in_contact(self, a: Disc, b: Disc) -> bool:
        """Whether two bases touch (T2), whatever their sides."""
        return a.gap(b) <= CONTACT and not (self._land.obstructed and sight.wall_between(self._land, *a.at, *b.at))

    def fits(self, base: Disc, others: Iterable[Disc] = ()) -> bool:
        """Whether a base can stand where it is: on the table, on its kind of ground, and on no other base."""
        if not has_footing(self._land_for(base.afloat), *base.at, base.radius):
            return False
        return not others or not base.overlaps(near(others, base, 0.0))

    def is_open(self, base: Disc, end: Point) -> bool:
        """Whether the ground lets a base go straight to a point, and stand there."""
        land = self._land_for(base.afloat)
        return has_footing(land, *end, base.radius) and is_clear(land, *base.at, *end, room_needed(base.radius))

    def free_spot(self, base: Disc, others: Iterable[Disc]) -> Point | None:
        """The nearest place to its own where a base fits, within about 24 inches and with no obstacle between."""
        for nth in range(2_400):
            dx, dy = spiral(nth, 1.0)
            spot = base.at[0] + dx, base.at[1] + dy
            if self.fits(base.to(spot), others) and (nth == 0 or self.is_open(base, spot)):
                return spot
        return None

    def route(self, base: Disc, waypoints: Sequence[Point], berth: int = 0) -> Route:
        """The way through the waypoints, heeding the ground alone. Raises Refusal if there is none.

        A waypoint where the base cannot stand is moved to the nearest place where it can.
        """
        if (route := self._route(base, tuple([(x, y) for x, y in waypoints]), berth)) is None:
            raise Refusal(f'There is no way there for a base {2 * base.radius:g}" wide.')
        return route

    @remembered
    def _route(self, base: Disc, waypoints: tuple[Point, ...], berth: int) -> Route | None:
        land, points, cost = self._land_for(base.afloat), [base.at], 0.0
        for waypoint in waypoints:
            goal = waypoint if has_footing(land, *waypoint, base.radius) else self._footing(base.to(waypoint))
            if not goal:
                return None
            router = plain_router(self._terrain, base.radius, base.afloat) if land.obstructed else None
            if router and not can_reach(land, router, *points[-1], *goal, base.radius):
                return None
            for _ in range(_MOST_LEGS):
                x, y = steer(land, router, *points[-1], *goal, base.radius, berth, 0.0) if router else goal
                ux, uy, inches = toward(*points[-1], x, y)
                if inches == 0:
                    break
                cost += afford(land, *points[-1], ux, uy, inches, 1e9)[1]
                points.append((float(x), float(y)))
                if (x, y) == goal:
                    break
        return Route(tuple(points), float(cost))

    @remembered
    def _footing(self, base: Disc) -> Point | None:
        """The nearest place to its own where a base could stand, if there is one close by."""
        land = self._land_for(base.afloat)
        x, y = onto_table(land, *base.at, base.radius)
        if not self._has_shore((x, y), FOOTING_REACH, base.radius, base.afloat):
            return None
        spot = nearest_footing(land, x, y, base.radius)
        return spot if has_footing(land, *spot, base.radius) else None

    def _has_shore(self, at: Point, inches: float, radius: float, afloat: bool) -> bool:
        """False if such a base can stand nowhere so near a point. Far out at sea, that spares trying place by place."""
        if not (land := self._land_for(afloat)).obstructed or has_footing(land, *at, radius):
            return True
        top, left = cell_of(land, at[0] - inches - CELL, at[1] - inches - CELL)
        bottom, right = cell_of(land, at[0] + inches + CELL, at[1] + inches + CELL)
        room = survey(self._terrain, afloat).cells[top : bottom + 1, left : right + 1, ROOM]
        return bool(room.max() >= room_needed(radius))

    def walk(self, base: Disc, waypoints: Sequence[Point], inches: float, others: Iterable[Disc]) -> Route:
        """As much of the way through the waypoints as `inches` of movement pay for. Raises Refusal if there is none."""
        return self.follow(base, self.route(base, waypoints).points[1:], inches, others)

    def follow(self, base: Disc, points: Sequence[Point], inches: float, others: Iterable[Disc]) -> Route:
        """Go straight from point to point, as far as the ground allows and `inches` of movement pay for.

        The base stops on touching an enemy. It passes through friends, but stops short rather than end on one.
        """
        return self._followed(base, tuple(points), inches, near(others, base, inches + ENEMY_GAP))

    @remembered
    def _followed(self, base: Disc, points: tuple[Point, ...], inches: float, others: tuple[Disc, ...]) -> Route:
        return self.follow_among(base, points, inches, others)

    def follow_among(self, base: Disc, points: Sequence[Point], inches: float, others: Sequence[Disc]) -> Route:
        """`follow`, for a caller that has already picked out those who are near, and keeps the answer itself."""
        at, radius, side, afloat = base
        land, left = self._land_for(afloat), inches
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
                return self.measured(base, (*[leg[0] for leg in legs[:count]], end))
        return Route((base.at,), 0.0)

    def way_to(self, base: Disc, enemy: Disc, others: Iterable[Disc]) -> Route:
        """The whole way to contact with an enemy, going round to a free side of it if others are in the way.

        `others` are all the bases but the walker's. With no way there, it goes as near as it can.
        """
        return self._way_to(base, enemy, near(others, enemy, 2 * base.radius + ENEMY_GAP))

    @remembered
    def _way_to(self, base: Disc, enemy: Disc, others: tuple[Disc, ...]) -> Route:
        for waypoints in self._approaches(base, enemy, others):
            if route := self._route(base, tuple(waypoints), 0):
                return route
        ux, uy, whole = toward(*base.at, *enemy.at)
        run = clear_run(self._land_for(base.afloat), *base.at, ux, uy, whole, room_needed(base.radius))
        return self.measured(base, (base.at, (float(base.at[0] + ux * run), float(base.at[1] + uy * run))))

    def close_with(self, base: Disc, enemy: Disc, inches: float, others: Iterable[Disc]) -> Route:
        """As much of the way to an enemy as `inches` of movement pay for."""
        return self.follow(base, self.way_to(base, enemy, others).points[1:], inches, others)

    def can_meet(self, base: Disc, enemy: Disc) -> bool:
        """Whether the ground lets a base come into contact with an enemy that stands still."""
        return not self._land_for(base.afloat).obstructed or self._can_meet(base, enemy)

    @remembered
    def _can_meet(self, base: Disc, enemy: Disc) -> bool:
        if self.is_open(base, enemy.at):
            return True
        return self.in_contact(base.to(self._way_to(base, enemy, ()).points[-1]), enemy)

    def off_centre(self, at: Point) -> float:
        """How far a point is from the table's centre. Ties broken by it favour neither side of a mirror (T10)."""
        return round(distance(at, (self._terrain.width / 2, self._terrain.height / 2)), 6)

    def _approaches(self, base: Disc, enemy: Disc, others: Sequence[Disc]) -> Iterator[list[Point]]:
        """Waypoints to each free side of an enemy, the nearest first, and last of all to its middle."""
        ring, facing = base.radius + enemy.radius + ENEMY_GAP, bearing(enemy.at, base.at)
        for angle in range(0, 181, 30) if self._has_shore(enemy.at, ring, base.radius, base.afloat) else ():
            places = [(swing, ahead(enemy.at, facing + swing, ring)) for swing in ((angle, -angle) if angle else (0,))]
            for swing, place in sorted(places, key=lambda item: self.off_centre(item[1])) if angle else places:
                if (
                    not (there := base.to(place)).overlaps(others)
                    and self.fits(there)
                    and self.in_contact(there, enemy)
                ):
                    skirt = _skirting(base.at, enemy.at, ring, swing) if swing else ()
                    yield [*(point for point in skirt if self.fits(base.to(point))), place]
        yield [enemy.at]

    def point_along(self, route: Route, cost: float, afloat: bool = False) -> Point:
        """Where a route has cost that much; its end, if it costs less."""
        land = self._land_for(afloat)
        for start, end in itertools.pairwise(route.points):
            ux, uy, inches = toward(*start, *end)
            run, paid = afford(land, *start, ux, uy, inches, cost)
            if run < inches:
                return float(start[0] + ux * run), float(start[1] + uy * run)
            cost -= paid
        return route.points[-1]

    def measured(self, base: Disc, points: tuple[Point, ...]) -> Route:
        """Straight legs, with what they would cost a base."""
        land = self._land_for(base.afloat)
        costs = [afford(land, *a, *toward(*a, *b), 1e9)[1] for a, b in itertools.pairwise(points)]
        return Route(points, math.fsum(costs))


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
            if abs((ox - x) * uy - (oy - y) * ux) < radius + size + _HAIR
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
