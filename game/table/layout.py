"""Where the bases stand, for rules in ordinary Python: who is near whom, without passing over them all."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterator
from functools import wraps
from math import inf, sqrt
from operator import itemgetter
from typing import Any, TypeVar, cast

from game.table.measuring import Disc, Others, Route, Ruler, remembered, walking
from game.table.measuring.discs import HAIR
from game.table.pieces import CONTACT

_FEW = 8  # bases of a side, above which it pays to look only along a stretch of its line
_RECURRING = 16  # bases in all, above which two battles seldom come to the same layout
_MOST_KNOWN = 32  # answers for each base
_LEEWAY = 4.0  # inches
_NUMBER = itemgetter(1)
_ALONG, _ACROSS = itemgetter(0), itemgetter(1)

Ranged = tuple[float, int]
"""A base's range, edge to edge, and its number."""

_Entry = tuple[float, float, float, int]
"""How far along its side's line a base is, and how far across; its radius; and its number."""

Question = TypeVar("Question", bound=Callable[..., Any])


def by_layout(question: Question) -> Question:
    """Keep the answers of a function of a Layout and some values, for whenever the bases stand just so.

    Dice move nobody, so a batch or the general comes to the same layout far more often than to the same position.
    """

    # The collector stops looking at a tuple that holds only names and numbers.
    name = (f"{question.__module__}.{question.__name__}",)

    @wraps(question)
    def recall(layout: "Layout", *values: Any) -> Any:
        if (known := layout.known) is None:
            recurs = len(layout.bases) <= _RECURRING
            known = layout.known = _known(layout.ruler, *layout.bases, *layout.bases.values()) if recurs else {}
        if (answer := known.get(key := name + values, known)) is known:
            if len(known) > _MOST_KNOWN * len(layout.bases):
                known.clear()
            answer = known[key] = question(layout, *values)
        return answer

    return cast(Question, recall)


@remembered
def _known(ruler: Ruler, *layout: object) -> dict[object, Any]:
    return {}


