"""Mail and Steel, as the registry holds it."""

from collections.abc import Mapping, Sequence

from game.core.battle import Battle, State
from game.core.faults import Fault
from game.core.keys import Key, Value
from game.core.ruleset import Profile, Ruleset
from game.core.scenario import Scenario, Tables
from game.rules.mail_and_steel import running, saving
from game.rules.mail_and_steel.battle import MassBattle
from game.rules.mail_and_steel.field import Field
from game.rules.mail_and_steel.roster import army_keys, enrol, radius
from game.rules.mail_and_steel.rulebook import rulebook
from game.rules.mail_and_steel.tables import Rules, own_tables
from game.table.dice import Dice
from game.table.referee import BREAK_POINT


class MailAndSteel(Ruleset):
    name = "mail-and-steel"
    title = "Mail and Steel"
    version = 1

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
        return Profile(keys, roster.summary, models, radius(roster.magnitude), roster.magnitude * roster.troops.points)

    def rulebook(self) -> str:
        return rulebook()

    def begin(self, scenario: Scenario, seed: int, script: Sequence[int] = ()) -> Battle:
        field = Field.opening(scenario, Dice(seed, script))
        running.run(field)
        field.untold = field.turn > 0
        return MassBattle(field)

    def restore(self, scenario: Scenario, state: State) -> Battle:
        return MassBattle(saving.restore(scenario, state))


RULESET = MailAndSteel()
