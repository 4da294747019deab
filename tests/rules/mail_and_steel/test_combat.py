"""Attacks, defences and damage, through real turns (L1, L5-L10)."""

import pytest

from game.core.faults import Refusal
from tests.rules.mail_and_steel.sandbox import RULES, Table, army, duel, roll, scenario, terms, total


def attacked(*rolls, means="melee", options=None, **more):
    return duel(*rolls, **more).hold().order(means, at="Blue", **options or {})


def test_sevens_succeed_and_tens_count_twice_but_not_on_damage():
    table = attacked([6, 7, 8, 9, 10, 1, 1, 1], [10, 10, 7, 6, 1]).order("take")
    assert table.last("attack roll").result == "7 successes"
    assert table.last("attack").losses == 3


@pytest.mark.parametrize(("dodged", "result"), [(4, "hit"), (5, "dodged")])
def test_an_attack_needs_one_net_success(dodged, result):
    assert attacked(roll(8, 3), roll(6, dodged)).order("dodge").last("attack").result == result


@pytest.mark.parametrize(("own", "other", "difference"), [(5, 4, 1), (8, 2, 3), (2, 8, -3)])
def test_might_adds_dice_and_magnitude_at_most_three_successes(own, other, difference):
    table = attacked(red={"magnitude": own, "might": 2, "drill": own}, blue={"magnitude": other, "drill": other})
    event = table.last("attack roll")
    assert (len(event.dice), terms(event)) == (10, {"troops": 2, "Magnitude": difference})


def test_the_defender_chooses_after_seeing_the_attack():
    decision = attacked(roll(8, 3)).battle.decision()
    assert (decision.side, decision.kind) == (1, "defence") and "5 successes" in decision.prompt


def test_a_dodge_spends_the_action_and_loses_a_die_for_each_further_attack():
    table = attacked(options={"attacks": 3}).order("dodge")
    assert [len(event.dice) for event in table.all("dodge")] == [6, 5, 4]
    assert (table.asked, table.battle.view().phase) == (("action", "Red"), "Sequence 2")


def test_an_army_that_has_acted_and_saved_nothing_is_not_asked():
    table = attacked(then=1).order("take").order("melee", at="Red")
    assert table.last("attack", "Blue").dice and not table.all("dodge") and table.asked == ("action", "Red")


def test_an_army_on_guard_dodges_unasked():
    table = duel().hold().order("guard").order("melee", at="Red")
    assert len(table.last("dodge", "Red").dice) == 6


def test_an_army_with_nobody_to_attack_dodges_unasked_and_one_with_a_shot_is_asked():
    bows = {"missile": "longbow"}
    assert attacked(means="volley", gap=8, red=bows).all("dodge", "Blue")
    assert attacked(means="volley", gap=8, red=bows, blue=bows).asked == ("defence", "Blue")


def test_a_saved_part_parries_or_dodges_one_attack():
    table = attacked(options={"saved": 2}, red={"magnitude": 5, "might": 1}, then=1).order("take")
    table.order("melee", at="Red", attacks=3).order("parry").order("dodge")
    parry = table.last("parry")
    assert (len(parry.dice), terms(parry)) == (3 + 3 + 1 + 1 - 4, {"troops": 2, "Magnitude": 1})
    assert [len(event.dice) for event in table.all("dodge")] == [6 - 5]
    assert len(table.all("attack", "Blue")) == 3


def test_saved_parts_last_until_the_next_action():
    table = duel(then=1).hold().order("guard").order("guard", saved=2).order("melee", at="Blue").order("parry")
    assert len(table.last("parry").dice) == 7 - 2 and table.asked == ("action", "Blue")
    assert "parry" not in table.order("guard").order("melee", at="Blue").verbs


def test_a_volley_cannot_be_parried():
    bows = {"missile": "longbow"}
    table = attacked(means="volley", options={"saved": 1}, gap=8, red=bows, blue=bows).order("take")
    assert table.order("volley", at="Red").verbs[:2] == ["dodge", "take"]


def test_perfect_defences_stop_everything_until_they_run_out():
    table = attacked(options={"attacks": 2}, blue={"perfect_defences": 1}).order("perfect")
    assert (table.last("attack").result, table.gauge("Blue", "health")) == ("perfect defence", 7)
    assert table.asked == ("defence", "Blue") and "perfect" not in table.verbs


def test_willpower_buys_one_success_while_it_lasts():
    will = {"willpower": 1}
    table = attacked(roll(6, 2), roll(6, 4), options={"attacks": 2, "willpower": True}, red=will, blue=will)
    table.order("dodge", willpower=True)
    assert [total(table.all(kind)[0]) for kind in ("attack roll", "dodge")] == [5, 5]
    assert "Willpower" not in terms(table.last("attack roll"))
    with pytest.raises(Refusal, match="no option"):
        table.order("melee", at="Blue", willpower=True)


