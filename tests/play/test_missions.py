"""Every level of the computer runs its errands, stops the enemy's, and minds its morale."""

import pytest

from game.core.battle import DOCTRINES
from game.core.geometry import centre, distance
from game.core.orders import Order
from game.core.scenario import Objective
from game.play.general import General
from game.play.match import Match
from game.rules import RULESETS
from game.table.compiler.compiling import columns
from tests.bench.objectives import _stands_still
from tests.table.sandtable import begin, places, squad, terrain

ZONES = {"barn": (20, 2, 28, 10), "home": (0, 20, 8, 28)}
GROUND = terrain(160, 40, ZONES)
GOALS = {
    "escape": Objective("escape", zone="barn"),
    "carry": Objective("carry", zone="barn", to="home"),
    "burn": Objective("burn", zone="barn"),
    "hold": Objective("hold", zone="barn", points=1),
}
CASES = [(name, kind) for name, rules in RULESETS.items() for kind in (*rules.errands, "hold")]
SQUADS = pytest.mark.parametrize("ruleset", ["skirmish", "barsoom"])
LEVELS = pytest.mark.parametrize("doctrine", DOCTRINES)


def advised(battle, doctrine):
    return {order.squad: order for order in battle.advise(doctrine)}


@pytest.mark.parametrize("player", [*DOCTRINES, "general"])
@pytest.mark.parametrize(("ruleset", "kind"), CASES)
def test_a_mission_that_nobody_opposes_is_done(ruleset, kind, player):
    west, east = (
        [squad("Band", 1, (12, 24), 90)],
        [squad("Far", 1, (155, 35), 270), squad("Farther", 1, (155, 25), 270)],
    )
    battle = begin(west, east, GROUND, ruleset=ruleset, objectives=([GOALS[kind]], ()), turn_limit=12, limit_winner=1)
    match = Match(battle, (General(0.3) if player == "general" else player, _stands_still))
    for _ in match.advance():
        pass
    outcome = match.battle.outcome()
    assert (outcome.winner, outcome.reason) == (0, "points" if kind == "hold" else "objective")


@LEVELS
@pytest.mark.parametrize("ruleset", ["skirmish", "barsoom", "maiden-saga"])
def test_it_goes_for_a_carrier_rather_than_a_nearer_enemy(ruleset, doctrine):
    west = [squad("Watch", 3, (34, 14), 270)]
    east = [squad("Thieves", 2, (24, 6), 90), squad("Decoy", 2, (46, 14), 270)]
    battle = begin(west, east, GROUND, ruleset=ruleset, objectives=((), [GOALS["carry"]]))
    while battle.turn == 1 or battle.decision().side != 0:
        for order in _stands_still(battle):
            battle.apply(order)
    assert advised(battle, doctrine)[0].target.squad == 1


@SQUADS
@LEVELS
def test_a_dropped_load_is_fetched(ruleset, doctrine):
    west, east = [squad("Band", 1, (24, 6), 90), squad("Mate", 1, (50, 30), 90)], [squad("Far", 1, (155, 35), 270)]
    battle = begin(west, east, GROUND, ruleset=ruleset, objectives=([GOALS["carry"]], ()))
    battle.play_out((doctrine, "recruit"), 2)
    battle.apply(Order("umpire-remove", pieces=(0,)))
    match = Match(battle, (doctrine, _stands_still))
    for _ in match.advance():
        pass
    assert match.battle.outcome().reason == "objective"


def with_morale(ruleset, west, east, shaken=None):
    battle = begin(west, east, GROUND, ruleset=ruleset, rulings={"morale": True})
    if shaken is not None:
        columns(battle.table.bases)["shaken"][battle.figures(shaken)] = True
    return battle


@SQUADS
@LEVELS
def test_it_presses_a_shaken_squad_before_a_steady_one_that_is_a_little_nearer(ruleset, doctrine):
    east = [squad("Steady", 4, (65, 16), 270), squad("Shaken", 4, (65.5, 24), 270)]
    battle = with_morale(ruleset, [squad("Band", 4, (60, 20), 90)], east, shaken=2)
    assert advised(battle, doctrine)[0].target.squad == 2


@SQUADS
@LEVELS
def test_a_shaken_squad_draws_off_from_a_melee_and_stands_to_rally(ruleset, doctrine):
    west = [squad("Shy", 2, (56, 20), 90), squad("Busy", 2, (60, 20), 90, ranks=1)]
    battle = with_morale(ruleset, west, [squad("Foe", 2, (61.1, 20), 270, ranks=1)], shaken=0)
    order = advised(battle, doctrine)[0]
    assert (order.purpose, order.path[-1][0] < 52) == ("draw-off", True)
    battle = with_morale(ruleset, west[:1], [squad("Foe", 2, (100, 20), 270)], shaken=0)
    assert advised(battle, doctrine)[0].purpose == "rally"


@SQUADS
@LEVELS
def test_a_leader_keeps_behind_his_line_and_near_it(ruleset, doctrine):
    west = [squad("Jed", 1, (30, 20), 90, leader=True), squad("Line", 10, (34, 20), 90)]
    battle = with_morale(ruleset, west, [squad("Foe", 10, (90, 20), 270)])
    battle.play_out((doctrine, "recruit"), 3)
    leader, line = places(battle, 0)[0], centre(places(battle, 1))
    assert 34 < leader[0] < line[0] - 1
    # The recruit's line runs all the way, and he is then a stride short of heartening it.
    assert min(distance(leader, at) for at in places(battle, 1)) - 1 <= (12 if doctrine == "captain" else 14)
