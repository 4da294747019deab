"""A laid table as a file: what Tiled makes of it, what the box makes of that, and what is never written over."""

import json
import shutil
from dataclasses import replace

import numpy as np
import PIL.Image
import pytest

import game
from game.core.faults import BadInput
from game.core.shipped import MAPS
from game.core.terrain import Ground
from game.files.tiled.parsing import read_map
from game.paint.ground.map_art import native_picture
from game.terrain_box.countries import COUNTRIES, battlefield
from game.terrain_box.features import feature
from game.terrain_box.keeping import keep_picture, save_landscape
from game.terrain_box.kinds import KINDS
from game.terrain_box.landscape import Landscape, bare_table, pictured
from game.terrain_box.reading import open_landscape
from tests.files import commands
from tests.files.drafts import terrain_of
from tests.terrain_box.judging import drawn_by_tiled, run_tiled, unlikeness

shell = commands.shell
needs_tiled = pytest.mark.skipif(not shutil.which("tiled"), reason="needs Debian's tiled package")


def one_of_each():
    features = []
    for n, (name, kind) in enumerate(KINDS.items()):
        x, y = 8.3 + n % 7 * 13, 8 + n // 7 * 14.5
        if kind.form in ("line", "fence"):
            features.append(feature(name, (x, y - 4), (x + 2, y), (x, y + 4), seed=n).scaled(1.2))
        elif name in ("zone", "woods"):
            features.append(feature(name, (x, y), (x + 5, y), (x, y + 6), name="Gué" * (name == "zone")))
        else:
            features.append(feature(name, (x, y), seed=-n, facing=22.5 * n).scaled(0.8))
    return Landscape(96, 60, tuple(features), "moor", 77)


@pytest.fixture
def saved(tmp_path):
    save_landscape(one_of_each(), path := tmp_path / "all.tmx")
    return path


def rewrite(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")


def test_every_piece_is_found_again(saved):
    opened = open_landscape(saved)
    assert opened.own and replace(opened.land, foreign=None) == one_of_each()
    save_landscape(opened.land, saved)
    assert saved.read_bytes() == opened.content


@needs_tiled
def test_tiled_shows_it_and_the_box_goes_on_after_tiled_has_saved_it(saved, tmp_path):
    assert unlikeness(native_picture(read_map(saved)), drawn_by_tiled(saved, tmp_path)) < 3
    run_tiled(tmp_path, "tiled", "--export-map", "tmx", saved, again := tmp_path / "again.tmx")
    opened = open_landscape(again)
    assert opened.own and opened.land.features == one_of_each().features
    shutil.rmtree(tmp_path / "tilesets")
    assert unlikeness(native_picture(read_map(saved)), drawn_by_tiled(saved, tmp_path)) > 30


def test_layers_that_were_added_in_tiled_are_kept(saved):
    water = next(tileset.first for tileset in read_map(saved).tilesets if tileset.name == "water") + 15
    moat = f'<layer id="90" name="moat" width="96" height="60"><data encoding="csv">{water}{",0" * 5759}</data></layer>'
    pit = '<objectgroup id="91" name="pits"><object id="900" type="rough" x="96" width="48" height="48"/></objectgroup>'
    rewrite(saved, "</map>", f"{moat}{pit}</map>")
    opened = open_landscape(saved)
    assert opened.own
    save_landscape(replace(opened.land, features=(feature("woods", (1, 1)),), cloth="red-sand"), saved)
    assert [terrain_of(saved).ground_at((x, 0.5)).name for x in (0.5, 1.5, 2.5)] == ["WATER", "WOODS", "ROUGH"]


def test_a_piece_that_was_moved_in_tiled_is_found_there(tmp_path):
    save_landscape(Landscape(24, 24, (feature("hut", (10, 10)),)), path := tmp_path / "hut.tmx")
    rewrite(path, 'name="hut" x="408"', 'name="hut" x="504"')
    assert open_landscape(path).land.features[0].at == (12, 10)


def test_retouched_paint_is_noticed(saved):
    rewrite(saved, 'name="woods" width', 'name="woods" opacity="0.5" width')
    opened = open_landscape(saved)
    assert opened.retouched and not opened.own


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('name="piece" value="hill"', 'name="piece" value="hil"', 'Did you mean "hill"'),
        ('name="piece" value="hill"', 'name="piece" value="river"', "must be a polyline"),
        ('name="breadth" value="5.4"', 'name="breadth" value="wide"', 'breadth="wide"'),
        ('name="cloth" value="moor"', 'name="cloth" value="felt"', 'no cloth "felt"'),
        ('orientation="orthogonal"', 'orientation="isometric"', "Change this one in Tiled"),
    ],
)
def test_a_spoilt_piece_is_refused_with_its_file_and_its_mend(saved, old, new, told):
    rewrite(saved, old, new)
    with pytest.raises(BadInput, match=f"all.tmx.*{told}"):
        open_landscape(saved)


