"""A record that is passed on tells nothing of the machine that made it, and still finds its map."""

import shutil
from pathlib import Path

import pytest

import game
from game.record.reading import read_record
from tests.files.drafts import filled, write_map

SIDES = "".join(f'[[side]]\nname = "{name}"\n[[side.squad]]\nname = "{name}s"\n' for name in "AB")


@pytest.fixture
def record(tmp_path):
    folder = tmp_path / "a-private-name"
    folder.mkdir()
    write_map(folder, filled(1), "green.tmx")
    (folder / "b.toml").write_text(f'ruleset = "maiden-saga"\nmap = "green.tmx"\nturn_limit = 1\n{SIDES}')
    game.fight(folder / "b.toml", seed=1, record=tmp_path / "r.battle")
    return tmp_path / "r.battle"


def test_it_holds_no_folder_and_finds_the_map_on_this_machine(record, tmp_path):
    assert not [name for name in ("a-private-name", tmp_path.name) if name in record.read_text(encoding="utf-8")]
    assert Path(read_record(record).scenario.map) == tmp_path / "a-private-name" / "green.tmx"


def test_another_machine_finds_the_map_beside_it(record, tmp_path, monkeypatch):
    monkeypatch.setenv("INCHFIELD_HOME", str(tmp_path / "a-friends-folder"))
    sent = shutil.copytree(tmp_path / "a-private-name", tmp_path / "sent")
    assert Path(read_record(shutil.copy(record, sent)).scenario.map) == sent / "green.tmx"
