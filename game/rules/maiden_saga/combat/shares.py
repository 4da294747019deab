"""Sharing a pool out among those who made it (M8)."""

from collections.abc import Callable, Sequence
from functools import lru_cache


def largest_remainder(total: int, weights: Sequence[int]) -> list[int]:
    """Whole shares of `total` in these proportions. Of equal remainders, the earlier is rounded up."""
    return list(_largest_remainder(total, tuple(weights)))


@lru_cache(maxsize=2**12)
def _largest_remainder(total: int, weights: tuple[int, ...]) -> list[int]:
    whole = sum(weights)
    shares = [total * weight // whole for weight in weights]
    for place in sorted(range(len(weights)), key=lambda i: -(total * weights[i] % whole))[: total - sum(shares)]:
        shares[place] += 1
    return shares


def share_constitution(
    pool: int, before: Sequence[int], pcs: Sequence[int], contest: Callable[[Sequence[int], int], list[int]]
) -> list[int]:
    """Each character's Constitution after a fight, given what each brought to it and which of them are PCs.

    `contest(rivals, places)` throws for PCs who are equally strong, and gives the winners.
    """
    if pool < len(pcs):
        spared = _strongest(pcs, before, pool, contest)
        return [int(place in spared) for place in range(len(before))]
    shares = largest_remainder(pool, before)
    for pc in pcs:
        if not shares[pc]:
            givers = [place for place, share in enumerate(shares) if share > (place in pcs)]
            shares[max(givers, key=shares.__getitem__)] -= 1
            shares[pc] = 1
    return shares


def _strongest(
    pcs: Sequence[int], before: Sequence[int], places: int, contest: Callable[[Sequence[int], int], list[int]]
) -> list[int]:
    if not places:
        return []
    least = sorted((before[pc] for pc in pcs), reverse=True)[places - 1]
    sure = [pc for pc in pcs if before[pc] > least]
    rivals = [pc for pc in pcs if before[pc] == least]
    return sure + (rivals if len(sure) + len(rivals) == places else contest(rivals, places - len(sure)))
