import json
import logging
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

import game
from game.core.shipped import RELEASE
from game.lab.workers import cluster

distributed = pytest.importorskip("distributed", reason="needs the `cluster` extra")

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def scheduler():
    """The address of a cluster that the documented command started: a scheduler and two worker processes."""
    command = [sys.executable, "-m", "game", "cluster", "--jobs", "2", "--port", "0", "--json"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = json.loads(process.stdout.readline())["address"]
            assert address.startswith("tcp://127.0.0.1:")
            yield address
        finally:
            process.send_signal(signal.SIGTERM)
            process.wait(30)


def test_one_core_two_cores_and_a_cluster_give_one_digest(scheduler):
    ways = ({"jobs": 1}, {"jobs": 2}, {"scheduler": scheduler})
    alone, two, spread = (game.simulate("toll", 10, seed=4, rows=True, **way) | {"seconds": 0} for way in ways)
    assert alone == two == spread
    assert len({row["digest"] for row in alone["rows"]}) == 10


def test_both_workers_fight_and_take_a_users_own_player(scheduler, tmp_path):
    def signing(battle):
        import os

        (tmp_path / str(os.getpid())).touch()
        return battle.advise("recruit")

    theirs = game.simulate("toll", 8, seed=4, players=(signing, "recruit"), scheduler=scheduler)
    assert theirs["digest"] == game.simulate("toll", 8, seed=4, players=("recruit", "recruit"), jobs=1)["digest"]
    assert len([path for path in tmp_path.iterdir() if path.name.isdigit()]) == 2


def test_a_port_that_is_taken_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(game.BadInput, match="--port 0"):
        cluster.local_cluster(1, taken.getsockname()[1]).__enter__()


def test_an_address_where_nothing_answers_is_refused(monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(game.BadInput, match="no Dask scheduler answers"):
            game.simulate("toll", 2, scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


def test_a_scheduler_with_no_workers_is_refused(monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 1)
    with cluster.local_cluster(0, 0) as address, pytest.raises(game.BadInput, match="has no workers"):
        game.simulate("toll", 2, scheduler=address)


@pytest.fixture
def nearby(monkeypatch):
    """A real scheduler on loopback, with one worker that is a thread of this process and so starts at once."""
    monkeypatch.setattr(cluster, "PATIENCE", 1)
    monkeypatch.setattr(cluster, "_ABSENCES", 1)
    how = {"host": "127.0.0.1", "protocol": "tcp", "scheduler_port": 0, "silence_logs": logging.CRITICAL}
    unseen = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **how, **unseen) as near:
        yield near


def endless_study(near, **more):
    return game.simulate("toll", 10**6, seed=1, settings={"turn_limit": 1}, scheduler=near.scheduler_address, **more)


@pytest.mark.parametrize(
    ("end", "told"),
    [(lambda near: near.scale(0), "every worker has left"), (lambda near: near.close(), "scheduler|dropped the work")],
    ids=["the workers leave", "it is stopped"],
)
def test_a_cluster_that_is_lost_leaves_what_it_had_done_and_says_why(nearby, end, told):
    counts = []

    def progress(done, _):
        if done and not counts:
            end(nearby)
        counts.extend([done] * bool(done))

    with pytest.raises(game.Interrupted) as stopped:
        endless_study(nearby, progress=progress)
    assert stopped.value.findings["battles"] == counts[-1] and re.search(told, stopped.value.__notes__[0])


def test_workers_that_join_late_all_get_work(nearby, tmp_path):
    """One worker is given two tasks at a time, so four cannot be busy at once unless the study has noticed them."""

    def meeting(battle):
        import time

        from distributed import get_worker

        (here := tmp_path / f"busy-{get_worker().name}").touch()
        time.sleep(0.1)
        if len(list(tmp_path.glob("busy-*"))) == 4:
            (tmp_path / "met").touch()
        here.unlink()
        return battle.advise("recruit")

    def progress(done, _):
        nearby.scale(4 if done else 1)
        if (tmp_path / "met").exists() or time.monotonic() > deadline:
            raise KeyboardInterrupt

    deadline = time.monotonic() + 60
    with pytest.raises(game.Interrupted):
        endless_study(nearby, players=(meeting, "recruit"), progress=progress)
    assert (tmp_path / "met").exists()


def test_a_cluster_with_another_python_or_release_is_refused_with_both(nearby, monkeypatch):
    theirs = {"python": f"Python {sys.version_info.major}.{sys.version_info.minor}", "build": f"Inchfield {RELEASE} "}
    for what, ours in (("build", "Inchfield 0.0.1"), ("python", "2.7")):
        monkeypatch.setattr(cluster, what, lambda ours=ours: ours)
        with pytest.raises(game.BadInput, match=f"has {theirs[what]}.*this study has .*{ours}"):
            endless_study(nearby)


def test_a_worker_of_another_release_that_joins_late_fights_nothing(nearby, monkeypatch):
    def progress(done, _):
        if done:
            monkeypatch.setattr("game.lab.workers.feeding.build", lambda: "Inchfield 0.0.1")

    with pytest.raises(game.Interrupted) as stopped:
        endless_study(nearby, progress=progress)
    assert stopped.value.__notes__[0].startswith("A worker has Inchfield 0.0.1")


def test_a_secure_address_with_no_certificates_gets_its_mend(nearby):
    with pytest.raises(game.BadInput, match=r"distributed\.comm\.tls"):
        game.simulate("toll", 2, scheduler=nearby.scheduler_address.replace("tcp:", "tls:"))


def test_without_dask_it_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(game.BadInput, match=r"\[cluster\]"):
        game.simulate("toll", 2, scheduler="")
