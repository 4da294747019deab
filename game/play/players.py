"""Who can command a side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.core.battle import DOCTRINES, Battle
from game.core.faults import BadInput
from game.core.keys import recognise, suggest
from game.core.orders import Order
from game.play.general import GENERAL, General

Player = Callable[[Battle], Sequence[Order]]
"""Given a copy of the battle as its side sees it, a player returns orders that answer the pending decision."""

HUMAN = "human"
DEFAULT_COMPUTER = "captain"


@dataclass(frozen=True)
class Doctrine:
    """A computer player that follows one of the ruleset's own doctrines."""

    name: str

    def __call__(self, battle: Battle) -> Sequence[Order]:
        return battle.advise(self.name)


COMPUTERS: dict[str, Player] = {**{name: Doctrine(name) for name in DOCTRINES}, GENERAL: General()}


def player_name(typed: str) -> str:
    """The canonical name of a player. Raises BadInput if there is no such player."""
    known = (HUMAN, *COMPUTERS)
    if name := recognise(typed, known):
        return name
    raise BadInput(f'There is no player "{typed}". {suggest(typed, known)}')
