"""What the captain does with archers who have arrows."""

from game.rules.skirmish.archery.aiming import has_shot, in_view
from game.rules.skirmish.archery.arrow import band_at
from game.rules.skirmish.field import AIMED_FIRE, AREA_FIRE, NO_FIRE, Field
from game.rules.skirmish.horses import running
from game.rules.skirmish.state import Gait, Mark
from game.rules.skirmish.tactics import intents
from game.rules.skirmish.tactics.habits import stand
from game.rules.skirmish.tactics.scouting import candidates, is_coming
from game.rules.skirmish.tactics.staff import Sighting, temper_of
from game.rules.skirmish.tactics.weighing import at_least, dragon_toll
from game.table.commands import give, send
from game.table.compass import length
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.pieces import ATTACK, MOVE, NOBODY, SHOOT, Table
from game.table.routes.network import Router
from game.table.sight import SEEN, in_cover, look

_CLEAR_OF_FRIENDS = 5.0  # no slide of the area grid carries an arrow this far
_WATCHING = 24.0  # inches from a melee at which archers wait for a clear shot
_HOPELESS = 0.005
_LOOKS = 12


@rule
def shoots(table: Table, field: Field, number: int) -> bool:
    """Shoot at whoever is most worth it, of the enemies that can be shot at with no risk to friends."""
    squad, reports, command = table.squads[number], field.staff.reports, table.commands[number]
    best, piece, most, felled, by_area = NOBODY, NOBODY, 0.0, 0.0, False
    first, last = candidates(table, field, squad)
    for place in range(first, last):
        other = table.line[place]
        enemy, theirs, worth = table.squads[other], reports[other], _worth_shooting(table, field, number, other)
        busy = enemy.foe != NOBODY
        left = 0.5 if busy else max(enemy.count - theirs.doomed, 0.1)
        for area in range(1 if busy else 2):
            toll = reports[number].bows * _hits(table, field, number, other, area == 1) * _toll_of_a_hit(field, theirs)
            # Arrows are wasted on those whom others fell at the same moment (S22).
            toll *= left / (left + 0.5 * toll)
            if toll * worth <= most or toll < _HOPELESS:
                continue
            figure = _free_figure(table, number, other) if busy else NOBODY
            if busy and figure == NOBODY:
                continue
            if busy or (_is_clear_of_friends(table, other) if area == 1 else in_view(table, number, other)):
                best, piece, most, felled, by_area = other, figure, toll * worth, toll, area == 1
                break
    if best == NOBODY:
        return False
    intent = intents.LOB if by_area else intents.DUEL if reports[best].bows > 0 else intents.VOLLEY
    if reports[number].leads and piece == NOBODY:
        give(command, ATTACK, intents.LEAD_ON)
        command.squad, command.gait = best, Gait.WALK.value
    else:
        give(command, SHOOT, intent if piece == NOBODY else intents.PICK_OFF)
        command.squad, command.piece, command.option = best, piece, AREA_FIRE if by_area else AIMED_FIRE
    # The mark was chosen from the middle of the squad, and the rest may not see it.
    if not has_shot(table, field, number, best):
        return False
    reports[best].doomed += felled
    field.staff.outlooks[0].volley += felled
    return True


@rule
def _worth_shooting(table: Table, field: Field, number: int, other: int) -> float:
    """What it is worth to fell one of an enemy squad. Sleepers are best left to sleep."""
    squad, enemy, theirs = table.squads[number], table.squads[other], field.staff.reports[other]
    temper = temper_of(field.staff, number)
    if field.fighters[theirs.leader].unaware or enemy.unseen:
        return 0.0
    worth = theirs.worth * (temper.duel if theirs.bows > 0 else 1.0)
    foe = field.kits[theirs.kit]
    worth *= (temper.riders if foe.mounted else 1.0) * (1.0 + temper.shields * foe.shield + temper.lances * foe.charge)
    worth *= temper.spent_mark if foe.archer and theirs.bows == 0 else 1.0
    if other == table.aims[0].wanted or (other == table.aims[0].intruder and table.victory.clock[0].missions):
        # Its last figure is worth the whole battle.
        worth = max(worth, temper.decisive * table.victory.armies[enemy.side].points / enemy.count)
    if theirs.bows > 0:
        worth *= 1.0 + temper.quiver * (min(theirs.volleys, 4.0) - 3.0)
    if enemy.foe != NOBODY:
        return worth * temper.picking
    return worth * (temper.danger if apart(squad, enemy) < theirs.pace else 1.0)


