"""The captain's choice of an enemy to march on, or to shoot at."""

from game.rules.barsoom.combat import kills_on
from game.rules.barsoom.state import Field
from game.rules.barsoom.tactics.scouting import BOW, abreast
from game.rules.barsoom.targets import choose_mark
from game.table.compass import length
from game.table.compiler.compiling import rule
from game.table.morale.ladder import step_of
from game.table.morale.state import BROKEN, SHAKEN
from game.table.pieces import NOBODY, Table

# The detour, in inches, that is worth making for one more on the die, each rank of a gun, the shaken and the broken.
_A_PIP, _A_GUN, _WAVERING, _FLEEING = 1.9, 1.3, 6.0, -100.0
# How many times its points a squad is worth shooting that has guns, should have to test its nerve, or is broken.
_DUEL, _TELLING, _IN_FLIGHT = 2.0, 1.35, 0.1


@rule
def best_match(table: Table, field: Field, number: int) -> int:
    """The enemy squad with the best mix of nearness, a good match on the table, and guns to silence."""
    squad = table.squads[number]
    troop, choice, best = field.troops[squad.origin], NOBODY, -1e18
    first, last = abreast(table, field, squad)
    for place in range(first, last):
        enemy = table.squads[table.line[place]]
        theirs, step = field.troops[enemy.origin], step_of(table, enemy)
        pips = kills_on(field, theirs, troop) - kills_on(field, troop, theirs)
        score = _A_PIP * pips + _A_GUN * theirs.rank - length(enemy.x - squad.x, enemy.y - squad.y)
        score += _WAVERING if step == SHAKEN else _FLEEING if step == BROKEN else 0.0
        if score > best:
            choice, best = table.line[place], score
    return choice


@rule
def best_mark(table: Table, field: Field, number: int) -> int:
    """The enemy squad that a volley should cost most. With only one in range, or none, it is NOBODY."""
    squad = table.squads[number]
    choice, best, marks = NOBODY, 0.0, 0
    first, last = abreast(table, field, squad)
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
        worth *= _IN_FLIGHT if step_of(table, enemy) == BROKEN else _DUEL if theirs.rank >= BOW else 1.0
        worth *= _TELLING if len(table.nerves) > 0 and 4.0 * kills >= enemy.count else 1.0
        if worth > best:
            choice, best = other, worth
    return choice if marks > 1 else NOBODY
