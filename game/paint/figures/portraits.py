"""A squad's miniatures as a small picture, for a card or a list."""

import math
from functools import lru_cache

import pygame
from PIL import Image

from game.core.view import Model
from game.paint.figures.bases import base
from game.paint.figures.stands import members, natural_radius, stature, traits_of
from game.paint.livery import Livery
from game.paint.models.sprites import SPRITES, stance_of

_MOST_MODELS = 3
_FACING = (112, 248)  # the sides face each other


@lru_cache(maxsize=512)
def portrait(models: tuple[Model, ...], livery: Livery, pixels: int, mark: int = 0) -> pygame.Surface:
    """The models on a base that suits them, in a square `pixels` wide. A few stand for many. The surface is shared."""
    models = models[:: max(1, math.ceil(len(models) / _MOST_MODELS))]
    pixels, radius, facing = max(1, pixels), natural_radius(models), _FACING[livery.side]
    up = stature(models, radius) + 0.3
    scale = pixels / max(up + radius + 0.1, 2.5 * radius)
    x, y = pixels / 2, pixels - (radius + 0.08) * scale
    square = pygame.Surface((pixels, pixels), pygame.SRCALPHA)
    disc = base(livery, mark, radius, scale, traits_of(models).get("base", "grass"))
    laid = [(-math.inf, disc, (x - disc.width / 2, y - disc.height / 2))]
    for figure, *place in members(models, radius, livery, mark, 0):
        across, down = pygame.Vector2(place).rotate(facing) * scale
        sprite = SPRITES.get(figure, stance_of("stand", facing, False), scale)
        laid.append((down, sprite.surface, (x + across + sprite.x, y + down + sprite.y)))
    square.fblits([each[1:] for each in sorted(laid, key=lambda each: each[0])], pygame.BLEND_PREMULTIPLIED)
    straight = Image.frombytes("RGBa", square.size, pygame.image.tobytes(square, "RGBA")).convert("RGBA")
    return pygame.image.frombytes(straight.tobytes(), square.size, "RGBA").convert(square)
