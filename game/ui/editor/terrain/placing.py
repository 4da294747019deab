"""The piece that a click or a drag puts down."""

import random
from collections.abc import Sequence
from itertools import pairwise

from game.core.geometry import Point, ahead, bearing, distance
from game.terrain_box.crossings import spanning
from game.terrain_box.features import MOST_POINTS, Feature, box_zone, feature
from game.terrain_box.kinds import KINDS
from game.terrain_box.landscape import Landscape
from game.ui.editor.changes import unused
from game.ui.editor.freehand import ringed, simplified

_CLICK = 1.0  # inches that a click may slip
_EDGE, _OFF = 3.0, 4.0  # a line that ends so near the table's edge runs on so far past it
_BEND = 12.0  # inches from one bend of a river to the next
_FENCE = 10.0


def placed(kind: str, track: Sequence[Point], land: Landscape) -> Feature:
    """`track` is where the mouse has been since it was pressed."""
    seed = 0 if land.picture else random.Random(f"{land.seed} {len(land.features)}").randrange(1, 10_000)
    form, (x, y), (last_x, last_y) = KINDS[kind].form, track[0], track[-1]
    clicked = all(distance(track[0], point) < _CLICK for point in track)
    if form in ("line", "fence"):
        course = _usual_course(kind, x, y, land) if clicked else simplified(track, 0.5 if form == "line" else 1.0)
        return feature(kind, *(_wound(kind, course, land, seed) if form == "line" else _squared(course)), seed=seed)
    ring = ringed(track) if form in ("patch", "zone") else None
    if kind == "zone":
        name = unused("zone 1", (zone.name for zone in land.of("zone")))
        across, down = (length / 2 for length in KINDS[kind].size)
        if ring:
            return feature(kind, *ring, name=name)
        if clicked or min(abs(last_x - x), abs(last_y - y)) < _CLICK:
            return box_zone(name, x - across, y - down, x + across, y + down)
        return box_zone(name, min(x, last_x), min(y, last_y), max(x, last_x), max(y, last_y))
    if ring:
        return feature(kind, *ring, seed=seed)
    if clicked:
        return spanning(feature(kind, (x, y), seed=seed), land)
    piece = feature(kind, ((x + last_x) / 2, (y + last_y) / 2), seed=seed)
    if kind == "bridge":  # it is dragged from bank to bank
        piece = piece.turned(round(bearing(track[0], track[-1])) - 90)
        return piece.sized(distance(track[0], track[-1]), piece.size[1])
    return piece.sized(abs(last_x - x), abs(last_y - y))


def _usual_course(kind: str, x: float, y: float, land: Landscape) -> list[Point]:
    """Water runs between the armies, and a road from one to the other."""
    if kind in ("river", "stream"):
        return [(x, 0), (x, y), (x, land.height)]
    if kind in ("road", "track"):
        return [(0, y), (x, y), (land.width, y)]
    return [(x, y - _FENCE / 2), (x, y + _FENCE / 2)]


def _wound(kind: str, course: list[Point], land: Landscape, seed: int) -> list[Point]:
    """With its ends run off the table, and bends in any long, straight stretch. Over a picture it stays as traced."""
    course = [_run_off(course[0], land), *course[1:-1], _run_off(course[-1], land)]
    dice, wound = random.Random(seed), course[:1]
    swing = dice.choice((-1, 1)) * (3.0 if kind in ("river", "stream") else 1.3)
    for start, end in pairwise(course):
        stretches, facing = max(round(distance(start, end) / _BEND), 1), bearing(start, end)
        for n in range(1, stretches if seed else 0):
            swing = -swing
            along = ahead(start, facing, distance(start, end) * n / stretches)
            wound.append(ahead(along, facing + 90, swing * dice.uniform(0.5, 1)))
        wound.append(end)
    return wound if len(wound) <= MOST_POINTS else course


def _run_off(point: Point, land: Landscape) -> Point:
    x, y = point
    edges = [(x, (-_OFF, y)), (land.width - x, (land.width + _OFF, y))]
    edges += [(y, (x, -_OFF)), (land.height - y, (x, land.height + _OFF))]
    gap, beyond = min(edges)
    return beyond if gap < _EDGE else point


def _squared(course: list[Point]) -> list[Point]:
    """A wall is built of squares, so a stretch that is nearly level or upright is made quite so."""
    squared = course[:1]
    for x, y in course[1:]:
        last_x, last_y = squared[-1]
        across, down = abs(x - last_x), abs(y - last_y)
        squared.append((last_x, y) if across < 0.2 * down else (x, last_y) if down < 0.2 * across else (x, y))
    return squared
