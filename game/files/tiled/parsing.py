"""A map file, read by pytmx once it has been normalised. No other module knows pytmx."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
import pytmx

from game.core.checking.limits import MAX_PICTURE_PIXELS, MAX_TABLE_INCHES
from game.core.faults import BadInput
from game.core.geometry import Point
from game.files.forms import one_line
from game.files.tiled.grid import Grid
from game.files.tiled.model import KINDS, NUMBER, Box, Image, Layer, Map, Marks, Shape, Tileset, find_tile
from game.files.tiled.normalising import Extras, Normaliser
from game.files.tiled.outlines import box_points, placed, tile_corners
from game.files.tiled.tile_data import assemble, check_tile_count, painted_bounds, tiles_used

_NO_TILE = "which is in none of the map's tilesets. Open the map in Tiled, and restore the tileset or erase the tile."


def read_map(path: Path, root: Element | None = None) -> Map:
    """A .tmx or .tmj file, within the limits and with every file that it needs. No image is decoded.

    `root` stands for the contents of a file that has not been written yet. Raises BadInput.
    """
    try:
        return _read(path, root)
    except BadInput as error:
        raise BadInput(*(fault.within(str(path)) for fault in error.faults)) from None


def _read(path: Path, root: Element | None) -> Map:
    mended = Normaliser(path, root)
    parsed = pytmx.TiledMap(invert_y=False)
    # pytmx would cut every sheet into tiles now. The painter cuts only those that it needs.
    parsed.reload_images = lambda: None
    parsed.parse_xml(mended.tree)
    tilesets = _tilesets(parsed, mended.terrains)
    empty = Map(
        path=path,
        grid=_grid(parsed, mended.extras),
        inches_per_tile=_scale(parsed.properties["inches_per_tile"]),
        background=parsed.backgroundcolor[-6:],
        tilesets=tilesets,
        layers=(),
        warnings=tuple(mended.warnings),
        sources=tuple(mended.links.paths),
    )
    _check_limits(empty, sum(bool(extras.patches) for extras in mended.extras))
    layers = sorted(parsed.layers, key=lambda layer: layer.id)
    return replace(empty, layers=tuple(_layer(layer, mended.extras[layer.id], empty) for layer in layers))


def _scale(typed: str) -> float:
    try:
        inches = float(typed.replace(",", ".").rstrip('"'))
    except ValueError:
        inches = math.nan
    if not 0.001 <= inches <= MAX_TABLE_INCHES:
        raise BadInput(f'inches_per_tile cannot be "{typed[:40]}". In Map Properties, make it a number such as 1 or 2.')
    return inches


def _grid(parsed: Any, extras: list[Extras]) -> Grid:
    """An infinite map's table is the least box round its tiles."""
    bounds = painted_bounds([patch for layer in extras for patch in layer.patches]) if parsed.infinite else None
    column, row, columns, rows = bounds or (0, 0, parsed.width, parsed.height)
    stagger_x = parsed.staggeraxis == "x"
    if parsed.orientation == "hexagonal" and parsed.hexsidelength > (
        parsed.tilewidth if stagger_x else parsed.tileheight
    ):
        raise BadInput("the hexagons' side is longer than a tile. In Map Properties, shorten Tile Side Length.")
    skew = (int(parsed.skewx), int(parsed.skewy)) if parsed.orientation == "oblique" else (0, 0)
    if skew[0] * skew[1] == parsed.tilewidth * parsed.tileheight:
        raise BadInput("the map is skewed so far that its tiles have no area. In Map Properties, lessen the Skew.")
    return Grid(
        orientation=parsed.orientation,
        columns=columns,
        rows=rows,
        tile_width=parsed.tilewidth,
        tile_height=parsed.tileheight,
        stated_rows=parsed.height,
        first=(column, row),
        hex_side=int(parsed.hexsidelength),
        stagger_x=stagger_x,
        stagger_even=parsed.staggerindex == "even",
        render_order=parsed.renderorder,
        skew=skew,
        old_rounding=parsed.rounding == "old",
    )


def _check_limits(tiled: Map, tile_layers: int) -> None:
    faults = []
    (width, height), (across, down) = tiled.grid.size, tiled.inches
    if max(width, height) > MAX_PICTURE_PIXELS:
        faults.append(
            f"the picture is {width:,} by {height:,} pixels, and the limit is {MAX_PICTURE_PIXELS:,} a side. "
            "Use fewer or smaller tiles."
        )
    if max(across, down) > MAX_TABLE_INCHES or min(across, down) < 1:
        faults.append(
            f'the table is {across:,g}" by {down:,g}", and the limits are 1" and {MAX_TABLE_INCHES:,}" a side. '
            "Resize the map, or change its inches_per_tile."
        )
    if faults:
        raise BadInput(*faults)
    check_tile_count(tiled.grid.columns * tiled.grid.rows * tile_layers)


