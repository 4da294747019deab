"""Whether the captain plays for whatever wins, on drawn maps with drawn objectives.

    python -m tests.bench.objectives [RULESET] [--maps 300] [--battles 20] [--first 1000] [--keep FOLDER]

On each map, each side in turn is commanded by the captain and then left to stand still, always against a captain and
with the same seeds. A draw scores a half. The captain was tuned on maps below 1,000.

A battle between captains has stalled if it reaches the turn limit with no die rolled in its last five turns, although
the armies began where they could meet. Those in which the ground parts the survivors are counted, and also told apart.
"""

import argparse
import json
import math
import random
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import tomlkit

from game.core.faults import BadInput
from game.core.orders import DONE, Order
from game.files.scenario import load_scenario
from game.play.match import Match
from game.rules import RULESETS
from game.table.measuring import Disc, Ruler, walking
from game.table.pieces import NOBODY
from tests.bench.opponents import SETTINGS, _army_list, fight, listed_army, skirmish_army
from tests.soak.maps import tiled_map

CAPTAINS = "captain", "captain"
_WIDTHS = 40, 84
_TRIES = 20
_DOUBT = 0.05  # the chance that a captain who is never worse is called so on some map


def _squads(ruleset, dice, side):
    army = skirmish_army(dice) if ruleset == "skirmish" else listed_army(ruleset, dice.randrange(10**6))
    rules = RULESETS[ruleset]
    usual = {key.name: key.default for key in rules.squad_keys(rules.tables())}
    squads = []
    for nth, squad in enumerate(army[: dice.randint(2, 4)]):
        keys = {key: value for key, value in squad.keys.items() if value != usual[key]}
        squads.append({"name": f"{side} {'ABCD'[nth]}", "count": squad.count, **keys})
    return squads


