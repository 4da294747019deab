"""A store of painted surfaces that is bounded in bytes."""

from collections import OrderedDict
from collections.abc import Hashable

import pygame

# Counted for each entry beside its pixels, or a great many tiny sprites would escape the bound.
_OVERHEAD = 512


class SpriteCache:
    """Keeps the most recently used surfaces that fit in `limit` bytes, and always the newest."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.held = 0
        self._sprites: OrderedDict[Hashable, pygame.Surface] = OrderedDict()

    def get(self, key: Hashable) -> pygame.Surface | None:
        """The surface kept under `key`, if there is one."""
        sprite = self._sprites.get(key)
        if sprite is not None:
            self._sprites.move_to_end(key)
        return sprite

    def keep(self, key: Hashable, sprite: pygame.Surface) -> pygame.Surface:
        """Store a surface under a new key, and return it."""
        self.held += _weight(sprite)
        while self.held > self.limit and self._sprites:
            self.held -= _weight(self._sprites.popitem(last=False)[1])
        self._sprites[key] = sprite
        return sprite


def _weight(sprite: pygame.Surface) -> int:
    return sprite.get_pitch() * sprite.height + _OVERHEAD
