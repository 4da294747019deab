"""The records of morale. A squad's step is kept in its bases, as `shaken` and `beaten`."""

from typing import Protocol

STEPS = ("steady", "shaken", "broken")
STEADY, SHAKEN, BROKEN = range(3)

# Why a squad must test, as bits.
MAULED, HALVED, FLANKED, DREAD, LEADERLESS, DESERTED = (1 << bit for bit in range(6))

# What a squad has rolled for this turn. A roll is ROLLED until every squad's of that moment has been.
NOTHING, ROLLED, TESTED, RALLYING = range(4)


class Discipline(Protocol):
    """The numbers of a ruleset's [morale] table."""

    number: int
    bad: int
    leader: int
    rally_leader: int
    flank: int
    dragon: int
    quarter: int
    half: int
    army: int
    fallen_leader: int
    shaken_blows: int
    near: float
    reach: float
    give: float
    screen: int
    screen_within: float


class Spirit(Protocol):
    """What never changes in one of the scenario's squads, kept in the row of that number."""

    first_base: int
    mustered: int
    mettle: int
    fearless: bool
    dreadful: bool
    rash: bool


class Nerve(Spirit, Protocol):
    """A squad's morale in this turn."""

    began: int
    lost: int
    dealt: int
    taken: int
    """Harm in melee: 1 for a hit, and 2 for a kill."""
    causes: int
    rolled: int
    wave: int
    """Tests that friends' flight has caused come in a later one."""
    was: int
    now: int
    die1: int
    die2: int

    skill: int
    led: int
    flanked: int
    dread: int
    mauled: int
    halved: int
    despair: int
    leaderless: int
    """The terms of its roll."""

    gives: bool
    follows: bool
    back_x: float
    back_y: float
    """How far those who give ground or follow up have gone."""
