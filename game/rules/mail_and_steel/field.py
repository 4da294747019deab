"""A battle's data: what never changes and is shared by its copies, and what does."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, wraps
from typing import Any, Literal, NamedTuple, TypeVar, cast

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
from game.rules.mail_and_steel.schema import FACES, FORMATIONS, Rules
from game.table.deployment.ground import Company
from game.table.deployment.setting_out import set_out
from game.table.dice import Dice
from game.table.layout import Layout
from game.table.measuring import Ruler
from game.table.missions.events import Doer, mission_events
from game.table.missions.scoresheet import Scoresheet
from game.table.referee import Condition, Counter, Referee

MAX_ARMIES = 200
_MOST_KEPT = 2**15
_CONDITIONS: dict[str, Condition]
_CONDITIONS = {"fighting": "fighting", "fallen": "dead", "gone": "gone", "waiting": "due", "escaped": "escaped"}

Phase = Literal["deployment", "movement", "combat", "fatigue"]
Kind = Literal["deploy", "interrupt", "move", "action", "aim", "defence", "willpower", "pause"]
T = TypeVar("T", bound=Task)
Reckoning = TypeVar("Reckoning", bound=Callable[..., object])


class Question(NamedTuple):
    """What a side must settle. An interrupt's army is the enemy that is due to move."""

    kind: Kind
    side: int
    army: int | None = None


