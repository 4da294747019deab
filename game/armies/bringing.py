"""Armies brought to a scenario, each to take the part of one of its sides."""

import copy
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from game.armies.army import Army, Row, cost, size
from game.armies.mustering import muster_enemy
from game.core.faults import BadInput, Warn
from game.core.geometry import Point
from game.core.heraldry import COLOURS, alike, rgb
from game.core.keys import plain, recognise
from game.core.ruleset import Registry
from game.core.scenario import Scenario, Side
from game.files.documents import Document
from game.files.forms import LONGEST_NAME, Report, peek, silent, typed_members, typed_value
from game.files.objectives import QUARRIES
from game.files.scenario import ScenarioFile, review, validate
from game.files.squads import Armoury
from game.files.storage.sources import Sources

_MARGINS = (5, 10, 20)  # inches round the place of the squads that an army replaces, tried in turn

Table = dict[str, Any]


@dataclass(frozen=True)
class Surprise:
    """An army that is mustered to the points of the one that it meets."""


Bringing = Army | Surprise | None
"""None leaves a side as the scenario has it."""


def points_of(side: Side, armoury: Armoury) -> float:
    return math.fsum(squad.count * armoury.muster(squad.keys).points for squad in side.squads)


def bring(
    path: Path,
    registry: Registry,
    armies: Sequence[Bringing],
    seed: int,
    settings: Sequence[str] = (),
    warn: Warn = silent,
) -> Scenario:
    """A scenario with these armies in place of its own. The seed draws a surprise. Raises BadInput."""
    file = ScenarioFile.read(path, warn)
    if not any(armies):
        return file.load(registry, settings, warn)
    data, sources, report = copy.deepcopy(file.document.data), Sources(), Report()
    housed = next((army.house_rules for army in armies if isinstance(army, Army) and army.house_rules), "")
    if housed and not peek(data, "houserules"):
        _put(data, "house_rules", housed)
    read = review(replace(file.document, data=data), file.path.parent, registry, report, sources, settings)
    report.close()
    assert read.scenario is not None
    fielded, refusals = _fielded(armies, read.scenario, read.armoury, seed), []
    for margin in (0, *_MARGINS):
        trial, warnings = copy.deepcopy(data), list[str]()
        for side, army in enumerate(fielded):
            if army:
                _take_part(trial, read.scenario, side, army, read.armoury, margin)
        try:
            document = Document(trial, file.document.file)
            scenario = validate(document, file.path.parent, registry, settings, warnings.append, sources)
        except BadInput as error:
            refusals.append(error)
            continue
        for warning in warnings:
            warn(warning)
        return scenario
    raise refusals[0]


def _fielded(armies: Sequence[Bringing], scenario: Scenario, armoury: Armoury, seed: int) -> list[Army | None]:
    """With each surprise mustered, and no two sides of one name or colour."""
    fielded = [army if isinstance(army, Army) else None for army in armies]
    for kept in filter(None, fielded):
        check_lawful(kept, armoury)
    for side, brought in enumerate(armies):
        other = fielded[1 - side] or scenario.sides[1 - side]
        if isinstance(brought, Surprise):
            points = other.points(armoury) if isinstance(other, Army) else points_of(other, armoury)
            fielded[side] = muster_enemy(armoury, points, seed + side, other.colour)
    for side in (1, 0):
        army, other = fielded[side], fielded[1 - side] or scenario.sides[1 - side]
        if army and plain(army.name) in (plain(other.name), ""):
            army = replace(army, name=f"{army.name[: LONGEST_NAME - 7]} Rivals".strip())
        if army and (ours := rgb(army.colour)) and (theirs := rgb(other.colour)) and alike(ours, theirs):
            army = replace(army, colour=next(name for name, colour in COLOURS.items() if not alike(colour, theirs)))
        fielded[side] = army
    return fielded


