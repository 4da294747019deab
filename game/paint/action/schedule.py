"""When each of a turn's events is performed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from game.core.events import Cue, Event

LONGEST = 14.0
"""Seconds; a fuller turn is hurried to fit."""
LOOSED, LANDS = 0.22, 0.72
"""The parts of a shot's act at which the missile sets out and comes down."""

_SECONDS = {"move": 1.7, "strike": 0.8, "shot": 1.4, "blast": 1.4, "note": 0.3}
_WITH_TEMPLATE = 1.9
_WITH_A_FALL = 0.8
_PAUSE = 0.35  # after a beat that has results to read
_RIPPLE = 0.09  # between the events of one beat, so that a volley is many arrows and not one
_LONGEST_RIPPLE = 0.8


@dataclass(frozen=True)
class Act:
    """One event on the stage, from `start` to `end` in seconds."""

    event: Event
    cue: Cue
    start: float
    end: float

    @property
    def lands(self) -> float:
        """The part at which it is felt."""
        return {"strike": 0.45, "shot": LANDS, "blast": LANDS}.get(self.cue.act, 0.0)

    @property
    def harms(self) -> bool:
        """Whether it is an attack that tells, or anything else that fells a figure."""
        aimed = self.event.target is not None
        return bool(self.cue.falls or (aimed and (self.cue.badges or self.event.losses > 0)))

    def part(self, time: float) -> float:
        """How far through it is, from 0 to 1."""
        return min(max((time - self.start) / (self.end - self.start), 0.0), 1.0)


def schedule(events: Sequence[Event]) -> list[Act]:
    """The events that have cues, in order of their starts."""
    cued = [(event, event.cue) for event in events if event.cue and (event.cue.act != "move" or event.cue.tracks)]
    acts: list[Act] = []
    now = 0.0
    for _, group in groupby(cued, key=lambda pair: (pair[0].phase, pair[1].beat)):
        beat = list(group)
        ripple = min(_RIPPLE, _LONGEST_RIPPLE / len(beat))
        first = len(acts)
        for n, (event, cue) in enumerate(beat):
            start = now if cue.act == "move" else now + n * ripple
            acts.append(Act(event, cue, start, start + _seconds(cue)))
        now = max(act.end for act in acts[first:]) + _PAUSE * any(event.result for event, _ in beat)
    hurry = min(1.0, LONGEST / now) if now else 1.0
    return sorted((Act(a.event, a.cue, a.start * hurry, a.end * hurry) for a in acts), key=lambda act: act.start)


def _seconds(cue: Cue) -> float:
    if cue.act == "move" and len(cue.tracks) == 1:
        return 0.9
    if cue.act == "note" and (cue.falls or any(name == "unhorsed" for _, name in cue.badges)):
        return _WITH_A_FALL
    return _WITH_TEMPLATE if cue.template else _SECONDS.get(cue.act, 0.3)
