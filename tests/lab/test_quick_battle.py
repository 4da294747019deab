import random
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from game.core.faults import BadInput
from game.core.outcome import Outcome, Result
from game.core.shipped import MAPS
from game.files.documents import Document
from game.files.scenario import load_scenario, validate
from game.lab.quick.army_lists import QUICK, ArmyList
from game.lab.quick.battle import SIZES, quick_battle, saved_quick_battle
from game.rules import RULESETS
from tests.toy.snowballs import RULESET as SNOWBALLS

SKIRMISH = RULESETS["skirmish"]


def points(rules, side, tables):
    return sum(squad.count * rules.muster(squad.keys, tables).points for squad in side.squads)


@pytest.fixture
def unfair(monkeypatch):
    """Trial battles in which the first side needs half as many points again for an even chance."""

    def fight(self, scenario, seeds, doctrines):
        first, second = (points(self, side, scenario.tables) for side in scenario.sides)
        chance, seeds = 1 / (1 + (1.5 * second / first) ** 4), list(seeds)
        won = Result(Outcome(0, "broken", 5), (1, 0), (1, 0), 0, "", (), (), ())
        return [won if n < chance * len(seeds) else replace(won, outcome=Outcome(1, "broken", 5)) for n in seeds]

    monkeypatch.setenv("INCHFIELD_COMPILE", "never")
    monkeypatch.setattr(type(SKIRMISH), "fight", fight)


@pytest.mark.parametrize("name", RULESETS)
def test_every_troop_is_lawful_and_an_army_spends_most_of_its_budget(name):
    army_list, rules = ArmyList(RULESETS[name]), RULESETS[name]
    budget = army_list.points * 3
    squads, cost = army_list.raise_army(army_list.troops, budget)
    sides = [{"name": side, "squad": squads} for side in ("West", "East")]
    data = {"ruleset": name, "table": [200, 200], "rulings": army_list.rulings, "side": sides}
    scenario = validate(Document(data), QUICK, RULESETS)
    assert 0.9 * budget < points(rules, scenario.sides[0], scenario.tables) == pytest.approx(cost)
    assert cost <= budget
    most = max(squads for squads, _ in SIZES.values())
    assert len({troop.name for troop in army_list.pick(random.Random(1), most, False)}) == most


def test_every_field_names_a_shipped_map():
    fields = tomllib.loads((QUICK / "fields.toml").read_text())["field"]
    for field in fields:
        tiled = (MAPS / field["map"]).read_text()
        assert "box" in field or f'name="{field["ground"]}"' in tiled


def test_points_move_to_the_side_that_loses(unfair):
    drawn = quick_battle(RULESETS, "skirmish", 1)
    first, second = (points(SKIRMISH, side, drawn.scenario.tables) for side in drawn.scenario.sides)
    assert 1.3 < first / second < 1.7


def test_a_seed_draws_the_same_file_and_never_replaces_an_edited_one(unfair):
    path = saved_quick_battle(RULESETS, "skirmish", 1, "small")
    text = path.read_text()
    assert saved_quick_battle(RULESETS, "skirmish", 1, "small") == path
    assert [len(side.squads) for side in load_scenario(path, RULESETS).sides] in ([3, 3], [4, 4])
    path.write_text("# mine")
    again = saved_quick_battle(RULESETS, "skirmish", 1, "small")
    assert (path.read_text(), again.read_text()) == ("# mine", text)
    other = saved_quick_battle(RULESETS, "skirmish", 2, "small")
    assert tomllib.loads(other.read_text())["side"] != tomllib.loads(text)["side"]


def test_a_folder_that_cannot_be_written_is_named(unfair, home):
    home.mkdir(exist_ok=True)
    (home / "quick").write_text("in the way")
    with pytest.raises(BadInput, match=r"quick.*cannot be written"):
        saved_quick_battle(RULESETS, "skirmish", 1, "small")


def test_rules_with_no_army_list_are_refused():
    with pytest.raises(BadInput, match="no army list"):
        quick_battle({SNOWBALLS.name: SNOWBALLS}, SNOWBALLS.name, 1)


def test_most_battles_have_a_table_laid_for_them_and_kept_beside_them(unfair):
    paths = [saved_quick_battle(RULESETS, "skirmish", seed, "small") for seed in range(6)]
    laid = [path for path in paths if tomllib.loads(path.read_text())["map"].startswith("maps/")]
    assert len(laid) >= 4 and len(list(paths[0].parent.glob("maps/*.tmx"))) == len(laid)
    seed, table = paths.index(laid[0]), Path(load_scenario(laid[0], RULESETS).map)
    table.write_text("mine")
    again = load_scenario(saved_quick_battle(RULESETS, "skirmish", seed, "small"), RULESETS)
    tried = quick_battle(RULESETS, "skirmish", seed, "small").scenario
    assert table.read_text() == "mine" and (again.terrain.ground == tried.terrain.ground).all()
