"""Finding what an element says of the ground: its class, and its properties however they were typed."""

from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element

from game.core.faults import BadInput, Warn
from game.core.keys import nearest, plain
from game.files.tiled.model import KINDS
from game.files.tiled.trees import label

_PROPERTIES = {plain(name): name for name in ("terrain", "elevation", "inches_per_tile")}
_CLASSES = (*KINDS, "zone")


def marks_of(node: Element, warn: Warn) -> dict[str, str]:
    """Its `terrain`, `elevation`, `inches_per_tile` and `zone`, where it has them. A property outranks the class."""
    marks: dict[str, str] = {}
    for typed, value in _properties(node):
        name = _PROPERTIES.get(plain(typed))
        if name and value and plain(marks.setdefault(name, value)) != plain(value):
            raise BadInput(f'{label(node)} has {name} twice, as "{marks[name][:40]}" and "{value[:40]}". Keep one.')
        if not name and (close := _slip(typed, tuple(_PROPERTIES.values()))):
            warn(f'{label(node)} has a property "{typed[:40]}", which is ignored. Did you mean "{close}"?')
    # Tiled 1.9 wrote `class` where every other release writes `type`.
    typed = node.get("class") or node.get("type") or ""
    if plain(typed) in KINDS:
        marks.setdefault("terrain", plain(typed))
    elif plain(typed) == "zone":
        marks["zone"] = "true"
    elif "terrain" not in marks and (close := _slip(typed, _CLASSES)):
        warn(f'{label(node)} has the class "{typed[:40]}", which is ignored. Did you mean "{close}"?')
    return marks


def _properties(node: Element) -> Iterator[tuple[str, str]]:
    """Its own properties, and the members of those that are of a custom class."""
    for member in node.findall("properties/property") + node.findall("properties/property/properties/property"):
        yield member.get("name", ""), (member.get("value") or member.text or "").strip()


@lru_cache(maxsize=1024)
def _slip(typed: str, known: tuple[str, ...]) -> str | None:
    return nearest(typed, known, cutoff=0.75)
