"""How the objectives stand, as a plain value that any ruleset can keep, save and show."""

from dataclasses import dataclass

from game.core.scenario import Objective, Scenario
from game.table.compiler.compiling import columns
from game.table.standings import Victory


@dataclass(frozen=True)
class Scoresheet:
    """The fields of a Victory's records that change."""

    held: tuple[int, ...]
    scored: tuple[int, ...]
    loads: tuple[tuple[int, int, float, float], ...] = ()
    errands: tuple[tuple[bool, bool, int], ...] = ()

    @classmethod
    def of(cls, victory: Victory) -> "Scoresheet":
        goals, loads, errands = (columns(part) for part in (victory.goals, victory.loads, victory.errands))
        return cls((*goals["held"].tolist(),), (*goals["scored"].tolist(),), (*loads.tolist(),), (*errands.tolist(),))

    def scores(self, scenario: Scenario) -> tuple[int, int]:
        first, goals = len(scenario.sides[0].objectives), len(scenario.objectives())
        return sum(self.scored[:first]), sum(self.scored[first:goals])

    def burning(self, scenario: Scenario) -> tuple[str, ...]:
        if not self.errands:
            return ()
        goals = zip(scenario.objectives(), self.held, strict=False)
        return tuple(goal.zone for (_, goal), held in goals if goal.kind == "burn" and held)

    def is_laden(self, counter: int) -> bool:
        return bool(self.errands) and self.errands[counter][0]

    def has_sallied(self, counter: int) -> bool:
        return bool(self.errands) and self.errands[counter][1]


def from_turns_held(held: list[int]) -> dict[str, list[int]]:
    """A saved Scoresheet, from all that version 1 of a ruleset kept of it."""
    return {"held": held, "scored": [0] * len(held), "loads": [], "errands": []}


def leads(scenario: Scenario) -> list[int]:
    """For each objective, the first that is the same errand of the same side."""
    firsts: dict[object, int] = {}
    return [
        firsts.setdefault((side, goal.kind, goal.zone, goal.to) if goal.kind in ("carry", "burn") else n, n)
        for n, (side, goal) in enumerate(scenario.objectives())
    ]


def piles(scenario: Scenario) -> dict[int, tuple[int, Objective, range]]:
    """By its leading objective's number, each heap of loads: its side, that objective, and its rows among the loads."""
    goals, sizes, first, found = scenario.objectives(), dict[int, int](), 0, {}
    for lead, (_, goal) in zip(leads(scenario), goals, strict=True):
        if goal.kind == "carry":
            sizes[lead] = max(sizes.get(lead, 0), goal.count)
    for lead, size in sizes.items():
        found[lead], first = (*goals[lead], range(first, first + size)), first + size
    return found
