"""Vast tables and countless squads: the short cuts give what arithmetic does."""

import math
import random

import numpy as np
import pytest

from game.table.compiler.compiling import columns
from game.table.land import ROOM, is_roomy
from game.table.measuring import Disc, Ruler
from game.table.routes.network import network_for
from game.table.surveying import survey
from tests.table.sandtable import begin, scenario, squad, terrain

WALLED = terrain(900, 900, wall=[(449, 100, 451, 800)], water=[(127, 127, 129, 129)])


def test_nodes_go_by_the_obstacles_and_mirror_each_other():
    network = network_for(terrain(900, 900, wall=[(449, 100, 451, 800)]), 0.5, False)
    assert len(network.x) < (900 / 3) ** 2 / 10
    places = set(zip(network.x.tolist(), network.y.tolist(), strict=True))
    assert places == {(900 - x, y) for x, y in places} == {(x, 900 - y) for x, y in places}
    assert np.diff(network.first_link).max() <= 16


@pytest.mark.parametrize(
    ("start", "end"), [((300, 400), (600, 400)), ((20, 880), (880, 300)), ((445, 300), (455, 300))]
)
def test_a_route_round_a_long_wall_is_near_the_shortest(start, end):
    shortest = min(math.dist(start, (449, y)) + 2 + math.dist((451, y), end) for y in (100, 800))
    route = Ruler(scenario("barsoom", [], [], WALLED)).route(Disc(start, 0.5), [end])
    assert route.points[-1] == end
    assert shortest <= route.cost < 1.09 * shortest  # eight directions are at worst 8.3% longer than any


def test_room_is_measured_across_the_seams_of_the_survey():
    land = survey(WALLED)
    for row in range(220, 292, 3):
        for column in range(220, 292, 3):
            down, across = (max(254 - cell - 1, cell - 258, 0) for cell in (row, column))
            inside = 254 <= row < 258 and 254 <= column < 258
            assert land.cells[row, column, ROOM] == (-1 if inside else min(int(2 * math.hypot(down, across)), 64))
    assert is_roomy(land, 100, 100, 120, 140, 0)
    assert not is_roomy(land, 100, 100, 127.2, 127.2, 0)


@pytest.mark.parametrize("each", [5, 13, 120])
def test_the_nearest_enemy_is_the_nearest_of_all(each):
    dice = random.Random(each)
    # On a lattice, many are equally near.
    places = dice.sample([(4.0 * x, 4.0 * y) for x in range(1, 30) for y in range(1, 30)], 2 * each)
    west, east = ([squad(f"S{n}", 1, at) for n, at in enumerate(places[side * each :][:each])] for side in range(2))
    found = columns(begin(west, east, terrain(120, 120)).table.squads)["nearest"][: 2 * each].tolist()
    for number, (x, y) in enumerate(places):
        enemies = range(each, 2 * each) if number < each else range(each)
        assert found[number] == min(enemies, key=lambda n: (places[n][0] - x) ** 2 + (places[n][1] - y) ** 2)
