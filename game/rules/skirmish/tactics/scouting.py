"""Looking the field over before any order is given."""

from game.rules.skirmish.archery.arrow import has_arrows
from game.rules.skirmish.field import Field
from game.rules.skirmish.movement.fatigue import allowance, allowed
from game.rules.skirmish.movement.gaits import fastest_with_loads
from game.rules.skirmish.state import Gait
from game.rules.skirmish.tactics import intents
from game.rules.skirmish.tactics.staff import ARMS
from game.rules.skirmish.tactics.weighing import fighting_state
from game.table.compass import length
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.duties import FREE, RUNNER
from game.table.land import is_slow
from game.table.movement.queues import holds_up_friends
from game.table.objectives.squads import assign_duties, has_duties
from game.table.pieces import NOBODY, Squad, Table
from game.table.routes.network import Router

# A squad weighs up no more enemies than this, those most nearly abreast of it, however large the armies.
_CANDIDATES = 9
_FELLED_BY_AN_ARROW = 0.35
_LONG_MARCH = 8.0  # turns


@rule
def going(table: Table, squad: Squad, other: Squad) -> float:
    """The same, as inches of movement: slow ground counts twice. It is judged by three places on the way."""
    slow = 0
    for nth in range(3):
        share = (0.5 + nth) / 3.0
        if is_slow(table.land, squad.x + (other.x - squad.x) * share, squad.y + (other.y - squad.y) * share):
            slow += 1
    return apart(squad, other) * (1.0 + slow / 3.0)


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
def scout(table: Table, router: Router, field: Field, side: int) -> None:
    """Write a report on every squad, and the side's outlook."""
    clock, outlook, temper = table.victory.clock[0], field.staff.outlooks[0], field.staff.tempers[ARMS * side]
    # By their numbers, since a great army's records are then read in the order in which they lie in memory.
    for number in range(clock.squads):
        if table.squads[number].count > 0:
            _report_on(table, field, number, temper.spent_bow)
    for place in range(table.victory.armies[1].last):
        field.staff.reports[table.line[place]].place = place
    read_objectives(table, router, field, side, True)
    aim = table.aims[0]
    outlook.pressed = clock.turn > temper.patience * clock.turn_limit and not aim.defends
    stood, coming = _review_line(table, field, side), _watch_enemy(table, field, side)
    outlook.stung = outlook.their_arrows > temper.stung * table.victory.armies[side].fighters
    # A side that has once set out never stops to wait, so that two captains do not stop and start together.
    outlook.awaits = stood and coming > temper.coming and not aim.has_task and clock.limit_winner != 1 - side
    for place in range(table.victory.armies[side].first, table.victory.armies[side].last):
        number = table.line[place]
        stands = outlook.awaits or aim.defends or table.duties[number].role != FREE
        field.staff.reports[number].leads = not stands and holds_up_friends(table, number)


@rule
def _review_line(table: Table, field: Field, side: int) -> bool:
    """Note where the side's foot have got to, and say whether it was waiting for the enemy last turn."""
    army, outlook, stood = table.victory.armies[side], field.staff.outlooks[0], False
    inches = foot = fighting = outlook.rounding = 0.0
    for place in range(army.first, army.last):
        squad, report = table.squads[table.line[place]], field.staff.reports[table.line[place]]
        leader, kit = field.fighters[report.leader], field.kits[report.kit]
        command = table.commands[table.line[place]]
        stood = stood or command.intent in (intents.AWAIT, intents.LET_SHOOT)
        outlook.rounding += squad.count if command.intent == intents.GO_ROUND and command.waypoints > 0 else 0
        in_line = not (leader.unaware or leader.retreating or leader.steed > 0 or kit.dragon or kit.archer)
        if in_line and squad.nearest != NOBODY and table.duties[table.line[place]].role < RUNNER:
            fighting += squad.count if squad.foe != NOBODY else 0
            inches, foot = inches + squad.count * apart(squad, table.squads[squad.nearest]), foot + squad.count
    outlook.front = inches / foot if foot > 0.0 else -1.0
    outlook.joined = fighting > field.staff.tempers[ARMS * side].joined * foot
    return stood


@rule
def _watch_enemy(table: Table, field: Field, side: int) -> float:
    """Note the enemy's arrows, and give the share of its fighters who are coming on."""
    enemies, outlook, coming = table.victory.armies[1 - side], field.staff.outlooks[0], 0
    outlook.volley = outlook.their_volley = outlook.their_arrows = 0.0
    for place in range(enemies.first, enemies.last):
        enemy, report = table.squads[table.line[place]], field.staff.reports[table.line[place]]
        leader = field.fighters[report.leader]
        if leader.unaware or leader.retreating:
            continue
        if report.bows > 0:
            volley = report.bows * field.bands[field.kits[report.kit].aimed_bands].arrows * _FELLED_BY_AN_ARROW
            outlook.their_volley += volley
            outlook.their_arrows += volley * min(report.volleys, _LONG_MARCH)
        if leader.speed > 0.0 and enemy.nearest != NOBODY:
            # The way may wind, so any course but a retreat counts.
            base, squad = table.bases[report.leader], table.squads[enemy.nearest]
            coming += enemy.count if base.dx * (squad.x - base.x) + base.dy * (squad.y - base.y) > 0.0 else 0
    return coming / max(enemies.fighters, 1)


@rule
def _report_on(table: Table, field: Field, number: int, spent_bow: float) -> None:
    squad, report, law = table.squads[number], field.staff.reports[number], field.laws[0]
    report.leader = table.roll[squad.first + squad.count // 2]
    leader = field.fighters[report.leader]
    kit, bows = field.kits[leader.kit], 0
    for entry in range(squad.first, squad.first + (squad.count if kit.archer else 0)):
        bows += 1 if field.fighters[table.roll[entry]].loosed != law.quiver else 0
    report.kit, report.bows = leader.kit, bows if 2 * bows >= squad.count else 0
    report.worth = table.bases[report.leader].points * (spent_bow if kit.archer and report.bows == 0 else 1.0)
    report.temper = ARMS * squad.side + (1 if kit.mounted or kit.dragon else 0)
    report.state, report.volleys = fighting_state(leader, kit), 0.0
    if report.bows > 0:
        arrows = 99 if law.quiver < 0 else max(law.quiver - leader.loosed, 1)
        report.volleys = arrows / field.bands[kit.aimed_bands].arrows
    report.pace = allowance(leader, kit, allowed(law, leader, kit, Gait.SPRINT.value))
    report.claims, report.doomed, report.ordered = 0.0, 0.0, False


@rule
def read_objectives(table: Table, router: Router, field: Field, side: int, wary: bool) -> None:
    law = field.laws[0]
    for place in range(table.victory.armies[1].last if has_duties(table) else 0):
        squad, duty = table.squads[table.line[place]], table.duties[table.line[place]]
        leader = field.fighters[table.roll[squad.first + squad.count // 2]]
        kit = field.kits[leader.kit]
        fastest = fastest_with_loads(table, table.line[place])
        duty.pace = allowance(leader, kit, allowed(law, leader, kit, min(fastest, Gait.RUN.value)))
        duty.dash = allowance(leader, kit, allowed(law, leader, kit, fastest))
        duty.shot = kit.aimed_reach if has_arrows(law, leader, kit) else 0.0
        duty.obeys = not (leader.unaware or leader.retreating)
    assign_duties(table, router, side, wary)
