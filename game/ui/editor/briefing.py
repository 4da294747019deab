"""Writing a scenario's briefing."""

from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import pygame
from pygame import FRect

from game.paint.lettering import flowed
from game.ui.app import App
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Dialog
from game.ui.kit.entry import draw_composing
from game.ui.kit.inputs import LEFT, Pointer
from game.ui.kit.scroll import Scroll

_TYPE = theme.READING
_LONGEST = 20_000


class BriefingDialog(Dialog):
    """What is typed is kept however the dialog is closed, but for Cancel. Enter begins a paragraph."""

    def __init__(self, app: App, text: str, accept: Callable[[str], object]) -> None:
        super().__init__(app)
        self._text = self._before = flowed(text)
        self._accept = accept
        self._caret, self._followed = len(self._text), -1
        self._scroll = Scroll("briefing text")

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, "Briefing", 720, 440)
        well = FRect(room.topleft, (room.width, room.height - 50))
        canvas.panel(well, theme.WELL, 5, theme.GOLD)
        self._scroll.draw(canvas, well.inflate(-20, -16), partial(self._page, canvas))
        canvas.text("Shown before the battle.", (room.x, room.bottom - 29), colour=theme.MUTED)
        self.answers(canvas, room, [("Cancel", self.close), ("Done", self._done)])
        canvas.typing = self._insert
        canvas.key("enter", partial(self._insert, "\n\n"))
        canvas.key("escape,ctrl+enter", self._done)
        canvas.key("backspace,shift+backspace", partial(self._erase, -1))
        canvas.key("delete", partial(self._erase, 0))
        canvas.key("ctrl+v", self._paste)

    def may_quit(self) -> bool:
        self._done()
        return True

    def _page(self, canvas: Canvas, box: FRect) -> float:
        lines, starts, end = canvas.wrap(self._text, box.width - 6, _TYPE), [], 0
        for n, line in enumerate(lines):
            # Between two lines lie the spaces at which it was wrapped, or one line end.
            if n:
                end += len(self._text[end:]) - len(self._text[end:].lstrip(" "))
                end += self._text.startswith("\n", end)
            starts.append(end)
            end += len(line)
            canvas.text(line, (box.x, box.y + n * _TYPE.line), _TYPE)
        row = bisect_right(starts, self._caret) - 1
        x = canvas.breadth(self._text[starts[row] : self._caret], _TYPE)
        draw_composing(canvas, (box.x + x, box.y + (row + 0.5) * _TYPE.line))
        canvas.panel(FRect(box.x + x, box.y + row * _TYPE.line + 2, 1.5, _TYPE.line - 4), theme.GOLD, 0)
        if self._followed != self._caret:
            self._followed, offset = self._caret, self._scroll.offset
            self._scroll.reveal(row * _TYPE.line, (row + 1) * _TYPE.line)
            canvas.stale |= self._scroll.offset != offset

        def go(line: int, across: float) -> None:
            line = min(max(line, 0), len(lines) - 1)
            gaps = [abs(canvas.breadth(lines[line][:n], _TYPE) - across) for n in range(len(lines[line]) + 1)]
            self._move(starts[line] + gaps.index(min(gaps)))

        def point(pointer: Pointer) -> None:
            if pointer.kind == "press" and pointer.button == LEFT:
                go(int((pointer.at[1] - box.y) // _TYPE.line), pointer.at[0] - box.x)

        canvas.spot("briefing page", FRect(box.topleft, (box.width, box.height + self._scroll.offset)), pointer=point)
        for key, place in (("up", (row - 1, x)), ("down", (row + 1, x)), ("home", (row, 0)), ("end", (row, box.w))):
            canvas.key(key, partial(go, *place))
        canvas.key("left", partial(self._move, self._caret - 1))
        canvas.key("right", partial(self._move, self._caret + 1))
        return box.y + len(lines) * _TYPE.line

    def _move(self, caret: int) -> None:
        self._caret = min(max(caret, 0), len(self._text))

    def _insert(self, typed: str) -> None:
        typed = "".join(letter for letter in typed if letter.isprintable() or letter == "\n")
        typed = typed[: max(0, _LONGEST - len(self._text))]
        self._text = self._text[: self._caret] + typed + self._text[self._caret :]
        self._move(self._caret + len(typed))

    def _erase(self, offset: int) -> None:
        if (place := self._caret + offset) >= 0:
            self._text = self._text[:place] + self._text[place + 1 :]
            self._move(place)

    def _paste(self) -> None:
        with suppress(pygame.error):  # not every display has a clipboard
            self._insert(flowed(pygame.scrap.get_text()))

    def _done(self) -> None:
        self.close()
        if self._text != self._before:
            self._accept(self._text.strip())
