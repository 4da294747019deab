"""What `import game` offers: the commands' answers as plain data, and a match to play from Python."""

import os
import secrets
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from game.core.battle import Battle as Battle
from game.core.faults import BadInput as BadInput
from game.core.faults import Refusal as Refusal
from game.core.limits import MAX_SEED
from game.core.orders import Order as Order
from game.core.orders import Target as Target
from game.core.scenario import Scenario as Scenario
from game.files import scenario as scenario_files
from game.lab import balancing, comparing, simulating
from game.lab.batch import Batch
from game.lab.exports.outputs import Outputs
from game.lab.fixture import Players, fight_seeds, player_names
from game.lab.study import Study, whole
from game.play.match import Match as Match
from game.play.players import DEFAULT_COMPUTER, HUMAN, Player, player_name
from game.record import narration, verifying
from game.record.reading import read_record
from game.record.writing import Recorder
from game.rules import RULESETS

File = str | os.PathLike[str]
Settings = Mapping[str, object]
Data = dict[str, Any]
Progress = Callable[[int, int], None]

_origins: WeakKeyDictionary[Scenario, tuple[str, list[str]]] = WeakKeyDictionary()
"""The name and the settings that each scenario was loaded with, so that a study can load it again with others."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a study. `findings` is what it would have returned for the battles that were finished."""

    def __init__(self, findings: Data) -> None:
        super().__init__(f"stopped after {findings['battles']:,} battles, whose results are in this error's `findings`")
        self.findings = findings


def load_scenario(scenario: File | Scenario, settings: Settings | None = None) -> Scenario:
    """A scenario by its shipped name or its path, with `settings` laid over it as `--set` lays them.

    Raises BadInput with every fault that it has.
    """
    if isinstance(scenario, Scenario) and not settings:
        return scenario
    source, typed = _origin(scenario, settings)
    loaded = scenario_files.load_scenario(source, RULESETS, typed, _warn)
    _origins[loaded] = source, typed
    return loaded


def begin(
    scenario: File | Scenario,
    *,
    players: Sequence[str | Player] = (HUMAN, HUMAN),
    seed: int | None = None,
    settings: Settings | None = None,
    dice: Iterable[int] = (),
) -> Match:
    """A match at its first decision. Your program gives the orders of each `human` side.

    The first rolls show the faces in `dice`, and later ones come from the seed.
    """
    loaded, script = load_scenario(scenario, settings), [whole("A die", face, 1, 1_000) for face in dice]
    return Match(RULESETS[loaded.ruleset].begin(loaded, _seed(seed), script), _players(players))


def fight(
    scenario: File | Scenario,
    *,
    players: Sequence[str | Player] | None = None,
    seed: int | None = None,
    settings: Settings | None = None,
    record: File | None = None,
) -> Data:
    """One whole battle, as `inchfield fight --json` gives it.

    `record` names a file to write it to. If that is taken a name beside it is used, which the result's `record` gives.
    """
    loaded, sides, seed = load_scenario(scenario, settings), _players(players), _seed(seed)
    if HUMAN in sides:
        raise BadInput("`fight` needs two computer players. To give orders yourself, use `begin`.")
    ruleset, saved = RULESETS[loaded.ruleset], {}
    ruleset.prepare(wait=False)
    if record is None:
        (result,) = fight_seeds(ruleset, loaded, [seed], sides)
    else:
        recorder = Recorder(Match(ruleset.begin(loaded, seed), sides), Path(record), seed, RULESETS, _warn)
        result = recorder.match.fight()
        saved["record"] = None if recorder.trouble else str(recorder.path)
    return narration.result_data(result, loaded) | {"seed": seed, "players": player_names(sides)} | saved


def replay(record: File, *, verify: bool = False) -> Data:
    """A recorded battle, turn by turn, as `inchfield replay --json` gives it. `verify` also fights it again."""
    read = read_record(Path(record))
    if notice := read.notice():
        _warn(notice)
    data = narration.replay_data(read)
    if verify:
        verdict = verifying.verify(read, RULESETS)
        data |= {"verified": not verdict.difference, "difference": asdict(verdict)["difference"]}
    return data


