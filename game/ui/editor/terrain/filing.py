"""Which landscape a scenario's table is, and where it is saved."""

from dataclasses import dataclass
from pathlib import Path

from game.core.faults import BadInput
from game.core.shipped import MAPS
from game.files.storage.disk import read_bytes
from game.files.storage.output import file_stem, unused
from game.files.tiled.model import is_picture
from game.terrain_box.keeping import keep_picture, save_landscape
from game.terrain_box.landscape import USUAL_TABLE, Landscape, bare_table, nearest_size, pictured
from game.terrain_box.reading import open_landscape

_RETOUCHED = (
    "Its painted layers have been retouched in Tiled, and the box paints them afresh from the pieces. "
    "So it is saved under a new name, and the old file is kept."
)


@dataclass(frozen=True)
class Source:
    land: Landscape
    path: Path
    """Where it is saved, or else under the first free name after this."""
    content: bytes | None = None
    """The file at that path as it was opened, if the box may write over it."""
    note: str = ""
    mapped: bool = False
    """Whether the scenario already has this very table."""

    def save(self, land: Landscape, copy: bool) -> Path:
        """Over its own file, unless a `copy` is wanted or another program has changed that. Raises BadInput."""
        copy |= land.foreign is None  # it was cleared or laid afresh, and so is another table
        try:
            own = not copy and self.content is not None and read_bytes(self.path) == self.content
        except BadInput:
            own = False
        save_landscape(land, path := self.path if own else unused(self.path))
        return path


def source_of(map_: str, size: tuple[float, float] | None, folder: Path, title: str) -> Source:
    """`map_` is as a Scenario names it, and `folder` is the scenario's. Raises BadInput for a damaged picture."""
    fresh = folder / "maps" / f"{file_stem(title, 'table')}.tmx"
    bare, path = bare_table(*nearest_size(*(size or USUAL_TABLE))), MAPS / map_
    if not map_:
        return Source(bare, fresh)
    if is_picture(path):
        return Source(pictured(bare, keep_picture(path, fresh.parent)[0], (bare.width, bare.height)), fresh)
    try:
        opened = open_landscape(path)
    except BadInput as error:
        return Source(bare, fresh, note=f"This is a bare table, in place of {path.name}: {error.faults[0].message}")
    # A copy stays beside the user's own map, from where its tilesets and images are named.
    place, content = fresh if path.parent == MAPS else path, opened.content if opened.own else None
    return Source(opened.land, place, content, _RETOUCHED * opened.retouched, mapped=True)
