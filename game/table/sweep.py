"""When one round base, moving straight, meets another."""

import math

from game.table.compiling import rule

CLEAR = 1e9
ENEMY_GAP = 0.2
"""A base stops this short of an enemy, which is in contact with room to spare for rounding."""


@rule
def run_to(dx: float, dy: float, ux: float, uy: float, touch: float, stop: float) -> float:
    """How far a base can go along (ux, uy) with another at (dx, dy) from it, or CLEAR.

    It is hindered only if the centres would pass within `touch`, and then halts with them `stop` apart.
    """
    along = dx * ux + dy * uy
    if along <= 0.0:
        return CLEAR
    aside = dx * uy - dy * ux
    if abs(aside) >= touch:
        return CLEAR
    return max(along - math.sqrt(stop * stop - aside * aside), 0.0)
