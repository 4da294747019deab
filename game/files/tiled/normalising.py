"""Rewriting any Tiled map as the plain, checked tree that pytmx reads rightly.

Tilesets and templates are brought in, groups are flattened, and only what matters is kept, under names that pytmx
does not trip on. Tile numbers are taken out into arrays: pytmx knows neither every encoding nor a bound on unpacking.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import prod
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from game.core.faults import BadInput, Fault
from game.core.keys import suggest
from game.files.forms import Report
from game.files.tiled.brushes import brushed_tiles
from game.files.tiled.doubts import Doubts
from game.files.tiled.grid import ORIENTATIONS
from game.files.tiled.links import Links, colour
from game.files.tiled.marking import marks_of
from game.files.tiled.model import NUMBER, Marks
from game.files.tiled.outlines import ELLIPSE_POINTS
from game.files.tiled.tile_data import Patch, check_tile_count, read_patches, stated_tiles, tiles_used
from game.files.tiled.trees import FARTHEST, flag, label, number, whole

MOST_LAYERS = 1_000
MOST_CHUNKS = 100_000
MOST_PARTS = 1_000_000
"""Elements of tilesets and corners of objects."""
DEEPEST_GROUP = 50

_TILESET_PARTS = 1_000
_OBJECT_PARTS = 20
_FORMS = ("ellipse", "polygon", "polyline", "point", "text", "capsule")


@dataclass(frozen=True)
class Extras:
    """What a layer has that pytmx cannot carry."""

    names: tuple[str, ...]
    marks: tuple[Marks, ...]
    tint: tuple[float, ...]
    patches: list[Patch]


class Normaliser:
    """Holds the mended `tree`, and `extras` by the id that each layer has in it. Raises BadInput."""

    def __init__(self, path: Path, root: Element | None = None) -> None:
        self.links = Links()
        self.extras: list[Extras] = []
        self.warnings = Doubts()
        self.terrains: dict[int, dict[int, dict[str, float]]] = {}
        """Each tileset's `brushed_tiles`, by the number of its first tile."""
        self._path, self._report = path, Report()
        self._parts = 0
        self._firsts: dict[Path, int] = {}
        root = self.links.tree(path, "map") if root is None else root
        self._infinite = flag(root, "infinite", False)
        self.tree = self._map(root)
        _check_size(root)
        self._patches: dict[Element, list[Patch]] = {}
        for node in root.iter("layer"):
            with self._report.catching(str(path)):
                self._patches[node] = read_patches(node, self._infinite)
        self._used = _tiles_in_use(root, [patch for patches in self._patches.values() for patch in patches])
        for node in root.findall("tileset"):
            with self._report.catching(str(path)):
                self._add_tileset(node, whole(node, "firstgid", low=1), path)
            if self._parts > MOST_PARTS:
                self._report.close()
        for lineage in _layers(root, ()):
            with self._report.catching(str(path)):
                self._add_layer(lineage)
        self._report.close()

    def _map(self, root: Element) -> Element:
        orientation = root.get("orientation", "orthogonal")
        if orientation not in ORIENTATIONS:
            raise BadInput(f'a map cannot be "{orientation[:40]}". {suggest(orientation, ORIENTATIONS)}')
        least = 1 if orientation in ("orthogonal", "oblique") else 2
        marks = marks_of(root, self.warnings)
        if "terrain" in marks or "elevation" in marks:
            self.warnings.add("terrain and elevation on the map itself are ignored. Put them on a layer.")
        return _element(
            "map",
            {"inches_per_tile": marks.get("inches_per_tile", "1")},
            orientation=orientation,
            renderorder=root.get("renderorder", "right-down"),
            width=whole(root, "width", low=0 if self._infinite else 1),
            height=whole(root, "height", low=0 if self._infinite else 1),
            tilewidth=whole(root, "tilewidth", low=least),
            tileheight=whole(root, "tileheight", low=least),
            hexsidelength=whole(root, "hexsidelength", 0, low=0),
            skewx=whole(root, "skewx", 0),
            skewy=whole(root, "skewy", 0),
            rounding="old" if _is_before_1_10_1(root) else "new",
            staggeraxis=root.get("staggeraxis", "y"),
            staggerindex=root.get("staggerindex", "odd"),
            backgroundcolor=colour(root, "backgroundcolor"),
            infinite="yes" if self._infinite else "",
        )

    def _add_tileset(self, node: Element, first: int, owner: Path) -> None:
        if source := node.get("source"):
            # Tiled's own tileset for automapping rules is built into it, and has no file.
            if source.startswith(":/"):
                return
            owner = self.links.find(source, owner, "tileset")
            node = self.links.tree(owner, "tileset")
            self._firsts.setdefault(owner, first)
        self._spend(_TILESET_PARTS + sum(1 for _ in node.iter()))
        if any(whole(other, "firstgid") == first for other in self.tree.findall("tileset")):
            raise BadInput(f"two tilesets start at tile {first}. Open the map in Tiled and save it again.")
        with self._report.catching(str(owner)):
            sheet = self.links.image(node, owner)
            least = 0 if sheet is None else 1
            tileset = _element(
                "tileset",
                self._marks(node),
                firstgid=first,
                name=node.get("name", ""),
                tilewidth=whole(node, "tilewidth", None if least else 0, low=least),
                tileheight=whole(node, "tileheight", None if least else 0, low=least),
                margin=whole(node, "margin", 0, low=0),
                spacing=whole(node, "spacing", 0, low=0),
                **{key: node.get(key, "") for key in ("objectalignment", "tilerendersize", "fillmode")},
            )
            for offset in node.findall("tileoffset"):
                tileset.append(_element("tileoffset", {}, x=number(offset, "x", 0), y=number(offset, "y", 0)))
            tileset.extend([] if sheet is None else [sheet])
            for tile in node.findall("tile"):
                # A large sheet has thousands of tiles, and a map uses few.
                if sheet is None or self._used is None or first + whole(tile, "id", low=0) in self._used:
                    with self._report.catching(str(owner)):
                        tileset.append(self._tile(tile, owner))
            self.tree.append(tileset)
            self.terrains[first] = brushed_tiles(node)

    def _tile(self, node: Element, owner: Path) -> Element:
        tile = _element("tile", self._marks(node), id=whole(node, "id", low=0))
        for frame in node.findall("animation/frame")[:1]:
            tile.set("tileid", str(whole(frame, "tileid", low=0)))
        if any("terrain" in self._marks(collider) for collider in node.findall("objectgroup/object")):
            self.warnings.add(f"the terrain on the collision shapes of {label(node)}", "is ignored. Mark the tile.")
        if (image := self.links.image(node, owner)) is not None:
            width, height = whole(image, "width"), whole(image, "height")
            left, top = whole(node, "x", 0, low=0), whole(node, "y", 0, low=0)
            box = (left, top, whole(node, "width", width, low=1), whole(node, "height", height, low=1))
            if left + box[2] > width or top + box[3] > height:
                raise BadInput(f"{label(node)} reaches outside its image. Mend its Image Rect in Tiled.")
            tile.set("box", " ".join(map(str, box)))
            tile.append(image)
        return tile

    def _add_layer(self, lineage: tuple[Element, ...]) -> None:
        """Add a layer, given with its groups from the innermost out."""
        node = lineage[0]
        layer = _element(
            node.tag,
            {},
            id=len(self.extras),
            x=sum(number(each, "offsetx", 0) for each in lineage),
            y=sum(number(each, "offsety", 0) for each in lineage),
            opacity=prod(min(number(each, "opacity", 1, low=0), 1) for each in lineage),
            visible=all(flag(each, "visible", True) for each in lineage),
        )
        if node.tag == "layer":
            layer.attrib.update(width="1", height="1")
            SubElement(layer, "data", encoding="csv").text = "0"
        elif node.tag == "objectgroup":
            layer.set("draworder", node.get("draworder", "topdown"))
            for child in node.findall("object"):
                if self._parts <= MOST_PARTS:
                    with self._report.catching(str(self._path)):
                        layer.append(self._object(child))
        elif not self._fill_image_layer(layer, node):
            return
        if node.get("mode", "normal") != "normal":
            self.warnings.add(label(node), "is drawn without its blend mode.")
        marks = [self._marks(each) for each in lineage]
        if any("zone" in each for each in marks):
            for child in layer.findall("object"):
                child.set("type", "zone")
        names = tuple(each.get("name", "") for each in lineage)
        inherited = tuple(Marks(each.get("terrain", ""), each.get("elevation", "")) for each in marks)
        self.extras.append(Extras(names, inherited, _tint(lineage), self._patches.get(node, [])))
        self.tree.append(layer)

    def _fill_image_layer(self, layer: Element, node: Element) -> bool:
        image = self.links.image(node, self._path)
        if image is None:
            return False
        layer.append(image)
        layer.attrib.update(width=image.attrib["width"], height=image.attrib["height"])
        layer.set("repeats", "x" * flag(node, "repeatx", False) + "y" * flag(node, "repeaty", False))
        # Before Tiled 0.15, an image layer had a position in place of an offset. Tiled reads only one of them.
        for axis in "xy" if node.get("offsetx") is None else "":
            layer.set(axis, str(float(layer.attrib[axis]) + number(node, axis, 0)))
        return True

    def _object(self, node: Element) -> Element:
        marks = self._marks(node)
        gid = _gid(node)
        if written := node.get("template"):
            template, template_gid = self._template(written)
            self._spend(sum(1 for _ in template.iter()))
            inherited = self._marks(template)
            if node.get("class") or node.get("type"):
                inherited = self._marks(_without_class(template))
            marks, gid = inherited | marks, gid or template_gid
            merged = Element("object", template.attrib | node.attrib)
            merged.extend([*node, *template])
            node = merged
        form = next((child for child in node if child.tag in _FORMS), Element("rectangle"))
        self._spend(
            ELLIPSE_POINTS if form.tag in ("ellipse", "capsule") else _OBJECT_PARTS + form.get("points", "").count(",")
        )
        shape = _element(
            "object",
            marks,
            name=node.get("name", ""),
            label=label(node),
            type="zone" if "zone" in marks else "",
            form="tile" if gid else form.tag,
            tile=gid,
            classed="yes" if node.get("class") or node.get("type") else "",
            opacity=min(number(node, "opacity", 1, low=0), 1),
            visible=flag(node, "visible", True),
            **{key: number(node, key, 0) for key in ("x", "y", "width", "height", "rotation")},
        )
        if form.tag in ("polygon", "polyline"):
            SubElement(shape, form.tag, points=_points(form, node))
        return shape

    def _template(self, written: str) -> tuple[Element, int]:
        """A template's object, and its tile by the map's own numbering."""
        path = self.links.find(written, self._path, "template")
        root = self.links.tree(path, "template")
        template, tileset = root.find("object"), root.find("tileset")
        if template is None or (_gid(template) and tileset is None):
            raise BadInput(Fault("this template has no object or no tileset. Save it again in Tiled.", file=str(path)))
        if tileset is None or not _gid(template):
            return template, 0
        source = self.links.find(tileset.get("source", ""), path, "tileset")
        if source not in self._firsts:
            # Numbered far above the map's own tilesets, which need not list it.
            self._add_tileset(tileset, NUMBER // 2 + len(self._firsts) * 2**16, path)
        return template, _gid(template) - whole(tileset, "firstgid", 1, low=1) + self._firsts[source]

    def _spend(self, parts: int) -> None:
        """Tilesets and templates can be used many times over, so a small file may stand for a vast one."""
        self._parts += parts
        _check_parts(self._parts)

    def _marks(self, node: Element) -> dict[str, str]:
        marks = marks_of(node, self.warnings)
        if marks.pop("inches_per_tile", None):
            self.warnings.add(f"inches_per_tile on {label(node)}", "is ignored. Put it in Map Properties.")
        return marks


def _is_before_1_10_1(root: Element) -> bool:
    """A map that does not say which Tiled saved it goes by the version of its format."""
    release, form = ([*map(int, re.findall(r"[0-9]{1,6}", root.get(key, "")))] for key in ("tiledversion", "version"))
    return release < [1, 10, 1] if release else form < [1, 10]


def _check_parts(parts: int) -> None:
    if parts > MOST_PARTS:
        raise BadInput(f"the map's tilesets and objects have over {MOST_PARTS:,} parts in all. Use fewer.")


def _check_size(root: Element) -> None:
    """Refuse a map that is too large by its own account, before anything is unpacked."""
    layers = sum(1 for node in root.iter() if node.tag in ("layer", "imagelayer", "group"))
    layers += len(root.findall("objectgroup")) + len(root.findall(".//group/objectgroup"))
    if layers > MOST_LAYERS or sum(1 for _ in root.iter("chunk")) > MOST_CHUNKS:
        raise BadInput(f"a map may have {MOST_LAYERS:,} layers and {MOST_CHUNKS:,} chunks. Use fewer.")
    _check_parts(_OBJECT_PARTS * len(root.findall("objectgroup/object") + root.findall(".//group/objectgroup/object")))
    infinite = flag(root, "infinite", False)
    layers_with_tiles = (node for node in root.iter("layer") if not infinite or _has_tiles(node))
    check_tile_count(sum(map(stated_tiles, layers_with_tiles)))


def _tiles_in_use(root: Element, patches: list[Patch]) -> set[int] | None:
    """None if a template may bring in any other."""
    objects = list(root.iter("object"))
    if any(node.get("template") for node in objects):
        return None
    return {_gid(node) & NUMBER for node in objects}.union(*(tiles_used(patch.gids).tolist() for patch in patches))


def _has_tiles(layer: Element) -> bool:
    return any(len(data) or (data.text or "").strip() for data in layer.findall("data"))


def _layers(holder: Element, groups: tuple[Element, ...]) -> Iterator[tuple[Element, ...]]:
    if len(groups) > DEEPEST_GROUP:
        raise BadInput(f"groups are nested more than {DEEPEST_GROUP} deep. Flatten them.")
    for node in holder:
        if node.tag == "group":
            yield from _layers(node, (node, *groups))
        elif node.tag in ("layer", "objectgroup", "imagelayer"):
            yield node, *groups


def _element(tag: str, marks: dict[str, str], **attributes: object) -> Element:
    node = Element(tag, {key: str(value) for key, value in attributes.items()})
    if marks:
        properties = SubElement(node, "properties")
        for name, value in marks.items():
            SubElement(properties, "property", name=name, value=value)
    return node


def _without_class(template: Element) -> Element:
    bare = Element("object")
    bare.extend(template.findall("properties"))
    return bare


def _tint(lineage: tuple[Element, ...]) -> tuple[float, ...]:
    tints = [bytes.fromhex(colour(node, "tintcolor") or "ffffffff") for node in lineage]
    return tuple(prod(tint[channel] / 255 for tint in tints) for channel in (1, 2, 3, 0))


def _gid(node: Element) -> int:
    typed = node.get("gid", "0")
    if not (typed.isascii() and typed.isdigit() and len(typed) <= 10 and int(typed) < 2**32):
        raise BadInput(f'{label(node)} has gid="{typed[:40]}", which is no tile. Give it its tile again in Tiled.')
    return int(typed)


def _points(form: Element, owner: Element) -> str:
    try:
        points = [(float(x), float(y)) for x, y in (pair.split(",") for pair in form.get("points", "").split())]
    except ValueError:
        points = []
    if not points or not all(abs(x) <= FARTHEST and abs(y) <= FARTHEST for x, y in points):
        raise BadInput(f"the points of {label(owner)} cannot be read. Draw it again in Tiled.")
    return " ".join(f"{x},{y}" for x, y in points)
