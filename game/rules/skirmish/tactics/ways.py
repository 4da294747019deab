"""Attacks that go the long way: round an enemy's flank, or round a choked bridge or gate."""

from game.rules.skirmish.field import Field
from game.rules.skirmish.movement.fatigue import allowance
from game.rules.skirmish.tactics import intents
from game.rules.skirmish.tactics.choosing import fastest_gait
from game.rules.skirmish.tactics.habits import attack
from game.rules.skirmish.tactics.staff import temper_of
from game.rules.skirmish.tactics.weighing import edge
from game.table.commands import send
from game.table.compass import length, toward
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.land import ROOM, Land, clear_run, has_footing, is_clear, nearest_footing, onto_table, read, room_needed
from game.table.neighbours.searching import gather_round
from game.table.pieces import ATTACK, FIGHTING, NOBODY, Squad, Table
from game.table.routes.network import Router
from game.table.routes.search import steer

_NARROW = 3.5  # inches from the middle of a bridge or a gate to its side, at most
_MOUTH = 8.0  # how far from it a queue reaches
_LOOK_AHEAD = 24.0
_ASIDE = 18.0  # how far along the obstacle another way is looked for
_THRONG = 15
_MOST_LEGS = 12
_NO_WAY = 1e9


@rule
def keeps_its_way(table: Table, field: Field, number: int) -> bool:
    """A squad that is on its way round sees it through, unless it runs into the enemy."""
    squad, command = table.squads[number], table.commands[number]
    if command.verb != ATTACK or command.waypoints == 0:
        return False
    if command.intent == intents.GO_ROUND:
        enemy = table.squads[squad.nearest]
        if enemy.foe == NOBODY and apart(squad, enemy) < _MOUTH:
            if is_clear(table.land, squad.banner_x, squad.banner_y, enemy.x, enemy.y, 0):
                return False
    elif command.intent != intents.FLANK or field.fighters[field.staff.reports[command.squad].leader].speed > 0.0:
        return False
    # One that has been brought to a halt thinks again.
    if field.fighters[field.staff.reports[number].leader].speed == 0.0:
        return False
    command.fresh = True
    return True


@rule
def carries_on(table: Table, field: Field, number: int, other: int) -> bool:
    """One that has thought again keeps to its way round, unless it is stuck or has a new enemy in the open."""
    squad, enemy, command = table.squads[number], table.squads[other], table.commands[number]
    if command.intent != intents.GO_ROUND or command.waypoints == 0:
        return False
    if field.fighters[field.staff.reports[number].leader].speed == 0.0 and enemy.foe == NOBODY:
        return False
    if other != command.squad and is_clear(table.land, squad.banner_x, squad.banner_y, enemy.x, enemy.y, 0):
        return False
    command.squad, command.fresh = other, True
    return True


@rule
def gets_behind(table: Table, router: Router, field: Field, number: int, other: int, head_on: float) -> bool:
    """Take an enemy from behind, if that is much better and the way is short and open.

    One that is free to turn can be caught so only by riders, and only if it is standing.
    """
    squad, enemy, command = table.squads[number], table.squads[other], table.commands[number]
    ours, theirs, temper = field.staff.reports[number], field.staff.reports[other], temper_of(field.staff, number)
    kit, busy = field.kits[ours.kit], enemy.foe != NOBODY
    if command.intent == intents.FLANK or theirs.bows > 0 or field.kits[theirs.kit].dragon:
        return False
    if not busy and (not kit.mounted or field.fighters[theirs.leader].speed > 0.0):
        return False
    fx, fy = _front_of(table, enemy)
    ux, uy, _ = toward(squad.banner_x, squad.banner_y, enemy.x, enemy.y)
    wide = enemy.extent + 0.5 * min(squad.extent, 5.0) + 1.5
    deep = 0.5 * enemy.extent + (5.0 if kit.mounted else 2.5)
    hand = wide if ux * fy - uy * fx > 0.0 else -wide
    if _is_guarded(table, other, enemy.x - fy * hand, enemy.y + fx * hand, wide - enemy.extent + 1.0):
        hand = -hand
    x, y = enemy.x - fy * hand, enemy.y + fx * hand
    rear_x, rear_y = enemy.x - fx * deep - fy * hand * 0.3, enemy.y - fy * deep + fx * hand * 0.3
    inches = length(x - squad.banner_x, y - squad.banner_y) + length(rear_x - x, rear_y - y) + 0.5 * deep
    gait = fastest_gait(field, ours, temper.breath_fighting)
    pace = allowance(field.fighters[ours.leader], kit, gait)
    if ux * fx + uy * fy > 0.3 or inches > pace * temper.way_round:
        return False
    if edge(table, field, number, other, pace, 0.0, True) < head_on + temper.wheel:
        return False
    if not (
        _is_open(table.land, squad, squad.banner_x, squad.banner_y, x, y)
        and _is_open(table.land, squad, x, y, rear_x, rear_y)
    ):
        return False
    if _is_guarded(table, other, x, y, wide - enemy.extent + 1.0):
        return False
    attack(table, number, other, intents.FLANK)
    command.gait = gait
    return send(table, router, number, x, y) and send(table, router, number, rear_x, rear_y)


