"""A battle's data: what never changes and is shared by its copies, and what does."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Literal, NamedTuple, TypeVar

from game.core.events import Event
from game.core.faults import BadInput, Fault
from game.core.geometry import Point
from game.core.outcome import Outcome
from game.core.scenario import Scenario
from game.core.view import Sight
from game.rules.mail_and_steel.agenda import Task
from game.rules.mail_and_steel.army import Army
from game.rules.mail_and_steel.combat.odds import Odds, odds_for
from game.rules.mail_and_steel.roster import Roster, enrol, radius
from game.rules.mail_and_steel.schema import FACES, Rules
from game.table.deployment.ground import Company
from game.table.deployment.setting_out import set_out
from game.table.dice import Dice
from game.table.measuring import Ruler
from game.table.missions.events import Doer, mission_events
from game.table.missions.scoresheet import Scoresheet
from game.table.movement.passing import advance
from game.table.referee import Condition, Counter, Referee

MAX_ARMIES = 200
_CONDITIONS: dict[str, Condition]
_CONDITIONS = {"fighting": "fighting", "fallen": "dead", "gone": "gone", "waiting": "due", "escaped": "escaped"}

Phase = Literal["deployment", "movement", "combat", "fatigue"]
Kind = Literal["deploy", "interrupt", "move", "action", "aim", "defence", "willpower", "pause"]
T = TypeVar("T", bound=Task)


class Question(NamedTuple):
    """What a side must settle. An interrupt's army is the enemy that is due to move."""

    kind: Kind
    side: int
    army: int | None = None


class Setting:
    """All that follows from a scenario alone."""

    def __init__(self, scenario: Scenario) -> None:
        self.rules = Rules.read(scenario.tables)
        self.squads = [squad for _, squad in scenario.squads()]
        self.rosters = _rosters(scenario, self.rules)
        self.opening = _draw_up(scenario, self.rosters)
        for army, squad in zip(self.opening, self.squads, strict=True):
            army.wound(min(squad.figure(0).wounds, army.levels - 1), self.rules)
        self.referee = Referee(scenario, counters(self.opening))
        self.ruler = Ruler(scenario)
        # Armies stand still through three sequences, and the computer tries a move before it makes it.
        self.sight = lru_cache(maxsize=2**10)(partial(_sight, scenario))
        self.in_contact = lru_cache(maxsize=2**10)(self.ruler.in_contact)
        self.route = lru_cache(maxsize=2**8)(self.ruler.route)
        self.way_to = lru_cache(maxsize=2**8)(self.ruler.way_to)
        self.can_meet = lru_cache(maxsize=2**10)(self.ruler.can_meet)
        self.advance = lru_cache(maxsize=2**8)(partial(advance, self.ruler))


setting_of = lru_cache(maxsize=8)(Setting)


def _sight(scenario: Scenario, burning: tuple[str, ...], start: Point, end: Point, radii: float = 0.0) -> Sight:
    return Ruler(scenario, burning).sight(start, end, radii)


def _rosters(scenario: Scenario, rules: Rules) -> list[Roster]:
    if (armies := sum(len(side.squads) for side in scenario.sides)) > MAX_ARMIES:
        raise BadInput(f"These rules take at most {MAX_ARMIES} armies, not {armies:,}. Merge some into larger ones.")
    rosters, faults = [], []
    for side, squad in scenario.squads():
        place = f"side {scenario.sides[side].name}, squad {squad.name}"
        if squad.count != 1:
            faults.append(Fault("an army is one piece. Remove its count, and give its size as magnitude.", place))
        try:
            rosters.append(enrol(squad.keys, rules))
        except BadInput as error:
            faults += [fault.within(place=place) for fault in error.faults]
    if faults:
        raise BadInput(*faults)
    return rosters


def companies_of(scenario: Scenario, rosters: Sequence[Roster]) -> list[Company]:
    return [
        Company(side, squad.name, 1, radius(roster.magnitude), squad.at, squad.facing, arrives=squad.last_due)
        for (side, squad), roster in zip(scenario.squads(), rosters, strict=True)
    ]


def _draw_up(scenario: Scenario, rosters: list[Roster]) -> list[Army]:
    listed = [(side, squad, roster) for (side, squad), roster in zip(scenario.squads(), rosters, strict=True)]
    companies = companies_of(scenario, rosters)
    return [
        Army.fresh(number, side, squad.name, roster, stand.places[0], stand.facing, late=squad.last_due > 1)
        for number, ((side, squad, roster), stand) in enumerate(zip(listed, set_out(scenario, companies), strict=True))
    ]


