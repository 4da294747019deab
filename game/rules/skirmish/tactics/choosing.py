"""Which enemy a squad should fight, and at what pace to meet it."""

from game.rules.skirmish.field import Field
from game.rules.skirmish.movement.fatigue import allowance, allowed, effort, speed_after
from game.rules.skirmish.state import Activity, Gait
from game.rules.skirmish.tactics import intents
from game.rules.skirmish.tactics.scouting import candidates, going, is_coming
from game.rules.skirmish.tactics.staff import Sighting, temper_of
from game.rules.skirmish.tactics.weighing import edge
from game.table.compass import toward
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.land import is_clear
from game.table.pieces import ATTACK, NOBODY, Table

_AT_HAND = 10.0  # inches
_MANY = 12  # figures; no more of a squad get into a fight at once


@rule
def choose_enemy(table: Table, field: Field, number: int) -> tuple[int, float]:
    """The enemy that is best to fight for the time that it takes to get there, and the squad's edge over it."""
    squad, staff = table.squads[number], field.staff
    ours, temper = staff.reports[number], temper_of(staff, number)
    kit = field.kits[ours.kit]
    best, least, best_edge, barred = squad.nearest, 1e9, 0.0, 0.0
    first, last = candidates(table, field, squad)
    pinned = not kit.mounted and _is_at_its_heels(table, field, number)
    # The nearest comes first, since it rules most of the others out unweighed.
    for place in range(first - 3, last):
        other = table.line[place] if place >= first else table.aims[0].intruder
        if place < first - 1:
            other = squad.nearest if place == first - 3 else table.aims[0].wanted
        if other == NOBODY or (place > first - 3 and (pinned or other == squad.nearest)):
            continue
        enemy = table.squads[other]
        appeal = _appeal(table, field, number, other)
        if apart(squad, enemy) / max(kit.run, 1.0) - appeal - temper.edge >= least:
            continue
        turns = going(table, squad, enemy) / max(kit.run, 1.0) - appeal
        speed = max(ours.pace if kit.mounted else kit.run, 1.0)
        ahead = edge(table, field, number, other, speed, their_speed(table, field, other, number), False)
        turns -= temper.edge * ahead
        shy = temper.shy if kit.mounted and enemy.foe == NOBODY and ahead < -temper.deadly else 0.0
        turns += shy
        if turns < least and other != squad.nearest and _is_screened(table, field, number, other):
            turns += temper.screened + barred
        if turns < least and not is_clear(table.land, squad.banner_x, squad.banner_y, enemy.x, enemy.y, 0):
            turns += temper.hindered + barred
        # Riders who would shy from the nearest enemy would meet it all the same on any way but an open one.
        barred = 2.0 * shy if other == squad.nearest else barred
        if turns < least:
            best, least, best_edge = other, turns, ahead
    return best, best_edge


@rule
def _is_at_its_heels(table: Table, field: Field, number: int) -> bool:
    """Whether the enemy that a squad has been fighting is still so near that it would only drag the squad back."""
    squad, command = table.squads[number], table.commands[number]
    if command.intent != intents.FIGHT or command.squad != squad.nearest:
        return False
    leaving = field.fighters[field.staff.reports[squad.nearest].leader].retreating
    return not leaving and apart(squad, table.squads[squad.nearest]) < temper_of(field.staff, number).heels


