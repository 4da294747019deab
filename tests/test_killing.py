"""A battle and a study are killed at random moments, and their files cut at random bytes. At most a step is lost."""

import random

import pytest

import game
from game.lab import fixture
from game.lab.study import journal_folder
from game.record.reading import read_record
from tests.files import commands
from tests.killing import cuts, killed

shell = commands.shell

BATTLE = """
import sys, time
from pathlib import Path
from game.files.scenario import load_scenario
from game.play.match import Match
from game.record.writing import Recorder
from game.rules import RULESETS

scenario, steps = load_scenario(sys.argv[1], RULESETS), []
match = Match(RULESETS[scenario.ruleset].begin(scenario, 1), ("recruit", "recruit"))
Recorder(match, Path("a.battle"), 1, RULESETS)
match.watchers += [steps.append, lambda step: tell(len(steps))]
match.fight()
time.sleep(60)
"""
STUDY = """
import sys, game
game.simulate("toll", 10**6, seed=1, jobs=int(sys.argv[1]), players=("recruit", "recruit"), settings={"turn_limit": 1},
              progress=lambda done, planned: done and tell(done))
"""


@pytest.mark.parametrize("scenario", ["lesson", "toll"])
def test_a_battle_loses_only_the_step_in_hand(shell, tmp_path, monkeypatch, scenario):
    monkeypatch.setenv("INCHFIELD_COMPILE", "never")
    dice, path = random.Random(scenario), tmp_path / "a.battle"
    unbroken = shell.json("fight", scenario, "--players", "recruit,recruit", "--seed", 1, "--record", "whole.battle")
    whole = (tmp_path / "whole.battle").read_bytes()
    ends = [at for at, byte in enumerate(whole) if byte == ord("\n")]

    def steps_kept():
        kept = len(read_record(path).lines) - 1
        assert shell.json("fight", path) == unbroken and path.read_bytes() == whole
        return kept

    for _ in range(2):
        path.unlink(missing_ok=True)
        taken = killed(BATTLE, scenario, dice=dice, steps=len(ends) - 2)
        assert steps_kept() >= taken
    for size in cuts(path, dice, 3, least=ends[0]):
        assert steps_kept() == sum(end <= size for end in ends[1:])


def stopped(enough, seen=lambda done: None):
    """The study of `STUDY`, stopped by Ctrl-C when it has done enough."""

    def progress(done, planned):
        seen(done)
        if done >= enough:
            raise KeyboardInterrupt

    how = {"players": ("recruit", "recruit"), "settings": {"turn_limit": 1}, "rows": True}
    with pytest.raises(game.Interrupted) as raised:
        game.simulate("toll", 10**6, seed=1, jobs=1, progress=progress, **how)
    return raised.value.findings["rows"]


@pytest.fixture
def fought(monkeypatch):
    """The number of each battle that this process fights."""
    numbers, fight = [], fixture.Fixture.__call__
    monkeypatch.setattr(fixture.Fixture, "__call__", lambda self, some: numbers.extend(some) or fight(self, some))
    return numbers


def test_a_killed_study_keeps_every_battle_that_it_had_counted_and_its_workers_end(fought):
    dice = random.Random(1)
    for jobs in (1, 2):
        for journal in journal_folder().glob("*.journal"):
            journal.unlink()
        fought.clear()
        done = killed(STUDY, jobs, dice=dice, steps=4)
        rows = stopped(done)
        assert len(rows) >= done and fought == []
    next(journal_folder().glob("*.journal")).unlink()
    assert stopped(len(rows))[: len(rows)] == rows and fought[0] == 0


def test_a_journal_cut_at_any_byte_loses_only_the_battles_that_were_written_last(fought):
    done_by_size = {0: 0}

    def measure(done):
        done_by_size.update({path.stat().st_size: done for path in journal_folder().glob("*.journal")})

    rows = stopped(30, measure)
    (journal,) = journal_folder().glob("*.journal")
    for size in cuts(journal, random.Random(1), 5):
        fought.clear()
        assert stopped(len(rows))[: len(rows)] == rows
        assert fought[0] == max(done for end, done in done_by_size.items() if end <= size)
