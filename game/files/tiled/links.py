"""The files that a map draws on: tilesets, templates and images."""

import os
import posixpath
import re
from pathlib import Path
from xml.etree.ElementTree import Element

from game.core.faults import BadInput
from game.core.shipped import MAPS
from game.files.storage.disk import ELSEWHERE, is_elsewhere, is_file, locate, refusal
from game.files.tiled.images import measure
from game.files.tiled.trees import label, read_tree

SHIPPED = "inchfield:"
"""Before a shipped tileset's name, in a map that is not yet written and so has no copy of it alongside."""


class Links:
    """Finds them, and reads each only once."""

    def __init__(self) -> None:
        self._trees: dict[tuple[Path, str], Element] = {}
        self._sizes: dict[Path, tuple[int, int]] = {}
        self._named: dict[Path, Path] = {}
        """How each file was first reached."""

    @property
    def paths(self) -> list[Path]:
        return [*(path for path, _ in self._trees), *self._sizes]

    def find(self, written: str, owner: Path, what: str) -> Path:
        """The file that `owner` names. A copy of a shipped map still finds the shipped tilesets. Raises BadInput."""
        if written.startswith(SHIPPED) and is_file(shipped := MAPS / "tilesets" / Path(written[len(SHIPPED) :]).name):
            return shipped
        if is_elsewhere(owner.parent, written):
            raise refusal(owner, f'the {what} "{written[:200]}" {ELSEWHERE}')
        # Tiled goes by a file's name as it was written, and does not follow a symbolic link to where the file lies.
        named = self._named.get(owner, owner)
        places = [
            _by_name(named.parent, written),
            *((each, written) for each in (owner.parent, owner.resolve().parent)),
        ]
        places = [] if is_elsewhere(named.parent, written) else places
        for folder, name in (*places, (MAPS, written)):
            if (path := locate(folder, name)) and is_file(path):
                self._named.setdefault(path.resolve(), path)
                return path.resolve()
        mend = "Put it there, or open the map in Tiled and locate it."
        raise refusal(owner, f'the {what} "{written[:200]}" is missing. {mend}')

    def tree(self, path: Path, tag: str) -> Element:
        if (path, tag) not in self._trees:
            self._trees[path, tag] = read_tree(path, tag)
        return self._trees[path, tag]

    def image(self, holder: Element, owner: Path) -> Element | None:
        """An element's image, with its full path and true size, whatever size was stated. Raises BadInput."""
        node = holder.find("image")
        if node is not None and node.find("data") is not None:
            raise BadInput(f"{label(holder)} has its image embedded. Save the image as a file, and link to it.")
        if node is None or not node.get("source"):
            return None
        path = self.find(node.get("source", ""), owner, "image")
        if path not in self._sizes:
            self._sizes[path] = measure(path)
        width, height = self._sizes[path]
        clear = colour(node, "trans")[-6:]
        return Element("image", source=str(path), width=str(width), height=str(height), trans=clear)


def _by_name(folder: Path, written: str) -> tuple[Path, str]:
    """The same file, with each `..` taken off the folder's name."""
    folder, written = Path(os.path.normpath(folder.absolute())), posixpath.normpath(written.replace("\\", "/"))
    while written.startswith("../"):
        folder, written = folder.parent, written[3:]
    return folder, written


def colour(node: Element, name: str) -> str:
    """An attribute's colour as AARRGGBB, or nothing. Raises BadInput."""
    typed = node.get(name, "").removeprefix("#")
    if typed and not re.fullmatch(r"(?:[0-9a-fA-F]{2}){3,4}", typed):
        raise BadInput(f'{label(node)} has {name}="{typed[:40]}", which is no colour. Choose it again in Tiled.')
    return typed and typed.rjust(8, "f")
