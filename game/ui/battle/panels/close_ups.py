"""A squad looked at closely: all of its gauges, and a monster's wounds."""

from pygame import FRect

from game.core.view import Card
from game.ui.battle.panels.cards import draw_gauge, reading
from game.ui.battle.panels.odds import draw_notes
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.numerals import figure
from game.ui.kit.widgets import columns

_WOUND_ROW = 17


def draw_close_up(canvas: Canvas, card: Card, box: FRect) -> float:
    """From the top of a box. Returns the y below."""
    y = canvas.paragraph(card.summary, box.topleft, box.width, theme.SMALL, theme.MUTED) + 2
    gauges = (*(gauge for gauge in card.gauges if gauge not in card.chart), *card.chart)
    label = min(0.42 * box.width, max((canvas.breadth(gauge.label) for gauge in gauges), default=0)) + 8
    figures = max((canvas.breadth(reading(gauge), theme.SMALL) for gauge in gauges), default=0) + 8
    note = max((canvas.breadth(gauge.note, theme.SMALL) + 8 for gauge in gauges if gauge.note), default=0)
    beside = note if box.width - label - figures - note >= 40 else 0
    for gauge in gauges:
        canvas.text(gauge.label, (box.x, y), width=label - 6)
        draw_gauge(canvas, FRect(box.x + label + beside, y + 6, box.width - label - beside - figures, 8), gauge)
        canvas.text(reading(gauge), (box.right, y + 1), theme.SMALL, anchor="topright")
        if beside:
            canvas.text(gauge.note, (box.x + label, y + 1), theme.SMALL, theme.MUTED)
        y += 20
        if gauge.note and not beside:
            y = canvas.paragraph(gauge.note, (box.x + 10, y - 3), box.width - 10, theme.SMALL, theme.MUTED) + 2
    return draw_notes(canvas, FRect(box.x, y, box.width, 0), card.notes)


def draw_wounds(canvas: Canvas, card: Card, foot: FRect) -> float:
    """A chart in two columns that stands on `foot`. Returns its top. Its tip has the rest of the close-up."""
    height = _WOUND_ROW * -(-len(card.chart) // 2) + 30
    box = FRect(foot.x, foot.y - height, foot.width, height)
    canvas.spot(f"wounds {card.squad}", box, tip="\n".join((card.summary, *card.notes)))
    canvas.panel(box)
    inner = box.inflate(-20, -8)
    whole = "".join(f"{gauge.label} {reading(gauge)}" for gauge in card.gauges[:1])
    total = canvas.text(whole, (inner.right, inner.y + 1), theme.SMALL, anchor="topright")
    canvas.text(card.name, inner.topleft, theme.BOLD, canvas.side_text(card.side), width=total.left - inner.x - 6)
    label = min(64, max(canvas.breadth(gauge.label, theme.SMALL) for gauge in card.chart))
    for n, gauge in enumerate(card.chart):
        cell = columns(FRect(inner.x, inner.y + 21 + _WOUND_ROW * (n // 2), inner.width, _WOUND_ROW), 2, 12)[n % 2]
        canvas.text(gauge.label, cell.topleft, theme.SMALL, theme.MUTED, width=label)
        draw_gauge(canvas, FRect(cell.x + label + 4, cell.y + 6, cell.width - label - 26, 6), gauge)
        canvas.text(figure(gauge.value), cell.topright, theme.SMALL, anchor="topright")
    return box.top
