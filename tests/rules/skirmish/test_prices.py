"""Points, on tables of round numbers; and what the historical house rules promise."""

from dataclasses import replace
from pathlib import Path

import pytest

from game.files.documents import Document
from game.files.scenario import validate
from game.record.migration import _filled
from game.rules import RULESETS

RULES = RULESETS["skirmish"]


@pytest.fixture
def tables():
    tables = RULES.tables()
    for part in ("armour", "shield", "weapon", "skill", "horse"):
        for row in tables[part].values():
            row.update(points=0, times=1)
    tables["armour"]["medium"].update(points=4, times=1.5)
    tables["armour"]["none"].update(points=2)
    tables["weapon"]["spear"].update(points=2)
    tables["skill"]["crack"].update(times=2)
    quiver = [{"arrows": 6, "times": 1}, {"arrows": 10, "times": 3}]
    tables["bow"]["longbow"].update(points=20, worth={"aim": 0.25, "armour": 0.1, "quiver": quiver})
    return tables


def test_arms_add_up_and_are_multiplied(tables):
    assert RULES.muster({"armour": "medium", "weapon": "spear", "skill": "crack"}, tables).points == (4 + 2) * 1.5 * 2


@pytest.mark.parametrize(("arrows", "bow"), [(0, 0), (3, 10), (6, 20), (8, 40), (10, 60), (99, 60), ("unlimited", 60)])
def test_a_bow_is_priced_by_its_arrows(tables, arrows, bow):
    assert RULES.muster_under({"bow": "longbow"}, tables, {"arrows": arrows}).points == 2 + bow


def test_a_bow_is_worth_more_in_better_hands(tables):
    archer = {"bow": "longbow", "skill": "crack", "armour": "medium"}
    assert RULES.muster(archer, tables).points == 4 * 1.5 * 2 + 20 * 1.25 * 1.2


def battle(west, east, **top):
    sides = [{"name": name, "squad": [{"name": name, **squad}]} for name, squad in (("W", west), ("E", east))]
    return validate(Document({"table": [72, 48], "side": sides, **top}), Path(), RULESETS)


def test_a_sides_strength_counts_its_arrows():
    few, many = (battle({"bow": "longbow"}, {}, rulings={"arrows": arrows}) for arrows in (2, "unlimited"))
    assert 3 * RULES.begin(few, 1).table.bases[0].points < RULES.begin(many, 1).table.bases[0].points


def test_an_older_record_keeps_its_plain_sums(tables):
    for part in ("armour", "shield", "weapon", "skill", "horse", "bow"):
        for row in tables[part].values():
            for key in ("times", "berserk_times", "worth"):
                row.pop(key, None)
    older = RULES.upgrade_scenario(replace(battle({}, {}), tables=tables), 1).tables
    archer = {"bow": "longbow", "skill": "crack", "armour": "medium", "weapon": "spear"}
    assert RULES.muster_under(archer, _filled(older, RULES.tables(), ""), {"arrows": "unlimited"}).points == 4 + 2 + 20


def test_under_the_historical_rules_a_shielded_levy_loses_a_few_and_arrives():
    archers = {"count": 8, "bow": "longbow", "at": [8, 24], "facing": 90}
    levy = {"count": 16, "weapon": "spear", "shield": "standard", "at": [60, 24], "facing": 270}
    source, historical = battle(archers, levy), battle(archers, levy, house_rules="historical")
    left = [
        [result.squad_survivors[1] for result in RULES.fight(scenario, range(5), ("captain", "captain"))]
        for scenario in (source, historical)
    ]
    assert sum(left[0]) < 5 * 8 and sum(left[1]) >= 5 * 11
