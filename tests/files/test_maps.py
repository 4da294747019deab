import json
import math
import shutil
import zlib

import numpy as np
import PIL.Image
import pytest

from game.core.shipped import MAPS
from game.core.terrain import Ground
from game.files.tiled.parsing import read_map
from game.files.tiled.survey import survey
from tests.files.drafts import (
    GROUND,
    SAMPLES,
    chunked,
    filled,
    layer,
    packed,
    properties,
    refusal_of,
    terrain_of,
    thing,
    things,
    write_map,
)

FORMS = sorted(path.name for path in SAMPLES.glob("*.tm?"))
BARE = '<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="art/tiles.png"/></tileset>'


@pytest.fixture
def read(tmp_path):
    return lambda body, warnings=None, **header: terrain_of(write_map(tmp_path, body, **header), warnings)


def test_there_are_21_forms():
    assert len(FORMS) == 21


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_battlefield(form):
    warnings = []
    terrain = terrain_of(SAMPLES / form, warnings)
    expected = json.loads((SAMPLES / "expected.json").read_text())
    assert {"table": [terrain.width, terrain.height], "terrain": terrain.areas()} == expected
    corners = [terrain.ground_at(point).name for point in ((0, 0), (14, 15), (29, 6), (28.9, 6), (31.9, 9.9), (30, 10))]
    assert corners == ["WOODS", "WATER", "WALL", "OPEN", "WALL", "OPEN"]
    assert not warnings


def test_the_scale_goes_by_the_tiles_width(read):
    terrain = read(properties(**{"Inches per tile": "2,5"}) + filled(2), tileheight=8)
    assert (terrain.width, terrain.height, terrain.areas()) == (20, 10, {"water": 200})


def test_the_most_specific_mark_wins(read):
    box = {"y": 0, "width": 16, "height": 16}
    objects = things(thing(x=0, type="wall", **box), thing(x=16, **box), class_="hedge") + things(thing(x=32, **box))
    terrain = read(f"<group>{properties(terrain='rough', elevation=2)}{objects}</group>")
    assert [terrain.ground_at((x, 0)).name for x in range(4)] == ["WALL", "HEDGE", "ROUGH", "OPEN"]
    assert [terrain.elevation_at((x, 0)) for x in range(4)] == [2, 2, 2, 0]


def test_upper_layers_override_only_what_they_mark(read):
    bridge = things(thing(type="road", x=0, y=0, width=32, height=16))
    hill = things(thing(properties(elevation=-1), x=0, y=0, width=16, height=32))
    terrain = read(filled(2) + bridge + hill + layer([[0] * 7 + [3]]))
    assert terrain.areas() == {"road": 2, "woods": 1, "water": 61}
    assert (terrain.elevation == -1).sum() == 2 * 4


def test_a_layers_offset_moves_its_terrain(read):
    terrain = read(f'<group offsetx="8">{layer([[2]], offsetx=16, offsety=-8)}</group>')
    assert np.argwhere(terrain.ground).tolist() == [[0, 3], [0, 4]]


def test_an_infinite_map_is_as_large_as_its_tiles(read):
    wall = things(thing(type="wall", x=-32, y=-16, width=16, height=16))
    terrain = read(chunked((-4, -2, [[0, 0, 0, 0], [0, 2, 1, 1]]), (0, 0, [[1, 3, 0, 0]])) + wall, infinite=1)
    assert (terrain.width, terrain.height) == (5, 2)
    assert [terrain.ground_at(at).name for at in ((0, 0), (1, 0), (4, 1))] == ["WATER", "WALL", "WOODS"]


@pytest.mark.parametrize(
    ("shape", "area"),
    [
        (thing("<ellipse/>", type="wall", x=160, y=320, width=640, height=320), math.pi * 20 * 10),
        (thing("<ellipse/>", type="wall", x=400, y=100, width=640, height=320, rotation=30), math.pi * 20 * 10),
        (thing(type="wall", x=500, y=100, width=320, height=160, rotation=45), 200),
        (thing('<polygon points="0,0 480,0 0,330"/>', type="wall", x=600, y=600, rotation=170), 30 * 330 / 32),
        (thing('<polyline points="0,0 320,0 320,320"/>', type="wall", x=160, y=160), 41),
        (thing(gid=2, type="wall", x=160, y=320, width=64, height=32), 8),
    ],
)
def test_a_shape_covers_its_area(read, shape, area):
    assert read(things(shape), width=64, height=64).areas()["wall"] == pytest.approx(area, rel=0.02)


