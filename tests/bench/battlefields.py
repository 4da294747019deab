"""Whether laid battlefields open in Tiled, can be crossed, and favour neither end.

    python -m tests.bench.battlefields [MAPS] [BATTLES] [FIRST_SEED]

The countries take turns. On each map, captains fight with twin `skirmish` armies, drawn afresh from the Quick Battle
list. A draw counts a half. The exit status is 1 unless all open and can be crossed, and on 85% the western army
scores from 35% to 65%. It needs Tiled's `tmxrasterizer`.
"""

import random
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path

import game
from game.files.documents import Document
from game.files.scenario import validate
from game.files.tiled.parsing import read_map
from game.lab.quick.army_lists import ArmyList
from game.paint.ground.map_art import native_picture
from game.rules import RULESETS
from game.terrain_box.countries import COUNTRIES
from tests.terrain_box.judging import can_cross, drawn_by_tiled, unlikeness

_ALIKE = 6  # of 255; a map that lacks its tilesets differs by ten times that


def twins(path, seed):
    armies = ArmyList(RULESETS["skirmish"])
    squads, _ = armies.raise_army(armies.pick(random.Random(seed), 5, False), armies.points)
    sides = [{"name": end, "zone": end, "squad": squads} for end in ("west", "east")]
    return validate(Document({"map": path.name, "rulings": armies.rulings, "side": sides}), path.parent, RULESETS)


def measure(maps=100, battles=200, first=0):
    rules, tally, scores = RULESETS["skirmish"], Counter(), []
    rules.prepare(wait=True)
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + maps):
            country, path = list(COUNTRIES)[seed % len(COUNTRIES)], Path(folder, f"{seed}.tmx")
            game.new_map(path, seed=seed, country=country)
            differs = unlikeness(native_picture(read_map(path)), drawn_by_tiled(path, path.parent))
            scenario = twins(path, seed)
            dice = range(seed * battles, (seed + 1) * battles)
            outcomes = [result.outcome for result in rules.fight(scenario, dice, ("captain", "captain"))]
            scores.append(statistics.fmean(0.5 if each.winner is None else each.winner == 0 for each in outcomes))
            stalled = sum(each.reason == "turn limit" for each in outcomes)
            tally.update(open=int(differs < _ALIKE), crossed=can_cross(scenario.terrain), stalled=stalled)
            tally.update(even=0.35 <= scores[-1] <= 0.65)
            print(f"{seed} {country}: west {scores[-1]:.0%}, {stalled} stalled; {differs:.1f} from Tiled", flush=True)
    print(f"Of {maps}, {tally['open']} open in Tiled, {tally['crossed']} can be crossed and {tally['even']} are even.")
    print(f"The west scores {statistics.fmean(scores):.1%}, from {min(scores):.0%} to {max(scores):.0%}.")
    print(f"{tally['stalled']:,} of {maps * battles:,} battles reached the turn limit.")
    return tally["open"] == tally["crossed"] == maps and tally["even"] >= 0.85 * maps


if __name__ == "__main__":
    sys.exit(not measure(*map(int, sys.argv[1:])))
