"""Reading six dice (M2, M3), and the exact odds of every reading."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

DICE = 6
THROWS: int = 6**DICE
MOST_TIES = 20
"""Only scripted dice could tie so often. The one listed first then wins."""


class Reading(NamedTuple):
    sixes: int
    """What it takes from the Combat pool."""
    sets: int
    """What it takes from the Constitution pool, before cover and weight of arms."""
    alike: int
    """The size of its largest set."""


def read(dice: Sequence[int], deft: bool, sets: Sequence[int]) -> Reading:
    """A throw's worth, where `sets` is the damage of one die, two alike, and so on."""
    return _read(tuple(sorted(dice)), deft, tuple(sets))


@lru_cache(maxsize=2**12)
def _read(dice: tuple[int, ...], deft: bool, sets: tuple[int, ...]) -> Reading:
    counts = [dice.count(face) for face in range(1, 7)]
    ones, twos, threes, fours, fives, sixes = counts
    if deft:
        sixes += min(ones, fives) + min(twos, fours) + threes // 2
    return Reading(sixes, sum(sets[count - 1] for count in counts if count), max(counts))


@cache
def readings(deft: bool, sets: tuple[int, ...]) -> tuple[tuple[Reading, int], ...]:
    """Every reading, with how many of the THROWS give it."""
    ways: Counter[Reading] = Counter()
    for dice in combinations_with_replacement(range(1, 7), DICE):
        ways[read(dice, deft, sets)] += factorial(DICE) // prod(map(factorial, Counter(dice).values()))
    return tuple(sorted(ways.items()))


@lru_cache(maxsize=8)
def set_damages(sets: tuple[int, ...]) -> list[tuple[int, int]]:
    """Each damage that a throw's sets can do, the worst first, with how many of the THROWS do it."""
    ways: Counter[int] = Counter()
    for reading, count in readings(False, sets):
        ways[reading.sets] += count
    return sorted(ways.items(), reverse=True)


def scaled(value: int, times: int, over: int) -> int:
    """`value` times a fraction, with halves rounded up, in whole numbers so that no machine differs."""
    return (2 * value * times + over) // (2 * over)


def weigh(damage: int, own: int, enemy: int, limit: int) -> int:
    """Constitution damage under weight of arms, between two Combat pools (M5)."""
    if own >= enemy * limit:
        return damage * limit
    if own * limit <= enemy:
        return scaled(damage, 1, limit)
    return scaled(damage, own, enemy)
