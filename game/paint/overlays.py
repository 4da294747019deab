"""Routes, rings, ghosts, templates and their labels."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import pygame

from game.core.geometry import Point, ahead, centre
from game.core.view import Overlay, Piece
from game.paint import strokes
from game.paint.camera import Camera
from game.paint.figures.stands import outline
from game.paint.ground.tokens import paint_fire, paint_loads
from game.paint.lettering import Colour, shorten

TONES: dict[str, Colour] = {
    "plain": (250, 246, 232),
    "faint": (226, 226, 204),
    "order": (244, 198, 84),
    "warning": (255, 160, 70),
    "danger": (255, 170, 176),
    "objective": (140, 226, 240),
    "memory": (226, 196, 255),
}

_RING_LABEL_BEARINGS = (135, 45, 225, 315, 180, 0, 90, 270, 112, 68, 248, 292, 158, 22, 202, 338)
_MOST_AVOIDED = 600  # pieces; among more, a label has nowhere clear to go
_LEAST_REACH = 2.5  # inches of radius; a smaller ring marks a place
_HEADROOM = 1.4  # inches
_LARGEST_TEMPLATE = 64  # square inches


def paint_overlays(surface: pygame.Surface, camera: Camera, overlays: Iterable[Overlay], unit: float = 1.0) -> None:
    """The marks without their labels. `unit` is the pixels to one unit of the interface."""
    for overlay in sorted(overlays, key=lambda overlay: overlay.shape == "ring" and overlay.radius < 1):
        points = [camera.pixel(point) for point in overlay.points]
        colour = TONES.get(overlay.tone, TONES["plain"])
        weight = unit * (0.8 if overlay.tone == "faint" else 1)
        if not points:
            continue
        if overlay.shape == "route":
            _route(surface, colour, points, weight)
        elif overlay.shape == "line":
            strokes.line(surface, colour, points, 1.8 * weight)
        elif overlay.shape == "flight":
            _flight(surface, colour, points, weight)
        elif overlay.shape == "area":
            _area(surface, colour, points, weight, overlay)
        elif overlay.shape == "ring" and overlay.radius * camera.scale < 7 * unit:
            for point in points:  # too small for dashes: a milestone on a route
                strokes.stamp(surface, strokes.disc(round(5 * unit), colour, strokes.INK, max(1, round(unit))), point)
        elif overlay.shape == "ring":
            for point in points:
                dash = (12 if overlay.tone == "danger" else 6) * unit
                strokes.dashed_ring(surface, colour, point, overlay.radius * camera.scale, 1.9 * weight, dash)
        elif overlay.shape == "load":
            paint_loads(surface, camera, overlay.points)
        elif overlay.shape == "fire":
            paint_fire(surface, camera, overlay.points)
        elif overlay.shape == "ghost":
            _ghosts(surface, colour, points, (overlay.radius or 0.5) * camera.scale, overlay, weight)


def paint_labels(
    surface: pygame.Surface,
    camera: Camera,
    overlays: Sequence[Overlay],
    pieces: Sequence[Piece] = (),
    unit: float = 1.0,
) -> list[tuple[Overlay, pygame.Rect]]:
    """The marks' labels, the first ones first, each where it covers no other and, if it can, no piece.

    One that has no place is left out, as is a faint one that would hide a piece. Returns where each was put.
    """
    ghosts = [mark for mark in overlays if mark.shape == "ghost" and mark.tone != "faint" and not mark.label]
    labelled = [overlay for overlay in overlays if overlay.label and overlay.points]
    taken: list[pygame.Rect] = []
    placed = []
    bases = covered(camera, pieces) + _ghost_boxes(camera, ghosts) if labelled and len(pieces) <= _MOST_AVOIDED else []
    for overlay in labelled:
        faint = overlay.tone == "faint"
        pixels = round((11 if faint or overlay.shape == "ring" else 12.5) * unit)
        words = shorten(overlay.label, pixels, True, round(camera.frame.width * 0.9))
        plate = strokes.tag(words, pixels, TONES.get(overlay.tone, TONES["plain"]))
        places = filter(camera.frame.collidepoint, _places(overlay, camera, plate.size))
        boxes = (plate.get_rect(center=place).clamp(camera.frame) for place in places)
        free = [box for box in boxes if box.collidelist(taken) < 0]
        if box := next((box for box in free if box.collidelist(bases) < 0), free[0] if free and not faint else None):
            taken.append(box.inflate(4, 2))
            placed.append((overlay, surface.blit(plate, box)))
    return placed


def is_held(overlay: Overlay) -> bool:
    """Whether a mark is held over what stands, as a tape or a template is, rather than laid on the ground."""
    if overlay.shape == "area":
        return not is_zone(overlay)
    return overlay.shape in ("line", "flight", "fire") or (overlay.shape == "ring" and overlay.radius > _LEAST_REACH)


def ground_marked(overlays: Iterable[Overlay]) -> Iterator[Point]:
    """The places under the ghosts and routes that a player is attending to, which scenery must not hide."""
    for overlay in overlays:
        if overlay.tone != "faint" and overlay.shape == "ghost":
            yield from overlay.points
        elif overlay.tone != "faint" and overlay.shape == "route":
            for (ax, ay), (bx, by) in pairwise(overlay.points):
                steps = min(math.ceil(math.hypot(bx - ax, by - ay)), 200)
                yield from ((ax + (bx - ax) * n / steps, ay + (by - ay) * n / steps + 0.5) for n in range(steps))


def is_zone(overlay: Overlay) -> bool:
    """Whether an area is a stretch of ground, rather than a template that is held over figures."""
    xs, ys = [x for x, _ in overlay.points], [y for _, y in overlay.points]
    return overlay.tone == "objective" or not xs or (max(xs) - min(xs)) * (max(ys) - min(ys)) > _LARGEST_TEMPLATE


def covered(camera: Camera, pieces: Iterable[Piece], fallen: bool = False) -> list[pygame.Rect]:
    """The boxes on the screen that the standing pieces cover, and if `fallen` the others too."""
    scale, (left, top) = camera.scale, camera.origin
    boxes = (outline(piece, camera.plan) for piece in pieces if fallen or piece.status in ("fighting", "loose"))
    return [pygame.Rect(left + box.x * scale, top + box.y * scale, box.w * scale, box.h * scale) for box in boxes]


def _ghost_boxes(camera: Camera, ghosts: Sequence[Overlay]) -> list[pygame.Rect]:
    return [
        pygame.Rect(0, 0, *[1.6 * ghost.radius * camera.scale] * 2).move_to(center=camera.pixel(point))
        for ghost in ghosts
        for point in ghost.points
    ]


def arc(start: Point, end: Point, part: float) -> Point:
    """The point that far along a missile's path, which bows towards the top of the screen."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    lift = 0.5 * part * (1 - part) * (1 if dx >= 0 else -1)
    return start[0] + dx * part + dy * lift, start[1] + dy * part - dx * lift


