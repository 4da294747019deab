"""Where the captain puts a squad that is near the enemy, until it charges.

No place that is weighed lies behind it, so that a squad never has ground to make up again.
"""

from game.rules.barsoom.state import Field
from game.rules.barsoom.tactics.charging import has_run_up
from game.rules.barsoom.tactics.scouting import TOUCH, beside
from game.rules.barsoom.tactics.weights import GUNS, ramp
from game.table.compass import length, toward
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.land import HEIGHT, afford, has_footing, is_clear, is_slow, read
from game.table.morale.state import BROKEN, STEADY
from game.table.pieces import MOVE, NOBODY, Table
from game.table.sight import SEEN, in_cover, look

# Shares of a move toward the nearest enemy, and to its side.
_ALONG = (0.0, 1.0, 0.65, 0.3, 0.8, 0.8, 0.35, 0.35, 0.1, 0.1)
_ASIDE = (0.0, 0.0, 0.0, 0.0, 0.6, -0.6, 0.45, -0.45, 0.99, -0.99)
_ONWARD = 8  # how many of them are weighed against an enemy who is not coming
_IN_COVER = 0.6  # the share of the danger from guns that is left in cover
_SPREAD, _CLOSE = 15.0, 7.0  # inches from a friend at which its flight is out of sight, and surely seen (T23)
_ELBOW_ROOM = 5.0
_FOOTHOLD = 2.5  # inches before a squad's middle at which its enemy will stand


@rule
def best_place(table: Table, field: Field, number: int) -> tuple[float, float, float]:
    """The worth of the best place within a squad's move, and where that is."""
    squad, land, outlook = table.squads[number], table.land, field.staff.outlooks[0]
    move, near = field.staff.reports[number].move, table.squads[squad.nearest]
    station, base = field.staff.weights.stations[outlook.row], table.bases[table.roll[squad.first]]
    fx, fy, _ = toward(squad.x, squad.y, near.x, near.y)
    best, best_x, best_y = -1e18, squad.banner_x, squad.banner_y
    # Nobody waits or edges about for an enemy who is not coming.
    places = len(_ALONG) if outlook.awaited else _ONWARD
    for nth in range(0 if outlook.awaited or outlook.column == GUNS else 1, places):
        x, y = squad.banner_x, squad.banner_y
        ux, uy, stride = toward(0.0, 0.0, fx * _ALONG[nth] - fy * _ASIDE[nth], fy * _ALONG[nth] + fx * _ASIDE[nth])
        if nth > 0:
            inches = afford(land, x, y, ux, uy, stride * move, stride * move)[0]
            x, y = x + ux * inches, y + uy * inches
            if not (has_footing(land, x, y, squad.radius) and is_clear(land, squad.banner_x, squad.banner_y, x, y, 0)):
                continue
        worth = _headway(table, field, number, x, y) + _crowding(table, field, number, x, y)
        worth += _dangers(table, field, number, x, y, nth == 0) + _prospects(table, field, number, x, y)
        if nth == 0:
            worth += station.stay
        else:
            worth += station.about * ramp(base.dx * ux + base.dy * uy, 0.0, -0.6)
        if worth > best:
            best, best_x, best_y = worth, x, y
    return best, best_x, best_y


@rule
def _gained(table: Table, field: Field, number: int, other: int, x: float, y: float) -> float:
    """The moves by which a place is nearer to an enemy."""
    squad, enemy = table.squads[number], table.squads[other]
    inches = length(enemy.x - squad.banner_x, enemy.y - squad.banner_y) - length(enemy.x - x, enemy.y - y)
    return inches / max(field.staff.reports[number].move, 1.0)


@rule
def _headway(table: Table, field: Field, number: int, x: float, y: float) -> float:
    """The worth of the ground that a place gains, and of where it lies in the line."""
    squad, outlook, move = table.squads[number], field.staff.outlooks[0], field.staff.reports[number].move
    station, now = field.staff.weights.stations[outlook.row], apart(squad, table.squads[squad.nearest])
    gain = _gained(table, field, number, squad.nearest, x, y)
    worth = station.gain * gain + station.gain_far * (gain * ramp(now, move, 4.0 * move + 1.0))
    worth += station.gain_joined * gain if outlook.joined else 0.0
    worth += station.gain_unsought * gain if not outlook.awaited else 0.0
    worth += station.gain_shot_at * gain if outlook.shot_at else 0.0
    if outlook.gunners != NOBODY:
        worth += station.gain_guns * _gained(table, field, number, outlook.gunners, x, y)
    if outlook.melee != NOBODY:
        worth += station.gain_melee * _gained(table, field, number, outlook.melee, x, y)
    if outlook.line > 0.0:
        lead, then = outlook.line - now, outlook.line - now + gain * move
        worth += station.ahead * (0.1 * (max(then, 0.0) - max(lead, 0.0)))
        worth += station.behind * (0.1 * (min(lead, 0.0) - min(then, 0.0)))
    return worth


@rule
def _crowding(table: Table, field: Field, number: int, x: float, y: float) -> float:
    """The worth of being nearer to friends than now: they help, get in its way, and shake it by their flight (T23)."""
    squad, reports = table.squads[number], field.staff.reports
    station, panic, crush, support = field.staff.weights.stations[field.staff.outlooks[0].row], 0.0, 0.0, 0.0
    first, last = beside(table, field, number)
    for place in range(first, last):
        other, friend = table.line[place], table.squads[table.line[place]]
        if other == number or reports[other].step == BROKEN:
            continue
        at_x, at_y = friend.x, friend.y
        if place < reports[number].place and table.commands[other].verb == MOVE:
            at_x, at_y = table.waypoints[other, 0, 0], table.waypoints[other, 0, 1]
        now, then = apart(squad, friend), length(at_x - x, at_y - y) - 0.5 * (squad.extent + friend.extent)
        panic += ramp(then, _SPREAD, _CLOSE) - ramp(now, _SPREAD, _CLOSE)
        crush += ramp(then, _ELBOW_ROOM, 0.0) - ramp(now, _ELBOW_ROOM, 0.0)
        support = support if reports[other].guns else max(support, ramp(reports[other].move - then, -4.0, 1.0))
    return station.crush * crush + station.support * support + (station.panic * panic if len(table.nerves) > 0 else 0.0)


