"""The least ruleset that the readers can be tested against."""

from game.core.faults import BadInput, Fault
from game.core.keys import Key
from game.core.ruleset import Profile, Ruleset
from game.core.terrain import Ground


class FakeRules(Ruleset):
    name = "skirmish"
    title = "Fake"
    version = 1

    def tables(self):
        return {
            "armour": {"none": 0, "light": 1, "plate": 4},
            "weapons": {
                "sword": {"normal": 1, "two_handed": False},
                "pike": {"normal": 1, "two_handed": True},
                "battle-axe": {"normal": 3, "two_handed": True},
            },
            "moves": {"foot": [6, 12]},
        }

    def check_tables(self, tables):
        return [
            Fault("a weapon needs a whole number `normal`.", f"weapons.{name}.normal")
            for name, weapon in tables["weapons"].items()
            if not isinstance(weapon, dict) or not isinstance(weapon.get("normal"), int)
        ]

    def switches(self):
        return Key("tie", "stuns", choices=("stuns", "misses")), Key("break_point", 0, span=(0, 100))

    def squad_keys(self, tables):
        return (
            Key("armour", "none", choices=tuple(tables["armour"])),
            Key("weapon", "sword", choices=tuple(tables["weapons"])),
            Key("shield", False),
            Key("defence", 0, span=(-9, 9)),
        )

    def muster(self, keys, tables):
        keys = {key.name: keys.get(key.name, key.default) for key in self.squad_keys(tables)}
        if keys["shield"] and tables["weapons"][keys["weapon"]].get("two_handed"):
            raise BadInput(f"a {keys['weapon']} needs both hands, so it cannot go with a shield.")
        return Profile(keys, str(keys["weapon"]), (), 0.5, 1.0)

    def rulebook(self):
        return ""

    def begin(self, scenario, seed, script=()):
        faults = [
            Fault("it stands in water. Move it.", f"side {scenario.sides[side].name}, squad {squad.name}")
            for side, squad in scenario.squads()
            if squad.at and scenario.terrain.ground_at(squad.at) == Ground.WATER
        ]
        if faults:
            raise BadInput(*faults)

    def restore(self, scenario, state):
        raise BadInput("these rules keep no state.")


RULES = FakeRules()
REGISTRY = {"skirmish": RULES}
