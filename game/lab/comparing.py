"""The same seeds under each value of a setting, and what difference it makes."""

import itertools
import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from game.core.faults import BadInput
from game.core.keys import plain
from game.lab.batch import Batch
from game.lab.findings import Comparison, PairedDifference, Shift, Variant
from game.lab.simulating import describe
from game.lab.statistics import mean_interval, paired_proportions, shared_confidence
from game.lab.study import Study, battle_count

MAX_VARIANTS = 256

Variation = tuple[str, Sequence[str]]
"""A key of `--set`, and the values to try."""

# A comma inside brackets belongs to its value, as in Pikes.at=[20,36],[24,36].
_BETWEEN_VALUES = re.compile(r",(?![^\[\]]*\])")


def read_variation(typed: str) -> Variation:
    """What `--vary KEY=A,B` asks for."""
    key, equals, listed = typed.partition("=")
    values = [value.strip() for value in _BETWEEN_VALUES.split(listed)]
    if not equals or not key.strip() or not all(values):
        raise BadInput(f"--vary {typed}: give a key and its values, such as Pikes.weapon=pike,halberd.")
    return key.strip(), values


def compare(
    study: Study, variations: Sequence[Variation], battles: int, mapped: bool = False
) -> tuple[Comparison, list[Batch]]:
    """Fight every combination of the values, and set each against the first."""
    battles = battle_count(battles)
    grid = _grid(variations)
    settings = [[f"{key}={value}" for key, value in values.items()] for values in grid]
    scenarios = [study.scenario(*each) for each in settings]
    if len({(each.ruleset, *(side.name for side in each.sides)) for each in scenarios}) > 1:
        raise BadInput("--vary: the ruleset and the sides' names must stay the same. Use `simulate` for each.")
    batches = study.fight(scenarios, range(battles), mapped)
    confidence = shared_confidence(len(grid) - 1)
    variants: list[Variant] = [
        {
            "values": values,
            **describe(batch, study, *each),
            "difference": None if batch is batches[0] else _difference(batches[0], batch, confidence),
        }
        for values, each, batch in zip(grid, settings, batches, strict=True)
    ]
    heading = study.heading(batches[0].scenario)
    return {**heading, "battles": len(batches[0]), "confidence": confidence, "variants": variants}, batches


def _grid(variations: Sequence[Variation]) -> list[dict[str, str]]:
    keys = [key for key, _ in variations]
    if not keys:
        raise BadInput("Say what to vary, such as --vary Pikes.weapon=pike,halberd.")
    for key, values in variations:
        if len(values) < 2:
            raise BadInput(f"--vary {key}: give two or more values, with commas between.")
        if [plain(other) for other in keys].count(plain(key)) > 1:
            raise BadInput(f"--vary {key}: it is given twice. List all of its values in one.")
    if (size := math.prod(len(values) for _, values in variations)) > MAX_VARIANTS:
        raise BadInput(f"--vary: that makes {size:,} combinations, and the most is {MAX_VARIANTS}. Vary less at once.")
    return [dict(zip(keys, each, strict=True)) for each in itertools.product(*(values for _, values in variations))]


def _difference(first: Batch, other: Batch, confidence: float) -> PairedDifference:
    before, after = first.rows, other.rows
    sides = list(enumerate(side.name for side in first.scenario.sides))
    wins = {name: _wins(before["winner"] == side, after["winner"] == side, confidence) for side, name in sides}
    shown = ["winner", "turns", "survivors", "figure_turns"]
    return {
        "wins": wins,
        "turns": _mean(after["turns"] - before["turns"], confidence),
        "survivors": {
            name: _mean(after["survivors"][:, side] - before["survivors"][:, side], confidence) for side, name in sides
        },
        "changed": int(np.count_nonzero(before[shown] != after[shown])),
    }


def _wins(before: Any, after: Any, confidence: float) -> Shift:
    gained, lost = int((after & ~before).sum()), int((before & ~after).sum())
    return _change((gained - lost) / len(before), paired_proportions(gained, lost, len(before), confidence))


def _mean(changes: Any, confidence: float) -> Shift:
    return _change(float(changes.mean()), mean_interval(changes, confidence))


def _change(change: float, interval: tuple[float, float] | None) -> Shift:
    clear = interval is not None and not interval[0] <= 0 <= interval[1]
    return {"change": change, "interval": list(interval) if interval else None, "clear": clear}
