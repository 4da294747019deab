"""The captain: archers pick their marks, and then every other squad its enemy and its moment."""

from game.rules.skirmish.field import AIMED_FIRE, Field
from game.rules.skirmish.melee.meeting import option_for
from game.rules.skirmish.state import Gait, Mark
from game.rules.skirmish.tactics import intents
from game.rules.skirmish.tactics.bows import seeks_a_shot, shoots
from game.rules.skirmish.tactics.choosing import choose_enemy, fastest_gait, find_threats, meeting_gait
from game.rules.skirmish.tactics.habits import attack, goes_to_post, keep_post, obeys, remounts, stand
from game.rules.skirmish.tactics.scouting import scout
from game.rules.skirmish.tactics.shelter import takes_cover
from game.rules.skirmish.tactics.staff import temper_of
from game.rules.skirmish.tactics.waiting import is_leaving, reason_to_wait, stands_to_meet
from game.rules.skirmish.tactics.ways import carries_on, gets_behind, goes_round, keeps_its_way
from game.table.commands import enemy_in_reach
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.duties import ESCORT, FREE
from game.table.objectives.refuge import FIGHTS, GOES, STAYS
from game.table.pieces import ATTACK, HOLD, NOBODY, Table
from game.table.routes.network import Router

_AT_HAND = 6.0  # inches within which nobody turns aside from an enemy


@rule
def lead_as_captain(table: Table, router: Router, field: Field, side: int) -> None:
    army, reports = table.victory.armies[side], field.staff.reports
    scout(table, router, field, side)
    for place in range(army.first, army.last):
        number = table.line[place]
        squad, report = table.squads[number], reports[number]
        report.ordered = not obeys(table, field, number)
        role, step = FREE if squad.foe != NOBODY else table.duties[number].role, FIGHTS
        # An escort stops to shoot, but one that is needed elsewhere does not.
        if not report.ordered and role != FREE and role != ESCORT:
            step = goes_to_post(table, router, field, number)
            report.ordered = step == GOES
        if not report.ordered and squad.nearest != NOBODY and report.bows > 0:
            report.cut_off = enemy_in_reach(table, router, number, squad.nearest) == NOBODY
            report.ordered = shoots(table, field, number)
        if not report.ordered and role == ESCORT:
            step = goes_to_post(table, router, field, number)
        if not report.ordered and step == STAYS:
            keep_post(table, number)
        report.ordered = report.ordered or step != FIGHTS
        if squad.foe != NOBODY:
            reports[squad.foe].claims += squad.count
    for place in range(army.first, army.last):
        number = table.line[place]
        if not reports[number].ordered:
            _order(table, router, field, number)
            _name_weak_spot(table, field, number)


@rule
def _order(table: Table, router: Router, field: Field, number: int) -> None:
    """The habits of a squad that is not shooting, the most pressing first."""
    squad, ours = table.squads[number], field.staff.reports[number]
    if squad.foe != NOBODY and is_leaving(table, field, squad.foe):
        stand(table, number, squad.foe, intents.LET_GO)
    elif squad.foe != NOBODY:
        attack(table, number, squad.foe, intents.FIGHT)
        gait = fastest_gait(field, ours, temper_of(field.staff, number).breath_fighting)
        table.commands[number].gait = gait if field.kits[ours.kit].mounted else min(gait, Gait.RUN.value)
    elif remounts(table, field, number):
        return
    elif squad.nearest == NOBODY:
        attack(table, number, NOBODY, intents.WAIT)
    elif not (keeps_its_way(table, field, number) or (ours.bows > 0 and seeks_a_shot(table, router, field, number))):
        _give_battle(table, router, field, number)


