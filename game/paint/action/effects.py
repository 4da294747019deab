"""Blows, missiles and blasts, each drawn at a part of its act from 0 to 1."""

import math
from dataclasses import replace

import pygame

from game.core.events import Cue
from game.core.geometry import Point, ahead, bearing
from game.core.view import Piece
from game.paint import strokes
from game.paint.action.schedule import LANDS, LOOSED, Act
from game.paint.camera import Camera
from game.paint.figures.stands import traits_of
from game.paint.lettering import Colour
from game.paint.overlays import paint_overlays

_CHEST = 0.75  # inches up the screen
_MOST_MISSILES = 7  # from one block of troops
_FLAME = ((255, 244, 190), (255, 190, 70), (236, 104, 34), (120, 60, 40))
_BLOOD, _SPARK, _SMOKE = (196, 16, 22), (255, 246, 200), (236, 234, 226)
_SHAFT = (248, 226, 170)


def paint_grid(surface: pygame.Surface, camera: Camera, cue: Cue, part: float, unit: float) -> None:
    """On the ground: the template, which slides while the missile flies, and then the place where it came down."""
    flown = _flown(part)
    dx, dy = (inches * flown * flown * (3 - 2 * flown) for inches in cue.slide)
    moved = [replace(mark, points=tuple((x + dx, y + dy) for x, y in mark.points)) for mark in cue.template]
    paint_overlays(surface, camera, moved, unit)
    if cue.landing and part >= LANDS:
        if cue.landing.shape == "area" and cue.landing.points:
            strokes.wash(surface, (255, 226, 120, 170), [camera.pixel(point) for point in cue.landing.points])
        paint_overlays(surface, camera, [cue.landing], unit)


def paint_hit(surface: pygame.Surface, camera: Camera, act: Act, part: float, target: Piece, source: Point) -> None:
    """Blood where the act does harm, and sparks where a blow is turned."""
    age = (part - act.lands) / (1 - act.lands)
    if not 0 <= age < 1 or not (act.harms or act.cue.act == "strike"):
        return
    away, size = bearing(source, (target.x, target.y)), max(0.8 * camera.scale, 11)
    at = _raised(camera, ahead((target.x, target.y), away, -0.7 * target.radius))
    if age < 0.45:
        rays = [ahead(at, away + 22 + 45 * n, size * (0.14 if n % 2 else 0.3 + 0.5 * age)) for n in range(8)]
        pygame.draw.polygon(surface, _BLOOD if act.harms else _SPARK, rays)
        pygame.draw.aalines(surface, (255, 236, 214) if act.harms else (130, 110, 60), True, rays)
    for n in range(7 if act.harms else 0):
        x, y = ahead(at, away + 24 * (n - 3), size * age * (0.7 + 0.4 * math.sin(n * n)))
        pygame.draw.aacircle(surface, _BLOOD, (x, y + size * age * (age - 0.6)), max(1.2, size * 0.075 * (1.2 - age)))


def paint_shot(surface: pygame.Surface, camera: Camera, act: Act, part: float, actor: Piece | None) -> None:
    """Whatever the actor shoots: a block of troops looses several at once."""
    if len(act.cue.flight) < 2 or part < LOOSED:
        return
    start, end, count = act.cue.flight[0], act.cue.flight[-1], min(len(actor.models), _MOST_MISSILES) if actor else 1
    missile = missile_of(actor, act)
    if missile in ("ball", "fire"):
        _blast(surface, camera, start, end, part, missile == "ball")
        return
    for n in range(count):
        spread = 0.6 * actor.radius * math.sqrt(n / count) if actor else 0
        ends = ahead(start, n * 137, spread), ahead(end, n * 200, spread)
        if missile == "bullet":
            _bullet(surface, camera, *ends, part)
        elif part < LANDS and missile == "stone":
            pygame.draw.aacircle(surface, _SMOKE, _aloft(camera, *ends, _flown(part)), max(2.0, camera.scale / 10))
        elif part < LANDS:
            _arrow(surface, camera, *ends, _flown(part - 0.012 * n), 1.5 if missile == "spear" else 1.0)


def paint_spent(surface: pygame.Surface, camera: Camera, act: Act) -> None:
    """An arrow that has hurt nobody, standing in the ground."""
    foot, size = camera.pixel(act.cue.flight[-1]), max(0.55 * camera.scale, 7)
    lean = math.sin(math.radians(bearing(act.cue.flight[0], act.cue.flight[-1])))
    tail = (foot[0] - 0.6 * size * lean, foot[1] - 0.8 * size)
    _shaft(surface, tail, foot, max(1.0, camera.scale / 26))


