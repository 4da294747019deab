"""A table as it is painted with the shipped tilesets, bottom layer first."""

from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from game.terrain_box import sheets
from game.terrain_box.noise import Field, ramp, seeded
from game.terrain_box.shapes import Shapes, union
from game.terrain_box.sheets import INSIDE, OUTSIDE, Cells

Square = tuple[int, int]


@dataclass
class Layer:
    name: str
    tileset: str
    cells: Cells


class Board(Shapes):
    def __init__(self, name: str, width: int, height: int) -> None:
        super().__init__(name, width, height)
        self.layers: list[Layer] = []

    def spread(self, cloth: str, dark: str) -> None:
        """Cover the table with open ground, mottled with the tint `dark` and with `dry`."""
        rows, columns = np.mgrid[: self.height, : self.width] % sheets.CLOTH_SIDE
        self._layer(cloth, "ground")[:] = rows * sheets.CLOTH_SIDE + columns + 1
        for tint in (dark, "dry"):
            self.tint(tint, 0.3 + 0.24 * self.noise(4, tint) + 0.15 * self.noise(1.1, tint))

    def coat(self, name: str, *shapes: Field) -> None:
        self._layer(name)[:] = sheets.coat_cells(name, union(*shapes), seeded(self.name, name))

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
        for row, radius in reversed(list(enumerate(sheets.PROP_RADII))):
            for down, across in rng.permutation(np.argwhere(depth > radius * 0.55)):
                if room[down, across] > radius * spacing and rng.random() < 0.95 - 0.3 * row:
                    cells[down, across] = row * sheets.PROP_VARIANTS + rng.integers(sheets.PROP_VARIANTS) + 1
                    near = np.s_[max(down - 3, 0) : down + 4, max(across - 3, 0) : across + 4]
                    room[near] = np.minimum(room[near], np.hypot(x[near] - across, y[near] - down) - radius * spacing)

    def strew(self, kind: str, shape: Field, share: float) -> None:
        """Scatter litter, in drifts, on about `share` of a shape's squares."""
        if not any(layer.tileset == "litter" for layer in self.layers):
            self._layer("litter")
        cells = next(layer.cells for layer in self.layers if layer.tileset == "litter")
        rng = seeded(self.name, kind)
        drifts = 0.4 + 1.2 * ramp(_at_centres(self.noise(2, kind)), -1, 1)
        chosen = (_at_centres(shape) > 0) & (rng.random(cells.shape) < share * drifts)
        first = sheets.LITTER_ROWS.index(kind) * sheets.PROP_VARIANTS + 1
        cells[chosen] = first + rng.integers(sheets.PROP_VARIANTS, size=chosen.sum())

    def fence(self, name: str, *runs: list[Square]) -> None:
        """Each run turns square corners at the squares that it lists, and includes both its ends."""
        squares: set[Square] = set()
        for run in runs:
            for (ax, ay), (bx, by) in pairwise([run[0], *run]):
                squares |= set(product(range(min(ax, bx), max(ax, bx) + 1), range(min(ay, by), max(ay, by) + 1)))
        cells, rng = self._layer(name), seeded(self.name, name)
        for x, y in sorted((x, y) for x, y in squares if 0 <= x < self.width and 0 <= y < self.height):
            joins = sum(bit for bit, (dx, dy) in sheets.FENCE_WAYS.items() if (x + dx, y + dy) in squares)
            cells[y, x] = joins + 16 * rng.integers(sheets.FENCE_VARIANTS) + 1

    def _layer(self, tileset: str, name: str | None = None) -> Cells:
        self.layers.append(Layer(name or tileset, tileset, np.zeros((self.height, self.width), np.uint32)))
        return self.layers[-1].cells


def _at_centres(shape: Field) -> Field:
    return (shape[:-1, :-1] + shape[:-1, 1:] + shape[1:, :-1] + shape[1:, 1:]) / 4
