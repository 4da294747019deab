"""Plans and tempers, at every level and in every ruleset."""

import json
from dataclasses import replace
from math import dist

import pytest

from game.core.geometry import centre
from game.core.orders import Order
from game.play.general import General
from game.play.match import Match
from game.rules import RULESETS
from tests.table.sandtable import scenario, squad, terrain

EVERY = pytest.mark.parametrize("ruleset", list(RULESETS))
LEVELS = pytest.mark.parametrize("level", ["recruit", "captain"])
GROUND = terrain(140, 100, zones={"mill": (40, 10, 52, 22)})
FAR = [squad("Foe", 1, (130, 50), 270)]


def planned(name, at, plan, **more):
    return squad(name, 1, at, 90, plan=plan, **more)


def still(battle):
    """An enemy who stands, and answers any other question as the recruit would."""
    verbs = {verb.name for verb in battle.decision().verbs}
    if "done" in verbs:
        return [Order("done")]
    return [Order("hold", battle.decision().squad)] if "hold" in verbs else battle.advise("recruit")


def fight(ruleset, west, east, level, turns, enemy=still, temper="steady", battle=None):
    """Where each squad stands after each turn."""
    setup = scenario(ruleset, west, east, GROUND)
    setup = replace(setup, sides=(replace(setup.sides[0], temper=temper), setup.sides[1]))
    match, tracks = Match(battle or RULESETS[ruleset].begin(setup, 1), (level, enemy)), []
    while match.battle.decision() and len(tracks) < turns:
        player, seen = match.computer()
        turn = match.battle.turn
        match.order(*player(seen))
        if match.battle.turn > turn or match.battle.outcome():
            pieces = match.battle.view().pieces
            tracks.append([centre([(p.x, p.y) for p in pieces if p.squad == n]) for n in range(len(west + east))])
    return tracks


@EVERY
@pytest.mark.parametrize("level", ["recruit", "captain", General(0.3)])
def test_hold_keeps_its_place_until_the_turn_that_frees_it(ruleset, level):
    tracks = fight(ruleset, [planned("Gate", (20, 50), "hold", until=3)], FAR, level, 4)
    assert dist(tracks[1][0], (20, 50)) < 0.1 < 3 < dist(tracks[3][0], (20, 50))


@EVERY
@LEVELS
@pytest.mark.parametrize("plan", ["hold", "advance"])
def test_a_post_that_is_a_zone_is_gone_to_and_kept(ruleset, level, plan):
    x, y = fight(ruleset, [planned("Gate", (30, 30), plan, post="mill")], FAR, level, 9)[-1][0]
    assert 40 <= x <= 52 and 10 <= y <= 22


@EVERY
@LEVELS
def test_hold_fights_one_who_comes_into_its_zone_and_not_one_outside(ruleset, level):
    for place, attacks in (((51, 20), True), ((62, 20), False)):
        west = [planned("Gate", (45, 15), "hold", post="mill")]
        start, (gate, _) = dist((45, 15), place), fight(ruleset, west, [squad("Foe", 1, place, 270)], level, 1)[0]
        assert (dist(gate, place) < start - 2) == attacks


@EVERY
@LEVELS
@pytest.mark.parametrize(("place", "freed"), [((32, 50), True), ((40, 50), False)])
def test_near_frees_it_within_twelve_inches(ruleset, level, place, freed):
    tracks = fight(ruleset, [planned("Gate", (20, 50), "hold", until="near")], [squad("Foe", 1, place, 270)], level, 2)
    assert (dist(tracks[0][0], (20, 50)) > 0.5) == freed


@pytest.mark.parametrize("ruleset", ["skirmish", "barsoom"])
@pytest.mark.parametrize(("lost", "freed"), [(1, False), (2, True)])
def test_hurt_frees_it_at_a_quarter_lost(ruleset, lost, freed):
    west = [squad("Gate", 8, (20, 50), 90, plan="hold", until="hurt")]
    battle = RULESETS[ruleset].begin(scenario(ruleset, west, FAR, GROUND), 1)
    battle.apply(Order("umpire-remove", pieces=tuple(range(lost))))
    assert (fight(ruleset, west, FAR, "recruit", 3, battle=battle)[-1][0][0] > 24) == freed


