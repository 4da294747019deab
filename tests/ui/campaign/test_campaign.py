"""A campaign in the window, by the mouse and the keys."""

import itertools
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.campaign import campaign as campaigns
from game.campaign.exports.standing import digest_of
from game.campaign.saving import read_save
from game.campaign.state import Question
from game.files import catalogue
from game.rules import RULESETS
from game.ui.background import Background
from game.ui.battle.screen import BattleScreen
from game.ui.campaign import chances, opening
from game.ui.campaign.screen import CampaignScreen
from game.ui.menus.start import StartScreen
from tests.campaign.little import job_of, little, written


@pytest.fixture
def front(window, home, tmp_path, monkeypatch):
    """Opens the start screen, from which a little campaign with seed 2 is raised."""
    data = little()
    data["camp"]["happenings"] = 0.0
    monkeypatch.setattr(catalogue, "SCENARIOS", home / "nothing shipped")
    monkeypatch.setattr(opening, "shipped", lambda: {"marches": written(data, tmp_path / "little.toml")})
    monkeypatch.setattr(opening, "chosen_seed", lambda: 2)
    monkeypatch.setattr(campaigns, "TRIALS", 20)
    RULESETS["skirmish"].prepare(wait=True)

    def open_front():
        driver = window(RULESETS, (1366, 768))
        driver.app.push(StartScreen(driver.app))
        driver.settle()
        return driver

    return open_front


def state_of(driver):
    return next(screen for screen in driver.app.stack if isinstance(screen, CampaignScreen)).campaign.state


def looked_at(driver):
    driver.hover((1, 1))
    for _ in range(5):
        driver.settle(0.1)
    assert driver.layout_faults() == []
    return " ".join(driver.text.split())


def raised(driver, *clicks):
    driver.press("m")
    driver.type("The Rooks")
    driver.press("tab")
    driver.type("Wenna")
    for name in ("colour: red", "emblem: tower", *clicks):
        driver.click(name)
    assert "Raise a warband" in looked_at(driver)
    driver.press("enter")
    assert "Wenna" in looked_at(driver)
    driver.click("Begin")
    return driver


def test_a_band_is_raised_armed_and_sent_to_a_battle_that_is_fought_for_it(front, home, tmp_path, monkeypatch):
    driver = raised(front())
    state = state_of(driver)
    assert (state.name, state.colour, state.emblem) == ("Rooks", "red", "tower")
    land = looked_at(driver)
    assert all(holding.name in land for holding in state.holdings) and land.count("% to win") == 3

    driver.press("w")
    driver.click("fighter 3")
    driver.click("weapon: halberd")
    driver.press("ctrl+z")
    driver.click("arm all True")
    driver.click("weapon: halberd")
    assert "Bills (5)" in looked_at(driver) and state_of(driver).silver == 20
    driver.click("armour: plate")
    assert "That costs 135 silver" in driver.text

    driver.press("l")
    driver.click("attack dragon")
    assert "Slay it or drive it out" in driver.text
    driver.press("escape")
    driver.press("3")
    driver.click("fighter 4")
    assert "Who goes: 8" in driver.text
    driver.settle(5.0)
    shown = looked_at(driver)
    driver.click("Have it fought")
    battle = state_of(driver).battles[0]
    assert f"{battle.chance:.0%} to win with this party" in shown and 4 not in battle.party
    assert "Rents bring" in looked_at(driver)
    driver.click("Watch the battle")
    assert driver.screen.head.record.scenario.title == battle.job.title
    driver.click("back")
    driver.click("Go on")
    driver.press("s")
    assert battle.job.title in looked_at(driver)
    assert digest_of(read_save(home / "campaigns" / "rooks.campaign").state) == digest_of(state_of(driver))

    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    driver.click("Chronicle…")
    driver.press("enter")
    while not isinstance(driver.screen, CampaignScreen):
        driver.settle()
    assert battle.job.title in (tmp_path / "rooks.html").read_text(encoding="utf-8")


def test_continue_returns_to_the_middle_of_a_battle_and_the_band_can_withdraw(front):
    driver = raised(front())
    driver.press("3")
    driver.click("Fight")
    while driver.position.view.turn < 2:
        driver.press("enter")
        driver.settle(60.0)
    pieces = driver.position.view.pieces
    driver.close()

    driver = front()
    assert "The Rooks" in driver.text
    driver.press("c")
    assert isinstance(driver.screen, BattleScreen) and driver.position.view.pieces == pieces
    driver.click("Menu")
    driver.click("Retreat")
    driver.click("Retreat")
    driver.settle(60.0)
    assert not driver.has("Fight again")
    driver.click("To the campaign")
    assert "Retreat" in looked_at(driver) and state_of(driver).turn == 2
    driver.close()

    driver = front()
    driver.press("c")
    assert "Retreat" in driver.text and len(state_of(driver).battles) == 1


def test_a_second_player_commands_the_rivals_and_a_battle_that_is_left_can_be_finished(front):
    driver = raised(front(), "side 1: human")
    driver.press("3")
    driver.click("Fight")
    assert driver.position.players == ("human", "human")
    driver.press("escape")
    driver.click("Leave the battle")
    assert "The band is in the field" in looked_at(driver)
    driver.click("Have it finished")
    assert state_of(driver).battles[0].result and state_of(driver).foe == "human"


def test_a_happening_is_answered_and_resting_loses_the_war(front):
    driver = raised(front())
    state = state_of(driver)
    state.question, state.jobs = Question("sellswords", 3, "brigands", state.home), []
    assert "Costs 60 silver" in looked_at(driver)
    driver.press("1")
    driver.press("escape")
    assert state_of(driver).question
    driver.click("ask")
    driver.press("2")
    assert "lose 2" in looked_at(driver)
    while not state_of(driver).outcome:
        driver.press("enter")
        looked_at(driver)
        if state_of(driver).turn == 4:
            driver.click(f"job {job_of(driver.screen.campaign, 'easy')}")
            driver.click("Fight")
            assert "This loses the war" in driver.text
            driver.press("enter")
            driver.press("escape")
        driver.press("r")
        warning = looked_at(driver)
        driver.press("enter")
    driver.press("enter")
    assert "ends the war" in warning and "The war is lost" in looked_at(driver)
    driver.press("escape")
    driver.click("Start screen")
    assert not driver.has("continue")
    driver.press("m")
    assert "lost in turn 4" in looked_at(driver)


def test_a_bug_in_measuring_one_chance_leaves_the_others_to_be_measured(front, monkeypatch):
    campaign, calls = raised(front()).screen.campaign, itertools.count()
    monkeypatch.setattr(chances, "measure", lambda *_: 0.5 if next(calls) else 1 / 0)
    at_once = SimpleNamespace(run=lambda job, then: then(job()))
    app = SimpleNamespace(worker=at_once, background=Background(RULESETS), registry=RULESETS)
    measured, (first, second) = chances.Chances(app, campaign), campaign.state.jobs[:2]
    with pytest.raises(ZeroDivisionError):
        measured.of(first, [1, 2])
    assert [measured.of(job, [1, 2]) for job in (first, second)] == ["The chance could not be measured.", 0.5]
