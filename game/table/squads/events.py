"""What the table itself did in a turn, as events: delegated orders, moves, arrivals and departures."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise
from typing import Any

import numpy as np

from game.core.columns import grouped
from game.core.events import Cue, Event, TrackTable
from game.core.words.phrasebook import PHRASES, Phrasebook
from game.core.words.summary import HALT, INTENT
from game.table.compass import bearings
from game.table.compiler.compiling import Floats, columns
from game.table.missions.events import Doer, mission_events
from game.table.pieces import BEHIND_FRIENDS, DUE, ESCAPED, FEAR, FIGHTING, GONE, IMMOBILE, IN_MELEE, NO_WAY, Hindrance
from game.table.squads.position import Position

_PHRASES = Phrasebook(__file__)
_HINDRANCES = {BEHIND_FRIENDS: "friends", IN_MELEE: "melee", NO_WAY: "ground", IMMOBILE: "immobile", FEAR: "fear"}
_STILL = 0.05


def moves(before: Position[Any], after: Position[Any]) -> list[Event]:
    """An event for each squad that moved, and for each that was hindered, all on one beat."""
    tracks, spent = after.table.tracks, columns(after.table.bases)["spent"].tolist()
    movers = np.flatnonzero(~np.isnan(tracks[1:, :, 0]).all(axis=0))
    squads, events = grouped(movers, columns(before.table.bases)["squad"][movers]), []
    for (number, figures), ways in zip(squads.items(), _tracks(list(squads.values()), tracks), strict=True):
        if max(map(spent.__getitem__, figures)) > _STILL:
            fighters = figures[: bisect_left(figures, before.firsts[-1])]
            event = _PHRASES.event(
                "move",
                {"squad": before.squad_name(number)},
                "" if fighters else "loose",
                phase="Movement",
                side=int(before.table.squads[number].side),
                actor=figures[0],
                numbers={"inches": round(max(map(spent.__getitem__, fighters or figures)), 3)},
                cue=Cue("move", tracks=ways),
            )
            events.append(event)
    for number in np.flatnonzero(columns(after.table.squads)["hindrance"][: before.clock.squads]).tolist():
        if members := before.figures(number):
            hindrance, side = after.table.squads[number].hindrance, int(before.table.squads[number].side)
            names = {"squad": before.squad_name(number), "why": why_hindered(hindrance)}
            facts: dict[str, Any] = {"phase": "Movement", "side": side, "actor": members[0], "cue": Cue("note")}
            events.append(_PHRASES.event(HALT, names, _HINDRANCES[hindrance], **facts))
    return events


def why_hindered(hindrance: Hindrance) -> str:
    return _PHRASES.clause("why", _HINDRANCES[hindrance])


def intents(before: Position[Any]) -> list[Event]:
    """What the computer means by the order that it has given each delegated squad."""
    events, words = [], list(before.intents.values())
    for side in range(2):
        for number in before.squads(side):
            command = before.table.commands[number]
            if command.delegated and command.intent:
                names, actor = (
                    {"squad": before.squad_name(number), "meant": words[command.intent]},
                    before.figures(number)[0],
                )
                events.append(PHRASES.event(INTENT, names, phase=before.phases[0], side=side, actor=actor))
    return events


def with_named_losses(before: Position[Any], events: Sequence[Event]) -> list[Event]:
    """The events, with a headline after each that fells a leader or one with a name."""
    if not before.somebodies:
        return list(events)
    told: list[Event] = []
    slain = {event.target for event in events if event.headline and event.kind == "slaying"}
    for event in events:
        told.append(event)
        for index in event.cue.falls if event.cue else ():
            if index in before.somebodies and index not in slain:
                base, slayer = before.table.bases[index], event.actor if event.actor != index else None
                names = {
                    "actor": before.figure_name(index),
                    "slayer": slayer is not None and before.figure_name(slayer),
                }
                facts: dict[str, Any] = {"phase": event.phase, "side": int(base.side), "actor": index}
                told.append(_PHRASES.event("loss", names, "leader" * bool(base.leader), **facts))
    return told


def missions(before: Position[Any], after: Position[Any]) -> list[Event]:
    was, now = columns(before.table.bases), columns(after.table.bases)
    escaped = np.flatnonzero((now["status"] == ESCAPED) & (was["status"] != ESCAPED)).tolist()

    def doer(index: int) -> Doer:
        return Doer(index, before.squad_name(int(was["squad"][index])), int(was["side"][index]))

    return mission_events(after.scenario, before.scoresheet, after.scoresheet, escaped, doer, after.phases[-1])


def comings_and_goings(before: Position[Any], after: Position[Any]) -> list[Event]:
    was, now = columns(before.table.bases), columns(after.table.bases)
    events = []
    for old, new, kind in ((FIGHTING, GONE, "departure"), (DUE, FIGHTING, "arrival")):
        changed = (was["status"] == old) & (now["status"] == new)
        for number, count in zip(*np.unique(now["squad"][changed], return_counts=True), strict=True):
            names, side = {"squad": after.squad_name(number)}, int(after.table.squads[number].side)
            numbers = {"figures": int(count)}
            # Under fog it says whom it is about, so that it can be kept from a side that does not see them.
            first = int(np.flatnonzero(changed & (now["squad"] == number))[0]) if after.scenario.foggy else None
            events.append(_PHRASES.event(kind, names, phase=after.phases[-1], side=side, target=first, numbers=numbers))
    return events


def _tracks(squads: Sequence[Sequence[int]], tracks: Floats) -> Iterator[TrackTable]:
    movers = np.fromiter(chain.from_iterable(squads), np.int64)
    # A row is NaN for a tick in which the figure took no step.
    stepped = ~np.isnan(tracks[:, movers, 0].T)
    which, ticks = np.nonzero(stepped)
    x, y, fx, fy = tracks[ticks, movers[which]].T
    points = np.column_stack([*np.round([ticks / (len(tracks) - 1), x, y], 3), bearings(fx, fy)])
    lengths = stepped.sum(axis=1)
    starts = [0, *np.cumsum(lengths).tolist()]
    for first, last in pairwise(accumulate(map(len, squads), initial=0)):
        yield TrackTable(movers[first:last], lengths[first:last], points[starts[first] : starts[last]])
