"""The bases that pieces stand on, as SVG: side 0 has a smooth rim, and side 1 a toothed one."""

import math

from game.paint.layers import UNITS_PER_INCH, in_livery

_INK = "#17120f"
_CREAM = "#fff3d6"
_GRADIENTS = (
    '<defs><linearGradient id="rim" x1="15%" y1="10%" x2="80%" y2="100%">'
    '<stop offset="0" stop-color="#ff80ff"/><stop offset="0.3" stop-color="#ff00ff"/>'
    '<stop offset="0.8" stop-color="#ff00ff"/><stop offset="1" stop-color="#800080"/></linearGradient>'
    '<radialGradient id="earth" cx="42%" cy="40%" r="62%">'
    '<stop offset="0" stop-color="#625f44"/><stop offset="1" stop-color="#3d3c2d"/></radialGradient></defs>'
)
_GRIT = ("#85805a", "#30301f", "#667a3e")
_GRIT_FROM = 40  # pixels to the inch
_MOST_GRIT = 240
_LEAST_RIM_PIXELS = 2.6
_MOST_TEETH = 60
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def rim_width(radius: float) -> float:
    """The width in inches of the painted rim of a base."""
    return min(0.07 + 0.045 * radius, 0.3 * radius)


def base(side: int, radius: float, scale: float) -> str:
    """A base in the side's livery, to be seen at `scale` pixels to the inch.

    It is never turned, so that its light falls from the top left.
    """
    outer = radius * UNITS_PER_INCH - 1
    rim = max(rim_width(radius), min(_LEAST_RIM_PIXELS / scale, 0.4 * radius)) * UNITS_PER_INCH
    paint = f'fill="url(#rim)" stroke="{_INK}" stroke-width="2" stroke-linejoin="round"'
    if side == 0:
        inner = outer - rim
        edge = f'<circle r="{outer:.2f}" {paint}/>'
    else:
        inner = outer - 1.25 * rim
        teeth = min(_MOST_TEETH, 4 * round(0.42 * outer / rim + 1))
        edge = (
            f'<polygon points="{_teeth(teeth, outer + 0.3 * rim, outer - 0.62 * rim)}" {paint}/>'
            f'<circle r="{inner + 0.2 * rim:.2f}" fill="{_CREAM}"/>'
        )
    ground = f'<circle r="{inner:.2f}" fill="url(#earth)" stroke="{_INK}" stroke-width="1"/>'
    return in_livery(_GRADIENTS + edge, side) + ground + (_grit(inner - 3) if scale >= _GRIT_FROM else "")


def pointer(radius: float) -> str:
    """The arrowhead on the rim that shows which way a piece faces."""
    tip, size = radius * UNITS_PER_INCH, rim_width(radius) * UNITS_PER_INCH
    return (
        f'<path d="M0 {-tip:.2f}l{size:.2f} {1.4 * size:.2f}h{-2 * size:.2f}z" fill="#ffffff" '
        f'stroke="{_INK}" stroke-width="1.5" stroke-linejoin="round"/>'
    )


def counter(side: int, radius: float) -> str:
    """What stands for a piece that is too small to make out: a disc for side 0, a diamond for side 1."""
    size = radius * UNITS_PER_INCH
    paint = f'stroke="{_INK}" stroke-width="{0.24 * size:.2f}" stroke-linejoin="round" fill="#ff00ff"'
    if side == 0:
        return in_livery(f'<circle r="{0.92 * size:.2f}" {paint}/>', side)
    shape = f'<polygon points="{_teeth(2, 1.15 * size, 1.15 * size)}" {paint}/>'
    return in_livery(shape + f'<circle r="{0.36 * size:.2f}" fill="{_CREAM}"/>', side)


def _teeth(count: int, tip: float, root: float) -> str:
    corners = ((root if n % 2 else tip, math.pi * n / count) for n in range(2 * count))
    return " ".join(f"{out * math.sin(angle):.2f},{out * math.cos(angle):.2f}" for out, angle in corners)


def _grit(within: float) -> str:
    """Specks of flock, spread as a sunflower spreads its seeds."""
    count = min(_MOST_GRIT, int(within * within / 45))
    specks = []
    for n in range(count):
        out, angle = within * math.sqrt((n + 0.5) / count), n * _GOLDEN_ANGLE + 0.3 * math.sin(n * n)
        specks.append(
            f'<circle cx="{out * math.cos(angle):.1f}" cy="{out * math.sin(angle):.1f}" '
            f'r="{0.8 + n % 4 * (0.25 + within / 500):.1f}" fill="{_GRIT[n % 3]}"/>'
        )
    return "".join(specks)
