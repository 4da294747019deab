import pytest

from game.core.geometry import ahead, bearing, distance
from game.core.terrain import Ground
from tests.table.sandtable import terrain


@pytest.mark.parametrize(("facing", "point"), [(0, (5, 3)), (90, (7, 5)), (180, (5, 7)), (270, (3, 5))])
def test_a_facing_is_clockwise_from_the_top_edge(facing, point):
    assert (ahead((5, 5), facing, 2), bearing((5, 5), point), distance((5, 5), point)) == (point, facing, 2)


def test_a_bearing_just_short_of_the_top_is_never_360():
    assert bearing((0, 0), (-1e-6, -1)) == 0


def test_terrain_answers_for_its_far_edges_and_measures_its_ground():
    ground = terrain(10, 6, woods=[(8, 4, 10, 6)], hill=[(0, 0, 1, 1)])
    assert [ground.ground_at(point) for point in ((10, 6), (7.9, 5))] == [Ground.WOODS, Ground.OPEN]
    assert [ground.elevation_at(point) for point in ((0, 0), (1, 0))] == [1, 0]
    assert ground.areas() == {"open": 56, "woods": 4}
