"""A side's colour and emblem."""

import pytest

from game.core.faults import BadInput
from game.files.scenario import load_scenario
from game.rules import RULESETS


def sides(tmp_path, first, second="", warn=print):
    text = "".join(
        f'[[side]]\nname = "{n}"\n{keys}\n[[side.squad]]\nname = "{n}"\n' for n, keys in (("A", first), ("B", second))
    )
    (tmp_path / "s.toml").write_text(f"table = [36, 24]\n{text}")
    return load_scenario(tmp_path / "s.toml", RULESETS, warn=warn).sides


@pytest.mark.parametrize(
    ("typed", "read"),
    [('color = "Gray"', ("grey", "")), ('colour = "#A0B0C0"\nemblem = "Lion"', ("#a0b0c0", "lion")), ("", ("", ""))],
)
def test_they_are_read_as_people_type_them(tmp_path, typed, read):
    side, _ = sides(tmp_path, typed)
    assert (side.colour, side.emblem) == read


@pytest.mark.parametrize(("typed", "mend"), [('colour = "purpel"', '"purple"'), ('emblem = "loin"', "lion")])
def test_a_wrong_one_is_placed_and_mended(tmp_path, typed, mend):
    with pytest.raises(BadInput, match=rf"line 4 \(side A\).*{mend}"):
        sides(tmp_path, typed)


def test_colours_that_are_alike_are_warned_of(tmp_path):
    warnings = []
    sides(tmp_path, 'colour = "red"', 'colour = "crimson"', warnings.append)
    assert ["so alike" in warning for warning in warnings] == [True]
