"""Whole battles between two computer players, with no window."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from game.core.battle import DOCTRINES
from game.core.faults import BadInput
from game.core.outcome import Result
from game.core.ruleset import WORTH_COMPILING, Ruleset, compile_mode
from game.core.scenario import Scenario
from game.play.match import Match
from game.play.players import HUMAN, Player

Players = tuple[str | Player, str | Player]


def refuse_humans(players: Players) -> None:
    if HUMAN in players:
        raise BadInput("A human needs the window. Choose two computer players, or use `inchfield play`.")


def awaits_compiling(ruleset: Ruleset) -> bool:
    """Whether its rules have still to be compiled. Asking starts that in the background, where it is allowed."""
    return not ruleset.prepare(wait=False) and compile_mode() != "never"


def player_names(players: Players) -> tuple[str, str]:
    first, second = (player if isinstance(player, str) else "custom" for player in players)
    return first, second


def doctrines(players: Players) -> tuple[str, str] | None:
    """The players, if both are the ruleset's own, which need no Match."""
    first, second = players
    if isinstance(first, str) and isinstance(second, str) and {first, second} <= set(DOCTRINES):
        return first, second
    return None


def fight_seeds(
    ruleset: Ruleset, scenario: Scenario, seeds: Sequence[int], players: Players, mapped: bool = True
) -> list[Result]:
    """A whole battle for each seed, by the quickest way that the players allow."""
    if own := doctrines(players):
        return ruleset.fight(scenario, seeds, own, mapped)
    return [fight_one(ruleset, scenario, seed, players) for seed in seeds]


def fight_one(ruleset: Ruleset, scenario: Scenario, seed: int, players: Players) -> Result:
    """As `fight_seeds`, but the Result always has its fates."""
    battle = ruleset.begin(scenario, seed)
    with noting_seed(seed):
        if (own := doctrines(players)) is None:
            return Match(battle, players).fight()
        if scenario.figures > WORTH_COMPILING:
            ruleset.prepare(wait=True)
        battle.play_out(own)
        return battle.result()


@contextmanager
def noting_seed(seed: int) -> Iterator[None]:
    """Tell the author of a player that fails how to meet the same battle again."""
    try:
        yield
    except Exception as error:
        error.add_note(f"This was in the battle with seed {seed}.")
        raise
