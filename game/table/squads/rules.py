"""A Ruleset on the simultaneous turn: it lays battles out, restores them, and fights them in batches."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, Generic

from game.core.battle import DOCTRINES, State
from game.core.keys import Value
from game.core.outcome import Result
from game.core.ruleset import WORTH_COMPILING, Profile, Ruleset
from game.core.scenario import ERRANDS, Scenario, Side, Squad, Tables
from game.core.terrain import Terrain
from game.table.morale.setting import Heart, with_morale
from game.table.pieces import Table
from game.table.routes.barriers import cut_off
from game.table.squads import results, saving
from game.table.squads.battle import SquadBattle
from game.table.squads.laying_out import companies_of, lay_out
from game.table.squads.position import Field


class SquadRules(Ruleset, Generic[Field]):
    compiled = True
    errands = ERRANDS
    battle: type[SquadBattle[Field]]

    def spare_bases(self, scenario: Scenario) -> int:
        """How many SPARE bases follow the fighters'."""
        return 0

    @abstractmethod
    def equip(self, scenario: Scenario, table: Table) -> Field:
        """The field at the start, with no room for a log. A base's `origin` says which squad's keys it has."""

    @abstractmethod
    def heart(self, keys: Mapping[str, Value], tables: Tables) -> Heart:
        """What a squad's keys say of its morale."""

    def begin(self, scenario: Scenario, seed: int, script: Sequence[int] = ()) -> SquadBattle[Field]:
        battle = _opening(self, scenario, False).with_dice(seed, script)
        if battle.turn == 0 and all(squad.at for _, squad in scenario.squads()):
            battle.end_deployment()
        return battle

    def cut_off(self, scenario: Scenario) -> list[str]:
        return cut_off(scenario, companies_of(scenario, _profiles(self, scenario)))

    def restore(self, scenario: Scenario, state: State) -> SquadBattle[Field]:
        return saving.restore(_blank(self, scenario), state)

    def prepare(self, wait: bool) -> bool:
        return self.battle.engine.prepare(wait)

    def fight(
        self, scenario: Scenario, seeds: Iterable[int], doctrines: tuple[str, str], mapped: bool = True
    ) -> list[Result]:
        seeds = list(seeds)
        if scenario.figures * len(seeds) > WORTH_COMPILING:
            self.prepare(wait=True)
        if _opens_by_chance(scenario):
            return super().fight(scenario, seeds, doctrines, mapped)
        first, second = map(DOCTRINES.index, doctrines)
        return results.fight(_opening(self, scenario, True), seeds, first, second, mapped)

    def specimen(self) -> tuple[Any, ...]:
        """Arguments of the types that the engine takes."""
        squads = (Squad("", keys=self.muster({}, self.tables()).keys),)
        rulings = {key.name: key.default for key in self.switches()}
        scenario = Scenario(
            "", self.name, Terrain(48, 48), (Side("", squads), Side("", squads)), self.tables(), rulings
        )
        battle = self.begin(scenario, 0)
        return battle.table, battle.router, battle.field, 0, 0, 0


@lru_cache(maxsize=8)
def _opening(rules: SquadRules[Field], scenario: Scenario, deployed: bool) -> SquadBattle[Field]:
    """The battle that every seed starts from. Setting it out is slow, and copying it is quick."""
    battle = _opening(rules, scenario, False).copy() if deployed else _new(rules, scenario, True)
    placed = deployed or all(squad.at for _, squad in scenario.squads())
    if battle.turn == 0 and placed and not _opens_by_chance(scenario):
        battle.end_deployment()
    return battle


@lru_cache(maxsize=8)
def _blank(rules: SquadRules[Field], scenario: Scenario) -> SquadBattle[Field]:
    """Nobody is set out, since a state says where all stand, and under fog the enemy's places may be mere guesses."""
    return _new(rules, scenario, False)


def _new(rules: SquadRules[Field], scenario: Scenario, placed: bool) -> SquadBattle[Field]:
    table = lay_out(scenario, _profiles(rules, scenario), rules.spare_bases(scenario), placed)
    table = with_morale(scenario, table, partial(rules.heart, tables=scenario.tables))
    battle = rules.battle(scenario, table, rules.equip(scenario, table))
    if scenario.foggy:
        battle.raise_fog()
    return battle


def _opens_by_chance(scenario: Scenario) -> bool:
    """Whether the seed says who is on the table in the first turn, or what they are there for."""
    secret = any(side.temper == "secret" for side in scenario.sides)
    return secret or any(squad.arrives == 1 and squad.arrives_by for _, squad in scenario.squads())


@lru_cache(maxsize=1)
def _profiles(rules: SquadRules[Field], scenario: Scenario) -> list[Profile]:
    return scenario.for_each_kind(lambda keys: rules.muster_under(keys, scenario.tables, scenario.rulings))