def test_a_tile_object_stands_on_its_position_and_has_its_tiles_terrain(read):
    terrain = read(things(thing(gid=3 | 1 << 31, x=16, y=48)))
    assert (terrain.areas()["woods"], terrain.ground_at((1.5, 2.5))) == (1, Ground.WOODS)


def test_an_isometric_rectangle_covers_the_tiles_under_it(read):
    header = {"orientation": "isometric", "tilewidth": 32}
    scale = properties(inches_per_tile=4)
    by_tiles = read(scale + layer([[0, 0, 0], [0, 2, 2]]), **header)
    by_object = read(scale + things(thing(type="water", x=16, y=16, width=32, height=16)), **header)
    assert by_tiles.areas()["water"] == 2 * 4 * 2 / 2
    assert (by_tiles.ground == by_object.ground).all()


@pytest.mark.parametrize("orientation", ["hexagonal", "staggered"])
@pytest.mark.parametrize("axis", "xy")
def test_an_interlocking_tile_has_its_own_area(read, orientation, axis):
    body = properties(inches_per_tile=32) + layer([[0, 0], [0, 2]])
    terrain = read(body, orientation=orientation, staggeraxis=axis, hexsidelength=8)
    assert terrain.areas()["water"] == pytest.approx(32 * 32 * (0.75 if orientation == "hexagonal" else 0.5), rel=0.02)


@pytest.mark.parametrize("rotation", [0, 10, 45, 90, 100])
def test_a_thin_wall_has_no_gap(read, rotation):
    wall = read(things(thing(type="wall", x=33, y=17, width=90, height=1, rotation=rotation))).ground == Ground.WALL
    cells = set(map(tuple, np.argwhere(wall).tolist()))
    assert len(cells) >= 90 / 8
    joined = [cells.pop()]
    for row, column in joined:
        beside = cells & {(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)}
        cells -= beside
        joined += beside
    assert not cells


def test_a_marked_image_covers_where_it_is_opaque(read, tmp_path):
    river = PIL.Image.new("RGBA", (64, 64))
    river.paste((0, 0, 255, 255), (0, 0, 32, 48))
    river.save(tmp_path / "river.png")
    terrain = read('<imagelayer class="water" offsetx="16"><image source="River.PNG"/></imagelayer>')
    assert (terrain.areas()["water"], terrain.ground_at((2.9, 2.9))) == (6, Ground.WATER)


def test_a_template_gives_what_its_instance_does_not(read, tmp_path):
    (tmp_path / "oak.tx").write_text(f'<template>{GROUND}<object gid="3" width="32" height="32"/></template>')
    pond = {
        "type": "template",
        "object": {"type": "water", "polygon": [{"x": x, "y": y} for x, y in ((0, 0), (16, 0), (16, 16), (0, 16))]},
    }
    (tmp_path / "pond.tj").write_text(json.dumps(pond))
    objects = things(
        thing(template="oak.tx", x=0, y=32),
        thing(template="pond.tj", x=64, y=0),
        thing(template="art/wall.tx", type="hedge", x=0, y=64, width=16),
    )
    assert read(objects, tilesets=BARE).areas() == {"open": 55, "woods": 4, "water": 1, "hedge": 4}


@pytest.mark.parametrize(
    "tiles",
    [
        {"tiles": [{"id": 1, "class": "water"}]},
        {"tiles": [{"id": 1, "properties": [{"name": "rules", "type": "class", "value": {"terrain": "water"}}]}]},
        {"tileproperties": {"1": {"terrain": "water", "tags": [1, 2]}}, "tiles": {"1": {"terrain": [0, 0, 0, 0]}}},
        {"properties": [{"name": "terrain", "value": "water"}]},
    ],
)
def test_a_json_tileset(read, tmp_path, tiles):
    (tmp_path / "set.tsj").write_text(json.dumps({"image": "art/tiles.png", "tilewidth": 16, "tileheight": 16} | tiles))
    assert read(filled(2), tilesets='<tileset firstgid="1" source="set.tsj"/>').areas() == {"water": 64}


def test_tileds_own_terrain_brushes_and_colliders_are_not_ground(read):
    tile = f'<tile id="0" terrain="0,0,0,1"><objectgroup>{thing(type="wall", width=16, height=16)}</objectgroup></tile>'
    warnings = []
    assert read(filled(1), warnings, tilesets=BARE.replace("</tileset>", f"{tile}</tileset>")).areas() == {"open": 64}
    assert "collision shapes" in warnings[0]


