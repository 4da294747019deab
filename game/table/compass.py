"""Lengths, directions and arcs from + - * / and sqrt alone, which every machine rounds alike."""

import math

import numpy as np

from game.table.compiler.compiling import Floats, rule

FRONT, FLANK, REAR = 0, 1, 2


@rule
def length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


@rule
def toward(x: float, y: float, to_x: float, to_y: float) -> tuple[float, float, float]:
    """The unit vector from one point to another, and the distance. The vector is zero if they are one point."""
    dx, dy = to_x - x, to_y - y
    inches = length(dx, dy)
    if inches < 1e-9:
        return 0.0, 0.0, 0.0
    return dx / inches, dy / inches, inches


@rule
def direction(facing: float) -> tuple[float, float]:
    """The unit vector of a facing from 0 to 360 degrees. It is exact at the four quarters."""
    quarter = int(facing / 90.0 + 0.5)
    angle = (facing - 90.0 * quarter) * (math.pi / 180.0)
    sine = 1.0
    for n in range(14, 0, -2):
        sine = 1.0 - sine * angle * angle / (n * (n + 1))
    sine *= angle
    x, y = sine, -math.sqrt(1.0 - sine * sine)
    for _ in range(quarter % 4):
        x, y = -y, x
    return x, y


@rule
def facing_of(dx: float, dy: float) -> float:
    """The facing of a vector, in whole degrees and within one of the truth."""
    across, up = abs(dx), abs(dy)
    if across + up == 0.0:
        return 0.0
    slope = min(across, up) / max(across, up)
    angle = 45.0 * slope + slope * (1.0 - slope) * (14.02 + 3.8 * slope)
    degrees = int((angle if across <= up else 90.0 - angle) + 0.5)
    if dy > 0.0:
        degrees = 180 - degrees
    return float(degrees if dx >= 0.0 else (360 - degrees) % 360)


@rule
def arc(fx: float, fy: float, dx: float, dy: float) -> int:
    """The arc of a figure facing (fx, fy) in which something lies at (dx, dy) from it (T3)."""
    ahead, edge = fx * dx + fy * dy, 0.5 * length(dx, dy)
    if ahead >= edge:
        return FRONT
    return REAR if ahead < -edge else FLANK


def bearings(fx: Floats, fy: Floats) -> list[float]:
    """`geometry.bearing`, for many vectors at once. It is for show, and no rule may use it."""
    facings: list[float] = (np.round(np.degrees(np.arctan2(fx, 0.0 - fy)), 1) % 360).tolist()
    return facings
