"""Setting the armies out: at the places that a scenario gives, or drawn up in their zones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from game.core.faults import BadInput, Fault, Refusal
from game.core.geometry import Point, centre, distance
from game.core.scenario import Scenario
from game.core.terrain import Zone
from game.table.compass import direction
from game.table.formation import slot, usual_ranks, wheel
from game.table.land import ROOM, has_footing, is_clear, plain_survey, read, spiral
from game.table.victory import is_within

_BETWEEN_SQUADS = 1.5
_CELL = 4.0


@dataclass(frozen=True)
class Company:
    """Bases of one size that are set out together."""

    side: int
    name: str
    bases: int
    radius: float
    at: Point | None = None
    facing: float | None = None
    ranks: int | None = None
    afloat: bool = False
    arrives: int = 0
    """One that comes later takes no room now."""


@dataclass(frozen=True)
class Stand:
    """Where a company stands."""

    at: Point
    facing: float
    ranks: int
    places: tuple[Point, ...]


class Crowd:
    """The bases that are already down."""

    def __init__(self) -> None:
        self._cells: dict[tuple[int, int], list[tuple[Point, float]]] = defaultdict(list)

    def add(self, at: Point, radius: float) -> None:
        for cell in self._under(at, radius):
            self._cells[cell].append((at, radius))

    def has_room(self, at: Point, radius: float) -> bool:
        nearby = (other for cell in self._under(at, radius) for other in self._cells.get(cell, ()))
        return all(distance(at, other) >= radius + other_radius - 1e-9 for other, other_radius in nearby)

    @staticmethod
    def _under(at: Point, radius: float) -> Iterator[tuple[int, int]]:
        for column in range(int((at[0] - radius) // _CELL), int((at[0] + radius) // _CELL) + 1):
            for row in range(int((at[1] - radius) // _CELL), int((at[1] + radius) // _CELL) + 1):
                yield column, row


def zone_of(scenario: Scenario, side: int) -> Zone:
    """A side's zone. Without one it has a third of the table, at the end away from an enemy already placed."""
    if name := scenario.sides[side].zone:
        return scenario.terrain.zones[name]
    width, height = scenario.terrain.width, scenario.terrain.height
    first, second = (_known_centre(scenario, number) for number in range(2))
    middle = width / 2, height / 2
    swapped = (first or middle)[0] > (second or middle)[0]
    left = 0.0 if (side == 0) != swapped else width * 2 / 3
    return (left, 0.0), (left + width / 3, 0.0), (left + width / 3, height), (left, height)


def in_zone(zone: Zone, point: Point) -> bool:
    return is_within(np.array(zone), 0, len(zone), *point)


def places_of(at: Point, facing: float, count: int, ranks: int, radius: float) -> tuple[Point, ...]:
    """The bases of a formation.

    Each rank is numbered down the table, or across it, and not from its own left. Rules take figures in that
    order, so an army's mirror image must be numbered as its mirror image (T10).
    """
    fx, fy = direction(facing % 360)
    hand = 1.0 if (fx if abs(fx) >= abs(fy) else -fy) > 0 else -1.0
    slots = (slot(nth, count, ranks, radius) for nth in range(count))
    return tuple(wheel(*at, fx, fy, across * hand, back) for across, back in slots)


def check_deployment(scenario: Scenario, company: Company, places: Sequence[Point], crowd: Crowd) -> None:
    """Raise Refusal unless a player may draw a company up on these places."""
    land, zone = plain_survey(scenario.terrain, company.afloat), zone_of(scenario, company.side)
    if not all(in_zone(zone, place) for place in places):
        raise Refusal(f"{company.name} must stand wholly inside your zone.")
    if not all(has_footing(land, *place, company.radius) for place in places):
        raise Refusal(f"{company.name} would be partly off the table, or on ground where it cannot stand.")
    if not all(crowd.has_room(place, company.radius) for place in places):
        raise Refusal(f"{company.name} would stand on another squad.")


def set_out(scenario: Scenario, companies: Sequence[Company]) -> list[Stand]:
    """Where each company stands. Raises BadInput, naming every one that cannot be set out.

    A base whose own place is taken, impassable or off the table stands as near to it as it can.
    """
    muster = _Muster(scenario)
    stands: dict[int, Stand] = {}
    faults = []
    for index in sorted(range(len(companies)), key=lambda index: companies[index].at is None):
        company = companies[index]
        try:
            stands[index] = muster.place(company, company.at) if company.at else muster.draw_up(company)
        except Refusal as refusal:
            faults.append(Fault(str(refusal), f"side {scenario.sides[company.side].name}, squad {company.name}"))
    if faults:
        raise BadInput(*faults)
    return [stands[index] for index in range(len(companies))]


def _known_centre(scenario: Scenario, side: int) -> Point | None:
    if name := scenario.sides[side].zone:
        return centre(scenario.terrain.zones[name])
    places = [squad.at for squad in scenario.sides[side].squads if squad.at]
    return centre(places) if places else None


