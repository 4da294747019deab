"""What the rules make of each piece."""

import numpy as np
import pytest

from game.core.shipped import MAPS
from game.core.terrain import Ground
from game.files.tiled.survey import idle_shapes, survey
from game.paint.ground.scenery import raise_props
from game.terrain_box.countries import CAMPS, COUNTRIES, MIDDLE, battlefield
from game.terrain_box.crossings import spanning
from game.terrain_box.features import feature
from game.terrain_box.kinds import KINDS
from game.terrain_box.landscape import Landscape, ends
from game.terrain_box.villages import houses
from game.terrain_box.writing import as_map
from tests.terrain_box.judging import can_cross

RIVER = feature("river", (24, -4), (24, 40))


def table(*features):
    return Landscape(48, 36, (*ends(48, 36), *features))


def mapped(land):
    return as_map(land, MAPS / "unwritten.tmx")[1]


def ground(*features):
    return survey(mapped(table(*features)))


GROUNDS = {
    Ground.WOODS: "woods",
    Ground.ROUGH: "marsh scrub",
    Ground.WATER: "pond river",
    Ground.FORD: "stream",
    Ground.ROAD: "road track bridge",
    Ground.HEDGE: "hedge",
    Ground.WALL: "crags wall palisade cottage barn house hut manor tower tent dome well",
    Ground.OPEN: "field hill ford",
}


@pytest.mark.parametrize(("kind", "expected"), [(k, each) for each, kinds in GROUNDS.items() for k in kinds.split()])
def test_a_piece_is_its_own_ground_and_leaves_the_rest_open(kind, expected):
    drawn = KINDS[kind].form in ("line", "fence")
    terrain = ground(feature(kind, *([(24.3, 10), (24.3, 26)] if drawn else [(24.3, 18.3)]), seed=5))
    assert (terrain.ground_at((24.3, 18.3)), terrain.elevation_at((24.3, 18.3))) == (expected, int(kind == "hill"))
    assert not terrain.ground[:, :28].any() and not terrain.elevation[:, :28].any()


def test_a_turned_and_sized_building_blocks_its_own_plan_and_stands_on_it():
    barn = feature("barn", (24, 18), facing=45).scaled(1.5)
    tiled = mapped(table(barn))
    terrain, (prop,) = survey(tiled), raise_props(tiled)[1]
    assert terrain.areas()["wall"] == pytest.approx(10.5 * 6, rel=0.05)
    assert [terrain.ground_at(at) for at in ((27, 21), (27, 15))] == [Ground.WALL, Ground.OPEN]
    assert (prop.model, prop.size, prop.facing) == (("scenery/barn",), 1.5, 45)
    assert (prop.x, prop.y) == pytest.approx((24, 18), abs=0.01)


def test_a_hill_on_a_larger_one_is_higher_and_one_beside_it_is_not():
    hill = feature("hill", (20, 18))
    terrain = ground(hill.scaled(0.4), hill, feature("hill", (30, 18)).scaled(0.9))
    assert [terrain.elevation_at((x, 18)) for x in (10, 15, 20, 25.5, 30)] == [0, 1, 2, 1, 1]


@pytest.mark.parametrize("rise", [0, 14, 40])
@pytest.mark.parametrize(("way", "crossing"), [("road", Ground.ROAD), ("track", Ground.FORD)])
def test_a_road_brings_a_bridge_and_a_track_a_ford(way, crossing, rise):
    assert not can_cross(ground(RIVER), 1)
    terrain = ground(RIVER, feature(way, (0, 18 - rise), (48, 18 + rise)))
    assert terrain.ground_at((24, 18)) == crossing and can_cross(terrain, 2)


@pytest.mark.parametrize("kind", ["bridge", "ford"])
def test_a_crossing_that_is_dropped_near_a_broad_slanting_river_spans_it(kind):
    river = feature("river", (14, -4), (34, 40)).sized(9, 9)
    assert can_cross(ground(river, spanning(feature(kind, (29, 16)), table(river))), 2)


def test_a_dropped_ford_takes_the_place_of_a_roads_bridge():
    terrain = ground(RIVER, feature("road", (0, 18), (48, 18)), feature("ford", (24, 19)))
    assert terrain.ground_at((24, 18)) == Ground.FORD


def test_a_slanting_wall_has_no_gap_but_where_a_road_goes_through():
    wall = feature("wall", (14, -2), (33, 38))
    assert not can_cross(ground(wall), 0.5)
    assert can_cross(ground(wall, feature("road", (0, 18), (48, 18))), 2)


@pytest.mark.parametrize("seed", range(4))
def test_a_village_keeps_off_the_road_and_the_river(seed):
    village, road = feature("village", (24, 18), seed=seed).sized(36, 28), feature("road", (0, 18), (48, 18))
    bare, built = ground(RIVER, road), ground(RIVER, road, village)
    assert len(houses(village, table(RIVER, road))) >= 4
    assert (built.ground[bare.ground != Ground.OPEN] != Ground.WALL).all() and "wall" in built.areas()


@pytest.mark.parametrize("size", [(24, 24), (72, 48), (37, 61), (130, 30)], ids=str)
@pytest.mark.parametrize("country", COUNTRIES)
def test_a_laid_battlefield_can_be_crossed_and_has_room_in_its_zones(country, size):
    for seed in range(2):
        warnings, tiled = [], mapped(battlefield(country, seed, *size))
        terrain = survey(tiled, warn=warnings.append)
        assert can_cross(terrain) and not warnings and not idle_shapes(tiled)
        assert set(terrain.zones) == {"west", "east", MIDDLE, *CAMPS}
        for name in ("west", "east", *CAMPS):
            (left, top), (right, bottom) = (2 * np.array(f(terrain.zones[name], 0), int) for f in (np.min, np.max))
            blocked = np.isin(terrain.ground[top:bottom, left:right], (Ground.WALL, Ground.WATER))
            assert blocked.mean() < 0.05, (seed, name)


def test_a_seed_lays_the_same_battlefield_and_another_seed_another():
    first, again, other = (battlefield("village", seed, 72, 48) for seed in (1, 1, 2))
    assert first == again and first.features != other.features
