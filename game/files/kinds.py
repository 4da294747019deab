"""Telling which kind of file a user has named."""

import codecs
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from game.core.faults import BadInput, Warn
from game.core.folders import user_path
from game.core.shipped import CAMPAIGNS, HOUSE_RULES, MAPS
from game.files.catalogue import find_scenario, is_definition, is_scenario, own_or_shipped
from game.files.documents import Document, read_document
from game.files.forms import silent
from game.files.storage.disk import is_file, refusal
from game.files.tiled.model import is_picture

Kind = Literal["scenario", "house rules", "map", "roster", "record", "campaign", "campaign definition"]

RECORD_SUFFIX, CAMPAIGN_SUFFIX = ".battle", ".campaign"

# A tileset or a template goes to the map's reader, which says what it is.
_MAPS = (".tmx", ".tmj", ".json", ".xml", ".tsx", ".tsj", ".tx", ".tj")
_ROSTERS = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".xlsb", ".numbers", ".ros", ".rosz")
_SHIPPED: dict[Kind, Path] = {"house rules": HOUSE_RULES, "campaign definition": CAMPAIGNS}
_IN_PLACE_OF_A_SCENARIO = {
    "map": "Name it in one, or try it under a shipped one: add --set map={} to a scenario's name.",
    "roster": 'Name it in one, with roster = "{}" under a [[side]].',
    "campaign": "`inchfield play {0}` goes on with it, and `inchfield campaign show {0}` says how it stands.",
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
        for kind, folder in _SHIPPED.items():
            if is_file(shipped := own_or_shipped(path, folder)):
                return kind, shipped
        raise
    data = read_document(path).data
    if is_definition(data):
        return "campaign definition", path
    return "scenario" if is_scenario(data) or not data else "house rules", path


def scenario_document(path: Path, read: Callable[[Path], bytes]) -> Document:
    """A file that was given as a scenario. Raises BadInput, which says so if it is of another kind."""
    try:
        document = read_document(path, read)
    except BadInput:
        if kind := _other_than_toml(path):
            mend = _IN_PLACE_OF_A_SCENARIO[kind].format(path)
            raise refusal(path, f"this looks like a {kind}, and a scenario is needed. {mend}") from None
        raise
    if is_definition(document.data):
        raise refusal(path, f"this defines a campaign, and a scenario is needed. Try `inchfield campaign new {path}`.")
    return document


def is_record(path: Path) -> bool:
    """Whether a file is meant as a record or a campaign's save, by its name or by how it starts."""
    return path.suffix.lower() in (RECORD_SUFFIX, CAMPAIGN_SUFFIX) or _start(path).startswith(b'{"inchfield":')


def is_campaign(path: Path) -> bool:
    """Whether it is meant as a campaign's save."""
    return path.suffix.lower() == CAMPAIGN_SUFFIX or _start(path).startswith(b'{"inchfield":"campaign"')


def _start(path: Path) -> bytes:
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(64).removeprefix(codecs.BOM_UTF8).replace(b" ", b"")
    except (OSError, ValueError):
        return b""


def _other_than_toml(path: Path) -> Kind | None:
    if is_record(path):
        return "campaign" if is_campaign(path) else "record"
    if path.suffix.lower() in _MAPS:
        return "map"
    # Notepad adds .txt to a name that it does not know.
    return "roster" if path.suffix.lower() in _ROSTERS and not path.name.lower().endswith(".toml.txt") else None
