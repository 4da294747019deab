"""The captain: archers pick their marks, and then every other squad its enemy and its moment."""

from game.rules.skirmish.field import AIMED_FIRE, Field
from game.rules.skirmish.records import Gait, Mark
from game.rules.skirmish.tactics import intents
from game.rules.skirmish.tactics.bows import seeks_a_shot, shoots
from game.rules.skirmish.tactics.choosing import choose_enemy, fastest_gait, find_threats, meeting_gait, their_speed
from game.rules.skirmish.tactics.habits import attack, makes_for_area, obeys, remounts, stand
from game.rules.skirmish.tactics.scouting import apart, going, scout
from game.rules.skirmish.tactics.ways import gets_behind, goes_round, keeps_its_way
from game.rules.skirmish.tactics.weighing import edge
from game.table.compiling import rule
from game.table.land import is_clear
from game.table.pieces import ATTACK, NOBODY, Table
from game.table.roads import Roads
from game.table.victory import DEFEAT

_AT_HAND = 6.0  # inches within which nobody turns aside from an enemy


@rule
def lead_as_captain(table: Table, roads: Roads, field: Field, side: int) -> None:
    army, reports = table.victory.armies[side], field.staff.reports
    scout(table, field, side)
    for place in range(army.first, army.last):
        number = table.line[place]
        squad, report = table.squads[number], reports[number]
        report.ordered = not obeys(table, field, number)
        if not report.ordered and squad.nearest != NOBODY and report.bows > 0:
            report.ordered = shoots(table, field, number)
        if squad.foe != NOBODY:
            reports[squad.foe].claims += squad.count
    for place in range(army.first, army.last):
        number = table.line[place]
        if not reports[number].ordered:
            _order(table, roads, field, number)
            _name_weak_spot(table, field, number)


@rule
def _order(table: Table, roads: Roads, field: Field, number: int) -> None:
    """The habits of a squad that is not shooting, the most pressing first."""
    squad, ours = table.squads[number], field.staff.reports[number]
    if squad.foe != NOBODY:
        attack(table, number, squad.foe, intents.FIGHT)
        gait = fastest_gait(field, ours, field.staff.tempers[squad.side].breath_fighting)
        table.commands[number].gait = gait if field.kits[ours.kit].mounted else min(gait, Gait.RUN.value)
    elif remounts(table, field, number) or _plays_for_area(table, roads, field, number):
        return
    elif squad.nearest == NOBODY:
        attack(table, number, NOBODY, intents.WAIT)
    elif not (keeps_its_way(table, field, number) or (ours.bows > 0 and seeks_a_shot(table, roads, field, number))):
        _give_battle(table, roads, field, number)


@rule
def _plays_for_area(table: Table, roads: Roads, field: Field, number: int) -> bool:
    """Make for the side's area, unless an enemy is at hand or is nearer to winning."""
    squad, outlook = table.squads[number], field.staff.outlooks[0]
    if outlook.goal == NOBODY or table.victory.goals[outlook.goal].kind <= DEFEAT:
        return False
    if squad.nearest != NOBODY:
        if apart(squad, table.squads[squad.nearest]) < _AT_HAND * (3.0 if squad.nearest == outlook.intruder else 1.0):
            return False
    return makes_for_area(table, roads, number, table.victory.goals[outlook.goal])


@rule
def _give_battle(table: Table, roads: Roads, field: Field, number: int) -> None:
    squad, command, ours = table.squads[number], table.commands[number], field.staff.reports[number]
    threat, shot_at = find_threats(table, field, number)
    other, ahead = choose_enemy(table, field, number)
    enemy = table.squads[other]
    if threat != NOBODY and _stands_to_meet(table, field, number, threat):
        return
    pause = _reason_to_wait(table, field, number, other, ahead, shot_at)
    if pause != 0:
        stand(table, number, squad.nearest if threat == NOBODY else threat, pause)
        command.option = AIMED_FIRE if ours.bows > 0 else 0
        return
    field.staff.reports[other].claims += squad.count
    if table.land.obstructed and enemy.foe != NOBODY and goes_round(table, roads, field, number, other):
        return
    if gets_behind(table, roads, field, number, other, ahead):
        return
    _close(table, field, number, other, shot_at)


@rule
def _stands_to_meet(table: Table, field: Field, number: int, threat: int) -> bool:
    """Stand and face an enemy who is coming on, if that is better than going to meet it (S12, S13)."""
    squad, enemy, kit = table.squads[number], table.squads[threat], field.kits[field.staff.reports[number].kit]
    standing = edge(table, field, number, threat, 0.0, their_speed(table, field, threat, number), False)
    meeting = meeting_gait(table, field, number, threat)[1]
    if meeting < -1.0:
        meeting = edge(table, field, number, threat, kit.walk, their_speed(table, field, threat, number), False)
    if standing <= meeting + field.staff.tempers[squad.side].brace + 1e-3:
        return False
    if not is_clear(table.land, squad.banner_x, squad.banner_y, enemy.x, enemy.y, 0):
        return False
    stand(table, number, threat, intents.BRACE if kit.can_brace and kit.braced > 0 else intents.RECEIVE)
    return True


