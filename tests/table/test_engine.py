"""A seed gives one battle however it is run."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from game.rules import RULESETS

COMPILED = [name for name in RULESETS if RULESETS[name].compiled]


@cache
def run(compiling, hash_seed, *names):
    return printed("digests", names, os.environ | {"INCHFIELD_COMPILE": compiling, "PYTHONHASHSEED": str(hash_seed)})


def printed(module, names, environment):
    command = [sys.executable, "-m", f"tests.table.{module}", *names]
    done = subprocess.run(command, env=environment, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_another_hash_seed_gives_the_same_digests():
    first = run("never", 1, *RULESETS)
    assert first == run("never", 2, *RULESETS)
    assert all(len(set(digests)) == len(digests) > 1 for digests in first["digests"].values())


@pytest.mark.parametrize("name", COMPILED)
def test_compiled_and_uncompiled_rules_give_the_same_digests(name):
    plain, compiled = run("never", 1, *RULESETS), run("on-demand", 3, name)
    assert (plain["compiled"], compiled["compiled"]) == ([], [name])
    assert compiled["digests"][name] == plain["digests"][name]


@pytest.mark.parametrize("name", COMPILED)
def test_the_machine_code_that_users_run_fights_as_plain_python_does(name):
    """Every other test compiles with bounds checks, under which other code is emitted."""
    users = {variable: value for variable, value in os.environ.items() if variable != "NUMBA_BOUNDSCHECK"}
    plain, shipped = (printed("traces", [name], users | {"INCHFIELD_COMPILE": how}) for how in ("never", "on-demand"))
    assert (plain["compiled"], shipped["compiled"], shipped["checked"]) == (False, True, False)
    for title, turns in plain["battles"].items():
        assert shipped["battles"][title] == turns, title
