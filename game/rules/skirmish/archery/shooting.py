"""The shooting phase: both sides aim, then every arrow and spear is rolled, and only then does anyone fall."""

from game.rules.skirmish.archery.aiming import aim_squad
from game.rules.skirmish.archery.arrow import flies_true, goes_astray, pierce
from game.rules.skirmish.archery.landing import expected_toll, found_in_cell, in_the_press
from game.rules.skirmish.dragons import rolled_location
from game.rules.skirmish.field import LOOSE_ARROW, Field, watched
from game.rules.skirmish.harm.casualties import credit, settle
from game.rules.skirmish.harm.chances import toll
from game.rules.skirmish.harm.margins import judge, suffer
from game.rules.skirmish.melee.meeting import arc_of
from game.rules.skirmish.melee.modifiers import weigh
from game.rules.skirmish.melee.shields import turn_shields
from game.rules.skirmish.melee.striking import strike
from game.rules.skirmish.state import Harm, Mark, Shot
from game.table.compiler.compiling import Ints, rule
from game.table.dice import roll
from game.table.fog.knowledge import expose
from game.table.pieces import NOBODY, Table


@rule
def aim(table: Table, field: Field) -> None:
    field.ledgers[0].beat += 1
    for place in range(table.victory.armies[1].last):
        aim_squad(table, field, table.line[place])


@rule
def shoot(table: Table, field: Field) -> None:
    """Roll every arrow and spear that has been aimed, and then let the stricken fall (S22)."""
    ledger = field.ledgers[0]
    turn_shields(field, 0)
    for row in range(ledger.blows):
        blow = field.blows[row]
        attacker, victim = field.fighters[blow.attacker], field.fighters[blow.victim]
        part = field.parts[victim.body + blow.mark]
        weigh(field.laws[0], blow, attacker, field.kits[attacker.kit], victim, field.kits[victim.kit], part)
        blow.pending, blow.beat = False, ledger.beat
        strike(table, field, blow)
    # Everyone's first arrow flies before anyone's second.
    nth = loosed = 0
    while loosed < ledger.shots:
        for row in range(ledger.shots):
            if field.shots[row].nth == nth:
                _loose(table, field, field.shots[row])
                loosed += 1
        nth += 1
    ledger.beat += 1
    for row in range(ledger.blows):
        field.bouts[field.blows[row].victim].claims = 0
        settle(table, field, field.blows[row].victim)
    for row in range(ledger.shots):
        if field.shots[row].victim != NOBODY:
            settle(table, field, field.shots[row].victim)


@rule
def _die(dice: Ints, shot: Shot, nth: int) -> int:
    return roll(dice, LOOSE_ARROW, shot.archer, 16 * shot.nth + nth, 6)


@rule
def _loose(table: Table, field: Field, shot: Shot) -> None:
    """Roll to hit, and find who is hit (S17, S19, S20, S22)."""
    dice = table.dice
    if watched(field):
        shot.expected = expected_toll(table, field, shot)
    shot.scatter = shot.cell = shot.stray = shot.place1 = shot.place2 = shot.die1 = shot.die2 = shot.die3 = 0
    shot.victim, shot.harm, shot.slew, shot.toll = NOBODY, Harm.MISS, False, 0.0
    shot.aim1, shot.aim2 = _die(dice, shot, 0), _die(dice, shot, 1)
    if not flies_true(shot, shot.aim1 + shot.aim2):
        return
    if shot.area:
        shot.scatter, shot.cell = _die(dice, shot, 2), _die(dice, shot, 3)
        shot.victim = found_in_cell(table.grid, table.bases, shot, field.scatter[shot.scatter - 1], shot.cell)
    elif table.bases[shot.target].contacts > 0:
        shot.stray = _die(dice, shot, 4)
        shot.victim = in_the_press(table, shot.target, shot.stray)
    else:
        shot.victim = shot.target
    if shot.victim != NOBODY and not field.fighters[shot.victim].slain:
        _hit(table, field, shot)


@rule
def _hit(table: Table, field: Field, shot: Shot) -> None:
    """Roll where the arrow lands, and its damage (S20, S21, S30)."""
    law, dice, victim = field.laws[0], table.dice, field.fighters[shot.victim]
    foe = field.kits[victim.kit]
    shot.mark, shot.arc = Mark.FIGURE.value, arc_of(table.bases[shot.victim], table.bases[shot.archer])
    if field.kits[field.fighters[shot.victim].kit].dragon:
        expose(table, shot.victim)
    if foe.dragon:
        shot.place1, shot.place2 = _die(dice, shot, 5), _die(dice, shot, 6)
        shot.mark = rolled_location(field.locations, victim, shot.place1 + shot.place2)
    elif foe.mounted:
        shot.place1 = _die(dice, shot, 5)
        shot.mark = Mark.HORSE.value if goes_astray(shot.place1) else shot.mark
    part = field.parts[victim.body + shot.mark]
    shot.die1, shot.die2, shot.die3 = _die(dice, shot, 7), _die(dice, shot, 8), _die(dice, shot, 9)
    margin = shot.die1 + shot.die2 + shot.die3 + pierce(law, shot, victim, foe, part)
    if watched(field):
        shot.toll = toll(law, victim, foe, shot.mark, margin, judge(law, victim, foe, part, shot.mark, margin, False))
    shot.harm = suffer(law, victim, foe, part, shot.mark, margin, False)
    shot.slew = victim.slain
    field.bouts[shot.victim].attacked = True
    if shot.harm != Harm.MISS:
        credit(table, field, shot.archer, shot.victim, shot.slew)
