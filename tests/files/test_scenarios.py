import copy
import shutil

import pytest
import tomlkit

from game.core.faults import BadInput
from game.core.scenario import Objective, Squad
from game.files.description import scenario_data
from game.files.documents import Document
from game.files.scenario import load_scenario, validate
from tests.files.drafts import SAMPLES, refusal_of
from tests.files.examples import HOUSE_RULES, ROSTER, SCENARIO
from tests.files.fake_rules import REGISTRY, RULES

HOUSED = 'house_rules = "house.toml"\n' + SCENARIO


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(text=SCENARIO, *settings, house=HOUSE_RULES, warn=pytest.fail):
        (tmp_path / "s.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        (tmp_path / "house.toml").write_text(house)
        return load_scenario("s.toml", REGISTRY, settings, warn)

    return load


def test_a_scenario_is_read_whole(load):
    scenario = load()
    lion, boar = scenario.sides
    keys = {"armour": "light", "weapon": "pike", "shield": False, "defence": 0}
    assert lion.squads == (Squad("Pikes", 10, keys, (20, 30), 270, 2),)
    assert boar.squads[1] == Squad("Sir J. Doe", 1, keys | {"armour": "none", "weapon": "battle-axe"}, arrives=2)
    assert lion.objectives + boar.objectives == (
        Objective("slay", "Sir J. Doe"),
        Objective("hold", zone="hill", turns=3),
    )
    assert (scenario.title, scenario.turn_limit, scenario.limit_winner, lion.zone) == ("Gué à l'aube", 20, 1, "hill")
    assert scenario.rulings == {"tie": "misses", "break_point": 0}
    assert scenario.terrain.zones == {"hill": ((20, 10), (28, 10), (28, 16), (20, 16))}


@pytest.mark.parametrize(
    "saved",
    [
        SCENARIO.encode("utf-8-sig"),
        SCENARIO.replace("\n", "\r\n").encode("utf-16"),
        SCENARIO.encode("utf-16-be"),
        SCENARIO.replace("\n", "\r\n"),
        SCENARIO.replace("\n", "\r"),
        SCENARIO.replace("é", "e\u0301"),
        SCENARIO.replace(" = ", "\xa0=\xa0"),
        SCENARIO.replace("armour", "Armor").replace('"battle-axe"', '" Battle Axe "').replace("[[side", "[[Side"),
        SCENARIO.replace("count = 10", 'COUNT = "10"').replace("count = 8", "count = 8.0"),
        SCENARIO.replace("[48, 36]", '"48 x 36"').replace("turn_limit", "turn-limit").replace('"hill"', '"Hill"'),
        SCENARIO.replace("[[side.objective]]", "[side.objective]"),
    ],
    ids=range(11),
)
def test_it_reads_the_same_however_it_was_saved(load, saved):
    assert scenario_data(load(saved)) == scenario_data(load())


def test_windows_1252_reads_the_same_with_a_warning(load):
    warnings = []
    assert scenario_data(load(SCENARIO.encode("cp1252"), warn=warnings.append)) == scenario_data(load())
    assert ['"Gué"' in warning for warning in warnings] == [True]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (
            "armour =",
            "armuor =",
            'line 28 (side Lion, squad Pikes): there is no key "armuor" here. Did you mean "armour"?',
        ),
        ('"pike"', '"pkie"', 'line 29 (side Lion, squad Pikes): weapon cannot be "pkie". Did you mean "pike"?'),
        ("arrives = 2", "shield = true", "line 41 (side Boar, squad Sir J. Doe): a battle-axe needs both hands"),
        (
            "[20, 30]",
            "[20, 37]",
            "line 25 (side Lion, squad Pikes): at = [20, 37] is off the table. Use x from 0 to 48",
        ),
        ("[20, 30]", "[20, nan]", "line 25 (side Lion, squad Pikes): at takes 2 numbers"),
        ("count = 8", "count = 0", 'line 39 (side Boar, squad Pikes): count cannot be "0"'),
        ("count = 8", "count = true", 'line 39 (side Boar, squad Pikes): count cannot be "True"'),
        (
            "count = 8",
            "turn_limit = 8",
            'line 39 (side Boar, squad Pikes): there is no key "turn_limit" here. It belongs at',
        ),
        ("ranks = 2", 'armor = "plate"', 'line 27 (side Lion, squad Pikes): "armor" and "armour" are the same key'),
        ("count = 8", '[[side.squad]]\nname = "pikes"', "line 40 (side Boar, squad pikes): this side already has"),
        ('tie = "misses"', 'tie = "mises"', 'line 13 (rulings): tie cannot be "mises". Did you mean "misses"?'),
        ('zone = "hill"', 'zone = "hil"', 'line 20 (side Lion): there is no zone "hil". Did you mean "hill"?'),
        ('slay = "Sir J. Doe"', 'slay = "Sir Doe"', 'line 32 (side Lion, objective 1): Boar has no squad "Sir Doe"'),
        ("turns = 3", "count = 3", "line 48 (side Boar, objective 1): count goes with reach"),
        ("[20, 10, 8, 6]", "[20, 10, 30, 6]", "line 16 (zones): hill runs off the table"),
        ('winner = "Boar"', 'winner = "Bore"', 'line 6: there is no side "Bore"'),
        ('"skirmish"', '"skirmsh"', 'line 3: there is no ruleset "skirmsh". Did you mean "skirmish"?'),
        ("table = [48, 36]", 'map = "frod.tmx"', 'line 4: there is no file "frod.tmx". Did you mean "ford.tmx"?'),
        ("turn_limit = 20", 'map = "ford.tmx"', "line 4: give either a map"),
        ("format = 1", "format = 2\nweather = 1", "line 1: this file has format 2, and this release"),
        (
            '"light"',
            "light",
            'line 28: `armour = light` is not TOML (invalid value). Put text in quotes: armour = "light".',
        ),
        ('"light"', "“light”", "line 28: `armour = “light”` is not TOML (invalid value). Use straight quotes"),
    ],
)
def test_one_slip_gives_one_fault_with_its_place_and_mend(load, old, new, fault):
    (message,) = refusal_of(load, SCENARIO.replace(old, new)).splitlines()
    assert message.startswith(f"s.toml, {fault}")


