"""Adds a kept record for each ruleset, or version of one, that has none: `python -m tests.record.keep`.

A kept record is a person's game, left in the middle of a turn. Beside it is what watching it showed when it was made.
Neither is ever written again once it has been released.
"""

import json
from dataclasses import replace
from pathlib import Path

from game.core.terrain import Terrain
from game.files.catalogue import catalogue
from game.files.scenario import load_scenario
from game.play.match import Match
from game.record.reading import read_record
from game.record.writing import Recorder
from game.rules import RULESETS

KEPT = Path(__file__).with_name("kept")


def small_scenario(ruleset, turns=5):
    """One of a ruleset's shipped scenarios, thinned and shortened so that it is quick even uncompiled."""
    entries = [entry for entry in catalogue() if entry.shipped and entry.ruleset == ruleset]
    scenario = load_scenario(min(entries, key=lambda entry: (entry.figures < 7, entry.figures)).name, RULESETS)
    return thinned(scenario, turns, squads=3)


def varied_scenario(ruleset):
    """The same, of the one with the most kinds of fighter for its size, so that a save has every kind of state."""

    def variety(scenario):
        kinds = {(key, value) for _, squad in scenario.squads() for key, value in squad.keys.items()}
        return len(kinds) if scenario.figures < 100 else 0

    names = [entry.name for entry in catalogue() if entry.shipped and entry.ruleset == ruleset]
    return thinned(max((load_scenario(name, RULESETS) for name in names), key=variety), turns=10, squads=5)


def thinned(scenario, turns, squads):
    sides = tuple(
        replace(
            side,
            squads=tuple(replace(s, count=min(s.count, 2), ranks=None) for s in side.squads[:squads]),
            objectives=(),
        )
        for side in scenario.sides
    )
    if RULESETS[scenario.ruleset].compiled:
        # Finding routes round a map's obstacles is what takes uncompiled rules longest.
        land = scenario.terrain
        scenario = replace(scenario, terrain=Terrain(land.width, land.height, zones=land.zones), map="")
    return replace(scenario, sides=sides, turn_limit=turns)


def watched(record):
    """What a record shows, in terms that no later wording or format may change.

    Each row runs from one turn's first decision to the next turn's, so it has the events that open the next.
    """
    rows = []
    for turn, following in ((record.turn(number), record.turn(number + 1)) for number in record.turns):
        moments = [*(m for m in turn.moments if not m.opens), *(m for m in following.moments if m.opens)]
        events, table = [event for moment in moments for event in moment.events], following.before
        if events or not turn.moments:
            rows.append(
                {
                    "turn": turn.number,
                    "events": len(events),
                    "pips": sum(sum(event.dice) for event in events),
                    "fighters": [table.fighters(0), table.fighters(1)],
                    "x and y": round(sum(piece.x + 2 * piece.y for piece in table.pieces), 6),
                }
            )
    return rows


def play_until_first_blood(match):
    """Give the computer's orders one at a time, and stop part way through a turn after the first loss."""
    bled = None
    while match.battle.decision():
        for order in match.battle.advise("captain"):
            step = match.order(order)
            if match.can_undo and step.turn == 1:
                match.undo()
                match.redo()
            if bled is None and any(event.losses for event in step.events):
                bled = step.turn
            if bled is not None and step.turn > bled and match.battle.turn == step.turn:
                return


def keep(name, path):
    ruleset = RULESETS[name]
    scenario = varied_scenario(name)
    for seed in range(1, 20):
        path.unlink(missing_ok=True)
        match = Match(ruleset.begin(scenario, seed), ("human", "captain"))
        Recorder(match, path, seed, RULESETS)
        play_until_first_blood(match)
        if match.battle.decision():
            lines = ",\n".join(map(json.dumps, watched(read_record(path))))
            path.with_suffix(".json").write_text(f"[\n{lines}\n]\n")
            return
    raise RuntimeError(f"Every battle of {scenario.title} ended with its first loss.")


if __name__ == "__main__":
    for name, ruleset in RULESETS.items():
        path = KEPT / f"{name}-{ruleset.version}.battle"
        if not path.exists():
            keep(name, path)
            print(f"{path}: {path.stat().st_size:,} bytes")
