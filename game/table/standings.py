"""The records of how a battle stands: the forces, their objectives, and the clock."""

from typing import NamedTuple, Protocol

from game.table.compiler.compiling import Floats, Rows


class Force(Protocol):
    start_points: float
    points: float
    fighters: int
    due: int
    unbeaten: int
    """Of both, those who have not turned to flee."""
    escaped: int
    score: int
    first: int
    last: int
    """Its squads that have fighters are the entries of Table.line from first to last, less one."""
    widest: float
    """The greatest extent of any of them."""
    ready: bool
    """Whether it has given its orders."""
    conceded: bool


class Goal(Protocol):
    """A side's objective (T12). After them all come the homes of those that are to carry."""

    side: int
    kind: int
    origin: int
    first_corner: int
    corners: int
    needed: int
    held: int
    """The turns held, the figures escaped or the loads brought home; or 1 once it burns."""
    points: int
    scored: int
    lead: int
    """The first of its side's goals that is the same errand. They share their loads, or their fire."""
    home: int
    first_load: int
    loads: int


class Load(Protocol):
    lot: int
    """One of `errands.LOTS`."""
    bearer: int
    x: float
    y: float
    """Where it was dropped."""


class Errand(Protocol):
    """One base's part in its side's errands."""

    laden: bool
    sallied: bool
    """Whether it has been outside the zones by which it could escape, so that coming into one is leaving."""
    torch: int
    """The goal in whose zone it stood unengaged as the turn began, or NOBODY."""


class Clock(Protocol):
    turn: int
    squads: int
    """How many records of Table.squads are in use."""
    across: bool
    """Whether Table.line runs across the table, and not down it."""
    asking: int
    """The side to ask first, if neither is ready."""
    figure_turns: int
    over: bool
    winner: int
    reason: int
    turn_limit: int
    limit_winner: int
    break_point: float
    visibility: float
    routs: bool
    """Whether a side has lost once all of it is in flight."""
    missions: bool
    """Whether any goal scores, or is an errand."""
    believing: bool
    """Whether one side's memories are standing in the table."""
    stale: bool
    """Whether a base has come or gone since the last `refresh`."""


class Victory(NamedTuple):
    """What the referee needs, beside the bases."""

    clock: Rows[Clock]
    armies: Rows[Force]
    goals: Rows[Goal]
    corners: Floats
    loads: Rows[Load]
    errands: Rows[Errand]
    """One for each base, or none if nobody has an errand."""
