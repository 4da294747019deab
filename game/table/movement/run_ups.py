"""A figure's run-up: the unbroken way that it has just come, within 45 degrees of its heading."""

import math

from game.table.compass import length, toward
from game.table.compiler.compiling import rule
from game.table.land import Land, easy_run
from game.table.pieces import Base

_COS_45 = math.sqrt(0.5) - 1e-9
_STRAIGHT = 0.995  # the cosine of a turn so slight that the stretch goes on
_SHUFFLE = 0.25  # inches of dressing a rank, which have no heading to speak of


@rule
def run_on(land: Land, base: Base, x: float, y: float, inches: float, cost: float) -> None:
    """Add the move that a base is about to make to its run-up. Slow ground or a sharper turn begins a new one."""
    ux, uy, straight = toward(base.x, base.y, x, y)
    if inches <= 0.0 or straight == 0.0:
        return
    leg = length(base.leg_x, base.leg_y)
    ahead = ux * base.leg_x + uy * base.leg_y
    if cost > inches + 1e-6:
        base.run_up, inches = 0.0, easy_run(land, x, y, -ux, -uy, inches)
    elif ahead < _COS_45 * leg:
        if inches < _SHUFFLE:
            return
        base.run_up = 0.0
    elif base.run_up > 0.0 and leg > 0.0 and ux * base.run_x + uy * base.run_y < _COS_45:
        # On a curve, its start has come to lie too far off the heading, and the last stretch is all that counts.
        base.run_up, base.run_x, base.run_y = min(leg, base.run_up), base.leg_x / leg, base.leg_y / leg
    if base.run_up == 0.0:
        base.run_x, base.run_y = ux, uy
    if base.run_up == 0.0 or ahead < _STRAIGHT * leg:
        base.leg_x = base.leg_y = 0.0
    base.leg_x, base.leg_y, base.run_up = base.leg_x + ux * inches, base.leg_y + uy * inches, base.run_up + inches


@rule
def halt(base: Base) -> None:
    base.dx = base.dy = base.run_up = base.run_x = base.run_y = base.leg_x = base.leg_y = 0.0


@rule
def is_under_way(base: Base) -> bool:
    return base.dx != 0.0 or base.dy != 0.0
