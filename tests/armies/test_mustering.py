import csv
from collections import Counter
from pathlib import Path

import pytest

import game
from game.armies.army import cost
from game.armies.keeping import armoury_for
from game.armies.mustering import muster_army, muster_enemy
from game.rules import RULESETS
from tests.files import commands

shell = commands.shell
NEW = ("army", "new", "--points", 400, "--seed", 1, "--out")


@pytest.mark.parametrize("name", RULESETS)
@pytest.mark.parametrize("points", [250, 700, 5000])
def test_every_theme_spends_nearly_all_of_its_budget(name, points):
    armoury = armoury_for(RULESETS[name])
    for seed, theme in enumerate(armoury.troops.themes):
        army = muster_army(armoury, points, seed, theme)
        assert points - 30 < army.points(armoury) <= points
        assert {row["type"] for row in army.squads} <= set(armoury.troops.themes[theme])
        assert len({row["name"] for row in army.squads}) == len(army.squads)
        assert sum(row.get("leader") is True for row in army.squads) == (name in ("skirmish", "barsoom"))


def test_a_themes_shares_are_kept_on_average():
    armoury, spent = armoury_for(RULESETS["skirmish"]), Counter()
    for seed in range(40):
        for row in muster_army(armoury, 2000, seed, "cantons").squads:
            spent[row["type"]] += cost(row, armoury) / (40 * 2000) * 100
    assert spent == pytest.approx({"pikes": 35, "halberds": 25, "crossbows": 30, "hobilars": 10}, abs=5)


def test_an_enemy_is_near_the_points_and_of_another_colour():
    armoury = armoury_for(RULESETS["skirmish"])
    enemies = [muster_enemy(armoury, 333, seed, "red") for seed in range(40)]
    assert all(326 <= army.points(armoury) <= 333 and army.colour not in ("red", "crimson") for army in enemies)
    assert len({tuple(row["type"] for row in army.squads) for army in enemies}) > 10


@pytest.mark.parametrize("flags", [(), ("--ruleset", "mail-and-steel"), ("--house-rules", "historical")])
def test_a_mustered_roster_reads_back_as_it_was_told(shell, flags):
    told = shell.json(*NEW, "host.csv", *flags)
    assert shell.json("army", "show", "host.csv") | {"seed": 1} == told
    status, out, err = shell.run("check", "host.csv")
    assert (status, err) == (0, "") and float(out.split()[-1]) == told["points"]
    rows = list(csv.DictReader(Path("host.csv").read_text().splitlines()))
    assert [(row["name"], int(row["count"])) for row in rows] == [(s["name"], s["count"]) for s in told["squads"]]


def test_the_seed_fixes_the_army_and_the_api_gives_the_same(shell):
    assert shell.json(*NEW, "host.csv") == game.new_army(400, seed=1) != game.new_army(400, seed=2)
    assert game.show_army("host.csv")["figures"] == game.new_army(400, seed=1)["figures"]


def test_it_replaces_only_its_own_file(shell):
    before = Path("levy.csv").read_text()
    assert "--overwrite" in shell.refusal(*NEW, "levy.csv")
    assert "being read" in shell.refusal("army", "show", "levy.csv", "--html", "levy.csv", "--overwrite")
    assert "--overwrite" in shell.refusal(*NEW, "host.csv", "--html", "bridge.toml")
    assert Path("levy.csv").read_text() == before and not Path("host.csv").exists()
    assert shell.json(*NEW, "host.csv") == shell.json(*NEW, "host.csv")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--points", 0), "from 1 to 100,000"),
        (("--points", 100_001), "from 1 to 100,000"),
        (("--points", 1), "buy nobody"),
        (("--theme", "vikng"), 'Did you mean "viking"?'),
        (("--ruleset", "chess"), "There is no ruleset"),
        (("--out", "host.xlsx"), "ends in .csv"),
        (("--house-rules", "historical", "--ruleset", "barsoom"), "are for skirmish"),
    ],
)
def test_what_cannot_be_mustered_is_refused(shell, flags, message):
    assert message in shell.refusal(*NEW, "host.csv", *flags)


def test_a_page_shows_the_army_and_its_text_stays_text(shell):
    Path("own.csv").write_text("name,count,weapon,names,army\n<b>Fyrd</b>,14,spear,<u>Gyrth,<script>x</script>\n")
    points = shell.json("army", "show", "own.csv", "--html", "own.html")["points"]
    page = Path("own.html").read_text()
    assert "&lt;b&gt;Fyrd" in page and "&lt;script&gt;" in page and "&lt;u&gt;Gyrth" in page and "<script" not in page
    assert page.count("<i></i>") == 14 and f"for {points:g} points" in page and page.count("data:image/png") == 2
