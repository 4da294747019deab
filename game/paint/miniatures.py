"""Painted miniatures, their badges and their portraits.

Surfaces come from a cache and are shared: copy one before changing it. Call from one thread only.
"""

import math

import pygame

from game.core.view import Model
from game.paint.figures import bases
from game.paint.layers import catalogue, rasterise, rasterise_square, read_layer
from game.paint.poses import Drawing, natural_radius, pose
from game.paint.sprite_cache import SpriteCache

CACHE_BYTES = 128 * 2**20

_ZOOMS_PER_OCTAVE = 32  # so a piece is within 1.1% of its true size
_FACING_STEP = 5
_FACINGS = 360 // _FACING_STEP
_LEAST_SCALE = 1 / 64
_LEAST_RADIUS = 0.1
_COUNTER_BELOW = 4.0  # pixels of radius
_TURN_MASTER_BELOW = 128  # pixels of reach; above it, rasterising afresh is as quick and is sharper
_MOST_REACH = 2048  # pixels
_LIFT_BELOW = 70  # pixels to the inch
_MOST_LIFT = 90  # of 255
_MOST_IN_PORTRAIT = 5
_FAINTEST = 6  # alpha that is worth the cost of blitting
_SHADOW_DROP = 0.035  # inches

_cache = SpriteCache(CACHE_BYTES)


def miniature(
    models: tuple[Model, ...], side: int, radius: float, facing: float, scale: float, *, fallen: bool = False
) -> pygame.Surface:
    """A piece on its base, with its shadow, centred in an alpha surface.

    Each model is a stack of art keys, bottom first. `radius` is in inches, `facing` in degrees clockwise
    from up, and `scale` in pixels to the inch. One model has its natural size; several are drawn up in ranks
    and shrunk to fit. A `fallen` piece has no base, and lies toppled and muted.
    """
    zoom = round(math.log2(scale if scale > _LEAST_SCALE else _LEAST_SCALE) * _ZOOMS_PER_OCTAVE)
    turn = round(facing / _FACING_STEP) % _FACINGS if radius * scale >= _COUNTER_BELOW else -1
    key = (models, side, radius, turn, zoom, fallen)
    sprite = _cache.get(key)
    if sprite is None:
        side, radius, scale = side % 2, max(radius, _LEAST_RADIUS), 2 ** (zoom / _ZOOMS_PER_OCTAVE)
        if turn < 0:
            sprite = _counter(side, radius * scale, fallen)
        else:
            sprite = _piece(models, side, radius, turn * _FACING_STEP, scale, fallen)
        _cache.keep(key, sprite)
    return sprite


def portrait(models: tuple[Model, ...], side: int, pixels: int) -> pygame.Surface:
    """The models on a base that suits them, fitted to a square `pixels` wide. A few stand for many."""
    pixels = max(1, pixels)
    key = ("portrait", models, side, pixels)
    sprite = _cache.get(key)
    if sprite is None:
        sprite = _cache.keep(key, _portrait(models, side % 2, pixels))
    return sprite


def badge(name: str, pixels: int) -> pygame.Surface:
    """The sign of a state, in a square `pixels` wide. An unknown name gets a plain marker."""
    pixels = max(1, pixels)
    key = ("badge", name, pixels)
    sprite = _cache.get(key)
    if sprite is None:
        badges = catalogue("badges")
        art = read_layer(badges.get(name, badges["plain"]), 0)
        sprite = _cache.keep(key, rasterise_square(art.markup, pixels, pixels / (art.right - art.left)))
    return sprite


def _counter(side: int, radius_pixels: float, fallen: bool) -> pygame.Surface:
    size = max(1.5, radius_pixels * (0.7 if fallen else 1.0))
    sprite = rasterise(bases.counter(side, 1.0), 1.3, size)
    return _muted(sprite, 110) if fallen else sprite


def _piece(
    models: tuple[Model, ...], side: int, radius: float, facing: float, scale: float, fallen: bool
) -> pygame.Surface:
    drawing = pose(models, side, radius, fallen)
    scale = min(scale, _MOST_REACH / max(drawing.reach, radius))
    # A large model has broad colours and few outlines for its size, and needs less brightening.
    figures = _lifted(_turned(drawing, facing, scale), scale * max(1.0, radius if len(models) == 1 else 1.0))
    if fallen:
        return _muted(figures, 205)
    return _trimmed(_stacked(_base(side, radius, scale), _shadow(figures, scale), figures))


