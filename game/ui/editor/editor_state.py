"""What the editor's panels share: the draft, its layout, and what is selected."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.core.faults import BadInput
from game.core.keys import Key, Value
from game.files.documents import Address
from game.files.drafts.draft import Draft
from game.files.forms import one_line
from game.files.squads import Armoury
from game.ui.app import App
from game.ui.editor.layout import Layout, Slot, Surveyor, Troop
from game.ui.worker import Enquiry

PAGES = ("battle", "squad", "sides", "zones", "rulings")


class EditorState:
    def __init__(self, app: App, draft: Draft, surveyor: Surveyor, layout: Layout) -> None:
        self.app = app
        self.draft = draft
        self.page = PAGES[0]
        self.slot: Slot | None = None
        """The selected squad."""
        self.zone = ""
        """The selected zone."""
        self._surveyor = surveyor
        self._laying: Enquiry[tuple[object, Layout]] = Enquiry(app.worker)
        self._looks = 0
        self._first = self._question(), layout

    @property
    def layout(self) -> Layout:
        """Of the draft as it was a moment ago, unless it is `current`."""
        return (self._laying.answer or self._first)[1]

    @property
    def current(self) -> bool:
        return (self._laying.answer or self._first)[0] == self._question()

    @property
    def armoury(self) -> Armoury | None:
        return self.layout.read.armoury if self.layout.read else None

    @property
    def troop(self) -> Troop | None:
        """The selected squad, once it has been laid out."""
        return self.layout.troops.get(self.slot) if self.slot else None

    def select(self, slot: Slot) -> None:
        self.slot, self.page = slot, "squad"

    def address(self, slot: Slot | None) -> Address | None:
        """Where a squad is written; None if it is not in the draft itself."""
        if slot is None or slot[1] >= len(self.draft.members("side", slot[0], "squad")):
            return None
        return "side", slot[0], "squad", slot[1]

    def words(self, *address: str | int) -> str:
        """What is typed there, as one line."""
        found = self.draft.get(*address)
        if isinstance(found, list):
            return ", ".join(map(str, found))
        return "" if found is None else one_line(str(found))

    def value(self, address: Address, key: Key, usual: Value | None = None) -> Value:
        """A key of the table at an address. What it cannot read is given as it was typed."""
        if not (typed := self.words(*address, key.name)):
            return key.default if usual is None else usual
        try:
            return key.read(self.draft.get(*address, key.name))
        except ValueError:
            return typed

    def side_name(self, side: int) -> str:
        return self.words("side", side, "name") or f"Side {side + 1}"

    @contextmanager
    def changing(self) -> Iterator[Draft]:
        """One step of the draft, after which it is laid out again."""
        try:
            with self.draft.step():
                yield self.draft
        except BadInput as error:
            self.app.report(error)
        self.refresh()

    def change(self, how: Callable[..., object], *what: object) -> None:
        """Call `how` with the draft and `what`, as one step."""
        with self.changing() as draft:
            how(draft, *what)

    def put(self, address: Address, value: object, usual: bool = False) -> None:
        self.change(Draft.put, address, value, usual)

    def undo(self) -> None:
        self.draft.history.undo()
        self.refresh()

    def redo(self) -> None:
        self.draft.history.redo()
        self.refresh()

    def look_again(self) -> None:
        """The files that the draft names may have changed."""
        self._looks += 1
        self.refresh()

    def refresh(self) -> None:
        question, document, folder = self._question(), self.draft.document, self.draft.folder
        self._laying.ask(question, lambda: (question, self._surveyor.lay_out(document, folder)))

    def _question(self) -> object:
        return self.draft.text, self.draft.folder, self._looks
