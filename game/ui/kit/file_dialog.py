"""Choosing a file to open, or a name to save under."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from game.core.folders import home
from game.ui.app import App
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Dialog, Message
from game.ui.kit.entry import TextField
from game.ui.kit.scroll import Scroll
from game.ui.kit.widgets import button, columns


class FileDialog(Dialog):
    """Lists the folders, and the files with these suffixes. With a name to `save` under, it asks before replacing."""

    def __init__(
        self,
        app: App,
        title: str,
        folder: Path,
        suffixes: Sequence[str],
        chosen: Callable[[Path], object],
        save: str | None = None,
    ) -> None:
        super().__init__(app)
        self._title, self._suffixes, self._chosen, self._saving = title, tuple(suffixes), chosen, save is not None
        self._entry = TextField("file name", save or "")
        self._scroll = Scroll("files")
        self._folder, self._fault = folder, ""
        self._listed: list[tuple[str, Path]] = []
        # Even the folder's drive may be gone.
        self._enter(next(filter(os.path.isdir, (folder, *folder.absolute().parents)), Path.cwd()))

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, self._title, 720, 540)
        places = (("Up", self._folder.parent), ("Inchfield", home()), ("Home", Path.home()), ("Started in", Path.cwd()))
        for cell, (label, path) in zip(columns(FRect(room.x, room.y, 440, 30), 4), places, strict=True):
            button(canvas, cell, label, partial(self._enter, path))
        where = str(self._folder)
        canvas.text(where if len(where) < 90 else f"…{where[-89:]}", (room.x, room.y + 38), width=room.width)
        well = FRect(room.x, room.y + 64, room.width, 356)
        canvas.panel(well, theme.WELL)
        labels = [label for label, _ in self._listed]
        chosen = labels.index(self._entry.text) if self._entry.text in labels else None
        self._scroll.rows(canvas, well.inflate(-12, -12), labels, chosen, self._pick)
        self._entry.draw(canvas, FRect(room.x, well.bottom + 10, room.width, 34), hint="A file's name, or a whole path")
        canvas.text(self._fault, (room.x, well.bottom + 50), colour=theme.BAD, width=room.width)
        accept = self._accept if self._entry.text.strip() else None
        self.answers(canvas, room, [("Cancel", self.close), ("Save" if self._saving else "Open", accept)])

    def _enter(self, folder: Path) -> None:
        try:
            paths = sorted(folder.iterdir(), key=lambda path: path.name.casefold())
            shown = [path for path in paths if not path.name.startswith(".")]
            folders = [(f"{path.name}/", path) for path in shown if path.is_dir()]
        except OSError as error:
            self._fault = f"{folder.name} cannot be opened: {error.strerror}."
            return
        self._listed = folders + [(path.name, path) for path in shown if path.suffix.lower() in self._suffixes]
        self._folder, self._fault, self._scroll.offset = folder.resolve(), "", 0

    def _pick(self, row: int) -> None:
        label, path = self._listed[row]
        if label.endswith("/"):
            self._enter(path)
        elif self._entry.text == label:
            self._accept()
        else:
            self._entry.put(label)

    def _accept(self) -> None:
        try:
            self._take(self._folder / Path(self._entry.text.strip().strip('"')).expanduser())
        except (OSError, RuntimeError, ValueError):
            self._fault = "That cannot be the name of a file. Try a shorter, plainer one."

    def _take(self, path: Path) -> None:
        if path.is_dir():
            self._entry.put("")
            self._enter(path)
            return
        if self._saving and path.suffix.lower() not in self._suffixes:
            path = path.with_name(path.name + self._suffixes[0])
        finish = partial(self.then, partial(self._chosen, path))
        if self._saving and path.exists():
            text = f"{path.name} is already there."
            self.app.push(Message(self.app, "Replace it?", text, (("Replace", finish), ("Keep it", None))))
        elif path.is_file() or (self._saving and path.parent.is_dir()):
            finish()
        else:
            self._fault = (
                f"There is no folder {path.parent}." if self._saving else f"There is no file {path.name} here."
            )
