"""What Tiled has learnt up to 1.12, and the corners of its older formats. Debian's Tiled is 1.8."""

import json
import shutil

import numpy as np
import PIL.Image
import pytest

from game.core.terrain import Ground
from game.files.tiled.parsing import read_map
from game.files.tiled.survey import survey
from game.paint.ground.map_art import native_picture
from tests.files import commands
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

shell = commands.shell
BOX = {"width": 32, "height": 32}


def tileset(inner):
    header = 'firstgid="1" name="own" tilewidth="16" tileheight="16"'
    return f'<tileset {header}><image source="art/tiles.png"/>{inner}</tileset>'


@pytest.mark.parametrize(
    ("skew", "size", "water", "woods"),
    [
        ({"skewx": 8}, (12, 8), (0.75, 0.25), (11.25, 7.75)),
        ({"skewx": -8}, (12, 8), (4.25, 0.25), (7.75, 7.75)),
        ({"skewy": -4}, (8, 10), (0.25, 2.25), (7.75, 7.75)),
    ],
)
def test_an_oblique_map_is_a_sheared_one(tmp_path, skew, size, water, woods):
    rows = [[2] + [1] * 7, *[[1] * 8] * 6, [1] * 7 + [3]]
    pond = things(thing(type="ford", x=48, y=48, **BOX))
    terrain = terrain_of(write_map(tmp_path, layer(rows) + pond, orientation="oblique", **skew))
    assert (terrain.width, terrain.height) == size
    assert (terrain.ground_at(water), terrain.ground_at(woods)) == (Ground.WATER, Ground.WOODS)
    assert terrain.ground_at((size[0] / 2, size[1] / 2)) == Ground.FORD
    assert [terrain.areas()[kind] for kind in ("water", "woods", "ford")] == [1, 1, 4]


def test_an_oblique_maps_tiles_stand_on_their_own_bottom_left_corners(tmp_path):
    body = chunked((-2, 3, [[2, 0], [0, 2]])) + things(thing(type="wall", x=-32, y=48, width=16, height=16))
    path = write_map(tmp_path, body, orientation="oblique", skewx=8, infinite=1)
    drawn = np.asarray(native_picture(read_map(path)))[..., 3] > 0
    assert drawn.shape == (32, 48) and drawn[:16, 8:24].all() and drawn[16:, 32:].all() and drawn.sum() == 512
    assert terrain_of(path).ground_at((0.75, 0.25)) == Ground.WALL


def test_a_map_that_is_skewed_flat_is_refused(tmp_path):
    path = write_map(tmp_path, filled(1), orientation="oblique", skewx=16, skewy=16)
    assert "lessen the Skew" in refusal_of(read_map, path)


def test_an_objects_opacity_is_drawn(tmp_path):
    path = write_map(tmp_path, things(thing(gid=2, x=0, y=32, opacity=0.5, **BOX), opacity=0.5))
    assert native_picture(read_map(path)).getpixel((16, 16))[3] == pytest.approx(64, abs=1)


def test_a_capsule_has_round_ends(tmp_path):
    warnings, body = [], things(thing("<capsule/>", type="water", width=128, height=64))
    terrain = terrain_of(write_map(tmp_path, body), warnings)
    assert terrain.areas()["water"] == pytest.approx(16 + 4 * np.pi, rel=0.03) and not warnings


def test_an_object_has_its_tiles_class_unless_it_has_its_own(tmp_path):
    tiles = tileset(
        f'<tile id="0" type="zone"/><tile id="1" type="water"/><tile id="2">{properties(terrain="woods")}</tile>'
    )
    objects = [(1, "", "camp"), (1, "hedge", "no zone"), (2, "", ""), (2, "boat", ""), (3, "stump", "")]
    body = things(*(thing(gid=gid, type=own, name=name, x=16 * n, y=16) for n, (gid, own, name) in enumerate(objects)))
    terrain = terrain_of(write_map(tmp_path, body, tilesets=tiles))
    assert list(terrain.zones) == ["camp"]
    assert [terrain.ground_at((n + 0.5, 0.5)).name for n in range(5)] == ["OPEN", "HEDGE", "WATER", "OPEN", "WOODS"]


@pytest.mark.parametrize("suffix", [".png", ".tif"])
def test_deep_greys_keep_their_shades(tmp_path, suffix):
    PIL.Image.fromarray(np.array([[0, 0x4000, 0xFFFF]], np.uint16)).save(tmp_path / f"grey{suffix}")
    path = write_map(tmp_path, f'<imagelayer name="mat"><image source="grey{suffix}"/></imagelayer>')
    assert np.asarray(native_picture(read_map(path)))[0, :3, 0].tolist() == [0, 64, 255]


@pytest.mark.parametrize(
    ("release", "across", "side", "height"),
    [("1.10.1", 25, 13, 8 * 19 + 6), ("1.12.0", 24, 13, 8 * 18 + 5), ("1.10.0", 25, 13, 8 * 18 + 5)],
)
def test_hexagons_of_odd_size_are_rounded_as_by_the_tiled_that_saved_them(tmp_path, release, across, side, height):
    header = {"orientation": "hexagonal", "tiledversion": release, "tileheight": across, "hexsidelength": side}
    assert read_map(write_map(tmp_path, filled(1), **header)).grid.size[1] == height


