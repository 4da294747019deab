"""A turn as Events, and its blows in particular."""

from collections.abc import Sequence
from operator import itemgetter

import numpy as np

from game.core.columns import amended, column
from game.core.events import Event
from game.rules.skirmish.display.hits import rulings, tell_harm, tell_locations
from game.rules.skirmish.display.notes import tell_note
from game.rules.skirmish.display.rolls import STEPS, Rolls, Teller, Timed, phase_at
from game.rules.skirmish.display.terms import blow_terms, weapon_name
from game.rules.skirmish.display.volleys import tell_shots
from game.rules.skirmish.equipping import Battle
from game.rules.skirmish.field import Ledger
from game.rules.skirmish.melee.modifiers import modifier
from game.rules.skirmish.state import Blow, Mark, Stroke
from game.table.compiler.compiling import columns
from game.table.compiler.plain import as_objects

_VOLLEY = 1  # the turn's first beat
_KINDS = ("spear", "blow", "horse blow", "dragon blow")


def events(after: Battle, before: Battle, moves: Sequence[Event]) -> list[Event]:
    """Everything in the order that it happened."""
    field = after.field
    (ledger,) = as_objects(columns(field.ledgers))
    told = _timed(moves, [ledger.march_beat] * len(moves), ledger)
    blows, shots = columns(field.blows)[: ledger.blows], columns(field.shots)[: ledger.shots]
    if (struck := np.flatnonzero(blows["beat"])).size:
        teller = Teller(before, ledger)
        _tell_blows(teller, Rolls(blows, struck, blows["attacker"][struck], blows["beat"][struck], 0 * struck))
        told += teller.told()
    if (loosed := np.arange(len(shots))).size:
        teller = Teller(before, ledger)
        tell_shots(teller, Rolls(shots, loosed, shots["archer"], np.full_like(loosed, _VOLLEY), shots["nth"]))
        told += teller.told()
    notes = as_objects(columns(field.notes)[: ledger.notes])
    told += _timed([tell_note(before, after, note) for note in notes], column(notes, "beat"), ledger)
    return list(map(itemgetter(2), sorted(told, key=itemgetter(0, 1))))


def _timed(events: Sequence[Event], beats: list[int], ledger: Ledger) -> list[Timed]:
    """Events whose cues give only their steps, each with the phase and the cue's beat of a moment of the turn."""
    cued = {nth: event.cue for nth, event in enumerate(events) if event.cue}
    timed = amended(list(cued.values()), beat=[STEPS * beats[nth] + cue.beat for nth, cue in cued.items()])
    cues = list(map(dict(zip(cued, timed, strict=True)).get, range(len(events))))
    phases = {beat: phase_at(beat, ledger) for beat in set(beats)}
    steps = [event.cue.beat if event.cue else 0 for event in events]
    return list(zip(beats, steps, amended(events, phase=list(map(phases.get, beats)), cue=cues), strict=True))


def _tell_blows(teller: Teller, blows: Rolls) -> None:
    tell_locations(teller, blows)
    kinds = np.select([blows.stroke == Stroke.CAST, blows.mark == Mark.FIGURE, blows.mark == Mark.HORSE], range(3), 3)
    for kind, alike in blows.by(kinds):
        for ruling, own in alike.by(rulings(alike, alike.spared)):
            _tell_alike(teller, own, _KINDS[kind], ruling)


def _tell_alike(teller: Teller, blows: Rolls, kind: str, ruling: int) -> None:
    each: list[Blow] = blows.objects()
    cue: dict[str, object] = {"act": "strike"}
    if kind == "spear":
        cue = {"act": "shot", "flight": list(zip(*map(teller.places, (blows.actors, blows.victim)), strict=True))}
    tell_harm(
        teller,
        blows,
        kind,
        ruling,
        [blow.die1 + blow.die2 + modifier(blow) for blow in each],
        cue,
        blows.spared.tolist(),
        [round(blow.closing, 3) if blow.charge and blow.attacker_speed > 0 else None for blow in each],
        dice=blows.tuples("die1", "die2"),
        terms=[blow_terms(teller.book, blow) for blow in each],
        weapon=[weapon_name(teller.book, blow) for blow in each],
    )
