"""Where the captain puts a squad that is near the enemy, until it charges.

Every place that is weighed lies toward the enemy, so that a squad never has ground to make up again.
"""

from game.rules.barsoom.choosing import BOW, NEIGHBOURS, RIDES, abreast, expected_at, is_coming
from game.rules.barsoom.state import Field
from game.rules.barsoom.targets import code_allows
from game.table.compass import FRONT, arc, direction, length, toward
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.duties import RUNNER
from game.table.land import HEIGHT, afford, has_footing, is_clear, read
from game.table.pieces import MOVE, NOBODY, Squad, Table
from game.table.sight import SEEN, in_cover, look

_SWINGS = (0.0, 35.0, -35.0, 70.0, -70.0)  # degrees from the way to the nearest enemy
_STRIDES = 3
_TOUCH = 0.5
_RUN_UP = 3.0
_IN_COVER = 0.6  # the share of the danger from guns that is left in cover
_SPREAD, _CLOSE = 15.0, 7.0  # inches from a friend at which its flight is out of sight, and surely seen (T23)
_ELBOW_ROOM = 5.0
_FOOTHOLD = 2.5  # inches before a squad's middle at which its enemy will stand


@rule
def next_line(table: Table, field: Field, side: int) -> float:
    """How far from the enemy its swords on foot would be after a move, on average; 0 if there is no line to keep."""
    army, inches, fighters = table.victory.armies[side], 0.0, 0
    if table.aims[0].has_task or table.aims[0].intruder != NOBODY:
        return 0.0
    for place in range(army.first, army.last):
        squad, duty = table.squads[table.line[place]], table.duties[table.line[place]]
        troop = field.troops[squad.origin]
        if squad.nearest == NOBODY:
            return 0.0
        if troop.rank < BOW and troop.move <= RIDES and duty.obeys and duty.role < RUNNER:
            inches += squad.count * max(apart(squad, table.squads[squad.nearest]) - troop.move, _TOUCH)
            fighters += squad.count
    return inches / max(fighters, 1)


