"""Where each tile lies on the shipped tilesets. maps/workshop paints the sheets to these numbers."""

from functools import cache
from itertools import product

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from game.files.tiled.model import ACROSS, DIAGONAL, DOWN
from game.terrain_box.noise import Field

Cells = NDArray[np.uint32]
"""For each square, its flips and its tile's number from 1 within one tileset; or 0."""
Corners = tuple[int, ...]  # steps of depth: top left, top right, bottom left, bottom right

INCH = 48  # pixels, and the side of a tile
CLOTH_SIDE = 12  # inches after which a ground sheet repeats

# Lopsided, so that a brushed tile with two corners inside is mostly covered, and rightly counts as terrain.
OUTSIDE, INSIDE = -0.6, 1.0
FILLS = range(15, 32)

PROP_RADII = (0.65, 1.0, 1.45)  # a row of each sheet, in inches
PROP_VARIANTS = 6
LITTER_ROWS = ("flowers", "tufts", "straw", "reeds", "pebbles", "red-pebbles", "bones", "gold", "blocks", "red-blocks")

FENCE_WAYS = {1: (0, -1), 2: (1, 0), 4: (0, 1), 8: (-1, 0)}
FENCE_VARIANTS = 4

LOOSE_SIDE = 12  # inches
LOOSE = {
    "cottage": (5, 4),
    "barn": (7, 4),
    "house": (4, 6),
    "hut": (3, 4),
    "manor": (10, 6),
    "tower": (3, 3),
    "tent": (3, 3),
    "dome": (4, 4),
    "well": (1, 1),
    "bridge": (8, 4),
    "wheat": (9, 7),
    "plough": (9, 7),
}
"""The tiles of `loose`, which are placed as objects at any angle, and the inches that each fills of its middle."""

_FLIPS = [a | b | c for a in (0, ACROSS) for b in (0, DOWN) for c in (0, DIAGONAL)]


def steps_of(coat: str) -> int:
    """How many depths a corner of its tiles may have. Light and deep water need more, or they show bands."""
    return 7 if coat in ("sun", "shade", "deep") else 5


@cache
def coat_sheet(steps: int) -> list[Corners]:
    """Two rows for Tiled's brush, with every corner fully in or out; then each other mix once, however flipped."""
    brushed = list(product((0, steps - 1), repeat=4))
    mixes = {min(_flipped(corners, flips) for flips in _FLIPS) for corners in product(range(steps), repeat=4)}
    return brushed + [brushed[-1]] * (len(FILLS) - 1) + sorted(mixes - set(brushed))


def coat_cells(coat: str, depth: Field, rng: Generator) -> Cells:
    """The tiles that fit these depths at the corners of a map's squares."""
    steps = steps_of(coat)
    step = np.clip(np.round((depth - OUTSIDE) / (INSIDE - OUTSIDE) * (steps - 1)), 0, steps - 1).astype(int)
    corners = (step[:-1, :-1], step[:-1, 1:], step[1:, :-1], step[1:, 1:])
    tiles, counts = _choices(steps)
    return np.asarray(tiles[(*corners, (rng.random(corners[0].shape) * counts[corners]).astype(int))])


def _flipped(corners: Corners, flips: int) -> Corners:
    a, b, c, d = corners
    if flips & DIAGONAL:
        b, c = c, b
    if flips & ACROSS:
        a, b, c, d = b, a, d, c
    if flips & DOWN:
        a, b, c, d = c, d, a, b
    return a, b, c, d


@cache
def _choices(steps: int) -> tuple[Cells, NDArray[np.intp]]:
    """By its four corners, the tiles that would do for a square, and how many they are."""
    tiles, counts = np.zeros((*[steps] * 4, len(FILLS) * len(_FLIPS)), np.uint32), np.zeros([steps] * 4, np.intp)
    for (number, corners), flips in product(enumerate(coat_sheet(steps), 1), _FLIPS):
        if any(turned := _flipped(corners, flips)):
            tiles[turned][counts[turned]] = number | flips
            counts[turned] += 1
    return tiles, counts
