"""The quick searches of the table, against plain arithmetic on random tables."""

import itertools
import math
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from game.core.terrain import CELL, Ground, Terrain
from game.table.compiler.compiling import rows
from game.table.compiler.plain import as_objects, plain
from game.table.land import ROOM, afford, is_roomy
from game.table.neighbours.nearest import stretch_near
from game.table.neighbours.searching import gather, gather_barring, note_barring
from game.table.neighbours.strips import new_grid, register_all, shift
from game.table.pieces import DEAD, EITHER, FIGHTING, LOOSE, Base
from game.table.routes import pages
from game.table.routes.network import router_for
from game.table.routes.search import route_length
from game.table.surveying import survey
from tests.table.sandtable import begin, squad, terrain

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
        across, down = dice.choice([0, 2, 3, 5, 40]), dice.choice([0, 1, 2.5, 9, 70])
        expected = [
            index
            for index, base in enumerate(bases)
            if base.status != DEAD and side in (base.side, EITHER)
            if abs(base.x - x) <= across + base.radius and abs(base.y - y) <= down + base.radius
        ]
        assert list(grid.near[: gather(grid, bases, side, x, y, across, down)]) == expected
        seen += len(expected)
    assert seen > count


@pytest.mark.parametrize("count", [40, 300])
def test_a_side_is_barred_by_enemy_fighters_and_by_its_own_who_are_in_contact(count):
    dice, bases, grid = random.Random(count), as_objects(rows(Base, count)), plain(new_grid(WIDTH, HEIGHT, count))
    for base in bases:
        base.x, base.y, base.radius, base.side = dice.uniform(0, 30), dice.uniform(0, 30), 0.5, dice.randrange(2)
        base.status, base.contacts = dice.choice([FIGHTING, FIGHTING, LOOSE, DEAD]), dice.choice([0, 0, 2])
    register_all(grid, bases)
    note_barring(grid, bases)
    for side in range(2):
        expected = [
            index
            for index, base in enumerate(bases)
            if base.status == FIGHTING and (base.side != side or base.contacts)
            if max(abs(base.x - 15), abs(base.y - 15)) <= 12.5
        ]
        assert expected
        assert list(grid.near[: gather_barring(grid, bases, side, 15.0, 15.0, 12.0)]) == expected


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


@pytest.mark.parametrize("size", [(400, 40), (40, 400)], ids=["across", "down"])
def test_a_stretch_of_the_line_has_every_squad_that_is_near_and_few_others(size):
    dice = random.Random(1)
    places = [(20, 10 * n + 8) if size[1] > size[0] else (10 * n + 8, 20) for n in range(39)]
    west = [squad(f"W{n}", dice.choice([1, 6]), at) for n, at in enumerate(places)]
    table = begin(west, [squad("East", 1, (2, 2))], terrain(*size)).table
    for _ in range(50):
        at, inches = (dice.uniform(0, size[0]), dice.uniform(0, size[1])), dice.uniform(0, 30)
        found = set(table.line[slice(*stretch_near(table, 0, *at, inches))].tolist())
        bases = [base for base in table.bases if base.side == 0 and base.status == FIGHTING]
        assert found >= {base.squad for base in bases if math.dist(at, (base.x, base.y)) - base.radius <= inches}
        assert len(found) <= 8


def test_a_way_is_the_same_whoever_has_asked_the_way_before():
    ground = terrain(400, 30, wall=[(x, 8 * (x // 40 % 2), x + 1, 22 + 8 * (x // 40 % 2)) for x in range(40, 400, 40)])
    land, starts = survey(ground), [60, 380, 140]

    def lengths(xs):
        # Each thread has a router of its own, which has been asked nothing yet.
        with ThreadPoolExecutor(1) as thread:
            router = plain(thread.submit(router_for, ground, (0.5,)).result())
        return [route_length(plain(land), router, x, 15.0, 5.0, 15.0, 0.5) for x in xs]

    together = lengths(starts)
    assert together == [lengths([x])[0] for x in starts]
    assert all(x - 5 < inches < 1.3 * x for x, inches in zip(starts, together, strict=True))


def test_a_search_that_is_interrupted_spoils_no_later_one(monkeypatch):
    ground, pops, pop = terrain(60, 30, wall=[(30, 0, 31, 24)]), itertools.count(), pages._pop
    land, router = plain(survey(ground)), plain(router_for(ground, (0.5,)))

    def interrupted(*arguments):
        if next(pops) == 30:
            raise KeyboardInterrupt
        return pop(*arguments)

    monkeypatch.setattr(pages, "_pop", interrupted)
    with pytest.raises(KeyboardInterrupt):
        route_length(land, router, 20.0, 4.0, 41.0, 4.0, 0.5)
    # Down to the wall's end, across it and up again.
    assert 2 * math.hypot(10, 20) < route_length(land, router, 20.0, 4.0, 41.0, 4.0, 0.5) < 60


def test_a_router_that_runs_out_of_room_finds_the_same_ways():
    ground = terrain(
        400, 120, wall=[(x, 30 * (x // 40 % 2), x + 1, 90 + 30 * (x // 40 % 2)) for x in range(40, 400, 40)]
    )
    with ThreadPoolExecutor(1) as one, ThreadPoolExecutor(1) as other:
        roomy, cramped = (thread.submit(router_for, ground, (0.5,)).result() for thread in (one, other))
    cramped, land, dice = (
        cramped._replace(hops=cramped.hops[: len(cramped.marks)]),
        plain(survey(ground)),
        random.Random(1),
    )
    for _ in range(30):
        x, y = 40 * dice.randrange(1, 9), dice.uniform(5, 115)
        ends = x - dice.uniform(3, 9), y, x + dice.uniform(4, 70) // 40 * 40 + 9, y
        inches = route_length(land, plain(roomy), *ends, 0.5)
        assert route_length(land, plain(cramped), *ends, 0.5) == inches < 500
    assert roomy.used[0] > 2 * len(cramped.hops)


@pytest.mark.parametrize(("start", "budget", "gone"), [(0, 99, 59), (0, 30, 20), (25, 16, 8), (45, 14, 9)])
def test_deep_slow_ground_costs_two_for_each_inch(start, budget, gone):
    land = survey(terrain(80, 40, woods=[(10, 0, 50, 40)]))
    assert afford(land, start, 20.0, 1.0, 0.0, 70.0, budget) == pytest.approx((gone, budget), abs=1e-3)
