"""A scenario file that is being edited: its text, the steps that led to it, and where it is saved."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from game.core.faults import BadInput
from game.core.keys import recognise
from game.core.shipped import MAPS, SCENARIOS
from game.files.catalogue import own_folder
from game.files.documents import Address, Document, parse_document
from game.files.drafts import editing
from game.files.drafts.history import History
from game.files.forms import Form, Report
from game.files.named_files import named_file
from game.files.squads import COMMON_KEYS
from game.files.storage.disk import decode, locate, read_bytes, refusal
from game.files.storage.exports import spare
from game.files.storage.output import file_stem, numbered, write_whole
from game.files.storage.sources import Sources
from game.files.versions import check_format

_ORDER = (
    "format",
    "title",
    "ruleset",
    "map",
    "hide",
    "table",
    "house_rules",
    "turn_limit",
    "limit_winner",
    "visibility",
)
_FILES: tuple[Address, ...] = (("map",), ("house_rules",), ("side", 0, "roster"), ("side", 1, "roster"))
_UNREACHABLE = "The editor cannot change that, as the file has it written. Mend it in a text editor."


class Draft:
    """Addresses are in canonical spelling, however the file spells them. Each change is a step that can be undone."""

    def __init__(self, text: str, folder: Path) -> None:
        self.path: Path | None = None
        """Where it is saved; None until it has a file of its own."""
        self.folder = folder
        """Where the files that it names are sought."""
        self._document = parse_document(text)
        self._saved = self.text
        self._on_disk = b""
        self.history = History(lambda: (self.text, self.folder), self._restore)
        self._stepping = False

    @classmethod
    def open(cls, path: Path) -> "Draft":
        """A file; or, of a shipped one, a copy that has no file yet. Raises BadInput if it cannot be edited."""
        raw, path = read_bytes(path), path.absolute()
        document = parse_document(decode(raw, path), str(path))
        check_format(Form(Report(), document).fill(document.data, None))
        draft = cls(document.text, path.parent)
        if len(draft.members("side")) > 2:
            raise refusal(path, "a battle has two sides, and this has more. Remove the rest in a text editor.")
        if path.resolve().parent == SCENARIOS:
            draft._move(own_folder())
            draft._saved = draft.text
        else:
            draft.path, draft._on_disk = path, raw
        return draft

    @property
    def text(self) -> str:
        return self._document.text

    @property
    def document(self) -> Document:
        """For the validator. It has no line numbers, which mean nothing in the editor."""
        return Document(self._document.data)

    @property
    def changed(self) -> bool:
        """Whether closing it now would lose anything."""
        return self.text != self._saved

    def get(self, *address: str | int) -> Any:
        """What is typed at an address, or None."""
        return self._find(address)[1]

    def table(self, *address: str | int) -> Mapping[str, Any]:
        found = self.get(*address)
        return found if isinstance(found, Mapping) else {}

    def members(self, *address: str | int) -> list[Mapping[str, Any]]:
        """A list of tables; none, if something else stands in its place."""
        found = self.get(*address)
        listed = found if isinstance(found, list) else [found]
        return listed if all(isinstance(member, Mapping) for member in listed) else []

    def put(self, address: Address, value: object, usual: bool = False) -> None:
        """None removes the key. So does a value that is the `usual` one, unless a comment would be left behind."""
        spelt, old = self._find(address)
        if value is None or (usual and not editing.is_annotated(self.text, spelt)):
            self.remove(address)
        elif value != old or isinstance(value, bool) != isinstance(old, bool):
            with self.step():
                self._make_way(address[:-1])
                self._become(editing.put(self.text, spelt, value, COMMON_KEYS if len(address) > 1 else _ORDER))

    def remove(self, *addresses: Address) -> None:
        """Keys, or one member of a list. A heading such as [zones] goes with its last key."""
        if found := [spelt for spelt, old in map(self._find, addresses) if old is not None]:
            with self.step():
                self._become(editing.remove(self.text, *found))
                for table in {spelt[:1] for spelt in found if len(spelt) == 2}:
                    if self.get(*table) == {} and not self._has_comment(table):
                        self.remove(table)

    def rename(self, address: Address, name: str) -> None:
        spelt, old = self._find(address)
        if old is not None:
            with self.step():
                self._become(editing.rename(self.text, spelt, name, old))

    def append(self, address: Address, *members: Mapping[str, object]) -> None:
        with self.step():
            self._make_way(address[:-1])
            if not self.members(*address):
                self.remove(address)
            self._become(editing.append(self.text, self._find(address)[0], members))

    @contextmanager
    def step(self) -> Iterator[None]:
        """Make one step of all the changes within. If one of them fails, none is kept."""
        before, outer, self._stepping = self._document, self._stepping, True
        try:
            yield
        except BaseException:
            self._document = before
            raise
        finally:
            self._stepping = outer
        if not outer and self.text != before.text:
            self.history.add((before.text, self.folder))

    def reference(self, path: Path) -> str:
        """How to name a file: as briefly as will find it, so that a folder of them can be moved or sent whole."""
        path, folder = path.resolve(), self.folder.resolve()
        if path.parent == MAPS and locate(folder, path.name) is None:
            return path.name
        return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()

    def fresh_path(self, taken: Sequence[str] = ()) -> Path:
        """A file for it among the user's own, named for its title, that replaces none and has no `taken` name."""
        paths = numbered(own_folder() / f"{file_stem(str(self.get('title') or ''), 'scenario')}.toml")
        return next(p for p in paths if recognise(p.stem, taken) is None and locate(p.parent, p.name) is None)

    def changed_on_disk(self) -> bool:
        """Whether something else has written its file, since it was opened or saved."""
        with suppress(BadInput):
            return self.path is not None and read_bytes(self.path) != self._on_disk
        return False

    def save(self, path: Path) -> None:
        """Write it whole or not at all, in UTF-8 and with the line ends that it came with. Raises BadInput."""
        path, before = path.absolute(), (self._document, self.folder)
        if path.resolve().parent == SCENARIOS:
            raise refusal(path, "this folder is the game's own, and an update would empty it. Choose another.")
        spare([path], self._named_files().values())
        try:
            self._move(path.parent)
            raw = (self.text.replace("\n", "\r\n") if b"\r\n" in self._on_disk else self.text).encode()
            write_whole(path, raw)
        except BadInput:
            self._document, self.folder = before
            raise
        self.path, self._saved, self._on_disk = path, self.text, raw

    def _find(self, address: Address) -> tuple[Address, Any]:
        """The address as the file spells it, and what is there. A lone table is the first of a list."""
        spelt: list[str | int] = []
        found: Any = self._document.data
        for part in address:
            if isinstance(part, str):
                table = found if isinstance(found, Mapping) else {}
                spelt.append(part if part in table else recognise(part, table) or part)
                found = table.get(spelt[-1])
            elif part or not isinstance(found, Mapping):
                spelt.append(part)
                found = found[part] if isinstance(found, list) and part < len(found) else None
        return tuple(spelt), found

    def _make_way(self, table: Address) -> None:
        """Clear whatever else stands where a table belongs. A member of a list has to be there already."""
        if not isinstance(self.get(*table), Mapping):
            if isinstance(table[-1], int):
                raise BadInput("That side or squad is no longer in the scenario.")
            self.remove(table)

    def _has_comment(self, table: Address) -> bool:
        return editing.remove(self.text, table).count("#") != self.text.count("#")

    def _become(self, text: str) -> None:
        try:
            text.encode()
            self._document = parse_document(text)
        except (BadInput, UnicodeError):
            raise BadInput(_UNREACHABLE) from None

    def _restore(self, step: tuple[str, Path]) -> None:
        here = self.folder
        text, self.folder = step
        self._become(text)
        self._move(here)

    def _move(self, folder: Path) -> None:
        """Seek files from another folder, and still find the same ones."""
        if folder == self.folder:
            return
        named, self.folder = self._named_files(), folder
        for address, path in named.items():
            if (name := self.reference(path)) != self.get(*address):
                self._become(editing.put(self.text, self._find(address)[0], name))

    def _named_files(self) -> dict[Address, Path]:
        named = {}
        for address in _FILES:
            form = Form(Report(), self.document).fill({"file": self.get(*address)}, None)
            if path := named_file(
                form, "file", self.folder, Sources(), *((MAPS, ".tmx") if address == ("map",) else ())
            ):
                named[address] = path
        return named
