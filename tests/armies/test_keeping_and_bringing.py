from dataclasses import replace

import pytest

import game
from game.armies.army import Army, profile, resized
from game.armies.bringing import Surprise, bring, points_of
from game.armies.keeping import armoury_for, disband, keep, kept_armies, read_army
from game.armies.mustering import muster_army
from game.core.faults import BadInput
from game.files.catalogue import catalogue, find_scenario
from game.files.figures import read_wounds
from game.files.squads import Armoury
from game.rules import RULESETS

GUARD = {"name": "=Guard", "type": "huscarls", "count": 4, "armour": "none", "weapon": "club", "skill": "line"}
FYRD = {"name": "Fyrd", "count": 8, "weapon": "spear", "leader": True, "names": "Gyrth; Leofwine"}
KENT = Army("=Kent; “Invicta”", "skirmish", (GUARD, FYRD), "red", "dragon", 200)


def test_a_kept_army_comes_back_as_it_was(home):
    path = keep(KENT)
    assert path == home / "armies" / "kent-invicta.csv" and '"=' not in path.read_text(encoding="utf-8")
    assert [kept.army for kept in kept_armies(RULESETS)] == [KENT]


def test_keeping_never_costs_another_file(home):
    path = keep(KENT)
    assert keep(replace(KENT, budget=300), path) == path and keep(KENT) != path
    path.write_text("name,count,notes\nFyrd,3,painted\n")
    assert keep(KENT, path).name == "kent-invicta-3.csv"
    assert disband(path).read_text() == "name,count,notes\nFyrd,3,painted\n" and len(kept_armies(RULESETS)) == 2


def test_any_roster_in_the_folder_is_listed_and_a_faulty_one_with_its_fault(home):
    (home / "armies").mkdir(parents=True)
    (home / "armies" / "old-guard.csv").write_text("Unit,Qty,x,y\nFyrd,3,5,5\n")
    (home / "armies" / "bad.csv").write_text("name,weapon\nA,banana\n")
    found = {kept.path.stem: kept for kept in kept_armies(RULESETS)}
    assert found["old-guard"].army == Army("Old Guard", "skirmish", ({"name": "Fyrd", "count": 3},))
    assert 'row 2 (A): weapon cannot be "banana"' in found["bad"].fault


@pytest.mark.parametrize("entry", [entry for entry in catalogue() if entry.shipped], ids=lambda entry: entry.name)
def test_an_army_meets_an_equal_surprise_on_either_side_of_every_shipped_scenario(entry):
    rules = RULESETS[entry.ruleset]
    armoury = armoury_for(rules)
    army = muster_army(armoury, armoury.troops.points, 1)
    for side, armies in enumerate([(army, Surprise()), (Surprise(), army)]):
        scenario = bring(entry.path, RULESETS, armies, seed=side)
        ours, theirs = scenario.sides[side], scenario.sides[1 - side]
        assert [(s.name, s.count) for s in ours.squads] == [(row["name"], row["count"]) for row in army.squads]
        assert (ours.name, ours.emblem) == (army.name, army.emblem)
        priced = Armoury(rules, scenario.tables, rulings=scenario.rulings)
        assert points_of(theirs, priced) == pytest.approx(points_of(ours, priced), rel=0.03)


SCENARIO = """
table = [72, 48]
limit_winner = "old"
zones = { gate = [0, 0, 9, 9] }
[[side]]
name = "Old"
squad = [{ name = "King", count = 2, at = [40, 40] }, { name = "Men", count = 4, at = [46, 40] }]
objective = [{ reach = "gate", count = 3 }, { escape = "gate", squad = "king", count = 1 }]
[[side]]
name = "Foe"
colour = "crimson"
squad = [{ name = "Band", count = 9, at = [10, 20] }]
objective = [{ slay = "King" }]
"""


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own.toml").write_text(SCENARIO)
    return tmp_path / "own.toml"


def test_an_army_takes_a_sides_place_and_its_part(own):
    scenario = bring(own, RULESETS, (KENT, None), 1)
    (reach, escape), (slay,) = (side.objectives for side in scenario.sides)
    assert (reach.count, escape.count, escape.squad, slay.squad, scenario.limit_winner) == (6, 4, "Fyrd", "Fyrd", 0)
    pieces = RULESETS["skirmish"].begin(scenario, 1).view(None).pieces
    assert all(30 < piece.x < 56 and piece.y > 30 for piece in pieces if piece.side == 0)
    assert scenario.sides[0].colour != "red" and own.read_text() == SCENARIO


def test_a_zone_grows_for_a_large_army(own):
    host = replace(KENT, squads=tuple({"name": f"Fyrd {n}", "count": 30} for n in range(8)))
    assert bring(own, RULESETS, (host, None), 1).figures == 249


def test_an_army_may_meet_itself_and_the_seed_draws_the_surprise(own):
    first, second = bring(own, RULESETS, (KENT, KENT), 1).sides
    assert first.name != second.name and first.colour != second.colour and first.squads == second.squads
    one, again, other = (bring(own, RULESETS, (KENT, Surprise()), seed).sides[1] for seed in (1, 1, 5))
    assert one == again != other


def test_an_army_brings_its_house_rules_unless_the_scenario_has_others(own, tmp_path):
    slingers = replace(KENT, squads=({"name": "Boys", "count": 3, "bow": "sling"},), house_rules="historical")
    assert bring(own, RULESETS, (slingers, None), 1).rulings["shields_stop_arrows"]
    (tmp_path / "house.toml").write_text("[weapon.pike]\nnormal = 2\n")
    own.write_text(f'house_rules = "house.toml"\n{SCENARIO}')
    with pytest.raises(BadInput, match="squad Boys: this battle's house rules"):
        bring(own, RULESETS, (slingers, None), 1)
    with pytest.raises(BadInput, match="an army for skirmish"):
        bring(find_scenario("pillars"), RULESETS, (KENT, None), 1)


def test_a_squad_that_is_cut_to_its_wounded_man_grows_again_unhurt():
    armoury = armoury_for(RULESETS["skirmish"])
    row = resized(resized({"name": "Fyrd", "count": 3, "wounds": "1; 0"}, armoury, 1), armoury, 3)
    assert read_wounds(row["wounds"], 3, profile(row, armoury)) == [(1, {})]


def test_an_army_names_its_own_house_rules_by_their_path_and_shipped_ones_by_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game.new_army(100, out="shipped.csv", house_rules="historical")
    (tmp_path / "historical.toml").write_text("[weapon.pike]\nnormal = 2\n")
    game.new_army(100, out="own.csv", house_rules="historical")
    named = [read_army(tmp_path / name, RULESETS)[0].house_rules for name in ("shipped.csv", "own.csv")]
    assert named == ["historical", str(tmp_path / "historical.toml")]
