"""Every sound, made from noise and sine waves. Each is mono, peaks at 1, and differs a little from take to take."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

RATE = 44_100
TAKES = 3

Wave = NDArray[np.float64]
Chance = np.random.Generator


@cache
def wave(name: str, take: int = 0) -> Wave:
    chance = np.random.default_rng([take, *name.encode()])
    made = RECIPES[name](chance, 1 + 0.07 * (take - 1))
    # A wave that does not begin and end at rest clicks.
    steps = np.arange(len(made))
    made = (made - made.mean()) * np.minimum(steps / 24, 1) * np.minimum(steps[::-1] / 400, 1)
    return np.asarray(made / np.abs(made).max())


def _clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE)) / RATE


def _noise(chance: Chance, seconds: float, middle: float, octaves: float) -> Wave:
    """Noise in a band about a frequency, of unit loudness."""
    count = len(_clock(seconds))
    hertz = np.fft.rfftfreq(count, 1 / RATE) + 1
    band = np.fft.irfft(
        np.fft.rfft(chance.normal(size=count)) * np.exp(-((np.log2(hertz / middle) / octaves) ** 2)), count
    )
    return np.asarray(band / band.std())


def _dying(sound: Wave, seconds: float) -> Wave:
    return sound * np.exp(-np.arange(len(sound)) / (seconds * RATE))


def _swelling(sound: Wave, peak: float) -> Wave:
    """Rising to its loudest at that share of its length, and falling away."""
    return sound * np.interp(np.linspace(0, 1, len(sound)), (0, peak, 1), (0, 1, 0)) ** 2


def _ringing(seconds: float, modes: Sequence[tuple[float, float]], pitch: float) -> Wave:
    """A struck thing: each mode has a frequency, and the seconds in which it dies."""
    clock = _clock(seconds)
    return np.asarray(sum(_dying(np.sin(2 * np.pi * hertz * pitch * clock), life) for hertz, life in modes))


def _thump(seconds: float, start: float, end: float, life: float) -> Wave:
    """A tone that drops in pitch, as a soft and heavy thing gives."""
    hertz = end + (start - end) * np.exp(-_clock(seconds) / life)
    return _dying(np.sin(2 * np.pi * np.cumsum(hertz) / RATE), life)


def _voice(hertz: Wave, brightness: Wave) -> Wave:
    """A brassy tone, whose overtones grow with its brightness."""
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    return np.asarray(sum(np.sin(n * phase) * brightness ** (n - 1) for n in range(1, 13)))


def _laid(*parts: tuple[float, Wave]) -> Wave:
    """Sounds laid over each other, each from its own second."""
    whole = np.zeros(max(round(start * RATE) + len(sound) for start, sound in parts))
    for start, sound in parts:
        whole[round(start * RATE) :][: len(sound)] += sound
    return whole


def _step(chance: Chance, pitch: float) -> Wave:
    return _thump(0.16, 130 * pitch, 70, 0.03) + 0.25 * _dying(_noise(chance, 0.16, 1400 * pitch, 1.2), 0.035)


def _hooves(chance: Chance, pitch: float) -> Wave:
    def hoof(tone: float) -> Wave:
        knock = _ringing(0.12, ((410, 0.012), (870, 0.008)), tone * pitch)
        return _thump(0.12, 170 * tone, 75, 0.028) + 0.5 * knock + 0.15 * _dying(_noise(chance, 0.12, 900, 1), 0.02)

    return _laid((0, 0.7 * hoof(1.1)), (0.075, 0.8 * hoof(0.95)), (0.16, hoof(0.85)))


def _bowstring(chance: Chance, pitch: float) -> Wave:
    twang = _ringing(0.5, ((150, 0.06), (302, 0.04), (457, 0.025), (760, 0.012)), pitch)
    return (
        twang
        + 0.5 * _dying(_noise(chance, 0.5, 1800, 1), 0.008)
        + 0.3 * _swelling(_noise(chance, 0.5, 3600, 0.5), 0.15)
    )


def _swish(chance: Chance, pitch: float) -> Wave:
    return _swelling(_noise(chance, 0.22, 1100 * pitch, 0.7), 0.55)


def _mail(chance: Chance, pitch: float) -> Wave:
    steel = _ringing(0.6, ((1180, 0.12), (1930, 0.1), (2740, 0.13), (3890, 0.07), (5310, 0.05)), pitch)
    rings = _dying(_noise(chance, 0.6, 6000, 0.6), 0.05)
    return 0.4 * steel + 0.6 * rings + _thump(0.6, 240, 130, 0.025)


def _wood(chance: Chance, pitch: float) -> Wave:
    boards = _ringing(0.25, ((215, 0.04), (395, 0.03), (660, 0.02), (1110, 0.01)), pitch)
    return boards + 0.6 * _dying(_noise(chance, 0.25, 1500, 1.2), 0.006)


def _flesh(chance: Chance, pitch: float) -> Wave:
    return _thump(0.25, 170 * pitch, 60, 0.045) + 0.35 * _dying(_noise(chance, 0.25, 620 * pitch, 0.9), 0.035)


def _fall(chance: Chance, pitch: float) -> Wave:
    body = _thump(0.35, 110 * pitch, 45, 0.07) + 0.2 * _dying(_noise(chance, 0.35, 380, 1), 0.07)
    return _laid((0, 0.6 * body), (0.13, body))


def _gun(chance: Chance, pitch: float) -> Wave:
    crack = _dying(_noise(chance, 0.6, 2200 * pitch, 1.8), 0.012)
    return crack + 0.3 * _dying(_noise(chance, 0.6, 450, 1.3), 0.12) + _thump(0.6, 220, 70, 0.03)


def _cannon(chance: Chance, pitch: float) -> Wave:
    rumble = _dying(_noise(chance, 1.4, 110 * pitch, 1.2), 0.32)
    return 0.6 * rumble + 1.5 * _thump(1.4, 120, 38, 0.14) + 0.5 * _dying(_noise(chance, 1.4, 900, 1.5), 0.03)


def _fire(chance: Chance, pitch: float) -> Wave:
    return _swelling(_noise(chance, 1.0, 420 * pitch, 1.3) + 0.3 * _noise(chance, 1.0, 3200, 0.8), 0.3)


def _roar(chance: Chance, pitch: float) -> Wave:
    part = np.linspace(0, 1, len(_clock(1.3)))
    hertz = pitch * np.interp(part, (0, 0.25, 1), (62, 104, 48)) * (1 + 0.09 * _noise(chance, 1.3, 30, 1))
    throat = _voice(hertz, np.interp(part, (0, 0.3, 1), (0.7, 0.92, 0.6)))
    return _swelling(np.tanh(throat * (1 + 0.5 * _noise(chance, 1.3, 600, 1.2))), 0.22)


def _call(notes: Sequence[tuple[float, float]]) -> Callable[[Chance, float], Wave]:
    """A natural horn. Each note is a harmonic of its lowest, and a length in seconds."""

    def blown(chance: Chance, _: float) -> Wave:
        parts, start = [], 0.0
        for harmonic, seconds in notes:
            clock = _clock(seconds + 0.12)
            breath = np.minimum(clock / 0.05, 1) * np.minimum((clock[-1] - clock) / 0.14, 1)
            lipped = 1 - 0.04 * np.exp(-clock / 0.03) + 0.002 * _noise(chance, seconds + 0.12, 6, 1)
            parts.append((start, breath * _voice(73.4 * harmonic * lipped, 0.62 * breath)))
            start += seconds
        return _laid(*parts)

    return blown


RECIPES: dict[str, Callable[[Chance, float], Wave]] = {
    "step": _step,
    "hooves": _hooves,
    "bowstring": _bowstring,
    "swish": _swish,
    "mail": _mail,
    "wood": _wood,
    "flesh": _flesh,
    "fall": _fall,
    "gun": _gun,
    "cannon": _cannon,
    "fire": _fire,
    "roar": _roar,
    "horn": _call(((3, 0.16), (4, 0.6))),
    "fanfare": _call(((3, 0.2), (4, 0.2), (5, 0.2), (6, 0.45), (5, 0.18), (6, 0.9))),
}
