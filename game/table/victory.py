"""Who has won (T11 to T15, T21). One rule serves all the rulesets."""

from game.core.outcome import Reason
from game.table.compiler.compiling import Floats, Rows, rule
from game.table.pieces import DEAD, DUE, ESCAPED, FIGHTING, NOBODY, Base
from game.table.standings import Clock, Force, Goal, Victory

REASONS: tuple[Reason, ...] = ("wiped out", "conceded", "objective", "turn limit", "broken", "points")
WIPED_OUT, CONCEDED, OBJECTIVE, TURN_LIMIT, BROKEN, ON_POINTS = range(6)

# A goal's kind is its place in `scenario.MISSIONS`.
SLAY, DEFEAT, REACH, HOLD_ZONE, ESCAPE, CARRY, BURN, HOME = range(8)

# Shares are sums of points taken in different orders, so equal ones may differ in their last bits.
_LEVEL = 1e-9


@rule
def count_armies(armies: Rows[Force], bases: Rows[Base]) -> None:
    for side in range(2):
        armies[side].points, armies[side].fighters, armies[side].due, armies[side].unbeaten = 0.0, 0, 0, 0
        armies[side].escaped = 0
    for index in range(len(bases)):
        base = bases[index]
        if base.status == FIGHTING:
            armies[base.side].fighters += base.heads
        elif base.status == DUE:
            armies[base.side].due += base.heads
        elif base.status == ESCAPED:
            armies[base.side].escaped += base.heads
            armies[base.side].points += base.points
        if is_unbeaten(base):
            armies[base.side].unbeaten += base.heads
            armies[base.side].points += base.points


@rule
def is_unbeaten(base: Base) -> bool:
    """Whether it counts for its side: it is fighting or still to come, and has not turned to flee (T12, T13)."""
    return (base.status == FIGHTING or base.status == DUE) and not base.beaten


@rule
def share(army: Force) -> float:
    """The share of its strength that a side has left."""
    return min(army.points / army.start_points, 1.0) if army.start_points > 0.0 else 0.0


@rule
def judge(victory: Victory, bases: Rows[Base], turn_ended: bool) -> None:
    """End the battle if it is won. Areas and the turn limit count only when a turn has ended."""
    clock, first, second = victory.clock[0], victory.armies[0], victory.armies[1]
    count_armies(victory.armies, bases)
    if clock.over:
        return
    first_gained = second_gained = False
    first.score = second.score = 0
    for index in range(len(victory.goals)):
        goal = victory.goals[index]
        if _is_gained(goal, victory.corners, bases, turn_ended):
            goal.scored = goal.points + (goal.scored if goal.kind == HOLD_ZONE else 0)
            first_gained = first_gained or (goal.points == 0 and goal.side == 0)
            second_gained = second_gained or (goal.points == 0 and goal.side == 1)
        victory.armies[goal.side].score += goal.scored
    breaking = clock.break_point + _LEVEL if clock.break_point > 0.0 else -1.0
    lead = share(first) - share(second)

    _end_if(clock, CONCEDED, second.conceded, first.conceded)
    _end_if(clock, OBJECTIVE, first_gained, second_gained)
    _end_if(clock, WIPED_OUT, second.fighters + second.due == 0, first.fighters + first.due == 0)
    _end_if(clock, BROKEN, share(second) <= breaking, share(first) <= breaking)
    _end_if(clock, BROKEN, clock.routs and second.unbeaten == 0, clock.routs and first.unbeaten == 0)
    if turn_ended and clock.turn >= clock.turn_limit:
        if clock.limit_winner != NOBODY and victory.armies[clock.limit_winner].unbeaten > 0:
            lead = 1.0 if clock.limit_winner == 0 else -1.0
        _end_if(clock, TURN_LIMIT, lead > -_LEVEL, lead < _LEVEL)
    if clock.over and clock.reason != CONCEDED and clock.reason != OBJECTIVE and first.score != second.score:
        clock.reason, clock.winner = ON_POINTS, 0 if first.score > second.score else 1


@rule
def _end_if(clock: Clock, reason: int, first_wins: bool, second_wins: bool) -> None:
    """Both at once is a draw."""
    if not clock.over and (first_wins or second_wins):
        clock.over, clock.reason = True, reason
        clock.winner = NOBODY if first_wins and second_wins else (0 if first_wins else 1)


@rule
def _is_gained(goal: Goal, corners: Floats, bases: Rows[Base], turn_ended: bool) -> bool:
    if goal.kind <= DEFEAT:
        for index in range(len(bases)):
            base = bases[index]
            if base.origin == goal.origin and base.heads > 0 and base.status != DEAD:
                if goal.kind == SLAY or is_unbeaten(base) or base.status == ESCAPED:
                    return False
        return True
    if not turn_ended or goal.kind == HOME:
        return False
    if goal.kind >= ESCAPE:
        return goal.held >= goal.needed
    friends = enemies = 0
    for index in range(len(bases)):
        base = bases[index]
        if base.status == FIGHTING and not base.beaten and in_area(corners, goal, base.x, base.y):
            if base.side == goal.side:
                friends += base.heads
            else:
                enemies += base.heads
    if goal.kind == REACH:
        return friends >= goal.needed
    goal.held = goal.held + 1 if friends > 0 and enemies == 0 else 0
    return goal.held >= goal.needed


@rule
def in_area(corners: Floats, goal: Goal, x: float, y: float) -> bool:
    return is_within(corners, goal.first_corner, goal.corners, x, y)


@rule
def is_within(corners: Floats, first: int, count: int, x: float, y: float) -> bool:
    """Whether a point is inside the polygon of `count` corners that starts at `first`."""
    inside = False
    last = first + count - 1
    for corner in range(first, first + count):
        ax, ay, bx, by = corners[last, 0], corners[last, 1], corners[corner, 0], corners[corner, 1]
        if (ay > y) != (by > y) and x < ax + (y - ay) / (by - ay) * (bx - ax):
            inside = not inside
        last = corner
    return inside
