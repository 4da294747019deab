"""Finding the way round obstacles: straight if the line is clear, and otherwise by the network."""

import math

from game.table.compass import length, toward
from game.table.compiler.compiling import rule
from game.table.land import ROOM, Land, afford, cell_of, is_clear, nearest_footing, read, room_needed
from game.table.routes.network import Router, node_of
from game.table.routes.pages import NEAR, is_goal, next_node, page_to

UNREACHABLE = 1e9

_HOPS_AHEAD = 7
# On a large network a goal's own page is a near one. From farther off, the way is toward the nearest
# hub, of which there are few, so that the cost of routing does not grow with the square of the area.
_SMALL_NETWORK, _HUB_SPACING = 8_000, 24.0
_FAR = 1e18
_MOST_LEGS = 2_000


@rule
def steer(
    land: Land, router: Router, x: float, y: float, to_x: float, to_y: float, radius: float, berth: int, jitter: float
) -> tuple[float, float]:
    """The point to head straight for, on the way to a goal. With no way there, it is the goal itself.

    A route keeps `berth` quarter inches from obstacles where it can, so that a formation has room.
    """
    need = room_needed(radius)
    berth = max(min(berth, read(land, ROOM, x, y)), need)
    if is_clear(land, x, y, to_x, to_y, max(min(berth, read(land, ROOM, to_x, to_y)), need)):
        return to_x, to_y
    return steer_round(land, router, x, y, to_x, to_y, radius, berth, jitter)


@rule
def steer_round(
    land: Land, router: Router, x: float, y: float, to_x: float, to_y: float, radius: float, berth: int, jitter: float
) -> tuple[float, float]:
    """As `steer`, when the straight line is known to be blocked."""
    need = room_needed(radius)
    node, page = _way(land, router, x, y, to_x, to_y, radius)
    if page < 0:
        return to_x, to_y
    aim_x, aim_y = router.network.x[node], router.network.y[node]
    for hop in range(_HOPS_AHEAD):
        if is_goal(router, page, node):
            beside = length(aim_x - x, aim_y - y) < 0.3
            return (to_x, to_y) if beside or is_clear(land, x, y, to_x, to_y, need) else (aim_x, aim_y)
        node = next_node(router, page, node)
        # Trying a line takes time, so only the first, third and last hops are tried.
        if hop != 0 and hop != 2 and hop != _HOPS_AHEAD - 1 and not is_goal(router, page, node):
            continue
        # Nodes lie on the edges of cells. Leaning toward the walker picks the cell alike from every direction (T10).
        next_x, next_y = router.network.x[node], router.network.y[node]
        next_x += (jitter + 1e-4) * (1.0 if x > next_x else -1.0)
        next_y += (1e-4 - jitter * 0.7) * (1.0 if y > next_y else -1.0)
        room = need if hop == 0 else max(min(berth, read(land, ROOM, next_x, next_y)), need)
        if not is_clear(land, x, y, next_x, next_y, room):
            break
        aim_x, aim_y = next_x, next_y
    return aim_x, aim_y


@rule
def can_reach(land: Land, router: Router, x: float, y: float, to_x: float, to_y: float, radius: float) -> bool:
    """Whether the ground lets a base get to a point, or to the nearest footing."""
    if not land.obstructed:
        return True
    grade = router.network.grades[min(room_needed(radius), len(router.network.grades) - 1)]
    end_x, end_y = nearest_footing(land, to_x, to_y, radius)
    start, goal = _home(land, router, grade, x, y), _home(land, router, grade, end_x, end_y)
    if start >= 0 and goal >= 0 and router.network.regions[start] == router.network.regions[goal]:
        return True
    return is_clear(land, x, y, to_x, to_y, room_needed(radius))


@rule
def route_cost(
    land: Land, router: Router, x: float, y: float, to_x: float, to_y: float, radius: float, most: float
) -> float:
    """The inches of movement that the way to a point costs, counted no further than `most`."""
    cost = 0.0
    for _ in range(_MOST_LEGS):
        aim_x, aim_y = steer(land, router, x, y, to_x, to_y, radius, 0, 0.0)
        ux, uy, inches = toward(x, y, aim_x, aim_y)
        cost += afford(land, x, y, ux, uy, inches, most - cost)[1]
        if cost >= most or inches == 0.0 or (aim_x == to_x and aim_y == to_y):
            break
        x, y = aim_x, aim_y
    return cost


@rule
def route_length(land: Land, router: Router, x: float, y: float, to_x: float, to_y: float, radius: float) -> float:
    """Roughly how long the way to a point is, or UNREACHABLE. It is much quicker than `route_cost`."""
    if is_clear(land, x, y, to_x, to_y, room_needed(radius)):
        return length(to_x - x, to_y - y)
    node, page = _way(land, router, x, y, to_x, to_y, radius)
    if page < 0:
        return UNREACHABLE
    inches = 0.0
    while not is_goal(router, page, node):
        node = next_node(router, page, node)
        inches += length(router.network.x[node] - x, router.network.y[node] - y)
        x, y = router.network.x[node], router.network.y[node]
    return inches + length(to_x - x, to_y - y)


@rule
def _way(land: Land, router: Router, x: float, y: float, to_x: float, to_y: float, radius: float) -> tuple[int, int]:
    """The node to start from and the page to follow; the page is -1 if there is no way."""
    if not land.obstructed:
        return -1, -1
    grade = router.network.grades[min(room_needed(radius), len(router.network.grades) - 1)]
    to_x, to_y = nearest_footing(land, to_x, to_y, radius)
    start, goal = _home(land, router, grade, x, y), _home(land, router, grade, to_x, to_y)
    if start < 0 or goal < 0 or router.network.regions[start] != router.network.regions[goal]:
        return start, -1
    if len(router.network.x) > _SMALL_NETWORK:
        if length(to_x - x, to_y - y) <= NEAR + 6.0:
            page = page_to(router, goal, start, True)
            if page >= 0:
                return start, page
        hub = _hub(land, router, grade, goal, room_needed(radius))
        goal = goal if hub == start else hub
    return start, page_to(router, goal, start, False)


@rule
def _home(land: Land, router: Router, grade: int, x: float, y: float) -> int:
    # Squads often start on the very edge of a cell. The side nearer the table's centre is the same in a mirror (T10).
    row, column = cell_of(land, x + (land.width / 2.0 - x) * 1e-9, y + (land.height / 2.0 - y) * 1e-9)
    node = node_of(router.network, grade, row, column)
    if node < 0:
        row, column = cell_of(land, x, y)
        node = node_of(router.network, grade, row, column)
    return node


@rule
def _hub(land: Land, router: Router, grade: int, goal: int, need: int) -> int:
    """The nearest hub with a clear line to a goal, or else the goal."""
    x, y = router.network.x[goal], router.network.y[goal]
    left = land.width / 2.0 + math.floor((x - land.width / 2.0) / _HUB_SPACING) * _HUB_SPACING
    top = land.height / 2.0 + math.floor((y - land.height / 2.0) / _HUB_SPACING) * _HUB_SPACING
    best, least = goal, _FAR
    for corner in range(4):
        hub = _home(land, router, grade, left + corner % 2 * _HUB_SPACING, top + corner // 2 * _HUB_SPACING)
        if hub >= 0:
            hub_x, hub_y = router.network.x[hub], router.network.y[hub]
            inches = length(hub_x - x, hub_y - y)
            if inches < least and is_clear(land, hub_x, hub_y, x, y, need):
                best, least = hub, inches
    return best
