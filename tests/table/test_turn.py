"""T3 and T6 to T10, played under the simplest rules. A scripted 1 always misses."""

import math

import pytest

from game.core.faults import Refusal
from game.core.orders import DONE, Order, Target
from game.table.compass import FLANK, FRONT, REAR, arc, direction, facing_of
from tests.table.sandtable import attack, begin, move, places, play_turn, rolls, squad, terrain

MISSES = [1] * 99


def blows(events):
    return [(event.actor, event.target) for event in events if event.kind == "blow"]


def orders_of(battle, side):
    return [card.order for card in battle.view(side).cards if card.side == side]


@pytest.mark.parametrize("facing", [0, 37, 180, 300])
@pytest.mark.parametrize(("off", "expected"), [(0, FRONT), (59, FRONT), (61, FLANK), (119, FLANK), (121, REAR)])
def test_t3_front_and_rear_are_120_degrees(facing, off, expected):
    for angle in map(math.radians, (facing + off, facing - off)):
        assert arc(*direction(facing), 2 * math.sin(angle), -2 * math.cos(angle)) == expected


def test_directions_agree_with_trigonometry():
    for facing in range(360):
        vector = math.sin(math.radians(facing)), -math.cos(math.radians(facing))
        assert direction(facing) == pytest.approx(vector, abs=1e-12)
        assert abs((facing_of(*vector) - facing + 180) % 360 - 180) <= 1


@pytest.mark.parametrize(("gap", "wall", "contact"), [(0.25, False, True), (0.26, False, False), (0.2, True, False)])
def test_t2_contact_is_a_quarter_inch_with_no_wall_between(gap, wall, contact):
    ground = terrain(wall=[(10.5, 0, 11, 24)]) if wall else None
    battle = begin([squad("A", 1, (10, 10), 90)], [squad("B", 1, (11 + gap, 10), 270)], ground, MISSES)
    assert blows(play_turn(battle)) == [(0, 1), (1, 0)] * contact


def test_t6_nothing_happens_until_both_have_ordered_and_then_shots_come_first():
    west = [squad("Guns", 1, (5, 5), 90, gun="pistol"), squad("Swords", 1, (5, 10), 90)]
    east = [squad("Shot", 1, (12, 5), 270, gun="pistol"), squad("Met", 1, (12, 10), 270)]
    battle = begin(west, east, script=[6, *MISSES])
    start = places(battle)
    assert battle.decision().secret
    assert battle.apply(attack(1, 3)) == battle.apply(Order(DONE)) == []
    assert (places(battle), battle.decision().side) == (start, 1)
    events = [event for event in play_turn(battle, move(2, (30, 5)), attack(3, 1)) if event.kind != "loss"]
    assert [event.phase for event in events] == ["Shooting", "Movement", "Movement", "Melee", "Melee"]
    fallen = battle.view().pieces[2]
    assert (fallen.status, fallen.x) == ("fallen", 12)


def test_t7_an_order_stands_until_it_is_carried_out():
    battle = begin([squad("A", 1, (2, 10), 90)], [squad("B", 1, (34, 2))])
    battle.apply(move(0, (17, 10)))
    xs = []
    for _ in range(4):
        play_turn(battle)
        xs.append(places(battle, 0)[0][0])
    assert xs == pytest.approx([8, 14, 17, 17])
    assert orders_of(battle, 0) == ["Hold"]


def test_t7_hold_turns_a_squad_to_a_facing():
    battle = begin([squad("A", 2, (5, 10), 90)], [squad("B", 1, (34, 2))])
    play_turn(battle, Order("hold", 0, facing=-45))
    assert [piece.facing for piece in battle.view().pieces[:2]] == [315, 315]


