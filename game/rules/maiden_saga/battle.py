"""The maiden saga's hooks for a Battle."""

from typing import Self

from game.core.battle import Battle, Log, State
from game.core.geometry import Point
from game.core.orders import DONE, Decision, Order
from game.core.outcome import Fate, Outcome
from game.core.view import Overlay, Preview, Sight, View
from game.rules.maiden_saga import briefs, commands, decisions, judging, opening, saving, turn
from game.rules.maiden_saga.display import previews, views
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.tactics import doctrines
from game.rules.maiden_saga.umpire import edit
from game.table.dice import Dice
from game.table.plans.briefing import NO_BRIEF

_DONE = Order(DONE)


class SagaBattle(Battle):
    def __init__(self, field: Field) -> None:
        self.scenario, self._field = field.cast.scenario, field

    @property
    def turn(self) -> int:
        return self._field.position.turn

    def outcome(self) -> Outcome | None:
        return self._field.position.outcome

    def strength(self) -> tuple[float, float]:
        return judging.strength(self._field)

    def fates(self) -> list[Fate]:
        return judging.fates(self._field)

    def state(self) -> State:
        return saving.save(self._field)

    def view(self, side: int | None = None) -> View:
        return views.view(self._field, side)

    def sight(self, start: Point, end: Point) -> Sight:
        return self._field.ruler.sight(start, end)

    def reach(self, squad: int) -> tuple[Overlay, ...]:
        return views.reach(self._field, squad)

    def standing_order(self, squad: int) -> Order | None:
        band = self._field.bands[squad]
        return Order("move", squad, path=band.path) if band.task == "move" and not band.delegated else None

    def adopt(self, side: int, stratagem: str) -> None:
        briefs.adopt(self._field, side, stratagem)

    def has_plan(self, squad: int) -> bool:
        return bool(self._field.bands[squad].brief.given)

    def origin(self, squad: int) -> int:
        roll = self._field.cast.rolls.get(squad)
        return roll.squad if roll else squad

    def _ask(self) -> Decision:
        return decisions.pending(self._field)

    def _decider(self) -> int:
        return decisions.decider(self._field)

    def _explain(self, order: Order) -> None:
        if self._field.position.stage == "orders":
            commands.refuse_the_held(self._field, order)

    def _check(self, order: Order) -> None:
        if order.verb == "place" and order.squad is not None:
            opening.check_place(self._field, order.squad, order.path[0])
        elif order.squad is not None:
            commands.check(self._field, order.squad, order)

    def _obey(self, order: Order, log: Log) -> None:
        asked, field = self._field.asked, self._telling(log)
        if field.position.stage == "deploy" and order.squad is None:
            turn.deploy(field, field.position.side + 1)
        elif order.verb == "place" and order.squad is not None:
            opening.place(field, order.squad, order.path[0], order.facing)
        elif order.squad is not None:
            commands.give(field, order.squad, order)
        elif order.verb == DONE:
            turn.close_orders(field)
        elif asked := asked or decisions.question(field):
            turn.reply(field, *asked, order.verb)
        field.log = None

    def _concede(self, side: int, log: Log) -> None:
        judging.judge(self._telling(log), conceder=side)
        self._field.log = None

    def _edit(self, order: Order, log: Log) -> None:
        edit(self._telling(log), order)
        self._field.log = None

    def _has_room(self, piece: int, at: Point) -> bool:
        return self._field.ruler.fits(self._field.disc(piece).to(at), self._field.others(piece))

    def _foresee(self, decision: Decision, order: Order) -> Preview:
        if order.squad is None:
            return Preview(decision.verb(order.verb).help, forecasts=decision.forecasts)
        if order.verb == "place":
            ghost = previews.ghost(self._field, order.squad, order.path[0], order.facing)
            return Preview(f"{self._field.bands[order.squad].name} will start here.", (ghost,))
        return previews.preview(self.copy(0)._field, order.squad, order)

    def _advise(self, doctrine: str) -> list[Order]:
        field, position = self._field, self._field.position
        if position.stage == "deploy":
            return [_DONE]
        if position.stage == "orders":
            return [*doctrines.orders(field, doctrine, field.on_table(position.side)), _DONE]
        if doctrine == "captain" and (asked := decisions.question(field)):
            return [doctrines.stand_or_run(field, *asked)]
        return [Order("stand-always", intent="stands, since running would gain nothing")]

    def _copy(self, seed: int | None) -> Self:
        field = self._field
        return type(self)(field.copy(field.dice.copy() if seed is None else Dice(seed)))

    def _hide_from(self, side: int) -> None:
        for band in self._field.bands.values():
            if band.side != side:
                band.hold()
                band.delegated, band.brief = False, NO_BRIEF
        if self._field.position.side != side:
            self._field.position.ordered = ()

    def _figure_turns(self) -> int:
        return self._field.position.figure_turns

    def _telling(self, log: Log) -> Field:
        """The field, which is about to change."""
        field = self._field
        field.log, field.phase, field.asked = log, views.phase(field), None
        return field
