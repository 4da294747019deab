"""Fog of war: who is seen, and that nothing tells a side of the rest."""

import json
import math
import random
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import pytest

from game.core.faults import Refusal
from game.core.orders import DONE, Order, Target
from game.core.terrain import Ground
from game.core.view import UNSEEN
from game.play.match import Match
from game.play.prospects import as_onlooker, winners
from game.rules import RULESETS
from tests.table.sandtable import attack, move, play_turn, scenario, squad, terrain

BOTH = pytest.mark.parametrize("ruleset", ["skirmish", "barsoom"])
GUNS = {"skirmish": {"bow": "longbow"}, "barsoom": {"gun": "rifle"}}
WALL = terrain(120, 60, wall=[(60, 0, 61, 48)])
WOOD = terrain(120, 60, woods=[(50, 10, 70, 40)])


def begin(ruleset, west, east, ground, seed=1, **terms):
    rulings = {"fog": True} | ({"code_of_arms": False} if ruleset == "barsoom" else {})
    return RULESETS[ruleset].begin(scenario(ruleset, west, east, ground, rulings=rulings, **terms), seed)


def sees(battle, side, number):
    return not next(card for card in battle.view(side).cards if card.squad == number).unseen


def put(battle, piece, place):
    battle.apply(Order("umpire-move", pieces=(piece,), path=(place,)))


@BOTH
def test_t26_one_figure_in_sight_shows_the_whole_squad(ruleset):
    battle = begin(ruleset, [squad("Eye", 1, (30, 54), 90)], [squad("Line", 8, (70, 20), 270, ranks=1)], WALL)
    assert not sees(battle, 0, 1)
    assert {(piece.status, piece.x, piece.y) for piece in battle.view(0).pieces[1:9]} == {("gone", 0, 0)}
    put(battle, 8, (70, 54))
    assert battle.view(0).pieces == battle.view().pieces


@BOTH
@pytest.mark.parametrize(("gap", "seen"), [(7.9, True), (8.1, False)])
def test_t26_those_in_woods_are_seen_only_within_eight_inches(ruleset, gap, seen):
    battle = begin(ruleset, [squad("Eye", 1, (50 - gap, 25), 90)], [squad("Hid", 1, (51, 25), 270)], WOOD)
    assert (sees(battle, 0, 1), sees(battle, 1, 0)) == (seen, True)


@BOTH
def test_t26_so_are_those_behind_a_hedge_but_not_those_before_it(ruleset):
    east = [squad("Behind", 3, (52, 20), 270, ranks=1), squad("Before", 3, (49, 40), 270, ranks=1)]
    battle = begin(ruleset, [squad("Eye", 1, (20, 30), 90)], east, terrain(120, 60, hedge=[(50, 0, 51, 60)]))
    assert (sees(battle, 0, 1), sees(battle, 0, 2)) == (False, True)


@pytest.mark.parametrize(("gait", "seen"), [("walk", False), ("run", True)])
def test_t26_cover_does_not_hide_those_who_run(gait, seen):
    battle = begin("skirmish", [squad("Eye", 1, (20, 25), 90)], [squad("Hid", 1, (51, 25), 270)], WOOD)
    play_turn(battle, replace(move(1, (51, 27.5)), options={"gait": gait}))
    assert sees(battle, 0, 1) == seen


@BOTH
def test_t26_shooting_shows_a_squad_until_the_end_of_the_next_turn(ruleset):
    west, east = [squad("Marks", 9, (30, 25), 90)], [squad("Hid", 1, (51, 25), 270, **GUNS[ruleset])]
    battle = begin(ruleset, west, east, WOOD)
    play_turn(battle, attack(1, 0, verb="shoot"))
    assert sees(battle, 0, 1)
    quiet = replace(move(1, (51, 26)), options={"fire": "none"} if ruleset == "skirmish" else {})
    play_turn(battle, quiet)
    assert not sees(battle, 0, 1)


@BOTH
def test_t27_a_squad_leaves_a_marker_where_and_when_it_was_last_seen(ruleset):
    battle = begin(ruleset, [squad("Eye", 1, (30, 54), 90)], [squad("Gone", 1, (63, 49), 0)], WALL)
    play_turn(battle)
    play_turn(battle, attack(0, 1), move(1, (63, 30)))
    view = battle.view(0)
    assert [(mark.points, mark.label) for mark in view.overlays if mark.shape == "label"] == [
        (((63, 49),), "Gone? turn 2")
    ]
    assert (view.pieces[1].badges, view.cards[0].order) == ((UNSEEN,), "Hold")
    for order in (attack(0, 1), attack(0, piece=1), attack(0, 7)):
        with pytest.raises(Refusal, match="is not in sight"):
            battle.apply(order)