def counters(armies: list[Army], engaged: Container[int] = ()) -> list[Counter]:
    return [
        Counter(a.side, a.id, a.at, _CONDITIONS[a.status], a.magnitude * a.roster.troops.points, 1, a.id in engaged)
        for a in armies
    ]


@dataclass(slots=True, eq=False)
class Field:
    scenario: Scenario
    setting: Setting
    rules: Rules
    odds: Odds
    dice: Dice
    armies: list[Army]
    agenda: list[Task]
    """The last is done first."""
    sheet: Scoresheet
    deploying: tuple[int, ...]
    """The sides that have still to deploy."""
    turn: int = 0
    phase: Phase = "deployment"
    sequence: int = 0
    order: tuple[int, ...] = ()
    """This long turn's armies, from the highest initiative down."""
    waived: bool = False
    """Whether the chance to interrupt the next move has been let go."""
    asked: tuple[int, ...] = ()
    """The sides that have had a decision in this long turn."""
    untold: bool = False
    """Whether the first initiative was rolled as the battle began, and no event has yet told of it."""
    figure_turns: int = 0
    outcome: Outcome | None = None
    question: Question | None = None
    """Where it has come to rest. It follows from the rest, and is not saved."""
    log: list[Event] | None = None
    """Where events go, if anyone is listening."""

    @classmethod
    def opening(cls, scenario: Scenario, dice: Dice) -> "Field":
        setting = setting_of(scenario)
        armies, blank = [army.copy() for army in setting.opening], setting.referee.blank
        field = cls(scenario, setting, setting.rules, odds_for(setting.rules.dice), dice, armies, [], blank, ())
        field.deploying = tuple(sorted({army.side for army in armies if field.placeable(army)}))
        return field

    def copy(self) -> "Field":
        return replace(self, dice=self.dice.copy(), armies=[a.copy() for a in self.armies], agenda=list(self.agenda))

    @property
    def phase_name(self) -> str:
        return f"Sequence {self.sequence}" if self.phase == "combat" else self.phase.title()

    def placeable(self, army: Army) -> bool:
        return army.fighting and self.setting.squads[army.id].at is None

    def roll(self, dice: int, purpose: str, army: Army) -> tuple[int, ...]:
        return self.dice.roll(self.turn, purpose, army.id, dice, FACES) if dice else ()

    def enemies(self, army: Army) -> list[Army]:
        return [other for other in self.armies if other.side != army.side and other.status == "fighting"]

    def friends(self, army: Army) -> list[Army]:
        return [other for other in self.armies if other.side == army.side and other.fighting and other is not army]

    def in_order(self) -> Iterator[Army]:
        return (self.armies[number] for number in self.order if self.armies[number].status == "fighting")

    def unmoved(self) -> list[Army]:
        """Those with a move to come, the one that is due first."""
        return [army for army in self.in_order() if not army.moved][::-1]

    def interrupters(self) -> list[Army]:
        """The enemies of the army that is due to move that might move before it (L2)."""
        due, *higher = self.unmoved()
        return [a for a in higher if a.side != due.side and not a.patient and a.answer("interrupt") != "never"]

    def top(self, kind: type[T]) -> T:
        """The task that the pending question is about."""
        task = self.agenda[-1]
        assert isinstance(task, kind)
        return task

    def sight(self, start: Point, end: Point, radii: float = 0.0) -> Sight:
        return self.setting.sight(self.sheet.burning(self.scenario), start, end, radii)

    def judge(self, turn_over: bool = False, conceder: int | None = None, engaged: Container[int] = ()) -> None:
        """End the battle if it is won (T11-T15). Errands are not run by the armies that are `engaged`."""
        before = self.sheet
        verdict = self.setting.referee.judge(counters(self.armies, engaged), self.turn, before, turn_over, conceder)
        self.outcome, self.sheet = verdict.outcome, verdict.sheet
        for number in verdict.escaped:
            self.armies[number].status = "escaped"
        if self.log is not None:
            self.log += mission_events(self.scenario, before, self.sheet, verdict.escaped, self._doer, self.phase_name)

    def _doer(self, number: int) -> Doer:
        return Doer(number, self.armies[number].name, self.armies[number].side)

    def strength(self) -> tuple[float, float]:
        return self.setting.referee.judge(counters(self.armies), self.turn, self.sheet, ended=False).strength
