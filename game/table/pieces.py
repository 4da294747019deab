"""The records of the table: bases, squads, their orders, and what each side remembers of them."""

from typing import NamedTuple, NewType, Protocol

from game.table.compiler.compiling import Floats, Ints, Rows
from game.table.duties import Aim, Duty
from game.table.grid import Grid
from game.table.land import Land
from game.table.morale.state import Discipline, Nerve
from game.table.plans.briefs import Brief
from game.table.standings import Victory

NOBODY = -1
EITHER = 2
"""In place of a side, for a search of both."""

# Each is a plain number to the compiler, and a type of its own to the type checker.
Status = NewType("Status", int)
Task = NewType("Task", int)
Motion = NewType("Motion", int)
Hindrance = NewType("Hindrance", int)

# LOOSE stands on the table but is no fighter. GONE has left it alive. DUE is yet to arrive.
# SPARE is not in play: a ruleset may bring it in, as a riderless horse for instance.
# ESCAPED has left by an objective, and counts as standing.
FIGHTING, LOOSE, DEAD, GONE, DUE, SPARE, ESCAPED = map(Status, range(7))

# The verbs of a standing order (T7). A ruleset numbers its own from FIRST_OWN_VERB.
HOLD, MOVE, ATTACK, SHOOT, WITHDRAW = map(Task, range(5))
FIRST_OWN_VERB = 5

# How a squad moves this turn. With SCATTER each figure goes to a goal of its own, which the ruleset sets.
STAND, MARCH, CLOSE, FALL_BACK, SCATTER = map(Motion, range(5))

# Why a squad did not go where it was told.
UNHINDERED, BEHIND_FRIENDS, IN_MELEE, NO_WAY, IMMOBILE, FEAR = map(Hindrance, range(6))

REHEARSAL = -1
"""In place of a number of turns: one turn's move, with its attacks chosen but no die rolled."""

MOST_WAYPOINTS = 8
NO_FACING = -1.0
CONTACT = 0.25
"""Enemies whose bases are this close are in contact (T2)."""


class Base(Protocol):
    """Where a figure stands. A ruleset keeps the rest of it in records of its own, with the same index."""

    # These are read of every neighbour, so they stand together in the processor's cache.
    x: float
    y: float
    radius: float
    status: Status
    side: int
    squad: int
    contacts: int
    """How many enemies it touches. It is worked out afresh each turn, and so are the next two."""
    engaged: bool
    """Whether it was in contact when movement began."""
    stopped: bool

    origin: int
    """The scenario's squad that it began in."""
    fx: float
    fy: float
    """Its facing, as a unit vector."""
    points: float
    heads: int
    """How many fighters it stands for."""
    kills: int
    beaten: bool
    """It has turned to flee, so it is defeated and adds nothing to its side's strength, though it still stands."""
    shaken: bool
    leader: bool
    unseen: bool
    """Under fog, whether the enemy did not see it as the turn began."""
    hurried: bool
    """Whether its last move was faster than a walk. The ruleset sets it."""
    shoved: bool
    """Whether it has just given ground, or followed up."""
    run_up: float
    """Inches that it has just come, unbroken and within 45 degrees of its heading, earlier turns included."""
    run_x: float
    run_y: float
    """The direction in which its run-up began."""
    leg_x: float
    leg_y: float
    """The last straight stretch of its run-up, as a displacement."""
    dx: float
    dy: float
    """The way that it is going, or was when it met an enemy; zero at a halt."""

    # The rest is worked out afresh each turn.
    first_contact: int
    """The enemies that it touches start at this entry of Table.contacts."""
    allowance: float
    """The inches that it may move. The ruleset sets it."""
    spent: float
    start_x: float
    start_y: float
    goal_x: float
    goal_y: float
    across: float
    back: float
    """Its place in the formation, to the right of the banner and behind it."""
    quarry: int
    crowded: bool
    """It has found no room in a file, and waits for its squad's last step."""
    blocker: int
    """The base that last halted it."""
    sidesteps: int
    hand: float


