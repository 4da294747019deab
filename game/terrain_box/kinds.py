"""What the terrain box holds."""

from typing import Literal, NamedTuple

from game.terrain_box.sheets import LOOSE


class Kind(NamedTuple):
    form: Literal["patch", "plot", "building", "line", "fence", "zone"]
    """A patch is rounded and a plot square. A building keeps its proportions. A line or a fence is drawn."""
    size: tuple[float, float]
    """As it comes out of the box. A line has only a breadth, which is both."""
    about: str


def _building(name: str) -> Kind:
    return Kind("building", LOOSE[name], "Blocks movement and sight.")


KINDS = {
    "hill": Kind("patch", (14, 10), "High ground. A hill on a larger one is higher still."),
    "woods": Kind("patch", (12, 9), 'Slow going, and cover. Nobody sees through 3" of it.'),
    "marsh": Kind("patch", (10, 7), "Slow going."),
    "scrub": Kind("patch", (8, 6), "Slow going."),
    "pond": Kind("patch", (8, 6), "Cannot be crossed."),
    "crags": Kind("patch", (7, 5), "Block movement and sight."),
    "river": Kind("line", (4.5, 4.5), "Crossed only by a bridge or a ford."),
    "stream": Kind("line", (2.2, 2.2), "Can be waded anywhere, slowly."),
    "bridge": Kind("plot", (8, 4), "Dropped on a river, it turns to span it."),
    "ford": Kind("patch", (10, 6), "Shallows in a river or a pond, which can be waded slowly."),
    "road": Kind("line", (3, 3), "It has a bridge wherever it meets a river."),
    "track": Kind("line", (2, 2), "It has a ford wherever it meets a river."),
    "field": Kind("plot", (9, 7), "Crops, which hinder nobody."),
    "hedge": Kind("fence", (1, 1), "Slow to cross, and cover for those behind it."),
    "wall": Kind("fence", (1, 1), "Blocks movement and sight."),
    "palisade": Kind("fence", (1, 1), "Blocks movement and sight."),
    "ruin": Kind("plot", (8, 6), "Broken walls, with a way in."),
    "village": Kind("plot", (22, 18), "Houses round a green. They leave room for roads and water."),
    **{name: _building(name) for name in ("cottage", "barn", "house", "hut", "manor", "tower", "tent", "dome", "well")},
    "zone": Kind("zone", (12, 10), "Where a side is drawn up, or what an objective names."),
}
