"""Where a squad may stand as the battle opens: its formation, its side's zone, and the ground that T18 allows."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from game.core.faults import Refusal
from game.core.geometry import Point, centre, distance
from game.core.scenario import Scenario
from game.core.terrain import Zone
from game.table.compass import direction
from game.table.compiler.compiling import Floats
from game.table.compiler.plain import plain
from game.table.deployment.cohesion import is_whole
from game.table.formation import files_of, slot, usual_ranks, wheel
from game.table.land import has_footing
from game.table.routes.regions import regions_for
from game.table.surveying import plain_survey
from game.table.victory import is_within

_CELL = 4.0
_RUNG = 1.25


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

    @property
    def turn(self) -> int:
        """The first in which it is on the table."""
        return max(self.arrives, 1)

    @property
    def depth(self) -> int:
        """Its ranks, where it has room for them."""
        return min(self.ranks or usual_ranks(self.bases), self.bases)

    def other_depths(self) -> list[int]:
        """Ranks to try where it has not, the nearest first. A large company tries only some, for speed."""
        ladder = {math.ceil(_RUNG**nth) for nth in range(math.ceil(math.log(self.bases, _RUNG)) + 1)}
        breadths = {*ladder, *(files_of(self.bases, ranks) for ranks in ladder)} - {files_of(self.bases, self.depth)}
        depths = {files_of(self.bases, files) for files in breadths} - {self.depth}
        return sorted(depths, key=lambda ranks: (max(ranks / self.depth, self.depth / ranks), -ranks))


@dataclass(frozen=True)
class Stand:
    """Where a company stands."""

    at: Point
    facing: float
    ranks: int
    places: tuple[Point, ...]
    whole: bool = True
    """False if the ground has no room for it in one piece."""


class Crowd:
    """The bases that are already down."""

    def __init__(self) -> None:
        self._cells: dict[tuple[int, int], list[tuple[Point, float]]] = defaultdict(list)

    def add(self, at: Point, radius: float) -> None:
        for cell in cells_under(at, radius):
            self._cells[cell].append((at, radius))

    def has_room(self, at: Point, radius: float) -> bool:
        nearby = (other for cell in cells_under(at, radius) for other in self._cells.get(cell, ()))
        return all(distance(at, other) >= radius + other_radius - 1e-9 for other, other_radius in nearby)


def cells_under(at: Point, radius: float) -> Iterator[tuple[int, int]]:
    """The squares of a coarse grid that a base may cover. Two bases that overlap share one."""
    for column in range(int((at[0] - radius) // _CELL), int((at[0] + radius) // _CELL) + 1):
        for row in range(int((at[1] - radius) // _CELL), int((at[1] + radius) // _CELL) + 1):
            yield column, row


def zone_of(scenario: Scenario, side: int) -> Zone:
    """A side's zone. Without one it has a third of the table, at the end away from an enemy already placed."""
    if name := scenario.sides[side].zone:
        return scenario.terrain.zones[name]
    width, height = scenario.terrain.width, scenario.terrain.height
    first, second = (known_centre(scenario, number) for number in range(2))
    middle = width / 2, height / 2
    swapped = (first or middle)[0] > (second or middle)[0]
    left = 0.0 if (side == 0) != swapped else width * 2 / 3
    return (left, 0.0), (left + width / 3, 0.0), (left + width / 3, height), (left, height)


@lru_cache(maxsize=2**12)
def in_zone(zone: Zone, point: Point) -> bool:
    return is_within(_corners(zone), 0, len(zone), *point)


@lru_cache(maxsize=64)
def _corners(zone: Zone) -> Floats:
    return plain(np.array(zone, np.float64))


def places_of(at: Point, facing: float, count: int, ranks: int, radius: float) -> tuple[Point, ...]:
    """The bases of a formation.

    Each rank is numbered down the table, or across it, and not from its own left. Rules take figures in that
    order, so an army's mirror image must be numbered as its mirror image (T10).
    """
    fx, fy = direction(facing % 360)
    hand = 1.0 if (fx if abs(fx) >= abs(fy) else -fy) > 0 else -1.0
    slots = (slot(nth, count, ranks, radius) for nth in range(count))
    return tuple(wheel(*at, fx, fy, across * hand, back) for across, back in slots)


@lru_cache(maxsize=32)
def approaches(scenario: Scenario, side: int, radius: float, afloat: bool) -> tuple[int, ...]:
    """The regions of a side's zone from which such a base can reach the enemy, the best first.

    Sides that are both drawn up rank the regions alike, or each might take its own bank of a river.
    """
    regions = regions_for(scenario.terrain, radius, afloat)
    placed = Counter[int](), Counter[int]()
    for owner, squad in scenario.squads():
        if squad.at:
            placed[owner != side][regions.beside(squad.at)] += squad.count
    ours, theirs = regions.within(zone_of(scenario, side)), Counter[int]()
    if not all(squad.at for squad in scenario.sides[1 - side].squads):
        theirs = regions.within(zone_of(scenario, 1 - side))
    friends, enemies = placed
    shared = [region for region in sorted(ours) if enemies[region] or theirs[region]]
    return tuple(sorted(shared, key=lambda n: (-enemies[n], -friends[n], -min(ours[n], theirs[n]))))


def check_deployment(scenario: Scenario, company: Company, places: Sequence[Point], crowd: Crowd) -> None:
    """Raise Refusal unless a player may draw a company up on these places."""
    land, zone = plain_survey(scenario.terrain, company.afloat), zone_of(scenario, company.side)
    name, radius = company.name, company.radius
    if not all(in_zone(zone, place) for place in places):
        raise Refusal(f"{name} must stand wholly inside your zone.")
    if not all(has_footing(land, *place, radius) for place in places):
        needs = " A ship needs water." * company.afloat
        raise Refusal(f"{name} would be partly off the table, or on ground where it cannot stand.{needs}")
    if not all(crowd.has_room(place, radius) for place in places):
        raise Refusal(f"{name} would stand on another squad.")
    if not is_whole(land, places, radius):
        raise Refusal(f"{name} would be split by a wall or by water. It must stand in one piece (T18).")
    if land.obstructed and (ways := approaches(scenario, company.side, radius, company.afloat)):
        regions = regions_for(scenario.terrain, radius, company.afloat)
        if all(regions.beside(place) not in ways for place in places):
            raise Refusal(f"{name} could not reach the enemy from there, as it can from elsewhere in your zone (T18).")


def known_centre(scenario: Scenario, side: int) -> Point | None:
    """Where a side is, if the scenario says."""
    if name := scenario.sides[side].zone:
        return centre(scenario.terrain.zones[name])
    places = [squad.at for squad in scenario.sides[side].squads if squad.at]
    return centre(places) if places else None
