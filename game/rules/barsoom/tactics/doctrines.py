"""The computer's doctrines."""

from game.rules.barsoom.state import Field
from game.rules.barsoom.tactics.charging import best_charge
from game.rules.barsoom.tactics.choosing import best_mark, best_match
from game.rules.barsoom.tactics.scouting import BOW, scout, size_up
from game.rules.barsoom.tactics.stations import best_place
from game.rules.barsoom.targets import choose_mark, pace_of
from game.table.commands import enemy_in_reach, give, send
from game.table.compass import facing_of, length
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.duties import ESCORT, PLANNED, WARD
from game.table.land import is_clear
from game.table.lookout import can_see
from game.table.morale.pursuit import takes_orders
from game.table.objectives.intents import SHARED_INTENTS
from game.table.objectives.posts import do_duty
from game.table.objectives.refuge import FIGHTS, GOES, STAYS, stand_facing
from game.table.objectives.squads import assign_duties
from game.table.objectives.steadying import weakest_near
from game.table.pieces import ATTACK, HOLD, MOVE, NOBODY, SHOOT, Squad, Table
from game.table.routes.network import Router

RECRUIT, CAPTAIN = 0, 1

INTENTS = SHARED_INTENTS | {
    "close": "closes with the nearest enemy",
    "shoot": "stands and shoots",
    "make-for": "makes for the objective",
    "guard": "holds the objective",
    "pick": "goes for guns, or for an enemy that it can beat",
    "wait": "waits",
    "dress": "waits for the line to come up",
    "lie-in-wait": "keeps its guns ready for a mark",
    "fight-on": "fights on",
    "keep-safe": "keeps out of harm's way",
    "head-off": "heads the enemy off from its objective",
    "stand-ground": "stands its ground, with time on its side",
    "cut-off": "stands, with no way to the enemy",
    "charge": "charges",
    "advance": "moves up to a good place",
    "await": "keeps a good place, and lets the enemy come",
}
_CLOSE, _SHOOT, _MAKE_FOR, _GUARD, _PICK, _WAIT, _DRESS, _LIE_IN_WAIT, _FIGHT_ON = range(
    len(SHARED_INTENTS), len(SHARED_INTENTS) + 9
)
_KEEP_SAFE, _HEAD_OFF, _STAND_GROUND, _CUT_OFF, _CHARGE, _ADVANCE, _AWAIT = range(_FIGHT_ON + 1, len(INTENTS))

_TOO_NEAR = 8.0  # with an enemy within its move and so many inches more, a squad does not wait for the line
_NEAR = 40.0  # inches from the enemy at which a squad begins to pick its places
_LEAD = 13.0  # inches that it may get ahead of the line until then


@rule
def command_side(table: Table, router: Router, field: Field, side: int, doctrine: int) -> None:
    army, clock = table.victory.armies[side], table.victory.clock[0]
    # Nobody waits in the second half of the battle, so that two captains always meet.
    patient = doctrine == CAPTAIN and 2 * clock.turn <= clock.turn_limit
    _read_objectives(table, router, field, side, doctrine == CAPTAIN)
    if doctrine == CAPTAIN:
        scout(table, field, side)
    line, screened = field.staff.outlooks[0].line if patient else 0.0, patient and field.staff.outlooks[0].screened
    for place in range(army.first, army.last):
        number = table.line[place]
        squad, command = table.squads[number], table.commands[number]
        if _is_unaware(table, field, squad) or not takes_orders(table, number):
            continue
        # One gun is worth a whole squad's standing still, but one javelin is not.
        enough = 0.05 if field.troops[squad.origin].rank >= BOW else 0.25
        role = table.duties[number].role
        step = FIGHTS
        if squad.foe == NOBODY:
            step = do_duty(table, router, number, _KEEP_SAFE if role == WARD else _MAKE_FOR)
        if squad.foe != NOBODY:
            give(command, ATTACK, _FIGHT_ON)
            command.squad = squad.foe
        elif step == GOES and role != ESCORT:
            continue
        elif _has_marks(table, field, number, enough if doctrine == CAPTAIN else 0.5):
            mark = best_mark(table, field, number) if doctrine == CAPTAIN else NOBODY
            give(command, HOLD if mark == NOBODY else SHOOT, _SHOOT)
            command.squad = mark
        elif step != FIGHTS:
            if step == STAYS and role == PLANNED:
                stand_facing(table, number, table.duties[number].intent)
            elif step == STAYS:
                give(command, HOLD, _KEEP_SAFE if role == WARD else _GUARD)
        elif squad.nearest == NOBODY:
            give(command, HOLD, _WAIT)
        elif doctrine == CAPTAIN and _lets_them_come(table, field, number):
            give(command, HOLD, _STAND_GROUND)
        elif patient and _manoeuvres(table, router, field, number):
            continue
        elif line > 0.0 and _is_ahead(field, squad, table.squads[squad.nearest], line):
            give(command, HOLD, _DRESS)
        elif screened and _is_in_place_to_shoot(table, field, squad, table.squads[squad.nearest]):
            give(command, HOLD, _LIE_IN_WAIT)
        else:
            enemy, intent = _choose_enemy(table, router, field, number, doctrine)
            give(command, HOLD if enemy == NOBODY else ATTACK, intent)
            command.squad = enemy


