"""Many battles of one scenario, boiled down to a row each and a few totals."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from game.core.checking.limits import MAX_SEED
from game.core.outcome import Reason, Result
from game.core.scenario import Scenario
from game.core.terrain import Terrain

DRAW = -1
REASONS: tuple[str, ...] = get_args(Reason)

Rows = NDArray[np.void]
Counts = NDArray[np.int64]

_FIELDS: list[Any] = [
    ("seed", np.int64),
    ("winner", np.int8),
    ("reason", np.int8),
    ("turns", np.int16),
    ("survivors", np.int32, 2),
    ("fled", np.int32, 2),
    ("scores", np.int64, 2),
    ("strength", np.float64, 2),
    ("figure_turns", np.int64),
]
_SEED_STRIDE = 1_000_003
_SQUARES_ACROSS = 192


def battle_seed(seed: int, number: int) -> int:
    """The seed of a batch's battle. They are far apart, so that batches with nearby seeds share no battle."""
    return (seed + number * _SEED_STRIDE) % (MAX_SEED + 1)


class Totals(NamedTuple):
    """Sums over battles. They are whole numbers, so the order of adding cannot change them."""

    survivors: Counts
    kills: Counts
    wiped_out: Counts
    """Each of these three is by squad."""
    fallen: Counts
    """Casualties by [side, row, column] of the table, or nothing if no map was asked for."""

    def plus(self, other: "Totals") -> "Totals":
        return Totals(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


@dataclass(frozen=True)
class Batch:
    """One or more battles, in the order of their numbers."""

    scenario: Scenario
    rows: Rows
    totals: Totals

    def __len__(self) -> int:
        return len(self.rows)

    def wins(self, side: int) -> int:
        """How many battles a side won; or, for DRAW, how many were drawn."""
        return int(np.count_nonzero(self.rows["winner"] == side))

    def digest(self) -> str:
        """A hash of every battle's final state, in order."""
        digest = hashlib.sha256()
        for battle in self.rows["digest"]:
            digest.update(battle + b"\n")
        return digest.hexdigest()

    def plus(self, later: "Batch") -> "Batch":
        return Batch(self.scenario, np.concatenate([self.rows, later.rows]), self.totals.plus(later.totals))


def boil_down(results: Sequence[Result], seeds: Sequence[int], terrain: Terrain, mapped: bool) -> tuple[Rows, Totals]:
    """The rows and totals of one or more battles. Other threads wait while it runs, so it works in bulk."""
    longest = max(len(result.digest) for result in results)
    rows = np.array(
        [_row(seed, result) for seed, result in zip(seeds, results, strict=True)], [*_FIELDS, ("digest", "S", longest)]
    )
    survivors = np.array([result.squad_survivors for result in results], np.int64)
    kills = np.array([result.squad_kills for result in results], np.int64)
    fallen = _fallen(results, terrain) if mapped else np.zeros(0, np.int64)
    return rows, Totals(survivors.sum(0), kills.sum(0), (survivors == 0).sum(0), fallen)


def _row(seed: int, result: Result) -> tuple[object, ...]:
    outcome = result.outcome
    winner = DRAW if outcome.winner is None else outcome.winner
    ending = (winner, REASONS.index(outcome.reason), outcome.turns)
    return (
        seed,
        *ending,
        result.survivors,
        result.fled,
        outcome.scores,
        result.strength,
        result.figure_turns,
        result.digest,
    )


def _fallen(results: Sequence[Result], terrain: Terrain) -> Counts:
    square = max(terrain.width, terrain.height, _SQUARES_ACROSS / 2) / _SQUARES_ACROSS
    shape = (2, max(1, round(terrain.height / square)), max(1, round(terrain.width / square)))
    numbers = chain.from_iterable(chain.from_iterable(result.fallen for result in results))
    x, y, side = np.fromiter(numbers, np.float64).reshape(-1, 3).T
    place = np.array([side, y * shape[1] / terrain.height, x * shape[2] / terrain.width]).astype(np.int64)
    squares = np.ravel_multi_index(tuple(place), shape, mode="clip")
    return np.bincount(squares, minlength=2 * shape[1] * shape[2]).reshape(shape)
