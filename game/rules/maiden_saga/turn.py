"""The turn: each side in its go gives orders, shoots, moves, and throws once in every fight (M15)."""

from game.rules.maiden_saga import briefs, commands, judging, marching
from game.rules.maiden_saga.combat import blows, fights, flight, rage, shooting
from game.rules.maiden_saga.combat.throws import DICE, MOST_TIES
from game.rules.maiden_saga.display import events
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.opening import origin_of, placeable
from game.rules.maiden_saga.state import Nerve, Throw
from game.rules.maiden_saga.tactics import doctrines

_STANDING: dict[str, Nerve] = {"stand-always": "stand", "stand-wary": "wary"}


def deploy(field: Field, side: int) -> None:
    """Ask the first side from this one on that has bands to place. With none, begin the first turn."""
    field.phase = events.DEPLOYMENT
    for deployer in range(side, 2):
        if placeable(field, deployer):
            field.position.side = deployer
            return
    field.position.first = _first_side(field)
    _begin_turn(field)


def _first_side(field: Field) -> int:
    """The side that the scenario names, or else the one with the higher total of six dice (M17)."""
    if field.cast.first_go is not None:
        return field.cast.first_go
    for _ in range(MOST_TIES):
        throws = [field.roll(DICE, side, "first go") for side in range(2)]
        totals = [sum(dice) for dice in throws]
        for side, dice in enumerate(throws):
            events.first_go(field, side, dice, totals[side] > totals[1 - side])
        if totals[0] != totals[1]:
            break
    return int(totals[1] > totals[0])


def _begin_turn(field: Field) -> None:
    position = field.position
    position.turn += 1
    position.side = position.first
    _bring_on(field)
    _regroup_and_judge(field)
    judging.open_turn(field)
    briefs.open_turn(field)
    position.figure_turns += sum([field.musters[band].figures for band in field.layout.bases])
    _begin_go(field)


def _bring_on(field: Field) -> None:
    if not (due := [number for number, band in field.bands.items() if band.place == "due"]):
        return
    turn = field.position.turn
    first = field.dice.first_to_arrive(turn)
    for number in sorted(due, key=lambda number: field.bands[number].side != first):
        band, comes = field.bands[number], field.dice.brings(turn, *origin_of(field, number))
        # With no room anywhere near, it waits for the next turn.
        if comes and (spot := field.ruler.free_spot(field.disc(number), field.others(number))):
            band.at, band.place = (float(spot[0]), float(spot[1])), "on"
            field.moved(number)
            events.arrival(field, number)


def _begin_go(field: Field) -> None:
    field.position.stage, field.position.acted, field.position.ordered = "orders", (), ()
    for band in field.on_table(field.position.side):
        commands.review(field, band)


def close_orders(field: Field) -> None:
    """Carry out the side's orders, and run on to the next decision."""
    _open_fire(field)
    run_on(field)


def _open_fire(field: Field) -> None:
    """Let the computer order its bands, give the insults, and list the shots."""
    position, bands = field.position, field.on_table(field.position.side)
    field.phase = events.SHOOTING
    if delegated := [band for band in bands if field.bands[band].delegated]:
        for order in doctrines.orders(field, "captain", delegated):
            if order.squad is not None:
                commands.give(field, order.squad, order)
                field.bands[order.squad].delegated = True
                events.intent(field, order.squad, order.intent)
    volleys: list[tuple[tuple[int, ...], int]] = []
    exchanges: dict[int, tuple[int, ...]] = {}
    for band in bands:
        commands.review(field, band)
        unit = field.bands[band]
        if unit.task == "insult" and unit.target is not None:
            if not rage.insult_bar(field, band, unit.target):
                rage.insult(field, band, unit.target)
            unit.hold()
        elif (target := commands.mark(field, band)) is not None:
            if shooting.free_throws(field, band, target):
                volleys.append(((band,), target))
            else:
                exchanges[target] = (*exchanges.get(target, ()), band)
            position.acted += (band,)
    position.stage = "shooting"
    position.volleys = (*volleys, *((shooters, target) for target, shooters in exchanges.items()))


def next_throw(field: Field) -> Throw | None:
    """The throw that this stage makes next, if it has one left."""
    position = field.position
    if position.stage in ("shooting", "contact"):
        for bands, target in position.volleys:
            if field.bands[target].place == "on" and (throw := shooting.aim(field, bands, target)):
                return throw
    elif position.stage == "fights":
        acted = set(position.acted)
        for fight in position.fights:
            if acted.isdisjoint(fight[position.side].bands):
                return blows.in_fight(field, fight, position.side)
    return None


