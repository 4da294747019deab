"""The way to a node of the network from those round it: a page of hops, found when first needed and then kept."""

from game.table.compiler.compiling import Floats, Ints, rule
from game.table.routes.network import END, FIRST, ORIGIN, WHOLE, Router

NEAR = 40.0
"""The most that a way on a near page may cost."""

_NO_WAY, _ARRIVED, _QUEUED = 0, -1, -2
# A search goes on beyond the node that was asked about, so that it seldom has to be made again.
_AGAIN, _NEAR_SPARE, _FAR_SPARE = 1.2, 4.0, 20.0
_FAR = 1e18


@rule
def page_to(router: Router, goal: int, start: int, near: bool) -> int:
    """The page that leads from one node to another, or -1. Asking for another may lose it."""
    page = 2 * goal + (1 if near else 0)
    if router.pages[page, WHOLE] == 0 and not _leads_from(router, page, start):
        _search(router, page, goal, start, near)
    return page if _leads_from(router, page, start) else -1


@rule
def is_goal(router: Router, page: int, node: int) -> bool:
    return bool(router.hops[router.pages[page, ORIGIN] + node] == _ARRIVED)


@rule
def next_node(router: Router, page: int, node: int) -> int:
    link = router.network.first_link[node] + router.hops[router.pages[page, ORIGIN] + node] - 1
    return int(router.network.link_to[link])


@rule
def _leads_from(router: Router, page: int, node: int) -> bool:
    spans = router.pages[page, FIRST] <= node < router.pages[page, END]
    return bool(spans and router.hops[router.pages[page, ORIGIN] + node] != _NO_WAY)


@rule
def _search(router: Router, page: int, goal: int, start: int, near: bool) -> None:
    """Dijkstra's search. It ends somewhat beyond `start`, so it costs by the way's length and not the table's area."""
    network, marks, costs, parents = router.network, router.marks, router.costs, router.parents
    reach, enough, first, last = NEAR if near else _FAR, _FAR, goal, goal
    # Uncompiled, Ctrl-C can stop a search half way, and the router outlives it.
    for node in range(len(marks) if router.searching[0] == 1 else 0):
        marks[node] = _NO_WAY
    router.searching[0] = 1
    queued = _push(router.heap_costs, router.heap_nodes, 0, 0.0, goal)
    costs[goal], parents[goal], marks[goal] = 0.0, goal, _QUEUED
    while queued > 0 and router.heap_costs[1] <= enough:
        cost, node = router.heap_costs[1], router.heap_nodes[1]
        queued = _pop(router.heap_costs, router.heap_nodes, queued)
        if marks[node] != _QUEUED:
            continue
        marks[node] = _ARRIVED
        enough = _AGAIN * cost + (_NEAR_SPARE if near else _FAR_SPARE) if node == start else enough
        for link in range(network.first_link[node], network.first_link[node + 1]):
            to, total = int(network.link_to[link]), cost + network.link_cost[link]
            if to == parents[node]:
                marks[node] = link - network.first_link[node] + 1
            elif total <= reach and (marks[to] == _NO_WAY or (marks[to] == _QUEUED and total < costs[to])):
                costs[to], parents[to], marks[to] = total, node, _QUEUED
                queued = _push(router.heap_costs, router.heap_nodes, queued, total, to)
                first, last = min(first, to), max(last, to)
    _keep(router, page, first, last + 1)
    router.pages[page, WHOLE], router.searching[0] = 1 if queued == 0 else 0, 0


@rule
def _keep(router: Router, page: int, first: int, end: int) -> None:
    """Move a search's marks onto a page. With no room left for it, all the others are dropped."""
    pages = router.pages
    if router.used[0] + end - first > len(router.hops):
        for other in range(len(pages)):
            pages[other, END] = pages[other, WHOLE] = 0
        router.used[0] = 0
    origin = router.used[0] - first
    for node in range(first, end):
        router.hops[origin + node] = _NO_WAY if router.marks[node] == _QUEUED else router.marks[node]
        router.marks[node] = _NO_WAY
    pages[page, FIRST], pages[page, END], pages[page, ORIGIN], router.used[0] = first, end, origin, origin + end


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
