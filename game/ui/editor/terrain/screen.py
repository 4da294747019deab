"""The terrain box's screen: the pieces, the table, and a page for what is selected."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.core.seeds import chosen_seed
from game.terrain_box.countries import country_of
from game.terrain_box.kinds import KINDS
from game.ui.app import Screen
from game.ui.editor import changes
from game.ui.editor.editor_state import EditorState
from game.ui.editor.fields import Column, Keyboard
from game.ui.editor.terrain.filing import Source, source_of
from game.ui.editor.terrain.page import draw_page, lay_country
from game.ui.editor.terrain.palette import draw_palette, samples
from game.ui.editor.terrain.state import BoxState, Painted, paint
from game.ui.editor.terrain.table import BoxTable
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Message
from game.ui.kit.inputs import Action
from game.ui.kit.scroll import Scroll
from game.ui.kit.waiting import wait_for
from game.ui.kit.widgets import button, columns

_LEFT, _RIGHT, _TOP, _BOTTOM, _GAP = 276, 316, 46, 84, 9
_HINTS = {
    "": "Choose a piece from the box, and click the table. Drag a piece to move it, and its gold handles to shape it.",
    "patch": "Click to drop it, drag across to size it, or draw right round its outline.",
    "plot": "Click to drop it, or drag across to size it.",
    "building": "Click to drop it, or drag across to size it.",
    "line": "Draw its course. Or click, and it runs across the whole table.",
    "fence": "Draw its course, or click for a short length.",
    "zone": "Drag across for a box, or draw right round any other outline.",
}
_DRAWN_HINT = "Drag a large handle to move a point, and a small one to add a point. Right-click a point to remove it."


def open_terrain_box(editor: EditorState, laid: bool = False) -> None:
    """On the scenario's table; with `laid`, a whole battlefield is then laid in its place."""
    if not editor.current:
        editor.app.worker.run(lambda: None, lambda _: open_terrain_box(editor, laid))
        return
    read, terrain = editor.layout.read, editor.layout.terrain
    size = (terrain.width, terrain.height) if terrain else None
    find = partial(source_of, read.field.map if read else "", size, editor.draft.folder, editor.words("title"))

    def fetch() -> tuple[Source, Painted]:
        samples()
        source = find()
        return source, paint(source.land, source.path)

    def sit_down(fetched: tuple[Source, Painted]) -> None:
        editor.app.push(screen := TerrainBoxScreen(editor, *fetched))
        if laid:
            lay_country(screen.state, country_of(seed := chosen_seed()), seed)

    wait_for(editor.app, "Opening the terrain box…", fetch, sit_down)


