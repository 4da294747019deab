"""The copies of the shipped tilesets that lie beside a map, where Tiled finds them. No other file is ever replaced."""

from pathlib import Path, PureWindowsPath
from xml.etree.ElementTree import Element

from game.core.shipped import MAPS
from game.files.storage.disk import is_elsewhere, is_file, read_bytes
from game.files.storage.output import may_hold, numbered, write_whole
from game.files.tiled.links import SHIPPED
from game.files.tiled.trees import read_tree

SHELF = MAPS / "tilesets"


def adopt(root: Element, folder: Path) -> None:
    """Name as shipped each tileset of a map in that folder that is a true copy, or that Tiled would not find."""
    for tileset in root.findall("tileset[@source]"):
        source = PureWindowsPath(tileset.attrib["source"])
        if source.suffix == ".tsx" and is_file(SHELF / source.name) and not is_elsewhere(folder, source.as_posix()):
            shelf = folder / source.parent.as_posix()
            copied = is_file(shelf / source.name) or source.parent.name == SHELF.name
            if copied and _may_stock(shelf, _files([source.name])):
                tileset.set("source", SHIPPED + source.name)


def stock(root: Element, folder: Path) -> None:
    """Copy a map's shipped tilesets to the first shelf that has no others so named, and name them there."""
    tilesets = [node for node in root.findall("tileset") if node.get("source", "").startswith(SHIPPED)]
    names = [Path(node.attrib["source"].removeprefix(SHIPPED)).name for node in tilesets]
    files = _files(names)
    shelf = next(shelf for shelf in numbered(folder / SHELF.name) if _may_stock(shelf, files))
    for name, content in files.items():
        if not is_file(shelf / name):
            write_whole(shelf / name, content)
    for node, name in zip(tilesets, names, strict=True):
        node.set("source", f"{shelf.name}/{name}")


def _may_stock(shelf: Path, files: dict[str, bytes]) -> bool:
    return not is_file(shelf) and all(may_hold(shelf / name, content) for name, content in files.items())


def _files(tilesets: list[str]) -> dict[str, bytes]:
    """Each with its picture."""
    sheets = (image.attrib["source"] for name in tilesets for image in read_tree(SHELF / name, "tileset").iter("image"))
    return {name: read_bytes(SHELF / name) for name in (*tilesets, *sheets)}
