"""A tileset, and its .tsx and .png files."""

import xml.etree.ElementTree as ET
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from game.terrain_box.tmx import add_properties, as_bytes, element

from .picture import INCH, Picture, save_indexed

Properties = dict[str, str | int]


@dataclass
class Tile:
    picture: Picture
    properties: Properties = field(default_factory=dict)
    # Which parts are of the terrain, for Tiled's brush: the top edge, then clockwise by corners and edges.
    wang: tuple[int, ...] | None = None
    brushed: bool = True  # whether the brush may pick this tile, or only recognises it


@dataclass
class Tileset:
    """Users' maps refer to tiles by number, so new tiles go at the end and none is ever moved."""

    name: str
    tiles: list[Tile]
    columns: int
    colours: int = 64
    brush: str | None = None  # "corner" or "edge"
    image: str | None = None  # the name of another tileset whose picture this one shares
    loose: bool = False  # whether its tiles are for objects, and not for the cells of a layer

    def save(self, folder: Path) -> None:
        sheet = self._sheet()
        if self.image is None:
            save_indexed(sheet, folder / f"{self.name}.png", self.colours)
        side = len(self.tiles[0].picture)
        root = element(None, "tileset", version="1.8", name=self.name, tilewidth=side, tileheight=side)
        root.attrib.update(tilecount=str(self.count), columns=str(self.columns))
        # Tiled stands a large tile on its cell's bottom left corner; centre it instead.
        if side > INCH and not self.loose:
            element(root, "tileoffset", x=(INCH - side) // 2, y=(side - INCH) // 2)
        source = f"{self.image or self.name}.png"
        element(root, "image", source=source, width=sheet.shape[1], height=sheet.shape[0])
        self._describe_tiles(root)
        if self.brush:
            self._describe_brush(root)
        (folder / f"{self.name}.tsx").write_bytes(as_bytes(root))

    @property
    def count(self) -> int:
        """The cells of the sheet, with the blanks that end its last row."""
        return -(-len(self.tiles) // self.columns) * self.columns

    def _sheet(self) -> Picture:
        pictures = [tile.picture for tile in self.tiles]
        pictures += [np.zeros_like(pictures[0])] * (self.count - len(pictures))
        return np.vstack([np.hstack(pictures[i : i + self.columns]) for i in range(0, self.count, self.columns)])

    def _describe_tiles(self, root: ET.Element) -> None:
        for number, tile in enumerate(self.tiles):
            if tile.properties or not tile.brushed:
                node = element(root, "tile", id=number)
                if not tile.brushed:
                    node.set("probability", "0")
                add_properties(node, tile.properties)

    def _describe_brush(self, root: ET.Element) -> None:
        brush = element(element(root, "wangsets"), "wangset", name=self.name, type=self.brush, tile=15)
        element(brush, "wangcolor", name=self.name, color="#e0b040", tile=15, probability=1)
        for number, tile in enumerate(self.tiles):
            if tile.wang and any(tile.wang):
                element(brush, "wangtile", tileid=number, wangid=",".join(map(str, tile.wang)))


def cut(picture: Picture) -> list[Tile]:
    """The inch squares of a picture, row by row."""
    rows = np.vsplit(picture, len(picture) // INCH)
    return [Tile(square) for row in rows for square in np.hsplit(row, picture.shape[1] // INCH)]
