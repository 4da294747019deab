"""`inchfield check`: read a file, and say what was understood."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.options import Json, Settings
from game.cli.terminal import complain, say, say_json, say_table
from game.core.faults import BadInput

if TYPE_CHECKING:
    from collections.abc import Sequence

    from game.core.ruleset import Ruleset
    from game.core.scenario import Scenario, Squad
    from game.core.terrain import Terrain
    from game.files.squads import Armoury

_MOST_LISTED = 10

_MOST_NAMED = 6


def command(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A scenario, map, roster, house rules file, record or campaign.")
    ],
    ruleset: Annotated[
        str | None, typer.Option(metavar="NAME", help="For a roster or house rules; skirmish if left out.")
    ] = None,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """Read a file and say what was understood, or list all its faults."""
    from game.files.kinds import identify

    kind, path = identify(file, complain)
    if settings and kind != "scenario":
        raise BadInput(f"--set changes a scenario, and {file} is not one. Leave it out.")
    if kind == "scenario":
        _check_scenario(path, [*([f"ruleset={ruleset}"] if ruleset else []), *(settings or [])], as_json)
    elif kind == "map":
        _check_map(path, as_json)
    elif kind == "roster":
        _check_roster(path, ruleset, as_json)
    elif kind == "house rules":
        _check_house_rules(path, ruleset, as_json)
    elif kind == "campaign definition":
        _check_definition(path, as_json)
    elif kind == "campaign":
        _check_campaign(path, as_json)
    else:
        _check_record(path, as_json)


def _check_scenario(path: Path, settings: list[str], as_json: bool) -> None:
    from game.files.description import scenario_data
    from game.files.scenario import load_scenario
    from game.files.squads import Armoury
    from game.rules import RULESETS

    warnings: list[str] = []

    def warn(warning: str) -> None:
        warnings.append(warning)
        complain(warning)

    scenario = load_scenario(path, RULESETS, settings, warn)
    if as_json:
        say_json({"kind": "scenario"} | scenario_data(scenario) | {"warnings": warnings})
        return
    ruleset = RULESETS[scenario.ruleset]
    say(f"{scenario.title}: a {scenario.ruleset} scenario of {scenario.figures:,} figures")
    _say_conditions(scenario, ruleset)
    _say_terrain(scenario.terrain)
    for side in scenario.sides:
        say(f"\n{side.name}" + (f', in the zone "{side.zone}"' if side.zone else ""))
        _say_squads(side.squads, Armoury(ruleset, scenario.tables, rulings=scenario.rulings))
        for objective in side.objectives:
            say(f"  Objective: {objective}")


def _say_conditions(scenario: "Scenario", ruleset: "Ruleset") -> None:
    from game.files.description import differences

    winner = "" if scenario.limit_winner is None else f", when {scenario.sides[scenario.limit_winner].name} wins"
    say(f"Turn limit: {scenario.turn_limit:,}{winner}")
    if scenario.visibility is not None:
        say(f'Visibility: {scenario.visibility:g}"')
    for heading, changes in (
        ("Rulings", differences({key.name: key.default for key in ruleset.switches()}, scenario.rulings)),
        ("House rules", differences(ruleset.tables(), scenario.tables)),
    ):
        if changes:
            say(f"{heading}: {', '.join(_assignments(changes))}")
    if scenario.map:
        say(f"Map: {scenario.map}")


def _check_map(path: Path, as_json: bool) -> None:
    from game.files.description import terrain_data
    from game.files.tiled.images import verify
    from game.files.tiled.model import KINDS
    from game.files.tiled.parsing import read_map
    from game.files.tiled.survey import idle_shapes, survey

    tiled = read_map(path)
    terrain = survey(tiled, warn=complain)
    verify(tiled)
    grid = tiled.grid
    if as_json:
        picture = {"orientation": grid.orientation, "pixels": list(grid.size), "layers": tiled.layer_names}
        say_json({"kind": "map"} | terrain_data(terrain) | picture)
        return
    say(f'{path}: a map of {grid.columns:,} by {grid.rows:,} {grid.orientation} tiles, {tiled.inches_per_tile:g}" wide')
    say(f"Picture: {grid.size[0]:,} by {grid.size[1]:,} pixels")
    say(f"Layers: {', '.join(tiled.layer_names) or 'none'}")
    _say_terrain(terrain)
    if idle := idle_shapes(tiled):
        say(f"Shapes that mark nothing. To use one, set its Class in Tiled to one of: zone, {', '.join(KINDS)}.")
        say_table([(place,) for place in idle[:_MOST_LISTED]] + [("and more",)] * (len(idle) > _MOST_LISTED))


def _check_roster(path: Path, typed: str | None, as_json: bool) -> None:
    from game.armies.keeping import armoury_for, rules_of
    from game.files.description import squad_data
    from game.files.rosters.roster import read_roster
    from game.rules import RULESETS

    armoury = armoury_for(*rules_of(path, RULESETS, typed))
    squads = read_roster(path, armoury, complain)
    if as_json:
        say_json({"kind": "roster", "squads": [squad_data(squad) for squad in squads]})
        return
    say(f"{path}: a {armoury.ruleset.name} roster")
    _say_squads(squads, armoury)


def _check_house_rules(path: Path, typed: str | None, as_json: bool) -> None:
    from game.files.description import differences
    from game.files.documents import read_document
    from game.files.house_rules import housed, ruleset_for
    from game.files.troops import shipped_troops
    from game.rules import RULESETS

    document = read_document(path)
    ruleset = ruleset_for(document, RULESETS, typed)
    armoury = housed(document, ruleset, complain)
    changes = differences(ruleset.tables(), {**armoury.tables, "rulings": armoury.rulings})
    changes |= differences(shipped_troops(ruleset.name).data(), armoury.troops.data(shipped_troops(ruleset.name)))
    if as_json:
        say_json({"kind": "house rules", "ruleset": ruleset.name, "changes": changes})
        return
    say(f"{path}: house rules for {ruleset.name}, which change{':' if changes else ' nothing.'}")
    for assignment in _assignments(changes):
        say(f"  {assignment}")


def _check_record(path: Path, as_json: bool) -> None:
    from game.files.description import scenario_data
    from game.record.narration import commanders, outcome_data
    from game.record.reading import read_record

    record = read_record(path)
    scenario, result = record.scenario, record.result
    if as_json:
        if notice := record.notice():
            complain(notice)
        progress = {"turn": record.table.turn, "outcome": outcome_data(record)}
        players = {"seed": record.seed, "players": list(record.players)}
        say_json({"kind": "record"} | scenario_data(scenario) | players | progress)
        return
    say(f"{path}: a record of {scenario.title} ({scenario.ruleset}, seed {record.seed}, {scenario.figures:,} figures)")
    say(commanders(scenario, record.players))
    say(result.outcome.describe(scenario) if result else record.notice())


def _check_definition(path: Path, as_json: bool) -> None:
    from game.campaign.definition.reading import load_definition
    from game.rules import RULESETS

    definition = load_definition(path, RULESETS, complain)
    if as_json:
        say_json({"kind": "campaign definition"} | definition.model_dump(exclude_none=True))
        return
    band = definition.warband
    say(f"{path}: the definition of {definition.campaign}")
    rivals = [(name, 1 + sum(rival.roster.values()), rival.holdings) for name, rival in definition.rival.items()]
    say_table([("", "figures", "holdings"), ("warband", 1 + sum(band.start.values()), band.holdings), *rivals])
    say(f"Jobs: {', '.join(definition.job)}")
    say(f"Happenings: {', '.join(definition.happening) or 'none'}")


def _check_campaign(path: Path, as_json: bool) -> None:
    from game.campaign.campaign import Campaign
    from game.campaign.exports.standing import standing
    from game.cli.campaign import say_standing
    from game.rules import RULESETS

    campaign = Campaign.open(path, RULESETS, complain)
    if as_json:
        say_json({"kind": "campaign"} | standing(campaign.world))
    else:
        say_standing(campaign, as_json)


def _say_terrain(terrain: "Terrain") -> None:
    from game.files.description import heights

    say(f'Table: {terrain.width:g}" by {terrain.height:g}", in square inches:')
    raised = {f"elevation {level}": area for level, area in heights(terrain).items()}
    say_table(list((terrain.areas() | raised).items()))
    if terrain.zones:
        say(f"Zones: {', '.join(terrain.zones)}")


def _say_squads(squads: "Sequence[Squad]", armoury: "Armoury") -> None:
    from game.core.view import arrival_turns

    rows: list[tuple[str, int, float, str]] = []
    for squad in squads:
        profile, names = armoury.muster(squad.keys), [each.name for each in squad.figures if each.name]
        notes = [
            profile.summary,
            f"at [{squad.at[0]:g}, {squad.at[1]:g}]" if squad.at else "",
            f"arrives {arrival_turns(squad.arrives, squad.arrives_by)}" if squad.arrives else "",
            f"named: {', '.join(names[:_MOST_NAMED])}{' and more' * (len(names) > _MOST_NAMED)}" if names else "",
            f"{hurt:,} wounded" if (hurt := sum(figure.wounds > 0 for figure in squad.figures)) else "",
        ]
        rows.append((squad.name, squad.count, round(squad.count * profile.points, 1), "; ".join(filter(None, notes))))
    total = "in all", sum(row[1] for row in rows), round(sum(row[2] for row in rows), 1), ""
    say_table([("squad", "count", "points", ""), *rows, total])


def _assignments(changes: dict[str, Any]) -> list[str]:
    return [f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in changes.items()]