@EVERY
@LEVELS
def test_guard_stands_between_its_ward_and_the_danger(ruleset, level):
    west = [planned("Guard", (20, 65), "guard", post="Ward"), planned("Ward", (30, 50), "hold")]
    guard, ward, _ = fight(ruleset, west, FAR, level, 7)[-1]
    assert guard[0] > ward[0] + 1 and dist(guard, ward) < 9


@EVERY
@LEVELS
def test_advance_passes_over_a_nearer_enemy_for_the_one_named(ruleset, level):
    east = [squad("Near", 1, (60, 20), 270), squad("Named", 1, (70, 90), 270)]
    assert fight(ruleset, [planned("Band", (20, 50), "advance", post="Named")], east, level, 3)[-1][0][1] > 55


@EVERY
@LEVELS
@pytest.mark.parametrize(("plan", "sign"), [("left", -1), ("right", 1)])
def test_a_flank_is_gone_round_on_that_hand_and_then_fallen_upon(ruleset, level, plan, sign):
    tracks = fight(ruleset, [planned("Band", (30, 50), plan)], [squad("Foe", 1, (70, 50), 270)], level, 25)
    widest = max(range(len(tracks)), key=lambda n: sign * tracks[n][0][1])
    assert sign * (tracks[widest][0][1] - 50) > 8
    assert len(tracks) < 25 or min(dist(*track) for track in tracks[widest:]) < 5


@EVERY
@LEVELS
def test_a_reserve_keeps_behind_the_line(ruleset, level):
    west = [planned("Last", (26, 56), "reserve"), planned("Line", (20, 50), "advance")]
    last, line, _ = fight(ruleset, west, FAR, level, 5)[-1]
    assert 26 < last[0] < line[0] - 4


@pytest.mark.parametrize("ruleset", ["skirmish", "barsoom"])
@pytest.mark.parametrize(("foes", "verb"), [(4, "hold"), (8, "attack")])
def test_a_reserve_goes_in_where_the_line_is_failing(ruleset, foes, verb):
    west = [planned("Last", (38, 50), "reserve"), squad("Line", 4, (50, 50), 90, ranks=1)]
    battle = RULESETS[ruleset].begin(scenario(ruleset, west, [squad("Foe", foes, (51.1, 50), 270, ranks=1)], GROUND), 1)
    assert next(order.verb for order in battle.advise("captain") if order.squad == 0) == verb


@EVERY
def test_a_player_gives_a_plan_to_a_squad_that_he_delegates_and_it_is_saved_and_secret(ruleset):
    rules, west = RULESETS[ruleset], [squad("Band", 1, (20, 50), 90)]
    match = Match(rules.begin(scenario(ruleset, west, FAR, GROUND), 1), ("human", still))
    match.advance()
    match.order(Order("delegate", 0, options={"plan": "left"}))
    battle = rules.restore(match.battle.scenario, json.loads(json.dumps(match.battle.state())))
    assert battle.has_plan(0) and not battle.seen_by(1).has_plan(0)
    assert fight(ruleset, west, FAR, still, 3, battle=battle)[-1][0][1] < 46


@EVERY
def test_tempers_differ(ruleset):
    west = [squad(name, 1, (20, y), 90) for name, y in (("A", 44), ("B", 50), ("C", 56))]
    ends = {t: fight(ruleset, west, FAR, "captain", 3, temper=t)[-1][:3] for t in ("cautious", "rash", "cunning")}
    assert max(x for x, _ in ends["cautious"]) < 21 < 28 < min(x for x, _ in ends["rash"])
    assert max(abs(y - 50) for _, y in ends["rash"]) < 6 < max(abs(y - 50) for _, y in ends["cunning"])


def test_a_secret_temper_is_drawn_evenly_from_the_seed():
    setup = scenario("skirmish", FAR, FAR, GROUND)
    setup = replace(setup, sides=(replace(setup.sides[0], temper="secret"), setup.sides[1]))
    drawn = [setup.temper(0, seed) for seed in range(400)]
    assert all(70 < drawn.count(temper) < 130 for temper in ("steady", "cautious", "rash", "cunning"))
    assert {setup.temper(1, seed) for seed in range(9)} == {"steady"}
