"""The parts that models are stacked from, and their poses, as `assets/miniatures` describes them."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from game.core.shipped import ASSETS
from game.core.view import Model

FOLDER = ASSETS / "miniatures"

_MOST_PARTS = 24
_PLAIN = {
    "beast": "beast/camel",
    "body": "body/none",
    "dragon": "dragon/sane-body",
    "engine": "engine/catapult",
    "horse": "horse/plain",
    "shield": "shield/standard",
    "vessel": "vessel/ship",
    "weapon": "weapon/sword",
    "wound": "wound/back",
}
_RIGHT = re.compile(r"_r\b")

Line = tuple[tuple[str, ...], bool]
"""A statement's words, and whether it is the mirror image of what they say."""


@dataclass(frozen=True)
class Build:
    """A model's parts, put together."""

    solids: tuple[tuple[str, Line], ...]
    """Each with the bone that it is fixed to."""
    poses: tuple[str, ...]
    """The sets of poses that move its bones. A later one overrules an earlier."""
    paints: dict[str, str]
    """Paints that stand in for others."""
    traits: dict[str, Any]


@cache
def catalogue() -> dict[str, dict[str, Any]]:
    """Every part, by its key. Keys are only looked up here, and never joined to a path."""
    return _tables("parts")


@cache
def pose_lines(poses: str, name: str) -> tuple[Line, ...]:
    """What one set of poses says of the pose of that name."""
    said = (text for names, text in _pose_sets()[poses].items() if name in names.split())
    return tuple(line for text in said for line in _lines(text))


@lru_cache(maxsize=1024)
def build(model: Model) -> Build:
    """The model of these art keys. An unknown key stands for a plain part of its kind."""
    known = catalogue()
    keys = [key if key in known else _PLAIN.get(key.partition("/")[0], "body/none") for key in model[:_MOST_PARTS]]
    # A mount seats its rider, and a weapon may sling his shield, so each has its say after him.
    parts = sorted((known[key] for key in dict.fromkeys(_with_used(keys))), key=lambda part: part.get("order", 0))
    solids = []
    for part in parts:
        bone = "table"
        for line in _lines(part.get("solids", "")):
            if line[0][0].endswith(":"):
                bone = line[0][0][:-1]
            else:
                solids.append((_RIGHT.sub("_l", bone) if line[1] else bone, line))
    return Build(
        tuple(solids),
        tuple(dict.fromkeys(name for part in parts for name in part.get("poses", ()))),
        {name: paint for part in parts for name, paint in part.get("paints", {}).items()},
        {name: value for part in parts for name, value in part.get("traits", {}).items()},
    )


def _with_used(keys: list[str]) -> Iterator[str]:
    for key in keys:
        yield from _with_used(catalogue()[key].get("uses", []))
        yield key


def _lines(text: str) -> Iterator[Line]:
    for line in re.split(r"[;\n]", text):
        words = line.split()
        if words[:1] == ["both"]:
            yield tuple(words[1:]), False
            yield tuple(_RIGHT.sub("_l", word) for word in words[1:]), True
        elif words:
            yield tuple(words), False


@cache
def _pose_sets() -> dict[str, dict[str, str]]:
    return _tables("poses")


def _tables(folder: str) -> dict[str, Any]:
    files = sorted((FOLDER / folder).glob("*.toml"))
    return {key: table for path in files for key, table in tomllib.loads(path.read_text(encoding="utf-8")).items()}
