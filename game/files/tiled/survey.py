"""A map's terrain: the ground and height of each cell, and the zones."""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.core.faults import BadInput, Fault, Warn
from game.core.geometry import Point
from game.core.keys import Key, plain, recognise
from game.core.terrain import CELL, Terrain, Zone
from game.files.forms import Report, silent
from game.files.tiled import cells
from game.files.tiled.brushes import likely_ground
from game.files.tiled.doubts import Doubts
from game.files.tiled.grid import Real
from game.files.tiled.images import pixels
from game.files.tiled.model import KINDS, NUMBER, PIECES_LAYER, Image, Layer, Map, Marks, Shape, Tile
from game.files.tiled.tile_data import tiles_used

LINE_WIDTH = 1.0
"""Inches across the ground that a polyline marks."""

UNMARKED = (
    "nothing marks any terrain, so the whole table is open ground. In Tiled, give a tile, an object or a layer the "
    f"class or the `terrain` property {', '.join(list(KINDS)[1:-1])} or wall; or name layers in a scenario's [terrain]."
)

_TERRAIN = Key("terrain", "open", choices=tuple(KINDS))
_ELEVATION = Key("elevation", 0, span=(-100, 100))
_UNSAID = -128
_BAND = 256
"""Rows of cells surveyed at once, which bounds the memory."""
MOST_WORK = 10**9
"""Cells visited: a few seconds' worth."""
_LAYER_WORK = 4
_EDGE_WORK = 2_000
"""An outline's edge takes about as long as this many cells."""
_MOST_WARNINGS = 20

Reading = tuple[int, int]
"""A kind of ground and an elevation, either of which may be _UNSAID."""


def survey(tiled: Map, kinds: Mapping[str, str] = {}, warn: Warn = silent) -> Terrain:
    """The map's terrain. `kinds` names the ground of layers, groups or brushed terrains. Raises BadInput."""
    surveyor = _Surveyor(tiled, kinds)
    for layer in tiled.layers:
        surveyor.add(layer)
    for paint in surveyor.paintings:
        paint()
    warnings = list(dict.fromkeys([*tiled.warnings, *surveyor.warnings, *([] if surveyor.marked else [UNMARKED])]))
    for warning in warnings[:_MOST_WARNINGS]:
        warn(f"{tiled.path}: {warning}")
    if len(warnings) > _MOST_WARNINGS:
        warn(f"{tiled.path}: there are {len(warnings) - _MOST_WARNINGS:,} more warnings.")
    surveyor.report.close()
    return Terrain(*tiled.inches, surveyor.ground, surveyor.elevation, dict(surveyor.zones.values()))


def idle_shapes(tiled: Map) -> list[str]:
    """The shapes that are neither ground nor a zone. They may be meant for something else, so they earn no warning."""
    return [
        f'layer "{layer.names[0]}", {shape.label}'
        for layer in tiled.layers
        if layer.names[0] != PIECES_LAYER
        for shape in layer.shapes
        if not shape.zone and shape.form not in ("point", "text", "tile")
        if shape.marks.over(layer.general_marks({})) == Marks()
    ]


