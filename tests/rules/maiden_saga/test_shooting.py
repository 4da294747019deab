"""Free throws, exchanges, Greed, heavy armament, ships and fortresses."""

import pytest

from game.core.faults import Refusal
from game.core.terrain import Ground
from tests.rules.maiden_saga.arena import NOTHING, Arena, ground, only, squad

BOW, RIFLE, GUN = {"weapon": "longbow"}, {"weapon": "rifle"}, {"armament": "catapult"}


def facing_off(red, blue, gap=10, dice=NOTHING * 12, open_battle=True, **settings):
    bands = [squad("Red", 10, scale="10", **red)], [squad("Blue", 13 + gap, scale="10", **blue)]
    return Arena(*bands, dice, open_battle=open_battle, **settings)


def shots(arena, turns=4):
    """Who shoots in each turn."""
    return ["".join("RB"[event.side] for event in only(arena.play(), "shot")) for _ in range(turns)]


@pytest.mark.parametrize(
    ("red", "blue", "gap", "turns"),
    [
        (BOW, {}, 10, ["R"] * 4),
        (BOW, BOW, 10, ["RB"] * 4),
        (RIFLE, BOW, 20, ["R"] * 4),
        (GUN, {}, 40, ["R"] * 4),
        (GUN, BOW, 10, ["R", "RB", "RB", "RB"]),
        (GUN, GUN, 40, ["RB"] * 4),
    ],
)
def test_m11_free_throws_come_one_a_turn_and_only_delay_the_answer(red, blue, gap, turns):
    assert shots(facing_off(red, blue, gap)) == turns


@pytest.mark.parametrize(
    ("keys", "inches"),
    [(BOW, 18), ({"weapon": "crossbow"}, 18), ({"weapon": "musket"}, 18), (RIFLE, 24), (GUN, 48)],
)
def test_m15_ranges(keys, inches):
    assert [shots(facing_off(keys, {}, gap), 1) for gap in (inches, inches + 0.1)] == [["R"], [""]]


def test_m11_a_bow_with_no_ammunition_is_no_missile_and_still_a_weapon():
    arena = facing_off(BOW, BOW | {"ammunition": False})
    assert arena.pools("Blue") == arena.pools("Red")
    assert shots(arena) == ["R"] * 4


@pytest.mark.parametrize(("keys", "owed"), [(BOW, 3), (GUN, 2)])
def test_m15_free_throws_that_are_still_owed_are_thrown_on_contact(keys, owed):
    arena = facing_off(keys, {}, gap=5)
    arena.end()
    arena.give("attack", "Blue", "Red")
    arena.play(2)
    told = [(event.kind, event.side) for event in only(arena.events, "shot", "throw")]
    assert told[: owed + 2] == [*[("shot", 0)] * owed, ("throw", 1), ("throw", 0)]


def test_m15_nobody_shoots_into_a_fight():
    arena = Arena([squad("Bows", 10, **BOW), squad("Red", 20)], [squad("Blue", 23.1)], open_battle=True)
    assert shots(arena, 1) == [""]


def test_m15_each_band_has_its_own_free_throw_and_then_they_throw_together():
    red = [squad("One", 10, **BOW), squad("Two", 10, 25, **BOW)]
    arena = Arena(red, [squad("Blue", 23, **BOW)], NOTHING * 6, open_battle=True)
    assert shots(arena, 1) == ["RRB"]
    # 28 points at 0.8, less the one that Blue's six took.
    assert "Pools 21/20 against 12/10" in arena.battle.preview(arena.order("shoot", "One", "Blue")).forecasts[0].notes
    assert shots(arena, 1) == ["RB"]


def test_m11_shooting_first_needs_greed_of_twice_pride():
    proud = facing_off({**BOW, "pride": 5, "greed": 9}, BOW, open_battle=False)
    assert shots(proud, 1) == [""]
    with pytest.raises(Refusal, match="Greed"):
        proud.give("shoot", "Red", "Blue")
    assert shots(facing_off({**BOW, "pride": 5, "greed": 10}, BOW, open_battle=False), 1) == ["RB"]


