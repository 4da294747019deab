"""What the captain does about arrows, and about enemies who would have it turn back."""

import numpy as np
import pytest

from game.core.geometry import distance
from game.core.orders import Order
from game.core.terrain import Ground, Terrain
from game.play.match import Match
from tests.rules.skirmish.arena import WEST, Arena, attack, squad
from tests.rules.skirmish.test_tactics import BOWS, LANCERS, PLATE, SWORDS, advice

SCREENS = {"woods": (Ground.WOODS, 0), "wall": (Ground.WALL, 0), "hill": (Ground.OPEN, 1)}
CROSSBOWS = squad("Crossbows", 110, facing=WEST, **BOWS | {"bow": "crossbow", "count": 2})


def patch(screen, left, top, right, bottom):
    kinds, heights = np.zeros((120, 400), np.uint8), np.zeros((120, 400), np.int8)
    box = np.s_[2 * top : 2 * bottom, 2 * left : 2 * right]
    kinds[box], heights[box] = SCREENS[screen]
    return Terrain(200, 60, kinds, heights)


@pytest.mark.parametrize("screen", SCREENS)
def test_riders_in_reserve_get_out_of_the_archers_sight_and_stay_there(screen):
    ours = [squad("Horse", 40, **LANCERS | {"count": 2}), squad("Plate", 20, 10, **PLATE)]
    battle = Arena(ours, CROSSBOWS, terrain=patch(screen, 48, 33, 53, 50)).battle
    first = advice(battle)
    assert first.purpose == "take-cover" and battle.sight((110, 30), first.path[0]).blocked_at
    steps = Match(battle, ["captain", lambda seen: [Order("done")]]).advance()
    orders = (order for step in steps for order in step.orders if order.squad == 0)
    assert [next(orders).verb for _ in range(3)] == ["move", "hold", "hold"]


@pytest.mark.parametrize("screen", SCREENS)
def test_foot_come_on_behind_a_screen_only_if_there_are_arrows(screen):
    foot, terrain = squad("Foot", 40, **SWORDS | {"count": 2}), patch(screen, 52, 32, 57, 50)
    battle = Arena(foot, CROSSBOWS, terrain=terrain).battle
    order = advice(battle)
    assert order.purpose == "steal-up" and battle.sight((110, 30), order.path[0]).blocked_at
    assert distance(order.path[0], (110, 30)) < 65
    assert advice(Arena(foot, CROSSBOWS, terrain=terrain, arrows=0).battle).verb == "attack"


def test_it_gives_no_ground_for_cover():
    ours = [squad("Horse", 40, **LANCERS | {"count": 2}), squad("Plate", 20, 10, **PLATE)]
    assert advice(Arena(ours, CROSSBOWS, terrain=patch("woods", 26, 20, 37, 40)).battle).verb == "hold"


@pytest.mark.parametrize(("top", "target"), [(16, 2), (36, 1)])
def test_archers_pass_over_an_enemy_in_cover_for_its_twin_in_the_open(top, target):
    twins = [squad(name, 90, y, WEST, **SWORDS | {"count": 3}) for name, y in (("North", 20), ("South", 40))]
    battle = Arena(squad("Bows", 50, **BOWS), twins, terrain=patch("woods", 89, top, 95, top + 8)).battle
    assert advice(battle).target.squad == target


def test_a_squad_on_the_march_does_not_turn_back_for_an_enemy_that_is_a_little_nearer():
    enemies = [squad("Ahead", 102, facing=WEST, **SWORDS), squad("Astern", 38, **SWORDS)]
    arena = Arena(squad("Foot", 56, **SWORDS), enemies).turn(attack(0, 1, gait="run"))
    assert advice(arena.battle).target.squad == 1
