"""S23 to S28, each through a real turn."""

import numpy as np
import pytest

from game.core.orders import Order
from game.core.terrain import Ground, Terrain
from tests.rules.skirmish.arena import EAST, NORTH, WEST, Arena, attack, duel, ground, move, squad

AT_HORSE, AT_RIDER = {"strike": "horse"}, {"strike": "rider"}
RIDER = {"horse": "plain"}


@pytest.mark.parametrize(("gait", "inches"), [("walk", 5), ("trot", 8), ("run", 15), ("sprint", 30)])
def test_s23_gaits(gait, inches):
    arena = Arena(squad("A", 20, armour="heavy", horse="barded"), squad("B", 190)).turn(move(0, 150, gait=gait))
    assert arena.piece(0).x == pytest.approx(20 + inches)


@pytest.mark.parametrize(
    ("gait", "mine", "theirs"), [("trot", {"height": 1}, {"foe's height": -1}), ("run", {}, {"running horse": -2})]
)
def test_s24_height_or_speed(gait, mine, theirs):
    rider = squad("A", 50, armour="plate", horse="barded")
    arena = Arena(rider, squad("B", 56, facing=WEST, **AT_RIDER)).turn(attack(0, 1, gait=gait))
    assert arena.terms(0) == {"sword": 0, "no armour": -5} | mine
    assert arena.terms(1) == {"sword": 0, "plate armour": -9} | theirs
    assert arena.turn().terms(0)["height"] == 1


@pytest.mark.parametrize(
    ("facing", "terms"),
    [
        (WEST, {"barded horse, front": -8}),
        (NORTH, {"barded horse, side": -7}),
        (EAST, {"from behind": 2, "barded horse, side": -7}),
    ],
)
def test_s25_a_horse_has_its_own_number_only(facing, terms):
    arena = duel(AT_HORSE, {"horse": "barded", "shield": "tower", "skill": "shock"}, facing).turn()
    assert arena.terms(0, "horse blow") == {"sword": 0} | terms


@pytest.mark.parametrize(("rider", "kind"), [({"armour": "plate"}, "horse blow"), ({"horse": "barded"}, "blow")])
def test_s25_best_takes_the_softer_mark_and_the_forecast_says_which(rider, kind):
    arena = duel(blue=RIDER | rider)
    forecast = arena.battle.preview(attack(0, 1)).forecasts[0]
    assert arena.turn().one(kind, 0).terms == forecast.terms


@pytest.mark.parametrize(("key", "order", "kind"), [("best", "horse", "horse blow"), ("horse", "rider", "blow")])
def test_s25_an_attack_order_names_the_mark(key, order, kind):
    arena = duel({"strike": key}, {"horse": "barded"})
    forecast = arena.battle.preview(attack(0, 1, strike=order)).forecasts[0]
    assert arena.turn(attack(0, 1, strike=order)).one(kind, 0).terms == forecast.terms


def test_s26_a_spooked_horse_bolts_and_its_rider_loses_a_blow():
    arena = duel(AT_HORSE, RIDER).turn(dice=(3, 3, 4))
    assert arena.one("horse blow").result == "spook"
    assert (arena.one("bolt").dice, arena.of("blow")) == ((4,), [])
    assert arena.piece(1).x == pytest.approx(51.35 + 4)


def test_s26_blinders_cancel_a_spooking():
    arena = duel(AT_HORSE, RIDER | {"blinders": True}).turn(dice=(3, 3))
    assert (arena.one("horse blow").result, len(arena.of("blow"))) == ("miss", 1)


@pytest.mark.parametrize(
    ("blow", "fall", "result", "horse", "badges"),
    [
        ((3, 4), (3, 3), "throw", "loose", ("unhorsed",)),
        ((4, 4), (2, 3), "throw", "loose", ("wounded", "unhorsed")),
        ((4, 5), (3, 3), "lame", "gone", ("wounded", "unhorsed")),
    ],
)
def test_s26_s27_a_throw(blow, fall, result, horse, badges):
    arena = duel(AT_HORSE, RIDER).turn(dice=(*blow, *fall, 1))
    assert arena.one("horse blow").result == result
    assert (arena.piece(1).badges, arena.piece(1).radius, arena.piece(2).status) == (badges, 0.5, horse)


def test_s26_s27_a_lamed_horse_and_a_bad_fall_kill():
    arena = duel(AT_HORSE, RIDER).turn(dice=(6, 6, 2, 3))
    assert (arena.one("fall").result, arena.battle.result().squad_kills) == ("dead", (1, 0))
    assert (arena.one("fall").losses, arena.one("fall").expected) == (1, pytest.approx(10 / 36))


