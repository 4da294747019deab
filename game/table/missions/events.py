"""What came of the objectives in a turn, told from the scoresheet before and after it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from game.core.events import Cue, Event
from game.core.scenario import Scenario
from game.core.words.phrasebook import Phrasebook
from game.table.missions.errands import AT_HOME, BORNE, DROPPED
from game.table.missions.scoresheet import Scoresheet, leads, piles

_PHRASES = Phrasebook(__file__)
_DEEDS = {BORNE: "taken", DROPPED: "dropped", AT_HOME: "home"}


class Doer(NamedTuple):
    """Whoever one of the referee's counters is of."""

    piece: int
    squad: str
    side: int


def mission_events(
    scenario: Scenario,
    before: Scoresheet,
    after: Scoresheet,
    escaped: Sequence[int],
    doer: Callable[[int], Doer],
    phase: str,
) -> list[Event]:
    """`escaped` are the counters that have just left the table."""
    if before == after:
        return []
    deeds: dict[tuple[str, str, str, int], list[int]] = {}
    for kind, variant, counter in (*_loads(scenario, before, after), *(("escape", "", each) for each in escaped)):
        who = doer(counter)
        deeds.setdefault((kind, variant, who.squad, who.side), []).append(who.piece)
    events = [
        _PHRASES.event(kind, {"squad": squad}, variant, phase=phase, side=side, **_facts(pieces, variant))
        for (kind, variant, squad, side), pieces in deeds.items()
    ]
    for n, ((side, goal), lead) in enumerate(zip(scenario.objectives(), leads(scenario), strict=True)):
        names = {"side": scenario.sides[side].name, "zone": goal.zone, "task": goal.task}
        if goal.kind == "burn" and lead == n and after.held[n] > before.held[n]:
            events.append(_PHRASES.event("fire", names, phase=phase, side=side))
        if (points := after.scored[n] - before.scored[n]) > 0:
            events.append(_PHRASES.event("score", names, phase=phase, side=side, numbers={"points": points}))
    return events


def _facts(pieces: Sequence[int], variant: str) -> dict[str, Any]:
    badges = tuple((piece, "laden") for piece in dict.fromkeys(pieces)) * (variant == "taken")
    return {"actor": pieces[0], "numbers": {"count": len(pieces)}, "cue": Cue("note", badges=badges)}


def _loads(scenario: Scenario, before: Scoresheet, after: Scoresheet) -> Iterator[tuple[str, str, int]]:
    for row in (row for _, _, rows in piles(scenario).values() for row in rows):
        (was, old), (lot, bearer) = before.loads[row][:2], after.loads[row][:2]
        if was == lot == BORNE and old != bearer:
            yield "load", _DEEDS[DROPPED], old
        if (was, old) != (lot, bearer):
            yield "load", _DEEDS[lot], bearer
