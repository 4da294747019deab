"""The objectives on the table: their zones, how each stands, the loads and the fires."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from game.core.geometry import Point, centre, distance
from game.core.scenario import Objective, Scenario
from game.core.view import Overlay
from game.table.missions.errands import AT_HOME, AT_SOURCE, DROPPED
from game.table.missions.scoresheet import Scoresheet, piles
from game.table.objectives.areas import places_in

_APART = 1.1  # inches between loads in a heap


def objective_marks(scenario: Scenario, sheet: Scoresheet) -> list[Overlay]:
    labels: dict[str, dict[str, list[tuple[str, str]]]] = {}
    for side, goal, held, scored in _next_to_meet(scenario, sheet):
        name = scenario.sides[side].name
        if goal.zone:
            labels.setdefault(goal.zone, {}).setdefault(_task(goal), []).append((name, _state(goal, held, scored)))
        if goal.to:
            labels.setdefault(goal.to, {})[f"home for the loads of {name}"] = []
    zones = scenario.terrain.zones
    areas = (
        Overlay("area", zones[zone], "objective", "; ".join(_label(aim, sides) for aim, sides in aims.items()))
        for zone, aims in labels.items()
    )
    fires = (Overlay("fire", zones[zone], "objective") for zone in dict.fromkeys(sheet.burning(scenario)))
    loads = tuple(_loads(scenario, sheet))
    return [*areas, *fires, *[Overlay("load", loads, "objective")] * bool(loads)]


def _next_to_meet(scenario: Scenario, sheet: Scoresheet) -> Iterable[tuple[int, Objective, int, int]]:
    """Each objective with what it has held and scored; but of those that differ only in count, the next to be met."""
    ladders: dict[object, list[tuple[int, Objective, int, int]]] = {}
    for (side, goal), held, scored in zip(scenario.objectives(), sheet.held, sheet.scored, strict=False):
        ladders.setdefault((side, replace(goal, count=1, points=0)), []).append((side, goal, held, scored))
    return (min(rungs, key=lambda rung: (rung[3] > 0, rung[1].count)) for rungs in ladders.values())


def _task(goal: Objective) -> str:
    """The mark is on the zone, so a long task need not name it."""
    if goal.kind == "carry":
        return f"carry {goal.count} to the {goal.to}"
    if goal.kind == "escape":
        return f"get {goal.count}{f' of {goal.squad}' * bool(goal.squad)} away here"
    return goal.task


def _state(goal: Objective, held: int, scored: int) -> str:
    if goal.kind == "hold" and scored:
        return f"{scored:,} scored"
    if scored or (goal.kind == "burn" and held):
        return "done"
    return f"{held:,} so far" * bool(held)


def _label(aim: str, sides: Sequence[tuple[str, str]]) -> str:
    if len({name for name, _ in sides}) > 1:
        return f"Either side: {aim}" + "".join(f" ({state} for {name})" for name, state in sides if state)
    return "".join(f"{name}: {aim}" + f" ({state})" * bool(state) for name, state in sides[:1]) or aim


def _loads(scenario: Scenario, sheet: Scoresheet) -> Iterator[Point]:
    """Those that nobody is carrying."""
    heaps: dict[str, int] = {}
    for _, goal, rows in piles(scenario).values():
        for lot, _, x, y in (sheet.loads[row] for row in rows):
            if lot == DROPPED:
                yield round(x, 3), round(y, 3)
            elif lot in (AT_SOURCE, AT_HOME):
                zone = goal.zone if lot == AT_SOURCE else goal.to
                heaps[zone] = heaps.get(zone, 0) + 1
    for zone, count in heaps.items():
        middle, heap = centre(scenario.terrain.zones[zone]), list[Point]()
        for x, y in sorted(places_in(scenario.terrain, zone, 0.5, False), key=lambda at: distance(at, middle)):
            if len(heap) < count and all(distance((x, y), other) >= _APART for other in heap):
                heap.append((round(x, 3), round(y, 3)))
        yield from heap
