"""A barsoom turn, and the entry point that plays them."""

from game.rules.barsoom.combat import blank, has_charged, throws_again, weigh_blow, weigh_shot, would_kill
from game.rules.barsoom.state import ALARM, BLOW, SHOT, Attack, Field
from game.rules.barsoom.tactics.doctrines import CAPTAIN, command_side
from game.rules.barsoom.targets import choose_foe, choose_mark, move_of
from game.table.commands import flee
from game.table.compiler.compiling import rule
from game.table.dice import FIRST_PURPOSE, roll
from game.table.fog.knowledge import exchange_memories, expose, remember
from game.table.fog.searching import heed_fog
from game.table.lookout import sees_enemy_ahead
from game.table.morale.ladder import step_of, test_morale
from game.table.morale.pursuit import give_ground, pursue_unbidden
from game.table.morale.shocks import clear_nerves, note_blow, note_charges, note_loss
from game.table.morale.state import BROKEN, NOTHING
from game.table.movement.phase import begin_movement, march
from game.table.neighbours.places import lift
from game.table.pieces import DEAD, FALL_BACK, FIGHTING, HOLD, NOBODY, REHEARSAL, SHOOT, STAND, WITHDRAW, Table
from game.table.routes.network import Router
from game.table.upkeep import end_turn

_WALK = 6.0  # inches (B10)


def run(table: Table, router: Router, field: Field, first: int, second: int, turns: int) -> None:
    for _ in range(max(turns, 1)):
        for side in range(2):
            doctrine = first if side == 0 else second
            if doctrine != NOBODY and not table.victory.armies[side].ready:
                exchange_memories(table, field.warriors, field.remembered, side)
                command_side(table, router, field, side, doctrine)
                heed_fog(table, router, side, doctrine == CAPTAIN)
                exchange_memories(table, field.warriors, field.remembered, side)
        if turns == 0:
            return
        if len(table.nerves) > 0:
            _heed_morale(table, router)
        if turns != REHEARSAL:
            _shoot(table, field)
        remember(table, field.warriors, field.remembered)
        _move(table, router, field)
        note_charges(table)
        if turns == REHEARSAL:
            return
        choose_foes(table, field)
        _roll_attacks(table, field, BLOW)
        if len(table.nerves) > 0:
            test_morale(table)
            give_ground(table)
        _raise_alarms(table, field)
        end_turn(table)
        if table.victory.clock[0].over:
            return


@rule
def _heed_morale(table: Table, router: Router) -> None:
    """The broken run, and look for another way if they have been caught (T23)."""
    clear_nerves(table)
    pursue_unbidden(table)
    for place in range(table.victory.armies[1].last):
        number, squad = table.line[place], table.squads[table.line[place]]
        if step_of(table, squad) == BROKEN and (table.commands[number].verb != WITHDRAW or squad.foe != NOBODY):
            flee(table, router, number)


@rule
def take_aim(table: Table, field: Field, index: int) -> None:
    """A figure shoots or moves, not both: so only one that holds, or is told to shoot, has a mark (B7)."""
    command, warrior = table.commands[table.bases[index].squad], field.warriors[index]
    warrior.target = NOBODY
    if table.bases[index].status == FIGHTING and (command.verb == HOLD or command.verb == SHOOT):
        warrior.target = choose_mark(table, field, index, command.squad, command.piece)
    if warrior.target != NOBODY:
        field.warriors[warrior.target].aimed_at += 1


@rule
def _shoot(table: Table, field: Field) -> None:
    for index in range(len(table.bases)):
        field.warriors[index].target = NOBODY
        if field.troops[table.bases[index].origin].rank > 0:
            take_aim(table, field, index)
    _roll_attacks(table, field, SHOT)


@rule
def _move(table: Table, router: Router, field: Field) -> None:
    begin_movement(table)
    for index in range(len(table.bases)):
        base = table.bases[index]
        base.allowance = move_of(table, field, index)
        if field.warriors[index].unaware and base.status == FIGHTING:
            table.squads[base.squad].motion = STAND
    march(table, router)
    for index in range(len(table.memory.traces)):
        table.bases[index].hurried = table.bases[index].spent > _WALK + 1e-6


