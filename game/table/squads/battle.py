"""A battle on the simultaneous turn: each side orders in secret, and then the engine plays the turn."""

from typing import Self

import numpy as np

from game.core.battle import DOCTRINES, Log, State
from game.core.events import Event
from game.core.geometry import Point
from game.core.orders import DONE, Decision, Order
from game.core.outcome import Fate, Outcome
from game.core.view import Overlay, Preview, Sight, View, ViewInColumns
from game.table.commands import give
from game.table.compiler.compiling import columns
from game.table.compiler.plain import run_plainly
from game.table.contacts import refresh_all
from game.table.fog.knowledge import remember
from game.table.measuring import Ruler
from game.table.movement.planning import CATCH_UP, TICKS
from game.table.neighbours.places import is_free, lift
from game.table.pieces import GONE, HOLD, LOOSE, NOBODY
from game.table.referee import outcome_of
from game.table.squads import asking, briefing, events, morale, obeying, previews, results, saving, views
from game.table.squads.position import Field, Position
from game.table.upkeep import first_turn, review_plans
from game.table.victory import judge, share


class SquadBattle(Position[Field]):
    """A ruleset extends it, and supplies the hooks of `Position`."""

    def outcome(self) -> Outcome | None:
        return outcome_of(self.clock, self.table.victory.armies[0], self.table.victory.armies[1])

    def fates(self) -> list[Fate]:
        return results.fates(self)

    def view(self, side: int | None = None) -> View:
        return views.view(self if side is None else self.as_known_to(side), side)

    def view_in_columns(self) -> ViewInColumns:
        return views.in_columns(self)

    def sight(self, start: Point, end: Point) -> Sight:
        return Ruler(self.scenario, self.scoresheet.burning(self.scenario)).sight(start, end)

    def reach(self, squad: int) -> tuple[Overlay, ...]:
        known = self.as_known_to(self._decider()) if self.decision() else self
        return previews.reach(known, squad)

    def standing_order(self, squad: int) -> Order | None:
        decision, command = self.decision(), self.table.commands[squad]
        if decision is None or command.delegated:
            return None
        name = self.verb_names[command.verb]
        offered = any(verb.name == name and squad in (verb.squads or ()) for verb in decision.verbs)
        return obeying.spoken(self, decision, squad) if offered else None

    def has_plan(self, squad: int) -> bool:
        return bool(briefing.plan_of(self, squad))

    def adopt(self, side: int, stratagem: str) -> None:
        briefing.adopt(self, side, stratagem)

    def strength(self) -> tuple[float, float]:
        armies = self.table.victory.armies
        return float(share(armies[0])), float(share(armies[1]))

    def state(self) -> State:
        return saving.state(self)

    def prepare(self, wait: bool) -> bool:
        return self.engine.prepare(wait)

    def end_deployment(self) -> None:
        run_plainly(first_turn, self.table)
        briefing.brief_armies(self)
        review_plans(self.table)
        self._decision = None

    def _ask(self) -> Decision:
        first = int(self.clock.asking)
        return asking.ask(self, 1 - first if self.table.victory.armies[first].ready else first)

    def _obey(self, order: Order, log: Log) -> None:
        """The checks are made as the order is written, so this may raise Refusal too."""
        decision = self.decision()
        assert decision and log is not None
        if order.verb in self.standing_verbs:
            obeying.give_order(self, decision.verb(order.verb), order)
        elif order.verb == DONE:
            self.table.victory.armies[decision.side].ready = True
            log += self._go_on()
        else:
            obeying.rearrange(self, order)

    def _concede(self, side: int, log: Log) -> None:
        self.table.victory.armies[side].conceded = True
        judge(self.table.victory, self.table.bases, False)

    def _edit(self, order: Order, log: Log) -> None:
        run_plainly(remember, self.table, *self.memories)
        obeying.edit(self, order)

    def _has_room(self, piece: int, at: Point) -> bool:
        return is_free(self.table, piece, *at, self.table.bases[piece].radius)

    def _foresee(self, decision: Decision, order: Order) -> Preview | None:
        if order.verb == DONE:
            return None
        trial = self.seen_by(decision.side)
        if self.scenario.foggy:
            trial._forget_the_unseen(decision.side)
        trial.apply(order)
        return previews.preview(trial, order)

    def _forget_the_unseen(self, side: int) -> None:
        """A preview is of what can be seen, and not of what is only supposed."""
        bases = columns(self.table.bases)
        for index in np.flatnonzero(bases["unseen"] & (bases["side"] != side) & (bases["status"] <= LOOSE)).tolist():
            lift(self.table, index, GONE)
        run_plainly(refresh_all, self.table)

    def _advise(self, doctrine: str) -> list[Order]:
        decision = self.decision()
        if self.turn == 0 or decision is None:
            return [Order(DONE)]
        advised = self._advised(decision.side, doctrine)
        fresh = columns(advised.table.commands)["fresh"]
        orders = [obeying.spoken(advised, decision, squad) for squad in self.squads(decision.side) if fresh[squad]]
        return [*orders, Order(DONE)]

    def _hide_from(self, side: int) -> None:
        self._believe(side)
        if self.turn > 0:
            blank = columns(self.table.commands)[:1].copy()
            give(blank[0], HOLD, 0)
            blank["delegated"] = blank["fresh"] = False
            theirs = np.flatnonzero(columns(self.table.squads)["side"][: self.clock.squads] != side)
            columns(self.table.commands)[theirs] = blank
            self.table.waypoints[theirs] = 0.0
            if len(briefs := columns(self.table.briefs)):
                briefs[theirs] = np.zeros(1, briefs.dtype)
                # That there is room for briefs would tell that the enemy has given one.
                self.table = self.table._replace(briefs=briefs if briefs["plan"].any() else briefs[:0])
            self.table.victory.armies[1 - side].ready = False
            self.clock.asking = side

    def _play(self, doctrines: tuple[str, str], last_turn: int) -> None:
        if self.turn == 0:
            self.end_deployment()
        if last_turn >= self.turn:
            first, second = map(DOCTRINES.index, doctrines)
            self._run(first, second, last_turn - self.turn + 1)

    def _figure_turns(self) -> int:
        return int(self.clock.figure_turns)

    def _digest(self) -> str:
        return results.packed(self).digest

    def _advised(self, side: int, doctrine: str) -> Self:
        """A copy in which a doctrine has given one side's orders."""
        advised = self.seen_by(side)
        columns(advised.table.commands)["fresh"] = False
        advised.table.victory.armies[side].ready = False
        number = DOCTRINES.index(doctrine)
        advised._run(*((number, NOBODY) if side == 0 else (NOBODY, number)), 0)
        return advised

    def _go_on(self) -> list[Event]:
        if not all(self.table.victory.armies[side].ready for side in range(2)):
            return []
        if self.turn == 0:
            self.end_deployment()
            return []
        self._command_delegated()
        before, quiet = self.copy(), self.field
        tracks = np.full((1 + TICKS + CATCH_UP, len(self.table.bases), 4), np.nan)
        self.table, self.field = self.table._replace(tracks=tracks), self.with_log()
        self._run(NOBODY, NOBODY, 1)
        told = events.with_named_losses(before, self.events(before, events.moves(before, self)))
        told += [*morale.events(before, self), *events.missions(before, self), *events.comings_and_goings(before, self)]
        self.table, self.field = self.table._replace(tracks=before.table.tracks), quiet
        return events.intents(before) + told

    def _command_delegated(self) -> None:
        commands = columns(self.table.commands)
        for side in range(2):
            if delegated := [squad for squad in self.squads(side) if commands["delegated"][squad]]:
                advised = self._advised(side, DOCTRINES[-1]).table
                commands[delegated] = columns(advised.commands)[delegated]
                self.table.waypoints[delegated] = advised.waypoints[delegated]
