"""Both sides move at once, so two figures touch only if they are in touch at the same moment (T16).

Squads step by turns, so where an enemy stands on the table may be where he was a little while ago, or where he is
yet to be. A moment is a share of the turn.
"""

from game.table.compass import length, toward
from game.table.compiler.compiling import rule
from game.table.movement.sweep import ENEMY_GAP
from game.table.pieces import CLOSE, CONTACT, NOBODY, Base, Squad, Table

_INSTANT = 1e-6


@rule
def moment_of(base: Base) -> float:
    """The earliest moment at which a figure could have got to where it is."""
    return base.spent / base.allowance if base.allowance > 0.0 else 0.0


@rule
def moved_until(squad: Squad) -> float:
    """The moment up to which a squad's steps have been taken."""
    return 1.0 if squad.next_tick == NOBODY or squad.steps == 0 else squad.steps_taken / squad.steps


@rule
def has_yet_to_move(table: Table, base: Base, moment: float) -> bool:
    """Whether a figure has a step to take before it is where it will be at that moment."""
    return not base.stopped and moved_until(table.squads[base.squad]) < moment - _INSTANT


@rule
def meets(table: Table, base: Base, enemy: Base, ux: float, uy: float) -> bool:
    """Whether a figure that has come along (ux, uy) to an enemy's place finds him there."""
    now = moment_of(base)
    if has_yet_to_move(table, enemy, now):
        return False
    early = moment_of(enemy) - now
    if early <= 0.0 or table.squads[base.squad].motion == CLOSE:
        # An attacker who is there first has only to wait.
        return True
    # He is still to come. They meet only if their courses bring them together before then.
    vx, vy = enemy.dx * enemy.allowance, enemy.dy * enemy.allowance
    dx, dy = enemy.x - vx * early - base.x, enemy.y - vy * early - base.y
    wx, wy, speed = toward(vx, vy, ux * base.allowance, uy * base.allowance)
    along = min(max(dx * wx + dy * wy, 0.0), speed * early)
    return length(dx - wx * along, dy - wy * along) <= base.radius + enemy.radius + CONTACT


@rule
def oncoming_pace(table: Table, enemy: Base, x: float, y: float) -> float:
    """The inches a turn at which an enemy with steps still to take is coming toward a point; 0 if he is not."""
    if not has_yet_to_move(table, enemy, 1.0):
        return 0.0
    ux, uy, _ = toward(enemy.x, enemy.y, x, y)
    return max(enemy.dx * ux + enemy.dy * uy, 0.0) * enemy.allowance


@rule
def spent_at_meeting(table: Table, base: Base, enemy: Base) -> float:
    """What a figure will have spent when it meets an enemy who is coming on, so that it does not take his share of
    the ground between them. Its whole allowance if he is not.
    """
    pace, until = oncoming_pace(table, enemy, base.x, base.y), moved_until(table.squads[enemy.squad])
    if pace == 0.0:
        return base.allowance
    apart = length(enemy.x - base.x, enemy.y - base.y) - base.radius - enemy.radius - ENEMY_GAP
    meeting = (apart + base.spent + pace * until) / (base.allowance + pace)
    return base.allowance * meeting if meeting > until + _INSTANT else base.allowance
