"""T20 and T23 to T25. Dice past a script show 1, so every other attack misses and every other test fails."""

import math

import pytest

from game.core.faults import Refusal
from game.core.orders import Order, Target
from game.core.outcome import Outcome
from game.core.scenario import Figure
from game.rules import RULESETS
from game.table.compiler.compiling import columns
from tests.table import sandtable
from tests.table.sandtable import attack, move, places, squad, terrain

EAST, SOUTH, WEST, NORTH = 90, 180, 270, 0
BOTH = pytest.mark.parametrize("ruleset", ["skirmish", "barsoom"])
RESERVE = squad("Reserve", 30, (110, 50), WEST)
"""It keeps its side above half strength, and is too far off to notice anything."""


class Fight:
    def __init__(self, west, east, ruleset="barsoom", morale=True, **terms):
        ground = terrain(120, 60)
        self.battle = sandtable.begin(west, east, ground, ruleset=ruleset, rulings={"morale": morale}, **terms)

    def turn(self, *orders, dice=()):
        self.battle = self.battle.with_dice(1, [*dice, *[1] * 300])
        self.events = sandtable.play_turn(self.battle, *orders)
        return self

    def of(self, kind):
        return [event for event in self.events if event.kind == kind]

    def step(self, number):
        return next(card.morale for card in self.battle.view().cards if card.squad == number)

    def shake(self, number):
        columns(self.battle.table.bases)["shaken"][self.battle.figures(number)] = True
        return self


def terms(event):
    return {term.label: term.value for term in event.terms}


def volley(kills, count=8, *others, **keys):
    """The scripted faces of a volley, with the squad that it falls on."""
    rifles = squad("Rifles", 4, (10, 20), EAST, gun="rifle", ranks=1)
    line = squad("Line", count, (40, 20), WEST, ranks=1, **keys)
    fight = Fight([rifles], [line, *others, RESERVE])
    columns(fight.battle.field.warriors)["has_attacked"] = True
    return fight, [6] * kills + [1] * (4 - kills)


