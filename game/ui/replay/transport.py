"""The viewer's buttons for moving through a battle, and its timeline."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.core.geometry import Point
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.inputs import Action
from game.ui.kit.widgets import button, slider
from game.ui.replay.playhead import Playhead

Sign = Sequence[Sequence[Point]]
"""Strokes about a button's centre, pointing forwards."""

_EVENT: Sign = (((-3, -6), (3, 0), (-3, 6)),)
_TURN: Sign = (((-7, -6), (-1, 0), (-7, 6)), ((1, -6), (7, 0), (1, 6)))
_END: Sign = (((-6, -6), (0, 0), (-6, 6)), ((5, -6), (5, 6)))


def draw_transport(canvas: Canvas, box: FRect, head: Playhead, step: Callable[[int], object]) -> None:
    """The row of buttons, about the middle of a box."""
    middle = FRect(box.centerx - 62, box.y, 124, box.height)
    label = "Pause" if head.playing else "Play again" if head.at_end else "Play"
    button(canvas, middle, label, head.toggle, key="space", tip="Space", primary=True, name="play", type_=theme.HEADING)
    back: list[tuple[str, Sign, Action, str, str]] = [
        ("previous event", _EVENT, partial(step, -1), "left", "The event before (Left)"),
        ("previous turn", _TURN, head.previous_turn, "up,page up", "Back a turn (Up)"),
        ("start", _END, partial(head.scrub, 0.0), "shift+up", "The beginning (Shift+Up)"),
    ]
    on: list[tuple[str, Sign, Action, str, str]] = [
        ("next event", _EVENT, partial(step, 1), "right", "The next event (Right)"),
        ("next turn", _TURN, head.next_turn, "down,page down", "On a turn (Down)"),
        ("end", _END, partial(head.scrub, 1.0), "shift+down,end", "The end (End)"),
    ]
    for way, row, stopped in ((-1, back, head.at_start), (1, on, head.at_end)):
        for place, (name, sign, action, key, tip) in enumerate(row):
            cell = FRect(0, box.y, 48, box.height)
            cell.centerx = box.centerx + way * (92 + 54 * place)
            button(canvas, cell, "", None if stopped else action, key=key, tip=tip, name=name)
            for stroke in sign:
                points = [(cell.centerx + way * x, cell.centery + y) for x, y in stroke]
                canvas.line(points, theme.DISABLED if stopped else theme.TEXT, 2.2)


def draw_timeline(canvas: Canvas, box: FRect, head: Playhead) -> None:
    """A track to scrub along, with a number to click under the start of each turn that there is room for."""
    count = len(head.numbers)
    slider(canvas, FRect(box.x, box.y, box.width, 22), "timeline", head.position, head.scrub)
    for index in range(0, count, math.ceil(count * 26 / box.width)):
        x, number = box.x + box.width * index / count, head.numbers[index]
        canvas.line([(x, box.y + 18), (x, box.y + 23)], theme.EDGE, 1.5)
        over = canvas.spot(f"turn {number}", FRect(x - 13, box.y + 22, 26, 20), partial(head.go, index))
        colour = theme.GOLD if over or index == head.index else theme.MUTED
        canvas.text(str(number), (x, box.y + 32), theme.SMALL_BOLD, colour, "center")
