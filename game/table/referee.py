"""A scenario's terms of victory, laid out for the rules that judge them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from math import fsum
from operator import attrgetter
from typing import Any, Literal, NamedTuple, cast

import numpy as np

from game.core.geometry import Point
from game.core.keys import Key
from game.core.outcome import Outcome
from game.core.scenario import MISSIONS, Scenario
from game.table.compiler.compiling import Rows, columns, rows
from game.table.compiler.plain import as_objects, plain
from game.table.deployment.ground import in_zone
from game.table.measuring import Disc
from game.table.missions.errands import BORNE, LOTS, open_errands, run_errands
from game.table.missions.scoresheet import Scoresheet, leads, piles
from game.table.pieces import DEAD, DUE, ESCAPED, FIGHTING, GONE, NOBODY, Base
from game.table.standings import Clock, Errand, Force, Goal, Load, Victory
from game.table.victory import BURN, DEFEAT, HOME, REASONS, count_armies, judge, share

BREAK_POINT = Key(
    "break_point", 0, "A side quits the field when no more than this percentage of its strength is left (T14).",
    span=(0, 99),
)  # fmt: skip
"""The switch that every ruleset offers."""


Condition = Literal["fighting", "dead", "gone", "due", "escaped"]
Points = Sequence[Mapping[int, float]]
"""For each side, what is left of the strength of each of its pieces."""
_MARGIN = 1e-6  # of a side's strength: far more than the order of a sum can change
_STATUSES = {"fighting": FIGHTING, "dead": DEAD, "gone": GONE, "due": DUE, "escaped": ESCAPED}


def goal_zones(scenario: Scenario) -> list[str]:
    """The zone of each Goal, or nothing for one that names a squad."""
    return [goal.zone for _, goal in scenario.objectives()] + [goal.to for _, goal, _ in piles(scenario).values()]


def terms_of_victory(scenario: Scenario, bases: int) -> Victory:
    """The records for a new battle. Each army's `start_points` is still to be set."""
    origins = {(side, squad.name): origin for origin, (side, squad) in enumerate(scenario.squads())}
    objectives, zones, heaps = scenario.objectives(), goal_zones(scenario), piles(scenario)
    goals, corners = rows(Goal, len(zones)), list[Point]()
    for index, zone in enumerate(zones):
        goal, outline = goals[index], scenario.terrain.zones[zone] if zone else ()
        goal.origin, goal.lead, goal.first_corner, goal.corners = NOBODY, index, len(corners), len(outline)
        corners += outline
    for index, ((side, objective), lead) in enumerate(zip(objectives, leads(scenario), strict=True)):
        goal = goals[index]
        goal.side, goal.kind, goal.points, goal.lead = side, MISSIONS.index(objective.kind), objective.points, lead
        goal.needed = objective.turns if objective.kind == "hold" else 1 if goal.kind == BURN else objective.count
        if objective.squad:
            goal.origin = origins[side if objective.kind == "escape" else 1 - side, objective.squad]
        if lead in heaps:
            goal.home = len(objectives) + list(heaps).index(lead)
            goal.first_load, goal.loads = heaps[lead][2].start, len(heaps[lead][2])
            goals[goal.home].side, goals[goal.home].kind = side, HOME
    loads, errands = (
        rows(Load, sum(len(heap[2]) for heap in heaps.values())),
        rows(Errand, bases * scenario.has_errands),
    )
    columns(errands)["torch"] = NOBODY
    outlines = np.array(corners, np.float64).reshape(-1, 2)
    return Victory(_clock(scenario), rows(Force, 2), goals, outlines, loads, errands)


def _clock(scenario: Scenario) -> Rows[Clock]:
    clocks = rows(Clock, 1)
    clock = clocks[0]
    clock.turn_limit, clock.winner = scenario.turn_limit, NOBODY
    clock.limit_winner = NOBODY if scenario.limit_winner is None else scenario.limit_winner
    clock.break_point = float(scenario.rulings.get(BREAK_POINT.name, 0)) / 100
    clock.visibility = 1e9 if scenario.visibility is None else scenario.visibility
    clock.missions = scenario.scored or scenario.has_errands
    return clocks


def outcome_of(clock: Clock, first: Force, second: Force) -> Outcome | None:
    if not clock.over:
        return None
    winner = None if clock.winner == NOBODY else int(clock.winner)
    return Outcome(winner, REASONS[clock.reason], int(clock.turn), (int(first.score), int(second.score)))


def is_possible(sheet: Scoresheet, terms: Victory) -> bool:
    """Whether a saved scoresheet fits these terms, so that no rule can be led astray by it."""
    goals, bases = len(terms.goals), len(terms.errands)
    if (*map(len, (sheet.held, sheet.scored, sheet.loads, sheet.errands)),) != (goals, goals, len(terms.loads), bases):
        return False
    bearers = sorted(bearer for lot, bearer, _, _ in sheet.loads if lot == BORNE)
    return (
        all(0 <= tally < 2**40 for tally in (*sheet.held, *sheet.scored))
        and all(lot in LOTS and 0 <= bearer < bases and abs(x) + abs(y) < 1e4 for lot, bearer, x, y in sheet.loads)
        and bearers == [counter for counter in range(bases) if sheet.is_laden(counter)]
        and all(n == NOBODY or (0 <= n < goals and terms.goals[n].kind == BURN) for _, _, n in sheet.errands)
    )


class Counter(NamedTuple):
    """Some or all of a scenario's squad, as rules in ordinary Python report it to the referee.

    Where there are errands, each must be one figure, and keep its place in the list from turn to turn.
    """

    side: int
    origin: int
    """The squad's place in `Scenario.squads()`."""
    at: Point
    state: Condition
    points: float
    """What is left of its strength. It counts unless it is dead or gone."""
    heads: int = 1
    engaged: bool = False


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
    contacts: int
    beaten: bool = False


