import json
from pathlib import Path

import PIL.Image
import pytest

from tests.files import commands
from tests.files.drafts import SAMPLES, filled, properties, thing, things, write_map
from tests.manual.pages import example

shell = commands.shell


def test_a_map(shell):
    expected = json.loads((SAMPLES / "expected.json").read_text())
    answer = shell.json("check", SAMPLES / "json.tmj")
    assert {key: answer[key] for key in expected} == expected
    status, out, _ = shell.run("check", SAMPLES / "json.tmj")
    assert (status, '32" by 16"' in out, ["woods", "15"] in [line.split() for line in out.splitlines()]) == (
        0,
        True,
        True,
    )


def test_an_unmarked_map_says_how_to_mark_it_apart_from_its_json(shell, tmp_path):
    status, out, err = shell.run("check", write_map(tmp_path, ""), "--json")
    assert (status, json.loads(out)["terrain"], "In Tiled, give" in err) == (0, {"open": 64}, True)


def test_a_maps_damaged_image_is_found(shell, tmp_path):
    path = write_map(tmp_path, filled(1))
    image = tmp_path / "art/tiles.png"
    image.write_bytes(image.read_bytes()[:60])
    assert "tiles.png: this image is damaged" in shell.refusal("check", path)


def test_a_roster_has_its_defaults_filled_in(shell):
    Path("bows.tsv").write_text("Name\tCount\tBow\tArmor\nYeomen\t14.0\tLong Bow\t\n")
    (squad,) = shell.json("check", "bows.tsv")["squads"]
    given = {"name": "Yeomen", "count": 14, "bow": "longbow"}
    defaults = {"weapon": "club", "armour": "none", "shield": "none", "skill": "line", "berserk": False, "attack": 0}
    assert squad.items() >= (given | defaults).items()
    assert "at" not in squad


def test_a_roster_of_another_ruleset(shell):
    Path("guard.csv").write_text("name,quality\nGuard,ELITE\n")
    assert shell.json("check", "guard.csv", "--ruleset", "Barsoom")["squads"][0]["quality"] == "elite"
    assert 'Did you mean "barsoom"?' in shell.refusal("check", "guard.csv", "--ruleset", "barsom")


def test_an_impossible_figure_in_a_roster(shell):
    Path("levy.csv").write_text("The levy\n\nname,weapon,shield\nFyrd,battle axe,standard\n")
    assert shell.refusal("check", "bridge.toml", "--set", "Lion.roster=levy.csv").startswith(
        "levy.csv, row 4 (Fyrd): a battle-axe needs both hands"
    )


def test_a_scenario_with_a_roster_and_house_rules(shell):
    settings = [f"--set={each}" for each in ("house_rules=house.toml", "Lion.roster=levy.csv", "Huscarls.weapon=flail")]
    answer = shell.json("check", "bridge.toml", *settings)
    assert (answer["figures"], answer["table"], answer["rulings"]["break_point"]) == (10 + 14 + 6 + 12, [96, 72], 25)
    assert [squad["weapon"] for squad in answer["sides"][0]["squads"]] == ["pike", "spear", "flail"]
    out = shell.run("check", "bridge.toml", *settings)[1]
    assert "House rules: weapon.pike.normal = 2" in out
    assert "Objective: hold the bridge alone for 3 turns" in out


def test_a_squad_in_the_river_is_refused_at_its_line(shell):
    Path("wet.toml").write_text(Path("bridge.toml").read_text().replace("[40, 36]", "[46, 20]"))
    assert shell.refusal("check", "wet.toml").startswith(
        "wet.toml, line 17 (side Lion, squad Pikes): at = [46, 20] is on water"
    )


def test_house_rules(shell):
    changes = shell.json("check", "house.toml")["changes"]
    assert (changes["weapon.pike.normal"], changes["weapon.flail.charge"], len(changes)) == (2, 2, 5)
    Path("house.toml").write_text("[weapon.pike]\nnormal = 2\n\n[weapon.flail]\nnormal = 1\n")
    assert shell.refusal("check", "house.toml").startswith("house.toml, line 4: weapon.flail.charge: ")


