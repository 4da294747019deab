"""The difference between two views, and a view kept up to date by such differences."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from game.core.view import Card, Piece, View
from game.record.format import Change, Entry, Glimpse

_WHOLE = ("turn", "phase", "phases", "overlays", "scores")


def difference(before: View, after: View) -> Change | View | None:
    """The change from one view to the next: None if there is none, and `after` if no Change can say it."""
    pieces = _differences(before.pieces, after.pieces, "id")
    cards = _differences(before.cards, after.cards, "squad")
    if pieces is None or cards is None:
        return after
    rest = {name: getattr(after, name) for name in _WHOLE if getattr(after, name) != getattr(before, name)}
    return Change(pieces=pieces, cards=cards, **rest) if pieces or cards or rest else None


def _differences(
    before: Sequence[Piece | Card], after: Sequence[Piece | Card], key: str
) -> tuple[dict[str, Any], ...] | None:
    if [getattr(item, key) for item in before] != [getattr(item, key) for item in after]:
        return None
    return tuple(
        {name: value for name, value in vars(new).items() if name == key or value != getattr(old, name)}
        for old, new in zip(before, after, strict=True)
        if old != new
    )


class RunningView:
    """Follows a record's entries. Each costs only as much as it changes, however large the armies."""

    _pieces: dict[int, Piece]
    _cards: dict[int, Card]
    _view: View
    _put_off: tuple[int, Callable[[], View]] | None

    def __init__(self, view: View) -> None:
        self._reset(view)

    def put_off(self, turn: int, make: Callable[[], View]) -> None:
        """Take a whole view of that turn, which is made only if more than its turn is asked for."""
        self._put_off = turn, make

    def follow(self, entry: Entry | Glimpse) -> None:
        if entry.view:
            self._reset(entry.view)
        elif change := entry.change:
            self._catch_up()
            for piece in change.pieces:
                self._pieces[piece["id"]] = Piece(**vars(self._pieces[piece["id"]]) | piece)
            for card in change.cards:
                self._cards[card["squad"]] = Card(**vars(self._cards[card["squad"]]) | card)
            rest = {name: value for name in _WHOLE if (value := getattr(change, name)) is not None}
            self._view = replace(self._view, **rest)
            self._stale = True

    @property
    def turn(self) -> int:
        return self._put_off[0] if self._put_off else self._view.turn

    @property
    def pieces(self) -> dict[int, Piece]:
        self._catch_up()
        return self._pieces

    @property
    def cards(self) -> dict[int, Card]:
        self._catch_up()
        return self._cards

    @property
    def phases(self) -> tuple[str, ...]:
        self._catch_up()
        return self._view.phases

    def view(self) -> View:
        self._catch_up()
        if self._stale:
            self._view = replace(self._view, pieces=tuple(self.pieces.values()), cards=tuple(self.cards.values()))
            self._stale = False
        return self._view

    def _catch_up(self) -> None:
        if self._put_off:
            self._reset(self._put_off[1]())

    def _reset(self, view: View) -> None:
        self._view, self._stale, self._put_off = view, False, None
        self._pieces = {piece.id: piece for piece in view.pieces}
        self._cards = {card.squad: card for card in view.cards}
