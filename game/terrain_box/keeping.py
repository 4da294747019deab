"""A landscape's files: the map, and beside it the tilesets and the picture that Tiled needs to show it."""

import io
import zlib
from pathlib import Path

import PIL.Image

from game.files.storage.output import file_stem, keep_whole, write_whole
from game.files.tiled.images import upright
from game.files.tiled.survey import survey
from game.terrain_box import shelves
from game.terrain_box.landscape import Landscape
from game.terrain_box.tmx import as_bytes
from game.terrain_box.writing import as_map

_FINEST = 4096  # pixels along a picture's longer side


def save_landscape(land: Landscape, path: Path) -> None:
    """Write the map, in place of whatever is at that path. No other file is replaced. Raises BadInput."""
    write_whole(path, _stocked(land, path))


def keep_landscape(land: Landscape, path: Path) -> Path:
    """As `save_landscape`, but under the first name from that one which is free or holds this very map."""
    return keep_whole(path, _stocked(land, path))


def keep_picture(source: Path, folder: Path) -> tuple[str, tuple[int, int]]:
    """Copy a picture to a map's folder, the right way up, which Tiled would not turn it. Raises BadInput.

    Returns its name from there, and its size.
    """
    picture, packed = upright(source), io.BytesIO()
    picture.thumbnail((_FINEST, _FINEST), PIL.Image.Resampling.LANCZOS)
    picture.save(packed, "JPEG", quality=90)
    name = f"{file_stem(source.stem, 'ground')}-{zlib.crc32(packed.getvalue()):08x}.jpg"
    return f"pictures/{keep_whole(folder / 'pictures' / name, packed.getvalue()).name}", picture.size


def _stocked(land: Landscape, path: Path) -> bytes:
    """The map, once its tilesets are beside it."""
    root, tiled = as_map(land, path)
    survey(tiled)  # no map is written that would then be refused
    shelves.stock(root, path.parent)
    return as_bytes(root)
