"""The rows of the editor's pages: a label, and a value that can be stepped, picked from a list, or typed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from pygame import FRect

from game.core.faults import BadInput
from game.core.keys import Key, Value, recognise
from game.files.documents import Address, Document
from game.files.forms import LONGEST_NAME, Form, Report, one_line
from game.paint.lettering import Colour
from game.ui.app import App
from game.ui.editor.editor_state import EditorState
from game.ui.editor.picker import Option, Picker
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.entry import TextField
from game.ui.kit.inputs import Action, Pointer, Spot
from game.ui.kit.widgets import button, columns, stepper

Accept = Callable[[str], object]
"""Takes what was typed, or raises ValueError with the mend."""

_ROW, _LABEL = 31, 112
_KEPT_KEYS = ("ctrl+s", "ctrl+shift+s", "ctrl+z", "ctrl+p", "f1")


@dataclass
class _Typed:
    entry: TextField
    before: str
    accept: Accept


class Keyboard:
    """Which field is being typed in. Enter, Tab or a click anywhere else accepts it, and Escape drops it."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._typed: _Typed | None = None
        self._drawn: dict[str, Action] = {}
        self._keys: dict[str, Action] = {}

    def begin(self, name: str, text: str, accept: Accept) -> None:
        self._typed = _Typed(TextField(name, text), text, accept)

    def finish(self) -> bool:
        """Says whether what was typed could be accepted."""
        typed, self._typed = self._typed, None
        try:
            if typed and typed.entry.text != typed.before:
                typed.accept(typed.entry.text.strip())
        except ValueError as error:
            self._app.notify(str(error)[:1].upper() + str(error)[1:])
            return False
        return True

    def draw(self, canvas: Canvas, cell: FRect, name: str, begin: Action) -> bool:
        """Draw a field if it is the one being typed in, and say whether it was."""
        if canvas.shows(cell):
            self._drawn[name] = begin
        if self._typed is None or self._typed.entry.name != name:
            return False
        others, canvas.keys = canvas.keys, {}
        self._typed.entry.draw(canvas, cell)
        self._keys, canvas.keys = canvas.keys, others
        return True

    def guard(self, canvas: Canvas) -> None:
        """Call once all is drawn. While a field has the keyboard, everything else accepts it before it acts."""
        drawn, self._drawn = self._drawn, {}
        if self._typed is None:
            return
        name = self._typed.entry.name
        canvas.spots = [spot if spot.name == name else self._guarded(spot) for spot in canvas.spots]
        kept = {key: partial(self._first, action) for key, action in canvas.keys.items() if key in _KEPT_KEYS}
        canvas.keys = kept | (self._keys if name in drawn else {})
        canvas.key("enter", self.finish)
        canvas.key("escape", self._drop)
        names = [*drawn]
        for key, by in (("tab", 1), ("shift+tab", -1)) if name in drawn else ():
            canvas.key(key, partial(self._first, drawn[names[(names.index(name) + by) % len(names)]]))

    def _drop(self) -> None:
        self._typed = None

    def _first(self, action: Action | None) -> None:
        if self.finish() and action:
            action()

    def _guarded(self, spot: Spot) -> Spot:
        def hear(pointer: Pointer) -> None:
            if pointer.kind == "press":
                self.finish()
            if spot.pointer:
                spot.pointer(pointer)

        return replace(spot, click=partial(self._first, spot.click), pointer=hear if spot.pointer else None)


