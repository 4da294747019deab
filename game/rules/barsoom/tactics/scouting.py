"""Looking the field over, for a side and then for each of its squads."""

from game.rules.barsoom.combat import kills_on
from game.rules.barsoom.state import Field
from game.rules.barsoom.tactics.weights import ARMS, FOOT, GUNS, HORSE
from game.rules.barsoom.targets import code_allows
from game.table.compass import toward
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.duties import RUNNER
from game.table.morale.ladder import step_of
from game.table.morale.state import BROKEN, STEADY
from game.table.pieces import NOBODY, Squad, Table

BOW = 2
"""The least rank in the code of arms that makes a squad one of guns."""
NEIGHBOURS = 4
"""The squads to either hand in a line that one gives a thought to, however large the armies."""
TOUCH, RUN_UP = 0.5, 3.0

_RIDES = 9.0  # the move, in inches, above which a squad is handled as riders
_FRONTAGE = 6  # the figures of a squad who get at an enemy in the first round


@rule
def scout(table: Table, field: Field, side: int) -> None:
    """Write a report on every squad, and the side's outlook."""
    outlook, inches, fighters = field.staff.outlooks[0], 0.0, 0
    outlook.screened = outlook.their_guns = outlook.joined = False
    for place in range(table.victory.armies[1].last):
        _report_on(table, field, place)
        squad, report = table.squads[table.line[place]], field.staff.reports[table.line[place]]
        duty = table.duties[table.line[place]]
        if squad.side != side:
            outlook.their_guns |= report.guns and report.step != BROKEN
            continue
        outlook.joined |= squad.foe != NOBODY
        outlook.screened |= not report.guns and duty.obeys
        if not report.guns and report.move <= _RIDES and duty.obeys and duty.role < RUNNER and squad.nearest != NOBODY:
            inches += squad.count * max(apart(squad, table.squads[squad.nearest]) - report.move, TOUCH)
            fighters += squad.count
    outlook.line = 0.0 if table.aims[0].has_task or table.aims[0].intruder != NOBODY else inches / max(fighters, 1)


@rule
def _report_on(table: Table, field: Field, place: int) -> None:
    squad, report = table.squads[table.line[place]], field.staff.reports[table.line[place]]
    troop, index = field.troops[squad.origin], table.roll[squad.first + squad.count // 2]
    base = table.bases[index]
    report.place, report.step, report.move, report.guns = place, step_of(table, squad), troop.move, troop.rank >= BOW
    report.x, report.y, report.fx, report.fy = squad.x, squad.y, base.fx, base.fy
    report.has_attacked, report.coming, report.engages = field.warriors[index].has_attacked, False, squad.foe != NOBODY
    if squad.foe != NOBODY:
        report.fx, report.fy, _ = toward(squad.x, squad.y, table.squads[squad.foe].x, table.squads[squad.foe].y)
    elif squad.nearest != NOBODY and report.step == STEADY:
        prey = table.squads[squad.nearest]
        fx, fy, inches = toward(squad.x, squad.y, prey.x, prey.y)
        if base.dx * fx + base.dy * fy > 0.0:
            closing = troop.move + (field.troops[prey.origin].move if prey.foe == NOBODY else 0.0)
            inches = min(troop.move, (inches - 2.0) * troop.move / max(closing, 1.0))
            report.x, report.y, report.fx, report.fy = squad.x + fx * inches, squad.y + fy * inches, fx, fy
            report.coming, report.engages = True, apart(squad, prey) < closing


@rule
def abreast(table: Table, field: Field, squad: Squad) -> tuple[int, int]:
    """The stretch of Table.line that holds the enemies whom a squad should think about."""
    enemies, middle = table.victory.armies[1 - squad.side], field.staff.reports[squad.nearest].place
    return max(middle - NEIGHBOURS, enemies.first), min(middle + NEIGHBOURS + 1, enemies.last)


@rule
def beside(table: Table, field: Field, number: int) -> tuple[int, int]:
    """The same for a squad's friends. It is among them."""
    army, middle = table.victory.armies[table.squads[number].side], field.staff.reports[number].place
    return max(middle - NEIGHBOURS, army.first), min(middle + NEIGHBOURS + 1, army.last)


@rule
def size_up(table: Table, field: Field, number: int) -> None:
    """Note what each enemy is to one squad."""
    squad, outlook, rank = table.squads[number], field.staff.outlooks[0], field.troops[table.squads[number].origin].rank
    ours, outlook.gunners, outlook.melee = field.staff.reports[number], NOBODY, NOBODY
    outlook.column = GUNS if ours.guns and outlook.screened else HORSE if ours.move > _RIDES else FOOT
    outlook.row = ARMS * squad.side + outlook.column
    outlook.first, outlook.last = abreast(table, field, squad)
    outlook.awaited = outlook.shot_at = False
    for place in range(outlook.first, outlook.last):
        other = table.line[place]
        enemy, theirs, troop = table.squads[other], field.staff.reports[other], field.troops[table.squads[other].origin]
        busy, inches = enemy.foe != NOBODY, apart(squad, enemy)
        theirs.dealt = _mauling(field, squad, enemy, 1)
        theirs.taken = _mauling(field, enemy, squad, -1 if theirs.step != STEADY else 0 if busy else 1)
        theirs.hunts = theirs.coming and enemy.nearest == number
        theirs.fires = theirs.guns and not busy and code_allows(field, table.bases, table.roll, troop.rank, squad)
        theirs.fair_game = rank > 0 and code_allows(field, table.bases, table.roll, rank, enemy)
        if theirs.step == BROKEN:
            continue
        outlook.awaited |= busy or (theirs.coming and not enemy.unseen)
        outlook.shot_at |= theirs.fires and inches < troop.range
        if theirs.guns and (outlook.gunners == NOBODY or inches < apart(squad, table.squads[outlook.gunners])):
            outlook.gunners = other
        if theirs.engages and not theirs.hunts:
            if outlook.melee == NOBODY or inches < apart(squad, table.squads[outlook.melee]):
                outlook.melee = other


@rule
def _mauling(field: Field, striker: Squad, victim: Squad, plus: int) -> float:
    """The share of a squad that a round of blows should kill."""
    faces = min(max(7 + plus - kills_on(field, field.troops[striker.origin], field.troops[victim.origin]), 1), 5)
    return min(min(striker.count, 2 * victim.count, _FRONTAGE) * faces / (6.0 * victim.count), 1.0)
