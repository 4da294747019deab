import pytest

from tests.ui.editor.monkey import EditingMonkey


@pytest.mark.parametrize(("seed", "typed"), [(1, False), (2, True)])
def test_random_input_never_crashes_the_editor(seed, typed, mill, monkeypatch):
    monkeypatch.chdir(mill.parent)
    assert EditingMonkey(seed, mill if typed else None).play(120)["EditorScreen"] > 30
