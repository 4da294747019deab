"""What records promise, under each of the real rulesets."""

import json
import random

import pytest

from game.play.match import Match
from game.record.reading import read_record
from game.record.resuming import branch, carry_on
from game.record.verifying import verify
from game.record.writing import Recorder
from game.rules import RULESETS
from tests.record.brawl import unexpected
from tests.record.damage import fuzz_file, fuzz_state
from tests.record.keep import small_scenario


@pytest.fixture(scope="module", params=RULESETS)
def record(request, tmp_path_factory):
    scenario = small_scenario(request.param)
    match = Match(RULESETS[request.param].begin(scenario, 5), ("recruit", "recruit"))
    recorder = Recorder(match, tmp_path_factory.mktemp("rulesets") / "a.battle", 5, RULESETS, unexpected)
    match.fight()
    return read_record(recorder.path)


def test_it_verifies(record):
    assert verify(record, RULESETS).difference is None


def test_cut_at_any_byte_it_resumes_to_the_very_same_file(record, tmp_path):
    whole, path = b"".join(record.lines), tmp_path / "cut.battle"
    dice = random.Random(1)
    for size in (dice.randrange(len(record.lines[0]), len(whole) - 1) for _ in range(2)):
        path.write_bytes(whole[:size])
        carry_on(read_record(path), RULESETS, warn=unexpected).match.fight()
        assert path.read_bytes() == whole, size


def test_a_branch_starts_from_the_table_that_was_watched(record, tmp_path):
    for turn in record.turns[1::2]:
        match = branch(record, turn, RULESETS, tmp_path / f"{turn}.battle", unexpected).match
        assert match.battle.view() == record.turn(turn).before


def test_a_damaged_state_is_refused_or_can_be_played_on(record):
    state = record.before_turn(record.turns[-1]).last_checkpoint()[1].state
    ruleset = RULESETS[record.scenario.ruleset]
    assert fuzz_state(ruleset, record.scenario, json.loads(json.dumps(state)), random.Random(2), 40) == []


def test_a_damaged_file_gives_only_clear_refusals(record, tmp_path):
    early = b"".join(record.before_turn(3).lines)
    tally, _ = fuzz_file(early, tmp_path / "b.battle", RULESETS, random.Random(3), 20)
    assert min(tally["refused"], tally["opened"]) > 0
