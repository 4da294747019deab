"""A battle as it is set up: checked, complete, and free of the files that it came from."""

import hashlib
import itertools
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from game.core.geometry import Point
from game.core.keys import Value
from game.core.terrain import Terrain

Made = TypeVar("Made")

Tables = Mapping[str, Any]
"""A ruleset's numbers, as the plain data of its TOML file, with any house rules laid over them."""

Mission = Literal["slay", "defeat", "reach", "hold", "escape", "carry", "burn"]
MISSIONS: tuple[Mission, ...] = get_args(Mission)
ERRANDS: tuple[Mission, ...] = ("escape", "carry", "burn")
"""Those that change the table, so that a ruleset must do more than report to the referee."""

Plan = Literal["free", "hold", "guard", "advance", "left", "right", "reserve"]
PLANS: tuple[Plan, ...] = get_args(Plan)
Temper = Literal["steady", "cautious", "rash", "cunning", "secret"]
TEMPERS: tuple[Temper, ...] = get_args(Temper)


@dataclass(frozen=True)
class Figure:
    """One fighter, as he comes to a battle."""

    name: str = ""
    id: int | None = None
    """What follows him from battle to battle. Without it, his place on the scenario's roll."""
    wounds: int = 0
    injuries: Mapping[str, int] = field(default_factory=dict)
    """A beast's wounds by location, from which follow the limbs that it has lost."""


class Member(NamedTuple):
    """A figure on a scenario's roll."""

    id: int
    name: str
    side: int
    squad: int
    """Its place in `Scenario.squads()`."""
    figure: Figure


_ANYBODY = Figure()


@dataclass(frozen=True)
class Squad:
    """Fighters who are alike and take orders together."""

    name: str
    count: int = 1
    keys: Mapping[str, Value] = field(default_factory=dict)
    """Every one of the ruleset's squad keys, in canonical spelling."""
    at: Point | None = None
    """The squad's centre. Without it the squad is drawn up in its side's zone, and its player may move it."""
    facing: float | None = None
    """Without it the squad faces the enemy."""
    ranks: int | None = None
    """Without it the depth suits the count."""
    arrives: int = 0
    """The turn at whose start it comes on; 0 if it is there from the first (T15)."""
    figures: tuple[Figure, ...] = ()
    """Its first figures. The rest are unhurt, and are known by the squad's name and a number."""
    arrives_by: int = 0
    """The last turn of a span that starts at `arrives`, if the turn is left to chance."""
    plan: Plan = "free"
    """What it is there for, while the computer commands it."""
    post: str = ""
    """The zone or the squad that its plan is about."""
    until: int | Literal["near", "hurt"] = 0
    """What frees it from its plan. A number is a turn, and 0 is never."""

    @property
    def last_due(self) -> int:
        """The turn by which it is sure to be due. Above 1, it starts off the table."""
        return max(self.arrives, self.arrives_by)

    @property
    def led(self) -> bool:
        """Whether its first figure is a leader (T20)."""
        return self.keys.get("leader") is True

    def is_named(self, nth: int) -> bool:
        """Whether a figure has a name of its own, and not just a squad's and a number."""
        name = self.name_of(nth)
        return self.count == 1 or not (name.startswith(f"{self.name} ") and name[len(self.name) + 1 :].isdecimal())

    def figure(self, nth: int) -> Figure:
        return self.figures[nth] if nth < len(self.figures) else _ANYBODY

    def name_of(self, nth: int) -> str:
        return self.figure(nth).name or (self.name if self.count == 1 else f"{self.name} {nth + 1}")


