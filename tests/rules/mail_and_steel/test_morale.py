"""Valor, hesitation, rout, fatigue and relays (L11-L14)."""

import pytest

from tests.rules.mail_and_steel.sandbox import duel, roll, terms

BOWS = {"missile": "longbow"}
FIRM = roll(3, 3)


def checks(table, name):
    return [-terms(event)["difficulty"] for event in table.all("valor check", name)]


def charged(*rolls, **more):
    return duel(*rolls, gap=5, **more).order("charge", "Red", at="Blue")


def test_being_shot_at_is_checked_once_a_long_turn():
    table = duel(gap=8, red=BOWS, blue={"health": 30}).hold()
    for _ in range(3):
        table.order("volley", at="Blue")
    assert checks(table, "Blue") == [1]
    while table.hold().asked == ("action", "Red") and table.battle.turn == 2:
        table.order("volley", at="Blue")
    assert checks(table, "Blue") == [1, 1]


@pytest.mark.parametrize(("dodged", "difficulty"), [(0, 2), (6, 1)])
def test_a_spell_that_hits_is_harder_than_one_that_misses(dodged, difficulty):
    table = duel(roll(8, 0), roll(6, dodged), gap=8, red={"sorcerers": 1}).hold().order("spell", at="Blue")
    assert checks(table, "Blue") == [difficulty]


@pytest.mark.parametrize(("leader", "troops", "difficulty"), [("no", "no", 1), ("yes", "no", 2), ("yes", "yes", 3)])
def test_contact_is_harder_against_the_supernatural(leader, troops, difficulty):
    table = charged(red={"supernatural_leader": leader, "supernatural_troops": troops})
    assert (checks(table, "Blue"), checks(table, "Red")) == ([difficulty], [1])


def test_losing_magnitude_to_damage_is_checked_whoever_the_enemy_is():
    table = duel(red={"supernatural_troops": True}).hold().order("melee", at="Blue").order("take")
    assert table.gauge("Blue", "size") == 3 and checks(table, "Blue") == [1]


@pytest.mark.parametrize("keys", [{"valor": 2, "troop_valor": 5}, {"valor": 5, "troop_valor": 2}])
def test_the_lower_valor_is_rolled(keys):
    assert len(charged(blue=keys).last("valor check", "Blue").dice) == 2


def test_a_hesitating_army_loses_its_move_and_actions_but_dodges():
    table = charged(roll(3, 0), roll(6, 1), FIRM, blue={"health": 30})
    assert "hesitating" in table.piece("Blue").badges
    for _ in range(3):
        assert table.asked == ("action", "Red")
        table.order("melee", at="Blue")
    assert [len(event.dice) for event in table.all("dodge", "Blue")] == [6, 6, 6]
    assert table.battle.turn == 2 and "hesitating" not in table.piece("Blue").badges


def test_each_success_short_of_the_rout_roll_costs_a_magnitude():
    table = charged(roll(3, 0), roll(4, 1), red={"supernatural_troops": True}, blue={"drill": 2})
    assert len(table.last("rout roll").dice) == 6 - (4 - 2)
    assert table.gauge("Blue", "size") == 2 and checks(table, "Blue") == [3]


def test_drill_above_magnitude_adds_nothing_to_the_rout_roll():
    assert len(charged(roll(3, 0), blue={"drill": 6}).last("rout roll").dice) == 6


def test_willpower_is_offered_only_where_it_would_help():
    will = {"willpower": 2}
    table = charged(roll(3, 0), blue=will)
    assert table.asked == ("willpower", "Blue") and not table.order("spend").all("hesitation")
    table = charged(roll(3, 0), roll(6, 0), red={"supernatural_leader": True}, blue=will)
    assert table.all("hesitation", "Blue") and table.asked == ("willpower", "Blue")
    assert (table.order("spend").gauge("Blue", "size"), table.gauge("Blue", "will")) == (3, 1)


@pytest.mark.parametrize(("keys", "gap", "difficulties"), [
    ({"armour_fatigue": 1}, 30, []), ({"armour_fatigue": 2}, 30, [1]),
    ({"armour_fatigue": 2, "valor": 2}, 30, [2]), ({"armour_fatigue": 1}, 5, [1]),
])  # fmt: skip
def test_the_difficulty_of_fatigue(keys, gap, difficulties):
    table = duel(gap=gap, red=keys, blue={"armour_fatigue": 3}).order("charge", "Red", at="Blue").finish_turn()
    assert [-terms(event)["difficulty"] for event in table.all("fatigue roll", "Red")] == difficulties
    assert not table.all("fatigue roll", "Blue")


def test_an_army_with_no_endurance_left_loses_two_dice():
    tiring = [roll(6, 0), 10, 1] * 3
    table = duel(*tiring, gap=5, red={"armour_fatigue": 2, "drill": 0})
    for left, y in (2, 25), (1, 24), (0, 25):
        assert table.order("move", "Red", to=(20, y)).hold().gauge("Red", "stamina") == left
    table.order("charge", "Red", at="Blue").hold().order("melee", at="Blue")
    assert (len(table.last("attack roll").dice), len(table.last("valor check", "Red").dice)) == (6, 1)
    assert "tired" in table.piece("Red").badges


@pytest.mark.parametrize(("magnitude", "relays", "dice"), [(3, 3, 6), (3, 2, 4), (2, 0, 6)])
def test_too_few_relays_cost_two_dice_against_a_rout(magnitude, relays, dice):
    table = charged(roll(3, 0), blue={"magnitude": magnitude, "relays": relays})
    assert len(table.last("rout roll").dice) == dice


def test_a_shrinking_army_loses_spare_relays_and_then_heroes():
    keys = {"relays": 4, "heroes": 3, "sorcerers": 1}
    table = charged(roll(3, 0), roll(6, 0), blue=keys)
    assert "3 relays, 2 heroes, 1 sorcerer." in table.card("Blue").notes
