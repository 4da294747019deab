"""The SVG layers that models are stacked from: finding them by key, and rasterising them."""

import io
import math
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pygame

from game.core.shipped import ASSETS
from game.paint.lettering import Colour

UNITS_PER_INCH = 100

# The second is much the lighter, so that the sides differ in greyscale too.
LIVERY: tuple[Colour, Colour] = ((40, 96, 200), (244, 112, 40))

_PLAIN = {
    "barsoom": "barsoom/red",
    "beast": "beast/camel",
    "body": "body/none",
    "dragon": "dragon/sane-body",
    "engine": "engine/catapult",
    "horse": "horse/plain",
    "shield": "shield/standard",
    "vessel": "vessel/ship",
    "weapon": "weapon/sword",
}
_DRAWING = re.compile(r'<svg\b[^>]*\bviewBox="([^"]+)"[^>]*>(.*)</svg>', re.DOTALL)


class Layer(NamedTuple):
    """A drawing's SVG elements, and the box that holds them, in inches from the centre of the base."""

    markup: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def reach(self) -> float:
        """How far from the centre the drawing can extend, at any facing."""
        return math.hypot(max(-self.left, self.right), max(-self.top, self.bottom))


@cache
def catalogue(folder: str) -> dict[str, Path]:
    """The drawings in a folder of the assets. Keys are only looked up here, and never joined to a path."""
    root = ASSETS / folder
    return {path.relative_to(root).with_suffix("").as_posix(): path for path in sorted(root.rglob("*.svg"))}


def known_key(key: str) -> str:
    """The key itself if there is art for it, or else a plain layer of the same folder."""
    if key in catalogue("miniatures"):
        return key
    return _PLAIN.get(key.partition("/")[0], _PLAIN["body"])


def layer(key: str, side: int) -> Layer:
    """The layer for any art key, in the side's livery."""
    return read_layer(catalogue("miniatures")[known_key(key)], side)


@cache
def read_layer(path: Path, side: int) -> Layer:
    """Read a shipped drawing, and replace its placeholder colours with the side's livery."""
    found = _DRAWING.search(path.read_text(encoding="utf-8"))
    if found is None:
        raise ValueError(f"{path}: a layer needs an <svg> element with a viewBox.")
    left, top, width, height = (float(number) / UNITS_PER_INCH for number in found[1].split())
    # Layers are stacked in one document, where their gradients' names must not clash.
    prefix = f"{path.parent.name}-{path.stem}-"
    markup = found[2].replace(' id="', f' id="{prefix}').replace("url(#", f"url(#{prefix}")
    return Layer(in_livery(markup, side), left, top, left + width, top + height)


def in_livery(markup: str, side: int) -> str:
    """Replace the three placeholder colours with the side's colour, its highlight and its shade."""
    colour = pygame.Color(LIVERY[side])
    tones = {"#ff00ff": colour, "#ff80ff": colour.lerp("white", 0.38), "#800080": colour.lerp("black", 0.45)}
    for placeholder, tone in tones.items():
        markup = markup.replace(placeholder, f"#{tone.r:02x}{tone.g:02x}{tone.b:02x}")
    return markup


def rasterise(markup: str, reach: float, scale: float, facing: float = 0.0) -> pygame.Surface:
    """Draw SVG elements on a square of even size that holds `reach` inches each way from its centre."""
    half = max(1, math.ceil(reach * scale))
    return rasterise_square(markup, 2 * half, scale, facing)


def rasterise_square(markup: str, pixels: int, scale: float, facing: float = 0.0) -> pygame.Surface:
    """Draw SVG elements about the centre of a square `pixels` wide, at `scale` pixels to the inch."""
    place = f"translate({pixels / 2} {pixels / 2}) rotate({facing:.3f}) scale({scale / UNITS_PER_INCH:.6f})"
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{pixels}" height="{pixels}">'
        f'<g transform="{place}">{markup}</g></svg>'
    )
    loaded = pygame.image.load(io.BytesIO(document.encode()), "layer.svg")
    # The loader's byte order misses pygame's fast blitters, and convert_alpha would need a display.
    return loaded.convert(pygame.Surface((1, 1), pygame.SRCALPHA))
