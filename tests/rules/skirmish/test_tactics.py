"""The captain's habits, each seen in the orders that it gives or in what comes of them."""

from dataclasses import replace

import numpy as np
import pytest

from game.core.orders import Order
from game.core.scenario import Objective
from game.core.terrain import Ground, Terrain
from game.play.match import Match
from game.play.variations import variations
from game.rules.skirmish.ruleset import RULESET
from game.rules.skirmish.tactics.weighing import at_least
from tests.bench.opponents import MAPS, twins
from tests.rules.skirmish.arena import NORTH, WEST, Arena, attack, move, scenario, squad

PIKES = {"count": 8, "ranks": 2, "armour": "medium", "weapon": "pike"}
SWORDS = {"count": 6, "armour": "medium", "shield": "standard"}
PLATE = {"count": 6, "armour": "plate", "shield": "standard"}
LANCERS = {"count": 4, "armour": "medium", "weapon": "lance", "horse": "plain"}
BOWS = {"count": 4, "armour": "light", "bow": "longbow"}
CAPTAINS = ("captain", "captain")


def second_turn(*sides, **setting):
    """A battle in which nobody stirred in the first turn, so that the captain has no more reason to watch."""
    return Arena(*sides, **setting).turn().battle


def advice(battle, number=0):
    return next(order for order in battle.advise("captain") if order.squad == number)


def with_objective(setting, side, objective):
    sides = list(setting.sides)
    sides[side] = replace(sides[side], objectives=(objective,))
    return replace(setting, sides=tuple(sides))


def test_its_chances_are_those_of_two_dice():
    for total in range(-3, 17):
        ways = sum(first + second >= total for first in range(1, 7) for second in range(1, 7))
        assert at_least(total) == pytest.approx(ways / 36)


def test_spears_turn_and_brace_against_horse():
    spears = squad("Spears", 50, facing=NORTH, count=6, armour="heavy", weapon="spear", shield="standard")
    arena = Arena(spears, squad("Horse", 105, facing=WEST, **LANCERS | {"weapon": "sword", "armour": "none"}))
    order = advice(arena.turn(attack(1, 0, gait="run")).battle)
    assert (order.verb, order.intent) == ("hold", "braces to meet the attack")
    assert order.facing == pytest.approx(90, abs=2)


def test_horse_passes_over_nearer_pikes_for_archers():
    enemies = [squad("Pikes", 70, 18, WEST, **PIKES), squad("Bows", 82, 42, WEST, **BOWS)]
    battle = second_turn(squad("Horse", 50, **LANCERS), enemies)
    assert battle.advise("recruit")[0].target.squad == 1
    assert advice(battle).target.squad == 2


def test_horse_takes_standing_pikes_from_behind():
    arena = Arena(squad("Horse", 50, **LANCERS), squad("Pikes", 64, facing=WEST, **PIKES))
    blows = []
    while not blows and arena.battle.turn < 4:
        blows = [blow for blow in arena.turn(advice(arena.battle)).of("blow") if blow.actor < 4]
    assert any("behind" in term.label for blow in blows for term in blow.terms)


def test_horse_does_not_ride_round_through_a_second_squad():
    blocks = [squad("Near", 64, 27, WEST, **PIKES), squad("Beside", 64, 35, WEST, **PIKES)]
    order = advice(second_turn(squad("Horse", 50, 30, **LANCERS), blocks))
    assert order.target.squad == 1
    assert order.path[0][1] < 27


def test_the_quick_wait_for_the_slow_and_the_horse_for_both():
    ours = [squad("Plate", 20, **PLATE), squad("Quick", 60, 40, **SWORDS), squad("Horse", 60, 15, **LANCERS)]
    battle = second_turn(ours, squad("Pikes", 150, facing=WEST, **PIKES | {"count": 24}))
    assert [advice(battle, number).verb for number in range(3)] == ["attack", "hold", "hold"]
    assert "reserve" in advice(battle, 2).intent


def test_the_foot_stand_while_their_bows_have_the_better_of_it_and_not_otherwise():
    foot, theirs = squad("Ours", 20, **SWORDS), squad("Theirs", 70, facing=WEST, **SWORDS)
    assert advice(Arena([foot, squad("Bows", 20, 45, **BOWS)], theirs).battle).verb == "hold"
    assert advice(Arena(foot, theirs).battle).verb == "attack"


def test_horse_let_the_foot_draw_the_arrows_until_they_can_charge():
    ours = [squad("Horse", 30, 15, **LANCERS), squad("Foot", 30, **SWORDS)]
    assert "reserve" in advice(Arena(ours, squad("Bows", 110, facing=WEST, **BOWS)).battle).intent
    assert advice(Arena(ours, squad("Bows", 55, facing=WEST, **BOWS)).battle).verb == "attack"