def test_zones_are_in_inches_and_kept_on_the_table(read):
    terrain = read(things(thing(name=" The  Ford", type="Zone", x=-16, y=16, width=48, height=16), class_="wall"))
    assert sorted(terrain.zones["The Ford"]) == [(0, 1), (0, 2), (2, 1), (2, 2)]
    assert terrain.areas() == {"open": 64}


def test_a_scenario_may_name_the_layers_of_another_games_map(tmp_path):
    foreign = BARE.replace("</tileset>", f'<tile id="0">{properties(terrain="swamp")}</tile></tileset>')
    tiled = read_map(write_map(tmp_path, f'<group name="Wet Bits">{layer([[1, 2]])}</group>', tilesets=foreign))
    assert survey(tiled, {"wet bits": "ford"}).areas() == {"open": 62, "ford": 2}
    assert 'terrain cannot be "swamp"' in refusal_of(survey, tiled)


def test_a_copy_of_a_shipped_map_finds_its_tilesets(tmp_path):
    shutil.copy(MAPS / "green.tmx", tmp_path)
    assert terrain_of(tmp_path / "green.tmx").areas() == terrain_of(MAPS / "green.tmx").areas()


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (filled(1), "the whole table is open ground. In Tiled, give"),
        (things(thing(type="wals", width=9, height=9)), 'class "wals", which is ignored. Did you mean "wall"?'),
        (filled(1, properties(terain="woods")), 'Did you mean "terrain"?'),
        (things(thing("<point/>", type="wall", x=9, y=9)), "object 7 has no area"),
        (things(thing(type="wall", x=900, width=90, height=90)), "object 7 is off the table"),
        ('<imagelayer name="mat" offsetx="120"><image source="art/tiles.png"/></imagelayer>', "Resize Map"),
        (filled(1, properties(inches_per_tile=2)), "Put it in Map Properties"),
    ],
)
def test_a_doubtful_mark_draws_a_warning(read, body, words):
    warnings = []
    assert read(body, warnings, tilesets=BARE).areas() == {"open": 64}
    assert any(words in warning for warning in warnings)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (filled(1, properties(terrain="wods")), 'layer "tiles": terrain cannot be "wods". Did you mean "woods"?'),
        (filled(1, properties(elevation=1.5)), 'elevation cannot be "1.5". Use a whole number'),
        (filled(1, properties(terrain="woods", Terrain="wall")), "has terrain twice"),
        (properties(inches_per_tile="none"), 'inches_per_tile cannot be "none"'),
        (layer([[1, 4]]), 'layer "tiles" has tile 4 at column 1, row 0'),
        (layer([[1, 2]], width=3), "has 2 tiles where its size calls for 3"),
        (layer([[1, "x"]]), "not a tile's number"),
        (packed(zlib.compress(bytes(256))[:-4]), "cut short"),
        (packed(b"junk", "zstd"), "damaged tile data"),
        (packed(b"junk", "lz4"), 'unknown compression "lz4"'),
        (things(thing(gid=9)), "object 7 has tile 9"),
        (things(thing(x="nan")), 'object 7 has x="nan"'),
        (things(thing('<polygon points="0,0 1"/>')), "the points of object 7"),
        (things(thing(template="gone.tx")), 'the template "gone.tx" is missing'),
        ('<tileset firstgid="9" source="gone.tsx"/>', 'the tileset "gone.tsx" is missing'),
        ('<tileset firstgid="9" source="map.tmx"/>', "not a Tiled tileset"),
        (GROUND, "two tilesets start at tile 1"),
        ('<imagelayer><image source="mat.jpg"/></imagelayer>', 'the image "mat.jpg" is missing'),
        ('<imagelayer><image source="art/wall.tx"/></imagelayer>', "wall.tx: this image is damaged"),
        (things(thing(type="zone", width=9, height=9)), "a zone needs a name"),
        (things(thing("<point/>", type="zone", name="west")), "a zone needs an area"),
        (things(*[thing(type="zone", name="west", width=9, height=9)] * 2), 'two zones are named "west"'),
        ("<layer>", "map.tmx, line 1: this is not a whole Tiled file"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(read, body, words):
    assert words in refusal_of(read, body)


def test_every_missing_file_is_named_at_once(read):
    body = '<tileset firstgid="9" source="a.tsx"/><imagelayer><image source="b.png"/></imagelayer>'
    assert [line.split('"')[1] for line in refusal_of(read, body).splitlines()] == ["a.tsx", "b.png"]
