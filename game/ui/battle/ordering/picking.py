"""Which figure the mouse means, when it is not on a base."""

import math

from pygame import FRect

from game.core.geometry import Point
from game.core.view import Piece
from game.ui.battle.match_worker import Snapshot
from game.ui.viewport.viewport import Viewport

_NEAR = 14  # units from a base's edge that still mean it
_LEAST_NEAR = 0.5  # inches: closer than that, no figure could stand


class Picker:
    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._name: tuple[FRect, int] | None = None

    def named(self, position: Snapshot, at: Point) -> Piece | None:
        """The nearest figure of the squad whose name is at a place on the table."""
        # Names give way to the odds that pointing at one brings up, so the last is remembered until it is left.
        if not (self._name and self._name[0].collidepoint(at)):
            self._name = next((name for name in self._names() if name[0].collidepoint(at)), None)
        figures = position.squads.get(self._name[1], ()) if self._name else ()
        return min(figures, key=lambda piece: _gap(piece, at), default=None)

    def enemy_near(self, position: Snapshot, at: Point) -> Piece | None:
        """The enemy whose base is just missed, as between two files."""
        near = max(_LEAST_NEAR, self._viewport.inches((_NEAR, 0))[0] - self._viewport.inches((0, 0))[0])
        enemies = (piece for squad in position.squads.values() if squad[0].side != position.side for piece in squad)
        close = (piece for piece in enemies if abs(piece.x - at[0]) <= piece.radius + near)
        nearest = min(close, key=lambda piece: _gap(piece, at), default=None)
        return nearest if nearest and _gap(nearest, at) <= near else None

    def forget(self) -> None:
        self._name = None

    def _names(self) -> list[tuple[FRect, int]]:
        names, inches = [], self._viewport.camera.inches
        for mark, box in self._viewport.labels:
            if mark.shape == "label" and mark.tone == "faint" and mark.squad is not None:
                (left, top), (right, bottom) = inches(box.topleft), inches(box.bottomright)
                names.append((FRect(left, top, right - left, bottom - top), mark.squad))
        return names


def _gap(piece: Piece, at: Point) -> float:
    return math.dist((piece.x, piece.y), at) - piece.radius