def test_a_deep_squad_does_not_wait_for_those_whom_it_holds_up():
    def first_order(ranks):
        front = squad("Front", 60, **SWORDS | {"count": 16, "ranks": ranks})
        close, far = squad("Close", 52, **SWORDS | {"count": 16}), squad("Far", 8, **SWORDS | {"count": 16})
        return advice(Arena([front, close, far], squad("Pikes", 150, facing=WEST, **PIKES | {"count": 40})).battle)

    assert (first_order(2).verb, first_order(4).verb) == ("hold", "attack")


def test_it_sprints_through_arrows_but_not_otherwise():
    light = squad("Light", 50, count=6, armour="light")
    assert advice(Arena(light, squad("Bows", 110, facing=WEST, **BOWS)).battle).options["gait"] == "sprint"
    assert advice(second_turn(light, squad("Swords", 110, facing=WEST, **SWORDS))).options["gait"] != "sprint"


def test_a_long_march_leaves_it_fresh():
    arena = Arena(squad("Heavy", 10, count=4, armour="heavy"), squad("Far", 190, facing=WEST, **SWORDS))
    for _ in range(20):
        arena.turn(advice(arena.battle))
    assert arena.piece(0).x > 90
    assert arena.fatigue(0) < 30


def test_it_gangs_up_on_shields():
    ours = [squad("Spare", 44, 38, **SWORDS), squad("Held", 50, 30, **SWORDS)]
    theirs = [squad("Busy", 51.1, 30, WEST, **SWORDS), squad("Free", 51, 45, WEST, **SWORDS)]
    battle = Arena(ours, theirs).battle
    assert battle.advise("recruit")[0].target.squad == 3
    assert advice(battle).target.squad == 2


def test_archers_leave_a_melee_alone_and_shoot_at_someone_else():
    ours = [squad("Bows", 30, **BOWS), squad("Held", 50, **SWORDS)]
    theirs = [squad("Busy", 51.1, facing=WEST, **PLATE), squad("Free", 70, 50, WEST, **SWORDS)]
    order = advice(Arena(ours, theirs).battle)
    assert (order.verb, order.target.squad) == ("shoot", 3)
    assert advice(Arena(ours, theirs[0]).battle).verb != "shoot"


def test_archers_pick_off_a_rear_rank_that_is_not_yet_fighting():
    ours = [squad("Bows", 30, **BOWS), squad("Held", 50, **SWORDS)]
    battle = Arena(ours, squad("Deep", 51.85, facing=WEST, **PIKES)).battle
    assert battle.view().pieces[advice(battle).target.piece].x > 52


def test_counted_arrows_are_kept_for_a_fair_shot():
    sides = squad("Bows", 20, **BOWS), squad("Far", 125, facing=WEST, **PIKES)
    assert advice(Arena(*sides).battle).verb == "shoot"
    assert advice(Arena(*sides, arrows=6).battle).options["fire"] == "none"


def test_it_names_the_dragons_weak_spot_only_when_it_may():
    sides = squad("Pikes", 50, **PIKES), squad("Dragon", 56, facing=WEST, dragon="real", weapon="unarmed")
    hero = squad("Hero", 50, weapon="battle-axe", attack=7)
    assert advice(second_turn(hero, sides[1])).options["strike"] == "neck"
    assert "strike" not in advice(second_turn(*sides)).options
    assert "strike" not in advice(second_turn(hero, sides[1], dragon_hits="rolled")).options


def test_it_lets_a_beaten_dragon_go():
    battle = second_turn(squad("Pikes", 50, **PIKES), squad("Dragon", 58, facing=WEST, dragon="sane"))
    assert advice(battle).verb == "attack"
    battle.field.fighters[8].retreating = True
    assert advice(battle).verb == "hold"


def river():
    """It has a bridge at y = 30 and a ford at y = 48."""
    kinds = np.zeros((120, 200), np.uint8)
    kinds[:, 96:106] = Ground.WATER
    kinds[56:64, 96:106] = Ground.ROAD
    kinds[90:102, 96:106] = Ground.FORD
    return Terrain(100, 60, kinds, np.zeros(kinds.shape, np.int8))


def test_it_takes_the_ford_when_the_bridge_is_choked_and_not_before():
    spare, enemy = squad("Spare", 34, count=6, armour="light"), squad("Plug", 53, 30, WEST, **PLATE | {"ranks": 3})
    assert not advice(Arena(spare, enemy, terrain=river()).battle).path
    arena = Arena([spare, squad("Van", 44, **PLATE | {"count": 10, "ranks": 5})], enemy, terrain=river())
    arena.turn(attack(1, 2, gait="sprint")).turn()
    crossed_at = None
    for _ in range(6):
        arena.turn(advice(arena.battle))
        if crossed_at is None and arena.piece(0).x > 48:
            crossed_at = arena.piece(0).y
    assert crossed_at > 42


