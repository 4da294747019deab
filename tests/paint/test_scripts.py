import numpy as np
import pygame
import pytest

from game.paint.lettering import breadth, letter
from game.paint.runs import runs

WHITE = (255, 255, 255)


def test_a_leftward_name_runs_leftward_and_leaves_the_line_round_it_alone():
    line = runs("Archers v رماة: 3 dead")
    assert [(run.text, run.leftward) for run in line] == [("Archers v ", False), ("رماة", True), (": 3 dead", False)]
    assert line[0].face is line[2].face is None


@pytest.mark.parametrize("letters", ["אב", "بس", "აბ", "ЖЯ", "Ωλ"])
def test_letters_of_other_scripts_are_not_all_one_box(letters):
    first, second = (pygame.image.tobytes(letter(one, 24, WHITE), "RGBA") for one in letters)
    assert first != second


def test_a_line_of_several_fonts_is_as_wide_as_it_was_measured():
    assert letter("Pikes רומח 12", 20, WHITE).width == breadth("Pikes רומח 12", 20)


def ink(text):
    """How much there is in each column, from the first that has any to the last."""
    return np.trim_zeros(pygame.surfarray.array_alpha(letter(text, 24, WHITE)).sum(axis=1)).tolist()


def test_an_arabic_name_is_drawn_from_the_right_and_the_words_before_it_are_unchanged():
    english, first = ink("Archers"), ink("د")  # this letter joins no next one
    line = ink("Archers درب")
    assert line[: len(english)] == english
    assert line[-len(first) // 2 :] == pytest.approx(first[-len(first) // 2 :], abs=300)
