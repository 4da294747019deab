"""A barsoom turn's rolls as events."""

from collections.abc import Sequence
from dataclasses import replace

from game.core.events import Cue, Event
from game.core.forecast import Term
from game.core.words.phrasebook import Phrasebook
from game.rules.barsoom.combat import kill_chance
from game.rules.barsoom.state import ALARM, BLOW, SHOT, Attack, Field
from game.table.squads.position import Position

Battle = Position[Field]

_PHRASES = Phrasebook(__file__)
_LABELS = {
    "charge": "charging",
    "surprise": "surprise",
    "terrain": "advantage of terrain",
    "excess": "the most that counts",
    "cover": "cover",
    "shaken": "shaken",
}


def terms(attack: Attack) -> tuple[Term, ...]:
    """They sum with the die to 0 or more for a kill."""
    modifiers = (Term(label, int(getattr(attack, name))) for name, label in _LABELS.items())
    return (*(term for term in modifiers if term.value), Term(f"kills on {attack.needed}", -int(attack.needed)))


def events(after: Battle, before: Battle, moves: Sequence[Event]) -> list[Event]:
    told: dict[int, list[Event]] = {SHOT: [], BLOW: [], ALARM: []}
    slain: set[int] = set()
    unharmed: dict[tuple[int, int], float] = {}
    for nth in range(after.field.logged[0]):
        attack = after.field.log[nth]
        kind, actor, target = int(attack.kind), int(attack.actor), int(attack.target)
        base = before.table.bases[actor]
        if kind == ALARM:
            names, side = {"squad": before.squad_name(int(base.squad))}, int(base.side)
            told[kind].append(_PHRASES.event("alarm", names, phase="Upkeep", side=side, actor=actor, cue=Cue("note")))
            continue
        # Several attacks on one figure can kill it only once, so each expects what the earlier ones leave.
        chance, left = kill_chance(after.field.troops[base.origin], attack), unharmed.get((kind, target), 1.0)
        unharmed[kind, target] = left * (1 - chance)
        fells = bool(attack.kills) and target not in slain
        slain |= {target} if fells else set()
        told[kind].append(replace(_attack(before, attack, fells), losses=float(fells), expected=left * chance))
    return [*told[SHOT], *moves, *told[BLOW], *told[ALARM]]


def _attack(before: Battle, attack: Attack, fells: bool) -> Event:
    actor, target = int(attack.actor), int(attack.target)
    base, foe = before.table.bases[actor], before.table.bases[target]
    dice = (int(attack.first), int(attack.second)) if attack.second else (int(attack.first),)
    shot = attack.kind == SHOT
    flight = ((float(base.x), float(base.y)), (float(foe.x), float(foe.y))) if shot else ()
    keys = before.origins[base.origin].keys
    return _PHRASES.event(
        "shot" if shot else "blow",
        {"actor": before.figure_name(actor), "target": before.figure_name(target)},
        phase="Shooting" if shot else "Melee",
        side=int(base.side),
        actor=actor,
        target=target,
        dice=dice,
        terms=terms(attack),
        weapon=str(keys["gun"]) if shot else "hand weapon",
        effect="dead" if attack.kills else "miss",
        numbers={"rerolls": 1} if attack.second else {},
        cue=Cue("shot" if shot else "strike", flight=flight, falls=(target,) * fells),
    )
