"""The captain's choice of an enemy: to march on, to charge, or to shoot at."""

from game.rules.barsoom.combat import kills_on
from game.rules.barsoom.state import Field
from game.rules.barsoom.targets import choose_mark
from game.table.compass import FRONT, arc, length, toward
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.land import is_clear
from game.table.morale.ladder import step_of
from game.table.morale.state import BROKEN, SHAKEN
from game.table.pieces import ATTACK, NOBODY, Squad, Table

BOW = 2
"""The least rank in the code of arms that makes a squad one of guns."""
RIDES = 9.0
"""The move, in inches, above which a squad is handled as riders."""
NEIGHBOURS = 4
"""The squads to either hand in a line that one gives a thought to, however large the armies."""

_WAVERING, _FLEEING = 6.0, -100.0  # the detour, in inches, that is worth making for one that is shaken, or broken
_FRONTAGE = 6  # the figures of a squad who get at an enemy in the first round
_STRETCH = 5.0
_IN_FLIGHT = 0.1  # the share of its points for which a broken squad is worth shooting


@rule
def abreast(table: Table, squad: Squad) -> tuple[int, int]:
    """The stretch of Table.line that holds the enemies whom a squad should think about."""
    enemies = table.victory.armies[1 - squad.side]
    middle = enemies.first
    while middle < enemies.last and table.line[middle] != squad.nearest:
        middle += 1
    return max(middle - NEIGHBOURS, enemies.first), min(middle + NEIGHBOURS + 1, enemies.last)


