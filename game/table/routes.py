"""Finding the way round obstacles: straight if the line is clear, and otherwise by the roads."""

import math

from game.table.compass import length, toward
from game.table.compiling import Rows, rule
from game.table.land import ROOM, Land, afford, cell_of, is_clear, nearest_footing, read, room_needed
from game.table.roads import Roads, Visit

_NO_WAY, _ARRIVED = -1, -2
_HOPS_AHEAD = 6
# On a large network a goal's own page reaches only this far. From farther off, the way is toward the nearest
# hub, of which there are few, so that the cost of routing does not grow with the square of the area.
_SMALL_NETWORK, _NEAR, _HUB_SPACING = 8_000, 48.0, 24.0
_FAR = 1e18
_MOST_LEGS = 2_000


@rule
def steer(
    land: Land, roads: Roads, x: float, y: float, to_x: float, to_y: float, radius: float, berth: int, jitter: float
) -> tuple[float, float]:
    """The point to head straight for, on the way to a goal. With no way there, it is the goal itself.

    A route keeps `berth` quarter inches from obstacles where it can, so that a formation has room.
    """
    need = room_needed(radius)
    berth = max(min(berth, read(land, ROOM, x, y)), need)
    if is_clear(land, x, y, to_x, to_y, max(min(berth, read(land, ROOM, to_x, to_y)), need)):
        return to_x, to_y
    node, page = _way(land, roads, x, y, to_x, to_y, radius)
    if page < 0:
        return to_x, to_y
    aim_x, aim_y = roads.nodes[node].x, roads.nodes[node].y
    for hop in range(_HOPS_AHEAD):
        link = int(roads.hops[page, node])
        if link == _ARRIVED:
            beside = length(aim_x - x, aim_y - y) < 0.3
            return (to_x, to_y) if beside or is_clear(land, x, y, to_x, to_y, need) else (aim_x, aim_y)
        node = roads.links[roads.nodes[node].first + link].to
        next_x, next_y = roads.nodes[node].x + jitter, roads.nodes[node].y - jitter * 0.7
        room = need if hop == 0 else max(min(berth, read(land, ROOM, next_x, next_y)), need)
        if not is_clear(land, x, y, next_x, next_y, room):
            break
        aim_x, aim_y = next_x, next_y
    return aim_x, aim_y


@rule
def can_reach(land: Land, roads: Roads, x: float, y: float, to_x: float, to_y: float, radius: float) -> bool:
    """Whether the ground lets a base get to a point, or to the nearest footing."""
    if is_clear(land, x, y, to_x, to_y, room_needed(radius)):
        return True
    return _way(land, roads, x, y, to_x, to_y, radius)[1] >= 0


@rule
def route_cost(
    land: Land, roads: Roads, x: float, y: float, to_x: float, to_y: float, radius: float, most: float
) -> float:
    """The inches of movement that the way to a point costs, counted no further than `most`."""
    cost = 0.0
    for _ in range(_MOST_LEGS):
        aim_x, aim_y = steer(land, roads, x, y, to_x, to_y, radius, 0, 0.0)
        ux, uy, inches = toward(x, y, aim_x, aim_y)
        cost += afford(land, x, y, ux, uy, inches, most - cost)[1]
        if cost >= most or inches == 0.0 or (aim_x == to_x and aim_y == to_y):
            break
        x, y = aim_x, aim_y
    return cost


@rule
def _way(land: Land, roads: Roads, x: float, y: float, to_x: float, to_y: float, radius: float) -> tuple[int, int]:
    """The node to start from and the page to follow; the page is -1 if there is no way."""
    grade = roads.grades[min(room_needed(radius), len(roads.grades) - 1)]
    to_x, to_y = nearest_footing(land, to_x, to_y, radius)
    start, goal = _home(land, roads, grade, x, y), _home(land, roads, grade, to_x, to_y)
    if start < 0 or goal < 0:
        return start, -1
    if len(roads.nodes) > _SMALL_NETWORK:
        if length(to_x - x, to_y - y) <= _NEAR + 6.0:
            page = _page(roads, goal, True)
            if roads.hops[page, start] != _NO_WAY:
                return start, page
        hub = _hub(land, roads, grade, goal, room_needed(radius))
        goal = goal if hub == start else hub
    page = _page(roads, goal, False)
    return start, page if roads.hops[page, start] != _NO_WAY else -1


