import json
import shutil

import pytest

from game.record.narration import narrate
from game.record.reading import read_record
from game.record.resuming import carry_on
from game.record.verifying import verify
from game.rules import RULESETS
from tests.record.keep import KEPT, watched

each_kept = pytest.mark.parametrize("path", sorted(KEPT.glob("*.battle")), ids=lambda path: path.stem)


@pytest.mark.parametrize("name", RULESETS)
def test_each_ruleset_has_a_kept_record_of_its_present_version(name):
    assert (KEPT / f"{name}-{RULESETS[name].version}.battle").exists(), "Run `python -m tests.record.keep`."


@pytest.mark.parametrize("name", RULESETS)
def test_a_change_to_a_ruleset_comes_with_a_new_version(name):
    verdict = verify(read_record(KEPT / f"{name}-{RULESETS[name].version}.battle"), RULESETS)
    assert not verdict.difference, f"{verdict.text}\nRaise its version, and run `python -m tests.record.keep`."


@each_kept
def test_a_kept_record_watches_as_it_did(path):
    record = read_record(path)
    assert watched(record) == json.loads(path.with_suffix(".json").read_text())
    told = "\n".join(narrate(record, rolls=True))
    assert all(event.text in told for turn in record.turns for event in record.turn(turn).events)


@each_kept
def test_a_kept_record_resumes_and_is_fought_to_its_end(path, tmp_path):
    record = read_record(shutil.copy(path, tmp_path))
    turn, start = record.table.turn, record.turn(record.table.turn).before
    recorder = carry_on(record, RULESETS, warn=print)
    match = recorder.match
    assert (match.players, match.battle.turn) == (("human", "captain"), turn)
    assert [piece.name for piece in match.battle.view().pieces][: len(start.pieces)] == [p.name for p in start.pieces]
    match.hand_over(0, "recruit")
    assert match.fight() == read_record(recorder.path).result
