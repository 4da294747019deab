"""The pieces of a captain in ordinary Python, what he may ask of them, and how soon they can get to an area."""

import math
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from game.core.geometry import Point, distance
from game.core.scenario import Scenario
from game.core.terrain import Terrain
from game.table.deployment.ground import in_zone
from game.table.measuring import Disc, Route
from game.table.objectives.ways import way_into

# An advantage is the logarithm of how many times over a side should win a fight to the end, so 0 is even.
_SURE, _POOR = 0.7, -0.25
_SPARES = 2
"""Beyond those that an area needs, so many more pieces have their way there measured."""


class Unit(NamedTuple):
    """A piece on the table."""

    id: int
    base: Disc
    pace: float
    heads: int
    squads: frozenset[str]
    """The names of the scenario's squads that have a fighter in it."""
    engaged: bool
    moved: bool
    """Whether it has had its move of this turn."""
    counters: tuple[int, ...] = ()
    """Its figures' places among the referee's counters."""


class Post(NamedTuple):
    """A piece's place in an area."""

    kind: Literal["reach", "hold", "deny"]
    zone: str
    way: Route | None
    """None if it is there."""
    pressing: bool
    """Whether nothing else is worth a turn: no enemy can stop it from winning, or it has only just time to deny."""
    errand: str = ""
    """What it is there for, in words, if that is a mission."""


class Trip(NamedTuple):
    arrives: int
    unit: Unit
    way: Route | None


@dataclass
class Duties:
    clock: int
    """Who would win at the turn limit as things stand: 1 for this side, -1 for the enemy, 0 for neither."""
    posts: dict[int, Post] = field(default_factory=dict)
    wards: set[int] = field(default_factory=set)
    """Its pieces whose loss would lose the battle."""
    prey: set[int] = field(default_factory=set)
    """Enemies whose loss would win it, or open an area."""
    runners: dict[int, int] = field(default_factory=dict)
    """Enemies that will win by an area unless they are stopped, each with the turn in which they would."""

    def calls_on(self, piece: int) -> bool:
        """Whether the terms of victory ask anything of a piece."""
        return bool(self.prey or self.runners) or piece in self.posts or piece in self.wards

    def may_wait(self, advantage: float) -> bool:
        """Whether the turn limit promises more than seeking a fight does."""
        if any(post.kind != "deny" for post in self.posts.values()):
            return advantage < _POOR
        return not self.runners and advantage < {1: _SURE, 0: _POOR, -1: -math.inf}[self.clock]


def inside(scenario: Scenario, zone: str, units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if _lie(scenario.terrain, zone, unit.base.at)[0]]


@lru_cache(maxsize=2**12)
def _lie(terrain: Terrain, zone: str, at: Point) -> tuple[bool, float]:
    """Whether a point is in an area, and how far it is from the nearest corner."""
    outline = terrain.zones[zone]
    return in_zone(outline, at), min([distance(at, corner) for corner in outline])


def quickest(
    scenario: Scenario,
    turn: int,
    zone: str,
    units: Sequence[Unit],
    needed: int,
    crowd: Sequence[Unit],
    wards: Container[int] = (),
) -> list[Trip]:
    """The quickest that bring so many figures to an area, each to a place of its own; none if too few can go."""
    there = inside(scenario, zone, units)
    trips = [Trip(turn, unit, None) for unit in there]
    heads, spares = sum(unit.heads for unit in there), _SPARES
    if heads < needed:
        movers = [unit for unit in units if unit.pace and unit not in there]
        movers.sort(key=lambda unit: _lie(scenario.terrain, zone, unit.base.at)[1] / unit.pace)
        claimed: list[Disc] = []
        for unit in movers:
            if heads >= needed and (spares := spares - 1) < 0:
                break
            others = [other.base for other in crowd if other is not unit] + claimed
            if way := way_into(scenario, zone, unit.base, others):
                moves = max(math.ceil(way.cost / unit.pace - 1e-6), 1)
                trips.append(Trip(turn + moves - 1 + unit.moved, unit, way))
                heads += unit.heads
                claimed += [unit.base.to(way.points[-1])] * (heads < needed)
    chosen: list[Trip] = []
    # A piece that must live goes only if it is there already, wins at once, or is needed.
    for trip in sorted(trips, key=lambda t: (t.arrives > turn and t.unit.id in wards, t.arrives)):
        chosen.append(trip)
        if sum(each.unit.heads for each in chosen) >= needed:
            return chosen
    return []
