"""The outline of an object in the picture, as Tiled places and rotates it."""

import math
from collections.abc import Sequence

from game.core.geometry import Point, ahead
from game.files.tiled.grid import Grid
from game.files.tiled.model import Tile

Frame = tuple[float, float, float, float]
"""An object's x, y, width and height."""

ELLIPSE_POINTS = 72


def box_points(form: str, frame: Frame) -> list[Point]:
    """The corners of a rectangle, or points round an ellipse or a capsule, in the object's own measure."""
    x, y, width, height = frame
    if form not in ("ellipse", "capsule"):
        return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    circle = (ahead((1, 1), step * 360 / ELLIPSE_POINTS, 1) for step in range(ELLIPSE_POINTS))
    if form == "capsule":
        radius = min(abs(width), abs(height)) / 2
        ends = ((across - 1, down - 1) for across, down in circle)
        return [(_capped(x, width, across, radius), _capped(y, height, down, radius)) for across, down in ends]
    return [(x + across * width / 2, y + down * height / 2) for across, down in circle]


def tile_corners(tile: Tile, frame: Frame, grid: Grid) -> list[Point]:
    """The corners of a tile object before it is rotated. Its image stands upright even on an isometric map."""
    x, y = grid.project(frame[0], frame[1])
    width, height = frame[2] or tile.box[2], frame[3] or tile.box[3]
    alignment = tile.tileset.alignment
    if alignment in ("", "unspecified"):
        alignment = "bottom" if grid.orientation == "isometric" else "bottomleft"
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    down = 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
    left = x - across * width + tile.tileset.offset[0] * width / tile.box[2]
    top = y - down * height + tile.tileset.offset[1] * height / tile.box[3]
    return box_points("rectangle", (left, top, width, height))


def placed(points: Sequence[Point], pivot: Point, degrees: float, offset: Point) -> tuple[Point, ...]:
    """The points turned clockwise about the pivot, then moved by their layer's offset."""
    # Rounded, so that a right angle is exact and every machine gives the same cells.
    sine, cosine = round(math.sin(math.radians(degrees)), 12), round(math.cos(math.radians(degrees)), 12)
    x, y = pivot[0] + offset[0], pivot[1] + offset[1]
    arms = ((px - pivot[0], py - pivot[1]) for px, py in points)
    return tuple((round(x + dx * cosine - dy * sine, 6), round(y + dx * sine + dy * cosine, 6)) for dx, dy in arms)


def _capped(start: float, length: float, part: float, radius: float) -> float:
    """Along one axis, a point of a circle whose halves have been drawn apart to fill that length."""
    return start + length / 2 + math.copysign(abs(length) / 2 - radius, part) + part * radius
