"""What missions leave on the table: loads that lie about, and zones that burn."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache

import pygame

from game.core.geometry import Point
from game.paint import strokes
from game.paint.camera import Camera
from game.paint.drawings import badge

_FLAMES = ((200, 62, 22), (250, 150, 40), (255, 232, 150))
_MOST_FIRES = 48
_SQUARE_INCHES_A_FIRE = 3.0
_LARGEST = 90  # pixels of radius


def paint_loads(surface: pygame.Surface, camera: Camera, places: Sequence[Point]) -> None:
    sack = badge("laden", min(max(round(1.05 * camera.scale), 11), 2 * _LARGEST))
    for place in sorted(places, key=lambda at: at[1]):
        strokes.stamp(surface, sack, camera.pixel(place))


def paint_fire(surface: pygame.Surface, camera: Camera, outline: tuple[Point, ...]) -> None:
    """Scorched ground, with flames on it and their smoke above."""
    strokes.wash(surface, (34, 24, 20, 110), [camera.pixel(corner) for corner in outline])
    fires = [(camera.pixel(at), min(size * camera.scale, _LARGEST), lean) for at, size, lean in _fires(outline)]
    for (x, y), size, _ in fires:
        for rise in range(1, 5):
            grey = 58 + 22 * rise
            puff = strokes.disc(max(2, round(size * (0.5 + 0.2 * rise))), (grey, grey - 4, grey - 6, 84 - 12 * rise))
            strokes.stamp(surface, puff, (x + 0.14 * size * rise * rise, y - size * (0.9 + 0.85 * rise)))
    for (x, y), size, lean in fires:
        for colour, part in zip(_FLAMES, (1.0, 0.68, 0.36), strict=True):
            pygame.draw.polygon(surface, colour, _tongue(x, y, size * part, lean))


def _tongue(x: float, y: float, size: float, lean: float) -> list[Point]:
    """A drop with its tip bent over."""
    points = []
    for step in range(16):
        angle = math.tau * step / 16
        height = (1 + math.cos(angle)) / 2
        across = 0.62 * math.sin(angle) * math.sin(angle / 2) ** 1.5 + lean * height * height
        points.append((x + size * across, y - 1.7 * size * height))
    return points


@lru_cache(maxsize=32)
def _fires(outline: tuple[Point, ...]) -> list[tuple[Point, float, float]]:
    """The place, size and lean of each, from the back forwards. They are the same in every picture."""
    xs, ys = zip(*outline, strict=True)
    dice, box = random.Random(0), (min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    count = min(math.ceil(box[2] * box[3] / _SQUARE_INCHES_A_FIRE), _MOST_FIRES)
    places = ((box[0] + box[2] * dice.random(), box[1] + box[3] * dice.random()) for _ in range(count))
    inside = sorted((at for at in places if _is_inside(outline, at)), key=lambda at: at[1])
    return [(at, dice.uniform(0.55, 1.15), dice.uniform(-0.1, 0.45)) for at in inside]


def _is_inside(outline: Sequence[Point], at: Point) -> bool:
    edges = (
        (a, b) for a, b in zip(outline, (*outline[1:], outline[0]), strict=True) if (a[1] > at[1]) != (b[1] > at[1])
    )
    return sum(at[0] < a[0] + (at[1] - a[1]) / (b[1] - a[1]) * (b[0] - a[0]) for a, b in edges) % 2 == 1
