"""Confidence intervals, for one batch and for two that were fought with the same seeds."""

import math
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

Interval = tuple[float, float]

CONFIDENCE = 0.95


def shared_confidence(claims: int) -> float:
    """The confidence that each of several intervals needs, if all are to hold at once (Bonferroni)."""
    return 1 - (1 - CONFIDENCE) / max(claims, 1)


def wilson(successes: int, trials: int, confidence: float = CONFIDENCE) -> Interval:
    """The Wilson score interval of a proportion. With no trials it is the whole of 0 to 1."""
    if not trials:
        return 0.0, 1.0
    z = _normal(confidence)
    middle = (successes + z * z / 2) / (trials + z * z)
    spread = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4) / (trials + z * z)
    return 0.0 if successes == 0 else middle - spread, 1.0 if successes == trials else middle + spread


def paired_proportions(gained: int, lost: int, pairs: int, confidence: float = CONFIDENCE) -> Interval:
    """The interval of a change in a proportion, from the pairs that changed each way (Bonett and Price, 2012).

    Unlike the plain Wald interval, it does not shrink to nothing when no pair changed.
    """
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    spread = _normal(confidence) * math.sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    return max(up - down - spread, -1.0), min(up - down + spread, 1.0)


def mean_interval(values: NDArray[np.integer], confidence: float = CONFIDENCE) -> Interval | None:
    """Student's interval of a mean. Fewer than five values give none worth stating."""
    if len(values) < 5:
        return None
    mean, error = float(values.mean()), float(values.std(ddof=1)) / math.sqrt(len(values))
    spread = _student(confidence, len(values) - 1) * error
    return mean - spread, mean + spread


def _normal(confidence: float) -> float:
    return NormalDist().inv_cdf((1 + confidence) / 2)


def _student(confidence: float, freedom: int) -> float:
    # Abramowitz and Stegun 26.7.5, which spares us SciPy.
    z = _normal(confidence)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + math.fsum(term / freedom**power for power, term in enumerate(terms, 1))