class Layout:
    """The bases on the table, by number. Its ruleset tells it of every one that comes, goes, moves or changes size.

    The lists that it gives are its own, and must not be changed.
    """

    __slots__ = (
        "_axis", "_close", "_depths", "_foes", "_lines", "_moves", "_spread", "_widest",
        "bases", "foes", "known", "ruler", "sides",
    )  # fmt: skip

    def __init__(self, ruler: Ruler) -> None:
        self.ruler, self._widest = ruler, 0.0
        self.bases: dict[int, Disc] = {}
        self.sides: list[list[int]] = [[], []]
        """Each side's numbers, in order. A list is replaced, and never changed."""
        self.known: dict[object, Any] | None = None
        """The answers that `by_layout` keeps; None until one is wanted."""
        self._lines: list[list[_Entry]] = [[], []]
        """Each side's bases, in order along the axis on which the armies are most spread out."""
        self._depths = [(inf, -inf), (inf, -inf)]
        """Bounds on how far across each line its bases are."""
        self._axis = self._moves = 0
        self._spread = 0.0
        """How far the last search for the nearest had to look, which is a good guess for the next."""
        self._close: dict[int, list[int]] = {}
        """Each base's enemies that are near enough to touch it. Unlike contact, this holds both ways or neither."""
        self._foes: dict[int, list[int]] = {}
        self.foes: Callable[[int], list[int]] = self._foes.__getitem__
        """The enemies in contact with a base on the table. It is asked so often that it is the dictionary's method."""

    def copy(self) -> "Layout":
        twin = Layout(self.ruler)
        twin._widest, twin.bases, twin.sides = self._widest, self.bases.copy(), self.sides.copy()
        twin._lines, twin._axis, twin._depths = [line.copy() for line in self._lines], self._axis, self._depths.copy()
        twin.known, twin._close, twin._moves = self.known, self._close.copy(), self._moves
        twin._foes.update(self._foes)
        return twin

    def put(self, number: int, base: Disc | None) -> None:
        """Set a base down, or with None take it off."""
        if (old := self.bases.get(number)) == base:
            return
        self.known = None
        if old:
            self._lift(number, old)
        if base:
            self._set_down(number, base)
            if not old:
                self.sides[base.side] = sorted([*self.sides[base.side], number])
        elif old:
            del self.bases[number], self._close[number], self._foes[number]
            self.sides[old.side] = [other for other in self.sides[old.side] if other != number]
        self._moves += 1
        if self._moves >= len(self.bases) > 2 * _FEW:
            self._line_up()

    def _lift(self, number: int, base: Disc) -> None:
        line = self._lines[base.side]
        del line[bisect_left(line, (base.at[self._axis], base.at[1 - self._axis], base.radius, number))]
        for other in self._close[number]:
            self._set_close(other, [each for each in self._close[other] if each != number])

    def _set_down(self, number: int, base: Disc) -> None:
        at, radius, side, _ = self.bases[number] = base
        along, across, (least, most) = at[self._axis], at[1 - self._axis], self._depths[side]
        insort(self._lines[side], (along, across, radius, number))
        if not least <= across <= most:
            self._depths[side] = min(least, across), max(most, across)
        if radius > self._widest:
            self._widest = radius
        self._close[number] = self._foes[number] = []
        if close := self.within(base, CONTACT + HAIR, 1 - side):
            self._set_close(number, [other for _, other in close])
            for _, other in close:
                self._set_close(other, sorted([*self._close[other], number]))

    def _set_close(self, number: int, close: list[int]) -> None:
        self._close[number], base = close, self.bases[number]
        self._foes[number] = [other for other in close if self.ruler.in_contact(base, self.bases[other])]

    def _line_up(self) -> None:
        """Choose the axis afresh, once in as many moves as there are bases."""
        self._moves, lines = 0, [line for line in self._lines if line]
        along, across = (sum(max(map(of, line)) - min(map(of, line)) for line in lines) for of in (_ALONG, _ACROSS))
        if across > along:
            self._axis = 1 - self._axis
            self._lines = [sorted([(b, a, radius, number) for a, b, radius, number in line]) for line in self._lines]
        self._depths = [
            (min(map(_ACROSS, line), default=inf), max(map(_ACROSS, line), default=-inf)) for line in self._lines
        ]

    def within(self, base: Disc, inches: float, side: int) -> list[Ranged]:
        """A side's bases that are no farther from this one, in the order of their numbers."""
        at, radius, _, _ = base
        along, across, span = at[self._axis], at[1 - self._axis], inches + radius + self._widest + HAIR
        line, (least, most), low, high = self._lines[side], self._depths[side], across - span, across + span
        if high < least or low > most:
            return []
        if len(line) > _FEW:
            # From well in front of a line, only a short stretch of it is in range.
            if (off := least - across) > 0 or (off := across - most) > 0:
                span = sqrt(abs(span * span - off * off))
            line = line[bisect_left(line, (along - span,)) : bisect_left(line, (along + span,))]
        found = []
        for to_along, to_across, other, number in line:
            if low <= to_across <= high:
                up, over = to_along - along, to_across - across
                if (gap := sqrt(up * up + over * over) - radius - other) <= inches:
                    found.append((gap, number))
        if len(found) > 1:
            found.sort(key=_NUMBER)
        return found

    @by_layout
    def enemies_within(self, number: int, inches: float) -> tuple[Ranged, ...]:
        """`within`, for a base that is on the table."""
        base = self.bases[number]
        return tuple(self.within(base, inches, 1 - base.side))

    @by_layout
    def nearest(self, number: int, count: int) -> tuple[Ranged, ...]:
        """So many of the enemies of a base that is on the table, the nearest first."""
        base = self.bases[number]
        side = 1 - base.side
        if len(self.sides[side]) <= count + _FEW:
            return tuple(sorted(self.within(base, inf, side))[:count])
        inches = self._spread + _LEEWAY
        while len(found := self.within(base, inches, side)) < count:
            inches = 1.3 * inches + _LEEWAY
        found.sort()
        self._spread = max(found[count - 1][0], 0.0)
        return tuple(found[:count])

    def touching(self, base: Disc) -> list[int]:
        """The enemies that would be in contact with such a base."""
        near = self.within(base, CONTACT, 1 - base.side)
        return [other for _, other in near if self.ruler.in_contact(base, self.bases[other])] if near else []

    @by_layout
    def contacts(self) -> list[tuple[int, int]]:
        """Each pair of enemies that touch, the first side's first."""
        return [(number, other) for number in self.sides[0] for other in self.foes(number)]

    @by_layout
    def way_to(self, number: int, enemy: int) -> Route:
        """`Ruler.way_to`, between two bases that are on the table."""
        return walking.way_to(self.ruler, self.bases[number], self.bases[enemy], self.others(number))

    def others(self, number: int) -> Others:
        """All the bases but one, as they stand whenever they are asked for."""
        return _AllBut(self, number)


class _AllBut(Others):
    __slots__ = ("_layout", "_number")

    def __init__(self, layout: Layout, number: int) -> None:
        self._layout, self._number = layout, number

    def __iter__(self) -> Iterator[Disc]:
        return iter([base for number, base in sorted(self._layout.bases.items()) if number != self._number])

    def near(self, base: Disc, inches: float, friends: bool) -> tuple[Disc, ...]:
        layout, own = self._layout, self._number
        found, bases = layout.within(base, inches, 1 - base.side), layout.bases
        if friends:
            found += layout.within(base, inches, base.side)
        return tuple([bases[number] for _, number in found if number != own]) if found else ()
