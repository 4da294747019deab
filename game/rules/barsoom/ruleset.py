"""`barsoom` as the rest of the game sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from game.core.battle import State
from game.core.faults import Fault, Refusal
from game.core.keys import Key
from game.core.orders import Order, Verb
from game.core.scenario import Scenario, Tables
from game.core.view import Card, Model
from game.rules.barsoom import kit, tactics, telling, troops, turn
from game.rules.barsoom.kit import Kit, Troop
from game.rules.barsoom.rulebook import rulebook
from game.rules.barsoom.targets import code_allows
from game.rules.barsoom.telling import Battle
from game.table.compiling import columns
from game.table.engine import Engine
from game.table.neighbours import lift
from game.table.pieces import DEAD
from game.table.squads.rules import SquadRules
from game.table.squads.saving import FLAG, Schema, from_version_1

_FIRST_INTENTS = "close shoot make-for guard pick wait dress lie-in-wait fight-on "
"""As version 1 numbered them, from 1."""


class Barsoom(SquadRules[Kit]):
    name, title, version = "barsoom", "Barsoom", 2
    engine = Engine(turn.run, lambda: RULESET.specimen(), __name__)
    radii = ()
    intents = tactics.INTENTS
    shared = ("rulings", "troops", "classes", "kills_on")

    tables = staticmethod(troops.own_tables)
    squad_keys = staticmethod(troops.squad_keys)
    muster = staticmethod(troops.muster)
    equip = staticmethod(kit.equip)
    with_log = staticmethod(kit.with_log)
    preview = staticmethod(telling.preview)
    events = staticmethod(telling.events)
    rulebook = staticmethod(rulebook)

    def switches(self) -> tuple[Key, ...]:
        return troops.SWITCHES

    def check_tables(self, tables: Tables) -> list[Fault]:
        from game.rules.barsoom.shapes import BarsoomShape

        return BarsoomShape.check(tables)

    def upgrade(self, scenario: Scenario, state: State, version: int) -> State:
        return from_version_1(state, _FIRST_INTENTS.split())

    def saved(self, battle: Battle) -> Schema:
        return {"warriors": {"unaware": FLAG, "has_attacked": FLAG}}

    def verbs(self, battle: Battle, side: int, usual: Mapping[str, Verb]) -> list[Verb]:
        awake = {n for n in battle.squads(side) if not battle.kit.warriors[battle.figures(n)[0]].unaware}
        armed = {n for n in awake if _best_armed(battle, n).rank}
        return [
            replace(verb, squads=tuple(n for n in verb.squads or () if n in (armed if name == "shoot" else awake)))
            for name, verb in usual.items()
        ]

    def vet(self, battle: Battle, order: Order) -> None:
        table, target = battle.table, order.target
        if order.squad is None or target is None:
            return
        enemy = target.squad if target.squad is not None else int(table.bases[target.piece or 0].squad)
        if order.verb == "join" and battle.kit.warriors[battle.figures(enemy)[0]].unaware:
            raise Refusal(f"{battle.squad_name(enemy)} is unaware, and cannot be joined.")
        rank = _best_armed(battle, order.squad).rank
        if order.verb == "shoot" and not code_allows(battle.kit, table.bases, table.roll, rank, table.squads[enemy]):
            name = battle.squad_name(enemy)
            raise Refusal(f"The code of arms forbids it: {name} is worse armed, and has not attacked. Use Attack.")

    def looks(self, battle: Battle) -> Sequence[tuple[tuple[Model, ...], tuple[str, ...]]]:
        models = [self.muster(squad.keys, battle.scenario.tables).models for _, squad in battle.scenario.squads()]
        origins, unaware = columns(battle.table.bases)["origin"], columns(battle.kit.warriors)["unaware"]
        return [
            (models[n], ("unaware",) * asleep) for n, asleep in zip(origins.tolist(), unaware.tolist(), strict=True)
        ]

    def card(self, battle: Battle, card: Card, figures: Sequence[int]) -> Card:
        origin = int(battle.table.bases[figures[0]].origin)
        troop, profile = battle.kit.troops[origin], self.muster(battle.origins[origin].keys, battle.scenario.tables)
        notes = [f'Attack {troop.attack}, defence {troop.defence}, move {troop.move:g}".']
        notes += ["Unaware: it does nothing until it is alerted."] * bool(battle.kit.warriors[figures[0]].unaware)
        return replace(card, summary=profile.summary, notes=(*card.notes, *notes))

    def paces(self, battle: Battle, squad: int) -> Sequence[tuple[str, float]]:
        return [("move", min(float(troop.move) for troop in _troops(battle, squad)))]

    def ranges(self, battle: Battle, squad: int) -> Sequence[tuple[str, float]]:
        return [("range", inches) for inches in sorted({float(t.range) for t in _troops(battle, squad) if t.rank})]

    def wound(self, battle: Battle, index: int) -> None:
        lift(battle.table, index, DEAD)

    def heal(self, battle: Battle, index: int) -> None:
        """One that is brought back shares its squad's alertness. There are no wounds to mend."""
        others = battle.figures(int(battle.table.bases[index].squad))
        if others:
            battle.kit.warriors[index].unaware = battle.kit.warriors[others[0]].unaware


def _troops(battle: Battle, squad: int) -> list[Troop]:
    origins = set(columns(battle.table.bases)["origin"][battle.figures(squad)].tolist())
    return [battle.kit.troops[origin] for origin in sorted(origins)]


def _best_armed(battle: Battle, squad: int) -> Troop:
    return max(_troops(battle, squad), key=lambda troop: troop.rank)


RULESET: Barsoom = Barsoom()