def _turned(drawing: Drawing, facing: float, scale: float) -> pygame.Surface:
    """Rasterise a drawing. Small ones come in thousands, so they are cut down from a larger master."""
    if drawing.reach * scale >= _TURN_MASTER_BELOW:
        return _trimmed(rasterise(drawing.markup, drawing.reach, scale, facing))
    master_scale = 2 ** (math.ceil(2 * math.log2(2.5 * scale)) / 2)
    key = ("master", hash(drawing), master_scale)
    master = _cache.get(key)
    if master is None:
        master = _cache.keep(key, _trimmed(rasterise(drawing.markup, drawing.reach, master_scale)))
    turned = pygame.transform.rotate(master, -facing)
    # Pad to a whole, even number of final pixels, so that neither the size nor the centre drifts.
    ratio = master_scale / scale
    width, height = (2 * math.ceil(length / ratio / 2) for length in turned.size)
    padded = pygame.Surface((round(width * ratio), round(height * ratio)), pygame.SRCALPHA)
    _blit_centred(padded, turned, pygame.BLEND_RGBA_MAX)
    return _trimmed(pygame.transform.smoothscale(padded, (width, height)))


def _lifted(sprite: pygame.Surface, scale: float) -> pygame.Surface:
    """Brighten a small sprite in place: outlines finer than a pixel would otherwise muddy its colours."""
    gain = min(_MOST_LIFT, round(2 * (_LIFT_BELOW - scale)))
    if gain > 0:
        sprite.blit(_tinted(sprite.copy(), (gain, gain, gain, 0)), (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    return sprite


def _tinted(sprite: pygame.Surface, tint: tuple[int, int, int, int]) -> pygame.Surface:
    sprite.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
    return sprite


def _base(side: int, radius: float, scale: float) -> pygame.Surface:
    key = ("base", side, radius, scale)
    sprite = _cache.get(key)
    if sprite is None:
        disc = rasterise(bases.base(side, radius, scale), radius + 0.04 + 1 / scale, scale)
        sprite = _cache.keep(key, _trimmed(_stacked(_shadow(disc, scale), disc)))
    return sprite


def _shadow(sprite: pygame.Surface, scale: float) -> pygame.Surface:
    """A soft shadow that falls down and to the right, on a larger surface with the same centre."""
    drop = max(1, round(_SHADOW_DROP * scale))
    size = (sprite.width + 6 * drop, sprite.height + 6 * drop)
    shadow = pygame.Surface(size, pygame.SRCALPHA)
    shadow.blit(sprite, (4 * drop, 4 * drop), special_flags=pygame.BLEND_RGBA_MAX)
    # Shrinking and stretching blurs at a fraction of the cost of a true blur.
    blur = 1.5 * drop
    small = pygame.transform.smoothscale(shadow, (round(size[0] / blur), round(size[1] / blur)))
    return pygame.transform.smoothscale(_tinted(small, (0, 0, 0, 125)), size)


def _muted(sprite: pygame.Surface, opacity: int) -> pygame.Surface:
    """Drain most of the colour and some of the light from a sprite, in place."""
    grey = _tinted(pygame.transform.grayscale(sprite), (108, 102, 94, 0))
    _tinted(sprite, (100, 100, 100, opacity)).blit(grey, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    return sprite


def _portrait(models: tuple[Model, ...], side: int, pixels: int) -> pygame.Surface:
    models = models[:: max(1, math.ceil(len(models) / _MOST_IN_PORTRAIT))]
    radius = natural_radius(models)
    scale = pixels / radius
    piece = _piece(models, side, radius, 45 if len(models) == 1 else 0, scale, fallen=False)
    piece = piece.subsurface(piece.get_bounding_rect(_FAINTEST))
    fitted = piece.get_rect().fit((0, 0, pixels, pixels))
    fitted.size = (max(1, fitted.width), max(1, fitted.height))
    square = pygame.Surface((pixels, pixels), pygame.SRCALPHA)
    square.blit(pygame.transform.smoothscale(piece, fitted.size), fitted)
    return square


def _trimmed(sprite: pygame.Surface) -> pygame.Surface:
    """Cut away empty margins equally from opposite sides, so that the centre stays where it is."""
    used = sprite.get_bounding_rect(_FAINTEST)
    across = min(used.left, sprite.width - used.right, sprite.width // 2 - 1)
    down = min(used.top, sprite.height - used.bottom, sprite.height // 2 - 1)
    return sprite.subsurface(sprite.get_rect().inflate(-2 * across, -2 * down)).copy()


def _stacked(*sprites: pygame.Surface) -> pygame.Surface:
    """Lay sprites over one another, centre on centre."""
    size = (max(each.width for each in sprites), max(each.height for each in sprites))
    stack = pygame.Surface(size, pygame.SRCALPHA)
    for sprite in sprites:
        _blit_centred(stack, sprite)
    return stack


def _blit_centred(target: pygame.Surface, sprite: pygame.Surface, blend: int = 0) -> None:
    corner = ((target.width - sprite.width) // 2, (target.height - sprite.height) // 2)
    target.blit(sprite, corner, special_flags=blend)