def test_pieces_are_laid_on_a_shipped_map(tmp_path):
    opened = open_landscape(MAPS / "green.tmx")
    land = replace(opened.land, features=(*opened.land.features, feature("hill", (24, 18))))
    save_landscape(land, path := tmp_path / "green.tmx")
    before, after = terrain_of(MAPS / "green.tmx"), terrain_of(path)
    assert not opened.own and np.array_equal(before.ground, after.ground) and before.zones == after.zones
    assert after.elevation_at((24, 18)) == 1 and (tmp_path / "tilesets" / "buildings.png").is_file()


@pytest.fixture
def photograph(tmp_path):
    """Red on the left and blue on the right, once it is turned as the camera says."""
    picture, exif = PIL.Image.new("RGB", (200, 400), "blue"), PIL.Image.Exif()
    picture.paste("red", (0, 200, 200, 400))
    exif[0x0112] = 6
    picture.save(tmp_path / "Club night.JPG", exif=exif)
    return tmp_path / "Club night.JPG"


def test_a_photograph_is_the_ground_and_the_pieces_only_mark_it(photograph, tmp_path):
    land = pictured(bare_table(48, 48), *keep_picture(photograph, tmp_path / "maps"))
    land = replace(land, features=(*land.features, feature("woods", (12, 12)), feature("barn", (36, 12))))
    save_landscape(land, path := tmp_path / "maps" / "club.tmx")
    photograph.unlink()
    terrain, picture = terrain_of(path), native_picture(read_map(path))
    assert (terrain.width, terrain.height) == (48, 24)
    assert [terrain.ground_at((x, 12)) for x in (12, 24, 36)] == [Ground.WOODS, Ground.OPEN, Ground.WALL]
    assert picture.getpixel((12 * 48, 12 * 48)) == pytest.approx((255, 0, 0, 255), abs=4)
    assert picture.getpixel((36 * 48, 12 * 48)) == pytest.approx((0, 0, 255, 255), abs=4)
    assert open_landscape(path).own and open_landscape(path).land.picture == land.picture
    if shutil.which("tmxrasterizer"):
        assert unlikeness(picture, drawn_by_tiled(path, tmp_path)) < 3


SIDES = "".join(f'[[side]]\nname = "{name}"\n[[side.squad]]\nname = "{name}s"\n' for name in "AB")


