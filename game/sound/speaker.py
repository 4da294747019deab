"""Plays a performance's sounds as its time passes. With no audio device it is silent."""

import itertools
import os
import time
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path

import numpy as np
import pygame

from game.paint.action.performance import Performance
from game.sound.mixing import VOICES, Headroom, Voice, chord
from game.sound.score import Note, score
from game.sound.synthesis import RATE, TAKES, wave

_LEAP = 0.6  # seconds of a performance. A longer step is a skip or a seek, which is not heard


class Speaker:
    def __init__(self, volume: Callable[[], float]) -> None:
        """`volume` gives the player's setting, from 0 to 1."""
        self._volume = volume
        self._headroom = Headroom()
        self._takes = itertools.cycle(range(TAKES))
        self._performance: Performance | None = None
        self._notes: list[Note] = []
        self._heard = 0.0

    def follow(self, performance: Performance | None, shown: pygame.FRect) -> None:
        """Play what has come since the last call. `shown` is the part of the table that is in view."""
        if performance is None or not (self._volume() and self._open):
            return
        if performance is not self._performance:
            self._performance, self._heard = performance, -1e-9
            self._notes = score(performance.acts, {piece.id: piece for piece in performance.before.pieces})
        since, self._heard = self._heard, performance.time
        if 0 < self._heard - since <= _LEAP:
            first, last = (bisect_right(self._notes, at, key=lambda note: note.time) for at in (since, self._heard))
            for sound, left, right in chord(self._notes[first:last], shown):
                self.play(sound, left, right)

    def play(self, sound: str, left: float = 0.4, right: float = 0.4) -> None:
        if not (self._volume() and self._open):
            return
        if voice := self._headroom.admit(Voice(sound, next(self._takes), left, right), time.monotonic()):
            # A channel's panning can be set only once it is playing, which is too late, so the samples carry it.
            ears = np.array((voice.left, voice.right)) * self._volume() * np.iinfo(np.int16).max
            samples = np.column_stack([(wave(sound, voice.take) * ear).astype(np.int16) for ear in ears])
            pygame.mixer.Sound(buffer=samples.data).play()

    def close(self) -> None:
        if self.__dict__.pop("_open", False):
            pygame.mixer.quit()

    @cached_property
    def _open(self) -> bool:
        try:
            with _unheard_complaints():
                pygame.mixer.init(RATE, -16, 2, 512, allowedchanges=0)
        except pygame.error:
            return False
        pygame.mixer.set_num_channels(VOICES)
        return True


@contextmanager
def _unheard_complaints() -> Iterator[None]:
    """With no sound card, ALSA writes a screenful straight to the terminal."""
    with ExitStack() as undo:
        # A program with no console has no standard error to spare.
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
            undo.callback(os.close, kept := os.dup(2))
            undo.callback(os.dup2, kept, 2)
            os.dup2(nowhere.fileno(), 2)
        yield