def check_lawful(army: Army, armoury: Armoury) -> None:
    """Raise BadInput unless it can be fielded under these rules."""
    if army.ruleset != armoury.ruleset.name:
        raise BadInput(f"{army.name} is an army for {army.ruleset}, and this battle is under {armoury.ruleset.name}.")
    for row in (row for row in army.squads if cost(row, armoury) == math.inf):
        mend = "Bring it to a battle with its own house rules, or with none."
        raise BadInput(f"{army.name}, squad {row['name']}: this battle's house rules do not allow its arms. {mend}")


def _take_part(data: Table, scenario: Scenario, side: int, army: Army, armoury: Armoury, margin: int) -> None:
    old, (own, enemy) = scenario.sides[side], (typed_members(data, "side")[n] for n in (side, 1 - side))
    if (box := _ground(old, scenario, margin)) is not None:
        zone = f"muster {side + 1}"
        _put(data, "zones", {**(typed_value(data, "zones") or {}), zone: box})
        _put(own, "zone", zone)
    _put(own, "roster", None)
    # A type may be unknown here, and the row has all its keys.
    _put(own, "squad", [{key: value for key, value in row.items() if key != "type"} for row in army.squads])
    for key in ("name", "colour", "emblem"):
        _put(own, key, getattr(army, key))
    if scenario.limit_winner == side:
        _put(data, "limit_winner", army.name)
    chief = max(army.squads, key=lambda row: (row.get("leader") is True, cost(row, armoury) / size(row, armoury)))
    named = _hand_over_objectives(own, enemy, old, army, chief)
    for squad in typed_members(enemy, "squad"):
        theirs = [*scenario.terrain.zones, *(each.name for each in scenario.sides[1 - side].squads)]
        if (post := peek(squad, "post")) and not recognise(post, theirs):
            _put(squad, "post", chief["name"])
    parts = "".join(f", and its {chief['name']} that of {name}" for name in named[:1])
    briefing = typed_value(data, "briefing") or ""
    _put(data, "briefing", f"{army.name} takes the part of {old.name}{parts}.\n\n{briefing}".strip())
    _put(data, "lesson", None)


def _hand_over_objectives(own: Table, enemy: Table, old: Side, army: Army, chief: Row) -> list[str]:
    """One that named a squad names the chief's, and one that counted figures counts the same share. Says who."""
    named, before = [], {squad.name: squad.count for squad in old.squads}
    for goal in typed_members(enemy, "objective"):
        for kind in (kind for kind in QUARRIES if peek(goal, kind)):
            named.append(peek(goal, kind))
            _put(goal, kind, chief["name"])
    for goal, objective in zip(typed_members(own, "objective"), old.objectives, strict=True):
        share = army.figures / sum(before.values())
        if objective.kind == "escape" and objective.squad:
            named.append(objective.squad)
            _put(goal, "squad", chief["name"])
            share = int(chief.get("count", 1)) / before[objective.squad]
        if objective.kind in ("reach", "escape"):
            _put(goal, "count", max(1, round(objective.count * share)))
    return named


def _ground(old: Side, scenario: Scenario, margin: int) -> list[float] | None:
    """A box round where a side's own squads began. None keeps its zone, or its end of the table."""
    first = min(squad.last_due or 1 for squad in old.squads)
    places = [squad.at for squad in old.squads if squad.at and (squad.last_due or 1) == first]
    if margin == 0 and (old.zone or not places):
        return None
    corners: list[Point] = list(scenario.terrain.zones[old.zone]) if old.zone else places
    if not corners:
        return None
    (left, right), (top, bottom) = _spans(corners, margin or 4, (scenario.terrain.width, scenario.terrain.height))
    return [left, top, right - left, bottom - top]


def _spans(corners: Sequence[Point], margin: int, table: Point) -> Iterator[Point]:
    for along, most in zip(zip(*corners, strict=True), table, strict=True):
        yield max(0.0, min(along) - margin), min(most, max(along) + margin)


def _put(table: Table, name: str, value: object) -> None:
    """In place of the key however it was spelt. None takes it away."""
    table.pop(recognise(name, table) or name, None)
    table.update({} if value is None else {name: value})
