"""What happened: enough to narrate and animate a battle without its rules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from game.core.columns import in_bulk, runs
from game.core.forecast import Term
from game.core.geometry import Point
from game.core.view import Overlay

Effect = Literal[
    "", "miss", "stopped", "stun", "wound", "dead", "beaten", "rout", "spook", "throw", "lame", "cripple", "sever"
]
"""How an attack or a test ended. One that is `stopped` was parried, dodged or soaked; the `beaten` leave alive."""


@dataclass(frozen=True, slots=True)
class Track:
    """One piece's move, as (time from 0 to 1, x, y, facing) at each turning point, the start included."""

    piece: int
    points: tuple[tuple[float, float, float, float], ...]


class TrackTable(Sequence[Track]):
    """Tracks as arrays, which is all that a large record needs. To anything else it is the tuple of them."""

    def __init__(self, pieces: NDArray[np.int64], lengths: NDArray[np.int64], points: NDArray[np.float64]) -> None:
        """`points` has a row for each point of each track."""
        self.pieces, self.lengths, self.points = pieces, lengths, points

    @staticmethod
    def of(tracks: Sequence[Track]) -> "TrackTable":
        if isinstance(tracks, TrackTable):
            return tracks
        pieces, lengths = np.array([(track.piece, len(track.points)) for track in tracks], np.int64).reshape(-1, 2).T
        points = np.array(list(chain.from_iterable(track.points for track in tracks)), np.float64)
        return TrackTable(pieces, lengths, points.reshape(-1, 4))

    @cached_property
    def _tracks(self) -> tuple[Track, ...]:
        points = runs(list(zip(*self.points.T.tolist(), strict=True)), self.lengths.tolist())
        return tuple(in_bulk(Track, len(self), piece=self.pieces.tolist(), points=points))

    def __len__(self) -> int:
        return len(self.pieces)

    def __getitem__(self, place: Any) -> Any:
        return self._tracks[place]

    def __iter__(self) -> Iterator[Track]:
        return iter(self._tracks)

    def __eq__(self, other: object) -> bool:
        return self._tracks == other

    def __hash__(self) -> int:
        return hash(self._tracks)

    def __repr__(self) -> str:
        return repr(self._tracks)


if TYPE_CHECKING:
    Tracks = Sequence[Track]
else:
    # A record is read back by this.
    Tracks = tuple[Track, ...]


@dataclass(frozen=True, slots=True)
class Cue:
    """How a screen performs an event. The event's `result` is then shown over its target, or else its actor."""

    act: Literal["move", "strike", "shot", "blast", "note"]
    beat: int = 0
    """Neighbouring events of one phase and beat happen at once."""
    tracks: Tracks = ()
    flight: tuple[Point, ...] = ()
    """A shot's or a blast's start and end."""
    template: tuple[Overlay, ...] = ()
    """Laid on the table during a shot, and moved by `slide` as it flies."""
    slide: Point = (0.0, 0.0)
    landing: Overlay | None = None
    """Lit where the shot comes down."""
    falls: tuple[int, ...] = ()
    """Pieces that fall as it ends."""
    badges: tuple[tuple[int, str], ...] = ()
    """Pieces that gain a badge as it ends."""


@dataclass(frozen=True, slots=True)
class Event:
    """A roll, a move or an announcement. Its `text` and `result` are made from the rest by a Phrasebook."""

    kind: str
    """A singular noun, so that a summary can count them: `blow`, `arrow`, `volley`."""
    text: str
    """A whole sentence."""
    phase: str = ""
    side: int | None = None
    """The actor's side."""
    actor: int | None = None
    target: int | None = None
    """Like the actor, a piece's id."""
    dice: tuple[int, ...] = ()
    faces: int = 6
    terms: tuple[Term, ...] = ()
    result: str = ""
    """A word or two, for a label."""
    rule: str = ""
    """The ruling's number in the rulebook, such as `S1`."""
    losses: float = 0.0
    """What the roll cost the actor's enemy, in the ruleset's own measure."""
    expected: float | None = None
    """What the odds gave for `losses`. It is None on an event that is no attack."""
    headline: bool = False
    """Whether it deserves a line of its own in the turn's summary."""
    cue: Cue | None = None
    weapon: str = ""
    """What struck."""
    part: str = ""
    """What was struck, if not the target itself: its horse, or a location of its body."""
    effect: Effect = ""
    numbers: Mapping[str, float] = field(default_factory=dict, hash=False)
    """Whatever else was counted or measured, such as `inches`, `turns` or `dead`."""

    @property
    def dead(self) -> int:
        """How many die of it. Those of a band die before its base falls, and are counted."""
        return int(self.numbers.get("dead", len(self.cue.falls) if self.cue else 0))