def test_t7_an_attack_follows_its_target_and_lapses_when_that_is_lost():
    west = [squad("Hunter", 1, (2, 4), 90, troop="red-trooper")]
    east = [squad("Hare", 1, (20, 4), 180), squad("Other", 1, (34, 2))]
    battle = begin(west, east, script=[6, 1])
    assert not blows(play_turn(battle, attack(0, 1), move(1, (20, 22))))
    assert orders_of(battle, 0) == ["Attack Hare"]
    assert (0, 1) in blows(play_turn(battle))
    assert orders_of(battle, 0) == ["Hold"]


def test_t7_an_attack_on_a_figure_passes_to_its_squad_when_it_falls():
    battle = begin([squad("A", 1, (5, 10), 90)], [squad("B", 3, (10, 10), 270)], script=[6, *MISSES])
    assert blows(play_turn(battle, attack(0, piece=2)))[0] == (0, 2)
    assert orders_of(battle, 0) == ["Attack B"]


def test_t7_a_withdrawal_to_the_edge_leaves_the_battle_alive():
    battle = begin([squad("A", 3, (4, 10), 90), squad("Stay", 1, (9, 20))], [squad("B", 1, (34, 2))])
    events = play_turn(battle, move(0, (1, 10), verb="withdraw"))
    assert [piece.status for piece in battle.view().pieces[:3]] == ["gone"] * 3
    assert [event.text for event in events if event.headline] == ["A: 3 off the table."]
    assert battle.strength() == (0.25, 1)


def test_t7_a_move_to_the_edge_stays_on_the_table():
    battle = begin([squad("A", 3, (4, 10), 90)], [squad("B", 1, (34, 2))])
    play_turn(battle, move(0, (0, 10)))
    assert len(places(battle, 0)) == 3


def test_t7_a_delegated_squad_is_commanded_until_it_is_given_an_order():
    battle = begin([squad("A", 1, (2, 10), 90), squad("Idle", 1, (2, 20), 90)], [squad("B", 1, (34, 10))])
    play_turn(battle, Order("delegate", 0))
    play_turn(battle)
    (x, y), idle = places(battle)[:2]
    assert x > 2 + 6 and idle == (2, 20), "it has gone further than one turn's move"
    assert orders_of(battle, 0) == ["Computer commands", "Hold"]
    play_turn(battle, Order("hold", 0))
    assert places(battle, 0) == [(x, y)]


def test_t7_figures_are_detached_ordered_apart_and_joined_again():
    battle = begin([squad("Foot", 4, (5, 10), 90)], [squad("B", 1, (34, 2))])
    for pieces in ((0, 1, 2, 3), (0, 4)):
        with pytest.raises(Refusal, match="some of the figures"):
            battle.apply(Order("detach", 0, pieces=pieces))
    battle.apply(Order("detach", 0, pieces=(3,)))
    assert [(card.name, card.count) for card in battle.view().cards] == [("Foot", 3), ("B", 1), ("Foot B", 1)]
    stayed = places(battle, 0)
    play_turn(battle, move(2, (17, 12)))
    play_turn(battle)
    assert places(battle, 0) == stayed
    with pytest.raises(Refusal, match='within 6"'):
        battle.apply(Order("join", 2, Target(squad=0)))
    play_turn(battle, move(2, (11, 12)))
    battle.apply(Order("join", 2, Target(squad=0)))
    assert [(card.name, card.count) for card in battle.view().cards] == [("Foot", 4), ("B", 1)]


def test_t7_detaching_and_joining_can_go_on_for_ever():
    battle = begin([squad("Foot", 2, (5, 10), 90)], [squad("B", 1, (34, 2))])
    for _ in range(12):
        host = battle.view().pieces[0].squad
        battle.apply(Order("detach", host, pieces=(1,)))
        battle.apply(Order("join", host, Target(squad=battle.view().pieces[1].squad)))
    assert battle.view().fighters(0) == 2


def test_t7_only_friends_on_bases_of_one_size_join():
    west = [squad("Foot", 1, (5, 10)), squad("Riders", 1, (5, 13), troop="red-trooper")]
    battle = begin(west, [squad("B", 1, (9, 10))])
    for other, why in ((1, "one size"), (2, "friendly"), (0, "another")):
        with pytest.raises(Refusal, match=why):
            battle.apply(Order("join", 0, Target(squad=other)))


