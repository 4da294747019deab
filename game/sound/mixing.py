"""How loud each sound may be in each ear, so that however many there are, their sum never clips."""

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
import pygame

from game.sound.score import Note
from game.sound.synthesis import RATE, Wave, wave

VOICES = 24
_CEILING = 0.98
_LATENCY = 0.05  # seconds by which the device may lag the clock
_MOST_OF_WHAT_IS_LEFT = 0.7
_WIDTH = 0.8  # of the way to one ear, at the edge of the view
_INAUDIBLE = 0.01


class Voice(NamedTuple):
    sound: str
    take: int
    left: float
    right: float


def chord(notes: Iterable[Note], shown: pygame.FRect) -> list[tuple[str, float, float]]:
    """Notes that come at once, as one of each sound with its loudness in each ear. The loudest is first."""
    power: dict[str, list[float]] = {}
    for note in notes:
        across, down = (note.at[0] - shown.centerx) / shown.width, (note.at[1] - shown.centery) / shown.height
        # What is out of sight is fainter, the farther it is.
        loudness = note.loudness / max(2 * abs(across), 2 * abs(down), 1.0)
        right = 0.5 + _WIDTH * min(max(across, -0.5), 0.5)
        ears = power.setdefault(note.sound, [0.0, 0.0])
        ears[0], ears[1] = ears[0] + loudness**2 * (1 - right), ears[1] + loudness**2 * right
    heard = [(sound, math.sqrt(left), math.sqrt(right)) for sound, (left, right) in power.items()]
    return sorted(heard, key=lambda each: -max(each[1:]))


class Headroom:
    """Gives each new sound no more than those that are still ringing could leave it."""

    def __init__(self) -> None:
        self._ringing: list[tuple[float, Voice]] = []

    def admit(self, voice: Voice, now: float) -> Voice | None:
        """The voice, as much softer as it must be; or None if there is no room for it."""
        peaks = [(_peak_to_come(each, now - began - _LATENCY), began, each) for began, each in self._ringing]
        self._ringing = [(began, each) for peak, began, each in peaks if peak]
        room = _CEILING - sum(peak * max(each.left, each.right) for peak, _, each in peaks)
        wish = max(voice.left, voice.right)
        loudness = min(wish, _MOST_OF_WHAT_IS_LEFT * room)
        if loudness < _INAUDIBLE or len(self._ringing) >= VOICES:
            return None
        voice = voice._replace(left=voice.left * loudness / wish, right=voice.right * loudness / wish)
        self._ringing.append((now, voice))
        return voice


def _peak_to_come(voice: Voice, seconds: float) -> float:
    peaks, sample = _peaks(voice.sound, voice.take), max(int(seconds * RATE), 0)
    return float(peaks[sample]) if sample < len(peaks) else 0.0


@cache
def _peaks(sound: str, take: int) -> Wave:
    return np.maximum.accumulate(np.abs(wave(sound, take))[::-1])[::-1]
