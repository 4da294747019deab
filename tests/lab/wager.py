"""A ruleset whose odds are known exactly, so that the laboratory's answers can be checked by arithmetic.

A side's might is the sum of count x skill over its squads. The first side wins a decided battle with the chance
a^k / (a^k + b^k), where k is the table's `odds.steepness`.
"""

import random

from game.core.faults import BadInput
from game.core.keys import Key
from game.core.outcome import Outcome, Result
from game.core.ruleset import Profile, Ruleset
from game.files.scenario import ScenarioFile
from game.lab.study import Study

ROOM = 60
"""The most figures that a side can set out."""


class Wager(Ruleset):
    name = title = "wager"
    version = 1

    def __init__(self, compiled=True):
        self.compiled = compiled

    def tables(self):
        return {"odds": {"steepness": 1, "draws": 0.0}}

    def check_tables(self, tables):
        return []

    def switches(self):
        return (Key("banners", "plain", choices=("plain", "gilt")),)

    def squad_keys(self, tables):
        return (Key("skill", 1.0, span=(0.0, 1000.0)),)

    def muster(self, keys, tables):
        return Profile({"skill": 1.0, **keys}, "", (), 0.5, 1)

    def rulebook(self):
        return ""

    def begin(self, scenario, seed, script=()):
        if any(sum(squad.count for squad in side.squads) > ROOM for side in scenario.sides):
            raise BadInput("The zone is full.")
        if any(squad.count < (squad.ranks or 1) for _, squad in scenario.squads()):
            raise BadInput("It has more ranks than figures.")

    def restore(self, scenario, state):
        raise NotImplementedError

    def fight(self, scenario, seeds, doctrines, mapped=True):
        return [self.result(scenario, seed) for seed in seeds]

    def result(self, scenario, seed):
        dice, odds = random.Random(seed), scenario.tables["odds"]
        a, b = (sum(q.count * q.keys["skill"] for q in side.squads) ** odds["steepness"] for side in scenario.sides)
        winner = int(dice.random() >= a / (a + b))
        turns = dice.randint(3, 9)
        outcome = Outcome(None, "turn limit", 40) if dice.random() < odds["draws"] else Outcome(winner, "broken", turns)
        squads = list(scenario.squads())
        left = tuple(dice.randint(1, squad.count) * (side == winner) for side, squad in squads)
        survivors = tuple(sum(n for n, (side, _) in zip(left, squads, strict=True) if side == each) for each in (0, 1))
        strength = tuple(survivors[n] / sum(squad.count for squad in scenario.sides[n].squads) for n in (0, 1))
        kills = tuple(number + 1 for number in range(len(squads)))
        # The second body lies on the table's very corner.
        fallen = ((10.2, 5.2, 0), (48.0, 36.0, 1))
        return Result(outcome, survivors, strength, 7 * outcome.turns, f"{seed:x}-{a:g}", left, kills, fallen)


def write_scenario(folder, lion=10, wolf=10, sides=("Lion", "Wolf"), squads=("Pikes", "Axes"), title="A Wager"):
    path = folder / "wager.toml"
    text = f"format = 1\ntitle = '{title}'\nruleset = 'wager'\ntable = [48, 36]\n"
    for side, squad, count in zip(sides, squads, (lion, wolf), strict=True):
        text += f"[[side]]\nname = '{side}'\n[[side.squad]]\nname = '{squad}'\ncount = {count}\n"
    path.write_text(text, encoding="utf-8")
    return path


def study(path, *settings, rules=None, seed=5, jobs=1, **more):
    return Study(
        {"wager": rules or Wager()}, ScenarioFile.read(path), settings, ("recruit", "recruit"), seed, jobs, **more
    )
