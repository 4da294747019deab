"""Squad cards and their gauges."""

from dataclasses import replace
from typing import Literal

from pygame import FRect

from game.core.view import Card, Gauge, arrival_turns
from game.paint.figures.portraits import portrait
from game.paint.lettering import Colour, shorten
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.numerals import figure
from game.ui.kit.widgets import bar, columns

_PORTRAIT, _SMALL_PORTRAIT = 44, 22
_GAUGE, _NAME_LINE = 15, 17
_ONE_LINE, _TWO_LINES = 22, 37
_LARGE = theme.Type(14.5, True)
_SQUEEZE = 1.15  # a name that is no more than this much too wide is set smaller, and not wrapped
_STATES = {
    "unseen": (theme.SMALL, theme.MUTED),
    "shaken": (theme.SMALL_BOLD, theme.WARNING),
    "broken": (theme.SMALL_BOLD, theme.BAD),
}

Size = Literal["whole", "short", "line"]
"""A short card has its order under its name. A line has only its name, its count and a monster's wounds."""


def arrival(card: Card, turn: int) -> str:
    """When a squad that has yet to come will do so; otherwise nothing."""
    if card.arrives is None:
        return ""
    if card.arrives_by > turn:
        return f"arrives {arrival_turns(max(card.arrives, turn + 1), card.arrives_by)}"
    return f"arrives in turn {card.arrives}" if card.arrives > turn else "waits for room to come on"


class Face:
    """A card laid out at a width. Its name takes a second line rather than be cut."""

    def __init__(self, canvas: Canvas, card: Card, width: float, size: Size, turn: int) -> None:
        self._card, self._due = card, arrival(card, turn)
        self._size: Size = "short" if self._due else size if card.count else "line"
        self._portrait, self._type = (_PORTRAIT, _LARGE) if self._size == "whole" else (_SMALL_PORTRAIT, theme.BOLD)
        self._count = "" if self._due else f"{card.count:,}"
        self._state = "unseen" if card.unseen else card.morale if card.count and card.morale in _STATES else ""
        room = width - self._portrait - 21
        beside = room - canvas.breadth(self._count, self._type) - 6
        state = canvas.breadth(self._state, theme.SMALL_BOLD) + 6 if self._state else 0
        self._name = canvas.fold(card.name, beside, self._type, 2, _SQUEEZE)
        # The state follows the name's last line, or has a line of its own.
        last, spare = (self._name[1], room) if len(self._name) > 1 else (card.name, beside)
        crowded = bool(state) and canvas.breadth(last, self._type) > (spare - state) * _SQUEEZE
        self._rows = max(len(self._name), 1) + crowded
        self._summary = canvas.fold(card.summary, room, theme.SMALL, 3, 1.06) if self._size == "whole" else ()
        self._order = canvas.fold(card.order, room, theme.SMALL_BOLD, 3, 1.06) if self._size == "whole" else ()

    @property
    def height(self) -> float:
        card, more = self._card, _NAME_LINE * (self._rows - 1)
        if self._size == "whole":
            return max(56, 31 + more + 16 * len(self._summary + self._order) + _GAUGE * bool(card.gauges))
        return more + (_TWO_LINES if self._size == "short" else _ONE_LINE + 5 * self._wounded)

    @property
    def _wounded(self) -> bool:
        return bool(self._card.count and self._card.chart and self._card.gauges)

    def draw(self, canvas: Canvas, box: FRect, key: str = "", edge: Colour | None = None, over: bool = False) -> None:
        """In a box of its height. `key` is the one that selects it."""
        card = self._card
        canvas.panel(box, theme.RAISED if over else theme.PANEL, 7, edge)
        if card.models:
            picture = portrait(card.models, canvas.liveries[card.side], round(self._portrait * canvas.unit), card.squad)
            canvas.picture(picture, (box.x + 6 + self._portrait / 2, box.centery))
        if key:
            # As a key's cap, away from the name: "3 Bills" would be three of them.
            cap = FRect(box.x + 2, box.y + 2, 13, 15)
            canvas.panel(cap, theme.WELL, 3, theme.EDGE)
            canvas.text(key, cap.center, theme.Type(10.5, True), theme.MUTED, "center")
        x, top = box.x + self._portrait + 12, box.y + (4 if self._size == "whole" else 1)
        row = FRect(x, top, box.right - 9 - x, _NAME_LINE)
        self._heading(canvas, row)
        row.y += _NAME_LINE * self._rows
        if self._size == "whole":
            self._whole(canvas, row.move(0, 3))
        elif self._size == "short":
            self._short(canvas, row)
        elif self._wounded:
            draw_gauge(canvas, FRect(x, box.bottom - 7, row.width, 4), card.gauges[0])

    def _heading(self, canvas: Canvas, row: FRect) -> None:
        card = self._card
        colour = theme.MUTED if self._due or card.unseen else theme.TEXT if card.count else theme.DISABLED
        ends = [canvas.text(self._count, row.topright, self._type, colour, "topright").left - 6, row.right, row.right]
        if self._state:
            last = self._rows - 1
            at = ends[last], row.y + 2 + _NAME_LINE * last
            ends[last] = canvas.text(self._state, at, *_STATES[self._state], "topright").left - 6
        for n, line in enumerate(self._name):
            canvas.text(line, (row.x, row.y + _NAME_LINE * n), self._type, colour, width=ends[n] - row.x)

    def _short(self, canvas: Canvas, row: FRect) -> None:
        gauges = () if self._due else self._card.gauges[:2]
        room = row.width - 36 * bool(gauges)
        # The card's tip has the rest of a long order.
        order = shorten(
            self._card.order, round(theme.SMALL_BOLD.size * canvas.unit), True, round(1.1 * room * canvas.unit)
        )
        canvas.text(self._due or order, row.topleft, theme.SMALL_BOLD, theme.GOLD, width=room)
        for n, gauge in enumerate(gauges):
            draw_gauge(canvas, FRect(row.right - 32, row.y + 4 + 6 * n, 32, 4), replace(gauge, mark=None))

    def _whole(self, canvas: Canvas, row: FRect) -> None:
        y, gauges = row.y, self._card.gauges[:2]
        for lines, type_, colour in (
            (self._summary, theme.SMALL, theme.MUTED),
            (self._order, theme.SMALL_BOLD, theme.GOLD),
        ):
            for line in lines:
                canvas.text(line, (row.x, y), type_, colour, width=row.width)
                y += 16
        for cell, gauge in zip(columns(FRect(row.x, y, row.width, _GAUGE), len(gauges), 6), gauges, strict=True):
            label = canvas.text(gauge.label, (cell.x, y + 1), theme.Type(11), theme.MUTED, width=cell.width - 20)
            draw_gauge(canvas, FRect(label.right + 4, y + 6, cell.right - label.right - 4, 6), gauge)


def draw_gauge(canvas: Canvas, box: FRect, gauge: Gauge) -> None:
    part = gauge.value / gauge.limit if gauge.limit > 0 else 0.0
    mark = gauge.mark / gauge.limit if gauge.mark is not None and gauge.limit > 0 else None
    danger = part if gauge.rising_is_bad else 1 - part
    past = mark is not None and (part >= mark if gauge.rising_is_bad else part <= mark)
    colour = theme.BAD if past or danger > 0.7 else theme.WARNING if danger > 0.3 else theme.GOOD
    bar(canvas, box, part, colour, mark)


def reading(gauge: Gauge) -> str:
    return f"{figure(gauge.value)} / {figure(gauge.limit)}"
