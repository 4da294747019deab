"""What follows a hit once everything at that moment has been rolled: deaths, falls and bolting horses."""

from game.rules.skirmish.field import BOLT, BOLTED, FALL, FELL, GETS_UP, STAND_UP, Field, jot
from game.rules.skirmish.horses import delay, fall_wounds
from game.rules.skirmish.state import Horse
from game.table.compass import toward
from game.table.compiler.compiling import rule
from game.table.dice import roll
from game.table.land import has_footing
from game.table.morale.shocks import note_loss
from game.table.movement.run_ups import halt
from game.table.movement.stride import go_straight
from game.table.neighbours.places import lift, set_down
from game.table.neighbours.strips import shift
from game.table.pieces import DEAD, FIGHTING, GONE, LOOSE, Table


@rule
def credit(table: Table, field: Field, striker: int, victim: int, slew: bool) -> None:
    """Remember who hit a figure, and count an enemy that he slew."""
    field.bouts[victim].striker = striker
    if slew and table.bases[striker].side != table.bases[victim].side:
        table.bases[striker].kills += 1


@rule
def settle(table: Table, field: Field, index: int) -> None:
    fighter = field.fighters[index]
    table.bases[index].beaten = fighter.retreating
    if fighter.spared:
        lift(table, index, GONE)
        _count_loss(table, field, index)
        fighter.wounds += 1
        fighter.slain = fighter.spared = fighter.thrown = fighter.spooked = False
    elif table.bases[index].status == FIGHTING and (fighter.slain or fighter.thrown or fighter.spooked):
        _settle(table, field, index)


@rule
def _settle(table: Table, field: Field, index: int) -> None:
    fighter = field.fighters[index]
    if fighter.thrown and not fighter.slain:
        _fall(table, field, index)
    if fighter.slain:
        lift(table, index, DEAD)
        _count_loss(table, field, index)
    if field.kits[fighter.kit].mounted and (fighter.slain or fighter.thrown):
        leave_saddle(table, field, index)
    elif fighter.spooked:
        _bolt(table, field, index)
    fighter.thrown = fighter.spooked = False


@rule
def _count_loss(table: Table, field: Field, index: int) -> None:
    field.plans[table.bases[index].origin].lost = True
    note_loss(table, index)


@rule
def _fall(table: Table, field: Field, index: int) -> None:
    """A thrown rider rolls for a wound, and then for how long he lies there (S27, S28)."""
    law, fighter = field.laws[0], field.fighters[index]
    kit = field.kits[fighter.kit]
    note = jot(field, FELL, index)
    note.die1, note.die2 = roll(table.dice, FALL, index, 0, 6), roll(table.dice, FALL, index, 1, 6)
    note.other, note.inches = field.bouts[index].striker, fighter.speed
    note.number = law.harm_wounds - fighter.wounds
    if fall_wounds(law, kit, fighter.speed, note.die1 + note.die2):
        note.happened = True
        note.slew = fighter.slain = fighter.wounds + 1 >= law.harm_wounds
        credit(table, field, note.other, index, fighter.slain)
        if fighter.slain:
            return
        fighter.wounds += 1
    note = jot(field, GETS_UP, index)
    note.die1 = roll(table.dice, STAND_UP, index, 0, 6)
    note.number = delay(kit, note.die1)
    # This turn's upkeep takes one off.
    fighter.down = note.number + 1 if note.number > 0 else 0


@rule
def leave_saddle(table: Table, field: Field, index: int) -> None:
    """Part a rider from his horse, which stands loose beside him unless it is lame or there is no room (S26, S28)."""
    base, fighter = table.bases[index], field.fighters[index]
    horse, x, y = table.bases[fighter.steed], base.x, base.y
    fighter.kit = field.kits[fighter.kit].afoot
    fighter.speed = 0.0
    halt(base)
    horse.radius, horse.fx, horse.fy, horse.squad = base.radius, base.fx, base.fy, base.squad
    base.radius = field.kits[fighter.kit].radius
    if base.status == FIGHTING and base.contacts > 0:
        # On his smaller base he keeps in touch with his enemy.
        enemy = table.bases[table.contacts[base.first_contact]]
        ux, uy, _ = toward(x, y, enemy.x, enemy.y)
        nearer = horse.radius - base.radius
        if has_footing(table.land, x + ux * nearer, y + uy * nearer, base.radius):
            shift(table.grid, table.bases, index, x + ux * nearer, y + uy * nearer)
    table.victory.clock[0].stale = True
    if fighter.horse == Horse.LAME or not set_down(table, fighter.steed, LOOSE, x, y):
        fighter.horse = Horse.LAME


@rule
def _bolt(table: Table, field: Field, index: int) -> None:
    """A spooked horse carries its rider 1d6 inches from the attacker, or until something stops it (S26)."""
    base, attacker = table.bases[index], table.bases[field.bouts[index].striker]
    note = jot(field, BOLTED, index)
    note.die1, note.x, note.y = roll(table.dice, BOLT, index, field.ledgers[0].beat, 6), base.x, base.y
    ux, uy, _ = toward(attacker.x, attacker.y, base.x, base.y)
    go_straight(table, index, ux, uy, float(note.die1), 2.0 * note.die1)
    halt(base)
    note.to_x, note.to_y = base.x, base.y
    field.bouts[index].bolted = table.victory.clock[0].stale = True
