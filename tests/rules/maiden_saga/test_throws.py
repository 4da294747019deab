"""The dice, the worked example, and the odds."""

from collections import Counter
from itertools import product

import icepool
import pytest

from game.rules.maiden_saga.combat.throws import read, readings
from tests.rules.maiden_saga.arena import NOTHING, Arena, duel, only, squad

SETS = (0, 1, 2, 3, 4, 6)
DAMAGE = {0: 720, 1: 10_800, 2: 23_400, 3: 10_800, 4: 930, 6: 6}


def chances(forecast):
    return {chance.result: round(chance.probability * 46_656, 6) for chance in forecast.chances}


def test_check_constitution_damage_of_every_throw():
    assert Counter(read(dice, False, SETS).sets for dice in product(range(1, 7), repeat=6)) == DAMAGE


def test_check_the_forecast_has_those_odds():
    names = {damage: f"hit for {damage}" if damage else "no wound" for damage in DAMAGE}
    assert chances(duel().decision.forecasts[0]) == {names[damage]: ways for damage, ways in DAMAGE.items()}


def test_a_deft_throwers_sixes_agree_with_icepool():
    def sixes(dice):
        left, found = [face for face in dice if face != 6], dice.count(6)
        while left:
            if (partner := 6 - left.pop()) in left:
                left.remove(partner)
                found += 1
        return found

    ways = Counter()
    for reading, count in readings(True, SETS):
        ways[reading.sixes] += count
    assert ways == dict(icepool.d6.pool(6).expand().map(sixes, star=False).items())


def test_check_combat_points_6_7_and_7_make_a_pool_of_14():
    band = [squad("One", 9, power=5), squad("Two", count=2, power=6, joins="One")]
    assert Arena(band, [squad("Blue", 60)]).pools("One") == (14, 30)


def test_m1_the_factor_for_each_number():
    assert [duel({"count": n, "power": 10}).pools("Red") for n in range(1, 6)] == [
        (11, 10), (18, 20), (23, 30), (26, 40), (28, 50),
    ]  # fmt: skip


def test_check_the_worked_example():
    first = [
        squad("First", 20, power=19, constitution=5),
        squad("Slow", power=19, constitution=6, joins="First"),
        squad("Deft", power=19, constitution=6, joins="First", deft=True),
    ]
    arena = Arena(first, [squad("Second", 26, power=46, constitution=17)], "554211 654332 654411")
    assert (arena.pools("First"), arena.pools("Second")) == ((42, 17), (47, 17))
    arena.give("attack", "First", "Second")
    arena.play()
    assert (arena.pools("First"), arena.pools("Second")) == ((41, 16), (44, 15))
    arena.play()
    assert arena.pools("Second") == (43, 13)
    assert [event.text.split()[0] for event in arena.told("throw")] == ["Deft", "Second", "First", "Second"]


@pytest.mark.parametrize(
    ("dice", "left"),
    [("666666", (4, 4)), ("111112", (10, 6)), ("111122", (10, 6)), ("111666", (7, 6)), ("112266", (8, 7))],
)
def test_m2_sets_add_and_a_die_can_count_twice(dice, left):
    arena = duel(dice=dice + NOTHING)
    arena.play()
    assert arena.pools("Blue") == left


@pytest.mark.parametrize(
    ("power", "terms"),
    [(9, [3]), (14, [3, 2]), (99, [3, 6]), (4, [3, -1]), (1, [3, -2])],
)
def test_m5_weight_of_arms_is_held_between_a_third_and_three(power, terms):
    arena = duel({"power": power}, dice="112233" + NOTHING, weight_of_arms=True)
    throw = only(arena.play(), "throw")[0]
    assert [term.value for term in throw.terms] == terms
    assert throw.losses == sum(terms) == 10 - arena.pools("Blue")[1]


def test_m5_gear_does_not_weigh_by_default():
    arena = duel({"power": 99}, dice="112233" + NOTHING)
    arena.play()
    assert arena.pools("Blue") == (10, 7)


def test_a_forecast_counts_flight_and_death():
    arena = duel(blue={"constitution": 4, "pride": 2})
    assert chances(arena.decision.forecasts[0]) == {"no wound": 720, "hit for 1": 10_800, "rout": 34_200, "dead": 936}
    expected = sum(min(damage, 4) * ways for damage, ways in DAMAGE.items()) / 46_656
    assert only(arena.end(), "throw")[0].expected == pytest.approx(expected)


@pytest.mark.parametrize(("verb", "x"), [("attack", 26), ("shoot", 35)])
def test_a_preview_is_what_every_throw_of_the_real_turn_comes_to(verb, x):
    red = [squad("Red", 20, weapon="longbow", count=2, deft=True)]
    blue = [squad("Blue", x, count=3, power=1, constitution=3, pride=2)]
    settings = {"weight_of_arms": True, "open_battle": True}
    seen, examples = Counter(), {}
    for dice in product("123456", repeat=6):
        counts = tuple(map(dice.count, "123456"))
        seen[counts] += 1
        examples[counts] = "".join(dice)
    start, results = Arena(red, blue, **settings), Counter()
    for counts, dice in examples.items():
        arena = start.with_dice(dice)
        arena.give(verb, "Red", "Blue")
        results[only(arena.end(), "throw", "shot")[0].result] += seen[counts]
    assert len(results) > 3
    assert chances(start.battle.preview(start.order(verb, "Red", "Blue")).forecasts[0]) == results
