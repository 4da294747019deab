"""Flat SVG drawings: badges, emblems and bases."""

import io
import math
import re
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

from game.core.shipped import ASSETS

UNITS_PER_INCH = 100

_DRAWING = re.compile(r"<svg\b[^>]*>(.*)</svg>", re.DOTALL)


@cache
def catalogue(folder: str) -> dict[str, Path]:
    """The drawings in a folder of the assets. Names are only looked up here, and never joined to a path."""
    return {path.stem: path for path in sorted((ASSETS / folder).glob("*.svg"))}


@cache
def markup(path: Path) -> str:
    """The elements of a shipped drawing, which is 100 units square about its origin."""
    found = _DRAWING.search(path.read_text(encoding="utf-8"))
    if found is None:
        raise ValueError(f"{path}: a drawing needs an <svg> element.")
    return found[1]


@lru_cache(maxsize=256)
def badge(name: str, pixels: int) -> pygame.Surface:
    """The sign of a state, in a square `pixels` wide. An unknown name gets a plain marker. The surface is shared."""
    badges, pixels = catalogue("badges"), max(1, pixels)
    return _square(markup(badges.get(name, badges["plain"])), pixels, pixels)


@cache
def emblem_mask(name: str, pixels: int) -> NDArray[np.bool_]:
    """Which pixels of a square, by row and column, the emblem covers."""
    return pygame.surfarray.array_alpha(_square(markup(catalogue("emblems")[name]), pixels, pixels)).T.copy() > 110


def rasterise(elements: str, reach: float, scale: float) -> pygame.Surface:
    """Draw SVG elements on a square of even size that holds `reach` inches each way from its centre."""
    return _square(elements, 2 * max(1, math.ceil(reach * scale)), scale)


def _square(elements: str, pixels: int, scale: float) -> pygame.Surface:
    place = f"translate({pixels / 2} {pixels / 2}) scale({scale / UNITS_PER_INCH:.6f})"
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{pixels}" height="{pixels}">'
        f'<g transform="{place}">{elements}</g></svg>'
    )
    loaded = pygame.image.load(io.BytesIO(document.encode()), "drawing.svg")
    # The loader's byte order misses pygame's fast blitters, and convert_alpha would need a display.
    return loaded.convert(pygame.Surface((1, 1), pygame.SRCALPHA))
