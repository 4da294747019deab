from game.lab.quick import battle as quick_battle
from game.rules import RULESETS
from game.ui.menus.start import StartScreen


def test_a_quick_battle_is_drawn_shown_and_begun(window, home, monkeypatch):
    monkeypatch.setattr(quick_battle, "_PLAIN_EFFORT", (1, 1))
    driver = window(RULESETS)
    driver.app.push(StartScreen(driver.app))
    driver.settle()
    driver.press("q")
    driver.click("rules: maiden-saga")
    driver.click("size: small")
    driver.click("quick seed")
    driver.press("ctrl+a")
    driver.type("12")
    driver.press("enter")
    assert not driver.layout_faults()
    driver.press("enter")
    driver.settle()
    assert "A small Quick Battle, drawn from seed 12." in driver.text
    assert (home / "quick" / "maiden-saga-small-12.toml").is_file()
    driver.press("enter")
    assert driver.screen.record.scenario.ruleset == "maiden-saga"
    assert driver.position.view.turn == 0
