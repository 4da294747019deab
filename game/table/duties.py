"""The records in which the computer works out what the terms of victory ask of each squad."""

from typing import NewType, Protocol

Role = NewType("Role", int)

# A squad's part in the terms of victory. One that is POSTED is needed in an area, and a WARD must live.
FREE, POSTED, ESCORT, WARD = map(Role, range(4))
# A RUNNER slips by the enemy to a place, a GARRISON keeps one, and a CHASER goes for one enemy.
RUNNER, GARRISON, CHASER, LEADING, RALLYING, PLANNED = map(Role, range(4, 10))


class Duty(Protocol):
    """What the terms of victory ask of a squad. It is written afresh whenever the computer gives orders."""

    pace: float
    dash: float
    """The inches that it can go turn after turn, and this turn at most."""
    shot: float
    """How far it can shoot, or 0."""
    obeys: bool
    set_aside: bool
    role: Role
    goal: int
    pressing: bool
    """Whether nothing else is worth a turn."""
    inside: int
    inches: float
    turns: int
    """Its figures in the area, and how far it has to go."""
    x: float
    y: float
    ranks: int
    facing: float
    """Its place there. With no ranks it stays as it is."""
    quarry: int
    """The enemy squad that a CHASER or a GARRISON is to go for, or NOBODY."""
    laden: int
    via_x: float
    via_y: float
    margin: float
    """A RUNNER's way round, and the inches by which the enemy should miss it."""
    shy: bool
    """Whether it is too precious to fight, so that it hangs back while its way is barred."""
    intent: int


class Aim(Protocol):
    """What the side that is being given its orders is playing for."""

    wanted: int
    must_die: bool
    """The enemy squad whose loss would win, or NOBODY; and whether driving it off is not enough."""
    intruder: int
    """The enemy squad that is nearest to winning, or NOBODY."""
    has_task: bool
    """Whether it has something to do but wait for the enemy."""
    defends: bool
    """Whether it wins by lasting to the turn limit."""
