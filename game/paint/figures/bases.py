"""The bases that pieces stand on. Side 0 has a smooth rim and side 1 a toothed one, and each squad has its sign."""

import math
from functools import lru_cache

import pygame

from game.paint.drawings import UNITS_PER_INCH, rasterise
from game.paint.lettering import Colour
from game.paint.livery import MARKS, Livery, blend, brightness
from game.paint.sprite_cache import SpriteCache, bytes_of
from game.paint.strokes import disc

_INK = "#17120f"
_CREAM = "#fff3d6"
_TOPS = {
    "grass": ("#7c9a4c", "#5e7a3a", ("#a4bc68", "#506834", "#8a7c52")),
    "sand": ("#dcc08c", "#bc9c68", ("#ecd8ac", "#94744c", "#b8845c")),
    "sea": ("#4f8cb4", "#356c98", ("#9cc8dc", "#2c5c84", "#6ca4c4")),
}
_GRIT_FROM = 30  # pixels to the inch
_MOST_GRIT = 240
_LEAST_RIM_PIXELS = 2.2
_MOST_TEETH = 60
_MOST_REACH = 1500  # pixels
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_SIGNS = (
    '<circle r="1"/>',
    '<path d="M0-1.1 1.25 1h-2.5z"/>',
    '<path d="M-.9-.9h1.8v1.8h-1.8z"/>',
    '<path d="M0-1.25 1.25 0 0 1.25-1.25 0z"/>',
    '<path d="M-1.7-.65h3.4v1.3h-3.4z"/>',
    '<circle cx="-.95" r=".8"/><circle cx=".95" r=".8"/>',
)

_cache = SpriteCache(32 * 2**20, bytes_of)


def rim_width(radius: float) -> float:
    """The width in inches of the painted rim of a base."""
    return min(0.055 + 0.04 * radius, 0.3 * radius)


def base(livery: Livery, mark: int, radius: float, scale: float, ground: str = "grass") -> pygame.Surface:
    """A base about the centre of a square, with premultiplied colours. The surface is shared."""
    key = (livery, mark, radius, scale, ground)
    if kept := _cache.get(key):
        return kept
    scale = min(scale, _MOST_REACH / radius)
    outer, line = radius * UNITS_PER_INCH - 1, max(1.5, 36 / scale)
    rim = max(rim_width(radius), min(_LEAST_RIM_PIXELS / scale, 0.4 * radius)) * UNITS_PER_INCH
    paint = f'fill="{_hex(livery.colour)}" stroke="{_INK}" stroke-width="{line:.2f}" stroke-linejoin="round"'
    edge = f'<circle cx="2" cy="4" r="{outer + 1:.2f}" fill="#000000" opacity="0.35"/>'
    if livery.side == 0:
        inner = outer - rim
        edge += f'<circle r="{outer:.2f}" {paint}/>'
    else:
        inner, teeth = outer - 1.3 * rim, min(_MOST_TEETH, 4 * round(0.36 * outer / rim + 1))
        edge += f'<polygon points="{_teeth(teeth, outer + 0.3 * rim, outer - 0.62 * rim)}" {paint}/>'
        edge += f'<circle r="{inner + 0.32 * rim:.2f}" fill="{_CREAM}"/>'
    light, dark, grit = _TOPS[ground]
    top = (
        f'<defs><radialGradient id="top" cx="42%" cy="40%" r="62%"><stop offset="0" stop-color="{light}"/>'
        f'<stop offset="1" stop-color="{dark}"/></radialGradient></defs><circle r="{inner:.2f}" fill="url(#top)"/>'
    )
    top += _grit(inner - 3, grit) if scale >= _GRIT_FROM else ""
    size, colour = 11 + 3 * radius, MARKS[mark % len(MARKS)]
    sign = (
        f'<g transform="translate(0 {outer - size:.2f}) scale({size:.2f})" fill="{_hex(colour)}" stroke-width="0.2" '
        f'stroke="{_INK if brightness(colour) > 90 else _CREAM}">{_SIGNS[mark % len(_SIGNS)]}</g>'
    )
    return _cache.keep(key, rasterise(edge + top + sign, radius + 0.07 + 1 / scale, scale).premul_alpha())


@lru_cache(maxsize=256)
def pointer(radius: float, facing: int, scale: float) -> tuple[pygame.Surface, float, float]:
    """The arrowhead on the rim that shows a facing in the plan view, and its top left corner from the base's centre."""
    size = 1.5 * rim_width(radius)
    shape = f'<path transform="rotate({facing}) scale({size * UNITS_PER_INCH:.2f})" d="M0-.8 1 .7h-2z" fill="#ffffff" '
    sprite = rasterise(shape + f'stroke="{_INK}" stroke-width="0.16"/>', 1.4 * size, scale).premul_alpha()
    x, y = pygame.Vector2(0, (0.7 * size - radius) * scale).rotate(facing)
    return sprite, x - sprite.width / 2, y - sprite.height / 2


@lru_cache(maxsize=32)
def counter(livery: Livery, pixels: float, fallen: bool) -> pygame.Surface:
    """What stands for a piece that is too small to make out: a disc for side 0, a diamond for side 1."""
    colour = blend(livery.colour, (70, 66, 60), 0.6 * fallen)
    paint = f'stroke="{_INK}" stroke-width="24" stroke-linejoin="round" fill="{_hex(colour)}"'
    diamond = f'<polygon points="{_teeth(2, 115, 115)}" {paint}/><circle r="36" fill="{_CREAM}"/>'
    shape = diamond if livery.side else f'<circle r="92" {paint}/>'
    shape = f'<g opacity="{0.45 if fallen else 1}">{shape}</g>'
    return rasterise(shape, 1.3, max(1.5, pixels * (0.7 if fallen else 1.0))).premul_alpha()


@lru_cache(maxsize=64)
def ring(radius: int, colour: Colour) -> pygame.Surface:
    """What shows round a base that is marked out."""
    return disc(radius, (*colour, 255), (20, 16, 10, 150), 1).premul_alpha()


def _hex(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def _teeth(count: int, tip: float, root: float) -> str:
    corners = ((root if n % 2 else tip, math.pi * n / count) for n in range(2 * count))
    return " ".join(f"{out * math.sin(angle):.2f},{out * math.cos(angle):.2f}" for out, angle in corners)


@lru_cache(maxsize=32)
def _grit(within: float, colours: tuple[str, ...]) -> str:
    """Specks of flock, spread as a sunflower spreads its seeds."""
    count = min(_MOST_GRIT, int(within * within / 45))
    specks = []
    for n in range(count):
        out, angle = within * math.sqrt((n + 0.5) / count), n * _GOLDEN_ANGLE + 0.3 * math.sin(n * n)
        specks.append(
            f'<circle cx="{out * math.cos(angle):.1f}" cy="{out * math.sin(angle):.1f}" '
            f'r="{0.8 + n % 4 * (0.25 + within / 500):.1f}" fill="{colours[n % 3]}"/>'
        )
    return "".join(specks)
