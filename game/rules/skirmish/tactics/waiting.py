"""When a squad does better to stay where it is.

Each reason runs out: arrows fell the enemy, one who is awaited arrives, the hindmost of a line never wait, and one
side at most defends. Past a share of the turn limit, only a defender waits at all.
"""

from game.rules.skirmish.field import Field
from game.rules.skirmish.state import Limb
from game.rules.skirmish.tactics import intents
from game.rules.skirmish.tactics.choosing import their_speed
from game.rules.skirmish.tactics.habits import stand
from game.rules.skirmish.tactics.scouting import going
from game.rules.skirmish.tactics.staff import temper_of
from game.rules.skirmish.tactics.weighing import edge
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.land import is_clear
from game.table.pieces import NOBODY, Table


@rule
def stands_to_meet(table: Table, field: Field, number: int, threat: int, meeting: float) -> bool:
    """Stand and face an enemy who is coming on, if that is better than the edge of `meeting` it (S12, S13)."""
    squad, enemy, kit = table.squads[number], table.squads[threat], field.kits[field.staff.reports[number].kit]
    standing = edge(table, field, number, threat, 0.0, their_speed(table, field, threat, number), False)
    if meeting < -1.0:
        meeting = edge(table, field, number, threat, kit.walk, their_speed(table, field, threat, number), False)
    if standing <= meeting + temper_of(field.staff, number).brace + 1e-3:
        return False
    if not is_clear(table.land, squad.banner_x, squad.banner_y, enemy.x, enemy.y, 0):
        return False
    stand(table, number, threat, intents.BRACE if kit.can_brace and kit.braced > 0 else intents.RECEIVE)
    return True


@rule
def is_leaving(table: Table, field: Field, other: int) -> bool:
    """Whether an enemy will quit the field if let alone, and that will do. Following would only pin it (S31)."""
    leader = field.fighters[field.staff.reports[other].leader]
    must_die = other == table.aims[0].wanted and table.aims[0].must_die
    return leader.retreating and not (must_die or leader.penned or leader.legs == Limb.SEVERED)


@rule
def reason_to_wait(table: Table, field: Field, number: int, other: int, ahead: float, in_bowshot: bool) -> int:
    """The intent with which a squad should wait, or 0. It has chosen the `other`, and is so far `ahead` of it."""
    squad, staff = table.squads[number], field.staff
    ours, temper, outlook = staff.reports[number], temper_of(staff, number), staff.outlooks[0]
    kit, armies, shot_at = field.kits[ours.kit], table.victory.armies, in_bowshot and outlook.stung
    if is_leaving(table, field, other):
        return intents.LET_GO
    # A shaken enemy would rally if it were given the time.
    if outlook.pressed or table.bases[staff.reports[other].leader].shaken:
        return 0
    if (
        kit.mounted
        and staff.reports[other].bows > 0
        and going(table, squad, table.squads[other]) < temper.raid * ours.pace
    ):
        return 0
    if _hangs_back(table, field, number, other, in_bowshot):
        return intents.RESERVE
    bold = ahead > temper.bold
    if _is_needed(table, field, number, other, bold):
        return 0
    if kit.mounted and ahead < -temper.deadly and outlook.front >= 0.0 and not (shot_at or ours.leads):
        if apart(squad, table.squads[other]) < ours.pace:
            return intents.SHY
    if outlook.joined or ours.leads:
        return 0
    if outlook.volley > max(temper.outshoot * outlook.their_volley, temper.telling * armies[1 - squad.side].fighters):
        return intents.LET_SHOOT
    if shot_at:
        return 0
    if table.aims[0].defends or (outlook.awaits and not (in_bowshot and outlook.their_volley > outlook.volley)):
        return intents.STAND_GROUND if table.aims[0].defends else intents.AWAIT
    if bold or outlook.front < 0.0:
        return 0
    lead = outlook.front - apart(squad, table.squads[squad.nearest])
    if kit.mounted or kit.dragon or kit.archer:
        return intents.RESERVE if lead > -temper.reserve else 0
    return intents.DRESS if lead > temper.lead else 0


@rule
def _hangs_back(table: Table, field: Field, number: int, other: int, in_bowshot: bool) -> bool:
    """Whether a costly squad should let the foot go first: archers with no arrows, or riders who would draw them."""
    squad, enemy, staff = table.squads[number], table.squads[other], field.staff
    ours, outlook, kit = staff.reports[number], staff.outlooks[0], field.kits[staff.reports[number].kit]
    if outlook.front < 0.0 or ours.leads or other == table.aims[0].intruder:
        return False
    if outlook.front - apart(squad, table.squads[squad.nearest]) < -temper_of(staff, number).shelter:
        return False
    if kit.archer and ours.bows == 0 and enemy.foe == NOBODY:
        return True
    return kit.mounted and in_bowshot and not outlook.joined and going(table, squad, enemy) > ours.pace


@rule
def _is_needed(table: Table, field: Field, number: int, other: int, bold: bool) -> bool:
    """Whether a squad should go now: to save the battle, to help a friend, or to seize a good chance."""
    squad, enemy, staff = table.squads[number], table.squads[other], field.staff
    pace, temper, outlook = staff.reports[number].pace, temper_of(staff, number), staff.outlooks[0]
    inches = going(table, squad, enemy)
    if other == table.aims[0].intruder or inches < (pace if bold else temper.face_to_face):
        return True
    if enemy.foe != NOBODY:
        return outlook.joined or inches < temper.support * pace
    # An enemy who is about to fall on a friend is met by all who can get there.
    friend, speed = table.squads[enemy.nearest], field.fighters[staff.reports[other].leader].speed
    arriving = speed > 0.0 and enemy.nearest != number and apart(enemy, friend) < temper.meet * speed
    return arriving and apart(squad, friend) < temper.support * pace