class _Muster:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._crowd = scenario, Crowd()
        self._zones = [zone_of(scenario, side) for side in range(2)]
        self._centres = [_known_centre(scenario, side) or centre(self._zones[side]) for side in range(2)]
        # A place that failed one company will fail the next of its shape, so each shape keeps its own search going.
        self._searches: dict[tuple[object, ...], Iterator[Point]] = {}

    def place(self, company: Company, at: Point) -> Stand:
        terrain = self._scenario.terrain
        where = f"at = [{at[0]:g}, {at[1]:g}]"
        if not terrain.holds(at):
            raise Refusal(f"{where} is off the table. Keep x within {terrain.width:g} and y within {terrain.height:g}.")
        if read(plain_survey(terrain, company.afloat), ROOM, *at) < 0:
            ground = terrain.ground_at(at).name.lower()
            raise Refusal(f"{where} is on {ground}. Move it onto {'water' if company.afloat else 'passable ground'}.")
        facing, ranks = self._facing(company, at), self._ranks(company)
        crowd = Crowd() if company.arrives > 1 else self._crowd
        places: list[Point] = []
        overflow = self._round_about(company, at, at, 40 * company.bases + 600)
        for wanted in places_of(at, facing, company.bases, ranks, company.radius):
            place = self._first_free(company, self._round_about(company, wanted, at, 49), crowd)
            place = place or self._first_free(company, overflow, crowd)
            if place is None:
                raise Refusal(f"there is no room for it {where}. Move it, or lower its count.")
            crowd.add(place, company.radius)
            places.append(place)
        return Stand(at, facing, ranks, tuple(places))

    def draw_up(self, company: Company) -> Stand:
        facing = self._facing(company, self._centres[company.side])
        corners = np.array(self._zones[company.side])
        land = plain_survey(self._scenario.terrain, company.afloat)
        square = max(round(company.bases**0.5), 1)
        for margin, ranks in ((_BETWEEN_SQUADS, self._ranks(company)), (0.0, self._ranks(company)), (0.0, square)):
            offsets = places_of((0.0, 0.0), facing, company.bases, ranks, company.radius)
            shape = company.side, company.bases, company.radius, company.afloat, facing, ranks, margin
            for x, y in self._searches.setdefault(shape, self._front_to_back(company.side)):
                if all(
                    self._crowd.has_room((x + dx, y + dy), company.radius + margin)
                    and is_within(corners, 0, len(corners), x + dx, y + dy)
                    and has_footing(land, x + dx, y + dy, company.radius)
                    for dx, dy in offsets
                ):
                    places = tuple((x + dx, y + dy) for dx, dy in offsets)
                    for place in places:
                        self._crowd.add(place, company.radius)
                    return Stand((x, y), facing, ranks, places)
        raise Refusal("there is no room left for it in its side's zone. Give it an `at`, or the side a larger zone.")

    def _front_to_back(self, side: int) -> Iterator[Point]:
        """Points of a side's zone, row by row from the enemy's end, and each row from its middle outwards."""
        corners = np.array(self._zones[side])
        (left, top), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
        fx, fy = direction(self._facing_the_enemy(side, self._centres[side]))
        depth, breadth = (right - left, bottom - top) if fx else (bottom - top, right - left)
        for row in range(int(depth)):
            for file in range(int(breadth)):
                across = (file + 1) // 2 * (1 if file % 2 else -1) * (fx + fy)
                yield wheel((left + right) / 2, (top + bottom) / 2, fx, fy, across, row + 0.5 - depth / 2)

    def _round_about(self, company: Company, around: Point, banner: Point, tries: int) -> Iterator[Point]:
        """Places ever farther from a point. Only the point itself may be cut off from the banner."""
        land = plain_survey(self._scenario.terrain, company.afloat)
        yield around
        for nth in range(1, tries):
            dx, dy = spiral(nth, company.radius + 0.1)
            if is_clear(land, *banner, around[0] + dx, around[1] + dy, 0):
                yield around[0] + dx, around[1] + dy

    def _first_free(self, company: Company, places: Iterator[Point], crowd: Crowd) -> Point | None:
        land, radius = plain_survey(self._scenario.terrain, company.afloat), company.radius
        return next((at for at in places if has_footing(land, *at, radius) and crowd.has_room(at, radius)), None)

    def _facing(self, company: Company, at: Point) -> float:
        return self._facing_the_enemy(company.side, at) if company.facing is None else company.facing % 360

    def _facing_the_enemy(self, side: int, at: Point) -> float:
        dx, dy = self._centres[1 - side][0] - at[0], self._centres[1 - side][1] - at[1]
        if abs(dx) >= abs(dy):
            return 90.0 if dx >= 0 else 270.0
        return 180.0 if dy > 0 else 0.0

    @staticmethod
    def _ranks(company: Company) -> int:
        return min(company.ranks or usual_ranks(company.bases), company.bases)
