"""The editor's screen: the armies, the table, a page of settings, and whatever is wrong."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.core.faults import Fault
from game.files.catalogue import DEFAULT_RULESET, own_folder
from game.files.drafts.draft import Draft
from game.files.versions import FORMAT
from game.paint.livery import dressed
from game.play.players import DEFAULT_COMPUTER, HUMAN
from game.ui.app import App, Screen
from game.ui.editor import changes, recruiting
from game.ui.editor.armies import Armies
from game.ui.editor.battle_page import draw_battle, draw_rulings
from game.ui.editor.editor_state import PAGES, EditorState
from game.ui.editor.favourite import Trial, draw_tally
from game.ui.editor.fields import Column, Keyboard
from game.ui.editor.filing import Filing
from game.ui.editor.layout import Layout, Surveyor
from game.ui.editor.playing import PlayDialog
from game.ui.editor.sides_page import draw_sides, draw_zones
from game.ui.editor.squad_page import draw_portrait, draw_squad
from game.ui.editor.table import TablePane
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.inputs import Action
from game.ui.kit.scroll import Scroll
from game.ui.kit.waiting import wait_for
from game.ui.kit.widgets import button, choice, columns
from game.ui.menus.rulebook import RulebookScreen

_LEFT, _RIGHT, _TOP, _BOTTOM, _GAP = 256, 336, 46, 122, 9
_DRAWERS = dict(zip(PAGES, (draw_battle, draw_squad, draw_sides, draw_zones, draw_rulings), strict=True))
_SQUAD_HINT = (
    "Drag a squad to move it, and its gold handle to turn it. Right-drag puts the selected one down and faces it."
)
_ZONE_HINT = (
    "Drag across for a box, or draw right round any other outline. With Shift, a new one may begin inside another."
)


def open_editor(app: App, path: Path | None = None, saved: Callable[[Path], object] = lambda path: None) -> None:
    """Edit a scenario, or with no path a new one. `saved` is told of each file that the editor writes."""
    surveyor = Surveyor(app.registry)

    def read() -> tuple[Draft, Layout]:
        draft = Draft.open(path) if path else _blank(app)
        changes.fill_sides(draft)
        return draft, surveyor.lay_out(draft.document, draft.folder)

    def sit_down(opened: tuple[Draft, Layout]) -> None:
        app.push(EditorScreen(EditorState(app, opened[0], surveyor, opened[1]), saved))

    wait_for(app, "Setting out the table…", read, sit_down)


def _blank(app: App) -> Draft:
    ruleset = DEFAULT_RULESET if DEFAULT_RULESET in app.registry else next(iter(app.registry))
    top = f'format = {FORMAT}\ntitle = "New Battle"\nruleset = "{ruleset}"\ntable = [72, 48]\nturn_limit = 30\n'
    return Draft(top + "".join(f'\n[[side]]\nname = "{name}"\n' for name in changes.SIDE_NAMES), own_folder())


class EditorScreen(Screen):
    home = "Back to the editor"

    def __init__(self, state: EditorState, saved: Callable[[Path], object]) -> None:
        super().__init__(state.app)
        self.state = state
        self.table = TablePane(state)
        self.trial: Trial | None = None
        self._tried = ""  # the text that the trial is of
        self._progress: object = None  # the trial's, as last drawn
        self._filing = Filing(state, saved)
        self._keyboard = Keyboard(state.app)
        self._armies = Armies(state)
        self._scrolls = {name: Scroll(name) for name in (*PAGES, "faults")}
        self._players = [HUMAN, DEFAULT_COMPUTER]
        self._leaving = False

    def update(self, seconds: float) -> bool:
        trial, viewport, before = self.trial, self.table.viewport, self._progress
        if trial and (trial.error or self._tried != self.state.draft.text):
            trial.stop()
            self.trial = None
            if trial.error:
                self.app.report(trial.error)
        self._progress = self.trial and (self.trial.tally, self.trial.running)
        held = () if self.app.canvas.typing else self.app.controls.held
        return bool(viewport and viewport.update(seconds, held)) or self._progress != before

    def resumed(self) -> None:
        self.state.look_again()

    def closed(self) -> None:
        if self.trial:
            self.trial.stop(wait=2.0)

    def may_quit(self) -> bool:
        self._keyboard.finish()
        if self._leaving or not self.state.draft.changed:
            return True
        self._filing.before_leaving(self._quit)
        return False

    def safeguard(self) -> str:
        return f"Your changes are kept in {self._filing.save_aside()}" if self.state.draft.changed else ""

    def draw(self, canvas: Canvas) -> None:
        box, words = canvas.box, partial(self.state.words, "side")
        canvas.liveries = dressed(((words(0, "colour"), words(0, "emblem")), (words(1, "colour"), words(1, "emblem"))))
        middle = FRect(_LEFT, _TOP, box.width - _LEFT - _RIGHT, box.height - _TOP - _BOTTOM - 2 * _GAP)
        right = FRect(middle.right + _GAP, _TOP, _RIGHT - 2 * _GAP, box.height - _TOP - _GAP)
        canvas.spot("editor", box)
        self.table.draw(canvas, middle)
        self._top(canvas, middle)
        self._armies.draw(canvas, FRect(_GAP, _TOP, _LEFT - 2 * _GAP, right.height))
        self._notes(canvas, FRect(middle.x, middle.bottom + _GAP, middle.width, _BOTTOM))
        tabs, turn = FRect(right.x, 9, right.width, 29), partial(setattr, self.state, "page")
        choice(canvas, tabs, "page", PAGES, self.state.page, turn)
        console = self._console(canvas, right)
        self._page(canvas, FRect(right.topleft, (right.width, console - right.y - _GAP)))
        self._keyboard.guard(canvas)

    def _top(self, canvas: Canvas, middle: FRect) -> None:
        state, draft, armoury = self.state, self.state.draft, self.state.armoury
        rules = (lambda: self.app.push(RulebookScreen(self.app, armoury.ruleset))) if armoury else None
        buttons: list[tuple[str, str, Action | None, str]] = [
            ("Undo", "ctrl+z", state.undo if draft.history.can_undo else None, "Ctrl+Z"),
            ("Redo", "ctrl+y,ctrl+shift+z", state.redo if draft.history.can_redo else None, "Ctrl+Y"),
            ("Rules (F1)", "f1", rules, ""),
            ("Save", "ctrl+s", self._filing.save, f"To {draft.path or own_folder()} (Ctrl+S)"),
            ("Save as…", "ctrl+shift+s", self._filing.save_as, "Ctrl+Shift+S"),
            ("Close", "escape", self._close, "Escape"),
        ]
        row = FRect(middle.right - 468, 9, 468, 29)
        for cell, (label, key, action, tip) in zip(columns(row, len(buttons), 4), buttons, strict=True):
            button(canvas, cell, label, action, key=key, tip=tip, type_=theme.SMALL_BOLD)
        status = "not saved" if draft.changed else draft.path.name if draft.path else "no file yet"
        room = row.left - 2 * _GAP - min(canvas.breadth(status, theme.SMALL), 220) - 16
        title = canvas.text(
            state.words("title") or "Untitled", (_GAP + 2, 23), theme.TITLE, theme.GOLD, "midleft", room
        )
        colour = theme.WARNING if draft.changed else theme.MUTED
        canvas.text(status, (title.right + 12, 25), theme.SMALL, colour, "midleft", 220)

    def _page(self, canvas: Canvas, box: FRect) -> None:
        state = self.state
        canvas.panel(box)
        head = Column(canvas, box.inflate(-22, -20), state, self._keyboard)
        if state.page == "squad":
            draw_portrait(head)
            if state.address(state.slot):
                copy, remove = partial(recruiting.copy_squad, state), partial(recruiting.remove_squad, state)
                head.buttons(
                    ("Copy", copy, "Another like it, on its own side (Ctrl+D)."),
                    ("Copy to enemy", partial(copy, True), "Another like it, on the other side."),
                    ("Remove", remove, "Delete"),
                )
                head.y += 6
                canvas.key("ctrl+d", copy)
                canvas.key("delete", remove)
        elif state.page == "zones" and state.zone:
            canvas.key("delete", partial(state.put, ("zones", state.zone), None))

        def rows(inner: FRect) -> float:
            column = Column(canvas, inner, state, self._keyboard)
            _DRAWERS[state.page](column)
            return column.y

        self._scrolls[state.page].draw(canvas, FRect(head.box.x, head.y, head.box.w, head.box.bottom - head.y), rows)

    def _notes(self, canvas: Canvas, box: FRect) -> None:
        layout, inner = self.state.layout, box.inflate(-22, -14)
        canvas.panel(box, edge=theme.BAD if layout.faults and layout.troops else None)
        faults = len(layout.faults)
        heading = f"{faults} thing{'s' * (faults != 1)} to mend" if faults else "Ready to play"
        canvas.text(heading, inner.topleft, theme.HEADING, theme.BAD if faults else theme.GOOD)
        canvas.text(self._facts(canvas), (inner.right, inner.y + 3), theme.SMALL, theme.MUTED, "topright")

        def lines(room: FRect) -> float:
            y = room.y
            for n, fault in enumerate(layout.faults):
                top, y = y, canvas.paragraph(_told(fault), (room.x, y), room.width)
                canvas.spot(f"fault {n}", FRect(room.x, top, room.width, y - top), partial(self._seek, fault))
            for warning in layout.warnings:
                y = canvas.paragraph(warning, (room.x, y), room.width, colour=theme.WARNING)
            hint = _ZONE_HINT if self.state.page == "zones" else _SQUAD_HINT
            return y if faults else canvas.paragraph(hint, (room.x, y), room.width, colour=theme.MUTED)

        self._scrolls["faults"].draw(canvas, FRect(inner.x, inner.y + 26, inner.width, inner.height - 26), lines)

    def _facts(self, canvas: Canvas) -> str:
        """What is under the mouse, or else the table's size."""
        terrain, place = self.state.layout.terrain, self.table.under
        if terrain and place and canvas.over == "table" and terrain.holds(place):
            return f'{terrain.ground_at(place).name.lower()} · {place[0]:.1f}", {place[1]:.1f}"'
        return f'{terrain.width:g}" by {terrain.height:g}"' if terrain else ""

    def _seek(self, fault: Fault) -> None:
        """Show the page on which a fault can be mended."""
        state = self.state
        if troop := next((troop for troop in state.layout.troops.values() if fault in troop.faults), None):
            state.select(troop.slot)
        else:
            pages = {"side": "sides", "zones": "zones", "rulings": "rulings"}
            state.page = pages.get(fault.place.partition(" ")[0], "battle")

    def _console(self, canvas: Canvas, box: FRect) -> float:
        """At the foot of a box. Returns its top."""
        sound, trial = self.state.layout.playable is not None, self.trial
        why = "" if sound else "First mend what is listed under the table."
        play = FRect(box.x, box.bottom - 52, box.width, 52)
        begin = self._play if sound else None
        button(canvas, play, "Play", begin, key="ctrl+p", tip=why or "Ctrl+P", primary=True, type_=theme.TITLE)
        if trial is None or not (trial.running or any(trial.tally)):
            ask = FRect(box.x, play.y - 42, box.width, 34)
            tip = why or "The computer fights it out against itself, many times."
            button(canvas, ask, "Who is favoured?", self._try if sound else None, tip=tip)
            return ask.y
        panel = FRect(box.x, play.y - 90, box.width, 82)
        canvas.panel(panel)
        draw_tally(canvas, panel.inflate(-22, -16), trial)
        if trial.running or not trial.finished:
            label, action = ("Stop", trial.stop) if trial.running else ("Again", self._try)
            button(canvas, FRect(panel.right - 61, panel.y + 6, 50, 22), label, action, type_=theme.SMALL)
        return panel.y

    def _try(self) -> None:
        if not self.state.current:
            # Behind the laying out that is under way, such as of a value that this very click accepted.
            self.app.worker.run(lambda: None, lambda _: self._try())
        elif (scenario := self.state.layout.playable) and self in self.app.stack:
            if self.trial:
                self.trial.stop()
            self.trial, self._tried = Trial(self.app.registry, scenario), self.state.draft.text

    def _play(self) -> None:
        if self.trial:
            self.trial.stop()
        self.app.push(PlayDialog(self.state, self._players))

    def _close(self) -> None:
        if self.state.draft.changed:
            self._filing.before_leaving(self.close)
        else:
            self.close()

    def _quit(self) -> None:
        self._leaving = True
        self.app.quit()
        self._leaving = False


def _told(fault: Fault) -> str:
    text = str(Fault(fault.message, fault.place, Path(fault.file).name))
    return text if fault.file else text[:1].upper() + text[1:]
