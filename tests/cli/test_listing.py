import json
import shutil
import subprocess
import sys

from tests.files import commands

shell = commands.shell


def test_the_users_own_scenarios_are_listed_last(shell, home):
    (home / "scenarios").mkdir(parents=True)
    shutil.copy("bridge.toml", home / "scenarios")
    expected = {"name": "bridge", "ruleset": "skirmish", "title": "Hold the Bridge", "figures": 22}
    assert shell.json("list")[-1].items() >= expected.items()
    assert "bridge skirmish 22 Hold the Bridge" in " ".join(shell.run("list")[1].split())


def test_it_imports_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-m", "game", "list", "--json"]
    run = subprocess.run(command, cwd=commands.ROOT, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert json.loads(run.stdout)
    assert "typer" in imported
    assert not imported & {"numpy", "numba", "pygame", "python_calamine"}
