"""Mail and Steel's hooks for a Battle."""

from collections.abc import Callable
from typing import Self

from game.core.battle import Battle, Log, State, digest_of
from game.core.geometry import Point
from game.core.orders import Decision, Order
from game.core.outcome import Fate, Outcome, Status, fate_of
from game.core.view import Overlay, Preview, Sight, View
from game.rules.mail_and_steel import briefs, decisions, obeying, running, saving
from game.rules.mail_and_steel.display import events, previews, views
from game.rules.mail_and_steel.field import Field, Question
from game.rules.mail_and_steel.ground import fits
from game.rules.mail_and_steel.tactics import captain, recruit
from game.rules.mail_and_steel.umpire import edit
from game.table.dice import Dice
from game.table.plans.briefing import NO_BRIEF

_DOCTRINES: dict[str, Callable[[Field, Question], list[Order]]] = {"recruit": recruit.advise, "captain": captain.advise}
_STATUSES: dict[str, Status] = {"fallen": "fallen", "gone": "fled", "waiting": "absent"}


class MassBattle(Battle):
    horizon = 2

    def __init__(self, field: Field) -> None:
        self.scenario, self._field = field.scenario, field

    @property
    def turn(self) -> int:
        return self._field.turn

    def outcome(self) -> Outcome | None:
        return self._field.outcome

    def strength(self) -> tuple[float, float]:
        return self._field.strength()

    def fates(self) -> list[Fate]:
        """An army's wounds are the health levels that it has lost."""
        return [
            fate_of(member, _STATUSES.get(army.status, "standing"), army.at, army.levels_lost, army.kills)
            for member, army in zip(self.scenario.roll(), self._field.armies, strict=True)
        ]

    def state(self) -> State:
        return saving.save(self._field)

    def view(self, side: int | None = None) -> View:
        return views.view(self._field, side)

    def sight(self, start: Point, end: Point) -> Sight:
        return self._field.sight(start, end)

    def reach(self, squad: int) -> tuple[Overlay, ...]:
        armies = self._field.armies
        return previews.reach(self._field, armies[squad]) if 0 <= squad < len(armies) and armies[squad].fighting else ()

    def alternatives(self) -> list[list[Order]]:
        return captain.alternatives(self._field, self._question)

    @property
    def _question(self) -> Question:
        assert self._field.question, "the battle is over"
        return self._field.question

    def _ask(self) -> Decision:
        return decisions.decision(self._field, self._question)

    def _decider(self) -> int:
        return self._question.side

    def _check(self, order: Order) -> None:
        obeying.allow(self._field, self._question, self._spelt_out(order))

    def _obey(self, order: Order, log: Log) -> None:
        obeying.obey(self._telling(log), self._question, self._spelt_out(order))
        self._run_on()

    def _concede(self, side: int, log: Log) -> None:
        self._telling(log).judge(conceder=side)
        self._run_on()

    def _edit(self, order: Order, log: Log) -> None:
        edit(self._telling(log), order)
        self._run_on()

    def _has_room(self, piece: int, at: Point) -> bool:
        return fits(self._field, self._field.armies[piece], at)

    def _foresee(self, decision: Decision, order: Order) -> Preview:
        return previews.preview(self._field, self._question, decision, self._spelt_out(order))

    def _advise(self, doctrine: str) -> list[Order]:
        return _DOCTRINES[doctrine](self._field, self._question)

    def _play(self, doctrines: tuple[str, str], last_turn: int) -> None:
        """As any battle's, but a question here is so small that going by the hooks would be much of its cost."""
        field, advisers = self._telling(None), [_DOCTRINES[doctrine] for doctrine in doctrines]
        while (question := field.question) and field.turn <= last_turn:
            for order in advisers[question.side](field, question):
                obeying.obey(field, question, running.spelt_out(field, question, order))
                running.run(field)

    def adopt(self, side: int, stratagem: str) -> None:
        briefs.adopt(self._field, side, stratagem)

    def has_plan(self, squad: int) -> bool:
        return bool(self._field.armies[squad].brief.given)

    def _hide_from(self, side: int) -> None:
        for army in self._field.armies:
            army.brief = army.brief if army.side == side else NO_BRIEF

    def _copy(self, seed: int | None) -> Self:
        field = self._field.copy()
        field.dice = field.dice if seed is None else Dice(seed)
        return type(self)(field)

    def _figure_turns(self) -> int:
        return self._field.figure_turns

    def _digest(self) -> str:
        return digest_of(saving.fields_of(self._field))

    def _spelt_out(self, order: Order) -> Order:
        return running.spelt_out(self._field, self._question, order)

    def _telling(self, log: Log) -> Field:
        field = self._field
        field.log = log
        if field.untold:
            field.untold = False
            events.initiative(field)
        return field

    def _run_on(self) -> None:
        running.run(self._field)
        self._field.log = None
