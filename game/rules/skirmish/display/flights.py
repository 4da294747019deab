"""Where a turn's arrows are shown to fly, and the grids that are laid for area fire."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.rules.skirmish.display.grids import Grids, points
from game.rules.skirmish.display.rolls import Rolls, Teller
from game.table.compiler.compiling import Floats
from game.table.pieces import NOBODY

_MOST_GRIDS = 100  # in a turn, after which area fire is drawn without them
_AIMED_AT = 3  # the cell


class Flights:
    def __init__(self, teller: Teller, shots: Rolls) -> None:
        """`shots` are all of the turn's."""
        self._teller = teller
        self._gridded = shots.rows[shots.area][:_MOST_GRIDS]

    def cues(self, shots: Rolls) -> dict[str, Any]:
        """Fields of their Cues, for `in_bulk`."""
        teller, bases = self._teller, self._teller.bases
        # A miss is shown to go wide, by an amount that only looks like chance.
        slides = np.where(shots.cell, teller.book.scatter[shots.scatter - 1], 2.5 + 0.4 * shots.aim1)
        x, y = self._grids(shots).centres(slides, np.where(shots.cell, shots.cell, 3 - shots.aim2 % 2))
        direct = (shots.victim != NOBODY) & ~shots.area
        ends = points(np.where(direct, bases["x"][shots.victim], x), np.where(direct, bases["y"][shots.victim], y))
        cues = {"act": "shot", "flight": list(zip(teller.places(shots.actors), ends, strict=True))}
        return cues | self._marks(shots, slides) if shots.area.any() else cues

    def _marks(self, shots: Rolls, slides: Floats) -> dict[str, Any]:
        gridded = np.isin(shots.rows, self._gridded)
        # Under fog, a template is what tells that a shot may have been made blind.
        framed = shots.area & ~gridded & self._teller.foggy
        landed = (gridded | framed) & (shots.cell > 0)
        marks: dict[str, list[Any]] = {"template": [()], "slide": [(0.0, 0.0)], "landing": [None]}
        marks = {name: usual * len(shots) for name, usual in marks.items()}

        def mark(name: str, chosen: NDArray[np.bool_], values: list[Any]) -> None:
            for place, value in zip(np.flatnonzero(chosen).tolist(), values, strict=True):
                marks[name][place] = value

        if own := shots.where(gridded):
            mark("template", gridded, self._grids(own).cells())
        if own := shots.where(framed):
            mark("template", framed, self._grids(own).frames())
        if own := shots.where(landed):
            grids = self._grids(own)
            x, y = np.round(grids.centres(slides[landed], _AIMED_AT), 3)
            mark("slide", landed, points(x - np.round(own.x, 3), y - np.round(own.y, 3)))
            mark("landing", landed, grids.areas(slides[landed], own.cell, "danger"))
        return marks

    def _grids(self, shots: Rolls) -> Grids:
        return Grids(self._teller.bases, shots.actors, shots.x, shots.y)
