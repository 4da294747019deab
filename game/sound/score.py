"""Which sounds a turn makes, when and where. It reads the same acts that are drawn, so the two keep time."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from game.core.geometry import Point
from game.core.view import Piece
from game.paint.action.effects import missile_of
from game.paint.action.schedule import LOOSED, Act
from game.paint.figures.stands import traits_of

_LOOSING = {"arrow": "bowstring", "spear": "swish", "stone": "swish", "bullet": "gun", "ball": "cannon", "fire": "fire"}
_BEATS = {"step": 0.27, "hooves": 0.36}  # seconds
_GALLOP = 12.0  # inches in one move
_HITS_THE_GROUND = 0.9


class Note(NamedTuple):
    time: float
    sound: str
    loudness: float
    """From 0 to 1."""
    at: Point


def score(acts: Sequence[Act], pieces: Mapping[int, Piece]) -> list[Note]:
    """In order of time. `pieces` are as they stood before the first act."""
    places = {number: (piece.x, piece.y) for number, piece in pieces.items()}
    strikers = {act.event.actor for act in acts if act.cue.act == "strike"}
    notes: list[Note] = []
    roared: set[int] = set()
    for act in acts:
        actor, target = (None if n is None else pieces.get(n) for n in (act.event.actor, act.event.target))
        tracks = [track for track in act.cue.tracks if track.points and track.piece in pieces]
        if tracks:
            charges = any(track.piece in strikers for track in tracks)
            notes += _march(act, pieces[tracks[0].piece], tracks[0].points[0][1:3], tracks[0].points[-1][1:3], charges)
            places |= {track.piece: track.points[-1][1:3] for track in tracks}
        elif actor and act.cue.flight:
            notes.append(Note(_when(act, LOOSED), _LOOSING[missile_of(actor, act)], 0.4, places[actor.id]))
        if target and act.cue.act in ("strike", "shot", "blast"):
            notes += _blow(act, target, places[target.id])
        # A beast gives tongue once a turn, when it first strikes or is hurt.
        for beast in (actor if act.cue.act == "strike" else None, target if act.harms else None):
            if beast and beast.id not in roared and (cry := traits_of(beast.models).get("cry")):
                notes.append(Note(_when(act, act.lands * (beast is target)), str(cry), 0.7, places[beast.id]))
                roared.add(beast.id)
        notes += [Note(_when(act, _HITS_THE_GROUND), "fall", 0.45, places[n]) for n in act.cue.falls if n in places]
    return sorted(notes)


def _when(act: Act, part: float) -> float:
    return act.start + part * (act.end - act.start)


def _march(act: Act, piece: Piece, start: Point, end: Point, charges: bool) -> Iterator[Note]:
    mounted = bool(traits_of(piece.models).get("mounted"))
    if traits_of(piece.models).get("base") == "sea":
        return
    sound, heads = "hooves" if mounted else "step", len(act.cue.tracks) * max(len(piece.models), 1)
    if mounted and charges and math.dist(start, end) > _GALLOP:
        yield Note(act.start, "horn", 0.4, start)
    beats = max(round((act.end - act.start) / _BEATS[sound]), 1)
    for beat in range(beats):
        # Squads are not in step with each other.
        part = (beat + piece.squad * 0.37 % 1) / beats
        at = start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part
        yield Note(_when(act, part), sound, min((0.16 if mounted else 0.07) * heads**0.35, 0.35), at)


def _blow(act: Act, target: Piece, at: Point) -> Iterator[Note]:
    """One that tells is heard in flesh, through whatever he wears. One that fails is heard on what stopped it."""
    traits, when = traits_of(target.models), _when(act, act.lands)
    worn = traits.get("wears")
    if act.harms:
        yield Note(when, "wood" if traits.get("sturdy") and worn == "wood" else "flesh", 0.6, at)
        if worn == "mail":
            yield Note(when, "mail", 0.25, at)
    elif act.cue.act == "strike":
        stopped = traits.get("guards") or worn
        yield Note(when, str(stopped), 0.4, at) if stopped else Note(when, "swish", 0.25, at)
