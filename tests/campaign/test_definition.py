"""A definition as people change it: it reads the same, or the fault is placed and mended."""

import pytest

from game.campaign.definition.reading import load_definition
from game.campaign.saving import read_save
from game.rules import RULESETS
from tests.campaign.little import MARCHES
from tests.files import commands

shell = commands.shell
TEXT = MARCHES.read_text(encoding="utf-8")


def edited(folder, old, new):
    assert old in TEXT
    (folder / "own.toml").write_text(TEXT.replace(old, new, 1), encoding="utf-8")
    return TEXT[: TEXT.index(old)].count("\n") + 1


@pytest.mark.parametrize(
    ("old", "new", "mend"),
    [
        ("most = 40", "mots = 40", 'Did you mean "most"?'),
        ("most = 40", "most = 10", "starts with 21"),
        ("trade_in = 0.5", "trade_in = 5", "a number from 0 to 1"),
        ('leader = "household"', 'leader = "housheold"', 'Did you mean "household"?'),
        ('leader = "household"', 'leader = "dragon"', "takes no dragon"),
        ('weapon = "halberd", skill = "green"', 'weapon = "halbard", skill = "green"', 'Did you mean "halberd"?'),
        ('weapon = "halberd", skill = "green"', 'weapon = "halberd", shield = "tower"', "needs both hands"),
        ("pike = 9", "flail = 9", "There is no weapon"),
        ("arrows = 3", 'arrows = "few"', "a whole number"),
        ("arrows = 3", "arows = 3", 'Did you mean "arrows"?'),
        ('"west road" = [0, 14, 4, 20]', '"west road" = [0, 34, 4, 20]', "within the table"),
        ('burn = "east camp"', 'burn = "east cmap"', 'Did you mean "east camp"?'),
        ('{ slay = "wards" }', '{ slay = "chief" }', "has no chief"),
        ("Foragers at $place", "Foragers at $plaec", 'Did you mean "place"?'),
        ('aim = "weaken"', 'aim = "waeken"', 'Did you mean "weaken"?'),
        ('emblems = ["dragon"]', 'emblems = ["wyvern"]', "There is no emblem"),
        ('aim = "easy"', 'chief = true\naim = "easy"', "who have no chief"),
        ("waiting = [2, 4]", "waiting = [4, 2]", "least to the greatest"),
        ("[country.river]", "[country.swamp]", "no kind of country"),
        ("format = 1", "format = 2", "Install a newer release"),
        ('campaign = "The Marches"', 'campaign = " "', "1 to 80 characters"),
        ("silver = 50", "silver = ", "is not TOML"),
    ],
)
def test_a_fault_gets_the_file_the_line_and_the_mend(shell, tmp_path, old, new, mend):
    line = edited(tmp_path, old, new)
    told = shell.refusal("check", "own.toml")
    assert any(f"own.toml, line {line}" in fault and mend in fault for fault in told.splitlines()), told
    assert shell.refusal("campaign", "new", "own.toml", "--out", "a.campaign") == told
    assert not (tmp_path / "a.campaign").exists()


def test_one_that_could_stall_is_refused(shell, tmp_path):
    edited(tmp_path, 'aim = "seat"\nbeast = true', 'aim = "take"\nbeast = true')
    assert 'No job with aim = "seat" can be fought in farmland against a beast' in shell.refusal("check", "own.toml")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("most = 40", 'Most = "40"'),
        ("trade_in = 0.5", '"trade in" = "0.5"'),
        ('armour = "medium", shield', 'armor = "Medium", shield'),
        ('weapon = "battle-axe", skill = "line"', 'weapon = "Battle Axe", skill = "LINE"'),
        ("[troop]\nhousehold", "[Troop]\nHousehold"),
        ('leader = "household"', 'leader = "ｈousehold."'),
        ("fog = true", 'fog = "yes"'),
        ('burn = "east camp"', 'burn = "East_Camp"'),
        ('aim = "weaken"', 'aim = "Weaken"'),
    ],
)
def test_other_spellings_read_the_same(tmp_path, old, new):
    edited(tmp_path, old, new)
    assert load_definition(tmp_path / "own.toml", RULESETS) == load_definition("marches", RULESETS)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_so_does_a_file_from_notepad(tmp_path, encoding):
    (tmp_path / "own.toml").write_text(TEXT, encoding=encoding, newline="\r\n")
    assert load_definition(tmp_path / "own", RULESETS) == load_definition("marches", RULESETS)


def test_each_kind_of_file_is_told_from_the_others(shell):
    assert shell.json("check", "marches")["kind"] == "campaign definition"
    assert "Jobs: foragers" in shell.run("check", MARCHES)[1]
    assert "defines a campaign" in shell.refusal("fight", MARCHES)
    assert "no campaign's definition" in shell.refusal("campaign", "new", "bridge.toml", "--out", "a.campaign")
    assert 'Did you mean "marches"?' in shell.refusal("campaign", "new", "marshes", "--out", "a.campaign")
    shell.json("campaign", "new", "marches", "--out", "a.campaign")
    assert shell.json("check", "a.campaign")["kind"] == "campaign"
    assert "this is a campaign, not a battle" in shell.refusal("replay", "a.campaign")
    assert "looks like a campaign" in shell.refusal("simulate", "a.campaign")
    assert "a campaign's save" in shell.refusal("campaign", "simulate", "a.campaign")
    assert "not a saved campaign" in shell.refusal("campaign", "show", "bridge.toml")


def test_a_warbands_colour_is_spelt_as_a_scenarios_may_be(shell, tmp_path):
    shell.json("campaign", "new", "marches", "--out", "war.campaign", "--colour", "Gray")
    assert read_save(tmp_path / "war.campaign").state.colour == "grey"
