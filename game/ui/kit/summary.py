"""A turn's summary, whose lines open into their dice."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.core.events import Event
from game.core.words.summary import Line
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dice import draw_roll

_PAGE = 40  # rolls shown before the player asks for more
_MOST_LINES = 24


def draw_lines(canvas: Canvas, lines: Sequence[Line], box: FRect) -> float:
    """Lines that do not open, each in its side's colour. Returns the y below."""
    y = box.y
    more = [Line(f"and {len(lines) - _MOST_LINES:,} more", None, ())] * (len(lines) > _MOST_LINES)
    for line in (*lines[:_MOST_LINES], *more):
        colour = theme.MUTED if line.side is None else canvas.side_text(line.side)
        y = canvas.paragraph(line.text, (box.x, y), box.width, theme.SMALL, colour) + 2
    return y


class Summary:
    """Draws summary lines, and remembers which one is open."""

    def __init__(self, open_rule: Callable[[str], object] | None = None) -> None:
        self.pointed: Sequence[Event] = ()
        """The events under the mouse, for a screen to show on the table. The screen empties it before each frame."""
        self._open_rule = open_rule
        self._open: Line | None = None
        self._shown = _PAGE

    @property
    def opened(self) -> bool:
        return self._open is not None

    def draw(self, canvas: Canvas, box: FRect, lines: Sequence[Line], name: str = "") -> float:
        """From the top of a box. Returns the y below. `name` tells its spots from those of another summary."""
        y = box.y
        for n, line in enumerate(lines):
            row = FRect(box.x, y, box.width, len(canvas.wrap(line.text, box.width - 14)) * theme.BODY.line + 4)
            if canvas.spot(f"summary {n}{name}", row, partial(self._toggle, line)):
                canvas.panel(row.inflate(8, 0), theme.RAISED, 4)
                self.pointed = line.events
            opened = line is self._open
            canvas.chevron((box.x + 4, y + 12), 180 if opened else 90, canvas.side_text(line.side))
            canvas.paragraph(line.text, (box.x + 14, y + 2), box.width - 14)
            y = self._rolls(canvas, FRect(box.x, row.bottom + 2, box.width, 0), line) if opened else row.bottom
        return y

    def _rolls(self, canvas: Canvas, box: FRect, line: Line) -> float:
        for event in line.events[: self._shown]:
            top, box.y = box.y, draw_roll(canvas, box, event, self._open_rule) + 4
            card = FRect(box.x, top, box.width, box.y - top)
            if canvas.shows(card) and card.collidepoint(canvas.pointer):
                self.pointed = (event,)
        if len(line.events) <= self._shown:
            return box.y
        more = canvas.text(f"Show more of the {len(line.events):,}", box.topleft, theme.SMALL_BOLD, theme.GOLD)
        canvas.spot("summary more", more, self._more)
        return more.bottom + 4

    def _toggle(self, line: Line) -> None:
        self._open, self._shown = None if line is self._open else line, _PAGE

    def _more(self) -> None:
        self._shown += _PAGE
