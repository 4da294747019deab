"""How long a seek takes in a record of 200 figures and 40 turns, and its size.

`python -m tests.bench.seek [RECORD]`; without a record it fights one.
"""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import pygame

from game.files.scenario import load_scenario
from game.play.match import Match
from game.record.reading import read_record
from game.record.writing import Recorder
from game.rules import RULESETS
from game.ui.loop import Loop
from game.ui.replay.viewer import ReplayScreen

TURNS, SEEKS = 40, 200
# Squads come on one after another, so that there is fighting in every turn to the last.
SQUAD = """
[[side.squad]]
name = "Band {number}"
count = 10
at = [{x}, {y}]
arrives = {arrives}
armour = "{armour}"
{arms}
"""
ARMS = ('weapon = "spear"', 'shield = "standard"', 'bow = "longbow"')


def scenario_text():
    text = f'format = 1\ntitle = "Seek"\nruleset = "skirmish"\nmap = "plain.tmx"\nturn_limit = {TURNS}\n'
    for side, x in (("West", 14), ("East", 58)):
        text += f'[[side]]\nname = "{side}"\n'
        for n in range(10):
            arrives, armour = max(0, TURNS * (n - 2) // 7), ("heavy", "medium")[n % 2]
            text += SQUAD.format(
                number=n + 1, x=x, y=14 + 9 * (n % 3), arrives=arrives, armour=armour, arms=ARMS[n % 3]
            )
    return text


def long_battle(folder):
    (folder / "seek.toml").write_text(scenario_text())
    scenario = load_scenario(folder / "seek.toml", RULESETS)
    RULESETS["skirmish"].prepare(wait=True)
    match = Match(RULESETS["skirmish"].begin(scenario, 1), ("recruit", "recruit"))
    recorder = Recorder(match, folder / "seek.battle", 1, RULESETS)
    assert match.fight().outcome.turns == TURNS
    return recorder.path


def milliseconds(work):
    """By the clock, and of the processor's time, which other programs do not stretch."""
    clock, processor = time.perf_counter(), time.process_time()
    work()
    return 1000 * (time.perf_counter() - clock), 1000 * (time.process_time() - processor)


def measure(path):
    record = read_record(path)
    events = sum(len(record.turn(turn).events) for turn in record.turns)
    print(f"{record.scenario.figures} figures, {record.turns[-1]} turns, {events:,} events")
    clock, processor = milliseconds(lambda: read_record(path))
    print(f"{path.stat().st_size / 1e6:.2f} MB, read and checked in {clock:.0f} ms ({processor:.0f} ms of CPU)")
    app = Loop(pygame.Surface((1920, 1080), depth=32), RULESETS)
    viewer, dice = ReplayScreen(app, record, 0), random.Random(1)
    app.push(viewer)
    app.frame(0)

    def seek():
        viewer.head.scrub(dice.random())
        app.resize(app.canvas.surface)
        assert app.frame(0)

    print(f"{SEEKS} seeks to random moments, each drawn at 1920x1080:")
    for name, times in zip(
        ("clock", "CPU"), zip(*(milliseconds(seek) for _ in range(SEEKS)), strict=True), strict=True
    ):
        print(f"  {name}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")
    app.worker.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(sys.argv[1]) if sys.argv[1:] else long_battle(Path(scratch)))
