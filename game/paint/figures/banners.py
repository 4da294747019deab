"""A side's colour and emblem as a small flat banner."""

from functools import lru_cache

import numpy as np
import pygame

from game.paint.drawings import emblem_mask
from game.paint.livery import Livery

_FINER = 3  # it is drawn so much larger and then shrunk, since an emblem's mask has hard edges


@lru_cache(maxsize=128)
def banner(livery: Livery, pixels: int) -> pygame.Surface:
    """In a square `pixels` wide. The surface is shared."""
    side = max(4, pixels) * _FINER
    cloth = pygame.Surface((side, side), pygame.SRCALPHA)
    field = np.where(emblem_mask(livery.emblem, side).T[..., None], livery.device, livery.colour)
    pygame.surfarray.pixels3d(cloth)[:] = field
    outline = pygame.Surface((side, side), pygame.SRCALPHA)
    pygame.draw.rect(outline, "white", outline.get_rect(), border_radius=side // 8)
    pygame.surfarray.pixels_alpha(cloth)[:] = pygame.surfarray.array_alpha(outline)
    return pygame.transform.smoothscale(cloth, (side // _FINER, side // _FINER))
