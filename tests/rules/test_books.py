"""Every ruleset's rulebook and tables."""

import re
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from game.files.scenario import load_scenario
from game.rules import RULESETS

every_ruleset = pytest.mark.parametrize("name", RULESETS)


@every_ruleset
def test_the_manual_is_the_rulebook_and_names_every_switch_and_key(name):
    rules = RULESETS[name]
    book, page = rules.rulebook(), Path(__file__).parents[2] / "docs" / "rules" / f"{name}.md"
    assert page.read_text(encoding="utf-8") == book, f"inchfield rules {name} > docs/rules/{name}.md"
    for key in (*rules.switches(), *rules.squad_keys(rules.tables())):
        assert re.search(rf"\| `?{key.name}`? +\|", book), key.name


@every_ruleset
def test_the_example_of_house_rules_gives_a_squad_key_a_new_value(name, tmp_path):
    rules = RULESETS[name]
    example = rules.rulebook().partition("## House rules")[2].split("```")[1].removeprefix("toml")
    key, value = re.findall(r"^\[(\w+)\.([\w-]+)\]", example, re.MULTILINE)[-1]
    sides = "".join(f'[[side]]\nname = "{s}"\n[[side.squad]]\nname = "{s}"\n{key} = "{value}"\n' for s in "AB")
    (tmp_path / "house.toml").write_text(example)
    (tmp_path / "s.toml").write_text(f'ruleset = "{name}"\ntable = [48, 48]\nhouse_rules = "house.toml"\n{sides}')
    scenario = load_scenario(tmp_path / "s.toml", RULESETS)
    assert value not in rules.tables()[key]
    assert scenario.sides[0].squads[0].keys[key] == value
    assert rules.begin(scenario, 1).decision()


def paths(value, path=()):
    """To each part of the tables; of a list, or of many entries, only through the first few."""
    members = value.items() if isinstance(value, dict) else enumerate(value[:1]) if isinstance(value, list) else ()
    for step, member in list(members)[: 1 if len(path) == 1 and len(str(value)) > 400 else None]:
        yield (*path, step)
        yield from paths(member, (*path, step))


@every_ruleset
def test_its_own_tables_pass_and_a_wrong_value_anywhere_is_placed_and_mended(name):
    rules, tables = RULESETS[name], RULESETS[name].tables()
    assert rules.check_tables(tables) == []
    for *within, last in list(paths(tables)):
        holder = reduce(getitem, within, tables)
        holder[last], sound = None, holder[last]
        (fault,) = rules.check_tables(tables)
        holder[last] = sound
        assert fault.place == ".".join(str(s + 1 if isinstance(s, int) else s) for s in (*within, last))
        assert "Use " in fault.message or "Did you mean" in fault.message