def test_s1_a_margin_of_two_unhorses_and_a_dead_riders_horse_stays():
    assert duel(AT_RIDER, RIDER).turn(dice=(3, 4)).piece(1).radius == 0.75
    assert duel(AT_RIDER, RIDER).turn(dice=(4, 4, 6, 6)).piece(1).radius == 0.5
    assert duel(AT_RIDER, RIDER).turn(dice=(6, 6)).piece(2).status == "loose"


@pytest.mark.parametrize(
    ("armour", "wounds"), [("none", 10), ("light", 15), ("medium", 21), ("heavy", 26), ("plate", 30)]
)
def test_s27_a_slow_fall_wounds_as_the_source_says(armour, wounds):
    def ways(total):
        arena = duel(AT_HORSE, RIDER | {"armour": armour}).turn(dice=(3, 4, total // 2, total - total // 2))
        return (6 - abs(total - 7)) * (arena.one("fall").result == "wound")

    assert sum(map(ways, range(2, 13))) == wounds


@pytest.mark.parametrize(("armour", "speed"), [("medium", {"speed": -2}), ("heavy", {})])
def test_s27_speed_over_twenty_and_blinders_make_a_fall_worse(armour, speed):
    rider = squad("B", 65, facing=WEST, armour=armour, blinders=True, **RIDER)
    arena = Arena(squad("A", 50, weapon="spear", **AT_HORSE), rider).turn(attack(1, 0, gait="run"))
    number = {"medium": -7, "heavy": -8}[armour]
    assert arena.terms(0, "fall") == {f"{armour} armour": number, "blinders": -2} | speed


def test_s28_he_is_helpless_for_the_turns_that_he_rolls():
    arena = duel(AT_HORSE, RIDER).turn(dice=(3, 4, 6, 6, 3))
    assert not arena.of("blow")
    for _ in range(2):
        assert arena.turn().terms() == {"sword": 0, "no armour": -5, "foe is down": 1}
        assert not arena.of("blow", 1)
    assert arena.turn().of("blow", 1)


def test_s28_dismounting_is_free_and_remounting_is_rolled():
    arena = Arena(squad("A", 20, armour="medium", weapon="lance", **RIDER), squad("B", 190)).turn(Order("dismount", 0))
    assert not any(event.dice for event in arena.events)
    assert arena.piece(0).models == (("body/medium", "weapon/sword"),)
    arena.turn(move(0, 28, gait="run")).turn(Order("mount", 0))
    assert arena.turn(dice=(5,)).one("mounting").dice == (5,)
    assert arena.piece(0).radius == 0.5
    assert arena.turn().one("remount").actor == 0
    assert (arena.piece(0).radius, arena.piece(2).status) == (0.75, "gone")


def test_s26_a_hurt_horse_only_walks_and_a_second_throw_lames_it():
    arena = duel(AT_HORSE, RIDER).turn(dice=(3, 4, 6, 6, 6))
    arena.turn(move(0, 35, verb="withdraw", gait="sprint"))
    for _ in range(3):
        arena.turn(*[Order("mount", 1)] * (arena.piece(1).radius == 0.5), dice=(6,))
    assert [ring.label for ring in arena.battle.reach(1)] == ['walk 6"']
    while not arena.turn(attack(0, 1, gait="run"), dice=(3, 4, 6, 6, 6)).of("horse blow"):
        assert arena.battle.turn < 12
    blow = arena.one("horse blow")
    assert (blow.result, blow.cue.badges, "wounded" in blow.text) == ("lame", (), False)


def test_a_thrown_rider_does_not_hold_his_squad_back():
    riders = squad("Riders", 80, facing=WEST, count=3, **RIDER)
    arena = Arena(squad("Archer", 20, bow="crossbow"), riders).turn(dice=(6, 6, 1, 2, 2, 2, 6, 6, 6))
    assert [(card.name, card.count) for card in arena.battle.view().cards[1:]] == [("Riders", 2), ("Riders B", 1)]


def test_s28_loose_horses_do_not_plug_a_bridge():
    river = ground(Ground.WATER, (44, 56))
    kinds = np.array(river.ground)
    kinds[58:62] = Ground.OPEN
    red = [squad("Riders", 50, count=4, ranks=4, **RIDER), squad("Foot", 35, count=12, ranks=4)]
    arena = Arena(red, squad("B", 190), terrain=Terrain(200, 60, kinds, river.elevation)).turn(Order("dismount", 0))
    arena.turn(move(0, 80, 10, gait="walk"), move(1, 75, gait="run"))
    for _ in range(5):
        arena.turn()
    assert min(arena.battle.table.bases[index].x for index in range(16)) > 56
