from collections import Counter
from dataclasses import replace

import pytest

from game.core.events import Cue, Event
from game.core.orders import Order
from game.core.view import Card, Piece, View
from game.core.words.summary import Luck, intents, luck, summarise

VIEW = View(
    1,
    "",
    (),
    tuple(Piece(n, n % 2, n, "", 0, 0, 0.5, 0, ()) for n in range(12)),
    tuple(Card(n, n % 2, f"Squad {n}", 1, "", ()) for n in range(12)),
)


def blow(actor, kills=False, kind="blow"):
    result = "dead" if kills else "miss"
    cue = Cue("strike", falls=(1 - actor % 2,) * kills)
    facts = {"result": result, "effect": result, "losses": kills, "expected": 0.25, "cue": cue}
    return Event(kind, "", side=actor % 2, actor=actor, dice=(3,), **facts)


def test_lines_are_in_the_order_in_which_they_began():
    news = Event("alarm", "The gate falls.", headline=True)
    events = [blow(0), blow(1), blow(1, True), news, blow(1), blow(0, kind="shot"), Event("move", "")]
    assert [(line.text, line.side) for line in summarise(events, VIEW)] == [
        ("Squad 0: 1 blow, 1 miss", 0),
        ("Squad 1: 3 blows, 1 dead, 2 misses", 1),
        ("The gate falls.", None),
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
    events = [Event("news", "News.", headline=True) for _ in range(9)] + [blow(n) for n in range(6)]
    assert [line.text[:5] for line in summarise(events, VIEW, 8)] == ["News."] * 4 + ["Squad"] * 3 + ["Also "]


def test_a_roll_to_hit_goes_with_its_attack_and_other_rolls_are_counted_by_kind():
    aim, arrow = Event("aim", "", actor=0, target=3, dice=(4, 4)), replace(blow(0, True, "arrow"), target=3)
    rolls = [Event(kind, "", actor=3, dice=(1,)) for kind in ("parry", "parry", "loss", "loss", "volley", "volley")]
    first, last = summarise([aim, *rolls, arrow], VIEW)
    assert (first.text, first.events) == ("Squad 0 v Squad 3: 1 arrow, 1 dead", (aim, arrow))
    assert last.text == "Also 2 parries, 2 losses, 2 volleys"


def test_a_figure_that_several_blows_kill_is_counted_dead_once():
    kill = replace(blow(0, True), target=3)
    events = [kill, *(replace(kill, actor=actor, losses=0, cue=None) for actor in (0, 2))]
    assert [line.text for line in summarise(events, VIEW)] == [
        "Squad 0 v Squad 3: 2 blows, 1 dead, 1 already slain",
        "Squad 2 v Squad 3: 1 blow, 1 already slain",
    ]


def test_a_figure_is_counted_dead_whatever_felled_it_and_however_short_the_summary():
    lamed = replace(blow(0, True, "horse blow"), target=1, result="lame")
    friend = replace(blow(1, True, "fall"), target=3, losses=0, expected=None)
    assert [line.text for line in summarise([lamed, friend], VIEW)] == [
        "Squad 0 v Squad 1: 1 horse blow, 1 dead",
        "Squad 1: 1 fall, 1 dead of their own side",
    ]
    assert [line.text for line in summarise([lamed, friend], VIEW, 1)] == ["1 horse blow, 1 fall: 2 dead"]


@pytest.mark.parametrize("stalled", [2, 40])
def test_every_reason_for_a_halt_is_told_however_full_the_turn(stalled):
    reasons = ("no way", "queue")
    halts = [Event("halt", f"Squad {n}: {reasons[n % 2]}.", side=0, result=reasons[n % 2]) for n in range(stalled)]
    lines = summarise([*halts, *(blow(n, True) for n in range(12))], VIEW, 3)
    more = " Likewise 19 more." * (stalled > 2)
    assert [line.text for line in lines[:2]] == [f"Squad 0: no way.{more}", f"Squad 1: queue.{more}"]
    assert sum(len(line.events) for line in lines[:2]) == stalled


def test_each_squad_has_one_intent_from_its_order_or_from_being_delegated():
    orders = [(1, Order("hold", 1, intent="waits")), (1, Order("move", 1, intent="flanks")), (0, Order("hold", 2))]
    events = [Event("intent", "Squad 0: braces", side=0, actor=0), blow(0)]
    told = [(line.text, line.side) for line in intents(orders, events, VIEW)]
    assert told == [("Squad 0: braces", 0), ("Squad 1: flanks", 1)]
    rest = [line.text for line in intents(orders, events, VIEW, computers=[1])[2:]]
    assert rest == [f"Squad {n}: has no new order" for n in (3, 5, 7, 9, 11)]


def test_luck_sets_a_side_s_kills_against_its_odds():
    events = [blow(0, True), blow(2), blow(1, True), Event("move", "", side=0)]
    assert luck(events, 0) == Luck(1, 0.5)
