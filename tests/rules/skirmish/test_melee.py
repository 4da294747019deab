"""S1 to S16, and the table's rules on melee, each through a real turn."""

import math

import pytest

from game.core.orders import Order, Target
from game.core.terrain import Ground
from game.rules.skirmish.ruleset import RULESET
from tests.rules.skirmish.arena import EAST, NORTH, SOUTH, WEST, Arena, Y, attack, duel, ground, move, squad


@pytest.mark.parametrize(
    ("dice", "stuns", "misses"),
    [
        ((2, 2), "miss", "miss"),
        ((2, 3), "stun", "miss"),
        ((3, 3), "wound", "stun"),
        ((3, 4), "wound", "wound"),
        ((4, 4), "dead", "wound"),
        ((4, 5), "dead", "dead"),
    ],
)
def test_s1_margins(dice, stuns, misses):
    for tie, result, margin in (("stuns", stuns, sum(dice) - 5), ("misses", misses, sum(dice) - 6)):
        arena = duel(tie=tie).turn(dice=dice)
        blow = arena.one("blow", 0)
        assert (blow.dice, blow.result) == (dice, result)
        assert sum(dice) + sum(term.value for term in blow.terms) == margin
        assert (arena.piece(1).status == "fallen") == (result == "dead") == (blow.cue.falls == (1,))


def test_s1_no_roll_is_automatic():
    assert duel(blue={"armour": "plate", "defence": 4}).turn(dice=(6, 6)).one("blow", 0).result == "miss"
    assert duel({"attack": 6}).turn(dice=(1, 1)).one("blow", 0).result == "dead"


def test_s2_a_stun_cancels_one_blow_that_is_still_to_come():
    arena = duel().turn(dice=(2, 3))
    assert not arena.of("blow", 1)
    assert arena.one("daze").actor == 1
    assert arena.turn().of("blow", 1)


def test_s2_a_stun_at_equal_range_cancels_the_next_turns_blow_and_stuns_do_not_add_up():
    arena = duel(blue={"weapon": "sword"}).turn(dice=(2, 3))
    assert arena.of("blow", 1)
    assert "stunned" in arena.piece(1).badges
    assert not arena.turn().of("blow", 1)
    assert arena.turn().of("blow", 1)
    twice = Arena([squad("A", 48.9), squad("B", 51.1, facing=WEST)], squad("C", 50, facing=NORTH, weapon="unarmed"))
    assert [blow.result for blow in twice.turn(dice=(2, 3, 2, 3)).of("blow")] == ["stun", "stun"]
    assert twice.turn().of("blow", 2)


def test_s2_the_second_wound_kills():
    arena = duel().turn(dice=(3, 3))
    assert arena.terms(1) == {"unarmed": -2, "no armour": -5}
    assert arena.turn(dice=(3, 3)).one("blow").result == "dead"


def test_s3_the_greater_range_strikes_first_and_the_dead_do_not_reply():
    arena = duel(blue={"weapon": "halberd"}).turn(dice=(6, 6))
    assert [(blow.actor, blow.result) for blow in arena.of("blow")] == [(1, "dead")]


def test_s3_equal_ranges_kill_each_other():
    arena = duel(blue={"weapon": "war-hammer"}).turn(dice=(6, 6, 6, 6))
    assert len({blow.cue.beat for blow in arena.of("blow")}) == 1
    assert arena.battle.outcome().winner is None


def beset(*others):
    knight = squad("Knight", 50, facing=NORTH, armour="plate", shield="tower", weapon="unarmed")
    return Arena([squad("Sword", 48.9), squad("Axe", 51.1, facing=WEST, weapon="battle-axe")], [knight, *others])


def test_s5_a_shield_meets_the_most_dangerous_attacker_only():
    arena = beset().turn()
    assert arena.terms(1) == {"battle-axe": 2, "plate armour": -9, "shield": -3}
    assert arena.terms(0) == {"sword": 0, "plate armour": -9}


def test_s5_a_bearer_gives_up_his_blow_to_cover_a_friend():
    bearer = squad("Bearer", 50, Y + 1.6, NORTH, shield="standard")
    arena = beset(bearer).turn(Order("shield", 3, Target(squad=2)))
    assert (arena.terms(1)["shield"], arena.terms(0)["shield"]) == (-3, -2)
    assert arena.one("shielding").actor == 3
    assert not arena.of("blow", 3)