@pytest.mark.parametrize(("ruleset", "term"), [("skirmish", ("unexpected", 3)), ("barsoom", ("surprise", 1))])
def test_t28_the_unseen_strike_unexpectedly_for_one_turn(ruleset, term):
    ground = terrain(120, 60, woods=[(56, 20, 76, 50)])
    battle = begin(ruleset, [squad("Prey", 1, (46, 35), 90)], [squad("Hid", 1, (56.5, 35), 270)], ground)
    battle = battle.with_dice(1, [1] * 99)
    turns = [play_turn(battle, move(0, (55, 35)), attack(1, 0)), play_turn(battle)]
    sudden = [[e.actor for e in events if term in [(t.label, t.value) for t in e.terms]] for events in turns]
    assert sudden == [[1], []]


def handed(match, side):
    """All that a side can come by."""
    battle, seen = match.battle, match.battle.seen_by(side)
    found = [battle.view(side), seen.view(), seen.view(1 - side), seen.state(), seen.strength(), seen.fates()]
    found += [seen.scenario.sides, *map(battle.advise, ("recruit", "captain")), battle.decision()]
    found += [winners(as_onlooker(battle, side), range(1))] if battle.turn == 2 else []
    for number in range(6):
        found.append(battle.reach(number))
        orders = [attack(0, number), attack(1, number, verb="shoot"), attack(0, piece=3 * number)]
        orders += [move(0, (70 + 8 * number, 20)), Order("shoot", 1, Target(spot=(66.0 + 4 * number, 20.0)))]
        for order in orders:
            try:
                found.append(battle.preview(order))
            except Refusal as refusal:
                found.append(str(refusal))
    return found


@BOTH
@pytest.mark.parametrize("seed", range(3))
def test_nothing_that_a_side_is_handed_depends_on_where_an_unseen_squad_is_or_goes(ruleset, seed):
    chance, stories = random.Random(seed), []
    west = [squad("Foot", 3, (40, 10), 90), squad("Guns", 2, (45, 20), 90, **GUNS[ruleset])]
    for _ in range(2):

        def anywhere():
            return chance.uniform(66, 110), chance.uniform(6, 34)

        hidden = squad("Hidden", 3, anywhere(), chance.randrange(360), ranks=chance.choice([1, 3]))
        late = squad("Late", 1, anywhere(), arrives=2, arrives_by=3)
        battle = begin(ruleset, west, [squad("Seen", 2, (20, 55), 0), hidden, late], WALL, seed, turn_limit=6)
        match, story = Match(battle, ("human", lambda _: [move(3, anywhere()), Order(DONE)])), []
        for turn in range(3):
            volley = [Order("shoot", 1, Target(spot=(80.0, 20.0)))] * (ruleset == "skirmish" and turn == 1)
            story += [handed(match, 0), match.order(move(0, (42 + 3 * turn, 14)), *volley, Order(DONE))]
            story.append(match.advance())
        stories.append((story, match.battle.view().pieces))
    assert stories[0][1] != stories[1][1]
    for first, second in zip(stories[0][0], stories[1][0], strict=True):
        assert first == second


def test_t27_a_blind_shot_kills_unseen():
    west, east = [squad("Bows", 12, (45, 20), 90, bow="longbow")], [squad("Hid", 25, (68, 20), 270, ranks=5)]
    match = Match(begin("skirmish", west, east, WALL), ("human", lambda _: [Order(DONE)]))
    match.order(Order("shoot", 0, Target(spot=(68.0, 20.0))), Order(DONE))
    (step,) = match.advance()
    assert match.battle.view().cards[1].count < 25 == match.battle.view(0).cards[1].count
    assert step.events and not any("Hid" in event.text or event.dead or event.expected for event in step.events)


@BOTH
def test_deployment_is_secret(ruleset):
    views = []
    for place in ((20, 10), (25, 50)):
        battle = begin(ruleset, [squad("West", 4, None)], [squad("East", 4, None)], WALL)
        battle.apply(Order("place", 0, path=(place,)))
        battle.apply(Order(DONE))
        views.append((battle.view(1), battle.seen_by(1).state(), battle.decision().secret))
    assert views[0] == views[1] and views[0][2]


@BOTH
@pytest.mark.parametrize("doctrine", ["recruit", "captain"])
@pytest.mark.parametrize("lair", [(66, 36), (110, 6), (57, 14)])
def test_the_computer_finds_an_enemy_who_hides_and_never_stirs(ruleset, doctrine, lair):
    ground = terrain(120, 60, woods=[(50, 10, 70, 40)], wall=[(100, 0, 101, 20)])
    west = [squad(name, 4, (10, y), 90) for name, y in (("North", 20), ("South", 40))]
    battle = begin(ruleset, west, [squad("Hid", 2, lair, 270)], ground, turn_limit=60)
    while not sees(battle, 0, 2):
        play_turn(battle, *battle.advise(doctrine)[:-1])
    assert 1 < battle.turn < 45


