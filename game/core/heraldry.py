"""The colours and emblems that a side may choose."""

import math
import re

Rgb = tuple[int, int, int]

COLOURS: dict[str, Rgb] = {
    "blue": (40, 96, 200),
    "orange": (244, 112, 40),
    "red": (200, 36, 40),
    "green": (24, 132, 70),
    "yellow": (244, 204, 48),
    "purple": (126, 58, 170),
    "white": (238, 234, 222),
    "black": (44, 42, 48),
    "grey": (138, 142, 148),
    "brown": (124, 80, 44),
    "crimson": (150, 22, 56),
    "gold": (214, 164, 44),
    "teal": (22, 150, 156),
    "navy": (28, 44, 110),
    "pink": (236, 130, 170),
}
EMBLEMS = (
    *("cross", "chevron", "saltire", "stripe", "quarters", "star", "sun", "moon", "crown", "tower"),
    *("lion", "eagle", "dragon", "boar", "skull", "tree", "sword", "lily"),
)

_HEX = re.compile(r"#[0-9a-f]{6}")
# The second is much the lighter, so that the sides differ in greyscale too.
_USUAL_COLOURS = (COLOURS["blue"], COLOURS["orange"])
_TOO_ALIKE = 110  # apart in red, green and blue


def rgb(colour: str) -> Rgb | None:
    """The colour that a name or `#rrggbb` stands for, if any."""
    if _HEX.fullmatch(colour):
        return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:], 16)
    return COLOURS.get(colour)


def alike(first: Rgb, second: Rgb) -> bool:
    """Whether two armies in these colours would be mistaken for each other."""
    return math.dist(first, second) < _TOO_ALIKE


def arms_of(chosen: tuple[tuple[str, str], tuple[str, str]]) -> list[tuple[Rgb, str]]:
    """Each side's colour and emblem. What one leaves unchosen is the usual one, unless that is like its enemy's."""
    arms = []
    for side, (colour, emblem) in enumerate(chosen):
        theirs, their_emblem = rgb(chosen[1 - side][0]), chosen[1 - side][1]
        usual = _USUAL_COLOURS[1 - side if theirs and alike(theirs, _USUAL_COLOURS[side]) else side]
        device = EMBLEMS[1 - side if their_emblem == EMBLEMS[side] else side]
        arms.append((rgb(colour) or usual, emblem if emblem in EMBLEMS else device))
    return arms
