"""Taking a recorded battle up again, with today's code and the record's own tables and players."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from game.core.battle import Battle
from game.core.events import Event
from game.core.faults import BadInput, Fault, Refusal, Warn
from game.core.ruleset import Registry, Ruleset
from game.files.storage.output import unused
from game.play.match import HAND_OVER, Match, Step
from game.play.players import COMPUTERS, DEFAULT_COMPUTER, HUMAN
from game.record.format import Entry
from game.record.migration import fitted
from game.record.record import Record
from game.record.writing import Recorder, to_stderr

_AFRESH = "The rules have changed since this turn was begun, so it is taken up from the last step that still holds."


@dataclass(frozen=True)
class Resumed:
    """A record taken up again, with nothing written yet."""

    record: Record
    registry: Registry
    match: Match
    faithful: bool
    """Whether every step since the last state came out as it was recorded."""

    def recorded(self, path: Path | None, warn: Warn) -> Recorder:
        """As `carry_on`."""
        record, source = self.record, self.record.source
        path = path or (source.path if source else None)
        if path is None:
            raise ValueError("A record that was not read from a file needs a path.")
        if source and source.upgraded and path == source.path:
            path = unused(path)
            warn(f"{source.path} is in an older format and is left as it is. The battle goes on in {path.name}.")
        recorder = Recorder(self.match, path, record.seed, self.registry, warn, after=record)
        if not self.faithful:
            recorder.take_up(_AFRESH)
        return recorder


def resume(record: Record, registry: Registry, warn: Warn = to_stderr) -> Match:
    """The match as it stood after the record's last step, with any half-given orders. Nothing is written.

    Raises BadInput if the battle is over, or if today's rules cannot use its state.
    """
    return taken_up(record, registry, warn).match


def carry_on(record: Record, registry: Registry, path: Path | None = None, warn: Warn = to_stderr) -> Recorder:
    """Resume, and go on recording: in the record's own file, or in a copy at `path`. The match is `Recorder.match`.

    A file of an older format is left as it is, and the battle goes on beside it. `record` grows with the battle.
    """
    return taken_up(record, registry, warn).recorded(path, warn)


def branch(record: Record, turn: int, registry: Registry, path: Path, warn: Warn = to_stderr) -> Recorder:
    """Take the battle up at the start of a turn, as a new record that holds the turns before it too."""
    return carry_on(record.before_turn(turn), registry, path, warn)


def seat(match: Match, players: Sequence[str]) -> None:
    """Hand over each side that is not already that player's."""
    for side, player in enumerate(players):
        if player != match.players[side]:
            match.hand_over(side, player)


def rules_of(record: Record, registry: Registry) -> Ruleset:
    """Today's rules for a record. Raises BadInput if there are none."""
    name = record.scenario.ruleset
    if name not in registry:
        message = f'this Inchfield has no ruleset "{name}". The record can be watched, but not fought.'
        raise BadInput(Fault(message, file=record.name))
    return registry[name]


@contextmanager
def blaming(record: Record, what: str) -> Iterator[None]:
    """Turn whatever a record's contents do to the rules into a refusal that names the file."""
    try:
        yield
    except BadInput as error:
        raise BadInput(Fault(f"{what} cannot be used. {error.faults[0]}", file=record.name)) from None
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError) as error:
        # A ruleset should refuse in its own words; this is for damage that it did not foresee.
        raise BadInput(Fault(f"{what} is damaged ({error!r:.200}).", file=record.name)) from error


def facts(events: Sequence[Event]) -> list[dict[str, object]]:
    """What the dice and the rules settled, without the wording or the animation."""
    return [
        {"kind": e.kind, "actor": e.actor, "target": e.target, "dice": list(e.dice)}
        | {"terms": [term.value for term in e.terms], "result": e.result, "losses": e.losses}
        for e in events
    ]


def hands_over(entry: Entry) -> bool:
    return len(entry.orders) == 1 and entry.orders[0].verb == HAND_OVER


def taken_up(record: Record, registry: Registry, warn: Warn) -> Resumed:
    """The first half of `carry_on`, which raises all that `resume` does."""
    if record.result:
        message = "this battle is over. Watch it with `inchfield replay --window`, and take command from any turn."
        raise BadInput(Fault(message, file=record.name))
    line, battle = _restore(record, rules_of(record, registry))
    match, saved_turn = Match(battle, [_player(name, warn) for name in record.players]), battle.turn
    with blaming(record, "its last turn"):
        held = _give_again(match, record.entries(line + 1))
    if (held or match.battle).turn != record.table.turn:
        message = (
            f"today's rules do not lead to turn {record.table.turn} from its last state, of turn {saved_turn}. "
            "Watch it with `inchfield replay --window`, and take command from that turn."
        )
        raise BadInput(Fault(message, file=record.name))
    if held:
        warn(f"{record.name}: {_AFRESH}")
        return Resumed(record, registry, Match(held, match.players), faithful=False)
    return Resumed(record, registry, match, faithful=True)


def _give_again(match: Match, entries: Iterable[Entry]) -> Battle | None:
    """Repeat steps. If one comes out otherwise, give the battle as it stood before that."""
    for entry in entries:
        before = match.battle
        if not hands_over(entry) and not _repeats(match, entry):
            return before
    return None


def _restore(record: Record, ruleset: Ruleset) -> tuple[int, Battle]:
    line, checkpoint = record.last_checkpoint()
    if checkpoint.version > ruleset.version:
        message = (
            f"it was saved under version {checkpoint.version} of {ruleset.name}, which is newer than this "
            f"Inchfield's (version {ruleset.version}). It can be watched; upgrade Inchfield to play on."
        )
        raise BadInput(Fault(message, file=record.name))
    with blaming(record, "its scenario"):
        scenario = fitted(record, ruleset)
    with blaming(record, f"the state on line {line + 1}"):
        older = checkpoint.version < ruleset.version
        state = ruleset.upgrade(scenario, checkpoint.state, checkpoint.version) if older else checkpoint.state
        battle = ruleset.restore(scenario, state)
        turn = record.view(line).turn
        if battle.turn != turn or battle.decision() is None:
            raise BadInput(f"It is not a state of turn {turn}.")
    return line, battle


def _player(name: str, warn: Warn) -> str:
    if name == HUMAN or name in COMPUTERS:
        return name
    warn(f'The player "{name}" is not part of this Inchfield, so {DEFAULT_COMPUTER} takes that side.')
    return DEFAULT_COMPUTER


def _repeats(match: Match, entry: Entry) -> bool:
    # Under fog only a watcher is told the whole of a step.
    steps: list[Step] = []
    match.watchers.append(steps.append)
    try:
        match.order(*entry.orders)
    except Refusal:
        return False
    finally:
        match.watchers.pop()
    turn = entry.view.turn if entry.view else entry.turn
    goes_on = match.battle.turn == turn and match.battle.outcome() is None
    return goes_on and steps[0].side == entry.side and facts(steps[0].events) == facts(entry.events)
