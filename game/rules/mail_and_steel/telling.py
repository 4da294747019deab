"""The events of a battle. Nothing here changes it, and nothing is done when nobody is listening."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from game.core.events import Cue, Event, Track
from game.core.forecast import Term
from game.core.geometry import Point
from game.core.view import Overlay
from game.rules.mail_and_steel import pools
from game.rules.mail_and_steel.agenda import Blow, Check
from game.rules.mail_and_steel.army import Army
from game.rules.mail_and_steel.field import Field
from game.rules.mail_and_steel.pools import Defence, Harm, Parts, Pool
from game.rules.mail_and_steel.tables import FACES
from game.table.ruler import Route

NOTE = Cue("note")
NOUNS = {"melee": "attack", "volley": "volley", "spell": "spell", "archer": "archer's shot", "hero": "hero's blow"}
CAUSES = {"shot": "under shot", "spell": "struck by a spell", "contact": "coming to grips", "loss": "after its losses"}
_DEEDS = {
    "melee": " attacks",
    "volley": " looses a volley at",
    "spell": " has its sorcerer cast at",
    "archer": " has its archer shoot at",
    "hero": " sends its hero against",
}
_STOPPED = {"dodge": "dodged", "parry": "parried", "perfect": "perfect defence", "take": "miss"}


def count(number: int, noun: str) -> str:
    plural = {"die": "dice", "success": "successes", "hero": "heroes", "parry": "parries"}.get(noun, f"{noun}s")
    return f"{number} {noun if number == 1 else plural}"


def terms(parts: Parts) -> tuple[Term, ...]:
    return tuple(Term(label, value) for label, value in parts if value)


def dice_of(pool: Pool) -> str:
    """A pool with its making, such as `6 dice (Dexterity 4, Archery 2)`."""
    making = ", ".join(f"{label} {value}" for label, value in pool.dice_parts if value)
    return f"{count(pool.dice, 'die')} ({making})"


def tell(field: Field, army: Army, kind: str, text: str, cue: Cue | None = None, **more: Any) -> None:
    """Add an event of which `army` is the actor. Each has a beat of its own, since armies act one at a time."""
    if field.log is not None:
        cue = cue and replace(cue, beat=len(field.log) + 1)
        field.log.append(Event(kind, text, field.phase_name, army.side, army.id, faces=FACES, cue=cue, **more))


def intent(field: Field, army: Army, meant: str) -> None:
    """What the computer means by an order to a delegated army."""
    if meant:
        tell(field, army, "intent", f"{army.name}: {meant}")


def initiative(field: Field) -> None:
    if field.log is None:
        return
    for army in field.in_order():
        parts = pools.initiative(army)
        field.log.append(
            Event(
                *("initiative", f"{army.name} has initiative {army.initiative}.", "Initiative", army.side, army.id),
                dice=(army.initiative - pools.total(parts),),
                faces=FACES,
                terms=terms(parts),
                result=f"initiative {army.initiative}",
                rule="L3",
                cue=NOTE,
            )
        )


def closed_up(field: Field, army: Army, foe: Army, start: Point) -> None:
    """It happens together with the loss that opened the gap."""
    if field.log:
        beat = field.log[-1].cue.beat if field.log[-1].cue else 0
        cue = Cue("move", beat, (Track(army.id, ((0.0, *start, army.facing), (1.0, *army.at, army.facing))),))
        text = f"{army.name} closes up on {foe.name}."
        field.log.append(Event("step", text, field.phase_name, army.side, army.id, rule="L10", cue=cue))


def moved(field: Field, army: Army, way: tuple[Point, ...], text: str, charged: bool) -> None:
    """`way` runs from where it stood to where it now stands."""
    if field.log is not None:
        cue = Cue("move", tracks=(Route(way, 0.0).track(army.id, army.facing),)) if len(way) > 1 else None
        tell(field, army, "move", text, cue, rule="L4", headline=charged)


def halt(field: Field, army: Army, why: str) -> None:
    """Why an army does not get on with its move."""
    tell(field, army, "halt", f"{army.name}: {why}.", NOTE, result="waits", rule="L4")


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
    result = count(blow.successes, "success")
    text = f"{army.name}{_DEEDS[blow.means]} {enemy.name} with {dice_of(pool)}: {result}."
    rule = "L5" if blow.means in ("melee", "volley") else "L9"
    roll = {"dice": tuple(faces), "terms": terms(pool.bonus_parts)}
    tell(field, army, "attack roll", text, cue, target=enemy.id, result=result, rule=rule, **roll)


def defence(field: Field, blow: Blow, kind: Defence, pool: Pool, faces: Sequence[int], stopped: int) -> None:
    if field.log is None:
        return
    army, result = field.armies[blow.target], count(stopped, "success")
    deed = "dodges" if kind == "dodge" else "parries"
    text = f"{army.name} {deed} with {dice_of(pool)}: {result} against {blow.successes}."
    tell(field, army, kind, text, dice=tuple(faces), terms=terms(pool.bonus_parts), result=result, rule="L6")


def damage(
    field: Field, blow: Blow, kind: Defence, guard: Pool, harm: Harm, net: int, faces: Sequence[int], levels: int
) -> None:
    """What an attack came to. Its odds are those that the defender faced, having seen the attack roll."""
    if field.log is None:
        return
    army, enemy, noun = field.armies[blow.army], field.armies[blow.target], NOUNS[blow.means]
    odds = field.odds.outlook(0, blow.successes, guard.dice, guard.bonus, harm.raw - harm.soak, harm.least)
    told: dict[str, Any] = {"target": enemy.id, "losses": levels, "expected": 0.0 if kind == "perfect" else odds[1]}
    if net <= 0:
        how = {"take": "misses", "perfect": "meets the perfect defence of"}.get(kind, f"is {_STOPPED[kind]} by")
        text = f"The {noun} of {army.name} {how} {enemy.name}."
        tell(field, army, noun, text, NOTE, result=_STOPPED[kind], rule="L6" if kind != "take" else "L1", **told)
        return
    least = ", the minimum" if harm.raw + net - harm.soak < harm.least else ""
    text = (
        f"The {noun} of {army.name} hits {enemy.name}. Raw damage {harm.raw + net} against soak {harm.soak} "
        f"rolls {count(len(faces), 'die')}{least}: {count(levels, 'health level')}."
    )
    told.update(dice=tuple(faces), terms=terms((*harm.parts, ("net successes", net), ("soak", -harm.soak))), rule="L8")
    tell(field, army, noun, text, None if levels else NOTE, result="hit" if levels else "soaked", **told)
    if levels:
        text = f"{enemy.name} loses {count(levels, 'health level')}."
        tell(field, enemy, "wound", text, NOTE, result=f"-{count(levels, 'level')}", rule="L10")


def dwindled(field: Field, army: Army, lost: int, rule: str) -> None:
    if field.log is None:
        return
    how = "to the rout" if rule == "L12" else "to its wounds"
    if army.fighting:
        text = f"{army.name} loses {lost} Magnitude {how}, leaving {army.magnitude}."
        result, cue = f"Magnitude {army.magnitude}", NOTE
    else:
        text = f"{army.name} loses its last Magnitude {how}, and is destroyed."
        result, cue = "destroyed", Cue("note", falls=(army.id,))
    tell(field, army, "loss", text, cue, result=result, rule=rule, headline=True)


def check(field: Field, check: Check, pool: Pool, faces: Sequence[int], short: int) -> None:
    if field.log is None:
        return
    army = field.armies[check.army]
    kind, deed = (
        ("rout roll", "rolls against a rout") if check.rout else ("valor check", f"checks Valor {CAUSES[check.cause]}")
    )
    rolled = count(check.difficulty - short, "success")
    text = f"{army.name} {deed}, with {dice_of(pool)}: {rolled}, needing {check.difficulty}."
    passed, failed = ("no rout", "breaking") if check.rout else ("stands firm", "wavers")
    roll = {"dice": tuple(faces), "terms": (Term("difficulty", -check.difficulty),)}
    result, rule = failed if short > 0 else passed, "L12" if check.rout else "L11"
    tell(field, army, kind, text, NOTE, result=result, rule=rule, **roll)


def willpower(field: Field, army: Army) -> None:
    text = f"{army.name} buys a success with Willpower, and has {army.willpower} left."
    tell(field, army, "rally", text, NOTE, result="Willpower", rule="L6")


def hesitation(field: Field, army: Army) -> None:
    text, cue = f"{army.name} hesitates for the rest of the long turn.", Cue("note", badges=((army.id, "hesitating"),))
    tell(field, army, "hesitation", text, cue, result="hesitates", rule="L12", headline=True)


def fatigue(field: Field, army: Army, pool: Pool, faces: Sequence[int], difficulty: int, failed: bool) -> None:
    if field.log is None:
        return
    result = "fresh" if not failed else "tires" if army.endurance else "exhausted"
    end = f"it loses a point, leaving {army.endurance}" if failed else "it bears up"
    text = f"{army.name} rolls for fatigue with {dice_of(pool)}, needing {difficulty}: {end}."
    cue = Cue("note", badges=() if army.endurance else ((army.id, "tired"),)) if failed else None
    roll = {"dice": tuple(faces), "terms": (Term("difficulty", -difficulty),)}
    tell(field, army, "fatigue roll", text, cue, result=result, rule="L13", headline=not army.endurance, **roll)
