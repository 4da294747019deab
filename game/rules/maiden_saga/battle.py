"""A maiden-saga battle, behind the door that every ruleset has."""

import hashlib
import json
from typing import Self

from game.core.battle import Battle, State, imagined
from game.core.events import Event
from game.core.geometry import Point
from game.core.orders import CONCEDE, DONE, Decision, Order
from game.core.outcome import Outcome, Result
from game.core.vetting import vet, vet_types
from game.core.view import Overlay, Preview, Sight, View
from game.rules.maiden_saga import (
    commands,
    decisions,
    judging,
    opening,
    previews,
    saving,
    showing,
    tactics,
    telling,
    turn,
    umpire,
)
from game.rules.maiden_saga.field import Field
from game.table.dice import Dice


class SagaBattle(Battle):
    horizon = 5  # a band is worth as much as ever until it runs, some turns after the move that doomed it

    def __init__(self, field: Field) -> None:
        self.scenario = field.cast.scenario
        self._field = field
        self._decision: Decision | None = None
        """Kept until the next order, since it holds forecasts and is asked for often."""

    @property
    def turn(self) -> int:
        return self._field.position.turn

    def decision(self) -> Decision | None:
        if self._decision is None:
            self._decision = decisions.pending(self._field)
        return self._decision

    def outcome(self) -> Outcome | None:
        return self._field.position.outcome

    def apply(self, order: Order) -> list[Event]:
        order, field = self._checked(order), self._field
        events: list[Event] = []
        field.log = events
        try:
            self._obey(order)
        finally:
            field.log = None
        return events

    def _checked(self, order: Order) -> Order:
        field = self._field
        vet_types(order)
        if field.position.stage == "orders" and not field.position.outcome:
            commands.refuse_the_held(field, order)
        order = vet(order, self.decision(), self.scenario.terrain)
        if order.pieces:
            umpire.check(field, order)
        elif order.verb == "place" and order.squad is not None:
            opening.check_place(field, order.squad, order.path[0])
        elif order.squad is not None:
            commands.check(field, order.squad, order)
        return order

    def _obey(self, order: Order) -> None:
        field, position = self._field, self._field.position
        self._decision, field.phase = None, showing.phase(field)
        if order.verb == CONCEDE.name:
            side = decisions.decider(field)
            telling.tell(field, "concession", f"{self.scenario.sides[side].name} concedes.", side=side, headline=True)
            judging.judge(field, conceder=side)
        elif order.pieces:
            umpire.edit(field, order)
        elif position.stage == "deploy":
            if order.squad is None:
                turn.deploy(field, position.side + 1)
            else:
                opening.place(field, order.squad, order.path[0], order.facing)
        elif order.squad is not None:
            commands.give(field, order.squad, order)
        elif order.verb == DONE:
            turn.close_orders(field)
        elif asked := decisions.question(field):
            turn.reply(field, asked[0], order.verb)

    def preview(self, order: Order) -> Preview:
        order, field = self._checked(order), self._field
        if order.pieces:
            ghosts = tuple(previews.ghost(field, order.pieces[0], at, order.facing) for at in order.path)
            return Preview(umpire.describe(field, order), ghosts)
        if order.verb == "place" and order.squad is not None:
            ghost = previews.ghost(field, order.squad, order.path[0], order.facing)
            return Preview(f"{field.bands[order.squad].name} will start here.", (ghost,))
        if order.squad is not None:
            return previews.preview(self.copy(0)._field, order.squad, order)
        decision = self.decision()
        assert decision is not None
        return Preview(decision.verb(order.verb).help, forecasts=decision.forecasts)

    def view(self, side: int | None = None) -> View:
        return showing.view(self._field, side)

    def sight(self, start: Point, end: Point) -> Sight:
        return self._field.ruler.sight(start, end)

    def reach(self, squad: int) -> tuple[Overlay, ...]:
        return showing.reach(self._field, squad)

    def standing_order(self, squad: int) -> Order | None:
        band = self._field.bands[squad]
        return Order("move", squad, path=band.path) if band.task == "move" and not band.delegated else None

    def origin(self, squad: int) -> int:
        roll = self._field.cast.rolls.get(squad)
        return roll.squad if roll else squad

    def advise(self, doctrine: str) -> list[Order]:
        field, position = self._field, self._field.position
        if position.outcome:
            return []
        if position.stage == "deploy":
            return [Order(DONE)]
        if position.stage == "orders":
            return [*tactics.orders(field, doctrine, field.on_table(position.side)), Order(DONE)]
        asked = decisions.question(field)
        if asked and doctrine == "captain":
            return [tactics.stand_or_run(field, *asked)]
        return [Order("stand-always", intent="stands, since running would gain nothing")]

    def play_out(self, doctrines: tuple[str, str], turns: int | None = None) -> None:
        # The doctrines give only lawful orders, so this skips the decisions, their forecasts and the checks.
        last = self.scenario.turn_limit if turns is None else max(self.turn, 1) + turns - 1
        while not self.outcome() and self.turn <= last:
            for order in self.advise(doctrines[decisions.decider(self._field)]):
                self._obey(order)

    def copy(self, trial: int | None = None) -> Self:
        field = self._field
        dice = field.dice.copy() if trial is None else Dice(imagined(trial))
        twin = type(self)(Field(field.cast, field.position.copy(), dice))
        twin._decision = self._decision
        return twin

    def seen_by(self, side: int, trial: int = 0) -> Self:
        twin = self.copy(trial)
        for band in twin._field.bands.values():
            if band.side != side:
                band.hold()
                band.delegated = False
        if twin._field.position.side != side:
            twin._field.position.ordered = ()
        return twin

    def strength(self) -> tuple[float, float]:
        return judging.verdict(self._field).strength

    def state(self) -> State:
        return saving.save(self._field)

    def result(self) -> Result:
        field, position = self._field, self._field.position
        if position.outcome is None:
            raise ValueError("The battle is not over.")
        squads, sides = [0] * len(field.cast.squads), [0, 0]
        for band in field.on_table():
            for member in field.standing(band)[: field.figures(band)]:
                squads[field.roles[member].squad] += 1
                sides[field.roles[member].side] += 1
        digest = hashlib.sha256(json.dumps(self.state(), sort_keys=True).encode()).hexdigest()[:16]
        return Result(
            position.outcome, (sides[0], sides[1]), self.strength(), position.figure_turns, digest,
            tuple(squads), tuple(position.kills), position.fallen,
        )  # fmt: skip
