"""How one computer player fares against another with equal armies.

    python -m tests.bench.opponents [RULESET] [PLAYER] [RIVAL] [--armies 100] [--battles 1] [--set KEY=VALUE]

Each seed draws a mixed army, which meets its own twin on each of three maps, with the players taking each side in
turn. A draw scores a half. The players were tuned on the armies of seeds below 1,000. With --laid the maps are six
from the terrain box, one of each country, on which nothing was tuned.

Beside the computer's players there are the rivals of rivals.py: `still`, `rush`, `skirmisher` and `flanker`. In
skirmish, `released` is the captain of released.toml. The general's turns are timed by the processor.
"""

import argparse
import json
import random
import statistics
import tempfile
import time
import tomllib
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import tomlkit

import game
from game.core.battle import DOCTRINES
from game.core.scenario import Side, Squad
from game.files.scenario import load_scenario
from game.lab.quick.army_lists import ArmyList
from game.lab.statistics import wilson
from game.play.general import GENERAL, General
from game.play.match import Match
from game.rules import RULESETS
from game.rules.skirmish.tactics.staff import ARMS, Temper
from game.table.plans.judgement import judgement
from game.terrain_box.countries import COUNTRIES
from tests.bench.rivals import RIVALS

MAPS = ("plain", "ford", "ridge")
SETTINGS = ("arrows=6", "break_point=20")
"""For skirmish, as its shipped battles have them."""
# No pitchforks: two squads of them can never kill each other (S9).
_FOOT_WEAPONS = ("sword", "war-hammer", "hand-axe", "spear", "pike", "battle-axe", "halberd", "club")
_SKILLS = ("untrained", "green", "line", "line", "line", "crack", "crack", "shock")
_LAID = 1000  # the seed of the laid maps
_LULL = 5  # turns
_SQUADS = {"barsoom": 5, "maiden-saga": 4, "mail-and-steel": 4}
_MIDDLING = 5  # the squads that an army list's points are meant for


@dataclass
class Score:
    battles: int = 0
    wins: int = 0
    draws: int = 0
    timed_out: int = 0
    stalls: int = 0
    """Of those that reached the turn limit, the ones in whose last turns no die was rolled."""

    def add(self, score, timed_out, stalled):
        self.battles += 1
        self.wins += score == 1
        self.draws += score == 0.5
        self.timed_out += timed_out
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
    """A scenario on a shipped map or a laid country, whose sides are to be replaced."""
    sides = [{"name": zone, "zone": zone, "squad": [{"name": zone, "count": 1}]} for zone in ("west", "east")]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "field.toml")
        if name in COUNTRIES:
            game.new_map(path.with_name(f"{name}.tmx"), seed=_LAID, country=name)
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
def _army_list(ruleset):
    return ArmyList(RULESETS[ruleset])


@cache
def listed_army(ruleset, seed):
    """Foot, shot, horse and more foot from Quick Battle's list, in any order."""
    dice = random.Random(seed)
    rules, listed, tables = RULESETS[ruleset], _army_list(ruleset), empty_field(ruleset, MAPS[0]).tables
    troops = listed.pick(dice, _SQUADS[ruleset], guarded=False)
    dice.shuffle(troops)
    rows, _ = listed.raise_army(troops, listed.points * len(troops) / _MIDDLING)
    return [Squad(row.pop("name"), row.pop("count", 1), rules.muster(row, tables).keys) for row in rows]


def twins(ruleset, name, seed, settings=()):
    """A mixed army against its twin. But for skirmish, the rulings are Quick Battle's."""
    if ruleset == "skirmish":
        squads, usual = skirmish_army(random.Random(seed)), SETTINGS
    else:
        squads = listed_army(ruleset, seed)
        usual = [f"{key}={str(value).lower()}" for key, value in _army_list(ruleset).rulings.items()]
    field = empty_field(ruleset, name, (*usual, *settings))
    return pitched(field, squads, [replace(squad, name=f"{squad.name} east") for squad in squads])


