"""S29 to S32, each through a real turn."""

import math
from dataclasses import replace

import pytest

from game.core.orders import Order
from game.core.scenario import Figure
from game.files.scenario import load_scenario
from game.rules import RULESETS
from tests.rules.skirmish.arena import EAST, NORTH, WEST, Arena, Y, attack, duel, move, squad

SANE = {"dragon": "sane"}
# He strikes before the dragon, at +10, and it cannot hurt him.
HERO = {"weapon": "pike", "attack": 9, "defence": 20}


def chart(arena):
    return {gauge.label: gauge.value for gauge in arena.card(1).chart if gauge.value}


def struck(arena, location, dice=(1, 1)):
    return arena.turn(attack(0, 1, strike=location), dice=dice).one("dragon blow")


def test_s29_the_margin_is_damage_and_never_stuns():
    arena = duel(HERO | {"attack": 6}, SANE)
    assert struck(arena, "belly").result == "miss"
    assert len(arena.of("blow", 1)) == 2
    blow = struck(arena, "belly", (6, 6))
    assert (blow.result, blow.text) == ("hurt", "A strikes at B's belly (pike): 10 points.")
    assert (chart(arena), arena.card(1).gauges[0].value) == ({"belly": 10}, 10)


@pytest.mark.parametrize(
    ("facing", "hero", "reached"),
    [
        (WEST, {}, {"head", "neck", "belly", "arms"}),
        (NORTH, {}, {"belly", "legs"}),
        (NORTH, {"horse": "plain"}, {"belly", "legs", "back"}),
        (EAST, {}, {"legs", "tail"}),
    ],
)
def test_s30_what_can_be_reached(facing, hero, reached):
    def label(location):
        terms = struck(duel(HERO | hero, SANE, facing), location).terms
        return next(term.label for term in terms if term.label.startswith("dragon's"))

    locations = ("head", "neck", "belly", "back", "arms", "legs", "tail")
    assert {location for location in locations if label(location) == f"dragon's {location}"} == reached


def test_s30_only_one_who_is_bitten_at_reaches_the_head():
    arena = Arena(squad("A", 50, count=2, **HERO), squad("B", 52.5, facing=WEST, weapon="unarmed", **SANE))
    arena.turn(attack(0, 1, strike="head"))
    bitten = next(blow.target for blow in arena.of("blow", 2) if blow.terms[0].label == "bite")
    assert [blow.actor for blow in arena.of("dragon blow") if "head" in blow.text] == [bitten]


@pytest.mark.parametrize(
    ("dice", "location"),
    [
        ((1, 2), "head"),
        ((2, 2), "neck"),
        ((2, 3), "arms"),
        ((3, 3), "belly"),
        ((4, 4), "back"),
        ((5, 5), "legs"),
        ((5, 6), "tail"),
    ],
)
def test_s30_rolled_locations(dice, location):
    shot = Arena(squad("A", 20, bow="crossbow"), squad("B", 40, facing=WEST, **SANE)).turn(dice=(6, 6, *dice, 6, 5, 5))
    assert list(chart(shot)) == [location]
    assert list(chart(duel(HERO, SANE, dragon_hits="rolled").turn(dice=(*dice, 3, 3)))) == [location]


def test_s31_arms_are_crippled_and_then_severed():
    arena = duel(HERO, SANE)
    struck(arena, "arms", (2, 3))
    assert arena.one("crippling").headline
    assert [term.value for blow in arena.of("blow", 1) for term in blow.terms if term.label == "crippled"] == [-2]
    struck(arena, "arms", (2, 3))
    assert (arena.one("severing").result, len(arena.of("blow", 1))) == ("arms severed", 1)
    assert "dragon/sane-arms" not in arena.piece(1).models[0]
    assert "arms" not in struck(arena, "arms").text


def test_s31_legs_halve_the_move_and_then_stop_it():
    arena = duel(HERO, SANE, NORTH)
    struck(arena, "legs", (4, 5))
    assert [ring.label for ring in arena.battle.reach(1)] == ['walk 6"', 'run 12"']
    arena = duel(HERO | {"attack": 20}, SANE, NORTH)
    struck(arena, "legs")
    assert arena.battle.reach(1) == ()


def test_s31_the_tail():
    arena = duel(HERO | {"attack": 15}, SANE, EAST)
    struck(arena, "tail", (2, 3))
    assert (arena.terms(1)["tail"], arena.terms(1)["crippled"]) == (3, -2)
    struck(arena, "tail", (4, 5))
    assert not arena.of("blow", 1)


def test_s31_a_hurt_neck_drives_it_off_the_table():
    arena = duel(HERO, SANE)
    struck(arena, "neck", (3, 3))
    assert arena.one("retreat").cue.badges == ((1, "retreating"),)
    arena.battle.apply(Order("done"))
    assert not any(verb.squads for verb in arena.battle.decision().verbs)
    arena.battle.apply(Order("done"))
    while not arena.battle.outcome():
        assert arena.turn().battle.turn < 6
    assert arena.piece(1).status == "gone"


def test_s31_one_that_cannot_flee_fights_on():
    arena = duel(HERO | {"attack": 13}, SANE, NORTH)
    struck(arena, "legs", (4, 5))
    struck(arena, "neck", (1, 1))
    assert arena.of("retreat")
    assert len(arena.turn(attack(0, 1, strike="belly")).of("blow", 1)) == 2


