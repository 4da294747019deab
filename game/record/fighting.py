"""One battle with no window: a scenario fought and perhaps recorded, or an unfinished record fought to its end."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.core.battle import seldom_collecting
from game.core.faults import BadInput, Fault, Warn
from game.core.outcome import Result
from game.core.ruleset import Registry, Ruleset
from game.core.scenario import Scenario
from game.files.storage.exports import spare
from game.files.storage.output import unused
from game.play.general import GENERAL
from game.play.headless import Players, awaits_compiling, fight_one, noting_seed, player_names, refuse_humans
from game.play.match import Match
from game.play.players import DEFAULT_COMPUTER, HUMAN
from game.record import library
from game.record.exports.inputs import record_files
from game.record.narration import result_data
from game.record.reading import read_record
from game.record.record import Record
from game.record.resuming import blaming, rules_of, seat, taken_up
from game.record.writing import Recorder, save_copy

_QUICK_UNCOMPILED = 100
"""Up to this many figures, a battle takes only seconds without compiled rules."""


@dataclass(frozen=True)
class Fought:
    scenario: Scenario
    result: Result
    seed: int
    players: tuple[str, str]
    path: Path | None
    """Where all of it is recorded, if it is."""
    as_asked: bool = True
    """False if it was to be recorded, and the file that was named does not hold it."""

    def data(self) -> dict[str, Any]:
        astray = {"recorded": False, "kept_in": self.path and str(self.path)}
        return result_data(self.result, self.scenario, self.seed, self.players) | ({} if self.as_asked else astray)


@dataclass(frozen=True)
class Fighting:
    """Where a battle is to be recorded, and who is told of trouble and of a wait. Both methods raise BadInput."""

    registry: Registry
    path: Path | None
    overwrite: bool
    warn: Warn
    note: Warn

    def begin(self, scenario: Scenario, players: Players, seed: int, inputs: Iterable[Path] = ()) -> Fought:
        """`inputs` are the files that the scenario was read from."""
        refuse_humans(players)
        spare([self.path] if self.path else [], inputs)
        ruleset = self.registry[scenario.ruleset]
        self._prepare(ruleset, scenario, players)
        if self.path is None:
            return Fought(scenario, fight_one(ruleset, scenario, seed, players), seed, player_names(players), None)
        match = Match(ruleset.begin(scenario, seed), players)
        recorder = Recorder(match, _cleared(self.path, self.overwrite), seed, self.registry, self.warn)
        with noting_seed(seed):
            return self._to_the_end(recorder, self.path)

    def finish(self, source: Path, players: tuple[str, str] | None) -> Fought:
        """Without `players` the record's own fight on, and the computer takes over from a person."""
        record, path = read_record(source), self.path
        if players:
            refuse_humans(players)
        in_place = path is not None and path.exists() and path.samefile(source)
        if path and not in_place:
            spare([path], record_files(record))
        if record.result:
            self.warn(f"{source} is already finished.")
            if path and not in_place:
                save_copy(record, _cleared(path, self.overwrite), overwrite=True)
            return Fought(record.scenario, record.result, record.seed, record.players, path or source)
        self.warn(record.notice())
        self._prepare(rules_of(record, self.registry), record.scenario, players or record.players)
        # First, since a record that cannot be resumed must not cost the file that --overwrite would replace.
        resumed = taken_up(record, self.registry, self.warn)
        if in_place:
            path = source
        elif path:
            _cleared(path, self.overwrite)
        elif HUMAN in record.players:
            path = unused(source)
            self.warn(f"A person was playing it, so it is left as it is and finished in {path.name}.")
        recorder = resumed.recorded(path, self.warn)
        seat(recorder.match, players or [DEFAULT_COMPUTER if p == HUMAN else p for p in recorder.match.players])
        with blaming(record, "its state"):
            return self._to_the_end(recorder, path or source)

    def _prepare(self, ruleset: Ruleset, scenario: Scenario, players: Players) -> None:
        if awaits_compiling(ruleset) and (GENERAL in players or scenario.figures > _QUICK_UNCOMPILED):
            self.note(f"The {ruleset.name} rules are not compiled yet. That happens once, and may take a minute.")

    def _to_the_end(self, recorder: Recorder, asked: Path) -> Fought:
        with seldom_collecting():
            result, record = recorder.match.fight(), recorder.record
        path = self._rescue(record) if recorder.trouble else recorder.path
        return Fought(record.scenario, result, record.seed, record.players, path, path == asked)

    def _rescue(self, record: Record) -> Path | None:
        """Keep the battle among the user's own records, if that folder can be written."""
        try:
            save_copy(record, path := library.new_path(record.scenario.title))
        except BadInput as error:
            self.warn(f"The battle is not recorded. {error}")
            return None
        self.warn(f"The battle is kept in {path} instead.")
        return path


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
