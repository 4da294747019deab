"""A Layout's short cuts give what measuring every pair would, however its bases come, go, move and grow."""

import math
import random

import pytest

import game
from game.table.layout import Layout, by_layout
from game.table.measuring import Disc, Ruler, near


def gaps(bases, base, side):
    return [
        (math.dist(base.at, other.at) - base.radius - other.radius, number)
        for number, other in sorted(bases.items())
        if other.side == side
    ]


@pytest.fixture
def ruler(tmp_path):
    sides = "".join(f'[[side]]\nname = "{name}"\n[[side.squad]]\nname = "{name}"\n' for name in "AB")
    (tmp_path / "open.toml").write_text(f'ruleset = "maiden-saga"\ntable = [60, 60]\n{sides}')
    return Ruler(game.load_scenario(tmp_path / "open.toml"))


@pytest.mark.parametrize("most", [8, 50, 200])
def test_answers_agree_with_measuring_every_pair(most, ruler):
    draw, layout, bases = random.Random(most), Layout(ruler), {}
    touches = 0
    for step in range(600):
        number = draw.randrange(most)
        if step % 50 == 0:
            # A copy goes its own way.
            layout, old = layout.copy(), layout
            old.put(number, None)
        if draw.random() < 0.15:
            layout.put(number, None)
            bases.pop(number, None)
            continue
        bases[number] = Disc((draw.uniform(0, 40), draw.uniform(0, 40)), draw.uniform(0.5, 3), number % 2)
        layout.put(number, bases[number])
        asker, inches = draw.choice(list(bases)), draw.choice([0.5, 4, 30])
        base = bases[asker]
        ranges = gaps(bases, base, 1 - base.side)
        assert [n for _, n in layout.enemies_within(asker, inches)] == [n for gap, n in ranges if gap <= inches]
        assert [n for _, n in layout.nearest(asker, 3)] == [n for _, n in sorted(ranges)[:3]]
        assert layout.foes(asker) == [n for gap, n in ranges if gap <= 0.25]
        close = {bases[n] for gap, n in ranges + gaps(bases, base, base.side) if gap <= inches and n != asker}
        assert set(near(layout.others(asker), base, inches)) == close
        touches += bool(layout.foes(asker))
    assert touches > 20


@pytest.mark.parametrize("axis", [0, 1])
def test_answers_agree_between_two_lines_that_close(axis, ruler):
    draw, layout, bases = random.Random(axis), Layout(ruler), {}
    for step in range(600):
        number, off = step % 60, 25 - step / 24 + draw.uniform(0, 4)
        along, across = draw.uniform(0, 60), 30 + (off if number % 2 else -off)
        base = bases[number] = Disc((across, along) if axis else (along, across), draw.uniform(0.5, 2), number % 2)
        layout.put(number, base)
        ranges, inches = gaps(bases, base, 1 - base.side), 2 * off + draw.uniform(-5, 5)
        assert [n for _, n in layout.enemies_within(number, inches)] == [n for gap, n in ranges if gap <= inches]
        assert [n for _, n in layout.nearest(number, 3)] == [n for _, n in sorted(ranges)[:3]]


def test_an_answer_serves_wherever_the_bases_stand_just_so_and_nowhere_else(ruler):
    asked = []

    @by_layout
    def place(layout, number):
        asked.append(number)
        return layout.bases[number].at

    first, second, base = Layout(ruler), Layout(ruler), Disc((5.0, 5.0), 1.0)
    first.put(0, base)
    second.put(0, base.to((9.0, 9.0)))
    assert (place(first, 0), place(second, 0)) == ((5, 5), (9, 9))
    second.put(0, base)
    assert (place(second, 0), asked) == ((5, 5), [0, 0])
    twin = first.copy()
    twin.put(0, base.to((7.0, 7.0)))
    assert (place(twin, 0), place(first, 0)) == ((7, 7), (5, 5))


def test_the_answers_for_one_layout_are_bounded(ruler):
    layout = Layout(ruler)
    layout.put(0, Disc((5.0, 5.0), 1.0))
    for inches in range(1_000):
        layout.enemies_within(0, inches)
    assert len(layout.known) < 100
