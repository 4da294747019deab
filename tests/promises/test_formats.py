"""The files in format-1 and kept are as releases wrote them. They are never edited, and must always be read."""

import json
import shutil
from pathlib import Path

import pytest

import game
from game.terrain_box.reading import open_landscape
from game.ui.settings import Settings
from tests.files import commands
from tests.promises.surface import SAMPLES

shell = commands.shell
KEPT = SAMPLES.with_name("kept")

LEVY = [
    {"name": "Fyrd", "count": 2, "armour": "none", "weapon": "spear", "shield": "standard", "at": [2, 4]},
    {"name": "Húscarls", "count": 1, "armour": "medium", "weapon": "battle-axe", "shield": "none"},
]
FLAILS = {"name": "Flails", "count": 2, "at": [10, 8], "facing": 90, "ranks": 1, "armour": "light", "weapon": "flail"}
SCENARIO = {
    **{"title": "Gué à l'aube", "ruleset": "skirmish", "turn_limit": 3, "limit_winner": "Boar", "visibility": 40},
    **{"table": [24, 16], "terrain": {"rough": 8, "road": 16, "woods": 4}, "elevation": {"1": 16}},
    "rulings": {"tie": "misses"},
    "zones": {"hill": [[10, 0], [14, 0], [14, 4], [10, 4]]},
    "sides": [
        {
            **{"name": "Lion", "zone": "west", "squads": [FLAILS, *LEVY]},
            "objectives": [{"kind": "slay", "squad": "Reeve"}, {"kind": "reach", "zone": "east", "count": 3}],
        },
        {
            **{"name": "Boar", "zone": "east", "squads": [{"weapon": "pike"}, {"armour": "plate", "arrives": 3}]},
            "objectives": [{"kind": "defeat", "squad": "Fyrd"}, {"kind": "hold", "zone": "hill", "turns": 3}],
        },
    ],
}
MEANINGS = {
    "scenario.toml": SCENARIO,
    "finished.battle": SCENARIO | {"seed": 1, "players": ["captain", "captain"]},
    "levy.csv": {"squads": LEVY},
    "levy.xlsx": {"squads": LEVY},
    "house.toml": {"ruleset": "skirmish", "changes": {"weapon.flail.charge": 2, "weapon.flail.points": 2}},
    "field.tmx": {"table": [24, 16], "terrain": {"open": 360, "rough": 8, "road": 16}, "elevation": {"1": 16}},
}


def pared(found, like):
    """What was found, without the keys that have been added since."""
    if isinstance(found, dict) and isinstance(like, dict):
        return {key: pared(found[key], like[key]) for key in like if key in found}
    if isinstance(found, list) and isinstance(like, list) and len(found) == len(like):
        return list(map(pared, found, like))
    return found


@pytest.mark.parametrize("name", MEANINGS)
def test_a_file_means_what_it_meant(shell, name):
    status, out, err = shell.run("check", SAMPLES / name, "--json")
    assert (status, err) == (0, "")
    assert pared(json.loads(out), MEANINGS[name]) == MEANINGS[name]


def test_a_record_tells_what_it_told_and_can_be_exported(shell):
    told = json.loads((SAMPLES / "finished.json").read_text(encoding="utf-8"))
    # The first release told the Reeve, who arrives in turn 3, under turn 2.
    second, third = told["turns"][2:4]
    third["events"].insert(0, second["events"].pop() | {"phase": "Orders"})
    next(piece for piece in second["pieces"] if piece["name"] == "Reeve")["alive"] = False
    assert pared(game.replay(SAMPLES / "finished.battle"), told) == told
    assert shell.run("replay", SAMPLES / "finished.battle", "--html", "old.html")[0] == 0
    assert told["outcome"]["digest"] in Path("old.html").read_text(encoding="utf-8")


