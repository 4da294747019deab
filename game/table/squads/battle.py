"""A battle on the simultaneous turn: each side orders in secret, and then the engine plays the turn."""

from __future__ import annotations

import copy
import string
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, TypeVar, cast

import numpy as np

from game.core.battle import DOCTRINES, Battle, Log, State
from game.core.events import Event
from game.core.geometry import Point
from game.core.orders import DONE, Decision, Order
from game.core.outcome import Fate, Outcome
from game.core.scenario import Scenario
from game.core.view import Overlay, Preview, Sight, View
from game.table.commands import give
from game.table.compiling import columns
from game.table.dice import key_to_turn, new_dice
from game.table.neighbours import is_free
from game.table.pieces import HOLD, NOBODY, REHEARSAL, Clock, Table
from game.table.plain import run_plainly
from game.table.planning import CATCH_UP, TICKS
from game.table.referee import outcome_of
from game.table.roads import Roads, roads_for
from game.table.ruler import Ruler
from game.table.squads import asking, obeying, previews, results, saving, showing, telling
from game.table.upkeep import first_turn
from game.table.victory import judge, share

if TYPE_CHECKING:
    from game.table.squads.rules import SquadRules

Kit = TypeVar("Kit", bound=NamedTuple)


class SquadBattle(Battle, Generic[Kit]):
    compiled = raises_the_dead = True

    def __init__(self, rules: SquadRules[Kit], scenario: Scenario, table: Table, kit: Kit) -> None:
        self.rules, self.scenario, self.table, self.kit = rules, scenario, table, kit
        self.origins = [squad for _, squad in scenario.squads()]
        self.firsts = np.cumsum([0, *(squad.count for squad in self.origins)]).tolist()
        """Where each of the scenario's squads starts among the bases, and lastly where the spare bases do."""
        self._radii = (*rules.radii, *set(columns(table.bases)["radius"].tolist()))
        self.standing_verbs = (*obeying.verb_names(self), "delegate")
        self.schema = rules.saved(self)

    @property
    def clock(self) -> Clock:
        return self.table.victory.clock[0]

    @property
    def turn(self) -> int:
        return int(self.clock.turn)

    @property
    def roads(self) -> Roads:
        return roads_for(self.scenario.terrain, self._radii)

    def figures(self, squad: int) -> list[int]:
        """A squad's fighters on the table."""
        record = self.table.squads[squad]
        return sorted(self.table.roll[record.first : record.first + record.count].tolist())

    def squads(self, side: int) -> list[int]:
        """A side's squads that have fighters on the table."""
        army = self.table.victory.armies[side]
        return sorted(self.table.line[army.first : army.last].tolist())

    def squad_name(self, squad: int) -> str:
        record = self.table.squads[squad]
        name, nth = self.origins[record.origin].name, int(record.ordinal)
        return name if nth == 1 else f"{name} {string.ascii_uppercase[nth - 1] if nth <= 26 else f'({nth})'}"

    def figure_name(self, index: int, origin: int | None = None) -> str:
        origin = int(self.table.bases[index].origin) if origin is None else origin
        squad = self.origins[origin]
        return f"a mount of {squad.name}" if index >= self.firsts[-1] else squad.name_of(index - self.firsts[origin])

    def outcome(self) -> Outcome | None:
        return outcome_of(self.clock)

    def fates(self) -> list[Fate]:
        return results.fates(self)

    def view(self, side: int | None = None) -> View:
        return showing.view(self, side)

    def sight(self, start: Point, end: Point) -> Sight:
        return Ruler(self.scenario).sight(start, end)

    def reach(self, squad: int) -> tuple[Overlay, ...]:
        return previews.reach(self, squad)

    def standing_order(self, squad: int) -> Order | None:
        decision, command = self.decision(), self.table.commands[squad]
        if decision is None or command.delegated:
            return None
        name = obeying.verb_names(self)[command.verb]
        offered = any(verb.name == name and squad in (verb.squads or ()) for verb in decision.verbs)
        return obeying.spoken(self, decision, squad) if offered else None

    def with_dice(self, seed: int, script: Sequence[int] = ()) -> Self:
        twin = self.copy()
        twin._load_dice(seed, script)
        return twin

    def strength(self) -> tuple[float, float]:
        armies = self.table.victory.armies
        return float(share(armies[0])), float(share(armies[1]))

    def state(self) -> State:
        return saving.state(self)

    def prepare(self, wait: bool) -> bool:
        return self.rules.prepare(wait)

    def end_deployment(self) -> None:
        run_plainly(first_turn, self.table)
        self._decision = None

    def rehearsed(self) -> Self:
        """A copy in which the standing orders have been carried out as far as the end of the move, with no dice."""
        twin = self.copy()
        twin._run(NOBODY, NOBODY, REHEARSAL)
        return twin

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
        obeying.edit(self, order)

    def _has_room(self, piece: int, at: Point) -> bool:
        return is_free(self.table, piece, *at, self.table.bases[piece].radius)

    def _foresee(self, decision: Decision, order: Order) -> Preview | None:
        if order.verb == DONE:
            return None
        trial = self.seen_by(decision.side)
        trial.apply(order)
        return previews.preview(trial, order)

    def _advise(self, doctrine: str) -> list[Order]:
        decision = self.decision()
        if self.turn == 0 or decision is None:
            return [Order(DONE)]
        advised = self._advised(decision.side, doctrine)
        fresh = columns(advised.table.commands)["fresh"]
        orders = [obeying.spoken(advised, decision, squad) for squad in self.squads(decision.side) if fresh[squad]]
        return [*orders, Order(DONE)]

    def _copy(self, seed: int | None) -> Self:
        twin = copy.copy(self)
        twin.table = _duplicate(self.table, ("land", "corners", "area_spots", "tracks"))
        twin.kit = _duplicate(self.kit, self.rules.shared)
        if seed is not None:
            twin._load_dice(seed, ())
        return twin

    def _load_dice(self, seed: int, script: Sequence[int]) -> None:
        self.table = self.table._replace(dice=new_dice(seed, script))
        key_to_turn(self.table.dice, self.turn)

    def _hide_from(self, side: int) -> None:
        if self.turn > 0:
            blank = columns(self.table.commands)[:1].copy()
            give(blank[0], HOLD, 0)
            blank["delegated"] = blank["fresh"] = False
            theirs = np.flatnonzero(columns(self.table.squads)["side"][: self.clock.squads] != side)
            columns(self.table.commands)[theirs] = blank
            self.table.waypoints[theirs] = 0.0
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

    def _run(self, first: int, second: int, turns: int) -> None:
        self._decision = None
        if not self.clock.over:
            self.rules.engine.run(self.table, self.roads, self.kit, first, second, turns)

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
        before, quiet = self.copy(), self.kit
        tracks = np.full((1 + TICKS + CATCH_UP, len(self.table.bases), 4), np.nan)
        self.table, self.kit = self.table._replace(tracks=tracks), self.rules.with_log(quiet)
        self._run(NOBODY, NOBODY, 1)
        events = self.rules.events(before, self, telling.moves(before, self)) + telling.comings_and_goings(before, self)
        self.table, self.kit = self.table._replace(tracks=before.table.tracks), quiet
        return telling.intents(before) + events

    def _command_delegated(self) -> None:
        commands = columns(self.table.commands)
        for side in range(2):
            if delegated := [squad for squad in self.squads(side) if commands["delegated"][squad]]:
                advised = self._advised(side, DOCTRINES[-1]).table
                commands[delegated] = columns(advised.commands)[delegated]
                self.table.waypoints[delegated] = advised.waypoints[delegated]


def _duplicate(arrays: Kit, shared: Sequence[str]) -> Kit:
    parts: list[Any] = []
    for name, part in zip(arrays._fields, arrays, strict=True):
        if name in shared:
            parts.append(part)
        elif isinstance(part, np.ndarray):
            # numpy copies records field by field, which is many times slower than copying their bytes.
            parts.append(part.view(np.uint8).copy().view(part.dtype) if part.dtype.names else part.copy())
        else:
            parts.append(_duplicate(cast(Kit, part), shared) if hasattr(part, "_fields") else part)
    return arrays._make(parts)
