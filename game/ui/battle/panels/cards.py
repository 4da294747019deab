"""Squad cards and their gauges."""

from pygame import FRect

from game.core.view import Card, Gauge
from game.paint.lettering import Colour
from game.paint.miniatures import portrait
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import bar, columns

_PORTRAIT = 44
_GAUGE = 15


def card_height(canvas: Canvas, card: Card, width: float, brief: bool = False) -> float:
    if brief or not card.count:
        return 34
    lines = len(_lines(canvas, card.summary, width, theme.SMALL) + _lines(canvas, card.order, width, theme.SMALL_BOLD))
    return max(56, 31 + 16 * lines + _GAUGE * bool(card.gauges))


def draw_card(
    canvas: Canvas, box: FRect, card: Card, number: str = "", edge: Colour | None = None, over: bool = False
) -> None:
    """A card in a box of its `card_height`. A brief one has only its name and count."""
    canvas.panel(box, theme.RAISED if over else theme.PANEL, 7, edge)
    brief = box.height < 40
    size = 28 if brief else _PORTRAIT
    if card.models:
        picture = portrait(card.models, card.side, round(size * canvas.unit))
        canvas.picture(picture, (box.x + 6 + size / 2, box.centery))
    x, y, right = box.x + size + 12, box.y + (7 if brief else 4), box.right - 9
    type_, colour = theme.BOLD if brief else theme.Type(14.5, True), theme.TEXT if card.count else theme.DISABLED
    count = canvas.text(f"{card.count:,}", (right, y), type_, colour, "topright")
    canvas.text(f"{number}  {card.name}".strip(), (x, y), type_, colour, width=count.left - x - 6)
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


def _lines(canvas: Canvas, text: str, width: float, type_: theme.Type) -> tuple[str, ...]:
    """One line if it will squeeze into one; otherwise up to three."""
    room = width - _PORTRAIT - 21
    if canvas.breadth(text, type_) <= room * 1.06:
        return (text,) if text else ()
    lines = canvas.wrap(text, room, type_)
    return lines if len(lines) <= 3 else (*lines[:2], " ".join(lines[2:]))
