"""The battlefield of each holding. It is laid from the holding's seed, and kept as a map beside the battles."""

from functools import lru_cache
from pathlib import Path

from game.campaign.state import Holding
from game.core.terrain import Terrain
from game.files.storage.disk import is_file
from game.files.storage.output import file_stem
from game.files.tiled.parsing import read_map
from game.files.tiled.survey import survey
from game.terrain_box.countries import battlefield
from game.terrain_box.keeping import save_landscape
from game.terrain_box.landscape import Landscape
from game.terrain_box.writing import as_map


class Fields:
    """A map that is already in the folder is the truth, so a field stays the same however later ones are laid."""

    def __init__(self, table: tuple[int, int], folder: Path | None) -> None:
        self._table, self._folder = table, folder
        self._ground: dict[str, Terrain] = {}

    def ground(self, holding: Holding) -> Terrain:
        """Raises BadInput if its map is damaged."""
        if (name := self._name(holding)) not in self._ground:
            path = self._folder and self._folder / name
            tiled = read_map(path) if path and is_file(path) else as_map(self._laid(holding), Path(name))[1]
            self._ground[name] = survey(tiled)
        return self._ground[name]

    def kept(self, holding: Holding) -> str:
        """The full path of its map, which is written if need be; nothing, if there is no folder. Raises BadInput."""
        if self._folder is None:
            return ""
        if not is_file(path := self._folder / self._name(holding)):
            save_landscape(self._laid(holding), path)
        return str(path.absolute())

    def _laid(self, holding: Holding) -> Landscape:
        return _battlefield(holding.country, holding.seed, *self._table)

    def _name(self, holding: Holding) -> str:
        return f"{file_stem(holding.country)}-{holding.seed}-{self._table[0]}x{self._table[1]}.tmx"


_battlefield = lru_cache(maxsize=16)(battlefield)
