"""Saving a report or an animation from the window, behind a bar that shows how far it has got."""

import time
from collections.abc import Callable, Generator, Iterable
from pathlib import Path

from pygame import FRect

from game.core.faults import BadInput
from game.files.storage.exports import note_export, vet_exports
from game.ui.app import App
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Dialog
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.widgets import bar, button

Work = Generator[float, None, None]

_SLICE = 0.05  # seconds of work between frames


def export(app: App, title: str, name: str, work: Callable[[Path], Work], inputs: Iterable[Path]) -> None:
    """Ask where to save a file like `name`, which may be none of the `inputs`, and then do the work."""

    def chosen(path: Path) -> None:
        try:
            # The dialog has asked whether to replace it.
            vet_exports([path], True, inputs)
        except BadInput as error:
            app.report(error)
        else:
            app.push(Exporting(app, path, work(path)))

    app.push(FileDialog(app, title, Path.home(), (Path(name).suffix,), chosen, save=name))


class Exporting(Dialog):
    """It works on the loop's own thread, a little at a time, since the painter serves one thread only."""

    def __init__(self, app: App, path: Path, work: Work) -> None:
        super().__init__(app)
        self._path, self._work = path, work
        self._done = 0.0

    def update(self, seconds: float) -> bool:
        until = time.monotonic() + _SLICE
        try:
            while time.monotonic() < until:
                self._done = next(self._work)
        except StopIteration:
            note_export(self._path)
            self.close()
            self.app.notify(f"Saved {self._path}")
        except BadInput as error:
            self.close()
            self.app.report(error)
        return True

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, f"Saving {self._path.name}", 440, 76)
        bar(canvas, FRect(room.x, room.y + 8, room.width, 12), self._done, theme.GOLD)
        button(canvas, FRect(room.right - 110, room.y + 40, 110, 34), "Cancel", self.close, key="escape")

    def closed(self) -> None:
        self._work.close()
