"""Which part of the table is shown, and how large."""

from collections.abc import Sequence

import pygame

from game.core.geometry import Point

_CLOSEST = 160.0  # pixels to the inch, in a frame 1,000 pixels high
_LOOSEST = 0.9  # of the scale that shows the whole table


class Camera:
    """Maps inches on a table to pixels in a frame. It never strays off the table."""

    def __init__(self, table: Point, frame: pygame.Rect) -> None:
        self.table = table
        self.frame = frame.copy()
        self.scale = self.whole
        """Pixels to the inch."""
        self.centre: Point = (table[0] / 2, table[1] / 2)
        self.plan = False
        """Whether what stands on the table is seen from straight above, as the ground always is."""

    @property
    def whole(self) -> float:
        """The scale at which the whole table just fits."""
        return min(max(self.frame.width, 1) / self.table[0], max(self.frame.height, 1) / self.table[1])

    @property
    def origin(self) -> tuple[int, int]:
        """The pixel of the table's top left corner. It is whole, so that ground and pieces pan as one."""
        return (
            round(self.frame.centerx - self.centre[0] * self.scale),
            round(self.frame.centery - self.centre[1] * self.scale),
        )

    def pixel(self, point: Point) -> Point:
        left, top = self.origin
        return left + point[0] * self.scale, top + point[1] * self.scale

    def inches(self, pixel: Point) -> Point:
        left, top = self.origin
        return (pixel[0] - left) / self.scale, (pixel[1] - top) / self.scale

    def shown(self) -> pygame.FRect:
        """The frame, in inches."""
        return pygame.FRect(self.inches(self.frame.topleft), (self.frame.w / self.scale, self.frame.h / self.scale))

    def reframe(self, frame: pygame.Rect) -> None:
        """Show as much of the table as before, in another frame."""
        if frame != self.frame:
            closeness = self.scale / self.whole
            self.frame = frame.copy()
            self.look(self.centre, closeness * self.whole)

    def look(self, centre: Point, scale: float | None = None) -> None:
        if scale is not None:
            closest = max(_CLOSEST * self.frame.height / 1000, self.whole)
            self.scale = min(max(scale, _LOOSEST * self.whole), closest)
        self.centre = (
            _held(centre[0], self.frame.width / self.scale, self.table[0]),
            _held(centre[1], self.frame.height / self.scale, self.table[1]),
        )

    def pan(self, across: float, down: float) -> None:
        """Move the view by so many pixels."""
        self.look((self.centre[0] + across / self.scale, self.centre[1] + down / self.scale))

    def zoom(self, factor: float, pixel: Point) -> None:
        """Come closer by `factor`, keeping what is under that pixel where it is."""
        x, y = self.inches(pixel)
        self.look(self.centre, self.scale * factor)
        self.look((x - (pixel[0] - self.frame.centerx) / self.scale, y - (pixel[1] - self.frame.centery) / self.scale))

    def fit(self, points: Sequence[Point] = (), margin: float = 6.0) -> None:
        """Show all these points with a margin of inches round them, or else the whole table."""
        if not points:
            self.look(self.centre, self.whole)
            return
        xs, ys = [x for x, _ in points], [y for _, y in points]
        width, height = max(xs) - min(xs), max(ys) - min(ys)
        roomy, tight = (min(self.frame.w / (width + gap), self.frame.h / (height + gap)) for gap in (2 * margin, 5))
        # The margin gives way, if that fills the frame with table.
        filling = max(self.frame.width / self.table[0], self.frame.height / self.table[1])
        scale = max(roomy, min(filling, tight), self.whole)
        self.look(((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2), scale)


def _held(centre: float, shown: float, length: float) -> float:
    return length / 2 if shown >= length else min(max(centre, shown / 2), length - shown / 2)
