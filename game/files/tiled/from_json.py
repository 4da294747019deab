"""Tiled's JSON formats, rewritten as the XML that it would have saved. Anything misshapen raises ValueError."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

Json = dict[str, Any]

_LAYER_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}


def tree_from_json(data: Json, expected: str) -> Element:
    """The tree of a map, tileset or template. Old files do not say which they are, and are taken as `expected`."""
    kind = data.get("type", expected)
    if kind == "tileset":
        return _tileset(data)
    if kind == "template":
        root = Element("template")
        if "tileset" in data:
            root.append(_tileset(_table(data, "tileset")))
        root.append(_object(_table(data, "object")))
        return root
    if kind != "map" or "layers" not in data:
        raise ValueError("it has no layers")
    root = _element("map", data, without="type")
    root.extend([_tileset(tileset) for tileset in _tables(data, "tilesets")])
    root.extend([_layer(layer) for layer in _tables(data, "layers")])
    return root


def _element(tag: str, data: Json, without: str = "") -> Element:
    """An element with the table's single values as its attributes, and its properties."""
    singles = {key: value for key, value in data.items() if isinstance(value, str | int | float)}
    node = Element(tag, {key: _text(value) for key, value in singles.items() if key not in (without, "data")})
    _add_properties(node, data.get("properties"))
    return node


def _add_properties(node: Element, properties: object) -> None:
    # A class's members are a table by name, as all properties were before Tiled 1.2.
    if isinstance(properties, dict):
        pairs = list(properties.items())
    else:
        pairs = [(each.get("name"), each.get("value")) for each in _tables({"properties": properties}, "properties")]
    holder = SubElement(node, "properties") if pairs else node
    for name, value in pairs:
        member = SubElement(holder, "property", name=str(name))
        if isinstance(value, dict):
            member.set("type", "class")
            _add_properties(member, value)
        else:
            member.set("value", _text(value))


def _tileset(data: Json) -> Element:
    node = _element("tileset", data, without="type")
    _add_image(node, data)
    if "tileoffset" in data:
        node.append(_element("tileoffset", _table(data, "tileoffset")))
    _add_terrains(node, data)
    for tile in _tiles(data):
        child = _element("tile", tile | ({"terrain": _listed(tile["terrain"])} if "terrain" in tile else {}))
        _add_image(child, tile)
        for frame in _tables(tile, "animation")[:1]:
            SubElement(child, "animation").append(_element("frame", frame))
        if "objectgroup" in tile:
            child.append(_layer(_table(tile, "objectgroup") | {"type": "objectgroup"}))
        node.append(child)
    return node


def _tiles(data: Json) -> list[Json]:
    if isinstance(data.get("tiles"), list):
        return _tables(data, "tiles")
    # Before Tiled 1.2, tiles and their properties were two tables by id.
    tiles, properties = _table(data, "tiles"), _table(data, "tileproperties")
    return [_table(tiles, key) | {"id": key, "properties": properties.get(key)} for key in tiles | properties]


def _add_terrains(node: Element, data: Json) -> None:
    SubElement(node, "terraintypes").extend([_element("terrain", each) for each in _tables(data, "terrains")])
    brushes = SubElement(node, "wangsets")
    for brush in _tables(data, "wangsets"):
        brushes.append(child := _element("wangset", brush))
        child.extend([_element("wangcolor", each) for each in _tables(brush, "colors")])
        tiles = _tables(brush, "wangtiles")
        child.extend([_element("wangtile", each | {"wangid": _listed(each.get("wangid", ""))}) for each in tiles])


def _add_image(node: Element, data: Json) -> None:
    if data.get("image"):
        SubElement(node, "image", source=str(data["image"]), trans=str(data.get("transparentcolor", "")))


def _layer(data: Json) -> Element:
    kind = str(data.get("type"))
    if kind not in _LAYER_TAGS:
        raise ValueError(f'it has a layer of the unknown type "{kind[:40]}"')
    node = _element(_LAYER_TAGS[kind], data, without="type")
    _add_image(node, data)
    node.extend([_layer(layer) for layer in _tables(data, "layers")])
    node.extend([_object(each) for each in _tables(data, "objects")])
    if kind == "tilelayer":
        encoding, compression = str(data.get("encoding", "csv")), str(data.get("compression", ""))
        tiles = SubElement(node, "data", encoding=encoding, compression=compression)
        tiles.text = _tile_text(data)
        for chunk in _tables(data, "chunks"):
            tiles.append(_element("chunk", chunk))
            tiles[-1].text = _tile_text(chunk)
    return node


def _tile_text(data: Json) -> str:
    return _listed(data.get("data", ""))


def _listed(numbers: object) -> str:
    return str(numbers)[1:-1] if isinstance(numbers, list) else str(numbers)


def _object(data: Json) -> Element:
    node = _element("object", data)
    for form in ("ellipse", "point", "capsule", "text"):
        if data.get(form):
            SubElement(node, form)
    for form in ("polygon", "polyline"):
        if form in data:
            points = " ".join(f"{point.get('x')},{point.get('y')}" for point in _tables(data, form))
            SubElement(node, form, points=points)
    return node


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _table(data: Json, key: str) -> Json:
    value = data.get(key, {})
    if not isinstance(value, dict):
        raise ValueError(f'its "{key}" is not an object')
    return value


def _tables(data: Json, key: str) -> list[Json]:
    values = data.get(key) or []
    if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
        raise ValueError(f'its "{key}" is not a list of objects')
    return values
