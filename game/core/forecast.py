"""Odds, and the labelled numbers behind them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Term:
    """A signed modifier with its reason. One list of them feeds the tooltip, the roll and the log."""

    label: str
    value: int


@dataclass(frozen=True)
class Chance:
    result: str
    probability: float


@dataclass(frozen=True)
class Forecast:
    """What one attack, volley or test may come to."""

    title: str
    terms: tuple[Term, ...] = ()
    chances: tuple[Chance, ...] = ()
    """From the least to the most harmful to the target. They sum to 1."""
    notes: tuple[str, ...] = ()
    """Short lines: who strikes first, the expected losses, that the target cannot be hurt."""
    side: int | None = None
    """Who makes the roll."""

    def chance(self, result: str) -> float:
        return sum(chance.probability for chance in self.chances if chance.result == result)
