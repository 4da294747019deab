"""Wooden inch rulers along the top and the left of the table."""

import math

from pygame import FRect

from game.paint.camera import Camera
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas

WIDTH = 22

_INK = (74, 58, 32)
_TYPE = theme.Type(10, True)
_STEPS = ((1, 1), (3, 1), (6, 1), (12, 3), (24, 6), (48, 12), (120, 24), (240, 60), (600, 120))
"""Inches between numbers, and between ticks."""


def draw_rulers(canvas: Canvas, box: FRect, camera: Camera) -> None:
    """Inside the edges of `box`."""
    inch = camera.scale / canvas.unit
    numbered, ticked = next((pair for pair in _STEPS if pair[0] * inch >= 56), _STEPS[-1])
    canvas.panel(FRect(box.x, box.y, box.width, WIDTH), theme.WOOD, 0)
    canvas.panel(FRect(box.x, box.y, WIDTH, box.height), theme.WOOD, 0)
    shown, frame, unit, origin = camera.shown(), camera.frame, canvas.unit, camera.origin
    thin, short, long = max(1, round(unit)), round(4 * unit), round(9 * unit)
    for axis, low, high in ((0, shown.left, shown.right), (1, shown.top, shown.bottom)):
        for inches in range(max(0, math.ceil(low / ticked)) * ticked, int(min(high, camera.table[axis])) + 1, ticked):
            pixel, length = round(origin[axis] + inches * camera.scale), short if inches % numbered else long
            tick = (frame.x - length, pixel, length, thin) if axis else (pixel, frame.y - length, thin, length)
            if pixel + thin <= frame.bottomright[axis]:
                canvas.surface.fill(_INK, tick)
            at = pixel / unit
            if inches % numbered == 0 and box.topleft[axis] + WIDTH + 8 < at < box.bottomright[axis] - 16:
                place = (box.x + 10, at - 7) if axis else (at + 2, box.y + 7)
                canvas.text(str(inches) if axis else f"{inches}″", place, _TYPE, _INK, "center")
