"""Looking the field over before any order is given."""

from game.rules.skirmish.fatigue import allowance, allowed
from game.rules.skirmish.field import Field
from game.rules.skirmish.records import Gait
from game.table.commands import middle_of, wanted_figure
from game.table.compass import length
from game.table.compiling import rule
from game.table.pieces import NOBODY, Squad, Table
from game.table.victory import DEFEAT

# A squad weighs up no more enemies than this, those most nearly abreast of it, however large the armies.
_CANDIDATES = 9
_FELLED_BY_AN_ARROW = 0.35
_NEAR_OBJECTIVE = 24.0


@rule
def apart(squad: Squad, other: Squad) -> float:
    """About the range between the nearest figures of two squads."""
    return length(other.x - squad.x, other.y - squad.y) - 0.5 * (squad.extent + other.extent)


@rule
def candidates(table: Table, field: Field, squad: Squad) -> tuple[int, int]:
    """The stretch of Table.line that holds the enemies whom a squad should think about."""
    enemies = table.victory.armies[1 - squad.side]
    first = min(field.staff.reports[squad.nearest].place - _CANDIDATES // 2, enemies.last - _CANDIDATES)
    first = max(first, enemies.first)
    return first, min(first + _CANDIDATES, enemies.last)


@rule
def is_coming(table: Table, field: Field, other: int, squad: Squad) -> bool:
    """Whether another squad is free, and was heading for this one as the last turn ended."""
    leader = field.staff.reports[other].leader
    base = table.bases[leader]
    dx, dy = squad.x - base.x, squad.y - base.y
    heading = base.dx * dx + base.dy * dy > 0.7 * length(dx, dy)
    return heading and field.fighters[leader].speed > 0.0 and table.squads[other].foe == NOBODY


@rule
def scout(table: Table, field: Field, side: int) -> None:
    """Write a report on every squad, and the side's outlook."""
    clock, outlook, temper = table.victory.clock[0], field.staff.outlooks[0], field.staff.tempers[side]
    outlook.volley = outlook.their_volley = 0.0
    outlook.defends = clock.limit_winner == side
    outlook.pressed = clock.turn > temper.patience * clock.turn_limit and not outlook.defends
    inches = foot = fighting = 0.0
    for place in range(table.victory.armies[1].last):
        squad, report = table.squads[table.line[place]], field.staff.reports[table.line[place]]
        _report_on(table, field, place, temper.spent_bow)
        leader, kit = field.fighters[report.leader], field.kits[report.kit]
        if leader.unaware or leader.retreating:
            continue
        if squad.side != side:
            if report.bows > 0:
                outlook.their_volley += report.bows * field.bands[kit.aimed_bands].arrows * _FELLED_BY_AN_ARROW
        elif not (kit.mounted or kit.dragon or kit.archer) and leader.steed == 0 and squad.nearest != NOBODY:
            fighting += squad.count if squad.foe != NOBODY else 0
            inches, foot = inches + squad.count * apart(squad, table.squads[squad.nearest]), foot + squad.count
    outlook.front = inches / foot if foot > 0.0 else -1.0
    outlook.joined = fighting > max(temper.joined * foot, 0.0)
    outlook.stung = outlook.their_volley > temper.stung * table.victory.armies[side].fighters
    _read_objectives(table, field, side)


@rule
def _report_on(table: Table, field: Field, place: int, spent_bow: float) -> None:
    squad, report, law = table.squads[table.line[place]], field.staff.reports[table.line[place]], field.laws[0]
    report.place, report.leader = place, table.roll[squad.first + squad.count // 2]
    leader = field.fighters[report.leader]
    kit, bows = field.kits[leader.kit], 0
    for entry in range(squad.first, squad.first + (squad.count if kit.archer else 0)):
        bows += 1 if field.fighters[table.roll[entry]].loosed != law.quiver else 0
    report.kit, report.bows = leader.kit, bows if 2 * bows >= squad.count else 0
    report.worth = table.bases[report.leader].points * (spent_bow if kit.archer and report.bows == 0 else 1.0)
    report.volleys = 0.0
    if report.bows > 0:
        arrows = 99 if law.quiver < 0 else max(law.quiver - leader.loosed, 1)
        report.volleys = arrows / field.bands[kit.aimed_bands].arrows
    report.pace = allowance(leader, kit, allowed(law, leader, kit, Gait.SPRINT.value))
    report.claims, report.doomed, report.ordered = 0.0, 0.0, False


@rule
def _read_objectives(table: Table, field: Field, side: int) -> None:
    outlook, enemies = field.staff.outlooks[0], table.victory.armies[1 - side]
    outlook.goal = outlook.wanted = outlook.ward = outlook.intruder = NOBODY
    for index in range(len(table.victory.goals) - 1, -1, -1):
        goal = table.victory.goals[index]
        figure = wanted_figure(table, goal)
        squad = NOBODY if figure == NOBODY else table.bases[figure].squad
        if goal.side == side:
            outlook.goal, outlook.wanted = index, squad
        elif squad != NOBODY:
            outlook.ward, nearest = squad, table.squads[squad].nearest
            if nearest != NOBODY and apart(table.squads[squad], table.squads[nearest]) < 0.5 * _NEAR_OBJECTIVE:
                outlook.intruder = nearest
        elif goal.kind > DEFEAT:
            x, y = middle_of(table.victory.corners, goal)
            least = _NEAR_OBJECTIVE
            for place in range(enemies.first, enemies.last):
                enemy = table.squads[table.line[place]]
                if length(enemy.x - x, enemy.y - y) < least:
                    outlook.intruder, least = table.line[place], length(enemy.x - x, enemy.y - y)