@rule
def _manoeuvres(table: Table, router: Router, field: Field, number: int) -> bool:
    """Near the enemy, take the best of a squad's charges and of the places within its move. False is to march on."""
    squad, command = table.squads[number], table.commands[number]
    near, aim = table.squads[squad.nearest], table.aims[0]
    if aim.has_task or aim.wanted != NOBODY or aim.intruder != NOBODY or apart(squad, near) > _NEAR:
        return False
    size_up(table, field, number)
    enemy, gain = best_charge(table, field, number)
    # Places are judged as the crow flies, so a squad that has an obstacle to go round just marches.
    if enemy == NOBODY and not is_clear(table.land, squad.banner_x, squad.banner_y, near.x, near.y, 0):
        return False
    worth, x, y = best_place(table, field, number)
    if gain > worth:
        give(command, ATTACK, _CHARGE)
        command.squad = enemy
        return True
    if x == squad.banner_x and y == squad.banner_y:
        stand_facing(table, number, _LIE_IN_WAIT if field.staff.reports[number].guns else _AWAIT)
        return worth > -1e18
    give(command, MOVE, _ADVANCE)
    command.facing = facing_of(near.x - x, near.y - y)
    return send(table, router, number, x, y)


@rule
def _is_unaware(table: Table, field: Field, squad: Squad) -> bool:
    return field.warriors[table.roll[squad.first]].unaware


@rule
def _apart(squad: Squad, other: Squad) -> float:
    return length(other.x - squad.x, other.y - squad.y)


@rule
def _is_ahead(field: Field, squad: Squad, enemy: Squad, line: float) -> bool:
    inches = _apart(squad, enemy)
    return (
        inches >= field.troops[enemy.origin].move + _TOO_NEAR
        and inches - field.troops[squad.origin].move < line - _LEAD
    )


@rule
def _is_in_place_to_shoot(table: Table, field: Field, squad: Squad, enemy: Squad) -> bool:
    """Whether it has guns, the range, and sight of the enemy: behind a wall it would wait out the battle."""
    troop, leader = field.troops[squad.origin], table.bases[table.roll[squad.first]]
    if troop.rank < BOW or enemy.unseen or _apart(squad, enemy) >= troop.range + 1.0:
        return False
    for place in range(enemy.first, enemy.first + enemy.count):
        if can_see(table.land, table.victory.clock[0].visibility, leader, table.bases[table.roll[place]]):
            return True
    return False


@rule
def _has_marks(table: Table, field: Field, number: int, share: float) -> bool:
    """Whether at least that share of a squad could shoot now."""
    squad, marks = table.squads[number], 0
    for place in range(squad.first, squad.first + squad.count):
        if field.troops[table.bases[table.roll[place]].origin].rank > 0:
            marks += 0 if choose_mark(table, field, table.roll[place], NOBODY, NOBODY) == NOBODY else 1
    return marks >= share * squad.count


@rule
def _read_objectives(table: Table, router: Router, field: Field, side: int, wary: bool) -> None:
    for place in range(table.victory.armies[1].last):
        squad, duty = table.squads[table.line[place]], table.duties[table.line[place]]
        troop = field.troops[squad.origin]
        duty.pace = duty.dash = pace_of(table, field, squad) if len(table.victory.loads) > 0 else troop.move
        duty.shot = troop.range if troop.rank > 0 else 0.0
        duty.obeys = not _is_unaware(table, field, squad) and takes_orders(table, table.line[place])
    assign_duties(table, router, side, wary)


@rule
def _choose_enemy(table: Table, router: Router, field: Field, number: int, doctrine: int) -> tuple[int, int]:
    """The enemy to attack and the intent: one within a move, or else one that decides the battle."""
    squad, aim = table.squads[number], table.aims[0]
    enemy, intent = best_match(table, field, number) if doctrine == CAPTAIN else weakest_near(table, number), _PICK
    near, move = table.squads[squad.nearest], field.troops[squad.origin].move
    unpressed = _apart(squad, near) - squad.extent - near.extent >= move
    for decisive in (aim.wanted, aim.intruder):
        if decisive != NOBODY:
            if unpressed or apart(squad, table.squads[decisive]) < move:
                enemy, intent = decisive, _MAKE_FOR if decisive == aim.wanted else _HEAD_OFF
    reachable = enemy_in_reach(table, router, number, enemy)
    if reachable == NOBODY and field.troops[squad.origin].rank < BOW:
        return NOBODY, _CUT_OFF
    enemy = enemy if reachable == NOBODY else reachable
    return enemy, _CLOSE if enemy == squad.nearest and intent == _PICK else intent


@rule
def _lets_them_come(table: Table, field: Field, number: int) -> bool:
    """A side that wins by the clock stands, until an enemy is near enough to charge or could shoot it down."""
    squad, aim = table.squads[number], table.aims[0]
    if not aim.defends or aim.intruder != NOBODY:
        return False
    enemy, theirs = table.squads[squad.nearest], table.duties[squad.nearest]
    reach = max(field.troops[squad.origin].move, theirs.dash, theirs.shot)
    return enemy.foe == NOBODY and apart(squad, enemy) > reach
