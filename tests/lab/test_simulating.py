import json
import shlex
import statistics

import pytest

from game.core.checking.limits import MAX_SEED
from game.core.faults import BadInput
from game.lab.simulating import battles_data, simulate
from tests.lab.wager import Wager, study, write_scenario


def simulated(path, battles, *settings, **how):
    with study(path, *settings, **how) as running:
        findings, batch = simulate(running, battles, mapped=True)
    return findings, list(battles_data(batch)), batch


def test_the_findings_are_those_of_the_battles_fought_one_by_one(tmp_path):
    findings, rows, batch = simulated(write_scenario(tmp_path, 30, 10), 2000, "tables.odds.draws=0.2")
    results = [Wager().result(batch.scenario, row["seed"]) for row in rows]
    winners = [result.outcome.winner for result in results]
    assert findings["wins"] == {"Lion": winners.count(0), "Wolf": winners.count(1)}
    assert findings["draws"] == findings["turn_limits"] == winners.count(None)
    assert sum(findings["wins"].values()) + findings["draws"] == findings["battles"] == 2000
    assert findings["figure_turns"] == sum(result.figure_turns for result in results)
    assert findings["turns"]["mean"] == pytest.approx(statistics.mean(r.outcome.turns for r in results))
    assert [row["digest"] for row in rows] == [result.digest for result in results]
    pikes, axes = findings["squads"]
    assert pikes["survivors"] == pytest.approx(statistics.mean(r.squad_survivors[0] for r in results))
    assert axes["wiped_out"] == pytest.approx(statistics.mean(r.squad_survivors[1] == 0 for r in results))
    assert (pikes["kills"], axes["kills"]) == (1, 2)
    low, high = findings["interval"]["Lion"]
    assert low < 0.8 * 30 / 40 < high < low + 0.05
    assert json.loads(json.dumps(findings)) == findings


def test_the_map_counts_each_body_where_it_fell(tmp_path):
    fallen = simulated(write_scenario(tmp_path), 50)[2].totals.fallen
    assert fallen.shape == (2, 72, 96)
    assert (fallen[0, 10, 20], fallen[1, 71, 95], fallen.sum()) == (50, 50, 100)


def test_it_names_a_typical_battle_and_the_underdogs_widest_win(tmp_path):
    findings, rows, _ = simulated(write_scenario(tmp_path, 30, 10), 1000)
    typical, upset = findings["typical"], findings["upset"]
    assert (typical["winner"], typical["turns"]) == ("Lion", 6) and 13 <= typical["survivors"]["Lion"] <= 18
    assert upset["winner"] == findings["underdog"] == "Wolf"
    assert upset["survivors"]["Wolf"] == max(row["survivors"]["Wolf"] for row in rows)


def test_an_underdog_that_never_wins_has_its_narrowest_defeat(tmp_path):
    findings, rows, _ = simulated(write_scenario(tmp_path, 1, 30), 200, "tables.odds.steepness=9")
    assert (findings["underdog"], findings["upset"]["winner"]) == ("Lion", "Wolf")
    assert findings["upset"]["survivors"]["Wolf"] == min(row["survivors"]["Wolf"] for row in rows)


def test_the_command_to_watch_carries_everything_safely_quoted(tmp_path):
    path = write_scenario(tmp_path, squads=("Pikes; $HOME", "Axes"))
    typical = simulated(path, 5, "Pikes; $HOME.count=3")[0]["typical"]
    assert shlex.split(typical["watch"]) == [
        *("inchfield", "play", str(path), "--players", "recruit,recruit"),
        *("--seed", str(typical["seed"]), "--set", "Pikes; $HOME.count=3"),
    ]


def test_nearby_seeds_share_no_battle_and_every_seed_can_be_typed(tmp_path):
    path = write_scenario(tmp_path)
    first, second, last = ({row["seed"] for row in simulated(path, 300, seed=n)[1]} for n in (1, 2, MAX_SEED))
    assert len(first | second) == 600 and min(first) == 1
    assert len(last) == 300 and max(last) == MAX_SEED


@pytest.mark.parametrize("battles", [0, -3, 2.5, "9", True, 10**9])
def test_a_bad_number_of_battles_is_refused(tmp_path, battles):
    with pytest.raises(BadInput, match="whole number from 1 to"):
        simulated(write_scenario(tmp_path), battles)