def test_a_split_costs_its_number_and_then_one_more_each_time():
    table = attacked(options={"attacks": 3}).order("dodge")
    assert [len(event.dice) for event in table.all("attack roll")] == [5, 4, 3]


@pytest.mark.parametrize("keys", [{"melee": 9}, {"weapon": "daiklave", "melee": 0}], ids=["Rate 3", "7 dice"])
def test_a_split_is_bound_by_rate_and_by_the_pool(keys):
    with pytest.raises(Refusal, match="at most 3 ways"):
        attacked(options={"attacks": 2, "saved": 2}, red=keys)


def test_l7_every_hit_does_its_minimum_damage():
    blue = army("Y", (23.1, 24), soak=20), army("Z", (16.9, 24), soak=20)
    table = Table(scenario([army("Red", (20, 24))], blue), 10, 1, 2, then=1).hold()
    table.order("melee", at="Y", attacks=3).order("take")
    table.order("aim", at="Y").order("take").order("aim", at="Z").order("take")
    assert [(table.names[e.target], len(e.dice)) for e in table.all("attack")] == [("Y", 4), ("Y", 4), ("Z", 4)]


def test_damage_is_raw_less_soak_and_only_a_volley_adds_magnitude():
    keys = {"red": {"magnitude": 3, "strength": 9, "missile": "longbow"}, "blue": {"magnitude": 1, "health": 30}}
    melee = attacked(roll(8, 2), **keys).order("take").last("attack")
    assert len(melee.dice) == 9 + 3 + 2 + (2 + 2 + 2) - 10
    volley = attacked(roll(5, 2), roll(6, 0), means="volley", gap=8, **keys).last("volley")
    assert len(volley.dice) == 9 + 2 + 1 + 2 + (2 + 1 + 2) - 10


def test_spells_are_counted_and_reach_200_yards():
    keys = {"sorcerers": 1, "spells": 1, "sorcerer_dice": 6, "sorcerer_essence": 2}
    table = attacked(roll(6, 1), roll(6, 0), roll(2, 0), means="spell", gap=10, red=keys)
    assert (total(table.last("attack roll")), len(table.last("spell").dice)) == (3, 2)
    assert table.battle.turn == 2 and table.gauge("Red", "spells") == 0
    assert duel(gap=10.1, red=keys).hold().battle.turn == 2


@pytest.mark.parametrize(
    ("means", "keys", "gap", "dice", "damage"), [("hero", "heroes", 0.1, 10, 10), ("archer", "archers", 15, 9, 8)]
)
def test_a_hero_or_an_archer_acts_in_the_leaders_place(means, keys, gap, dice, damage):
    table = attacked(roll(dice, 5), roll(6, 0), means=means, gap=gap, red={keys: 1, "magnitude": 1})
    if means == "hero":
        table.order("dodge")
    hit = next(event for event in table.events if event.rule == "L8")
    assert (len(table.last("attack roll").dice), terms(table.last("attack roll"))) == (dice, {"Essence": 2})
    assert len(hit.dice) == damage + 7 - 10


def test_a_full_track_costs_a_magnitude_and_the_excess_carries_over():
    table = attacked(roll(8, 3), roll(9, 9), red={"strength": 9}).order("take")
    assert (table.gauge("Blue", "size"), table.gauge("Blue", "health")) == (3, 5)
    assert table.piece("Blue").radius == 1.25 and len(table.piece("Blue").models) < len(table.piece("Red").models)
    assert table.gap("Red", "Blue") <= 0.25 and table.asked == ("action", "Blue")
    assert len(table.order("melee", at="Red").last("attack roll").dice) == 8


def test_an_army_between_two_enemies_stays_in_contact_with_both_as_it_shrinks():
    red = army("A", (16.9, 24), strength=9), army("B", (23.1, 24))
    table = Table(scenario(red, [army("Blue", (20, 24))]), 10, 9, 1, roll(8, 3), roll(9, 7)).hold()
    table.order("melee", at="Blue").order("take")
    assert table.gauge("Blue", "size") == 3 and all(0 <= table.gap(name, "Blue") <= 0.25 for name in "AB")


def test_an_army_at_magnitude_0_is_destroyed():
    table = attacked(blue={"magnitude": 1}).order("take")
    assert table.piece("Blue").status == "fallen" and table.last("loss").cue.falls == (1,)
    result = table.battle.result()
    assert (result.outcome.winner, result.outcome.reason, result.squad_kills) == (0, "wiped out", (1, 0))


def test_house_rules_change_the_numbers():
    tables = RULES.tables()
    tables["dice"]["success"], tables["weapon"]["sword"]["accuracy"] = 5, 0
    assert attacked([5, 5, 5, 4, 4, 4], tables=tables).last("attack roll").result == "5 successes"
