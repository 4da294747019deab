import os
import stat

import pytest

from game.core.faults import BadInput
from game.files.storage.output import whole_file


def test_the_new_bytes_reach_the_disk_before_the_old_file_goes_and_its_permissions_stay(tmp_path, monkeypatch):
    path, synced = tmp_path / "mine.toml", []
    path.write_bytes(b"old")
    path.chmod(0o600)
    mode = 0o666 if os.name == "nt" else 0o600  # Windows keeps only whether it may be written
    monkeypatch.setattr(os, "fsync", lambda file: synced.append((os.fstat(file).st_size, path.read_bytes())))
    with whole_file(path) as file:
        file.write(b"newer")
    assert (synced[:1], path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == ([(5, b"old")], b"newer", mode)


def test_a_disk_that_fails_at_the_last_moment_costs_nothing(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "mine.toml"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match="No space left"), whole_file(path) as file:
        file.write(b"newer")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")
