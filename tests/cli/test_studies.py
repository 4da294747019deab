"""`simulate`, `compare` and `balance`, as a user types them."""

import contextlib
import csv
import json
import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import game
from game.cli import main

ROOT = Path(__file__).parents[2]


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        with pytest.raises(SystemExit) as ending:
            main([str(word) for word in words])
        printed = capsys.readouterr()
        assert ending.value.code == status, printed.err
        return json.loads(printed.out) if "--json" in words else printed.err if status else printed.out

    return run


def test_simulate_prints_the_promised_json_which_is_also_the_apis(run):
    found = run("simulate", "toll", "-n", 6, "--seed", 2, "--jobs", 1, "--set", "Watch.count=2", "--json")
    assert {"battles", "wins", "draws", "turn_limits", "interval", "figure_turns", "seconds", "digest"} <= set(found)
    assert sum(found["wins"].values()) + found["draws"] == found["battles"] == 6
    assert found["seconds"] > 0 and found["figure_turns"] > 6 * 22
    assert found | {"seconds": 0} == game.simulate("toll", 6, seed=2, jobs=1, settings={"Watch.count": 2}) | {
        "seconds": 0
    }


@pytest.mark.parametrize("scenario", ["toll", "salt-road"])
def test_fight_reproduces_every_row(run, tmp_path, scenario):
    how = ("--players", "recruit,captain", "--set", "turn_limit=6")
    run("simulate", scenario, "-n", 3, "--seed", 9, "-j", 1, "--csv", tmp_path / "rows.csv", *how)
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text().splitlines()))
    again = [run("fight", scenario, "--seed", row["seed"], *how, "--json") for row in rows]
    assert [(row["winner"] or None, int(row["turns"]), row["digest"]) for row in rows] == [
        (battle["winner"], battle["turns"], battle["digest"]) for battle in again
    ]
    assert len(rows) == 3


def test_each_command_tells_its_answer_in_words(run):
    how = ("toll", "-n", 3, "--seed", 1, "-j", 1)
    told = run("simulate", *how)
    assert "Won by Wayfarers" in told and "Crossbows" in told and told.count("inchfield play toll --players") == 2
    assert "Does it matter?\n  Watch.count=1: " in run("compare", *how, "--vary", "Watch.count=5,1")
    assert "The answer" in run("balance", *how, "--squad", "watch", "--most", 2)


@pytest.mark.parametrize(
    ("words", "mend"),
    [
        (("simulate", "toll", "-n", 0), "whole number from 1"),
        (("simulate", "toll", "--jobs", 0), "whole number from 1"),
        (("simulate", "toll", "--players", "human,recruit"), "needs the window"),
        (("simulate", "tol"), 'Did you mean "toll"'),
        (("compare", "toll"), "--vary"),
        (("balance", "toll", "--squad", "Wach"), 'Did you mean "Watch"'),
        (("balance", "toll", "--squad", "Watch", "--most", 0), "whole number from 1"),
    ],
)
def test_bad_input_gets_its_mend(run, words, mend):
    assert mend in run(*words, status=2)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_shows_a_bar_and_ctrl_c_keeps_what_was_done(tmp_path):
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "game", "simulate", "toll", "-n", "1000000", "-j", "2", "--json"]
    process = subprocess.Popen(
        [*command, "--csv", tmp_path / "rows.csv"],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    shown = b""
    try:
        while b"of 1,000,000 battles" not in shown:
            assert select.select([screen], [], [], 60)[0]
            shown += os.read(screen, 4096)
        # A terminal sends it to the workers too.
        os.killpg(process.pid, signal.SIGINT)
        found = json.loads(process.communicate(timeout=60)[0])
        with contextlib.suppress(OSError):
            shown += os.read(screen, 65536)
    finally:
        process.kill()
        os.close(screen)
    assert process.returncode == 0 and b"Stopped by Ctrl-C" in shown and b"Traceback" not in shown
    assert found["interrupted"] and sum(found["wins"].values()) + found["draws"] == found["battles"] > 0
    assert len((tmp_path / "rows.csv").read_text().splitlines()) == 1 + found["battles"]
