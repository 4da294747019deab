"""Small screens that ask or tell one thing."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.ui.app import App, Screen
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.entry import TextField
from game.ui.kit.inputs import Action
from game.ui.kit.scroll import Scroll
from game.ui.kit.widgets import button, columns


class Dialog(Screen):
    """A titled box in the middle of the window, which Escape closes."""

    dialog = True

    def frame(self, canvas: Canvas, title: str, width: float, height: float) -> FRect:
        """Draw the box, and return the room inside it: `width` by `height`."""
        box = FRect(0, 0, width + 48, height + 84)
        box.center = canvas.box.center
        canvas.panel(box, theme.PANEL, 12, theme.EDGE)
        canvas.text(title, (box.x + 24, box.y + 18), theme.TITLE, theme.GOLD, width=width)
        canvas.key("escape", self.close)
        return FRect(box.x + 24, box.y + 60, width, height)

    def answers(self, canvas: Canvas, room: FRect, answers: Sequence[tuple[str, Action | None]]) -> None:
        """Buttons along the bottom of the room. The last is the one that Enter gives."""
        width = min(room.width, 166 * len(answers) - 6)
        cells = columns(FRect(room.right - width, room.bottom - 38, width, 38), len(answers))
        for cell, (label, action) in zip(cells, answers, strict=True):
            last = cell is cells[-1]
            button(canvas, cell, label, action, primary=last, key="enter" * last)

    def then(self, action: Action | None) -> None:
        """Close, and then act."""
        self.close()
        if action:
            action()


class Message(Dialog):
    """Says something. Each answer is a label and what it does after closing the dialog."""

    def __init__(
        self, app: App, title: str, text: str, answers: Sequence[tuple[str, Action | None]] = (("OK", None),)
    ) -> None:
        super().__init__(app)
        self.title, self.text = title, text
        self._answers = answers
        self._scroll = Scroll("message")

    def draw(self, canvas: Canvas) -> None:
        height = min(440, len(canvas.wrap(self.text, 560, theme.READING)) * theme.READING.line + 2)
        room = self.frame(canvas, self.title, 560, height + 60)
        self._scroll.draw(
            canvas,
            FRect(room.topleft, (room.width, height)),
            lambda box: canvas.paragraph(self.text, box.topleft, box.width, theme.READING),
            keys=True,
        )
        self.answers(canvas, room, [(label, partial(self.then, action)) for label, action in self._answers])


class Ask(Dialog):
    """Asks for a line of text. If `accept` raises ValueError, the dialog shows why and stays open."""

    def __init__(self, app: App, title: str, text: str, accept: Callable[[str], object], hint: str = "") -> None:
        super().__init__(app)
        self._title, self._accept, self._hint = title, accept, hint
        self._entry = TextField("answer", text)
        self._fault = ""

    def draw(self, canvas: Canvas) -> None:
        note = self._fault or self._hint
        room = self.frame(canvas, self._title, 480, 96 + len(canvas.wrap(note, 480)) * theme.BODY.line)
        self._entry.draw(canvas, FRect(room.topleft, (room.width, 34)))
        canvas.paragraph(note, (room.x, room.y + 42), room.width, colour=theme.BAD if self._fault else theme.MUTED)
        self.answers(canvas, room, [("Cancel", self.close), ("OK", self._answer)])

    def _answer(self) -> None:
        try:
            self._accept(self._entry.text)
        except ValueError as error:
            self._fault = str(error)[:600]
        else:
            self.close()