def test_m11_anyone_may_shoot_once_blows_are_struck():
    arena = Arena(
        [squad("Bows", 10, 5, **BOW), squad("Red", 20)], [squad("Blue", 23.1), squad("Mark", 23, 5)], NOTHING * 5
    )
    assert shots(arena, 2) == ["", "R"]


def test_m11_only_those_with_missiles_make_the_shooters_pool():
    red = [squad("Red", 10, weapon="axe", spare="longbow"), squad("Men", count=3, joins="Red")]
    arena = Arena(red, [squad("Blue", 25)], open_battle=True)
    assert [(t.label, t.value) for t in arena.battle.preview(arena.order("hold", "Red")).forecasts[0].terms] == [
        ("Combat Points", 14)
    ]


def test_m11_an_npc_who_is_shot_runs_at_his_own_pride():
    arena = facing_off(BOW, {"count": 3, "pride": 2}, dice="111222")
    arena.play()
    assert (arena.card("Blue").count, arena.pools("Blue")[1]) == (2, 18)


def test_m11_a_pc_may_run_after_each_shot_and_the_shooter_wins_glory():
    arena = facing_off({**BOW, "pc": True}, {"pc": True, "constitution": 3}, dice=f"{NOTHING} 112233")
    arena.end(3)
    assert (len(arena.told("shot")), arena.decision.kind) == (1, "flight")
    arena.give("stand")
    assert [event.result for event in arena.told("glory")] == ["+1 Glory"]


def test_t5_cover_saves_a_wound_and_a_wall_stops_the_shot():
    woods = facing_off(BOW, {}, dice="112233", terrain=ground((Ground.WOODS, 21, 15, 26, 25)))
    assert [(term.label, term.value) for term in only(woods.end(), "shot")[0].terms] == [("sets", 3), ("cover", -1)]
    assert woods.pools("Blue") == (10, 8)
    assert shots(facing_off(BOW, {}, terrain=ground((Ground.WALL, 16, 10, 17, 30))), 1) == [""]


def test_an_order_to_shoot_brings_a_band_just_into_range():
    arena = facing_off(BOW, {}, gap=21)
    arena.give("shoot", "Red", "Blue")
    assert shots(arena, 2) == ["", "R"]
    assert 13 <= arena.piece("Red").x <= 13.5


def test_m13_the_bonus_comes_after_the_factor_and_once_a_band():
    assert facing_off({**GUN, "count": 3}, {}).pools("Red") == (21 + 15, 30)


def test_m13_a_pc_breaks_away_from_heavy_armament_after_its_second_throw():
    red = [squad("Gun", 10, scale="10", **GUN), squad("Hero", scale="10", pc=True, joins="Gun")]
    arena = Arena(red, [squad("Blue", 50, scale="10")], NOTHING * 2, open_battle=True)
    arena.play()
    assert not arena.offered("break-away", "Gun")
    arena.play()
    arena.give("break-away", "Gun")
    assert (arena.pools("Gun"), arena.pools("Hero")) == ((25, 10), (10, 10))
    arena.give("attack", "Hero", "Blue")
    assert only(arena.play(), "move")[0].text == 'Hero moves 6.0".'


def test_m12_a_ship_is_one_and_a_fortress_five_and_a_ship_stays_afloat():
    red, blue = [squad("Ship", 10, vessel="ship")], [squad("Keep", 60, vessel="fortress")]
    arena = Arena(red, blue, terrain=ground((Ground.WATER, 0, 0, 30, 40)))
    assert (arena.pools("Ship"), arena.pools("Keep")) == ((10, 10), (25, 50))
    assert (arena.piece("Ship").radius, arena.card("Keep").count) == (2, 1)
    arena.give("attack", "Ship", "Keep")
    arena.end()
    assert arena.piece("Ship").x == pytest.approx(22)
    assert not arena.offered("move", "Keep")
    arena.play(3)
    assert 27 < arena.piece("Ship").x < 30
