"""The doctrines' habits, each seen in the orders that they give."""

import pytest

from game.core.geometry import distance
from tests.table.sandtable import attack, begin, play_turn, rolls, squad, terrain

FIELD = terrain(120, 48)
MISSES = [1] * 99
MORALE = {"morale": True}


def advice(battle, number=0, doctrine="captain"):
    return next(order for order in battle.advise(doctrine) if order.squad == number)


@pytest.mark.parametrize("doctrine", ["recruit", "captain"])
def test_the_computer_shoots_if_it_may_and_otherwise_closes(doctrine):
    west = [squad("Rifles", 2, (5, 10), gun="rifle"), squad("Bows", 2, (20, 10), gun="bow")]
    rifles, bows, _ = begin(west, [squad("B", 2, (30, 10), gun="bow")]).advise(doctrine)
    assert rifles.verb == "attack" or rifles.path[0][0] > 5
    assert bows.purpose == "shoot"


@pytest.mark.parametrize("x", [15, 70], ids=["charging", "marching"])
def test_the_captain_passes_a_hard_enemy_for_a_soft_one_nearly_as_near(x):
    east = [squad("Hard", 2, (x, 7.5), 270, troop="black-pirate"), squad("Soft", 2, (x + 0.3, 12.5), 270)]
    battle = begin([squad("A", 2, (10, 10), 90)], east, FIELD)
    assert [advice(battle, 0, doctrine).target.squad for doctrine in ("recruit", "captain")] == [1, 2]


def test_the_captains_riders_wait_for_the_foot_and_the_recruits_do_not():
    west = [squad("Foot", 8, (4, 10)), squad("Riders", 2, (14, 16), troop="green-trooper")]
    battle = begin(west, [squad("B", 2, (80, 10))], FIELD)
    assert [order.verb for order in battle.advise("captain")] == ["attack", "hold", "done"]
    assert [order.verb for order in battle.advise("recruit")] == ["attack", "attack", "done"]


def test_the_captain_keeps_guns_out_of_the_melee_while_it_has_swords():
    bows, east = squad("Bows", 2, (24, 10), gun="bow"), [squad("B", 2, (30, 10), 270)]
    assert advice(begin([bows, squad("Swords", 2, (20, 5))], east)).verb != "attack"
    assert advice(begin([bows | {"gun": "none"}, squad("Swords", 2, (20, 5))], east)).verb == "attack"


def test_guns_alone_do_not_wait_for_an_enemy_who_stands():
    battle = begin([squad("Bows", 2, (14, 10), gun="bow")], [squad("B", 2, (30, 10), 270)], script=MISSES)
    assert any(rolls(play_turn(battle, advice(battle))) for _ in range(6))


def test_the_captain_does_not_leave_guns_waiting_where_they_cannot_see():
    west = [squad("Swords", 2, (20, 5)), squad("Bows", 2, (20, 10), gun="bow")]
    battle = begin(west, [squad("B", 2, (30, 10))], ground=terrain(wall=[(24, 6, 25, 14)]))
    assert advice(battle, 1).verb == "attack"


@pytest.mark.parametrize(("north", "south", "target"), [(0, 270, 1), (270, 180, 2)])
def test_the_captain_charges_whichever_of_two_enemies_shows_its_flank(north, south, target):
    east = [squad("North", 3, (29, 19), north), squad("South", 3, (29, 29), south)]
    battle = begin([squad("Riders", 3, (20, 24), 90, troop="red-trooper")], east, FIELD, rulings=MORALE)
    assert advice(battle).target.squad == target


@pytest.mark.parametrize("screen", ["woods", "wall", "hill"])
def test_the_captain_comes_on_out_of_the_sight_of_guns_that_may_shoot(screen):
    def place(code_of_arms):
        sides = [squad("Swords", 2, (20, 24), 90)], [squad("Rifles", 4, (50, 24), 270, gun="rifle")]
        battle = begin(
            *sides, terrain(120, 48, **{screen: [(28, 25.5, 33, 40)]}), rulings={"code_of_arms": code_of_arms}
        )
        spot = advice(battle).path[0]
        return spot[0] > 23, battle.sight((50, 24), spot).blocked_at is not None

    assert (place(False), place(True)) == ((True, True), (True, False))


def test_squads_spread_out_only_where_a_friends_flight_could_shake_them():
    def gap(morale):
        west = [squad("North", 4, (20, 18), 90), squad("South", 4, (20, 30), 90)]
        battle = begin(west, [squad("B", 4, (50, 24), 270)], FIELD, rulings={"morale": morale})
        return distance(advice(battle, 0).path[0], advice(battle, 1).path[0])

    assert gap(True) > 12 > gap(False)


def test_the_captain_gives_no_ground_before_riders():
    east = [squad("Riders", 6, (57, 24), 270, troop="green-trooper")]
    battle = begin([squad("Swords", 2, (20, 24), 90)], east, FIELD, script=MISSES)
    play_turn(battle, attack(1, 0))
    assert all(x >= 20 for x, _ in advice(battle).path)


def test_guns_shoot_at_guns_before_nearer_swords():
    east = [squad("Swords", 4, (30, 18), 270), squad("Rifles", 4, (45, 30), 270, gun="rifle")]
    battle = begin([squad("A", 4, (20, 24), 90, gun="rifle")], east, FIELD, rulings={"code_of_arms": False})
    assert (advice(battle).verb, advice(battle).target.squad) == ("shoot", 2)
