"""Hand to hand: defeat, flight, sharing out, rage, Glory and reserves."""

import pytest

from game.core.faults import Refusal
from tests.rules.maiden_saga.arena import NOTHING, Arena, duel, only, squad

ROUTED = {"pride": 1}


def glory(arena, name):
    return next(note for card in arena.battle.view().cards for note in card.notes if "Glory" in note and name in note)


def test_m4_no_combat_pool_is_beaten_alive_and_no_constitution_is_dead():
    beaten, dead = duel(blue={"power": 1}, dice="661234"), duel(blue={"power": 1, "constitution": 1}, dice="661234")
    assert [only(arena.end(), "loss")[0].result for arena in (beaten, dead)] == ["1 beaten", "1 dead"]
    assert [arena.piece("Blue").status for arena in (beaten, dead)] == ["gone", "fallen"]
    assert beaten.battle.outcome().winner == 0


def test_m7_npcs_run_together_at_the_sum_of_their_pride():
    arena = duel(blue={"count": 2, "pride": 2}, dice=f"112233 {NOTHING} 112345")
    arena.play()
    assert arena.card("Blue").count == 2
    arena.play()
    assert [event.text for event in arena.told("loss")] == ["All of Blue run."]


def mixed_pride(flight):
    blue = [
        squad("Bold", 23.1, pride=9, power=19, constitution=12),
        squad("Meek", pride=2, joins="Bold", constitution=6),
    ]
    arena = Arena([squad("Red", 20)], blue, f"666123 {NOTHING}", flight=flight)
    arena.play()
    return arena


def test_m7_with_each_an_npc_runs_at_his_own_pride_and_the_pools_shrink():
    assert mixed_pride("band").pools("Bold") == (21, 16)
    # Two thirds of 21, and two thirds of 16.
    assert mixed_pride("each").pools("Bold") == (14, 11)


def test_m7_a_pc_stays_when_his_followers_run():
    blue = [squad("Chief", 23.1, pc=True, pride=1), squad("Men", count=2, pride=1, joins="Chief")]
    arena = Arena([squad("Red", 20)], blue, f"112233 {NOTHING}")
    arena.play()
    assert (arena.card("Chief").count, arena.pools("Chief")) == (1, (7, 9))


def test_m7_a_pc_is_asked_before_the_fight_and_running_then_costs_glory():
    arena = duel({"pc": True}, {"pc": True, "glory": 3})
    arena.end()
    assert (arena.decision.kind, arena.decision.side) == ("flight", 1)
    arena.give("run")
    assert not arena.told("throw")
    assert (glory(arena, "Blue"), glory(arena, "Red")) == ("Blue: 2 Glory.", "Red: 1 Glory.")
    assert arena.told("renown")[1].text == "Blue (fled) ends the battle with 2 Glory."


def test_m10_glory_never_falls_below_nothing():
    arena = duel(blue={"pc": True})
    arena.end()
    arena.give("run")
    assert glory(arena, "Blue") == "Blue: 0 Glory."


@pytest.mark.parametrize("wait", [False, True])
def test_m7_a_pc_may_run_for_nothing_after_either_sides_throw(wait):
    arena = duel(blue={"pc": True, "glory": 3}, dice=NOTHING * 2)
    arena.end()
    arena.give("stand")
    if wait:
        arena.end(2)
        arena.give("run")
    else:
        arena.give("run", "Blue")
    assert (len(arena.told("throw")), glory(arena, "Blue")) == (1 + wait, "Blue: 3 Glory.")
    assert arena.battle.outcome().winner == 0


def test_m7_a_standing_answer_ends_the_questions_until_it_is_changed():
    arena = duel(blue={"pc": True}, dice=NOTHING * 6)
    arena.end()
    arena.give("stand-always")
    arena.end(2)
    assert (arena.decision.kind, len(arena.told("throw"))) == ("orders", 3)
    arena.give("standing", "Blue", options={"flight": "ask"})
    arena.end(2)
    assert arena.decision.kind == "flight"