def test_a_scenario_may_name_a_picture_as_its_map(photograph, shell, tmp_path):
    (tmp_path / "club.toml").write_text(f'map = "club night.jpg"\ntable = [60, 40]\n{SIDES}')
    assert shell.run("draw", "club.toml", "--out", "club.png", "--width", "600")[0] == 0
    with PIL.Image.open("club.png") as drawn:
        assert drawn.size == (600, 400) and drawn.getpixel((100, 20))[:3] == pytest.approx((255, 0, 0), abs=4)
    assert shell.run("fight", "club.toml", "--set", "turn_limit=1", "--record", photograph, "--overwrite")[0] == 2
    (tmp_path / "club.toml").write_text(f'map = "club night.jpg"\n{SIDES}')
    assert "line 1" in (told := shell.run("check", "club.toml")[2]) and "table = [72, 48]" in told
    photograph.write_text("no picture")
    (tmp_path / "club.toml").write_text(f'map = "club night.jpg"\ntable = [60, 40]\n{SIDES}')
    assert "Club night.JPG: this image is damaged" in shell.run("check", "club.toml")[2]


def test_a_zone_may_have_any_outline(tmp_path):
    sides = SIDES.replace('name = "A"\n', 'name = "A"\nzone = "wedge"\n', 1)

    def load(corners):
        (tmp_path / "wedge.toml").write_text(f"table = [48, 36]\n[zones]\nwedge = {corners}\n{sides}")
        return game.load_scenario(tmp_path / "wedge.toml")

    assert load([[0, 0], [20, 0], [0, 20.5]]).terrain.zones["wedge"] == ((0, 0), (20, 0), (0, 20.5))
    faults = {
        "[[0, 0], [9, 9]]": "3 to 200 corners",
        '[[0, 0], [9, 9], [1, "a"]]': "3 to 200 corners",
        "[[0, 0], [9, 9], [1, nan]]": "3 to 200 corners",
        "[[0, 0], [9, 9], [4, 4]]": "no area",
        "[[0, 0], [9, 9], [50, 4]]": "corner at 50, 4",
    }
    for corners, told in faults.items():
        with pytest.raises(BadInput, match=f"line 3.*{told}"):
            load(corners)


def test_map_new_lays_what_the_editor_and_the_api_would(shell, tmp_path):
    words = "map new --out maps/a.tmx --seed 3 --country River --table 60x40 --json"
    status, out, _ = shell.run(*words.split())
    laid = game.new_map(tmp_path / "maps" / "b.tmx", seed=3, country="river", table=(60, 40))
    assert status == 0 and json.loads(out) | {"out": ""} == laid | {"out": ""}
    assert (tmp_path / "maps/a.tmx").read_bytes() == (tmp_path / "maps/b.tmx").read_bytes()
    assert set(open_landscape(tmp_path / "maps/a.tmx").land.features) == set(battlefield("river", 3, 60, 40).features)
    usage = shell.run("map", "new", "--help")[1]
    assert all(country in usage for country in COUNTRIES)


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("--out a.tmx --country forrest", 'Did you mean "forest"'),
        ("--out a.tmx --table 72", "such as 72x48"),
        ("--out a.tmx --table 500x48", "from 24 to 200"),
        ("--out a.png", "ends in .tmx"),
    ],
)
def test_map_new_refuses_before_it_writes(shell, tmp_path, flags, told):
    before = set(tmp_path.iterdir())
    status, _, err = shell.run("map", "new", *flags.split())
    assert status == 2 and told in err and set(tmp_path.iterdir()) == before


def test_map_new_replaces_only_its_own_unchanged_map_and_nobodys_tilesets(tmp_path):
    (tmp_path / "tilesets").mkdir()
    (mine := tmp_path / "tilesets" / "grass.tsx").write_text("mine")
    for seed in (1, 2):
        game.new_map(path := tmp_path / "a.tmx", seed=seed, country="river", table="24x24")
    assert list((tmp_path / "tilesets").iterdir()) == [mine] and mine.read_text() == "mine"
    assert {tileset.sheet.path.parent.name for tileset in read_map(path).tilesets} == {"tilesets-2"}
    save_landscape(open_landscape(path).land, path)
    rewrite(path, "</map>", "<!-- mine --></map>")
    with pytest.raises(BadInput, match="--overwrite"):
        game.new_map(path)
    game.new_map(path, table="24x24", overwrite=True)
    assert "mine" not in path.read_text()
