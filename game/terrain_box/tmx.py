"""The parts of a Tiled file, as XML."""

import base64
import zlib
from collections.abc import Mapping
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np

from game.terrain_box.sheets import INCH, Cells


def element(parent: Element | None, tag: str, **attributes: object) -> Element:
    node = Element(tag, {key: str(value) for key, value in attributes.items()})
    if parent is not None:
        parent.append(node)
    return node


def add_properties(node: Element, properties: Mapping[str, str | int]) -> None:
    if properties:
        listing = element(node, "properties")
        for name, value in properties.items():
            typed = {"type": "int"} if isinstance(value, int) else {}
            element(listing, "property", name=name, **typed, value=value)


def properties_of(node: Element) -> dict[str, str]:
    return {each.get("name", ""): each.get("value", "") for each in node.findall("properties/property")}


def empty_map(width: int, height: int) -> Element:
    """With a tile to the inch."""
    root = element(None, "map", version="1.8", orientation="orthogonal", renderorder="right-down")
    root.attrib.update(width=str(width), height=str(height), tilewidth=str(INCH), tileheight=str(INCH), infinite="0")
    add_properties(root, {"inches_per_tile": 1})
    return root


def add_tile_layer(parent: Element, number: int, name: str, cells: Cells, first: int) -> None:
    """`first` is the map's number for the first tile of the cells' tileset."""
    gids = np.where(cells > 0, cells + (first - 1), 0).astype("<u4")
    node = element(parent, "layer", id=number, name=name, width=cells.shape[1], height=cells.shape[0])
    data = element(node, "data", encoding="base64", compression="zlib")
    data.text = base64.b64encode(zlib.compress(gids.tobytes())).decode()


def as_bytes(root: Element) -> bytes:
    ElementTree.indent(root, " ")
    return bytes(ElementTree.tostring(root, "UTF-8", xml_declaration=True)) + b"\n"