class _Surveyor:
    """Lays each layer over those below it."""

    def __init__(self, tiled: Map, kinds: Mapping[str, str]) -> None:
        width, height = tiled.inches
        self._raster = math.ceil(height / CELL), math.ceil(width / CELL)
        self.ground = np.zeros(self._raster, np.uint8)
        self.elevation = np.zeros(self._raster, np.int8)
        self.zones: dict[str, tuple[str, Zone]] = {}
        self.report = Report()
        self.warnings = Doubts()
        self.marked = False
        self.paintings: list[Callable[[], None]] = []
        """They are put off until all the work has been counted, so that a map that is too much is refused at once."""
        self._map, self._kinds = tiled, kinds
        brushed = set(map(plain, tiled.terrain_names))
        self._terrain_kinds = {plain(name): kind for name, kind in kinds.items() if plain(name) in brushed}
        self._cell_pixels = tiled.pixels_per_inch * CELL
        self._work = 0

    def add(self, layer: Layer) -> None:
        marks = layer.general_marks(self._kinds)
        named = any(recognise(name, self._kinds) is not None for name in layer.names)
        place = f'layer "{layer.names[0]}"'
        reading = self._read(marks, (_UNSAID, _UNSAID), place, lenient=False)
        if layer.gids is not None:
            self._add_tiles(layer, layer.gids, reading, named)
        if layer.image is not None:
            self._add_image(layer, layer.image, reading)
        for shape in layer.shapes:
            where = f"{place}, {shape.label}"
            if shape.zone:
                self._add_zone(shape, where)
            # A zone, a label or a pin takes no terrain from the layer that it happens to be on.
            general = (_UNSAID, _UNSAID) if shape.zone or shape.form in ("point", "text") else reading
            tile = self._map.tile(shape.gid) if shape.gid and not (shape.zone or shape.marks.terrain) else None
            own = shape.marks.over(self._brushed(shape.gid, tile, general)) if tile else shape.marks
            self._add_shape(shape, self._read(own, general, where, named), where)

    def _read(self, marks: Marks, general: Reading, place: str, lenient: bool) -> Reading:
        """The marks as numbers. A layer that the scenario names may hold another game's words for terrain."""
        kind, level = general
        try:
            if marks.terrain and not (lenient and plain(marks.terrain) not in KINDS):
                kind = KINDS[str(_TERRAIN.read(marks.terrain[:80]))]
            if marks.elevation:
                level = int(_ELEVATION.read(marks.elevation[:80]))
        except ValueError as error:
            self._fault(str(error), place)
        self.marked |= marks != Marks()
        return kind, level

    def _add_tiles(self, layer: Layer, gids: NDArray[np.uint32], general: Reading, lenient: bool) -> None:
        numbers = tiles_used(gids)
        readings = np.full((len(numbers), 2), _UNSAID, np.int8)
        known: dict[Marks, Reading] = {}
        for index, gid in enumerate(numbers.tolist()):
            if gid and (tile := self._map.tile(gid)):
                marks = tile.marks.over(self._brushed(gid, tile, general))
                if marks not in known:
                    place = f'tileset "{tile.tileset.name}", tile {gid - tile.tileset.first}'
                    known[marks] = self._read(marks, general, place, lenient)
                readings[index] = known[marks]
        if (readings == _UNSAID).all():
            return
        self._spend(self.ground.size * _LAYER_WORK)
        self.paintings.append(partial(self._paint_tiles, layer, gids, numbers, readings))

    def _paint_tiles(
        self, layer: Layer, gids: NDArray[np.uint32], numbers: NDArray[Any], readings: NDArray[np.int8]
    ) -> None:
        grid = self._map.grid
        # A border of empty tiles stands for everything off the map.
        bordered = readings[np.searchsorted(numbers, np.pad(gids & NUMBER, 1))]
        for window, x, y in self._bands(layer.offset):
            columns, rows = grid.tiles_at(x, y)
            found = bordered[np.clip(rows, -1, grid.rows) + 1, np.clip(columns, -1, grid.columns) + 1]
            np.copyto(self.ground[window], found[..., 0], "unsafe", found[..., 0] != _UNSAID)
            np.copyto(self.elevation[window], found[..., 1], where=found[..., 1] != _UNSAID)

    def _brushed(self, gid: int, tile: Tile, general: Reading) -> Marks:
        """What the scenario makes of a tile's terrain in Tiled's brush. One that looks forgotten earns a warning."""
        shares = {} if tile.marks.terrain else tile.tileset.terrains.get((gid & NUMBER) - tile.tileset.first, {})
        for name, share in sorted(shares.items(), key=lambda pair: -pair[1]):
            if kind := self._terrain_kinds.get(plain(name)):
                return Marks(kind)
            if share == 1 and general[0] == _UNSAID and (likely := likely_ground(name)):
                mend = f'or put "{name}" = "{likely}" under a scenario\'s [terrain]'
                self.warnings.add(
                    f'the tiles of the terrain "{name[:80]}" in tileset "{tile.tileset.name}" mark no ground. '
                    f"Give them the class {likely} in Tiled, {mend}."
                )
        return Marks()

    def _add_image(self, layer: Layer, image: Image, reading: Reading) -> None:
        """A marked image covers the ground wherever it is more than half opaque."""
        width, height = self._map.grid.size
        spare = max(layer.offset[0] + image.width - width, layer.offset[1] + image.height - height)
        if layer.visible and not any(layer.repeats) and spare > self._map.grid.tile_width:
            self.warnings.add(
                f'the image of layer "{layer.names[0]}" is {image.width:,} by {image.height:,} pixels, and is cut off '
                f"at the edge of the map, which is {width:,} by {height:,}. To keep it all, use Map > Resize Map."
            )
        if reading == (_UNSAID, _UNSAID):
            return
        self._spend(image.width * image.height + self.ground.size * _LAYER_WORK)
        self.paintings.append(partial(self._paint_image, layer, image, reading))

    def _paint_image(self, layer: Layer, image: Image, reading: Reading) -> None:
        solid = np.pad(np.asarray(pixels(image).getchannel("A")) > 127, 1)
        for window, x, y in self._bands(layer.offset):
            columns, rows = (
                np.clip(np.floor(along % size if repeats else along), -1, size).astype(np.intp) + 1
                for along, size, repeats in zip((x, y), (image.width, image.height), layer.repeats, strict=True)
            )
            self._paint((window, solid[rows, columns]), reading)

    def _bands(self, offset: Point) -> Iterator[tuple[cells.Window, Real, Real]]:
        """The centres of the cells in a layer's own pixels, some rows at a time."""
        rows, columns = self._raster
        x = (np.arange(columns) + 0.5) * self._cell_pixels - offset[0]
        for top in range(0, rows, _BAND):
            y = (np.arange(top, min(top + _BAND, rows)) + 0.5) * self._cell_pixels - offset[1]
            yield (slice(top, top + _BAND), slice(None)), x[np.newaxis, :], y[:, np.newaxis]

    def _add_shape(self, shape: Shape, reading: Reading, place: str) -> None:
        if reading == (_UNSAID, _UNSAID):
            return
        outline = [(x / self._cell_pixels, y / self._cell_pixels) for x, y in shape.outline]
        if shape.form in ("point", "text") or len(set(outline)) == 1:
            self.warnings.add(place, "has no area, so it marks no ground. Draw it as a rectangle or a polygon.")
            return
        self._spend(len(outline) * _EDGE_WORK)
        for part in _parts(outline, shape.form == "polyline"):
            rows, columns = (span.stop - span.start for span in cells.window(part, self._raster))
            self._spend(rows * columns + len(part) * (_EDGE_WORK + rows))
        self.paintings.append(partial(self._paint_shape, shape, outline, reading, place))

    def _paint_shape(self, shape: Shape, outline: Sequence[Point], reading: Reading, place: str) -> None:
        covered = False
        for part in _parts(outline, shape.form == "polyline"):
            cover = cells.cover(part, self._raster)
            self._paint(cover, reading)
            covered |= bool(cover[1].any())
        if not covered and shape.form != "tile":
            self.warnings.add(place, "is off the table, so it marks no ground.")

    def _paint(self, cover: cells.Cover, reading: Reading) -> None:
        window, inside = cover
        for raster, value in zip((self.ground, self.elevation), reading, strict=True):
            if value != _UNSAID:
                raster[window][inside] = value

    def _add_zone(self, shape: Shape, place: str) -> None:
        scale = self._map.pixels_per_inch
        outline = cells.clipped([(x / scale, y / scale) for x, y in shape.outline], *self._map.inches)
        if not shape.name:
            self._fault("a zone needs a name. Give it one in Tiled.", place)
        elif plain(shape.name) in self.zones:
            self._fault(f'two zones are named "{shape.name}". Rename one of them.', place)
        elif shape.form == "polyline" or len(outline) < 3 or not cells.area(outline):
            self._fault("a zone needs an area on the table. Draw it as a rectangle, an ellipse or a polygon.", place)
        else:
            self.zones[plain(shape.name)] = shape.name, outline

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            message = "this has too many large layers and objects to survey. Merge some, or use a smaller table."
            raise BadInput(Fault(message, file=str(self._map.path)))

    def _fault(self, message: str, place: str) -> None:
        self.report.add(Fault(message, place, str(self._map.path)))


def _parts(outline: Sequence[Point], open_ended: bool) -> Iterator[Sequence[Point]]:
    """The areas that an outline marks. A thin one is widened, so that a wall has no gaps."""
    if open_ended:
        yield from cells.strokes(outline, LINE_WIDTH / CELL)
        return
    yield outline
    if cells.is_thin(outline):
        line = cells.spine(outline)
        upright = all(a[0] == b[0] or a[1] == b[1] for a, b in itertools.pairwise(line))
        # A slanting line must be wider, or its cells would touch only at their corners.
        yield from cells.strokes(line, 1.0 if upright else 1.5)
