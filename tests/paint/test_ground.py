import os
from dataclasses import replace

import numpy as np
import PIL.Image
import pygame
import pytest

from game.core.scenario import Scenario, Side
from game.core.terrain import Ground, Terrain
from game.files.tiled.parsing import read_map
from game.files.tiled.survey import survey
from game.paint.ground import picture as ground
from game.paint.ground.chart import INKS, chart
from game.paint.ground.picture import map_picture, table_picture
from game.paint.ground.plain import COLOURS, LONGEST_SIDE
from tests.files.drafts import filled, layer, terrain_of, thing, things, write_map


def scenario_on(terrain, path=""):
    return Scenario("", "", terrain, (Side("a", ()), Side("b", ())), {}, {}, map=str(path))


def kind_shown(picture, terrain, x, y):
    """The kind of ground whose plain colour is nearest to that of the square inch at (x, y)."""
    scale = picture.width / terrain.width
    colour = pygame.transform.average_color(picture, (x * scale, y * scale, scale, scale))[:3]
    return min(COLOURS, key=lambda kind: np.linalg.norm(np.subtract(COLOURS[kind], colour)))


@pytest.mark.parametrize("size", [(72, 48), (2000, 2000), (2000, 1), (1.3, 1.7)])
def test_an_open_table_is_grass_of_a_bounded_size(size):
    picture = table_picture(scenario_on(Terrain(*size)))
    assert max(picture.size) <= LONGEST_SIDE
    assert picture.height == pytest.approx(picture.width * size[1] / size[0], abs=1)
    red, green, blue, _ = pygame.transform.average_color(picture)
    assert green > red > blue


def test_the_picture_is_kept_until_its_art_changes(tmp_path):
    path = write_map(tmp_path, filled(2))
    scenario = scenario_on(terrain_of(path), path)
    first = table_picture(scenario)
    assert first.get_at((8, 8))[:3] == PIL.Image.open(tmp_path / "art/tiles.png").getpixel((24, 8))
    assert table_picture(scenario_on(scenario.terrain, path)) is first
    PIL.Image.new("RGB", (48, 16), (1, 2, 3)).save(tmp_path / "art/tiles.png")
    os.utime(tmp_path / "art/tiles.png", (1, 1))
    assert table_picture(scenario).get_at((8, 8))[:3] == (1, 2, 3)


@pytest.mark.parametrize("loss", ["map", "image", "repainted"])
def test_lost_art_gives_plain_terrain(tmp_path, loss):
    path = write_map(
        tmp_path, layer([[2, 2, 2, 1, 1, 1, 1, 1]] * 8) + things(thing(type="wall", x=80, width=48, height=48))
    )
    terrain = terrain_of(path)
    table_picture(scenario_on(terrain, path))
    if loss == "repainted":
        write_map(tmp_path, filled(3))
    else:
        (path if loss == "map" else tmp_path / "art/tiles.png").unlink()
    picture = table_picture(scenario_on(terrain, path))
    assert picture.width == picture.height > 128
    assert [kind_shown(picture, terrain, *at).name for at in ((1, 4), (6, 1), (5, 6))] == ["WATER", "WALL", "OPEN"]


def test_a_map_whose_layers_the_scenario_names_keeps_its_art(tmp_path):
    path = write_map(tmp_path, things(thing(width=64, height=64)))
    terrain = survey(read_map(path), {"Things": "water"})
    picture = table_picture(replace(scenario_on(terrain, path), map_kinds={"Things": "water"}))
    assert (picture.size, kind_shown(picture, terrain, 1, 1)) == ((128, 128), Ground.WATER)


def test_a_large_map_is_drawn_smaller_without_seams(tmp_path, monkeypatch):
    monkeypatch.setattr(ground, "MOST_PIXELS", 90 * 90)
    path = write_map(tmp_path, filled(2), backgroundcolor="#ff0000")
    PIL.Image.new("RGB", (48, 16), (0, 0, 255)).save(tmp_path / "art/tiles.png")
    picture = map_picture(read_map(path))
    assert picture.size == (88, 88)
    assert pygame.surfarray.array_red(picture).max() < 8


@pytest.mark.parametrize("visible", [0, 1])
def test_a_marked_shape_is_shown_unless_its_layer_is_hidden(tmp_path, visible):
    path = write_map(tmp_path, things(thing(type="water", width=64, height=64), visible=visible))
    shown = kind_shown(map_picture(read_map(path)), terrain_of(path), 1, 1)
    assert shown == (Ground.WATER if visible else Ground.OPEN)


def test_a_chart_inks_the_terrain_even_of_a_hidden_layer(tmp_path):
    path = write_map(tmp_path, things(thing(type="wall", x=64, y=32, width=32, height=64), visible=0))
    table = pygame.surfarray.array3d(chart(map_picture(read_map(path)), terrain_of(path), 400))[:, :400]
    inked = np.argwhere((table == INKS[Ground.WALL]).all(axis=2))
    assert (inked.min(axis=0).tolist(), inked.max(axis=0).tolist()) == ([200, 100], [299, 299])
