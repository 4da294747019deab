"""The table that a Quick Battle is fought on: most often one that is laid for it, and now and then a shipped map."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from game.files.storage.sources import Sources
from game.files.tiled.model import Map
from game.terrain_box.countries import CAMPS, MIDDLE, battlefield
from game.terrain_box.landscape import Landscape
from game.terrain_box.writing import as_map

_TABLES = {"small": (60, 42), "medium": (72, 48), "large": (96, 64)}


class QuickField(NamedTuple):
    about: Mapping[str, Any]
    """As a `field` of fields.toml."""
    land: Landscape | None
    sources: Sources
    """They find its map, though a laid one has no file yet."""


def draw_field(fields: Mapping[str, Any], size: str, dice: random.Random) -> QuickField:
    """`fields` is fields.toml."""
    if dice.random() < fields["shipped_share"]:
        return QuickField(dice.choice(fields["field"]), None, Sources())
    country, seed = dice.choice(fields["country"]), dice.randrange(1_000_000)
    land = battlefield(country["kind"], seed, *_TABLES[size])
    boxes = {zone.name: _box(zone.points) for zone in land.of("zone")}
    about = {
        "map": f"{country['kind']}-{size}-{seed}.tmx",
        "name": dice.choice(country["names"]),
        "ground": country["ground"],
        "box": boxes[MIDDLE],
        **{camp.replace(" ", "_"): boxes[camp] for camp in CAMPS},
    }
    return QuickField(about, land, _Unwritten(land, about["map"]))


def _box(corners: Sequence[tuple[float, float]]) -> list[float]:
    xs, ys = zip(*corners, strict=True)
    return [round(inches) for inches in (min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))]


class _Unwritten(Sources):
    """Most draws are thrown away, so only the one that is kept has its map written."""

    def __init__(self, land: Landscape, name: str) -> None:
        super().__init__()
        self._laid = as_map(land, Path(name))[1]

    def find(self, folders: Sequence[Path], names: Sequence[str]) -> Path | None:
        return self._laid.path if self._laid.path.name in names else super().find(folders, names)

    def map(self, path: Path) -> Map:
        return self._laid
