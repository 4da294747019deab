"""Laying a table with the mouse."""

import math
import shutil
from pathlib import Path

import PIL.Image
import pygame
import pytest

from game import load_scenario
from game.core.shipped import MAPS
from game.core.terrain import Ground
from game.terrain_box.countries import battlefield
from game.terrain_box.reading import open_landscape
from game.ui.editor.screen import EditorScreen
from game.ui.editor.terrain.screen import TerrainBoxScreen
from tests.terrain_box.judging import can_cross

RING = [(24 + 8 * math.cos(n / 4), 18 + 6 * math.sin(n / 4)) for n in range(25)]


@pytest.fixture
def box(designer, mill):
    designer.edit(mill).click("Terrain box…")
    return designer


def at(hands, x, y):
    return hands.screen.table.viewport.units((x, y))


def put(hands, kind, x, y):
    hands.click(f"piece {kind}")
    hands.click(at(hands, x, y))


def draw(hands, track):
    first, *rest = (hands.place(at(hands, *point)) for point in track)
    hands.send(pygame.MOUSEBUTTONDOWN, pos=first, button=1)
    for pixel in rest:
        hands.send(pygame.MOUSEMOTION, pos=pixel)
    hands.send(pygame.MOUSEBUTTONUP, pos=rest[-1], button=1)
    hands.settle()


def ground(hands, x, y):
    return hands.screen.state.painted.terrain.ground_at((x, y))


def test_a_river_a_bridge_a_hill_and_a_village_take_ten_clicks(designer):
    designer.edit().click("Terrain box…")
    for kind, x, y in (("river", 36, 24), ("bridge", 38, 24), ("hill", 22, 38), ("village", 50, 14)):
        put(designer, kind, x, y)
    assert designer.layout_faults() == []
    designer.click("Use this table")
    terrain = designer.editor.state.layout.terrain
    assert designer.inputs == 10 and isinstance(designer.screen, EditorScreen)
    assert {"water", "road", "wall"} <= set(terrain.areas()) and terrain.elevation_at((22, 38)) == 1
    assert can_cross(terrain)
    assert designer.data["map"] == "maps/new-battle.tmx" and "table" not in designer.data
    assert [side["zone"] for side in designer.data["side"]] == ["west", "east"]


def test_a_piece_is_moved_turned_and_sized_and_each_step_undone(box):
    put(box, "pond", 20, 18)
    box.drag(at(box, 20, 18), at(box, 24, 18))
    box.drag(at(box, 28, 21), at(box, 32, 20))
    x, y = at(box, 24, 16)
    box.drag((x, y - 30), at(box, 34, 18))
    pond = box.screen.state.feature
    assert (pond.at, pond.size, pond.facing) == ((24, 18), (16, 4), 90)
    assert [ground(box, 24, 23), ground(box, 29, 18)] == [Ground.WATER, Ground.OPEN]
    box.click("Undo")
    assert [ground(box, 24, 23), ground(box, 29, 18)] == [Ground.OPEN, Ground.WATER]
    box.click("Redo")
    box.click("Remove")
    assert ground(box, 24, 18) == Ground.OPEN
    for _ in range(5):
        box.press("ctrl+z")
    box.click("Cancel")
    assert isinstance(box.screen, EditorScreen) and "map" not in box.data


def test_a_line_is_drawn_and_its_points_are_dragged_added_and_removed(box):
    box.click("piece wall")
    draw(box, [(14, 10), (20, 10.5), (30, 10), (30, 20)])
    assert box.screen.state.feature.points == ((14, 10), (30, 10), (30, 20))
    box.drag(at(box, 30, 20), at(box, 30, 28))
    box.drag(at(box, 22, 10), at(box, 22, 4))
    box.click(at(box, 14, 10), button=3)
    assert box.screen.state.feature.points == ((22, 4), (30, 10), (30, 28))
    assert [ground(box, 30.5, 25), ground(box, 16, 10.5)] == [Ground.WALL, Ground.OPEN]


def test_a_wood_and_a_zone_take_the_outline_that_is_drawn(box):
    for kind in ("woods", "zone"):
        box.click(f"piece {kind}")
        draw(box, RING)
    box.fill("name", "west")
    box.fill("name", "grove")
    terrain = box.screen.state.painted.terrain
    assert terrain.areas()["woods"] == pytest.approx(math.pi * 8 * 6, rel=0.15)
    assert list(terrain.zones) == ["west", "east", "grove"] and len(terrain.zones["grove"]) > 7


def test_the_zones_page_takes_an_outline_and_its_corners_move(designer, mill):
    designer.edit(mill).click("page: zones")
    draw(designer, [(4, 2), (10, 2), (16, 2), (13, 6), (10, 10), (7, 6), (4, 2.5)])
    assert designer.data["zones"]["zone 1"] == [[4, 2], [16, 2], [10, 10]]
    designer.drag(at(designer, 10, 10), at(designer, 10, 12))
    designer.drag(at(designer, 10, 5), at(designer, 12, 5))
    assert designer.data["zones"]["zone 1"] == [[6, 2], [18, 2], [12, 12]]
    assert not designer.editor.state.layout.faults


