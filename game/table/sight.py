"""What can be seen, and what gives cover (T4, T5)."""

from game.table.compass import toward
from game.table.compiler.compiling import rule
from game.table.land import EASY, GROUND, HEDGE, HEIGHT, ROOM, VIEW, WALL, WOODS, Land, cell_of, read, to_next_cell

SEEN, BY_WALL, BY_WOODS, BY_HILL, BY_SMOKE = range(5)

_WOODS_SEEN_THROUGH = 3.0
_HEDGE_SHELTER = 1.0
_ROUND_A_CORNER = (0.0, 0.25, -0.25, 0.5, -0.5)  # inches aside, too few to carry a line past the thinnest wall


@rule
def look(land: Land, x: float, y: float, to_x: float, to_y: float) -> tuple[int, float]:
    """What blocks the line between two points, or SEEN; and how far along the line it is."""
    ux, uy, inches = toward(x, y, to_x, to_y)
    clear = _to_smoke(land, x, y, ux, uy, inches)
    blocker, gone = _over_ground(land, x, y, to_x, to_y, clear) if land.screened else (SEEN, clear)
    return BY_SMOKE if blocker == SEEN and clear < inches else blocker, gone


@rule
def _to_smoke(land: Land, x: float, y: float, ux: float, uy: float, inches: float) -> float:
    """How far, up to `inches`, a line goes before it crosses the edge of a zone that burns (T22)."""
    smoke = land.smoke
    for edge in range(len(smoke)):
        dx, dy = smoke[edge, 0] - x, smoke[edge, 1] - y
        ex, ey = smoke[edge, 2] - smoke[edge, 0], smoke[edge, 3] - smoke[edge, 1]
        slant = ux * ey - uy * ex
        if smoke[edge, 4] > 0.0 and slant != 0.0 and 0.0 <= (dx * uy - dy * ux) / slant <= 1.0:
            along = (dx * ey - dy * ex) / slant
            inches = along if 0.0 <= along < inches else inches
    return inches


@rule
def _over_ground(land: Land, x: float, y: float, to_x: float, to_y: float, inches: float) -> tuple[int, float]:
    ux, uy, _ = toward(x, y, to_x, to_y)
    eye = max(read(land, HEIGHT, x, y), read(land, HEIGHT, to_x, to_y))
    gone = woods = 0.0
    last_row, last_column = cell_of(land, x, y)
    while gone < inches:
        row, column = cell_of(land, x + ux * gone, y + uy * gone)
        view = int(land.cells[row, column, VIEW])
        if land.ground[row, column] == WALL or _between_walls(land, row, column, last_row, last_column):
            return BY_WALL, gone
        if land.heights[row, column] > eye:
            return BY_HILL, gone
        stride = view * 0.25 if view > 0 else to_next_cell(x + ux * gone, y + uy * gone, ux, uy)
        if land.ground[row, column] == WOODS:
            if woods + min(stride, inches - gone) > _WOODS_SEEN_THROUGH + 1e-4:
                return BY_WOODS, gone + _WOODS_SEEN_THROUGH - woods
            woods += stride
        gone += stride
        last_row, last_column = row, column
    return SEEN, inches


@rule
def _between_walls(land: Land, row: int, column: int, last_row: int, last_column: int) -> bool:
    """Whether a step to a diagonal neighbour would slip between two cells of a slanting wall."""
    if abs(row - last_row) != 1 or abs(column - last_column) != 1:
        return False
    return bool(land.ground[row, last_column] == WALL and land.ground[last_row, column] == WALL)


@rule
def wall_between(land: Land, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Whether a wall parts two bases that are close. They can touch round its very corner (T2)."""
    ux, uy, inches = toward(x, y, to_x, to_y)
    if max(read(land, ROOM, x, y), read(land, VIEW, x, y)) * 0.25 >= inches:
        return False
    for aside in _ROUND_A_CORNER:
        if not _crosses_wall(land, x - uy * aside, y + ux * aside, ux, uy, inches):
            return False
    return True


@rule
def _crosses_wall(land: Land, x: float, y: float, ux: float, uy: float, inches: float) -> bool:
    gone = 0.0
    last_row, last_column = cell_of(land, x, y)
    while gone < inches:
        row, column = cell_of(land, x + ux * gone, y + uy * gone)
        if land.ground[row, column] == WALL or _between_walls(land, row, column, last_row, last_column):
            return True
        gone += to_next_cell(x + ux * gone, y + uy * gone, ux, uy)
        last_row, last_column = row, column
    return False


@rule
def in_cover(land: Land, x: float, y: float, radius: float, from_x: float, from_y: float) -> bool:
    """Whether a base is in woods, or within an inch behind a hedge, for a threat from that point."""
    if read(land, EASY, x, y) * 0.25 > radius + _HEDGE_SHELTER + 0.01:
        return False
    if read(land, GROUND, x, y) == WOODS:
        return True
    ux, uy, inches = toward(x, y, from_x, from_y)
    gone = 0.0
    while gone <= min(radius + _HEDGE_SHELTER + 1e-4, inches):
        if read(land, GROUND, x + ux * gone, y + uy * gone) == HEDGE:
            return True
        gone += to_next_cell(x + ux * gone, y + uy * gone, ux, uy)
    return False
