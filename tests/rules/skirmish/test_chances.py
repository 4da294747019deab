"""What is rolled agrees with what is forecast, and with arithmetic done apart from the rules."""

import math
from collections import Counter

import icepool
import pytest

from game.core.orders import DONE, Order
from game.rules.skirmish.ruleset import RULESET
from tests.rules.skirmish.arena import EAST, WEST, Arena, attack, duel, scenario, shoot, squad

BATTLES = 1500


@pytest.fixture(autouse=True, scope="module")
def compiled():
    RULESET.prepare(wait=True)


def turns(battle, *orders):
    """The events of one turn under many seeds."""
    for order in (*orders, Order(DONE)):
        battle.apply(order)
    return [battle.with_dice(seed).apply(Order(DONE)) for seed in range(BATTLES)]


def results(played, kind, actor=0):
    return Counter(event.result for events in played for event in events if (event.kind, event.actor) == (kind, actor))


def assert_agrees(counts, chances):
    rolls = sum(counts.values())
    assert rolls > 300
    assert set(counts) <= set(chances)
    for result, chance in chances.items():
        assert abs(counts[result] - rolls * chance) <= 4 * math.sqrt(rolls * chance * (1 - chance)), result


def first_forecast(battle, order):
    return {chance.result: chance.probability for chance in battle.preview(order).forecasts[0].chances}


def test_a_charge_lands_as_its_preview_said():
    lancer = squad("A", 50, weapon="lance", horse="plain")
    battle = Arena(lancer, squad("B", 70, facing=WEST, armour="plate", shield="tower")).battle
    forecast = first_forecast(battle, attack(0, 1, gait="run"))
    assert forecast == pytest.approx({"miss": 10 / 36, "stun": 5 / 36, "wound": 11 / 36, "dead": 10 / 36})
    assert_agrees(results(turns(battle, attack(0, 1, gait="run")), "blow"), forecast)


def test_blows_at_a_horse_and_the_falls_that_follow():
    battle = duel({"strike": "horse"}, {"horse": "plain", "armour": "medium"}).battle
    forecast = first_forecast(battle, attack(0, 1))
    played = turns(battle)
    assert_agrees(results(played, "horse blow"), forecast)
    falls = results(played, "fall")
    assert_agrees(
        Counter(hurt=falls["wound"] + falls["dead"], unhurt=falls["unhurt"]), {"hurt": 21 / 36, "unhurt": 15 / 36}
    )


def test_aimed_arrows_at_a_rider():
    battle = Arena(squad("A", 20, bow="crossbow"), squad("B", 60, armour="plate", horse="barded")).battle
    forecast = first_forecast(battle, shoot(0, 1))
    assert_agrees(results(turns(battle, shoot(0, 1)), "arrow"), forecast)


def test_area_fire_and_its_scatter():
    battle = Arena(squad("A", 20, bow="crossbow"), squad("B", 63.3, 47.1, armour="medium")).battle
    order = shoot(0, 1, fire="area")
    forecast = first_forecast(battle, order)
    assert forecast["dead"] == pytest.approx(35 / 36 / 9 * 135 / 216)
    played = turns(battle, order)
    assert_agrees(results(played, "arrow"), forecast)
    assert_agrees(results(played, "scatter"), {"short": 1 / 3, "true": 1 / 3, "long": 1 / 3})


def test_losses_average_out_to_what_was_expected():
    red = [squad("Bows", 20, count=3, bow="longbow"), squad("Axe", 50, 10, weapon="battle-axe", attack=3)]
    blue = [squad("Block", 125, count=12, ranks=3, armour="heavy"), squad("Wyrm", 52.6, 10, WEST, dragon="sane")]
    played = turns(Arena(red, blue, dragon_hits="rolled").battle, shoot(0, 2))
    for kind, spread in (("arrow", 0.2), ("dragon blow", 0.15), ("blow", 0.06)):
        attacks = [event for events in played for event in events if event.kind == kind]
        assert sum(e.losses for e in attacks) == pytest.approx(sum(e.expected for e in attacks), rel=spread)


def test_a_duel_agrees_with_icepool():
    """A halberd (+2, first) against a crack sword (+1), in heavy armour (8) and in plate (9)."""

    def after(wounds, margin):
        return (2 if margin >= 3 else wounds + 1 if margin > 0 else wounds), margin == 0

    def turn(mine, theirs, dazed, halberd, sword):
        stunned = False
        if not dazed and max(mine, theirs) < 2:
            theirs, stunned = after(theirs, halberd + 2 - 9)
        dazed = False
        if not stunned and max(mine, theirs) < 2:
            mine, dazed = after(mine, sword + 1 - 8)
        return mine, theirs, dazed

    two = 2 @ icepool.d6
    end = icepool.Die([(0, 0, False)]).map(lambda s, a, b: turn(*s, a, b), two, two, repeat=30, star=False)
    wins = float(end.map(lambda s: s[1] >= 2, star=False).probability(True))
    red, blue = (
        squad("A", 50, weapon="halberd", armour="heavy"),
        squad("B", 51.1, facing=WEST, armour="plate", skill="crack"),
    )
    fought = RULESET.fight(scenario(red, blue, fatigue="off"), range(5000), ("recruit", "recruit"))
    assert_agrees(Counter(result.outcome.winner for result in fought), {0: wins, 1: 1 - wins})


def test_t10_a_mirror_match_of_every_arm_is_even():
    arms = [
        {"count": 3, "bow": "longbow", "armour": "medium"},
        {"count": 6, "ranks": 2, "weapon": "pike", "armour": "medium"},
        {"count": 3, "weapon": "lance", "horse": "barded", "armour": "heavy", "shield": "standard"},
        {"count": 4, "thrown": True, "shield": "tower", "armour": "light"},
        {"dragon": "sane"},
    ]
    red, blue = (
        [squad(f"S{n}", x, 10 + 10 * n, facing, **keys) for n, keys in enumerate(arms)]
        for x, facing in ((80, EAST), (120, WEST))
    )
    fought = RULESET.fight(scenario(red, blue, arrows=4), range(2000), ("recruit", "recruit"))
    wins = Counter(result.outcome.winner for result in fought)
    assert_agrees(Counter({0: wins[0], 1: wins[1]}), {0: 0.5, 1: 0.5})
