from pathlib import Path

import pytest

from game.core.orders import DONE, Order, Target
from game.files.scenario import load_scenario
from game.play.general import General
from game.play.match import Match
from game.play.variations import variations, varied
from game.rules import RULESETS
from tests.toy.snowballs import RULESET as SNOWBALLS

YARD = Path(__file__).parents[1] / "toy" / "yard.toml"


@pytest.fixture(autouse=True)
def uncompiled(monkeypatch):
    monkeypatch.setenv("INCHFIELD_COMPILE", "never")


def opened(name, seed=1, script=(), settings=()):
    """A battle at its first orders."""
    registry = {**RULESETS, SNOWBALLS.name: SNOWBALLS}
    scenario = load_scenario(name, registry, settings)
    battle = registry[scenario.ruleset].begin(scenario, seed, script)
    while battle.turn == 0:
        battle.apply(Order(DONE))
    return battle


def thoughts(general, battle, monkeypatch):
    """Its orders, and how each of its play-outs ended."""
    endings, play_out = [], type(battle).play_out

    def watched(self, *arguments):
        play_out(self, *arguments)
        endings.append(self.state())

    with monkeypatch.context() as patch:
        patch.setattr(type(battle), "play_out", watched)
        return list(general(battle)), endings


def test_neither_secret_orders_nor_the_coming_dice_change_a_thought(monkeypatch):
    short = ["turn_limit=3"]
    quiet, bold = opened("lesson", 1, (), short), opened("lesson", 2, [6] * 50, short)
    bold.apply(Order("attack", 0, Target(squad=3), options={"gait": "run"}))
    bold.apply(Order("move", 1, path=((5, 20),)))
    for battle in (quiet, bold):
        battle.apply(Order(DONE))
    # It is handed the real battles, which a match would never do.
    first, second = (thoughts(General(effort=0.021), battle, monkeypatch) for battle in (quiet, bold))
    assert first[1]
    assert first == second


def test_it_finds_a_better_plan_than_a_poor_captain_and_says_why():
    battle = opened(YARD)
    advice, before = battle.advise("captain"), battle.state()
    news = [order for order in General(effort=2)(battle) if order not in advice]
    assert news
    assert all(order.intent for order in news)
    assert battle.state() == before


@pytest.mark.parametrize("effort", [0.5, 1.5])
def test_it_keeps_to_its_budget(effort, monkeypatch):
    battle, general = opened(YARD), General(effort)
    assert general.budget(battle) / 2 < len(thoughts(general, battle, monkeypatch)[1]) <= general.budget(battle)


def test_a_larger_battle_gets_fewer_play_outs_and_too_few_leave_it_to_the_captain(monkeypatch):
    small, large = opened("ford"), opened("two-crowns")
    assert General().budget(large) * 3 < General().budget(small)
    assert thoughts(General(effort=0.019), large, monkeypatch) == (large.advise("captain"), [])


@pytest.mark.parametrize("name", ["lesson", "dead-sea", "tusks", "tusks-at-sundown"])
def test_every_ruleset_is_offered_lawful_variations(name):
    battle = opened(name)
    while battle.decision().kind not in ("orders", "move"):
        for order in battle.advise("captain"):
            battle.apply(order)
    advice, decision = battle.advise("captain"), battle.decision()
    ideas = variations(battle, advice, battle.advise("recruit"))
    assert len(ideas) >= 4
    for idea in ideas[:4]:
        assert Match(battle, ["human", "human"]).order(*varied(advice, idea, decision))


def at_a_move(seed):
    battle = opened("salt-road", seed, script=[1, 2, 3, 4, 5, 6, 7, 8, 9, 10] * 2)
    while battle.decision().kind != "move":
        battle.apply(Order("wait"))
    return battle


def test_it_tries_a_rulesets_own_alternatives_as_far_as_its_horizon_whatever_the_coming_dice(monkeypatch):
    battle = at_a_move(1)
    orders, endings = thoughts(General(effort=0.6), battle, monkeypatch)
    assert orders in [battle.advise("captain"), *battle.alternatives()]
    assert {ending["turn"] for ending in endings} == {3}
    assert thoughts(General(effort=0.6), at_a_move(2), monkeypatch) == (orders, endings)
    for answer in battle.alternatives():
        assert Match(battle, ["human", "human"]).order(*answer).orders[-1].intent


def test_a_seed_reproduces_a_whole_battle():
    results = [Match(opened(YARD, settings=["turn_limit=2"]), ["general", "captain"]).fight() for _ in range(2)]
    assert results[0] == results[1]