@rule
def _give_battle(table: Table, router: Router, field: Field, number: int) -> None:
    squad, command, ours = table.squads[number], table.commands[number], field.staff.reports[number]
    threat, in_bowshot = find_threats(table, field, number)
    shot_at = in_bowshot and field.staff.outlooks[0].stung
    other, ahead = choose_enemy(table, field, number)
    if table.land.obstructed and ours.bows == 0:
        other = enemy_in_reach(table, router, number, other)
        if other == NOBODY:
            stand(table, number, squad.nearest, intents.CUT_OFF)
            return
    enemy = table.squads[other]
    gait = Gait.STAND.value
    if threat != NOBODY:
        gait, meeting = meeting_gait(table, field, number, threat)
        if stands_to_meet(table, field, number, threat, meeting):
            return
    pause = reason_to_wait(table, field, number, other, ahead, in_bowshot)
    unhurried = threat == NOBODY and ours.bows == 0
    if pause != 0 and unhurried and takes_cover(table, router, field, number, False):
        return
    if pause != 0:
        stand(table, number, squad.nearest if threat == NOBODY else threat, pause)
        command.option = AIMED_FIRE if ours.bows > 0 else 0
        return
    field.staff.reports[other].claims += squad.count
    if carries_on(table, field, number, other):
        return
    stuck = command.verb == ATTACK and field.fighters[ours.leader].gait == Gait.STAND
    # Looking for another way is slow, so one that is already queueing does it every other turn.
    looks = command.intent != intents.QUEUE or table.victory.clock[0].turn % 2 == 0
    # One that has stood, or whose enemy has fallen, may be half way round already.
    resumes = command.verb == HOLD and field.staff.outlooks[0].joined
    if table.land.obstructed and looks and (stuck or resumes or enemy.foe != NOBODY):
        if goes_round(table, router, field, number, other):
            return
    if gets_behind(table, router, field, number, other, ahead):
        return
    if other != threat:
        gait = meeting_gait(table, field, number, other)[0]
    if unhurried and gait == Gait.STAND and enemy.foe == NOBODY and takes_cover(table, router, field, number, True):
        return
    _close(table, field, number, other, gait, shot_at)
    command.intent = intents.QUEUE if stuck and enemy.foe != NOBODY else command.intent
    kit = field.kits[ours.kit]
    if kit.mounted and enemy.foe == NOBODY and ahead < -temper_of(field.staff, number).deadly:
        if kit.trot + _AT_HAND < apart(squad, enemy) < ours.pace and not shot_at:
            # From nearer, the riders can get round it in one turn.
            command.gait, command.intent = Gait.TROT.value, intents.STALK


@rule
def _close(table: Table, field: Field, number: int, other: int, gait: int, shot_at: bool) -> None:
    """Attack, at the gait that gives the best first blow; or, if that is STAND, at the line's pace."""
    squad, enemy, staff = table.squads[number], table.squads[other], field.staff
    ours, theirs, temper = staff.reports[number], staff.reports[other], temper_of(staff, number)
    kit, outlook, intent = field.kits[ours.kit], staff.outlooks[0], intents.ENGAGE
    if gait == Gait.STAND:
        breath = temper.breath_shot_at if shot_at else temper.breath_fighting if outlook.joined else temper.breath
        gait, intent = fastest_gait(field, ours, breath), intents.HURRY if shot_at else intents.ADVANCE
        if kit.mounted or not shot_at:
            # A horse keeps its sprint for the charge (S16).
            gait = min(gait, Gait.RUN.value)
        if not (shot_at or outlook.joined or outlook.pressed or ours.leads) and outlook.front >= 0.0:
            if outlook.front - apart(squad, table.squads[squad.nearest]) > (-kit.run if kit.mounted else temper.ahead):
                gait = min(gait, Gait.TROT.value if kit.mounted else Gait.WALK.value)
    elif gait >= Gait.RUN and (kit.run if gait == Gait.RUN else ours.pace) >= field.laws[0].melee_charge_speed:
        intent = intents.CHARGE
    if other == table.aims[0].wanted or other == table.aims[0].intruder:
        intent = intents.MAKE_FOR if other == table.aims[0].wanted else intents.HEAD_OFF
    elif table.bases[theirs.leader].shaken:
        intent = intents.PRESS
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
            command.option, least = option_for(mark), (part.strength - part.damage) / (best_margin * best_margin)
    if command.option > 0 and command.intent == intents.FIGHT:
        command.intent = intents.WEAK_SPOT
