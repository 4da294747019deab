"""Tests and rallies, and the steps that they lead to (T23, T25)."""

from game.table.commands import give
from game.table.compiler.compiling import rule
from game.table.dice import NERVE, roll
from game.table.morale.leaders import gather_about, is_led, is_near
from game.table.morale.state import (
    BROKEN,
    DESERTED,
    DREAD,
    FLANKED,
    HALVED,
    LEADERLESS,
    MAULED,
    NOTHING,
    RALLYING,
    ROLLED,
    SHAKEN,
    STEADY,
    TESTED,
    Discipline,
    Nerve,
)
from game.table.pieces import DUE, ESCAPED, FIGHTING, HOLD, NOBODY, Squad, Table
from game.table.victory import count_armies, share

_NOTICED = 4  # a squad heeds the flight of one that began the turn with at least this fraction of its numbers


@rule
def step_of(table: Table, squad: Squad) -> int:
    index = foremost(table, squad)
    if index == NOBODY:
        return STEADY
    return BROKEN if table.bases[index].beaten else SHAKEN if table.bases[index].shaken else STEADY


@rule
def foremost(table: Table, squad: Squad) -> int:
    """The first of its roll who still stands, or NOBODY."""
    for entry in range(squad.first, squad.first + squad.count):
        if table.bases[table.roll[entry]].status == FIGHTING:
            return int(table.roll[entry])
    return NOBODY


@rule
def is_fearless(table: Table, squad: Squad) -> bool:
    """It is also true of one with nobody left to test."""
    for entry in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[entry]]
        if base.status == FIGHTING and not table.nerves[base.origin].fearless:
            return False
    return True


@rule
def losses_to_test(table: Table, number: int) -> int:
    """The fewest losses in this turn that make a squad test."""
    quarter = (table.nerves[number].began + 3) // 4
    return max(min(quarter, table.nerves[number].lost + above_half(table, number)), 1)


@rule
def above_half(table: Table, number: int) -> int:
    """The losses that would bring a squad to half. A detachment goes by the squad that it was mustered in."""
    origin = table.squads[number].origin
    spirit, left = table.nerves[origin], 0
    for index in range(spirit.first_base, spirit.first_base + spirit.mustered):
        status = table.bases[index].status
        left += 1 if status == FIGHTING or status == DUE or status == ESCAPED else 0
    return left - spirit.mustered // 2


@rule
def weigh_nerve(table: Table, number: int, rallying: bool) -> None:
    """Fill in the terms of a squad's roll, from its causes. It is as brave as the least brave of its figures."""
    squad, nerve, rules = table.squads[number], table.nerves[number], table.discipline[0]
    nerve.skill = 99
    for entry in range(squad.first, squad.first + squad.count):
        nerve.skill = min(nerve.skill, table.nerves[table.bases[table.roll[entry]].origin].mettle)
    nerve.led = (rules.rally_leader if rallying else rules.leader) if is_led(table, squad) else 0
    nerve.flanked = rules.flank if nerve.causes & FLANKED != 0 else 0
    nerve.dread = rules.dragon if nerve.causes & DREAD != 0 else 0
    nerve.leaderless = rules.fallen_leader if nerve.causes & LEADERLESS != 0 else 0
    nerve.mauled = rules.quarter if nerve.causes & MAULED != 0 else 0
    nerve.despair = rules.army if share(table.victory.armies[squad.side]) <= 0.5 + 1e-9 else 0
    nerve.halved = rules.half if above_half(table, number) <= 0 else 0
    nerve.was = nerve.now = step_of(table, squad)


@rule
def step_after(rules: Discipline, nerve: Nerve, total: int, rallying: bool) -> int:
    """The step that a weighed roll of 2d6 leads to."""
    shocks = nerve.flanked + nerve.dread + nerve.mauled + nerve.leaderless
    margin = total + nerve.skill + nerve.led + shocks + nerve.halved + nerve.despair - rules.number
    if rallying:
        return nerve.was - 1 if margin >= 0 else nerve.was
    return nerve.was if margin >= 0 else min(nerve.was + (2 if margin <= -rules.bad else 1), BROKEN)


