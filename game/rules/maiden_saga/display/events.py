"""The events of a battle. Each function does nothing when nobody is listening."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from game.core.events import Cue, Effect, Track
from game.core.forecast import Term
from game.core.words.phrasebook import PHRASES, Phrasebook, listed
from game.core.words.summary import HALT, INTENT
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.state import Fight, Lot, Party
from game.table.missions.events import Doer, mission_events
from game.table.missions.scoresheet import Scoresheet

DEPLOYMENT, ORDERS, SHOOTING, MOVEMENT, FIGHTS = "Deployment", "Orders", "Shooting", "Movement", "Fights"
PHASES = (ORDERS, SHOOTING, MOVEMENT, FIGHTS)

Prize = Literal["place", "life"]
Cause = Literal["dice", "potion", "insult"]

_PHRASES = Phrasebook(__file__)


class Blow(NamedTuple):
    """What a throw came to."""

    dice: tuple[int, ...]
    terms: tuple[Term, ...]
    verdict: str
    effect: Effect
    combat: int
    constitution: int
    expected: float


def _tell(field: Field, kind: str, band: int, names: Mapping[str, object], variant: str = "", **facts: Any) -> None:
    """Add an event whose actor is a band."""
    if field.log is not None:
        names, side = {"actor": field.bands[band].name, **names}, field.bands[band].side
        field.log.append(_PHRASES.event(kind, names, variant, phase=field.phase, side=side, actor=band, **facts))


def _tell_of(field: Field, kind: str, member: int, variant: str = "", target: str = "", **facts: Any) -> None:
    """The same, of one character in a band."""
    _tell(
        field,
        kind,
        field.fighters[member].band,
        {"actor": field.roles[member].name, "target": target},
        variant,
        **facts,
    )


def _beat(field: Field) -> int:
    """A cue, unless a move's, has a beat to itself."""
    return len(field.log or ()) + 1


def _note(field: Field, falls: tuple[int, ...] = (), badges: tuple[tuple[int, str], ...] = ()) -> Cue:
    return Cue("note", _beat(field), falls=falls, badges=badges)


def party_name(field: Field, party: Party) -> str:
    """The bands that have someone in the line."""
    bands = dict.fromkeys(field.fighters[member].band for member in party.line)
    return listed([field.bands[band].name for band in bands])


def throw(field: Field, thrower: int, target: int, foe: Party, blow: Blow, shot: bool) -> None:
    """Tell of a throw before it is taken from the enemy's pools."""
    band, role = field.fighters[thrower].band, field.roles[thrower]
    names = {"actor": role.name, "target": party_name(field, foe), "deft": role.character.deft, "verdict": blow.verdict}
    numbers = {"combat": blow.combat, "constitution": blow.constitution}
    numbers |= {"combat_left": foe.combat - blow.combat, "constitution_left": foe.constitution - blow.constitution}
    flight = (field.bands[band].at, field.bands[target].at) if shot else ()
    heavy = shot and role.arms.heavy_range > 0
    _tell(
        field,
        "shot" if shot else "throw",
        band,
        names,
        target=target,
        dice=blow.dice,
        terms=(blow.terms[0], *(term for term in blow.terms[1:] if term.value)),
        weapon=role.character.armament
        if heavy
        else field.arms(thrower).missile
        if shot
        else field.arms(thrower).weapon,
        effect=blow.effect,
        numbers=numbers,
        losses=blow.constitution,
        expected=blow.expected,
        cue=Cue("blast" if heavy else "shot" if shot else "strike", _beat(field), flight=flight),
    )


def pools(field: Field, fight: Fight, newcomers: Sequence[int]) -> None:
    if field.log is None:
        return
    own, foe = fight[field.position.side], fight[1 - field.position.side]
    names = {"own": party_name(field, own), "foe": party_name(field, foe)}
    numbers = {"combat": own.combat, "constitution": own.constitution}
    numbers |= {"foe_combat": foe.combat, "foe_constitution": foe.constitution}
    if len(newcomers) == len(own.line) + len(foe.line):
        _tell(field, "fight", own.bands[0], names, numbers=numbers)
    else:
        names["names"], numbers["figures"] = listed([field.roles[member].name for member in newcomers]), len(newcomers)
        _tell(field, "relief", field.fighters[newcomers[0]].band, names, numbers=numbers, cue=_note(field))


