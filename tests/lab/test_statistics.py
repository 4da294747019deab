import numpy as np
import pytest

from game.lab.statistics import mean_interval, paired_proportions, shared_confidence, wilson


@pytest.mark.parametrize(("wins", "battles"), [(81, 263), (15, 148), (1, 29), (500, 1000)])
def test_wilson_ends_are_where_the_score_test_just_rejects(wins, battles):
    low, high = wilson(wins, battles)
    scores = [(wins / battles - p) / (p * (1 - p) / battles) ** 0.5 for p in (low, high)]
    assert scores == pytest.approx([1.959964, -1.959964])


def test_wilson_reaches_the_ends_exactly():
    assert wilson(0, 20) == (0.0, pytest.approx(3.8415 / 23.8415, abs=1e-4))
    assert wilson(20, 20) == (pytest.approx(20 / 23.8415, abs=1e-4), 1.0)
    assert wilson(0, 0) == (0.0, 1.0)


@pytest.mark.parametrize(("pairs", "gain", "loss"), [(30, 0.2, 0.1), (200, 0.02, 0.0), (1000, 0.25, 0.25)])
def test_a_paired_interval_holds_the_truth_95_times_in_100(pairs, gain, loss):
    samples = np.random.default_rng(1).multinomial(pairs, [gain, loss, 1 - gain - loss], 4000)
    intervals = [paired_proportions(gained, lost, pairs) for gained, lost, _ in samples]
    assert 0.94 <= np.mean([low <= gain - loss <= high for low, high in intervals]) <= 0.995


def test_pairs_that_all_agree_still_leave_doubt():
    low, high = paired_proportions(0, 0, 100)
    assert -0.04 < low < -0.01 and high == -low


@pytest.mark.parametrize(("count", "t"), [(5, 2.776), (11, 2.228), (121, 1.980)])
def test_a_mean_follows_the_table_of_students_t(count, t):
    values = np.arange(count)
    error = (count * (count + 1) / 12 / count) ** 0.5
    middle = (count - 1) / 2
    assert mean_interval(values) == pytest.approx((middle - t * error, middle + t * error), abs=0.002 * error)


def test_too_few_values_have_no_interval():
    assert mean_interval(np.array([3, 4])) is None


def test_several_claims_share_the_risk():
    assert [shared_confidence(n) for n in (1, 5)] == pytest.approx([0.95, 0.99])