@rule
def can_rally(table: Table, number: int) -> bool:
    """Whether it is out of reach of every enemy who has not fled."""
    squad, reach = table.squads[number], table.discipline[0].reach
    for nth in range(gather_about(table, squad, 1 - squad.side, reach)):
        enemy = table.bases[table.grid.near[nth]]
        if enemy.status == FIGHTING and not enemy.beaten and is_near(table, squad, enemy, reach):
            return False
    return True


@rule
def test_morale(table: Table) -> None:
    """In the upkeep. No squad rolls twice, and those of one wave all roll before any runs, so no side is first."""
    squads, wave, spreading = table.victory.armies[1].last, 0, True
    for place in range(squads):
        number, nerve = table.line[place], table.nerves[table.line[place]]
        if nerve.lost > 0 and nerve.lost >= losses_to_test(table, number):
            nerve.causes |= MAULED if 4 * nerve.lost >= nerve.began else HALVED
    while spreading:
        count_armies(table.victory.armies, table.bases)
        for place in range(squads):
            number, squad = table.line[place], table.squads[table.line[place]]
            if table.nerves[number].causes != 0 and table.nerves[number].rolled == NOTHING:
                if step_of(table, squad) != BROKEN and not is_fearless(table, squad):
                    _roll(table, number, wave, False)
        spreading, wave = _take_effect(table, TESTED), wave + 1
    for place in range(squads):
        number, squad = table.line[place], table.squads[table.line[place]]
        if table.nerves[number].rolled == NOTHING and step_of(table, squad) != STEADY:
            if table.nerves[number].causes == 0 and not is_fearless(table, squad) and can_rally(table, number):
                _roll(table, number, wave, True)
    _take_effect(table, RALLYING)


@rule
def _roll(table: Table, number: int, wave: int, rallying: bool) -> None:
    nerve = table.nerves[number]
    weigh_nerve(table, number, rallying)
    nerve.die1, nerve.die2 = roll(table.dice, NERVE, number, 0, 6), roll(table.dice, NERVE, number, 1, 6)
    nerve.now = step_after(table.discipline[0], nerve, nerve.die1 + nerve.die2, rallying)
    nerve.rolled, nerve.wave = ROLLED, wave


@rule
def _take_effect(table: Table, kind: int) -> bool:
    """Move each squad that has just rolled to its new step, and say whether any broke."""
    broke = False
    for place in range(table.victory.armies[1].last):
        number = table.line[place]
        squad, nerve = table.squads[number], table.nerves[number]
        if nerve.rolled != ROLLED:
            continue
        nerve.rolled = kind
        for entry in range(squad.first, squad.first + squad.count):
            base = table.bases[table.roll[entry]]
            if base.status == FIGHTING:
                base.shaken, base.beaten = nerve.now != STEADY, nerve.now == BROKEN
        if nerve.now != nerve.was and max(nerve.was, nerve.now) == BROKEN:
            give(table.commands[number], HOLD, 0)
        if nerve.now == BROKEN and nerve.was != BROKEN:
            _spread_panic(table, number)
            broke = True
    return broke


@rule
def _spread_panic(table: Table, number: int) -> None:
    squad, near = table.squads[number], table.discipline[0].near
    for nth in range(gather_about(table, squad, squad.side, near)):
        friend = table.bases[table.grid.near[nth]]
        nerve = table.nerves[friend.squad]
        if friend.status == FIGHTING and nerve.rolled == NOTHING and nerve.causes & DESERTED == 0:
            if _NOTICED * table.nerves[number].began >= nerve.began and is_near(table, squad, friend, near):
                nerve.causes |= DESERTED