@rule
def _dangers(table: Table, field: Field, number: int, x: float, y: float, stands: bool) -> float:
    """What its enemies could do to a squad at a place, in this turn and the next."""
    squad, outlook, land = table.squads[number], field.staff.outlooks[0], table.land
    station, move = field.staff.weights.stations[outlook.row], field.staff.reports[number].move
    fx, fy, _ = toward(x, y, table.squads[squad.nearest].x, table.squads[squad.nearest].y)
    worth = caught = threatened = 0.0
    for place in range(outlook.first, outlook.last):
        enemy, theirs = table.squads[table.line[place]], field.staff.reports[table.line[place]]
        if theirs.step == BROKEN or enemy.foe != NOBODY:
            continue
        ux, uy, gap = toward(x, y, enemy.x if theirs.hunts else theirs.x, enemy.y if theirs.hunts else theirs.y)
        gap -= 0.5 * (squad.extent + enemy.extent) + (theirs.move if theirs.hunts else 0.0)
        if theirs.fires and gap < field.troops[enemy.origin].range and look(land, enemy.x, enemy.y, x, y)[0] == SEEN:
            covered = in_cover(land, x, y, squad.radius, enemy.x, enemy.y)
            worth += station.fire * (_IN_COVER if covered else 1.0) + (station.duel_cover if covered else 0.0)
        if gap > theirs.move + move or theirs.step != STEADY:
            continue
        now, odds, aside = ramp(gap, 2.0, -0.5), theirs.dealt - theirs.taken, ramp(fx * ux + fy * uy, 0.7, 0.3)
        soon = (1.0 - now) * ramp(gap - theirs.move, 2.0, -1.0) * (0.5 if theirs.engages and not theirs.hunts else 1.0)
        worth += station.caught * now + station.caught_odds * (now * odds) + station.caught_flank * (now * aside)
        worth += station.threat * soon + station.threat_odds * (soon * odds) + station.threat_flank * (soon * aside)
        worth += station.threat_sought * soon if theirs.hunts else 0.0 if theirs.coming else station.threat_idle * soon
        caught, threatened = max(caught, now), max(threatened, now + soon)
        if theirs.hunts and gap > TOUCH:
            # The two will share the gap by their moves.
            way = gap * move / max(move + theirs.move, 1.0)
            worth += station.run_up * has_run_up(way) + station.their_run_up * has_run_up(gap - way)
    slow = is_slow(land, x, y)
    worth += station.bog * threatened + station.slow * (1.0 - threatened) if slow else 0.0
    if threatened > 0.0:
        at_x, at_y = x + _FOOTHOLD * fx, y + _FOOTHOLD * fy
        vantage = read(land, HEIGHT, x, y) > read(land, HEIGHT, at_x, at_y) or in_cover(
            land, x, y, squad.radius, at_x, at_y
        )
        worth += station.cover * threatened if vantage else 0.0
        worth += station.caught_cover * caught if vantage or slow else 0.0
        worth += station.caught_standing * caught if stands else 0.0
    return worth


@rule
def _prospects(table: Table, field: Field, number: int, x: float, y: float) -> float:
    """What a squad at a place could do to its enemies next turn."""
    squad, outlook, troop = table.squads[number], field.staff.outlooks[0], field.troops[table.squads[number].origin]
    station, sight = (
        field.staff.weights.stations[outlook.row],
        min(troop.range - 1.0, table.victory.clock[0].visibility),
    )
    poised = flank = busy = guns = odds = wing = 0.0
    mark = 0
    for place in range(outlook.first, outlook.last):
        enemy, theirs = table.squads[table.line[place]], field.staff.reports[table.line[place]]
        if theirs.step == BROKEN:
            continue
        ux, uy, gap = toward(theirs.x, theirs.y, x, y)
        gap -= 0.5 * (squad.extent + enemy.extent)
        near = ramp(troop.move - gap, -2.0, 1.5) * ramp(gap, 0.0, 2.0)
        aside = 0.0 if theirs.hunts else ramp(theirs.fx * ux + theirs.fy * uy, 0.8, 0.2)
        poised, flank, odds = (
            max(poised, near),
            max(flank, near * aside),
            max(odds, near * (theirs.dealt - theirs.taken)),
        )
        busy, guns = (
            max(busy, near if theirs.engages and not theirs.hunts else 0.0),
            max(guns, near if theirs.guns else 0.0),
        )
        wing = max(wing, aside * ramp(gap, 3.0 * troop.move + 1.0, troop.move)) if theirs.coming else wing
        chance = 3 if theirs.fair_game else 2 if theirs.engages else 1
        if chance > mark and TOUCH < gap < sight and look(table.land, x, y, theirs.x, theirs.y)[0] == SEEN:
            mark = chance
    worth = station.poised * poised + station.poised_flank * flank + station.poised_busy * busy
    worth += station.poised_guns * guns + station.poised_odds * odds + station.wing * wing
    return worth + (
        station.mark if mark == 3 else station.mark_soon if mark == 2 else station.mark_later if mark == 1 else 0.0
    )
