"""The computer's doctrines."""

from game.rules.barsoom.combat import kills_on
from game.rules.barsoom.state import Field
from game.rules.barsoom.targets import choose_mark, pace_of
from game.table.commands import enemy_in_reach, give
from game.table.compass import length
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.lookout import can_see
from game.table.morale.ladder import step_of
from game.table.morale.pursuit import takes_orders
from game.table.morale.state import BROKEN, SHAKEN, STEADY
from game.table.objectives.intents import SHARED_INTENTS
from game.table.objectives.posts import do_duty
from game.table.objectives.refuge import FIGHTS, GOES, STAYS, stand_facing
from game.table.objectives.squads import assign_duties
from game.table.objectives.steadying import weakest_near
from game.table.pieces import ATTACK, ESCORT, HOLD, NOBODY, PLANNED, RUNNER, WARD, Squad, Table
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
}
_CLOSE, _SHOOT, _MAKE_FOR, _GUARD, _PICK, _WAIT, _DRESS, _LIE_IN_WAIT, _FIGHT_ON = range(
    len(SHARED_INTENTS), len(SHARED_INTENTS) + 9
)
_KEEP_SAFE, _HEAD_OFF, _STAND_GROUND, _CUT_OFF = range(_FIGHT_ON + 1, len(INTENTS))

# The captain's judgement, in inches.
_AHEAD = 7.0  # how far before the line a squad may get
_TOO_NEAR = 8.0  # with an enemy within its move and this much more, a squad charges rather than wait to be charged
_A_PIP = 1.3  # the detour that is worth one more on its own die, or one less on the enemy's
_A_GUN = 5.0  # and that which is worth making for each rank of the enemy's gun
_WAVERING, _FLEEING = 6.0, -100.0  # and for an enemy that is shaken, or broken

_BOW, _RIFLE = 2, 4  # ranks in the code of arms


@rule
def command_side(table: Table, router: Router, field: Field, side: int, doctrine: int) -> None:
    army, clock = table.victory.armies[side], table.victory.clock[0]
    # Nobody waits in the second half of the battle, so that two captains always meet.
    patient = doctrine == CAPTAIN and 2 * clock.turn <= clock.turn_limit
    _read_objectives(table, router, field, side, doctrine == CAPTAIN)
    line = _line(table, field, side) if patient else 0.0
    screened = patient and _has_swords(table, field, side)
    for place in range(army.first, army.last):
        number = table.line[place]
        squad, command = table.squads[number], table.commands[number]
        if _is_unaware(table, field, squad) or not takes_orders(table, number):
            continue
        # One gun is worth a whole squad's standing still, but one javelin is not.
        enough = 0.05 if field.troops[squad.origin].rank >= _BOW else 0.25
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
            give(command, HOLD, _SHOOT)
        elif step != FIGHTS:
            if step == STAYS and role == PLANNED:
                stand_facing(table, number, table.duties[number].intent)
            elif step == STAYS:
                give(command, HOLD, _KEEP_SAFE if role == WARD else _GUARD)
        elif squad.nearest == NOBODY:
            give(command, HOLD, _WAIT)
        elif doctrine == CAPTAIN and _lets_them_come(table, field, number):
            give(command, HOLD, _STAND_GROUND)
        elif line > 0.0 and _is_ahead(field, squad, table.squads[squad.nearest], line):
            give(command, HOLD, _DRESS)
        elif screened and _is_in_place_to_shoot(table, field, squad, table.squads[squad.nearest]):
            give(command, HOLD, _LIE_IN_WAIT)
        else:
            enemy, intent = _choose_enemy(table, router, field, number, doctrine)
            give(command, HOLD if enemy == NOBODY else ATTACK, intent)
            command.squad = enemy


@rule
def _is_unaware(table: Table, field: Field, squad: Squad) -> bool:
    return field.warriors[table.roll[squad.first]].unaware


@rule
def _apart(squad: Squad, other: Squad) -> float:
    return length(other.x - squad.x, other.y - squad.y)


@rule
def _line(table: Table, field: Field, side: int) -> float:
    """How far from the enemy its fighters would be after a move, on average; 0 if there is no line to keep."""
    army, inches, fighters = table.victory.armies[side], 0.0, 0
    if table.aims[0].has_task or table.aims[0].intruder != NOBODY:
        return 0.0
    for place in range(army.first, army.last):
        squad = table.squads[table.line[place]]
        troop = field.troops[squad.origin]
        if squad.nearest == NOBODY or squad.foe != NOBODY:
            return 0.0
        if (
            troop.rank < _RIFLE
            and table.duties[table.line[place]].obeys
            and table.duties[table.line[place]].role < RUNNER
        ):
            inches += squad.count * (_apart(squad, table.squads[squad.nearest]) - troop.move)
            fighters += squad.count
    return inches / max(fighters, 1)


@rule
def _is_ahead(field: Field, squad: Squad, enemy: Squad, line: float) -> bool:
    inches = _apart(squad, enemy)
    return (
        inches >= field.troops[enemy.origin].move + _TOO_NEAR
        and inches - field.troops[squad.origin].move < line - _AHEAD
    )


@rule
def _has_swords(table: Table, field: Field, side: int) -> bool:
    """Whether it has a squad to start the fight, and so free its guns from the code of arms."""
    army = table.victory.armies[side]
    for place in range(army.first, army.last):
        squad = table.squads[table.line[place]]
        if field.troops[squad.origin].rank < _BOW and not _is_unaware(table, field, squad):
            return True
    return False


@rule
def _is_in_place_to_shoot(table: Table, field: Field, squad: Squad, enemy: Squad) -> bool:
    """Whether it has guns, the range, and sight of the enemy: behind a wall it would wait out the battle."""
    troop, leader = field.troops[squad.origin], table.bases[table.roll[squad.first]]
    if troop.rank < _BOW or enemy.unseen or _apart(squad, enemy) >= troop.range + 1.0:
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
    enemy, intent = _best_match(table, field, number) if doctrine == CAPTAIN else weakest_near(table, number), _PICK
    near, move = table.squads[squad.nearest], field.troops[squad.origin].move
    unpressed = _apart(squad, near) - squad.extent - near.extent >= move
    for decisive in (aim.wanted, aim.intruder):
        if decisive != NOBODY:
            if unpressed or apart(squad, table.squads[decisive]) < move:
                enemy, intent = decisive, _MAKE_FOR if decisive == aim.wanted else _HEAD_OFF
    reachable = enemy_in_reach(table, router, number, enemy)
    if reachable == NOBODY and field.troops[squad.origin].rank < _BOW:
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


@rule
def _best_match(table: Table, field: Field, number: int) -> int:
    """The enemy squad with the best mix of nearness, a good match on the table, and guns to silence."""
    squad = table.squads[number]
    troop, enemies = field.troops[squad.origin], table.victory.armies[1 - squad.side]
    choice, best = NOBODY, -1e18
    for place in range(enemies.first, enemies.last):
        enemy = table.squads[table.line[place]]
        theirs = field.troops[enemy.origin]
        pips = kills_on(field, theirs, troop) - kills_on(field, troop, theirs)
        score = _A_PIP * pips + _A_GUN * theirs.rank - _apart(squad, enemy)
        step = step_of(table, enemy) if len(table.nerves) > 0 else STEADY
        score += _WAVERING if step == SHAKEN else _FLEEING if step == BROKEN else 0.0
        if score > best:
            choice, best = table.line[place], score
    return choice
