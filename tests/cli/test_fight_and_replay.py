import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from game import rules
from game.cli import main
from game.core.shipped import MAPS
from game.play.players import COMPUTERS
from game.record.reading import read_record
from tests.record.brawl import RULES, BrawlRules, fought, recorded

SCENARIO = """
format = 1
title = "A Meeting"
ruleset = "skirmish"
map = "green.tmx"
house_rules = "house.toml"
turn_limit = 6

[[side]]
name = "Lion"
[[side.squad]]
name = "<b>x</b>"
count = 4
at = [20, 18]
armour = "light"

[[side]]
name = "[red]"
[[side.squad]]
name = "=1+1"
count = 4
at = [27, 18]
"""


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        with pytest.raises(SystemExit) as stopped:
            main(line.split())
        printed = capsys.readouterr()
        assert (stopped.value.code or 0) == status, printed.err
        return printed

    return run


@pytest.fixture
def brawls(monkeypatch):
    monkeypatch.setattr(rules, "RULESETS", RULES)


@pytest.fixture
def meeting(tmp_path):
    """A scenario of the user's own, with its own map and house rules."""
    folder = tmp_path / "mine"
    shutil.copytree(MAPS / "tilesets", folder / "tilesets")
    shutil.copy(MAPS / "green.tmx", folder)
    (folder / "house.toml").write_text("[armour.light]\nnumber = 2\n")
    (folder / "meeting.toml").write_text(SCENARIO)
    return folder / "meeting.toml"


def test_fight_gives_one_digest_with_and_without_a_record_and_prints_its_seed(run, meeting):
    quick = json.loads(run("fight mine/meeting.toml --json").out)
    assert set(quick) >= {"winner", "reason", "turns", "survivors", "digest"}
    assert set(quick["survivors"]) == {"Lion", "[red]"}
    told = run(f"fight mine/meeting.toml --seed {quick['seed']} --record a.battle").out
    assert all(words in told for words in (f"seed {quick['seed']}", quick["digest"], "<b>x</b>", "[red]", "=1+1"))
    assert json.loads(run("replay a.battle --json").out)["outcome"] == quick


def test_a_record_outlives_its_scenario_its_map_and_its_house_rules(run, meeting, tmp_path):
    result = run("fight mine/meeting.toml --seed 2 --record a.battle --json").out
    told, whole = run("replay a.battle --rolls").out, (tmp_path / "a.battle").read_bytes()

    def still_serves():
        assert run("replay a.battle --rolls").out == told
        assert "Verified" in run("replay a.battle --verify").out
        (tmp_path / "cut.battle").write_bytes(whole[: whole.index(b"\n") + 40])
        assert run("fight cut.battle --json").out == result

    (meeting.parent / "house.toml").write_text("[armour.light]\nnumber = 12\n")
    assert run("fight mine/meeting.toml --seed 2 --json").out != result
    (meeting.parent / "green.tmx").write_text("<map/>")
    meeting.write_text(SCENARIO.replace("count = 4", "count = 9"))
    still_serves()
    shutil.rmtree(meeting.parent)
    still_serves()
    run("replay a.battle --html a.html")
    assert "data:image/jpeg" in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_a_record_is_replaced_only_when_asked_and_only_by_a_battle(run, meeting, tmp_path):
    (tmp_path / "a.battle").write_text("mine")
    assert "--overwrite" in run("fight mine/meeting.toml --record a.battle", 2).err
    run("fight mine/meeting.toml --record a.battle --overwrite --set tie=never", 2)
    assert (tmp_path / "a.battle").read_text() == "mine"
    run("fight mine/meeting.toml --record a.battle --overwrite")
    assert read_record(tmp_path / "a.battle").result


def test_a_record_that_cannot_be_written_warns_and_is_kept_in_the_data_folder(run, meeting, home):
    printed = run("fight mine/meeting.toml --record mine/house.toml/a.battle")
    assert "cannot be written" in printed.err
    assert "Digest" in printed.out
    (kept,) = (home / "records").glob("*.battle")
    assert f"Recorded in {kept}" in printed.out and read_record(kept).result


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("fight a.battle --players human,recruit", "needs the window"),
        ("fight a.battle --seed 1", "its own seed"),
        ("fight gone.battle", "no such file"),
        ("replay a", 'Did you mean "a.battle"'),
        ("simulate a.battle", "looks like a record"),
        ("fight Hedgehog", 'Did you mean "pikes"'),
        ("replay a.battle --turn 99", "turns 0 to"),
        ("replay a.battle --html a.battle", "never takes the place of a record"),
        ("replay a.battle --html x --gif x", "a file of its own"),
    ],
)
def test_bad_input_is_refused_and_the_record_is_untouched(run, brawls, tmp_path, line, words):
    fought(tmp_path / "a.battle")
    before = (tmp_path / "a.battle").read_bytes()
    printed = run(line, 2)
    assert (printed.out, (tmp_path / "a.battle").read_bytes()) == ("", before)
    assert words in printed.err


