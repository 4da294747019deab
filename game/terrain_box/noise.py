"""Seeded noise. A generator is keyed by name, so changing one picture leaves the others as they were."""

import zlib

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Field = NDArray[np.float64]


def seeded(*names: object) -> Generator:
    return np.random.default_rng(zlib.crc32(repr(names).encode()))


def blur(field: Field, radius: float, across: float | None = None) -> Field:
    """A Gaussian blur that wraps round the edges. `across` is the radius along x, where that differs."""
    down = np.fft.fftfreq(field.shape[0])[:, None] * radius
    along = np.fft.rfftfreq(field.shape[1])[None, :] * (across or radius)
    return np.fft.irfft2(np.fft.rfft2(field) * np.exp(-2 * np.pi**2 * (down**2 + along**2)), field.shape)


def clouds(rng: Generator, shape: tuple[int, ...], size: float, across: float | None = None) -> Field:
    """Seamless noise of mean 0 and deviation 1, blurred over `size` samples."""
    field = blur(rng.standard_normal(shape), size, across)
    return np.asarray((field - field.mean()) / field.std())


def ramp(field: Field, start: float, end: float) -> Field:
    """Ease from 0 at `start` to 1 at `end`, which may be the lower of the two."""
    part = np.clip((field - start) / (end - start), 0, 1)
    return np.asarray(part * part * (3 - 2 * part))