def test_the_faults_of_every_file_are_reported_at_once(load, tmp_path):
    (tmp_path / "levy.csv").write_text(ROSTER.replace("false", "true"), encoding="utf-8")
    text = HOUSED.replace("table = [48, 36]", 'map = "x.tmx"').replace('zone = "hill"', 'roster = "levy.csv"')
    text = text.replace("count = 8", 'count = -8\nweapon = "morning star"')
    with pytest.raises(BadInput) as caught:
        load(text, "tei=1", house=HOUSE_RULES.replace("normal", "nromal"))
    assert [(fault.file, fault.place) for fault in caught.value.faults] == [
        ("s.toml", "line 5"),
        ("house.toml", "line 5"),
        ("levy.csv", "row 3 (Húscarls)"),
        ("s.toml", "line 40 (side Boar, squad Pikes)"),
        ("s.toml", "--set tei=1"),
    ]


def test_a_squad_that_cannot_be_set_out_is_traced_to_its_line(load, tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "tiled")
    text = SCENARIO.replace("table = [48, 36]", r'map = "Tiled\plain.tmx"').replace("[20, 30]", "[14, 8]")
    assert refusal_of(load, text) == "s.toml, line 25 (side Lion, squad Pikes): it stands in water. Move it."


def test_a_map_beside_the_scenario_comes_before_a_shipped_one(load, tmp_path):
    assert load(SCENARIO, "map=green").map == "green.tmx"
    shutil.copytree(SAMPLES / "art", tmp_path / "art")
    shutil.copy(SAMPLES / "plain.tmx", tmp_path / "green.tmx")
    assert load(SCENARIO, "map=green", "Lion.Pikes.at=").map == str(tmp_path.resolve() / "green.tmx")


def test_the_terrain_table_names_layers(load):
    text = SCENARIO.replace("table = [48, 36]", 'map = "green.tmx"') + '[terrain]\nGround = "rough"\n'
    assert load(text).terrain.areas()["rough"] > 1000
    assert 'no layer "Grond". Did you mean "ground"?' in refusal_of(load, text.replace("Ground", "Grond"))


def test_an_editors_unsaved_document_is_validated_and_left_alone(tmp_path):
    document = tomlkit.parse(SCENARIO)
    document["side"][0]["squad"][0]["count"] = 12
    before = copy.deepcopy(document.unwrap())
    for data in (document, document.unwrap()):
        scenario = validate(Document(data), tmp_path, REGISTRY, ["turn_limit=9"])
        assert (scenario.figures, type(scenario.title), data) == (21, str, before)
    document["side"][1]["squad"][0]["count"] = "many"
    assert refusal_of(validate, Document(document), tmp_path, REGISTRY).startswith("side Boar, squad Pikes: count")


