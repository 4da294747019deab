"""The events of a battle. Each function does nothing when nobody is listening."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from game.core.events import Cue, Event, Track
from game.core.forecast import Term
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.position import Fight, Lot, Party

DEPLOYMENT, ORDERS, SHOOTING, MOVEMENT, FIGHTS = "Deployment", "Orders", "Shooting", "Movement", "Fights"
PHASES = (ORDERS, SHOOTING, MOVEMENT, FIGHTS)

_FATES = {
    "dead": ("is dead", "are dead", "M8"),
    "beaten": ("is beaten, and leaves the field", "are beaten, and leave the field", "M4"),
    "fled": ("runs", "run", "M7"),
    "removed": ("is taken off", "are taken off", ""),
}


class Blow(NamedTuple):
    """What a throw came to."""

    dice: tuple[int, ...]
    terms: tuple[Term, ...]
    result: str
    combat: int
    constitution: int
    expected: float


def tell(field: Field, kind: str, text: str, band: int | None = None, cue: Cue | None = None, **more: Any) -> None:
    """Add an event whose actor is a band. Its cue, unless a move's, has a beat to itself."""
    if field.log is None:
        return
    if band is not None:
        more.setdefault("side", field.bands[band].side)
    field.log.append(Event(kind, text, field.phase, actor=band, cue=cue, **more))


def _beat(field: Field) -> int:
    return len(field.log or ()) + 1


def _note(field: Field, falls: tuple[int, ...] = (), badges: tuple[tuple[int, str], ...] = ()) -> Cue:
    return Cue("note", _beat(field), falls=falls, badges=badges)


def listed(words: Sequence[str]) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"


def party_name(field: Field, party: Party) -> str:
    """The bands that have someone in the line."""
    bands = dict.fromkeys(field.fighters[member].band for member in party.line)
    return listed([field.bands[band].name for band in bands])


def throw(field: Field, thrower: int, target: int, foe: Party, blow: Blow, shot: bool) -> None:
    """Tell of a throw before it is taken from the enemy's pools."""
    band, role = field.fighters[thrower].band, field.roles[thrower]
    left = f"{foe.combat - blow.combat} Combat and {foe.constitution - blow.constitution} Constitution"
    text = (
        f"{role.name} {'shoots' if shot else 'throws'} at {party_name(field, foe)}{', deftly' * role.character.deft}: "
        f"it takes {blow.combat} Combat and {blow.constitution} Constitution, leaving {left}."
    )
    flight = (field.bands[band].at, field.bands[target].at) if shot else ()
    heavy = shot and role.arms.heavy_range > 0
    cue = Cue("blast" if heavy else "shot" if shot else "strike", _beat(field), flight=flight)
    tell(
        field, "shot" if shot else "throw", text, band, cue, target=target, dice=blow.dice, result=blow.result,
        terms=(blow.terms[0], *(term for term in blow.terms[1:] if term.value)), rule="M11" if shot else "M2",
        losses=blow.constitution, expected=blow.expected,
    )  # fmt: skip


def pools(field: Field, fight: Fight, newcomers: Sequence[int]) -> None:
    if field.log is None:
        return
    side = field.position.side
    own, foe = (f"{party_name(field, p)} ({p.combat}/{p.constitution})" for p in (fight[side], fight[1 - side]))
    band = field.fighters[newcomers[0]].band
    if len(newcomers) == len(fight[0].line) + len(fight[1].line):
        text = f"A fight begins: {own} against {foe}, in Combat/Constitution."
        tell(field, "fight", text, fight[side].bands[0], rule="M1", headline=True)
    else:
        names = listed([field.roles[member].name for member in newcomers])
        text = f"{names} step{'s' * (len(newcomers) == 1)} in: it is now {own} against {foe}."
        tell(field, "relief", text, band, _note(field), rule="M12", result=f"{len(newcomers)} in", headline=True)


def loss(field: Field, band: int, members: Sequence[int], fate: Lot) -> None:
    if field.log is None:
        return
    one, several, rule = _FATES[fate]
    if fate == "dead" and field.afloat(band):
        one = "is sunk"
    whole = len(members) == len(field.bands[band].members) > 1
    names = f"All of {field.bands[band].name}" if whole else listed([field.roles[m].name for m in members])
    cue = _note(field, falls=(band,) if fate == "dead" and field.bands[band].place == "off" else ())
    text = f"{names} {one if len(members) == 1 else several}."
    tell(field, "loss", text, band, cue, rule=rule, result=f"{len(members)} {fate}", headline=True)


def contest(field: Field, pc: int, dice: tuple[int, ...], prize: str, rule: str) -> None:
    text = f"{field.roles[pc].name} throws {sum(dice)} for {prize}."
    tell(field, "contest", text, field.fighters[pc].band, dice=dice, rule=rule, result=str(sum(dice)))


def glory(field: Field, pc: int, change: int) -> None:
    fighter = field.fighters[pc]
    text = f"{field.roles[pc].name} {'wins' if change > 0 else 'loses'} {abs(change)} Glory, and has {fighter.glory}."
    tell(field, "glory", text, fighter.band, _note(field), rule="M10", result=f"{change:+} Glory", headline=True)


def spoil(field: Field, member: int, weapon: str) -> None:
    text = f"{field.roles[member].name} takes a dead enemy's {weapon}."
    tell(field, "spoil", text, field.fighters[member].band, _note(field), rule="M16", result=weapon, headline=True)


def rage(field: Field, member: int, cause: str) -> None:
    band = field.fighters[member].band
    text = f"{field.roles[member].name} {cause}: {field.points(member)} Combat Points."
    tell(field, "rage", text, band, _note(field, badges=((band, "berserk"),)), rule="M9", result="rage", headline=True)


def insult(field: Field, band: int, berserker: int, dice: tuple[int, ...], rages: bool) -> None:
    name = field.roles[berserker].name
    text = f"{field.bands[band].name} insults {name}, who {'loses all restraint' if rages else 'shrugs it off'}."
    target, result = field.fighters[berserker].band, "stung" if rages else "ignored"
    tell(field, "insult", text, band, _note(field), target=target, dice=dice, rule="M9", result=result, headline=True)


def intent(field: Field, band: int, meant: str) -> None:
    """What the computer means by an order to a delegated band."""
    if meant:
        tell(field, "intent", f"{field.bands[band].name}: {meant}", band)


def move(field: Field, band: int, track: Track, inches: float) -> None:
    text = f'{field.bands[band].name} moves {inches:.1f}".'
    tell(field, "move", text, band, Cue("move", tracks=(track,)), rule="M15")


def halt(field: Field, band: int, why: str) -> None:
    """Why a band does not get on with its order."""
    text = f"{field.bands[band].name}: {why.rstrip('.')}."
    tell(field, "halt", text, band, _note(field), rule="M15", result="waits")


def arrival(field: Field, band: int) -> None:
    text = f"{field.bands[band].name} arrives."
    tell(field, "arrival", text, band, _note(field), rule="T15", result="arrives", headline=True)


def roll_of_glory(field: Field) -> None:
    """Each PC's Glory and fate, at the end of the battle (M10)."""
    for role, fighter in zip(field.roles, field.fighters, strict=True):
        if role.character.pc:
            fate = "" if fighter.fate == "standing" else f" ({fighter.fate})"
            text = f"{role.name}{fate} ends the battle with {fighter.glory} Glory."
            tell(field, "renown", text, fighter.band, rule="M10", headline=True)