def test_t7_an_attack_on_a_squad_that_joins_another_follows_it():
    battle = begin([squad("A", 1, (2, 10))], [squad("B", 1, (30, 10)), squad("C", 1, (30, 13))])
    play_turn(battle, attack(0, 1), Order("join", 1, Target(squad=2)))
    assert orders_of(battle, 0) == ["Attack C"]


def test_t8_a_figure_stops_when_it_touches_an_enemy():
    battle = begin([squad("A", 1, (5, 10), 90)], [squad("B", 1, (9, 10), 270)], script=MISSES)
    assert blows(play_turn(battle, move(0, (20, 10)))) == [(0, 1), (1, 0)]
    assert 7.75 <= places(battle, 0)[0][0] <= 8


def test_t8_those_behind_flow_round():
    battle = begin([squad("A", 4, (5, 10), 90, ranks=4)], [squad("B", 1, (10, 10), 270)], script=MISSES)
    play_turn(battle, attack(0, 1))
    assert len([actor for actor, _ in blows(play_turn(battle)) if actor < 4]) >= 3


def test_t8_a_figure_strikes_its_ordered_target_or_else_its_likeliest_kill():
    east = [squad("Hard", 1, (11, 9.4), 270, troop="black-pirate"), squad("Soft", 1, (11, 10.6), 270)]
    battle = begin([squad("A", 1, (10, 10), 90)], east, script=MISSES)
    assert blows(play_turn(battle))[0] == (0, 2)
    assert blows(play_turn(battle, attack(0, 1)))[0] == (0, 1)


def test_t8_a_squad_spreads_its_blows():
    west = [squad("A", 1, (10, 9.4), 90), squad("A2", 1, (10, 10.6), 90)]
    east = [squad("B", 1, (11, 10), 270), squad("B2", 1, (11, 11.2), 270)]
    assert blows(play_turn(begin(west, east, script=MISSES)))[:2] == [(0, 2), (1, 3)]


def test_t8_a_figure_with_enemies_only_behind_it_strikes_no_blow_and_then_turns():
    battle = begin([squad("A", 1, (10, 10), 90)], [squad("B", 1, (11.1, 10), 90)], script=MISSES)
    assert blows(play_turn(battle)) == [(0, 1)]
    assert battle.view().pieces[1].facing == 270
    assert blows(play_turn(battle)) == [(0, 1), (1, 0)]


def test_t9_only_a_withdrawal_breaks_contact():
    battle = begin([squad("A", 1, (10, 10), 90)], [squad("B", 1, (11.1, 10), 270)], script=MISSES)
    assert len(blows(play_turn(battle, move(0, (4, 10))))) == 2
    assert places(battle, 0) == [(10, 10)]
    assert not rolls(play_turn(battle, move(0, (4, 10), verb="withdraw"), attack(1, 0)))
    assert places(battle) == [pytest.approx((4, 10)), (11.1, 10)]


def test_t9_one_who_withdraws_into_a_fresh_enemy_is_stopped_and_makes_no_attack():
    east = [squad("B", 1, (11.1, 10), 270), squad("Trap", 1, (6, 10), 90)]
    battle = begin([squad("A", 1, (10, 10), 90)], east, script=MISSES)
    assert blows(play_turn(battle, move(0, (4, 10), verb="withdraw"))) == [(2, 0)]


def test_t10_either_side_may_step_first():
    meetings = set()
    for seed in range(12):
        battle = begin([squad("A", 1, (10, 10), 90)], [squad("B", 1, (20, 10), 270)], script=MISSES, seed=seed)
        play_turn(battle, attack(0, 1), attack(1, 0))
        meetings.add(round(sum(x for x, _ in places(battle)) / 2 - 15, 6))
    assert meetings == {-offset for offset in meetings}