def _places(overlay: Overlay, camera: Camera, size: tuple[int, int]) -> list[Point]:
    points, (width, height) = [camera.pixel(point) for point in overlay.points], size
    if overlay.shape == "ring" and overlay.radius * camera.scale > height:
        return [ahead(points[0], bearing, overlay.radius * camera.scale) for bearing in _RING_LABEL_BEARINGS]
    if overlay.shape == "flight":
        return [arc(points[0], points[-1], part) for part in (0.5, 0.35, 0.65, 0.2, 0.8)]
    if overlay.shape in ("route", "line"):
        beside = [_along(points, part) for part in (0.5, 0.3, 0.7, 0.1, 0.9)]
        return [(x, y + height * rows) for rows in (-0.8, 0.8, -2, 2, -3.2, 3.2) for x, y in beside]
    x, y = centre(points)
    if overlay.shape == "label" and not overlay.radius:
        return [(x, y + height * rows) for rows in (0, -1.1, 1.1, -2.2, 2.2, -3.3, 3.3)]
    # It stands clear of the things at its points: above, behind, below or in front.
    gap, xs, ys = overlay.radius * camera.scale + 5, [x for x, _ in points], [y for _, y in points]
    west, east = (min(xs) - gap - width / 2, y), (max(xs) + gap + width / 2, y)
    behind, before = (west, east) if (overlay.facing or 0) % 360 < 180 else (east, west)
    above, below = (x, min(ys) - gap - height / 2), (x, max(ys) + gap + height / 2)
    if overlay.shape == "area" and is_zone(overlay):
        return [above, (x, y), below, (x, (y + min(ys)) / 2)]
    # Figures stand up from their bases, so there is more often room below them.
    over = (x, above[1] - (0 if camera.plan else _HEADROOM * camera.scale))
    return [below, behind, over, before] if overlay.shape == "label" else [above, below, behind, before, over, (x, y)]


