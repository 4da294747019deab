"""A battlefield as it is laid out, bottom layer first, and its .tmx file."""

import base64
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise, product
from pathlib import Path

import numpy as np

from . import fences, grounds, props
from .buildings import BUILDINGS
from .coats import INSIDE, OUTSIDE, Cells
from .finishes import COATS
from .noise import Field, ramp, seeded
from .picture import INCH
from .shapes import Shapes, union
from .tileset import add_properties, element, save_xml

Square = tuple[int, int]


@dataclass
class Layer:
    name: str
    tileset: str
    cells: Cells  # flips and tile numbers from 1, within the tileset


class Board(Shapes):
    def __init__(self, name: str, width: int, height: int, ground: str, dark: str = "lush") -> None:
        """A table of open `ground`, mottled with the tint `dark` and with `dry`."""
        super().__init__(name, width, height)
        self.layers: list[Layer] = []
        self.zones: dict[str, tuple[int, int, int, int]] = {}
        rows, columns = np.mgrid[:height, :width] % grounds.SIDE
        self._layer(ground, "ground")[:] = rows * grounds.SIDE + columns + 1
        for tint in (dark, "dry"):
            self.tint(tint, 0.3 + 0.24 * self.noise(4, tint) + 0.15 * self.noise(1.1, tint))

    def coat(self, name: str, *shapes: Field) -> None:
        self._layer(name)[:] = COATS[name].cells(union(*shapes), seeded(self.name, name))

    def tint(self, name: str, strength: Field) -> None:
        """A see-through coat, from nothing at 0 to its fullest at 1."""
        self.coat(name, OUTSIDE + strength * (INSIDE - OUTSIDE))

    def hills(self, *contours: Field) -> None:
        """Raise the ground to elevation 1 within the first contour, 2 within the next, and so on."""
        for level, contour in enumerate(contours, 1):
            self.coat(f"hill-{level}", contour)
        self._light(np.sum([ramp(contour, -2.6, 1.4) for contour in contours], axis=0))

    def weather(self, *shapes: Field, strength: float = 0.4) -> None:
        """Mottle coats that hide the ground's own mottling, and would look flat without."""
        blotches = 0.45 + 0.3 * self.noise(2.2, "weather") + 0.22 * self.noise(0.8, "weather")
        self.tint("shade", strength * blotches * ramp(union(*shapes), -0.3, 1.2))

    def _light(self, height: Field) -> None:
        facing = np.sum(np.gradient(height), axis=0)  # how far the ground leans to the north-west
        self.tint("sun", 1.7 * facing)
        self.tint("shade", -1.7 * facing)

    def woods(self, trees: str, *shapes: Field) -> None:
        self.coat("woods", *shapes)
        self.stand(trees, union(*shapes), spacing=0.72)

    def crags(self, *shapes: Field, red: bool = False) -> None:
        self.coat("red-crag" if red else "crag", *shapes)
        self.stand("red-boulders" if red else "boulders", union(*shapes), spacing=0.55)
        mass = union(*shapes)
        self._light(1.5 * ramp(mass, -1.8, 3) + 0.5 * self.noise(1.8, "crags") * ramp(mass, 0, 3))

    def stand(self, name: str, shape: Field, spacing: float) -> None:
        """Fill a shape with props, largest first, their centres `spacing` times their radii apart."""
        cells, depth, rng = self._layer(name), _at_centres(shape), seeded(self.name, name)
        y, x = np.mgrid[: self.height, : self.width]
        room = np.full(depth.shape, np.inf)
        for row, radius in reversed(list(enumerate(props.RADII))):
            for down, across in rng.permutation(np.argwhere(depth > radius * 0.55)):
                if room[down, across] > radius * spacing and rng.random() < 0.95 - 0.3 * row:
                    cells[down, across] = row * props.VARIANTS + rng.integers(props.VARIANTS) + 1
                    room = np.minimum(room, np.hypot(x - across, y - down) - radius * spacing)

    def strew(self, kind: str, shape: Field, share: float) -> None:
        """Scatter litter, in drifts, on about `share` of a shape's squares."""
        if not any(layer.tileset == "litter" for layer in self.layers):
            self._layer("litter")
        cells = next(layer.cells for layer in self.layers if layer.tileset == "litter")
        rng = seeded(self.name, kind)
        drifts = 0.4 + 1.2 * ramp(_at_centres(self.noise(2, kind)), -1, 1)
        chosen = (_at_centres(shape) > 0) & (rng.random(cells.shape) < share * drifts)
        first = list(props.LITTER).index(kind) * props.VARIANTS + 1
        cells[chosen] = first + rng.integers(props.VARIANTS, size=chosen.sum())

    def fence(self, name: str, *runs: list[Square]) -> None:
        """Each run turns square corners at the squares that it lists, and includes both its ends."""
        squares: set[Square] = set()
        for run in runs:
            for (ax, ay), (bx, by) in pairwise([run[0], *run]):
                squares |= set(product(range(min(ax, bx), max(ax, bx) + 1), range(min(ay, by), max(ay, by) + 1)))
        cells, rng = self._layer(name), seeded(self.name, name)
        for x, y in sorted(squares):
            joins = sum(bit for bit, (dx, dy) in fences.WAYS.items() if (x + dx, y + dy) in squares)
            cells[y, x] = joins + 16 * rng.integers(fences.VARIANTS) + 1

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
        size = {"width": self.width, "height": self.height}
        root = element(None, "map", version="1.8", orientation="orthogonal", renderorder="right-down", **size)
        root.attrib.update(tilewidth=str(INCH), tileheight=str(INCH), infinite="0")
        root.attrib.update(nextlayerid=str(len(self.layers) + 2), nextobjectid=str(len(self.zones) + 1))
        add_properties(root, {"inches_per_tile": 1})
        before, total = {}, 0
        for name in dict.fromkeys(layer.tileset for layer in self.layers):
            element(root, "tileset", firstgid=total + 1, source=f"tilesets/{name}.tsx")
            before[name], total = total, total + tile_counts[name]
        for number, layer in enumerate(self.layers, 1):
            gids = np.where(layer.cells > 0, layer.cells + before[layer.tileset], 0).astype("<u4")
            node = element(root, "layer", id=number, name=layer.name, **size)
            data = element(node, "data", encoding="base64", compression="zlib")
            data.text = base64.b64encode(zlib.compress(gids.tobytes(), 9)).decode()
        zones = element(root, "objectgroup", id=len(self.layers) + 1, name="zones", visible=0)
        for number, (name, inches) in enumerate(self.zones.items(), 1):
            x, y, width, height = (INCH * part for part in inches)
            element(zones, "object", id=number, name=name, type="zone", x=x, y=y, width=width, height=height)
        save_xml(root, folder / f"{self.name}.tmx")

    def _layer(self, tileset: str, name: str | None = None) -> Cells:
        self.layers.append(Layer(name or tileset, tileset, np.zeros((self.height, self.width), np.uint32)))
        return self.layers[-1].cells


def _at_centres(shape: Field) -> Field:
    return (shape[:-1, :-1] + shape[:-1, 1:] + shape[1:, :-1] + shape[1:, 1:]) / 4
