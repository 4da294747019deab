"""Nothing is cut or overlapped at any size, under any ruleset."""

import pytest

from game.files.catalogue import catalogue
from game.rules import RULESETS
from game.ui.menus.start import StartScreen

SIZES = ((1920, 1080), (3840, 2160), (1024, 768), (1280, 720))
# The smallest of each ruleset's, since the rules are slow before they are compiled.
SCENARIOS = {entry.ruleset: entry.name for entry in sorted(catalogue(), key=lambda e: -e.figures) if entry.shipped}


def sound(player, sizes=SIZES):
    for size in sizes:
        player.resize(size)
        assert player.layout_faults() == [], f"{type(player.screen).__name__} at {size}"


def test_the_start_screen_and_its_dialogs(window):
    player = window(RULESETS)
    player.app.push(StartScreen(player.app))
    sound(player)
    for name in ("rulings", "seed", "Rules (F1)", "Settings (S)", "Replays and saves (R)"):
        player.click(name)
        assert len(player.app.stack) == 2
        sound(player, SIZES[::3])
        player.press("escape")


@pytest.mark.parametrize("name", SCENARIOS.values())
def test_a_battle_under_each_ruleset(battle, name):
    player = battle(source=name, registry=RULESETS)
    for _ in range(2):
        player.play_on()
        player.press("tab")
        player.hover(player.figure(max(player.position.squads)))
        assert player.layout_faults() == []
        player.press("enter")
    player.press("space")
    sound(player)


def test_the_handover_the_menu_and_the_result(battle):
    player = battle(("human", "human"))
    for step in ("ready", "Menu", "Concede", "Concede"):
        sound(player, SIZES[::3])
        player.click(step)
    sound(player)
    assert "Victory" in player.text


def test_the_check_itself_sees_a_name_that_is_too_long(battle):
    player = battle(settings=["title=" + "Interminable " * 9])
    assert any(fault.startswith("cut:") for fault in player.layout_faults())