def run_on(field: Field, throw: Throw | None = None) -> None:
    """Play until somebody has a choice, the next turn begins, or the battle ends. `throw` is the next, if known."""
    position, turn = field.position, field.position.turn
    while not position.outcome and position.turn == turn:
        field.phase = events.SHOOTING if position.stage == "shooting" else events.FIGHTS
        if position.stage == "orders":
            if commands.has_choice(field, position.side):
                return
            _open_fire(field)
        elif throw := throw or next_throw(field):
            pc = flight.waverer(field, throw)
            if pc is None:
                _make(field, throw)
            elif is_asked(field, pc):
                field.asked = pc, throw
                return
            else:
                _answer(field, pc, _runs_unasked(field, pc, throw))
            throw = None
        elif position.stage == "shooting":
            _move(field)
        elif position.stage == "contact":
            _come_to_blows(field)
        else:
            _end_go(field)


def is_asked(field: Field, pc: int) -> bool:
    """Whether a PC's player is to be asked, having left no standing answer."""
    return field.fighters[pc].nerve == "ask" and not field.bands[field.fighters[pc].band].delegated


def _runs_unasked(field: Field, pc: int, throw: Throw) -> bool:
    if field.fighters[pc].nerve == "wary":
        return flight.is_deadly(field, throw)
    return doctrines.stand_or_run(field, pc, throw).verb == "run"


def reply(field: Field, pc: int, throw: Throw, verb: str) -> None:
    """Take a player's answer for a PC, and run on. A standing answer meets this throw as it will all the rest."""
    if verb in _STANDING:
        field.fighters[pc].nerve = _STANDING[verb]
    else:
        _answer(field, pc, verb == "run")
    run_on(field, None if verb == "run" else throw)


def _answer(field: Field, pc: int, runs: bool) -> None:
    """A PC stands to face the next throw, or runs from it."""
    if runs:
        flight.run(field, pc)
        fights.regroup(field)
        judging.judge(field)
    else:
        field.position.stood += (pc,)


def _make(field: Field, throw: Throw) -> None:
    position, bands, side = field.position, throw.foe.bands, field.roles[throw.thrower].side
    foes = [field.musters[band] for band in bands]
    for band in throw.foe.bands if throw.shot else (*throw.own.bands, *throw.foe.bands):
        field.bands[band].blooded = True
    position.provoked = (
        position.provoked[0] or side == 1 or not throw.shot,
        position.provoked[1] or side == 0 or not throw.shot,
    )
    position.stood = ()
    if throw.shot:
        position.volleys = position.volleys[position.volleys.index((throw.own.bands, throw.target)) + 1 :]
        shooting.shoot(field, throw)
    else:
        position.acted += throw.own.bands
        if position.sheet.errands:
            position.fought = tuple(dict.fromkeys((*position.fought, *throw.own.bands, *bands)))
        blows.strike(field, throw)
    if foes != [field.musters[band] for band in bands]:
        field.fighters[throw.thrower].kills += sum([field.musters[foe.band].slain - foe.slain for foe in foes])
        fights.regroup(field)
        judging.judge(field)
        _drop_spent_orders(field, throw)


def _drop_spent_orders(field: Field, throw: Throw) -> None:
    """A band that has lost its last missiles has no order to shoot."""
    for band in throw.foe.bands:
        if field.bands[band].task == "shoot" and not shooting.reach(field, band):
            commands.review(field, band)


def _move(field: Field) -> None:
    position, bands = field.position, field.on_table(field.position.side)
    field.phase = events.MOVEMENT
    for band in bands:
        commands.review(field, band)
    acted = set(position.acted)
    movers = [band for band in marching.in_order(field) if band not in acted]
    for band in movers:
        marching.march(field, band)
    for band in set(bands).difference(movers):
        field.bands[band].filed = 0.0
    pairs = [pair for met in field.contacts() for pair in (met, met[::-1]) if not field.fight_of(pair[0])]
    volleys = [((band,), target) for band, target in pairs for _ in range(shooting.owed(field, band, target))]
    position.stage, position.volleys, position.stood, position.ordered = "contact", tuple(volleys), (), ()
    # Shooters who charge have had their throw of this go, so that the answer comes after the third.
    position.acted = tuple(dict.fromkeys(band for (band,), _ in volleys if band in bands))


def _come_to_blows(field: Field) -> None:
    position = field.position
    position.stage, position.volleys, position.stood = "fights", (), ()
    _regroup_and_judge(field)


def _regroup_and_judge(field: Field) -> None:
    """Sharing out a pool, for someone to step in, can kill, and so end the battle."""
    if not field.stirred:
        return
    musters = field.musters.copy()
    fights.regroup(field)
    if field.musters != musters:
        judging.judge(field)


def _end_go(field: Field) -> None:
    position = field.position
    position.stood = ()
    for band in field.on_table(position.side):
        field.bands[band].pinned_by = ()
    if position.side == position.first:
        position.side = 1 - position.side
        _begin_go(field)
        return
    judging.judge(field, ended=True)
    if not position.outcome:
        _begin_turn(field)