class TerrainBoxScreen(Screen):
    def __init__(self, editor: EditorState, source: Source, first: Painted) -> None:
        super().__init__(editor.app)
        self.state = BoxState(editor.app, first, source.path)
        self.table = BoxTable(self.state)
        self._editor, self._source = editor, source
        self._keyboard, self._scroll = Keyboard(editor.app), Scroll("terrain page")
        self._question: Message | None = None

    def update(self, seconds: float) -> bool:
        return self.table.viewport.update(seconds, () if self.app.canvas.typing else self.app.controls.held)

    def may_quit(self) -> bool:
        self._keyboard.finish()
        if self._changed:
            self._ask(self.app.quit)
        return not self._changed

    def safeguard(self) -> str:
        return f"The table is kept in {self._source.save(self.state.land, copy=True)}" if self._changed else ""

    def draw(self, canvas: Canvas) -> None:
        box, state = canvas.box, self.state
        middle = FRect(_LEFT, _TOP, box.width - _LEFT - _RIGHT, box.height - _TOP - _BOTTOM - 2 * _GAP)
        right = FRect(middle.right + _GAP, _TOP, _RIGHT - 2 * _GAP, box.height - _TOP - _GAP)
        canvas.spot("terrain box", box)
        self.table.draw(canvas, middle)
        canvas.text("The terrain box", (_GAP + 2, 23), theme.TITLE, theme.GOLD, "midleft")
        draw_palette(canvas, FRect(_GAP, _TOP, _LEFT - 2 * _GAP, right.height), state)
        self._top(canvas, FRect(middle.right - 390, 9, 390, 29))
        self._notes(canvas, FRect(middle.x, middle.bottom + _GAP, middle.width, _BOTTOM))
        canvas.panel(page := FRect(right.topleft, (right.width, right.height - 52 - _GAP)))
        self._scroll.draw(canvas, page.inflate(-22, -20), partial(self._rows, canvas))
        done, tip = FRect(right.x, right.bottom - 52, right.width, 52), "Saves it as a Tiled map, for this scenario."
        save = None if state.painted.fault else self._save
        button(canvas, done, "Use this table", save, key="ctrl+s", tip=tip, primary=True, type_=theme.TITLE)
        self._keyboard.guard(canvas)

    @property
    def _changed(self) -> bool:
        return self.state.land != self._source.land

    def _rows(self, canvas: Canvas, box: FRect) -> float:
        draw_page(column := Column(canvas, box, self._editor, self._keyboard), self.state)
        return column.y

    def _top(self, canvas: Canvas, row: FRect) -> None:
        state = self.state
        copy = partial(self._save, True) if self._source.content and not state.painted.fault else None
        buttons: list[tuple[str, str, Action | None, str]] = [
            ("Undo", "ctrl+z", state.history.undo if state.history.can_undo else None, "Ctrl+Z"),
            ("Redo", "ctrl+y,ctrl+shift+z", state.history.redo if state.history.can_redo else None, "Ctrl+Y"),
            ("Use a copy", "", copy, "Saves it under a new name, and leaves the old map to other scenarios."),
            ("Cancel", "", self._cancel, "Escape"),
        ]
        for cell, (label, key, action, tip) in zip(columns(row, len(buttons), 4), buttons, strict=True):
            button(canvas, cell, label, action, key=key, tip=tip, type_=theme.SMALL_BOLD)
        canvas.key("escape", partial(setattr, state, "tool", "") if state.tool else self._cancel)

    def _notes(self, canvas: Canvas, box: FRect) -> None:
        state, inner, place = self.state, box.inflate(-22, -14), self.table.under
        painted = state.painted
        canvas.panel(box, edge=theme.BAD if painted.fault else None)
        hint = _HINTS[KINDS[state.tool].form if state.tool else ""]
        hint = _DRAWN_HINT if not state.tool and state.feature and state.feature.drawn else hint
        facts = f'{state.land.width}" by {state.land.height}"'
        if place and canvas.over == "table":
            height = f", height {level}" if (level := painted.terrain.elevation_at(place)) else ""
            facts = f'{painted.terrain.ground_at(place).name.lower()}{height} · {place[0]:.1f}", {place[1]:.1f}"'
        canvas.text(facts, inner.bottomright, theme.SMALL, theme.MUTED, "bottomright")
        canvas.text(hint, inner.topleft, width=inner.width)
        note, colour = (painted.fault, theme.BAD) if painted.fault else (self._source.note, theme.WARNING)
        with canvas.clipped(inner):
            canvas.paragraph(note, (inner.x, inner.y + 22), inner.width - 190, theme.SMALL, colour)

    def _cancel(self) -> None:
        if self._changed:
            self._ask(None)
        else:
            self.close()

    def _ask(self, then: Action | None) -> None:
        def discard() -> None:
            self.close()
            if then:
                then()

        if self._question:
            self._question.close()
        answers = (
            ("Discard them", discard),
            ("Keep laying", None),
            ("Use this table", partial(self._save, False, then)),
        )
        self._question = Message(self.app, "Keep the table?", "The table has changes that are not saved.", answers)
        self.app.push(self._question)

    def _save(self, copy: bool = False, then: Action | None = None) -> None:
        def saved(path: Path) -> None:
            self._use(path)
            self.app.notify(f"Saved the table as {path}")
            self.close()
            if then:
                then()

        # The box's own map is painted again even so, since its pieces may have been moved in Tiled.
        if self._source.mapped and not (self._changed or self._source.content):
            self.close()
        else:
            wait_for(self.app, "Saving the table…", partial(self._source.save, self.state.land, copy), saved)

    def _use(self, path: Path) -> None:
        editor, land = self._editor, self.state.land
        with editor.changing() as draft:
            if land.foreign and self._source.mapped:  # whatever the scenario names on it is still there
                draft.put(("map",), draft.reference(path))
            else:
                changes.set_table(draft, path)
                changes.take_ends(draft, [zone.name for zone in land.of("zone")])
