import os
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from game.core.faults import BadInput
from game.lab.batch import battle_seed
from game.lab.fixture import Fixture
from game.lab.running import run
from game.lab.simulating import simulate
from game.lab.workers.executors import WorkerPool
from tests.lab.wager import Wager, study, write_scenario


def simulated(path, battles, **how):
    with study(path, **how) as running:
        findings, batch = simulate(running, battles, mapped=True)
    return findings | {"seconds": 0, "fallen": batch.totals.fallen.tolist()}


def test_one_thread_two_threads_and_two_processes_find_the_same(tmp_path):
    path = write_scenario(tmp_path)
    alone = simulated(path, 700)
    assert simulated(path, 700, jobs=2) == alone
    assert simulated(path, 700, jobs=2, rules=Wager(compiled=False)) == alone
    assert simulated(path, 700, seed=6)["digest"] != alone["digest"]


class Telltale(Wager):
    def result(self, scenario, seed):
        return replace(super().result(scenario, seed), digest=f"{os.getpid()} {threading.current_thread().name}")


@pytest.mark.parametrize(("compiled", "here"), [(True, True), (False, False)])
def test_compiled_rules_use_threads_and_others_processes(tmp_path, compiled, here):
    with study(write_scenario(tmp_path), rules=Telltale(compiled), jobs=2) as running:
        places = {digest.decode() for digest in simulate(running, 20)[1].rows["digest"]}
    assert f"{os.getpid()} MainThread" not in places
    assert {place.split()[0] == str(os.getpid()) for place in places} == {here}


def test_it_says_when_it_must_compile(tmp_path):
    class Cold(Wager):
        ready = False

        def prepare(self, wait):
            self.ready |= wait
            return self.ready

    notes, rules = [], Cold()
    for _ in range(2):
        simulated(write_scenario(tmp_path), 3, rules=rules, note=notes.append)
    assert len(notes) == 1 and notes[0].startswith("Compiling the wager rules")


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_keeps_the_same_battles_as_a_shorter_batch(tmp_path, jobs):
    def press(done, planned):
        if done > 40:
            raise KeyboardInterrupt

    path = write_scenario(tmp_path)
    stopped = simulated(path, 10**8, jobs=jobs, progress=press)
    assert stopped["interrupted"] and 40 < stopped["battles"] < 5000
    assert stopped | {"interrupted": False} == simulated(path, stopped["battles"])


def test_a_slow_battle_holds_back_only_so_much_work_and_keeps_its_place(tmp_path):
    class SlowStart(Wager):
        calls = held = 0

        def fight(self, scenario, seeds, doctrines, mapped=True):
            self.calls += 1
            if seeds[0] == 5:
                threading.Event().wait(0.3)
                self.held = self.calls
            return super().fight(scenario, seeds, doctrines)

    rules = SlowStart()
    fixture = Fixture({"wager": rules}, 1, (study(write_scenario(tmp_path)).scenario(),), ("recruit",) * 2, 5, False)
    with ThreadPoolExecutor(2) as executor:
        (batch,) = run(fixture, range(500), WorkerPool(executor, 2, False), lambda done: None).batches
    assert 2 < rules.held <= 32
    assert batch.rows["seed"].tolist() == [battle_seed(5, number) for number in range(500)]


def test_memory_grows_by_no_more_than_a_row_a_battle(tmp_path):
    def peak(battles):
        tracemalloc.start()
        try:
            simulated(write_scenario(tmp_path, 60, 60), battles)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert (peak(7_000) - peak(2_000)) / 5_000 < 200


def test_a_worker_with_other_rules_is_refused(tmp_path):
    fixture = Fixture({"wager": Wager()}, 2, (study(write_scenario(tmp_path)).scenario(),), ("recruit",) * 2, 5, False)
    with pytest.raises(BadInput, match="same Inchfield on every machine"):
        fixture(range(1))


class Fatal(Wager):
    def fight(self, scenario, seeds, doctrines, mapped=True):
        os._exit(1)


def test_a_process_that_dies_is_reported(tmp_path):
    with pytest.raises(BadInput, match="worker process died"):
        simulated(write_scenario(tmp_path), 4, rules=Fatal(compiled=False), jobs=2)
