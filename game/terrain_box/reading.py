"""Finding the pieces in a map again, after whatever Tiled has done to it."""

from dataclasses import dataclass, replace
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from game.core.faults import BadInput
from game.core.geometry import Point, centre
from game.core.keys import plain, recognise, suggest
from game.files.forms import one_line
from game.files.storage.disk import read_bytes, refusal
from game.files.tiled.model import PIECES_LAYER, Map
from game.files.tiled.outlines import box_points, placed
from game.files.tiled.parsing import read_map
from game.files.tiled.trees import label, number, read_tree
from game.terrain_box.features import MOST_POINTS, Feature, feature
from game.terrain_box.kinds import KINDS
from game.terrain_box.landscape import CLOTHS, MOST_FEATURES, Foreign, Landscape, table_size
from game.terrain_box.sheets import INCH
from game.terrain_box.tmx import properties_of
from game.terrain_box.writing import GROUP, LAYER_TAGS, PICTURE, checksum


@dataclass(frozen=True)
class Opened:
    land: Landscape
    content: bytes
    """The file, as it was read."""
    own: bool
    """Whether the box painted it, and nobody has retouched what it painted. Otherwise, writing over it loses work."""
    retouched: bool


def open_landscape(path: Path) -> Opened:
    """One of the box's maps; or any other with the same tiles, as ground to lay pieces on. Raises BadInput."""
    content, tiled = read_bytes(path), read_map(path)
    try:
        return _opened(content, tiled, read_tree(path, "map"))
    except BadInput as error:
        raise BadInput(*(fault.within(str(path)) for fault in error.faults)) from None


def _opened(content: bytes, tiled: Map, root: Element) -> Opened:
    grid = tiled.grid
    form = tiled.path.suffix.lower(), grid.orientation, grid.tile_width, grid.tile_height, tiled.inches_per_tile
    if form != (".tmx", "orthogonal", INCH, INCH, 1) or root.get("infinite", "0") != "0":
        message = f"the terrain box works on a .tmx map of fixed size, with square tiles of {INCH} pixels to the inch."
        raise refusal(tiled.path, f"{message} Change this one in Tiled.")
    width, height = table_size(*tiled.inches)
    features = [each for layer in root.findall("objectgroup") for each in _taken(layer, root)]
    if len(features) > MOST_FEATURES:
        raise BadInput(f"the terrain box holds {MOST_FEATURES} pieces and zones, and this has more. Remove some.")
    layers = [node for node in root if node.tag in LAYER_TAGS]
    group = next((node for node in layers if (node.tag, node.get("name")) == ("group", GROUP)), None)
    land = Landscape(width, height, tuple(features), cloth="")
    if group is None:
        return Opened(replace(land, foreign=_foreign(root, len(layers))), content, False, False)
    root.remove(group)
    kept = properties_of(group)
    cloth = recognise(kept.get("cloth", ""), ("", *CLOTHS))
    if cloth is None:
        raise BadInput(f'there is no cloth "{kept["cloth"][:40]}". {suggest(kept["cloth"], CLOTHS)}')
    land = replace(land, cloth=cloth, seed=_seed(kept), picture=kept.get("picture", ""))
    own = kept.get("checksum") == checksum(tiled)
    return Opened(replace(land, foreign=_foreign(root, layers.index(group))), content, own, not own)


def _seed(properties: dict[str, str]) -> int:
    """Any seed will do, so one that cannot be read is no fault."""
    typed = properties.get("seed", "")
    return int(typed) if typed.removeprefix("-").isdecimal() and len(typed) < 20 else 0


def _foreign(root: Element, below: int) -> Foreign:
    """Only if something else has tiles need the tilesets stay, under the same numbers."""
    tiled = root.find(".//layer") is not None
    needed = tiled or root.find(".//object[@gid]") is not None
    for tileset in root.findall("tileset"):
        if not needed or tileset.get("name") == PICTURE:
            root.remove(tileset)
    return Foreign(ElementTree.tostring(root), below, tiled)


def _taken(layer: Element, root: Element) -> list[Feature]:
    """A layer's pieces and plain zones, which are taken out of it. A layer that held nothing else goes too."""
    offset = number(layer, "offsetx", 0), number(layer, "offsety", 0)
    features = []
    for node in layer.findall("object"):
        zone = plain(node.get("class") or node.get("type") or "") == "zone"
        bare = {child.tag for child in node} <= {"polygon"} and not (node.get("gid") or node.get("template"))
        if (zone and bare and len(_points(node)) <= MOST_POINTS) or (not zone and "piece" in properties_of(node)):
            features.append(_feature(node, offset, properties_of(node).get("piece", "zone")))
            layer.remove(node)
    if not len(layer) and (features or layer.get("name") in (PIECES_LAYER, "zones")):
        root.remove(layer)
    return features


def _feature(node: Element, offset: Point, typed: str) -> Feature:
    kind, kept = recognise(typed, KINDS), properties_of(node)
    if kind is None:
        raise BadInput(f'{label(node)} is a piece "{typed[:40]}", which the box lacks. {suggest(typed, KINDS)}')
    x, y, width, height, facing = (number(node, key, 0) for key in ("x", "y", "width", "height", "rotation"))
    drawn = [(x + dx, y + dy) for dx, dy in _points(node)]
    outline = placed(drawn or box_points("rectangle", (x, y, width, height)), (x, y), facing, offset)
    points = [(x / INCH, y / INCH) for x, y in outline]
    form = KINDS[kind].form
    least = {"line": 2, "fence": 2, "patch": 3, "zone": 3}.get(form)
    if (drawn and not (least and least <= len(drawn) <= MOST_POINTS)) or (not drawn and least == 2):
        shape = {2: "a polyline", 3: "an ellipse or a polygon", None: "a rectangle"}[least]
        raise BadInput(f"{label(node)} must be {shape}, of no more than {MOST_POINTS} points. Draw it again in Tiled.")
    if kind == "zone":
        return feature(kind, *points, name=one_line(node.get("name", "")))
    if not drawn:
        dropped = feature(kind, centre(points), seed=_seed(kept), facing=round(facing, 1))
        return dropped.sized(width / INCH, height / INCH)
    line = feature(kind, *points, seed=_seed(kept))
    stated = Element("object", node.attrib | {"breadth": kept.get("breadth", str(line.size[0])).replace(",", ".")})
    breadth = number(stated, "breadth", low=0)
    return line.sized(breadth, breadth) if line.open_ended else line


def _points(node: Element) -> list[Point]:
    """Reading the map has already refused any that are no numbers."""
    typed = next((child.get("points", "") for child in node if child.tag in ("polygon", "polyline")), "")
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in typed.split())]
