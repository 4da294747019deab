"""What was read, as plain data: the shapes of `check --json`."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from game.core.scenario import Scenario, Side, Squad
from game.core.terrain import Terrain
from game.files.figures import names_of, spell_wounds
from game.files.squads import spell_arrival


def scenario_data(scenario: Scenario) -> dict[str, Any]:
    winner = scenario.limit_winner
    return {
        "title": scenario.title,
        "ruleset": scenario.ruleset,
        "figures": scenario.figures,
        "turn_limit": scenario.turn_limit,
        "limit_winner": None if winner is None else scenario.sides[winner].name,
        "visibility": scenario.visibility,
        "rulings": dict(scenario.rulings),
        "sides": [_side_data(side) for side in scenario.sides],
    } | terrain_data(scenario.terrain)


def terrain_data(terrain: Terrain) -> dict[str, Any]:
    return {
        "table": [_tidy(terrain.width), _tidy(terrain.height)],
        "terrain": terrain.areas(),
        "elevation": {str(level): area for level, area in heights(terrain).items()},
        "zones": {name: [list(corner) for corner in zone] for name, zone in terrain.zones.items()},
    }


def squad_data(squad: Squad) -> dict[str, Any]:
    """Its keys as a scenario would spell them. Those that place it have no default, and appear only if given."""
    at = list(squad.at) if squad.at else None
    placing = {"at": at, "facing": squad.facing, "ranks": squad.ranks, "arrives": spell_arrival(squad) or None}
    given = {key: value for key, value in placing.items() if value is not None}
    figures = {"names": names_of(squad.figures), "wounds": spell_wounds(squad.figures, squad.count)}
    plan = {"plan": squad.plan, "post": squad.post or None, "until": squad.until or None}
    return {"name": squad.name, "count": squad.count, **squad.keys, **figures, **plan, **given}


def heights(terrain: Terrain) -> dict[int, float]:
    """Square inches at each elevation but 0."""
    cell = terrain.width * terrain.height / terrain.elevation.size
    levels, counts = np.unique(terrain.elevation[terrain.elevation != 0], return_counts=True)
    return {level: round(count * cell, 2) for level, count in zip(levels.tolist(), counts.tolist(), strict=True)}


def differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    """Each value that is new or changed, by its dotted key."""
    changes: dict[str, Any] = {}
    for key, value in after.items():
        old = before.get(key)
        if isinstance(value, Mapping):
            inner = differences(old if isinstance(old, Mapping) else {}, value)
            changes |= {f"{key}.{name}": member for name, member in inner.items()}
        elif value != old:
            changes[key] = value
    return changes


def _side_data(side: Side) -> dict[str, Any]:
    return {
        "name": side.name,
        "zone": side.zone or None,
        "colour": side.colour or None,
        "emblem": side.emblem or None,
        "temper": side.temper,
        "squads": [squad_data(squad) for squad in side.squads],
        "objectives": [asdict(objective) for objective in side.objectives],
    }


def _tidy(inches: float) -> float:
    return int(inches) if inches == int(inches) else inches