class TimedGeneral:
    """The general, with the seconds that it spends on each turn of each battle."""

    def __init__(self):
        self.battles = []

    def __call__(self, battle):
        start = time.process_time()
        orders = General()(battle)
        if battle.turn:
            self.battles[-1][battle.turn] += time.process_time() - start
        return orders

    def __str__(self):
        turns = sorted(spent for battle in self.battles for spent in battle.values())
        middle, high = statistics.median(turns), turns[len(turns) * 95 // 100]
        usual = f"{middle:.2f} s at the median, {high:.2f} s at the 95th percentile"
        return f"{len(turns):,} turns took {usual} and {turns[-1]:.2f} s at most"


def _with_released(field, side):
    numbers = tomllib.loads(Path(__file__).with_name("released.toml").read_text(encoding="utf-8"))
    tempers, own = field.staff.tempers.copy(), slice(ARMS * side, ARMS * (side + 1))
    tempers[own] = judgement(Temper, numbers, ARMS)[own]
    return field._replace(staff=field.staff._replace(tempers=tempers))


def fight(scenario, seed, players):
    """A battle's result, and whether it stalled."""
    battle, lull = RULESETS[scenario.ruleset].begin(scenario, seed), scenario.turn_limit - _LULL
    if "released" in players:
        battle.field = _with_released(battle.field, players.index("released"))
        players = ["captain" if player == "released" else player for player in players]
    if set(players) <= set(DOCTRINES):
        battle.play_out(players, lull)
    for player in players:
        if isinstance(player, TimedGeneral):
            player.battles.append(Counter())
    match = Match(battle, players)
    rolled = any(event.dice for step in match.advance() if step.turn > lull for event in step.events)
    result = match.battle.result()
    return result, result.outcome.reason == "turn limit" and not rolled


def measure(ruleset, players, armies, battles=1, settings=(), maps=MAPS, kept=None):
    """The first player's Score on each map, and over all. Each battle is added to the file `kept`, or found in it."""
    scores = {name: Score() for name in (*maps, "all")}
    known = dict(map(json.loads, kept.read_text().splitlines())) if kept and kept.exists() else {}
    for seed in armies:
        for number, name in enumerate(maps):
            scenario = twins(ruleset, name, seed, settings)
            for side in range(2):
                first = ((seed * len(maps) + number) * 2 + side) * battles
                for dice in range(first, first + battles):
                    if dice not in known:
                        result, stalled = fight(scenario, dice, players[::-1] if side else players)
                        score = 0.5 if result.outcome.winner is None else float(result.outcome.winner == side)
                        known[dice] = score, result.outcome.reason == "turn limit", stalled
                        if kept:
                            with kept.open("a") as file:
                                print(json.dumps([dice, known[dice]]), file=file)
                    scores[name].add(*known[dice])
                    scores["all"].add(*known[dice])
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
    parser.add_argument("--laid", action="store_true", help="on laid maps, in place of the shipped ones")
    parser.add_argument("--keep", type=Path, help="a file of results, from which the same command can carry on")
    given = parser.parse_args()
    RULESETS[given.ruleset].prepare(wait=True)
    start, armies = time.process_time(), range(given.first, given.first + given.armies)
    general = TimedGeneral()
    others = {GENERAL: general, **RIVALS}
    players = tuple(others.get(name, name) for name in (given.player, given.rival))
    maps = tuple(COUNTRIES) if given.laid else MAPS
    scores = measure(given.ruleset, players, armies, given.battles, given.set, maps, given.keep)
    print(f"{given.player} against {given.rival} in {given.ruleset}, with 95% Wilson intervals:")
    for name, score in scores.items():
        print(f"  {name:9}{score}")
    if general.battles:
        print(f"The general's {general}.")
    print(f"{time.process_time() - start:.0f} s of CPU")


if __name__ == "__main__":
    main()
