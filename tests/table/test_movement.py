"""Drills through the places where squads jam, under watch for T2 and the allowances."""

import math

import pytest

from game.core.geometry import centre
from tests.table import watch
from tests.table.sandtable import attack, begin, move, places, play_turn, squad, terrain

RULESETS = pytest.mark.parametrize("ruleset", ("barsoom", "skirmish"))
FAR_OFF = squad("Lookout", 1, (47, 1))
RIVER = {"water": [(21, 0, 27, 14), (21, 18, 27, 32)]}
GATE = {"wall": [(23, 0, 24, 14), (23, 18, 24, 32)]}


def drill(battle, goals, turns):
    """March squads to their goals under watch. Each must be formed up there within that many turns."""
    orders = [move(number, goal) for number, goal in goals.items()]
    for _ in range(turns):
        before = battle.view()
        watch.check_turn(battle, before, play_turn(battle, *orders))
        orders = []
        if all(card.order == "Hold" for card in battle.view(0).cards if card.squad in goals):
            break
    for number, goal in goals.items():
        assert math.dist(centre(places(battle, number)), goal) < 1, places(battle, number)
        assert max(math.dist(place, goal) for place in places(battle, number)) < 6


@RULESETS
@pytest.mark.parametrize("start", [(10, 16), (12, 5)])
def test_a_squad_crosses_a_four_inch_bridge(ruleset, start):
    battle = begin([squad("Foot", 12, start, 90)], [FAR_OFF], terrain(48, 32, **RIVER), ruleset=ruleset)
    drill(battle, {0: (37, 25)}, turns=12)


def test_riders_cross_a_four_inch_bridge():
    battle = begin([squad("Riders", 8, (10, 7), 90, troop="red-trooper")], [FAR_OFF], terrain(48, 32, **RIVER))
    drill(battle, {0: (38, 24)}, turns=7)


@RULESETS
def test_a_squad_finds_its_way_out_of_a_u_shaped_wall(ruleset):
    pocket = terrain(48, 32, wall=[(14, 8, 27, 9), (26, 8, 27, 24), (14, 23, 27, 24)])
    battle = begin([squad("Foot", 10, (21, 16), 90)], [FAR_OFF], pocket, ruleset=ruleset)
    drill(battle, {0: (36, 16)}, turns=13)


@RULESETS
@pytest.mark.parametrize("seed", range(2))
def test_friends_who_meet_head_on_in_a_gate_both_get_through(ruleset, seed):
    west = [squad("Out", 10, (14, 16), 90), squad("Home", 10, (33, 16), 270)]
    battle = begin(west, [FAR_OFF], terrain(48, 32, **GATE), seed=seed, ruleset=ruleset)
    drill(battle, {0: (35, 16), 1: (12, 16)}, turns=12)


@RULESETS
def test_enemies_who_meet_head_on_in_a_gate_fight_it_out(ruleset):
    west, east = [squad("Out", 8, (14, 12), 90)], [squad("In", 8, (33, 20), 270)]
    battle = begin(west, east, terrain(48, 32, **GATE), ruleset=ruleset)
    orders = attack(0, 1), attack(1, 0)
    while battle.decision():
        before = battle.view()
        watch.check_turn(battle, before, play_turn(battle, *orders))
    assert battle.outcome().reason == "wiped out"


@pytest.mark.parametrize(
    ("kind", "reached"), [("open", 11), ("road", 11), ("rough", 9), ("ford", 9), ("woods", 9), ("hedge", 9)]
)
def test_an_inch_of_slow_ground_costs_two(kind, reached):
    battle = begin([squad("Foot", 1, (5, 12), 90)], [FAR_OFF], terrain(48, 24, **{kind: [(7, 0, 20, 24)]}))
    play_turn(battle, move(0, (30, 12)))
    assert places(battle, 0) == [pytest.approx((reached, 12), abs=0.01)]


def test_a_squad_follows_its_waypoints_and_ends_in_the_ranks_and_facing_ordered():
    battle = begin([squad("Foot", 6, (6, 6), 90)], [FAR_OFF], terrain(48, 32))
    play_turn(battle, move(0, (18, 6), (18, 20), facing=180, ranks=2))
    x, y = centre(places(battle, 0))
    assert x > 8 and y == pytest.approx(6, abs=0.5)
    for _ in range(6):
        play_turn(battle)
    wanted = [(x, y) for x in (16.5, 18, 19.5) for y in (19.25, 20.75)]
    assert sorted((round(x, 1), round(y * 4) / 4) for x, y in places(battle, 0)) == wanted
    assert {piece.facing for piece in battle.view().pieces[:6]} == {180}
