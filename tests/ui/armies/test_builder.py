"""Building armies and bringing them to battle, with the mouse alone."""

import random

import pytest

from game.armies.keeping import kept_armies
from game.core.shipped import SCENARIOS
from game.lab.quick import battle as quick_battle
from game.rules import RULESETS
from game.ui.armies.builder import ArmyBuilder
from game.ui.kit.file_dialog import FileDialog
from game.ui.menus.start import StartScreen


@pytest.fixture
def player(window, monkeypatch):
    monkeypatch.setenv("INCHFIELD_COMPILE", "never")
    driver = window(RULESETS)
    driver.app.push(StartScreen(driver.app))
    driver.settle()
    return driver


def click(driver, *names):
    for name in names:
        driver.click(name)


def fielded(driver, side):
    return [(squad.name, squad.count) for squad in driver.screen.record.scenario.sides[side].squads]


def kept():
    return kept_armies(RULESETS)[0].army


def test_an_army_is_built_kept_and_fought_with_in_two_battles(player):
    click(player, "Armies (A)", "recruit pikes", "recruit knights", "squad 1 +", "tab armour", "armour: heavy")
    assert not player.layout_faults()
    click(player, "arms", "colour: teal", "emblem: boar", "Done", "keep")
    assert (kept().colour, kept().emblem, kept().squads[1]["armour"]) == ("teal", "boar", "heavy")
    click(player, "side 0 army", f"army {kept_armies(RULESETS)[0].path.name}", "side 1 army", "surprise")
    player.settle(5)
    assert "Unknown" in player.text and not player.layout_faults()
    for name in ("pikes", "raid"):
        click(player, f"scenario {SCENARIOS / name}.toml", "begin")
        assert fielded(player, 0) == [("Pikes", 10), ("Knights", 4)]
        assert player.screen.record.scenario.sides[0].colour == "teal"
        player.app.go_home()
        player.settle()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_tab_shows_each_choice_whole(player, ruleset):
    click(player, "Armies (A)", f"rules: {ruleset}", "muster")
    player.click(next(spot.name for spot in player.app.canvas.spots if spot.name.startswith("pick ")))
    for tab in [spot.name for spot in player.app.canvas.spots if spot.name.startswith("tab ")]:
        player.click(tab)
        assert "move" in player.text or "melee" in player.text
        assert not player.layout_faults(), tab


def test_the_budget_bounds_what_is_recruited(player):
    click(player, "Armies (A)", *["recruit longbows"] * 4)
    building = player.screen.building
    each = building.profiles[0].points
    assert building.army.figures == 400 // each and 5 < building.army.figures < 20
    click(player, *["budget -"] * 10, "fit")
    assert building.army.figures == 200 // each
    click(player, "undo")
    player.press("ctrl+y")
    assert building.army.figures == 200 // each
    click(player, "undo", "squad 0 remove")
    assert [row.get("leader") for row in building.army.squads][:2] == [True, None]


def test_unkept_work_is_not_lost_unasked_and_a_kept_army_is_changed_in_place(player):
    click(player, "Armies (A)", "recruit pikes", "back", "Cancel")
    player.app.quit()
    player.settle()
    assert "Keep this army?" in player.text
    click(player, "Cancel", "back", "Keep")
    name = kept_armies(RULESETS)[0].path.name
    click(player, "Armies (A)", f"army {name}", "squad 0 -", "keep")
    assert [each.army.figures for each in kept_armies(RULESETS)] == [9]
    click(player, "Armies (A)", f"disband army {name}")
    assert not kept_armies(RULESETS)


def test_it_prints_as_a_page(player, tmp_path):
    click(player, "Armies (A)", "house rules", "pick historical", "recruit pikes", "print")
    player.press("ctrl+a")
    player.type(str(tmp_path / "host.html"))
    player.press("enter")
    assert "with the house rules historical" in (tmp_path / "host.html").read_text(encoding="utf-8")


def test_a_quick_battle_is_fought_with_an_army_built_on_the_way(player, monkeypatch):
    monkeypatch.setattr(quick_battle, "_PLAIN_EFFORT", (1, 1))
    click(player, "Quick Battle (Q)", "rules: maiden-saga", "size: small", "quick army 0", "New army")
    click(player, "recruit axes", "recruit bows", "keep")
    assert "A surprise enemy" in player.text
    player.click("Draw")
    player.settle()
    player.click("begin")
    assert fielded(player, 0) == [("Axes", 4), ("Bows", 3)]


def test_the_editor_fields_a_kept_army_and_its_equal(player):
    click(player, "New scenario (N)", "side 0 Army…", "New army", "recruit pikes", "recruit longbows", "keep")
    click(player, "side 1 Army…", "surprise")
    layout = player.screen.state.layout
    ours, theirs = (sum(troop.points for troop in layout.army(side)) for side in range(2))
    assert layout.playable.sides[0].name == kept().name and theirs == pytest.approx(ours, rel=0.03)
    assert layout.playable.rulings["arrows"] == 6


def test_no_run_of_clicks_breaks_the_builder(player):
    dice = random.Random(1)
    player.click("Armies (A)")
    for _ in range(250):
        spots = [s.name for s in player.app.canvas.spots if s.click and s.name not in ("keep", "back")]
        player.press("escape") if isinstance(player.screen, FileDialog) else player.click(dice.choice(spots))
    assert any(isinstance(screen, ArmyBuilder) for screen in player.app.stack)
