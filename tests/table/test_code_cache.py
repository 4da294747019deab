"""Compiled rules are run only if they are whole, and were made from this source for this processor."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def python(folder, script, *arguments, **variables):
    environment = os.environ | {"INCHFIELD_CACHE": str(folder / "cache"), "PYTHONPATH": str(folder)} | variables
    command = [sys.executable, "-B", "-c", script, *arguments]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def tally(folder, *arguments, first="pass", **variables):
    return python(folder, f"{first}; import tally; tally.report()", *arguments, **variables)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A copy of the engine's packages, with a full cache."""
    folder = tmp_path_factory.mktemp("checkout")
    for package in ("core", "table"):
        shutil.copytree(ROOT / "game" / package, folder / "game" / package)
    shutil.copy(ROOT / "game/__init__.py", folder / "game")
    shutil.copy(Path(__file__).with_name("tally.py"), folder)
    assert tally(folder, "--wait") == {"cached": False, "compiled": True, "count": 42}
    return folder


def test_a_damaged_cache_is_not_run_and_is_compiled_afresh(checkout):
    (code,) = (checkout / "cache").rglob("*.nbc")
    whole = code.read_bytes()
    start = whole.index(b"\x7fELF") + 64 if b"\x7fELF" in whole else len(whole) // 2
    code.write_bytes(whole[:start] + bytes(4096) + whole[start + 4096 :])
    assert tally(checkout, "--wait") == {"cached": False, "compiled": True, "count": 42}
    assert tally(checkout) == {"cached": True, "compiled": True, "count": 42}


def test_a_cache_from_another_processor_is_not_taken_for_this_ones(checkout):
    other = "import llvmlite.binding as llvm; llvm.get_host_cpu_name = lambda: 'generic'"
    assert not tally(checkout, first=other)["cached"]
    assert not tally(checkout, NUMBA_CPU_NAME="generic")["cached"]


def test_a_constant_from_another_package_is_not_left_stale(checkout):
    path = checkout / "game/core/battle.py"
    source = path.read_text(encoding="utf-8")
    path.write_text(source + '\nDOCTRINES += ("veteran",)\n', encoding="utf-8")
    try:
        assert tally(checkout) == {"cached": False, "compiled": False, "count": 63}
    finally:
        path.write_text(source, encoding="utf-8")


def test_with_numba_switched_off_the_rules_run_as_plain_python(checkout):
    assert tally(checkout, "--wait", NUMBA_DISABLE_JIT="1") == {"cached": False, "compiled": False, "count": 42}


@pytest.mark.parametrize("name", ["skirmish", "barsoom"])
def test_the_key_covers_every_module_that_an_entry_point_loads(name):
    from game.table.compiler.code_cache import compiled_in

    files = "[module.__file__ for name, module in sys.modules.items() if name.startswith('game.')]"
    loaded = python(ROOT, f"import json, sys, game.rules.{name}.turn; print(json.dumps({files}))")
    covered = compiled_in(ROOT / "game/rules" / name / "turn.py")
    # The packages above a module are loaded with it, and they load `shipped` and `ruleset` for themselves.
    needed = {path for path in map(Path, loaded) if path.stem not in ("__init__", "shipped", "ruleset")}
    assert len(needed) > 20 and needed <= set(covered)