def test_a_squad_or_an_objective_that_comes_too_late_draws_a_warning(load):
    warnings = []
    load(SCENARIO, "turn_limit=1", warn=warnings.append)
    assert ["after the turn limit" in warnings[0], "never be gained" in warnings[1]] == [True, True]


def test_settings_reach_every_part(load):
    scenario = load(
        SCENARIO,
        *("tie=stuns", "rulings.break_point=20", "Turn Limit = 7", "table=60x40", "zones.hill=0,0,5,5"),
        *("lion.pikes.count=3", "Lion.Pikes.count=12", "Sir J. Doe.at=4,5.5", "Boar.zone=hill", "Lion.Pikes.armor="),
        *("tables.weapons.pike.normal=2", "tables.moves.foot.2=9", "tables.weapons.Battle Axe.two_handed=no"),
    )
    lion, boar = scenario.sides
    assert (scenario.rulings, scenario.turn_limit) == ({"tie": "stuns", "break_point": 20}, 7)
    assert (scenario.terrain.width, scenario.terrain.zones["hill"][2], boar.zone) == (60, (5, 5), "hill")
    assert (lion.squads[0].count, lion.squads[0].keys["armour"], boar.squads[0].count) == (12, "none", 8)
    assert boar.squads[1].at == (4, 5.5)
    assert scenario.tables["weapons"]["pike"] == {"normal": 2, "two_handed": True}
    assert (scenario.tables["moves"]["foot"], scenario.tables["weapons"]["battle-axe"]["two_handed"]) == ([6, 9], False)


def test_a_setting_reaches_a_rosters_squad(load, tmp_path):
    (tmp_path / "levy.csv").write_text(ROSTER, encoding="utf-8")
    squads = load(SCENARIO, "Lion.roster=levy.csv", "Fyrd.count=2").sides[0].squads
    assert [(squad.name, squad.count) for squad in squads] == [("Pikes", 10), ("Fyrd", 2), ("Húscarls", 6)]


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("Pikes.count=3", "this could mean Lion.Pikes.count or Boar.Pikes.count"),
        ("Lion.Pikes.cuont=3", 'Did you mean "Lion.Pikes.count"?'),
        ("Dragons.count=3", "The squads are Pikes, Sir J. Doe."),
        ("Lion.Pikes.count=lots", 'count cannot be "lots"'),
        ("Lion.Pikes.shield=yes", "a pike needs both hands"),
        ("tie", "write KEY=VALUE"),
        ("tables.weapons.pkie.normal=1", 'weapons has no "pkie". Did you mean "pike"?'),
        ("tables.weapons.pike=1", "weapons.pike is a table"),
        ("tables.weapons.pike.normal=1.5", "a weapon needs a whole number"),
    ],
)
def test_a_bad_setting_is_named(load, setting, words):
    (message,) = refusal_of(load, SCENARIO, setting).splitlines()
    assert message.startswith(f"s.toml, --set {setting}: ")
    assert words in message


def test_house_rules_change_numbers_and_add_entries(load):
    scenario = load(HOUSED, "Boar.Pikes.weapon=morningstar", "Boar.Pikes.armour=Brigandine")
    expected = RULES.tables()
    expected["armour"]["brigandine"] = 2
    expected["weapons"] |= {
        "pike": {"normal": 2, "two_handed": True},
        "morning-star": {"normal": 2, "two_handed": False},
    }
    assert scenario.tables == expected
    assert scenario.sides[1].squads[0].keys["weapon"] == "morning-star"


@pytest.mark.parametrize(
    ("house", "fault"),
    [
        ("[wepons.pike]\nnormal = 2", 'line 1: the rules have no table "wepons". Did you mean "weapons"?'),
        ("[weapons.pike]\nnormall = 2", 'line 2: weapons.pike has no "normall". Did you mean "normal"?'),
        ("[weapons.pike]\nnormal = inf", 'line 2: weapons.pike.normal cannot be "inf"'),
        ("[armour]\nplate = 3\n[weapons.flail]\ntwo_handed = true", "line 3: weapons.flail.normal: a weapon needs"),
        ("[armour]\nbronze = 1999-01-01", "line 2: armour.bronze takes text"),
        ('ruleset = "barsoom"', "line 1: these house rules are for barsoom, not skirmish"),
        ("format = 7", "line 1: this file has format 7"),
    ],
)
def test_bad_house_rules_are_refused_by_line(load, house, fault):
    (message,) = refusal_of(lambda: load(HOUSED, house=house)).splitlines()
    assert message.startswith(f"house.toml, {fault}")
