"""The table's picture at any zoom, by day, by night or in mist."""

import math

import pygame

from game.core.scenario import Scenario
from game.paint.camera import Camera
from game.paint.lettering import Colour
from game.paint.sprite_cache import SpriteCache, bytes_of

FLOOR = (44, 35, 25)
NIGHT_WITHIN = 24.0
"""A visibility of up to so many inches is drawn as night, and a longer one as mist."""

_TILE = 256  # pixels on the screen, roughly


def veil_of(scenario: Scenario) -> tuple[Colour, float]:
    """The colour that the scenario's night or mist draws everything towards, and how far."""
    if scenario.visibility is None:
        return (0, 0, 0), 0.0
    return ((12, 20, 62), 0.59) if scenario.visibility <= NIGHT_WITHIN else ((205, 212, 216), 0.41)


def weathered(drawn: pygame.Surface, veil: tuple[Colour, float]) -> pygame.Surface:
    """A copy of the table's picture, under the veil."""
    picture = pygame.Surface(drawn.size, depth=32)
    picture.blit(drawn, (0, 0))
    if veil[1]:
        film = pygame.Surface(picture.size, depth=32)
        film.fill(veil[0])
        film.set_alpha(round(255 * veil[1]))
        picture.blit(film, (0, 0))
    return picture


class Backdrop:
    """Draws a picture of the table through a camera. It scales it in tiles and keeps them, so panning is cheap."""

    def __init__(self, picture: pygame.Surface) -> None:
        self._halvings = [picture]
        while min(self._halvings[-1].size) >= 256:
            self._halvings.append(pygame.transform.smoothscale_by(self._halvings[-1], 0.5))
        self._tiles = SpriteCache(96 * 2**20, bytes_of)

    def thumbnail(self, size: tuple[int, int]) -> pygame.Surface:
        """The whole table at that size. The surface is shared."""
        return self._tiles.get(size) or self._tiles.keep(size, pygame.transform.smoothscale(self._at(size[0]), size))

    def paint(self, surface: pygame.Surface, camera: Camera) -> None:
        width, height = (max(1, round(length * camera.scale)) for length in camera.table)
        table = pygame.Rect(camera.origin, (width, height))
        if not table.contains(camera.frame):
            surface.fill(FLOOR, camera.frame)
        source = self._at(width)
        shown = camera.frame.clip(table).move(-table.x, -table.y)
        for across in _spans(source.width, width, shown.left, shown.right):
            for down in _spans(source.height, height, shown.top, shown.bottom):
                key = (width, height, across, down)
                tile = self._tiles.get(key) or self._tiles.keep(key, _cut(source, across, down))
                surface.blit(tile, (table.x + across[2], table.y + down[2]))

    def _at(self, width: int) -> pygame.Surface:
        return next((each for each in reversed(self._halvings) if each.width >= width), self._halvings[0])


_Span = tuple[int, int, int, int]
"""Along one axis: a tile's start and length in the source, and its start and length on the screen."""


def _spans(source: int, screen: int, low: int, high: int) -> list[_Span]:
    ratio = screen / source
    step = max(1, round(_TILE / ratio))
    spans = []
    for start in range(int(low / ratio) // step * step, min(source, math.ceil(high / ratio)), step):
        end = min(start + step, source)
        first, length = round(start * ratio), round(end * ratio) - round(start * ratio)
        # When it enlarges, smoothscale ends on the last pixel's near edge: one more hides the seam.
        more = length > end - start + 1 and end < source
        spans.append((start, end - start + more, first, length))
    return spans


def _cut(source: pygame.Surface, across: _Span, down: _Span) -> pygame.Surface:
    part = source.subsurface((across[0], down[0], across[1], down[1]))
    return pygame.transform.smoothscale(part, (across[3], down[3]))
