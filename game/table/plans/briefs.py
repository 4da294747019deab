"""A squad's plan as a record, and all that a plan needs to know of any squad."""

from typing import Protocol

# In the order of `scenario.PLANS`.
FREE_HAND, KEEP, GUARD, ADVANCE, LEFT, RIGHT, RESERVE = range(7)
PLAN_WORDS = (
    "keeps its post",
    "keeps between its charge and the enemy",
    "advances, as it was told",
    "goes round the left flank",
    "goes round the right flank",
    "acts as the reserve",
)
"""What a squad means by an order, under each plan but the first."""


class Brief(Protocol):
    plan: int
    post: int
    """The squad that it is to guard or make for, or NOBODY."""
    turn: int
    near: bool
    hurt: bool
    """What frees it: that turn, if it is not 0; an enemy near; or its losses."""
    mustered: int
    """Its strength when it was briefed. Those with no plan have this too."""
    advised: bool
    """Whether it comes only from its commander's temper, and so gives way to an objective."""
    x: float
    y: float
    half_width: float
    half_height: float
    """The ground that it is to keep or make for. With no width there is none."""
    fx: float
    fy: float
    """The way to the enemy when it was briefed, by which left is told from right."""


class Body(Protocol):
    """A squad, a band or an army. These fields mean what a Squad's do."""

    side: int
    count: int
    x: float
    y: float
    extent: float
    nearest: int
    foe: int
    unseen: bool


class Wing(Protocol):
    """Where a side's bodies are in a line of them all: from first to last, less one."""

    first: int
    last: int
