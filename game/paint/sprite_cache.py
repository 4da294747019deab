"""A store of pictures that is bounded in bytes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

import pygame

# Counted for each entry beside its pixels, or a great many tiny sprites would escape the bound.
_OVERHEAD = 512

Picture = TypeVar("Picture")


class SpriteCache(Generic[Picture]):
    """Keeps the most recently used pictures that fit in `limit` bytes, and always the newest."""

    def __init__(self, limit: int, weigh: Callable[[Picture], int]) -> None:
        self.limit = limit
        self.held = 0
        self._weigh = weigh
        self._pictures: OrderedDict[Hashable, Picture] = OrderedDict()

    def get(self, key: Hashable) -> Picture | None:
        """The picture kept under `key`, if there is one."""
        picture = self._pictures.get(key)
        if picture is not None:
            self._pictures.move_to_end(key)
        return picture

    def keep(self, key: Hashable, picture: Picture) -> Picture:
        """Store a picture, and return it."""
        if key in self._pictures:
            self.held -= self._weigh(self._pictures.pop(key)) + _OVERHEAD
        self.held += self._weigh(picture) + _OVERHEAD
        while self.held > self.limit and self._pictures:
            self.held -= self._weigh(self._pictures.popitem(last=False)[1]) + _OVERHEAD
        self._pictures[key] = picture
        return picture


def bytes_of(surface: pygame.Surface) -> int:
    return surface.get_pitch() * surface.height