@rule
def best_place(table: Table, field: Field, place: int, line: float, guns: bool) -> tuple[float, float, float]:
    """The worth of the best place within the move of the squad at a `place` in the line; and where that is."""
    number, land = table.line[place], table.land
    squad = table.squads[number]
    move, near = field.troops[squad.origin].move, table.squads[squad.nearest]
    fx, fy, _ = toward(squad.x, squad.y, near.x, near.y)
    first, last = abreast(table, squad)
    best, best_x, best_y = -1e18, squad.banner_x, squad.banner_y
    for nth in range(1 + _STRIDES * len(_SWINGS)):
        x, y = squad.banner_x, squad.banner_y
        if nth > 0:
            along, across = direction(90.0 + _SWINGS[(nth - 1) // _STRIDES])
            ux, uy, stride = fx * along - fy * across, fy * along + fx * across, move * (1 + nth % _STRIDES) / _STRIDES
            inches = afford(land, x, y, ux, uy, stride, stride)[0]
            x, y = x + ux * inches, y + uy * inches
            if not (has_footing(land, x, y, squad.radius) and is_clear(land, squad.banner_x, squad.banner_y, x, y, 0)):
                continue
        worth = _headway(table, field, squad, first, last, x, y, line, guns) - _crowding(table, field, place, x, y)
        worth += _prospects(table, field, number, first, last, x, y, guns)
        worth += field.judgement[0].stay if nth == 0 else 0.0
        if worth > best:
            best, best_x, best_y = worth, x, y
    return best, best_x, best_y


@rule
def _headway(
    table: Table, field: Field, squad: Squad, first: int, last: int, x: float, y: float, line: float, guns: bool
) -> float:
    """The worth of the ground that a place gains, less the cost of getting ahead of the squad's station."""
    judgement, now, then, joined = field.judgement[0], 1e9, 1e9, False
    for place in range(first, last):
        enemy = table.squads[table.line[place]]
        if not table.bases[table.roll[enemy.first]].beaten:
            now, joined = min(now, apart(squad, enemy)), joined or enemy.foe != NOBODY
            then = min(then, length(enemy.x - x, enemy.y - y) - 0.5 * (squad.extent + enemy.extent))
    on, ahead, station = judgement.on_foot, judgement.ahead_foot, judgement.station_foot
    if guns:
        on, ahead, station = judgement.on_guns, judgement.ahead_guns, judgement.station_guns
    elif field.troops[squad.origin].move > RIDES:
        on, ahead, station = judgement.on_horse, judgement.ahead_horse, judgement.station_horse
    on += judgement.on_joined if joined and not guns else 0.0
    lead = max(line + station - then, 0.0) - max(line + station - now, 0.0) if line > 0.0 else 0.0
    return on * (now - then) - ahead * lead


@rule
def _crowding(table: Table, field: Field, place: int, x: float, y: float) -> float:
    """The cost of being nearer to friends than now: they get in its way, and their flight would shake it (T23)."""
    squad, judgement, cost = table.squads[table.line[place]], field.judgement[0], 0.0
    army, panic = table.victory.armies[squad.side], judgement.panic if len(table.nerves) > 0 else 0.0
    for entry in range(max(army.first, place - NEIGHBOURS), min(army.last, place + NEIGHBOURS + 1)):
        other, friend = table.line[entry], table.squads[table.line[entry]]
        if entry == place:
            continue
        at_x, at_y = friend.x, friend.y
        if entry < place and table.commands[other].verb == MOVE:
            at_x, at_y = table.waypoints[other, 0, 0], table.waypoints[other, 0, 1]
        now, then = apart(squad, friend), length(at_x - x, at_y - y) - 0.5 * (squad.extent + friend.extent)
        cost += panic * (min(max(now, _CLOSE), _SPREAD) - min(max(then, _CLOSE), _SPREAD))
        cost += judgement.crush * (min(now, _ELBOW_ROOM) - min(then, _ELBOW_ROOM))
    return cost


@rule
def _prospects(table: Table, field: Field, number: int, first: int, last: int, x: float, y: float, guns: bool) -> float:
    """What a squad at a place could do to its enemies after this turn's move, less what they could do to it."""
    squad, judgement = table.squads[number], field.judgement[0]
    troop, worth, charge, mark = field.troops[squad.origin], 0.0, 0.0, 0.0
    for place in range(first, last):
        enemy = table.squads[table.line[place]]
        if table.bases[table.roll[enemy.first]].beaten:
            continue
        theirs, coming = field.troops[enemy.origin], is_coming(table, enemy, squad)
        at_x, at_y, fx, fy = expected_at(table, field, enemy)
        oncoming = coming and enemy.nearest == number
        gap = length(enemy.x - x, enemy.y - y) - theirs.move if oncoming else length(at_x - x, at_y - y)
        gap -= 0.5 * (squad.extent + enemy.extent)
        worth -= judgement.caught if gap < _TOUCH else 0.0
        if coming and gap < theirs.move + _RUN_UP:
            worth -= judgement.threat_guns if guns else judgement.threat
        if oncoming and gap < theirs.move and _has_vantage(table, squad, enemy, x, y):
            worth += judgement.vantage
        if oncoming and _TOUCH < gap < theirs.move + troop.move and not guns:
            # The two share the gap by their moves, and only one who comes far enough is charging (B5).
            ours = gap * troop.move / (troop.move + theirs.move)
            worth += judgement.run_up * ((1.0 if ours > _RUN_UP else 0.0) - (1.0 if gap - ours > _RUN_UP else 0.0))
        if _RUN_UP - _TOUCH < gap < troop.move + 1.0 and not guns:
            flank = not oncoming and arc(fx, fy, x - at_x, y - at_y) != FRONT
            charge = max(charge, judgement.poised + (judgement.poised_flank if flank else 0.0))
        if theirs.rank >= BOW and enemy.foe == NOBODY and gap < theirs.range:
            worth -= judgement.fire * _exposure(table, field, squad, enemy, x, y)
        if troop.rank > 0 and _TOUCH < gap < min(troop.range - 1.0, table.victory.clock[0].visibility):
            chance = _worth_as_mark(table, field, squad, enemy)
            mark = chance if chance > mark and look(table.land, x, y, at_x, at_y)[0] == SEEN else mark
    return worth + charge + mark


@rule
def _has_vantage(table: Table, squad: Squad, enemy: Squad, x: float, y: float) -> bool:
    """Whether it would have the advantage of terrain there (B5)."""
    ux, uy, _ = toward(x, y, enemy.x, enemy.y)
    higher = read(table.land, HEIGHT, x, y) > read(table.land, HEIGHT, x + _FOOTHOLD * ux, y + _FOOTHOLD * uy)
    return higher or in_cover(table.land, x, y, squad.radius, enemy.x, enemy.y)


@rule
def _exposure(table: Table, field: Field, squad: Squad, enemy: Squad, x: float, y: float) -> float:
    """From 0, where an enemy's guns cannot see it or may not shoot at it, to 1 in the open."""
    if not code_allows(field, table.bases, table.roll, field.troops[enemy.origin].rank, squad):
        return 0.0
    if look(table.land, enemy.x, enemy.y, x, y)[0] != SEEN:
        return 0.0
    return _IN_COVER if in_cover(table.land, x, y, squad.radius, enemy.x, enemy.y) else 1.0


@rule
def _worth_as_mark(table: Table, field: Field, squad: Squad, enemy: Squad) -> float:
    if code_allows(field, table.bases, table.roll, field.troops[squad.origin].rank, enemy):
        return field.judgement[0].mark
    prey = table.squads[enemy.nearest]
    meets = apart(enemy, prey) < field.troops[enemy.origin].move + field.troops[prey.origin].move
    return field.judgement[0].mark_soon if meets else 0.0
