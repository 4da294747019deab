"""Barsoom's hooks for a battle on the simultaneous turn."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from game.core.faults import Refusal
from game.core.orders import Order, Verb
from game.core.view import Card, Model
from game.rules.barsoom import events, previews, state, troops, turn
from game.rules.barsoom.events import Battle
from game.rules.barsoom.state import Field, Troop
from game.rules.barsoom.tactics.doctrines import INTENTS
from game.rules.barsoom.targets import code_allows, pace_of
from game.table.compiler.compiling import columns
from game.table.compiler.engine import Engine
from game.table.neighbours.places import lift
from game.table.pieces import DEAD
from game.table.squads.battle import SquadBattle
from game.table.squads.position import Schema
from game.table.squads.saving import FLAG


class BarsoomBattle(SquadBattle[Field]):
    engine = Engine(turn.run, "game.rules.barsoom.ruleset")
    radii = ()
    intents = INTENTS
    shared = ("rulings", "troops", "classes", "kills_on", "weights")
    scratch = ("staff",)

    add_odds = previews.preview
    events = events.events

    def with_log(self) -> Field:
        return state.with_log(self.field)

    def saved(self) -> Schema:
        return {"warriors": {"unaware": FLAG, "has_attacked": FLAG}}

    def verbs(self, side: int, usual: Mapping[str, Verb]) -> list[Verb]:
        awake = {n for n in self.squads(side) if not self.field.warriors[self.figures(n)[0]].unaware}
        armed = {n for n in awake if _best_armed(self, n).rank}
        return [
            replace(verb, squads=tuple(n for n in verb.squads or () if n in (armed if name == "shoot" else awake)))
            for name, verb in usual.items()
        ]

    def check_order(self, order: Order) -> None:
        table, target = self.table, order.target
        if order.squad is None or target is None:
            return
        enemy = target.squad if target.squad is not None else int(table.bases[target.piece or 0].squad)
        if order.verb == "join" and self.field.warriors[self.figures(enemy)[0]].unaware:
            raise Refusal(f"{self.squad_name(enemy)} is unaware, and cannot be joined.")
        rank = _best_armed(self, order.squad).rank
        if order.verb == "shoot" and not code_allows(self.field, table.bases, table.roll, rank, table.squads[enemy]):
            name = self.squad_name(enemy)
            raise Refusal(f"The code of arms forbids it: {name} is worse armed, and has not attacked. Use Attack.")

    def looks(self) -> Sequence[tuple[tuple[Model, ...], tuple[str, ...]]]:
        models = [troops.muster(squad.keys, self.scenario.tables).models for _, squad in self.scenario.squads()]
        origins, unaware = columns(self.table.bases)["origin"], columns(self.field.warriors)["unaware"]
        return [
            (models[n], ("unaware",) * asleep) for n, asleep in zip(origins.tolist(), unaware.tolist(), strict=True)
        ]

    def card(self, card: Card, figures: Sequence[int]) -> Card:
        origin = int(self.table.bases[figures[0]].origin)
        troop, profile = self.field.troops[origin], troops.muster(self.origins[origin].keys, self.scenario.tables)
        notes = [f'Attack {troop.attack}, defence {troop.defence}, move {troop.move:g}".']
        notes += ["Unaware: it does nothing until it is alerted."] * bool(self.field.warriors[figures[0]].unaware)
        return replace(card, summary=profile.summary, notes=(*card.notes, *notes))

    def paces(self, squad: int) -> Sequence[tuple[str, float]]:
        return [("move", float(pace_of(self.table, self.field, self.table.squads[squad])))]

    def ranges(self, squad: int) -> Sequence[tuple[str, float]]:
        return [("range", inches) for inches in sorted({float(t.range) for t in _troops(self, squad) if t.rank})]

    def wound(self, index: int) -> None:
        lift(self.table, index, DEAD)

    def heal(self, index: int) -> None:
        """One that is brought back shares its squad's alertness. There are no wounds to mend."""
        others = self.figures(int(self.table.bases[index].squad))
        if others:
            self.field.warriors[index].unaware = self.field.warriors[others[0]].unaware


def _troops(battle: Battle, squad: int) -> list[Troop]:
    origins = set(columns(battle.table.bases)["origin"][battle.figures(squad)].tolist())
    return [battle.field.troops[origin] for origin in sorted(origins)]


def _best_armed(battle: Battle, squad: int) -> Troop:
    return max(_troops(battle, squad), key=lambda troop: troop.rank)
