"""`barsoom` as the rest of the game sees it."""

from game.core.battle import State
from game.core.faults import Fault
from game.core.keys import Key
from game.core.scenario import Scenario, Tables
from game.rules.barsoom import state, troops
from game.rules.barsoom.battle import BarsoomBattle
from game.rules.barsoom.rulebook import rulebook
from game.rules.barsoom.state import Field
from game.table.squads.rules import SquadRules
from game.table.squads.saving import from_version_1

_FIRST_INTENTS = "close shoot make-for guard pick wait dress lie-in-wait fight-on "
"""As version 1 numbered them, from 1."""


class Barsoom(SquadRules[Field]):
    name, title, version = "barsoom", "Barsoom", 2
    battle = BarsoomBattle

    tables = staticmethod(troops.own_tables)
    squad_keys = staticmethod(troops.squad_keys)
    muster = staticmethod(troops.muster)
    heart = staticmethod(troops.heart)
    equip = staticmethod(state.equip)
    rulebook = staticmethod(rulebook)

    def switches(self) -> tuple[Key, ...]:
        return troops.SWITCHES

    def check_tables(self, tables: Tables) -> list[Fault]:
        from game.rules.barsoom.schema import BarsoomShape

        return BarsoomShape.check(tables)

    def upgrade(self, scenario: Scenario, state: State, version: int) -> State:
        return from_version_1(state, _FIRST_INTENTS.split())


RULESET: Barsoom = Barsoom()
