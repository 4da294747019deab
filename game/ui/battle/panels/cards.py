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

_PORTRAIT = 44
_GAUGE = 15
_ONE_LINE, _TWO_LINES = 22, 37
_ALARMS = {"shaken": theme.WARNING, "broken": theme.BAD}

Size = Literal["whole", "short", "line"]
"""A short card has its order under its name. A line has only its name, its count and a monster's wounds."""


def arrival(card: Card, turn: int) -> str:
    """When a squad that has yet to come will do so; otherwise nothing."""
    if card.arrives is None:
        return ""
    if card.arrives_by > turn:
        return f"arrives {arrival_turns(max(card.arrives, turn + 1), card.arrives_by)}"
    return f"arrives in turn {card.arrives}" if card.arrives > turn else "waits for room to come on"


def card_height(canvas: Canvas, card: Card, width: float, size: Size) -> float:
    if card.arrives is not None:
        return _TWO_LINES
    if size == "line" or not card.count:
        return _ONE_LINE + 5 * bool(card.count and card.chart and card.gauges)
    if size == "short":
        return _TWO_LINES
    lines = len(_lines(canvas, card.summary, width, theme.SMALL) + _lines(canvas, card.order, width, theme.SMALL_BOLD))
    return max(56, 31 + 16 * lines + _GAUGE * bool(card.gauges))


def draw_card(
    canvas: Canvas, box: FRect, card: Card, turn: int, number: str = "", edge: Colour | None = None, over: bool = False
) -> None:
    """A card in a box of its `card_height`."""
    canvas.panel(box, theme.RAISED if over else theme.PANEL, 7, edge)
    brief = box.height <= _TWO_LINES
    size = 22 if brief else _PORTRAIT
    if card.models:
        picture = portrait(card.models, canvas.liveries[card.side], round(size * canvas.unit), card.squad)
        canvas.picture(picture, (box.x + 6 + size / 2, box.centery))
    x, y, right, due = box.x + size + 12, box.y + (1 if brief else 4), box.right - 9, arrival(card, turn)
    type_ = theme.BOLD if brief else theme.Type(14.5, True)
    colour = theme.MUTED if due or card.unseen else theme.TEXT if card.count else theme.DISABLED
    count = canvas.text("" if due else f"{card.count:,}", (right, y), type_, colour, "topright")
    if card.unseen:
        count = canvas.text("unseen", (count.left - 6, y + 2), theme.SMALL, theme.MUTED, "topright")
    elif card.count and card.morale in _ALARMS:
        count = canvas.text(card.morale, (count.left - 6, y + 2), theme.SMALL_BOLD, _ALARMS[card.morale], "topright")
    canvas.text(f"{number}  {card.name}".strip(), (x, y), type_, colour, width=count.left - x - 6)
    if box.height == _TWO_LINES:
        bars = () if due else card.gauges[:2]
        room = right - x - 36 * bool(bars)
        canvas.text(due or _one_line(canvas, card.order, room), (x, y + 17), theme.SMALL_BOLD, theme.GOLD, width=room)
        for n, gauge in enumerate(bars):
            draw_gauge(canvas, FRect(right - 32, y + 21 + 6 * n, 32, 4), replace(gauge, mark=None))
    elif brief and box.height > _ONE_LINE:
        draw_gauge(canvas, FRect(x, box.bottom - 7, right - x, 4), card.gauges[0])
    if brief:
        return
    y += 20
    for text, type_, colour in ((card.summary, theme.SMALL, theme.MUTED), (card.order, theme.SMALL_BOLD, theme.GOLD)):
        for line in _lines(canvas, text, box.width, type_):
            canvas.text(line, (x, y), type_, colour, width=right - x)
            y += 16
    gauges = card.gauges[:2]
    for cell, gauge in zip(columns(FRect(x, y, right - x, _GAUGE), len(gauges), 6), gauges, strict=True):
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


def _one_line(canvas: Canvas, text: str, width: float) -> str:
    """It may be squeezed a little. The card's tip has the rest."""
    return shorten(text, round(theme.SMALL_BOLD.size * canvas.unit), True, round(1.1 * width * canvas.unit))


def _lines(canvas: Canvas, text: str, width: float, type_: theme.Type) -> tuple[str, ...]:
    """One line if it will squeeze into one; otherwise up to three."""
    room = width - _PORTRAIT - 21
    if canvas.breadth(text, type_) <= room * 1.06:
        return (text,) if text else ()
    lines = canvas.wrap(text, room, type_)
    return lines if len(lines) <= 3 else (*lines[:2], " ".join(lines[2:]))
