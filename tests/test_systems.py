"""What Windows and macOS do otherwise than Linux, played here so that it is tested on any system."""

import errno
import io
import os
import random
import re
import subprocess
import sys
import tomllib
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import Mock

import platformdirs
import pytest
from packaging.requirements import Requirement
from platformdirs.macos import MacOS

import game
from game.cli import main
from game.core import folders
from game.rules import RULESETS
from game.table.compiler.engine import Engine
from tests.killing import killed
from tests.manual.pages import PAGES, examples, text

SHORT = {"seed": 1, "jobs": 1, "settings": {"turn_limit": 1}}


def allowed(name, version, **machine):
    """Whether pyproject.toml asks for that package on such a machine, and takes that version."""
    every = map(Requirement, tomllib.loads(text("pyproject.toml"))["project"]["dependencies"])
    asked = [each for each in every if each.name == name and (not each.marker or each.marker.evaluate(machine))]
    return bool(asked) and all(version in each.specifier for each in asked)


def test_only_an_intel_mac_is_held_to_the_last_numba_with_a_wheel_for_it():
    intel, arm = ({"sys_platform": "darwin", "platform_machine": chip} for chip in ("x86_64", "arm64"))
    assert allowed("numba", "0.62.1", **intel) and not allowed("numba", "0.63.0", **intel)
    assert allowed("numba", "0.63.0", **arm)


def test_workers_can_be_ended_with_no_pgrep_since_psutil_is_installed():
    assert allowed("psutil", "7.0")


def test_the_readmes_powershell_is_its_sh_without_what_powershell_5_lacks():
    (powershell,), sh = examples("README.md", "powershell"), "".join(examples("README.md", "sh")[:2])
    for posix, windows in ((" && ", "; "), ("python3", "py"), (".venv/bin/", ".venv\\Scripts\\")):
        sh = sh.replace(posix, windows)
    assert powershell.split() == sh.split()


def test_no_page_starts_a_scheduler_that_listens_to_every_network():
    lines = [line for page in PAGES for line in re.findall(r"dask scheduler.*", text(page))]
    assert lines and all(line.startswith("dask scheduler --host ") for line in lines)


@pytest.mark.parametrize("used", ["Library/Application Support", "xdg"])
def test_a_macs_saves_are_found_whichever_platformdirs_put_them_there(used, tmp_path, monkeypatch):
    monkeypatch.delenv("INCHFIELD_HOME")
    for name, folder in (("HOME", tmp_path), ("USERPROFILE", tmp_path), ("XDG_DATA_HOME", tmp_path / "xdg")):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(MacOS, "user_data_dir", str(tmp_path / "xdg" / "inchfield"))
    monkeypatch.setattr(platformdirs, "PlatformDirs", MacOS)
    (saves := tmp_path / used / "inchfield").mkdir(parents=True)
    assert folders.home() == saves


@pytest.fixture
def forbid(monkeypatch):
    """Makes a file, or all that is in a folder, unwritable as Windows does: `os.access` knows nothing of it."""
    places, real_open, real_replace = [], io.open, os.replace

    def check(path):
        if isinstance(path, str | Path) and any(Path(path).is_relative_to(place) for place in places):
            raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(
        io,
        "open",
        lambda path, mode="r", *a, **k: (mode.strip("rbt") and check(path)) or real_open(path, mode, *a, **k),
    )
    monkeypatch.setattr(os, "replace", lambda old, new: check(new) or real_replace(old, new))
    return places.append


def test_a_sheet_that_is_open_in_excel_is_found_at_once_or_its_rows_are_kept(forbid, tmp_path):
    game.simulate("toll", 1, csv=(sheet := tmp_path / "rows.csv"), **SHORT)
    before = sheet.read_bytes()
    with pytest.raises(game.BadInput, match=r"close it there.*rows-2\.csv"):
        game.simulate("toll", 3, csv=sheet, progress=lambda *_: forbid(sheet), **SHORT)
    assert (sheet.read_bytes(), len((tmp_path / "rows-2.csv").read_text().splitlines())) == (before, 4)
    with pytest.raises(game.BadInput, match="close it there"):
        game.simulate("toll", 3, csv=sheet, progress=lambda *_: pytest.fail("it began"), **SHORT)


def test_a_protected_folder_is_refused_before_any_battle(forbid, tmp_path):
    forbid(tmp_path)
    with pytest.raises(game.BadInput, match="Permission denied"):
        game.simulate("toll", 1, csv=tmp_path / "rows.csv", progress=lambda *_: pytest.fail("it began"), **SHORT)


def test_a_missing_drive_is_refused(tmp_path, monkeypatch):
    sheet, exists = tmp_path / "rows.csv", Path.exists
    monkeypatch.setattr(Path, "exists", lambda path: path not in sheet.parents and exists(path))
    with pytest.raises(game.BadInput, match="no such drive"):
        game.simulate("toll", 1, csv=sheet, **SHORT)


def test_a_closed_pipe_is_no_failure_though_windows_calls_it_an_invalid_argument(capsys):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with redirect_stdout(Closed()), pytest.raises(SystemExit, match="141"):
        main(["list"])
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("system", "quoted"), [("win32", '"Mad Hob.count=2"'), ("linux", "'Mad Hob.count=2'")])
def test_a_suggested_command_is_quoted_for_the_systems_own_shell(system, quoted, monkeypatch):
    how = SHORT | {"settings": {"turn_limit": 1, "Mad Hob.count": 2}}
    with monkeypatch.context() as patch:
        found = game.simulate(
            "toll", 1, progress=lambda done, _: done and patch.setattr(sys, "platform", system), **how
        )
    assert found["typical"]["watch"].endswith(f"--set {quoted}")


def test_workers_end_with_a_killed_parent_though_getppid_never_changes():
    script = """
import os, game

def player(battle, parent=os.getpid()):
    os.getppid = lambda: parent
    return battle.advise("recruit")

game.simulate("toll", 10**6, jobs=2, players=(player, player), progress=lambda done, _: done and tell(done))
"""
    assert killed(script, dice=random.Random(1), steps=2)


def test_the_background_compiler_has_no_console_to_be_closed_with(tmp_path, monkeypatch):
    engine = Engine(type(RULESETS["barsoom"]).prepare, "game.rules.barsoom.ruleset")
    monkeypatch.setenv("INCHFIELD_COMPILE", "background")
    monkeypatch.setenv("INCHFIELD_CACHE", str(tmp_path))
    monkeypatch.setattr(subprocess, "CREATE_NO_WINDOW", no_window := 0x08000000, raising=False)
    monkeypatch.setattr(subprocess, "Popen", started := Mock())
    assert not engine.prepare(wait=False)
    assert started.call_args.kwargs["creationflags"] & no_window and started.call_args.kwargs["start_new_session"]
