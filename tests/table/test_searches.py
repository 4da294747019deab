"""The quick searches of the table, against plain arithmetic on random tables."""

import math
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from game.core.terrain import CELL, Ground, Terrain
from game.table.compiler.compiling import rows
from game.table.compiler.plain import as_objects, plain
from game.table.land import ROOM, is_roomy, survey
from game.table.neighbours import gather, new_grid, register_all, shift
from game.table.pieces import DEAD, EITHER, FIGHTING, LOOSE, Base
from game.table.routes.network import router_for

WIDTH, HEIGHT = 90, 60


@pytest.mark.parametrize("count", [5, 126, 127, 4_100], ids=["one word", "two", "a host", "two hosts"])
def test_a_search_finds_the_bases_that_overlap_its_box_however_they_came_there(count):
    dice, bases, grid = random.Random(count), as_objects(rows(Base, count)), new_grid(WIDTH, HEIGHT, count)
    grid = plain(grid)

    def anywhere():
        return dice.uniform(0, WIDTH), dice.uniform(0, HEIGHT)

    for base in bases:
        (base.x, base.y), base.side = anywhere(), dice.randrange(2)
        base.radius, base.status = dice.choice([0.5, 0.5, 0.75, 2, 3]), dice.choice([FIGHTING, FIGHTING, LOOSE, DEAD])
    register_all(grid, bases)
    seen = 0
    for _ in range(60):
        for mover in dice.choices(range(count), k=20):
            if bases[mover].status != DEAD:
                shift(grid, bases, mover, *anywhere())
        (x, y), side = anywhere(), dice.choice([0, 1, EITHER])
        across, down = dice.choice([0, 2, 40]), dice.choice([1, 9, 70])
        expected = [
            index
            for index, base in enumerate(bases)
            if base.status != DEAD and side in (base.side, EITHER)
            if abs(base.x - x) <= across + base.radius and abs(base.y - y) <= down + base.radius
        ]
        assert list(grid.near[: gather(grid, bases, side, x, y, across, down)]) == expected
        seen += len(expected)
    assert seen > count


@pytest.mark.parametrize("need", [0, 2, 4, 6])
def test_a_box_is_roomy_if_every_cell_of_it_is(need):
    dice, ground = random.Random(need), np.zeros((2 * HEIGHT, 2 * WIDTH), np.uint8)
    for _ in range(25):
        row, column = dice.randrange(2 * HEIGHT), dice.randrange(2 * WIDTH)
        ground[row : row + dice.randint(1, 9), column : column + dice.randint(1, 9)] = Ground.WALL
    land, answers = survey(Terrain(WIDTH, HEIGHT, ground)), set()
    for _ in range(400):
        x, y = dice.uniform(8, WIDTH - 8), dice.uniform(8, HEIGHT - 8)
        to_x, to_y = x + dice.uniform(-8, 8), y + dice.uniform(-8, 8)
        (left, right), (top, bottom) = (sorted(math.floor(n / CELL) for n in ends) for ends in ((x, to_x), (y, to_y)))
        expected = bool(land.cells[top : bottom + 1, left : right + 1, ROOM].min() >= need)
        assert is_roomy(land, x, y, to_x, to_y, need) == expected
        answers.add(expected)
    assert answers == {True, False}


def test_a_router_is_built_once_for_each_thread():
    terrain = Terrain(WIDTH, HEIGHT)
    router = router_for(terrain, (0.5, 0.75))
    assert router_for(terrain, (0.75, 0.5)) is router
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(router_for, terrain, (0.5, 0.75)).result() is not router