class Judgement(NamedTuple):
    outcome: Outcome | None
    strength: tuple[float, float]
    sheet: Scoresheet
    """Keep it, and hand it back next time."""
    escaped: tuple[int, ...] = ()
    """The counters that have just escaped, which the ruleset takes off the table."""


class Referee:
    """Judges for rules in ordinary Python. It keeps no state, so copies of a battle can share one."""

    def __init__(self, scenario: Scenario, opening: Sequence[Counter]) -> None:
        self._terms = terms_of_victory(scenario, len(opening))
        count_armies(self._terms.armies, _as_bases(opening))
        for side in range(2):
            self._terms.armies[side].start_points = self._terms.armies[side].points
        self.blank = Scoresheet.of(self._terms)
        """The scoresheet with which a battle begins."""
        goals = columns(self._terms.goals)
        self._break_point = float(self._terms.clock[0].break_point)
        self._starts: list[float] = columns(self._terms.armies)["start_points"].tolist()
        self._quarries = goals["origin"][goals["kind"] <= DEFEAT].tolist()
        self._has_errands = scenario.has_errands
        self._areas = [(side, scenario.terrain.zones[goal.zone]) for side, goal in scenario.objectives() if goal.zone]
        self._turn_limit = scenario.turn_limit
        self._corners = plain(self._terms.corners)
        # Python reads ordinary objects far faster than numpy's records.
        self._records = [
            (type(as_objects(np.zeros(1, part.dtype))[0]), part.tolist())
            for part in map(
                columns,
                (self._terms.clock, self._terms.armies, self._terms.goals, self._terms.loads, self._terms.errands),
            )
        ]

    def is_moot(self, stands: Callable[[int], bool], points: Points) -> bool:
        """Whether `judge` would surely change nothing in mid-turn, given that both sides have someone on the table.

        `stands` says whether one of the scenario's squads has anyone fighting or due.
        """
        if self._break_point and min(self.shares(points)) <= self._break_point + _MARGIN:
            return False
        return all(map(stands, self._quarries))

    def is_quiet(self, turn: int, sheet: Scoresheet, bases: Collection[Disc]) -> bool:
        """Whether the end of a turn would surely add nothing to that, with these bases on the table."""
        if turn >= self._turn_limit or self._has_errands or any(sheet.held):
            return False
        return not any(base.side == side and in_zone(zone, base.at) for side, zone in self._areas for base in bases)

    def shares(self, points: Points) -> tuple[float, float]:
        """The same as `strength` but for the last bits, with no need of counters."""
        first, second = self._starts
        return first and fsum(points[0].values()) / first, second and fsum(points[1].values()) / second

    def fits(self, sheet: Scoresheet) -> bool:
        return is_possible(sheet, self._terms)

    def open_turn(self, counters: Sequence[Counter], sheet: Scoresheet) -> Scoresheet:
        """For a ruleset with errands to call as each turn begins."""
        victory = self._at(sheet)
        open_errands(victory, _as_bases(counters))
        return _sheet_of(victory)

    def judge(
        self, counters: Sequence[Counter], turn: int, sheet: Scoresheet, ended: bool, conceder: int | None = None
    ) -> Judgement:
        """Judge when a turn has `ended`, once; and at any other time, for casualties or a concession alone."""
        victory, bases, escaped = self._at(sheet), _as_bases(counters), tuple[int, ...]()
        victory.clock[0].turn = turn
        if conceder is not None:
            victory.armies[conceder].conceded = True
        if ended and sheet.errands and run_errands(victory, bases):
            escaped = tuple(n for n, each in enumerate(counters) if bases[n].status != _STATUSES[each.state])
        judge(victory, bases, ended)
        first, second = victory.armies[0], victory.armies[1]
        strength, sheet = (float(share(first)), float(share(second))), _sheet_of(victory) if sheet.held else sheet
        return Judgement(outcome_of(victory.clock[0], first, second), strength, sheet, escaped)

    def strength(self, counters: Sequence[Counter]) -> tuple[float, float]:
        """As `judge` would give it, but sooner."""
        kind, forces = self._records[1]
        armies = [kind(*force) for force in forces]
        count_armies(armies, _as_bases(counters))
        return share(armies[0]), share(armies[1])

    def _at(self, sheet: Scoresheet) -> Victory:
        parts: list[Any] = [[kind(*row) for row in part] for kind, part in self._records[:3]]
        for goal, held, scored in zip(parts[2], sheet.held, sheet.scored, strict=True):
            goal.held, goal.scored = held, scored
        for (kind, _), part in zip(self._records[3:], (sheet.loads, sheet.errands), strict=True):
            parts.append([kind(*row) for row in part])
        return Victory(parts[0], parts[1], parts[2], self._corners, parts[3], parts[4])


_LOAD, _ERRAND = (attrgetter(*record.__annotations__) for record in (Load, Errand))


def _sheet_of(victory: Victory) -> Scoresheet:
    goals, loads, errands = cast(list[list[Any]], [victory.goals, victory.loads, victory.errands])
    held, scored = tuple([int(goal.held) for goal in goals]), tuple([goal.scored for goal in goals])
    return Scoresheet(held, scored, tuple(map(_LOAD, loads)), tuple(map(_ERRAND, errands)))


def _as_bases(counters: Sequence[Counter]) -> Rows[Base]:
    bases = [
        _Counted(side, origin, x, y, _STATUSES[state], points, heads or 1, engaged)
        for side, origin, (x, y), state, points, heads, engaged in counters
    ]
    return cast(Rows[Base], bases)
