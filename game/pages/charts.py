"""Charts in the pages' style, as pictures to embed."""

import io
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from game.pages.page import embedded

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SIDES = ("#2860c8", "#e2611c")
"""The two sides' colours, as page.css has them."""

_INK, _RULE = "#6b6354", "#e2dac8"
_STYLE: Any = {
    "font.size": 10,
    "text.color": _INK,
    "text.parse_math": False,  # so that a name with dollar signs stays a name
    "axes.labelcolor": _INK,
    "axes.edgecolor": _RULE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "grid.color": _RULE,
    "xtick.color": _RULE,
    "xtick.labelcolor": _INK,
    "ytick.left": False,
    "ytick.labelcolor": _INK,
    "lines.linewidth": 2.2,
    "legend.frameon": False,
    "svg.hashsalt": "inchfield",  # so that the same chart is the same bytes
}


def chart(draw: Callable[["Axes"], object], size: tuple[float, float] = (5.2, 2.7)) -> str:
    """What `draw` puts on a pair of axes, `size` inches large, as the address for an `<img>`."""
    from matplotlib import style
    from matplotlib.figure import Figure

    with style.context(["default", _STYLE]):
        figure = Figure(figsize=size, layout="constrained")
        draw(figure.add_subplot())
        picture = io.BytesIO()
        figure.savefig(picture, format="svg", transparent=True, metadata={"Date": None, "Creator": None})
    return embedded(picture.getvalue(), "image/svg+xml")