def test_from_an_empty_map_to_a_battle_and_its_record(shell, tmp_path):
    PIL.Image.new("RGB", (2304, 1728), "olive").save("mat.jpg")
    shapes = things(
        thing("<ellipse/>", type="woods", x=960, y=96, width=384, height=288),
        thing(properties(elevation=1), x=960, y=1200, width=384, height=288),
        thing(type="zone", name="west", x=0, y=0, width=576, height=1728),
        thing(type="zone", name="east", x=1728, y=0, width=576, height=1728),
    )
    body = f'<imagelayer><image source="mat.jpg"/></imagelayer>{shapes}'
    write_map(tmp_path, body, "meadow.tmx", "", width=48, height=36, tilewidth=48, tileheight=48)
    Path("meadow.toml").write_text(example("docs/maps.md", "The Meadow"))
    fought = shell.json("fight", "meadow.toml", "--seed=1", "--set=turn_limit=2", "--record=first.battle")
    answer = shell.json("check", "first.battle")
    assert (answer["kind"], answer["outcome"]["digest"], answer["elevation"]) == ("record", fought["digest"], {"1": 48})
    assert "a record of The Meadow" in shell.run("check", "first.battle")[1]


def test_a_users_text_cannot_repaint_the_terminal(shell):
    Path("levy.csv").write_text("name,count\n\x1b[2J[bold]Fyrd,2\n" + "".join(f"Levy {n},2\n" for n in range(20)))
    out = shell.run("check", "levy.csv")[1]
    assert ("\x1b" in out, "[bold]Fyrd" in out) == (False, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["gone.csv"], "gone.csv: there is no such file"),
        (["gone.tmx"], "gone.tmx: there is no such file"),
        (["."], "there is no such scenario or file"),
        (["mat.jpg"], "name it as a scenario"),
        ([SAMPLES / "art/ground.tsx"], "not a Tiled map"),
        (["levy.csv", "--set", "tie=misses"], "--set changes a scenario"),
    ],
)
def test_the_wrong_file_is_refused(shell, arguments, words):
    assert words in shell.refusal("check", *arguments)


@pytest.mark.parametrize(
    ("sheet", "status", "words"),
    [
        ("name,Strength\nFyrd,14\n", 0, 'If this says how many, head it "count".'),
        ("name,weapon\nFyrd,longbow\n", 2, "That is a choice of bow"),
        ("name,x,y\nFyrd,#REF!,12\n", 2, "its x is the error #REF!"),
        ("name,count,format,wepon\nFyrd,14,2,pike\n", 2, "row 2: this file has format 2"),
        ("name,count,Format\nFyrd,14,line\n", 0, '"Format" is no key'),
    ],
)
def test_a_roster_as_a_newcomer_types_it_gets_its_mend(shell, tmp_path, sheet, status, words):
    (tmp_path / "new.csv").write_text(sheet)
    found, _, err = shell.run("check", "new.csv")
    assert (found, len(err.splitlines())) == (status, 1) and words in err


def test_a_shape_that_marks_nothing_is_listed(shell, tmp_path):
    shapes = "".join(
        f'<object id="1" name="{n}" type="{n}" x="0" y="0" width="9" height="9"/>' for n in ("woods", "forest")
    )
    size = 'width="9" height="9" tilewidth="8" tileheight="8"'
    (tmp_path / "new.tmx").write_text(f'<map orientation="orthogonal" {size}><objectgroup>{shapes}</objectgroup></map>')
    listed = shell.run("check", "new.tmx")[1].partition("mark nothing")[2].partition("\n")[2]
    assert "forest" in listed and "woods" not in listed
    assert "looks like a map" in shell.refusal("fight", "new.tmx")


def test_a_setting_that_names_only_a_squad_is_shown_a_key(shell):
    assert '"Pikes.count"' in shell.refusal("check", "bridge.toml", "--set", "Pikes=12")