class Setting:
    """All that follows from a scenario alone."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.rules = scenario, Rules.read(scenario.tables)
        self.squads = [squad for _, squad in scenario.squads()]
        self.rosters = _rosters(scenario, self.rules)
        self.opening = _draw_up(scenario, self.rosters)
        self.longest_shot = max((inches for army in self.opening for _, inches in army.shots), default=0.0)
        for army, squad in zip(self.opening, self.squads, strict=True):
            army.wound(min(squad.figure(0).wounds, army.levels - 1), self.rules)
        self.referee = Referee(scenario, counters(self.opening))
        self.ruler = Ruler(scenario)
        self.layout = _laid_out(self.ruler, self.opening)
        named = {(1 - side, objective.squad) for side, objective in scenario.objectives()}
        self.quarries = {army.id for army in self.opening if (army.side, army.name) in named}
        self.longest_move = max(army.pace(each) for army in self.opening for each in FORMATIONS)
        drills = self.rules.formations
        self.melee_orders = sorted(
            [name for name in drills if name != "unordered"], key=lambda name: -drills[name].melee
        )
        """The formations in which to charge, the best first."""
        self.reckonings: dict[tuple[object, ...], Any] = {}
        """The answers of the functions that are `kept`."""


setting_of = lru_cache(maxsize=8)(Setting)


def _laid_out(ruler: Ruler, armies: list[Army]) -> Layout:
    layout = Layout(ruler)
    for army in armies:
        layout.put(army.id, army.base if army.fighting else None)
    return layout


def _rosters(scenario: Scenario, rules: Rules) -> list[Roster]:
    if (armies := sum(len(side.squads) for side in scenario.sides)) > MAX_ARMIES:
        raise BadInput(f"These rules take at most {MAX_ARMIES} armies, not {armies:,}. Merge some into larger ones.")
    rosters, faults, kinds = [], [], dict[tuple[object, ...], Roster]()
    for side, squad in scenario.squads():
        place = f"side {scenario.sides[side].name}, squad {squad.name}"
        if squad.count != 1:
            faults.append(Fault("an army is one piece. Remove its count, and give its size as magnitude.", place))
        try:
            if (kind := tuple(squad.keys.items())) not in kinds:
                kinds[kind] = enrol(squad.keys, rules)
            rosters.append(kinds[kind])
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
    return [Counter(a.side, a.id, a.at, _CONDITIONS[a.status], a.strength, 1, a.id in engaged) for a in armies]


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
    layout: Layout
    """It follows from the armies, so a rule that moves one, or changes its size or its status, calls `moved`."""
    strengths: list[dict[int, float]]
    """By side, what each army adds to its strength. It follows from the armies likewise."""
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
    called: int = 0
    """So many at the head of the order are known to have had their place in this sequence."""
    marched: int = 0
    """So many at its tail are known to have no move to come. Neither count is saved: they only spare a search."""
    _shares: tuple[float, float] | None = None

    @classmethod
    def opening(cls, scenario: Scenario, dice: Dice) -> "Field":
        setting = setting_of(scenario)
        armies, blank = [army.copy() for army in setting.opening], setting.referee.blank
        odds = odds_for(setting.rules.dice)
        layout = setting.layout.copy()
        strengths = [{army.id: army.strength for army in armies if army.side == side} for side in range(2)]
        field = cls(scenario, setting, setting.rules, odds, dice, armies, [], blank, (), layout, strengths)
        field.deploying = tuple(sorted({army.side for army in armies if field.placeable(army)}))
        return field

    def copy(self) -> "Field":
        armies, agenda = [army.copy() for army in self.armies], list(self.agenda)
        layout, strengths = self.layout.copy(), [side.copy() for side in self.strengths]
        return replace(self, dice=self.dice.copy(), armies=armies, agenda=agenda, layout=layout, strengths=strengths)

    def moved(self, army: Army) -> None:
        if (strength := army.strength) != self.strengths[army.side][army.id]:
            self.strengths[army.side][army.id], self._shares = strength, None
        self.layout.put(army.id, army.base if army.status == "fighting" else None)

    @property
    def phase_name(self) -> str:
        return f"Sequence {self.sequence}" if self.phase == "combat" else self.phase.title()

    def placeable(self, army: Army) -> bool:
        return army.fighting and self.setting.squads[army.id].at is None

    def roll(self, dice: int, purpose: str, army: Army) -> tuple[int, ...]:
        return self.dice.roll(self.turn, purpose, army.id, dice, FACES) if dice else ()

    def enemies(self, army: Army) -> list[Army]:
        return [self.armies[number] for number in self.layout.sides[1 - army.side]]

    def in_order(self) -> list[Army]:
        return [army for army in map(self.armies.__getitem__, self.order) if army.status == "fighting"]

    def unmoved(self) -> Iterator[Army]:
        """Those with a move to come, the one that is due first."""
        for place in range(len(self.order) - 1 - self.marched, -1, -1):
            if not (army := self.armies[self.order[place]]).moved and army.status == "fighting":
                yield army

    def due(self) -> Army | None:
        """The first of those."""
        while self.marched < len(self.order):
            if not (army := self.armies[self.order[-1 - self.marched]]).moved and army.status == "fighting":
                return army
            self.marched += 1
        return None

    def interrupters(self) -> Iterator[Army]:
        """The enemies of the army that is due to move that might move before it (L2)."""
        side = None
        for army in self.unmoved():
            if side is None:
                side = army.side
            elif army.side != side and army.may_interrupt:
                yield army

    def top(self, kind: type[T]) -> T:
        """The task that the pending question is about."""
        task = self.agenda[-1]
        assert isinstance(task, kind)
        return task

    @property
    def ruler(self) -> Ruler:
        """One that knows what is alight."""
        burning = self.sheet.burning(self.scenario) if self.sheet.errands else ()
        return Ruler(self.scenario, burning) if burning else self.setting.ruler

    def sight(self, start: Point, end: Point, radii: float = 0.0) -> Sight:
        return self.ruler.sight(start, end, radii)

    def judge(self, turn_over: bool = False, conceder: int | None = None, engaged: Container[int] = ()) -> None:
        """End the battle if it is won (T11-T15). Errands are not run by the armies that are `engaged`."""
        referee = self.setting.referee
        quiet = not turn_over or referee.is_quiet(self.turn, self.sheet, self.layout.bases.values())
        if quiet and conceder is None and all(self.layout.sides) and referee.is_moot(self._stands, self.strengths):
            return
        before = self.sheet
        verdict = referee.judge(counters(self.armies, engaged), self.turn, before, turn_over, conceder)
        self.outcome, self.sheet = verdict.outcome, verdict.sheet
        for number in verdict.escaped:
            self.armies[number].status = "escaped"
            self.moved(self.armies[number])
        if self.log is not None:
            self.log += mission_events(self.scenario, before, self.sheet, verdict.escaped, self._doer, self.phase_name)

    def _stands(self, number: int) -> bool:
        return self.armies[number].status in ("fighting", "waiting")

    def _doer(self, number: int) -> Doer:
        return Doer(number, self.armies[number].name, self.armies[number].side)

    def strength(self) -> tuple[float, float]:
        return self.setting.referee.strength(counters(self.armies))

    def shares(self) -> tuple[float, float]:
        """The same but for the last bits, and much sooner."""
        if self._shares is None:
            self._shares = self.setting.referee.shares(self.strengths)
        return self._shares


def kept(reckon: Reckoning) -> Reckoning:
    """Keep what is reckoned of one army against another, for any two of the same kinds, sizes, orders and weariness."""

    @wraps(reckon)
    def recall(field: Field, army: Army, enemy: Army, *values: object) -> object:
        known = field.setting.reckonings
        key = (
            reckon, army.roster, army.magnitude, army.formation, not army.endurance,
            enemy.roster, enemy.magnitude, enemy.formation, not enemy.endurance, *values,
        )  # fmt: skip
        if (answer := known.get(key)) is None:
            if len(known) >= _MOST_KEPT:
                known.clear()
            answer = known[key] = reckon(field, army, enemy, *values)
        return answer

    return cast(Reckoning, recall)
