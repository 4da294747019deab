"""T11 to T15, through real turns. A scripted 6 kills and a 1 misses."""

from dataclasses import replace

import pytest

from game.core.geometry import centre
from game.core.orders import Order
from game.core.outcome import Outcome
from game.core.scenario import Objective
from game.table.measuring import Disc
from game.table.referee import Counter, Referee
from tests.table.sandtable import begin, move, places, play_turn, scenario, squad, terrain

YARD = terrain(zones={"yard": (14, 8, 20, 14)})
WEST, EAST = squad("A", 1, (10, 10), 90), squad("B", 1, (11.1, 10), 270)
WEST_RESERVE, EAST_RESERVE = squad("Left", 1, (3, 20)), squad("Right", 1, (33, 20))


@pytest.mark.parametrize(("dice", "winner"), [((6, 1), 0), ((1, 6), 1), ((6, 6), None)])
def test_t11_a_side_with_no_fighter_loses(dice, winner):
    battle = begin([WEST], [EAST], script=dice)
    play_turn(battle)
    assert battle.outcome() == Outcome(winner, "wiped out", 1)
    assert battle.result().survivors == (winner == 0, winner == 1)
    assert battle.result().squad_kills == (dice[0] == 6, dice[1] == 6)
    assert battle.result().figure_turns == 2


def test_t11_a_side_that_leaves_the_table_loses():
    battle = begin([WEST_RESERVE], [EAST])
    play_turn(battle, move(0, (0, 20), verb="withdraw"))
    assert (battle.outcome(), battle.result().fallen) == (Outcome(1, "wiped out", 1), ())


@pytest.mark.parametrize("kind", ["slay", "defeat"])
def test_t12_slaying_the_named_squad_wins_at_once(kind):
    battle = begin([WEST], [EAST, EAST_RESERVE], script=(6, 1), objectives=([Objective(kind, "B")], []))
    play_turn(battle)
    assert battle.outcome() == Outcome(0, "objective", 1)


@pytest.mark.parametrize(("kind", "outcome"), [("slay", None), ("defeat", Outcome(0, "objective", 1))])
def test_t12_one_driven_off_is_defeated_but_not_slain(kind, outcome):
    east = [EAST_RESERVE, squad("C", 1, (30, 4))]
    battle = begin([WEST], east, objectives=([Objective(kind, "Right")], []))
    play_turn(battle, move(1, (36, 20), verb="withdraw"))
    assert battle.outcome() == outcome


def test_t12_both_objectives_at_once_are_a_draw():
    goals = [Objective("slay", "B")], [Objective("slay", "A")]
    battle = begin([WEST, WEST_RESERVE], [EAST, EAST_RESERVE], script=(6, 6), objectives=goals)
    play_turn(battle)
    assert battle.outcome() == Outcome(None, "objective", 1)


def test_t12_reaching_an_area_takes_the_whole_count():
    goals = [Objective("reach", zone="yard", count=2)], []
    battle = begin([WEST, squad("A2", 1, (10, 13))], [EAST_RESERVE], YARD, objectives=goals)
    play_turn(battle, move(0, (15, 10)))
    assert battle.outcome() is None
    play_turn(battle, move(1, (15, 13)))
    assert battle.outcome() == Outcome(0, "objective", 2)


def test_t12_an_enemy_in_the_area_starts_the_count_again():
    goals = [], [Objective("hold", zone="yard", turns=2)]
    battle = begin([WEST], [squad("B", 1, (19, 13))], YARD, objectives=goals)
    for orders in ((), (move(0, (15, 9)),), (move(0, (10, 9)),)):
        play_turn(battle, *orders)
        assert battle.outcome() is None
    assert [mark.label for mark in battle.view().overlays] == ["East: hold the yard alone for 2 turns (1 so far)"]
    play_turn(battle)
    assert battle.outcome() == Outcome(1, "objective", 4)


@pytest.mark.parametrize(("named", "dice", "winner"), [(None, (1, 1), None), (None, (6, 6), 1), (0, (6, 6), 0)])
def test_t13_the_larger_share_of_points_wins_at_the_limit(named, dice, winner):
    # Each loses one figure of two; but West keeps 10 points of 20, and East 26 of 36.
    east = [EAST, squad("Jed", 1, (33, 20), troop="green-trooper")]
    battle = begin([WEST, WEST_RESERVE], east, script=dice, turn_limit=1, limit_winner=named)
    play_turn(battle)
    assert battle.outcome() == Outcome(winner, "turn limit", 1)
    assert battle.strength() == ((1, 1) if dice == (1, 1) else (10 / 20, 26 / 36))