def test_s6_from_behind_and_unexpected_add_up_for_one_turn():
    arena = duel(blue={"unaware": True, "shield": "tower"}, facing=EAST).turn()
    assert arena.terms() == {"sword": 0, "from behind": 2, "unexpected": 3, "no armour": -5}
    assert not arena.of("blow", 1)
    assert arena.one("alarm").headline
    assert arena.turn().terms() == {"sword": 0, "no armour": -5, "shield": -3}


@pytest.mark.parametrize(("x", "facing", "alerted"), [(63, WEST, True), (63.1, WEST, False), (55, SOUTH, False)])
def test_s6_a_sentry_sees_twelve_inches_to_his_front(x, facing, alerted):
    arena = Arena(squad("Raider", 50), squad("Sentry", x, facing=facing, unaware=True)).turn()
    assert ("unaware" not in arena.piece(1).badges) == alerted
    arena.battle.apply(Order("done"))
    assert any(verb.name == "move" for verb in arena.battle.decision().verbs) == alerted


def test_s7_berserkers_and_gifts():
    arena = duel({"skill": "shock", "berserk": True, "attack": 1}, {"defence": 2, "armour": "plate"}).turn()
    assert arena.terms(0) == {"sword": 0, "berserk": 3, "own gift": 1, "plate armour": -9, "foe's gift": -2}
    assert arena.terms(1)["berserk foe"] == 1


def test_s8_the_second_rank_strikes_at_range_one_and_the_third_not_at_all():
    pikes = squad("Pikes", 48.5, count=3, ranks=3, weapon="pike")
    arena = Arena(pikes, squad("Spear", 51.1, facing=WEST, weapon="spear")).turn()
    assert [blow.actor for blow in arena.of("blow")] == [0, 3, 1]
    assert arena.terms(1) == {"pike over a friend": 0, "no armour": -5}
    assert arena.one("blow", 3).target == 0
    assert [fighter.fatigue for fighter in arena.battle.field.fighters[:3]] == [2, 1, 0]


def test_s8_the_second_rank_has_a_flat_one_against_a_charge():
    pikes = squad("Pikes", 50, count=2, ranks=2, weapon="pike")
    arena = Arena(pikes, squad("Runner", 70, facing=WEST, armour="light", defence=9)).turn(attack(1, 0, gait="sprint"))
    assert arena.terms(1)["pike over a friend, charge"] == 1
    assert (arena.terms(0)["pike, braced"], arena.terms(0)["pike, charge"]) == (2, 4)


def test_s9_a_pitchfork_s_second_wound_puts_its_victim_out_of_the_fight_alive():
    arena = duel({"weapon": "pitchfork"})
    assert [arena.turn(dice=(6, 6)).one("blow", 0).result for _ in range(2)] == ["wound", "beaten"]
    result = arena.battle.result()
    assert (arena.piece(1).status, result.outcome.winner, result.fallen) == ("gone", 0, ())


def test_s9_a_pitchfork_kills_a_charging_rider():
    rider = squad("Rider", 70, facing=WEST, horse="plain")
    arena = Arena(squad("Fork", 50, weapon="pitchfork", strike="rider"), rider)
    assert arena.turn(attack(1, 0, gait="run"), dice=(4, 4)).one("blow").result == "dead"


def test_s10_a_spear_is_cast_once_within_six_inches():
    arena = Arena(squad("Thrower", 50, thrown=True), squad("Far", 57.1, facing=WEST, shield="standard"))
    assert not arena.turn(move(1, 56.9)).of("spear")
    cast = arena.turn(dice=(4, 4)).one("spear")
    assert (cast.phase, cast.result) == ("Shooting", "wound")
    assert arena.terms(0, "spear") == {"thrown spear": 0, "no armour": -5, "shield": -2}
    assert not arena.turn().of("spear")


@pytest.mark.parametrize(
    ("apart", "gaits", "label", "value"),
    [
        (15, ("run", "walk"), "spear", 1),
        (20, ("run", "run"), "spear, charge", 3),
        (20, ("sprint", None), "spear, charge", 3),
        (30, ("sprint", "run"), "spear, charge doubled", 6),
        (3.5, ("sprint", None), "spear", 1),
    ],
)
def test_s11_s12_closing_speeds_add_for_the_first_blow(apart, gaits, label, value):
    arena = Arena(squad("A", 50, weapon="spear"), squad("B", 50 + apart, facing=WEST, defence=9))
    arena.turn(*(attack(side, 1 - side, gait=gait) for side, gait in enumerate(gaits) if gait))
    assert arena.terms() == {label: value, "no armour": -5, "foe's gift": -9}
    assert arena.turn().terms()["spear"] == 1


