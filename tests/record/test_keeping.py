"""A battle is not lost to a full disk or another writer, and a record opens nothing on another machine."""

import errno
from dataclasses import replace
from pathlib import Path

import pytest

import game
from game.core.faults import BadInput
from game.record.appending import Appender
from game.record.own_maps import found_map

SHARES = "//host/share/map.tmx", "\\\\host\\share\\map.tmx", "/net/host/map.tmx"


def test_the_first_of_two_writers_keeps_a_new_name(tmp_path):
    path, warnings = tmp_path / "same.battle", []
    first, second = (Appender(path, [line], warnings.append, None) for line in (b"first\n", b"second\n"))
    first.flush(), second.flush()
    assert (first.path, path.read_bytes(), second.path.read_bytes()) == (path, b"first\n", b"second\n")
    assert len(warnings) == 1


def test_a_battle_that_cannot_be_recorded_where_it_was_asked_is_kept_in_the_data_folder(tmp_path, home, monkeypatch):
    append = Appender._append

    def full(tape, file):
        if tape.path.name == "asked.battle":
            raise OSError(errno.ENOSPC, "No space left on device")
        append(tape, file)

    monkeypatch.setattr(Appender, "_append", full)
    with pytest.warns(UserWarning):
        answer = game.fight("tusks-at-sundown", seed=1, record=tmp_path / "asked.battle")
    assert answer["recorded"] is False and home in Path(answer["kept_in"]).parents
    assert game.replay(answer["kept_in"])["outcome"]["digest"] == answer["digest"]


@pytest.mark.parametrize("name", SHARES)
def test_a_map_on_another_machine_is_not_opened(tmp_path, name):
    assert found_map(replace(game.load_scenario("lesson"), map=name), tmp_path) == ""
    (tmp_path / "s.toml").write_text(f"map = '{name}'\n")
    with pytest.raises(BadInput, match="not on this machine's own disks"):
        game.load_scenario(tmp_path / "s.toml")