def loss(field: Field, band: int, members: Sequence[int], fate: Lot) -> None:
    if field.log is None or fate == "escaped":
        return
    dead, whole = fate == "dead", len(members) == len(field.bands[band].members) > 1
    who = field.bands[band].name if whole else listed([field.roles[member].name for member in members])
    names, numbers = (
        {"names": who, "whole": whole, "fate": fate},
        {"figures": len(members), "dead": len(members) * dead},
    )
    cue = _note(field, falls=(band,) if dead and field.bands[band].place == "off" else ())
    _tell(field, "loss", band, names, "sunk" if dead and field.afloat(band) else fate, numbers=numbers, cue=cue)


def first_go(field: Field, side: int, dice: tuple[int, ...], wins: bool) -> None:
    if field.log is not None:
        names, place = {"side": field.cast.scenario.sides[side].name}, "first" if wins else "second"
        facts: dict[str, Any] = {"phase": field.phase, "side": side, "dice": dice, "numbers": {"total": sum(dice)}}
        field.log.append(_PHRASES.event("contest", names, place, **facts))


def contest(field: Field, pc: int, dice: tuple[int, ...], prize: Prize) -> None:
    _tell_of(field, "contest", pc, prize, dice=dice, numbers={"total": sum(dice)})


def glory(field: Field, pc: int, change: int) -> None:
    if field.log is None:
        return
    numbers = {"amount": abs(change), "glory": field.fighters[pc].glory}
    _tell_of(field, "glory", pc, "lost" * (change <= 0), numbers=numbers, cue=_note(field))


def spoil(field: Field, member: int, weapon: str) -> None:
    _tell_of(field, "spoil", member, weapon=weapon, cue=_note(field))


def rage(field: Field, member: int, cause: Cause) -> None:
    fighter = field.fighters[member]
    target, cue = (
        "" if fighter.quarry is None else field.bands[fighter.quarry].name,
        _note(field, badges=((fighter.band, "berserk"),)),
    )
    _tell_of(field, "rage", member, cause, target, numbers={"points": field.points(member)}, cue=cue)


def insult(field: Field, band: int, berserker: int, dice: tuple[int, ...], rages: bool) -> None:
    names, target = {"target": field.roles[berserker].name}, field.fighters[berserker].band
    _tell(field, "insult", band, names, "stung" * rages, target=target, dice=dice, cue=_note(field))


def intent(field: Field, band: int, meant: str) -> None:
    """What the computer means by an order to a delegated band."""
    if meant and field.log is not None:
        names, side = {"squad": field.bands[band].name, "meant": meant}, field.bands[band].side
        field.log.append(PHRASES.event(INTENT, names, phase=field.phase, side=side, actor=band))


def move(field: Field, band: int, track: Track, inches: float) -> None:
    _tell(field, "move", band, {}, numbers={"inches": round(inches, 3)}, cue=Cue("move", tracks=(track,)))


def halt(field: Field, band: int, why: str) -> None:
    """Why a band does not get on with its order, in the words of its preview."""
    _tell(field, HALT, band, {"why": why.rstrip(".")}, cue=_note(field))


def arrival(field: Field, band: int) -> None:
    _tell(field, "arrival", band, {}, cue=_note(field))


def missions(field: Field, before: Scoresheet, escaped: Sequence[int]) -> None:
    def doer(member: int) -> Doer:
        band = field.fighters[member].band
        return Doer(band, field.bands[band].name, field.bands[band].side)

    if field.log is not None:
        field.log += mission_events(field.cast.scenario, before, field.position.sheet, escaped, doer, field.phase)


def parting(field: Field, band: int, left: str) -> None:
    _tell(field, "parting", band, {"band": left})


def roll_of_glory(field: Field) -> None:
    """Each PC's Glory and fate, at the end of the battle (M10)."""
    if field.log is None:
        return
    for role, fighter in zip(field.roles, field.fighters, strict=True):
        if role.character.pc:
            names = {"actor": role.name, "fate": "" if fighter.fate == "standing" else fighter.fate}
            _tell(field, "renown", fighter.band, names, numbers={"glory": fighter.glory})
