"""Fighting a recorded battle again from its seed, and naming the first thing that comes out otherwise."""

import json
import math
from dataclasses import asdict, dataclass
from typing import Any

from game.core.battle import Battle
from game.core.faults import Refusal
from game.core.outcome import Result
from game.core.ruleset import WORTH_COMPILING, Registry, Ruleset
from game.core.shipped import RELEASE
from game.core.view import View
from game.core.words.summary import INTENT
from game.play.match import Match
from game.play.players import HUMAN
from game.record.changes import RunningView
from game.record.format import Checkpoint, Entry, as_data
from game.record.migration import fitted
from game.record.record import Record
from game.record.resuming import blaming, facts, hands_over, rules_of
from game.record.writing import is_packed, shows, stored_events


@dataclass(frozen=True)
class Difference:
    line: int
    """Of the file, from 1."""
    turn: int
    what: str


@dataclass(frozen=True)
class Verification:
    difference: Difference | None
    text: str

    def data(self) -> dict[str, Any]:
        """What `--verify` adds to `replay --json`."""
        return {"verified": not self.difference, "difference": asdict(self)["difference"]}


def verify(record: Record, registry: Registry) -> Verification:
    """Give every recorded order again, whoever gave it, under today's rules and the record's own tables.

    Under the version of the rules that began it, everything must agree. Under another, only the dice, the results
    and the figures must, since words and states may rightly differ. Raises BadInput if it cannot be fought at all.
    """
    ruleset = rules_of(record, registry)
    with blaming(record, "its scenario"):
        battle = ruleset.begin(fitted(record, ruleset), record.seed)
    if record.scenario.figures > WORTH_COMPILING:
        ruleset.prepare(wait=True)
    with blaming(record, "one of its orders"):
        difference = _Refight(record, battle, ruleset.version).first_difference()
    return Verification(difference, _judgement(record, ruleset, difference))


def _judgement(record: Record, ruleset: Ruleset, difference: Difference | None) -> str:
    then = record.opening.checkpoint.version
    versions = f"it was fought under version {then} of {ruleset.name}, and this is version {ruleset.version}"
    if difference:
        lines = [f"Not verified. The first difference is in turn {difference.turn}, line {difference.line}:"]
        lines.append(f"  {difference.what}")
        if then == ruleset.version:
            lines.append("Today's rules differ from those that it was fought under, or else the record was altered.")
        else:
            lines.append(f"The rules differ: {versions}.")
        if record.opening.release not in ("", RELEASE):
            lines.append(f"It was begun in Inchfield {record.opening.release:.40}, which can verify it.")
        return "\n".join([*lines, "It can still be watched as it was."])
    steps = len(record.lines) - 1
    lines = [f"Verified: fought again from seed {record.seed}, all {steps:,} steps come out as recorded."]
    if then != ruleset.version:
        lines.append(f"The rules differ, but in nothing that this battle met: {versions}.")
    if record.umpired:
        lines.append("It includes an umpire's edits.")
    return "\n".join(lines)


class _Refight:
    def __init__(self, record: Record, battle: Battle, version: int) -> None:
        self._record = record
        self._match = Match(battle, (HUMAN, HUMAN))
        self._version = version
        self._strict = version == record.opening.checkpoint.version
        self._table = RunningView(record.opening.view)

    def first_difference(self) -> Difference | None:
        opening = self._record.opening
        if what := self._standing(opening.checkpoint, opening.result):
            return Difference(1, 0, what)
        for line, entry in enumerate(self._record.entries(), 2):
            self._table.follow(entry)
            if not hands_over(entry) and (what := self._step(entry)):
                return Difference(line, entry.turn, what)
        return None

    def _step(self, entry: Entry) -> str:
        if entry.orders and (what := self._orders(entry)):
            return what
        if shows(entry):
            return self._standing(entry.checkpoint, entry.result)
        goes_on = self._match.battle.turn == entry.turn and self._match.battle.outcome() is None
        return "" if goes_on else "the turn goes on in the record, but is now over."

    def _orders(self, entry: Entry) -> str:
        try:
            step = self._match.order(*entry.orders)
        except Refusal as refusal:
            return f"the recorded orders are now refused. {refusal}"
        if step.side != entry.side:
            return "the decision now belongs to the other side."
        events = stored_events(step.events, is_packed(self._record))
        for number, (then, now) in enumerate(zip(entry.events, events, strict=False), 1):
            what = _unlike(facts([then])[0], facts([now])[0])
            if not what and self._strict and then != now and then.kind != INTENT:
                what = _unlike(as_data(then), as_data(now))
            if what:
                return f'event {number}, "{then.text}": {what}'
        if len(events) > len(entry.events):
            return f'"{events[len(entry.events)].text}" now happens, and is not in the record.'
        if len(events) < len(entry.events):
            return f'"{entry.events[len(events)].text}" is in the record, and no longer happens.'
        return ""

    def _standing(self, checkpoint: Checkpoint | None, result: Result | None) -> str:
        battle = self._match.battle
        if what := self._tables(self._table.view(), battle.view(None)):
            return what
        if checkpoint and checkpoint.version == self._version:
            return _unlike(checkpoint.state, as_data(battle.state()), "state") or self._ends(result)
        return self._ends(result)

    def _ends(self, then: Result | None) -> str:
        battle = self._match.battle
        now = battle.result() if battle.outcome() else None
        if then is None or now is None:
            return "" if then is now else f"the battle now {'ends' if now else 'goes on'} here, unlike the record."
        if self._strict:
            return _unlike(as_data(then), as_data(now), "result")
        return _unlike(as_data(then.outcome), as_data(now.outcome), "outcome")

    def _tables(self, then: View, now: View) -> str:
        if then == now:
            return ""
        for old, new in zip(then.pieces, now.pieces, strict=False):
            names = ("id", "x", "y", "status")
            if what := _unlike({n: getattr(old, n) for n in names}, {n: getattr(new, n) for n in names}):
                return f"{old.name} (piece {old.id}): {what}"
        if self._strict:
            return _unlike(as_data(then), as_data(now), "view")
        return _unlike(len(then.pieces), len(now.pieces), "the number of pieces") or _unlike(
            then.turn, now.turn, "turn"
        )


def _unlike(then: Any, now: Any, place: str = "") -> str:
    """The first place where two pieces of plain data differ, in words; empty if there is none."""
    if then == now:
        return ""
    if isinstance(then, dict) and isinstance(now, dict):
        parts = (_unlike(then.get(key), now.get(key), f"{place}.{key}".lstrip(".")) for key in then | now)
        return next(filter(None, parts), "")
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now) and place not in ("dice", "terms"):
        parts = (_unlike(old, new, f"{place}[{i}]") for i, (old, new) in enumerate(zip(then, now, strict=True)))
        return next(filter(None, parts), "")
    # A facing or a gauge is worked out for show, and its last bit may differ between machines.
    if isinstance(then, float) and isinstance(now, float) and math.isclose(then, now, rel_tol=1e-14):
        return ""
    old, new = (json.dumps(value, ensure_ascii=False, default=str) for value in (then, now))
    return f"{place} is {old:.120} in the record, and {new:.120} now."
