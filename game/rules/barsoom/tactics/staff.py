"""The captain's numbers and scratch paper. The paper is written afresh whenever a side is given its orders."""

from typing import NamedTuple, Protocol

from game.rules.barsoom.tactics.weights import Weights, new_weights
from game.table.compiler.compiling import Rows, rows


class Sighting(Protocol):
    """What can be seen of one squad, of either side."""

    place: int
    """Its entry in Table.line."""
    step: int
    move: float
    guns: bool
    has_attacked: bool
    x: float
    y: float
    fx: float
    fy: float
    """Where it should be after this turn's move, and the way that it should face."""
    coming: bool
    """Whether it is free, and was heading for its nearest enemy as the last turn ended."""
    engages: bool
    """Whether it is fighting, or about to."""

    # The rest is of an enemy, for the squad that is being given its order.
    dealt: float
    taken: float
    """The shares of it and of that squad that a first round should kill."""
    hunts: bool
    """Whether it is coming for that squad."""
    fires: bool
    fair_game: bool
    """Whether it has guns that may shoot at that squad, and whether that squad's may shoot at it."""


class Outlook(Protocol):
    """How the battle stands for the side, and for the squad that is being given its order."""

    line: float
    """How far from the enemy its swords on foot would be after a move, on average; 0 if there is no line to keep."""
    screened: bool
    """Whether it has swords to start the fight, and so free its guns from the code of arms."""
    their_guns: bool
    joined: bool

    column: int
    row: int
    """The squad's, in weights.toml and in Weights."""
    first: int
    last: int
    """The stretch of Table.line that holds the enemies whom it should think about."""
    awaited: bool
    """Whether any of them is fighting or coming on. If none is, waiting would gain nothing."""
    shot_at: bool
    gunners: int
    melee: int
    """The nearest of them that has guns, and that is fighting or about to; or NOBODY."""


class Staff(NamedTuple):
    weights: Weights
    reports: Rows[Sighting]
    outlooks: Rows[Outlook]


def new_staff(squads: int) -> Staff:
    return Staff(new_weights(), rows(Sighting, squads), rows(Outlook, 1))