def test_m7_a_wary_pc_runs_only_from_a_deadly_throw():
    # A throw takes 4 or more one time in fifty, and 3 or more one time in four.
    arena = duel(blue={"pc": True, "constitution": 4}, dice=f"112345 {NOTHING}")
    arena.end()
    arena.give("stand-wary")
    assert arena.pools("Blue") == (10, 3)
    arena.end(2)
    assert [event.result for event in arena.told("loss")] == ["1 fled"]


def won_after(red, wounds, contest=""):
    """Red takes these wounds, and then routs Blue."""
    arena = Arena(red, [squad("Blue", 23.1, **ROUTED), squad("Far", 70)], f"{NOTHING} {wounds} 112345 {contest}")
    arena.play(2)
    assert arena.card("Blue").count == 0
    return arena


def test_m8_wounds_are_shared_by_largest_remainder_and_last():
    red = [squad("A", 20, constitution=7), squad("B", constitution=4, joins="A"), squad("C", constitution=2, joins="A")]
    arena = won_after(red, "111166")
    # 9 of 13 is 4.85, 2.77 and 1.38.
    assert arena.health("A") == [5, 3, 1]
    assert arena.pools("A") == (21 - 2, 9)


def test_m8_a_share_of_nothing_is_dead_but_a_pc_keeps_one():
    def band(pc):
        return [squad("Big", 20, constitution=7), squad("Small", constitution=1, joins="Big", pc=pc)]

    assert won_after(band(False), "111111").health("Big") == [2, 0]
    assert won_after(band(False), "111111").card("Big").count == 1
    assert won_after(band(True), "111111").health("Big") == [1, 1]


def test_m8_of_pcs_the_strongest_live_and_equals_throw():
    red = [squad("Twins", 20, count=2, constitution=2, pc=True), squad("Ox", constitution=4, pc=True, joins="Twins")]
    arena = won_after(red, "111111", "333333 333333 111112 111113")
    assert arena.health("Twins") == [0, 1, 1]
    assert [sum(event.dice) for event in arena.told("contest")] == [18, 18, 7, 8]


def test_m9_three_alike_enrages_a_berserker_until_the_fight_is_won():
    red = [squad("Red", 20, berserker=True, power=5, pride=1), squad("Men", count=2, joins="Red", pride=1)]
    arena = Arena(red, [squad("Blue", 23.1, pride=3), squad("Far", 70)], "111234 111111 112345")
    assert arena.pools("Red") == (18, 30)
    arena.play()
    # 15 more Power, times 0.7, makes 29; then his men run, and he keeps 21 parts in 41.
    assert (arena.card("Red").count, arena.pools("Red")) == (1, (15, 8))
    assert "berserk" in arena.piece("Red").badges
    arena.play()
    assert (arena.pools("Red"), "berserk" in arena.piece("Red").badges) == ((6, 8), False)


@pytest.mark.parametrize(("keys", "dice"), [({"berserker": True}, "112233"), ({}, "111234")])
def test_m9_nobody_else_rages(keys, dice):
    arena = duel(keys, dice=dice + NOTHING)
    assert not only(arena.play(), "rage")


def test_m9_a_potion_works_on_anyone_once_and_he_cannot_run():
    arena = duel({"potion": True, "pc": True, "count": 2}, dice=NOTHING * 2)
    assert arena.battle.preview(arena.order("drink", "Red")).text == "The Combat pool goes from 16 to 60."
    arena.give("drink", "Red")
    assert arena.pools("Red") == (16 + 22 + 22, 20)
    assert not arena.offered("drink", "Red")
    assert not arena.offered("run", "Red")
    arena.end()
    assert arena.battle.turn == 2


@pytest.mark.parametrize(("dice", "stung"), [("222456", True), ("224456", False)])
def test_m9_an_insulted_berserker_who_rages_must_attack(dice, stung):
    arena = Arena([squad("Red", 20), squad("Near", 29, 25)], [squad("Blue", 29, berserker=True)], dice)
    assert arena.battle.preview(arena.order("insult", "Red", "Blue")).forecasts[0].chance("stung") == pytest.approx(
        17_136 / 46_656
    )
    arena.give("insult", "Red", "Blue")
    arena.play()
    assert [event.target for event in arena.told("throw")] == [0] * stung
    assert arena.pools("Blue")[0] == (37 if stung else 10)


