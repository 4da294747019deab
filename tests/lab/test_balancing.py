import pytest

from game.core.faults import BadInput
from game.lab import sections
from game.lab.balancing import balance
from tests.lab.wager import ROOM, study, write_scenario

STEEP = "tables.odds.steepness=8"


def balanced(path, *settings, squad="Pikes", battles=400, most=None, **how):
    with study(path, *settings, **how) as running:
        return balance(running, squad, battles, most)


def answer(findings):
    return " ".join(list(sections.balance(findings))[-1].lines)


@pytest.mark.parametrize("start", [1, 9, 12, 55])
def test_it_finds_the_mirrors_count_from_any_start(tmp_path, start):
    findings = balanced(write_scenario(tmp_path, start, 12), STEEP)
    assert (findings["count"], findings["even"], findings["plausible"]) == (12, True, [12, 12])
    assert "even with 12 in Pikes" in answer(findings) and "One more or one fewer" in answer(findings)


def test_it_balances_the_second_side_too_and_spends_little_on_hopeless_counts(tmp_path):
    findings = balanced(write_scenario(tmp_path, 20, 2), STEEP, "Axes.skill=2", squad="wolf.axes")
    assert findings["setting"] == "Wolf.Axes.count=10"
    spent = {trial["count"]: trial["battles"] for trial in findings["trials"]}
    assert (spent[2], spent[10]) == (32, 400) and sum(spent.values()) == findings["battles"]


def test_where_noise_hides_the_count_the_plausible_range_holds_it(tmp_path):
    path = write_scenario(tmp_path, 5, 25)
    searches = [balanced(path, "tables.odds.steepness=2", battles=150, seed=seed) for seed in range(20)]
    assert len({findings["count"] for findings in searches}) > 3
    ranges = [findings["plausible"] for findings in searches]
    assert sum(low <= 25 <= high for low, high in ranges) >= 18
    assert all(high - low < 20 for low, high in ranges)
    assert "could be the even one. A larger -n" in answer(searches[0])


def test_draws_favour_neither_side(tmp_path):
    assert balanced(write_scenario(tmp_path, 3, 8), STEEP, "tables.odds.draws=0.6")["count"] == 8


@pytest.mark.parametrize(
    ("settings", "most", "verdict", "count", "words"),
    [
        (["Pikes.skill=4"], None, "between", 3, "one figure tips it too far"),
        (["Pikes.skill=50"], None, "too strong", 1, "the stronger even with 1."),
        (["Pikes.skill=50", "Pikes.ranks=4"], None, "too strong", 4, "more ranks than figures"),
        (["Axes.skill=50"], None, "too weak", ROOM, "The zone is full"),
        (["Axes.skill=50"], 15, "too weak", 15, "--most"),
        (["tables.odds.draws=1"], None, "drawn", 1, "Every battle was drawn"),
    ],
)
def test_it_says_so_when_no_count_is_even(tmp_path, settings, most, verdict, count, words):
    findings = balanced(write_scenario(tmp_path), STEEP, *settings, most=most)
    assert (findings["even"], findings["verdict"], findings["count"]) == (False, verdict, count)
    assert words in answer(findings)


def test_ctrl_c_reports_the_counts_tried(tmp_path):
    def press(done, planned):
        if done > 70:
            raise KeyboardInterrupt

    findings = balanced(write_scenario(tmp_path, 1, 40), STEEP, progress=press)
    assert (findings["verdict"], findings["even"], findings["interrupted"]) == ("unfinished", False, True)
    assert [trial["count"] for trial in findings["trials"]] == [1, 2, 4]


@pytest.mark.parametrize(("squad", "words"), [("Pikes", "Lion.Pikes or Wolf.Pikes"), ("Pykes", 'mean "Pikes"')])
def test_a_doubtful_squad_is_refused(tmp_path, squad, words):
    with pytest.raises(BadInput, match=words):
        balanced(write_scenario(tmp_path, squads=("Pikes", "Pikes")), squad=squad)
