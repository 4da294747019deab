"""The start screen and what it leads to."""

import json

import pytest

from game.record.reading import read_record
from game.ui.battle.screen import BattleScreen
from game.ui.kit.dialogs import Message
from game.ui.menus.rulebook import CONTROLS
from game.ui.replay.viewer import ReplayScreen
from game.ui.settings import Settings


def test_it_shows_the_briefing_and_a_changed_ruling_reaches_the_battle(start):
    player = start()
    assert "Five gangs against two, until the bell." in player.text
    player.click("rulings")
    player.click("slush")
    player.click("type depth")
    player.type("12")
    player.press("enter")
    assert "from 0 to 9" in player.text
    player.press("ctrl+a")
    player.type("7")
    player.press("enter")
    player.press("escape")
    player.press("enter")
    assert player.screen.scenario.rulings == {"slush": True, "depth": 7}


def test_continue_takes_up_half_given_orders_and_the_last_summary(start):
    player = start()
    player.click("seed")
    player.type("887399")
    player.press("enter")
    player.press("enter")
    player.press("enter")
    player.play_on()
    player.press("1")
    player.click(player.table(20, 8), button=3)
    player.close()
    later = start()
    later.click("continue")
    assert (later.position.view.turn, later.position.cards[0].order) == (2, "Move")
    assert "Owls v Ants and Bees: 6 snowballs" in later.text


def test_save_as_asks_before_replacing_and_the_copy_opens(start, tmp_path):
    copy = tmp_path / "mine.battle"
    copy.write_text("precious")
    player = start()
    player.press("enter")
    player.press("ctrl+s")
    player.type(str(tmp_path / "mine"))
    player.press("enter")
    player.press("enter")
    assert copy.read_text() == "precious"
    player.press("enter")
    player.click("Replace")
    assert read_record(copy).scenario.title == "The School Yard"
    later = start()
    later.press("o")
    later.type(str(copy))
    later.press("enter")
    later.click("Play on")
    assert isinstance(later.screen, BattleScreen)


def test_replays_lists_a_battle_and_opens_the_viewer(start):
    player = start()
    player.press("enter")
    player.press("escape")
    player.click("Leave the battle")
    player.press("r")
    player.click("watch 0")
    assert isinstance(player.screen, ReplayScreen)


def test_a_faulty_scenario_shows_its_fault_and_cannot_be_begun(start, home):
    path = home / "scenarios" / "yard.toml"
    path.write_text(path.read_text().replace("count = 3", "cuont = 3"))
    player = start()
    assert 'Did you mean "count"?' in player.text.replace("\n", " ")
    player.press("enter")
    assert len(player.app.stack) == 1


def test_a_damaged_record_is_refused_by_name(start, home):
    (home / "scenarios" / "torn.battle").write_bytes(b"\xff\x00 not a record")
    player = start()
    player.press("o")
    player.click("files: 0")
    player.press("enter")
    assert isinstance(player.screen, Message)
    assert "torn.battle" in player.screen.text


def test_a_setting_outlasts_the_window_and_keeps_what_it_does_not_know(start, home):
    (home / "settings.json").write_text('{"format": 2, "music": "lutes"}')
    player = start()
    player.press("s")
    player.click("speed >")
    assert Settings().speed == 2.0
    assert json.loads((home / "settings.json").read_text()) == {"format": 2, "music": "lutes", "speed": "fast"}
    assert [path.name for path in home.glob("settings*")] == ["settings.json"]


@pytest.mark.parametrize("text", ["", "[1]", "{", '{"speed": ["warp"]}', '{"speed": "warp"}', "[" * 100_000])
def test_damaged_settings_give_the_defaults_and_say_so(home, text):
    home.mkdir()
    (home / "settings.json").write_text(text)
    assert Settings()["speed"] == "normal"
    assert Settings().complaint.startswith("settings.json")


def test_settings_that_cannot_be_stored_still_hold(home):
    home.write_text("a file is in the folder's place")
    settings = Settings()
    assert not settings.put("speed", "slow")
    assert settings["speed"] == "slow"


def test_a_later_release_s_settings_are_used_and_kept(home):
    home.mkdir()
    (home / "settings.json").write_text('{"format": 2, "speed": "fast", "sound": true}')
    settings = Settings()
    assert "newer Inchfield (format 2)" in settings.complaint
    settings.put("names", False)
    assert json.loads((home / "settings.json").read_text()) == {
        "format": 2,
        "speed": "fast",
        "sound": True,
        "names": False,
    }


def test_the_rulebook_is_searched_by_typing(start):
    player = start()
    player.press("f1")
    player.type("duck")
    assert "A lone child may duck" in player.text
    assert "hits on a 4" not in player.text


def test_the_manual_gives_the_controls_that_the_window_does(request):
    assert CONTROLS.read_text("utf-8") in (request.config.rootpath / "docs" / "playing.md").read_text("utf-8")
