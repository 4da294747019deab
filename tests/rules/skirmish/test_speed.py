"""The run-up, and the speed that it gives to charges, defence and falls (S11, S24, S27)."""

import pytest

from game.core.terrain import Ground
from tests.rules.skirmish.arena import WEST, Arena, attack, ground, move, squad

LANCER = {"horse": "plain", "weapon": "lance"}


def charge(arena):
    return sum(value for label, value in arena.terms(0).items() if "charge" in label)


# A horse walks 6", and gains 4" a turn with each inch. A lance is +4 from 20", and twice that above 40".
@pytest.mark.parametrize(("run_up", "bonus"), [(2.9, 0), (3.4, 0), (3.7, 4), (8.4, 4), (8.8, 8)])
def test_s11_a_standing_horse_needs_room_to_charge(run_up, bonus):
    arena = Arena(squad("Lancer", 10, **LANCER), squad("Man", 11.3 + run_up, facing=WEST))
    assert charge(arena.turn(attack(0, 1, gait="sprint"))) == bonus


def test_s11_a_rider_who_was_stopped_dead_does_not_charge_the_next_man():
    arena = Arena(squad("Lancer", 10, **LANCER), [squad(f"Man{n}", 20 + 1.6 * n, facing=WEST) for n in range(2)])
    arena.turn(attack(0, 1, gait="sprint"), dice=[6, 6])
    assert arena.piece(1).status == "fallen"
    assert charge(arena.turn(attack(0, 2, gait="sprint"))) == 0


@pytest.mark.parametrize(("enemy", "bonus"), [((63.3, 30), 8), ((60, 33.3), 0)], ids=["straight on", "a right angle"])
def test_s11_a_run_up_carries_into_the_next_turn_unless_it_turns_sharply(enemy, bonus):
    arena = Arena(squad("Lancer", 10, **LANCER), squad("Man", *enemy, facing=WEST))
    arena.turn(move(0, 190, gait="sprint"))
    assert arena.piece(0).x == pytest.approx(60, abs=0.1)
    assert charge(arena.turn(attack(0, 1, gait="sprint"))) == bonus


def test_s11_slow_ground_ends_a_run_up():
    mud = ground(Ground.ROUGH, (20, 22))
    arena = Arena(squad("Lancer", 10, **LANCER), squad("Man", 25.3, facing=WEST), terrain=mud)
    assert charge(arena.turn(attack(0, 1, gait="sprint"))) == 0


@pytest.mark.parametrize(("run_up", "running"), [(2, False), (10, True)])
def test_s24_a_rider_has_the_defence_of_a_run_only_at_its_speed(run_up, running):
    arena = Arena(squad("Rider", 10, horse="plain"), squad("Man", 11.3 + run_up, facing=WEST))
    assert any("running" in label for label in arena.turn(attack(0, 1, gait="sprint")).terms(1)) == running


@pytest.mark.parametrize(("kind", "speed"), [(Ground.OPEN, 30), (Ground.ROUGH, 15)])
def test_s27_a_horse_on_slow_ground_goes_at_half_its_gait(kind, speed):
    arena = Arena(squad("Rider", 10, horse="plain"), squad("Far", 190), terrain=ground(kind, (0, 100)))
    assert arena.turn(move(0, 150, gait="run")).battle.field.fighters[0].speed == speed