@rule
def _home(land: Land, roads: Roads, grade: int, x: float, y: float) -> int:
    row, column = cell_of(land, x, y)
    return int(roads.homes[grade, row, column])


@rule
def _hub(land: Land, roads: Roads, grade: int, goal: int, need: int) -> int:
    """The nearest hub with a clear line to a goal, or else the goal."""
    x, y = roads.nodes[goal].x, roads.nodes[goal].y
    left = land.width / 2.0 + math.floor((x - land.width / 2.0) / _HUB_SPACING) * _HUB_SPACING
    top = land.height / 2.0 + math.floor((y - land.height / 2.0) / _HUB_SPACING) * _HUB_SPACING
    best, least = goal, _FAR
    for corner in range(4):
        hub = _home(land, roads, grade, left + corner % 2 * _HUB_SPACING, top + corner // 2 * _HUB_SPACING)
        if hub >= 0:
            node = roads.nodes[hub]
            inches = length(node.x - x, node.y - y)
            if inches < least and is_clear(land, node.x, node.y, x, y, need):
                best, least = hub, inches
    return best


@rule
def _page(roads: Roads, goal: int, near: bool) -> int:
    """The page of hops toward a goal, filled now by Dijkstra's search if it is not at hand."""
    # Near pages come and go, so they have the odd places and never push a hub's page out.
    key = 2 * goal + (1 if near else 0)
    page = key % (len(roads.pages) // 2 * 2)
    if roads.pages[page] == key:
        return page
    roads.pages[page] = -1
    for node in range(len(roads.nodes)):
        roads.hops[page, node] = _NO_WAY
    heap, visits = roads.heap, roads.visits
    reach = _NEAR if near else _FAR
    # A visit's `node` is the node that it was reached from. The page marks which visits are of this search.
    queued, waiting = _push(heap, 0, 0.0, goal), -3
    visits[goal].cost, visits[goal].node = 0.0, goal
    roads.hops[page, goal] = waiting
    while queued > 0:
        cost, node = heap[1].cost, heap[1].node
        queued = _pop(heap, queued)
        if roads.hops[page, node] != waiting:
            continue
        roads.hops[page, node] = _ARRIVED
        first, parent = roads.nodes[node].first, visits[node].node
        for index in range(first, roads.nodes[node].last):
            link = roads.links[index]
            to, total = link.to, cost + link.cost
            mark = roads.hops[page, to]
            if to == parent:
                roads.hops[page, node] = index - first
            elif total <= reach and (mark == _NO_WAY or (mark == waiting and total < visits[to].cost)):
                visits[to].cost, visits[to].node = total, node
                roads.hops[page, to] = waiting
                queued = _push(heap, queued, total, to)
    roads.pages[page] = key
    return page


@rule
def _push(heap: Rows[Visit], count: int, cost: float, node: int) -> int:
    place = count + 1
    while place > 1 and heap[place // 2].cost > cost:
        heap[place].cost, heap[place].node = heap[place // 2].cost, heap[place // 2].node
        place //= 2
    heap[place].cost, heap[place].node = cost, node
    return count + 1


@rule
def _pop(heap: Rows[Visit], count: int) -> int:
    cost, node = heap[count].cost, heap[count].node
    place = 1
    while 2 * place < count:
        child = 2 * place
        if child + 1 < count and heap[child + 1].cost < heap[child].cost:
            child += 1
        if heap[child].cost >= cost:
            break
        heap[place].cost, heap[place].node = heap[child].cost, heap[child].node
        place = child
    heap[place].cost, heap[place].node = cost, node
    return count - 1
