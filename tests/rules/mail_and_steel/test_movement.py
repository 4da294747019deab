"""Initiative, interrupts, orders and contact (L2-L4)."""

import pytest

from game.core.faults import Refusal
from tests.rules.mail_and_steel.sandbox import Table, army, duel, land, roll, scenario, terms, total

BOWS = {"missile": "longbow"}


def four(*initiative):
    red = army("A", (10, 10)), army("B", (10, 30))
    return Table(scenario(red, (army("Y", (60, 10)), army("Z", (60, 30)))), *initiative)


def movers(table):
    return [table.names[event.actor] for event in table.events if event.kind in ("hold", "move")]


def test_armies_move_from_the_lowest_up():
    assert movers(four(9, 2, 5, 7).hold()) == ["B", "Y", "Z", "A"]


def test_they_act_from_the_highest_down_in_three_sequences():
    table = duel().finish_turn()
    assert [(table.names[e.actor], e.phase) for e in table.all("guard")] == [
        (name, f"Sequence {number}") for number in (1, 2, 3) for name in ("Red", "Blue")
    ]


def test_initiative_adds_drill_and_takes_magnitude():
    event = duel(red={"drill": 2, "magnitude": 5, "presence": 4}).hold().last("initiative", "Red")
    assert terms(event) == {"Charisma": 3, "Presence": 4, "Drill": 2, "Magnitude": -5}
    assert (event.dice, event.result) == ((10,), "initiative 14")


def test_a_tie_goes_to_the_higher_base_and_then_to_a_roll_off():
    sides = [army("Red", (10, 10))], [army("Blue", (60, 10), charisma=4)]
    assert movers(Table(scenario(*sides), 5, 4).hold()) == ["Red", "Blue"]
    sides = [army("Red", (10, 10))], [army("Blue", (60, 10))]
    assert movers(Table(scenario(*sides), 5, 5, 3, 3, 9, 2).hold()) == ["Blue", "Red"]
    assert movers(Table(scenario(*sides), 5, 5, 3, 3, 2, 9).hold()) == ["Red", "Blue"]


def test_a_higher_army_may_interrupt_and_then_has_had_its_move():
    table = duel(gap=30)
    assert table.asked == ("interrupt", "Red")
    table.order("move", "Red", to=(20, 20))
    assert table.last("interrupt", "Red") and table.asked == ("move", "Blue")
    assert table.order("hold").battle.turn == 2


def test_an_army_may_interrupt_its_own_side_and_an_army_that_has_moved_may_not():
    table = four(9, 2, 5, 7).order("wait").order("move", "A", to=(12, 10))
    assert table.asked == ("interrupt", "Y")
    with pytest.raises(Refusal):
        table.order("wait").order("move", "A", to=(14, 10))


def test_waiting_all_turn_is_asked_once_and_lapses():
    table = four(1, 2, 8, 9, 1, 2, 8, 9).order("wait-all").order("hold")
    assert table.asked == ("move", "B")
    assert table.hold().asked == ("interrupt", "Y")


@pytest.mark.parametrize(("order", "yards"), [("unordered", 180), ("close", 240), ("relaxed", 420), ("skirmish", 600)])
def test_a_move_is_dexterity_times_60_yards_by_its_order(order, yards):
    table = duel(gap=40, red={"dexterity": 7}).order("form", "Red", formation=order).order("charge", "Red", at="Blue")
    assert table.piece("Red").x == pytest.approx(20 + yards / 20)


def test_slow_ground_costs_double():
    table = duel(gap=40, terrain=land(rough=(0, 0, 72, 48))).order("move", "Red", to=(40, 24))
    assert table.piece("Red").x == pytest.approx(24.5)


def test_an_army_cannot_change_order_once_it_has_moved():
    table = four(9, 2, 5, 7).order("move", "Y", to=(55, 10))
    with pytest.raises(Refusal):
        table.order("form", "Y", formation="close")