@pytest.mark.parametrize("link", ["file", "folder", "map"])
def test_files_are_found_behind_a_symbolic_link(tmp_path, link):
    (far := tmp_path / "far" / "sets").mkdir(parents=True)
    source = "../art/tiles.png" if link == "folder" else "tiles.png"
    (far / "own.tsx").write_text(f'<tileset tilewidth="16" tileheight="16"><image source="{source}"/></tileset>')
    named = {"file": "art/own.tsx", "folder": "sets/own.tsx", "map": "art/ground.tsx"}[link]
    path = write_map(tmp_path, filled(1), tilesets=f'<tileset firstgid="1" source="{named}"/>')
    links = {
        "file": (tmp_path / named, far / "own.tsx"),
        "folder": (tmp_path / "sets", far),
        "map": (far / "a.tmx", path),
    }
    try:
        links[link][0].symlink_to(links[link][1])
    except OSError:
        pytest.skip("this user may not make symbolic links")
    tiled = read_map(far / "a.tmx" if link == "map" else path)
    assert tiled.tilesets[0].sheet.path == (tmp_path / "art" / "tiles.png").resolve()


@pytest.mark.parametrize(("place", "offset"), [('x="5" y="7"', (5, 7)), ('x="5" y="7" offsetx="20"', (20, 0))])
def test_an_image_layers_offset_replaces_its_position(tmp_path, place, offset):
    path = write_map(tmp_path, f'<imagelayer name="mat" {place}><image source="art/tiles.png"/></imagelayer>')
    assert read_map(path).layers[0].offset == offset


BRUSHES = {
    "wang": '<wangsets><wangset type="corner"><wangcolor name="Grass"/><wangcolor name="Water"/>'
    '<wangtile tileid="0" wangid="0,1,0,1,0,1,0,2"/><wangtile tileid="1" wangid="0,2,0,2,0,2,0,2"/>'
    '<wangtile tileid="2" wangid="0,1,0,1,0,2,0,2"/></wangset></wangsets>',
    "before 1.5": '<terraintypes><terrain name="Grass"/><terrain name="Water"/></terraintypes>'
    '<tile id="0" terrain="0,0,0,1"/><tile id="1" terrain="1,1,1,1"/><tile id="2" terrain="0,0,1,1"/>',
}
SHORE = [[1, 2, 3, 0, 0, 0, 0, 0]] * 8


def brushed_json(folder):
    shutil.copytree(SAMPLES / "art", folder / "art", dirs_exist_ok=True)
    ids = ([0, 1, 0, 1, 0, 1, 0, 2], [0, 2] * 4, [0, 1, 0, 1, 0, 2, 0, 2])
    brush = {"type": "corner", "colors": [{"name": "Grass"}, {"name": "Water"}]}
    brush["wangtiles"] = [{"tileid": n, "wangid": each} for n, each in enumerate(ids)]
    grid, size = {"tilewidth": 16, "tileheight": 16}, {"width": 8, "height": 8}
    tiles = {"type": "tilelayer", "name": "tiles", "data": [gid for row in SHORE for gid in row], **size}
    own = {"firstgid": 1, "image": "art/tiles.png", "wangsets": [brush], **grid}
    (folder / "map.tmj").write_text(json.dumps({"layers": [tiles], "tilesets": [own], **grid, **size}))
    return folder / "map.tmj"


@pytest.mark.parametrize("form", [*BRUSHES, "json"])
def test_a_brushed_terrain_is_warned_of_until_a_scenario_names_it(tmp_path, shell, form):
    path = (
        brushed_json(tmp_path) if form == "json" else write_map(tmp_path, layer(SHORE), tilesets=tileset(BRUSHES[form]))
    )
    warnings = []
    assert survey(read_map(path), warn=warnings.append).areas() == {"open": 64}
    assert sum('"Water" = "water"' in warning for warning in warnings) == 1 and "Grass" not in "".join(warnings)
    sides = "".join(f'[[side]]\nname = "{x}"\n[[side.squad]]\nname = "S"\nat = [6, {x}]\n' for x in (2, 6))
    (tmp_path / "shore.toml").write_text(f'map = "{path.name}"\n[terrain]\nwater = "water"\n{sides}')
    status, out, err = shell.run("check", "shore.toml", "--json")
    assert (status, err) == (0, "") and json.loads(out)["terrain"] == {"open": 48, "water": 16}


def test_a_slip_that_many_objects_share_is_one_warning(tmp_path):
    slips = [thing(id=n, type="watr", **BOX) for n in range(17)] + [thing(id=n, type="wall") for n in range(20, 23)]
    terrain_of(write_map(tmp_path, filled(2) + things(*slips)), warnings := [])
    assert len(warnings) == 2 and 'object 0, like 16 more, has the class "watr"' in warnings[0]


@pytest.mark.parametrize(
    ("typed", "offer"),
    {"ally": "", "well": "", "fort": "", "toad": "", "goods": "", "ledge": "", "raod": "road", "Walls": "wall"}.items(),
)
def test_a_class_is_queried_only_if_it_is_close(tmp_path, typed, offer):
    terrain_of(write_map(tmp_path, filled(2) + things(thing(type=typed, **BOX))), warnings := [])
    assert [warning.rpartition(". ")[2] for warning in warnings] == [f'Did you mean "{offer}"?'] * bool(offer)
