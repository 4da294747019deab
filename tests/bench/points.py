"""Fits the house points of skirmish to battles between captains, or checks the ones in its tables.

    python -m tests.bench.points fit [PAIRS] [--keep FILE]
    python -m tests.bench.points check [PAIRS] [--armies mustered|random] [--more 0.2] [--set KEY=VALUE]

A pair is two armies of about equal points by the present tables: mustered from themes, or armed at random. The fit
takes the odds of a win to be a power of the ratio of their true points, and finds the likeliest power and points. It
adds its battles to those in the file that it is told to keep. The check uses armies that no fit has seen.
"""

import argparse
import itertools
import json
import random
from pathlib import Path

import numpy as np

from game.armies.army import cost, profile
from game.armies.mustering import muster_army, spend
from game.core.faults import BadInput
from game.core.scenario import Squad
from game.files.squads import Armoury
from game.lab.statistics import wilson
from game.rules import RULESETS
from tests.bench.opponents import MAPS, empty_field, pitched, skirmish_army, skirmish_keys

RULES = RULESETS["skirmish"]
TABLES = RULES.tables()
USUAL = ("arrows=6", "break_point=20", "morale=true")
"""Quick Battle's rulings."""
UNSEEN = 1_000_000
"""The first seed of the check."""
# Only differences within a table can be told apart, so one entry of each stays as it is. The rest are never fielded.
_FIXED = {"none", "sword", "line", "unarmed", "real"}
_FITTED = {"armour": "times", "shield": "times", "skill": "times"} | dict.fromkeys(
    ("weapon", "horse", "dragon"), "points"
)
NUMBERS = [(table, name, key) for table, key in _FITTED.items() for name in TABLES[table] if name not in _FIXED]
NUMBERS += [("thrown", "points"), ("skill", "shock", "berserk_times")]
for _bow, _row in TABLES["bow"].items():
    NUMBERS += [("bow", _bow, "points"), ("bow", _bow, "worth", "aim"), ("bow", _bow, "worth", "armour")]
    bands = [n for n, band in enumerate(_row["worth"]["quiver"]) if band["arrows"] != 6]
    NUMBERS += [("bow", _bow, "worth", "quiver", n, "times") for n in bands]
_POWER = 5.0  # a first guess


def holder(number):
    found = TABLES
    for step in number[:-1]:
        found = found[step]
    return found


def draw_army(dice, armoury, mustered):
    if mustered:
        return list(muster_army(armoury, dice.randint(250, 480), dice.getrandbits(32)).squads)
    rows = [{"name": squad.name, "count": squad.count, **squad.keys} for squad in skirmish_army(dice)]
    # With one squad of archers in every army, the price of a bow could hardly be told.
    if (bows := dice.choices((0, 1, 2), (20, 65, 15))[0]) == 2:
        rows.append({"name": "bow again", "count": dice.randint(3, 6), **skirmish_keys(dice, "bow", armoury.tables)})
    # Left at its drawn size, one army may cost six times another, whose equal is then a horde with no room to fight.
    return spend([row for row in rows if bows or row["bow"] == "none"], armoury, dice.randint(250, 480))


def pair(dice, settings, mustered, more):
    """Two armies, the second with that share more points, to within 2%."""
    field = empty_field("skirmish", MAPS[0], settings)
    armoury = Armoury(RULES, field.tables, rulings=field.rulings)
    while True:
        first, second = (draw_army(dice, armoury, mustered) for _ in range(2))
        budget = sum(cost(row, armoury) for row in first) * (1 + more)
        second = spend(second, armoury, budget * 1.005)
        if abs(sum(cost(row, armoury) for row in second) / budget - 1) <= 0.02:
            break
    return [
        [Squad(row["name"] + mark, row["count"], profile(row, armoury).keys) for row in army]
        for army, mark in ((first, ""), (second, " too"))
    ]


def score(armies, settings, seat, seeds):
    """The first army's share of the wins, with a half for a draw. Each of six seats is one side of one map."""
    side, field = seat // len(MAPS) % 2, empty_field("skirmish", MAPS[seat % len(MAPS)], settings)
    results = RULES.fight(pitched(field, *(armies[::-1] if side else armies)), seeds, ("captain", "captain"), False)
    return float(np.mean([0.5 if each.outcome.winner is None else each.outcome.winner == side for each in results]))


def trial(seed, battles=3):
    dice = random.Random(seed)
    arrows, morale = dice.choice([2, 6, 6, 6, 6, 12, "unlimited", "unlimited"]), dice.random() < 0.5
    settings = (f"arrows={arrows}", "break_point=20", f"morale={morale}")
    armies = pair(dice, settings, dice.random() < 0.4, dice.uniform(-0.18, 0.2))
    share = score(armies, settings, seed, range(seed * battles, (seed + 1) * battles))
    listed = [[(squad.count, dict(squad.keys)) for squad in army] for army in armies]
    return {"seed": seed, "arrows": arrows, "armies": listed, "share": share, "battles": battles}