@rule
def _reason_to_wait(table: Table, field: Field, number: int, other: int, ahead: float, shot_at: bool) -> int:
    """The intent with which a squad should stay where it is, or 0.

    Each reason runs out: arrows fell the enemy, the hindmost of a line never wait, and one side at most defends.
    """
    squad, enemy, staff = table.squads[number], table.squads[other], field.staff
    ours, temper, outlook = staff.reports[number], staff.tempers[squad.side], staff.outlooks[0]
    kit, inches = field.kits[ours.kit], going(table, squad, enemy)
    army, enemies = table.victory.armies[squad.side], table.victory.armies[1 - squad.side]
    if number == outlook.ward and not kit.dragon and army.fighters > 2 * squad.count and not outlook.pressed:
        return intents.KEEP_SAFE
    if (
        outlook.pressed
        or other == outlook.intruder
        or (enemy.foe != NOBODY and (outlook.joined or inches < temper.support * ours.pace))
    ):
        return 0
    speed = field.fighters[staff.reports[other].leader].speed
    if speed > 0.0 and enemy.foe == NOBODY and enemy.nearest != number:
        # An enemy who is about to fall on a friend is met by all who can get there.
        friend = table.squads[enemy.nearest]
        if apart(enemy, friend) < temper.meet * speed and apart(squad, friend) < temper.support * ours.pace:
            return 0
    bold = ahead > (temper.bold_horse if kit.mounted else temper.bold)
    if (bold and inches < ours.pace) or inches < 0.5 * _AT_HAND:
        return 0
    if outlook.volley > max(temper.outshoot * outlook.their_volley, temper.telling * enemies.fighters):
        return 0 if outlook.joined else intents.LET_SHOOT
    if shot_at or outlook.joined:
        return 0
    if outlook.defends or outlook.awaits:
        return intents.STAND_GROUND if outlook.defends else intents.AWAIT
    if bold or outlook.front < 0.0:
        return 0
    lead = outlook.front - apart(squad, table.squads[squad.nearest])
    if kit.mounted or kit.dragon or kit.archer:
        return intents.RESERVE if lead > -temper.reserve else 0
    return intents.DRESS if lead > temper.lead else 0


@rule
def _close(table: Table, field: Field, number: int, other: int, shot_at: bool) -> None:
    """Attack, at the gait that gives the best first blow; or, from further off, at the line's pace."""
    squad, enemy, staff = table.squads[number], table.squads[other], field.staff
    ours, theirs, temper = staff.reports[number], staff.reports[other], staff.tempers[squad.side]
    kit, outlook = field.kits[ours.kit], staff.outlooks[0]
    gait, intent = meeting_gait(table, field, number, other)[0], intents.ENGAGE
    if gait == Gait.STAND:
        breath = temper.breath_shot_at if shot_at else temper.breath_fighting if outlook.joined else temper.breath
        gait, intent = fastest_gait(field, ours, breath), intents.HURRY if shot_at else intents.ADVANCE
        if kit.mounted or not shot_at:
            # A horse keeps its sprint for the charge (S16).
            gait = min(gait, Gait.RUN.value)
        if not (shot_at or outlook.joined or outlook.pressed) and outlook.front >= 0.0:
            if outlook.front - apart(squad, table.squads[squad.nearest]) > (-kit.run if kit.mounted else temper.ahead):
                gait = min(gait, Gait.TROT.value if kit.mounted else Gait.WALK.value)
    elif gait >= Gait.RUN and (kit.run if gait == Gait.RUN else ours.pace) >= field.laws[0].melee_charge_speed:
        intent = intents.CHARGE
    if other == outlook.wanted or other == outlook.intruder:
        intent = intents.MAKE_FOR if other == outlook.wanted else intents.HEAD_OFF
    elif theirs.bows > 0 or (enemy.foe != NOBODY and intent != intents.HURRY):
        intent = intents.GANG_UP if enemy.foe != NOBODY else intents.SILENCE
    attack(table, number, other, intent)
    table.commands[number].gait = gait


@rule
def _name_weak_spot(table: Table, field: Field, number: int) -> None:
    """Against a dragon, all strike at whichever of its head and its neck is nearer to driving it off (S30, S31)."""
    command = table.commands[number]
    if command.verb != ATTACK or field.laws[0].rolls_locations:
        return
    dragon = field.fighters[table.roll[table.squads[command.squad].first]]
    kit = field.kits[field.staff.reports[number].kit]
    command.option = 0
    if not field.kits[dragon.kit].dragon:
        return
    least = 1e9
    for mark in range(Mark.HEAD.value, Mark.NECK.value + 1):
        part = field.parts[dragon.body + mark]
        best_margin = 12 + kit.normal + kit.might + kit.skill_attack + kit.gift_attack - part.armour
        if best_margin > 1 and (part.strength - part.damage) / (best_margin * best_margin) < least:
            command.option, least = mark + 1, (part.strength - part.damage) / (best_margin * best_margin)
    if command.option > 0 and command.intent == intents.FIGHT:
        command.intent = intents.WEAK_SPOT
