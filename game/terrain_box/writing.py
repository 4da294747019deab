"""A landscape as a Tiled map: a group of painted layers, and the pieces that they were painted from."""

import zlib
from itertools import count
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np

from game.core.geometry import Point
from game.files.tiled.images import measure
from game.files.tiled.links import SHIPPED, Links
from game.files.tiled.model import NUMBER, PIECES_LAYER, Map
from game.files.tiled.parsing import read_map
from game.files.tiled.trees import read_tree, whole
from game.terrain_box import shelves
from game.terrain_box.features import Feature
from game.terrain_box.landscape import Landscape
from game.terrain_box.laying import Laid, lay
from game.terrain_box.sheets import INCH, LOOSE, LOOSE_SIDE
from game.terrain_box.tmx import add_properties, add_tile_layer, element, empty_map

GROUP = "terrain box"
PICTURE = "terrain box picture"
"""The tileset whose one tile is the picture of the ground."""
LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")

_SPARE_NUMBERS = 100_000  # left after another map's last tileset, whose length need not be stated


def as_map(land: Landscape, path: Path) -> tuple[Element, Map]:
    """What a file at that path would hold, once its tilesets are shelved; and the map that it is. Raises BadInput."""
    root = _Writer(land, path).root
    tiled = read_map(path, root)
    group = next(node for node in root.findall("group") if node.get("name") == GROUP)
    element(group.find("properties"), "property", name="checksum", value=checksum(tiled))
    return root, tiled


def checksum(tiled: Map) -> str:
    """Of the painted layers. Saving in Tiled does not change it, though that numbers the tiles afresh."""
    firsts, total = np.array([0, *(tileset.first for tileset in tiled.tilesets)]), 0
    for layer in (layer for layer in tiled.layers if GROUP in layer.names[1:]):
        shapes = [(shape.form, shape.marks, shape.visible, np.round(shape.outline).tolist()) for shape in layer.shapes]
        looks = layer.names, layer.marks, layer.visible, layer.opacity, layer.tint, layer.offset, shapes
        total = zlib.crc32(repr(looks).encode(), total)
        if layer.gids is not None:
            own = layer.gids - firsts[np.searchsorted(firsts, layer.gids & NUMBER, "right") - 1] + (layer.gids > 0)
            total = zlib.crc32(own.astype("<u4").tobytes(), total)
    return f"{total:08x}"


