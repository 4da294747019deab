"""Sight, cover and routes (T2, T4, T5), against figures worked out on paper."""

import itertools
import math
import random

import pytest

from game.core.faults import Refusal
from game.core.terrain import Ground
from game.table.measuring import Disc, Ruler, walking
from tests.table.sandtable import scenario, terrain


def ruler(visibility=None, **features):
    return Ruler(scenario("barsoom", [], [], terrain(**features), visibility=visibility))


@pytest.mark.parametrize(
    ("features", "blocked_at"),
    [
        ({}, None),
        *(({kind: [(10, 0, 20, 24)]}, None) for kind in ("road", "rough", "ford", "hedge", "water")),
        ({"wall": [(10, 0, 10.5, 24)]}, 10),
        ({"wall": [(10, 0, 11, 12)]}, None),
        ({"woods": [(10, 0, 13, 24)]}, None),
        ({"woods": [(10, 0, 13.5, 24)]}, 13),
        ({"woods": [(10, 0, 12, 24), (20, 0, 22, 24)]}, 21),
        ({"hill": [(10, 0, 12, 24)]}, 10),
        ({"hill": [(0, 0, 4, 24), (10, 0, 12, 24)]}, None),
        ({"hill": [(0, 0, 12, 24), (10, 0, 12, 24)]}, 10),
    ],
)
def test_what_blocks_sight_and_where(features, blocked_at):
    measure, start, end = ruler(**features), (2, 12.2), (30, 12.2)
    sight = measure.sight(start, end)
    assert sight.blocked_at == (blocked_at and pytest.approx((blocked_at, 12.2), abs=0.01))
    assert (measure.sight(end, start).blocked_at is None) == (blocked_at is None)


def test_nobody_sees_or_walks_between_the_corners_of_a_slanting_wall():
    measure = ruler(wall=[(n / 2, n / 2, n / 2 + 0.5, n / 2 + 0.5) for n in range(48)])
    assert measure.sight((8, 12), (12, 8)).blocked_at
    assert not measure.is_open(Disc((8, 12), 0.5), (12, 8))


def test_sight_agrees_with_fine_sampling_on_random_walls():
    chance = random.Random(1)
    corners = [(chance.randrange(34), chance.randrange(22)) for _ in range(9)]
    ground = terrain(wall=[(x, y, x + 2, y + 1) for x, y in corners])
    measure, blocked = Ruler(scenario("barsoom", [], [], ground)), 0
    for _ in range(60):
        a, b = (complex(chance.uniform(0, 36), chance.uniform(0, 24)) for _ in "ab")
        line = (a + (b - a) * n / 1_500 for n in range(1_501))
        walled = any(ground.ground_at((point.real, point.imag)) == Ground.WALL for point in line)
        assert (measure.sight((a.real, a.imag), (b.real, b.imag)).blocked_at is not None) == walled, (a, b)
        blocked += walled
    assert 10 < blocked < 50


@pytest.mark.parametrize(("x", "seen"), [(13, True), (13.1, False)])
def test_visibility_is_measured_between_the_edges_of_bases(x, seen):
    assert ruler(visibility=10).sees(Disc((2, 5), 0.5), Disc((x, 5), 0.5)) == seen


@pytest.mark.parametrize(
    ("kind", "x", "threat", "cover"),
    [
        ("woods", 10.5, 2, True),
        ("woods", 11.6, 2, False),
        ("hedge", 12.4, 2, True),
        ("hedge", 12.6, 2, False),
        ("hedge", 12.4, 30, False),
        ("rough", 10.5, 2, False),
    ],
)
def test_cover_is_in_woods_or_within_an_inch_behind_a_hedge(kind, x, threat, cover):
    assert ruler(**{kind: [(10, 0, 11, 24)]}).in_cover(Disc((x, 12), 0.5), (threat, 12)) == cover


@pytest.mark.parametrize(
    ("at", "radius", "fits"),
    [
        ((9.9, 12), 0.5, True),
        ((10.1, 12), 0.5, False),
        ((8.6, 12), 2, False),
        ((8.2, 12), 2, True),
        ((0.4, 5), 0.5, False),
    ],
)
def test_a_rim_may_overhang_impassable_ground_by_half_an_inch(at, radius, fits):
    assert ruler(water=[(10, 0, 20, 24)]).fits(Disc(at, radius)) == fits


