"""What the terms of victory ask of each piece of a side, for a captain in ordinary Python (T12, T13).

It says who goes to which area, who must be kept alive and who must be stopped. The fighting is the ruleset's.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from game.core.geometry import Point, distance
from game.core.scenario import Objective, Scenario
from game.table.measuring import Disc, Route, Ruler
from game.table.missions.scoresheet import Scoresheet
from game.table.movement.passing import advance, in_the_way, sidestep, steps
from game.table.objectives.assignments import Duties, Post, Trip, Unit, inside, quickest
from game.table.objectives.unit_missions import assign_missions

_CLEARING = 3
"""The turns that driving an enemy from an area is taken to need."""
_WIDE_BERTH = 2.0
_LEVEL = 1e-9


class _Bid(NamedTuple):
    """A side's quickest way to an objective's area, and the turn in which it would win."""

    wins: int
    objective: Objective
    trips: list[Trip]


def duties(
    scenario: Scenario, side: int, units: Sequence[Unit], turn: int, sheet: Scoresheet, strength: tuple[float, float]
) -> Duties:
    lead, scores = strength[side] - strength[1 - side], sheet.scores(scenario)
    if scenario.limit_winner is not None:
        lead = 1.0 if scenario.limit_winner == side else -1.0
    lead = scores[side] - scores[1 - side] or lead
    found = Duties((lead > _LEVEL) - (lead < -_LEVEL))
    if sheet.held:
        _Staff(scenario, side, units, turn, sheet, found).assign()
        assign_missions(scenario, side, units, turn, sheet, found)
    return found


@lru_cache(maxsize=2**8)
def _open_goals(scenario: Scenario, held: tuple[int, ...], scored: tuple[int, ...]) -> list[tuple[int, Objective, int]]:
    """Those that are neither errands nor ground that scores, each with its side and its turns held."""
    return [
        (side, goal, turns)
        for (side, goal), turns, points in zip(scenario.objectives(), held, scored, strict=False)
        if (goal.kind in ("slay", "defeat") and not points) or (goal.kind in ("reach", "hold") and not goal.points)
    ]


class _Staff:
    def __init__(
        self, scenario: Scenario, side: int, units: Sequence[Unit], turn: int, sheet: Scoresheet, found: Duties
    ) -> None:
        self.scenario, self.side, self.units, self.turn, self.found = scenario, side, units, turn, found
        self.own = [unit for unit in units if unit.base.side == side]
        self.enemies = [unit for unit in units if unit.base.side != side]
        self.goals = _open_goals(scenario, sheet.held, sheet.scored)

    def assign(self) -> None:
        for side, goal, _ in self.goals:
            if goal.squad:
                self._mind(side, goal.squad)
        if any(goal.zone for _, goal, _ in self.goals):
            self._contend()

    def _mind(self, hunter: int, squad: str) -> None:
        named = [unit for unit in self.units if squad in unit.squads and unit.base.side != hunter]
        if hunter == self.side:
            self.found.prey |= {unit.id for unit in named}
        elif named:
            # The whole squad must be lost, so it is enough to keep its safest piece.
            self.found.wards.add((max(named, key=self._safety) if len(named) > 1 else named[0]).id)

    def _contend(self) -> None:
        best = self._best_bid()
        threats = sorted(self._bids(1 - self.side, self.enemies), key=lambda bid: bid.wins)
        certain = best.wins if best and threats and self._is_certain(best) else math.inf
        for threat in threats:
            if threat.wins <= certain:
                self._deny(threat)
        if self.found.posts:
            # A piece that denies an area may gain that same one, but no other.
            best = self._best_bid()
        if best:
            self._gain(best)

    def _best_bid(self) -> _Bid | None:
        bids = list(self._bids(self.side, self.own))
        return min(bids, key=self._prospect) if len(bids) > 1 else next(iter(bids), None)

    def _safety(self, unit: Unit) -> tuple[bool, float]:
        return not unit.engaged, min((unit.base.gap(enemy.base) for enemy in self.enemies), default=0.0)

    def _inside(self, zone: str, units: Sequence[Unit]) -> list[Unit]:
        return inside(self.scenario, zone, units)

    def _bids(self, side: int, units: Sequence[Unit]) -> Iterator[_Bid]:
        """One for each area that a side could gain before the turn limit."""
        posts = self.found.posts
        for number, goal, held in self.goals:
            if number != side or not goal.zone:
                continue
            needed = goal.count if goal.kind == "reach" else 1
            able = [unit for unit in units if unit.id not in posts or posts[unit.id].zone == goal.zone]
            if not (trips := self._trips(goal.zone, able, needed)):
                continue
            wins = max(trip.arrives for trip in trips)
            if goal.kind == "hold":
                wins += goal.turns - 1 - (held if wins == self.turn else 0)
            if wins > self.turn and any(trip.unit.engaged and trip.way for trip in trips):
                # Breaking off a fight is worth it only to win at once.
                able = [unit for unit in able if not unit.engaged or self._inside(goal.zone, [unit])]
                if not (trips := self._trips(goal.zone, able, needed)):
                    continue
                wins = max(trip.arrives for trip in trips) + (goal.turns - 1 if goal.kind == "hold" else 0)
            if wins <= self.scenario.turn_limit:
                yield _Bid(wins, goal, trips)

    def _trips(self, zone: str, units: Sequence[Unit], needed: int) -> list[Trip]:
        return quickest(self.scenario, self.turn, zone, units, needed, self.units, self.found.wards)

    def _prospect(self, bid: _Bid) -> tuple[bool, int]:
        occupied = bid.objective.kind == "hold" and self._inside(bid.objective.zone, self.enemies)
        return not self._is_certain(bid), bid.wins + _CLEARING * bool(occupied)

    def _is_certain(self, bid: _Bid) -> bool:
        """Whether no enemy could catch those who go, nor set foot in an area that is to be held, before it is won."""
        if bid.objective.kind == "hold" and self._inside(bid.objective.zone, self.enemies):
            return False
        ruler = Ruler(self.scenario)
        for _, unit, way in bid.trips:
            moves = bid.wins - self.turn + 1
            if bid.objective.kind == "reach":
                moves = math.ceil(way.cost / unit.pace) - 1 if way else 0
            for move in range(min(moves, self.scenario.turn_limit)):
                at = unit.base.to(ruler.point_along(way, (move + 1) * unit.pace, unit.base.afloat)) if way else None
                for enemy in self.enemies:
                    reach = enemy.pace * (move + 1 + (bid.objective.kind == "reach") - enemy.moved)
                    if not enemy.engaged and reach and (at or unit.base).gap(enemy.base) <= reach:
                        return False
        return True

    def _gain(self, bid: _Bid) -> None:
        zone, found, pressing = bid.objective.zone, self.found, bid.wins == self.turn or self._is_certain(bid)
        intruders = self._inside(zone, self.enemies) if bid.objective.kind == "hold" else []
        found.prey |= {unit.id for unit in intruders}
        for _, unit, way in bid.trips:
            if unit.id not in found.posts or not (intruders or found.posts[unit.id].pressing):
                kind: Literal["reach", "hold"] = "reach" if bid.objective.kind == "reach" else "hold"
                found.posts[unit.id] = Post(kind, zone, way, pressing and not intruders)

    def _deny(self, threat: _Bid) -> None:
        """Standing in an area denies it to one who must hold it. One who need only reach it has to be stopped."""
        found, zone = self.found, threat.objective.zone
        arrives = max(trip.arrives for trip in threat.trips)
        able = [
            unit
            for unit in self.own
            if (unit.id not in found.posts or found.posts[unit.id].zone == zone)
            and (not unit.engaged or threat.wins == self.turn or self._inside(zone, [unit]))
        ]
        trips = self._trips(zone, able, 1) if threat.objective.kind == "hold" else []
        if not trips or trips[0].arrives > threat.wins:
            for trip in [trip for trip in threat.trips if trip.way] or threat.trips:
                found.runners.setdefault(trip.unit.id, threat.wins)
            return
        ((there, unit, way),) = trips
        pressing = there >= threat.wins - 1
        # An enemy who has not come by half the turn limit may never come, and a guard would wait out the battle.
        in_time = found.clock > 0 or 2 * self.turn <= self.scenario.turn_limit
        if arrives <= self.turn + (way is not None) or (in_time and (pressing or found.clock > 0)):
            found.posts[unit.id] = Post("deny", zone, way, pressing)


def next_step(ruler: Ruler, base: Disc, way: Route, inches: float, others: Iterable[Disc]) -> Point | None:
    """Where to send a piece that has a way to go and no wish to fight. None if enemies bar it."""
    end = base.to(advance(ruler, base, way, inches, others).route.points[-1])
    enemy = in_the_way(ruler, base, way, others)
    if enemy is None or not ruler.in_contact(end, enemy) or distance(end.at, way.points[-1]) < _LEVEL:
        return way.points[-1]
    aim = ruler.point_along(way, distance(base.at, enemy.at) + inches + enemy.radius + base.radius, base.afloat)
    aside = sidestep(ruler, base, aim, inches, others, base.at)
    return aside.points[-1] if aside else None


class Threat(NamedTuple):
    """How far from an enemy's edge it could charge, and shoot."""

    base: Disc
    charge: float
    shot: float


def refuge(ruler: Ruler, base: Disc, inches: float, others: Iterable[Disc], threats: Sequence[Threat]) -> Point:
    """The safest place within a move: its own, if that is safe enough. Open ground leaves it a way to go next."""

    def margin(at: Point) -> float:
        there, least = base.to(at), _WIDE_BERTH
        for enemy, charge, shot in threats:
            gap = there.gap(enemy)
            if charge and gap - charge < least:
                least = gap - charge
            # A shot is a lesser harm than a charge.
            if shot and gap < shot + _WIDE_BERTH and (gap - shot) / 4 < least and ruler.sees(enemy, there):
                least = (gap - shot) / 4
        return round(least, 2)

    if margin(base.at) >= _WIDE_BERTH:
        return base.at
    places = (base.at, *(step.points[-1] for step in steps(ruler, base, inches, others)))
    return max(places, key=lambda at: (margin(at), at == base.at, -ruler.off_centre(at)))