@dataclass(frozen=True)
class Objective:
    """A way to win at once (T12), or to score (T21)."""

    kind: Mission
    squad: str = ""
    """For slay and defeat: an enemy squad, every figure of it. For escape: the only one of its own that may."""
    zone: str = ""
    """For the rest: a zone of the terrain."""
    count: int = 1
    """For reach and escape, how many figures; for carry, how many loads."""
    turns: int = 1
    """For hold: how many turns running, with no enemy in the zone."""
    to: str = ""
    """For carry: the zone that is home."""
    points: int = 0
    """What it scores. With 0 it wins at once."""

    def __str__(self) -> str:
        return self.task + f" ({self.prize})" * bool(self.points)

    @property
    def task(self) -> str:
        running = f" for {self.turns} turn{'s' * (self.turns != 1)}" * (self.turns > 1 or not self.points)
        return {
            "reach": f"bring {self.count} to the {self.zone}",
            "hold": f"hold the {self.zone} alone{running}",
            "escape": f"get {self.count}{f' of {self.squad}' * bool(self.squad)} away by the {self.zone}",
            "carry": f"carry {self.count} load{'s' * (self.count != 1)} from the {self.zone} to the {self.to}",
            "burn": f"burn the {self.zone}",
        }.get(self.kind, f"{self.kind} {self.squad}")

    @property
    def prize(self) -> str:
        return f"{self.points:,} point{'s' * (self.points != 1)}" + " a turn" * (self.kind == "hold")


@dataclass(frozen=True)
class Side:
    name: str
    squads: tuple[Squad, ...]
    zone: str = ""
    """Where squads with no `at` are drawn up. Without it, the side's own end of the table."""
    objectives: tuple[Objective, ...] = ()
    colour: str = ""
    """A name of `heraldry.COLOURS`, or `#rrggbb`. Without it, the usual one."""
    emblem: str = ""
    temper: Temper = "steady"
    """Its commander's, when that is the computer."""


@dataclass(frozen=True, eq=False)
class Scenario:
    """Everything that a battle needs but its seed and its players. Sides are numbered 0 and 1."""

    title: str
    ruleset: str
    terrain: Terrain
    sides: tuple[Side, Side]
    tables: Tables
    rulings: Mapping[str, Value]
    """Every one of the ruleset's switches."""
    turn_limit: int = 40
    limit_winner: int | None = None
    """The side that wins at the turn limit, whatever its strength (T13)."""
    visibility: float | None = None
    briefing: str = ""
    lesson: bool = False
    """Whether the window teaches its controls during this battle."""
    map: str = ""
    """Where to find the picture: a shipped map's file name, or a full path. The rules never read it."""
    map_kinds: Mapping[str, str] = field(default_factory=dict)
    """The kinds that [terrain] gave the map's layers, with which to tell whether the map has changed since."""
    map_hidden: tuple[str, ...] = ()
    """The map's layers that are not drawn. They still give its terrain."""

    def __repr__(self) -> str:
        return f"<Scenario {self.title!r}: {self.ruleset}, {self.figures} figures>"

    def squads(self) -> Iterator[tuple[int, Squad]]:
        """Each squad with its side, in the order that numbers them."""
        for number, side in enumerate(self.sides):
            for squad in side.squads:
                yield number, squad

    def for_each_kind(self, make: Callable[[Mapping[str, Value]], Made]) -> list[Made]:
        """What is made of each squad's keys. Squads that have the same keys share it."""
        kinds = [tuple(squad.keys.items()) for _, squad in self.squads()]
        made = {kind: make(dict(kind)) for kind in dict.fromkeys(kinds)}
        return [made[kind] for kind in kinds]

    def objectives(self) -> list[tuple[int, Objective]]:
        """Each with its side, in the order that numbers them."""
        return [(number, objective) for number, side in enumerate(self.sides) for objective in side.objectives]

    @property
    def scored(self) -> bool:
        """Whether points are at stake."""
        return any(objective.points for _, objective in self.objectives())

    @property
    def foggy(self) -> bool:
        return self.rulings.get("fog") is True

    def temper(self, side: int, seed: int) -> Temper:
        """That of a side's commander in the battle with this seed, from which a secret one is drawn."""
        if (temper := self.sides[side].temper) != "secret":
            return temper
        return TEMPERS[hashlib.sha256(f"temper {side} {seed}".encode()).digest()[0] % (len(TEMPERS) - 1)]

    @property
    def has_errands(self) -> bool:
        return any(objective.kind in ERRANDS for _, objective in self.objectives())

    def roll(self) -> Iterator[Member]:
        """Every figure, squad by squad."""
        places = itertools.count()
        for number, (side, squad) in enumerate(self.squads()):
            for nth, place in zip(range(squad.count), places, strict=False):
                figure = squad.figure(nth)
                yield Member(place if figure.id is None else figure.id, squad.name_of(nth), side, number, figure)

    @property
    def figures(self) -> int:
        return sum(squad.count for _, squad in self.squads())
