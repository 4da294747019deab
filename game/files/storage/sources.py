"""The files that a scenario draws on: as they are now, or as they were when it was loaded."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from game.core.faults import BadInput, Warn
from game.core.terrain import Terrain
from game.files.storage.disk import Stamps, is_file, locate, read_bytes, stamps
from game.files.tiled.model import Map


class Sources:
    """Finds and reads files as they are now. The last map is read again only if one of its files has changed."""

    def __init__(self) -> None:
        self._read: tuple[Path, Map, Stamps] | None = None
        self._surveyed: tuple[Map, Mapping[str, str], Terrain, list[str]] | None = None

    def find(self, folders: Sequence[Path], names: Sequence[str]) -> Path | None:
        """The first of those names, in the first folder that has one."""
        found = (locate(folder, name) for folder in folders for name in names)
        return next((path for path in found if path and is_file(path)), None)

    def content(self, path: Path) -> bytes:
        """Raises BadInput."""
        return read_bytes(path)

    def map(self, path: Path) -> Map:
        """Raises BadInput."""
        # pytmx imports pygame, which a battle on open grass can do without.
        from game.files.tiled.parsing import read_map

        with suppress(OSError):
            if self._read and self._read[0] == path and stamps(self._read[1].sources) == self._read[2]:
                return self._read[1]
        tiled, self._read = read_map(path), None
        with suppress(OSError):
            self._read = path, tiled, stamps(tiled.sources)
        return tiled

    def picture(self, path: Path) -> None:
        """Raises BadInput unless it is one, within the limits."""
        from game.files.tiled.images import measure

        measure(path)

    def survey(self, tiled: Map, kinds: Mapping[str, str], warn: Warn) -> Terrain:
        """Raises BadInput."""
        from game.files.tiled.survey import survey

        if self._surveyed and self._surveyed[0] is tiled and self._surveyed[1] == kinds:
            for warning in self._surveyed[3]:
                warn(warning)
            return self._surveyed[2]
        warnings: list[str] = []

        def note(warning: str) -> None:
            warnings.append(warning)
            warn(warning)

        self._surveyed = tiled, kinds, survey(tiled, kinds, note), warnings
        return self._surveyed[2]


class FrozenSources(Sources):
    """Finds and reads each file once, so that no later edit or change of folder alters the answer."""

    def __init__(self) -> None:
        super().__init__()
        self.paths: set[Path] = set()
        """Every file that has been read, in full."""
        self._found: dict[tuple[object, ...], tuple[Path, Path]] = {}
        self._contents: dict[Path, bytes] = {}
        self._maps: dict[Path, Map] = {}

    def copy(self) -> "FrozenSources":
        """One that holds the same files, and can take in others without adding them to this."""
        twin = FrozenSources()
        twin.paths, twin._found = set(self.paths), dict(self._found)
        twin._contents, twin._maps, twin._surveyed = dict(self._contents), dict(self._maps), self._surveyed
        return twin

    def is_current(self) -> bool:
        """Whether the scenario, its rosters and its house rules are still on the disk as they were read."""
        try:
            return all(read_bytes(path) == content for path, content in self._contents.items())
        except BadInput:
            return False

    def find(self, folders: Sequence[Path], names: Sequence[str]) -> Path | None:
        # The folders' spelling varies with the working folder. Their number tells a setting from a key of the file.
        question = (len(folders), *names)
        if question not in self._found:
            if (path := super().find(folders, names)) is None:
                return None
            self._found[question] = path, path.absolute()
        return briefest(*self._found[question])

    def content(self, path: Path) -> bytes:
        if (full := path.absolute()) not in self._contents:
            self._contents[full] = super().content(path)
            self.paths.add(full)
        return self._contents[full]

    def picture(self, path: Path) -> None:
        if (full := path.absolute()) not in self.paths:
            super().picture(path)
            self.paths.add(full)

    def map(self, path: Path) -> Map:
        if (full := path.absolute()) not in self._maps:
            self._maps[full] = super().map(path)
            self.paths.update(source.absolute() for source in self._maps[full].sources)
        return self._maps[full]


def briefest(typed: Path, full: Path) -> Path:
    """A path as it was typed, which reads best in a message, for as long as it leads to the same place."""
    return typed if typed.absolute() == full else full