def _objective(dice, own, enemy, far_end):
    kind, zone = dice.choice(("slay", "defeat", "reach", "hold")), dice.choice(("middle", "middle", "corner", far_end))
    if kind == "reach":
        return {kind: zone, "count": dice.randint(1, max(sum(squad["count"] for squad in own) * 2 // 3, 1))}
    return {kind: zone, "turns": dice.randint(2, 6)} if kind == "hold" else {kind: dice.choice(enemy)["name"]}


def drawn(ruleset, number, folder):
    """That map's scenario, whose files are written in the folder. At least one side has an objective."""
    dice, path = random.Random(f"objectives {ruleset} {number}"), folder / f"{ruleset}-{number}.toml"
    rulings = _army_list(ruleset).rulings if ruleset != "skirmish" else tomlkit.loads("\n".join(SETTINGS))
    for attempt in range(_TRIES):
        # A narrow maze may have no room for the armies.
        path.with_suffix(".tmj").write_text(json.dumps(tiled_map(number + 10**6 * attempt, _WIDTHS)))
        armies = {side: _squads(ruleset, dice, side) for side in ("West", "East")}
        counts = dice.choice(((1, 0), (0, 1), (1, 1), (1, 1), (2, 0), (1, 2)))
        sides = []
        for (name, enemy), count in zip((("West", "East"), ("East", "West")), counts, strict=True):
            goals = [_objective(dice, armies[name], armies[enemy], enemy.lower()) for _ in range(count)]
            sides.append({"name": name, "zone": name.lower(), "squad": armies[name], "objective": goals})
        data = {"ruleset": ruleset, "map": path.with_suffix(".tmj").name, "turn_limit": dice.choice((20, 30, 40))}
        data |= {"limit_winner": "East" if counts[0] else "West"} if 0 in counts and dice.random() < 0.5 else {}
        path.write_text(tomlkit.dumps(data | {"rulings": dict(rulings), "side": sides}))
        try:
            return load_scenario(path, RULESETS)
        except BadInput:
            continue
    raise AssertionError(f"map {number} has no legal scenario")


def _stands_still(battle):
    """It gives no order that it need not. What it must answer, such as a defence, the captain answers."""
    decision = battle.decision()
    if decision.kind in ("move", "interrupt"):
        return [Order("hold", decision.squad) if decision.kind == "move" else Order("wait")]
    return [Order(DONE)] if any(verb.name == DONE for verb in decision.verbs) else battle.advise("captain")


def _winner_with_one_still(scenario, seed, side):
    battle = RULESETS[scenario.ruleset].begin(scenario, seed)
    if battle.compiled:
        battle.play_out(CAPTAINS, 0)
        battle._run(*((NOBODY, 1) if side == 0 else (1, NOBODY)), scenario.turn_limit)
        return battle.outcome().winner
    match = Match(battle, (_stands_still, "captain") if side == 0 else ("captain", _stands_still))
    for _ in match.advance():
        pass
    return match.battle.outcome().winner


def _can_meet(scenario, seed=None):
    """Whether any base has a way to an enemy's, as the battle begins; or, given its seed, as it ends."""
    battle = RULESETS[scenario.ruleset].begin(scenario, seed or 0)
    if seed is not None:
        battle.play_out(CAPTAINS)
    ruler, view = Ruler(scenario), battle.view()
    leaders = {piece.squad: piece for piece in view.pieces if piece.status == "fighting"}.values()
    discs = [Disc((piece.x, piece.y), piece.radius, piece.side) for piece in leaders]
    return any(walking.can_meet(ruler, disc, enemy) for disc in discs for enemy in discs if disc.side != enemy.side)


def _score(winner, side):
    return 0.5 if winner is None else float(winner == side)


def _standard_errors(ours, theirs):
    """How far the second list's mean is above the first's."""
    spread = math.sqrt(2 * statistics.pvariance(ours + theirs) / len(ours))
    return (statistics.fmean(theirs) - statistics.fmean(ours)) / spread if spread else 0.0


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ruleset", nargs="?", default="skirmish", choices=list(RULESETS))
    parser.add_argument("--maps", type=int, default=300)
    parser.add_argument("--battles", type=int, default=20, help="for each map, side and player")
    parser.add_argument("--first", type=int, default=1000, help="the first map's number")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the scenarios")
    given = parser.parse_args()
    RULESETS[given.ruleset].prepare(wait=True)
    start, seeds = time.process_time(), range(given.battles)
    beyond_doubt = statistics.NormalDist().inv_cdf(1 - _DOUBT / (2 * given.maps))
    scores, worse, stalls, parted = defaultdict(list), [], {}, 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = given.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for number in range(given.first, given.first + given.maps):
            scenario = drawn(given.ruleset, number, folder)
            fought = [fight(scenario, seed, CAPTAINS) for seed in seeds]
            if (stalled := sum(stall for _, stall in fought)) and _can_meet(scenario):
                stalls[number] = stalled
                parted += sum(stall and not _can_meet(scenario, seed) for seed, (_, stall) in enumerate(fought))
            for side in range(2):
                led = [_score(result.outcome.winner, side) for result, _ in fought]
                still = [_score(_winner_with_one_still(scenario, seed, side), side) for seed in seeds]
                pair = statistics.fmean(led), statistics.fmean(still)
                tasks = {f"to {goal.kind}" for goal in scenario.sides[side].objectives}
                tasks |= {f"to deny {goal.kind}" for goal in scenario.sides[1 - side].objectives}
                for task in (*tasks, *["to last"] * (scenario.limit_winner == side), "all"):
                    scores[task].append(pair)
                if _standard_errors(led, still) > beyond_doubt:
                    worse.append(f"{number} {scenario.sides[side].name} ({pair[0]:.0%} against {pair[1]:.0%})")
    print(f"{given.ruleset}: the captain's score, that of standing still, and the captain's lead with its 95% margin")
    for task, pairs in sorted(scores.items()):
        led, still = map(statistics.fmean, zip(*pairs, strict=True))
        margin = 1.96 * statistics.pstdev(a - b for a, b in pairs) / math.sqrt(len(pairs))
        print(f"  {task:15}{len(pairs):4} sides {led:6.1%} {still:6.1%} {led - still:+7.1%} +-{margin:.1%}")
    print(f"Worse by over {beyond_doubt:.1f} standard errors, {len(worse)} of {2 * given.maps} sides:", *worse)
    print(f"Stalled, {sum(stalls.values()) / (given.maps * given.battles):.2%} of battles, by map: {stalls}")
    print(f"With no way between the survivors, {parted / (given.maps * given.battles):.2%} of battles")
    print(f"{time.process_time() - start:.0f} s of CPU")


if __name__ == "__main__":
    main()
