import pytest

from game.core.orders import Order
from game.files.scenario import load_scenario
from game.play.general import General
from game.play.players import COMPUTERS
from game.rules import RULESETS
from game.ui.background import Background
from game.ui.battle.advice.verdict import TIMES, Verdict, judgement
from game.ui.battle.chronicle import Chronicle
from game.ui.battle.opening import new_battle
from tests.ui.conftest import YARD
from tests.ui.driver import until


def deployed(driver):
    driver.play_on()
    while not driver.position.view.turn:
        driver.press("enter")
        driver.play_on()
    return driver


def test_a_suggestion_is_given_at_one_go_and_can_be_taken_back(battle):
    driver = deployed(battle())
    before = [card.order for card in driver.position.view.cards]
    driver.press("f2")
    until(driver, lambda: driver.position.can_undo)
    assert "The general suggests" in driver.text
    assert [card.order for card in driver.position.view.cards] != before
    assert driver.position.view.turn == 1
    driver.press("ctrl+z")
    assert [card.order for card in driver.position.view.cards] == before


def test_the_computers_intents_are_told_only_once_the_turn_is_over(battle, monkeypatch):
    monkeypatch.setitem(
        COMPUTERS, "recruit", lambda seen: [Order("hold", 0, intent="lies low")] * (seen.turn > 0) + [Order("done")]
    )
    driver = deployed(battle(("recruit", "human")))
    assert any(order.intent for order in driver.orders)
    assert "lies low" not in driver.text
    driver.press("enter")
    driver.play_on()
    assert "Ants: lies low" in driver.text
    assert "Bees: has no new order" in driver.text
    assert Chronicle.of(driver.screen.record).intents[0].text == "Ants: lies low"
    driver.click("turn 1")
    assert "Ants: lies low" in driver.text


def test_a_replay_tells_no_intent_of_a_turn_that_is_not_over(battle, monkeypatch):
    orders = [Order("hold", 0, intent="lies low"), Order("done")]
    monkeypatch.setitem(COMPUTERS, "recruit", lambda seen: orders)
    driver = deployed(battle(("recruit", "human")))
    driver.screen.progress.request(Order("umpire-wound", pieces=(0,)))
    driver.settle()
    driver.play_on()
    driver.click("turn 1")
    assert "The whole turn" in driver.text
    assert "lies low" not in driver.text


def test_a_delegated_squad_says_what_it_meant(battle):
    driver = deployed(battle(source="lesson", registry=RULESETS))
    for key in ("3", "d", "enter"):
        driver.press(key)
    driver.play_on()
    assert [line.text.split(":")[0] for line in driver.screen.progress.chronicle.intents if line.side == 0] == [
        "Crossbow"
    ]


def test_the_last_turn_is_fought_again(battle):
    driver = deployed(battle())
    driver.press("f3")
    assert not isinstance(driver.screen, Verdict)
    while not driver.position.fought:
        driver.press("enter")
        driver.play_on()
    driver.press("f3")
    until(driver, lambda: f"fought {TIMES} times with" in driver.text)
    assert "what happened" in driver.text
    assert not driver.layout_faults()


@pytest.mark.parametrize(
    ("real", "words"),
    [(0.3, "favoured Lion: 95% of these turns went worse"), (0.0, "about usual: 5%"), (-0.2, "were against Lion: 0%")],
)
def test_only_a_rare_result_is_called_luck(real, words):
    assert words in judgement("Lion", real, [-0.2, *[0.0] * 18, 0.3])


def test_the_bar_and_the_general_think_in_another_process(window):
    driver = window()
    app = driver.app
    app.background = Background(app.registry, distant=True)
    try:
        new_battle(app, load_scenario(YARD, app.registry, ["turn_limit=3"]), ("human", "general"), seed=1)
        driver.settle()
        chance = deployed(driver).screen.counsel.chance
        until(driver, lambda: "from 100 play-outs" in driver.text)
        assert f"Juniors {chance.winners.count(0)}%" in driver.text
        assert not driver.layout_faults()

        app.settings.put("chance_to_win", False)
        driver.hover("next")
        assert "Chance to win" not in driver.text

        theirs = driver.position.battle.copy()
        theirs.apply(Order("done"))
        expected = list(General()(theirs))
        driver.press("enter")
        driver.play_on()
        assert any(list(entry.orders) == expected for entry in driver.screen.record.entries())
    finally:
        app.background.close()
