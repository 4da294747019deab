from collections import Counter

import pytest

from game.core.events import Event
from game.core.summary import Luck, luck, summarise
from game.core.view import Card, Piece, View

VIEW = View(
    1,
    "",
    (),
    tuple(Piece(n, n % 2, n, "", 0, 0, 0.5, 0, ()) for n in range(12)),
    tuple(Card(n, n % 2, f"Squad {n}", 1, "", ()) for n in range(12)),
)


def blow(actor, kills=False, kind="blow"):
    result = "dead" if kills else "miss"
    return Event(kind, "", side=actor % 2, actor=actor, dice=(3,), result=result, losses=kills, expected=0.25)


def test_headlines_come_first_and_then_each_squad_s_attacks_the_bloodiest_first():
    news = Event("alarm", "The gate falls.", headline=True)
    events = [blow(0), blow(1), blow(1, True), blow(1), blow(0, kind="shot"), news, Event("move", "")]
    assert [(line.text, line.side) for line in summarise(events, VIEW)] == [
        ("The gate falls.", None),
        ("Squad 1: 3 blows, 2 miss, 1 dead", 1),
        ("Squad 0: 1 blow, 1 miss", 0),
        ("Squad 0: 1 shot, 1 miss", 0),
    ]


@pytest.mark.parametrize("most", [1, 3, 8])
@pytest.mark.parametrize(("headlines", "squads", "rolls"), [(0, 0, 0), (0, 8, 0), (0, 8, 1), (9, 0, 0), (9, 12, 2)])
def test_every_roll_and_headline_is_in_just_one_of_at_most_so_many_lines(most, headlines, squads, rolls):
    events = [Event("news", f"News {n}.", headline=True) for n in range(headlines)]
    events += [blow(n) for n in range(squads)] + [Event("test", f"Roll {n}.", dice=(1,)) for n in range(rolls)]
    lines = summarise(events, VIEW, most)
    assert len(lines) <= most
    assert Counter(event for line in lines for event in line.events) == Counter(events)


def test_headlines_leave_room_for_the_fighting():
    events = [Event("news", "News.", headline=True)] * 9 + [blow(n) for n in range(6)]
    assert [line.text[:5] for line in summarise(events, VIEW)] == ["News."] * 4 + ["Squad"] * 3 + ["8 oth"]


def test_luck_sets_a_side_s_kills_against_its_odds():
    events = [blow(0, True), blow(2), blow(1, True), Event("move", "", side=0)]
    assert luck(events, 0) == Luck(1, 0.5)
