"""Who cannot reach whom as a battle opens, and why, so that nobody is left to wonder at a draw."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from game.core.faults import Refusal
from game.core.geometry import Point, distance
from game.core.scenario import Scenario
from game.core.terrain import CELL, Ground
from game.table.deployment.ground import Company
from game.table.deployment.setting_out import set_out
from game.table.land import ROOM, read
from game.table.measuring import Disc, Ruler
from game.table.routes.regions import NOWHERE, Regions, regions_for
from game.table.surveying import plain_survey

_MAN = 0.5  # the radius of the smallest base
_MOST_NAMES, _MOST_WARNINGS, _MOST_BORDER = 3, 6, 1_500

Placed = tuple[Company, Point]


def cut_off(scenario: Scenario, companies: Sequence[Company]) -> list[str]:
    """A line for each group of squads that can reach no enemy, and for each area that its side cannot reach."""
    terrain = scenario.terrain
    if not plain_survey(terrain).obstructed:
        return []
    placed = [(each, stand.places[0]) for each, stand in zip(companies, set_out(scenario, companies), strict=True)]
    groups = defaultdict[tuple[int, Regions, int], list[Placed]](list)
    for company, at in placed:
        regions = regions_for(terrain, company.radius, company.afloat)
        groups[company.side, regions, regions.beside(at)].append((company, at))
    held = {
        (side, regions): {regions.beside(at) for company, at in placed if company.side != side} - {NOWHERE}
        for side, regions in {key[:2] for key in groups}
    }
    barred = {key: group for key, group in groups.items() if key[2] not in held[key[:2]]}
    if len(barred) < len(groups):
        # Ships and troops ashore are plainly apart, which matters only if nobody at all can meet.
        at_sea = [all(company.afloat for company, _ in placed if company.side == side) for side in range(2)]
        barred = {key: group for key, group in barred.items() if not (group[0][0].afloat or at_sea[1 - key[0]])}
    lines = [_barred(scenario, key[1], group, placed) for key, group in list(barred.items())[:_MOST_WARNINGS]]
    return [*lines, *_barred_areas(scenario, list(groups))]


def _barred(scenario: Scenario, regions: Regions, group: list[Placed], placed: list[Placed]) -> str:
    company, at = group[0]
    enemies = sorted((each for each in placed if each[0].side != company.side), key=lambda each: distance(at, each[1]))
    ours, theirs = _names(scenario, group), _names(scenario, enemies)
    return f"{ours} cannot reach {theirs}: {_why(scenario, regions, group[0], enemies[0])}."


def _names(scenario: Scenario, group: list[Placed]) -> str:
    names = [company.name for company, _ in group[:_MOST_NAMES]]
    names += [f"{len(group) - _MOST_NAMES} more"] * (len(group) > _MOST_NAMES)
    listed = f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]
    return f"{listed} of {scenario.sides[group[0][0].side].name}"


def _why(scenario: Scenario, regions: Regions, ours: Placed, theirs: Placed) -> str:
    (company, start), (enemy, end) = ours, theirs
    if company.afloat != enemy.afloat:
        return "ships keep to the water, and troops to the land. Give one of them a place on the other's ground"
    land = plain_survey(scenario.terrain, company.afloat)
    try:
        way = Ruler(scenario).route(Disc(start, _MAN, afloat=company.afloat), [end]).points
    except Refusal:
        crossing = list(_along(_nearest_banks(regions, start, end)))
        shut = [at for at in crossing if read(land, ROOM, *at) < 0] or crossing
        x, y = shut[len(shut) // 2]
        wall = scenario.terrain.ground_at((x, y)) == Ground.WALL
        what, mend = ("a wall", "gate") if wall else ("land", "channel") if company.afloat else ("water", "ford")
        return f"{what} lies between them. It is narrowest at about [{x:.0f}, {y:.0f}]: make a {mend}, or move a squad"
    x, y = min(_along(way), key=lambda at: (regions.beside(at) != NOWHERE, read(land, ROOM, *at)))
    gap = f"the gap at about [{x:.0f}, {y:.0f}]"
    return f'a base {2 * company.radius:g}" wide cannot pass {gap}. Widen it, or move a squad'


def _nearest_banks(regions: Regions, start: Point, end: Point) -> tuple[Point, Point]:
    """Where the regions of two places come nearest to each other, favouring the way between those places."""
    places, labels = regions.border()
    near, far = (places[labels == regions.beside(at)] for at in (start, end))
    if not (len(near) and len(far)):
        return start, end
    near, far = (each[:: len(each) // _MOST_BORDER + 1] for each in (near, far))
    detours = np.hypot(*(near - start).T)[:, np.newaxis] + np.hypot(*(far - end).T)
    widths = np.linalg.norm(near[:, np.newaxis] - far, axis=2)
    first, second = np.unravel_index(np.argmin(widths + detours / 100), widths.shape)
    return (float(near[first, 0]), float(near[first, 1])), (float(far[second, 0]), float(far[second, 1]))


def _along(points: Sequence[Point]) -> Iterator[Point]:
    yield points[0]
    for (x, y), (to_x, to_y) in pairwise(points):
        steps = int(distance((x, y), (to_x, to_y)) / CELL) + 1
        yield from ((x + (to_x - x) * nth / steps, y + (to_y - y) * nth / steps) for nth in range(1, steps + 1))


def _barred_areas(scenario: Scenario, groups: list[tuple[int, Regions, int]]) -> Iterator[str]:
    for number, side in enumerate(scenario.sides):
        for zone in dict.fromkeys(zone for goal in side.objectives for zone in (goal.zone, goal.to) if zone):
            outline = scenario.terrain.zones[zone]
            if not any(region in regions.within(outline) for owner, regions, region in groups if owner == number):
                yield f"No squad of {side.name} has a way into the zone {zone}, its objective. Make one, or move it."
