"""A line of text that the player types."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import pygame
from pygame import FRect

from game.core.geometry import Point
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.inputs import Action

_LONGEST = 1000


def draw_composing(canvas: Canvas, caret: Point) -> None:
    """What an input method is putting together, underlined at the caret. Its own list of choices comes up there too."""
    box = FRect(caret[0], caret[1] - 10, canvas.breadth(canvas.composing) + 2, 20)
    if canvas.composing:
        canvas.panel(box, theme.WELL, 0)
        canvas.text(canvas.composing, box.midleft, anchor="midleft")
        canvas.line([box.bottomleft, box.bottomright], theme.GOLD, 1)
    canvas.caret = box


class TextField:
    """A text and its caret. The screen says which of its entries has the keyboard."""

    def __init__(self, name: str, text: str = "", changed: Callable[[str], object] | None = None) -> None:
        self.name = name
        self.text = text
        self._changed = changed
        self._caret = len(text)
        self._all = bool(text)  # as when a dialog opens: typing replaces what was offered

    def put(self, text: str) -> None:
        """Replace the text, without telling `changed`."""
        self.text, self._caret, self._all = text, len(text), False

    def draw(
        self, canvas: Canvas, box: FRect, focused: bool = True, focus: Action | None = None, hint: str = ""
    ) -> None:
        """`focus` is called on a click, and `hint` is shown while it is empty."""
        canvas.spot(self.name, box, focus)
        canvas.panel(box, theme.WELL, 5, theme.GOLD if focused else theme.EDGE)
        inner = box.inflate(-16, -8)
        first = 0
        while focused and canvas.breadth(self.text[first : self._caret]) > inner.width - 4:
            first += 1
        caret = inner.x + canvas.breadth(self.text[first : self._caret])
        with canvas.clipped(inner.inflate(2, 4)):
            if focused and self._all:
                canvas.panel(FRect(inner.x, inner.y, caret - inner.x, inner.height), theme.HOVER, 2)
            colour = theme.TEXT if self.text else theme.DISABLED
            canvas.text(self.text[first:] or hint, inner.midleft, colour=colour, anchor="midleft")
            if focused:
                draw_composing(canvas, (caret, box.centery))
                canvas.panel(FRect(caret, box.centery - 8, 1.5, 16), theme.GOLD, 0)
        if focused:
            self._listen(canvas)

    def _listen(self, canvas: Canvas) -> None:
        canvas.typing = self._insert
        for name, by in (("left", -1), ("right", 1), ("home", -_LONGEST), ("end", _LONGEST)):
            canvas.key(name, partial(self._move, by))
        canvas.key("backspace,shift+backspace", partial(self._erase, -1))
        canvas.key("delete", partial(self._erase, 0))
        canvas.key("ctrl+a", self._select_all)
        canvas.key("ctrl+v", self._paste)

    def _select_all(self) -> None:
        self._caret, self._all = len(self.text), True

    def _move(self, by: int) -> None:
        self._caret, self._all = min(max(self._caret + by, 0), len(self.text)), False

    def _insert(self, typed: str) -> None:
        self._splice(self._caret, self._caret, "".join(filter(str.isprintable, typed)))

    def _erase(self, offset: int) -> None:
        self._splice(max(0, self._caret + offset), self._caret + offset + 1, "")

    def _paste(self) -> None:
        with suppress(pygame.error):  # not every display has a clipboard
            self._insert(pygame.scrap.get_text())

    def _splice(self, start: int, end: int, typed: str) -> None:
        if self._all:
            start, end = 0, len(self.text)
        self.text = (self.text[:start] + typed + self.text[end:])[:_LONGEST]
        self._caret, self._all = min(start + len(typed), len(self.text)), False
        if self._changed:
            self._changed(self.text)
