"""A `.campaign` file: JSON Lines, with the definition and the first state, and then what each step changed."""

import codecs
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from game.campaign.coherence import incoherence
from game.campaign.definition.conflicts import conflicts
from game.campaign.definition.reading import shaped
from game.campaign.definition.schema import Definition
from game.campaign.state import State
from game.campaign.world import World
from game.core.checking.limits import MAX_SEED
from game.core.faults import BadInput, Fault, Warn
from game.core.shipped import RELEASE
from game.files.storage.disk import read_bytes, refusal
from game.record.appending import Appender
from game.record.decoding import parsed, strict_adapter
from game.record.record import Source

FORMAT = 1
MAKES_ONE = "`inchfield campaign new marches --out FILE.campaign` begins one."

Change = tuple[list[str | int], Any]
"""The keys that lead to a value, and what it has become. An index one past a list's end adds to the list."""


@dataclass(frozen=True)
class Saved:
    definition: Definition
    seed: int
    state: State
    last_step: str
    lines: list[bytes]
    source: Source


class Save:
    """Appends each step to the file, and waits until it is on the disk."""

    def __init__(self, path: Path, world: World, warn: Warn, saved: Saved | None = None) -> None:
        self._data = _plain(world.state)
        opening = {"inchfield": "campaign", "format": FORMAT, "release": RELEASE, "seed": world.seed}
        opening |= {"definition": world.definition.model_dump(exclude_none=True), "state": self._data}
        self._lines = saved.lines if saved else [_line(opening)]
        self._appender = Appender(path, self._lines, warn, saved.source if saved else None, "campaign")
        self._appender.flush(sync=True)

    @property
    def path(self) -> Path:
        return self._appender.path

    @property
    def trouble(self) -> str:
        """Why the file is behind the campaign; empty while it is not."""
        return self._appender.trouble

    def add(self, step: str, state: State) -> None:
        before, self._data = self._data, _plain(state)
        self._lines.append(_line({"step": step, "changes": list(changes(before, self._data))}))
        self._appender.flush(sync=True)


def changes(old: Any, new: Any, keys: tuple[str | int, ...] = ()) -> Iterator[Change]:
    """What turns one into the other. A table keeps its order, on which the dice depend."""
    if isinstance(old, dict) and isinstance(new, dict) and list(new)[: len(old)] == list(old):
        for key, value in new.items():
            yield from changes(old[key], value, (*keys, key)) if key in old else [([*keys, key], value)]
    elif isinstance(old, list) and isinstance(new, list) and len(new) >= len(old):
        for index, value in enumerate(new):
            yield from changes(old[index], value, (*keys, index)) if index < len(old) else [([*keys, index], value)]
    elif old != new or type(old) is not type(new) or isinstance(old, dict):
        yield list(keys), new


def read_save(path: Path) -> Saved:
    """The file is never changed. A torn last line is dropped. Raises BadInput for anything else that is wrong."""
    content = read_bytes(path)
    numbered = [(n, line) for n, line in enumerate(content.splitlines(keepends=True), 1) if line.strip()]
    opening = _opening(path, content, numbered[0][1] if numbered else b"")
    torn = 0
    if len(numbered) > 1 and parsed(numbered[-1][1]) is None:
        torn = len(content) - content.rindex(numbered.pop()[1])
    try:
        definition = shaped(opening["definition"])
        if fault := next(conflicts(definition), None):
            raise BadInput(fault)
    except BadInput as error:
        raise _damaged(path, 1, f"in its definition, at {error.faults[0]}".rstrip(".")) from None
    lines = [line.removeprefix(codecs.BOM_UTF8).strip() + b"\n" for _, line in numbered]
    try:
        state, step = _replayed(definition, lines)
    except ValueError as error:
        number, why = _first_damage(definition, lines, error)
        raise _damaged(path, numbered[number][0], why) from None
    return Saved(definition, opening["seed"], state, step, lines, Source(path, len(content), torn))


def _opening(path: Path, content: bytes, line: bytes) -> dict[str, Any]:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise refusal(path, "this file is in UTF-16. If it is a campaign, save it again as UTF-8.")
    opening = parsed(line)
    if opening is None and b'{"inchfield":"campaign"'.startswith(line[:23]):
        raise refusal(path, f"this was cut short before its first turn, so there is no campaign to open. {MAKES_ONE}")
    if not isinstance(opening, dict) or opening.get("inchfield") != "campaign":
        raise refusal(path, f"this is not a saved campaign. {MAKES_ONE}")
    version, seed = opening.get("format"), opening.get("seed")
    if type(version) is int and version > FORMAT:
        raise refusal(path, f"this campaign is in format {version}, and this Inchfield knows {FORMAT}. Upgrade it.")
    if version != FORMAT or type(seed) is not int or not 0 <= seed <= MAX_SEED:
        raise _damaged(path, 1, "it does not give its format and its seed")
    if not isinstance(opening.get("definition"), dict):
        raise _damaged(path, 1, "it has no definition")
    return opening


def _replayed(definition: Definition, lines: list[bytes]) -> tuple[State, str]:
    """The state after those lines, and the last step. Raises ValueError."""
    data, step = parsed(lines[0]).get("state"), ""
    try:
        for entry in map(json.loads, lines[1:]):
            step = str(entry["step"])
            for (*keys, last), value in entry["changes"]:
                holder = data
                for key in keys:
                    holder = holder[key]
                if isinstance(holder, list) and last == len(holder):
                    holder.append(value)
                else:
                    holder[last] = value
        state: State = strict_adapter(State).validate_json(json.dumps([data]))[0]
    except ValidationError as error:
        fault = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, fault['loc'][1:])):.80}: {fault['msg']}") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError("this line is not a step") from None
    if why := incoherence(definition, state):
        raise ValueError(why)
    return state, step


def _first_damage(definition: Definition, lines: list[bytes], error: ValueError) -> tuple[int, str]:
    """The place of a line that fails though those before it hold, and why. It is found by halving."""
    sound, unsound = 0, len(lines)
    while unsound - sound > 1:
        try:
            _replayed(definition, lines[: (middle := (sound + unsound) // 2)])
            sound = middle
        except ValueError as earlier:
            unsound, error = middle, earlier
    return unsound - 1, str(error)


def _damaged(path: Path, line: int, why: str) -> BadInput:
    mend = "Delete this line and all after it to keep the rest." if line > 1 else "Use another copy of it."
    return BadInput(Fault(f"the campaign is damaged: {why}. {mend}", f"line {line}", str(path)))


def _line(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"


def _plain(state: State) -> dict[str, Any]:
    data: dict[str, Any] = strict_adapter(State).dump_python((state,), mode="json")[0]
    return data
