"""The captain plays for whatever wins, in every ruleset."""

from collections import Counter
from pathlib import Path

import pytest

from game.core.orders import DONE, Order
from game.core.scenario import Objective
from game.files.scenario import load_scenario
from game.play.match import Match
from game.rules import RULESETS
from tests.table.sandtable import scenario, squad, terrain

TRIALS = Path(__file__).with_name("trials")
CAPTAINS = "captain", "captain"
ZONES = {"near": (2, 12, 14, 24), "middle": (24, 12, 36, 24), "pond": (2, 26, 26, 34)}
FIELD = terrain(96, 36, ZONES, water=[(8, 25, 20, 36)])
every_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


def outcomes(name, battles):
    trial = load_scenario(TRIALS / f"{name}.toml", RULESETS)
    RULESETS[trial.ruleset].prepare(wait=True)
    return [result.outcome for result in RULESETS[trial.ruleset].fight(trial, range(1, battles + 1), CAPTAINS)]


@pytest.mark.parametrize(
    "name", ["second-objective", "pond-in-zone", "leaves-its-hill", "column-half-in", "archers-wait"]
)
def test_a_battle_that_cannot_be_lost_is_won(name):
    assert {(outcome.winner, outcome.reason == "turn limit") for outcome in outcomes(name, 100)} == {(0, False)}


def test_the_one_who_must_live_does_not_lead_the_charge():
    assert Counter(outcome.winner for outcome in outcomes("prince-leads-the-charge", 100))[0] >= 97


@pytest.mark.parametrize("name", ["brook", "corridor-jam"])
def test_armies_that_meet_in_a_narrow_way_fight_it_out(name):
    assert {outcome.reason for outcome in outcomes(name, 200)} == {"wiped out"}


def stands_still(battle):
    idle = any(verb.name == DONE for verb in battle.decision().verbs)
    return [Order(DONE)] if idle else battle.advise("recruit") if battle.decision().kind != "move" else hold(battle)


def hold(battle):
    return [Order("hold", battle.decision().squad)]


def fought(ruleset, west, east, objectives, players=CAPTAINS, **terms):
    trial = scenario(ruleset, west, east, FIELD, objectives=objectives, **terms)
    return Match(RULESETS[ruleset].begin(trial, 1), players).fight().outcome


@every_ruleset
@pytest.mark.parametrize(
    "goals",
    [
        [Objective("slay", "Far"), Objective("reach", zone="near")],
        [Objective("hold", zone="pond", turns=2)],
        [Objective("reach", zone="near", count=2)],
    ],
    ids=["its second", "round a pond", "with two squads"],
)
def test_it_takes_the_objective_that_is_at_hand(ruleset, goals):
    west = [squad("One", at=(20, 18)), squad("Two", at=(20, 10))]
    outcome = fought(ruleset, west, [squad("Far", at=(92, 4))], (goals, ()), ("captain", stands_still))
    assert (outcome.winner, outcome.reason) == (0, "objective")
    assert outcome.turns <= 5


@every_ruleset
def test_it_stays_on_the_ground_that_it_must_hold(ruleset):
    goals = [Objective("hold", zone="near", turns=2)], ()
    outcome = fought(ruleset, [squad("Watch", at=(6, 18))], [squad("Host", at=(92, 18))], goals)
    assert (outcome.winner, outcome.turns) == (0, 2)


@every_ruleset
def test_it_denies_the_enemy_an_area_although_another_enemy_is_nearer(ruleset):
    east = [squad("Holder", at=(30, 18)), squad("Lure", at=(52, 18))]
    goals = (), [Objective("hold", zone="middle", turns=3)]
    outcome = fought(ruleset, [squad("Guard", at=(43, 18))], east, goals, ("captain", stands_still), turn_limit=3)
    assert outcome.reason != "objective"


@every_ruleset
def test_it_does_not_wait_out_a_battle_that_it_would_win(ruleset):
    west = [squad(name, at=(40, y)) for name, y in (("A", 6), ("B", 14), ("C", 22), ("D", 30))]
    outcome = fought(ruleset, west, [squad("Few", at=(70, 18))], ((), ()), ("captain", stands_still))
    assert (outcome.winner, outcome.reason) == (0, "wiped out")


@every_ruleset
def test_it_passes_over_an_enemy_that_it_cannot_reach(ruleset):
    moat = terrain(72, 36, water=[(20, 0, 22, 12), (20, 10, 34, 12), (32, 0, 34, 12)])
    west = [squad(name, at=(x, 16)) for name, x in (("A", 27), ("B", 22), ("C", 17), ("D", 12))]
    trial = scenario(ruleset, west, [squad("Safe", at=(27, 5)), squad("Open", at=(50, 28))], moat)
    match = Match(RULESETS[ruleset].begin(trial, 1), ("captain", stands_still))
    aims = (order.target.squad for step in match.advance() if step.side == 0 for order in step.orders if order.target)
    assert next(aims) == 5
