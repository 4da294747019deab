"""A seed gives one battle however it is run."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from game.rules import RULESETS


@cache
def run(compiling, hash_seed, *names):
    environment = os.environ | {"INCHFIELD_COMPILE": compiling, "PYTHONHASHSEED": str(hash_seed)}
    command = [sys.executable, "-m", "tests.table.digests", *names]
    done = subprocess.run(command, env=environment, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_another_hash_seed_gives_the_same_digests():
    first = run("never", 1, *RULESETS)
    assert first == run("never", 2, *RULESETS)
    assert all(len(set(digests)) == len(digests) > 1 for digests in first["digests"].values())


@pytest.mark.parametrize("name", [name for name in RULESETS if RULESETS[name].compiled])
def test_compiled_and_uncompiled_rules_give_the_same_digests(name):
    plain, compiled = run("never", 1, *RULESETS), run("on-demand", 3, name)
    assert (plain["compiled"], compiled["compiled"]) == ([], [name])
    assert compiled["digests"][name] == plain["digests"][name]
