"""A scenario's terms of victory, laid out for the rule that judges them, and shown on the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, cast

import numpy as np

from game.core.geometry import Point
from game.core.keys import Key
from game.core.outcome import Outcome
from game.core.scenario import Scenario
from game.core.view import Overlay
from game.table.compiler.compiling import Rows, rows
from game.table.pieces import DEAD, DUE, FIGHTING, GONE, NOBODY, Base, Clock, Force, Goal, Victory
from game.table.victory import GOAL_KINDS, REASONS, count_armies, judge, share

BREAK_POINT = Key(
    "break_point", 0, "A side quits the field when no more than this percentage of its strength is left (T14).",
    span=(0, 99),
)  # fmt: skip
"""The switch that every ruleset offers."""


def terms_of_victory(scenario: Scenario) -> Victory:
    """The records for a new battle. Each army's `start_points` is still to be set."""
    victory_clock = rows(Clock, 1)
    clock = victory_clock[0]
    clock.turn_limit, clock.winner = scenario.turn_limit, NOBODY
    clock.limit_winner = NOBODY if scenario.limit_winner is None else scenario.limit_winner
    clock.break_point = float(scenario.rulings.get(BREAK_POINT.name, 0)) / 100
    clock.visibility = 1e9 if scenario.visibility is None else scenario.visibility

    origins = {(side, squad.name): origin for origin, (side, squad) in enumerate(scenario.squads())}
    objectives = [(number, goal) for number, side in enumerate(scenario.sides) for goal in side.objectives]
    goals = rows(Goal, len(objectives))
    corners: list[Point] = []
    for index, (side, objective) in enumerate(objectives):
        goal = goals[index]
        goal.side, goal.kind = side, GOAL_KINDS.index(objective.kind)
        if objective.zone:
            outline = scenario.terrain.zones[objective.zone]
            goal.origin, goal.first_corner, goal.corners = NOBODY, len(corners), len(outline)
            goal.needed = objective.count if objective.kind == "reach" else objective.turns
            corners += outline
        else:
            goal.origin = origins[1 - side, objective.squad]
    return Victory(victory_clock, rows(Force, 2), goals, np.array(corners, np.float64).reshape(-1, 2))


def outcome_of(clock: Clock) -> Outcome | None:
    if not clock.over:
        return None
    return Outcome(None if clock.winner == NOBODY else int(clock.winner), REASONS[clock.reason], int(clock.turn))


def objective_marks(scenario: Scenario, held: Sequence[int]) -> list[Overlay]:
    """The areas that are objectives. `held` is the turns so far for each objective, the first side's first."""
    objectives = [(side.name, objective) for side in scenario.sides for objective in side.objectives]
    labels: dict[str, dict[str, list[tuple[str, int]]]] = {}
    for (name, objective), turns in zip(objectives, held, strict=True):
        if objective.zone:
            labels.setdefault(objective.zone, {}).setdefault(str(objective), []).append((name, turns))
    zones = scenario.terrain.zones
    return [
        Overlay("area", zones[zone], "objective", "; ".join(_label(aim, sides) for aim, sides in aims.items()))
        for zone, aims in labels.items()
    ]


def _label(aim: str, sides: Sequence[tuple[str, int]]) -> str:
    if len(sides) > 1:
        return f"Either side: {aim}" + "".join(f" ({turns} so far for {name})" for name, turns in sides if turns)
    name, turns = sides[0]
    return f"{name}: {aim}" + f" ({turns} so far)" * (turns > 0)


@dataclass(frozen=True)
class Counter:
    """Some or all of a scenario's squad, as rules in ordinary Python report it to the referee."""

    side: int
    origin: int
    """The squad's place in `Scenario.squads()`."""
    at: Point
    state: Literal["fighting", "dead", "gone", "due"]
    points: float
    """What is left of its strength."""
    heads: int = 1


@dataclass(slots=True)
class _Counted:
    """The fields of a Base that victory reads. Python reads these far faster than a numpy record's."""

    side: int
    origin: int
    x: float
    y: float
    status: int
    points: float
    heads: int
    beaten: bool = False


@dataclass(frozen=True)
class Judgement:
    outcome: Outcome | None
    strength: tuple[float, float]
    held: tuple[int, ...]
    """For each objective, the turns that its area has been held. Keep it, and hand it back next time."""


class Referee:
    """Judges for rules in ordinary Python. It keeps no state, so copies of a battle can share one."""

    def __init__(self, scenario: Scenario, opening: Sequence[Counter]) -> None:
        self._terms = terms_of_victory(scenario)
        count_armies(self._terms.armies, _as_bases(opening))
        for side in range(2):
            self._terms.armies[side].start_points = self._terms.armies[side].points
        self.nothing_held = (0,) * len(self._terms.goals)

    def judge(
        self, counters: Sequence[Counter], turn: int, held: Sequence[int], ended: bool, conceder: int | None = None
    ) -> Judgement:
        """Judge when a turn has `ended`, once; and at any other time, for casualties or a concession alone."""
        victory = Victory._make(np.array(part) for part in self._terms)
        victory.clock[0].turn = turn
        for index, turns in enumerate(held):
            victory.goals[index].held = turns
        if conceder is not None:
            victory.armies[conceder].conceded = True
        judge(victory, _as_bases(counters), ended)
        strength = float(share(victory.armies[0])), float(share(victory.armies[1]))
        return Judgement(
            outcome_of(victory.clock[0]), strength, tuple(int(victory.goals[n].held) for n in range(len(held)))
        )


def _as_bases(counters: Sequence[Counter]) -> Rows[Base]:
    statuses = {"fighting": FIGHTING, "dead": DEAD, "gone": GONE, "due": DUE}
    bases = [_Counted(c.side, c.origin, *c.at, statuses[c.state], c.points, max(c.heads, 1)) for c in counters]
    return cast(Rows[Base], bases)
