"""A table and all that lies on it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from game.core.faults import BadInput
from game.core.geometry import Point
from game.terrain_box.features import Feature, box_zone

SIDES = (24, 200)
"""The least and the most inches along a side of a table."""
MOST_FEATURES = 600
USUAL_TABLE = (72, 48)


class Cloth(NamedTuple):
    """What goes with one kind of open ground: the names of tilesets, and of litter with its share of the squares."""

    dark: str
    trees: str
    rough: str
    wall: str
    litter: tuple[tuple[str, float], ...]
    red: bool = False


CLOTHS = {
    "grass": Cloth("lush", "oaks", "scrub", "wall", (("flowers", 0.03), ("tufts", 0.05))),
    "moor": Cloth("lush", "pines", "scrub", "wall", (("straw", 0.07), ("pebbles", 0.04))),
    "savannah": Cloth("lush", "acacias", "scrub", "wall", (("straw", 0.12), ("pebbles", 0.01))),
    "red-sand": Cloth("rust", "acacias", "rubble", "red-wall", (("red-pebbles", 0.07), ("bones", 0.003)), red=True),
}


class Foreign(NamedTuple):
    """What a map holds that the terrain box did not put there. It is written back as it was."""

    xml: bytes
    """The map without the box's own layers."""
    below: int
    """How many of its layers lie under the box's."""
    tiled: bool
    """Whether it has tile layers, which fix the table's size."""


@dataclass(frozen=True)
class Landscape:
    width: int
    height: int
    features: tuple[Feature, ...] = ()
    cloth: str = "grass"
    """One of CLOTHS; or nothing, where the pieces lie on another map's ground."""
    seed: int = 0
    """For the mottling, and where each tree stands."""
    picture: str = ""
    """A file, named from the map's folder, that is the ground. The pieces then only mark what it shows."""
    foreign: Foreign | None = None

    def of(self, *kinds: str) -> list[Feature]:
        return [each for each in self.features if each.kind in kinds]

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height


def table_size(width: float, height: float) -> tuple[int, int]:
    """Raises BadInput if the terrain box cannot lay such a table."""
    if not all(SIDES[0] <= inches <= SIDES[1] and inches == int(inches) for inches in (width, height)):
        mend = f"Use whole inches, from {SIDES[0]} to {SIDES[1]} a side, such as 72x48."
        raise BadInput(f'The terrain box cannot lay a table of {width:g}" by {height:g}". {mend}')
    return int(width), int(height)


def ends(width: int, height: int) -> tuple[Feature, Feature]:
    """The zones `west` and `east`."""
    depth, margin = min(max(round(width * 0.22), 7), 24), round(height * 0.17)
    west = box_zone("west", 1, margin, depth, height - margin)
    return west, box_zone("east", width - depth, margin, width - 1, height - margin)


def bare_table(width: int, height: int) -> Landscape:
    return Landscape(width, height, ends(width, height))


def nearest_size(width: float, height: float) -> tuple[int, int]:
    across, down = (min(max(round(inches), SIDES[0]), SIDES[1]) for inches in (width, height))
    return across, down


def resized(land: Landscape, width: int, height: int) -> Landscape:
    """The pieces keep their sizes, and spread out or close up with the table."""
    across, down = width / land.width, height / land.height
    features = tuple(each.through([(x * across, y * down) for x, y in each.points]) for each in land.features)
    return replace(land, width=width, height=height, features=features)


def pictured(land: Landscape, picture: str, pixels: tuple[int, int]) -> Landscape:
    """With a picture for its ground. The table keeps its width and takes the picture's shape, where it can."""
    if not (land.foreign and land.foreign.tiled):
        land = resized(land, *nearest_size(land.width, land.width * pixels[1] / pixels[0]))
    return replace(land, picture=picture)
