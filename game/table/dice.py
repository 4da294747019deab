"""Dice that belong to the battle: each face is a hash of the seed, the turn, and what the roll is for.

So nothing that looks at a battle, or rolls for something else, can disturb a roll.
"""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, cast

import numpy as np

from game.core.checking.limits import MOST_FACES
from game.core.faults import BadInput
from game.core.scenario import Squad
from game.table.compiler.compiling import Ints, rule

# The dice are one array: these three numbers, and then the script.
SEED, KEY, NEXT, SCRIPT = 0, 1, 2, 3

# Purposes are below 64. The table's own come first, and a ruleset numbers its rolls from FIRST_PURPOSE.
FIRST_TO_STEP, JITTER, HAND, NERVE, ARRIVAL = range(5)
FIRST_TO_ARRIVE = 7
FIRST_PURPOSE = 8

_MASK = 0xFFFF_FFFF


def new_dice(seed: int, script: Sequence[int] = ()) -> Ints:
    return np.array([seed, 0, 0, *script], np.int64)


@rule
def _scramble(bits: int) -> int:
    # 32 bits times a 31-bit multiplier cannot overflow, so Python and machine code agree.
    bits = ((bits ^ (bits >> 16)) * 0x21F0_AAAD) & _MASK
    bits = ((bits ^ (bits >> 15)) * 0x735A_2D97) & _MASK
    return bits ^ (bits >> 15)


@rule
def key_to_turn(dice: Ints, turn: int) -> None:
    seed = dice[SEED]
    dice[KEY] = _scramble((_scramble(_scramble(seed & _MASK) ^ (seed >> 32)) + turn) & _MASK)


@rule
def _stream(dice: Ints, purpose: int, who: int) -> int:
    return _scramble(dice[KEY] ^ ((who * 64 + purpose) & _MASK))


@rule
def _face(bits: int, faces: int) -> int:
    return (bits * faces >> 32) + 1


@rule
def draw(dice: Ints, purpose: int, who: int, nth: int) -> int:
    """32 random bits, never scripted: for coins and tie-breaks, which no player sees rolled."""
    return _scramble((_stream(dice, purpose, who) + nth) & _MASK)


@rule
def roll(dice: Ints, purpose: int, who: int, nth: int, faces: int) -> int:
    """One die. The same purpose, `who` and `nth` show the same face all turn, so give each die its own."""
    if SCRIPT + dice[NEXT] < len(dice):
        dice[NEXT] += 1
        return int(min(dice[SCRIPT + dice[NEXT] - 1], faces))
    return _face(draw(dice, purpose, who, nth), faces)


@rule
def is_due(dice: Ints, turn: int, squad: int, first: int, last: int) -> bool:
    """Whether a squad that has yet to come does so now (T15). Each turn of a span is as likely as the others.

    It is drawn turn by turn, so that no state holds a secret.
    """
    return turn >= first and (turn >= last or draw(dice, ARRIVAL, squad, 0) * (last - turn + 1) >> 32 == 0)


@lru_cache(maxsize=2**12)
def _labelled(purpose: str, who: int) -> tuple[str, int, int]:
    """A roll's name in a saved state, and the numbers that stand for its purpose and its roller."""
    hashed = zlib.crc32((label := f"{purpose} {who}").encode())
    return label, hashed % 64, hashed // 64


class Dice:
    """The same dice for rules in ordinary Python. They count each purpose's rolls, so no `nth` is needed."""

    def __init__(self, seed: int, script: Sequence[int] = ()) -> None:
        # A list is several times as quick as an array outside compiled code.
        self._dice = [seed, 0, 0, *script]
        self._turn = -1
        self._keyed: int | None = None
        self._rolled: dict[str, int] = {}

    @property
    def seed(self) -> int:
        return int(self._dice[SEED])

    def roll(self, turn: int, purpose: str, who: int, count: int = 1, faces: int = 6) -> tuple[int, ...]:
        dice = cast(Ints, self._dice)
        if turn != self._turn:
            self._turn, self._rolled = turn, {}
        if turn != self._keyed:
            self._key_to(turn)
        label, use, whose = _labelled(purpose, who)
        first = self._rolled.get(label, 0)
        self._rolled[label] = first + count
        if SCRIPT + dice[NEXT] < len(dice):
            return tuple([roll(dice, use, whose, first + nth, faces) for nth in range(count)])
        stream = _stream(dice, use, whose)
        return tuple([_face(_scramble((stream + nth) & _MASK), faces) for nth in range(first, first + count)])

    def _key_to(self, turn: int) -> Ints:
        key_to_turn(dice := cast(Ints, self._dice), turn)
        self._keyed = turn
        return dice

    def first_to_arrive(self, turn: int) -> int:
        """The side whose arrivals have first choice of places (T18). It is a coin that no script or roll disturbs."""
        return draw(self._key_to(turn), FIRST_TO_ARRIVE, 0, 0) & 1

    def brings(self, turn: int, number: int, squad: Squad) -> bool:
        """Whether the scenario's squad of that number is due, if it has yet to come."""
        return is_due(self._key_to(turn), turn, number, squad.arrives, squad.arrives_by)

    def copy(self) -> "Dice":
        twin = Dice(self._dice[SEED], self._script())
        twin._turn, twin._rolled = self._turn, dict(self._rolled)
        return twin

    def state(self) -> dict[str, Any]:
        return {"seed": self._dice[SEED], "script": self._script(), "turn": self._turn, "rolled": dict(self._rolled)}

    @classmethod
    def restore(cls, state: Any) -> "Dice":
        """The dice that gave this state. Raises BadInput if it is damaged."""
        try:
            dice = cls(state["seed"], state["script"])
            dice._turn, dice._rolled = state["turn"], dict(state["rolled"])
        except (KeyError, TypeError, ValueError):
            raise BadInput("the saved dice are damaged.") from None
        counts = [dice._dice[SEED], *dice._rolled.values()]
        whole = all(type(number) is int for number in [*counts, dice._turn, *dice._script()])
        if (
            not whole
            or not all(0 <= n < 2**62 for n in counts)
            or not all(1 <= n <= MOST_FACES for n in dice._script())
        ):
            raise BadInput("the saved dice are damaged.")
        return dice

    def _script(self) -> list[int]:
        return self._dice[SCRIPT + self._dice[NEXT] :]