def test_m9_an_insult_carries_six_inches_and_only_to_a_berserker():
    arena = Arena(
        [squad("Red", 20)],
        [squad("Far", 29.1, berserker=True), squad("Mild", 20, 25), squad("Hot", 20, 12, berserker=True)],
    )
    for target, words in (("Far", 'carries 6"'), ("Mild", "no berserker")):
        with pytest.raises(Refusal, match=words):
            arena.give("insult", "Red", target)


@pytest.mark.parametrize(
    ("own", "enemies", "won"),
    [
        ("hai", ["hai"], 1), ("aeg", ["hai"], 2), ("aeg", ["aeg"], 3), ("hai", ["aeg"], 4),
        ("hai", ["aeg", "hai"], 1 + 1), ("hai", ["aeg", "aeg", "hai"], 4 + 2),
    ],
)  # fmt: skip
def test_m10_glory_is_the_highest_value_that_fits(own, enemies, won):
    blue = [squad(f"B{n}", 23.1, people=people, joins="B0" * bool(n), **ROUTED) for n, people in enumerate(enemies)]
    arena = Arena([squad("Red", 20, people=own, pc=True)], blue, "111111")
    arena.play()
    assert glory(arena, "Red") == f"Red: {won} Glory."


@pytest.mark.parametrize(("own", "enemies", "extra"), [(1, 2, 1), (1, 3, 2), (3, 5, 2), (3, 1, 0)])
def test_check_extra_glory_against_the_odds(own, enemies, extra):
    arena = duel({"count": own, "pc": True}, {"count": enemies, **ROUTED}, "111111")
    assert [event.result for event in only(arena.play(), "glory")] == [f"+{1 + extra} Glory"] * own


def test_m12_five_fight_and_the_rest_step_in():
    red = [squad("Front", 20, count=4, **ROUTED), squad("Back", 26.2, count=3, power=4, **ROUTED)]
    arena = Arena(red, [squad("Blue", 23.1)], f"{NOTHING} 111111")
    assert arena.pools("Front") == arena.pools("Back") == (23, 50)
    assert [gauge.note for gauge in arena.card("Back").chart] == ["5 pts", "reserve", "reserve"]
    events = arena.play()
    assert len(only(events, "throw")) == 2
    assert (arena.card("Front").count, arena.card("Back").count, arena.pools("Back")) == (0, 2, (8, 20))
    assert len(only(events, "relief")) == 1


def test_m12_pcs_throw_for_the_last_places():
    red = [squad("Front", 20, count=4), squad("Heroes", 30, count=2, pc=True)]
    arena = Arena(red, [squad("Blue", 23.1)], "111111 222222")
    arena.give("attack", "Heroes", "Blue")
    arena.end()
    assert [gauge.note for gauge in arena.card("Heroes").chart] == ["reserve", "10 pts"]


def test_m15_a_band_that_joins_a_fight_brings_its_points_and_no_second_throw():
    arena = Arena([squad("Red", 20), squad("Help", 36)], [squad("Blue", 23.1)], f"{NOTHING} 661123 {NOTHING * 2}")
    arena.give("attack", "Help", "Blue")
    arena.play()
    forecast = arena.battle.preview(arena.order("attack", "Help", "Blue")).forecasts[0]
    assert "Pools 14/18 against 9/10" in forecast.notes
    assert len(only(arena.play(), "throw")) == 2
    assert arena.pools("Help") == (16 - 2 - 1, 18)
    assert not any(verb.name == "move" for verb in arena.decision.verbs)


@pytest.mark.parametrize(("blue", "points"), [({"constitution": 1}, 16), (ROUTED, 10)])
def test_m16_a_victor_takes_a_better_weapon_from_the_dead_alone(blue, points):
    arena = Arena([squad("Red", 20)], [squad("Blue", 23.1, weapon="axe", **blue), squad("Far", 70)], "112345")
    arena.play()
    assert arena.pools("Red")[0] == points
