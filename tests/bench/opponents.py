"""How one computer player fares against another with equal armies.

    python -m tests.bench.opponents [RULESET] [PLAYER] [RIVAL] [--armies 100] [--battles 1] [--set KEY=VALUE]

Each seed draws a mixed army, which meets its own twin on each of three maps, with the players taking each side in
turn. A draw scores a half. The captain was tuned on the armies of seeds below 1,000.
"""

import argparse
import random
import tempfile
import time
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import tomlkit

from game.core.battle import DOCTRINES
from game.core.scenario import Side, Squad
from game.files.catalogue import catalogue
from game.files.scenario import load_scenario
from game.lab.statistics import wilson
from game.play.match import Match
from game.rules import RULESETS

MAPS = ("plain", "ford", "ridge")
SETTINGS = ("arrows=6", "break_point=20")
"""For skirmish, as its shipped battles have them."""
# No pitchforks: two squads of them can never kill each other (S9).
_FOOT_WEAPONS = ("sword", "war-hammer", "hand-axe", "spear", "pike", "battle-axe", "halberd", "club")
_SKILLS = ("untrained", "green", "line", "line", "line", "crack", "crack", "shock")
_LULL = 5  # turns


@dataclass
class Score:
    battles: int = 0
    wins: int = 0
    draws: int = 0
    timed_out: int = 0
    stalls: int = 0
    """Of those that reached the turn limit, the ones in whose last turns no die was rolled."""

    def add(self, result, stalled, side):
        self.battles += 1
        self.wins += result.outcome.winner == side
        self.draws += result.outcome.winner is None
        self.timed_out += result.outcome.reason == "turn limit"
        self.stalls += stalled

    @property
    def share(self):
        return (self.wins + self.draws / 2) / self.battles

    def __str__(self):
        low, high = wilson(self.wins + self.draws / 2, self.battles)
        ends = f"{self.timed_out / self.battles:.1%} at the turn limit, {self.stalls / self.battles:.1%} stalled"
        return f"{self.share:6.1%} ({low:.1%} to {high:.1%}) of {self.battles:,}; {ends}"


@cache
def empty_field(ruleset, name, settings=()):
    """A scenario on a shipped map, whose sides are to be replaced."""
    sides = [{"name": zone, "zone": zone, "squad": [{"name": zone, "count": 1}]} for zone in ("west", "east")]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "field.toml")
        path.write_text(tomlkit.dumps({"format": 1, "ruleset": ruleset, "map": f"{name}.tmx", "side": sides}))
        return load_scenario(path, RULESETS, settings)


def pitched(field, west, east):
    return replace(field, sides=(Side("West", tuple(west), "west"), Side("East", tuple(east), "east")))


def skirmish_keys(dice, arm, tables):
    """A fighter of one arm: foot, bow or horse."""
    keys = {"armour": dice.choice([*tables["armour"], "light", "medium", "medium"]), "skill": dice.choice(_SKILLS)}
    if arm == "bow":
        return keys | {"bow": dice.choice(list(tables["bow"])), "weapon": dice.choice(["club", "hand-axe", "sword"])}
    keys["weapon"] = dice.choice(("lance", "lance", "spear", "sword") if arm == "horse" else _FOOT_WEAPONS)
    if not tables["weapon"][keys["weapon"]].get("two_handed"):
        keys["shield"] = dice.choice([*tables["shield"], "standard"])
    if arm == "horse":
        keys["horse"] = dice.choice(list(tables["horse"]))
    return keys | {"thrown": dice.random() < 0.12, "berserk": keys["skill"] == "shock" and dice.random() < 0.4}


def skirmish_army(dice):
    """Two to four squads of foot, one or two of horse and one of archers; one army in eight has a dragon."""
    rules, squads = RULESETS["skirmish"], []
    tables = empty_field("skirmish", MAPS[0]).tables
    for arm in ["foot"] * dice.randint(2, 4) + ["horse"] * dice.randint(1, 2) + ["bow"]:
        count = dice.randint(5, 10) if arm == "foot" else dice.randint(3, 6)
        squads.append((arm, count, skirmish_keys(dice, arm, tables)))
    if dice.random() < 0.125:
        squads.append(("dragon", 1, {"dragon": "sane", "weapon": "unarmed"}))
    dice.shuffle(squads)
    return [Squad(f"{arm} {n}", count, rules.muster(keys, tables).keys) for n, (arm, count, keys) in enumerate(squads)]


@cache
def _shipped_squads(ruleset):
    entries = [entry for entry in catalogue() if entry.shipped and entry.ruleset == ruleset]
    scenarios = [load_scenario(entry.path, RULESETS) for entry in entries]
    # Ships could not be drawn up on dry land.
    return [squad for each in scenarios if each.map != "coast.tmx" for _, squad in each.squads()]


def army(ruleset, seed):
    """A mixed army. But for skirmish, it is five squads from the ruleset's shipped scenarios."""
    dice = random.Random(seed)
    if ruleset == "skirmish":
        return skirmish_army(dice)
    squads = dice.sample(_shipped_squads(ruleset), 5)
    return [Squad(f"{squad.name} {n}", squad.count, squad.keys) for n, squad in enumerate(squads)]


def twins(ruleset, name, seed, settings=()):
    squads = army(ruleset, seed)
    field = empty_field(ruleset, name, (*(SETTINGS if ruleset == "skirmish" else ()), *settings))
    return pitched(field, squads, [replace(squad, name=f"{squad.name} east") for squad in squads])


def fight(scenario, seed, players):
    """A battle's result, and whether it stalled."""
    battle, lull = RULESETS[scenario.ruleset].begin(scenario, seed), scenario.turn_limit - _LULL
    if set(players) <= set(DOCTRINES):
        battle.play_out(players, lull)
    match = Match(battle, players)
    rolled = any(event.dice for step in match.advance() if step.turn > lull for event in step.events)
    result = match.battle.result()
    return result, result.outcome.reason == "turn limit" and not rolled


def measure(ruleset, players, armies, battles=1, settings=()):
    """The first player's Score on each map, and over all."""
    scores = {name: Score() for name in (*MAPS, "all")}
    for number, name in enumerate(MAPS):
        for seed in armies:
            scenario = twins(ruleset, name, seed, settings)
            for side in range(2):
                first = ((seed * len(MAPS) + number) * 2 + side) * battles
                for dice in range(first, first + battles):
                    fought = fight(scenario, dice, players[::-1] if side else players)
                    scores[name].add(*fought, side)
                    scores["all"].add(*fought, side)
    return scores


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ruleset", nargs="?", default="skirmish", choices=list(RULESETS))
    parser.add_argument("player", nargs="?", default="captain")
    parser.add_argument("rival", nargs="?", default="recruit")
    parser.add_argument("--armies", type=int, default=100)
    parser.add_argument("--battles", type=int, default=1, help="for each army, map and side")
    parser.add_argument("--first", type=int, default=1000, help="the first army's seed")
    parser.add_argument("--set", action="append", default=[], help="a switch, such as arrows=unlimited")
    given = parser.parse_args()
    RULESETS[given.ruleset].prepare(wait=True)
    start, armies = time.process_time(), range(given.first, given.first + given.armies)
    scores = measure(given.ruleset, (given.player, given.rival), armies, given.battles, given.set)
    print(f"{given.player} against {given.rival} in {given.ruleset}, with 95% Wilson intervals:")
    for name, score in scores.items():
        print(f"  {name:6}{score}")
    print(f"{time.process_time() - start:.0f} s of CPU")


if __name__ == "__main__":
    main()
