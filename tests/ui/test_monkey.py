import pytest

from game.record import library
from game.record.reading import read_record
from tests.ui.monkey import YARD, Monkey
from tests.ui.test_layout import SCENARIOS


@pytest.mark.parametrize(("seed", "source"), list(enumerate([None, YARD, *SCENARIOS.values()])))
def test_random_input_never_crashes(seed, source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkey = Monkey(seed, source)
    seen = monkey.play(70)
    assert monkey.driver.app.faults == []
    assert seen["BattleScreen" if source else "StartScreen"] > 0 and "Mishap" not in seen
    for path in library.folder().glob("*.battle"):
        assert read_record(path).turns, "whatever was pressed, the battle can be read back"
