"""A turn's log of blows or of shots, told by columns: a large battle has thousands of each."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.core.events import Event
from game.core.geometry import Point
from game.rules.skirmish.display.grids import points
from game.rules.skirmish.display.notes import PHRASES
from game.rules.skirmish.equipping import Battle, book_of
from game.rules.skirmish.field import Ledger
from game.table.compiler.compiling import Ints, columns
from game.table.compiler.plain import as_objects
from game.table.pieces import NOBODY

STEPS = 8
"""Of a cue within one beat, since second arrows fly after first ones."""

Timed = tuple[int, int, Event]
"""An event, after its beat and its step within that."""


def phase_at(beat: int, ledger: Ledger) -> str:
    ends = (("Shooting", ledger.shot_beat), ("Movement", ledger.march_beat), ("Melee", ledger.melee_beat))
    return next((name for name, last in ends if beat <= last), "Upkeep")


class Rolls:
    """Some rows of a log. Each field of a Blow or a Shot is an array here, so a rule that only adds can take it."""

    def __init__(self, log: NDArray[Any], rows: Ints, actors: Ints, beats: Ints, steps: Ints) -> None:
        self._log, self.rows, self.actors, self.beats, self.steps = log, rows, actors, beats, steps

    def __getattr__(self, field: str) -> NDArray[Any]:
        own: NDArray[Any] = self._log[field][self.rows]
        setattr(self, field, own)
        return own

    def __len__(self) -> int:
        return len(self.rows)

    def where(self, chosen: NDArray[Any], later: int = 0) -> "Rolls":
        """Those for which it is not 0; and so many steps `later`."""
        at = np.flatnonzero(chosen)
        return Rolls(self._log, self.rows[at], self.actors[at], self.beats[at], self.steps[at] + later)

    def by(self, keys: NDArray[Any]) -> Iterator[tuple[Any, "Rolls"]]:
        """Each key that there is, with the rolls that have it."""
        return ((key, self.where(keys == key)) for key in dict.fromkeys(keys.tolist()))

    def tuples(self, *fields: str) -> list[tuple[Any, ...]]:
        return list(zip(*(getattr(self, field).tolist() for field in fields), strict=True))

    def objects(self) -> list[Any]:
        return as_objects(self._log[self.rows])

    def cue_beats(self) -> list[int]:
        beats: list[int] = (STEPS * self.beats + self.steps).tolist()
        return beats


class Teller:
    """Gathers the events of one log."""

    def __init__(self, before: Battle, ledger: Ledger) -> None:
        self.book, self.bases, self.foggy = book_of(before.scenario), columns(before.table.bases), before.scenario.foggy
        self._before, self._phase = before, cache(lambda beat: phase_at(beat, ledger))
        self._rolls: list[Rolls] = []
        self._events: list[Event] = []

    @cached_property
    def _names(self) -> list[str]:
        # NOBODY is the last.
        return [*self._before.figure_names, ""]

    def names(self, figures: Ints) -> list[str]:
        return list(map(self._names.__getitem__, figures.tolist()))

    def places(self, figures: Ints) -> list[Point]:
        return points(self.bases["x"][figures], self.bases["y"][figures])

    def are_friends(self, rolls: Rolls) -> NDArray[np.bool_]:
        friends: NDArray[np.bool_] = self.bases["side"][rolls.actors] == self.bases["side"][rolls.victim]
        return friends

    def tell(
        self,
        rolls: Rolls,
        kind: str,
        targets: Ints,
        variant: str = "",
        names: Mapping[str, object] | None = None,
        **facts: Any,
    ) -> None:
        """An event for each roll, after those that it has already. Names and facts are as `Phrasebook.events` has."""
        self._rolls.append(rolls)
        self._events += PHRASES.events(
            len(rolls),
            kind,
            {"actor": self.names(rolls.actors), "target": self.names(targets), **(names or {})},
            variant,
            phase=list(map(self._phase, rolls.beats.tolist())),
            side=self.bases["side"][rolls.actors].tolist(),
            actor=rolls.actors.tolist(),
            target=[None if target == NOBODY else target for target in targets.tolist()],
            **facts,
        )

    def told(self) -> list[Timed]:
        """In the order of the log."""
        rows, beats, steps = np.concatenate([(own.rows, own.beats, own.steps) for own in self._rolls], axis=1)
        order = np.argsort(rows, kind="stable")
        events = map(self._events.__getitem__, order.tolist())
        return list(zip(beats[order].tolist(), steps[order].tolist(), events, strict=True))