@pytest.mark.parametrize(("order", "change"), [("close", 1), ("relaxed", 0), ("skirmish", -1), ("unordered", 0)])
def test_order_changes_its_melee_and_volleys_at_it(order, change):
    melee = duel(roll(8, 3), red={"formation": order}).hold().order("melee", at="Blue")
    assert total(melee.last("attack roll")) == 3 + 2 + change
    volley = duel(roll(5, 3), gap=8, red=BOWS, blue={"formation": order}).hold().order("volley", at="Blue")
    assert total(volley.last("attack roll")) == 3 + 1 + change


@pytest.mark.parametrize(("ground", "cover"), [({"hedge": (28, 0, 29, 48)}, 1), ({"woods": (30, 0, 40, 48)}, 2)])
def test_cover_takes_successes_from_a_volley_but_not_from_a_spell(ground, cover):
    def shot(means):
        table = duel(gap=8, red={**BOWS, "sorcerers": 1}, terrain=land(**ground))
        return terms(table.hold().order(means, at="Blue").last("attack roll"))

    assert shot("volley")["cover"] == -cover
    assert "cover" not in shot("spell")


@pytest.mark.parametrize(("gap", "more", "shoots"), [
    (10, {}, True), (10.1, {}, False), (8, {"visibility": 6}, False),
    (8, {"terrain": land(wall=(25, 20, 26, 28))}, False),
])  # fmt: skip
def test_a_volley_needs_range_and_sight(gap, more, shoots):
    assert (duel(gap=gap, red=BOWS, **more).hold().asked == ("action", "Red")) == shoots


def test_an_army_in_contact_neither_shoots_nor_is_shot_at():
    red = army("Foot", (20, 24), **BOWS), army("Bows", (20, 32), **BOWS)
    table = Table(scenario(red, (army("Foe", (23.1, 24)), army("Free", (30, 32)))), 10, 8, 2, 1).hold()
    assert table.asked == ("action", "Foot") and "volley" not in table.verbs
    with pytest.raises(Refusal, match="in contact, and cannot be shot at"):
        table.order("guard").order("volley", at="Foe")
    assert table.order("volley", at="Free").last("attack roll").target == 3


def test_leaving_contact_gives_each_enemy_a_free_attack():
    blue = army("Y", (23.1, 24)), army("Z", (20, 27.1))
    table = Table(scenario([army("Red", (20, 24))], blue), 10, 1, 2, then=1)
    assert "2 free attacks" in table.preview("move", "Red", to=(14, 18)).text
    table.order("move", "Red", to=(14, 18)).order("take")
    assert (table.piece("Red").x, table.asked) == (20, ("defence", "Red"))
    table.order("take")
    assert [(table.names[e.actor], len(e.dice)) for e in table.all("attack roll")] == [("Y", 8), ("Z", 8)]
    assert (table.piece("Red").x, table.piece("Red").y) == pytest.approx((14, 18))


def test_an_army_that_hesitates_under_a_free_attack_stays():
    table = duel(roll(8, 0), roll(4, 1), roll(3, 0), red={"health": 1}).order("move", "Red", to=(12, 24)).order("take")
    assert table.all("hesitation", "Red") and not table.all("move") and table.gap("Red", "Blue") <= 0.25


def test_a_charge_goes_round_friends_to_a_free_side():
    front = army("Left", (27.4, 22.4)), army("Right", (27.4, 25.6))
    table = Table(scenario([army("Late", (23, 24), dexterity=6), *front], [army("Foe", (30.1, 24))]), 10, 9, 8, 1)
    assert table.order("charge", "Late", at="Foe").gap("Late", "Foe") <= 0.25


def test_moves_that_make_no_sense_are_refused():
    with pytest.raises(Refusal, match="already in contact"):
        duel().order("charge", "Red", at="Blue")
    with pytest.raises(Refusal, match="already within range"):
        duel(gap=5, red=BOWS).order("approach", "Red", at="Blue")
    with pytest.raises(Refusal, match="own side"):
        duel(gap=5).order("charge", "Red", at="Red")
    with pytest.raises(Refusal, match="no way"):
        duel(gap=30, terrain=land(water=(30, 0, 34, 48))).order("move", "Red", to=(45, 24))