@rule
def _free_figure(table: Table, number: int, other: int) -> int:
    """One of a fighting squad who is in sight and out of contact, so that no arrow can stray (S22); or NOBODY."""
    squad, enemy = table.squads[number], table.squads[other]
    archer = table.bases[table.roll[squad.first + squad.count // 2]]
    for nth in range(min(enemy.count, _LOOKS)):
        # Squads start at different figures, so as not to shoot the same one.
        index = table.roll[enemy.first + (number + nth) % enemy.count]
        base = table.bases[index]
        if base.contacts == 0 and look(table.land, archer.x, archer.y, base.x, base.y)[0] == SEEN:
            return int(index)
    return NOBODY


@rule
def _hits(table: Table, field: Field, number: int, other: int, area: bool) -> float:
    """The hits that each archer would make in a turn; 0 if the shot is too poor to spend a counted arrow on."""
    squad, enemy, law = table.squads[number], table.squads[other], field.laws[0]
    ours, theirs = field.staff.reports[number], field.staff.reports[other]
    kit, inches = field.kits[ours.kit], length(enemy.x - squad.x, enemy.y - squad.y)
    row = band_at(field.bands, kit, area, inches)
    if row < 0 or inches > table.victory.clock[0].visibility:
        return 0.0
    needed = field.bands[row].number + 1 - kit.bow_skill
    if not area and in_cover(table.land, enemy.x, enemy.y, enemy.radius, squad.x, squad.y):
        needed -= law.archery_cover
    chance = at_least(needed) * (0.04 * min(enemy.count, 10) if area else 1.0)
    if law.quiver >= 0 and not ours.cut_off and (area or row > kit.aimed_bands):
        # An enemy who can shoot back may not leave time for a better shot.
        if chance < temper_of(field.staff, number).fair_shot * (0.5 if theirs.bows > 0 else 1.0):
            return 0.0
    if not area and running(field.fighters[theirs.leader], field.kits[theirs.kit]):
        chance = at_least(needed + law.riding_running_defence)
    return chance * field.bands[row].arrows / (1 + field.bands[row].reload)


@rule
def _toll_of_a_hit(field: Field, theirs: Sighting) -> float:
    foe = field.kits[theirs.kit]
    if foe.dragon:
        # Most of a dragon is harder than its belly.
        return dragon_toll(8.0 - field.parts[field.fighters[theirs.leader].body + Mark.BELLY.value].armour, foe.life)
    armour = foe.armour + (foe.shield if field.laws[0].shields_stop_arrows else 0)
    return min(max(0.5 + 0.115 * (9 - armour), 0.0), 1.0) * (0.85 if foe.mounted else 1.0)


@rule
def _is_clear_of_friends(table: Table, other: int) -> bool:
    enemy = table.squads[other]
    friend = table.squads[enemy.nearest]
    return length(friend.x - enemy.x, friend.y - enemy.y) - friend.extent - enemy.extent > _CLEAR_OF_FRIENDS


@rule
def seeks_a_shot(table: Table, router: Router, field: Field, number: int) -> bool:
    """With nobody to shoot at, wait for an enemy who is coming, or move up. False leaves it to fight by hand."""
    squad, command = table.squads[number], table.commands[number]
    enemy, theirs = table.squads[squad.nearest], field.staff.reports[squad.nearest]
    inches, temper = apart(squad, enemy), temper_of(field.staff, number)
    if (
        enemy.unseen
        or inches < temper.arms_length
        or _toll_of_a_hit(field, theirs) < _HOPELESS
        or field.fighters[theirs.leader].unaware
    ):
        return False
    if enemy.foe != NOBODY and inches < temper.by_hand:
        return False
    if enemy.foe != NOBODY and inches < _WATCHING and in_view(table, number, squad.nearest):
        stand(table, number, squad.nearest, intents.BIDE)
        command.option = AIMED_FIRE
        return True
    outlook = field.staff.outlooks[0]
    standing = (outlook.awaits or table.aims[0].defends) and not outlook.joined and outlook.their_arrows == 0.0
    standing = standing or (outlook.awaits and field.laws[0].quiver >= 0)
    standing = standing or (is_coming(table, field, squad.nearest, squad) and inches < temper.bide * theirs.pace)
    if standing and not field.staff.reports[number].leads:
        stand(table, number, squad.nearest, intents.BIDE)
        command.option = NO_FIRE
        return True
    give(command, MOVE, intents.SEEK_SHOT)
    command.option, command.gait = NO_FIRE, Gait.WALK.value if inches < temper.creep else 0
    return send(table, router, number, enemy.x, enemy.y)