@pytest.mark.parametrize(("location", "blows"), [("neck", 1), ("head", 1), ("belly", 4)])
def test_s31_a_vital_part_at_cap_kills(location, blows):
    arena = duel(HERO, SANE)
    for _ in range(blows):
        assert not arena.battle.outcome()
        struck(arena, location, (6, 6))
    assert (arena.one("slaying").target, arena.piece(1).status) == (1, "fallen")


def test_s31_the_total_kills():
    arena = duel(HERO, SANE)
    for location, dice in [("arms", (6, 6)), ("belly", (6, 6)), ("belly", (6, 6)), ("belly", (5, 5))]:
        struck(arena, location, dice)
    assert (chart(arena), arena.card(1).gauges[0].value) == ({"belly": 37, "arms": 10}, 49)
    assert struck(arena, "head").cue.falls == (1,)


def test_s32_its_attacks():
    arena = duel({"defence": 20}, {"dragon": "real", "weapon": "halberd"}).turn()
    terms = [{term.label: term.value for term in blow.terms if term.value > 0} for blow in arena.of("blow", 1)]
    assert terms == [{"bite": 6}, {"claw": 6, "halberd": 2}]
    flanked = duel({"defence": 20}, SANE, NORTH)
    assert [len(flanked.turn().of("blow", 1)) for _ in range(2)] == [0, 2]


def test_s32_it_runs_and_never_tires():
    arena = Arena(squad("A", 20, **SANE), squad("B", 190)).turn(move(0, 150, gait="sprint"))
    assert (arena.piece(0).x, arena.battle.field.fighters[0].fatigue) == (pytest.approx(44), 0)


def test_a_preview_says_when_it_cannot_be_hurt():
    forecast = duel(blue={"dragon": "real"}).battle.preview(attack(0, 1)).forecasts[0]
    assert (forecast.chance("miss"), forecast.notes[0]) == (1, "It cannot be hurt at all.")


def test_s31_one_dragon_of_a_squad_retreats_alone():
    arena = Arena(squad("A", 50, Y - 2.25, **HERO), squad("B", 52.6, facing=WEST, count=2, **SANE))
    fled = struck(arena, "neck", (3, 3)).target
    stayed = 3 - fled
    assert arena.piece(fled).squad != arena.piece(stayed).squad
    before = arena.piece(fled), arena.piece(stayed)
    arena.turn(Order("hold", 0))
    assert (arena.piece(fled) == before[0], arena.piece(stayed) == before[1]) == (False, True)


def beset(bearings):
    """A retreating dragon, nearest to the north edge, with a fighter touching it on each of these bearings."""
    places = [(50 + 2.6 * math.sin(math.radians(b)), 25 - 2.6 * math.cos(math.radians(b))) for b in bearings]
    ring = [squad(f"A{b}", x, y, (b + 180) % 360, defence=20) for b, (x, y) in zip(bearings, places, strict=True)]
    arena = Arena(ring, squad("B", 50, 25, NORTH, **SANE))
    arena.battle.field.fighters[len(ring)].retreating = True
    return arena


def test_s31_one_that_is_hemmed_in_fights_on():
    arena = beset(range(0, 360, 36))
    assert len(arena.turn().of("blow", 10)) == 3
    assert arena.piece(10).status == "fighting"
    assert "fights on until it can flee" in arena.card(10).notes[-1]


def test_s31_one_that_is_barred_from_the_nearest_edge_takes_another():
    assert beset(range(-72, 73, 36)).turn().turn().piece(5).status == "gone"


def test_s31_one_that_turns_to_flee_is_defeated_at_once_and_wins_nothing_at_the_limit():
    hunt = load_scenario("dragon-hunt", RULESETS)
    for seed in range(30):
        battle = RULESETS["skirmish"].begin(hunt, seed)
        battle.play_out(("captain", "captain"))
        if battle.field.fighters[battle.firsts[5]].retreating:
            assert (battle.outcome().winner, battle.outcome().reason) == (0, "objective")
            return
    pytest.fail("she never fled")


def test_s31_one_that_flees_adds_nothing_to_its_side_s_strength():
    assert beset(range(0, 360, 36)).turn().battle.strength()[1] == 0


def test_its_model_shows_a_wound_where_it_was_taken():
    arena = duel({"attack": 1, "weapon": "battle-axe"}, SANE, facing=NORTH)
    assert not [key for key in arena.piece(1).models[0] if key.startswith("wound/")]
    arena.turn(attack(0, 1, strike="belly"), dice=(6, 6))
    assert [key for key in arena.piece(1).models[0] if key.startswith("wound/")] == ["wound/belly"]


def test_it_comes_to_its_next_battle_with_the_wounds_that_it_left_with():
    fresh = duel({}, SANE).battle.scenario
    (wyrm,), caps = fresh.sides[1].squads, fresh.tables["dragon"]["sane"]
    scarred = Figure("Scald", 7, injuries={"arms": caps["arms"]["cap"], "belly": 3})
    sides = fresh.sides[0], replace(fresh.sides[1], squads=(replace(wyrm, figures=(scarred,)),))
    battle = RULESETS["skirmish"].begin(replace(fresh, sides=sides), 1)
    model = battle.view().pieces[1].models[0]
    assert "dragon/sane-arms" not in model and "wound/belly" in model
    assert battle.fates()[1].figure() == replace(scarred, wounds=caps["arms"]["cap"] + 3)
