"""Whatever a study has finished is kept, however it ends."""

import json
import signal
import subprocess
import sys
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

import game
from game.lab import executors, quoting
from game.lab.study import journal_folder
from tests.desktop import until

STUDY = "tusks-at-sundown", 60
ARGUMENTS = "simulate", STUDY[0], "-n", "400", "--seed", "1", "--json"


def digest(**more):
    return game.simulate(*STUDY, seed=1, **more)["digest"]


def started(*arguments):
    command = [sys.executable, "-m", "game", *ARGUMENTS, *arguments]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    until(lambda: any(path.stat().st_size for path in journal_folder().glob("*.journal")), "the first battles")
    return process


def test_a_dead_worker_s_share_is_fought_again():
    killed = []

    def kill_one(done, _):
        if killed:
            return
        commands = {child: child.as_dict(["cmdline"], ad_value=[])["cmdline"] for child in psutil.Process().children()}
        workers = [child for child, words in commands.items() if "LokyProcess" in " ".join(words)]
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


def test_a_crew_that_is_lost_leaves_what_it_had_done(monkeypatch):
    threads = executors.threads

    def deserting(_):
        with threads(1) as pool:
            submit, tasks = pool.executor.submit, iter(range(3))
            pool.executor.submit = lambda *task: submit(*task) if next(tasks, None) is not None else Future()

            def roll_call():
                raise executors.PoolLost("every worker has left")

            yield pool._replace(roll_call=roll_call)

    monkeypatch.setattr(executors, "threads", contextmanager(deserting))
    with pytest.raises(game.Interrupted) as stopped:
        digest(jobs=1)
    assert 0 < stopped.value.findings["battles"] < STUDY[1]
    assert stopped.value.__notes__ == ["every worker has left"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_standard_output_gets_a_message():
    with Path("/dev/full").open("w") as full:
        listed = subprocess.run([sys.executable, "-m", "game", "list"], text=True, stdout=full, stderr=subprocess.PIPE)
    assert (listed.returncode, listed.stderr.partition(":")[0]) == (2, "Standard output cannot be written")


def test_a_suggested_command_is_quoted_for_the_system_s_own_shell(monkeypatch):
    words = "inchfield", "--set", "Left Wing.count=3"
    monkeypatch.setattr(sys, "platform", "win32")
    assert quoting.command_line(words) == 'inchfield --set "Left Wing.count=3"'
    monkeypatch.setattr(sys, "platform", "linux")
    assert quoting.command_line(words) == "inchfield --set 'Left Wing.count=3'"
