"""The map's picture, against Tiled's own rasteriser."""

import os
import random
import shutil

import numpy as np
import PIL.Image
import pytest

from game.core.shipped import MAPS
from game.core.terrain import CELL, Ground
from game.files.tiled.parsing import read_map
from game.paint.ground.map_art import native_picture
from tests.files.drafts import (
    SAMPLES,
    chunked,
    filled,
    layer,
    properties,
    refusal_of,
    terrain_of,
    thing,
    things,
    write_map,
)
from tests.terrain_box.judging import run_tiled

needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Debian's tiled package")

# Comparing them all takes minutes.
SHIPPED = sorted(path.name for path in MAPS.glob("*.tmx")) if os.environ.get("INCHFIELD_ALL_MAPS") else ["green.tmx"]
GRIDS = {
    "orthogonal": {},
    "left-up": {"renderorder": "left-up"},
    "isometric": {"orientation": "isometric", "tilewidth": 32},
    **{
        f"{orientation}-{axis}-{index}": {
            "orientation": orientation,
            "staggeraxis": axis,
            "staggerindex": index,
            "tilewidth": 28,
            "tileheight": 24,
            "hexsidelength": 12,
        }
        for orientation in ("staggered", "hexagonal")
        for axis in "xy"
        for index in ("odd", "even")
    },
}


def rasterised(path, folder):
    run_tiled(folder, "tmxrasterizer", "--no-smoothing", path, folder / "tiled.png")
    return PIL.Image.open(folder / "tiled.png").convert("RGBA")


def differing(ours, theirs, tolerance=5):
    """The share of pixels that differ by more than rounding."""
    assert ours.size == theirs.size
    first, second = (np.asarray(picture.convert("RGBa"), np.int16) for picture in (ours, theirs))
    assert second.any()
    return (np.abs(first - second).max(axis=2) > tolerance).mean()


