"""Things begun and not yet finished. They are data, so that a battle can be saved in the middle of an attack."""

from dataclasses import dataclass
from typing import Literal

from game.core.geometry import Point
from game.rules.mail_and_steel.combat.pools import Cause
from game.rules.mail_and_steel.schema import Means


@dataclass(frozen=True, slots=True)
class Strike:
    """Attacks still to be rolled, as the dice that each costs."""

    army: int
    target: int
    means: Means
    costs: tuple[int, ...]
    will: bool = False
    """Whether the next is bought a success."""
    aimed: Literal["no", "next", "all", "only"] = "next"
    """For which of them the target is settled. With `only` they lapse if it is out of reach."""
    kind: Literal["strike"] = "strike"


@dataclass(frozen=True, slots=True)
class Blow:
    """An attack that has been rolled, and waits for its defence."""

    army: int
    target: int
    means: Means
    successes: int
    kind: Literal["blow"] = "blow"


@dataclass(frozen=True, slots=True)
class Check:
    """A Valor check to be rolled, or with `rout` the roll that follows a failed one."""

    army: int
    cause: Cause
    difficulty: int
    rout: bool = False
    kind: Literal["check"] = "check"


@dataclass(frozen=True, slots=True)
class Shortfall:
    """A check that fell short, where Willpower could still make a difference."""

    army: int
    cause: Cause
    difficulty: int
    rout: bool
    short: int
    kind: Literal["shortfall"] = "shortfall"


@dataclass(frozen=True, slots=True)
class March:
    """A move that is made once the enemies left behind have had their free attacks."""

    army: int
    path: tuple[Point, ...] = ()
    facing: float | None = None
    target: int | None = None
    gap: float = 0.0
    """How far short of the target it stops."""
    kind: Literal["march"] = "march"


Task = Strike | Blow | Check | Shortfall | March
