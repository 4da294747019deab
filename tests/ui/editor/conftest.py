import pytest

from game.rules import RULESETS
from tests.ui.editor.hands import Designer

SMALL = """\
# Club night.
title = "The Mill"
table = [48, 36]

[zones]
mill = [20, 14, 8, 8]  # roughly

[[side]]
name = "Lion"

# The anvil.
[[side.squad]]
name = "Pikes"
count = 3   # all I own
at = [10, 18]
weapon = "pike"

[[side]]
name = "Boar"

[[side.squad]]
name = "Raiders"
count = 2
at = [38, 18]

[[side.objective]]
slay = "Pikes"

[[side.objective]]
hold = "mill"
"""


@pytest.fixture
def designer(monkeypatch, tmp_path):
    """A window with nothing in it yet."""
    monkeypatch.chdir(tmp_path)
    hands = Designer(RULESETS)
    yield hands
    hands.close()


@pytest.fixture
def mill(tmp_path):
    """A small scenario as someone typed it."""
    path = tmp_path / "mill.toml"
    path.write_text(SMALL)
    return path
