"""The grid of area fire, as marks on the table (S19)."""

from game.core.geometry import Point
from game.core.view import Overlay
from game.rules.skirmish.archery.landing import cell_on_table
from game.rules.skirmish.state import Shot
from game.table.pieces import Base


def centre_of(archer: Base, shot: Shot, slide: float, cell: int) -> Point:
    x, y, _, _ = cell_on_table(archer, shot, slide, cell)
    return round(float(x), 3), round(float(y), 3)


def outline(archer: Base, shot: Shot, slide: float, cell: int, deep: float = 1, wide: float = 1) -> tuple[Point, ...]:
    """A cell's corners; or those of a block that reaches `deep` toward the archer and `wide` to his right."""
    x, y, ux, uy = map(float, cell_on_table(archer, shot, slide, cell))
    corners = ((0.5, -0.5), (0.5, wide - 0.5), (0.5 - deep, wide - 0.5), (0.5 - deep, -0.5))
    return tuple((round(x + ux * on - uy * right, 3), round(y + uy * on + ux * right, 3)) for on, right in corners)


def grid(archer: Base, shot: Shot) -> tuple[Overlay, ...]:
    """The six cells, before they slide."""
    return tuple(Overlay("area", outline(archer, shot, 0.0, cell)) for cell in range(1, 7))


def frame(archer: Base, shot: Shot) -> tuple[Overlay, ...]:
    """The same as one mark."""
    return (Overlay("area", outline(archer, shot, 0.0, 1, deep=3, wide=2)),)