def test_the_settings_are_read_and_newer_ones_are_kept_with_a_warning(home):
    stored = json.loads((SAMPLES / "settings.json").read_text())
    home.mkdir()
    shutil.copy(SAMPLES / "settings.json", home)
    settings = Settings()
    assert ({"format": 1} | {name: settings[name] for name in list(stored)[1:]}, settings.complaint) == (stored, "")
    newer = stored | {"format": 999, "music": True}
    (home / "settings.json").write_text(json.dumps(newer))
    settings = Settings()
    assert "format 999" in settings.complaint and settings.put("speed", "slow")
    assert json.loads((home / "settings.json").read_text()) == newer | {"speed": "slow"}


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("scenario.toml", "format = 1", "format = 999\nweather = true"),
        ("house.toml", "format = 1", "format = 999\nweather = true"),
        ("levy.csv", ",1\n", ",999\n"),
        ("finished.battle", '"format":1', '"format":999,"weather":true'),
    ],
)
def test_a_newer_file_is_refused_as_that_and_nothing_else(shell, name, old, new):
    Path(name).write_text((SAMPLES / name).read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    (message,) = shell.refusal("check", name).splitlines()
    assert message.startswith(name) and "format 999" in message and "newer" in message


def test_a_kept_army_has_its_arms_its_budget_and_its_squads():
    army = game.show_army(KEPT / "army.csv")
    meant = {"name": "Purple Quarters Band", "colour": "purple", "emblem": "quarters", "budget": 200, "figures": 29}
    assert pared(army, meant) == meant
    huscarls = {"armour": "heavy", "weapon": "battle-axe", "skill": "crack", "leader": True}
    assert [squad["count"] for squad in army["squads"]] == [8, 5, 5, 4, 7]
    assert pared(army["squads"][1]["keys"], huscarls) == huscarls


def test_a_laid_map_has_its_ground_and_can_still_be_changed_in_the_terrain_box(shell):
    path = KEPT / "laid.tmx"
    ground = {"open": 748, "road": 200, "ford": 18, "woods": 45, "water": 47, "wall": 22}
    found = shell.json("check", path)
    assert (found["table"], found["terrain"], len(found["zones"])) == ([36, 30], ground, 5)
    opened = open_landscape(path)
    assert [len(opened.land.of(kind)) for kind in ("river", "road", "zone")] == [1, 1, 5] and opened.own


def test_a_scenario_has_its_arms_plans_missions_and_troop_types(shell):
    guard = {"count": 2, "weapon": "battle-axe", "leader": True, "names": ["Niall", "Oisín"], "wounds": "0; 1"}
    carry = {"kind": "carry", "zone": "east camp", "to": "pen", "count": 2, "points": 3}
    kerns = {"colour": "green", "emblem": "boar", "temper": "rash"}
    kerns |= {"squads": [guard | {"plan": "hold", "post": "pen", "until": "near"}]}
    kerns |= {"objectives": [carry, {"kind": "escape", "zone": "east", "squad": "Guard"}]}
    watch = {"colour": "#2860c8", "squads": [{"arrives": "2-4", "plan": "advance", "post": "Guard"}]}
    meant = {"rulings": {"arrows": 6, "fog": True, "morale": True}, "zones": {"pen": [[4, 2], [10, 2], [7, 8]]}}
    meant |= {"sides": [kerns, watch | {"objectives": [{"kind": "burn", "zone": "pen"}]}]}
    assert pared(shell.json("check", KEPT / "scenario.toml"), meant) == meant
    changes = {"type.dragon": False, "type.gallowglass.role": "guard", "theme.irish.javelins": 60}
    assert pared(shell.json("check", KEPT / "house.toml")["changes"], changes) == changes


def test_a_campaigns_definition_begins_a_campaign(tmp_path):
    begun = game.new_campaign(KEPT / "definition.toml", tmp_path / "war.campaign", seed=1)
    assert (begun["title"], begun["silver"], len(begun["warband"]), len(begun["rivals"])) == ("The Marches", 50, 21, 3)


def test_a_packed_record_under_fog_shows_what_it_showed():
    """It is of kept/scenario.toml, packed as a large battle is. The numbers are those of the same battle unpacked."""

    def told(side):
        turns = game.replay(KEPT / "packed.battle", seen_by=side)["turns"]
        return [(sum(p["alive"] for p in t["pieces"]), sum(sum(e["dice"]) for e in t["events"])) for t in turns]

    assert told(None) == [(2, 0), (2, 0), (2, 0), (3, 38)]
    assert told("Watch") == [(0, 0), (0, 0), (2, 0), (3, 38)]
