"""Choosing what the camera should show of a fight, and moving it there."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame

from game.core.geometry import Point
from game.paint.camera import Camera

_MARGIN = 4.0  # inches round the fighting
_MOST_OF_IT = 0.7
_HARM = 4  # misses that weigh as much as one hit
_WORTH_ZOOMING = 1.25
_ZOOM_STEP = 2**0.25  # in one frame. Each new scale is costly to draw, so there are few


class Framing(NamedTuple):
    """A place in the middle of the frame, and the pixels to an inch."""

    centre: Point
    scale: float

    def shown(self, frame: pygame.Rect) -> pygame.FRect:
        return pygame.FRect(0, 0, frame.width / self.scale, frame.height / self.scale).move_to(center=self.centre)

    def approach(self, camera: Camera, part: float) -> bool:
        """Move the camera that part of the way here. Returns whether it has moved."""
        (x, y), scale = camera.centre, camera.scale
        steps = abs(math.log(self.scale / scale, _ZOOM_STEP))
        part = max(part, 1 / max(steps, 1) if steps > 1e-6 else 0)
        closer = self.scale if part == 1 or steps <= 1e-6 else scale * (self.scale / scale) ** part
        camera.look((x + (self.centre[0] - x) * part, y + (self.centre[1] - y) * part), closer)
        return camera.scale != scale or math.dist((x, y), camera.centre) * scale >= 0.3


def close_up(attacks: Sequence[tuple[Point, bool]], camera: Camera, home: Framing, closest: float) -> Framing | None:
    """The closest view, up to `closest`, that shows most of what the attacks do. None if `home` does about as well."""
    if not attacks:
        return None
    places, weights = np.array([place for place, _ in attacks]), np.array([_HARM if harm else 1 for _, harm in attacks])
    scale = max(closest, home.scale)
    while scale >= home.scale * _WORTH_ZOOMING:
        room = np.array(camera.frame.size) / scale - 2 * _MARGIN
        # Each window that has one place on its left edge and another, of a few, on its top.
        across, down = (places[None, :, axis] - places[:: 1 + len(places) // 24, None, axis] for axis in (0, 1))
        inside = ((across >= 0) & (across <= room[0]))[:, None] & ((down >= 0) & (down <= room[1]))[None]
        best = inside.reshape(-1, len(places))[np.argmax(inside @ weights)]
        if weights[best].sum() >= _MOST_OF_IT * weights.sum():
            x, y = ((places[best].min(axis=0) + places[best].max(axis=0)) / 2).tolist()
            return Framing((x, y - 0.5), scale)
        scale /= _WORTH_ZOOMING
    return None
