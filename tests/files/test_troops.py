"""Troop types, themes and rulings, in scenarios and in house rules."""

import pytest

from game.files.documents import parse_document
from game.files.house_rules import housed
from game.files.scenario import load_scenario
from game.files.troops import shipped_troops
from game.rules import RULESETS
from tests.files.drafts import refusal_of

SKIRMISH = RULESETS["skirmish"]
KERNS = '[type.kerns]\ncount = 7\nweapon = "spears"\nthrown = true\n'


@pytest.fixture
def load(tmp_path):
    def load(squad, house="", top="", settings=()):
        (tmp_path / "house.toml").write_text(house)
        sides = "".join(f'[[side]]\nname = "{name}"\n[[side.squad]]\nname = "{name}s"\n{squad}\n' for name in "AB")
        (tmp_path / "s.toml").write_text(f'table = [72, 48]\nhouse_rules = "house.toml"\n{top}\n{sides}')
        return load_scenario(tmp_path / "s.toml", RULESETS, settings)

    return load


def first(scenario, *keys):
    squad = scenario.sides[0].squads[0]
    return squad.count, *(squad.keys[key] for key in keys)


@pytest.mark.parametrize("name", RULESETS)
def test_each_ruleset_has_enough_types_and_its_themes_use_them(name):
    troops, rules = shipped_troops(name), RULESETS[name]
    assert len(troops.types) >= (12 if name == "skirmish" else 6) and len(troops.themes) >= 3
    assert {each for mix in troops.themes.values() for each in mix} <= set(troops.types)
    keys = {key.name: key for key in rules.squad_keys(rules.tables())}
    assert set(troops.options) <= set(keys)
    assert all(set(choices) <= set(keys[key].choices) for key, choices in troops.words.items())


def test_a_squads_own_keys_override_its_types(load):
    assert first(load('type = "Knight"'), "armour", "horse") == (3, "plate", "barded")
    assert first(load('type = "knights"\ncount = 1\narmour = "none"'), "armour", "horse") == (1, "none", "barded")
    assert first(load('type = "knights"', settings=["As.type=pikes"]), "weapon", "horse") == (10, "pike", "none")
    assert 'line 8 (side A, squad As): there is no troop type "knihgts". Did you mean "knights"?' in refusal_of(
        load, 'type = "knihgts"'
    )


def test_house_rules_add_change_and_remove_types_and_themes(load):
    assert first(load('type = "kerns"', KERNS), "weapon", "thrown") == (7, "spear", True)
    assert first(load('type = "pikes"', '[type.pikes]\nskill = "crack"'), "weapon", "skill") == (10, "pike", "crack")
    text = f"[type]\npikes = false\n{KERNS}[theme]\nviking = false\nirish = {{ kerns = 3 }}\ncantons.hobilars = 0\n"
    themes = housed(parse_document(text), SKIRMISH).troops.themes
    assert (themes["irish"], set(themes["cantons"])) == ({"kerns": 3}, {"halberds", "crossbows"})
    assert "viking" not in themes and "pikes" in shipped_troops("skirmish").types


@pytest.mark.parametrize(
    ("house", "fault"),
    [
        (KERNS + 'armuor = "light"', 'line 5 (type kerns): there is no key "armuor" here. Did you mean "armour"?'),
        ('[type.pikes]\nshield = "tower"', "line 1 (type pikes): a pike needs both hands"),
        ("[type]\nkerns = 3", "line 2 (type kerns): this takes keys under the heading [type.kerns]"),
        ("[theme.irish]\nkerns = 3", 'line 2 (theme irish): there is no troop type "kerns"'),
        ("[theme.irish]\npikes = -1", 'line 2 (theme irish): pikes cannot be "-1"'),
        ("[rulings]\narows = 3", 'line 2 (rulings): there is no key "arows" here. Did you mean "arrows"?'),
        ("type = 3", "line 1: type is a table"),
    ],
)
def test_a_fault_in_them_is_placed(load, house, fault):
    (message,) = refusal_of(load, "", house).splitlines()
    assert f"house.toml, {fault}" in message


def test_a_scenarios_rulings_outrank_those_of_its_house_rules(load):
    rulings = load("", "[rulings]\narrows = 3\nmorale = true", "[rulings]\narrows = 9").rulings
    assert (rulings["arrows"], rulings["morale"], rulings["tie"]) == (9, True, "stuns")
