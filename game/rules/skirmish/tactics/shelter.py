"""Using woods, walls and hills against arrows. A squad never gives ground for them, so it never has to come back."""

import numpy as np

from game.rules.skirmish.field import Field
from game.rules.skirmish.state import Gait
from game.rules.skirmish.tactics import intents
from game.rules.skirmish.tactics.scouting import candidates
from game.rules.skirmish.tactics.staff import temper_of
from game.table.commands import give, send
from game.table.compass import direction, facing_of, length, toward
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.land import EASY, Land, afford, has_footing, is_clear, read, room_needed
from game.table.pieces import MOVE, NOBODY, Squad, Table
from game.table.routes.network import Router
from game.table.sight import SEEN, in_cover, look

_WAYS = 7  # from its left hand to its right
_TURNS = np.array([direction(30.0 * way) for way in range(_WAYS)])
_STRIDES = 3
_FARTHEST = 15.0  # inches
_IN_COVER = 0.7  # about the share of aimed hits that cover lets through


@rule
def takes_cover(table: Table, router: Router, field: Field, number: int, marching: bool) -> bool:
    """Move to where the enemy's archers see less of a squad. One that is `marching` must gain ground by it too.

    Within two moves of an enemy it has no time for that.
    """
    squad, land, ours = table.squads[number], table.land, field.staff.reports[number]
    temper, kit = temper_of(field.staff, number), field.kits[ours.kit]
    other = _worst_archers(table, field, squad)
    if other == NOBODY or kit.dragon or ours.leads or field.staff.outlooks[0].pressed:
        return False
    archers, enemy, reach = table.squads[other], table.squads[squad.nearest], min(kit.run, _FARTHEST)
    fx, fy, inches = toward(squad.banner_x, squad.banner_y, enemy.x, enemy.y)
    bare = not land.screened and read(land, EASY, squad.x, squad.y) * 0.25 > reach
    if bare or inches < 2.0 * reach + squad.extent + enemy.extent:
        return False
    # Staying, or going straight on, is what a place has to beat.
    straight = afford(land, squad.banner_x, squad.banner_y, fx, fy, reach, reach)[0] if marching else 0.0
    least = _exposure(land, squad, archers, squad.banner_x + fx * straight, squad.banner_y + fy * straight)
    least -= temper.cover_march if marching else temper.cover
    best_x = best_y = -1.0
    for nth in range(_WAYS * _STRIDES if least > 0.0 else 0):
        along, across = _TURNS[nth % _WAYS, 0], _TURNS[nth % _WAYS, 1]
        ux, uy = fx * along - fy * across, fy * along + fx * across
        run = afford(land, squad.banner_x, squad.banner_y, ux, uy, reach * (1 + nth // _WAYS) / _STRIDES, reach)[0]
        x, y = squad.banner_x + ux * run, squad.banner_y + uy * run
        if marching and inches - length(enemy.x - x, enemy.y - y) < temper.headway * straight:
            continue
        exposure = _exposure(land, squad, archers, x, y)
        if exposure < least and has_footing(land, x, y, squad.radius):
            if is_clear(land, squad.banner_x, squad.banner_y, x, y, room_needed(squad.radius)):
                best_x, best_y, least = x, y, exposure
    if best_x < 0.0:
        return False
    command = table.commands[number]
    give(command, MOVE, intents.STEAL_UP if marching else intents.TAKE_COVER)
    command.gait, command.facing = Gait.RUN.value, facing_of(enemy.x - best_x, enemy.y - best_y)
    return send(table, router, number, best_x, best_y)


@rule
def _worst_archers(table: Table, field: Field, squad: Squad) -> int:
    """The enemy squad with most bows that could aim at this one after its move, or NOBODY."""
    worst, most = NOBODY, 0
    first, last = candidates(table, field, squad)
    for place in range(first, last):
        enemy, theirs = table.squads[table.line[place]], field.staff.reports[table.line[place]]
        if theirs.bows > most and theirs.volleys > 1.0 and enemy.foe == NOBODY:
            reach = min(field.kits[theirs.kit].aimed_reach, table.victory.clock[0].visibility)
            if apart(squad, enemy) < reach and not field.fighters[theirs.leader].unaware:
                worst, most = table.line[place], theirs.bows
    return worst


@rule
def _exposure(land: Land, squad: Squad, archers: Squad, x: float, y: float) -> float:
    """From 0, out of the archers' sight, to 1, in the open. It is judged by a squad's middle and its two ends."""
    ux, uy, _ = toward(x, y, archers.x, archers.y)
    exposure = 0.0
    for hand in range(-1, 2):
        at_x, at_y = x - uy * hand * 0.7 * squad.extent, y + ux * hand * 0.7 * squad.extent
        if look(land, archers.x, archers.y, at_x, at_y)[0] == SEEN:
            exposure += _IN_COVER if in_cover(land, at_x, at_y, squad.radius, archers.x, archers.y) else 1.0
    return exposure / 3.0