def test_s11_there_is_no_charge_onto_slow_ground():
    arena = Arena(squad("A", 50, weapon="spear"), squad("B", 70, facing=WEST), terrain=ground(Ground.ROUGH, (69.5, 75)))
    assert arena.turn(attack(0, 1, gait="sprint")).terms() == {"spear": 1, "no armour": -5}


@pytest.mark.parametrize(
    ("weapon", "facing", "gait", "expected"),
    [
        ("spear", EAST, "sprint", {"spear, braced": 2, "spear, charge": 3}),
        ("spear", EAST, "run", {"spear, braced": 2}),
        ("spear", NORTH, "sprint", {"spear, charge": 3}),
        ("war-hammer", EAST, "run", {"war-hammer": 1}),
        ("battle-axe", EAST, "sprint", {"battle-axe, charge": 3}),
    ],
)
def test_s13_bracing(weapon, facing, gait, expected):
    arena = Arena(squad("A", 50, facing=facing, weapon=weapon), squad("B", 60, facing=WEST, defence=9))
    assert arena.turn(attack(1, 0, gait=gait)).terms() == expected | {"no armour": -5, "foe's gift": -9}
    assert not any("braced" in label for label in arena.turn().terms())


def test_s14_two_lancers_at_full_tilt():
    lancer = {"weapon": "lance", "horse": "plain", "strike": "rider"}
    arena = Arena(squad("A", 50, **lancer), squad("B", 130, facing=WEST, **lancer))
    arena.turn(attack(0, 1, gait="sprint"), attack(1, 0, gait="sprint"))
    for side in range(2):
        assert arena.terms(side) == {
            "lance, braced": 2,
            "lance, charge doubled": 8,
            "no armour": -5,
            "running horse": -2,
        }


def test_s14_a_lancer_on_foot_draws_a_sword():
    assert duel({"weapon": "lance"}).turn().terms() == {"sword": 0, "no armour": -5}


@pytest.mark.parametrize(
    ("armour", "gait", "inches", "fatigue"),
    [("none", "walk", 6, 9), ("medium", "sprint", 12, 14), ("heavy", "run", 8, 12), ("plate", "walk", 2, 10)],
)
def test_s15_s16_a_gait_and_its_cost(armour, gait, inches, fatigue):
    arena = Arena(squad("A", 20, armour=armour, fatigue=10), squad("B", 190)).turn(move(0, 150, gait=gait))
    assert arena.piece(0).x == pytest.approx(20 + inches)
    assert arena.fatigue(0) == fatigue


def test_s16_a_band_bites_when_it_is_reached():
    arena = duel({"fatigue": 58}, {"fatigue": 88}).turn()
    assert (arena.terms()["tired"], arena.terms()["tired foe"]) == (-1, 1)
    assert (arena.turn().terms()["tired"], arena.terms()["tired foe"]) == (-2, 3)
    assert "tired" not in duel({"fatigue": 200}, fatigue="simple").turn().terms()


@pytest.mark.parametrize(
    ("fatigue", "horse", "inches"),
    [
        ("tracked", "none", [24, 24, 24, 24]),
        ("simple", "none", [24, 24, 12, 24]),
        ("off", "none", [24, 24, 24, 24]),
        ("tracked", "barded", [40, 40, 20, 40]),
    ],
)
def test_s16_a_third_sprint(fatigue, horse, inches):
    arena = Arena(squad("A", 5, armour="light", horse=horse), squad("B", 5, 5), fatigue=fatigue)
    places = [5, *(arena.turn(move(0, 195, gait="sprint")).piece(0).x for _ in range(4))]
    assert [places[n + 1] - places[n] for n in range(4)] == pytest.approx(inches)
    assert arena.battle.field.fighters[0].fatigue == (12 if (fatigue, horse) == ("tracked", "none") else 0)


def test_s24_higher_ground():
    arena = duel(terrain=ground(columns=(40, 50.5), elevation=1)).turn()
    assert (arena.terms(0)["height"], arena.terms(1)["foe's height"]) == (1, -1)


