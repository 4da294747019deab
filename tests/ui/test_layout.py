"""Nothing is cut or overlapped at any size, under any ruleset."""

import pygame
import pytest

from game.core.shipped import ASSETS
from game.core.view import Card
from game.files.catalogue import catalogue
from game.rules import RULESETS
from game.ui.battle.panels.cards import Face
from game.ui.kit.canvas import Canvas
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


@pytest.mark.parametrize("size", ["whole", "short", "line"])
@pytest.mark.parametrize("state", [{}, {"morale": "shaken"}, {"unseen": True}])
@pytest.mark.parametrize("name", ["Bills", "Mosstroopers", "Knights of the Temple B"])
def test_a_card_shows_its_whole_name_whatever_is_beside_it(size, state, name):
    canvas = Canvas(pygame.Surface((1280, 720)))
    face = Face(canvas, Card(0, 0, name, 12, "light", (), "Hold", **state), 194, size, turn=1)
    box = pygame.FRect(10, 10, 194, face.height)
    face.draw(canvas, box, key="3")
    assert " ".join(words.text for words in canvas.words if words.text in name) == name
    boxes = [words.box.inflate(-1, -6) for words in canvas.words]
    assert not any(words.cut for words in canvas.words) and all(map(box.contains, boxes))
    assert all(each.collidelistall(boxes) == [n] for n, each in enumerate(boxes))


def test_the_title_the_switch_and_the_squads_keys_keep_clear_of_their_neighbours(battle, tmp_path):
    lesson = (ASSETS / "scenarios" / "lesson.toml").read_text(encoding="utf-8")
    (tmp_path / "long.toml").write_text(lesson.replace('"Watch"', '"Thorn Company"'), encoding="utf-8")
    player = battle(source=tmp_path / "long.toml", registry=RULESETS)
    boxes = {words.text: words.box for words in player.app.canvas.words}
    assert boxes["Turn 1 of 20"].left - boxes["Trouble on the Green"].right >= 24
    assert player.screen.viewport.box.contains(boxes["Overhead (F4)"]) and player.layout_faults() == []
    assert {mark.label for mark, _ in player.screen.viewport.labels} >= {"Spears", "Sergeant", "Axemen"}


def test_the_check_itself_sees_a_name_that_is_too_long(battle):
    player = battle(settings=["title=" + "Interminable " * 9])
    assert any(fault.startswith("cut:") for fault in player.layout_faults())
