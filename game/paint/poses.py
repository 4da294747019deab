"""Stacking layers into one drawing of a piece's models, standing or fallen."""

import math
from functools import lru_cache
from typing import NamedTuple

from game.core.view import Model
from game.paint.figures import bases
from game.paint.figures.ranks import Footprint, Ranks, draw_up
from game.paint.layers import UNITS_PER_INCH, catalogue, known_key, layer

# More than this many on one base could not be made out, and would be slow to draw.
MOST_MODELS = 100
_MOST_LAYERS = 12
_ELBOW_ROOM = 0.04
_LEAST_DEPTH = 0.72
_HELD = ("weapon/", "shield/")
_MOUNTS = ("horse/", "beast/", "barsoom/thoat")


class Drawing(NamedTuple):
    """SVG elements that face up, and how many inches from the centre they can reach."""

    markup: str
    reach: float


@lru_cache(maxsize=128)
def pose(models: tuple[Model, ...], side: int, radius: float, fallen: bool) -> Drawing:
    """The models as they stand on a base of this radius, or as they lie where it was."""
    stacks = _stacks(models)
    if len(stacks) > 1:
        ranks = draw_up([_footprint(stack) for stack in stacks], radius - 1.3 * bases.rim_width(radius))
    else:
        ranks = Ranks([(0.0, 0.0)] * len(stacks), 1.0)
    parts = [] if fallen else [Drawing(bases.pointer(radius), radius + 0.01)]
    for number, (stack, (x, y)) in enumerate(zip(stacks, ranks.places, strict=True)):
        if fallen:
            parts.append(_moved(_toppled(stack, side), x, y, turn=25 + 137 * number, size=ranks.size))
        else:
            parts.append(_moved(_together([_drawing(key, side) for key in stack]), x, y, size=ranks.size))
    return _together(parts)


def natural_radius(models: tuple[Model, ...]) -> float:
    """The radius of a base that looks right under these models, where no ruleset gives one."""
    footprints = [_footprint(stack) for stack in _stacks(models)]
    if len(footprints) > 1:
        return 0.2 + 0.65 * math.sqrt(sum(width * depth for width, depth in footprints))
    return max([0.5, *(0.2 * (width + depth) + 0.18 for width, depth in footprints)])


def _stacks(models: tuple[Model, ...]) -> list[Model]:
    return [tuple(map(known_key, model[:_MOST_LAYERS])) for model in models[:MOST_MODELS] if model]


def _footprint(stack: Model) -> Footprint:
    """The room that a model needs in a rank. What it holds may overhang its neighbours."""
    layers = [layer(key, 0) for key in [key for key in stack if not key.startswith(_HELD)] or stack]
    width = 2 * max(max(-each.left, each.right) for each in layers)
    depth = 2 * max(max(-each.top, each.bottom) for each in layers)
    return width + _ELBOW_ROOM, max(depth, _LEAST_DEPTH)


def _toppled(stack: Model, side: int) -> Drawing:
    """A casualty: a body lies full length beside its mount, with its gear dropped around it."""
    mounted = any(key.startswith(_MOUNTS) for key in stack)
    mount: list[Drawing] = []
    rider: list[Drawing] = []
    for key in stack:
        drawing = _lying(key, side)
        if key.startswith("weapon/"):
            rider.insert(0, _moved(drawing, 0.06, 0.1, turn=18, size=0.85))
        elif key.startswith("shield/"):
            rider.append(_moved(drawing, -0.1, 0.3, turn=-20, size=0.85))
        elif key.startswith(_MOUNTS):
            mount.append(drawing)
        else:
            rider.append(drawing)
    if mounted and rider:
        return _together([*mount, _moved(_together(rider), -0.5, 0.12, turn=-140)])
    return _together(mount + rider)


def _lying(key: str, side: int) -> Drawing:
    """A layer's fallen form if it has one, without such parts as the hands that held a weapon."""
    fallen = f"fallen/{key}"
    markup, reach = _drawing(fallen if fallen in catalogue("miniatures") else key, side)
    return Drawing(markup.replace('class="standing"', 'display="none"'), reach)


def _drawing(key: str, side: int) -> Drawing:
    found = layer(key, side)
    return Drawing(found.markup, found.reach)


def _together(parts: list[Drawing]) -> Drawing:
    return Drawing("".join(part.markup for part in parts), max((part.reach for part in parts), default=0.0))


def _moved(part: Drawing, x: float, y: float, *, turn: float = 0.0, size: float = 1.0) -> Drawing:
    place = f"translate({x * UNITS_PER_INCH:.2f} {y * UNITS_PER_INCH:.2f}) rotate({turn}) scale({size:.4f})"
    return Drawing(f'<g transform="{place}">{part.markup}</g>', math.hypot(x, y) + part.reach * size)
