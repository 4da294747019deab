"""The computer's doctrines."""

from game.rules.barsoom.combat import kills_on
from game.rules.barsoom.kit import Kit
from game.rules.barsoom.targets import choose_mark
from game.table.commands import give, goal_of, middle_of, send, wanted_figure
from game.table.compass import length
from game.table.compiling import rule
from game.table.pieces import ATTACK, HOLD, MOVE, NOBODY, Table
from game.table.roads import Roads
from game.table.victory import DEFEAT, REACH, is_within

RECRUIT, CAPTAIN = 0, 1

INTENTS = (
    "",
    "closes with the nearest enemy",
    "stands and shoots",
    "makes for the objective",
    "holds the objective",
    "goes for the enemy that it can best beat",
    "waits",
)
_CLOSE, _SHOOT, _MAKE_FOR, _GUARD, _PICK, _WAIT = 1, 2, 3, 4, 5, 6


@rule
def command_side(table: Table, roads: Roads, kit: Kit, side: int, doctrine: int) -> None:
    army = table.victory.armies[side]
    for place in range(army.first, army.last):
        number = table.line[place]
        squad, command = table.squads[number], table.commands[number]
        if kit.warriors[table.roll[squad.first]].unaware:
            continue
        if squad.foe == NOBODY and _has_marks(table, kit, number, 0.05 if doctrine == CAPTAIN else 0.5):
            give(command, HOLD, _SHOOT)
        elif squad.foe != NOBODY or not _plays_objective(table, roads, kit, number):
            enemy = squad.nearest if squad.foe == NOBODY else squad.foe
            if doctrine == CAPTAIN and squad.foe == NOBODY:
                enemy = _best_match(table, kit, number)
            give(command, HOLD if enemy == NOBODY else ATTACK, _CLOSE if enemy == squad.nearest else _PICK)
            command.squad = enemy
            if enemy == NOBODY:
                command.intent = _WAIT


@rule
def _has_marks(table: Table, kit: Kit, number: int, share: float) -> bool:
    """Whether at least that share of a squad could shoot now."""
    squad, marks = table.squads[number], 0
    for place in range(squad.first, squad.first + squad.count):
        if kit.troops[table.bases[table.roll[place]].origin].rank > 0:
            marks += 0 if choose_mark(table, kit, table.roll[place], NOBODY, NOBODY) == NOBODY else 1
    return marks >= share * squad.count


@rule
def _plays_objective(table: Table, roads: Roads, kit: Kit, number: int) -> bool:
    """Order a squad toward its side's objective, unless an enemy is within a move of it."""
    squad, command = table.squads[number], table.commands[number]
    if goal_of(table, squad.side) == NOBODY:
        return False
    goal = table.victory.goals[goal_of(table, squad.side)]
    if squad.nearest != NOBODY:
        enemy = table.squads[squad.nearest]
        apart = length(enemy.x - squad.x, enemy.y - squad.y) - squad.extent - enemy.extent
        if apart < kit.troops[squad.origin].move:
            return False
    if goal.kind <= DEFEAT:
        wanted = wanted_figure(table, goal)
        if wanted != NOBODY:
            give(command, ATTACK, _MAKE_FOR)
            command.squad = table.bases[wanted].squad
        return wanted != NOBODY
    if is_within(table.victory.corners, goal.first_corner, goal.corners, squad.x, squad.y):
        give(command, HOLD, _GUARD)
        # With the area contested and nothing counting, there is a fight to be had first.
        return goal.held > 0 or goal.kind == REACH
    x, y = middle_of(table.victory.corners, goal)
    give(command, MOVE, _MAKE_FOR)
    return send(table, roads, number, x, y)


@rule
def _best_match(table: Table, kit: Kit, number: int) -> int:
    """The enemy squad with the best mix of nearness, a good match on the table, and guns to silence."""
    squad = table.squads[number]
    troop, enemies = kit.troops[squad.origin], table.victory.armies[1 - squad.side]
    choice, best = NOBODY, -1e18
    for place in range(enemies.first, enemies.last):
        enemy = table.squads[table.line[place]]
        theirs = kit.troops[enemy.origin]
        turns = length(enemy.x - squad.x, enemy.y - squad.y) / troop.move
        score = 0.2 * (kills_on(kit, theirs, troop) - kills_on(kit, troop, theirs)) - turns
        score += 1.25 if theirs.rank > 0 else 0.0
        if score > best:
            choice, best = table.line[place], score
    return choice