def fit(trials):
    """The likeliest numbers and power, by Newton's method, held lightly to the present ones. It changes TABLES."""
    from game.rules.skirmish.prices import worth

    squads = [(n, side, *squad) for n, each in enumerate(trials) for side in (0, 1) for squad in each["armies"][side]]
    kinds = {}
    kind = [kinds.setdefault((trials[n]["arrows"], *keys.items()), len(kinds)) for n, _, _, keys in squads]
    fighters = [(dict(keys), arrows) for arrows, *keys in kinds]
    army, counts = [2 * n + side for n, side, _, _ in squads], np.array([count for _, _, count, _ in squads])
    shares, battles = (np.array([each[key] for each in trials]) for key in ("share", "battles"))

    def totals(numbers):
        for number, value in zip(NUMBERS, numbers, strict=True):
            holder(number)[number[-1]] = value
        return np.bincount(army, counts * np.array([worth(keys, TABLES, arrows) for keys, arrows in fighters])[kind])

    def ratios(numbers):
        return -np.diff(np.log(totals(numbers)).reshape(-1, 2))[:, 0]

    start = np.array([*(holder(number)[number[-1]] for number in NUMBERS), _POWER], float)
    doubt = np.array([*(2.0 * (number[-1] == "points") + 0.05 for number in NUMBERS), 2.0]) + 0.5 * abs(start)
    now, before = start.copy(), totals(start[:-1]).mean()
    for _ in range(4):
        ratio = ratios(now[:-1])
        nudged = [(ratios(now[:-1] + nudge) - ratio) / 1e-4 for nudge in np.eye(len(NUMBERS)) * 1e-4]
        slopes, chance = np.c_[now[-1] * np.array(nudged).T, ratio], 1 / (1 + np.exp(-now[-1] * ratio))
        pull = slopes.T @ (battles * (shares - chance)) - (now - start) / doubt**2
        curve = slopes.T @ (slopes * (battles * chance * (1 - chance))[:, None]) + np.diag(doubt**-2.0)
        now += np.linalg.solve(curve, pull)
    return start, now, totals(now[:-1]).mean() / before


def report_fit(pairs, keep):
    trials = [json.loads(line) for line in keep.read_text().splitlines()] if keep and keep.exists() else []
    first = max((each["seed"] + 1 for each in trials), default=0)
    for seed in range(first, first + pairs):
        try:
            trials.append(trial(seed))
        except BadInput:  # a horde has outgrown its zone
            continue
        if keep:
            with keep.open("a") as file:
                print(json.dumps(trials[-1]), file=file)
    start, now, growth = fit(trials)
    print(f"Of {len(trials):,} pairs, the odds go as the ratio of points to the power {now[-1]:.1f}.")
    print(f"These numbers make an army {growth:.2f} times as dear.")
    for number, old, new in zip(NUMBERS, start, now, strict=False):
        print(f"  {'.'.join(map(str, number)):40}{old:8.2f}{new:8.2f}")


def report_check(pairs, settings, mustered, more, battles):
    """Each pair fights from every seat."""
    shares, seeds = [], itertools.count(UNSEEN)
    while len(shares) < pairs:
        seed = next(seeds)
        armies = pair(random.Random(seed), settings, mustered, more)
        seats = [range((6 * seed + seat) * battles, (6 * seed + seat + 1) * battles) for seat in range(6)]
        try:
            shares.append(1 - np.mean([score(armies, settings, seat, own) for seat, own in enumerate(seats)]))
        except BadInput:
            print(f"The armies of seed {seed} do not fit their zones, and are passed over.")
    met = int(sum(share > 0.5 + 1e-9 if more else abs(share - 0.5) <= 0.25 for share in shares))
    what = f"the army with {more:.0%} more points won most battles" if more else "each army won 25% to 75% of battles"
    low, high = wilson(met, pairs)
    print(f"In {met} of {pairs} pairs ({low:.0%} to {high:.0%}), {what}. The second's mean is {np.mean(shares):.0%}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=("fit", "check"))
    parser.add_argument("pairs", nargs="?", type=int)
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--armies", choices=("mustered", "random"), default="mustered")
    parser.add_argument("--more", type=float, default=0.0)
    parser.add_argument("--battles", type=int, default=5, help="from each of the six seats")
    parser.add_argument("--set", action="append", default=[])
    given = parser.parse_args()
    RULES.prepare(wait=True)
    if given.job == "fit":
        report_fit(4000 if given.pairs is None else given.pairs, given.keep)
    else:
        settings = (*USUAL, *given.set)
        report_check(given.pairs or 200, settings, given.armies == "mustered", given.more, given.battles)
