"""What is asked wherever a battle is begun: who commands a side, and the seed."""

from collections.abc import Callable

from pygame import FRect

from game.core.checking.limits import MAX_SEED
from game.core.keys import Key
from game.play.general import CAPTAIN, GENERAL
from game.play.players import COMPUTERS, HUMAN
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import choice

_SEED = Key("seed", 0, span=(0, MAX_SEED))
_PLAYERS = {
    HUMAN: "Someone at this screen.",
    "recruit": "The computer at its easiest: it makes straight for the nearest enemy.",
    CAPTAIN: "The computer with sound tactics.",
    GENERAL: "The computer at its hardest: it fights several plans ahead before it chooses one.",
}


def choose_player(canvas: Canvas, box: FRect, side: int, player: str, pick: Callable[[str], object]) -> None:
    choice(canvas, box, f"side {side}", (HUMAN, *COMPUTERS), player, pick, _PLAYERS)


def read_seed(typed: str) -> int:
    """Raises ValueError."""
    return int(_SEED.read(typed))
