import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from game.core.faults import BadInput
from game.core.orders import DONE, Order
from game.record.reading import read_record
from game.record.resuming import carry_on
from game.record.verifying import verify
from tests.record.brawl import RULES, fought, recorded, scenario, unexpected


def test_a_record_shows_every_turn_as_it_was_played(tmp_path):
    recorder = recorded(tmp_path / "a.battle")
    match, views, texts = recorder.match, {}, {}

    def watch(step):
        views[step.turn] = match.battle.view()
        texts.setdefault(step.turn, []).extend(event.text for event in step.events)

    match.watchers.append(watch)
    result = match.fight()
    for record in (read_record(recorder.path), recorder.record):
        assert record.result == result
        assert record.turns == list(range(result.outcome.turns + 1))
        for number in reversed(record.turns):
            assert record.turn(number).after == views[number]
            assert [event.text for event in record.turn(number).events] == texts[number]


def test_the_scenario_comes_back_whole(tmp_path):
    fought(tmp_path / "a.battle", needs=4)
    back, given = read_record(tmp_path / "a.battle").scenario, scenario(needs=4)
    assert vars(back) | {"terrain": 0} == vars(given) | {"terrain": 0}
    for name in ("ground", "elevation"):
        assert np.array_equal(getattr(back.terrain, name), getattr(given.terrain, name))
        assert getattr(back.terrain, name).dtype == getattr(given.terrain, name).dtype
    assert back.terrain.zones == given.terrain.zones


def test_each_step_is_on_disk_before_the_next(tmp_path):
    recorder = recorded(tmp_path / "a.battle", ("human", "human"))
    for lines in range(1, 5):
        assert recorder.path.read_bytes().count(b"\n") == lines
        recorder.match.order(Order(DONE))


def test_a_step_holds_only_what_changed(tmp_path):
    recorder = recorded(tmp_path / "a.battle", ("human", "human"))
    recorder.match.order(Order("place", path=((2.0, 4.0),)))
    assert json.loads(recorder.path.read_text().splitlines()[1]) == {
        "turn": 0,
        "side": 0,
        "orders": [{"verb": "place", "path": [[2.0, 4.0]]}],
        "change": {"pieces": [{"id": 0, "x": 2.0}]},
    }


def test_an_umpires_edit_is_marked_and_one_taken_back_is_not_watched(tmp_path):
    recorder = recorded(tmp_path / "a.battle", ("human", "human"))
    match = recorder.match
    match.order(Order(DONE))
    match.order(Order(DONE))
    assert not recorder.record.umpired
    match.order(Order("umpire-remove", pieces=(4,)))
    assert read_record(recorder.path).turn(1).after.fighters(1) == 2
    match.undo()
    record = read_record(recorder.path)
    assert record.umpired
    assert record.turn(1).events == ()
    assert record.turn(1).after.fighters(1) == 3


def test_a_taken_name_is_never_written_over(tmp_path):
    path, warnings = tmp_path / "a.battle", []
    path.write_text("my notes")
    result = fought(path, warn=warnings.append)
    assert path.read_text() == "my notes"
    assert read_record(tmp_path / "a-2.battle").result == result
    assert len(warnings) == 1


def test_two_games_that_continue_one_record_do_not_mix(tmp_path):
    path, warnings = tmp_path / "a.battle", []
    recorded(path, ("human", "recruit"))
    first, second = (carry_on(read_record(path), RULES, warn=warnings.append) for _ in range(2))
    first.match.order(Order("place", path=((1.0, 1.0),)))
    second.match.order(Order("place", path=((9.0, 9.0),)))
    assert [read_record(r.path).table.pieces[0].x for r in (first, second)] == [1, 9]
    assert first.path == path
    assert len(warnings) == 1


def test_a_record_deleted_during_play_is_written_again(tmp_path):
    recorder = recorded(tmp_path / "a.battle")
    recorder.path.unlink()
    assert recorder.match.fight() == read_record(recorder.path).result


def test_a_folder_that_cannot_be_written_warns_once_and_play_goes_on(tmp_path):
    (tmp_path / "file").write_text("")
    warnings = []
    recorder = recorded(tmp_path / "file" / "a.battle", warn=warnings.append)
    result = recorder.match.fight()
    assert len(warnings) == 1
    assert "a.battle cannot be written" in warnings[0] == recorder.trouble
    recorder.save_as(tmp_path / "rescued.battle")
    assert read_record(tmp_path / "rescued.battle").result == result


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="needs a user whom permissions bind")
def test_a_read_only_folder_warns_and_play_goes_on(tmp_path):
    (tmp_path / "locked").mkdir(mode=0o500)
    warnings = []
    assert fought(tmp_path / "locked" / "a.battle", warn=warnings.append) == fought(tmp_path / "b.battle")
    assert len(warnings) == 1


FILLS_UP = """
import resource, sys
from pathlib import Path
from tests.record.brawl import recorded
recorder = recorded(Path(sys.argv[1]), ("recruit", "human"), warn=print)
unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (recorder.path.stat().st_size + 20, unlimited[1]))
recorder.match.advance()
recorder.match.hand_over(1, "captain")
resource.setrlimit(resource.RLIMIT_FSIZE, unlimited)
recorder.match.fight()
"""


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_disk_that_fills_in_mid_line_and_is_freed_loses_nothing(tmp_path):
    command = [sys.executable, "-B", "-c", FILLS_UP, tmp_path / "a.battle"]
    run = subprocess.run(command, capture_output=True, text=True, check=True, cwd=Path(__file__).parents[2])
    full, freed = run.stdout.splitlines()
    assert "cannot be written" in full
    assert "can be written again" in freed
    record = read_record(tmp_path / "a.battle")
    assert record.result
    assert not verify(record, RULES).difference


def test_save_as_asks_before_replacing_and_the_autosave_goes_on(tmp_path):
    recorder, copy = recorded(tmp_path / "a.battle"), tmp_path / "mine.battle"
    copy.write_text("older")
    with pytest.raises(BadInput, match="already a file"):
        recorder.save_as(copy)
    assert copy.read_text() == "older"
    recorder.save_as(copy, overwrite=True)
    result = recorder.match.fight()
    assert read_record(recorder.path).result == result
    assert carry_on(read_record(copy), RULES, warn=unexpected).match.fight() == result
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.battle", "mine.battle"]