@rule
def _appeal(table: Table, field: Field, number: int, other: int) -> float:
    """The turns of marching that an enemy is worth, whatever the odds."""
    staff, enemy = field.staff, table.squads[other]
    theirs, temper = staff.reports[other], temper_of(staff, number)
    turns = _appeal_of_arms(table, field, number, other) - temper.few * min(enemy.count, _MANY)
    if _can_silence(table, field, number, other):
        turns += temper.archers
    if enemy.foe != NOBODY:
        turns += temper.busy
    elif enemy.nearest != number and apart(enemy, table.squads[enemy.nearest]) < field.kits[theirs.kit].run:
        turns += temper.meeting
    turns += temper.lonely if _is_alone(table, field, other) else 0.0
    turns -= temper.about if _is_astern(table, field, number, other) else 0.0
    turns += temper.prize * theirs.worth if theirs.bows == 0 else 0.0
    turns += temper.waver if table.bases[theirs.leader].shaken else 0.0
    turns += temper.steady if other == table.commands[number].squad else 0.0
    turns += temper.objective if other == table.aims[0].wanted or other == table.aims[0].intruder else 0.0
    if theirs.claims > 0.0 and not field.kits[theirs.kit].dragon:
        turns += temper.together if theirs.claims < temper.enough * enemy.count else -temper.crowded
    # One who is leaving the field is lost to the enemy already.
    return turns - (10.0 if field.fighters[theirs.leader].retreating and other != table.aims[0].wanted else 0.0)


@rule
def _appeal_of_arms(table: Table, field: Field, number: int, other: int) -> float:
    """The same for what an enemy is, and for how it stands toward the squad."""
    squad, enemy, theirs = table.squads[number], table.squads[other], field.staff.reports[other]
    temper, foe, base = temper_of(field.staff, number), field.kits[theirs.kit], table.bases[theirs.leader]
    turns = temper.dragon if foe.dragon else temper.spent if foe.archer and theirs.bows == 0 else 0.0
    if foe.mounted:
        turns += temper.horse if field.fighters[theirs.leader].speed > 0.0 else temper.halted
    turns += temper.hunted if enemy.nearest == number and enemy.foe == NOBODY else 0.0
    turns += temper.back if base.fx * (squad.x - enemy.x) + base.fy * (squad.y - enemy.y) < 0.0 else 0.0
    return turns + (temper.in_reach if apart(squad, enemy) < field.staff.reports[number].pace else 0.0)


@rule
def _is_alone(table: Table, field: Field, other: int) -> bool:
    """Whether neither of an enemy's neighbours in its line is at hand."""
    enemy, place = table.squads[other], field.staff.reports[other].place
    army = table.victory.armies[enemy.side]
    for beside in (place - 1, place + 1):
        if army.first <= beside < army.last and apart(enemy, table.squads[table.line[beside]]) < _AT_HAND:
            return False
    return True


@rule
def _is_astern(table: Table, field: Field, number: int, other: int) -> bool:
    """Whether a squad that is on its way to one enemy would have to turn back for another."""
    leader, command, enemy = field.staff.reports[number].leader, table.commands[number], table.squads[other]
    if command.verb != ATTACK or command.squad == other or field.fighters[leader].speed == 0.0:
        return False
    base = table.bases[leader]
    return base.dx * (enemy.x - base.x) + base.dy * (enemy.y - base.y) < 0.0


@rule
def _can_silence(table: Table, field: Field, number: int, other: int) -> bool:
    """Whether an enemy would still have arrows by the time that a squad got to it."""
    inches = apart(table.squads[number], table.squads[other])
    return max(inches, 0.0) < (field.staff.reports[other].volleys - 1.0) * field.staff.reports[number].pace


@rule
def _is_screened(table: Table, field: Field, number: int, other: int) -> bool:
    """Whether another enemy stands in the straight way to this one."""
    squad = table.squads[number]
    ux, uy, inches = toward(squad.x, squad.y, table.squads[other].x, table.squads[other].y)
    first, last = candidates(table, field, squad)
    for place in range(first, last):
        screen = table.squads[table.line[place]]
        along, aside = (
            (screen.x - squad.x) * ux + (screen.y - squad.y) * uy,
            (screen.x - squad.x) * uy - (screen.y - squad.y) * ux,
        )
        if 0.0 < along < inches - 1.0 and abs(aside) < screen.extent + 0.5 * squad.extent:
            return True
    return False


