"""What happened: enough to narrate and animate a battle without its rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from game.core.forecast import Term
from game.core.geometry import Point
from game.core.view import Overlay

Effect = Literal[
    "", "miss", "stopped", "stun", "wound", "dead", "beaten", "rout", "spook", "throw", "lame", "cripple", "sever"
]
"""How an attack or a test ended. One that is `stopped` was parried, dodged or soaked; the `beaten` leave alive."""


@dataclass(frozen=True)
class Track:
    """One piece's move, as (time from 0 to 1, x, y, facing) at each turning point, the start included."""

    piece: int
    points: tuple[tuple[float, float, float, float], ...]


@dataclass(frozen=True)
class Cue:
    """How a screen performs an event. The event's `result` is then shown over its target, or else its actor."""

    act: Literal["move", "strike", "shot", "blast", "note"]
    beat: int = 0
    """Neighbouring events of one phase and beat happen at once."""
    tracks: tuple[Track, ...] = ()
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


@dataclass(frozen=True)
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
