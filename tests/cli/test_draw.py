from pathlib import Path

import numpy as np
import PIL.Image
import pytest

from tests.files import commands
from tests.files.drafts import SAMPLES, filled, write_map

shell = commands.shell


def test_native_is_the_map_alone_at_its_own_size(shell):
    assert shell.json("draw", SAMPLES / "plain.tmx", "--native", "--out", "new/map.png")["pixels"] == [512, 256]
    picture, tiles = PIL.Image.open("new/map.png").convert("RGB"), PIL.Image.open(SAMPLES / "art/tiles.png")
    assert picture.crop((13 * 16, 0, 14 * 16, 16)).tobytes() == tiles.crop((16, 0, 32, 16)).tobytes()


def test_a_map_is_charted_above_its_key(shell):
    width, height = shell.json("draw", SAMPLES / "hidden-layer.tmx", "--out", "map.png", "--width", 640)["pixels"]
    assert (width, 320 < height < 420, PIL.Image.open("map.png").size) == (640, True, (width, height))


def test_a_scenario_shows_each_squad_where_it_stands(shell):
    grass = ["--set=table=96x72", *(f"--set=zones.{name}=60,10,30,50" for name in ("west", "east", "bridge"))]
    for name, at in (("north", "20,10"), ("south", "20,60")):
        shell.json("draw", "bridge.toml", "--out", f"{name}.png", "--width=960", f"--set=Pikes.at={at}", *grass)
    north, south = (np.asarray(PIL.Image.open(f"{name}.png")) for name in ("north", "south"))
    changed = (north != south).any(axis=2)
    assert (changed[80:120, 190:210].any(), changed[580:620, 190:210].any(), changed[200:500, :400].any()) == (1, 1, 0)


def test_a_maps_own_image_is_never_overwritten(shell, tmp_path):
    path = write_map(tmp_path, filled(1))
    assert "one of the files being read" in shell.refusal("draw", path, "--out", "art/tiles.png")
    assert Path("art/tiles.png").read_bytes() == (SAMPLES / "art/tiles.png").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["levy.csv", "--out", "a.png"], "only a scenario or a map"),
        (["bridge.toml", "--out", "bridge.toml"], "ends in .png"),
        ([SAMPLES / "plain.tmx", "--out", "levy.csv/a.png"], "cannot be written"),
        ([SAMPLES / "plain.tmx", "--out", "a.png", "--native", "--width", 300], "Leave out --width"),
    ],
)
def test_a_picture_that_cannot_be_made_is_refused(shell, arguments, words):
    assert words in shell.refusal("draw", *arguments)
    assert not list(Path().glob("*.png"))
