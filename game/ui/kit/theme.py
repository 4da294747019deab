"""The window's colours and sizes of type."""

from typing import NamedTuple

from game.paint.lettering import Colour

LEAST_SIZE = (1440, 810)
"""The units that every screen has to lay itself out in. A window of another shape has more along one side."""

BACKGROUND: Colour = (35, 33, 28)
PANEL: Colour = (50, 46, 39)
RAISED: Colour = (62, 57, 48)
HOVER: Colour = (80, 73, 60)
WELL: Colour = (27, 25, 21)
EDGE: Colour = (82, 76, 63)

TEXT: Colour = (240, 233, 216)
MUTED: Colour = (172, 164, 146)
DISABLED: Colour = (116, 110, 97)
GOLD: Colour = (228, 184, 80)
BRIGHT_GOLD: Colour = (246, 206, 110)
GOOD: Colour = (134, 190, 104)
WARNING: Colour = (234, 150, 58)
BAD: Colour = (240, 112, 96)
WOOD: Colour = (204, 180, 132)


class Type(NamedTuple):
    """A size of type, in units."""

    size: float
    bold: bool = False

    @property
    def line(self) -> float:
        """From one line to the next."""
        return round(self.size * 1.4)


SMALL = Type(12)
SMALL_BOLD = Type(12, True)
BODY = Type(13.5)
BOLD = Type(13.5, True)
READING = Type(15)
HEADING = Type(15.5, True)
TITLE = Type(20, True)
BANNER = Type(38, True)
