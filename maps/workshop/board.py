"""A shipped battlefield as it is laid out, and its .tmx file."""

from collections.abc import Mapping
from itertools import product
from pathlib import Path

from game.terrain_box import board
from game.terrain_box.sheets import INCH
from game.terrain_box.tmx import add_tile_layer, as_bytes, element, empty_map

from .buildings import BUILDINGS


class Board(board.Board):
    def __init__(self, name: str, width: int, height: int, ground: str, dark: str = "lush") -> None:
        super().__init__(name, width, height)
        self.zones: dict[str, tuple[int, int, int, int]] = {}
        self.spread(ground, dark)

    def build(self, *sites: tuple[str, int, int]) -> None:
        """Stand each named building with its top left corner at a place. Their margins must not overlap."""
        cells = self._layer("buildings")
        for name, left, top in sites:
            building = BUILDINGS[name]
            for x, y in product(range(-1, building.width + 1), range(-1, building.height + 1)):
                if cells[top + y, left + x]:
                    raise ValueError(f'{self.name}: the {name} at {left}, {top} is within 2" of another building')
                cells[top + y, left + x] = building.number(x, y) + 1

    def zone(self, name: str, left: int, top: int, right: int, bottom: int) -> None:
        self.zones[name] = (left, top, right - left, bottom - top)

    def save(self, folder: Path, tile_counts: Mapping[str, int]) -> None:
        root = empty_map(self.width, self.height)
        root.attrib.update(nextlayerid=str(len(self.layers) + 2), nextobjectid=str(len(self.zones) + 1))
        firsts, total = {}, 0
        for name in dict.fromkeys(layer.tileset for layer in self.layers):
            element(root, "tileset", firstgid=total + 1, source=f"tilesets/{name}.tsx")
            firsts[name], total = total + 1, total + tile_counts[name]
        for number, layer in enumerate(self.layers, 1):
            add_tile_layer(root, number, layer.name, layer.cells, firsts[layer.tileset])
        zones = element(root, "objectgroup", id=len(self.layers) + 1, name="zones", visible=0)
        for number, (name, inches) in enumerate(self.zones.items(), 1):
            x, y, width, height = (INCH * part for part in inches)
            element(zones, "object", id=number, name=name, type="zone", x=x, y=y, width=width, height=height)
        (folder / f"{self.name}.tmx").write_bytes(as_bytes(root))