def test_a_ship_keeps_to_the_water():
    measure = ruler(water=[(10, 0, 20, 24)])
    assert [measure.fits(Disc((x, 12), 2, afloat=True)) for x in (5, 11, 15)] == [False, False, True]


def test_a_clear_route_is_straight_and_pays_double_for_slow_ground():
    route = ruler(rough=[(10, 0, 14, 24)]).route(Disc((2, 12), 0.5), [(22, 12)])
    assert route.points == ((2, 12), (22, 12))
    assert route.cost == pytest.approx(24, abs=0.01)


@pytest.mark.parametrize("radius", [0.5, 0.75, 2])
def test_a_route_goes_round_a_wall_by_nearly_the_shortest_way(radius):
    measure = ruler(wall=[(17, 0, 18, 16)])
    route = measure.route(Disc((8, 4), radius), [(27, 4)])
    by_the_corners = 2 * math.hypot(9, 12) + 1
    assert route.points[-1] == (27, 4)
    assert by_the_corners <= route.cost <= 1.15 * by_the_corners + 2 * radius
    assert all(measure.is_open(Disc(a, radius), b) for a, b in itertools.pairwise(route.points))


def test_a_gap_lets_through_only_the_bases_that_fit():
    measure = ruler(wall=[(17, 0, 18, 11), (17, 13, 18, 24)])
    assert measure.route(Disc((8, 4), 0.75), [(27, 4)]).points[-1] == (27, 4)
    with pytest.raises(Refusal, match='no way there for a base 4" wide'):
        measure.route(Disc((8, 4), 2), [(27, 4)])


@pytest.mark.parametrize(
    ("other", "x"), [(None, 12), (Disc((7, 5), 1), 12), (Disc((12, 5), 1), 10), (Disc((9, 5), 1, side=1), 6.8)]
)
def test_a_walk_passes_friends_stops_short_of_them_and_halts_at_an_enemy(other, x):
    walk = walking.walk(ruler(), Disc((2, 5), 1), [(30, 5)], 10, [other] if other else [])
    assert walk.points[-1] == pytest.approx((x, 5), abs=0.06)


@pytest.mark.parametrize("berth", [0, 6])
def test_a_mirrored_table_has_mirrored_routes(berth):
    """T10: a route that is shorter from one end than from the other decides battles."""
    measure, chance = (
        ruler(water=[(15, 0, 21, 5), (15, 9, 21, 24)], wall=[(9, 8, 10, 14), (26, 8, 27, 14)]),
        random.Random(2),
    )
    for _ in range(25):
        (x, y), (to_x, to_y) = ((chance.uniform(left, left + 6), chance.uniform(1, 23)) for left in (1, 29))
        east = measure.route(Disc((x, y), 0.5), [(to_x, to_y)], berth)
        west = measure.route(Disc((36 - x, y), 0.5), [(36 - to_x, to_y)], berth)
        assert [(36 - x, y) for x, y in west.points] == [pytest.approx(point, abs=0.001) for point in east.points]


def test_a_way_into_a_nook_is_clear_to_its_end():
    """The goal is just round the ends of two walls from a base 3" wide."""
    nook = ruler(width=10, height=7, wall=[(3, 3, 3.5, 6.5), (6, 3, 6.5, 6.5)])
    base, goal = Disc((4.2333, 1.9889), 1.5), (4.75, 2.3333)
    route = nook.route(base, [goal])
    assert walking.follow(nook, base, route.points[1:], 9, ()).points[-1] == pytest.approx(goal)


def test_a_base_finds_no_way_between_a_wall_and_an_edge_that_is_too_near_for_it():
    def crosses(gap):
        barrier = ruler(wall=[(17, 0, 18, 24 - gap)])
        return barrier.find_route(Disc((5, 12), 3), ((30, 12),), 0) is not None

    # The base is 6" wide, and may overhang the wall by half an inch.
    assert (crosses(4), crosses(5), crosses(8)) == (False, False, True)
