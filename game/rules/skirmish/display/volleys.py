"""A turn's arrows as Events: the rolls that lead up to an arrow's last, and then that one as the `arrow` event."""

from types import SimpleNamespace
from typing import Any, cast

import numpy as np

from game.core.columns import distinct, in_bulk
from game.core.events import Cue
from game.rules.skirmish.archery.arrow import flies_true, goes_astray
from game.rules.skirmish.display.flights import Flights
from game.rules.skirmish.display.hits import rulings, tell_harm, tell_locations
from game.rules.skirmish.display.rolls import Rolls, Teller
from game.rules.skirmish.display.terms import aim_terms, damage_terms, like_kits
from game.rules.skirmish.state import Shot

_AIM = ("area", "number", "skill", "weariness", "cover", "foe_speed")  # what `aim_terms` reads, beside kit and range


def tell_shots(teller: Teller, shots: Rolls) -> None:
    flights = Flights(teller, shots)
    true = np.asarray(flies_true(cast(Shot, shots), cast(int, shots.aim1 + shots.aim2)))
    if wide := shots.where(~true):
        teller.tell(wide, "arrow", wide.target, "wide", **_aimed(teller, wide), **_missed(wide, flights))
    if not (shots := shots.where(true)):
        return
    teller.tell(shots, "aim", shots.target, **_aimed(teller, shots))
    _tell_scatter(teller, shots.where(shots.area))
    strays = shots.where(shots.stray)
    for die, own in strays.by(strays.stray):
        teller.tell(own, "stray", own.victim, "astray" * goes_astray(die), dice=(die,))
    if wasted := shots.where(shots.die1 == 0):
        found, bows = {"target": teller.names(wasted.victim)}, _bows(teller, wasted)
        teller.tell(wasted, "arrow", wasted.target, "wasted", found, weapon=bows, **_missed(wasted, flights))
    if hits := shots.where(shots.die1):
        _tell_hits(teller, hits, flights)


def _aimed(teller: Teller, shots: Rolls) -> dict[str, Any]:
    book, inches = teller.book, shots.inches.astype(int).tolist()
    fields = (like_kits(book)[shots.archer_kit].tolist(), inches, *(getattr(shots, name).tolist() for name in _AIM))
    aims, found = distinct(zip(*fields, strict=True))
    places = found.tolist()
    alike = [SimpleNamespace(**dict(zip(("archer_kit", "inches", *_AIM), aim, strict=True))) for aim in aims]
    terms = [aim_terms(book, cast(Shot, shot)) for shot in alike]
    numbers = [{"inches": shot.inches} | ({"area": 1} if shot.area else {}) for shot in alike]
    return {
        "names": {"inches": inches, "area": shots.area.tolist()},
        "dice": shots.tuples("aim1", "aim2"),
        "terms": list(map(terms.__getitem__, places)),
        "weapon": _bows(teller, shots),
        "numbers": list(map(numbers.__getitem__, places)),
    }


def _missed(shots: Rolls, flights: Flights) -> dict[str, Any]:
    cues = in_bulk(Cue, len(shots), beat=shots.cue_beats(), **flights.cues(shots))
    return {"effect": "miss", "expected": shots.expected.tolist(), "cue": cues}


def _bows(teller: Teller, shots: Rolls) -> list[str]:
    kits = shots.archer_kit.tolist()
    bows = {kit: str(teller.book.arms[kit].keys["bow"]) for kit in set(kits)}
    return list(map(bows.__getitem__, kits))


def _tell_scatter(teller: Teller, shots: Rolls) -> None:
    for slide, own in shots.by(teller.book.scatter[shots.scatter - 1]):
        way, cells = "short" if slide < 0 else "long" if slide else "", own.cell.tolist()
        lies = {cell: {"inches": abs(slide), "cell": cell} for cell in set(cells)}
        names, dice = {"inches": abs(slide), "cell": cells}, own.tuples("scatter", "cell")
        teller.tell(own, "scatter", own.target, way, names, dice=dice, numbers=list(map(lies.__getitem__, cells)))


def _tell_hits(teller: Teller, hits: Rolls, flights: Flights) -> None:
    tell_locations(teller, hits)
    for ruling, own in hits.by(rulings(hits)):
        dice, terms = own.tuples("die1", "die2", "die3"), [damage_terms(teller.book, shot) for shot in own.objects()]
        margins = [sum(faces) + sum(term.value for term in added) for faces, added in zip(dice, terms, strict=True)]
        facts: dict[str, Any] = {"dice": dice, "terms": terms, "weapon": _bows(teller, own)}
        tell_harm(
            teller, own, "arrow", ruling, margins, flights.cues(own), [False] * len(own), [None] * len(own), **facts
        )
    if friendly := hits.where(teller.are_friends(hits)):
        cues = in_bulk(Cue, len(friendly), act="note", beat=friendly.cue_beats())
        teller.tell(
            friendly, "friendly hit", friendly.actors, names={"target": teller.names(friendly.victim)}, cue=cues
        )