def mosaic(folder, width, height, inner=""):
    """A tileset of six tiles with no symmetry and some clear patches, with a margin and spacing."""
    size = (2 * height + 8, 3 * width + 10)
    blocks = np.random.default_rng(1).integers(0, 256, (size[0] // 6 + 1, size[1] // 6 + 1, 4), np.uint8)
    blocks[..., 3] = np.where(blocks[..., 3] < 50, 0, np.maximum(blocks[..., 3], 200))
    PIL.Image.fromarray(blocks.repeat(6, 0).repeat(6, 1)[: size[0], : size[1]]).save(folder / "mosaic.png")
    header = f'firstgid="1" name="mosaic" tilewidth="{width}" tileheight="{height}" margin="3" spacing="2"'
    return f'<tileset {header}>{inner}<image source="mosaic.png"/></tileset>'


def scattered(columns, rows, bits, seed=0):
    dice = random.Random(seed)
    return [[dice.randint(1, 6) | dice.getrandbits(32) & bits for _ in range(columns)] for _ in range(rows)]


@needs_tiled
@pytest.mark.parametrize("grid", GRIDS)
def test_overlapping_flipped_tiles_agree_with_tiled(tmp_path, grid):
    tileset = mosaic(tmp_path, 36, 28, '<tileoffset x="-3" y="5"/>')
    flips = 0xC0000000 if "hexagonal" in grid else 0xE0000000
    body = layer(scattered(7, 5, flips)) + layer(scattered(7, 5, flips, seed=1), opacity=0.5)
    path = write_map(tmp_path, body, tilesets=tileset, width=7, height=5, **GRIDS[grid])
    assert differing(native_picture(read_map(path)), rasterised(path, tmp_path)) == 0


@needs_tiled
def test_tints_agree_with_tiled_on_opaque_tiles(tmp_path):
    path = write_map(tmp_path, f'<group tintcolor="#ff8040">{filled(2, tintcolor="#80ffff")}</group>')
    assert differing(native_picture(read_map(path)), rasterised(path, tmp_path)) == 0


@needs_tiled
def test_an_animated_tile_shows_its_first_frame(tmp_path):
    animation = (
        '<tile id="0"><animation><frame tileid="4" duration="9"/><frame tileid="0" duration="9"/></animation></tile>'
    )
    path = write_map(tmp_path, filled(1), tilesets=mosaic(tmp_path, 16, 16, animation))
    assert differing(native_picture(read_map(path)), rasterised(path, tmp_path)) == 0


@needs_tiled
def test_hexagonal_rotations_agree_with_tiled(tmp_path):
    body = layer(scattered(8, 8, 0xF0000000))
    path = write_map(tmp_path, body, tilesets=mosaic(tmp_path, 28, 24), **GRIDS["hexagonal-x-odd"])
    assert differing(native_picture(read_map(path)), rasterised(path, tmp_path)) < 0.01


@needs_tiled
@pytest.mark.parametrize("grid", ["orthogonal", "isometric", "hexagonal-y-odd", "staggered-x-even"])
def test_an_infinite_map_agrees_with_tiled(tmp_path, grid):
    body = chunked((-16, -16, scattered(16, 16, 0)), (0, 0, scattered(16, 16, 0, seed=1)))
    # Tiled 1.8 shifts an infinite isometric picture sideways by the height that the map states.
    path = write_map(tmp_path, body, tilesets=mosaic(tmp_path, 16, 16), infinite=1, height=0, **GRIDS[grid])
    assert differing(native_picture(read_map(path)), rasterised(path, tmp_path)) == 0


@needs_tiled
def test_groups_and_image_layers_agree_with_tiled(tmp_path):
    image = '<imagelayer name="mat" offsetx="20" offsety="9" opacity="0.8"><image source="art/tiles.png"/></imagelayer>'
    pattern = '<imagelayer name="cloth" repeatx="1" repeaty="1"><image source="mosaic.png"/></imagelayer>'
    faded = f'<group opacity="0.7">{layer(scattered(8, 8, 0))}</group>'
    hidden = f'<group visible="0">{filled(1)}</group>'
    path = write_map(tmp_path, pattern + faded + image + hidden, tilesets=mosaic(tmp_path, 16, 16))
    # Tiled widens its picture by the layers' offsets, where the table keeps the map's size.
    assert differing(native_picture(read_map(path)), rasterised(path, tmp_path).crop((0, 0, 128, 128))) == 0


@needs_tiled
@pytest.mark.parametrize("grid", ["orthogonal", "isometric"])
def test_tile_objects_agree_with_tiled(tmp_path, grid):
    objects = things(
        thing(gid=1, x=16, y=48, width=32, height=32),
        thing(gid=2 | 1 << 31, x=64, y=64, width=32, height=32, rotation=90),
        thing(gid=3 | 1 << 30, x=80, y=112, width=32, height=32, rotation=-180),
        thing(gid=4, x=0, y=120, width=32, height=32, visible=0),
    )
    path = write_map(tmp_path, objects, tilesets=mosaic(tmp_path, 32, 32, '<tileoffset x="2" y="4"/>'), **GRIDS[grid])
    assert differing(native_picture(read_map(path)), rasterised(path, tmp_path)) == 0


@needs_tiled
@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_map_agrees_with_tiled(tmp_path, name):
    assert differing(native_picture(read_map(MAPS / name)), rasterised(MAPS / name, tmp_path), tolerance=6) == 0


@pytest.mark.parametrize("grid", GRIDS)
def test_the_terrain_lies_under_the_tile_that_is_drawn(tmp_path, grid):
    header = {"tilewidth": 16, "tileheight": 16} | GRIDS[grid]
    width, height = header["tilewidth"], header["tileheight"]
    # A dot at the middle of each tile: blue for water, green for woods.
    sheet = np.zeros((height, 2 * width, 4), np.uint8)
    for tile, colour in enumerate([(0, 0, 255, 255), (0, 255, 0, 255)]):
        sheet[height // 2 - 3 : height // 2 + 3, tile * width + width // 2 - 3 : tile * width + width // 2 + 3] = colour
    PIL.Image.fromarray(sheet).save(tmp_path / "dots.png")
    tiles = '<image source="dots.png"/><tile id="0" type="water"/><tile id="1" type="woods"/>'
    tileset = f'<tileset firstgid="1" tilewidth="{width}" tileheight="{height}">{tiles}</tileset>'
    scale = f'<properties><property name="inches_per_tile" value="{width * CELL}"/></properties>'
    rows = [[gid % 2 + 1 for gid in row] for row in scattered(5, 4, 0)]
    path = write_map(tmp_path, scale + chunked((-3, 7, rows)), tilesets=tileset, infinite=1, **header)
    picture, ground = np.asarray(native_picture(read_map(path))), terrain_of(path).ground
    assert (picture[..., 3] > 0).sum() == 20 * 36
    assert (ground[picture[..., 2] > 0] == Ground.WATER).all()
    assert (ground[picture[..., 1] > 0] == Ground.WOODS).all()


def test_every_form_of_the_sample_has_one_picture():
    pictures = {path.name: native_picture(read_map(path)) for path in SAMPLES.glob("*.tm?")}
    flipped = pictures.pop("flipped.tmx"), pictures.pop("image-collection.tmx")
    assert differing(*flipped) == 0
    assert {differing(picture, pictures["plain.tmx"]) for picture in pictures.values()} == {0}


def test_a_transparent_colour_is_clear(tmp_path):
    PIL.Image.fromarray(np.array([[[255, 0, 255], [9, 8, 7]]], np.uint8)).save(tmp_path / "keyed.png")
    path = write_map(tmp_path, '<imagelayer><image source="keyed.png" trans="ff00ff"/></imagelayer>')
    picture = native_picture(read_map(path))
    assert (picture.getpixel((0, 0))[3], picture.getpixel((1, 0))) == (0, (9, 8, 7, 255))


def test_part_of_an_image_is_stretched_to_the_grid(tmp_path):
    PIL.Image.fromarray(np.array([[[255, 0, 0], [0, 0, 255]]], np.uint8)).save(tmp_path / "two.png")
    tile = '<tile id="0" x="1" y="0" width="1" height="1"><image source="two.png"/></tile>'
    path = write_map(tmp_path, filled(1), tilesets=f'<tileset firstgid="1" tilerendersize="grid">{tile}</tileset>')
    assert native_picture(read_map(path)).getcolors() == [(128 * 128, (0, 0, 255, 255))]


def test_a_damaged_image_is_refused_by_name(tmp_path):
    path = write_map(tmp_path, filled(1))
    image = tmp_path / "art/tiles.png"
    image.write_bytes(image.read_bytes()[:60])
    assert "tiles.png: this image is damaged" in refusal_of(lambda: native_picture(read_map(path)))


@needs_tiled
@pytest.mark.parametrize("grid", ["isometric", "hexagonal-x-even"])
def test_tileds_own_json_export_reads_the_same(tmp_path, grid):
    objects = things(
        thing("<ellipse/>", type="hedge", x=20, y=10, width=60, height=30, rotation=15),
        thing('<polyline points="0,0 40,9 40,50"/>', id=8, type="road", x=50, y=5),
        thing(id=9, template="art/wall.tx", x=60, y=40),
        thing(id=10, gid=2, x=30, y=70, width=20, height=20),
    )
    image = '<imagelayer name="mat" offsetx="30" offsety="9"><image source="art/tiles.png"/></imagelayer>'
    group = f'<group offsetx="3" opacity="0.5">{properties(elevation=1)}{objects}</group>'
    body = chunked((-2, -3, [[gid % 3 + 1 for gid in row] for row in scattered(9, 9, 0)])) + image + group
    path = write_map(tmp_path, body, infinite=1, **GRIDS[grid])
    run_tiled(tmp_path, "tiled", "--export-map", "json", path, tmp_path / "map.tmj")
    first, second = terrain_of(path), terrain_of(tmp_path / "map.tmj")
    assert {"hedge", "road", "wall", "water"} < set(first.areas())
    assert np.array_equal([first.ground, first.elevation], [second.ground, second.elevation])
    assert differing(native_picture(read_map(path)), native_picture(read_map(tmp_path / "map.tmj"))) == 0
