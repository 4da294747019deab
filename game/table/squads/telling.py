"""What the table itself did in a turn, as events: delegated orders, moves, arrivals and departures."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from game.core.events import Cue, Event, Track
from game.core.geometry import bearing
from game.core.summary import INTENT
from game.table.compiling import columns
from game.table.pieces import BEHIND_FRIENDS, DUE, FIGHTING, GONE, IMMOBILE, IN_MELEE, NO_WAY

if TYPE_CHECKING:
    from game.table.squads.battle import SquadBattle

HINDRANCES = {
    BEHIND_FRIENDS: ("waits", "held up behind friends", "T8"),
    IN_MELEE: ("held", "held in melee, which only Withdraw breaks off", "T9"),
    NO_WAY: ("no way", "the ground leaves no way to the enemy", "T2"),
    IMMOBILE: ("cannot move", "unable to move this turn", "T7"),
}
"""For each, an event's result, the reason in words, and the ruling."""

_STILL = 0.05


def moves(before: SquadBattle[Any], after: SquadBattle[Any]) -> list[Event]:
    """An event for each squad that moved, and for each that was hindered, all on one beat."""
    tracks, bases = after.table.tracks, columns(after.table.bases)
    squads: dict[int, list[int]] = {}
    for index in np.flatnonzero(~np.isnan(tracks[1:, :, 0]).all(axis=0)).tolist():
        squads.setdefault(int(columns(before.table.bases)["squad"][index]), []).append(index)
    events = []
    for number, figures in sorted(squads.items()):
        inches = float(bases["spent"][figures].max())
        if inches > _STILL:
            cue = Cue("move", tracks=tuple(_track(index, tracks[:, index].tolist()) for index in figures))
            name, fighters = before.squad_name(number), [i for i in figures if i < before.scenario.figures]
            text = f"A loose mount of {name} makes way."
            if fighters:
                text = f'{name}: {bases["spent"][fighters].max():.1f}" of movement.'
            side = int(before.table.squads[number].side)
            events.append(Event("move", text, "Movement", side, figures[0], rule="T7", cue=cue))
    for number in np.flatnonzero(columns(after.table.squads)["hindrance"][: before.clock.squads]).tolist():
        if figures := before.figures(number):
            result, why, ruling = HINDRANCES[int(after.table.squads[number].hindrance)]
            text, side = f"{before.squad_name(number)}: {why}.", int(before.table.squads[number].side)
            events.append(
                Event("halt", text, "Movement", side, figures[0], result=result, rule=ruling, cue=Cue("note"))
            )
    return events


def intents(before: SquadBattle[Any]) -> list[Event]:
    """What the computer means by the order that it has given each delegated squad."""
    events, words = [], list(before.rules.intents.values())
    for side in range(2):
        for number in before.squads(side):
            command = before.table.commands[number]
            if command.delegated and command.intent:
                text = f"{before.squad_name(number)}: {words[command.intent]}"
                events.append(Event(INTENT, text, before.rules.phases[0], side, before.figures(number)[0]))
    return events


def comings_and_goings(before: SquadBattle[Any], after: SquadBattle[Any]) -> list[Event]:
    was, now = columns(before.table.bases), columns(after.table.bases)
    events = []
    for old, new, kind, deed, ruling in (
        (FIGHTING, GONE, "departure", "off the table", "T7"),
        (DUE, FIGHTING, "arrival", "onto the table", "T15"),
    ):
        changed = (was["status"] == old) & (now["status"] == new)
        for number, count in zip(*np.unique(now["squad"][changed], return_counts=True), strict=True):
            text = f"{after.squad_name(number)}: {count} {deed}."
            side = int(after.table.squads[number].side)
            events.append(Event(kind, text, after.rules.phases[-1], side, rule=ruling, headline=True))
    return events


def _track(index: int, rows: list[list[float]]) -> Track:
    # A row is NaN, and so unequal to itself, for a tick in which the figure took no step.
    points = (
        (round(tick / (len(rows) - 1), 3), round(x, 3), round(y, 3), bearing((0, 0), (fx, fy)))
        for tick, (x, y, fx, fy) in enumerate(rows)
        if x == x
    )
    return Track(index, tuple(points))
