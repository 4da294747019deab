"""The two doctrines."""

from dataclasses import replace

import pytest

from game.core.scenario import Objective
from game.core.terrain import Terrain
from game.files.scenario import load_scenario
from game.play.match import Match
from game.rules import RULESETS
from game.rules.mail_and_steel.combat import striking
from tests.rules.mail_and_steel.sandbox import RULES, Table, army, land, scenario

CAPTAINS = ("captain", "captain")


def test_the_captain_beats_the_recruit_with_equal_armies_on_either_side():
    road = load_scenario("salt-road", RULESETS)
    mirror = replace(road, sides=tuple(replace(side, squads=road.sides[1].squads) for side in road.sides))
    for side, doctrines in enumerate([("captain", "recruit"), ("recruit", "captain")]):
        # Were they equal, 22 wins in 30 would come less than once in 100.
        assert sum(result.outcome.winner == side for result in RULES.fight(mirror, range(30), doctrines)) >= 22


@pytest.mark.parametrize("name", ["salt-road", "beacon-ridge"])
def test_rechecking_only_those_near_a_loss_finds_all_who_are_idle(name, monkeypatch):
    shipped = load_scenario(name, RULESETS)
    results = RULES.fight(shipped, range(15), CAPTAINS)
    monkeypatch.setattr(striking, "_affected", lambda field, *_: field.in_order())
    assert RULES.fight(shipped, range(15), CAPTAINS) == results


def test_the_captain_uses_the_rules_options():
    road, verbs, splits = load_scenario("salt-road", RULESETS), set(), set()
    for seed in range(8):
        for step in Match(RULES.begin(road, seed), CAPTAINS).advance():
            verbs |= {order.verb for order in step.orders} | {event.kind for event in step.events}
            splits |= {
                (order.options.get("attacks", 1) > 1, order.options.get("saved", 0) > 0) for order in step.orders
            }
    assert verbs >= {"form", "approach", "interrupt", "volley", "spell", "parry", "dodge", "perfect", "spend"}
    assert {(True, False), (False, True)} <= splits


@pytest.mark.parametrize("doctrine", ["recruit", "captain"])
def test_armies_find_their_way_round_a_wall(doctrine):
    walled = scenario([army("Red", (20, 10))], [army("Blue", (50, 10))], land(wall=(34, 0, 36, 36)))
    assert RULES.fight(walled, [1], (doctrine, doctrine))[0].outcome.reason == "wiped out"


@pytest.mark.parametrize("keys", [{}, {"missile": "longbow"}, {"archers": 1}, {"missile": "javelin", "dexterity": 6}])
def test_two_captains_never_stand_off(keys):
    sides = [[army(f"{x} {y}", (x, y), **keys) for y in (10, 38)] for x in (5, 67)]
    assert all(r.outcome.reason == "wiped out" for r in RULES.fight(scenario(*sides), range(3), CAPTAINS))


def test_the_captain_does_not_charge_through_a_strong_army_at_a_weak_one():
    blue = (
        army("Guard", (26, 24), melee_damage=9),
        army("Behind", (30, 24), magnitude=1),
        army("Flank", (22, 31), magnitude=2),
    )
    table = Table(scenario([army("Red", (20, 24))], blue), 1, 9, 9, 9).order("wait")
    assert table.battle.advise("captain")[-1].intent == "closes with Flank"


@pytest.mark.parametrize(("friend_at", "intent"), [(4, "waits for slower friends"), (20, "closes with Blue")])
def test_the_captain_does_not_march_on_ahead_of_its_friends(friend_at, intent):
    field = scenario([army("Red", (20, 24)), army("Friend", (friend_at, 14))], [army("Blue", (66, 19))])
    assert Table(field, 1, 5, 9).order("wait").battle.advise("captain")[-1].intent == intent


@pytest.mark.parametrize("objective", [Objective("reach", zone="gate"), Objective("hold", zone="gate", turns=2)])
def test_the_captain_makes_for_its_objective(objective):
    terrain = Terrain(72, 48, zones={"gate": ((2, 2), (10, 2), (10, 10), (2, 10))})
    race = scenario([army("Red", (20, 24), magnitude=1)], [army("Blue", (66, 40))], terrain, ((objective,), ()))
    outcome = RULES.fight(race, [1], ("captain", "recruit"))[0].outcome
    assert (outcome.winner, outcome.reason) == (0, "objective")


@pytest.mark.parametrize(("limit_winner", "verb"), [(0, "hold"), (1, "charge")])
def test_the_captain_sits_on_an_area_only_while_time_is_on_its_side(limit_winner, verb):
    terrain = Terrain(72, 48, zones={"gate": ((2, 2), (10, 2), (10, 10), (2, 10))})
    goals = (), (Objective("hold", zone="gate"),)
    siege = scenario(
        [army("Red", (6, 6))], [army("Blue", (66, 40))], terrain, goals, turn_limit=2, limit_winner=limit_winner
    )
    assert Table(siege, 1, 10).order("wait").battle.advise("captain")[-1].verb == verb


@pytest.mark.parametrize("name", ["tusks-at-sundown", "salt-road", "beacon-ridge"])
def test_a_batch_is_the_battle_that_a_match_would_fight(name):
    battle, doctrines = load_scenario(name, RULESETS), ("captain", "recruit")
    assert RULES.fight(battle, [3], doctrines) == [Match(RULES.begin(battle, 3), doctrines).fight()]