@pytest.mark.parametrize(("percent", "outcome"), [(0, None), (49, None), (50, Outcome(1, "broken", 1))])
def test_t14_a_side_breaks_with_no_more_than_that_share_left(percent, outcome):
    battle = begin([WEST, WEST_RESERVE], [EAST], script=(1, 6), rulings={"break_point": percent})
    play_turn(battle)
    assert battle.outcome() == outcome


def test_t15_a_side_has_not_lost_while_a_squad_is_still_to_come():
    battle = begin([WEST, squad("Late", 1, (3, 20), arrives=3)], [EAST], script=(1, 6))
    play_turn(battle)
    assert (battle.turn, places(battle, 1), battle.strength()[0]) == (2, [], 0.5)
    assert battle.decision().prompt == "West: no squad can take orders this turn."
    events = play_turn(battle)
    assert (battle.turn, places(battle, 1)) == (3, [(3, 20)])
    assert [event.text for event in events] == ["Late: 1 onto the table."]
    assert battle.decision().verb("move").squads == (1,)


def test_t15_a_squad_whose_place_is_taken_comes_on_beside_it():
    battle = begin([WEST, squad("Late", 1, (10, 10), arrives=2)], [EAST_RESERVE])
    play_turn(battle)
    ((x, y),) = places(battle, 1)
    assert 1 <= abs(complex(x - 10, y - 10)) <= 1.6


def test_an_umpire_s_edit_can_end_the_battle():
    battle = begin([WEST], [EAST])
    battle.apply(Order("umpire-remove", pieces=(1,)))
    assert battle.outcome() == Outcome(0, "wiped out", 1)


def referee_for(goal, break_point=0):
    opening = [Counter(0, 0, (2, 2), "fighting", 8), Counter(1, 1, (30, 2), "fighting", 4)]
    fought = scenario("barsoom", [WEST], [EAST], YARD, objectives=([goal], []))
    return Referee(replace(fought, rulings={"break_point": break_point}), opening)


def test_a_verdict_is_moot_only_while_nobody_could_have_won():
    def is_moot(standing=(0, 1), left=4, break_point=0):
        return referee_for(Objective("slay", "B"), break_point).is_moot(standing.__contains__, [{0: 8}, {1: left}])

    assert is_moot()
    assert not is_moot(standing=(0,))
    assert is_moot(left=1)
    assert is_moot(left=1.1, break_point=25)
    assert not is_moot(left=1, break_point=25)


def test_the_end_of_a_turn_is_quiet_only_while_no_area_or_limit_could_count():
    referee = referee_for(Objective("hold", zone="yard", turns=3))
    within, without = centre(YARD.zones["yard"]), (0.5, 0.5)
    assert referee.is_quiet(2, referee.blank, [Disc(without, 0.5, 0), Disc(within, 0.5, 1)])
    assert not referee.is_quiet(2, referee.blank, [Disc(within, 0.5, 0)])
    assert not referee.is_quiet(2, replace(referee.blank, held=(1,)), [Disc(without, 0.5, 0)])
    assert not referee.is_quiet(10_000, referee.blank, [])


def test_the_referee_counts_heads_and_points_for_rules_in_ordinary_python():
    goals = [Objective("reach", zone="yard", count=5)], []
    opening = [Counter(0, 0, (2, 2), "fighting", 8, heads=5), Counter(1, 1, (30, 2), "fighting", 4)]
    referee = Referee(scenario("barsoom", [WEST], [EAST], YARD, objectives=goals), opening)
    arrived = [Counter(0, 0, (15, 10), "fighting", 6, heads=5), opening[1]]
    midway = referee.judge(arrived, 2, referee.blank, ended=False)
    assert (midway.outcome, midway.strength) == (None, (0.75, 1))
    assert referee.judge(arrived, 2, referee.blank, ended=True).outcome == Outcome(0, "objective", 2)
    assert referee.judge(opening, 2, referee.blank, False, conceder=0).outcome == Outcome(1, "conceded", 2)
