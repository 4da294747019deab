"""The last map that was read, for a caller that validates the same scenario over and over."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from game.core.faults import Warn
from game.core.terrain import Terrain
from game.files.disk import Stamps, stamps
from game.files.tiled.model import Map


class Atlas:
    """A map is read again only if one of its files has changed."""

    def __init__(self) -> None:
        self._read: tuple[Path, Map, Stamps] | None = None
        self._surveyed: tuple[Map, Mapping[str, str], Terrain, list[str]] | None = None

    def read(self, path: Path) -> Map:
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
