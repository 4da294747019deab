"""Exact odds of dice pools, by counting faces with the rules that the turn rolls by."""

from functools import lru_cache
from math import fsum
from operator import mul

import numpy as np
from numpy.typing import NDArray

from game.rules.mail_and_steel.combat.pools import damage_dice, successes
from game.rules.mail_and_steel.schema import FACES, Faces

Spread = NDArray[np.float64]
"""The probability of each whole number, from 0 up."""


class Odds:
    """For one reading of the d10. Answers are remembered, so callers must not change the arrays."""

    def __init__(self, faces: Faces) -> None:
        self._die = {
            damage: np.bincount([successes([face], faces, damage) for face in range(1, FACES + 1)]) / FACES
            for damage in (False, True)
        }
        self._level_a_die = float(self._die[True][1])
        self.rolled = lru_cache(maxsize=None)(self._rolled)
        self.net = lru_cache(maxsize=2**13)(self._net)
        self.outlook = lru_cache(maxsize=2**16)(self._outlook)
        self.short = lru_cache(maxsize=2**10)(self._short)

    def _rolled(self, dice: int, damage: bool = False) -> Spread:
        return np.convolve(self.rolled(dice - 1, damage), self._die[damage]) if dice else np.ones(1)

    def _net(self, dice: int, bonus: int, guard_dice: int, guard_bonus: int) -> Spread:
        """Net successes of an attack over a defence. Every miss is 0."""
        attack, guard = self.rolled(dice), self.rolled(guard_dice)
        stopped = np.maximum(np.arange(len(guard)) + guard_bonus, 0)
        net = np.maximum(np.subtract.outer(np.arange(len(attack)) + bonus, stopped), 0)
        return np.bincount(net.ravel(), np.outer(attack, guard).ravel()).astype(np.float64)

    def _outlook(
        self, dice: int, bonus: int, guard_dice: int, guard_bonus: int, edge: int, least: int
    ) -> tuple[float, float]:
        """The chance of a hit, and the health levels to expect.

        They are rounded so that no machine's last bit can sway a computer player's choice.
        """
        net = self.net(dice, bonus, guard_dice, guard_bonus).tolist()
        damage = fsum(map(mul, net, _damages(edge, least, len(net))))
        return round(1 - net[0], 10), round(damage * self._level_a_die, 10)

    def levels(self, net: Spread, edge: int, least: int) -> Spread:
        """Health levels lost to a hit. It sums to the chance of one."""
        levels = np.zeros(damage_dice(edge, least, len(net) - 1) + 1)
        for margin in range(1, len(net)):
            spread = self.rolled(damage_dice(edge, least, margin), True)
            levels[: len(spread)] += net[margin] * spread
        return levels

    def _short(self, dice: int, difficulty: int) -> float:
        """The chance of fewer successes than the difficulty."""
        return round(float(self.rolled(dice)[: max(difficulty, 0)].sum()), 10)


@lru_cache(maxsize=2**12)
def _damages(edge: int, least: int, margins: int) -> list[int]:
    return [damage_dice(edge, least, margin) for margin in range(margins)]


@lru_cache(maxsize=8)
def odds_for(faces: Faces) -> Odds:
    return Odds(faces)
