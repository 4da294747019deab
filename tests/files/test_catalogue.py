import pytest

from game.core.shipped import SCENARIOS
from game.files.catalogue import catalogue, find_scenario
from game.files.scenario import load_scenario
from game.rules import RULESETS
from tests.files.drafts import refusal_of
from tests.files.examples import HOUSE_RULES, ROSTER, SCENARIO


@pytest.fixture
def own(home):
    folder = home / "scenarios"
    folder.mkdir(parents=True)
    (folder / "dawn.toml").write_text(SCENARIO.replace('zone = "hill"', 'Roster = "levy.csv"'), encoding="utf-8")
    (folder / "levy.csv").write_text(ROSTER, encoding="utf-8")
    (folder / "house.toml").write_text(HOUSE_RULES)
    (folder / "torn.toml").write_text('title = "Torn')
    return folder


def test_the_users_scenarios_follow_the_shipped_ones(own):
    *shipped, dawn, torn = catalogue()
    assert sorted(entry.path for entry in shipped if entry.shipped) == sorted(SCENARIOS.glob("*.toml"))
    assert [entry.lesson for entry in shipped] == sorted((entry.lesson for entry in shipped), reverse=True)
    assert (dawn.name, dawn.title, dawn.figures, dawn.shipped) == ("dawn", "Gué à l'aube", 10 + 8 + 1 + 14 + 6, False)
    assert (torn.ruleset, "line 1" in torn.briefing) == ("", True)


def test_a_scenario_is_found_by_name(own):
    assert find_scenario("Dawn") == own / "dawn.toml"
    assert refusal_of(find_scenario, "dwan") == 'dwan: there is no such scenario or file. Did you mean "dawn"?'
    assert "inchfield list" in refusal_of(find_scenario, "x" * 5000)


@pytest.mark.parametrize("name", sorted(path.stem for path in SCENARIOS.glob("*.toml")))
def test_a_shipped_scenario_loads_without_a_warning_and_is_as_listed(name):
    (entry,) = (entry for entry in catalogue() if entry.name == name)
    scenario = load_scenario(name, RULESETS, warn=pytest.fail)
    assert (entry.title, entry.ruleset, entry.figures) == (scenario.title, scenario.ruleset, scenario.figures)


@pytest.mark.parametrize("where", ["here", "own"])
def test_a_users_scenario_outranks_a_shipped_one_and_both_can_be_named(where, own, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mine, warnings = (tmp_path if where == "here" else own) / "raid.toml", []
    mine.write_text(SCENARIO, encoding="utf-8")
    assert all(find_scenario(name).samefile(mine) for name in ("raid", "Raid", "raid.toml"))
    assert find_scenario("shipped:raid") == SCENARIOS / "raid.toml"
    find_scenario("raid", warnings.append)
    assert len(warnings) == 1 and '"shipped:raid"' in warnings[0]


def test_a_name_that_could_mean_another_battle_is_refused(own, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "dawn.toml").write_text(SCENARIO, encoding="utf-8")
    assert f"could mean dawn.toml or {own / 'dawn.toml'}" in refusal_of(find_scenario, "dawn")
    assert 'Did you mean "raid"?' in refusal_of(find_scenario, "raid.toml")
    (tmp_path / "raid.toml").write_text(HOUSE_RULES)
    assert find_scenario("raid") == SCENARIOS / "raid.toml"
