"""Telling which kind of file a user has named."""

from pathlib import Path
from typing import Literal

from game.core.shipped import MAPS
from game.files.catalogue import find_scenario, is_scenario
from game.files.disk import is_file, refusal
from game.files.documents import read_document

Kind = Literal["scenario", "house rules", "map", "roster"]

# A tileset or a template goes to the map's reader, which says what it is.
_MAPS = (".tmx", ".tmj", ".json", ".xml", ".tsx", ".tsj", ".tx", ".tj")
_ROSTERS = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")


def identify(typed: str) -> tuple[Kind, Path]:
    """The kind and the path of a file, a shipped map or a scenario's name. Raises BadInput."""
    path = Path(typed)
    suffix = path.suffix.lower()
    if suffix in _MAPS:
        return "map", MAPS / path if not is_file(path) and is_file(MAPS / path) else path
    if suffix in _PICTURES:
        raise refusal(path, "this is a picture. To fight on it, put it on an image layer of a map in Tiled.")
    # Notepad adds .txt to a name that it does not know.
    if suffix in _ROSTERS and not path.name.lower().endswith(".toml.txt"):
        return "roster", path
    path = find_scenario(typed)
    data = read_document(path).data
    return "scenario" if is_scenario(data) or not data else "house rules", path
