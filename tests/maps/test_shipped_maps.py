"""The shipped maps and tilesets, read straight from their XML so that no fault of the game's can hide one."""

import base64
import os
import shutil
import subprocess
import xml.etree.ElementTree as ET
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from game.core.shipped import MAPS
from maps.workshop.battlefields import BATTLEFIELDS
from maps.workshop.board import Board

SIZES = {
    "ford": (96, 72),
    "green": (48, 36),
    "ridge": (144, 96),
    "camp": (72, 54),
    "lair": (72, 54),
    "desert": (96, 72),
    "coast": (96, 72),
    "plain": (72, 48),
}
TILESETS = sorted((MAPS / "tilesets").glob("*.tsx"))


@dataclass
class Survey:
    terrain: np.ndarray
    elevation: np.ndarray
    zones: dict

    @property
    def passable(self):
        return ~np.isin(self.terrain, ["water", "wall"])

    def reached(self, zone, breadth):
        """The squares that a block `breadth` inches square can cover, starting from a zone."""
        fits = sliding_window_view(self.passable, (breadth, breadth)).all(axis=(2, 3))
        rows, columns = self.zones[zone]
        queue, seen = [((rows.start + rows.stop) // 2, (columns.start + columns.stop) // 2)], set()
        covered = np.zeros(self.terrain.shape, bool)
        while queue:
            y, x = queue.pop()
            if (y, x) not in seen and 0 <= y < fits.shape[0] and 0 <= x < fits.shape[1] and fits[y, x]:
                seen.add((y, x))
                covered[y : y + breadth, x : x + breadth] = True
                queue += [(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)]
        return covered


def layers(path):
    for layer in ET.parse(path).iter("layer"):
        gids = np.frombuffer(zlib.decompress(base64.b64decode(layer.findtext("data"))), "<u4")
        yield gids.reshape(-1, int(layer.get("width")))


def marked(tileset, name):
    tiles = ET.parse(tileset).findall("tile")
    return {int(t.get("id")): p.get("value") for t in tiles for p in t.iter("property") if p.get("name") == name}


@cache
def survey(name):
    path = MAPS / f"{name}.tmx"
    root = ET.parse(path).getroot()
    grids = []
    for key, default in (("terrain", "open"), ("elevation", "0")):
        values = np.full(20_000, "", "U8")
        for tileset in root.findall("tileset"):
            for number, value in marked(MAPS / tileset.get("source"), key).items():
                values[int(tileset.get("firstgid")) + number] = value
        grid = np.array(default)
        for gids in layers(path):
            upper = values[gids & 0x0FFFFFFF]
            grid = np.where(upper == "", grid, upper)
        grids.append(grid)
    zones = {}
    for zone in root.findall(".//object[@type='zone']"):
        x, y, width, height = (int(zone.get(key)) // 48 for key in ("x", "y", "width", "height"))
        zones[zone.get("name")] = (slice(y, y + height), slice(x, x + width))
    return Survey(grids[0], grids[1].astype(int), zones)


def pictures(tileset):
    root = ET.parse(tileset).getroot()
    side = int(root.get("tilewidth"))
    with Image.open(tileset.parent / root.find("image").get("source")) as image:
        sheet = np.asarray(image.convert("RGBA"))
    return sheet.reshape(-1, side, int(root.get("columns")), side, 4).swapaxes(1, 2).reshape(-1, side, side, 4)


def drawn_by_tiled(path, out):
    """The alpha of a map's picture, at 8 pixels to the inch."""
    if not shutil.which("tmxrasterizer"):
        pytest.skip("needs Debian's tiled package")
    command = ["tmxrasterizer", "--no-smoothing", "--tilesize", "8", path, out]
    subprocess.run(command, check=True, timeout=120, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
    with Image.open(out) as image:
        return np.asarray(image.convert("RGBA"))[..., 3]


@pytest.fixture(scope="module")
def cleared(tmp_path_factory):
    """A copy of maps/ with every picture made clear, so that all Tiled draws is its mark for a missing one."""
    folder = shutil.copytree(MAPS, tmp_path_factory.mktemp("cleared") / "maps")
    for path in folder.glob("tilesets/*.png"):
        with Image.open(path) as image:
            size = image.size
        Image.new("RGBA", size).save(path, compress_level=1)
    return folder


@pytest.mark.parametrize("name", SIZES)
def test_tiled_draws_the_whole_table(name, tmp_path):
    alpha = drawn_by_tiled(MAPS / f"{name}.tmx", tmp_path / "table.png")
    assert alpha.shape[::-1] == tuple(8 * inches for inches in SIZES[name])
    assert alpha.min() == 255


@pytest.mark.parametrize("name", SIZES)
def test_tiled_finds_every_picture(name, cleared, tmp_path):
    assert drawn_by_tiled(cleared / f"{name}.tmx", tmp_path / "table.png").max() == 0


@pytest.mark.parametrize("tileset", TILESETS, ids=lambda path: path.stem)
def test_a_tileset_has_its_picture_and_terrain_only_where_it_shows(tileset):
    tiles = pictures(tileset)
    assert len(tiles) == int(ET.parse(tileset).getroot().get("tilecount"))
    for number, kind in marked(tileset, "terrain").items():
        assert kind in {"road", "rough", "ford", "woods", "hedge", "water", "wall"}
        assert (tiles[number, ..., 3] > 80).mean() > 0.3, f"tile {number} is mostly clear"


@pytest.mark.parametrize("tileset", [t for t in TILESETS if b"<wangset " in t.read_bytes()], ids=lambda t: t.stem)
def test_the_terrain_brush_has_a_tile_for_every_join(tileset):
    root = ET.parse(tileset).getroot()
    unbrushed = {tile.get("id") for tile in root.findall("tile[@probability='0']")}
    joins = {tile.get("wangid") for tile in root.iter("wangtile") if tile.get("tileid") not in unbrushed}
    assert len(joins) == 2**4 - 1


@pytest.mark.parametrize("name", SIZES)
def test_a_four_inch_base_can_march_from_one_side_to_the_other(name):
    table = survey(name)
    assert table.passable[table.zones["west"]].all()
    assert table.passable[table.zones["east"]].all()
    assert table.reached("west", 4)[table.zones["east"]].mean() > 0.95


@pytest.mark.parametrize("name", SIZES)
def test_no_ground_is_cut_off(name):
    table = survey(name)
    assert np.argwhere(table.passable & ~table.reached("west", 1)).tolist() == []


@pytest.mark.parametrize("name", SIZES)
def test_the_readme_gives_each_zone_as_the_map_has_it(name):
    section = (MAPS / "README.md").read_text("utf-8").split(f"### {name}.tmx")[1].split("\n#")[0]
    for zone, (rows, columns) in survey(name).zones.items():
        assert f"`{zone}` {columns.start}-{columns.stop} × {rows.start}-{rows.stop}" in " ".join(section.split())


def test_the_river_is_crossed_only_at_the_bridge_and_the_ford():
    terrain = survey("ford").terrain
    dry_rows = [y for y, row in enumerate(terrain) if "water" not in row]
    assert dry_rows == [*range(34, 38), *range(51, 57)]
    assert (terrain[34:38, 44:52] == "road").all()
    assert (terrain[51:57, 45:51] == "ford").all()


def test_the_banks_of_the_ford_are_alike():
    table = survey("ford")
    for ground in (table.terrain == "woods", table.terrain == "wall", table.elevation == 1):
        assert ground[:, :48].sum() == pytest.approx(ground[:, 48:].sum(), rel=0.1)


def test_the_stockade_has_two_four_inch_gates():
    gaps = survey("camp").passable[12:40, 34:64].copy()
    gaps[1:-1, 1:-1] = False
    gates = [(34, y) for y in range(25, 29)] + [(x, 39) for x in range(48, 52)]
    assert [(x + 34, y + 12) for y, x in np.argwhere(gaps)] == gates


def test_three_eight_inch_lanes_lead_to_the_raised_lair():
    table = survey("lair")
    reached = table.reached("west", 8)
    assert reached[[8, 27, 47], 39].all()
    assert reached[table.zones["lair"]].all()
    assert table.elevation[table.zones["lair"]].min() == 2


def test_the_coast_has_sea_room_and_a_dry_headland():
    table = survey("coast")
    assert (table.terrain == "water").mean() == pytest.approx(1 / 3, abs=0.04)
    assert (table.terrain[table.zones["sea"]] == "water").all()
    assert table.passable[table.zones["beach"]].all()
    assert table.elevation[table.zones["headland"]].min() == 1


@pytest.mark.parametrize("lay_out", BATTLEFIELDS, ids=lambda lay_out: lay_out.__name__)
def test_the_workshop_rebuilds_the_shipped_layout(lay_out, tmp_path):
    """Compares which squares each layer covers: the choice among like tiles may vary with numpy's version."""
    board = lay_out()
    board.save(tmp_path, {path.stem: int(ET.parse(path).getroot().get("tilecount")) for path in TILESETS})
    name = Path(f"{board.name}.tmx")
    for rebuilt, shipped in zip(layers(tmp_path / name), layers(MAPS / name), strict=True):
        assert ((rebuilt > 0) == (shipped > 0)).mean() > 0.999


def test_buildings_whose_shadows_would_collide_are_refused():
    with pytest.raises(ValueError, match="the hut at 8, 2"):
        Board("hamlet", 20, 20, "grass").build(("cottage", 2, 2), ("hut", 8, 2))
