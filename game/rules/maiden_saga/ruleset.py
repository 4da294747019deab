"""The maiden-saga ruleset."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from game.core.battle import Battle, State
from game.core.faults import Fault
from game.core.keys import Key, Value
from game.core.ruleset import Profile, Ruleset
from game.core.scenario import ERRANDS, Scenario, Tables
from game.rules.maiden_saga import characters, rulebook, saving, turn
from game.rules.maiden_saga.battle import SagaBattle
from game.rules.maiden_saga.cast import MOST_FIGURES, SWITCHES, Cast
from game.rules.maiden_saga.opening import companies_of, opening
from game.rules.maiden_saga.schema import Numbers, own_tables
from game.table.dice import Dice
from game.table.routes.barriers import cut_off

_cast = lru_cache(maxsize=8)(Cast)


class MaidenSaga(Ruleset):
    name = "maiden-saga"
    title = "The Maiden Saga"
    version = 2
    errands, wounds, most_figures = ERRANDS, True, MOST_FIGURES

    def tables(self) -> Tables:
        return own_tables()

    def check_tables(self, tables: Tables) -> list[Fault]:
        return Numbers.check(tables)

    def switches(self) -> tuple[Key, ...]:
        return SWITCHES

    def squad_keys(self, tables: Tables) -> tuple[Key, ...]:
        return characters.squad_keys(Numbers.read(tables))

    def muster(self, keys: Mapping[str, Value], tables: Tables) -> Profile:
        numbers = Numbers.read(tables)
        who = characters.read_character(keys, numbers)
        filled = {key.name: keys.get(key.name, key.default) for key in characters.squad_keys(numbers)}
        models = (*characters.engine_model(who, numbers), characters.model(who, who.weapon, numbers))
        points = characters.worth(who, numbers) * characters.individuals(who, numbers)
        arms, summary = characters.declare(who, numbers), characters.describe(who, numbers)
        shown = {"move": f'{characters.pace(who, numbers):g}"', "combat": str(arms.points)}
        shown |= {"constitution": str(who.constitution)} | ({"range": f'{arms.range:g}"'} if arms.range else {})
        return Profile(filled, summary, models, who.radius, points, most_wounds=who.constitution - 1, numbers=shown)

    def idle_gear(self, keys: Mapping[str, Value], tables: Tables, rulings: Mapping[str, Value]) -> dict[str, str]:
        numbers = Numbers.read(tables)
        if rulings.get("mounted_combat", True):
            return {}
        why = "adds nothing while the ruling mounted_combat is false. Choose another weapon, or allow it."
        lances = (key for key in ("weapon", "spare") if (arm := numbers.weapons.get(str(keys[key]))) and arm.mounted)
        return {key: f"a {keys[key]} {why}" for key in lances}

    def rulebook(self) -> str:
        return rulebook.rulebook()

    def begin(self, scenario: Scenario, seed: int, script: Sequence[int] = ()) -> Battle:
        cast = _cast(scenario)
        field = opening(cast).copy(Dice(seed, script))
        turn.deploy(field, 0)
        return SagaBattle(field)

    def cut_off(self, scenario: Scenario) -> list[str]:
        return cut_off(scenario, companies_of(_cast(scenario)))

    def restore(self, scenario: Scenario, state: State) -> Battle:
        return SagaBattle(saving.load(_cast(scenario), state))

    def upgrade(self, scenario: Scenario, state: State, version: int) -> State:
        return saving.from_first_version(_cast(scenario), state)


RULESET = MaidenSaga()
