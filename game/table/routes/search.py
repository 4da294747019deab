"""Finding the way round obstacles: straight if the line is clear, and otherwise by the network."""

import math

from game.table.compass import length, toward
from game.table.compiler.compiling import Floats, Ints, rule
from game.table.land import ROOM, Land, afford, cell_of, is_clear, nearest_footing, read, room_needed
from game.table.routes.network import Router, node_of

UNREACHABLE = 1e9

_NO_WAY, _ARRIVED, _QUEUED = -1, -2, -3
_HOPS_AHEAD = 7
# On a large network a goal's own page reaches only this far. From farther off, the way is toward the nearest
# hub, of which there are few, so that the cost of routing does not grow with the square of the area.
_SMALL_NETWORK, _NEAR, _HUB_SPACING = 8_000, 40.0, 24.0
_AGAIN = 1.5  # a page that must be filled again goes this much further, so that it seldom is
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
        link = int(router.hops[page, node])
        if link == _ARRIVED:
            beside = length(aim_x - x, aim_y - y) < 0.3
            return (to_x, to_y) if beside or is_clear(land, x, y, to_x, to_y, need) else (aim_x, aim_y)
        node = int(router.network.link_to[router.network.first_link[node] + link])
        # Trying a line takes time, so only the first, third and last hops are tried.
        if hop != 0 and hop != 2 and hop != _HOPS_AHEAD - 1 and router.hops[page, node] != _ARRIVED:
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
    while router.hops[page, node] != _ARRIVED:
        node = int(router.network.link_to[router.network.first_link[node] + router.hops[page, node]])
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
        if length(to_x - x, to_y - y) <= _NEAR + 6.0:
            page = _page(router, goal, start, True)
            if router.hops[page, start] != _NO_WAY:
                return start, page
        hub = _hub(land, router, grade, goal, room_needed(radius))
        goal = goal if hub == start else hub
    page = _page(router, goal, start, False)
    return start, page if router.hops[page, start] != _NO_WAY else -1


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


@rule
def _page(router: Router, goal: int, start: int, near: bool) -> int:
    """The page of hops toward a goal, filled now by Dijkstra's search if it is not at hand.

    The search ends somewhat beyond `start`, so that it costs by the length of the way and not by the table's area.
    """
    kind = 1 if near else 0
    key = 2 * goal + kind
    page = int(router.page_of[key])
    if page >= 0 and (near or (router.hops[page, start] != _NO_WAY and router.hops[page, start] != _QUEUED)):
        return page
    if page < 0:
        # Pages are reused in turn. Near ones come and go, so they have the odd places and never push a hub's out.
        filled = len(router.page_of) - 2 + kind
        router.page_of[filled] += 1
        page = (2 * int(router.page_of[filled]) + kind) % len(router.keys)
        if router.keys[page] >= 0:
            router.page_of[router.keys[page]] = -1
    for node in range(len(router.network.x)):
        router.hops[page, node] = _NO_WAY
    network, hops, costs, parents = router.network, router.hops, router.costs, router.parents
    reach, enough = _NEAR if near else _FAR, _FAR
    queued = _push(router.heap_costs, router.heap_nodes, 0, 0.0, goal)
    costs[goal], parents[goal], hops[page, goal] = 0.0, goal, _QUEUED
    while queued > 0 and router.heap_costs[1] <= enough:
        cost, node = router.heap_costs[1], router.heap_nodes[1]
        queued = _pop(router.heap_costs, router.heap_nodes, queued)
        if hops[page, node] != _QUEUED:
            continue
        hops[page, node] = _ARRIVED
        enough = _AGAIN * cost + _NEAR if node == start and not near else enough
        for link in range(network.first_link[node], network.first_link[node + 1]):
            to, total = int(network.link_to[link]), cost + network.link_cost[link]
            if to == parents[node]:
                hops[page, node] = link - network.first_link[node]
            elif total <= reach and (hops[page, to] == _NO_WAY or (hops[page, to] == _QUEUED and total < costs[to])):
                costs[to], parents[to], hops[page, to] = total, node, _QUEUED
                queued = _push(router.heap_costs, router.heap_nodes, queued, total, to)
    router.keys[page], router.page_of[key] = key, page
    return page


@rule
def _push(costs: Floats, nodes: Ints, count: int, cost: float, node: int) -> int:
    place = count + 1
    while place > 1 and costs[place >> 1] > cost:
        costs[place], nodes[place] = costs[place >> 1], nodes[place >> 1]
        place >>= 1
    costs[place], nodes[place] = cost, node
    return count + 1


@rule
def _pop(costs: Floats, nodes: Ints, count: int) -> int:
    place, child = 1, 2
    while child < count:
        if child + 1 < count and costs[child + 1] < costs[child]:
            child += 1
        if costs[child] >= costs[count]:
            break
        costs[place], nodes[place] = costs[child], nodes[child]
        place, child = child, 2 * child
    costs[place], nodes[place] = costs[count], nodes[count]
    return count - 1