@rule
def _front_of(table: Table, squad: Squad) -> tuple[float, float]:
    """The way that a squad's figures face, on the whole."""
    fx = fy = 0.0
    for entry in range(squad.first, squad.first + min(squad.count, 16)):
        fx, fy = fx + table.bases[table.roll[entry]].fx, fy + table.bases[table.roll[entry]].fy
    fx, fy, _ = toward(0.0, 0.0, fx, fy)
    return fx, fy


@rule
def _is_guarded(table: Table, other: int, x: float, y: float, inches: float) -> bool:
    """Whether any of an enemy squad's friends stand so near to a place."""
    x, y = onto_table(table.land, x, y, 0.0)
    for nth in range(gather_round(table.grid, table.bases, table.squads[other].side, x, y, inches)):
        base = table.bases[table.grid.near[nth]]
        if base.status == FIGHTING and base.squad != other:
            if length(base.x - x, base.y - y) < inches:
                return True
    return False


@rule
def _is_open(land: Land, squad: Squad, x: float, y: float, to_x: float, to_y: float) -> bool:
    return has_footing(land, to_x, to_y, squad.radius) and is_clear(land, x, y, to_x, to_y, room_needed(squad.radius))


@rule
def goes_round(table: Table, router: Router, field: Field, number: int, other: int) -> bool:
    """If friends choke a bridge or a gate on the way to an enemy, take another way that is not too long."""
    squad, enemy, land = table.squads[number], table.squads[other], table.land
    temper, kit = temper_of(field.staff, number), field.kits[field.staff.reports[number].kit]
    outlook = field.staff.outlooks[0]
    queue, x, y, ux, uy = _choke_ahead(table, router, number, enemy.banner_x, enemy.banner_y)
    if queue == 0:
        return False
    along, across = (squad.x - x) * ux + (squad.y - y) * uy, (squad.y - y) * ux - (squad.x - x) * uy
    spared = outlook.rounding < temper.rounders * table.victory.armies[squad.side].fighters
    sent = spared and queue >= temper.queue and not _is_surrounded(table, enemy, ux, uy)
    least, near_x, near_y, far_x, far_y = temper.detour * kit.run, -1.0, 0.0, 0.0, 0.0
    for aside in (_ASIDE, -_ASIDE):
        # Any queue keeps a squad on a way that it has half taken, or it would march to and fro as the queue changes.
        half_way = across / aside > 0.5 and abs(along) < 1.5 * _MOUTH
        if not (sent or half_way):
            continue
        ax, ay = nearest_footing(land, x - ux * _MOUTH - uy * aside, y - uy * _MOUTH + ux * aside, squad.radius)
        bx, by = nearest_footing(land, x + ux * _MOUTH - uy * aside, y + uy * _MOUTH + ux * aside, squad.radius)
        inches = _inches_avoiding(land, router, squad.radius, ax, ay, bx, by, x, y)
        if inches >= least:
            continue
        if not half_way and _queue_at(table, number, 0.5 * (ax + bx), 0.5 * (ay + by)) >= temper.queue:
            continue
        if along > -_MOUTH and abs(across - aside) < _NARROW:
            # It is past the mouth of the other way, and does not go back to it.
            ax, ay = squad.banner_x, squad.banner_y
        inches += _inches_avoiding(land, router, squad.radius, squad.banner_x, squad.banner_y, ax, ay, x, y)
        inches += _inches_avoiding(land, router, squad.radius, bx, by, x + ux * _MOUTH, y + uy * _MOUTH, x, y)
        if inches < least:
            least, near_x, near_y, far_x, far_y = inches, ax, ay, bx, by
    if near_x < 0.0:
        return False
    outlook.rounding += squad.count
    attack(table, number, other, intents.GO_ROUND)
    if not (send(table, router, number, near_x, near_y) and send(table, router, number, far_x, far_y)):
        return False
    # From the far end of the other way, the shortest road to an enemy in the narrows may lead back over it.
    return send(table, router, number, 0.5 * (far_x + x + ux * _MOUTH), 0.5 * (far_y + y + uy * _MOUTH))


