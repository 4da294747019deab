"""Finished battles as Results, many at a time.

Python holds the GIL, and costs about the same to read one small battle as a hundred at once. So in a batch each
battle's records are only copied onto a pile, and the pile is read when it is full.
"""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from game.core.outcome import Fate, Result, Status
from game.table.compiler.compiling import columns
from game.table.compiler.plain import as_objects, plain
from game.table.dice import KEY, SEED, key_to_turn
from game.table.pieces import DEAD, DUE, ESCAPED, FIGHTING, GONE
from game.table.referee import outcome_of
from game.table.squads.position import Position
from game.table.victory import share

# Orders, which may lapse either way, are left out of the digest.
_HASHED = ("x", "y", "fx", "fy", "status")
_STATUSES: dict[int, Status] = {FIGHTING: "standing", DEAD: "fallen", GONE: "fled", DUE: "absent", ESCAPED: "standing"}
_PILED_BASES = 2_048

Pile = dict[str, NDArray[Any]]
"""Arrays of records by name, each with a row for each battle."""


def fates(battle: Position[Any]) -> list[Fate]:
    bases = columns(battle.table.bases)[: battle.firsts[-1]][["status", "x", "y", "kills"]].tolist()
    return [
        Fate(*member[:4], _STATUSES[status], (x, y), wounds, kills, injuries)
        for member, (status, x, y, kills), (wounds, injuries) in zip(
            battle.scenario.roll(), bases, battle.wounds(), strict=True
        )
    ]


def packed(battle: Position[Any]) -> Result:
    """A finished battle's Result as a batch reads it, with no fates."""
    return _read(battle, {name: records[np.newaxis] for name, records in _records(battle).items()}, True)[0]


def fight(opening: Position[Any], seeds: Sequence[int], first: int, second: int, mapped: bool) -> list[Result]:
    """Fight from the same opening for each seed, between two numbered doctrines."""
    battle, results = opening.with_dice(0), []
    # One battle's arrays serve every seed, since making them afresh would take a good part of the time.
    rewinds = list(_changing_bytes(battle.table, opening.table, ()))
    rewinds += _changing_bytes(battle.field, opening.field, battle.scratch)
    height = min(_PILED_BASES // len(battle.table.bases) + 1, len(seeds))
    pile = {name: np.zeros((height, len(records)), records.dtype) for name, records in _records(battle).items()}
    copies = [(_bytes(pile[name]), _bytes(own), own.nbytes) for name, own in _records(battle).items() if own.size]
    arguments = battle.table, battle.router, battle.field, first, second, battle.scenario.turn_limit
    dice, keyed = plain(battle.table.dice), np.zeros((KEY + 1, len(seeds)), np.int64)
    keyed[SEED] = seeds
    key_to_turn(keyed, opening.turn)
    keys = keyed[KEY].tolist()
    for start in range(0, len(seeds), max(height, 1)):
        some = seeds[start : start + height]
        for row, seed in enumerate(some):
            for target, source in rewinds:
                target[:] = source
            dice[SEED], dice[KEY] = seed, keys[start + row]
            battle.engine.run(*arguments)
            for target, source, size in copies:
                target[row * size : (row + 1) * size] = source
        results += _read(battle, {name: records[: len(some)] for name, records in pile.items()}, mapped)
    return results


def _records(battle: Position[Any]) -> dict[str, NDArray[Any]]:
    table = battle.table
    own = {"clock": table.victory.clock, "armies": table.victory.armies, "bases": table.bases}
    return {name: columns(records) for name, records in own.items()} | {
        n: getattr(battle.field, n) for n in battle.schema
    }


def _read(battle: Position[Any], pile: Pile, mapped: bool) -> list[Result]:
    hashed: dict[str, Collection[str]] = {"bases": _HASHED, **battle.schema}
    states = np.concatenate([part for name, fields in hashed.items() for part in _pick(pile[name], fields)], axis=1)

    bases, starts = pile["bases"][:, : battle.firsts[-1]], battle.firsts[:-1]
    status, sides = bases["status"], [0, battle.firsts[len(battle.scenario.sides[0].squads)]]
    survivors = np.add.reduceat((status == FIGHTING) | (status == ESCAPED), starts, axis=1, dtype=np.int64).tolist()
    fled = np.add.reduceat(status == GONE, sides, axis=1, dtype=np.int64).tolist()
    kills = np.add.reduceat(bases["kills"], starts, axis=1).tolist()
    dead = (status == DEAD) & mapped
    fallen = list(zip(*(bases[field][dead].tolist() for field in ("x", "y", "side")), strict=True))
    ends = [0, *np.cumsum(dead.sum(axis=1)).tolist()]
    armies = as_objects(pile["armies"].ravel())

    results = []
    for row, clock in enumerate(as_objects(pile["clock"].ravel())):
        first, second = armies[2 * row], armies[2 * row + 1]
        if (outcome := outcome_of(clock, first, second)) is None:
            raise ValueError("The battle is not over.")
        digest = hashlib.sha256(f"{clock.turn} {clock.winner} {clock.reason}".encode())
        digest.update(states[row].data)
        results.append(
            Result(
                outcome,
                (first.fighters + first.escaped, second.fighters + second.escaped),
                (share(first), share(second)),
                clock.figure_turns,
                digest.hexdigest()[:32],
                tuple(survivors[row]),
                tuple(kills[row]),
                tuple(fallen[ends[row] : ends[row + 1]]),
                fled=(fled[row][0], fled[row][1]),
            )
        )
    return results


def _pick(records: NDArray[Any], names: Collection[str]) -> Iterator[NDArray[np.uint8]]:
    """The bytes of some fields, with a row for each battle. All those of one size are taken in one pass."""
    places = [cast(Any, records.dtype.fields)[name][:2] for name in names]
    for size in sorted({kind.itemsize for kind, _ in places}):
        words = records.view(f"u{size}").reshape(*records.shape, records.itemsize // size)
        picked = words.take([offset // size for kind, offset in places if kind.itemsize == size], axis=2)
        yield picked.reshape(len(records), -1).view(np.uint8)


def _bytes(array: NDArray[Any]) -> memoryview:
    return array.reshape(-1).view(np.uint8).data


def _changing_bytes(copy: Any, original: Any, but: Sequence[str]) -> Iterator[tuple[memoryview, memoryview]]:
    """The memory of each array that a copy has of its own, beside the original's."""
    if hasattr(copy, "_fields"):
        for name, own, its in zip(copy._fields, copy, original, strict=True):
            if name not in but:
                yield from _changing_bytes(own, its, but)
    elif isinstance(copy, np.ndarray) and copy is not original and copy.size:
        yield _bytes(copy), _bytes(original)