def test_a_battlefield_is_laid_from_a_country_and_a_seed(designer):
    designer.edit().click("Lay a battlefield…")
    assert len(designer.screen.state.land.features) > 8
    designer.click("Desert")
    designer.fill("seed", "12")
    assert designer.screen.state.land == battlefield("desert", 12, 72, 48)


def test_a_table_goes_on_being_changed_in_its_own_file_and_in_no_other(box, mill):
    (maps := mill.parent / "maps").mkdir()
    (maps / "the-mill.tmx").write_text("mine")

    def change(kind, button="Use this table", meanwhile=lambda: None):
        if isinstance(box.screen, EditorScreen):
            box.click("Terrain box…")
        put(box, kind, 24, 5)
        meanwhile()
        box.click(button)
        return box.data["map"]

    assert [change("hill"), change("woods")] == ["maps/the-mill-2.tmx"] * 2
    assert box.editor.state.layout.terrain.ground_at((24, 5)) == Ground.WOODS
    kept = (maps / "the-mill-2.tmx").read_bytes()
    copy = mill.parent / change("pond", "Use a copy")
    other = mill.parent / change("hut", meanwhile=lambda: copy.write_bytes(kept))
    assert other != copy and copy.read_bytes() == kept == (maps / "the-mill-2.tmx").read_bytes()
    assert (maps / "the-mill.tmx").read_text() == "mine" and "zone" not in box.data["side"][0]
    kept = other.read_bytes()
    change("hut", meanwhile=lambda: box.click("Forest"))
    assert other.read_bytes() == kept


@pytest.mark.parametrize("shipped", [True, False])
def test_a_map_from_elsewhere_is_built_on_and_left_as_it_was(designer, mill, shipped):
    original = MAPS / "green.tmx" if shipped else shutil.copy(MAPS / "green.tmx", mill.parent / "green.tmx")
    before = original.read_bytes()
    mill.write_text(mill.read_text().replace("table = [48, 36]", 'map = "green.tmx"'))
    designer.edit(mill).click("Terrain box…")
    put(designer, "hill", 24, 18)
    designer.click("Use this table")
    terrain = designer.editor.state.layout.terrain
    assert original.read_bytes() == before and "hedge" in terrain.areas() and terrain.elevation_at((24, 18)) == 1
    assert designer.data["map"] == ("maps/the-mill.tmx" if shipped else "green-2.tmx")


def test_a_picture_is_chosen_and_a_damaged_one_is_refused(box, tmp_path):
    PIL.Image.new("RGB", (400, 250), "red").save(tmp_path / "club.png")
    (tmp_path / "torn.png").write_text("no picture")
    box.click("picture")
    box.browse(tmp_path / "torn.png")
    assert "damaged" in box.text
    box.press("enter")
    box.click("picture")
    box.browse(tmp_path / "club.png")
    put(box, "woods", 24, 15)
    box.click("Use this table")
    terrain = box.editor.state.layout.terrain
    assert (terrain.height, terrain.ground_at((24, 15))) == (30, Ground.WOODS)
    red, green, *_ = box.app.canvas.surface.get_at(box.place(box.at(24, 12)))
    assert red > 240 and green < 20


def test_leaving_with_changes_asks_first(box):
    put(box, "hill", 24, 18)
    box.app.quit()
    box.settle()
    box.click("Keep laying")
    assert isinstance(box.screen, TerrainBoxScreen)
    box.press("escape")
    box.click("Discard them")
    assert isinstance(box.screen, EditorScreen) and "map" not in box.data


def test_the_smallest_piece_is_carried_by_its_middle(designer):
    designer.edit().click("Terrain box…")
    put(designer, "well", 30, 20)
    designer.drag(at(designer, 30, 20), at(designer, 34, 20))
    assert (designer.screen.state.feature.at, designer.screen.state.feature.size) == ((34, 20), (1, 1))


def test_after_a_bug_the_unsaved_table_and_scenario_are_kept_as_copies(designer, mill):
    before = mill.read_text()
    designer.edit(mill).editor.state.draft.put(("turn_limit",), 7)
    designer.editor.state.refresh()
    designer.settle()
    designer.click("Terrain box…")
    put(designer, "woods", 24, 8)
    designer.app.report(ZeroDivisionError())
    table, scenario = (line.split(" kept in ")[1] for line in designer.screen.text.split("\n\n")[1:3])
    assert open_landscape(Path(table)).land.features[0].kind == "woods"
    assert (load_scenario(scenario).turn_limit, mill.read_text()) == (7, before)
