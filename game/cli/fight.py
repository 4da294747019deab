"""`inchfield fight`: one battle with no window."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.options import RECORD_KEEPS_ITS_OWN, Json, Overwrite, Players, Seed, Settings, file_option, two_players
from game.cli.terminal import complain, say, say_json, say_table
from game.core.faults import BadInput
from game.core.folders import user_path
from game.core.seeds import chosen_seed

if TYPE_CHECKING:
    from game.record.fighting import Fought


def command(
    source: Annotated[str, typer.Argument(metavar="SCENARIO|RECORD", help="A shipped name, a scenario or a record.")],
    players: Players = None,
    seed: Seed = None,
    settings: Settings = None,
    record: Annotated[Path | None, file_option(help="Write the battle to this new file.")] = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Fight one battle with no window, or finish an unfinished record."""
    from game.files.kinds import is_record
    from game.files.scenario import ScenarioFile
    from game.record.fighting import Fighting
    from game.rules import RULESETS

    fighting = Fighting(RULESETS, record, overwrite, warn=complain, note=complain)
    if not is_record(user_path(source)):
        sides, file = two_players(players), ScenarioFile.read(source, complain)
        scenario = file.load(RULESETS, settings or [], complain)
        fought = fighting.begin(scenario, sides, chosen_seed(seed), file.snapshot.paths)
    elif seed is not None or settings:
        raise BadInput(RECORD_KEEPS_ITS_OWN)
    else:
        fought = fighting.finish(user_path(source), two_players(players) if players else None)
    if as_json:
        say_json(fought.data())
    else:
        _tell(fought)


def _tell(fought: "Fought") -> None:
    from game.core.words.deeds import deeds, secret_tempers
    from game.record.narration import commanders

    scenario, result = fought.scenario, fought.result
    say(f"{scenario.title} ({scenario.ruleset}, seed {fought.seed})")
    say(commanders(scenario, fought.players))
    say(result.outcome.describe(scenario))
    squads = list(zip(scenario.squads(), result.squad_survivors, result.squad_kills, strict=False))
    for number, side in enumerate(scenario.sides):
        say(f"\n{side.name}: {result.survivors[number]:,} left, at {result.strength[number]:.0%} of its strength")
        own = [(squad, left, kills) for (owner, squad), left, kills in squads if owner == number]
        say_table([(s.name, f"{left:,} left of {s.count:,}", f"{kills:,} slain by them") for s, left, kills in own], 1)
        for deed in (deed for deed in deeds(result, scenario) if deed.side == number):
            say(f"  {deed.text}")
    for line in secret_tempers(scenario, fought.seed, fought.players):
        say(f"\n{line}")
    say(f"\nDigest {result.digest}")
    if fought.path:
        say(f"Recorded in {fought.path}")
