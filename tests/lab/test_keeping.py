"""Whatever a study has finished is kept, however it ends."""

import json
import signal
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import psutil
import pytest

import game
from game.cli import main
from game.lab.study import journal_folder
from tests.desktop import until
from tests.promises.surface import SAMPLES

STUDY = "tusks-at-sundown", 24
ARGUMENTS = "simulate", STUDY[0], "-n", "400", "--seed", "1", "--json"


def digest(**more):
    return game.simulate(*STUDY, seed=1, **more)["digest"]


def started(*arguments):
    command = [sys.executable, "-m", "game", *ARGUMENTS, *arguments]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    until(lambda: any(path.stat().st_size for path in journal_folder().glob("*.journal")), "the first battles")
    return process


def test_a_dead_worker_s_share_is_fought_again_on_a_machine_with_no_pgrep(monkeypatch):
    monkeypatch.setenv("PATH", "")
    killed = []

    def kill_one(done, _):
        if killed:
            return
        commands = {child: child.as_dict(["cmdline"], ad_value=[])["cmdline"] for child in psutil.Process().children()}
        workers = [child for child, words in commands.items() if "popen_loky" in " ".join(words)]
        if done and workers:
            killed.append(workers[0].kill())

    assert digest(jobs=2, progress=kill_one) == digest(jobs=1)
    assert killed


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
def test_a_request_to_end_keeps_and_writes_what_is_done(tmp_path):
    with started("-j", "1", "--csv", str(tmp_path / "s.csv")) as process:
        process.send_signal(signal.SIGTERM)
        out, err = process.communicate()
    findings = json.loads(out)
    assert findings["interrupted"] and "SIGTERM" in err
    assert 0 < findings["battles"] == len((tmp_path / "s.csv").read_text().splitlines()) - 1 < 400


@pytest.mark.skipif(sys.platform == "win32", reason="Windows frees its own semaphores")
def test_a_script_that_ends_with_its_study_leaks_no_semaphore():
    """A busy machine is played by holding up any other thread as it frees one."""
    script = """
import threading, time
from loky.backend import resource_tracker
from loky.backend.queues import Queue
from game.lab.workers.executors import processes

def slowly(*what, unregister=resource_tracker.unregister):
    time.sleep(0.5 * (threading.current_thread().name == "QueueFeederThread"))
    unregister(*what)

def linger(*how, feed=Queue._feed):
    feed(*how)
    time.sleep(0.05)

resource_tracker.unregister, Queue._feed = slowly, linger
with processes(1) as pool:
    pool.executor.submit(int).result()
del pool
time.sleep(0.2)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("line", ["replay finished.battle", "simulate toll -n 1 -j 1 --json", "--help"])
def test_a_full_standard_output_gets_a_message(line, monkeypatch, capsys):
    monkeypatch.chdir(SAMPLES)
    with Path("/dev/full").open("w") as full, redirect_stdout(full), pytest.raises(SystemExit, match="2"):
        main(line.split())
    assert "Standard output cannot be written" in capsys.readouterr().err