@rule
def _choke_ahead(
    table: Table, router: Router, number: int, to_x: float, to_y: float
) -> tuple[int, float, float, float, float]:
    """The queue at the first narrow place on a squad's way that has one, the place, and the direction through it."""
    squad, land = table.squads[number], table.land
    x, y = squad.banner_x, squad.banner_y
    aim_x, aim_y = x, y
    for _ in range(int(_LOOK_AHEAD / 2.0)):
        if length(aim_x - x, aim_y - y) < 0.1:
            aim_x, aim_y = steer(land, router, x, y, to_x, to_y, squad.radius, 0, 0.0)
        ux, uy, inches = toward(x, y, aim_x, aim_y)
        if inches < 0.1:
            break
        x, y = x + ux * min(inches, 2.0), y + uy * min(inches, 2.0)
        if read(land, ROOM, x, y) * 0.25 < _NARROW:
            # A squad comes at a bridge aslant, so the way through is taken to the nearer axis of the map.
            ux, uy = (ux / abs(ux), 0.0) if abs(ux) > abs(uy) else (0.0, uy / abs(uy))
            left, right = (
                clear_run(land, x, y, uy, -ux, 2.0 * _NARROW, 0),
                clear_run(land, x, y, -uy, ux, 2.0 * _NARROW, 0),
            )
            if left + right < 2.0 * _NARROW:
                middle_x, middle_y = x + uy * 0.5 * (left - right), y - ux * 0.5 * (left - right)
                queue = _queue_at(table, number, middle_x, middle_y)
                if queue > 0:
                    return queue, middle_x, middle_y, ux, uy
    return 0, x, y, 0.0, 0.0


@rule
def _queue_at(table: Table, number: int, x: float, y: float) -> int:
    """The fighters of friendly squads that are nearer to a place than this one is, if they are fighting
    there or are a great throng.
    """
    squad, friends, fighting = table.squads[number], 0, False
    ours = length(squad.x - x, squad.y - y)
    for nth in range(gather_round(table.grid, table.bases, squad.side, x, y, _MOUTH)):
        base = table.bases[table.grid.near[nth]]
        if base.status == FIGHTING and base.squad != number:
            inches = length(base.x - x, base.y - y)
            fighting = fighting or (base.contacts > 0 and inches < _MOUTH)
            friends += 1 if inches < _MOUTH and (inches < ours or base.contacts > 0) else 0
    return friends if fighting or friends >= _THRONG else 0


@rule
def _is_surrounded(table: Table, enemy: Squad, ux: float, uy: float) -> bool:
    """Whether friends are fighting an enemy from its far side, so that a way round would end in another queue."""
    for entry in range(enemy.first, enemy.first + enemy.count):
        base = table.bases[table.roll[entry]]
        for contact in range(base.first_contact, base.first_contact + base.contacts):
            friend = table.bases[table.contacts[contact]]
            if (friend.x - base.x) * ux + (friend.y - base.y) * uy > 0.5 * (base.radius + friend.radius):
                return True
    return False


@rule
def _inches_avoiding(
    land: Land,
    router: Router,
    radius: float,
    x: float,
    y: float,
    to_x: float,
    to_y: float,
    shun_x: float,
    shun_y: float,
) -> float:
    """The length of the way between two points, or _NO_WAY if there is none or it passes the place to shun."""
    total = 0.0
    for _ in range(_MOST_LEGS):
        aim_x, aim_y = steer(land, router, x, y, to_x, to_y, radius, 0, 0.0)
        ux, uy, inches = toward(x, y, aim_x, aim_y)
        along = min(max((shun_x - x) * ux + (shun_y - y) * uy, 0.0), inches)
        if along > 0.0 and length(x + ux * along - shun_x, y + uy * along - shun_y) < 0.7 * _NARROW:
            break
        if aim_x == to_x and aim_y == to_y:
            return total + inches if is_clear(land, x, y, to_x, to_y, 0) else _NO_WAY
        x, y, total = aim_x, aim_y, total + inches
    return _NO_WAY
