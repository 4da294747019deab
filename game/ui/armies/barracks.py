"""The kept armies: to change, to disband, or to bring to a battle."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.armies.army import Army, profile
from game.armies.bringing import Bringing, Surprise
from game.armies.keeping import Kept, armies_folder, disband, kept_armies
from game.armies.page import livery_of
from game.core.faults import BadInput
from game.core.view import Model
from game.paint.figures.banners import banner
from game.paint.figures.portraits import portrait
from game.ui.app import App
from game.ui.armies.builder import ArmyBuilder, listed_rulesets
from game.ui.armies.building import Building, blank_army
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Dialog, Message
from game.ui.kit.inputs import Action
from game.ui.kit.numerals import figure
from game.ui.kit.scroll import Scroll
from game.ui.kit.waiting import wait_for
from game.ui.kit.widgets import button, columns

_WIDTH, _ROW, _MOST_SHOWN = 760, 66, 5

Pick = Callable[[Bringing], object]


def open_armies(app: App) -> None:
    """With none kept, it goes straight to the builder."""

    def show(kept: list[Kept]) -> None:
        blank = Building(app.registry, blank_army(listed_rulesets(app)[0]))
        app.push(Barracks(app, "Your armies", kept) if kept else ArmyBuilder(app, blank, lambda _: None))

    wait_for(app, "Calling the roll…", partial(kept_armies, app.registry), show)


def ask_army(app: App, title: str, ruleset: str, pick: Pick, own: str = "") -> None:
    """Offer that ruleset's kept armies, a surprise, and under the label `own` no army at all."""

    def show(kept: list[Kept]) -> None:
        fit = [each for each in kept if each.army is None or each.army.ruleset == ruleset]
        app.push(Barracks(app, title, fit, ruleset, pick, own))

    wait_for(app, "Calling the roll…", partial(kept_armies, app.registry), show)


def label_of(army: Bringing, own: str) -> str:
    return army.name if isinstance(army, Army) else "A surprise enemy" if army else own


class Barracks(Dialog):
    """A click on an army gives it to `pick`, or with none opens it in the builder. Its spot is `army FILE`."""

    def __init__(
        self, app: App, title: str, kept: Sequence[Kept], ruleset: str = "", pick: Pick | None = None, own: str = ""
    ) -> None:
        super().__init__(app)
        self._title, self._ruleset, self._pick, self._own = title, ruleset, pick, own
        self._rows = [(each, *_glance(each)) for each in kept]
        self._scroll = Scroll("armies")

    def draw(self, canvas: Canvas) -> None:
        height, top = min(440, max(1, len(self._rows)) * _ROW), 50 if self._pick else 0
        room = self.frame(canvas, self._title, _WIDTH, top + height + 50)
        if pick := self._pick:
            surprise, own = columns(FRect(room.topleft, (room.width, 40)), 2)
            tip = "Mustered in secret, to the points of the army that it meets."
            take = partial(self.then, partial(pick, Surprise()))
            button(canvas, surprise, "A surprise enemy of equal points", take, name="surprise", tip=tip)
            if self._own:
                button(canvas, own, self._own, partial(self.then, partial(pick, None)), name="own army")
        well = FRect(room.x, room.y + top, room.width, height)
        if not self._rows:
            canvas.text("No army is kept yet.", well.center, theme.READING, theme.MUTED, "center")
        self._scroll.draw(canvas, well, partial(self._list, canvas), keys=True)
        self.answers(canvas, room, [("Close", self.close), ("New army", self._new)])

    def _list(self, canvas: Canvas, box: FRect) -> float:
        for n, row in enumerate(self._rows):
            if canvas.shows(cell := FRect(box.x, box.y + n * _ROW, box.width, _ROW - 6)):
                self._row(canvas, cell, *row)
        return box.y + len(self._rows) * _ROW - 6

    def _row(self, canvas: Canvas, cell: FRect, kept: Kept, note: str, models: list[tuple[Model, ...]]) -> None:
        army, name = kept.army, f"army {kept.path.name}"
        take: Action = partial(self.app.push, Message(self.app, kept.path.name, kept.fault))
        if army:
            take = partial(self.then, partial(self._pick, army)) if self._pick else partial(self._build, army, kept)
        canvas.panel(cell, theme.HOVER if canvas.spot(name, cell, take, str(kept.path)) else theme.RAISED, 7)
        x, room = cell.x + 64, cell.width - 64 - 160 - 42 * _MOST_SHOWN
        canvas.text(army.name if army else kept.path.name, (x, cell.y + 8), theme.HEADING, width=room)
        canvas.text(note, (x, cell.y + 33), theme.SMALL, theme.MUTED if army else theme.BAD, width=room)
        edit, drop = (FRect(cell.right - back, cell.y + 14, width, 32) for back, width in ((150, 62), (84, 74)))
        if army:
            canvas.picture(banner(livery_of(army), round(46 * canvas.unit)), (cell.x + 31, cell.centery))
            for n, each in enumerate(models):
                picture = portrait(each, livery_of(army), round(50 * canvas.unit))
                canvas.picture(picture, (x + room + 22 + 42 * n, cell.centery))
            button(canvas, edit, "Change", partial(self._build, army, kept), name=f"change {name}", type_=theme.SMALL)
        tip = f"Move it to {armies_folder() / 'disbanded'}."
        button(
            canvas, drop, "Disband", partial(self._disband, kept), name=f"disband {name}", tip=tip, type_=theme.SMALL
        )

    def _new(self) -> None:
        self._build(blank_army(self._ruleset or listed_rulesets(self.app)[0]), None)

    def _build(self, army: Army, kept: Kept | None) -> None:
        try:
            self.app.push(
                ArmyBuilder(self.app, Building(self.app.registry, army, kept.path if kept else None), self._built)
            )
        except BadInput as error:
            self.app.report(error)

    def _built(self, kept: Kept) -> None:
        self.close()
        if self._pick and kept.army and kept.army.ruleset == self._ruleset:
            self._pick(kept.army)

    def _disband(self, kept: Kept) -> None:
        try:
            self.app.notify(f"Moved to {disband(kept.path)}")
        except BadInput as error:
            self.app.report(error)
        else:
            self._rows = [row for row in self._rows if row[0] is not kept]


def _glance(kept: Kept) -> tuple[str, list[tuple[Model, ...]]]:
    """A line about an army, and its first squads' miniatures."""
    if kept.army is None or kept.armoury is None:
        return "It cannot be read. Click to see why.", []
    army = kept.army
    note = f"{army.ruleset} · {figure(army.points(kept.armoury))} points · {army.figures:,} in {len(army.squads):,}"
    models = [profile(row, kept.armoury).models for row in army.squads[:_MOST_SHOWN]]
    return f"{note} squad{'s' * (len(army.squads) != 1)}", models