def simulate(
    scenario: File | Scenario,
    battles: int = 1000,
    *,
    players: Sequence[str | Player] | None = None,
    seed: int | None = None,
    settings: Settings | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    rows: bool = False,
    csv: File | None = None,
    html: File | None = None,
) -> Data:
    """Many battles, as `inchfield simulate --json` gives them. With `rows`, the result has one for each battle."""
    outputs = _outputs(csv, html)
    with _study(scenario, players, seed, settings, jobs, scheduler, progress) as study:
        findings, batch = simulating.simulate(study, battles, mapped=html is not None)
    outputs.write(findings, [batch])
    return _finished(findings | _rows(batch, rows))


def compare(
    scenario: File | Scenario,
    vary: Mapping[str, Iterable[object]],
    battles: int = 1000,
    *,
    players: Sequence[str | Player] | None = None,
    seed: int | None = None,
    settings: Settings | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    rows: bool = False,
    csv: File | None = None,
    html: File | None = None,
) -> Data:
    """The same seeds under every combination of the values in `vary`, as `inchfield compare --json` gives them."""
    if not isinstance(vary, Mapping) or any(isinstance(v, str) or not isinstance(v, Iterable) for v in vary.values()):
        raise BadInput('`vary` gives each key a list of values, such as {"Pikes.weapon": ["pike", "halberd"]}.')
    outputs, variations = _outputs(csv, html), [(key, list(map(_typed, values))) for key, values in vary.items()]
    with _study(scenario, players, seed, settings, jobs, scheduler, progress) as study:
        findings, batches = comparing.compare(study, variations, battles, mapped=html is not None)
    outputs.write(findings, batches)
    for variant, batch in zip(findings["variants"], batches, strict=True):
        variant |= _rows(batch, rows)
    return _finished(findings)


def balance(
    scenario: File | Scenario,
    squad: str,
    battles: int = 1000,
    *,
    most: int | None = None,
    players: Sequence[str | Player] | None = None,
    seed: int | None = None,
    settings: Settings | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Data:
    """The count of a squad at which the battle is even, as `inchfield balance --json` gives it.

    It fights up to `battles` at each count that it tries, and tries none above `most`.
    """
    with _study(scenario, players, seed, settings, jobs, scheduler, progress) as study:
        return _finished(balancing.balance(study, squad, battles, most))


def _study(
    scenario: File | Scenario,
    players: Sequence[str | Player] | None,
    seed: int | None,
    settings: Settings | None,
    jobs: int | None,
    scheduler: str | None,
    progress: Progress | None,
) -> Study:
    study = Study(RULESETS, *_origin(scenario, settings), _players(players), _seed(seed), jobs, scheduler, _warn)
    study.progress = progress or study.progress
    study.loaded = scenario if isinstance(scenario, Scenario) and not settings else None
    return study


def _origin(scenario: File | Scenario, settings: Settings | None) -> tuple[str, list[str]]:
    if settings is not None and not isinstance(settings, Mapping):
        raise BadInput('`settings` is a dict, such as {"Pikes.count": 12}.')
    typed = [f"{key}={_typed(value)}" for key, value in (settings or {}).items()]
    if not isinstance(scenario, Scenario):
        return os.fspath(scenario), typed
    if scenario not in _origins:
        raise BadInput("That scenario did not come from `load_scenario`. Load it, and change it with `settings`.")
    source, earlier = _origins[scenario]
    return source, earlier + typed


def _typed(value: object) -> str:
    """A value as it would be typed after `--set`, where a blank restores the default."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_typed, value))}]"
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _players(players: Sequence[str | Player] | None) -> Players:
    if players is None:
        return DEFAULT_COMPUTER, DEFAULT_COMPUTER
    pair = [] if isinstance(players, str) or not isinstance(players, Sequence) else list(players)
    if len(pair) != 2 or not all(isinstance(player, str) or callable(player) for player in pair):
        raise BadInput('`players` is two names or functions, such as ("recruit", my_player).')
    first, second = (player_name(player) if isinstance(player, str) else player for player in pair)
    return first, second


def _seed(seed: int | None) -> int:
    return secrets.randbelow(1_000_000) if seed is None else whole("A seed", seed, 0, MAX_SEED)


def _outputs(csv: File | None, html: File | None) -> Outputs:
    return Outputs(None if csv is None else Path(csv), None if html is None else Path(html))


def _rows(batch: Batch, wanted: bool) -> Data:
    return {"rows": list(simulating.battles_data(batch))} if wanted else {}


def _finished(findings: Data) -> Data:
    # Returning as usual would let a script's loop run on, and take part of a study for the whole.
    if findings["interrupted"]:
        raise Interrupted(findings)
    return findings


def _warn(warning: str) -> None:
    warnings.warn(warning, stacklevel=2)
