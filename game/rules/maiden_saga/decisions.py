"""The questions that a battle asks: where to deploy, what to order, and whether a PC stands or runs."""

from dataclasses import replace

from game.core.keys import Key
from game.core.orders import CONCEDE, DONE, UMPIRE_VERBS, Decision, Verb
from game.rules.maiden_saga import commands, turn
from game.rules.maiden_saga.combat import blows, flight
from game.rules.maiden_saga.display import events, forecasts
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.opening import placeable
from game.rules.maiden_saga.state import Fight, Throw
from game.table.plans.briefing import PLAN

_ANSWER = Key(
    "flight", "ask", f"Ask before each throw; always stand; or run from a {flight.WARY:.0%} chance of death.",
    ("ask", "stand", "wary"),
)  # fmt: skip

_TO_BANDS = (
    Verb("move", "Move", "Go there, over as many turns as it takes.", "M", path=12, facing=True),
    Verb("shoot", "Shoot", "Come into range, and shoot every turn.", "S", aims=("enemy",)),
    Verb("attack", "Attack", "Close with an enemy. Whoever makes contact throws first.", "A", aims=("enemy",)),
    Verb("hold", "Hold", "Stand, and shoot at the nearest enemy if able.", "H"),
    Verb("insult", "Insult", "Goad a berserker near by into attacking this band.", aims=("enemy",)),
    Verb("drink", "Drink potion", "Rage, with four times the Power, until the next fight is won.", "Q"),
    Verb("break-away", "Break away", "The band's PCs leave it, as a band of their own."),
    Verb("run", "PCs run", "The band's PCs leave the battle now, alive.", "R"),
    Verb("standing", "Stand or run", "What the band's PCs do before each enemy throw.", "N", options=(_ANSWER,)),
    Verb("delegate", "Delegate", "Let the computer command this band.", "D", options=(PLAN,)),
    Verb("command", "Take command", "Take this band back from the computer."),
)
_END_GO = Verb(DONE, "End go", "Shoot, move, and throw in every fight.", ends=True)


def pending(field: Field) -> Decision:
    position = field.position
    if position.stage == "deploy":
        return _deployment(field)
    if position.stage == "orders":
        return _orders(field)
    asked = question(field)
    assert asked, "the battle is over"
    return _flight(field, *asked)


def question(field: Field) -> tuple[int, Throw] | None:
    """The PC who is being asked to stand or run, and the throw that he faces."""
    if field.asked:
        return field.asked
    throw = turn.next_throw(field)
    pc = flight.waverer(field, throw) if throw else None
    return None if throw is None or pc is None else (pc, throw)


def decider(field: Field) -> int:
    """Whose decision it is. A PC is asked in the enemy's go, or in his own when he charges those who shoot."""
    position = field.position
    if position.stage == "contact" and (asked := question(field)):
        return field.bands[asked[1].target].side
    return position.side if position.stage in ("deploy", "orders") else 1 - position.side


def _deployment(field: Field) -> Decision:
    side = field.position.side
    place = Verb(
        "place", "Place", "Put a band anywhere in your zone.", "M", placeable(field, side), path=1, facing=True
    )
    done = Verb(DONE, "Deploy", "Leave the bands where they stand.", ends=True)
    return Decision(side, "deploy", "Place your bands in your zone.", (place, done, CONCEDE))


def _orders(field: Field) -> Decision:
    side = field.position.side
    bands = field.on_table(side)
    verbs = [replace(verb, squads=tuple(b for b in bands if commands.MAY[verb.name](field, b))) for verb in _TO_BANDS]
    prompt = "Order your bands. They shoot, move and fight when you end your go."
    if not any(commands.is_free(field, band) for band in bands):
        prompt = "No band is free to take orders. End your go to throw."
    throws = tuple(
        forecasts.of_throw(field, blows.in_fight(field, fight, side), _versus(field, fight, side))
        for fight in field.position.fights
    )
    offered = (*(verb for verb in verbs if verb.squads), _END_GO, CONCEDE, *UMPIRE_VERBS)
    return Decision(side, "orders", prompt, offered, forecasts=throws)


def _versus(field: Field, fight: Fight, side: int) -> str:
    return f"{events.party_name(field, fight[side])} at {events.party_name(field, fight[1 - side])}"


def _flight(field: Field, pc: int, throw: Throw) -> Decision:
    role, cost = field.roles[pc], flight.shame(field, pc)
    enemy = events.party_name(field, throw.own)
    verbs = (
        Verb("stand", "Stand", "Face this throw, and be asked again before the next.", "K", ends=True),
        Verb("stand-always", "Always stand", "Fight to the end, and ask no more.", ends=True),
        Verb("stand-wary", "Be wary", f"Ask no more: run from any {flight.WARY:.0%} chance of death.", ends=True),
        Verb("run", "Run", f"Leave the battle alive{f', for {cost} Glory' * bool(cost)}.", "R", ends=True),
        CONCEDE,
    )
    prompt = f"{role.name} faces a {'shot' if throw.shot else 'throw'} from {enemy}. Stand or run?"
    forecast = forecasts.of_throw(field, throw, f"{enemy} at {events.party_name(field, throw.foe)}")
    return Decision(role.side, "flight", prompt, verbs, squad=field.fighters[pc].band, forecasts=(forecast,))
