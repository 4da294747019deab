import pytest

from game.core.faults import BadInput
from game.lab import sections
from game.lab.comparing import compare, read_variation
from game.lab.simulating import simulate
from tests.lab.wager import study, write_scenario


def compared(path, *varied, battles=2000, **how):
    with study(path, **how) as running:
        return compare(running, [read_variation(typed) for typed in varied], battles)[0]


def answers(findings):
    return list(sections.comparison(findings))[-1].lines


def test_pairing_finds_a_difference_that_two_separate_batches_would_miss(tmp_path):
    findings = compared(write_scenario(tmp_path), "Pikes.count=10,11")
    first, second = findings["variants"]
    lion = second["difference"]["wins"]["Lion"]
    assert first["difference"] is None
    assert lion["change"] == (second["wins"]["Lion"] - first["wins"]["Lion"]) / 2000
    assert 0 < lion["interval"][0] < 11 / 21 - 1 / 2 < lion["interval"][1] and lion["clear"]
    assert second["interval"]["Lion"][0] < first["interval"]["Lion"][1]
    assert answers(findings)[0].startswith("Pikes.count=11: yes. The wins of Lion rise")


def test_a_ruling_that_changes_nothing_is_said_to(tmp_path):
    findings = compared(write_scenario(tmp_path), "banners=plain,gilt", battles=200)
    difference = findings["variants"][1]["difference"]
    assert difference["changed"] == 0 and not difference["wins"]["Lion"]["clear"]
    assert answers(findings)[0].startswith("banners=gilt: no.")


def test_too_few_battles_are_not_taken_for_no_difference(tmp_path):
    findings = compared(write_scenario(tmp_path), "Pikes.count=10,11", battles=20)
    assert "not clearly" in answers(findings)[0]


def test_a_grid_holds_every_combination_as_simulate_would_fight_it(tmp_path):
    path = write_scenario(tmp_path)
    findings = compared(path, "Pikes.skill=1,2,3", "tables.odds.steepness=1,2", battles=50, jobs=2)
    assert [tuple(each["values"].values()) for each in findings["variants"]] == [(a, b) for a in "123" for b in "12"]
    assert findings["confidence"] == pytest.approx(0.99)
    alone = simulate(study(path, "Pikes.skill=3", "tables.odds.steepness=2"), 50)[0]
    assert {key: findings["variants"][-1][key] for key in ("digest", "typical")} == {
        key: alone[key] for key in ("digest", "typical")
    }


def test_ctrl_c_leaves_every_variant_with_the_same_seeds(tmp_path):
    def press(done, planned):
        if done > 30:
            raise KeyboardInterrupt

    findings = compared(write_scenario(tmp_path), "Pikes.count=5,10,20", battles=10**6, progress=press)
    assert findings["interrupted"]
    assert {variant["battles"] for variant in findings["variants"]} == {findings["battles"]}


def test_values_are_read_as_typed():
    assert read_variation(" Pikes.at = [2,3], [4, 5]") == ("Pikes.at", ["[2,3]", "[4, 5]"])


@pytest.mark.parametrize(
    ("varied", "words"),
    [
        ((), "Say what to vary"),
        (("banners",), "give a key and its values"),
        (("banners=plain,",), "give a key and its values"),
        (("banners=plain",), "two or more values"),
        (("banners=plain,gild",), 'Did you mean "gilt"'),
        (("Pikes.cont=1,2",), 'Did you mean "Pikes.count"'),
        (("banners=plain,gilt", "Banners=gilt,plain"), "given twice"),
        ([f"key{n}=1,2" for n in range(9)], "512 combinations"),
    ],
)
def test_a_bad_variation_is_refused_with_its_mend(tmp_path, varied, words):
    with pytest.raises(BadInput, match=words):
        compared(write_scenario(tmp_path), *varied)
