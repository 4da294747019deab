"""What morale does to a battle, measured by the laboratory.

    python -m tests.bench.morale [--draws 60] [--battles 40]

Twin armies from the Quick Battle lists fight with morale off and on, and with no break point. Then horse charge a
squad that is looking at them, and one that is looking aside, for one turn.
"""

import argparse
import random
import statistics
import tempfile
import tomllib
from pathlib import Path

import tomlkit

import game
from game.lab.quick.army_lists import QUICK, ArmyList
from game.rules import RULESETS

_FIELDS = tomllib.loads((QUICK / "fields.toml").read_text(encoding="utf-8"))["field"]
_CHARGES = {
    "skirmish": (
        {"armour": "light", "weapon": "spear", "shield": "standard", "horse": "plain"},
        {"armour": "medium", "shield": "standard"},
    ),
    "barsoom": ({"troop": "red-trooper"}, {"troop": "yellow-warrior"}),
}


def twins(ruleset, number):
    dice, armies = random.Random(f"morale {ruleset} {number}"), ArmyList(RULESETS[ruleset])
    squads, _ = armies.raise_army(armies.pick(dice, 5, False), armies.points)
    sides = [{"name": end, "zone": end, "squad": squads} for end in ("west", "east")]
    rulings = {key: value for key, value in armies.rulings.items() if key != "break_point"}
    return {"ruleset": ruleset, "map": dice.choice(_FIELDS)["map"], "rulings": rulings, "side": sides}


def charge(ruleset):
    """The riders win only by breaking the foot in the one turn. The foot face as they are told."""
    riders, foot = _CHARGES[ruleset]
    sides = [
        {"name": "Horse", "squad": [{"name": "Riders", "count": 5, "at": [14, 24], "facing": 90, **riders}]},
        {"name": "Foot", "squad": [{"name": "Line", "count": 12, "ranks": 3, "at": [26, 24], "facing": 270, **foot}]},
    ]
    return {
        "ruleset": ruleset,
        "table": [48, 48],
        "turn_limit": 1,
        "limit_winner": "Foot",
        "rulings": {"morale": True},
        "side": sides,
    }


def stands_still(battle):
    return [game.Order("done")]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--draws", type=int, default=60)
    parser.add_argument("--battles", type=int, default=40, help="for each draw")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "battle.toml"
        for ruleset in _CHARGES:
            found = {"false": [], "true": []}
            for number in range(given.draws):
                path.write_text(tomlkit.dumps(twins(ruleset, number)))
                for variant in game.compare(path, vary={"morale": [False, True]}, battles=given.battles, seed=1)[
                    "variants"
                ]:
                    found[variant["values"]["morale"].lower()].append(variant)
            for morale, variants in found.items():
                alive, third, turns, limits = map(
                    statistics.fmean,
                    zip(
                        *(
                            (*v["loser_alive"].values(), v["turns"]["mean"], v["turn_limits"] / v["battles"])
                            for v in variants
                        ),
                        strict=True,
                    ),
                )
                print(f"{ruleset}, morale {morale}: {alive:.0%} of the loser alive,", end=" ")
                print(f"over a third in {third:.0%} of battles;", end=" ")
                print(f"{turns:.1f} turns, and {limits:.1%} at the limit")
            path.write_text(tomlkit.dumps(charge(ruleset)))
            facings = {"Line.facing": [270, 0, 90]}
            study = game.compare(path, vary=facings, players=("recruit", stands_still), battles=1000, seed=1)
            for arc, variant in zip(("front", "flank", "rear"), study["variants"], strict=True):
                low, high = variant["interval"]["Horse"]
                print(
                    f"  charged in the {arc}: broken in {variant['wins']['Horse'] / 1000:.0%} ({low:.0%} to {high:.0%})"
                )


if __name__ == "__main__":
    main()
