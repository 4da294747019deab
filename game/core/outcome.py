"""How a battle ended."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from game.core.geometry import Point
from game.core.scenario import Figure, Member, Scenario

Reason = Literal["wiped out", "conceded", "objective", "turn limit", "broken", "points"]
Status = Literal["standing", "fallen", "fled", "absent"]


@dataclass(frozen=True)
class Outcome:
    winner: int | None
    """A side's number, or None for a draw."""
    reason: Reason
    turns: int
    scores: tuple[int, int] = (0, 0)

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
            "broken": f"the rout of {loser}",
            "points": f"the score is {self.scores[self.winner]:,} to {self.scores[1 - self.winner]:,}",
        }[self.reason]
        return f"Won by {winner} {when}: {why}."


@dataclass(frozen=True)
class Fate:
    """What became of one figure."""

    id: int
    name: str
    side: int
    squad: int
    """The scenario's squad that he began in."""
    status: Status
    at: Point
    """Where he stands, or last did."""
    wounds: int = 0
    kills: int = 0
    injuries: Mapping[str, int] = field(default_factory=dict)

    def figure(self) -> Figure:
        """The same fighter, as he would come to his next battle."""
        return Figure(self.name, self.id, self.wounds, self.injuries)


def fate_of(member: Member, status: Status, at: Point, wounds: int = 0, kills: int = 0) -> Fate:
    return Fate(member.id, member.name, member.side, member.squad, status, at, wounds, kills)


@dataclass(frozen=True)
class Result:
    """A finished battle, in figures."""

    outcome: Outcome
    survivors: tuple[int, int]
    """Each side's fighters on the table, and those who have escaped."""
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
    fates: tuple[Fate, ...] = field(default=(), compare=False)
    """From which the rest follow. A batch, which has no time to make them, may leave them out."""
    fled: tuple[int, int] = (0, 0)


def result_of(
    scenario: Scenario,
    outcome: Outcome,
    fates: Sequence[Fate],
    strength: tuple[float, float],
    figure_turns: int,
    digest: str,
) -> Result:
    sides, standing, kills = [0, 0], [0 for _ in scenario.squads()], [0 for _ in scenario.squads()]
    for fate in fates:
        sides[fate.side] += fate.status == "standing"
        standing[fate.squad] += fate.status == "standing"
        kills[fate.squad] += fate.kills
    fallen = tuple((*fate.at, fate.side) for fate in fates if fate.status == "fallen")
    first, second = (sum(fate.status == "fled" and fate.side == side for fate in fates) for side in range(2))
    tallies = (*standing,), (*kills,), fallen
    return Result(outcome, (sides[0], sides[1]), strength, figure_turns, digest, *tallies, (*fates,), (first, second))
