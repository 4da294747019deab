"""Telling which kind of file a user has named."""

import codecs
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from game.core.faults import BadInput, Warn
from game.core.folders import user_path
from game.core.shipped import HOUSE_RULES, MAPS
from game.files.catalogue import find_scenario, is_scenario
from game.files.documents import Document, read_document
from game.files.forms import silent
from game.files.storage.disk import is_file, refusal
from game.files.tiled.model import is_picture

Kind = Literal["scenario", "house rules", "map", "roster", "record"]

RECORD_SUFFIX = ".battle"

# A tileset or a template goes to the map's reader, which says what it is.
_MAPS = (".tmx", ".tmj", ".json", ".xml", ".tsx", ".tsj", ".tx", ".tj")
_ROSTERS = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".xlsb", ".numbers", ".ros", ".rosz")
_IN_PLACE_OF_A_SCENARIO = {
    "map": "Name it in one, or try it under a shipped one: add --set map={} to a scenario's name.",
    "roster": 'Name it in one, with roster = "{}" under a [[side]].',
    "record": "`inchfield replay {}` tells it. Here, name the scenario that it was fought from.",
}


def identify(typed: str, warn: Warn = silent) -> tuple[Kind, Path]:
    """The kind and the path of a file, a shipped map or a scenario's name. Raises BadInput."""
    path = user_path(typed)
    if kind := _other_than_toml(path):
        return kind, MAPS / path if kind == "map" and not is_file(path) and is_file(MAPS / path) else path
    if is_picture(path):
        raise refusal(
            path, "this is a picture. To fight on it, name it as a scenario's `map`, and give the `table` too."
        )
    try:
        path = find_scenario(typed, warn)
    except BadInput:
        if is_file(shipped := HOUSE_RULES / f"{path.name.lower()}.toml") and path.name == typed:
            return "house rules", shipped
        raise
    data = read_document(path).data
    return "scenario" if is_scenario(data) or not data else "house rules", path


def scenario_document(path: Path, read: Callable[[Path], bytes]) -> Document:
    """A file that was given as a scenario. Raises BadInput, which says so if it is of another kind."""
    try:
        return read_document(path, read)
    except BadInput:
        if kind := _other_than_toml(path):
            mend = _IN_PLACE_OF_A_SCENARIO[kind].format(path)
            raise refusal(path, f"this looks like a {kind}, and a scenario is needed. {mend}") from None
        raise


def is_record(path: Path) -> bool:
    """Whether a file is meant as a record, by its name or by how it starts."""
    if path.suffix.lower() == RECORD_SUFFIX:
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(64).removeprefix(codecs.BOM_UTF8).replace(b" ", b"").startswith(b'{"inchfield":')
    except (OSError, ValueError):
        return False


def _other_than_toml(path: Path) -> Kind | None:
    if is_record(path):
        return "record"
    if path.suffix.lower() in _MAPS:
        return "map"
    # Notepad adds .txt to a name that it does not know.
    return "roster" if path.suffix.lower() in _ROSTERS and not path.name.lower().endswith(".toml.txt") else None
