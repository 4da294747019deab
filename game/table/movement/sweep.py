"""When one round base, moving straight, meets another."""

import math

from game.table.compiler.compiling import rule

CLEAR = 1e9
ENEMY_GAP = 0.2
"""A base stops this short of an enemy, which is in contact with room to spare for rounding."""


@rule
def run_to(dx: float, dy: float, ux: float, uy: float, touch: float, stop: float) -> float:
    """How far a base can go along (ux, uy) with another at (dx, dy) from it, or CLEAR.

    It is hindered only if the centres would pass within `touch`, and then halts with them `stop` apart.
    """
    along, aside = dx * ux + dy * uy, dx * uy - dy * ux
    # Working it out for every base is quicker than a branch that the processor cannot predict.
    run = max(along - math.sqrt(max(stop * stop - aside * aside, 0.0)), 0.0)
    return max(run, 0.0 if min(along, touch - abs(aside)) > 0.0 else CLEAR)
