"""`skirmish` as the rest of the game sees it."""

from dataclasses import replace

from game.core.battle import State
from game.core.faults import Fault
from game.core.keys import Key
from game.core.scenario import Scenario, Tables
from game.rules.skirmish import equipping, muster, prices
from game.rules.skirmish.battle import SkirmishBattle
from game.rules.skirmish.field import Field
from game.rules.skirmish.rulebook import rulebook
from game.rules.skirmish.tables import own_tables
from game.table.squads.rules import SquadRules
from game.table.squads.saving import from_version_1

_FIRST_INTENTS = (
    "close fight volley risk bide make-for guard remount brace wait advance dress reserve let-shoot stand-ground "
    "hurry charge engage gang-up silence flank go-round weak-spot duel lob seek-shot pick-off keep-safe head-off "
    "receive await shy stalk let-go lead-on queue "
)
"""As version 1 numbered them, from 1."""


class Skirmish(SquadRules[Field]):
    name, title, version = "skirmish", "Skirmish", 2
    battle, wounds = SkirmishBattle, True

    tables = staticmethod(own_tables)
    squad_keys = staticmethod(muster.squad_keys)
    spare_bases = staticmethod(equipping.spare_bases)
    equip = staticmethod(equipping.equip)
    idle_gear = staticmethod(muster.idle_gear)
    heart = staticmethod(muster.heart)
    muster_under = staticmethod(muster.muster)
    muster = staticmethod(muster.muster)
    rulebook = staticmethod(rulebook)

    def switches(self) -> tuple[Key, ...]:
        return muster.SWITCHES

    def check_tables(self, tables: Tables) -> list[Fault]:
        from game.rules.skirmish.schema import SkirmishShape

        return SkirmishShape.check(tables)

    def upgrade_scenario(self, scenario: Scenario, version: int) -> Scenario:
        return replace(scenario, tables=prices.flat(scenario.tables))

    def upgrade(self, scenario: Scenario, state: State, version: int) -> State:
        state = from_version_1(state, _FIRST_INTENTS.split())
        fleeing = state["fighters"]["retreating"]
        kinds = [squad.keys["dragon"] == "none" for _, squad in scenario.squads()]
        routed = [flees and kinds[origin] for flees, origin in zip(fleeing, state["bases"]["origin"], strict=True)]
        return state | {"bases": state["bases"] | {"beaten": fleeing, "shaken": routed}}


RULESET: Skirmish = Skirmish()