def fight_at_the_bridge(spare, van):
    plug = squad("Plug", 53, 30, WEST, **PLATE | {"ranks": 3})
    arena = Arena([spare, squad("Van", 44, **PLATE | {"count": van, "ranks": van // 2})], plug, terrain=river())
    return arena.turn(attack(1, 2, gait="sprint")).turn()


@pytest.mark.parametrize("van", [2, 10])
def test_a_squad_at_the_ford_crosses_it_without_a_step_back_however_short_the_queue_at_the_bridge(van):
    path = advice(fight_at_the_bridge(squad("Spare", 45, 48, count=2, armour="light"), van).battle).path
    assert min(x for x, _ in path) >= 44.5
    assert path[-2][0] > 53
    assert path[-2][1] > 42


def test_the_general_lets_a_squad_finish_its_way_round():
    battle = fight_at_the_bridge(squad("Spare", 34, count=6, armour="light"), 10).battle
    assert advice(battle).path
    ideas = variations(battle, battle.advise("captain"), battle.advise("recruit"))
    assert {number for idea in ideas for number in idea} == {1}


@pytest.mark.parametrize(("purpose", "target"), [("fight", 1), ("", 2)])
def test_foot_finish_with_an_enemy_at_their_heels_before_they_go_for_a_dragon(purpose, target):
    enemies = [squad("Pest", 47, armour="plate"), squad("Wyrm", 66, facing=WEST, dragon="sane")]
    battle = second_turn(squad("Foot", 50, count=2, armour="medium"), enemies)
    battle.apply(replace(attack(0, 1), purpose=purpose))
    assert advice(battle).target.squad == target


def test_it_goes_for_the_squad_that_it_must_slay_and_keeps_its_own_back():
    theirs = [squad("Guard", 70, 20, WEST, **SWORDS), squad("Lord", 76, 42, WEST, armour="plate")]
    setting = with_objective(scenario(squad("Killers", 50, **SWORDS), theirs), 0, Objective("slay", "Lord"))
    battle = RULESET.begin(setting, 1)
    assert advice(battle).target.squad == 2
    battle.apply(Order("done"))
    assert [advice(battle, number).intent == "keeps out of harm's way" for number in (1, 2)] == [False, True]


@pytest.mark.parametrize("side", [0, 1])
def test_it_makes_for_an_area_that_either_side_must_hold(side):
    terrain = Terrain(200, 60, zones={"hill": ((60, 44), (72, 44), (72, 56), (60, 56))})
    theirs = [squad("Near", 62, 12, WEST, **SWORDS), squad("Sneak", 76, 50, WEST, **SWORDS)]
    setting = scenario(squad("Ours", 45, 25, **SWORDS), theirs, terrain)
    order = advice(RULESET.begin(with_objective(setting, side, Objective("hold", zone="hill", turns=3)), 1))
    (x, y), *_ = order.path
    assert 60 < x < 72 and 44 < y < 56


@pytest.mark.parametrize("limit_winner", [None, 0])
@pytest.mark.parametrize("arms", [PIKES, LANCERS, BOWS | {"count": 2}])
def test_two_captains_never_wait_each_other_out(arms, limit_winner):
    setting = scenario(squad("West", 20, **arms), squad("East", 180, facing=WEST, **arms), arrows=4)
    battle = RULESET.begin(replace(setting, limit_winner=limit_winner), 1)
    battle.play_out(CAPTAINS, 25)
    assert min(battle.strength()) < 1


def test_its_orders_owe_nothing_to_the_enemys_orders_or_the_dice():
    battle = RULESET.begin(twins("skirmish", "plain", 3), 1)
    battle.play_out(CAPTAINS, 2)
    fought = []
    for seed, verb in ((1, "move"), (2, "withdraw")):
        twin = battle.with_dice(seed)
        for number in twin.squads(0):
            twin.apply(move(number, 10 * seed, verb=verb))
        twin.apply(Order("done"))
        # The engine is asked directly, since `advise` hides these things from any doctrine.
        twin.engine.run(twin.table, twin.router, twin.field, -1, 1, 0)
        fought.append([twin.table.commands[number].tolist() for number in twin.squads(1)])
    assert fought[0] == fought[1]


@pytest.mark.parametrize("name", MAPS)
def test_a_battle_restored_at_every_turn_and_fought_through_a_match_is_the_same(name):
    setting = twins("skirmish", name, 7)
    battle = RULESET.begin(setting, 5)
    while not battle.outcome():
        match = Match(RULESET.restore(setting, battle.state()), CAPTAINS)
        orders = match.battle.advise("captain")
        assert all(order.intent for order in orders[:-1])
        match.order(*orders)
        battle = match.battle
    assert battle.result().digest == RULESET.fight(setting, [5], CAPTAINS)[0].digest


def test_what_it_remembers_of_earlier_fights_changes_no_battle():
    RULESET.prepare(wait=True)
    for army in range(12):
        twin = twins("skirmish", MAPS[army % 3], army, ("morale=true",))
        alone = [RULESET.fight(twin, [seed], ("captain", "captain"))[0] for seed in range(12)]
        assert RULESET.fight(twin, range(12), ("captain", "captain")) == alone
