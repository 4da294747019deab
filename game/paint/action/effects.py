"""Blows, missiles and blasts, each drawn at a part of its course from 0 to 1."""

import math
from dataclasses import replace

import pygame

from game.core.events import Cue, Event
from game.core.geometry import Point, ahead, bearing
from game.paint import strokes
from game.paint.camera import Camera
from game.paint.lettering import Colour
from game.paint.overlays import TONES, arc, paint_overlays

_LANDS = 0.72  # the part of a shot's time that it spends in the air
_FLAME = ((255, 244, 190), (255, 190, 70), (236, 104, 34), (120, 60, 40))


def paint_strike(surface: pygame.Surface, striker: Point, at: Point, part: float, size: float) -> None:
    """A bright cut across the place where the blow lands, in pixels."""
    if not 0.3 < part < 0.95:
        return
    swing = (part - 0.3) / 0.65
    facing = bearing(striker, at)
    hub = ahead(at, facing, -size)
    first, last = max(0.0, swing * 1.7 - 0.7), min(1.0, swing * 1.7)
    cut = [ahead(hub, facing - 55 + 110 * (first + (last - first) * n / 5), size * 1.2) for n in range(6)]
    strokes.line(surface, strokes.INK, cut, size * 0.16 + 3)
    strokes.line(surface, (255, 252, 235), cut, size * 0.16 + 1)


def paint_template(surface: pygame.Surface, camera: Camera, cue: Cue, part: float, unit: float) -> None:
    """The template, sliding while the missile flies."""
    slid = _eased(min(1.0, part / _LANDS))
    dx, dy = cue.slide[0] * slid, cue.slide[1] * slid
    moved = [replace(mark, points=tuple((x + dx, y + dy) for x, y in mark.points)) for mark in cue.template]
    paint_overlays(surface, camera, moved, unit)


def paint_shot(surface: pygame.Surface, camera: Camera, cue: Cue, part: float, unit: float) -> None:
    if cue.landing and part >= _LANDS:
        if cue.landing.shape == "area" and cue.landing.points:
            strokes.wash(surface, (255, 226, 120, 170), [camera.pixel(point) for point in cue.landing.points])
        paint_overlays(surface, camera, [cue.landing], unit)
    if len(cue.flight) < 2:
        return
    start, end = camera.pixel(cue.flight[0]), camera.pixel(cue.flight[-1])
    flown = min(1.0, part / _LANDS)
    tip, behind = arc(start, end, flown), arc(start, end, flown - 0.02)
    if flown < 1:
        trail = [arc(start, end, max(0.0, flown - 0.04 * n)) for n in range(5)]
        strokes.line(surface, (226, 222, 196), trail, unit)
    tail = ahead(tip, bearing(tip, behind), max(13 * unit, 0.8 * camera.scale))
    strokes.line(surface, strokes.INK, [tail, tip], 3.6 * unit)
    strokes.line(surface, (255, 240, 200), [tail, tip], 1.6 * unit)
    strokes.arrowhead(surface, (255, 255, 255), tail, tip, 5 * unit)


def paint_blast(surface: pygame.Surface, camera: Camera, cue: Cue, part: float, unit: float) -> None:
    """A tongue of fire from the start to the end, and a burst there."""
    if cue.landing and part >= 0.5:
        paint_overlays(surface, camera, [cue.landing], unit)
    if not cue.flight:
        return
    (ax, ay), (bx, by) = camera.pixel(cue.flight[0]), camera.pixel(cue.flight[-1])
    size = min(max(0.9 * camera.scale, 12 * unit), 60 * unit)
    for n in reversed(range(16)):
        age = (part - 0.025 * n) / 0.6
        if 0 < age < 1:
            out, spread = min(1.0, age * 1.5), size * age * math.sin(n * 2.4)
            at = (ax + (bx - ax) * out + spread * math.cos(n), ay + (by - ay) * out + spread * math.sin(n))
            radius = 2 * max(1, round(size * (0.25 + age) / 2))
            strokes.stamp(surface, strokes.disc(radius, (*_FLAME[int(age * 4)], 210 - 45 * int(age * 4))), at)


def result_tag(event: Event, cue: Cue, unit: float) -> pygame.Surface:
    """An event's result, the louder the more it cost."""
    ground: Colour = strokes.INK
    colour = TONES["faint"]
    if cue.falls:
        colour, ground = (255, 255, 255), (158, 28, 28)
    elif event.losses > 0 or cue.badges or event.headline:
        colour = TONES["order"]
    return strokes.tag(event.result[:60], round((11 if colour == TONES["faint"] else 13) * unit), colour, ground)


def _eased(part: float) -> float:
    return part * part * (3 - 2 * part)
