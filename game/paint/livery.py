"""A side's colour and emblem, and the marks of its squads."""

from typing import NamedTuple

import pygame

from game.core.heraldry import arms_of
from game.core.scenario import Scenario
from game.paint.lettering import Colour

MARKS: tuple[Colour, ...] = (
    (250, 246, 236),
    (252, 212, 48),
    (30, 26, 26),
    (110, 226, 236),
    (240, 120, 190),
    (140, 214, 70),
)
"""Squads take these in turn, for their plumes, their pennons and the signs on their bases."""

_LIGHT, _DARK = (250, 244, 226), (34, 28, 26)


class Livery(NamedTuple):
    """What one side wears. The rims of its bases go by `side`, so that sides differ even without colour."""

    side: int
    colour: Colour
    emblem: str

    @property
    def device(self) -> Colour:
        """The emblem's own colour: light on a dark field, and dark on a light one."""
        return _DARK if brightness(self.colour) > 130 else _LIGHT

    @property
    def text(self) -> Colour:
        """The colour, pale enough to be read on a dark panel."""
        return blend(
            self.colour, (255, 255, 255), max(0.0, (182 - brightness(self.colour))) / (256 - brightness(self.colour))
        )


Liveries = tuple[Livery, Livery]


def dressed(chosen: tuple[tuple[str, str], tuple[str, str]]) -> Liveries:
    """Both sides' liveries, from the colour and the emblem that each has chosen or left empty."""
    first, second = (Livery(side, *arms) for side, arms in enumerate(arms_of(chosen)))
    return first, second


def liveries_of(scenario: Scenario) -> Liveries:
    first, second = scenario.sides
    return dressed(((first.colour, first.emblem), (second.colour, second.emblem)))


def brightness(colour: Colour) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def blend(colour: Colour, other: Colour, share: float) -> Colour:
    mixed = pygame.Color(colour).lerp(other, share)
    return mixed.r, mixed.g, mixed.b


USUAL = dressed((("", ""), ("", "")))
