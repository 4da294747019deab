from dataclasses import replace

import pytest

from game.core.orders import DONE, Order
from game.files.scenario import load_scenario
from game.play.match import Match
from game.play.prospects import Diary, as_onlooker, swings, winners
from game.rules import RULESETS


@pytest.fixture(autouse=True)
def uncompiled(monkeypatch):
    monkeypatch.setenv("INCHFIELD_COMPILE", "never")


def begun(name, seed=1):
    scenario = replace(load_scenario(name, RULESETS), turn_limit=8)
    battle = RULESETS[scenario.ruleset].begin(scenario, seed)
    while battle.turn == 0:
        battle.apply(Order(DONE))
    return battle


def test_an_onlooker_learns_nothing_of_either_sides_orders_or_of_the_dice():
    quiet, busy = begun("lesson", seed=1), begun("lesson", seed=2)
    for order in (Order("move", 0, path=((5, 14),)), Order(DONE), Order("move", 3, path=((44, 14),))):
        busy.apply(order)
    assert as_onlooker(quiet).state() == as_onlooker(busy).state()


def test_the_stronger_side_wins_the_play_outs():
    scenario = load_scenario("tusks-at-sundown", RULESETS, ["Horde.health=1", "Legion.health=30", "Legion.soak=30"])
    assert winners(RULESETS[scenario.ruleset].begin(scenario, 1), range(5)) == [0] * 5


@pytest.mark.parametrize("name", ["lesson", "toll", "tusks-at-sundown"])
def test_a_turn_fought_again_with_its_own_dice_comes_out_the_same_and_with_others_does_not(name):
    # The battle's dice are imagined trial 7's, so that trial must repeat it. Recruits give no captain's orders.
    match, diary = Match(begun(name).copy(7), ["recruit", "recruit"]), Diary()
    while not (diary.last and diary.last.swing):
        (player, seen), before = match.computer(), match.battle
        diary.note(before, match.order(*player(seen)), match.battle)
    fought = diary.last
    assert fought.swing == pytest.approx(lost(fought.battle, match.battle, 1) - lost(fought.battle, match.battle, 0))
    found = swings(fought.battle, fought.answers, range(12))
    assert found[7] == fought.swing
    assert len(set(found)) > 1


def lost(before, after, side):
    return before.strength()[side] - after.strength()[side]
