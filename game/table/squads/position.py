"""The state of a battle on the simultaneous turn, and the hooks that its ruleset supplies."""

import copy
import string
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from game.core.battle import Battle
from game.core.events import Event
from game.core.keys import Key
from game.core.orders import Order, Verb
from game.core.scenario import Scenario
from game.core.view import Card, Model, Preview
from game.table.compiler.compiling import columns
from game.table.compiler.engine import Engine
from game.table.dice import key_to_turn, new_dice
from game.table.fog.setting import believe, with_fog, without_secrets
from game.table.measuring import Route
from game.table.missions.scoresheet import Scoresheet
from game.table.pieces import NOBODY, REHEARSAL, Table
from game.table.routes.network import Router, router_for
from game.table.standings import Clock

Field = TypeVar("Field", bound=NamedTuple)

Bounds = Mapping[str, tuple[float, float]]
Schema = Mapping[str, Bounds]
"""For each array of records, the least and the most that each saved field may hold."""


class Position(Battle, Generic[Field]):
    """`Field` is the ruleset's own NamedTuple of arrays, which goes everywhere with the Table.

    The first array that it saves has a record for each base, and its `remembered` has none of the same kind.

    The engine's entry point is `run(table, router, field, first, second, turns)`. Before each turn it lets the
    doctrine numbered `first`, and then `second`, give its side's orders, unless that side is ready or the
    number is NOBODY. With 0 turns it gives the orders alone, and REHEARSAL stops after the move.
    A doctrine never reads the enemy's commands, and is called between two calls of `exchange_memories`.
    """

    compiled = raises_the_dead = True
    engine: ClassVar[Engine]
    phases: ClassVar[tuple[str, ...]] = ("Orders", "Shooting", "Movement", "Melee", "Upkeep")
    radii: ClassVar[tuple[float, ...]]
    """The sizes of base that every battle may come to need, beside those that its squads begin with."""
    gait: ClassVar[Key | None] = None
    """The option of the verbs that move. Its first choice is the default."""
    own_verbs: ClassVar[tuple[str, ...]] = ()
    """Standing orders of its own, numbered from FIRST_OWN_VERB."""
    most_option: ClassVar[int] = 0
    """The most that a Command's `option` may be."""
    intents: ClassVar[Mapping[str, str]]
    """The name and the words of what a doctrine may mean by an order, as it numbers them. The first is empty."""
    shared: ClassVar[tuple[str, ...]]
    """The field's arrays that a battle never changes, and that copies therefore share."""
    scratch: ClassVar[tuple[str, ...]] = ()
    """Its arrays whose old contents never change a result, so that a batch need not clear them between battles."""

    def __init__(self, scenario: Scenario, table: Table, field: Field) -> None:
        self.scenario, self.table, self.field = scenario, table, field
        self.origins = [squad for _, squad in scenario.squads()]
        self.firsts = np.cumsum([0, *(squad.count for squad in self.origins)]).tolist()
        """Where each of the scenario's squads starts among the bases, and lastly where the spare bases do."""
        self.somebodies = frozenset(
            first + nth
            for first, squad in zip(self.firsts, self.origins, strict=False)
            for nth in range(max(len(squad.figures), 1))
            if squad.is_named(nth) or (squad.led and nth == 0)
        )
        """The figures that are leaders, or have names of their own."""
        mounts = columns(table.bases)["origin"][self.firsts[-1] :].tolist()
        self.figure_names = [squad.name_of(nth) for squad in self.origins for nth in range(squad.count)]
        self.figure_names += [f"a mount of {self.origins[origin].name}" for origin in mounts]
        self._radii = (*self.radii, *set(columns(table.bases)["radius"].tolist()))
        self.verb_names = ("hold", "move", "attack", "shoot", "withdraw", *self.own_verbs)
        """The verbs that a Command can hold, by their numbers."""
        self.standing_verbs = (*self.verb_names, "delegate")
        self.schema = self.saved()
        self.observer: int | None = None
        """Under fog, the side whose suppositions it is made of, if it is not the real battle."""

    @property
    def clock(self) -> Clock:
        return self.table.victory.clock[0]

    @property
    def turn(self) -> int:
        return int(self.clock.turn)

    @property
    def router(self) -> Router:
        return router_for(self.scenario.terrain, self._radii)

    def figures(self, squad: int) -> list[int]:
        """A squad's fighters on the table."""
        record = self.table.squads[squad]
        return sorted(self.table.roll[record.first : record.first + record.count].tolist())

    def squads(self, side: int) -> list[int]:
        """A side's squads that have fighters on the table."""
        army = self.table.victory.armies[side]
        return sorted(self.table.line[army.first : army.last].tolist())

    @property
    def scoresheet(self) -> Scoresheet:
        return Scoresheet.of(self.table.victory)

    def squad_name(self, squad: int) -> str:
        """A detachment of one who is somebody has his name."""
        record = self.table.squads[squad]
        name, nth = self.origins[record.origin].name, int(record.ordinal)
        if nth > 1 and record.count <= 1:
            members = np.flatnonzero(columns(self.table.bases)["squad"][: self.firsts[-1]] == squad).tolist()
            if len(members) == 1 and members[0] in self.somebodies:
                return self.figure_name(members[0])
        return name if nth == 1 else f"{name} {string.ascii_uppercase[nth - 1] if nth <= 26 else f'({nth})'}"

    def figure_name(self, index: int) -> str:
        return self.figure_names[index]

    def with_dice(self, seed: int, script: Sequence[int] = ()) -> Self:
        twin = self.copy()
        twin._load_dice(seed, script)
        return twin

    def rehearsed(self) -> Self:
        """A copy in which the standing orders have been carried out as far as the end of the move, with no dice."""
        twin = self.copy()
        twin._run(NOBODY, NOBODY, REHEARSAL)
        return twin

    @property
    def memories(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The ruleset's row for each base, and the same as the enemy last saw it."""
        figures, remembered = (getattr(self.field, name) for name in (next(iter(self.schema)), "remembered"))
        return figures, remembered

    def raise_fog(self) -> None:
        figures = self.memories[0]
        self.table = with_fog(self.scenario, self.table)
        self.field = self.field._replace(remembered=np.concatenate([figures, figures[:1]]))

    def as_known_to(self, side: int) -> Self:
        """The battle itself if that side sees it all; otherwise a copy in which what it supposes is true."""
        if not self.scenario.foggy or self.observer is not None:
            return self
        twin = self.copy()
        twin._believe(side)
        return twin

    def _believe(self, side: int) -> None:
        if self.scenario.foggy and not self.clock.over:
            believe(self.table, *self.memories, side)
            self.observer, self.scenario = side, without_secrets(self.scenario, side)
            self.origins = [squad for _, squad in self.scenario.squads()]

    def _copy(self, seed: int | None) -> Self:
        twin = copy.copy(self)
        twin.table = _duplicate(
            self.table,
            ("cells", "ground", "heights", "tallies", "discipline", "corners", "area_spots", "haunts", "tracks"),
        )
        twin.field = _duplicate(self.field, self.shared)
        if seed is not None:
            twin._load_dice(seed, ())
        return twin

    def _load_dice(self, seed: int, script: Sequence[int]) -> None:
        self.table = self.table._replace(dice=new_dice(seed, script))
        key_to_turn(self.table.dice, self.turn)

    def _run(self, first: int, second: int, turns: int) -> None:
        self._decision = None
        if not self.clock.over:
            self.engine.run(self.table, self.router, self.field, first, second, turns)

    # The ruleset's hooks.

    @abstractmethod
    def with_log(self) -> Field:
        """The field, with room to log one turn's rolls."""

    @abstractmethod
    def saved(self) -> Schema:
        """The field's fields that last from turn to turn, with the least and the most that each may hold."""

    def check_state(self) -> bool:
        """Whether a restored field, whose fields are each within bounds, also makes sense as a whole."""
        return True

    def verbs(self, side: int, usual: Mapping[str, Verb]) -> list[Verb]:
        """The squad verbs on offer: the usual ones, by name, narrowed, reordered or added to."""
        return list(usual.values())

    def check_order(self, order: Order) -> None:
        """Raise Refusal for a squad's order that the table allows but these rules do not."""

    @abstractmethod
    def looks(self) -> Sequence[tuple[tuple[Model, ...], tuple[str, ...]]]:
        """The models and the badges of every base."""

    @abstractmethod
    def card(self, card: Card, figures: Sequence[int]) -> Card:
        """A squad's card, given its summary, gauges, chart and notes. `figures` is never empty."""

    @abstractmethod
    def paces(self, squad: int) -> Sequence[tuple[str, float]]:
        """Each way that a squad could move this turn, slowest first, with its inches."""

    @abstractmethod
    def ranges(self, squad: int) -> Sequence[tuple[str, float]]:
        """Each range band of a squad's missiles."""

    @abstractmethod
    def add_odds(self, order: Order, move: "Rehearsal | None", preview: Preview) -> Preview:
        """The table's preview of a squad's order, with the move's outcome and the odds added.

        It is called on a copy in which the order stands. `move` is None if the squad neither moves nor is in contact.
        """

    @abstractmethod
    def events(self, before: Self, moves: Sequence[Event]) -> list[Event]:
        """A turn's events from the log in the field, with the moves in their place among them."""

    @abstractmethod
    def wound(self, index: int) -> None:
        """An umpire wounds a fighter, lifting it as DEAD if that kills it."""

    @abstractmethod
    def heal(self, index: int) -> None:
        """An umpire makes a fighter whole. One that had fallen is already back on the table."""

    def wounds(self) -> Sequence[tuple[int, Mapping[str, int]]]:
        """Each figure's wounds and injuries, for its Fate."""
        return [(0, {})] * self.scenario.figures


@dataclass(frozen=True)
class Rehearsal:
    """The enemy stands still in it, and friends follow their standing orders."""

    after: Position[Any]
    """The battle at the end of the move, with its blows chosen and none struck."""
    route: Route | None
    inches: float
    met: int
    """An enemy squad that it then touches, which is its target if that is one; or NOBODY."""
    thwarted: bool
    """Whether troops or the ground keep it from where it was sent."""
    outcome: str
    """What comes of the move, as a clause to follow the order's own words. It may be empty."""


def _duplicate(arrays: Field, shared: Sequence[str]) -> Field:
    parts: list[Any] = []
    for name, part in zip(arrays._fields, arrays, strict=True):
        # An empty array has nothing to change.
        if name in shared or (isinstance(part, np.ndarray) and not part.size):
            parts.append(part)
        elif isinstance(part, np.ndarray):
            # numpy copies records field by field, which is many times slower than copying their bytes.
            parts.append(part.view(np.uint8).copy().view(part.dtype) if part.dtype.names else part.copy())
        else:
            parts.append(_duplicate(cast(Field, part), shared) if hasattr(part, "_fields") else part)
    return arrays._make(parts)
