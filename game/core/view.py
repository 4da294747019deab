"""A battle as a screen draws it, in words that belong to no ruleset."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, Protocol, Self, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from game.core.columns import column, defaults
from game.core.forecast import Forecast
from game.core.geometry import Point

Model = tuple[str, ...]
"""One miniature: the keys of its layers of art, bottom first."""


UNSEEN = "unseen"
"""Under fog, the badge of an enemy piece that is out of sight. It is `gone`, from where it was last seen."""


def arrival_turns(first: int, last: int) -> str:
    """When a squad is due, to follow the word "arrives"."""
    return f"on turn {first}" if last <= first else f"on turn {first} to {last}"


@dataclass(frozen=True)
class Piece:
    """A base on the table. It keeps its id for the whole battle."""

    id: int
    side: int
    squad: int
    name: str
    x: float
    y: float
    radius: float
    facing: float
    models: tuple[Model, ...]
    """One for a figure; several for a band or an army."""
    badges: tuple[str, ...] = ()
    status: Literal["fighting", "fallen", "gone", "loose"] = "fighting"
    """The fallen are drawn where they lie. One that is gone has left the table or not yet come, and is not
    drawn. One that is loose stands on the table but is no fighter, like a riderless horse."""


@dataclass(frozen=True)
class Gauge:
    """A labelled bar."""

    label: str
    value: float
    limit: float
    mark: float | None = None
    """A threshold on the way to the limit."""
    note: str = ""
    rising_is_bad: bool = True


@dataclass(frozen=True)
class Card:
    """A squad at a glance."""

    squad: int
    side: int
    name: str
    count: int
    """Fighters left."""
    summary: str
    """Its arms, in a few words."""
    models: tuple[Model, ...]
    order: str = ""
    """Its standing order. Only its own side sees one."""
    gauges: tuple[Gauge, ...] = ()
    """One or two, for the card itself."""
    chart: tuple[Gauge, ...] = ()
    """More, for when the squad is looked at closely: a dragon's body, a band's characters."""
    notes: tuple[str, ...] = ()
    arrives: int | None = None
    """The turn for which it is due, if none of it has come yet."""
    arrives_by: int = 0
    """The last turn on which it may be, if that is left to chance."""
    morale: Literal["", "steady", "shaken", "broken"] = ""
    delegated: bool = False
    """Like its order, this is seen only by its own side."""
    unseen: bool = False
    """Under fog, whether it is an enemy that is out of sight. The rest of the card is then as it last was."""


@dataclass(frozen=True, slots=True)
class Overlay:
    """A mark laid on the table.

    A `route` is a line with an arrowhead, and a `line` has none. A `flight` is a dotted arc between two points.
    A `ring` and a `ghost` (a base where a figure will stand) are drawn at each point. An `area` is a polygon.
    A `label` is its text alone. A `fire` is a polygon that burns, and a `load` lies at each point.
    """

    shape: Literal["route", "line", "flight", "ring", "ghost", "area", "label", "fire", "load"]
    points: tuple[Point, ...]
    tone: Literal["plain", "faint", "order", "warning", "danger", "objective", "memory"] = "plain"
    label: str = ""
    radius: float = 0.0
    facing: float | None = None
    squad: int | None = None
    """The squad that it belongs to, so that a screen can stress the selected one's."""


@dataclass(frozen=True)
class View:
    """The table for one side, or for an onlooker who sees nobody's orders."""

    turn: int
    phase: str
    phases: tuple[str, ...]
    pieces: tuple[Piece, ...]
    cards: tuple[Card, ...]
    overlays: tuple[Overlay, ...] = ()
    scores: tuple[int, int] = (0, 0)

    def fighters(self, side: int) -> int:
        return sum(card.count for card in self.cards if card.side == side)


@dataclass(frozen=True)
class ViewInColumns:
    """A view whose pieces are kept field by field, as a large record stores them."""

    rest: View
    """It has no pieces."""
    pieces: Mapping[str, list[Any] | NDArray[Any]]

    @classmethod
    def of(cls, view: View) -> Self:
        return cls(replace(view, pieces=()), {name: column(view.pieces, name) for name in defaults(Piece)})

    def whole(self) -> View:
        held = map(self.pieces.__getitem__, defaults(Piece))
        pieces = map(Piece, *(own.tolist() if isinstance(own, np.ndarray) else own for own in held))
        return replace(self.rest, pieces=tuple(pieces))


@runtime_checkable
class Columnar(Protocol):
    """A battle that has its pieces in columns already, and so can be recorded without making each."""

    def view_in_columns(self) -> ViewInColumns:
        """The onlooker's."""


@dataclass(frozen=True)
class Preview:
    """What an order would do."""

    text: str
    overlays: tuple[Overlay, ...] = ()
    forecasts: tuple[Forecast, ...] = ()


@dataclass(frozen=True)
class Sight:
    """The answer to "can one see from here to there?"."""

    text: str
    blocked_at: Point | None = None
    cover: bool = False
