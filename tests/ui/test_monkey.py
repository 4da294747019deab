import pytest

from tests.ui.monkey import YARD, Monkey
from tests.ui.test_layout import SCENARIOS


@pytest.mark.parametrize(("seed", "source"), list(enumerate([None, YARD, *SCENARIOS.values()])))
def test_random_input_never_crashes(seed, source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Monkey(seed, source).play(70).total() == 70
