"""What the lines of a `.battle` file hold, and how one is written. docs/records.md describes the same.

Stored files depend on every field's name and default, here and in the classes of `core` that are used here.
To change one, add an upgrade.
"""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Required, get_args, get_type_hints

from typing_extensions import TypedDict

from game.core.battle import State
from game.core.columns import defaults
from game.core.events import Effect, Event, TrackTable
from game.core.orders import Order
from game.core.outcome import Result
from game.core.scenario import Scenario
from game.core.terrain import Zone
from game.core.view import Card, Overlay, Piece, View
from game.files.kinds import RECORD_SUFFIX

SUFFIX = RECORD_SUFFIX


def _to_format_2(line: dict[str, Any]) -> dict[str, Any]:
    """Format 1 said only in words who died and when a squad arrives, and named two kinds of event otherwise."""
    line = dict(line)
    if "events" in line:
        line["events"] = list(map(_event_to_format_2, line["events"]))
    for name in {"view", "change"} & line.keys():
        if "cards" in line[name]:
            line[name] = line[name] | {"cards": list(map(_card_to_format_2, line[name]["cards"]))}
    return line


def _event_to_format_2(event: dict[str, Any]) -> dict[str, Any]:
    holds, result = event["kind"] == "halt" and event.get("rule") == "L2", event.get("result", "")
    event = event | {"kind": "umpire" if event["kind"] == "edit" else "hold" if holds else event["kind"]}
    if counted := re.fullmatch(r"(\d{1,9}) dead", result):
        return event | {"numbers": {"dead": int(counted[1])}}
    return event | {"effect": result} if result in get_args(Effect) and "expected" in event else event


def _card_to_format_2(card: dict[str, Any]) -> dict[str, Any]:
    due = [re.fullmatch(r"Arrives on turn (\d{1,9})\.", note) for note in card.get("notes", ())]
    return card | {"arrives": next((int(found[1]) for found in due if found), None)} if "notes" in card else card


UPGRADES: list[Callable[[dict[str, Any]], dict[str, Any]]] = [_to_format_2]
"""The first takes any line of format 1 to format 2, and so on. Append only: never edit or remove one."""


def current_format() -> int:
    return len(UPGRADES) + 1


def upgrade(line: dict[str, Any], written_in: int) -> dict[str, Any]:
    """A line of an earlier format, as today's would have it."""
    for step in UPGRADES[written_in - 1 :]:
        line = step(line)
    return line | {"format": current_format()} if "format" in line else line


@dataclass(frozen=True)
class StoredTerrain:
    width: float
    height: float
    rows: int
    columns: int
    ground: tuple[tuple[int, int], ...]
    elevation: tuple[tuple[int, int], ...]
    """Both are runs of (value, cells), row after row."""
    zones: Mapping[str, Zone]


def _some_of(model: type, required: tuple[str, ...], **otherwise: type) -> Any:
    """The type of a dict that holds some of a dataclass's fields."""
    hints = get_type_hints(model) | otherwise
    hints |= {name: Required[hints[name]] for name in required}
    return TypedDict(model.__name__, hints, total=False)  # type: ignore[operator]


if TYPE_CHECKING:
    StoredScenario = dict[str, Any]
    PieceChange = dict[str, Any]
    CardChange = dict[str, Any]
else:
    _NEEDED = ("title", "ruleset", "terrain", "sides", "tables", "rulings")
    StoredScenario = _some_of(Scenario, _NEEDED, terrain=StoredTerrain)
    PieceChange = _some_of(Piece, ("id",))
    CardChange = _some_of(Card, ("squad",))


@dataclass(frozen=True)
class Change:
    """How a view differs from the one before. What is left out is as it was."""

    turn: int | None = None
    phase: str | None = None
    phases: tuple[str, ...] | None = None
    pieces: tuple[PieceChange, ...] = ()
    cards: tuple[CardChange, ...] = ()
    overlays: tuple[Overlay, ...] | None = None
    scores: tuple[int, int] | None = None


@dataclass(frozen=True)
class Glimpse:
    """Under fog, what a step did to one side's view."""

    change: Change | None = None
    view: View | None = None


@dataclass(frozen=True)
class Checkpoint:
    """A state to resume from, with the version of the ruleset that wrote it."""

    version: int
    state: State


@dataclass(frozen=True)
class Opening:
    """The first line: all that the battle needs, so that it depends on no other file."""

    inchfield: Literal["record"]
    format: int
    seed: int
    players: tuple[str, str]
    scenario: StoredScenario
    view: View
    checkpoint: Checkpoint
    result: Result | None = None
    release: str = ""
    """Of the Inchfield that began it, which can always fight it again."""
    seen: tuple[View, ...] = ()
    """Under fog, each side's view."""


@dataclass(frozen=True)
class Packed:
    """A large battle's events, views and checkpoint, as `packing` keeps them, with what a reader needs at a glance."""

    turn: int
    """Of the table after the step."""
    table: str
    events: str
    checksum: int
    saves: bool = False
    """Whether it holds a checkpoint."""
    opening: tuple[Event, ...] = ()
    """Those of its events that open the next turn."""


@dataclass(frozen=True)
class Entry:
    """Every later line: one step. It has no orders where a battle was taken up afresh under changed rules."""

    turn: int
    side: int
    orders: tuple[Order, ...] = ()
    umpire: bool = False
    players: tuple[str, str] | None = None
    """Given when they change."""
    events: tuple[Event, ...] = ()
    change: Change | None = None
    view: View | None = None
    """Given in place of a change when pieces or cards have come or gone."""
    checkpoint: Checkpoint | None = None
    """Given when the step ends a turn. It shares the step's line, so that no cut can part them."""
    result: Result | None = None
    seen: tuple[Glimpse, ...] = ()
    """Under fog, one for each side, wherever the table is looked at."""
    packed: Packed | None = None
    """In place of events, a change, a view, a checkpoint and `seen`."""


def encode(value: object) -> bytes:
    """One line of JSON, without the fields that hold their defaults."""
    text = json.dumps(
        value, default=_plain, separators=(",", ":"), ensure_ascii=False, allow_nan=False, check_circular=False
    )
    return text.encode("utf-8", "replace") + b"\n"


def as_data(value: object) -> Any:
    """A value as a reader of the file's JSON would get it."""
    return json.loads(encode(value))


def stored_fields(value: Any) -> dict[str, Any]:
    """Those of a dataclass that do not hold their defaults."""
    model: Any = type(value)
    return {
        name: held
        for name, usual in defaults(model).items()
        if (held := getattr(value, name)) is not usual and held != usual
    }


def stored_odds(expected: float | None) -> float | None:
    """An event's, without the digits that no eye can see."""
    return expected and round(expected, 5)


def _plain(value: Any) -> Any:
    if hasattr(value, "__dataclass_fields__"):
        return stored_fields(value)
    if isinstance(value, TrackTable):
        return tuple(value)
    # What remains is a read-only mapping, or a number of numpy's.
    return dict(value) if isinstance(value, Mapping) else value.item()
