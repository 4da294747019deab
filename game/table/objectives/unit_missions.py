"""Errands and ground that scores, for a captain in ordinary Python (T21, T22)."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from game.core.faults import Refusal
from game.core.geometry import distance
from game.core.scenario import Objective, Scenario
from game.table.measuring import Ruler
from game.table.missions.errands import AT_SOURCE, BORNE, DROPPED
from game.table.missions.scoresheet import Scoresheet, leads, piles
from game.table.objectives.assignments import Duties, Post, Trip, Unit, inside, quickest
from game.table.objectives.intents import SHARED_INTENTS

_MOST_TASKS = 4  # of each side's, the richest first
_ALARM = 2  # turns from a zone, at which an enemy is gone for
_IN_HAND = 2


def assign_missions(
    scenario: Scenario, side: int, units: Sequence[Unit], turn: int, sheet: Scoresheet, found: Duties
) -> None:
    """Give posts to the pieces that have none yet, and name the enemies who must be stopped."""
    if _has_missions(scenario):
        _Adjutant(scenario, side, units, turn, sheet, found).assign()


@lru_cache(maxsize=8)
def _has_missions(scenario: Scenario) -> bool:
    return scenario.scored or scenario.has_errands


class _Adjutant:
    def __init__(
        self, scenario: Scenario, side: int, units: Sequence[Unit], turn: int, sheet: Scoresheet, found: Duties
    ) -> None:
        self.scenario, self.side, self.units, self.turn = scenario, side, units, turn
        self.sheet, self.found, self.heaps = sheet, found, piles(scenario)

    def assign(self) -> None:
        for side, goal, rows in self.heaps.values():
            bearers = {self.sheet.loads[row][1] for row in rows if self.sheet.loads[row][0] == BORNE}
            for unit in (unit for unit in self.units if bearers.intersection(unit.counters)):
                if side != self.side:
                    self.found.runners[unit.id] = self.turn
                elif trips := self._trips(goal.to, [unit], 1):
                    self._post(trips, goal.to, "carry", pressing=True)
        tasks = self._tasks(self.side)
        for number, goal in sorted(tasks, key=lambda task: task[1].kind == "escape"):
            self._pursue(number, goal)
        for number, goal in self._tasks(1 - self.side):
            self._thwart(number, goal)

    def _tasks(self, side: int) -> list[tuple[int, Objective]]:
        """A side's open missions, the richest first. Those that share a heap of loads count once."""
        sheet, left, tasks = self.sheet, self.scenario.turn_limit - self.turn + 1, dict[int, tuple[int, Objective]]()
        for n, ((owner, goal), lead) in enumerate(zip(self.scenario.objectives(), leads(self.scenario), strict=True)):
            errand = goal.kind in ("escape", "carry", "burn") and sheet.held[n] < goal.count
            ground = goal.points and (goal.kind == "hold" or (goal.kind == "reach" and not sheet.scored[n]))
            if owner == side and (errand or ground):
                tasks.setdefault(lead, (lead if goal.kind == "carry" else n, goal))

        def worth(task: tuple[int, Objective]) -> tuple[bool, int]:
            return not task[1].points, task[1].points * (left if task[1].kind == "hold" else 1)

        return sorted(tasks.values(), key=worth, reverse=True)[:_MOST_TASKS]

    def _trips(self, zone: str, units: Sequence[Unit], needed: int) -> list[Trip]:
        trips = quickest(self.scenario, self.turn, zone, units, needed, self.units)
        return trips if all(trip.arrives <= self.scenario.turn_limit for trip in trips) else []

    def _post(self, trips: Sequence[Trip], zone: str, intent: str, pressing: bool = False) -> None:
        for arrives, unit, way in trips:
            late = arrives + _IN_HAND > self.scenario.turn_limit or (arrives == self.turn and not unit.engaged)
            post = Post("hold" if intent == "take-ground" else "reach", zone, way, pressing or late)
            self.found.posts[unit.id] = post._replace(errand=SHARED_INTENTS[intent])

    def _able(self, side: int, goal: Objective) -> list[Unit]:
        units = [unit for unit in self.units if unit.base.side == side and unit.id not in self.found.posts]
        if goal.kind != "escape":
            there = inside(self.scenario, goal.zone, units) if goal.kind == "hold" else []
            return [unit for unit in units if not unit.engaged or unit in there]
        units = [unit for unit in units if not goal.squad or goal.squad in unit.squads]
        return [unit for unit in units if not unit.engaged and any(map(self.sheet.has_sallied, unit.counters))]

    def _pursue(self, number: int, goal: Objective) -> None:
        able = self._able(self.side, goal)
        heads = sum(unit.heads for unit in able)
        if goal.kind == "carry":
            self._fetch(number, goal, able)
        elif goal.kind == "escape":
            trips = self._trips(goal.zone, able, min(goal.count - self.sheet.held[number], heads)) if heads else []
            # With other errands in hand, it leaves as late as it dares.
            busy = goal.points and not goal.squad and any(post.errand for post in self.found.posts.values())
            if not busy or any(trip.arrives + _IN_HAND > self.scenario.turn_limit for trip in trips):
                self._post(trips, goal.zone, "escape", pressing=True)
        else:
            trips = self._trips(goal.zone, able, goal.count)
            self._post(trips, goal.zone, "burn" if goal.kind == "burn" else "take-ground", goal.kind != "hold")
            if goal.kind == "hold":
                enemies = [unit for unit in self.units if unit.base.side != self.side]
                self.found.prey |= {unit.id for unit in inside(self.scenario, goal.zone, enemies)}

    def _fetch(self, number: int, goal: Objective, able: list[Unit]) -> None:
        loads = [self.sheet.loads[row] for row in self.heaps[number][2]]
        dropped = [(x, y) for lot, _, x, y in loads if lot == DROPPED]
        if pairs := [(unit, at) for unit in able if unit.pace for at in dropped]:
            unit, at = min(pairs, key=lambda pair: distance(pair[0].base.at, pair[1]) / pair[0].pace)
            with suppress(Refusal):
                way = Ruler(self.scenario).route(unit.base, [at])
                self._post([Trip(self.turn + 1, unit, way if way.cost else None)], goal.zone, "fetch")
                able.remove(unit)
        if needed := min(sum(lot == AT_SOURCE for lot, *_ in loads), sum(unit.heads for unit in able)):
            self._post(self._trips(goal.zone, able, needed), goal.zone, "fetch", pressing=True)

    def _thwart(self, number: int, goal: Objective) -> None:
        if goal.kind == "carry" and all(self.sheet.loads[row][0] != AT_SOURCE for row in self.heaps[number][2]):
            return
        for arrives, unit, _ in self._trips(goal.zone, self._able(1 - self.side, goal), 1):
            if goal.kind == "escape" or arrives <= self.turn + _ALARM:
                self.found.runners.setdefault(unit.id, arrives)
