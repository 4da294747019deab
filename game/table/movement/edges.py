"""Withdrawing over the table's edge (T7)."""

from game.table.compass import length
from game.table.compiler.compiling import rule
from game.table.land import ROOM, Land, read, room_needed
from game.table.pieces import (
    Base,
    Table,
)

_EDGE = 2.0
_NEARLY_THERE = 6.0


@rule
def to_edge(land: Land, x: float, y: float) -> float:
    return min(x, y, land.width - x, land.height - y)


@rule
def is_leaving(table: Table, number: int) -> bool:
    squad = table.squads[number]
    x, y = table.waypoints[number, 0, 0], table.waypoints[number, 0, 1]
    near = length(x - squad.banner_x, y - squad.banner_y) < _NEARLY_THERE
    return near and leaves_table(table.land, x, y, squad.radius)


@rule
def leaves_table(land: Land, x: float, y: float, radius: float) -> bool:
    """Whether a withdrawal to this place goes on over the edge."""
    return to_edge(land, x, y) <= _EDGE + radius


@rule
def make_for_edge(land: Land, base: Base) -> None:
    """Turn a figure's place in the ranks into the nearest point of the table's edge."""
    x, y = base.goal_x, base.goal_y
    nearest = to_edge(land, x, y)
    if nearest == x or nearest == land.width - x:
        x = base.radius if nearest == x else land.width - base.radius
    else:
        y = base.radius if nearest == y else land.height - base.radius
    if read(land, ROOM, x, y) >= room_needed(base.radius):
        base.goal_x, base.goal_y = x, y
