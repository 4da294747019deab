"""The terrains of Tiled's own terrain brush, such as `Water`, which say nothing to the rules until they are named."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from game.core.keys import plain

_OTHER_NAMES = {
    "water": ("sea", "ocean", "lake", "river", "pond", "deep water"),
    "woods": ("wood", "forest", "tree", "trees", "jungle"),
    "rough": ("swamp", "marsh", "bog", "mud"),
    "wall": ("walls", "cliff", "cliffs", "mountain", "mountains"),
    "hedge": ("hedges",),
    "ford": ("shallows", "shallow water"),
}
_HINDRANCES = {plain(name): kind for kind, names in _OTHER_NAMES.items() for name in (kind, *names)}


def likely_ground(terrain: str) -> str | None:
    """The kind that a terrain's name suggests, if it is one that would hinder anybody."""
    return _HINDRANCES.get(plain(terrain))


def brushed_tiles(tileset: Element) -> dict[int, dict[str, float]]:
    """For each tile, the terrains that have half of it or more, and their shares. What is misshapen is passed over."""
    tiles: dict[int, dict[str, float]] = defaultdict(dict)
    for tile, parts in _parts(tileset):
        for name, count in Counter(parts).items():
            if name and tile.isdecimal() and len(tile) < 10 and 2 * count >= len(parts):
                tiles[int(tile)][name] = count / len(parts)
    return dict(tiles)


def _parts(tileset: Element) -> Iterator[tuple[str, list[str]]]:
    """A tile's id, and the terrain at each of its corners or edges."""
    for brush in tileset.findall("wangsets/wangset"):
        names = {str(n): each.get("name", "") for n, each in enumerate(brush.findall("wangcolor"), 1)}
        # They run clockwise from the top edge.
        used = {"corner": slice(1, 8, 2), "edge": slice(0, 8, 2)}.get(brush.get("type", ""), slice(8))
        for tile in brush.findall("wangtile"):
            yield tile.get("tileid", ""), [names.get(n.strip(), "") for n in tile.get("wangid", "").split(",")[used]]
    # Before Tiled 1.5, a tile named the terrains at its own corners.
    names = {str(n): each.get("name", "") for n, each in enumerate(tileset.findall("terraintypes/terrain"))}
    for tile in tileset.findall("tile[@terrain]") if names else ():
        yield tile.get("id", ""), [names.get(n.strip(), "") for n in tile.get("terrain", "").split(",")]