@rule
def choose_foes(table: Table, field: Field) -> None:
    for index in range(len(table.bases)):
        base, warrior = table.bases[index], field.warriors[index]
        warrior.target = NOBODY
        if base.contacts > 0 and not warrior.unaware and table.squads[base.squad].motion != FALL_BACK:
            warrior.target = choose_foe(table, field, index)
        if warrior.target != NOBODY:
            field.warriors[warrior.target].aimed_at += 1


@rule
def _roll_attacks(table: Table, field: Field, kind: int) -> None:
    """Everyone with a target rolls, and only then are the casualties removed (B2)."""
    for index in range(len(table.bases)):
        base, target = table.bases[index], field.warriors[index].target
        if target == NOBODY:
            continue
        attack, foe, victim = _next_entry(field), table.bases[target], field.warriors[target]
        if kind == SHOT:
            weigh_shot(table.land, field, attack, base, foe)
        else:
            weigh_blow(table.land, field, attack, base, foe, has_charged(field, base, foe), victim.unaware)
        attack.actor, attack.target = index, target
        attack.first = face = roll(table.dice, FIRST_PURPOSE + kind, index, 0, 6)
        if throws_again(field.troops[base.origin], attack, face):
            attack.second = face = roll(table.dice, FIRST_PURPOSE + kind, index, 1, 6)
        attack.kills = would_kill(attack, face)
        victim.attacked = True
        expose(table, index)
        if kind == BLOW:
            expose(table, target)
        if attack.kills and not victim.slain:
            victim.slain = True
            base.kills += 1
            if kind == BLOW:
                note_blow(table, index, target, True)
    _mark_attackers(table, field)
    for index in range(len(table.bases)):
        warrior = field.warriors[index]
        warrior.aimed_at = 0
        if warrior.slain:
            warrior.slain = False
            lift(table, index, DEAD)
            note_loss(table, index)


@rule
def _mark_attackers(table: Table, field: Field) -> None:
    """One attack makes the whole squad fair game, even after the fighter who made it has fallen (B8)."""
    for entry in range(table.victory.armies[1].last):
        squad, attacked = table.squads[table.line[entry]], False
        for place in range(squad.first, squad.first + squad.count):
            attacked = attacked or field.warriors[table.roll[place]].target != NOBODY
        if attacked:
            for place in range(squad.first, squad.first + squad.count):
                field.warriors[table.roll[place]].has_attacked = True


@rule
def _raise_alarms(table: Table, field: Field) -> None:
    """An unaware squad wakes at the end of a turn in which it is attacked, or sees an enemy ahead (B5)."""
    for index in range(len(table.bases)):
        if field.warriors[index].attacked and field.warriors[index].unaware:
            _alert(table, field, table.bases[index].squad)
        field.warriors[index].attacked = False
    for number in range(table.victory.clock[0].squads):
        squad = table.squads[number]
        if squad.count > 0 and field.warriors[table.roll[squad.first]].unaware:
            tested = len(table.nerves) > 0 and table.nerves[number].rolled != NOTHING
            if tested or sees_enemy_ahead(table, number, field.rulings[0].alert_range):
                _alert(table, field, number)


@rule
def _alert(table: Table, field: Field, number: int) -> None:
    crier = NOBODY
    for index in range(len(table.bases)):
        if table.bases[index].squad == number:
            field.warriors[index].unaware = False
            if crier == NOBODY and table.bases[index].status == FIGHTING:
                crier = index
    if crier != NOBODY:
        entry = _next_entry(field)
        blank(entry, ALARM, 0)
        entry.actor = entry.target = crier


@rule
def _next_entry(field: Field) -> Attack:
    entry = field.log[field.logged[0]]
    field.logged[0] = min(field.logged[0] + 1, len(field.log) - 1)
    return entry
