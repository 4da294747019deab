"""What its plan asks of a squad this turn, and when it is freed."""

from game.table.compass import length, toward
from game.table.compiler.compiling import Ints, Rows, rule
from game.table.contacts import apart
from game.table.pieces import NOBODY
from game.table.plans.briefs import ADVANCE, GUARD, KEEP, LEFT, RESERVE, RIGHT, Body, Brief, Wing

JUDGES, STANDS, MARCHES, STRIKES = range(4)
"""It does as its commander judges; stands, and shoots if it can; goes to a place; or attacks an enemy."""

Step = tuple[int, float, float, int]
"""One of those, with its place and its enemy."""

_NEAR = 12.0
_AT_HAND = 5.0  # inches within which nobody marches past an enemy
_THERE = 2.0
_WIDE = 10.0  # inches beyond the enemy's flank
_BEHIND = 10.0  # inches behind the line
_SAMPLE = 64


@rule
def _stride(wing: Wing) -> int:
    return (wing.last - wing.first) // _SAMPLE + 1


@rule
def is_freed(brief: Brief, bodies: Rows[Body], number: int, turn: int) -> bool:
    """As a turn begins. A body's `nearest` must be an enemy that its side sees."""
    body = bodies[number]
    if 0 < brief.turn <= turn:
        return True
    if body.count == 0:
        return False
    if brief.hurt and 4 * body.count <= 3 * brief.mustered:
        return True
    if body.nearest == NOBODY:
        return False
    enemy = bodies[body.nearest]
    if brief.plan == LEFT or brief.plan == RIGHT:
        level = (enemy.x - body.x) * brief.fx + (enemy.y - body.y) * brief.fy < _THERE
        if level or body.foe != NOBODY:
            return True
    return brief.near and apart(body, enemy) <= _NEAR


@rule
def follow(
    briefs: Rows[Brief], bodies: Rows[Body], line: Ints, own: Wing, enemies: Wing, number: int, shot: float
) -> Step:
    """For a squad that is not in contact, and can shoot so far."""
    brief, body = briefs[number], bodies[number]
    if brief.plan == KEEP or (brief.plan == ADVANCE and brief.half_width > 0.0):
        return _keep(brief, bodies, line, enemies, body)
    if body.nearest == NOBODY:
        return JUDGES, 0.0, 0.0, NOBODY
    post = brief.post if brief.post != NOBODY and bodies[brief.post].count > 0 else NOBODY
    if post != NOBODY and bodies[post].side == body.side:
        return _guard(bodies, body, bodies[post])
    if brief.plan == GUARD or _is_beset(bodies, body):
        return JUDGES, 0.0, 0.0, NOBODY
    if brief.plan == RESERVE:
        return _wait_behind(briefs, bodies, line, own, body)
    if brief.plan == ADVANCE:
        enemy = body.nearest if post == NOBODY else post
        shoots = apart(body, bodies[enemy]) < 0.7 * shot and not bodies[enemy].unseen
        return JUDGES if shoots else STRIKES, 0.0, 0.0, enemy
    return _go_round(brief, bodies, line, enemies, body)


@rule
def _is_beset(bodies: Rows[Body], body: Body) -> bool:
    return body.nearest != NOBODY and not bodies[body.nearest].unseen and apart(body, bodies[body.nearest]) < _AT_HAND


@rule
def _towards(body: Body, x: float, y: float, slack: float) -> Step:
    return STANDS if length(x - body.x, y - body.y) <= slack else MARCHES, x, y, NOBODY


