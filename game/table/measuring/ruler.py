"""What the ground allows: sight, cover, footing and routes."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache, partial, wraps
from typing import Any, TypeVar, cast

from game.core.faults import Refusal
from game.core.geometry import Point, distance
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
    has_footing,
    is_clear,
    nearest_footing,
    onto_table,
    room_needed,
    spiral,
)
from game.table.measuring.discs import Disc, near
from game.table.measuring.route import Route
from game.table.pieces import CONTACT
from game.table.routes.network import plain_router
from game.table.routes.search import can_reach, steer
from game.table.surveying import edges_of, plain_survey, survey

_BLOCKERS = {
    sight.BY_WALL: "a wall",
    sight.BY_WOODS: 'more than 3" of woods',
    sight.BY_HILL: "higher ground",
    sight.BY_SMOKE: "smoke",
}
_MOST_LEGS = 2_000
# The answers kept of each measure: enough for every move of one battle, so that the next can use them.
_FEWEST_KEPT, _KEPT_A_FIGURE, _MOST_KEPT = 2**12, 32, 2**14

Measure = TypeVar("Measure", bound=Callable[..., Any])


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

    def land_for(self, afloat: bool) -> Land:
        return plain_survey(self._terrain, True) if afloat else self._land

    def sight(self, start: Point, end: Point, radii: float = 0.0) -> Sight:
        """Whether `end` can be seen. `radii` is that of both bases, since range is between their edges."""
        return self._sight(start, end, radii)

    @remembered
    def _sight(self, start: Point, end: Point, radii: float) -> Sight:
        why, inches = self._look(start, end, radii)
        ux, uy, whole = toward(*start, *end)
        if why:
            return Sight(f"Out of sight: {why}.", (start[0] + ux * inches, start[1] + uy * inches))
        cover = self.in_cover(Disc(end, radii / 2 or 0.5), start)
        return Sight(f'In sight at {max(whole - radii, 0):.1f}"{", in cover" * cover}.', cover=cover)

    @remembered
    def _look(self, start: Point, end: Point, radii: float) -> tuple[str, float]:
        """Why `end` cannot be seen, if it cannot, and how far one can see towards it."""
        land = self._land
        if self._burning:
            land = land._replace(smoke=edges_of([self._terrain.zones[zone] for zone in self._burning], alight=True))
        blocker, inches = sight.look(land, *start, *end)
        if self._visibility is not None and inches - radii > self._visibility:
            return f'one can see only {self._visibility:g}"', self._visibility + radii
        return "" if blocker == sight.SEEN else f"blocked by {_BLOCKERS[blocker]}", inches

    def sees(self, looker: Disc, other: Disc) -> bool:
        if not (self._land.screened or self._burning or self._visibility is not None):
            return True
        return not self._look(looker.at, other.at, looker.radius + other.radius)[0]

    @remembered
    def in_cover(self, base: Disc, threat: Point) -> bool:
        return sight.in_cover(self._land, *base.at, base.radius, *threat)

    def in_contact(self, a: Disc, b: Disc) -> bool:
        """Whether two bases touch (T2), whatever their sides."""
        return a.gap(b) <= CONTACT and not (self._land.obstructed and sight.wall_between(self._land, *a.at, *b.at))

    def fits(self, base: Disc, others: Iterable[Disc] = ()) -> bool:
        """Whether a base can stand where it is: on the table, on its kind of ground, and on no other base."""
        if not has_footing(self.land_for(base.afloat), *base.at, base.radius):
            return False
        return not others or not base.overlaps(near(others, base, 0.0))

    def is_open(self, base: Disc, end: Point) -> bool:
        """Whether the ground lets a base go straight to a point, and stand there."""
        land = self.land_for(base.afloat)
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
        if (route := self.find_route(base, tuple([(x, y) for x, y in waypoints]), berth)) is None:
            raise Refusal(f'There is no way there for a base {2 * base.radius:g}" wide.')
        return route

    @remembered
    def find_route(self, base: Disc, waypoints: tuple[Point, ...], berth: int) -> Route | None:
        """As `route`, but None if there is no way."""
        land, points, cost = self.land_for(base.afloat), [base.at], 0.0
        for waypoint in waypoints:
            goal = waypoint if has_footing(land, *waypoint, base.radius) else self._footing(base.to(waypoint))
            if not goal:
                return None
            winds = land.obstructed and (berth or not is_clear(land, *points[-1], *goal, room_needed(base.radius)))
            router = plain_router(self._terrain, base.radius, base.afloat) if winds else None
            if router and not can_reach(land, router, *points[-1], *goal, base.radius):
                return None
            for _ in range(_MOST_LEGS):
                x, y = steer(land, router, *points[-1], *goal, base.radius, berth, 0.0) if router else goal
                if router and (x, y) == goal:
                    x, y = _elbow(land, points[-1], goal, room_needed(base.radius))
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
        land = self.land_for(base.afloat)
        x, y = onto_table(land, *base.at, base.radius)
        if not self.has_shore((x, y), FOOTING_REACH, base.radius, base.afloat):
            return None
        spot = nearest_footing(land, x, y, base.radius)
        return spot if has_footing(land, *spot, base.radius) else None

    def has_shore(self, at: Point, inches: float, radius: float, afloat: bool) -> bool:
        """False if such a base can stand nowhere so near a point. Far out at sea, that spares trying place by place."""
        if not (land := self.land_for(afloat)).obstructed or has_footing(land, *at, radius):
            return True
        top, left = cell_of(land, at[0] - inches - CELL, at[1] - inches - CELL)
        bottom, right = cell_of(land, at[0] + inches + CELL, at[1] + inches + CELL)
        room = survey(self._terrain, afloat).cells[top : bottom + 1, left : right + 1, ROOM]
        return bool(room.max() >= room_needed(radius))

    def off_centre(self, at: Point) -> float:
        """How far a point is from the table's centre. Ties broken by it favour neither side of a mirror (T10)."""
        return round(distance(at, (self._terrain.width / 2, self._terrain.height / 2)), 6)

    def point_along(self, route: Route, cost: float, afloat: bool = False) -> Point:
        """Where a route has cost that much; its end, if it costs less."""
        land = self.land_for(afloat)
        for start, end in itertools.pairwise(route.points):
            ux, uy, inches = toward(*start, *end)
            run, paid = afford(land, *start, ux, uy, inches, cost)
            if run < inches:
                return float(start[0] + ux * run), float(start[1] + uy * run)
            cost -= paid
        return route.points[-1]

    def measured(self, base: Disc, points: tuple[Point, ...]) -> Route:
        """Straight legs, with what they would cost a base."""
        land = self.land_for(base.afloat)
        costs = [afford(land, *a, *toward(*a, *b), 1e9)[1] for a, b in itertools.pairwise(points)]
        return Route(points, math.fsum(costs))


def _elbow(land: Land, start: Point, goal: Point, need: int) -> Point:
    """The goal, or a turning before it: one in a nook may lie round a corner from the last node of the way."""
    turnings = goal, (goal[0], start[1]), (start[0], goal[1])
    return next((at for at in turnings if is_clear(land, *start, *at, need) and is_clear(land, *at, *goal, need)), goal)
