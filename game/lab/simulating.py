"""Who wins, how soon, and at what cost."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from game.core.scenario import Scenario
from game.lab.batch import DRAW, REASONS, Batch
from game.lab.findings import BatchFigures, BattleRow, LoserAlive, NotableBattle, Simulation, Spread, SquadMeans
from game.lab.statistics import mean_interval, wilson
from game.lab.study import Study, battle_count


def simulate(study: Study, battles: int, mapped: bool = False) -> tuple[Simulation, Batch]:
    """Fight a batch of the study's scenario."""
    battles = battle_count(battles)
    (batch,) = study.fight([study.scenario()], range(battles), mapped)
    return {**study.heading(batch.scenario), **describe(batch, study)}, batch


def describe(batch: Batch, study: Study, *settings: str) -> BatchFigures:
    """A batch in figures. `settings` are those that its scenario has beyond the study's."""
    rows, sides = batch.rows, list(enumerate(side.name for side in batch.scenario.sides))
    reasons = np.bincount(rows["reason"], minlength=len(REASONS))
    on_points = (rows["reason"] == REASONS.index("points")) & (rows["turns"] == batch.scenario.turn_limit)
    limits = ((rows["reason"] == REASONS.index("turn limit")) | on_points).sum()

    def notable(number: int) -> NotableBattle:
        return {**battle_data(rows[number], batch.scenario), "watch": study.watch(int(rows[number]["seed"]), *settings)}

    return {
        "battles": len(batch),
        "wins": {name: batch.wins(side) for side, name in sides},
        "draws": batch.wins(DRAW),
        "turn_limits": int(limits),
        "interval": {name: list(wilson(batch.wins(side), len(batch))) for side, name in sides},
        "draw_interval": list(wilson(batch.wins(DRAW), len(batch))),
        "reasons": {reason: int(count) for reason, count in zip(REASONS, reasons, strict=True) if count},
        "turns": _spread(rows["turns"]),
        "survivors": {name: _spread(rows["survivors"][:, side]) for side, name in sides},
        "fled": {name: _spread(rows["fled"][:, side]) for side, name in sides},
        "scores": {name: _spread(rows["scores"][:, side]) for side, name in sides},
        "loser_alive": _loser_alive(batch),
        "squads": _squads(batch),
        "underdog": sides[_underdog(batch)][1],
        "typical": notable(_typical(batch)),
        "upset": notable(_upset(batch)),
        "figure_turns": int(rows["figure_turns"].sum()),
        "digest": batch.digest(),
    }


def battle_data(row: np.void, scenario: Scenario) -> BattleRow:
    """One battle of a batch, in the words of `fight --json`."""
    names = [side.name for side in scenario.sides]
    return {
        "seed": int(row["seed"]),
        "winner": None if row["winner"] == DRAW else names[row["winner"]],
        "reason": REASONS[row["reason"]],
        "turns": int(row["turns"]),
        "survivors": dict(zip(names, row["survivors"].tolist(), strict=True)),
        "fled": dict(zip(names, row["fled"].tolist(), strict=True)),
        "scores": dict(zip(names, row["scores"].tolist(), strict=True)),
        "strength": dict(zip(names, row["strength"].tolist(), strict=True)),
        "digest": row["digest"].decode(),
    }


def battles_data(batch: Batch) -> Iterator[BattleRow]:
    return (battle_data(row, batch.scenario) for row in batch.rows)


def _spread(values: Any) -> Spread:
    interval = mean_interval(values)
    return {
        "mean": float(values.mean()),
        "interval": list(interval) if interval else None,
        "median": float(np.median(values)),
        "least": int(values.min()),
        "most": int(values.max()),
    }


def _loser_alive(batch: Batch) -> LoserAlive | None:
    """The share of the loser's figures who stand or have fled. None if every battle was drawn."""
    rows = batch.rows[batch.rows["winner"] != DRAW]
    if not len(rows):
        return None
    loser, figures = 1 - rows["winner"], [sum(squad.count for squad in side.squads) for side in batch.scenario.sides]
    alive, began = (rows["survivors"] + rows["fled"])[np.arange(len(rows)), loser], np.array(figures)[loser]
    return {"median": float(np.median(alive / began)), "over_a_third": float((3 * alive > began).mean())}


def _squads(batch: Batch) -> list[SquadMeans]:
    totals = batch.totals
    return [
        {
            "side": batch.scenario.sides[side].name,
            "name": squad.name,
            "count": squad.count,
            "survivors": int(totals.survivors[number]) / len(batch),
            "kills": int(totals.kills[number]) / len(batch),
            "wiped_out": int(totals.wiped_out[number]) / len(batch),
        }
        for number, (side, squad) in enumerate(batch.scenario.squads())
    ]


def _typical(batch: Batch) -> int:
    """Of the battles with the commonest result, the nearest to their median length and losses."""
    commonest = max((0, 1, DRAW), key=batch.wins)
    numbers = np.flatnonzero(batch.rows["winner"] == commonest)
    marks = np.column_stack([batch.rows["turns"][numbers], batch.rows["strength"][numbers]])
    scale = np.maximum(marks.std(axis=0), 1e-9)
    return int(numbers[(((marks - np.median(marks, axis=0)) / scale) ** 2).sum(axis=1).argmin()])


def _underdog(batch: Batch) -> int:
    return 0 if batch.wins(0) < batch.wins(1) else 1


def _upset(batch: Batch) -> int:
    """The underdog's widest win; failing that its best draw, or else its narrowest defeat."""
    side, rows = _underdog(batch), batch.rows
    best = next(result for result in (side, DRAW, 1 - side) if batch.wins(result))
    numbers = np.flatnonzero(rows["winner"] == best)
    strength = rows["strength"][numbers]
    return int(numbers[(strength[:, side] - strength[:, 1 - side]).argmax()])