@rule
def _keep(brief: Brief, bodies: Rows[Body], line: Ints, enemies: Wing, body: Body) -> Step:
    inside = abs(body.x - brief.x) <= brief.half_width and abs(body.y - brief.y) <= brief.half_height
    if not inside and _is_beset(bodies, body):
        enemy = bodies[body.nearest]
        # One that has run from the post is let go, but one that bars the way to it is not.
        if (enemy.x - body.x) * (brief.x - body.x) + (enemy.y - body.y) * (brief.y - body.y) > 0.0:
            return STRIKES, 0.0, 0.0, body.nearest
    intruder, least = NOBODY, 1e18
    for place in range(enemies.first, enemies.last, _stride(enemies)):
        enemy = bodies[line[place]]
        aside = max(abs(enemy.x - brief.x) - brief.half_width, abs(enemy.y - brief.y) - brief.half_height)
        if aside <= 0.5 * enemy.extent and not enemy.unseen and apart(body, enemy) < least:
            intruder, least = line[place], apart(body, enemy)
    if intruder != NOBODY:
        return STRIKES, 0.0, 0.0, intruder
    return _towards(body, brief.x, brief.y, max(0.5 * min(brief.half_width, brief.half_height), 1.0))


@rule
def _guard(bodies: Rows[Body], body: Body, ward: Body) -> Step:
    danger = bodies[ward.nearest]
    if ward.foe != NOBODY or _is_beset(bodies, ward):
        return STRIKES, 0.0, 0.0, ward.nearest if ward.foe == NOBODY else ward.foe
    ux, uy, _ = toward(ward.x, ward.y, danger.x, danger.y)
    ahead = 0.5 * (ward.extent + body.extent) + _THERE
    return _towards(body, ward.x + ux * ahead, ward.y + uy * ahead, _THERE)


@rule
def _wait_behind(briefs: Rows[Brief], bodies: Rows[Body], line: Ints, own: Wing, body: Body) -> Step:
    x = y = heads = 0.0
    failing, least = NOBODY, 1e18
    for place in range(own.first, own.last, _stride(own)):
        friend, brief = bodies[line[place]], briefs[line[place]]
        if brief.plan != RESERVE:
            x, y, heads = x + friend.x * friend.count, y + friend.y * friend.count, heads + friend.count
            if friend.foe != NOBODY and apart(body, friend) < least:
                if 4 * friend.count <= 3 * brief.mustered or 3 * friend.count <= 2 * bodies[friend.foe].count:
                    failing, least = friend.foe, apart(body, friend)
    if heads == 0.0 or failing != NOBODY:
        return JUDGES if failing == NOBODY else STRIKES, 0.0, 0.0, failing
    enemy = bodies[body.nearest]
    ux, uy, inches = toward(x / heads, y / heads, enemy.x, enemy.y)
    # It follows the line, and does not fall back to make room.
    if length(enemy.x - body.x, enemy.y - body.y) < inches + _BEHIND + _AT_HAND:
        return STANDS, body.x, body.y, NOBODY
    return MARCHES, x / heads - ux * _BEHIND, y / heads - uy * _BEHIND, NOBODY


@rule
def _go_round(brief: Brief, bodies: Rows[Body], line: Ints, enemies: Wing, body: Body) -> Step:
    # y runs down the table, so the left hand of (fx, fy) is (fy, -fx).
    hand = 1.0 if brief.plan == LEFT else -1.0
    side_x, side_y = brief.fy * hand, -brief.fx * hand
    out, along = -1e18, 0.0
    for place in range(enemies.first, enemies.last, _stride(enemies)):
        enemy = bodies[line[place]]
        aside = (enemy.x - body.x) * side_x + (enemy.y - body.y) * side_y + 0.5 * enemy.extent
        if aside > out:
            out, along = aside, (enemy.x - body.x) * brief.fx + (enemy.y - body.y) * brief.fy
    if along < -_THERE:
        return JUDGES, 0.0, 0.0, NOBODY
    out += _WIDE + 0.5 * body.extent
    # It gets well out to the side before it goes far forward.
    along = min(along + _AT_HAND, 0.5 * out + _NEAR) if out > _AT_HAND else along + _AT_HAND
    return MARCHES, body.x + side_x * out + brief.fx * along, body.y + side_y * out + brief.fy * along, NOBODY
