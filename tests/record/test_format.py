"""Stored records depend on these names and defaults. If this fails, the format has changed and needs an upgrade."""

import dataclasses
import typing
from pathlib import Path

from game.core.scenario import Scenario
from game.record.format import Entry, Opening, StoredTerrain, current_format, encode

PINNED = Path(__file__).with_name("fields.txt")


def classes(hint, found):
    if dataclasses.is_dataclass(hint) and hint not in found and hint.__name__ != "Terrain":
        found.append(hint)
        for inner in typing.get_type_hints(hint).values():
            classes(inner, found)
    for inner in typing.get_args(hint):
        classes(inner, found)
    return found


def describe():
    lines = [f"format {current_format()}"]
    for model in classes(tuple[Opening, Entry, Scenario, StoredTerrain], []):
        for field in dataclasses.fields(model):
            default = field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
            shown = "" if default is dataclasses.MISSING else f" = {encode(default).decode().strip()}"
            lines.append(f"{model.__name__}.{field.name}{shown}")
            if typing.get_origin(hint := typing.get_type_hints(model)[field.name]) is typing.Literal:
                lines.append(f"{model.__name__}.{field.name} is one of: {', '.join(sorted(typing.get_args(hint)))}")
    return lines


def test_the_stored_fields_and_their_defaults_are_as_pinned():
    assert sorted(describe()) == sorted(PINNED.read_text().splitlines())


def test_the_manual_names_every_stored_field():
    manual = (Path(__file__).parents[2] / "docs" / "records.md").read_text(encoding="utf-8")
    names = {line.split(".")[1].split()[0] for line in describe()[1:]}
    assert sorted(name for name in names if f"`{name}`" not in manual) == []
