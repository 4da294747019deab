"""`inchfield fight`: one battle with no window."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.options import Json, Players, Seed, Settings, chosen_seed, two_players
from game.cli.terminal import complain, say, say_json
from game.core.faults import BadInput, Fault

if TYPE_CHECKING:
    from game.core.outcome import Result
    from game.core.ruleset import Ruleset
    from game.core.scenario import Scenario

_NO_HUMANS = "A human needs the window. Choose two computer players, or use `inchfield play`."


def command(
    source: Annotated[str, typer.Argument(metavar="SCENARIO|RECORD", help="A shipped name, a scenario or a record.")],
    players: Players = None,
    seed: Seed = None,
    settings: Settings = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the battle to this new file.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let --record replace a file.")] = False,
    as_json: Json = False,
) -> None:
    """Fight one battle with no window, or finish an unfinished record."""
    from game.record.reading import is_record

    if is_record(Path(source)):
        if seed is not None or settings:
            raise BadInput("A record brings its own seed and settings. Leave out --seed and --set.")
        _finish(Path(source), players, record, overwrite, as_json)
    else:
        _begin(source, _computers(two_players(players)), chosen_seed(seed), settings or [], record, overwrite, as_json)


def _begin(
    source: str,
    players: tuple[str, str],
    seed: int,
    settings: list[str],
    path: Path | None,
    overwrite: bool,
    as_json: bool,
) -> None:
    from game.core.battle import DOCTRINES
    from game.files.scenario import load_scenario
    from game.play.match import Match
    from game.record.writing import Recorder
    from game.rules import RULESETS

    scenario = load_scenario(source, RULESETS, settings, complain)
    ruleset = RULESETS[scenario.ruleset]
    _prepare(ruleset, players)
    if path is None and set(players) <= set(DOCTRINES):
        _report(scenario, ruleset.fight(scenario, [seed], players)[0], seed, players, None, as_json)
        return
    match = Match(ruleset.begin(scenario, seed), players)
    recorder = Recorder(match, _cleared(path, overwrite), seed, RULESETS, complain) if path else None
    result = match.fight()
    _report(scenario, result, seed, players, recorder.path if recorder and not recorder.trouble else None, as_json)


def _finish(source: Path, typed: str | None, path: Path | None, overwrite: bool, as_json: bool) -> None:
    from game.files.output import unused
    from game.play.players import DEFAULT_COMPUTER, HUMAN
    from game.record.reading import read_record
    from game.record.resuming import blaming, carry_on, resume, rules_of
    from game.record.writing import save_copy
    from game.rules import RULESETS

    record = read_record(source)
    named = _computers(two_players(typed)) if typed else None
    in_place = path is not None and path.exists() and path.samefile(source)
    if record.result:
        complain(f"{source} is already finished.")
        if path and not in_place:
            save_copy(record, _cleared(path, overwrite), overwrite=True)
        _report(record.scenario, record.result, record.seed, record.players, path or source, as_json)
        return
    complain(record.notice())
    _prepare(rules_of(record, RULESETS), named or record.players)
    if in_place:
        path = source
    elif path:
        # A record that cannot be resumed must not cost the file that --overwrite would replace.
        resume(record, RULESETS, warn=lambda _: None)
        _cleared(path, overwrite)
    elif HUMAN in record.players:
        path = unused(source)
        complain(f"A person was playing it, so it is left as it is and finished in {path.name}.")
    recorder = carry_on(record, RULESETS, path, complain)
    match = recorder.match
    for side, player in enumerate(named or [DEFAULT_COMPUTER if p == HUMAN else p for p in match.players]):
        if player != match.players[side]:
            match.hand_over(side, player)
    with blaming(record, "its state"):
        result = match.fight()
    _report(record.scenario, result, record.seed, match.players, None if recorder.trouble else recorder.path, as_json)


def _prepare(ruleset: "Ruleset", players: tuple[str, str]) -> None:
    from game.play.general import GENERAL

    if not ruleset.prepare(wait=False) and GENERAL in players:
        complain(f"The general is waiting for the {ruleset.name} rules to be compiled. That happens only once.")


def _computers(players: tuple[str, str]) -> tuple[str, str]:
    from game.play.players import HUMAN

    if HUMAN in players:
        raise BadInput(_NO_HUMANS)
    return players


def _cleared(path: Path, overwrite: bool) -> Path:
    """The path, once nothing that it held can be lost unasked."""
    try:
        if path.is_dir():
            raise BadInput(Fault("this is a folder. Name a file, such as first.battle.", file=str(path)))
        if path.is_file() and path.stat().st_size:
            if not overwrite:
                raise BadInput(Fault("this file exists. Choose another name, or add --overwrite.", file=str(path)))
            path.write_bytes(b"")
    except OSError as error:
        raise BadInput(Fault(f"it cannot be written: {error.strerror}.", file=str(path))) from None
    return path


def _report(
    scenario: "Scenario", result: "Result", seed: int, players: tuple[str, str], path: Path | None, as_json: bool
) -> None:
    from game.record.narration import commanders, result_data

    if as_json:
        say_json(result_data(result, scenario) | {"seed": seed, "players": list(players)})
        return
    say(f"{scenario.title} ({scenario.ruleset}, seed {seed})")
    say(commanders(scenario, players))
    say(result.outcome.describe(scenario))
    squads = list(zip(scenario.squads(), result.squad_survivors, result.squad_kills, strict=False))
    width = min(max((len(squad.name) for (_, squad), _, _ in squads), default=0), 40)
    for number, side in enumerate(scenario.sides):
        say(f"\n{side.name}: {result.survivors[number]:,} left, at {result.strength[number]:.0%} of its strength")
        for (owner, squad), left, kills in squads:
            if owner == number:
                say(f"  {squad.name:<{width}}  {left:>4,} left of {squad.count:<4,}  {kills:>4,} slain by them")
    say(f"\nDigest {result.digest}")
    if path:
        say(f"Recorded in {path}")
