"""The paints of `assets/miniatures/paints.toml`: their colours, how they take the light, and their patterns."""

import tomllib
import zlib
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.paint.lettering import Colour
from game.paint.livery import MARKS, USUAL, Livery, blend
from game.paint.models.parts import FOLDER

FINISHES = ("matt", "satin", "metal", "cloth", "blade", "glow")
PATTERNS = (
    "plain",
    "emblem",
    "grain",
    "mail",
    "quilt",
    "scales",
    "leaves",
    "thatch",
    "tiles",
    "stones",
    "planks",
    "stripes",
)
TILE = 64
"""A pattern repeats after so many of its own pixels, which make an inch."""


class Paint(NamedTuple):
    finish: int
    pattern: int
    colours: tuple[str, ...]
    """Each is `#rrggbb`, one of the wearer's own, or another paint's name. A figure gets one of them."""


class Dress(NamedTuple):
    """All that decides the colours of one figure."""

    livery: Livery = USUAL[0]
    mark: int = 0
    person: int = 0
    """Picks his complexion, his hair, his hose and his horse."""
    veil: tuple[Colour, float] = ((0, 0, 0), 0.0)
    """A colour that all others are drawn towards, and how far."""


@cache
def paints() -> dict[str, Paint]:
    found = {}
    for name, text in tomllib.loads((FOLDER / "paints.toml").read_text(encoding="utf-8")).items():
        finish, pattern, *colours = text.split()
        found[name] = Paint(FINISHES.index(finish), PATTERNS.index(pattern), tuple(colours))
    return found


@cache
def paint_number(name: str) -> int:
    return list(paints()).index(name)


@lru_cache(maxsize=512)
def palette(dress: Dress) -> NDArray[np.float32]:
    """Blue, green and red for each paint, and last for the emblem."""
    livery, (veil, share) = dress.livery, dress.veil
    own = {"colour": livery.colour, "shade": blend(livery.colour, (16, 14, 20), 0.42), "contrast": livery.device}
    own["squad"] = MARKS[dress.mark % len(MARKS)]
    colours = np.array([*(own.get(word) or _hex(word) for word in _picks(dress.person)), livery.device], np.float32)
    return np.asarray(colours + share * (np.array(veil) - colours), np.float32)[:, ::-1].copy()


@cache
def _picks(person: int) -> list[str]:
    def pick(name: str) -> str:
        colours = paints()[name].colours
        word = colours[(zlib.crc32(name.encode()) + person + person // len(colours) * len(name)) % len(colours)]
        return pick(word) if word in paints() else word

    return [pick(name) for name in paints()]


@cache
def _hex(word: str) -> Colour:
    colour = pygame.Color(word)
    return colour.r, colour.g, colour.b


@cache
def pattern_tiles() -> NDArray[np.float32]:
    """For each pattern, row and column: how much it lightens or darkens a paint."""
    y, x = (np.mgrid[:TILE, :TILE] + 0.5) / TILE
    random = np.random.default_rng(7)

    def courses(rows: int, columns: int) -> tuple[NDArray[np.float64], ...]:
        """Places within cells that are laid like bricks, and a shade for each cell."""
        row = (y * rows).astype(int)
        along = x * columns + row % 2 / 2
        return along % 1, y * rows % 1, random.uniform(-1, 1, (rows, columns))[row, along.astype(int) % columns]

    tiles = dict.fromkeys(PATTERNS, np.ones_like(x))
    tiles["grain"] = 1 + 0.06 * courses(8, 8)[2] + 0.05 * courses(16, 16)[2]
    across, up, _ = courses(16, 16)
    tiles["mail"] = np.where((across < 0.5) & (up < 0.75), 1.25, 0.78)
    tiles["quilt"] = np.where(x * 10 % 1 < 0.3, 0.78, 1.05)
    across, up, shade = courses(6, 6)
    tiles["scales"] = 1.16 + 0.06 * shade - 0.42 * np.hypot(2 * across - 1, up) ** 3 / 2
    leaves = random.uniform(0, 1, (3, 90, 1, 1))
    apart = np.hypot((x - leaves[0] + 0.5) % 1 - 0.5, 1.3 * ((y - leaves[1] + 0.5) % 1 - 0.5))
    tiles["leaves"] = 0.9 + 0.36 * leaves[2].ravel()[apart.argmin(axis=0)] - 2.6 * apart.min(axis=0)
    tiles["thatch"] = 0.86 + 0.09 * courses(4, 32)[2] + 0.16 * (y * 2 % 1) ** 0.5
    across, up, shade = courses(6, 4)
    tiles["tiles"] = np.where((across < 0.1) | (up < 0.22), 0.7, 1.05 + 0.09 * shade)
    across, up, shade = courses(4, 2)
    tiles["stones"] = np.where((across < 0.07) | (up < 0.14), 0.6, 1.03 + 0.13 * shade) * tiles["grain"] ** 0.5
    across, _, shade = courses(1, 5)
    tiles["planks"] = np.where(across < 0.16, 0.66, 1.03 + 0.1 * shade)
    tiles["stripes"] = np.where(x * 2 % 1 < 0.5, 0.68, 1.06)
    return np.array([tiles[name] for name in PATTERNS], np.float32)


@cache
def light_tables() -> NDArray[np.float32]:
    """For each finish, and the y and x of a surface's normal from -1 to 1: its light and its gloss."""
    y, x = (np.mgrid[:TILE, :TILE] + 0.5) / TILE * 2 - 1
    out = np.sqrt(np.maximum(1 - x * x - y * y, 0))
    lamp = np.maximum(-0.55 * x - 0.38 * y + 0.74 * out, 0)
    glint = np.maximum(-0.29 * x - 0.335 * y + 0.897 * out, 0)
    matt = 0.58 - 0.1 * y + 0.62 * lamp + 0.1 * np.maximum(x, 0) ** 3
    # Metal is painted as it would mirror a bright sky, a dark horizon and dull ground.
    sky = 2 * out * (0.67 * out - 0.74 * y - 0.25 * x) - 0.67
    metal = np.interp(sky, (-1, -0.45, -0.05, 0.25, 1), (0.66, 0.56, 0.4, 0.82, 1.08)) + 0.2 * lamp
    # A flat thing has one shade all over, so it is kept from the darkest.
    cloth, blade = 0.55 + 0.45 * matt, 0.62 + 0.36 * metal
    tables = [(matt, 14 * lamp**4), (matt, 70 * glint**18), (metal, 150 * glint**26), (cloth, 0 * x)]
    tables += [(blade, 60 * glint**10), (1.1 + 0 * x, 0 * x)]
    return np.array(tables, np.float32).transpose(1, 0, 2, 3).reshape(2, -1)
