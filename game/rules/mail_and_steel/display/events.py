"""The events of a battle. Nothing here changes it, and nothing is done when nobody is listening."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from game.core.events import Cue, Track
from game.core.forecast import Term
from game.core.geometry import Point
from game.core.outcome import Outcome
from game.core.view import Overlay
from game.core.words.phrasebook import PHRASES, Phrasebook
from game.core.words.summary import HALT, INTENT
from game.rules.mail_and_steel.agenda import Blow, Check
from game.rules.mail_and_steel.army import Army
from game.rules.mail_and_steel.combat import pools
from game.rules.mail_and_steel.combat.pools import Defence, Harm, Parts, Pool
from game.rules.mail_and_steel.field import Field
from game.rules.mail_and_steel.schema import FACES
from game.table.measuring import Route

NOTE = Cue("note")
NOUNS = {"melee": "attack", "volley": "volley", "spell": "spell", "archer": "archer's shot", "hero": "hero's blow"}
CAUSES = {"shot": "under shot", "spell": "struck by a spell", "contact": "coming to grips", "loss": "after its losses"}
_PHRASES = Phrasebook(__file__)


def count(number: int, noun: str) -> str:
    plural = {"die": "dice", "success": "successes", "hero": "heroes", "parry": "parries"}.get(noun, f"{noun}s")
    return f"{number} {noun if number == 1 else plural}"


def terms(parts: Parts) -> tuple[Term, ...]:
    return tuple(Term(label, value) for label, value in parts if value)


def dice_of(pool: Pool) -> str:
    """A pool with its making, such as `6 dice (Dexterity 4, Archery 2)`."""
    making = ", ".join(f"{label} {value}" for label, value in pool.dice_parts if value)
    return f"{count(pool.dice, 'die')} ({making})"


def _tell(
    field: Field,
    army: Army,
    kind: str,
    names: Mapping[str, object],
    variant: str = "",
    cue: Cue | None = None,
    **facts: Any,
) -> None:
    """Add an event of which `army` is the actor. Each has a beat of its own, since armies act one at a time."""
    if field.log is not None:
        usual: dict[str, Any] = {"phase": field.phase_name, "side": army.side, "actor": army.id, "faces": FACES}
        cue = cue and replace(cue, beat=len(field.log) + 1)
        field.log.append(_PHRASES.event(kind, {"actor": army.name, **names}, variant, cue=cue, **usual | facts))


def deed(field: Field, army: Army, kind: str, other: Army | None = None, shown: bool = True) -> None:
    """Something that an army does with no dice."""
    if field.log is None:
        return
    names = {"formation": army.formation, "other": other and other.name}
    _tell(field, army, kind, names, cue=NOTE if shown else None)


def intent(field: Field, army: Army, meant: str) -> None:
    """What the computer means by an order to a delegated army."""
    if meant and field.log is not None:
        names = {"squad": army.name, "meant": meant}
        field.log.append(PHRASES.event(INTENT, names, phase=field.phase_name, side=army.side, actor=army.id))


def outcome(field: Field, outcome: Outcome) -> None:
    if field.log is not None:
        names = {"outcome": outcome.describe(field.scenario)}
        field.log.append(_PHRASES.event("outcome", names, phase=field.phase_name, side=outcome.winner))


def initiative(field: Field) -> None:
    if field.log is None:
        return
    for army in field.in_order():
        parts = pools.initiative(army)
        roll: dict[str, Any] = {"dice": (army.initiative - pools.total(parts),), "terms": terms(parts)}
        _tell(field, army, "initiative", {}, phase="Initiative", numbers={"initiative": army.initiative}, **roll)
        # They all roll at once.
        field.log[-1] = replace(field.log[-1], cue=NOTE)


def closed_up(field: Field, army: Army, foe: Army, start: Point) -> None:
    """It happens together with the loss that opened the gap."""
    if field.log:
        beat = field.log[-1].cue.beat if field.log[-1].cue else 0
        deed(field, army, "step", foe)
        track = Track(army.id, ((0.0, *start, army.facing), (1.0, *army.at, army.facing)))
        field.log[-1] = replace(field.log[-1], cue=Cue("move", beat, (track,)))


def moved(field: Field, army: Army, way: tuple[Point, ...], inches: float, met: Sequence[Army]) -> None:
    """`way` runs from where it stood to where it now stands."""
    if field.log is not None:
        cue = Cue("move", tracks=(Route(way, 0.0).track(army.id, army.facing),)) if len(way) > 1 else None
        names = {"distance": field.rules.measure(inches), "met": " and ".join(foe.name for foe in met)}
        _tell(field, army, "move", names, "charge" * bool(met), cue, numbers={"inches": round(inches, 3)})


def halt(field: Field, army: Army, why: str) -> None:
    """Why an army does not get on with its move, in the words of its preview."""
    _tell(field, army, HALT, {"why": why}, cue=NOTE)


def attack(field: Field, blow: Blow, pool: Pool, faces: Sequence[int]) -> None:
    if field.log is None:
        return
    army, enemy = field.armies[blow.army], field.armies[blow.target]
    cue = Cue("strike")
    if blow.means == "spell":
        cue = Cue(
            "blast", flight=(army.at, enemy.at), landing=Overlay("ring", (enemy.at,), "danger", radius=enemy.radius)
        )
    elif blow.means not in pools.HAND_TO_HAND:
        cue = Cue("shot", flight=(army.at, enemy.at))
    names = {"deed": _PHRASES.clause("deed", blow.means), "target": enemy.name, "pool": dice_of(pool)}
    roll: dict[str, Any] = {
        "dice": tuple(faces),
        "terms": terms(pool.bonus_parts),
        "numbers": {"successes": blow.successes},
    }
    _tell(field, army, "attack roll", names, blow.means, cue, target=enemy.id, weapon=blow.means, **roll)


def defence(field: Field, blow: Blow, kind: Defence, pool: Pool, faces: Sequence[int], stopped: int) -> None:
    if field.log is not None:
        roll: dict[str, Any] = {"dice": tuple(faces), "terms": terms(pool.bonus_parts)}
        numbers = {"successes": stopped, "against": blow.successes}
        _tell(field, field.armies[blow.target], kind, {"pool": dice_of(pool)}, numbers=numbers, **roll)


def damage(
    field: Field, blow: Blow, kind: Defence, guard: Pool, harm: Harm, net: int, faces: Sequence[int], levels: int
) -> None:
    """What an attack came to. Its odds are those that the defender faced, having seen the attack roll."""
    if field.log is None:
        return
    army, enemy, noun = field.armies[blow.army], field.armies[blow.target], NOUNS[blow.means]
    odds = field.odds.outlook(0, blow.successes, guard.dice, guard.bonus, harm.raw - harm.soak, harm.least)
    told: dict[str, Any] = {"like": "damage", "target": enemy.id, "weapon": blow.means, "losses": levels}
    told["expected"] = 0.0 if kind == "perfect" else odds[1]
    if net <= 0:
        _tell(
            field,
            army,
            noun,
            {"target": enemy.name},
            kind,
            NOTE,
            effect="miss" if kind == "take" else "stopped",
            **told,
        )
        return
    names = {"target": enemy.name, "least": harm.raw + net - harm.soak < harm.least, "rolled": len(faces)}
    told["numbers"] = {"raw": harm.raw + net, "soak": harm.soak, "levels": levels}
    told.update(dice=tuple(faces), terms=terms((*harm.parts, ("net successes", net), ("soak", -harm.soak))))
    _tell(field, army, noun, names, cue=None if levels else NOTE, effect="wound" if levels else "stopped", **told)
    if levels:
        _tell(field, enemy, "wound", {}, cue=NOTE, numbers={"levels": levels})


def dwindled(field: Field, army: Army, lost: int, rule: str) -> None:
    if field.log is None:
        return
    variant, cue = ("", NOTE) if army.fighting else ("dead", Cue("note", falls=(army.id,)))
    numbers = {"lost": lost, "magnitude": army.magnitude}
    _tell(field, army, "loss", {"rout": rule == "L12"}, variant, cue, numbers=numbers, rule=rule)


def check(field: Field, check: Check, pool: Pool, faces: Sequence[int], short: int) -> None:
    if field.log is None:
        return
    kind, names = "rout roll" if check.rout else "valor check", {"cause": CAUSES[check.cause], "pool": dice_of(pool)}
    roll: dict[str, Any] = {"dice": tuple(faces), "terms": (Term("difficulty", -check.difficulty),)}
    numbers = {"successes": check.difficulty - short, "needed": check.difficulty}
    _tell(field, field.armies[check.army], kind, names, "failed" * (short > 0), NOTE, numbers=numbers, **roll)


def willpower(field: Field, army: Army) -> None:
    _tell(field, army, "rally", {}, cue=NOTE, numbers={"willpower": army.willpower})


def hesitation(field: Field, army: Army) -> None:
    _tell(field, army, "hesitation", {}, cue=Cue("note", badges=((army.id, "hesitating"),)))


def fatigue(field: Field, army: Army, pool: Pool, faces: Sequence[int], difficulty: int, failed: bool) -> None:
    if field.log is None:
        return
    cue = Cue("note", badges=() if army.endurance else ((army.id, "tired"),)) if failed else None
    roll: dict[str, Any] = {"dice": tuple(faces), "terms": (Term("difficulty", -difficulty),)}
    roll |= {"numbers": {"needed": difficulty, "endurance": army.endurance}, "headline": not army.endurance}
    _tell(field, army, "fatigue roll", {"pool": dice_of(pool)}, "failed" * failed, cue, **roll)
