"""Everything that changes in a battle, as plain records. They are saved by these field names."""

from dataclasses import dataclass, fields, replace
from operator import attrgetter
from typing import Literal

from game.core.geometry import Point
from game.core.outcome import Outcome
from game.rules.maiden_saga.schema import NONE
from game.table.missions.scoresheet import Scoresheet
from game.table.plans.briefing import NO_BRIEF, Briefing

Lot = Literal["standing", "dead", "beaten", "fled", "removed", "escaped"]
FALLEN = "dead", "removed"
Nerve = Literal["ask", "stand", "wary"]
Task = Literal["hold", "move", "attack", "shoot", "insult"]
Stage = Literal["deploy", "orders", "shooting", "contact", "fights"]


@dataclass(slots=True)
class Fighter:
    band: int
    constitution: int
    """While he is in a line, it is what he brought to the pool."""
    potion: bool
    glory: int
    worn: int = 0
    """His share of the Combat Points that his pools have lost."""
    fate: Lot = "standing"
    raging: bool = False
    quarry: int | None = None
    """The band that set him off from afar."""
    insulted: bool = False
    taken: str = NONE
    """A weapon taken from the dead."""
    stake: int = 0
    """The Glory that winning his present fight would bring."""
    nerve: Nerve = "ask"
    """A PC's standing answer to "stand or run?"."""
    kills: int = 0
    left_at: Point | None = None
    """Where he fell, or ran from."""

    def calm(self) -> None:
        self.raging, self.quarry, self.insulted = False, None, False


@dataclass(slots=True)
class Band:
    name: str
    side: int
    members: tuple[int, ...]
    at: Point
    facing: float
    place: Literal["due", "on", "off"]
    task: Task = "hold"
    target: int | None = None
    path: tuple[Point, ...] = ()
    last_facing: float | None = None
    """The facing at the end of its path."""
    delegated: bool = False
    blooded: bool = False
    """Whether its present conflict has begun, after which a PC runs without shame."""
    shots: int = 0
    shot_by: tuple[int, ...] = ()
    """A band for each free throw that this one has suffered."""
    pinned_by: tuple[int, ...] = ()
    """Those that it may not answer in its coming go, since they have free throws left."""
    balked: tuple[int, ...] = ()
    """Enemies that it has tried and failed to get nearer to."""
    filed: float = 0.0
    """The inches that it has spent in filing through friends, without yet coming out."""
    brief: Briefing = NO_BRIEF

    def hold(self) -> None:
        self.task, self.target, self.path, self.last_facing = "hold", None, (), None


@dataclass(slots=True)
class Party:
    """One side of a fight."""

    bands: tuple[int, ...]
    line: tuple[int, ...]
    """The five or fewer who fight. The rest of the bands' members wait."""
    combat: int
    constitution: int
    loss: int = 0
    """The Constitution lost, which is measured against Pride."""
    spent: int = 0
    """The Combat Points lost."""
    throws: int = 0


Fight = tuple[Party, Party]
"""By side."""


@dataclass(slots=True)
class Throw:
    """A throw that is about to be made."""

    own: Party
    foe: Party
    thrower: int
    target: int
    """The band that it is seen to fall on."""
    shot: bool = False
    cover: bool = False


@dataclass(slots=True)
class Position:
    fighters: list[Fighter]
    bands: dict[int, Band]
    fights: list[Fight]
    sheet: Scoresheet
    turn: int = 0
    stage: Stage = "deploy"
    side: int = 0
    """Whose go it is."""
    first: int = 0
    """Who has the first go of every turn."""
    ordered: tuple[int, ...] = ()
    """The bands that have been given orders in this go, in the order in which they were."""
    volleys: tuple[tuple[tuple[int, ...], int], ...] = ()
    """This go's shots that are still to come: the shooters, and their target."""
    acted: tuple[int, ...] = ()
    """Bands that have had their part in this stage."""
    stood: tuple[int, ...] = ()
    """PCs who have chosen to face the next throw."""
    fought: tuple[int, ...] = ()
    """Where there are errands, the bands that have been hand to hand in this turn."""
    provoked: tuple[bool, bool] = (False, False)
    """Whether blows have come each side's way, so that it may shoot whatever its Greed."""
    figure_turns: int = 0
    outcome: Outcome | None = None

    def copy(self) -> "Position":
        return replace(
            self,
            fighters=[Fighter(*_FIGHTER(fighter)) for fighter in self.fighters],
            bands={number: Band(*_BAND(band)) for number, band in self.bands.items()},
            fights=[(Party(*_PARTY(first)), Party(*_PARTY(second))) for first, second in self.fights],
        )

    def key(self) -> tuple[object, ...]:
        """Equal for equal positions, but for the tally of figure-turns."""
        parties = [_PARTY(party) for fight in self.fights for party in fight]
        return (*map(_FIGHTER, self.fighters), *self.bands, *map(_BAND, self.bands.values()), *parties, _REST(self))


# Every field of these is immutable, so this is a whole copy, and ten times as quick as `replace`.
_FIGHTER, _BAND, _PARTY = (attrgetter(*(field.name for field in fields(kind))) for kind in (Fighter, Band, Party))
_REST = attrgetter(*(f.name for f in fields(Position) if f.name not in ("fighters", "bands", "fights", "figure_turns")))
