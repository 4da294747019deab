"""What a battle asks of a player, and the answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from game.core.faults import Refusal
from game.core.forecast import Forecast
from game.core.geometry import Point
from game.core.keys import Key, Value, suggest

Aim = Literal["enemy", "friend", "figure", "spot"]
"""What a target may be: an enemy squad, a friendly squad, one enemy piece, or a place on the table."""


@dataclass(frozen=True)
class Target:
    """Exactly one of a squad, a piece and a spot."""

    squad: int | None = None
    piece: int | None = None
    spot: Point | None = None


@dataclass(frozen=True)
class Order:
    """One verb of the pending decision, with its inputs."""

    verb: str
    squad: int | None = None
    target: Target | None = None
    path: tuple[Point, ...] = ()
    """Waypoints, ending at the destination. They leave out where the squad now stands."""
    facing: float | None = None
    pieces: tuple[int, ...] = ()
    options: Mapping[str, Value] = field(default_factory=dict)
    intent: str = ""
    """What a computer player means by it, in a line. It changes nothing."""
    purpose: str = ""
    """The name of that intent, where a ruleset's doctrines remember theirs. The words may change, and this does not."""


@dataclass(frozen=True)
class Verb:
    """Something that a player may do now, and the inputs that it takes."""

    name: str
    label: str
    help: str = ""
    key: str = ""
    """A letter for the keyboard. Each has one meaning in every ruleset, as `docs/playing.md` lists them."""
    squads: tuple[int, ...] | None = None
    """The squads that may be given it, or None if it is given to no squad."""
    aims: tuple[Aim, ...] = ()
    """If there are any, it needs a target of one of these kinds."""
    path: int = 0
    """The most points that its path may have. It needs at least one, unless it has a target instead."""
    facing: bool = False
    """Whether it may be given a facing."""
    pieces: bool = False
    """Whether it needs one or more pieces."""
    options: tuple[Key, ...] = ()
    """Choices and numbers. One that an order leaves out takes its default."""
    ends: bool = False
    """Whether it closes the decision. Enter gives the first such verb that needs no input."""
    umpire: bool = False
    """Whether it is an umpire's edit, which no computer player uses and a record marks."""


@dataclass(frozen=True)
class Decision:
    """The question that a battle is waiting on.

    Where one gesture could mean several verbs (a click on an enemy: shoot or attack), the first that fits wins.
    """

    side: int
    kind: str
    """`deploy`, `orders`, or a word of the ruleset's own, such as `defence`."""
    prompt: str
    verbs: tuple[Verb, ...]
    secret: bool = False
    """Whether the other player must not watch it being answered."""
    squad: int | None = None
    """The squad that it is about, if it is about one."""
    forecasts: tuple[Forecast, ...] = ()

    def verb(self, name: str) -> Verb:
        """The verb of that name. Raises Refusal if it is not on offer."""
        for verb in self.verbs:
            if verb.name == name:
                return verb
        raise Refusal(f'"{name}" cannot be ordered now. {suggest(name, (v.name for v in self.verbs))}')


DELEGATE = "delegate"
"""The verb that hands a squad to the computer, in every ruleset."""

ERRAND = "errand"
"""The purpose of an order that a doctrine gives for a mission, where it has no more exact name."""

DONE = "done"
"""The verb that closes a decision made of any number of orders."""

CONCEDE = Verb("concede", "Concede", "Give up the battle.", ends=True)

UMPIRE_VERBS = (
    Verb("umpire-move", "Move", "Put a figure somewhere else.", pieces=True, path=1, facing=True, umpire=True),
    Verb("umpire-wound", "Wound", "Wound a figure once.", pieces=True, umpire=True),
    Verb("umpire-heal", "Heal", "Make a figure whole again.", pieces=True, umpire=True),
    Verb("umpire-remove", "Remove", "Take a figure off the table.", pieces=True, umpire=True),
)
