"""Whether the computer plays for its mission, against a captain who ignores it and simply attacks.

    python -m tests.bench.missions [RULESET] [--draws 60] [--battles 10] [--first 0] [--player captain]

Each draw is a Quick Battle's field with twin armies. Both sides have the same task, in zones that are placed at random
and mirrored, and half of the tasks score points. With --quick they have Quick Battle's own terms. The player takes each
side in turn, and a drawn battle scores a half. "Denying" is how much less often a captain gains a task that he alone
has, against the player than against the one who ignores it.
"""

import argparse
import math
import random
import statistics
import tomllib
from contextlib import ExitStack
from functools import cache
from unittest import mock

from game.core.battle import DOCTRINES
from game.core.faults import BadInput
from game.core.terrain import Ground
from game.files.documents import Document
from game.files.scenario import validate
from game.lab.quick.army_lists import QUICK, ArmyList
from game.lab.quick.terms import terms_of
from game.rules import RULESETS
from game.table.compiler.compiling import columns
from game.table.missions.scoresheet import Scoresheet
from game.table.objectives.units import duties
from game.table.pieces import NOBODY

_FIELDS = tomllib.loads((QUICK / "fields.toml").read_text(encoding="utf-8"))["field"]
_CAPTAIN = DOCTRINES.index("captain")


def drawn(ruleset, aim, number, only=None, quick=False):
    """A scenario in which both sides have the task, or `only` one does. None if the armies do not fit."""
    dice, armies = random.Random(f"missions {ruleset} {number}"), ArmyList(RULESETS[ruleset])
    field, ends = dice.choice(_FIELDS), ["west", "east"]
    squads, _ = armies.raise_army(armies.pick(dice, 5, False), armies.points)
    terms = terms_of(aim, field, ends, ["", ""], [sum(squad.get("count", 1) for squad in squads)] * 2)
    if not quick:
        terms = _placed_at_random(dice, aim, field["map"], terms, sum(squad.get("count", 1) for squad in squads))
    sides = [
        {"name": end, "zone": end, "squad": squads, "objective": goals if only in (None, side) else []}
        for side, (end, goals) in enumerate(zip(ends, terms.objectives, strict=True))
    ]
    data = {"ruleset": ruleset, "map": field["map"], "turn_limit": terms.turn_limit, "rulings": armies.rulings}
    try:
        return validate(Document(data | {"zones": terms.zones, "side": sides}), QUICK, RULESETS)
    except BadInput:
        return None


def _placed_at_random(dice, aim, map_name, terms, figures):
    terrain = _terrain(map_name)
    while True:
        x, y = dice.uniform(1, terrain.width - 9), dice.uniform(1, terrain.height - 9)
        zones = {"a": [x, y, 8, 8], "b": [terrain.width - x - 8, y, 8, 8]}
        if all(terrain.ground_at((x + 4, y + 4)) not in (Ground.WALL, Ground.WATER) for x, y, _, _ in zones.values()):
            break
    points, count = {"points": 1} if aim == "points" or dice.random() < 0.5 else {}, max(figures // 3, 1)

    def goal(zone, home):
        details = {"escape": {"count": count}, "carry": {"to": home, "count": min(count, 4)}}.get(aim, {})
        return [{"hold" if aim == "points" else aim: zone, **details, **points}]

    return terms._replace(zones=zones, objectives=[goal("a", "west"), goal("b", "east")], turn_limit=20)


@cache
def _terrain(map_name):
    sides = [{"name": end, "zone": end, "squad": [{"name": "One"}]} for end in ("west", "east")]
    return validate(Document({"map": map_name, "side": sides}), QUICK, RULESETS).terrain


def fight(scenario, seed, players):
    """The Outcome between two doctrines, of which one may be "blind": the captain, with no objective in mind."""
    battle = RULESETS[scenario.ruleset].begin(scenario, seed)
    if "blind" not in players:
        battle.play_out(players)
    elif battle.compiled:
        _fight_compiled(battle, players)
    else:
        with ExitStack() as stack:
            module = f"game.rules.{scenario.ruleset.replace('-', '_')}.tactics.objectives.duties"
            stack.enter_context(mock.patch(module, lambda *given: _duties(players, *given)))
            battle.play_out(tuple("captain" if player == "blind" else player for player in players))
    return battle.outcome()


def _duties(players, scenario, side, units, turn, sheet, strength):
    return duties(scenario, side, units, turn, Scoresheet((), ()) if players[side] == "blind" else sheet, strength)


def _fight_compiled(battle, players):
    blind, doctrines = players.index("blind"), [DOCTRINES.index(p) if p != "blind" else NOBODY for p in players]
    battle.play_out(("captain", "captain"), 0)
    while not battle.outcome():
        twin, victory = battle.copy(), battle.copy().table.victory
        victory.clock[0].missions, columns(victory.armies)["score"] = False, 0
        twin.table = twin.table._replace(victory=victory._replace(goals=victory.goals[:0]))
        twin._run(*((_CAPTAIN, NOBODY) if blind == 0 else (NOBODY, _CAPTAIN)), 0)
        columns(battle.table.commands)[:], battle.table.waypoints[:] = twin.table.commands, twin.table.waypoints
        battle._run(*doctrines, 1)


def _score(scenario, seeds, side, own, other):
    players = (own, other) if side == 0 else (other, own)
    winners = [fight(scenario, seed, players).winner for seed in seeds]
    return statistics.fmean(0.5 if winner is None else float(winner == side) for winner in winners)


def _gained(scenario, seeds, side, defender):
    outcomes = [fight(scenario, seed, ("captain", defender) if side == 0 else (defender, "captain")) for seed in seeds]
    return statistics.fmean(each.winner == side and each.reason in ("objective", "points") for each in outcomes)


def _with_margin(values):
    return f"{statistics.fmean(values):6.1%} +-{1.96 * statistics.stdev(values) / math.sqrt(len(values)):4.1%}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ruleset", nargs="?", default="skirmish", choices=list(RULESETS))
    parser.add_argument("--draws", type=int, default=60)
    parser.add_argument("--battles", type=int, default=10, help="for each draw and side")
    parser.add_argument("--first", type=int, default=1000, help="the first draw; those below 1,000 were for tuning")
    parser.add_argument("--player", default="captain", choices=DOCTRINES)
    parser.add_argument("--quick", action="store_true")
    given = parser.parse_args()
    RULESETS[given.ruleset].prepare(wait=True)
    seeds = range(given.battles)
    print(f"{given.ruleset}: the {given.player}'s score and its denying, each with a 95% margin over the draws")
    for aim in ("points", *RULESETS[given.ruleset].errands):
        scores, denials = [], []
        for number in range(given.first, given.first + given.draws):
            if scenario := drawn(given.ruleset, aim, number, None, given.quick):
                scores.append(statistics.fmean(_score(scenario, seeds, side, given.player, "blind") for side in (0, 1)))
                alone = drawn(given.ruleset, aim, number, number % 2, given.quick)
                denials.append(
                    _gained(alone, seeds, number % 2, "blind") - _gained(alone, seeds, number % 2, given.player)
                )
        print(f"  {aim:8}{len(scores):4} draws  {_with_margin(scores)}  denying {_with_margin(denials)}", flush=True)


if __name__ == "__main__":
    main()
