import pytest

from game.paint.lettering import breadth, flowed, letter, shorten, wrap


@pytest.mark.parametrize("text", ["", "\x00", "\u200b", "\x1b[2J<b>", "\ud800", "龍の騎士", "x" * 100_000])
def test_any_text_can_be_drawn(text):
    assert letter(text, 14, (0, 0, 0)).width == breadth(text, 14)


def test_wrapping_loses_nothing_and_keeps_to_the_width():
    text = "pike " * 300 + "y" * 900
    lines = wrap(text, 14, False, 200)
    assert max(breadth(line, 14) for line in lines) <= 200
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_a_long_name_is_cut_to_fit():
    cut = shorten("The Most Noble Order of the Ford", 14, False, 100)
    assert cut.endswith("…")
    assert 70 < breadth(cut, 14) <= 100


def test_flowing_keeps_paragraphs_and_lists():
    assert flowed("Hold the\nford.\n\nBeware:\n- pikes\n- bows\n") == "Hold the ford.\n\nBeware:\n- pikes\n- bows"
