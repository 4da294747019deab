"""Buildings, bridges and crops: stamps of several tiles, each with an inch of margin for its shadow."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np
from numpy.random import Generator

from game.terrain_box.noise import clouds, ramp, seeded
from game.terrain_box.sheets import LOOSE, LOOSE_SIDE

from .picture import INCH, Picture, Sketch, shadowed, stack, textured, wash
from .tileset import Tile, Tileset, cut

COLUMNS = 32


def _roof(colour: str, thatched: bool, width: int, height: int, rng: Generator) -> Picture:
    """A hipped roof: each point belongs to the slope of its nearest eave."""
    y, x = (np.mgrid[: (height + 2) * INCH, : (width + 2) * INCH] + 0.5) / INCH - 1
    eaves = np.array([y, height - y, x * 1.25, (width - x) * 1.25])
    slope, rise = eaves.argmin(axis=0), eaves.min(axis=0)
    light = np.array([1.14, 0.72, 1.02, 0.62])[slope]
    if thatched:
        straws = np.where(slope < 2, clouds(rng, x.shape, 5, 0.6), clouds(rng, x.shape, 0.6, 5))
        light *= (1 + 0.055 * straws) * (1.04 - 0.1 * (rise / 0.55 % 1))
    else:
        course = rise / 0.25
        run = np.where(slope < 2, x, y) / 0.3 + np.floor(course) / 2
        slates = rng.uniform(0.92, 1.08, (64, 64))[course.astype(int), run.astype(int)]
        light *= slates * (1.08 - 0.22 * (course % 1)) * np.where(run % 1 < 0.1, 0.85, 1)
    ridge = np.sort(eaves, axis=0)[1] - rise < 0.1
    light = np.where(ridge, 0.95, light) * np.where(rise < 0.05, 0.55, 1) * (1 + 0.025 * clouds(rng, x.shape, 9))
    chimney = Sketch(width + 2, height + 2)
    left, top = (width * 0.62 + 1, height / 2 + 0.7) if width > height else (width / 2 + 0.7, height * 0.36 + 1)
    chimney.box((left, top), (0.55, 0.55), "#a39c8e", rounding=0.04)
    chimney.box((left + 0.13, top + 0.13), (0.29, 0.29), "#2a2520")
    return stack(shadowed(wash(colour, rise * INCH, light), 0.42), shadowed(chimney.picture(), 0.16))


def _cone(colour: str, ribs: int, width: int, height: int, rng: Generator) -> Picture:
    """A tower or a dome, on a square plinth so that it fills the tiles that it blocks."""
    sketch = Sketch(width + 2, height + 2)
    sketch.box((1, 1), (width, height), colour, 0.42, 0.25)
    sketch.box((1.06, 1.06), (width - 0.14, height - 0.14), colour, 0.82, 0.22)
    middle = width / 2 + 1
    top = Sketch(width + 2, height + 2)
    top.disc((middle, middle), width / 2 - 0.12, colour, 0.45)
    for ring, reach in enumerate((width / 2 - 0.18) * np.array([1, 0.8, 0.5])):
        for rib in range(ribs):
            turns = np.linspace(rib, rib + 1, 4) * 2 * np.pi / ribs
            panel = [(middle + reach * np.cos(a), middle + reach * np.sin(a)) for a in turns]
            light = 0.92 + 0.05 * (rib % 2 + ring) - (0.32 - 0.08 * ring) * np.cos(turns.mean() - np.pi / 4)
            top.polygon([(middle, middle), *panel], colour, light)
    top.disc((middle, middle), 0.14, "#7c5c2c")
    picture = stack(shadowed(sketch.picture(), 0.36), shadowed(top.picture(), 0.15))
    return textured(picture, 1 + 0.02 * clouds(rng, picture.shape[:2], 1.5))


def _tent(width: int, height: int, rng: Generator) -> Picture:
    sketch = Sketch(width + 2, height + 2)
    corners = np.array([(1, 1), (width + 1, 1), (width + 1, height + 1), (1, height + 1)], float)
    peak = corners.mean(axis=0)
    for (x, y), (dx, dy) in zip(corners, 0.2 * np.sign(corners - peak), strict=True):
        sketch.line([(x, y), (x + dx, y + dy)], 0.035, "#4d3a24")
    for start, end, light in zip(corners, np.roll(corners, -1, 0), (1.05, 0.7, 0.78, 0.98), strict=True):
        hem = np.linspace(start, end, 8)
        hem += (peak - hem) * 0.09 * np.sin(np.linspace(0, np.pi, 8))[:, None]
        for stripe in range(7):
            panel = [(x, y) for x, y in (peak, *hem[stripe : stripe + 2])]
            sketch.polygon(panel, "#ddd3b8" if stripe % 2 == 0 else "#a99468", light)
    sketch.disc((peak[0], peak[1]), 0.1, "#4d3a24")
    return shadowed(sketch.picture(), 0.3)


def _crop(soil: str, leaf: str, width: int, height: int, rng: Generator) -> Picture:
    y, x = (np.mgrid[: (height + 2) * INCH, : (width + 2) * INCH] + 0.5) / INCH - 1
    depth = np.min([x, y, width - x, height - y], axis=0) + 0.05 * clouds(rng, x.shape, 5)
    rows = -np.cos(4 * np.pi * (y + 0.015 * clouds(rng, x.shape, 20)))
    growth = rows + 0.5 * clouds(rng, x.shape, 1.5) + 0.25 * clouds(rng, x.shape, 25)
    earth = wash(soil, 0.85 * ramp(depth, -0.15, 0.15), 1 + 0.06 * rows)
    return stack(earth, wash(leaf, 0.85 * ramp(growth, -0.2, 0.8) * ramp(depth, 0.05, 0.3)))


def _well(width: int, height: int, rng: Generator) -> Picture:
    sketch = Sketch(width + 2, height + 2)
    sketch.disc((1.5, 1.5), 0.52, "#45423a")
    for turn in np.arange(10) * np.pi / 5:
        sketch.disc((1.5 + 0.37 * np.cos(turn), 1.5 + 0.37 * np.sin(turn)), 0.115, "#aba79b", rng.uniform(0.85, 1.1))
    sketch.disc((1.5, 1.5), 0.25, "#213a48")
    sketch.line([(0.98, 1.5), (2.02, 1.5)], 0.09, "#7a5630")
    return shadowed(sketch.picture(), 0.12)


def _bridge(width: int, height: int, rng: Generator) -> Picture:
    """The rails stand just outside the deck, which is all passable."""
    length, breadth = max(width, height), min(width, height)
    deck, rails = Sketch(length + 2, breadth + 2), Sketch(length + 2, breadth + 2)
    deck.box((1, 0.9), (length, breadth + 0.2), "#42301c")
    for x in np.arange(1, length + 0.9, 1 / 3):
        deck.box((x + 0.015, 0.9), (0.295, breadth + 0.2), "#9c7649", rng.uniform(0.86, 1.1))
        for y in (1.35, breadth + 0.65):
            deck.disc((x + 0.16, y), 0.022, "#42301c")
    for y in (0.78, breadth + 1.02):
        rails.box((0.9, y), (length + 0.2, 0.2), "#5e4125")
        rails.box((0.9, y), (length + 0.2, 0.08), "#8a6539")
        for x in np.linspace(0.85, length + 0.8, length // 2 + 1):
            rails.box((x, y - 0.08), (0.36, 0.36), "#42301c", rounding=0.05)
            rails.box((x + 0.03, y - 0.05), (0.26, 0.26), "#a37d4c", rounding=0.05)
    planks = deck.picture()
    parts = [textured(planks, 1 + 0.04 * clouds(rng, planks.shape[:2], 9, 0.7)), rails.picture()]
    if height > width:
        parts = [part.transpose(1, 0, 2) for part in parts]
    return stack(shadowed(parts[0], 0.06), shadowed(parts[1], 0.22, 0.4))


@dataclass
class Building:
    """`column` and `row` place the corner of its margin on the sheet; the size is without the margin."""

    column: int
    row: int
    width: int
    height: int
    draw: Callable[[int, int, Generator], Picture]
    terrain: str | None = "wall"

    def number(self, x: int, y: int) -> int:
        """The tile at `x`, `y` inches from the building's own corner; -1 is in the margin."""
        return (self.row + 1 + y) * COLUMNS + self.column + 1 + x


