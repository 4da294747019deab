"""Rebuild every tileset and map, in maps/ or in the folder given."""

import sys
from collections.abc import Iterator
from pathlib import Path

from .battlefields import BATTLEFIELDS
from .buildings import buildings, loose
from .fences import FENCES, fence
from .finishes import COATS
from .grounds import GROUNDS, ground
from .props import PROPS, litter, props
from .tileset import Tileset


def tilesets() -> Iterator[Tileset]:
    yield from map(ground, GROUNDS)
    yield from (coat.tileset(name) for name, coat in COATS.items())
    yield from map(fence, FENCES)
    yield from map(props, PROPS)
    yield litter()
    yield buildings()
    yield loose()


def rebuild(folder: Path) -> None:
    (folder / "tilesets").mkdir(parents=True, exist_ok=True)
    tile_counts = {}
    for tileset in tilesets():
        tileset.save(folder / "tilesets")
        tile_counts[tileset.name] = tileset.count
    for lay_out in BATTLEFIELDS:
        lay_out().save(folder, tile_counts)
    print(f"Wrote {len(tile_counts)} tilesets and {len(BATTLEFIELDS)} maps in {folder}")


if __name__ == "__main__":
    rebuild(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parents[1])
