"""Round bases, and finding those that are near one."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.core.geometry import Point

HAIR = 1e-6
"""Inches that cover any rounding."""


class Disc(NamedTuple):
    """A base on the table."""

    at: Point
    radius: float
    side: int = 0
    afloat: bool = False

    def gap(self, other: "Disc") -> float:
        """The range between the two bases' edges."""
        (x, y), (to_x, to_y) = self.at, other.at
        dx, dy = to_x - x, to_y - y
        return math.sqrt(dx * dx + dy * dy) - self.radius - other.radius

    def overlaps(self, others: Iterable["Disc"]) -> bool:
        """Whether its `gap` to any of them is below nothing."""
        (x, y), radius, _, _ = self
        for (to_x, to_y), other, _, _ in others:
            dx, dy = to_x - x, to_y - y
            if math.sqrt(dx * dx + dy * dy) - radius - other < 0:
                return True
        return False

    def to(self, at: Point) -> "Disc":
        """The same base somewhere else."""
        _, radius, side, afloat = self
        return tuple.__new__(Disc, (at, radius, side, afloat))  # twice as quick as calling the class


class Others:
    """The bases round a walker, which can say which are near without passing over them all.

    It is no ABC, for which `isinstance` is slow.
    """

    __slots__ = ()

    @abstractmethod
    def __iter__(self) -> Iterator[Disc]: ...

    @abstractmethod
    def near(self, base: Disc, inches: float, friends: bool) -> tuple[Disc, ...]: ...


def near(others: Iterable[Disc], base: Disc, inches: float, friends: bool = True) -> tuple[Disc, ...]:
    """Those that a base could touch by going so far. It errs by a hair on the side of too many."""
    if isinstance(others, Others):
        return others.near(base, inches + HAIR, friends)
    return tuple(
        [other for other in others if (friends or other.side != base.side) and base.gap(other) <= inches + HAIR]
    )
