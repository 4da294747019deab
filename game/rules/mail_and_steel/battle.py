"""A battle of Mail and Steel, as the rest of the game meets it."""

import hashlib
import json
from collections.abc import Callable
from typing import Self

from game.core.battle import Battle, State, imagined
from game.core.events import Event
from game.core.faults import Refusal
from game.core.geometry import Point
from game.core.orders import Decision, Order
from game.core.outcome import Outcome, Result
from game.core.vetting import vet
from game.core.view import Overlay, Preview, Sight, View
from game.rules.mail_and_steel import captain, decisions, obeying, previews, recruit, running, saving, showing, telling
from game.rules.mail_and_steel.field import Field, Question
from game.table.dice import Dice

_DOCTRINES: dict[str, Callable[[Field, Question], list[Order]]] = {"recruit": recruit.advise, "captain": captain.advise}


class MassBattle(Battle):
    horizon = 2

    def __init__(self, field: Field, decision: Decision | None = None) -> None:
        self.scenario = field.scenario
        self._field = field
        # Putting a question into words takes forecasts, so it is done once, and only if someone asks.
        self._decision = decision

    @property
    def turn(self) -> int:
        return self._field.turn

    def decision(self) -> Decision | None:
        if self._decision is None and self._field.question:
            self._decision = decisions.decision(self._field, self._field.question)
        return self._decision

    def outcome(self) -> Outcome | None:
        return self._field.outcome

    def apply(self, order: Order) -> list[Event]:
        question, _, order = self._allowed(order)
        events: list[Event] = []
        self._field.log = events
        try:
            self._obey(question, order)
        finally:
            self._field.log = None
        return events

    def preview(self, order: Order) -> Preview:
        return previews.preview(self._field, *self._allowed(order))

    def view(self, side: int | None = None) -> View:
        return showing.view(self._field, side)

    def sight(self, start: Point, end: Point) -> Sight:
        return self._field.setting.ruler.sight(start, end)

    def reach(self, squad: int) -> tuple[Overlay, ...]:
        armies = self._field.armies
        return previews.reach(self._field, armies[squad]) if 0 <= squad < len(armies) and armies[squad].fighting else ()

    def advise(self, doctrine: str) -> list[Order]:
        return _DOCTRINES[doctrine](self._field, self._question())

    def alternatives(self) -> list[list[Order]]:
        return captain.alternatives(self._field, self._question())

    def copy(self, trial: int | None = None) -> Self:
        field = self._field.copy()
        if trial is not None:
            field.dice = Dice(imagined(trial))
        return type(self)(field, self._decision)

    def strength(self) -> tuple[float, float]:
        return self._field.strength()

    def state(self) -> State:
        return saving.save(self._field)

    def result(self) -> Result:
        field, armies = self._field, self._field.armies
        if field.outcome is None:
            raise Refusal("The battle is not over.")
        first, second = (sum(army.fighting for army in armies if army.side == side) for side in (0, 1))
        return Result(
            *(field.outcome, (first, second), field.strength(), field.figure_turns),
            digest=hashlib.sha256(json.dumps(self.state(), sort_keys=True).encode()).hexdigest()[:16],
            squad_survivors=tuple(int(army.fighting) for army in armies),
            squad_kills=tuple(army.kills for army in armies),
            fallen=tuple((army.x, army.y, army.side) for army in armies if army.status == "fallen"),
        )

    def play_out(self, doctrines: tuple[str, str], turns: int | None = None) -> None:
        """The doctrines' orders need no vetting, and nobody reads the questions."""
        last = self.scenario.turn_limit if turns is None else max(self.turn, 1) + turns - 1
        while (question := self._field.question) and self.turn <= last:
            for order in self.advise(doctrines[question.side]):
                self._obey(question, running.spelt_out(self._field, question, order))

    def _question(self) -> Question:
        if self._field.question is None:
            raise Refusal("The battle is over.")
        return self._field.question

    def _allowed(self, order: Order) -> tuple[Question, Decision, Order]:
        question, decision = self._question(), self.decision()
        assert decision is not None
        order = running.spelt_out(self._field, question, vet(order, decision, self.scenario.terrain))
        obeying.allow(self._field, question, order)
        return question, decision, order

    def _obey(self, question: Question, order: Order) -> None:
        self._decision = None
        if self._field.untold:
            self._field.untold = False
            telling.initiative(self._field)
        obeying.obey(self._field, question, order)
        running.run(self._field)
