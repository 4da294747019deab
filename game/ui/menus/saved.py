"""The player's saved battles: to play on, or to watch."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.record import library
from game.record.format import SUFFIX
from game.record.library import Saved
from game.record.reading import read_record
from game.record.record import Record
from game.ui.app import App
from game.ui.battle.opening import continue_battle
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Dialog, Message
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.scroll import Scroll
from game.ui.kit.waiting import wait_for
from game.ui.kit.widgets import button

_ROW = 56


class SavedBattles(Dialog):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._saved: list[Saved] | None = None
        self._scroll = Scroll("saved")
        self.resumed()

    def resumed(self) -> None:
        self.app.worker.run(library.saved_games, self._listed)

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, "Replays and saved battles", 820, 590)
        box = FRect(room.topleft, (room.width, room.height - 52))
        if self._saved == []:
            canvas.text("Every battle that you play is kept here.", box.center, theme.READING, theme.MUTED, "center")
        self._scroll.draw(canvas, box, partial(self._rows, canvas), keys=True)
        self.answers(canvas, room, [("Another file…", self._browse), ("Back", self.close)])

    def _listed(self, saved: list[Saved]) -> None:
        self._saved = saved

    def _rows(self, canvas: Canvas, box: FRect) -> float:
        for n, saved in enumerate(self._saved or ()):
            row = FRect(box.x, box.y + n * _ROW, box.width, _ROW - 5)
            if not canvas.shows(row):
                continue
            canvas.panel(row, theme.BACKGROUND)
            state = f"over after turn {saved.turn}" if saved.finished else f"turn {saved.turn}"
            facts = f"{saved.modified:%d %b %Y, %H:%M} · {saved.ruleset} · {' v '.join(saved.players)} · {state}"
            title = canvas.text(saved.title, (row.x + 12, row.y + 5), theme.HEADING, width=row.width - 330)
            room = row.right - 218 - title.right - 12
            canvas.text(saved.path.stem, (title.right + 12, row.y + 8), theme.SMALL, theme.DISABLED, width=room)
            canvas.text(facts, (row.x + 12, row.y + 28), theme.SMALL, theme.MUTED, width=row.width - 230)
            cell = FRect(row.right - 102, row.y + 9, 94, 32)
            button(canvas, cell, "Watch", partial(watch, self.app, saved.path), name=f"watch {n}")
            if not saved.finished:
                play = partial(continue_battle, self.app, saved.path)
                button(canvas, cell.move(-100, 0), "Play on", play, name=f"play on {n}")
        return box.y + len(self._saved or ()) * _ROW

    def _browse(self) -> None:
        self.app.push(
            FileDialog(self.app, "Open a record", library.folder(), (SUFFIX,), partial(open_record, self.app))
        )


def watch(app: App, path: Path) -> None:
    wait_for(app, "Reading the record…", partial(read_record, path), partial(_view, app))


def open_record(app: App, path: Path) -> None:
    """Watch a finished battle; ask what to do with an unfinished one."""

    def opened(record: Record) -> None:
        if record.result:
            _view(app, record)
            return
        answers = (("Cancel", None), ("Watch", partial(_view, app, record)))
        play = ("Play on", partial(continue_battle, app, path))
        app.push(Message(app, record.scenario.title, record.notice(), (*answers, play)))

    wait_for(app, "Reading the record…", partial(read_record, path), opened)


def _view(app: App, record: Record) -> None:
    from game.ui.replay.viewer import ReplayScreen

    app.push(ReplayScreen(app, record))
