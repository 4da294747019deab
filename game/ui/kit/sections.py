"""Panels that are as tall as what is in them."""

from collections.abc import Callable

from pygame import FRect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas

_PAD = 11


def section(canvas: Canvas, box: FRect, title: str, content: Callable[[FRect], float], aside: str = "") -> float:
    """A titled panel from the top of a box; `content` draws like a Scroll's. Returns the y for the next panel."""

    def draw() -> float:
        x, y, width = box.x + _PAD, box.y + 7, box.width - 2 * _PAD
        note = canvas.text(aside, (x + width, y + 2), theme.BOLD, theme.GOLD, "topright")
        y = canvas.paragraph(title, (x, y), width - note.width - 6, theme.HEADING)
        return content(FRect(x, y + 3, width, 0))

    # Once with nothing showing, to learn how tall the panel behind it must be.
    with canvas.clipped(FRect()):
        bottom = draw() + 9
    canvas.panel(FRect(box.topleft, (box.width, bottom - box.y)))
    draw()
    return bottom + 8