@rule
def is_coming(table: Table, enemy: Squad, squad: Squad) -> bool:
    """Whether an enemy is free to charge, and was heading this way as the last turn ended."""
    base = table.bases[table.roll[enemy.first + enemy.count // 2]]
    return enemy.foe == NOBODY and not base.shaken and base.dx * (squad.x - base.x) + base.dy * (squad.y - base.y) > 0.0


@rule
def is_awaited(table: Table, squad: Squad) -> bool:
    """Whether any enemy is fighting or coming on. If none is, waiting would gain nothing."""
    first, last = abreast(table, squad)
    for place in range(first, last):
        enemy = table.squads[table.line[place]]
        if enemy.foe != NOBODY or is_coming(table, enemy, squad):
            return True
    return False


@rule
def expected_at(table: Table, field: Field, enemy: Squad) -> tuple[float, float, float, float]:
    """Where an enemy should be after this turn's move, and the way that it should face."""
    if enemy.foe != NOBODY:
        fx, fy, _ = toward(enemy.x, enemy.y, table.squads[enemy.foe].x, table.squads[enemy.foe].y)
        return enemy.x, enemy.y, fx, fy
    base, prey = table.bases[table.roll[enemy.first + enemy.count // 2]], table.squads[enemy.nearest]
    if not is_coming(table, enemy, prey):
        return enemy.x, enemy.y, base.fx, base.fy
    fx, fy, inches = toward(enemy.x, enemy.y, prey.x, prey.y)
    move = field.troops[enemy.origin].move
    inches = min(move, (inches - 2.0) * move / (move + field.troops[prey.origin].move))
    return enemy.x + fx * inches, enemy.y + fy * inches, fx, fy


@rule
def best_match(table: Table, field: Field, number: int) -> int:
    """The enemy squad with the best mix of nearness, a good match on the table, and guns to silence."""
    squad, judgement = table.squads[number], field.judgement[0]
    troop, enemies = field.troops[squad.origin], table.victory.armies[1 - squad.side]
    choice, best = NOBODY, -1e18
    for place in range(enemies.first, enemies.last):
        enemy = table.squads[table.line[place]]
        theirs, step = field.troops[enemy.origin], step_of(table, enemy)
        pips = kills_on(field, theirs, troop) - kills_on(field, troop, theirs)
        score = judgement.pip * pips + judgement.gun * theirs.rank - length(enemy.x - squad.x, enemy.y - squad.y)
        score += _WAVERING if step == SHAKEN else _FLEEING if step == BROKEN else 0.0
        if score > best:
            choice, best = table.line[place], score
    return choice


@rule
def best_charge(table: Table, field: Field, place: int, guns: bool) -> tuple[int, float]:
    """The best enemy that the squad at a place in the line would reach this turn, or NOBODY; and what that is worth."""
    number, judgement = table.line[place], field.judgement[0]
    squad = table.squads[number]
    move, choice, best = field.troops[squad.origin].move, NOBODY, -1e18
    first, last = abreast(table, squad)
    for entry in range(first, last):
        other, enemy = table.line[entry], table.squads[table.line[entry]]
        x, y, fx, fy = expected_at(table, field, enemy)
        oncoming = enemy.nearest == number and is_coming(table, enemy, squad)
        inches = length(x - squad.x, y - squad.y) - 0.5 * (squad.extent + enemy.extent)
        inches = apart(squad, enemy) - field.troops[enemy.origin].move if oncoming else inches
        if inches > move - judgement.slack:
            continue
        worth = _exchange(table, field, squad, enemy) - judgement.stretch * max(inches + _STRETCH - move, 0.0)
        worth -= judgement.passing * (apart(squad, enemy) - apart(squad, table.squads[squad.nearest]))
        if oncoming:
            worth += judgement.oncoming
        elif step_of(table, enemy) != BROKEN and arc(fx, fy, squad.x - x, squad.y - y) != FRONT:
            worth += judgement.flank
        for friend in range(max(table.victory.armies[squad.side].first, place - NEIGHBOURS), place):
            command = table.commands[table.line[friend]]
            worth += judgement.claimed if command.verb == ATTACK and command.squad == other else 0.0
        if worth > best and is_clear(table.land, squad.banner_x, squad.banner_y, enemy.x, enemy.y, 0):
            choice, best = other, worth
    keenness = judgement.charge_horse if move > RIDES else judgement.charge_foot
    return choice, best + (judgement.charge_guns if guns else keenness)


@rule
def _exchange(table: Table, field: Field, squad: Squad, enemy: Squad) -> float:
    """What a first round with an enemy is worth, from whichever side."""
    judgement, step, busy = field.judgement[0], step_of(table, enemy), enemy.foe != NOBODY
    worth = judgement.dealt * _mauling(field, squad, enemy, 1)
    worth -= judgement.taken * _mauling(field, enemy, squad, -1 if step >= SHAKEN else 0 if busy else 1)
    worth += judgement.shaken if step == SHAKEN else judgement.broken if step == BROKEN else 0.0
    worth += judgement.armed if field.troops[enemy.origin].rank >= BOW else 0.0
    return worth + (judgement.busy if busy else 0.0)


@rule
def _mauling(field: Field, striker: Squad, victim: Squad, plus: int) -> float:
    """The share of a squad that a round of blows should kill."""
    faces = min(max(7 + plus - kills_on(field, field.troops[striker.origin], field.troops[victim.origin]), 1), 5)
    return min(min(striker.count, 2 * victim.count, _FRONTAGE) * faces / (6.0 * victim.count), 1.0)


@rule
def best_mark(table: Table, field: Field, number: int) -> int:
    """The enemy squad that a volley should cost most. With only one in range, or none, it is NOBODY."""
    squad, judgement = table.squads[number], field.judgement[0]
    choice, best, marks = NOBODY, 0.0, 0
    first, last = abreast(table, squad)
    for place in range(first, last):
        other, enemy = table.line[place], table.squads[table.line[place]]
        shots = free = 0
        for entry in range(squad.first, squad.first + squad.count):
            shots += 0 if choose_mark(table, field, table.roll[entry], other, NOBODY) == NOBODY else 1
        if shots == 0:
            continue
        for entry in range(enemy.first, enemy.first + enemy.count):
            free += 1 if table.bases[table.roll[entry]].contacts == 0 else 0
        theirs, marks = field.troops[enemy.origin], marks + 1
        # Shots are wasted on those whom others kill at the same moment (B7).
        kills = shots * max(7 - int(field.kills_on[squad.origin, theirs.column]), 1) / 6.0 * free / (free + 0.3 * shots)
        worth = kills * table.bases[table.roll[enemy.first]].points
        worth *= _IN_FLIGHT if step_of(table, enemy) == BROKEN else judgement.duel if theirs.rank >= BOW else 1.0
        worth *= judgement.telling if len(table.nerves) > 0 and 4.0 * kills >= enemy.count else 1.0
        if worth > best:
            choice, best = other, worth
    return choice if marks > 1 else NOBODY