def missile_of(actor: Piece | None, act: Act) -> str:
    """`arrow`, `spear`, `bullet`, `ball` or `fire`."""
    missile = str(traits_of(actor.models).get("missile", "")) if actor else "arrow"
    if act.cue.act == "blast":
        return "ball" if missile == "ball" else "fire"
    return "bullet" if missile == "ball" else missile or ("arrow" if actor and len(actor.models) > 1 else "spear")


def _flown(part: float) -> float:
    return min(max((part - LOOSED) / (LANDS - LOOSED), 0.0), 1.0)


def _raised(camera: Camera, point: Point, inches: float = _CHEST) -> Point:
    return camera.pixel((point[0], point[1] - (0 if camera.plan else inches)))


def _aloft(camera: Camera, start: Point, end: Point, flown: float, lob: float = 0.5) -> Point:
    """Where on the screen a missile is. It rises with the range, as one seen from above the table would."""
    over = (start[0] + (end[0] - start[0]) * flown, start[1] + (end[1] - start[1]) * flown)
    return _raised(camera, over, 1 - 0.7 * flown + lob * min(math.dist(start, end), 44) * flown * (1 - flown))


def _arrow(surface: pygame.Surface, camera: Camera, start: Point, end: Point, flown: float, size: float) -> None:
    tip, behind = _aloft(camera, start, end, flown), _aloft(camera, start, end, flown - 0.02)
    length, width = size * max(0.95 * camera.scale, 12), size * max(1.0, camera.scale / 24)
    under = camera.pixel((start[0] + (end[0] - start[0]) * flown, start[1] + (end[1] - start[1]) * flown))
    strokes.line(surface, (58, 72, 44), [under, ahead(under, bearing(end, start), 0.7 * length)], 1)
    tail = ahead(tip, bearing(tip, behind), length)
    _shaft(surface, tail, tip, width)
    strokes.arrowhead(surface, (232, 240, 250), tail, tip, 2 + 1.6 * width)


def _shaft(surface: pygame.Surface, tail: Point, tip: Point, width: float) -> None:
    strokes.line(surface, strokes.INK, [(tail[0], tail[1] + 1), (tip[0], tip[1] + 1)], width)
    strokes.line(surface, _SHAFT, [tail, tip], width)
    strokes.line(
        surface, (255, 255, 255), [tail, ahead(tail, bearing(tail, tip), 0.22 * math.dist(tail, tip))], width + 1.4
    )


def _bullet(surface: pygame.Surface, camera: Camera, start: Point, end: Point, part: float) -> None:
    flown, muzzle = _flown(part), _raised(camera, ahead(start, bearing(start, end), 1.1), 0.95)
    size = max(0.3 * camera.scale, 4)
    _puff(surface, (muzzle[0], muzzle[1] - size * flown), size * (0.7 + flown), _SMOKE, 1 - flown)
    if flown < 0.2:
        _puff(surface, muzzle, size * 0.8, _FLAME[0], 1.2)
    if 0 < flown < 1:
        (ax, ay), (bx, by) = muzzle, _raised(camera, end)
        streak = [(ax + (bx - ax) * at, ay + (by - ay) * at) for at in (max(0.0, flown - 0.12), flown)]
        strokes.line(surface, _FLAME[0], streak, max(1.0, camera.scale / 20))


def _blast(surface: pygame.Surface, camera: Camera, start: Point, end: Point, part: float, ball: bool) -> None:
    """A ball, or else a tongue of fire; and a burst where it ends."""
    flown, size = _flown(part), max(0.8 * camera.scale, 10)
    if ball:
        muzzle = _raised(camera, ahead(start, bearing(start, end), 1.6))
        for n in range(4):
            at = ahead(muzzle, bearing(start, end) + 50 * n - 75, size * flown)
            _puff(surface, at, size * (0.4 + 0.6 * flown), _FLAME[1] if flown < 0.12 else _SMOKE, 1 - flown)
    for n in reversed(range(1 if ball else 9) if flown < 1 else ()):
        at = _aloft(camera, start, end, max(0.0, flown - 0.03 * n), 0.3)
        _puff(surface, at, size * (0.24 if ball else 0.5 - 0.04 * n), strokes.INK if ball else _FLAME[n // 3], 1.2)
    age = (part - LANDS) / (1 - LANDS)
    for n in reversed(range(12) if age >= 0 else ()):
        at = ahead(_raised(camera, end, 0.4 + age), n * 137, size * (0.3 + age) * math.sqrt(n) / 2)
        _puff(surface, at, size * (0.45 + 0.4 * age), _FLAME[min(3, int(n / 6 + 2.4 * age))], 1.15 - age)


def _puff(surface: pygame.Surface, at: Point, radius: float, colour: Colour, strength: float) -> None:
    if strength > 0.1:
        alpha = min(255, 50 * round(4 * strength))
        strokes.stamp(surface, strokes.disc(min(max(2, round(radius)), 110), (*colour, alpha)), at)
