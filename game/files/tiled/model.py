"""A Tiled map, whatever form it was saved in. Lengths are the picture's pixels unless they say otherwise."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from game.core.geometry import Point
from game.core.keys import plain, recognise
from game.core.terrain import Ground
from game.files.tiled.grid import Grid

KINDS = {ground.name.lower(): ground for ground in Ground}

# The top bits of a tile's number say how it is turned. On a hexagonal map DIAGONAL means 60 degrees.
ACROSS, DOWN, DIAGONAL, TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28
NUMBER = TURN_120 - 1

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff")

PIECES_LAYER = "terrain pieces"
"""Where the terrain box lists its pieces. They mark no ground themselves: the layers painted from them do."""

Box = tuple[int, int, int, int]
"""Left, top, width and height."""


@dataclass(frozen=True)
class Marks:
    """What a tile, object or layer says of the ground, as it was typed. It is judged only where it is used."""

    terrain: str = ""
    elevation: str = ""
    class_: str = field(default="", compare=False)
    """A tile's class, if that is `zone` or is what gave it its terrain. An object with none inherits it."""

    def over(self, general: "Marks") -> "Marks":
        return Marks(self.terrain or general.terrain, self.elevation or general.elevation)


@dataclass(frozen=True)
class Image:
    path: Path
    width: int
    height: int
    clear: str = ""
    """A colour that stands for transparency, in hex."""


@dataclass(frozen=True)
class Tile:
    tileset: "Tileset"
    image: Image
    box: Box
    marks: Marks


@dataclass(frozen=True, eq=False)
class Tileset:
    name: str
    first: int
    """The map's number for its first tile."""
    tile_size: tuple[int, int]
    sheet: Image | None
    margin: int
    spacing: int
    loose: Mapping[int, tuple[Image, Box]]
    """The tiles of a collection of images."""
    marks: Marks
    tile_marks: Mapping[int, Marks]
    frames: Mapping[int, int]
    """An animated tile is drawn as its first frame."""
    offset: Point
    alignment: str
    """Which point of a tile object its position names."""
    fits_grid: bool
    keeps_aspect: bool
    terrains: Mapping[int, Mapping[str, float]]
    """The terrains of Tiled's brush that have half of a tile or more, and their shares."""

    def tile(self, index: int) -> Tile | None:
        marks = self.tile_marks.get(index, Marks()).over(self.marks)
        index = self.frames.get(index, index)
        if self.sheet is None:
            return Tile(self, *self.loose[index], marks) if index in self.loose else None
        width, height = self.tile_size
        columns = (self.sheet.width - self.margin + self.spacing) // (width + self.spacing)
        row, column = divmod(index, max(columns, 1))
        left, top = self.margin + column * (width + self.spacing), self.margin + row * (height + self.spacing)
        if left + width > self.sheet.width or top + height > self.sheet.height:
            return None
        return Tile(self, self.sheet, (left, top, width, height), marks)


@dataclass(frozen=True)
class Shape:
    """An object of an object layer."""

    label: str
    name: str
    form: Literal["rectangle", "ellipse", "capsule", "polygon", "polyline", "point", "text", "tile"]
    outline: tuple[Point, ...]
    """Placed and rotated. A rectangle's or a tile's runs clockwise from its own top left corner."""
    marks: Marks
    zone: bool
    visible: bool
    gid: int = 0
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Layer:
    """Any layer, with all that it inherits from its groups."""

    names: tuple[str, ...]
    """Its own, then its groups' from the innermost out."""
    marks: tuple[Marks, ...]
    """In the same order."""
    visible: bool
    opacity: float
    tint: tuple[float, ...]
    """Red, green, blue and alpha, from 0 to 1."""
    offset: Point
    gids: NDArray[np.uint32] | None = None
    """A tile layer's tiles, [row, column], over the whole Grid."""
    shapes: tuple[Shape, ...] = ()
    """In the order in which they are drawn."""
    image: Image | None = None
    repeats: tuple[bool, bool] = (False, False)

    def general_marks(self, kinds: Mapping[str, str]) -> Marks:
        """What holds for anything on it that has no marks of its own. `kinds` outranks a layer's own terrain."""
        marks = Marks()
        for name, own in zip(self.names, self.marks, strict=True):
            marks = marks.over(Marks(kinds.get(recognise(name, kinds) or name, own.terrain), own.elevation))
        return marks


@dataclass(frozen=True, eq=False)
class Map:
    path: Path
    grid: Grid
    inches_per_tile: float
    background: str
    tilesets: tuple[Tileset, ...]
    """In the order of their numbers."""
    layers: tuple[Layer, ...]
    """Bottom first."""
    warnings: tuple[str, ...]
    sources: tuple[Path, ...]
    """Every file that it was read from, images included."""

    @property
    def pixels_per_inch(self) -> float:
        return self.grid.tile_width / self.inches_per_tile

    @property
    def inches(self) -> tuple[float, float]:
        width, height = self.grid.size
        return round(width / self.pixels_per_inch, 6), round(height / self.pixels_per_inch, 6)

    @property
    def layer_names(self) -> list[str]:
        return list(dict.fromkeys(name for layer in self.layers for name in layer.names))

    @property
    def terrain_names(self) -> list[str]:
        """Those of Tiled's brush. A name that a layer has too stands for the layer."""
        names = {name: None for tileset in self.tilesets for tile in tileset.terrains.values() for name in tile}
        layers = set(map(plain, self.layer_names))
        return [name for name in names if plain(name) not in layers]

    def tile(self, gid: int) -> Tile | None:
        return find_tile(self.tilesets, gid)


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in PICTURE_SUFFIXES


def find_tile(tilesets: tuple[Tileset, ...], gid: int) -> Tile | None:
    """The tile of that number, however it is turned."""
    position = bisect_right(tilesets, gid & NUMBER, key=lambda tileset: tileset.first)
    return tilesets[position - 1].tile((gid & NUMBER) - tilesets[position - 1].first) if position else None
