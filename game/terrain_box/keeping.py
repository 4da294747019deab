"""A landscape's files: the map, and beside it the tilesets and the picture that Tiled needs to show it."""

import io
import zlib
from pathlib import Path
from xml.etree.ElementTree import Element

import PIL.Image

from game.core.shipped import MAPS
from game.files.storage.disk import is_file, read_bytes
from game.files.storage.output import file_stem, numbered, whole_file
from game.files.tiled.images import upright
from game.files.tiled.survey import survey
from game.files.tiled.trees import read_tree
from game.terrain_box.landscape import Landscape
from game.terrain_box.tmx import as_bytes
from game.terrain_box.writing import SHELF, as_map, shelved

_FINEST = 4096  # pixels along a picture's longer side


def save_landscape(land: Landscape, path: Path) -> None:
    """Write the map, in place of whatever is at that path. No other file is replaced. Raises BadInput."""
    _write(path, _stocked(land, path))


def keep_landscape(land: Landscape, path: Path) -> Path:
    """As `save_landscape`, but under the first name from that one which is free or holds this very map."""
    return _keep(path, _stocked(land, path))


def keep_picture(source: Path, folder: Path) -> tuple[str, tuple[int, int]]:
    """Copy a picture to a map's folder, the right way up, which Tiled would not turn it. Raises BadInput.

    Returns its name from there, and its size.
    """
    picture, packed = upright(source), io.BytesIO()
    picture.thumbnail((_FINEST, _FINEST), PIL.Image.Resampling.LANCZOS)
    picture.save(packed, "JPEG", quality=90)
    name = f"{file_stem(source.stem, 'ground')}-{zlib.crc32(packed.getvalue()):08x}.jpg"
    return f"pictures/{_keep(folder / 'pictures' / name, packed.getvalue()).name}", picture.size


def _stocked(land: Landscape, path: Path) -> bytes:
    """The map, once its tilesets are beside it. They go to another folder if the usual one has others so named."""
    root, tiled = as_map(land, path)
    survey(tiled)  # no map is written that would then be refused
    files = _shipped_files(root)
    shelves = numbered(path.parent / SHELF)
    shelf = next(s for s in shelves if not is_file(s) and all(_may_hold(s / name, files[name]) for name in files))
    for name, content in files.items():
        if not is_file(shelf / name):
            _write(shelf / name, content)
    return as_bytes(root if shelf.name == SHELF else as_map(land, path, shelf.name)[0])


def _shipped_files(root: Element) -> dict[str, bytes]:
    tilesets = [name for tileset in root.findall("tileset") if (name := shelved(tileset, SHELF))]
    sheets = (image for name in tilesets for image in read_tree(MAPS / SHELF / name, "tileset").findall("image"))
    return {name: read_bytes(MAPS / SHELF / name) for name in (*tilesets, *(s.attrib["source"] for s in sheets))}


def _may_hold(path: Path, content: bytes) -> bool:
    if not is_file(path):
        return not (path.is_symlink() or path.exists())
    return path.stat().st_size == len(content) and read_bytes(path) == content


def _keep(path: Path, content: bytes) -> Path:
    path = next(name for name in numbered(path) if _may_hold(name, content))
    if not is_file(path):
        _write(path, content)
    return path


def _write(path: Path, content: bytes) -> None:
    with whole_file(path) as file:
        file.write(content)
