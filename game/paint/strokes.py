"""Smooth lines, rings, washes and plates, in pixels."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame

from game.core.geometry import Point
from game.paint.lettering import Colour, letter

Tint = Colour | tuple[int, int, int, int]

INK: Colour = (24, 22, 18)
CREAM: Colour = (243, 236, 218)

_SHADOW: Colour = (40, 34, 26)
_MOST_DASHES = 720


def line(surface: pygame.Surface, colour: Colour, points: Sequence[Point], width: float) -> None:
    """Straight strokes through the points, with round joints."""
    clip = surface.get_clip().inflate(4 * width, 4 * width)
    for start, end in pairwise(points):
        if clip.clipline(start, end) and math.dist(start, end) > 0.1:
            pygame.draw.aaline(surface, colour, start, end, max(1, round(width)))
    if width >= 3:
        for joint in points[1:-1]:
            pygame.draw.aacircle(surface, colour, joint, width / 2)


def dashed(surface: pygame.Surface, colour: Colour, points: Sequence[Point], width: float, dash: float) -> None:
    for start, end in _dashes(points, dash):
        if surface.get_clip().clipline(start, end):
            _dash(surface, colour, start, end, width)


def dashed_ring(surface: pygame.Surface, colour: Colour, at: Point, radius: float, width: float, dash: float) -> None:
    count = min(max(8, round(math.pi * radius / dash)), _MOST_DASHES)
    step = math.tau / count
    clip = surface.get_clip().inflate(radius * step, radius * step)
    for n in range(count):
        start = (at[0] + radius * math.sin(n * step), at[1] - radius * math.cos(n * step))
        if clip.collidepoint(start):
            end = (at[0] + radius * math.sin((n + 0.55) * step), at[1] - radius * math.cos((n + 0.55) * step))
            _dash(surface, colour, start, end, width)


def arrowhead(surface: pygame.Surface, colour: Colour, tail: Point, tip: Point, size: float) -> None:
    along = pygame.Vector2(tip) - tail
    if along.length_squared() > 0.01:
        along.scale_to_length(size)
        corners = [tip + along * 0.4, tip - along.rotate(32), tip - along * 0.55, tip - along.rotate(-32)]
        pygame.draw.polygon(surface, colour, corners)
        pygame.draw.aalines(surface, colour, True, corners)


def wash(surface: pygame.Surface, tint: Tint, corners: Sequence[Point]) -> None:
    """A polygon that lets what is under it show through."""
    xs, ys = [x for x, _ in corners], [y for _, y in corners]
    box = pygame.Rect(min(xs), min(ys), max(xs) - min(xs) + 2, max(ys) - min(ys) + 2).clip(surface.get_clip())
    if box and len(corners) > 2:
        film = pygame.Surface(box.size, pygame.SRCALPHA)
        pygame.draw.polygon(film, tint, [(x - box.x, y - box.y) for x, y in corners])
        surface.blit(film, box)


@lru_cache(maxsize=128)
def disc(radius: int, fill: Tint, rim: Tint | None = None, width: int = 0) -> pygame.Surface:
    """A disc with a rim, either of which may be see-through. The surface is shared."""
    fine = 3 if radius < 120 else 1
    size = 2 * radius + 2
    large = pygame.Surface((size * fine, size * fine), pygame.SRCALPHA)
    large.fill((*(rim or fill)[:3], 0))
    pygame.draw.circle(large, rim or fill, large.get_rect().center, radius * fine)
    pygame.draw.circle(large, fill, large.get_rect().center, (radius - width) * fine)
    return pygame.transform.smoothscale(large, (size, size))


@lru_cache(maxsize=64)
def chevron(size: int, colour: Colour, facing: int) -> pygame.Surface:
    """A small arrow in a square, pointing so many degrees clockwise from up. The surface is shared."""
    large = pygame.Surface((8 * size, 8 * size), pygame.SRCALPHA)
    large.fill((*colour, 0))
    corners = ((0, -2.4), (3.6, 1.2), (2.5, 2.3), (0, -0.2), (-2.5, 2.3), (-3.6, 1.2))
    pygame.draw.polygon(
        large, colour, [pygame.Vector2(c).rotate(facing) * size + large.get_rect().center for c in corners]
    )
    return pygame.transform.smoothscale(large, (size, size))


def stamp(surface: pygame.Surface, sprite: pygame.Surface, at: Point) -> None:
    """Lay a sprite down by its centre."""
    surface.blit(sprite, (round(at[0]) - sprite.width // 2, round(at[1]) - sprite.height // 2))


def slab(surface: pygame.Surface, box: pygame.Rect, colour: Colour, radius: int) -> None:
    """A rectangle with smooth, round corners."""
    radius = min(radius, box.width // 2, box.height // 2)
    clip = surface.get_clip()
    # `fill` shifts a rectangle that starts off the surface, where it should cut it.
    surface.fill(colour, box.inflate(0, -2 * radius).clip(clip))
    if radius > 0:
        for top in (box.top, box.bottom - radius):
            surface.fill(colour, pygame.Rect(box.x + radius, top, box.width - 2 * radius, radius).clip(clip))
        round_ = disc(radius, colour)
        for x, left in ((box.left, 1), (box.right - radius, radius + 1)):
            for y, top in ((box.top, 1), (box.bottom - radius, radius + 1)):
                surface.blit(round_, (x, y), (left, top, radius, radius))


@lru_cache(maxsize=256)
def tag(text: str, pixels: int, colour: Colour = CREAM, ground: Colour = INK) -> pygame.Surface:
    """A few words on a plate, to be read over any terrain. The surface is shared."""
    words = letter(text, pixels, colour, True)
    plate = pygame.Surface((words.width + round(1.3 * pixels), round(1.65 * pixels)), pygame.SRCALPHA)
    slab(plate, plate.get_rect(), ground, plate.height // 2)
    plate.fill((255, 255, 255, 232), special_flags=pygame.BLEND_RGBA_MULT)
    plate.blit(words, words.get_rect(center=plate.get_rect().center))
    return plate


def _dash(surface: pygame.Surface, colour: Colour, start: Point, end: Point, width: float) -> None:
    """With a dark edge, so that it shows on any ground by its lightness alone, whatever colours an eye can tell."""
    pixels = max(1, round(width))
    pygame.draw.aaline(surface, _SHADOW, start, end, pixels + 2)
    pygame.draw.aaline(surface, colour, start, end, pixels)


def _dashes(points: Sequence[Point], dash: float) -> Iterator[tuple[Point, Point]]:
    dash = max(dash, sum(math.dist(a, b) for a, b in pairwise(points)) / (2 * _MOST_DASHES), 1)
    at = 0.0
    for (ax, ay), (bx, by) in pairwise(points):
        length = math.hypot(bx - ax, by - ay)
        while at < length:
            start, end = at / length, min(at + dash, length) / length
            yield (ax + (bx - ax) * start, ay + (by - ay) * start), (ax + (bx - ax) * end, ay + (by - ay) * end)
            at += 1.9 * dash
        at -= length
