"""Fits the house points of skirmish to battles between captains, or checks the ones in its tables.

    python -m tests.bench.points fit [PAIRS]
    python -m tests.bench.points check [PAIRS]

A pair is two random armies of about equal points by the present tables. The fit takes the odds of a win to be a power
of the ratio of their true points, and finds the likeliest power and points. The check uses armies that it never saw.
"""

import argparse
import random
from dataclasses import replace

import numpy as np

from game.lab.statistics import wilson
from game.rules import RULESETS
from tests.bench.opponents import MAPS, SETTINGS, empty_field, pitched, skirmish_army

RULES = RULESETS["skirmish"]
TABLES = RULES.tables()
SECTIONS = ("armour", "shield", "weapon", "skill", "bow", "horse", "dragon")
ITEMS = [(section, name) for section in SECTIONS for name in TABLES[section]] + [("thrown", True)]
# Only differences within a section can be told apart, so one entry of each keeps its points.
# So does a plain horse, which would otherwise come out at less than nothing: a rider's worth is in his lance.
PINNED = {("shield", "none"), ("weapon", "sword"), ("skill", "line"), ("horse", "plain")}
_DOUBT = 0.6  # how far the present points may be out, as a share of each, plus two
_POWER = 4.0  # a first guess


def present():
    return np.array([(TABLES[key] if key == "thrown" else TABLES[key][name])["points"] for key, name in ITEMS], float)


def inventory(army):
    """How many of each item an army pays for."""
    counts = np.zeros(len(ITEMS))
    for squad in army:
        dragon = squad.keys["dragon"] != "none"
        counts += [squad.count * (squad.keys[key] == name and dragon == (key == "dragon")) for key, name in ITEMS]
    return counts


def pair(seed, spread):
    """Two armies, the second made up to the first's points, give or take that share."""
    dice, points = random.Random(seed), present()
    first, second = skirmish_army(dice), skirmish_army(dice)
    budget = inventory(first) @ points * (1 + dice.uniform(-spread, spread))
    for _ in range(200):
        short, nth = budget - inventory(second) @ points, dice.randrange(len(second))
        squad, step = second[nth], 1 if short > 0 else -1
        if abs(short) > inventory([squad]) @ points / squad.count / 2 and 0 < squad.count + step <= 16:
            second[nth] = replace(squad, count=squad.count + step)
    return first, [replace(squad, name=f"{squad.name} too") for squad in second]


def score(seed, armies, battles):
    """The first army's wins, with a half for a draw. It takes each side of each map in turn, seed by seed."""
    side, field = seed // len(MAPS) % 2, empty_field("skirmish", MAPS[seed % len(MAPS)], SETTINGS)
    scenario = pitched(field, *(armies[::-1] if side else armies))
    results = RULES.fight(scenario, range(seed * battles, (seed + 1) * battles), ("captain", "captain"))
    return sum(0.5 if result.outcome.winner is None else result.outcome.winner == side for result in results)


def fit(ours, theirs, shares, battles):
    """The likeliest points and power, by Newton's method, held lightly to the present points and to their total."""
    start, total = present(), (ours + theirs).mean(axis=0)
    stiffness = np.array([1e4 if item in PINNED else 1.0 for item in ITEMS]) / (2 + _DOUBT * abs(start)) ** 2
    prior = np.diag(stiffness) + np.outer(total, total) * 1e4 / (total @ start) ** 2
    points, power = start.copy(), _POWER
    for _ in range(60):
        ratio = np.log(ours @ points / (theirs @ points))
        chance = 1 / (1 + np.exp(-power * ratio))
        slopes = np.c_[power * (ours / (ours @ points)[:, None] - theirs / (theirs @ points)[:, None]), ratio]
        pull = slopes.T @ (battles * (shares - chance)) - np.r_[prior @ (points - start), (power - _POWER) / _POWER**2]
        curve = slopes.T @ (slopes * (battles * chance * (1 - chance))[:, None]) + np.pad(prior, (0, 1))
        curve[-1, -1] += 1 / _POWER**2
        step = 0.5 * np.linalg.solve(curve, pull)
        points, power = points + step[:-1], power + step[-1]
    return points, power


def report_fit(pairs, battles=2):
    armies = [pair(seed, 0.3) for seed in range(pairs)]
    shares = np.array([score(seed, each, battles) / battles for seed, each in enumerate(armies)])
    points, power = fit(*(np.array([inventory(each[side]) for each in armies]) for side in range(2)), shares, battles)
    print(f"The odds go as the ratio of points to the power {power:.1f}.")
    for (section, name), old, new in zip(ITEMS, present(), points, strict=True):
        print(f"  {section:8}{name!s:12}{old:6.0f}{new:8.1f}")


def report_check(pairs, battles=30):
    seeds = range(100_000, 100_000 + pairs)
    shares = np.array([score(seed, pair(seed, 0.0), battles) / battles for seed in seeds])
    even = int((abs(shares - 0.5) <= 0.25).sum())
    low, high = wilson(even, pairs)
    print(f"{even} of {pairs} pairs of equal points are between 25% and 75% ({low:.0%} to {high:.0%} of all pairs).")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=("fit", "check"))
    parser.add_argument("pairs", nargs="?", type=int)
    given = parser.parse_args()
    RULES.prepare(wait=True)
    if given.job == "fit":
        report_fit(given.pairs or 1500)
    else:
        report_check(given.pairs or 100)
