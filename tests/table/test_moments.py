"""Both sides move at once (T16), and a squad goes through a narrow way in file (T17)."""

from collections import Counter, defaultdict
from dataclasses import replace
from math import dist

import pytest

from game.core.geometry import centre
from game.files.scenario import load_scenario
from game.rules import RULESETS
from game.table.pieces import IMMOBILE
from tests.table.sandtable import attack, begin, move, places, play_turn, rolls, squad, terrain

OPEN = terrain(120, 60)
DRAGON = 5  # its squad in ford
LIGHT, MEDIUM = {"armour": "light"}, {"armour": "medium"}  # which run 12" and 10"


def is_caught(ruleset, hare, hound, behind, seed, **gait):
    battle = begin(
        [squad("Hare", 1, (30, 30), 90, **hare)],
        [squad("Hound", 1, (30 - behind, 30), 90, **hound)],
        OPEN,
        (),
        seed,
        ruleset,
    )
    chase = replace(attack(1, 0), options=gait)
    return bool(rolls(play_turn(battle, move(0, (115, 30), **gait), chase)))


@pytest.mark.parametrize("behind", [1.5, 4, 8])
@pytest.mark.parametrize(
    ("ruleset", "hare", "hound", "gait"),
    [
        ("skirmish", LIGHT, MEDIUM, {"gait": "run"}),
        ("skirmish", LIGHT, LIGHT, {"gait": "run"}),
        ("barsoom", {}, {}, {}),
    ],
)
def test_t16_one_who_is_as_fast_as_his_pursuer_is_never_caught(ruleset, hare, hound, gait, behind):
    assert not any(is_caught(ruleset, hare, hound, behind, seed, **gait) for seed in range(12))


@pytest.mark.parametrize(("behind", "caught"), [(2.5, True), (3.5, False)])
def test_t16_a_faster_pursuer_gains_the_difference_in_pace(behind, caught):
    # He gains 2", and their bases take up 1" of the distance.
    assert {is_caught("skirmish", MEDIUM, LIGHT, behind, seed, gait="run") for seed in range(12)} == {caught}


ZIGZAG = terrain(
    60, 24, wall=[(15, 0, 45, 3), (15, 3, 18, 11), (15, 13, 20, 24), (20, 5, 24, 24), (26, 3, 30, 19), (24, 21, 45, 24),
                  (32, 5, 45, 21)],
)  # fmt: skip


@pytest.mark.parametrize("ruleset", ["skirmish", "barsoom"])
def test_t17_the_head_of_a_file_arrives_about_when_one_man_would(ruleset):
    def turns(count):
        battle = begin([squad("File", count, (6, 12), 90)], [squad("Far", 1, (58, 22))], ZIGZAG, ruleset=ruleset)
        play_turn(battle, move(0, (52, 4)))
        while max(x for x, _ in places(battle, 0)) < 45 and not battle.outcome():
            play_turn(battle)
        return battle.turn

    assert turns(10) <= turns(1) + 2 < 20


def test_t2_two_who_meet_at_the_corner_of_a_wall_are_in_contact():
    bend = terrain(wall=[(10, 10, 20, 20)])
    battle = begin([squad("A", 1, (19.3, 9.85), 135)], [squad("B", 1, (20.1, 10.7), 315)], bend)
    assert len(rolls(play_turn(battle))) == 2


def places_by_squad(battle):
    """From one view, which costs far more than a compiled turn."""
    found = defaultdict(list)
    for piece in battle.view().pieces:
        found[piece.squad] += [(piece.x, piece.y)] * (piece.status == "fighting")
    return found


def test_t8_those_held_up_behind_friends_go_round_them():
    ford, rules, queues = load_scenario("ford", RULESETS), RULESETS["skirmish"], 0
    rules.prepare(wait=True)
    for seed in range(40):
        battle, waited = rules.begin(ford, seed), Counter()
        now = places_by_squad(battle)
        while not battle.outcome():
            before = {number: now[number] for number in battle.squads(0)}
            battle.play_out(("captain", "captain"), 1)
            now = places_by_squad(battle)
            for number, was in before.items():
                here = now[number]
                still = here and battle.table.commands[number].squad == DRAGON and dist(centre(was), centre(here)) < 1
                # One whom the rules leave no move is not waiting for anybody.
                still = still and battle.table.squads[number].hindrance != IMMOBILE
                far = still and all(7 < dist(at, dragon) < 14 for at in here for dragon in now[DRAGON])
                waited[number] = waited[number] + 1 if far else 0
                queues += waited[number] == 4
    assert queues == 0
