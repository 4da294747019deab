"""Who did what in a finished battle."""

from collections.abc import Sequence
from typing import NamedTuple

from game.core.outcome import Fate, Result
from game.core.scenario import Scenario, Squad

_MOST = 6  # to a side
_NOTABLE = 3  # kills, for one who has no name of his own


class Deed(NamedTuple):
    side: int
    text: str


def deeds(result: Result, scenario: Scenario) -> list[Deed]:
    """For each side its leaders, and then those with a name or many kills, the deadliest first."""
    squads = [squad for _, squad in scenario.squads()]
    firsts: dict[int, int] = {}
    told: list[list[tuple[tuple[bool, int, bool], str]]] = [[], []]
    for place, fate in enumerate(result.fates):
        squad, nth = squads[fate.squad], place - firsts.setdefault(fate.squad, place)
        leads, named = squad.led and nth == 0, squad.is_named(nth)
        if leads or fate.kills >= _NOTABLE or (named and (fate.kills or fate.status == "fallen")):
            told[fate.side].append(((not leads, -fate.kills, not named), _deed(fate, squad, leads)))
    ranked = (sorted(lines, key=lambda line: line[0])[:_MOST] for lines in told)
    return [Deed(side, text) for side, lines in enumerate(ranked) for _, text in lines]


def _deed(fate: Fate, squad: Squad, leads: bool) -> str:
    own = fate.name.startswith(squad.name)
    who = fate.name + (", the leader," if leads else "" if own else f" of {squad.name}")
    end = {"fallen": "fell", "fled": "fled", "absent": "never came"}.get(fate.status, "came through")
    hurt = " wounded" * bool(fate.wounds and fate.status in ("standing", "fled"))
    return f"{who} {f'slew {fate.kills:,}, and ' * bool(fate.kills)}{end}{hurt}."


def secret_tempers(scenario: Scenario, seed: int, players: Sequence[str]) -> list[str]:
    """What each temper that was secret turned out to be, where the computer commanded."""
    return [
        f"The commander of {side.name} was {scenario.temper(number, seed)}."
        for number, side in enumerate(scenario.sides)
        if side.temper == "secret" and players[number] != "human"
    ]
