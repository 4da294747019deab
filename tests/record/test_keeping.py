"""A battle is not lost to a full disk or another writer, and a record opens nothing on another machine."""

import errno
import os
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from threading import Thread

import pytest

import game
from game.core.faults import BadInput
from game.record.appending import Appender
from game.record.own_maps import found_map
from tests.files.drafts import write_map

SHARES = "//host/share/map.tmx", "\\\\host\\share\\map.tmx", "/net/host/map.tmx"


@pytest.mark.parametrize("moment", [(Path, "mkdir"), (Appender, "_append")], ids=["opening", "writing"])
def test_a_writer_that_cuts_in_on_another_never_shares_its_file(tmp_path, monkeypatch, moment):
    lines, usual = (b"first\n", b"second\n"), getattr(*moment)
    first, second = (Appender(tmp_path / "same.battle", [line], print, None) for line in lines)
    rival = Thread(target=second.flush)

    def cut_in(*arguments, **options):
        if rival.ident is None:
            rival.start()
            rival.join(0.2)
        return usual(*arguments, **options)

    monkeypatch.setattr(*moment, cut_in)
    first.flush()
    rival.join()
    assert (first.path.read_bytes(), second.path.read_bytes()) == lines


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


def test_each_turn_is_on_the_disk_itself_as_it_ends(tmp_path, monkeypatch):
    path, synced = tmp_path / "a.battle", set()
    monkeypatch.setattr(os, "fsync", lambda file: synced.add(os.fstat(file).st_size))
    game.fight("toll", seed=1, settings={"turn_limit": 3}, record=path)
    lines = path.read_bytes().splitlines(keepends=True)
    ends = [size for line, size in zip(lines, accumulate(map(len, lines)), strict=True) if b'"checkpoint"' in line]
    assert len(ends) >= 3 and {*ends, path.stat().st_size} <= synced


@pytest.mark.parametrize(
    "link",
    [
        '<tileset firstgid="900" source="{}"/>',
        '<imagelayer><image source="{}"/></imagelayer>',
        '<objectgroup><object id="1" template="{}"/></objectgroup>',
    ],
)
def test_nothing_that_a_map_names_on_another_machine_is_opened(tmp_path, link):
    write_map(tmp_path, link.format(SHARES[0]))
    (tmp_path / "s.toml").write_text("map = 'map.tmx'\n")
    with pytest.raises(BadInput, match="not on this machine's own disks"):
        game.load_scenario(tmp_path / "s.toml")


@pytest.mark.parametrize("name", SHARES)
def test_a_map_on_another_machine_is_not_opened(tmp_path, name):
    if name.startswith("/net") and os.name == "nt":
        pytest.skip("only Unix mounts a host there")
    assert found_map(replace(game.load_scenario("lesson"), map=name), tmp_path) == ""
    (tmp_path / "s.toml").write_text(f"map = '{name}'\n")
    with pytest.raises(BadInput, match="not on this machine's own disks"):
        game.load_scenario(tmp_path / "s.toml")