class Column:
    """Rows, drawn downwards from the top of a box. A row's spot is named by its label, after any `prefix`."""

    def __init__(self, canvas: Canvas, box: FRect, state: EditorState, keyboard: Keyboard) -> None:
        self.canvas, self.box, self.state = canvas, box, state
        self.y = box.y
        self.prefix = ""
        self._keyboard = keyboard

    def take(self, height: float, gap: float = 4) -> FRect:
        self.y += height + gap
        return FRect(self.box.x, self.y - height - gap, self.box.width, height)

    def heading(self, text: str, colour: Colour = theme.TEXT) -> None:
        self.y += 10 * (self.y > self.box.y)
        self.canvas.text(text, self.take(22).topleft, theme.HEADING, colour, width=self.box.width)

    def note(self, text: str, colour: Colour = theme.MUTED) -> None:
        self.y = self.canvas.paragraph(text, (self.box.x, self.y), self.box.width, theme.SMALL, colour) + 6

    def buttons(self, *buttons: tuple[str, Action | None, str]) -> None:
        """Each is a label, an action and a tip."""
        for cell, (label, action, tip) in zip(columns(self.take(28), len(buttons), 4), buttons, strict=True):
            button(self.canvas, cell, label, action, tip=tip, name=self.prefix + label, type_=theme.SMALL_BOLD)

    def text(self, label: str, text: str, accept: Accept, tip: str = "", hint: str = "") -> None:
        """`hint` stands for an empty value."""
        cell, name = self._cell(label, tip), self.prefix + label
        begin = partial(self._keyboard.begin, name, text, accept)
        if not self._keyboard.draw(self.canvas, cell, name, begin):
            self._well(cell, name, text, hint, begin, tip)

    def link(self, label: str, text: str, action: Action, tip: str = "", hint: str = "") -> None:
        """A value that is changed in a dialog."""
        cell = self._cell(label, tip)
        self._well(cell, self.prefix + label, text, hint, action, tip, margin=26)
        for n in range(3):
            self.canvas.dot((cell.right - 19 + 4.5 * n, cell.centery), 1.2, theme.MUTED)

    def key(self, key: Key, value: Value, put: Callable[[Value], object], pick: Action | None = None) -> None:
        """`pick` opens a list of its choices, in place of a plain one."""
        flag = isinstance(key.default, bool)
        if not (flag or key.choices or key.span):
            self.text(key.name, str(value), put, key.help)
            return
        cell, name = self._cell(key.name, key.help), self.prefix + key.name

        def accept(typed: str) -> None:
            put(key.read(typed) if typed else key.default)

        begin = partial(self._keyboard.begin, name, str(value), accept)
        if key.span and self._keyboard.draw(self.canvas, cell, name, begin):
            return
        stepper(self.canvas, cell, key, value, put, name, wheel=False)
        if not flag:
            action = begin if key.span else pick or partial(self._pick, key, value, put)
            self.canvas.spot(name, cell.inflate(-44, 0), action, key.help)

    def stored(self, table: Address, key: Key) -> None:
        """A key of one of the draft's tables, which is left out of the file while it has its default."""

        def put(value: Value) -> None:
            # A word such as "none" that stands for no value is the editor's, and no file may hold it.
            self.state.put((*table, key.name), None if value == key.default else value)

        self.key(key, self.state.value(table, key), put)

    def strays(self, table: Address, known: Iterable[str]) -> None:
        """Keys that nothing reads have no row of their own, and could otherwise never be mended here."""
        names = tuple(known)
        for key in [key for key in self.state.draft.table(*table) if recognise(key, names) is None][:20]:
            remove = partial(self.state.put, (*table, key), None)
            self.buttons((f'Remove the unknown key "{key[:40]}"', remove, ""))

    def _cell(self, label: str, tip: str) -> FRect:
        row = self.take(_ROW - 4)
        shown = label.replace("_", " ")
        shown = shown[:1].upper() + shown[1:]
        words = self.canvas.text(shown, row.midleft, colour=theme.MUTED, anchor="midleft", width=_LABEL - 6)
        self.canvas.spot(f"about {self.prefix}{label}", words, tip=tip)
        return FRect(row.x + _LABEL, row.y, row.width - _LABEL, row.height)

    def _well(self, cell: FRect, name: str, text: str, hint: str, click: Action, tip: str, margin: float = 8) -> None:
        over = self.canvas.spot(name, cell, click, tip)
        self.canvas.panel(cell, theme.WELL, 5, theme.EDGE if over else None)
        colour, room = theme.TEXT if text else theme.DISABLED, cell.width - 8 - margin
        self.canvas.text(text or hint, (cell.x + 8, cell.centery), colour=colour, anchor="midleft", width=room)

    def _pick(self, key: Key, value: Value, put: Callable[[Value], object]) -> None:
        options = [Option(choice, partial(put, choice), choice == value) for choice in key.choices]
        self.state.app.push(Picker(self.state.app, key.name, key.help, options))


def a_name(typed: str, taken: Sequence[str] = ()) -> str:
    """Raises ValueError."""
    if not typed or len(typed) > LONGEST_NAME:
        raise ValueError(f"A name has from 1 to {LONGEST_NAME} letters.")
    if other := recognise(typed, taken):
        raise ValueError(f'The name "{other}" is taken. Choose another.')
    return one_line(typed)


def inches(name: str, typed: object, example: str) -> tuple[float, ...]:
    """Numbers, as a scenario file would read them. Raises ValueError."""
    form = Form(Report(), Document({})).fill({name: typed}, None)
    if numbers := form.numbers(name, example):
        return numbers
    raise BadInput(f"{name} takes numbers in inches, such as {example.strip('[]')}.")
