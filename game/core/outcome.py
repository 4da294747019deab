"""How a battle ended."""

from dataclasses import dataclass
from typing import Literal

from game.core.scenario import Scenario

Reason = Literal["wiped out", "conceded", "objective", "turn limit", "broken"]


@dataclass(frozen=True)
class Outcome:
    winner: int | None
    """A side's number, or None for a draw."""
    reason: Reason
    turns: int

    def describe(self, scenario: Scenario) -> str:
        """The outcome as a sentence, worded to suit a side's name in the singular or the plural."""
        when = f"after {self.turns} turn{'s' * (self.turns != 1)}"
        if self.winner is None:
            why = {
                "wiped out": "neither side has a fighter left",
                "objective": "both sides gained their objectives",
                "turn limit": "the sides are level at the turn limit",
            }.get(self.reason, "both sides quit the field")
            return f"A draw {when}: {why}."
        winner, loser = scenario.sides[self.winner].name, scenario.sides[1 - self.winner].name
        why = {
            "wiped out": f"no fighter is left on the table for {loser}",
            "conceded": f"conceded by {loser}",
            "objective": "the objective is gained",
            "turn limit": "the turn limit is reached",
            "broken": "the enemy breaks and quits the field",
        }[self.reason]
        return f"Won by {winner} {when}: {why}."


@dataclass(frozen=True)
class Result:
    """A finished battle, in figures."""

    outcome: Outcome
    survivors: tuple[int, int]
    """Each side's fighters on the table."""
    strength: tuple[float, float]
    """Each side's share of its strength left (T13)."""
    figure_turns: int
    """The fighters on the table at the start of each turn, summed."""
    digest: str
    squad_survivors: tuple[int, ...]
    squad_kills: tuple[int, ...]
    """Both in the order of `Scenario.squads()`, whatever was detached or joined since."""
    fallen: tuple[tuple[float, float, int], ...]
    """The x, y and side of each casualty."""
