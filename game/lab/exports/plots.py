"""The report's charts. Each function draws on a pair of axes."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from game.lab.batch import DRAW, Batch
from game.lab.findings import Variant, difference_of
from game.lab.statistics import wilson
from game.pages.charts import SIDES

_DRAWN = "#a39b8a"
_MOST_BARS = 50
_LONGEST_LABEL = 32


def lengths(batch: Batch, axes: Axes) -> None:
    """How many battles ended on each turn, by who won."""
    turns, winners = batch.rows["turns"], batch.rows["winner"]
    groups = [turns[winners == result] for result in (0, 1, DRAW)]
    axes.hist(groups, _bins(turns), stacked=True, color=[*SIDES, _DRAWN], rwidth=0.85)
    _count_axes(axes, "turns")


def survivors(batch: Batch, axes: Axes) -> None:
    """How many figures each side had left."""
    left = batch.rows["survivors"]
    axes.hist([left[:, 0], left[:, 1]], _bins(left), color=SIDES, rwidth=0.9)
    _count_axes(axes, "figures left")


def settling(batch: Batch, axes: Axes) -> None:
    """Each side's share of the wins as the battles came in, within its interval."""
    fought = np.unique(np.linspace(max(1, len(batch) // 50), len(batch), 150).astype(int))
    for side, colour in enumerate(SIDES):
        wins = np.cumsum(batch.rows["winner"] == side)[fought - 1]
        low, high = zip(*map(wilson, wins.tolist(), fought.tolist()), strict=True)
        axes.fill_between(fought, low, high, color=colour, alpha=0.16, linewidth=0)
        axes.plot(fought, wins / fought, color=colour, marker="o" if len(fought) == 1 else "")
    axes.set(xlabel="battles fought", ylim=(-0.02, 1.02))
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def shares(variants: Sequence[Variant], axes: Axes) -> None:
    """Each side's share of the wins under each variant."""
    marks = [
        [(wins / each["battles"], each["interval"][side]) for side, wins in each["wins"].items()] for each in variants
    ]
    _whiskers(variants, marks, axes)
    axes.set(xlabel="share of battles won", xlim=(-0.02, 1.02))
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def differences(variants: Sequence[Variant], axes: Axes) -> None:
    """How each variant after the first changes each side's wins."""
    changes = [difference_of(each)["wins"].values() for each in variants[1:]]
    marks = [[(100 * side["change"], np.multiply(100, side["interval"] or ())) for side in each] for each in changes]
    axes.axvline(0, color=_DRAWN, linewidth=1.2)
    _whiskers(variants[1:], marks, axes)
    axes.set(xlabel="change, in percentage points")


def _whiskers(variants: Sequence[Variant], marks: Sequence[Sequence[tuple[float, Any]]], axes: Axes) -> None:
    for row, pair in enumerate(marks):
        for (value, interval), colour, shift in zip(pair, SIDES, (-0.13, 0.13), strict=True):
            axes.plot(interval, [row + shift] * 2, color=colour)
            axes.plot(value, row + shift, "o", color=colour)
    labels = [", ".join(variant["values"].values())[:_LONGEST_LABEL] for variant in variants]
    axes.set_yticks(range(len(variants)), labels)
    axes.set_ylim(len(variants) - 0.5, -0.5)
    axes.grid(axis="y", visible=False)
    axes.grid(axis="x", visible=True)


def _bins(values: Any) -> list[float]:
    """Edges that fall between whole numbers, so that no bar holds more of them than its neighbours."""
    low, high = int(values.min()), int(values.max())
    step = math.ceil((high - low + 1) / _MOST_BARS)
    return [edge - 0.5 for edge in range(low, high + step + 1, step)]


def _count_axes(axes: Axes, label: str) -> None:
    axes.set(xlabel=label, ylabel="battles")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(7, integer=True, min_n_ticks=1))
