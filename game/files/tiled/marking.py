"""Finding what an element says of the ground: its class, and its properties however they were typed."""

from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element

from game.core.faults import BadInput
from game.core.keys import nearest, plain
from game.files.tiled.doubts import Doubts
from game.files.tiled.model import KINDS
from game.files.tiled.trees import label

_PROPERTIES = {plain(name): name for name in ("terrain", "elevation", "inches_per_tile")}
_CLASSES = (*KINDS, "zone")


def marks_of(node: Element, doubts: Doubts) -> dict[str, str]:
    """Its `terrain`, `elevation`, `inches_per_tile` and `zone`, and the `class_` that gave one of those.

    A property outranks the class.
    """
    marks: dict[str, str] = {}
    for typed, value in _properties(node):
        name = _PROPERTIES.get(plain(typed))
        if name and value and plain(marks.setdefault(name, value)) != plain(value):
            raise BadInput(f'{label(node)} has {name} twice, as "{marks[name][:40]}" and "{value[:40]}". Keep one.')
        if not name and (close := _slip(typed, tuple(_PROPERTIES.values()))):
            doubts.add(label(node), f'has a property "{typed[:40]}", which is ignored. Did you mean "{close}"?')
    # Tiled 1.9 wrote `class` where every other release writes `type`.
    typed = node.get("class") or node.get("type") or ""
    if plain(typed) in KINDS:
        if "terrain" not in marks:
            marks["terrain"] = marks["class_"] = plain(typed)
    elif plain(typed) == "zone":
        marks["zone"] = marks["class_"] = "zone"
    elif "terrain" not in marks and (close := _slip(typed, _CLASSES)):
        doubts.add(label(node), f'has the class "{typed[:40]}", which is ignored. Did you mean "{close}"?')
    return marks


def _properties(node: Element) -> Iterator[tuple[str, str]]:
    """Its own properties, and the members of those that are of a custom class."""
    for member in node.findall("properties/property") + node.findall("properties/property/properties/property"):
        yield member.get("name", ""), (member.get("value") or member.text or "").strip()


@lru_cache(maxsize=1024)
def _slip(typed: str, known: tuple[str, ...]) -> str | None:
    """Another game's words, such as `ally`, `well` or `fort`, are a letter or two from ours, and are no slips."""
    word = plain(typed)
    alike = [name for name in known if name[0] == word[:1]]
    jumbled = next((name for name in alike if sorted(plain(name)) == sorted(word)), None)
    return jumbled or nearest(word, alike, cutoff=0.8) or nearest(word.removesuffix("s"), alike, cutoff=0.8)
