"""Tunes the numbers of a compiled ruleset's captain, and rewrites its file.

    python -m tests.bench.tuning skirmish [--rounds 40]

Each battle is fought twice with the same dice: with every number nudged up or down at random, and then the other way.
The numbers drift toward the nudges that did better. The rivals are the recruit and a captain with the numbers as they
were. `opponents` uses none of these maps or armies. Afterwards, test and measure the scenarios and the campaign.
"""

import argparse
import inspect
import itertools
import statistics
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import tomlkit

import game
from game.files.catalogue import catalogue
from game.files.scenario import load_scenario
from game.rules import RULESETS
from game.rules.barsoom.tactics import weights
from game.rules.skirmish.tactics import staff
from game.table.compiler.compiling import columns
from game.terrain_box.countries import COUNTRIES
from tests.bench.opponents import twins

_MAPS, _FIRST_MAP, _FIRST_ARMY = 12, 5_000, 20_000
_ARMIES, _PAIRS = 8, 72  # on each map in a round, and of battles with each army
_NUDGE, _PACE, _STRIDE, _PULL = 0.8, 28.0, 0.4, 0.98  # in each number's own step; the last draws it back to its start

# Twin armies with no objectives say nothing of some. Others keep the captain from dithering, whatever that costs.
_FIXED = {"waver", "objective", "decisive", "patience", "detour", "queue", "rounders", "rounds", "steady", "about"}
_SIGNED = {"spent", "horse", "halted", "dragon", "hunted", "back", "in_reach", "lonely", "together", "meeting", "busy"}
_STEPS = dict.fromkeys(_SIGNED, 0.35) | dict.fromkeys(("few", "prize", "shields", "lances"), 0.05)
_STEPS |= {"edge": 0.25, "telling": 0.02, "ahead": 2, "lead": 2.5, "headway": 0.15, "fair_shot": 0.12, "danger": 0.3}


class Numbers:
    """A captain's file, and the records that its battles read."""

    def __init__(self, ruleset):
        skirmish = ruleset == "skirmish"
        self.path = Path(inspect.getfile(staff if skirmish else weights)).with_name(
            "temper.toml" if skirmish else "weights.toml"
        )
        self.document = tomlkit.parse(self.path.read_text(encoding="utf-8"))
        tables = [self.document] if skirmish else [self.document["charge"], self.document["station"]]
        records = [staff.new_staff(0).tempers] if skirmish else weights.new_weights()
        self._keys = [(table, columns(own), key) for table, own in zip(tables, records, strict=True) for key in table]
        self._keys = [entry for entry in self._keys if entry[2] not in _FIXED]
        given = [np.atleast_1d(table[key].unwrap()) for table, _, key in self._keys]
        self.start, self._ends = np.concatenate(given).astype(float), np.cumsum(list(map(len, given)))[:-1]
        names = [key for (_, _, key), own in zip(self._keys, given, strict=True) for _ in own]
        self.steps, self.least = np.full(len(names), 1.5), np.full(len(names), -np.inf)
        if skirmish:
            self.steps = np.array([_STEPS.get(n, max(0.4 * x, 0.08)) for n, x in zip(names, self.start, strict=True)])
            self.least = np.array([-np.inf if name in _SIGNED else 0.0 for name in names])

    def give(self, side, values):
        for (_, records, key), own in zip(self._keys, np.split(np.maximum(values, self.least), self._ends)):  # noqa: B905
            records[key].reshape(2, -1)[side] = own

    def save(self, values):
        for (table, _, key), own in zip(self._keys, np.split(np.maximum(values, self.least), self._ends), strict=True):
            rounded = [float(f"{round(value, 2):.2g}") + 0.0 for value in own]
            table[key] = rounded if len(own) > 1 else rounded[0]
        self.path.write_text(tomlkit.dumps(self.document), encoding="utf-8")


def scenarios(ruleset, folder):
    """Without end: a few armies on each map in turn, and then two shipped scenarios.

    With twin armies alone it learns habits that lose any uneven battle. So a quarter of the armies meet a stranger.
    """
    seeds = itertools.count(_FIRST_ARMY)
    names = [each.name for each in catalogue() if each.shipped and each.ruleset == ruleset and each.figures < 100]
    shipped = itertools.cycle([load_scenario(name, RULESETS) for name in names])
    for number in itertools.cycle(range(_MAPS)):
        if not (path := folder / f"{number}.tmx").exists():
            game.new_map(path, seed=_FIRST_MAP + number, country=list(COUNTRIES)[number % len(COUNTRIES)])
        for seed in itertools.islice(seeds, _ARMIES - 2):
            settings = ("morale=true",) if seed % 3 == 0 else ()
            ours, theirs = (twins(ruleset, str(path.with_suffix("")), own, settings) for own in (seed, 2 * seed))
            yield replace(ours, sides=(ours.sides[0], theirs.sides[1])) if seed % 4 == 0 else ours
        yield from itertools.islice(shipped, 2)


def fight(opening, trial, side, rival):
    """The side's score; and the same with its lead in strength, which is the steadier measure."""
    battle = opening.copy(trial)
    battle.play_out((rival, "captain") if side else ("captain", rival))
    winner, strength = battle.outcome().winner, battle.strength()
    score = 0.5 if winner is None else float(winner == side)
    return score, 0.6 * score + 0.45 * (strength[side] - strength[1 - side])


def tune(ruleset, rounds, folder):
    numbers, dice, battles, path = Numbers(ruleset), np.random.default_rng(1), scenarios(ruleset, folder), []
    drift = np.zeros(len(numbers.start))
    for number in range(rounds):
        slopes, scores = [], {"recruit": [], "captain": []}
        for scenario in itertools.islice(battles, _MAPS * _ARMIES):
            opening = RULESETS[ruleset].begin(scenario, number)
            if opening.turn == 0:
                opening.end_deployment()
            for side, trial in itertools.product(range(2), dice.integers(2**32, size=_PAIRS // 2).tolist()):
                numbers.give(1 - side, numbers.start)
                nudges, rival = dice.choice([-_NUDGE, _NUDGE], len(drift)), "captain" if trial % 3 else "recruit"
                worths = []
                for way in (1, -1):
                    numbers.give(side, numbers.start + numbers.steps * (drift + way * nudges))
                    score, worth = fight(opening, trial, side, rival)
                    scores[rival].append(score)
                    worths.append(worth)
                slopes.append(nudges * (worths[0] - worths[1]) / (2 * _NUDGE**2))
        drift = _PULL * (drift + np.clip(_PACE * np.mean(slopes, axis=0), -_STRIDE, _STRIDE))
        path.append(drift := np.maximum(drift, (numbers.least - numbers.start) / numbers.steps))
        # The drift wanders, so its later half is averaged.
        numbers.save(numbers.start + numbers.steps * np.mean(path[len(path) // 2 :], axis=0))
        print(number + 1, *(f"{rival} {statistics.fmean(own):.1%}" for rival, own in scores.items()), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ruleset", choices=["skirmish", "barsoom"])
    parser.add_argument("--rounds", type=int, default=40, help="of about 14,000 battles each")
    given = parser.parse_args()
    RULESETS[given.ruleset].prepare(wait=True)
    with tempfile.TemporaryDirectory() as temporary:
        tune(given.ruleset, given.rounds, Path(temporary))
