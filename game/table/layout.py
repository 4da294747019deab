"""Where the bases stand, for rules in ordinary Python: who is near whom, without passing over them all."""

from bisect import bisect_left
from collections.abc import Iterator
from math import sqrt

import numpy as np

from game.table.compiler.compiling import Floats
from game.table.measuring import Disc, Others, Ruler
from game.table.pieces import CONTACT

_SQUARE = 8.0  # inches
_FEW, _MANY = 12, 30  # bases of a side, above which it pays to look them up by square, and to measure all at once
_HAIR = 1e-6

Ranged = tuple[float, int]
"""A base's range, edge to edge, and its number."""


class Layout:
    """The bases on the table, by number. Its ruleset tells it of every one that comes, goes, moves or changes size."""

    __slots__ = ("_columns", "_foes", "_nearest", "_ruler", "_squares", "_widest", "_within", "bases", "sides")

    def __init__(self, ruler: Ruler) -> None:
        self._ruler, self._widest = ruler, 0.0
        self.bases: dict[int, Disc] = {}
        self.sides: list[list[int]] = [[], []]
        """Each side's numbers, in order. A list is replaced, and never changed."""
        self._squares: dict[tuple[int, int, int], tuple[int, ...]] = {}
        self._columns: list[Floats | None] = [None, None]
        self._foes: dict[int, list[int]] = {}
        self._nearest: list[dict[tuple[Disc, int], list[Ranged]]] = [{}, {}]
        self._within: list[dict[tuple[Disc, float], list[Ranged]]] = [{}, {}]

    def copy(self) -> "Layout":
        twin = Layout(self._ruler)
        twin._widest, twin.bases, twin.sides = self._widest, self.bases.copy(), self.sides.copy()
        twin._squares, twin._foes = self._squares.copy(), self._foes.copy()
        return twin

    def put(self, number: int, base: Disc | None) -> None:
        """Set a base down, or with None take it off."""
        if (old := self.bases.get(number)) == base:
            return
        if old:
            square = _square(old)
            self._squares[square] = tuple([other for other in self._squares[square] if other != number])
            self._forget(number, old)
        if base:
            square, self.bases[number], self._widest = _square(base), base, max(self._widest, base.radius)
            self._squares[square] = (*self._squares.get(square, ()), number)
            self._forget(number, base)
            if not old:
                self.sides[base.side], self._columns[base.side] = sorted([*self.sides[base.side], number]), None
            elif (columns := self._columns[base.side]) is not None:
                columns[:, bisect_left(self.sides[base.side], number)] = *base.at, base.radius
        elif old:
            del self.bases[number]
            self.sides[old.side] = [other for other in self.sides[old.side] if other != number]
            self._columns[old.side] = None

    def _forget(self, number: int, base: Disc) -> None:
        self._nearest[base.side], self._within[base.side] = {}, {}
        if self._foes:
            self._foes.pop(number, None)
            for _, other in self.within(base, CONTACT + _HAIR, 1 - base.side):
                self._foes.pop(other, None)

    def within(self, base: Disc, inches: float, side: int) -> list[Ranged]:
        """A side's bases that are no farther from this one, in the order of their numbers."""
        (x, y), radius, numbers, bases = base.at, base.radius, self.sides[side], self.bases
        if len(numbers) > _FEW and (span := inches + radius + self._widest) < 1.5 * _SQUARE:
            columns = range(int((x - span) // _SQUARE), int((x + span) // _SQUARE) + 1)
            rows, held = range(int((y - span) // _SQUARE), int((y + span) // _SQUARE) + 1), self._squares.get
            numbers = sorted([number for row in rows for column in columns for number in held((side, column, row), ())])
        elif len(numbers) > _MANY:
            gaps = self._gaps(base, side)
            places = np.flatnonzero(gaps <= inches)
            return list(zip(gaps[places].tolist(), map(numbers.__getitem__, places.tolist()), strict=True))
        found = []
        for number in numbers:
            (to_x, to_y), other, _, _ = bases[number]
            dx, dy = to_x - x, to_y - y
            if (gap := sqrt(dx * dx + dy * dy) - radius - other) <= inches:
                found.append((gap, number))
        return found

    def _gaps(self, base: Disc, side: int) -> Floats:
        if (columns := self._columns[side]) is None:
            bases = map(self.bases.__getitem__, self.sides[side])
            columns = self._columns[side] = np.array([(*each.at, each.radius) for each in bases]).T.copy()
        dx, dy = columns[0] - base.at[0], columns[1] - base.at[1]
        gaps: Floats = np.sqrt(dx * dx + dy * dy) - base.radius - columns[2]
        return gaps

    def enemies_within(self, number: int, inches: float) -> list[Ranged]:
        """`within`, for a base that is on the table. The answer is kept while nobody moves."""
        base = self.bases[number]
        known = self._within[1 - base.side]
        if (found := known.get((base, inches))) is None:
            found = known[base, inches] = self.within(base, inches, 1 - base.side)
        return found

    def nearest(self, base: Disc, count: int) -> list[Ranged]:
        """So many of a base's enemies, the nearest first."""
        side = 1 - base.side
        if (found := self._nearest[side].get((base, count))) is None:
            if len(numbers := self.sides[side]) > _MANY:
                gaps = self._gaps(base, side)
                places = gaps.argsort(kind="stable")[:count]
                found = list(zip(gaps[places].tolist(), map(numbers.__getitem__, places.tolist()), strict=True))
            else:
                found = sorted(self.within(base, 1e9, side))[:count]
            self._nearest[side][base, count] = found
        return found

    def foes(self, number: int) -> list[int]:
        """The enemies in contact with a base that is on the table."""
        if (found := self._foes.get(number)) is None:
            found = self._foes[number] = self.touching(self.bases[number])
        return found

    def touching(self, base: Disc) -> list[int]:
        """The enemies that would be in contact with such a base."""
        near = self.within(base, CONTACT, 1 - base.side)
        return [other for _, other in near if self._ruler.in_contact(base, self.bases[other])] if near else []

    def others(self, number: int) -> Others:
        """All the bases but one, as they stand whenever they are asked for."""
        return _AllBut(self, number)


def _square(base: Disc) -> tuple[int, int, int]:
    return base.side, int(base.at[0] // _SQUARE), int(base.at[1] // _SQUARE)


class _AllBut(Others):
    __slots__ = ("_layout", "_number")

    def __init__(self, layout: Layout, number: int) -> None:
        self._layout, self._number = layout, number

    def __iter__(self) -> Iterator[Disc]:
        return iter([base for number, base in sorted(self._layout.bases.items()) if number != self._number])

    def near(self, base: Disc, inches: float, friends: bool) -> tuple[Disc, ...]:
        layout, own = self._layout, self._number
        found = layout.within(base, inches, 1 - base.side) + (layout.within(base, inches, base.side) if friends else [])
        return tuple([layout.bases[number] for _, number in found if number != own])
