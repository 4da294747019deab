"""The builder's small choices: a coat of arms, a theme, and house rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.armies.page import livery_of
from game.core.heraldry import COLOURS, EMBLEMS
from game.paint.figures.banners import banner
from game.ui.app import App
from game.ui.armies.building import Building
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Dialog
from game.ui.kit.scroll import Scroll
from game.ui.kit.widgets import columns

_ACROSS, _CELL = 9, 62


class ArmsDialog(Dialog):
    def __init__(self, app: App, building: Building) -> None:
        super().__init__(app)
        self._building = building

    def draw(self, canvas: Canvas) -> None:
        room, army = self.frame(canvas, "Colour and emblem", _ACROSS * _CELL, 4 * _CELL + 70), self._building.army
        colours = [(f"colour: {name}", replace(army, colour=name)) for name in COLOURS]
        emblems = [(f"emblem: {name}", replace(army, emblem=name)) for name in EMBLEMS]
        for top, offers in ((room.y, colours), (room.y + 2 * _CELL + 14, emblems)):
            for n, (name, dressed) in enumerate(offers):
                cell = columns(FRect(room.x, top + n // _ACROSS * _CELL, room.width, _CELL - 6), _ACROSS)[n % _ACROSS]
                over = canvas.spot(name, cell, partial(self._building.become, dressed), name.partition(" ")[2])
                canvas.panel(cell, theme.HOVER if over else theme.PANEL, 8, theme.GOLD if dressed == army else None)
                canvas.picture(banner(livery_of(dressed), round(46 * canvas.unit)), cell.center)
        self.answers(canvas, room, [("Done", self.close)])


class ListDialog(Dialog):
    """Each of `entries` is a label and a line about it. Their spots are named `pick LABEL`."""

    def __init__(self, app: App, title: str, entries: Mapping[str, str], pick: Callable[[str], object]) -> None:
        super().__init__(app)
        self._title, self._entries, self._pick = title, entries, pick
        self._scroll = Scroll("entries")

    def draw(self, canvas: Canvas) -> None:
        height = min(520, 56 * len(self._entries))
        room = self.frame(canvas, self._title, 560, height + 48)
        self._scroll.draw(canvas, FRect(room.topleft, (room.width, height)), partial(self._rows, canvas), keys=True)
        self.answers(canvas, room, [("Cancel", self.close)])

    def _rows(self, canvas: Canvas, box: FRect) -> float:
        for n, (label, note) in enumerate(self._entries.items()):
            cell = FRect(box.x, box.y + 56 * n, box.width, 50)
            over = canvas.spot(f"pick {label}", cell, partial(self.then, partial(self._pick, label)))
            canvas.panel(cell, theme.HOVER if over else theme.RAISED, 6)
            canvas.text(label[:1].upper() + label[1:], (cell.x + 12, cell.y + 5), theme.BOLD, width=cell.width - 24)
            canvas.text(note, (cell.x + 12, cell.y + 26), theme.SMALL, theme.MUTED, width=cell.width - 24)
        return box.y + 56 * len(self._entries) - 6