def _tilesets(parsed: Any, terrains: dict[int, dict[int, dict[str, float]]]) -> tuple[Tileset, ...]:
    ordered = sorted(parsed.tilesets, key=lambda tileset: tileset.firstgid)
    tiles: dict[int, dict[int, Any]] = {tileset.firstgid: {} for tileset in ordered}
    for gid, tile in parsed.tile_properties.items():
        tiles[parsed.tiledgidmap[gid] - tile["id"]][tile["id"]] = tile
    return tuple(_tileset(tileset, tiles[tileset.firstgid], terrains[tileset.firstgid]) for tileset in ordered)


def _tileset(parsed: Any, tiles: dict[int, Any], terrains: dict[int, dict[str, float]]) -> Tileset:
    return Tileset(
        name=parsed.name,
        first=parsed.firstgid,
        tile_size=(parsed.tilewidth, parsed.tileheight),
        sheet=Image(Path(parsed.source), parsed.width, parsed.height, parsed.trans) if parsed.source else None,
        margin=parsed.margin,
        spacing=parsed.spacing,
        loose={index: _loose_tile(tile) for index, tile in tiles.items() if "source" in tile},
        marks=_marks(parsed.properties),
        tile_marks={index: _marks(tile) for index, tile in tiles.items()},
        frames={index: tile["tileid"] for index, tile in tiles.items() if "tileid" in tile},
        offset=(float(parsed.offset[0]), float(parsed.offset[1])),
        alignment=parsed.objectalignment,
        fits_grid=parsed.tilerendersize == "grid",
        keeps_aspect=parsed.fillmode == "preserve-aspect-fit",
        terrains=terrains,
    )


def _loose_tile(tile: dict[str, Any]) -> tuple[Image, Box]:
    left, top, width, height = map(int, tile["box"].split())
    image = Image(Path(tile["source"]), int(tile["width"]), int(tile["height"]), tile["trans"])
    return image, (left, top, width, height)


def _marks(properties: dict[str, Any]) -> Marks:
    return Marks(properties.get("terrain", ""), properties.get("elevation", ""), properties.get("class_", ""))


def _layer(parsed: Any, extras: Extras, tiled: Map) -> Layer:
    grid = tiled.grid
    layer = Layer(
        extras.names, extras.marks, bool(parsed.visible), float(parsed.opacity), extras.tint, (parsed.x, parsed.y)
    )
    if isinstance(parsed, pytmx.TiledImageLayer):
        # pytmx leaves an image layer's `visible` as text.
        return replace(
            layer,
            visible=parsed.visible == "True",
            offset=(parsed.x + grid.origin[0], parsed.y + grid.origin[1]),
            image=Image(Path(parsed.source), int(parsed.width), int(parsed.height), parsed.trans),
            repeats=("x" in parsed.repeats, "y" in parsed.repeats),
        )
    if isinstance(parsed, pytmx.TiledObjectGroup):
        objects = sorted(parsed, key=lambda each: each.y) if parsed.draworder == "topdown" else parsed
        return replace(layer, shapes=tuple(_shape(each, layer.offset, tiled) for each in objects))
    if not extras.patches:
        return layer
    gids = assemble(extras.patches, (*grid.first, grid.columns, grid.rows))
    for gid in tiles_used(gids).tolist():
        if gid and tiled.tile(gid) is None:
            row, column = np.argwhere(gids & NUMBER == gid)[0]
            place = f"column {column + grid.first[0]}, row {row + grid.first[1]}"
            raise BadInput(f'layer "{layer.names[0]}" has tile {gid} at {place}, {_NO_TILE}')
    return replace(layer, gids=gids)


def _shape(parsed: Any, offset: Point, tiled: Map) -> Shape:
    frame, marks = (parsed.x, parsed.y, parsed.width, parsed.height), _marks(parsed.properties)
    zone = parsed.type == "zone"
    if parsed.tile:
        tile = find_tile(tiled.tilesets, parsed.tile)
        if tile is None:
            raise BadInput(f"{parsed.label} has tile {parsed.tile & NUMBER}, {_NO_TILE}")
        inherited = tile.tileset.tile_marks.get((parsed.tile & NUMBER) - tile.tileset.first, Marks())
        zone |= inherited.class_ == "zone" and not parsed.classed
        if parsed.classed and inherited.class_ in KINDS:  # an object has one class, and its own replaces its tile's
            inherited = replace(inherited, terrain="")
        points, marks = tile_corners(tile, frame, tiled.grid), marks.over(inherited).over(tile.tileset.marks)
    else:
        own = parsed.points if parsed.form in ("polygon", "polyline") else box_points(parsed.form, frame)
        points = [tiled.grid.project(x, y) for x, y in own]
    return Shape(
        label=parsed.label,
        name=one_line(parsed.name),
        form=parsed.form,
        outline=placed(points, tiled.grid.project(parsed.x, parsed.y), parsed.rotation, offset),
        marks=marks,
        zone=zone,
        visible=bool(parsed.visible),
        gid=parsed.tile,
        opacity=float(parsed.opacity),
    )
