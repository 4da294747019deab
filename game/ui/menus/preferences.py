"""Dialogs that set a list of keys: the player's settings, and a scenario's rulings."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.core.keys import Key, Value
from game.ui.app import App
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Ask, Dialog
from game.ui.kit.scroll import Scroll
from game.ui.kit.widgets import button, stepper
from game.ui.settings import KEYS

_WIDTH, _HELP = 700, 450


class KeysDialog(Dialog):
    """Each key with its help, and a way to change it."""

    def __init__(
        self,
        app: App,
        title: str,
        keys: Sequence[Key],
        get: Callable[[str], Value],
        put: Callable[[str, Value], object],
    ) -> None:
        super().__init__(app)
        self._title, self._keys, self._get, self._put = title, keys, get, put
        self._scroll = Scroll("keys")

    def draw(self, canvas: Canvas) -> None:
        height = min(600, sum(31 + len(canvas.wrap(key.help, _HELP, theme.SMALL)) * 17 for key in self._keys) + 1)
        room = self.frame(canvas, self._title, _WIDTH, height + 50)
        self._scroll.draw(canvas, FRect(room.topleft, (room.width, height)), partial(self._rows, canvas), keys=True)
        self.answers(canvas, room, [("Done", self.close)])

    def _rows(self, canvas: Canvas, box: FRect) -> float:
        y = box.y
        for key in self._keys:
            canvas.text(key.name.replace("_", " ").capitalize(), (box.x, y), theme.BOLD, width=_HELP)
            cell = FRect(box.right - 220, y + 2, 166, 30)
            stepper(canvas, cell, key, self._get(key.name), partial(self._put, key.name), wheel=False)
            if key.span or not (key.choices or isinstance(key.default, bool)):
                typed = FRect(cell.right + 4, cell.y, 50, 30)
                button(canvas, typed, "Type", partial(self._ask, key), name=f"type {key.name}", type_=theme.SMALL)
            y = canvas.paragraph(key.help, (box.x, y + 19), _HELP, theme.SMALL, theme.MUTED) + 12
        return y

    def _ask(self, key: Key) -> None:
        now = str(self._get(key.name))
        self.app.push(Ask(self.app, key.name, now, lambda typed: self._put(key.name, key.read(typed)), key.help))


class Preferences(KeysDialog):
    def __init__(self, app: App) -> None:
        super().__init__(app, "Settings", KEYS, app.settings.__getitem__, self._store)

    def _store(self, name: str, value: Value) -> None:
        if not self.app.settings.put(name, value):
            self.app.notify("The settings cannot be stored, so this one lasts only until you quit.")
        if name in ("sound", "volume"):
            self.app.speaker.play("mail")