def _along(points: Sequence[Point], part: float) -> Point:
    left = part * sum(math.dist(a, b) for a, b in pairwise(points))
    for a, b in pairwise(points):
        length = math.dist(a, b)
        if length >= left and length:
            return a[0] + (b[0] - a[0]) * left / length, a[1] + (b[1] - a[1]) * left / length
        left -= length
    return points[-1]


def _route(surface: pygame.Surface, colour: Colour, points: list[Point], weight: float) -> None:
    tail = next((point for point in reversed(points) if math.dist(point, points[-1]) > 2), points[0])
    for ink, more in (((58, 46, 20), 2.0), (colour, 0.0)):
        strokes.line(surface, ink, points, (3.2 + more) * weight)
        strokes.arrowhead(surface, ink, tail, points[-1], (11 + 1.4 * more) * weight)


def _flight(surface: pygame.Surface, colour: Colour, points: list[Point], weight: float) -> None:
    count = min(max(2, round(math.dist(points[0], points[-1]) / (9 * weight))), 300)
    dot = strokes.disc(max(2, round(2.6 * weight)), colour, (40, 32, 16, 130), 1)
    for n in range(count + 1):
        strokes.stamp(surface, dot, arc(points[0], points[-1], n / count))


def _area(surface: pygame.Surface, colour: Colour, points: list[Point], weight: float, overlay: Overlay) -> None:
    zone, faint = is_zone(overlay), overlay.tone == "faint"
    if not faint and overlay.tone != "objective":
        strokes.wash(surface, (*colour, 30 if zone else 46), points)
    if zone or faint:
        strokes.dashed(surface, colour, [*points, points[0]], 2 * weight, (9 if zone else 5) * weight)
    else:
        strokes.line(surface, strokes.INK, [*points, points[0]], 1.2 * weight + 2)
        strokes.line(surface, colour, [*points, points[0]], 1.2 * weight)


def _ghosts(
    surface: pygame.Surface, colour: Colour, points: list[Point], radius: float, overlay: Overlay, weight: float
) -> None:
    fill, rim = (40, 150) if overlay.tone == "faint" else (95, 240)
    base = strokes.disc(min(max(2, round(radius)), 1500), (*colour, fill), (*colour, rim), max(1, round(1.2 * weight)))
    near = surface.get_clip().inflate(2 * radius, 2 * radius)
    for point in filter(near.collidepoint, points):
        if overlay.tone != "faint":
            strokes.stamp(surface, strokes.disc(base.width // 2, (20, 16, 10, 50), (20, 16, 10, 170), 1), point)
        strokes.stamp(surface, base, point)
        if overlay.facing is not None and radius > 4:
            size = min(0.5 * radius, 12 * weight)
            strokes.arrowhead(surface, colour, point, ahead(point, overlay.facing, radius - 0.6 * size), size)
