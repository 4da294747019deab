"""The end of one simultaneous turn, and the start of the next."""

from game.table.commands import give
from game.table.compass import REAR, arc, direction, length, toward
from game.table.compiler.compiling import rule
from game.table.contacts import refresh, refresh_all
from game.table.dice import FIRST_TO_ARRIVE, draw, is_due, key_to_turn
from game.table.fog.guessing import look_about
from game.table.missions.errands import light_fires, open_errands, run_errands
from game.table.movement.banners import raise_banner
from game.table.movement.run_ups import halt
from game.table.neighbours.places import is_free, set_down
from game.table.neighbours.strips import register_all
from game.table.pieces import DUE, FALL_BACK, FIGHTING, HOLD, MARCH, NO_FACING, NOBODY, STAND, Squad, Table
from game.table.plans.briefs import FREE_HAND
from game.table.plans.following import is_freed
from game.table.victory import judge

_STRAY = 2.5  # a banner this far from its squad's centre is planted afresh
_DRESSED = 0.25


@rule
def end_turn(table: Table) -> None:
    """Judge the battle, and unless it is over begin the next turn. A ruleset calls it last."""
    _turn_to_face(table)
    if len(table.victory.errands) > 0:
        _close_errands(table)
    judge(table.victory, table.bases, True)
    if not table.victory.clock[0].over:
        _open_turn(table)
    refresh(table)
    look_about(table)
    review_plans(table)
    open_errands(table.victory, table.bases)
    _count_turn(table)
    for number in range(table.victory.clock[0].squads):
        squad, command = table.squads[number], table.commands[number]
        marched = squad.motion == MARCH or squad.motion == FALL_BACK
        if marched and squad.arrived:
            if _is_formed_up(table, squad):
                give(command, HOLD, 0)
        elif squad.count > 0 and length(squad.banner_x - squad.x, squad.banner_y - squad.y) > _STRAY:
            raise_banner(table.land, table.bases, table.roll, squad)
        if squad.motion == STAND and command.facing != NO_FACING:
            squad.fx, squad.fy = direction(command.facing)
        squad.motion, squad.arrived = STAND, False
        drop_lost_target(table, number)


def first_turn(table: Table) -> None:
    """Begin turn 1, once the armies are deployed."""
    _open_turn(table)
    refresh_all(table)
    if len(table.memory.traces) > 0:
        _part_the_hidden(table)
    look_about(table)
    open_errands(table.victory, table.bases)
    _count_turn(table)


def _part_the_hidden(table: Table) -> None:
    """A squad may have been drawn up where an enemy already stood unseen."""
    for index in range(len(table.bases)):
        base = table.bases[index]
        if base.status == FIGHTING and not is_free(table, index, base.x, base.y, base.radius - 1e-6):
            set_down(table, index, FIGHTING, base.x, base.y)
    refresh_all(table)


@rule
def review_plans(table: Table) -> None:
    for number in range(table.victory.clock[0].squads if len(table.briefs) > 0 else 0):
        brief = table.briefs[number]
        if brief.plan != FREE_HAND and is_freed(brief, table.squads, number, table.victory.clock[0].turn):
            brief.plan = FREE_HAND


@rule
def drop_lost_target(table: Table, number: int) -> None:
    """An order against a figure that has fallen passes to its squad, and one against a lost or unseen squad lapses."""
    command = table.commands[number]
    if command.piece != NOBODY:
        target = table.bases[command.piece]
        command.squad = target.squad
        if target.status != FIGHTING:
            command.piece = NOBODY
    if command.squad != NOBODY:
        other = table.squads[command.squad]
        if other.count == 0 or (other.unseen and other.side != table.squads[number].side):
            give(command, HOLD, 0)


@rule
def _close_errands(table: Table) -> None:
    for index in range(len(table.bases)):
        # One who withdraws means to leave, even if he has never been outside the zone.
        if table.bases[index].status == FIGHTING and table.squads[table.bases[index].squad].motion == FALL_BACK:
            table.victory.errands[index].sallied = True
    if run_errands(table.victory, table.bases):
        register_all(table.grid, table.bases)
    light_fires(table.victory, table.land.smoke)


@rule
def _is_formed_up(table: Table, squad: Squad) -> bool:
    """Whether each figure is in its place, or has got no nearer to it this turn."""
    for place in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[place]]
        short = length(base.goal_x - base.x, base.goal_y - base.y)
        gained = length(base.goal_x - base.start_x, base.goal_y - base.start_y) - short
        # One who walks on unhindered may be going round an obstacle, and so away from his place.
        detouring = base.spent > 1.0 and base.sidesteps == 0
        if base.spent > 0.0 and short > _DRESSED and (gained > _DRESSED or detouring):
            return False
    return True


@rule
def _open_turn(table: Table) -> None:
    clock, armies = table.victory.clock[0], table.victory.armies
    clock.turn += 1
    clock.asking, armies[0].ready, armies[1].ready = 0, False, False
    key_to_turn(table.dice, clock.turn)
    if armies[0].due + armies[1].due > 0:
        # A coin picks the side that has first choice of places (T18).
        first = draw(table.dice, FIRST_TO_ARRIVE, 0, 0) & 1
        _bring_on(table, first)
        _bring_on(table, 1 - first)


@rule
def _bring_on(table: Table, side: int) -> None:
    for index in range(len(table.bases)):
        base = table.bases[index]
        # One that finds no room tries again next turn.
        if base.status == DUE and base.side == side:
            squad, turn = table.squads[base.squad], table.victory.clock[0].turn
            if is_due(table.dice, turn, base.origin, squad.arrives, 0 if squad.count > 0 else squad.arrives_by):
                set_down(table, index, FIGHTING, base.x, base.y)


@rule
def _count_turn(table: Table) -> None:
    if not table.victory.clock[0].over:
        table.victory.clock[0].figure_turns += table.victory.armies[0].fighters + table.victory.armies[1].fighters


@rule
def _turn_to_face(table: Table) -> None:
    """Contact ends a figure's run-up, and one whose enemies are all behind it turns to one of them (T8)."""
    for index in range(len(table.bases)):
        base, behind = table.bases[index], NOBODY
        if base.contacts > 0:
            halt(base)
        for entry in range(base.first_contact, base.first_contact + base.contacts):
            enemy = table.bases[table.contacts[entry]]
            if enemy.status == FIGHTING:
                if arc(base.fx, base.fy, enemy.x - base.x, enemy.y - base.y) != REAR:
                    behind = NOBODY
                    break
                behind = table.contacts[entry]
        if behind != NOBODY and base.status == FIGHTING:
            base.fx, base.fy, _ = toward(base.x, base.y, table.bases[behind].x, table.bases[behind].y)
