"""Escaping, carrying and burning (T22). One rule serves all the rulesets."""

from game.table.compass import length
from game.table.compiler.compiling import Floats, Rows, rule
from game.table.pieces import ESCAPED, FIGHTING, NOBODY, Base
from game.table.standings import Goal, Load, Victory
from game.table.victory import BURN, CARRY, ESCAPE, in_area

LOTS = AT_SOURCE, BORNE, DROPPED, AT_HOME = range(4)
PICK_UP = 3.0
"""Inches from a base's centre, within which a dropped load is taken up."""


@rule
def is_laden(victory: Victory, index: int) -> bool:
    return len(victory.errands) > 0 and victory.errands[index].laden


@rule
def is_open(goal: Goal) -> bool:
    """Whether an errand is still to be done."""
    return goal.held < goal.needed


@rule
def open_errands(victory: Victory, bases: Rows[Base]) -> None:
    """As a turn begins, note who is outside the ways of escape, and who could spend the turn in setting a fire."""
    for index in range(len(victory.errands)):
        base, errand = bases[index], victory.errands[index]
        errand.torch = NOBODY
        if base.status != FIGHTING:
            continue
        errand.sallied = errand.sallied or not _is_at_exit(victory, base)
        for number in range(len(victory.goals) if _is_free(base) else 0):
            goal = victory.goals[number]
            if goal.kind == BURN and goal.side == base.side and is_open(goal) and errand.torch == NOBODY:
                errand.torch = number if in_area(victory.corners, goal, base.x, base.y) else NOBODY


@rule
def run_errands(victory: Victory, bases: Rows[Base]) -> bool:
    """As a turn ends, and before it is judged. Says whether anyone has left the table."""
    for number in range(len(victory.goals)):
        if victory.goals[number].kind == CARRY and victory.goals[number].lead == number:
            _put_down(victory, bases, number)
            _take_up(victory, bases, victory.goals[number])
    left = False
    for index in range(len(victory.errands)):
        base, errand = bases[index], victory.errands[index]
        if not _is_free(base):
            continue
        if errand.torch != NOBODY and in_area(victory.corners, victory.goals[errand.torch], base.x, base.y):
            for number in range(len(victory.goals)):
                if victory.goals[number].lead == victory.goals[errand.torch].lead:
                    victory.goals[number].held = 1
        # One who has a load to bring home does not make off without it.
        if errand.sallied and not errand.laden and escapes(victory, base):
            base.status, left = ESCAPED, True
    return left


@rule
def escapes(victory: Victory, base: Base) -> bool:
    """Count a figure that is leaving the table where it stands, and say whether that is an escape."""
    counted = False
    for number in range(len(victory.goals)):
        if is_exit_for(victory, victory.goals[number], base):
            victory.goals[number].held += base.heads
            counted = True
    return counted


@rule
def is_exit_for(victory: Victory, goal: Goal, base: Base) -> bool:
    if goal.kind != ESCAPE or goal.side != base.side or base.beaten:
        return False
    return (goal.origin == NOBODY or goal.origin == base.origin) and in_area(victory.corners, goal, base.x, base.y)


@rule
def light_fires(victory: Victory, smoke: Floats) -> None:
    """Bring the land's smoke up to date. Its edges are in the order of the goals' corners."""
    for number in range(len(victory.goals)):
        goal = victory.goals[number]
        for edge in range(goal.first_corner, goal.first_corner + (goal.corners if goal.kind == BURN else 0)):
            smoke[edge, 4] = 0.0 if is_open(goal) else 1.0


@rule
def _is_free(base: Base) -> bool:
    return base.status == FIGHTING and base.contacts == 0 and not base.beaten


@rule
def _is_at_exit(victory: Victory, base: Base) -> bool:
    for number in range(len(victory.goals)):
        if is_exit_for(victory, victory.goals[number], base):
            return True
    return False


@rule
def _put_down(victory: Victory, bases: Rows[Base], number: int) -> None:
    """A load is home, or is dropped by one who has fought, fallen or fled."""
    goal = victory.goals[number]
    for row in range(goal.first_load, goal.first_load + goal.loads):
        load = victory.loads[row]
        if load.lot != BORNE:
            continue
        base = bases[load.bearer]
        if in_area(victory.corners, victory.goals[goal.home], base.x, base.y):
            _release(victory, load, base, AT_HOME)
            for other in range(len(victory.goals)):
                victory.goals[other].held += 1 if victory.goals[other].lead == number else 0
        elif not _is_free(base):
            _release(victory, load, base, DROPPED)


@rule
def _release(victory: Victory, load: Load, base: Base, lot: int) -> None:
    victory.errands[load.bearer].laden = False
    load.lot, load.x, load.y = lot, base.x, base.y


@rule
def _take_up(victory: Victory, bases: Rows[Base], goal: Goal) -> None:
    for index in range(len(victory.errands)):
        base, errand = bases[index], victory.errands[index]
        if base.side != goal.side or errand.laden or not _is_free(base):
            continue
        at_source = in_area(victory.corners, goal, base.x, base.y)
        for row in range(goal.first_load, goal.first_load + goal.loads):
            load = victory.loads[row]
            at_hand = load.lot == DROPPED and length(load.x - base.x, load.y - base.y) <= PICK_UP
            if at_hand or (load.lot == AT_SOURCE and at_source):
                load.lot, load.bearer, errand.laden = BORNE, index, True
                break