BUILDINGS = {
    "cottage": Building(0, 0, 5, 4, partial(_roof, "#b99c5c", True)),
    "barn": Building(7, 0, 7, 4, partial(_roof, "#9c8558", True)),
    "bridge": Building(16, 0, 8, 4, _bridge, "road"),
    "dome": Building(26, 0, 4, 4, partial(_cone, "#d8bf98", 24)),
    "manor": Building(0, 6, 10, 6, partial(_roof, "#a35c42", False)),
    "house": Building(12, 6, 4, 6, partial(_roof, "#737b85", False)),
    "hut": Building(18, 6, 3, 4, partial(_roof, "#b09659", True)),
    "bridge-north": Building(26, 6, 4, 8, _bridge, "road"),
    "tent": Building(0, 14, 3, 3, _tent),
    "tower": Building(5, 14, 3, 3, partial(_cone, "#858a90", 16)),
    "well": Building(10, 14, 1, 1, _well),
    "garden": Building(13, 14, 4, 3, partial(_crop, "#84724c", "#6c9444"), None),
    "wheat": Building(0, 19, 9, 7, partial(_crop, "#a39858", "#c6b666"), None),
    "plough": Building(11, 19, 9, 7, partial(_crop, "#8c8052", "#84a052"), None),
}


def buildings() -> Tileset:
    rows = max(building.row + building.height + 2 for building in BUILDINGS.values())
    sheet = np.zeros((rows * INCH, COLUMNS * INCH, 4))
    for name, building in BUILDINGS.items():
        picture = building.draw(building.width, building.height, seeded(name))
        sheet[building.row * INCH :, building.column * INCH :][: len(picture), : picture.shape[1]] = picture
    tiles = cut(sheet)
    for building in BUILDINGS.values():
        for x, y in product(range(building.width), range(building.height)):
            tiles[building.number(x, y)].properties = {"terrain": building.terrain} if building.terrain else {}
    return Tileset("buildings", tiles, COLUMNS, colours=255)


def loose() -> Tileset:
    """The same pictures, each whole in the middle of a large tile, for the terrain box to turn and size."""
    tiles = []
    for name, (width, height) in LOOSE.items():
        picture = BUILDINGS[name].draw(width, height, seeded(name))
        margins = [((LOOSE_SIDE * INCH - length) // 2,) * 2 for length in picture.shape[:2]]
        tiles.append(Tile(np.pad(picture, [*margins, (0, 0)])))
    return Tileset("loose", tiles, 4, colours=255, loose=True)
