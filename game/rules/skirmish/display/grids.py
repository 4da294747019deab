"""The grid of area fire, as marks on the table (S19)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.core.columns import in_bulk, runs
from game.core.geometry import Point
from game.core.view import Overlay
from game.rules.skirmish.archery.arrow import cell_centre
from game.table.compiler.compiling import Floats, Ints

_CELLS = np.arange(1, 7)
_CENTRES = np.array([cell_centre(0.0, cell) for cell in _CELLS.tolist()]).T


def points(x: Floats, y: Floats) -> list[Point]:
    return list(zip(np.round(x, 3).tolist(), np.round(y, 3).tolist(), strict=True))


class Grids:
    """Those of many shots at once. A slide or a cell is one for all the shots, or one for each."""

    def __init__(self, bases: NDArray[Any], archers: Ints, x: Floats, y: Floats) -> None:
        """Each archer aims at (x, y)."""
        self._x, self._y = x, y
        dx, dy = x - bases["x"][archers], y - bases["y"][archers]
        inches = np.sqrt(dx * dx + dy * dy)
        self._ux = np.divide(dx, inches, out=bases["fx"][archers], where=inches >= 1e-9)
        self._uy = np.divide(dy, inches, out=bases["fy"][archers], where=inches >= 1e-9)

    def centres(self, slide: Floats | float, cell: Ints | int) -> tuple[Floats, Floats]:
        beyond, right = _CENTRES[:, cell - 1]
        return self._from(self._x, self._y, slide + beyond, right)

    def areas(
        self, slide: Floats | float, cell: Ints | int, tone: str = "plain", deep: float = 1, wide: float = 1
    ) -> list[Overlay]:
        """A cell; or a block from it that reaches `deep` toward the archer and `wide` to his right."""
        centre = self.centres(slide, cell)
        corners = ((0.5, -0.5), (0.5, wide - 0.5), (0.5 - deep, wide - 0.5), (0.5 - deep, -0.5))
        x, y = np.swapaxes([self._from(*centre, *corner) for corner in corners], 0, 1)
        outlines = runs(points(x.T.ravel(), y.T.ravel()), [len(corners)] * centre[0].size)
        return in_bulk(Overlay, len(outlines), shape="area", points=outlines, tone=tone)

    def cells(self) -> list[tuple[Overlay, ...]]:
        """All six, before they slide."""
        return runs(self.areas(0.0, _CELLS[:, np.newaxis]), [len(_CELLS)] * len(self._x))

    def frames(self) -> list[tuple[Overlay, ...]]:
        """The same as one mark."""
        return [(area,) for area in self.areas(0.0, 1, deep=3, wide=2)]

    def _from(self, x: Floats, y: Floats, beyond: Floats | float, right: Floats | float) -> tuple[Floats, Floats]:
        return x + self._ux * beyond - self._uy * right, y + self._uy * beyond + self._ux * right
