"""A column that is taller than its box."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.inputs import LEFT, Pointer

_NOTCH = 56
GUTTER = 10


class Scroll:
    """Remembers how far a column is scrolled. A screen keeps one for each."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.offset = 0.0
        self._length = 0.0
        self._box = FRect()

    def draw(self, canvas: Canvas, box: FRect, content: Callable[[FRect], float], keys: bool = False) -> None:
        """`content` draws downwards from the top of the box that it is given, and returns the y where it ended."""
        self._box = box
        self.move(0)
        canvas.spot(self.name, box, wheel=lambda notches: self.move(-notches * _NOTCH), smooth=True)
        long = self._length > box.height
        inner = FRect(box.x, box.y - self.offset, box.width - GUTTER * long, box.height)
        with canvas.clipped(box):
            length = content(inner) - inner.y
        # The bar and the offset were worked out from the last frame's length.
        if (length > box.height) != long or self.offset > max(0.0, length - box.height) + 0.5:
            canvas.stale = True
        self._length = length
        if long:
            self._bar(canvas, box)
        if keys:
            for names, by in (("up", -_NOTCH), ("down", _NOTCH), ("page up", -box.h), ("page down", box.h)):
                canvas.key(names, partial(self.move, 0.9 * by))

    def rows(
        self, canvas: Canvas, box: FRect, labels: Sequence[str], chosen: int | None, pick: Callable[[int], object]
    ) -> None:
        """A list of plain lines, of which one may be chosen. Their spots are named `name: number`."""

        def content(inner: FRect) -> float:
            for n, label in enumerate(labels):
                row = FRect(inner.x, inner.y + 30 * n, inner.width, 28)
                if canvas.shows(row):
                    if canvas.spot(f"{self.name}: {n}", row, partial(pick, n)) or n == chosen:
                        canvas.panel(row, theme.RAISED, 5, theme.GOLD if n == chosen else None)
                    canvas.text(label, (row.x + 10, row.centery), anchor="midleft", width=row.width - 20)
            return inner.y + 30 * len(labels)

        self.draw(canvas, box, content)

    def move(self, by: float) -> None:
        self.offset = max(0.0, min(self.offset + by, self._length - self._box.height))

    def reveal(self, top: float, bottom: float) -> None:
        """Scroll just far enough to show that stretch of the column."""
        self.offset = max(0.0, min(max(self.offset, bottom - self._box.height), top))

    def _bar(self, canvas: Canvas, box: FRect) -> None:
        length = max(self._length, box.height + 1)
        thumb = max(28.0, box.height * box.height / length)

        def follow(pointer: Pointer) -> None:
            if pointer.button == LEFT:
                part = (pointer.at[1] - box.y - thumb / 2) / max(box.height - thumb, 1)
                self.move(part * (length - box.height) - self.offset)

        over = canvas.spot(f"{self.name} bar", FRect(box.right - GUTTER, box.y, GUTTER, box.h), pointer=follow)
        top = box.y + (box.height - thumb) * min(1.0, self.offset / (length - box.height))
        canvas.panel(FRect(box.right - 5, top, 5, thumb), theme.MUTED if over else theme.EDGE, 2.5)