@BOTH
def test_the_captain_lies_in_wait_for_one_who_is_coming(ruleset):
    battle = begin(ruleset, [squad("Hid", 3, (51, 25), 270, ranks=1)], [squad("Prey", 3, (20, 25), 90)], WOOD)
    play_turn(battle, move(1, (48, 25), **{"gait": "walk"} if ruleset == "skirmish" else {}))
    assert [battle.advise(level)[0].purpose == "waylay" for level in ("captain", "recruit")] == [True, False]


@BOTH
@pytest.mark.parametrize("compiled", [False, True])
def test_a_batch_a_match_and_a_save_of_each_turn_fight_one_battle(ruleset, compiled, monkeypatch):
    monkeypatch.setenv("INCHFIELD_COMPILE", "on-demand" if compiled else "never")
    west = [squad("Foot", 4, (15, 20), 90), squad("Guns", 2, (10, 30), 90, **GUNS[ruleset])]
    east = [squad("Foot", 4, (100, 20), 270), squad("Hid", 3, (66, 25), 270)]
    battle, rules = begin(ruleset, west, east, WOOD, 3), RULESETS[ruleset]
    assert battle.prepare(wait=True) == compiled
    (batch,) = rules.fight(battle.scenario, [3], ("captain", "captain"))
    while battle.decision():
        battle = rules.restore(battle.scenario, json.loads(json.dumps(battle.state())))
        for order in battle.seen_by(battle.decision().side).advise("captain"):
            battle.apply(order)
    assert battle.result().digest == batch.digest and batch.outcome.reason == "wiped out"


@BOTH
@pytest.mark.parametrize(("plan", "verb"), [({}, "attack"), ({"plan": "advance", "post": "Hid"}, "move")])
def test_an_advance_on_a_named_squad_out_of_sight_is_not_turned_aside_by_one_in_sight(ruleset, plan, verb):
    east = [squad("Hid", 1, (56, 25), 270), squad("Seen", 1, (30, 58), 270)]
    battle = begin(ruleset, [squad("Hunter", 1, (8, 14), 90, **plan)], east, WOOD)
    assert (sees(battle, 0, 1), sees(battle, 0, 2)) == (False, True)
    assert battle.advise("recruit")[0].verb == verb


@BOTH
def test_what_a_side_knows_is_restored_though_it_supposes_the_enemy_in_a_lake(ruleset):
    lake = terrain(120, 60, water=[(64, 3, 120, 57)])
    battle = begin(ruleset, [squad("Eye", 1, (5, 54), 90)], [squad("Far", 2, (62, 9), 270)], lake, visibility=9)
    known = battle.seen_by(0)
    assert lake.ground_at(known.scenario.sides[1].squads[0].at) == Ground.WATER
    assert RULESETS[ruleset].restore(known.scenario, known.state()).state() == known.state()


@BOTH
def test_where_a_squad_may_be_put_does_not_tell_on_which_bank_the_enemy_is(ruleset):
    river = terrain(120, 60, {"west": (0, 0, 20, 60), "east": (100, 0, 120, 60)}, water=[(0, 40, 120, 44)])

    def allowed(enemy, place):
        east = [squad("Far", 1, enemy, 270)]
        battle = begin(ruleset, [squad("Eye", 1)], east, river, zones=("west", "east"), visibility=9)
        with suppress(Refusal):
            battle.apply(move(0, place, verb="place"))
            return True
        return False

    assert allowed((110, 10), (10, 10))
    for place in (10, 10), (10, 52):
        assert allowed((110, 10), place) == allowed((110, 52), place)


@BOTH
def test_a_side_that_sees_every_likely_place_empty_goes_on_looking(ruleset):
    hut = terrain(60, 40, wall=[(58, 1, 60, 2), (57, 1, 58, 6), (58, 5, 60, 6)])
    hidden = [squad("Hid", 1, (59, 2.7)), squad("Too", 1, (59, 4.2))]
    battle, places = begin(ruleset, [squad("Eyes", 1, (3, 2), 90)], hidden, hut), []
    for _ in range(12):
        battle.play_out(("captain", "recruit"), 1)
        places.append(battle.view().pieces[0])
    assert sum(math.hypot(a.x - b.x, a.y - b.y) > 1 for a, b in pairwise(places)) >= 10