class Squad(Protocol):
    side: int
    origin: int
    ordinal: int
    """Above 1 for a detachment, to tell it from its parent."""
    arrives: int
    arrives_by: int
    ranks: int
    banner_x: float
    banner_y: float
    fx: float
    fy: float
    """The way that its formation faces."""
    balked: bool
    """It got nowhere last turn, or was on its way round a melee, so it looks for a way on."""

    # The rest is worked out afresh each turn.
    first: int
    count: int
    """Its fighters are that many entries of Table.roll."""
    x: float
    y: float
    extent: float
    """Its bases lie within this of its centre, (x, y)."""
    radius: float
    """Of its largest base."""
    unseen: bool
    nearest: int
    """The enemy squad whose centre is nearest, or NOBODY. One that is unseen counts only while it is supposed."""
    foe: int
    """An enemy squad that it is in contact with, or NOBODY."""
    motion: Motion
    pace: float
    steps: int
    steps_taken: int
    next_tick: int
    lag: float
    """How far its figures are from their places: on average, or the least if it hurries."""
    hurries: bool
    """Whether it goes at its full pace, and does not wait to dress its ranks."""
    in_file: bool
    """Whether its figures follow the banner, and keep no places (T17)."""
    rounds: bool
    """Whether its waypoints are a way round, found for this turn alone."""
    arrived: bool
    """Whether its banner is at the last waypoint."""
    quarry: int
    """The enemy base that its banner follows."""
    to_go: float
    """How far that was when the move began. It settles who queues behind whom."""
    aim_x: float
    aim_y: float
    """The point that its banner is heading straight for."""
    detours: bool
    """Whether that is a turning on the way to its goal."""
    broken: bool
    """Whether it has broken ranks to fight."""
    waits: bool
    hindrance: Hindrance


class Command(Protocol):
    """A squad's standing order, which is its side's secret."""

    verb: Task
    gait: int
    """An index into the ruleset's gaits."""
    option: int
    """An index into the choices of the verb's one other option, if it has one."""
    squad: int
    piece: int
    x: float
    y: float
    """The target: a squad, with a piece of it if one is singled out; or, with neither, this spot."""
    waypoints: int
    facing: float
    ranks: int
    """0 keeps the squad's depth."""
    risked: int
    """For `shoot`: the friendly squads that were at risk when it was given (T19). See `commands.squad_bit`."""
    delegated: bool
    intent: int
    """An index into the ruleset's intents, or 0 for a player's own order."""
    fresh: bool
    """Set whenever the order is written, so that a doctrine's orders can be read back."""


class Trace(Protocol):
    """What the enemy has seen of one base."""

    seen: int
    x: float
    y: float
    """The last turn in which it was in sight, or 0; and where it then stood."""
    exposed: int
    """The last turn in which it is seen wherever it is."""
    exchanged: bool


class Memory(NamedTuple):
    """What each side knows of the other, under fog. Otherwise it is empty. `fog.knowledge` says how."""

    traces: Rows[Trace]
    bases: Rows[Base]
    """Each that is unseen, as the enemy supposes it to be."""
    squads: Rows[Squad]
    """Where the truth is kept while those stand in the table."""
    haunts: Floats
    """[nth, x or y]: places where a squad might be hiding."""
    searched: Ints
    """[side, nth]: the last turn in which it found that place empty, or 0."""


class Table(NamedTuple):
    land: Land
    grid: Grid
    bases: Rows[Base]
    squads: Rows[Squad]
    commands: Rows[Command]
    waypoints: Floats
    """[squad, nth, x or y]"""
    dice: Ints
    victory: Victory
    memory: Memory
    discipline: Rows[Discipline]
    nerves: Rows[Nerve]
    """One for each squad, or none without morale."""
    briefs: Rows[Brief]
    """One for each squad, or none while nobody has a plan."""
    roll: Ints
    """Each squad's fighters together."""
    line: Ints
    """Each side's squads that have fighters, in order along the table."""
    contacts: Ints
    keys: Floats
    """What a sort sorts by, for each base or squad."""
    aims: Rows[Aim]
    duties: Rows[Duty]
    queue: Ints
    """As `line`, but in order of nearness to an area."""
    area_spots: Floats
    """[goal, nth, x or y]: places in its area."""
    tracks: Floats
    """[tick, base, (x, y, fx, fy)] for the animation. It is empty when nobody is watching."""
