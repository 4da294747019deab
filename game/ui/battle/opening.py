"""Sitting down to a battle: a new one, or one that was saved."""

import gc
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from game.core.faults import Warn
from game.core.ruleset import Registry
from game.core.scenario import Scenario
from game.core.seeds import chosen_seed
from game.paint.scene import Scene
from game.play.match import Match
from game.record import library
from game.record.reading import read_record
from game.record.resuming import carry_on
from game.record.writing import Recorder
from game.ui.app import App
from game.ui.battle.chronicle import Chronicle
from game.ui.battle.match_worker import MatchWorker, Snapshot
from game.ui.battle.progress import Progress
from game.ui.battle.screen import BattleScreen
from game.ui.kit.dialogs import Message
from game.ui.kit.waiting import wait_for


def new_battle(
    app: App, scenario: Scenario | Callable[[], Scenario], players: Sequence[str], seed: int | None = None
) -> None:
    """Begin a battle, and record it among the user's own. A scenario that has yet to be read is read on the worker."""
    dice, registry = chosen_seed(seed), app.registry

    def record(warn: Warn) -> Recorder:
        read = scenario if isinstance(scenario, Scenario) else scenario()
        return recorded(begun(read, players, dice, registry), dice, registry)

    open_battle(app, record)


def begun(scenario: Scenario, players: Sequence[str], seed: int, registry: Registry) -> Match:
    return Match(registry[scenario.ruleset].begin(scenario, seed), players)


def recorded(match: Match, seed: int, registry: Registry) -> Recorder:
    # The battle screen shows the recorder's trouble for as long as it lasts, so a warning would add nothing.
    return Recorder(match, library.new_path(match.battle.scenario.title), seed, registry, lambda warning: None)


def continue_battle(app: App, path: Path) -> None:
    """Take an unfinished record up where it stopped."""
    open_battle(app, lambda warn: carry_on(read_record(path), app.registry, warn=warn))


def resume_battle(app: App, recorder: Recorder) -> None:
    open_battle(app, lambda warn: recorder)


def open_battle(app: App, record: Callable[[Warn], Recorder], in_campaign: bool = False) -> None:
    """Call `record` on the worker, and push the battle screen for its match."""
    warnings: list[str] = []

    def set_out() -> tuple[MatchWorker, Snapshot, list[Chronicle], Scene]:
        match_worker = MatchWorker(record(warnings.append), app.background)
        scenario = match_worker.recorder.record.scenario
        app.registry[scenario.ruleset].prepare(wait=False)
        _spare_the_collector()
        records = match_worker.recorder.record, *(witness.seen for witness in match_worker.witnesses)
        return match_worker, match_worker.position(), list(map(Chronicle.of, records)), Scene(scenario)

    def sit_down(table: tuple[MatchWorker, Snapshot, list[Chronicle], Scene]) -> None:
        match_worker, position, chronicles, scene = table
        again = partial(new_battle, app, match_worker.recorder.record.scenario, position.players)
        app.push(
            BattleScreen(app, Progress(app, match_worker, position, chronicles), scene, None if in_campaign else again)
        )
        if told := [*warnings, position.trouble] if position.trouble else warnings:
            app.push(Message(app, "Before you play", "\n\n".join(dict.fromkeys(told))))

    wait_for(app, "Setting out the table…", set_out, sit_down)


@cache
def _spare_the_collector() -> None:
    """Once only. Searching the compiler's many lasting objects for garbage would cost ten frames each time."""
    gc.freeze()
