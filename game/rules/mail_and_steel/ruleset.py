"""Mail and Steel, as the registry holds it."""

from collections.abc import Mapping, Sequence

from game.core.battle import Battle, State
from game.core.faults import Fault
from game.core.keys import Key, Value
from game.core.ruleset import Profile, Ruleset
from game.core.scenario import Scenario, Tables
from game.rules.mail_and_steel import running, saving
from game.rules.mail_and_steel.battle import MassBattle
from game.rules.mail_and_steel.field import MAX_ARMIES, Field, companies_of, setting_of
from game.rules.mail_and_steel.roster import army_keys, enrol, radius
from game.rules.mail_and_steel.rulebook import rulebook
from game.rules.mail_and_steel.schema import Rules, own_tables
from game.table.dice import Dice
from game.table.referee import BREAK_POINT
from game.table.routes.barriers import cut_off


class MailAndSteel(Ruleset):
    name = "mail-and-steel"
    title = "Mail and Steel"
    version = 2
    errands, wounds, most_figures = ("escape", "burn"), True, MAX_ARMIES

    def tables(self) -> Tables:
        return own_tables()

    def check_tables(self, tables: Tables) -> list[Fault]:
        return Rules.check(tables)

    def switches(self) -> tuple[Key, ...]:
        return (BREAK_POINT,)

    def squad_keys(self, tables: Tables) -> tuple[Key, ...]:
        return army_keys(Rules.read(tables))

    def muster(self, keys: Mapping[str, Value], tables: Tables) -> Profile:
        rules = Rules.read(tables)
        keys = {**{key.name: key.default for key in army_keys(rules)}, **keys}
        roster = enrol(keys, rules)
        models = roster.models(roster.magnitude, roster.sorcerers)
        figures = {**dict(roster.leader), **dict(roster.troops), "relays": roster.relays, "spells": roster.spells}
        usual = {name: value for name, value in figures.items() if type(value) is int and name in keys}
        points = roster.magnitude * roster.troops.points
        shown = {"melee": roster.troops.melee_bonus, "soak": roster.soak, "drill": roster.troops.drill}
        shown |= {"valor": roster.valor} | ({"ranged": roster.troops.ranged_bonus} if roster.missile else {})
        return Profile(
            keys,
            roster.summary,
            models,
            radius(roster.magnitude),
            points,
            usual,
            roster.magnitude * roster.leader.health - 1,
            numbers={name: str(number) for name, number in shown.items()},
        )

    def idle_gear(self, keys: Mapping[str, Value], tables: Tables, rulings: Mapping[str, Value]) -> dict[str, str]:
        why = "with spells = 0 its sorcerers can never cast. Give it spells, or leave them out."
        return {"spells": why} if keys["sorcerers"] and keys["spells"] == 0 else {}

    def rulebook(self) -> str:
        return rulebook()

    def begin(self, scenario: Scenario, seed: int, script: Sequence[int] = ()) -> Battle:
        field = Field.opening(scenario, Dice(seed, script))
        running.run(field)
        field.untold = field.turn > 0
        return MassBattle(field)

    def cut_off(self, scenario: Scenario) -> list[str]:
        return cut_off(scenario, companies_of(scenario, setting_of(scenario).rosters))

    def restore(self, scenario: Scenario, state: State) -> Battle:
        return MassBattle(saving.restore(scenario, state))

    def upgrade(self, scenario: Scenario, state: State, version: int) -> State:
        return saving.from_first_version(state)


RULESET = MailAndSteel()