class _Writer:
    def __init__(self, land: Landscape, path: Path) -> None:
        self._land, self._path = land, path
        self.root = root = ElementTree.fromstring(land.foreign.xml) if land.foreign else empty_map(0, 0)
        root.attrib.update(width=str(land.width), height=str(land.height))
        theirs = [node for node in root if node.tag in LAYER_TAGS]
        self._layer_ids = count(1 + _last_id([node for node in root.iter() if node.tag in LAYER_TAGS]))
        self._object_ids = count(1 + _last_id(list(root.iter("object"))))
        shelves.adopt(root, path.parent)
        self._firsts = {node.get("source", ""): whole(node, "firstgid") for node in root.findall("tileset")}
        last = max((whole(node, "firstgid") for node in root.findall("tileset")), default=0)
        self._next_first = last + _SPARE_NUMBERS if last else 1
        for node in theirs:
            root.remove(node)
        group, below = self._painted(lay(land)), land.foreign.below if land.foreign else 0
        root.extend([*theirs[:below], group, *theirs[below:], *self._listed()])
        root.attrib.update(nextlayerid=str(next(self._layer_ids)), nextobjectid=str(next(self._object_ids)))

    def _painted(self, laid: Laid) -> Element:
        land, shown = self._land, not self._land.picture
        group = element(None, "group", id=next(self._layer_ids), name=GROUP)
        add_properties(group, {"cloth": land.cloth, "seed": str(land.seed), "picture": land.picture})
        if land.picture:
            size = {"width": land.width * INCH, "height": land.height * INCH}
            self._object(self._objects(group, "picture", True), gid=self._picture(), x=0, y=size["height"], **size)
        # A hidden layer's terrain still counts.
        tiles = element(group, "group", id=next(self._layer_ids), name="ground", visible=int(shown))
        for layer in laid.board.layers:
            add_tile_layer(tiles, next(self._layer_ids), layer.name, layer.cells, self._first(layer.tileset))
        for name, pieces in (("fields", laid.fields), ("bridges", laid.bridges), ("buildings", laid.buildings)):
            if pieces and shown:
                holder = self._objects(group, name, True)
                for piece in pieces:
                    self._picture_of(holder, piece)
        # A tile object would mark the whole of its tile, shadow and all.
        plans = self._objects(group, "ground plans", False)
        for kind, pieces in (("road", laid.bridges), ("wall", laid.buildings)):
            for piece in pieces:
                self._object(plans, type=kind, **_frame(piece.corners[0], piece.size, piece.facing))
        return group

    def _picture_of(self, holder: Element, piece: Feature) -> None:
        name = ("wheat", "plough")[piece.seed % 2] if piece.kind == "field" else piece.kind
        across, down = (LOOSE_SIDE * own / usual for own, usual in zip(piece.size, LOOSE[name], strict=True))
        frame = _frame(piece.place(-across / 2, down / 2), (across, down), piece.facing)
        self._object(holder, gid=self._first("loose") + list(LOOSE).index(name), **frame)

    def _listed(self) -> list[Element]:
        pieces, zones = self._objects(None, PIECES_LAYER, False), self._objects(None, "zones", False)
        for piece in self._land.features:
            if piece.kind == "zone":
                self._outlined(zones, piece, name=piece.name, type="zone")
                continue
            node = self._outlined(pieces, piece, name=piece.kind)
            breadth = {"breadth": f"{piece.size[0]:g}"} if piece.form == "line" else {}
            add_properties(node, {"piece": piece.kind, "seed": piece.seed, **breadth})
        return [pieces, zones]

    def _outlined(self, holder: Element, piece: Feature, **attributes: str) -> Element:
        if not piece.drawn:
            node = self._object(holder, **attributes, **_frame(piece.corners[0], piece.size, piece.facing))
            node.extend([Element("ellipse")] * (piece.form == "patch"))
            return node
        node = self._object(holder, **attributes, x=0, y=0)
        points = " ".join(f"{_pixels(x)},{_pixels(y)}" for x, y in piece.points)
        element(node, "polyline" if piece.open_ended else "polygon", points=points)
        return node

    def _objects(self, parent: Element | None, name: str, visible: bool) -> Element:
        return element(parent, "objectgroup", id=next(self._layer_ids), name=name, visible=int(visible))

    def _object(self, holder: Element, **attributes: object) -> Element:
        return element(holder, "object", id=next(self._object_ids), **attributes)

    def _first(self, name: str) -> int:
        """The map's number for the first tile of a shipped tileset, which is added if need be."""
        if (source := f"{SHIPPED}{name}.tsx") not in self._firsts:
            self._firsts[source] = self._next_first
            element(self.root, "tileset", firstgid=self._next_first, source=source)
            self._next_first += whole(read_tree(shelves.SHELF / f"{name}.tsx", "tileset"), "tilecount")
        return self._firsts[source]

    def _picture(self) -> int:
        """As a tile, since Tiled can stretch a tile object over the table, and cannot stretch an image layer."""
        width, height = measure(Links().find(self._land.picture, self._path, "picture"))
        first, self._next_first = self._next_first, self._next_first + 1
        tileset = element(self.root, "tileset", firstgid=first, name=PICTURE, tilewidth=width, tileheight=height)
        tileset.attrib.update(tilecount="1", columns="0")
        element(element(tileset, "tile", id=0), "image", source=self._land.picture, width=width, height=height)
        return first


def _frame(pivot: Point, size: tuple[float, float], facing: float) -> dict[str, str]:
    place = dict(zip(("x", "y", "width", "height"), map(_pixels, (*pivot, *size)), strict=True))
    return place | ({"rotation": f"{facing:g}"} if facing else {})


def _pixels(inches: float) -> str:
    """Tiled keeps six figures."""
    return f"{round(inches * INCH, 1) + 0.0:g}"


def _last_id(nodes: list[Element]) -> int:
    return max((whole(node, "id", 0) for node in nodes), default=0)
