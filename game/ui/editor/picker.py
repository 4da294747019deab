"""Choosing one of a list."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.core.view import Model
from game.paint.figures.portraits import portrait
from game.ui.app import App
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Dialog
from game.ui.kit.inputs import Action
from game.ui.kit.scroll import Scroll

_TALLEST = 560


@dataclass(frozen=True)
class Option:
    label: str
    take: Action
    chosen: bool = False
    note: str = ""
    aside: str = ""
    models: tuple[Model, ...] = ()
    doubtful: bool = False
    """Whether its note is a warning."""


class Picker(Dialog):
    """A long list has two columns. Each option's spot is named `pick LABEL`."""

    def __init__(self, app: App, title: str, text: str, options: Sequence[Option], side: int = 0) -> None:
        super().__init__(app)
        self._title, self._text = title.replace("_", " ").capitalize(), text
        self._options, self._side = options, side
        self._row = 74 if any(option.note or option.models for option in options) else 38
        self._across = 2 if len(options) * self._row > 400 else 1
        self._scroll = Scroll("options")

    def draw(self, canvas: Canvas) -> None:
        width = (420 if self._row > 40 else 340) * self._across
        height = min(_TALLEST, -(-len(self._options) // self._across) * self._row + 1)
        lines = len(canvas.wrap(self._text, width)) * theme.BODY.line + 10 if self._text else 0
        room = self.frame(canvas, self._title, width, lines + height + 48)
        canvas.paragraph(self._text, room.topleft, width, colour=theme.MUTED)
        self._scroll.draw(canvas, FRect(room.x, room.y + lines, width, height), partial(self._rows, canvas), keys=True)
        self.answers(canvas, room, [("Cancel", self.close)])

    def _rows(self, canvas: Canvas, box: FRect) -> float:
        width, bottom = (box.width + 6) / self._across, box.y
        for n, option in enumerate(self._options):
            row, column = divmod(n, self._across)
            cell = FRect(box.x + column * width, box.y + row * self._row, width - 6, self._row - 6)
            if canvas.shows(cell):
                self._option(canvas, cell, option)
            bottom = cell.bottom
        return bottom

    def _option(self, canvas: Canvas, cell: FRect, option: Option) -> None:
        over = canvas.spot(f"pick {option.label}", cell, partial(self.then, option.take))
        canvas.panel(cell, theme.HOVER if over else theme.RAISED, 6, theme.GOLD if option.chosen else None)
        x, y = cell.x + 12, cell.y + 6
        if option.models:
            canvas.picture(
                portrait(option.models, canvas.liveries[self._side], round(60 * canvas.unit)), (x + 26, cell.centery)
            )
            x += 64
        aside = canvas.text(option.aside, (cell.right - 12, y), theme.BOLD, theme.GOLD, "topright")
        canvas.text(option.label, (x, y), theme.BOLD, width=aside.left - x - 6)
        room, colour = cell.right - x - 12, theme.WARNING if option.doubtful else theme.MUTED
        first, *rest = canvas.wrap(option.note, room, theme.SMALL)
        for n, line in enumerate((first, " ".join(rest))):
            canvas.text(line, (x, y + 21 + 17 * n), theme.SMALL, colour, width=room)
