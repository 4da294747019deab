"""The captain's choice of an enemy to charge."""

from game.rules.barsoom.state import Field
from game.rules.barsoom.tactics.scouting import RUN_UP, beside
from game.rules.barsoom.tactics.weights import ramp
from game.table.compass import length, toward
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.land import HEIGHT, is_clear, is_slow, read
from game.table.morale.state import BROKEN, SHAKEN, STEADY
from game.table.pieces import ATTACK, NOBODY, Table

_SHORT, _SURE = -1.5, 3.0  # inches in hand at which a squad will not reach an enemy, and surely will
_BEYOND = 1.5  # moves beyond its own, at which an enemy is not worth weighing
_SEEN, _UNSEEN = 9.0, 15.0  # inches from a squad at which its flight is surely seen, and out of sight (T23)
_BOGGED = 0.65  # the share of its move that it makes with slow ground at either end


@rule
def best_charge(table: Table, field: Field, number: int) -> tuple[int, float]:
    """The best enemy to attack, or NOBODY; and what that is worth."""
    squad, outlook, move = table.squads[number], field.staff.outlooks[0], field.staff.reports[number].move
    charge, nearest = field.staff.weights.charges[outlook.row], apart(squad, table.squads[squad.nearest])
    choice, best = NOBODY, -1e18
    for place in range(outlook.first, outlook.last):
        other = table.line[place]
        enemy, theirs = table.squads[other], field.staff.reports[other]
        ux, uy, inches = toward(theirs.x, theirs.y, squad.x, squad.y)
        inches = apart(squad, enemy) - theirs.move if theirs.hunts else inches - 0.5 * (squad.extent + enemy.extent)
        if inches > (1.0 + _BEYOND) * move:
            continue
        worth = charge.always + charge.short * (max(inches - move, 0.0) / max(move, 1.0))
        worth += charge.passing * (0.1 * (apart(squad, enemy) - nearest)) + charge.odds * (theirs.dealt - theirs.taken)
        worth += charge.ahead * (2.0 * ramp(outlook.line + move - nearest, 0.0, 20.0)) if outlook.line > 0.0 else 0.0
        worth += charge.nearest if other == squad.nearest else 0.0
        worth += charge.steady if other == table.commands[number].squad else 0.0
        worth += charge.hunting if theirs.guns else 0.0
        worth += charge.helping if theirs.engages and not theirs.hunts else 0.0
        worth += charge.joined if outlook.joined else 0.0
        worth += charge.awaited if outlook.awaited else 0.0
        bogged = is_slow(table.land, theirs.x, theirs.y) or is_slow(table.land, squad.x, squad.y)
        sure = ramp((_BOGGED if bogged else 1.0) * move - inches, _SHORT, _SURE)
        if sure > 0.0:
            front = 1.0 if theirs.hunts or theirs.step == BROKEN else theirs.fx * ux + theirs.fy * uy
            worth += _blows(table, field, number, other, sure, front, bogged)
            worth += _company(table, field, number, other, sure)
        if worth > best and is_clear(table.land, squad.banner_x, squad.banner_y, enemy.x, enemy.y, 0):
            choice, best = other, worth
    return choice, best


@rule
def _blows(table: Table, field: Field, number: int, other: int, sure: float, front: float, bogged: bool) -> float:
    """What a first round is worth, to a squad that is so `sure` to get there and so nearly to the enemy's `front`."""
    squad, enemy, outlook = table.squads[number], table.squads[other], field.staff.outlooks[0]
    charge, ours, theirs = (
        field.staff.weights.charges[outlook.row],
        field.staff.reports[number],
        field.staff.reports[other],
    )
    worth = charge.meets * sure + charge.dealt * (sure * theirs.dealt) + charge.taken * (sure * theirs.taken)
    worth += charge.prize * (sure * 0.1 * min(table.bases[table.roll[enemy.first]].points, 30.0))
    worth += charge.rear * (sure * ramp(front, -0.2, -0.7))
    if len(table.nerves) > 0:
        worth += charge.flank * (sure * ramp(front, 0.7, 0.3))
        worth += charge.tests * (sure * ramp(theirs.dealt, 0.1, 0.4)) + charge.tested * (
            sure * ramp(theirs.taken, 0.1, 0.4)
        )
    inches = apart(squad, enemy)
    if theirs.hunts:
        # The two share the gap by their moves, and only one who comes far enough is charging (B5).
        way = inches * theirs.move / max(ours.move + theirs.move, 1.0)
        worth += charge.oncoming * sure + (0.0 if bogged else charge.their_run_up * (sure * has_run_up(way)))
        inches -= way
    elif theirs.engages:
        worth += charge.busy * sure if enemy.foe != NOBODY else charge.meeting * sure
    worth += 0.0 if bogged else charge.run_up * (sure * has_run_up(inches))
    higher = read(table.land, HEIGHT, theirs.x, theirs.y) > read(table.land, HEIGHT, squad.x, squad.y)
    worth += charge.vantage * sure if higher or is_slow(table.land, theirs.x, theirs.y) else 0.0
    worth += charge.shaken * sure if theirs.step == SHAKEN else charge.broken * sure if theirs.step == BROKEN else 0.0
    worth += charge.armed * sure if theirs.guns else 0.0
    return worth + (charge.fair_game * sure if outlook.their_guns and not ours.has_attacked else 0.0)


@rule
def has_run_up(inches: float) -> float:
    """The share of a squad that will be charging, if its middle comes so far."""
    return ramp(inches, RUN_UP - 1.0, RUN_UP + 1.0)


@rule
def _company(table: Table, field: Field, number: int, other: int, sure: float) -> float:
    """What the other squads of both sides add to a fight's worth."""
    outlook, reports, enemy = field.staff.outlooks[0], field.staff.reports, table.squads[other]
    charge, x, y = field.staff.weights.charges[outlook.row], reports[other].x, reports[other].y
    joining = supporting = watching = fearing = claims = 0.0
    for place in range(outlook.first, outlook.last):
        squad, report = table.squads[table.line[place]], reports[table.line[place]]
        if table.line[place] != other and report.step != BROKEN:
            inches = length(report.x - x, report.y - y) - 0.5 * (squad.extent + enemy.extent)
            fearing += ramp(inches, _UNSEEN, _SEEN)
            joining += ramp(report.move - inches, -3.0, 2.0) if squad.foe == NOBODY and report.step == STEADY else 0.0
    first, last = beside(table, field, number)
    for place in range(first, last):
        friend = table.line[place]
        squad, report, command = table.squads[friend], reports[friend], table.commands[friend]
        if friend != number and report.step != BROKEN:
            inches = length(squad.x - x, squad.y - y) - 0.5 * (squad.extent + enemy.extent)
            watching += ramp(inches, _UNSEEN, _SEEN)
            if squad.foe == NOBODY and report.step == STEADY and not report.guns:
                supporting += ramp(2.0 * report.move - inches, -3.0, 2.0)
                claims += (
                    1.0 if place < reports[number].place and command.verb == ATTACK and command.squad == other else 0.0
                )
    worth = (
        charge.outflanked * (sure * joining) + charge.supported * (sure * supporting) + charge.claimed * (sure * claims)
    )
    return worth + (
        charge.panic * (sure * watching) + charge.dread * (sure * fearing) if len(table.nerves) > 0 else 0.0
    )