def test_an_export_replaces_an_earlier_one_but_a_roster_only_when_asked(run, brawls, tmp_path):
    fought(tmp_path / "a.battle")
    (tmp_path / "levy.csv").write_text("name,count\nFyrd,14\n")
    assert "--overwrite" in run("replay a.battle --csv levy.csv", 2).err
    assert "Fyrd" in (tmp_path / "levy.csv").read_text()
    for flags in (" --overwrite", ""):
        run(f"replay a.battle --csv levy.csv{flags}")
        assert "blow" in (tmp_path / "levy.csv").read_text()


def test_replay_json_has_the_promised_shape(run, brawls, tmp_path):
    result = fought(tmp_path / "a.battle")
    data = json.loads(run("replay a.battle --json").out)
    assert [turn["turn"] for turn in data["turns"]] == list(range(result.outcome.turns + 1))
    first = {"id": 0, "side": "Lion", "squad": "Reds", "x": 5, "y": 4, "radius": 0.5, "alive": True}
    assert data["turns"][0]["pieces"][0].items() >= first.items()
    assert sum(piece["alive"] for piece in data["turns"][-1]["pieces"]) == sum(result.survivors)
    blow = data["turns"][1]["events"][1]
    assert blow.items() >= {"kind": "blow", "actor": 2, "target": 3, "terms": [{"label": "bold", "value": 1}]}.items()
    assert blow["result"] == ("dead" if blow["dice"][0] >= 4 else "miss")


def test_names_reach_the_terminal_as_they_are_but_escape_codes_do_not(run, brawls, tmp_path):
    fought(tmp_path / "a.battle", names=("<b>x</b>", "=1+1"), sides=("[red]", "Wo\x1b[2Jlf"))
    for flags in ("", " --rolls"):
        told = run(f"replay a.battle{flags}").out
        assert all(name in told for name in ("<b>x</b>", "=1+1", "[red]"))
        assert "\x1b" not in told
    assert "+1 bold; rule B1]" in told


def test_a_cut_record_says_so_and_fight_finishes_it_in_place(run, brawls, tmp_path):
    path = tmp_path / "a.battle"
    digest = fought(path).digest
    whole = path.read_bytes()
    path.write_bytes(whole[:-1500])
    printed = run("replay a.battle --json")
    assert json.loads(printed.out)["outcome"] is None
    assert "cut short" in printed.err
    assert json.loads(run("fight a.battle --record b.battle --json").out)["digest"] == digest
    assert path.read_bytes() == whole[:-1500]
    for _ in range(2):
        assert json.loads(run("fight a.battle --json").out)["digest"] == digest
        assert path.read_bytes() == (tmp_path / "b.battle").read_bytes() == whole


def test_a_persons_game_is_finished_in_a_copy(run, brawls, tmp_path):
    before = recorded(tmp_path / "a.battle", ("human", "captain")).path.read_bytes()
    assert "a-2.battle" in run("fight a.battle").out
    assert (tmp_path / "a.battle").read_bytes() == before
    assert read_record(tmp_path / "a-2.battle").result


def test_a_failed_verify_exits_with_1(run, tmp_path, monkeypatch):
    fought(tmp_path / "a.battle")
    monkeypatch.setattr(rules, "RULESETS", {"brawl": BrawlRules(2, die=lambda face: 7 - face)})
    assert "The rules differ" in run("replay a.battle --verify", 1).out
    data = json.loads(run("replay a.battle --verify --json", 1).out)
    assert (data["verified"], data["difference"]["turn"]) == (False, 1)


def test_a_reader_that_stops_early_is_no_failed_verify(tmp_path):
    fought(tmp_path / "a.battle")
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "game", "replay", tmp_path / "a.battle"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, cwd=Path(__file__).parents[2])
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(("mode", "told"), [("never", False), ("on-demand", True)])
@pytest.mark.parametrize("line", ["simulate toll -n 1 -j 1", "fight toll --players general,recruit"])
def test_compiling_is_announced_only_if_it_will_happen(run, monkeypatch, line, mode, told):
    monkeypatch.setenv("INCHFIELD_COMPILE", mode)
    monkeypatch.setattr(rules.RULESETS["maiden-saga"], "prepare", lambda wait: False)
    monkeypatch.setitem(COMPUTERS, "general", COMPUTERS["recruit"])
    assert ("ompil" in run(f"{line} --set turn_limit=1").err) == told
