"""Everything that a turn works on, beside the table: the book's numbers, the fighters, and its own scratch paper."""

from typing import NamedTuple, Protocol

from game.rules.skirmish.state import Band, Blow, Fighter, Kit, Law, Part, Shot, Weariness
from game.rules.skirmish.tactics.staff import Staff
from game.table.compiler.compiling import Floats, Ints, Rows, rule
from game.table.dice import FIRST_PURPOSE
from game.table.pieces import FIRST_OWN_VERB, NOBODY, Task

MOUNT, DISMOUNT, SHIELD = map(Task, range(FIRST_OWN_VERB, FIRST_OWN_VERB + 3))

# A command's gait is a Gait, with 0 for automatic. The option of an attack is one of `meeting.STRIKES`.
GAITS = ("automatic", "walk", "trot", "run", "sprint")
AUTOMATIC = 0
FIRES = ("best", "aimed", "area", "none")
BEST_FIRE, AIMED_FIRE, AREA_FIRE, NO_FIRE = 0, 1, 2, 3

# What a die is rolled for.
STRIKE, LOOSE_ARROW, FALL, STAND_UP, REMOUNT, BOLT = range(FIRST_PURPOSE, FIRST_PURPOSE + 6)

# The kinds of Note.
DAZED, FELL, GETS_UP, BOLTED, STOOD, MOUNTING, MOUNTED, DISMOUNTED, ALERTED, LENT, PARTED = range(11)
PAUSED, NO_SHOT, LAST_ARROW = range(11, 14)


class Bout(Protocol):
    """One figure's part in this turn's fighting."""

    activity: int
    spent: bool
    """Its attack is used, or given up."""
    attacked: bool
    claims: int
    """How many blows are aimed at it."""
    arrows: int
    """And how many arrows."""
    dazed: bool
    """It had a shot, which a stun will cost it."""
    striker: int
    """Who last hit it."""
    bolted: bool
    guard: int
    second_guard: int
    """The attackers to whom its own shield and a bearer's are turned."""
    guarding: bool
    """Its shield has met a spear, and stays turned that way."""
    danger: float
    bearer: int
    lending: bool


class Plan(Protocol):
    """One squad's part in this turn."""

    gait: int
    shots: int
    """How many arrows have been aimed at it, so that the next goes to another of its figures."""
    lost: bool
    """It is kept in the row of the squad that the figure began in."""


class Note(Protocol):
    """Something to tell of that is neither a blow nor an arrow."""

    kind: int
    beat: int
    actor: int
    other: int
    die1: int
    die2: int
    number: int
    """The turns that it takes to stand or to mount; for a fall, the wounds that would kill."""
    inches: float
    happened: bool
    slew: bool
    x: float
    y: float
    to_x: float
    to_y: float


class Ledger(Protocol):
    """How much of the scratch paper this turn has used."""

    blows: int
    shots: int
    notes: int
    beat: int
    """It counts the moments of the turn. Shooting is over by `shot_beat`, and so on."""
    shot_beat: int
    march_beat: int
    melee_beat: int


class Field(NamedTuple):
    laws: Rows[Law]
    kits: Rows[Kit]
    bands: Rows[Band]
    weariness: Rows[Weariness]
    scatter: Floats
    locations: Ints
    fighters: Rows[Fighter]
    remembered: Rows[Fighter]
    parts: Rows[Part]
    bouts: Rows[Bout]
    plans: Rows[Plan]
    blows: Rows[Blow]
    shots: Rows[Shot]
    notes: Rows[Note]
    """It has one row, which is scribbled over, when nobody is watching."""
    ledgers: Rows[Ledger]
    odds: Floats
    staff: Staff


@rule
def watched(field: Field) -> bool:
    return len(field.notes) > 1


@rule
def jot(field: Field, kind: int, actor: int) -> Note:
    """Start a note of this moment. The caller fills in what its kind needs."""
    ledger = field.ledgers[0]
    note = field.notes[ledger.notes]
    ledger.notes = min(ledger.notes + 1, len(field.notes) - 1)
    note.kind, note.beat, note.actor, note.other = kind, ledger.beat, actor, NOBODY
    note.die1 = note.die2 = note.number = 0
    note.happened = note.slew = False
    return note
