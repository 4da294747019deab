"""A map, tileset or template as an XML tree, whether Tiled saved it as XML or as JSON."""

import json
import math
import re
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from game.core.faults import BadInput
from game.files.storage.disk import read_text, refusal
from game.files.tiled.from_json import tree_from_json

# Each element costs about 400 bytes, so a file within the size limit could still take gigabytes.
MOST_ELEMENTS = 1_000_000
FARTHEST = 10**7
"""Pixels or tiles: beyond any map, and small enough for exact arithmetic."""

_AGAIN = "Open it in Tiled and save it again."


def read_tree(path: Path, tag: str) -> Element:
    """The file's root, which must be a `map`, a `tileset` or a `template`, as asked. Raises BadInput."""
    text = read_text(path).lstrip()
    if text.count("<") + text.count("{") > MOST_ELEMENTS:
        mend = "In Map Properties, set Tile Layer Format to CSV or Base64."
        raise refusal(path, f"this has more than {MOST_ELEMENTS:,} elements. {mend}")
    try:
        root = _from_json(text, tag, path) if text.startswith("{") else _from_xml(text, path)
    except RecursionError:
        raise refusal(path, "this is nested too deeply to be a Tiled file.") from None
    if root.tag != tag:
        raise refusal(path, f'this is a "{root.tag[:40]}", not a Tiled {tag}. Name a {tag} saved by Tiled.')
    return root


def _from_xml(text: str, path: Path) -> Element:
    if "<!ENTITY" in text:
        raise refusal(path, f"this defines XML entities, which Tiled never writes. {_AGAIN}")
    try:
        return ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        reason = re.sub(r":? line \d+.*", "", str(error))
        message = f"this is not a whole Tiled file ({reason}). {_AGAIN}"
        raise refusal(path, message, f"line {error.position[0]}") from None


def _from_json(text: str, tag: str, path: Path) -> Element:
    try:
        return tree_from_json(json.loads(text), tag)
    except json.JSONDecodeError as error:
        raise refusal(path, f"this is not a whole Tiled file ({error.msg}). {_AGAIN}", f"line {error.lineno}") from None
    except ValueError as error:
        raise refusal(path, f"this is not a Tiled {tag}: {error}. {_AGAIN}") from None


def number(node: Element, name: str, default: float | None = None, low: float = -FARTHEST) -> float:
    """An attribute that must be a number of a sensible size. Raises BadInput."""
    typed = node.get(name)
    if typed is None and default is not None:
        return default
    try:
        value = float(typed or "")
    except ValueError:
        value = math.nan
    if not low <= value <= FARTHEST:
        found = f"has no {name}" if typed is None else f'has {name}="{typed[:40]}"'
        raise BadInput(f"{label(node)} {found}, where a number from {low:,} to {FARTHEST:,} belongs. {_AGAIN}")
    return value


def whole(node: Element, name: str, default: int | None = None, low: int = -FARTHEST) -> int:
    value = number(node, name, default, low)
    if value != int(value):
        raise BadInput(f'{label(node)} has {name}="{value}", where a whole number belongs. {_AGAIN}')
    return int(value)


def flag(node: Element, name: str, default: bool) -> bool:
    return node.get(name, str(default)).strip().lower() not in ("0", "false")


def label(node: Element) -> str:
    """How a message names an element: `layer "ground"`, `object 7`."""
    kind = {"objectgroup": "layer", "imagelayer": "layer"}.get(node.tag, node.tag)
    identity = f" {node.get('id', '')[:20]}" if node.tag in ("object", "tile") and node.get("id") else ""
    name = f' "{node.get("name", "")[:80]}"' if node.get("name") else ""
    return f"{kind}{identity}{name}" if identity or name else f"the {kind}"