@pytest.mark.parametrize(
    ("kills", "total", "step"),
    [(1, 2, "steady"), (2, 8, "steady"), (2, 7, "shaken"), (2, 6, "shaken"), (2, 5, "broken")],
)
def test_t23_a_quarter_lost_is_a_test_at_minus_one_and_a_failure_by_three_is_two_steps(kills, total, step):
    fight, shots = volley(kills)
    fight.turn(dice=[*shots, total // 2, total - total // 2])
    assert fight.step(1) == step
    assert [terms(test) for test in fight.of("morale test")] == [{"a quarter lost": -1, "needed": -7}] * (kills > 1)


def test_t23_any_loss_at_half_is_a_test():
    fight, shots = volley(1, 10)
    for _ in range(4):
        assert not fight.turn(dice=shots).of("morale test")
    assert terms(*fight.turn(dice=[*shots, 6, 6]).of("morale test")) == {"half strength": -1, "needed": -7}
    assert not fight.turn().of("morale test")


@pytest.mark.parametrize(("apart", "tests"), [(10, 2), (30, 1)])
def test_t23_friends_within_twelve_inches_test_when_a_squad_breaks(apart, tests):
    fight, shots = volley(2, 8, squad("Near", 6, (40 + apart, 20), WEST))
    fight.turn(dice=[*shots, 1, 1, 3, 3])
    assert (fight.step(1), len(fight.of("morale test"))) == ("broken", tests)
    assert fight.step(2) == ("shaken" if tests == 2 else "steady")


@pytest.mark.parametrize(("apart", "bonus"), [(12.9, 1), (13.1, 0)])
def test_t20_a_leader_heartens_those_within_twelve_inches(apart, bonus):
    # He stands behind the end of the line, and range is between the edges of bases.
    fight, shots = volley(2, 8, squad("Jed", 1, (40 + apart, 25.25), WEST, leader=True))
    fight.turn(Order("shoot", 0, Target(squad=1)), dice=[*shots, 6, 6])
    assert terms(*fight.of("morale test")).get("leader near", 0) == bonus


def test_t20_friends_test_when_their_leader_falls_and_the_log_names_him():
    west = [squad("Rifle", 1, (10, 20), EAST, gun="rifle", figures=(Figure("Kantos"),))]
    east = [squad("Jed", 1, (30, 20), WEST, leader=True), squad("Line", 8, (38, 20), WEST), RESERVE]
    fight = Fight(west, east)
    columns(fight.battle.field.warriors)["has_attacked"] = True
    fight.turn(Order("shoot", 0, Target(squad=1)), dice=[6, 4, 3])
    assert [loss.text for loss in fight.of("loss")] == ["The banner is down: Jed falls, slain by Kantos."]
    assert (terms(*fight.of("morale test")), fight.step(2)) == ({"leader fallen": -1, "needed": -7}, "shaken")


@pytest.mark.parametrize(("ruleset", "gun"), [("skirmish", {"bow": "longbow"}), ("barsoom", {"gun": "rifle"})])
@pytest.mark.parametrize(("screen", "x", "picked"), [(3, 38, False), (2, 38, True), (3, 42, True), (3, 35, True)])
def test_t20_three_friends_nearer_the_shooter_hide_a_leader_from_aimed_fire(ruleset, gun, screen, x, picked):
    east = [squad("Jed", 1, (40, 20), WEST, leader=True, **gun), squad("Screen", screen, (x, 20), WEST, ranks=1)]
    fight = Fight([squad("Shot", 1, (15, 20), EAST, **gun)], east, ruleset, morale=False)
    options = {"fire": "aimed"} if ruleset == "skirmish" else {}
    fight.turn(Order("shoot", 0, Target(piece=1), options=options))
    assert any(event.actor == 0 and event.dice for event in fight.events) == picked


def test_t20_area_fire_still_finds_him():
    east = [squad("Jed", 1, (40, 20), WEST, leader=True), squad("Screen", 3, (38, 20), WEST, ranks=1)]
    fight = Fight([squad("Shot", 1, (15, 20), EAST, bow="longbow")], east, "skirmish")
    shots = [e for e in fight.turn(Order("shoot", 0, Target(piece=1))).events if e.kind in ("aim", "arrow")]
    assert shots and all(shot.numbers.get("area") for shot in shots)


@BOTH
@pytest.mark.parametrize(("facing", "tests"), [(WEST, False), (NORTH, True), (SOUTH, True), (EAST, True)])
@pytest.mark.parametrize("ranks", [1, 3])
def test_t23_only_a_charge_out_of_the_flank_or_rear_is_a_test(ruleset, facing, tests, ranks):
    line = squad("Line", 6, (25, 20), facing, ranks=ranks)
    fight = Fight(
        [squad("Charge", 6, (17.5 if facing in (NORTH, SOUTH) and ranks == 1 else 19, 20), EAST, ranks=2)],
        [line, RESERVE],
        ruleset,
    )
    forecasts = [each for each in fight.battle.preview(attack(0, 1)).forecasts if each.title == "Line: morale test"]
    told = fight.turn(attack(0, 1)).of("morale test")
    assert fight.of("blow")
    assert [terms(test) for test in told] == [{"flank or rear": -2, "needed": -7}] * tests
    if tests:
        # 9 or more stands, in 10 throws of 36; 6 or less, in 15, fails by three.
        odds = {chance.result: chance.probability * 36 for chance in forecasts[0].chances}
        assert odds == pytest.approx({"steady": 10, "shaken": 11, "broken": 15})


def test_t23_a_dragons_charge_is_a_test_from_any_side():
    fight = Fight(
        [squad("Wyrm", 1, (15, 20), EAST, dragon="sane")],
        [squad("Line", 12, (25, 20), WEST, armour="plate"), RESERVE],
        "skirmish",
    )
    assert terms(*fight.turn(attack(0, 1)).of("morale test")) == {"dragon": -2, "needed": -7}


def test_the_preview_of_a_volley_gives_the_chance_that_it_causes_a_test():
    fight, _ = volley(0)
    test = fight.battle.preview(Order("shoot", 0, Target(squad=1))).forecasts[-1]
    # Four rifles kill on 3 or more, so fewer than two die with a chance of 1/81 + 8/81.
    assert test.notes == ("It tests if it loses 2: about 89% likely.",)
    assert test.chance("steady") == pytest.approx(15 / 36)


@BOTH
@pytest.mark.parametrize("order", [attack(0, 1), move(0, (40, 20)), move(0, (22, 26), (26, 14))])
def test_t23_a_shaken_squad_will_not_close_and_says_so(ruleset, order):
    fight = Fight([squad("Shy", 4, (19, 20), EAST)], [squad("Line", 4, (24, 20), WEST)], ruleset).shake(0)
    assert "too shaken to close" in fight.battle.preview(order).text
    fight.turn(order)
    assert not fight.of("blow")
    assert [halt.text for halt in fight.of("halt")] == ["Shy: too shaken to close."]


@BOTH
def test_t23_a_shaken_squad_may_go_away_and_strikes_at_minus_one(ruleset):
    fight = Fight([squad("Shy", 1, (20, 20), EAST)], [squad("Foe", 1, (24, 20), WEST)], ruleset).shake(0)
    assert [terms(blow).get("shaken") for blow in fight.turn(attack(1, 0)).of("blow") if blow.actor == 0] == [-1]
    fight = Fight([squad("Shy", 1, (20, 20), EAST)], [squad("Foe", 1, (24, 20), WEST)], ruleset).shake(0)
    assert places(fight.turn(move(0, (15, 20))).battle, 0) == [pytest.approx((15, 20), abs=0.1)]


def melee(order, **keys):
    """Eight against eight, of which one falls: too few for a test."""
    west, east = squad("Win", 8, (20, 20), EAST, ranks=1, **keys), squad("Lose", 8, (21.1, 20), WEST, ranks=1)
    fight = Fight([west], [east, RESERVE], "skirmish" if keys else "barsoom").shake(1)
    return fight.turn(order, dice=[6, 6] if keys else [6])


@pytest.mark.parametrize(
    ("order", "keys", "follows"),
    [
        (attack(0, 1), {}, True),
        (Order("hold", 0), {}, False),
        (Order("hold", 0), {"weapon": "spear"}, False),
        (Order("hold", 0), {"skill": "shock", "berserk": True, "attack": -5}, True),
    ],
)
def test_t24_the_shaken_loser_gives_an_inch_and_the_winners_order_says_whether_it_follows(order, keys, follows):
    fight = melee(order, **keys)
    assert [x for x, _ in places(fight.battle, 1)] == pytest.approx([22.1] * 7, abs=0.05)
    assert max(x for x, _ in places(fight.battle, 0)) == pytest.approx(21 if follows else 20, abs=0.15)
    assert len(fight.of("recoil")[0].cue.tracks) == 7


def test_t24_a_steady_loser_gives_no_ground():
    fight = Fight([squad("Win", 8, (20, 20), EAST, ranks=1)], [squad("Lose", 8, (21.1, 20), WEST, ranks=1), RESERVE])
    assert not fight.turn(dice=[6]).of("recoil")


@BOTH
def test_t23_the_broken_run_away_from_the_enemy_and_not_along_his_line(ruleset):
    rout = squad("Rout", 1, (22, 28), WEST, **({"armour": "plate"} if ruleset == "skirmish" else {}))
    fight = Fight([squad("Wall", 12, (20, 28), EAST, ranks=1)], [rout, RESERVE], ruleset)
    columns(fight.shake(1).battle.table.bases)["beaten"][12] = True
    if ruleset == "skirmish":
        columns(fight.battle.field.fighters)["retreating"][12] = True
    assert places(fight.turn().battle, 1)[0][0] > 24


def test_t24_berserkers_pursue_unbidden():
    west = [squad("Mad", 2, (20, 20), EAST, skill="shock", berserk=True, attack=-5, ranks=1)]
    fight = Fight(west, [squad("Prey", 2, (21.1, 20), WEST, ranks=1, armour="medium"), RESERVE], "skirmish")
    fight.turn(dice=[6, 6])
    assert fight.step(1) == "broken"
    with pytest.raises(Refusal):
        fight.battle.apply(move(0, (5, 20)))
    before = places(fight.battle, 0)
    assert max(map(math.dist, before, places(fight.turn().battle, 0))) > 3


@BOTH
def test_t23_the_broken_take_no_orders_and_run_off_the_table_alive(ruleset):
    fight = Fight(
        [squad("Charge", 6, (19, 20), EAST, ranks=2)], [squad("Line", 6, (25, 20), EAST, ranks=2), RESERVE], ruleset
    )
    assert fight.turn(attack(0, 1)).step(1) == "broken"
    fight.battle.apply(Order("done"))
    with pytest.raises(Refusal):
        fight.battle.apply(Order("hold", 1))
    fight.battle.apply(Order("done"))
    for _ in range(8):
        fight.turn(Order("hold", 0))
    statuses = [fate.status for fate in fight.battle.fates()[6:12]]
    assert "fled" in statuses and "standing" not in statuses


@BOTH
def test_t23_a_side_that_is_all_in_flight_has_lost(ruleset):
    fight = Fight([squad("Charge", 6, (19, 20), EAST, ranks=2)], [squad("Line", 6, (25, 20), EAST, ranks=2)], ruleset)
    assert fight.turn(attack(0, 1)).battle.outcome() == Outcome(0, "broken", 1)


@BOTH
@pytest.mark.parametrize(
    ("enemy", "led", "dice", "step"),
    [
        (40, False, (3, 4), "steady"),
        (40, False, (3, 3), "shaken"),
        (40, True, (2, 3), "steady"),
        (28, True, (6, 6), "shaken"),
    ],
)
def test_t25_out_of_reach_a_squad_rallies_and_more_easily_by_its_leader(ruleset, enemy, led, dice, step):
    west = [squad("Shy", 1, (20, 20), EAST), squad("Jed", 1, (15, 20), EAST, leader=led)]
    fight = Fight(west, [squad("Foe", 1, (enemy, 20), WEST)], ruleset).shake(0)
    assert fight.turn(dice=dice).step(0) == step


def test_t25_the_broken_rally_one_step_at_a_time():
    fight, shots = volley(2)
    fight.turn(dice=[*shots, 1, 1])
    steps = [fight.turn(move(0, (5, 20 + n)), dice=(6, 6)).step(1) for n in range(2)]
    assert steps == ["shaken", "steady"]
    assert fight.battle.strength()[1] == pytest.approx(36 / 38)


@BOTH
def test_neither_joining_nor_detaching_nor_saving_mends_a_shaken_squad(ruleset):
    west = [squad("Shy", 4, (20, 20), EAST), squad("Bold", 4, (16, 20), EAST)]
    fight = Fight(west, [RESERVE], ruleset).shake(0)
    fight.battle.apply(Order("detach", 0, pieces=(0,)))
    fight.battle.apply(Order("join", 0, Target(squad=1)))
    fight.battle = RULESETS[ruleset].restore(fight.battle.scenario, fight.battle.state())
    assert (fight.step(1), fight.step(3)) == ("shaken", "shaken")


@BOTH
def test_a_figure_keeps_his_name_and_banner_through_joining_and_detaching(ruleset):
    west = [squad("Harold", 1, (20, 20), EAST, leader=True), squad("Fyrd", 4, (16, 20), EAST)]
    battle = Fight(west, [RESERVE], ruleset).battle
    battle.apply(Order("join", 0, Target(squad=1)))
    assert "In it: Harold." in battle.view().cards[0].notes
    battle.apply(Order("detach", 1, pieces=(0,)))
    view = battle.view()
    assert (view.cards[-1].name, view.pieces[0].name, view.pieces[0].badges) == ("Harold", "Harold", ("leader",))


@BOTH
def test_without_the_switch_nobody_tests(ruleset):
    fight = Fight([squad("Charge", 6, (19, 20), EAST)], [squad("Line", 6, (25, 20), EAST)], ruleset, morale=False)
    assert (fight.turn(attack(0, 1)).of("morale test"), fight.step(1)) == ([], "")
