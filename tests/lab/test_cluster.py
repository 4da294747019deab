import json
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import game
from game.lab import cluster

pytest.importorskip("distributed", reason="needs the `cluster` extra")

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


def test_without_dask_it_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(game.BadInput, match=r"\[cluster\]"):
        game.simulate("toll", 2, scheduler="")