def test_t8_a_squad_spreads_its_blows_unless_told_whom_to_strike():
    def targets(*orders):
        red = squad("A", 50, count=2)
        blue = squad("B", 50.85, facing=WEST, count=3, weapon="unarmed")
        return sorted(blow.target for blow in Arena(red, blue).turn(*orders).of("blow") if blow.side == 0)

    assert len(set(targets())) == 2
    assert targets(Order("attack", 0, Target(piece=3))) == [3, 3]


def test_t9_one_who_withdraws_is_struck_from_behind_and_strikes_nobody():
    arena = duel(blue={"shield": "tower"}).turn(move(1, 70, verb="withdraw", gait="run"))
    assert [(blow.actor, blow.phase) for blow in arena.of("blow")] == [(0, "Movement")]
    assert arena.terms() == {"sword": 0, "from behind": 2, "no armour": -5}
    assert arena.piece(1).x == pytest.approx(63.1)


@pytest.mark.parametrize(
    ("morale", "keys", "dice", "results"),
    [
        (False, {}, (3, 3), []),
        # Half of it falls in one turn, and that is half of its side: -1, -1 and -2.
        (True, {}, (5, 6), ["stands"]),
        (True, {}, (5, 5), ["shaken"]),
        (True, {}, (4, 4), ["flees"]),
        (True, {"skill": "crack"}, (5, 5), ["stands"]),
        (True, {"skill": "shock", "berserk": True}, (1, 1), []),
    ],
)
def test_s33_morale(morale, keys, dice, results):
    blue = squad("B", 11.1, Y + 0.75, WEST, count=2, weapon="unarmed", **keys)
    arena = Arena(squad("A", 10), blue, morale=morale).turn(dice=(6, 6, *dice))
    assert [test.result for test in arena.of("morale test")] == results
    assert (arena.battle.outcome() is not None) == (results == ["flees"])


def test_house_rules_add_a_weapon_and_an_armour():
    tables = RULESET.tables()
    tables["weapon"]["flail"] = {"normal": 3, "charge": 2, "range": 5, "looks": "club"}
    tables["armour"]["brigandine"] = tables["armour"]["light"] | {"number": 11}
    tables["harm"]["kill"] = 5
    assert RULESET.check_tables(tables) == []
    arena = duel({"weapon": "flail"}, {"armour": "brigandine", "weapon": "pike"}, tables=tables).turn(dice=(6, 6))
    assert arena.terms() == {"flail": 3, "brigandine armour": -11}
    assert arena.of("blow")[0].result == "wound"
    assert arena.piece(0).models == (("body/none", "weapon/club"),)


def test_s5_bearers_follow_their_ward():
    red = [squad("Bows", 30, count=2), squad("Bearers", 22, count=2, shield="tower")]
    arena = Arena(red, squad("B", 190)).turn(Order("shield", 1, Target(squad=0)))
    for bearer in (arena.piece(2), arena.piece(3)):
        assert min(math.dist((bearer.x, bearer.y), (ward.x, ward.y)) for ward in map(arena.piece, (0, 1))) <= 1.75


def test_s10_a_spear_cast_at_a_charge():
    arena = Arena(squad("Thrower", 50, thrown=True), squad("Runner", 85, facing=WEST))
    assert not arena.turn(attack(1, 0, gait="sprint")).of("spear")
    assert arena.turn().terms(0, "spear") == {"thrown spear, charge": 1, "no armour": -5}


@pytest.mark.parametrize(("friend", "blows"), [(31.2, 1), (33.5, 0)], ids=["between", "beyond"])
def test_s8_the_friend_over_whom_a_pike_strikes_stands_between_it_and_its_victim(friend, blows):
    red = [squad("Pike", 30, weapon="pike"), squad("Friend", friend, facing=EAST if blows else WEST)]
    assert len(Arena(red, squad("Foe", 32.35, facing=WEST)).turn().of("blow", 0)) == blows


def test_s10_one_who_casts_a_spear_strikes_no_blow_in_that_turn():
    arena = Arena(squad("Thrower", 30, thrown=True), squad("Foe", 35, facing=WEST)).turn(attack(0, 1))
    assert (len(arena.of("spear", 0)), len(arena.of("blow", 0))) == (1, 0)
    assert len(arena.turn().of("blow", 0)) == 1
