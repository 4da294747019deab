"""What a designer does in the editor, by real input events."""

import tomllib

from game.ui.editor.screen import EditorScreen, open_editor
from tests.ui.driver import Driver


class Designer(Driver):
    def edit(self, path=None):
        open_editor(self.app, path)
        self.settle()
        return self

    @property
    def editor(self):
        return next(screen for screen in self.app.stack if isinstance(screen, EditorScreen))

    @property
    def written(self):
        return self.editor.state.draft.text

    @property
    def data(self):
        return tomllib.loads(self.written)

    def squad(self, side, number):
        return self.data["side"][side]["squad"][number]

    def at(self, x, y):
        """A place on the editor's table, as a point for the mouse."""
        return self.editor.table.viewport.units((x, y))

    def standing(self, side, number):
        return [(piece.x, piece.y) for piece in self.editor.state.layout.troops[side, number].pieces]

    def reach(self, name):
        """Scroll the page until a spot is wholly in sight."""
        for notches in (40, *[-3] * 12):
            if any(spot.name == name and spot.box.height > 18 for spot in self.app.canvas.spots):
                return name
            self.wheel(self.editor.state.page, notches)
        raise AssertionError(f"no {name!r} among {[spot.name for spot in self.app.canvas.spots]}")

    def fill(self, name, text, end="enter"):
        self.click(self.reach(name))
        self.type(text) if text else self.press("backspace")
        if end:
            self.press(end)

    def pick(self, name, option):
        self.click(self.reach(name))
        self.click(f"pick {option}")

    def browse(self, path):
        self.type(str(path))
        self.press("enter")
