"""Terrain drawn from the rules' own cells, for an open table or a map whose art is gone."""

import numpy as np
import PIL.Image
import PIL.ImageChops
import PIL.ImageFilter
import pygame
from numpy.typing import NDArray
from PIL.Image import Resampling

from game.core.terrain import CELL, Ground, Terrain

COLOURS = {
    Ground.OPEN: (112, 146, 78),
    Ground.ROAD: (184, 160, 116),
    Ground.ROUGH: (140, 134, 88),
    Ground.FORD: (126, 170, 178),
    Ground.WOODS: (54, 98, 54),
    Ground.HEDGE: (42, 80, 40),
    Ground.WATER: (62, 116, 160),
    Ground.WALL: (142, 138, 132),
}

LONGEST_SIDE = 2_400
FINEST = 24
"""Pixels to the inch."""

# How strongly each kind is mottled, and the size of its blotches in inches.
_GRAIN = {
    Ground.OPEN: (0.05, 0.2),
    Ground.ROAD: (0.05, 0.15),
    Ground.ROUGH: (0.17, 0.25),
    Ground.FORD: (0.1, 0.25),
    Ground.WOODS: (0.3, 0.6),
    Ground.HEDGE: (0.3, 0.2),
    Ground.WATER: (0.05, 0.7),
    Ground.WALL: (0.14, 0.3),
}
_STANDING = (Ground.WOODS, Ground.HEDGE, Ground.WALL)
_PATCH = 512

Picture = PIL.Image.Image
Size = tuple[int, int]


def plain_picture(terrain: Terrain) -> pygame.Surface:
    """The whole table, at most LONGEST_SIDE pixels a side. The same terrain always gives the same picture."""
    scale = min(FINEST, LONGEST_SIDE / max(terrain.width, terrain.height))
    size = max(round(terrain.width * scale), 1), max(round(terrain.height * scale), 1)
    picture = _texture(Ground.OPEN, size, scale)
    _shade_meadows(picture, terrain)
    for kind in Ground:
        if kind != Ground.OPEN and (cells := terrain.ground == kind).any():
            _lay(picture, kind, _mask(cells, terrain, size, square=kind == Ground.WALL), scale)
    _shade_hills(picture, terrain, scale)
    surface = pygame.Surface(size)
    surface.blit(pygame.image.frombuffer(picture.tobytes(), size, "RGB"))
    return surface


def _texture(kind: Ground, size: Size, scale: float) -> Picture:
    """A patch of mottled colour that joins itself on every side, repeated."""
    strength, blotch = _GRAIN[kind]
    random = np.random.default_rng(int(kind))
    light = 1 + strength * _noise(random, max(blotch * scale, 2)) + 0.025 * random.standard_normal((_PATCH, _PATCH))
    patch = PIL.Image.fromarray(np.clip(light[..., np.newaxis] * COLOURS[kind], 0, 255).astype(np.uint8))
    picture = PIL.Image.new("RGB", size)
    for top in range(0, size[1], _PATCH):
        for left in range(0, size[0], _PATCH):
            picture.paste(patch, (left, top))
    return picture


def _noise(random: np.random.Generator, blotch: float) -> NDArray[np.float32]:
    count = max(round(_PATCH / blotch), 2)
    knots = PIL.Image.fromarray(np.pad(random.uniform(-1, 1, (count, count)).astype(np.float32), 2, "wrap"))
    return np.asarray(knots.resize((_PATCH, _PATCH), Resampling.BICUBIC, (2, 2, count + 2, count + 2)))


def _shade_meadows(picture: Picture, terrain: Terrain) -> None:
    """Broad patches of drier grass, which hide the texture's repeat."""
    knots = np.random.default_rng(0).integers(0, 80, (int(terrain.height / 7) + 2, int(terrain.width / 7) + 2))
    picture.paste((146, 158, 84), mask=PIL.Image.fromarray(knots.astype(np.uint8)).resize(picture.size))


def _mask(cells: NDArray[np.bool_], terrain: Terrain, size: Size, square: bool = False) -> Picture:
    """The cells at the picture's size, their corners rounded unless they are masonry."""
    mask = PIL.Image.fromarray(cells.astype(np.uint8) * 255)
    box = (0, 0, min(terrain.width / CELL, mask.width), min(terrain.height / CELL, mask.height))
    if square or mask.width > size[0]:
        return mask.resize(size, Resampling.BOX, box)
    # Blurring smooths the cells' staircase. The cells themselves are kept at half strength, so a thin line survives.
    mask = PIL.ImageChops.lighter(mask.filter(PIL.ImageFilter.GaussianBlur(0.9)), _faint(mask, 0.55))
    return mask.resize(size, Resampling.BICUBIC, box).point(lambda level: min(max((level - 96) * 10, 0), 255))


def _lay(picture: Picture, kind: Ground, mask: Picture, scale: float) -> None:
    """One kind of ground, with a darker rim, and a shadow if it stands up."""
    reach = max(round(scale * 0.2), 1)
    box = mask.getbbox()
    if box is None:
        return
    part = mask.crop(box)
    if kind in _STANDING:
        picture.paste((20, 30, 16), (box[0] + reach, box[1] + reach, box[2] + reach, box[3] + reach), _faint(part, 0.4))
    picture.paste(_texture(kind, part.size, scale), box, part)
    inner = mask.filter(PIL.ImageFilter.BoxBlur(reach / 2)).crop(box)
    rim = PIL.Image.composite(inner.point(lambda level: min(255 - level, 110)), PIL.Image.new("L", part.size), part)
    picture.paste(tuple(channel // 2 for channel in COLOURS[kind]), box, rim)


def _shade_hills(picture: Picture, terrain: Terrain, scale: float) -> None:
    """Each step up is paler, and throws a shadow to the south-east."""
    levels = np.unique(terrain.elevation)[1:]
    reach = max(round(scale * 0.25), 1)
    for level in levels[:: len(levels) // 8 + 1]:
        mask = _mask(terrain.elevation >= level, terrain, picture.size)
        if (box := mask.getbbox()) is None:
            continue
        box = (box[0] - reach, box[1] - reach, box[2] + 2 * reach, box[3] + 2 * reach)
        part = mask.crop(box)
        shadow = PIL.ImageChops.offset(part, reach // 2).filter(PIL.ImageFilter.BoxBlur(reach))
        shadow.paste(0, mask=part)
        picture.paste((38, 44, 22), box, _faint(shadow, 0.7))
        picture.paste((236, 228, 160), box, _faint(part, 0.14))


def _faint(mask: Picture, share: float) -> Picture:
    return mask.point(lambda level: round(level * share))
