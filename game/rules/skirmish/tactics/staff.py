"""The captain's numbers and scratch paper. The paper is written afresh whenever a side is given its orders."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple, Protocol

from game.rules.skirmish.state import Blow
from game.table.compiler.compiling import Rows, rows, rule
from game.table.plans.judgement import judgement

ARMS = 2
"""Foot; and riders and dragons."""

_RECKONINGS = 512  # a power of two


class Temper(Protocol):
    """The numbers of temper.toml, which says what each means."""

    edge: float
    archers: float
    spent: float
    horse: float
    halted: float
    dragon: float
    prize: float
    busy: float
    meeting: float
    hunted: float
    back: float
    in_reach: float
    lonely: float
    few: float
    waver: float
    together: float
    crowded: float
    enough: float
    steady: float
    objective: float
    about: float
    hindered: float
    screened: float
    shy: float
    deadly: float
    heels: float
    rounds: float
    busy_blows: float
    spent_bow: float
    brace: float
    slack: float
    wary: float
    sprint: float
    walk: float
    lead: float
    ahead: float
    reserve: float
    joined: float
    stung: float
    shelter: float
    raid: float
    meet: float
    coming: float
    support: float
    face_to_face: float
    way_round: float
    wheel: float
    bold: float
    patience: float
    breath: float
    breath_shot_at: float
    breath_fighting: float
    detour: float
    queue: float
    rounders: float
    fair_shot: float
    duel: float
    decisive: float
    quiver: float
    spent_mark: float
    picking: float
    riders: float
    danger: float
    shields: float
    lances: float
    by_hand: float
    arms_length: float
    bide: float
    creep: float
    outshoot: float
    telling: float
    cover: float
    cover_march: float
    headway: float


class Sighting(Protocol):
    """What can be seen of one squad, of either side."""

    place: int
    """Its entry in Table.line."""
    leader: int
    kit: int
    """The figure that stands for them all, and its kit."""
    temper: int
    """Its row of Staff.tempers."""
    state: int
    """All that a blow by him or at him depends on, as one number."""
    worth: float
    """Of each figure, in points."""
    bows: int
    """Its archers who have arrows, or 0 if most have none."""
    volleys: float
    """The turns for which their arrows will last."""
    pace: float
    """The most inches that it could move this turn."""
    claims: float
    """How many of the captain's fighters are making for it."""
    doomed: float
    """How many of it the captain's arrows should fell this turn."""
    cut_off: bool
    """Whether the ground leaves it no way to any enemy, so that it will never have a better shot."""
    ordered: bool
    leads: bool
    """Whether it must keep going, because friends behind it cannot get by."""


class Outlook(Protocol):
    """How the battle stands for the side that is being given its orders."""

    front: float
    """The inches from its line of foot to the enemy, on average; -1 if it has no such line."""
    joined: bool
    """Whether the lines have met."""
    pressed: bool
    """Whether it is too late to wait."""
    awaits: bool
    """Whether it has been standing, and the enemy is coming to it."""
    rounding: float
    """Its fighters who are on their way round a choked bridge or gate."""
    their_arrows: float
    """The fighters that the enemy's arrows should fell before they run out, or the armies meet."""
    stung: bool
    """Whether those are so many that it should hurry through them."""
    volley: float
    their_volley: float
    """The fighters that each side's arrows should fell in a turn."""


class Reckoning(Protocol):
    """What one fighter would deal and take in a fight with another. It follows from its first three fields alone."""

    case: int
    """The two fighters' states, and how they meet; or 0, which matches nothing."""
    speed: float
    their_speed: float
    gain: float
    loss: float


class Staff(NamedTuple):
    tempers: Rows[Temper]
    """For each side, one for each arm. The first also speaks for the side as a whole."""
    reports: Rows[Sighting]
    outlooks: Rows[Outlook]
    trials: Rows[Blow]
    """One blow, on which fights are tried out."""
    reckonings: Rows[Reckoning]
    """Fights that have been tried out lately, since the same few come up turn after turn."""


@rule
def temper_of(staff: Staff, number: int) -> Temper:
    return staff.tempers[staff.reports[number].temper]


def new_staff(squads: int) -> Staff:
    return Staff(_tempers(), rows(Sighting, squads), rows(Outlook, 1), rows(Blow, 1), rows(Reckoning, _RECKONINGS))


@cache
def _tempers() -> Rows[Temper]:
    return judgement(Temper, tomllib.loads(Path(__file__).with_name("temper.toml").read_text(encoding="utf-8")), ARMS)
