"""How the captain comes by the first throw, and what its shooters aim at."""

from game.core.terrain import Ground
from tests.rules.maiden_saga.arena import Arena, ground, squad

HORSE = {"mount": "horse"}
BOWS = {"weapon": "longbow"}
# A friend with a long way to go keeps the side busy, so that its other bands may bide their time.
MARCHER = squad("Marcher", 3, 37)


def advice(arena, name="Red"):
    return next(order for order in arena.battle.advise("captain") if order.squad == arena.card(name).squad)


def test_it_takes_the_first_throw_even_against_a_stronger_band():
    assert advice(Arena([squad("Red", 20), MARCHER], [squad("Blue", 28, power=25)])).verb == "attack"


def test_it_does_not_start_a_charge_that_slow_ground_would_cut_short():
    sides = [squad("Red", 20), MARCHER], [squad("Blue", 28)]
    assert advice(Arena(*sides)).verb == "attack"
    order = advice(Arena(*sides, terrain=ground((Ground.ROUGH, 21, 0, 25, 40))))
    assert order.verb == "move" and order.path[0][0] < 20


def test_foot_step_back_from_horse_once_and_no_more():
    arena = Arena([squad("Red", 30), MARCHER], [squad("Blue", 42, **HORSE)])
    order = advice(arena)
    assert order.verb == "move" and 42 - order.path[0][0] - 3 > 12
    arena.match.order(order)
    arena.end()
    arena.give("move", "Blue", path=((38, 20),))
    arena.end()
    assert advice(arena).verb == "attack"


def test_horse_keep_abreast_of_the_foot():
    order = advice(Arena([squad("Red", 10, 15, **HORSE), squad("Foot", 10, 25)], [squad("Blue", 70)]))
    assert order.verb == "move" and 15 < order.path[0][0] <= 16


def test_shooters_stop_short_of_the_range_of_their_like_but_not_of_others():
    def order_against(**keys):
        return advice(Arena([squad("Red", 20, **BOWS)], [squad("Blue", 45, **keys)], open_battle=True))

    order = order_against(**BOWS)
    assert order.verb == "move" and 18 < 45 - order.path[0][0] - 3 <= 19
    assert order_against().verb == "shoot"


def test_shooters_aim_at_shooters_before_a_nearer_and_costlier_band():
    blue = [squad("Swords", 33, 12, power=30), squad("Bows", 39, 24, **BOWS)]
    arena = Arena([squad("Red", 20, **BOWS)], blue, open_battle=True, weight_of_arms=True)
    assert advice(arena).target.squad == arena.card("Bows").squad