@rule
def their_speed(table: Table, field: Field, other: int, number: int) -> float:
    """The speed at which an enemy is likely to meet a squad: 0 unless it is coming on."""
    if not is_coming(table, field, other, table.squads[number]):
        return 0.0
    theirs = field.staff.reports[other]
    return (
        theirs.pace if theirs.pace >= field.laws[0].melee_charge_speed else min(field.kits[theirs.kit].run, theirs.pace)
    )


@rule
def find_threats(table: Table, field: Field, number: int) -> tuple[int, bool]:
    """The enemy that could soonest fall on a squad this turn, or NOBODY; and whether it is within bowshot."""
    squad, threat, in_bowshot = table.squads[number], NOBODY, False
    soonest = temper_of(field.staff, number).wary
    first, last = candidates(table, field, squad)
    for place in range(first, last):
        other = table.line[place]
        enemy, theirs = table.squads[other], field.staff.reports[other]
        inches = apart(squad, enemy)
        if theirs.bows > 0:
            reach = min(field.kits[theirs.kit].aimed_reach, table.victory.clock[0].visibility)
            in_bowshot |= inches < reach and theirs.volleys > 1.0 and not field.fighters[theirs.leader].unaware
        elif inches < soonest * theirs.pace and (enemy.nearest == number or field.kits[theirs.kit].mounted):
            speed = their_speed(table, field, other, number)
            if speed > 0.0 and inches < soonest * speed:
                threat, soonest = other, inches / speed
    return threat, in_bowshot


@rule
def fastest_gait(field: Field, ours: Sighting, breath: float) -> int:
    """The fastest gait that leaves a squad within that share of its first penalty for fatigue (S16)."""
    law, leader, kit = field.laws[0], field.fighters[ours.leader], field.kits[ours.kit]
    for wish in range(Gait.SPRINT.value, Gait.TROT.value, -1):
        cost = effort(law, kit, wish, Activity.REST)
        if cost <= 0 or len(field.weariness) == 0 or leader.fatigue + cost <= breath * field.weariness[0].start:
            # Armoured men gain too little by sprinting to pay for it.
            if wish == Gait.RUN or cost <= 0 or kit.sprint >= 1.5 * kit.run:
                return wish
    return Gait.WALK.value


@rule
def meeting_gait(table: Table, field: Field, number: int, other: int) -> tuple[int, float]:
    """The best gait at which to reach an enemy this turn, and the edge that it gives; STAND if none gets there."""
    squad, ours, law = table.squads[number], field.staff.reports[number], field.laws[0]
    leader, kit = field.fighters[ours.leader], field.kits[ours.kit]
    inches, against = going(table, squad, table.squads[other]), their_speed(table, field, other, number)
    best, most, last, temper = Gait.STAND.value, -2.0, 0.0, temper_of(field.staff, number)
    weighed, at_force = -1, 0.0
    for wish in range(Gait.WALK.value, Gait.SPRINT.value + 1):
        speed = allowance(leader, kit, allowed(law, leader, kit, wish))
        if speed > last and speed + against >= inches + temper.slack:
            # Speed changes the odds only where it makes a charge, or doubles one (S12).
            gait, way = allowed(law, leader, kit, wish), inches * speed / (speed + against)
            reached = speed_after(law, leader, kit, gait, table.bases[ours.leader].run_up + max(way, 0.0))
            closing = reached + against
            force = 2 if closing > law.melee_double_speed else 1 if closing >= law.melee_charge_speed else 0
            if force != weighed:
                weighed, at_force = force, edge(table, field, number, other, reached, against, False)
            ahead = at_force
            if kit.mounted:
                ahead += 0.001 * wish
            elif wish != Gait.TROT:
                ahead -= temper.walk if wish == Gait.WALK else temper.sprint
            if ahead > most:
                best, most = wish, ahead
        last = speed
    # Foot have no trot, and run instead.
    return Gait.RUN.value if best == Gait.TROT and not kit.mounted else best, most
