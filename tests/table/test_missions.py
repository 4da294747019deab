"""T15, T21 and T22, under every ruleset that has them."""

from collections import Counter

import pytest

from game.core.geometry import distance
from game.core.orders import DONE, Order, Target
from game.core.outcome import Outcome
from game.core.scenario import Objective
from game.rules import RULESETS
from tests.table import sandtable
from tests.table.sandtable import squad, terrain

ZONES = {"barn": (12, 6, 20, 14), "home": (0, 6, 6, 14), "gate": (12, 17, 20, 25)}
BARN, HOME, GATE = (16, 10), (3, 10), (16, 21)
FAR = squad("Far", 1, (115, 55), 270)
EVERY = pytest.mark.parametrize("ruleset", list(RULESETS))
SQUADS = pytest.mark.parametrize("ruleset", ["skirmish", "barsoom"])
CARRIERS = pytest.mark.parametrize("ruleset", [name for name, rules in RULESETS.items() if "carry" in rules.errands])
CARRY = Objective("carry", zone="barn", to="home")


def begin(ruleset, goals, west=None, east=(FAR,), theirs=(), seed=1, **terms):
    west = west or [squad("Band", 1, (10, 10), 90)]
    terms |= {"objectives": (goals, theirs), "ruleset": ruleset, "seed": seed}
    return sandtable.begin(west, list(east), terrain(120, 60, ZONES), **terms)


def turn(battle, **orders):
    """One turn under any rules. A squad goes to the place given for its name, or obeys the order. The rest stand."""
    names, number, events = {card.name: card.squad for card in battle.view().cards}, battle.turn, []
    given = {
        names[name]: o if isinstance(o, Order) else Order("move", names[name], path=(o,)) for name, o in orders.items()
    }
    sides = {card.squad: card.side for card in battle.view().cards}
    while battle.turn == number and (decision := battle.decision()):
        if decision.kind == "move":
            answer = [given.get(decision.squad, Order("hold", decision.squad))]
        elif decision.kind == "orders":
            answer = [*(order for squad, order in given.items() if sides[squad] == decision.side), Order(DONE)]
        else:
            answer = battle.advise("recruit")
        for order in answer:
            events += battle.apply(order)
    return events


def go(battle, place, name="Band"):
    """Move until it is there, or gone, or the battle is over. Gives all the events."""
    events = []
    for _ in range(8):
        piece = next(piece for piece in battle.view().pieces if piece.name.startswith(name))
        if battle.outcome() or piece.status != "fighting" or distance((piece.x, piece.y), place) < 2:
            return events
        events += turn(battle, **{name: place})
    raise AssertionError("It never gets there.")


def restored(battle):
    return RULESETS[battle.scenario.ruleset].restore(battle.scenario, battle.state())


def marks(battle, shape):
    return [mark for mark in battle.view().overlays if mark.shape == shape]


@EVERY
def test_t21_a_hold_scores_each_turn_and_the_score_decides_at_the_limit(ruleset):
    west, goals = [squad("Band", 1, BARN, 90)], [Objective("hold", zone="barn", points=2)]
    battle, scores = begin(ruleset, goals, west, turn_limit=3, limit_winner=1), []
    while not battle.outcome():
        events = turn(battle)
        battle = restored(battle)
        scores.append(battle.view().scores)
    assert scores == [(2, 0), (4, 0), (6, 0)]
    assert [event.text for event in events if event.kind == "score"] == ["2 points to West: hold the barn alone."]
    assert battle.outcome() == Outcome(0, "points", 3, (6, 0))


@EVERY
def test_t21_any_other_objective_scores_once(ruleset):
    battle = begin(ruleset, [Objective("reach", zone="barn", points=3)], [squad("Band", 1, BARN, 90)])
    turn(battle), turn(battle)
    assert (battle.view().scores, battle.outcome()) == ((3, 0), None)


@EVERY
def test_t21_the_higher_score_wins_even_if_wiped_out_but_not_against_a_concession(ruleset):
    battle = begin(ruleset, [Objective("reach", zone="barn", points=1)], [squad("Band", 1, BARN, 90)])
    turn(battle)
    wiped, conceding = battle.copy(), battle.copy()
    wiped.apply(Order("umpire-remove", pieces=(0,)))
    assert wiped.outcome() == Outcome(0, "points", 2, (1, 0))
    loser = conceding.decision().side
    conceding.apply(Order("concede"))
    assert conceding.outcome() == Outcome(1 - loser, "conceded", 2, (1, 0))


@EVERY
def test_t21_an_objective_with_no_points_still_wins_at_once(ruleset):
    theirs, east = [Objective("reach", zone="gate")], [squad("Foe", 1, GATE, 270)]
    battle = begin(ruleset, [Objective("hold", zone="barn", points=9)], [squad("Band", 1, BARN, 90)], east, theirs)
    turn(battle)
    assert battle.outcome() == Outcome(1, "objective", 1, (9, 0))


@EVERY
def test_t22_those_who_escape_leave_the_table_and_count_as_standing(ruleset):
    west = [squad("Band", 1, (10, 10), 90), squad("Rest", 1, (10, 40), 90)]
    battle = begin(ruleset, [Objective("escape", zone="barn", points=1)], west, turn_limit=4)
    events = go(battle, BARN)
    assert [event.text for event in events if event.kind == "escape"] == ["Band: 1 safely away."]
    battle = restored(battle)
    assert (battle.view().fighters(0), battle.strength()[0], battle.view().scores) == (1, 1, (1, 0))
    while not battle.outcome():
        turn(battle)
    assert battle.result().survivors == (2, 1)
    assert [fate.status for fate in battle.result().fates] == ["standing"] * 3


@EVERY
def test_t22_only_the_named_squad_escapes_and_nobody_by_standing_where_he_began(ruleset):
    west = [squad("Band", 1, (10, 10), 90), squad("King", 1, (16, 21), 90)]
    battle = begin(ruleset, [Objective("escape", "King", "barn"), Objective("escape", "King", "gate")], west)
    go(battle, (14, 8))
    assert (battle.view().fighters(0), battle.outcome()) == (2, None)
    go(battle, (24, 16), "King")
    go(battle, (18.5, 12.5), "King")
    assert (battle.outcome().winner, battle.outcome().reason) == (0, "objective")


@SQUADS
@pytest.mark.parametrize(("place", "fate"), [((0.5, 10), "standing"), ((0.5, 18), "fled")])
def test_t22_withdrawing_over_the_edge_is_an_escape_only_in_the_zone(ruleset, place, fate):
    west = [squad("Band", 1, (3, place[1]), 90), squad("Rest", 1, (10, 40), 90)]
    battle = begin(ruleset, [Objective("escape", zone="home")], west)
    turn(battle, Band=Order("withdraw", 0, path=(place,)))
    assert (battle.fates()[0].status, battle.outcome() is not None) == (fate, fate == "standing")


@SQUADS
def test_t22_one_who_has_escaped_is_not_defeated(ruleset):
    west = [squad("Band", 1, (10, 10), 90), squad("Rest", 1, (10, 40), 90)]
    battle = begin(ruleset, [Objective("escape", zone="barn", points=1)], west, theirs=[Objective("defeat", "Band")])
    go(battle, BARN)
    assert (battle.view().scores, battle.outcome()) == ((1, 0), None)


@CARRIERS
def test_t22_loads_are_taken_up_and_brought_home_one_to_a_figure(ruleset):
    goals = [
        Objective("carry", zone="barn", to="home", count=2, points=1),
        Objective("carry", zone="barn", to="home", count=3),
    ]
    battle = begin(ruleset, goals, [squad("Band", 2, (10, 10), 90)])
    assert len(*[mark.points for mark in marks(battle, "load")]) == 3
    told = [event.text for event in go(battle, BARN) if event.kind == "load"]
    battle = restored(battle)
    assert any("laden" in piece.badges for piece in battle.view().pieces)
    told += [event.text for event in go(battle, HOME) if event.kind == "load"]
    assert told == ["Band: 2 loads taken up.", "Band: 2 loads brought home."]
    assert (battle.view().scores, battle.outcome()) == ((1, 0), None)
    go(battle, BARN), go(battle, HOME)
    assert (battle.outcome().winner, battle.outcome().reason) == (0, "objective")


@pytest.mark.parametrize(
    ("ruleset", "keys", "inches"),
    [
        ("skirmish", {"horse": "plain"}, 12),
        ("skirmish", {}, 12),
        ("barsoom", {"troop": "green-trooper"}, 9),
        ("maiden-saga", {"mount": "horse"}, 6),
    ],
)
def test_t22_a_carrier_goes_no_faster_than_a_trot(ruleset, keys, inches):
    battle = begin(ruleset, [CARRY], [squad("Band", 1, BARN, 90, **keys)])
    turn(battle)
    options = {"gait": "sprint"} if ruleset == "skirmish" else {}
    turn(battle, Band=Order("move", 0, path=((80, 10),), options=options))
    assert battle.view().pieces[0].x == pytest.approx(16 + inches, abs=0.1)


@SQUADS
def test_t22_a_carrier_who_fights_drops_his_load_and_a_friend_takes_it_up(ruleset):
    west = [squad("Band", 1, BARN, 90), squad("Mate", 1, (24, 18), 90)]
    battle = begin(ruleset, [CARRY], west, [squad("Foe", 1, (28, 10), 270), FAR])
    battle = battle.with_dice(1, [1] * 200)
    turn(battle)
    turn(battle, Band=(22, 10))
    events = turn(battle, Foe=Order("attack", 2, Target(squad=0)))
    assert [event.text for event in events if event.kind == "load"] == ["Band: a load dropped."]
    assert marks(battle, "load")[0].points == (pytest.approx((22, 10), abs=0.1),)
    assert [e.text for e in turn(battle, Mate=(22, 12.8)) if e.kind == "load"] == ["Mate: a load taken up."]


@pytest.mark.parametrize(("ruleset", "gun"), [("skirmish", {"bow": "longbow"}), ("barsoom", {"gun": "pistol"})])
def test_t22_a_carrier_does_not_shoot(ruleset, gun):
    battle = begin(ruleset, [CARRY], [squad("Band", 1, BARN, 90, **gun)], [squad("Foe", 1, (26, 10), 270, **gun)])
    battle = battle.with_dice(1, [1] * 200)
    assert [any(event.dice and event.actor == 0 for event in turn(battle)) for _ in range(2)] == [True, False]


@EVERY
def test_t22_a_zone_burns_after_a_whole_turn_in_it_and_its_smoke_blocks_sight(ruleset):
    battle = begin(ruleset, [Objective("burn", zone="barn", points=1)])
    turn(battle, Band=(14, 10))
    assert (marks(battle, "fire"), battle.sight((5, 10), (30, 10)).blocked_at) == ([], None)
    unburnt = battle.copy()
    assert [event.text for event in turn(battle) if event.kind == "fire"] == ["The barn is set alight by West."]
    for burnt in (battle, restored(battle)):
        assert burnt.sight((5, 10), (30, 10)).blocked_at == pytest.approx((12, 10))
        assert burnt.sight((5, 4), (30, 4)).blocked_at is None
        assert (len(marks(burnt, "fire")), burnt.view().scores) == (1, (1, 0))
    assert unburnt.sight((5, 10), (30, 10)).blocked_at is None


@EVERY
def test_t22_one_who_begins_in_the_zone_burns_it_in_the_first_turn(ruleset):
    battle = begin(ruleset, [Objective("burn", zone="barn")], [squad("Band", 1, BARN, 90)])
    turn(battle)
    assert battle.outcome() == Outcome(0, "objective", 1)


@SQUADS
def test_t22_one_who_is_engaged_burns_nothing(ruleset):
    battle = begin(
        ruleset, [Objective("burn", zone="barn")], [squad("Band", 1, BARN, 90)], [squad("Foe", 1, (21, 10), 270)]
    )
    battle = battle.with_dice(1, [1] * 200)
    turn(battle, Foe=Order("attack", 1, Target(squad=0))), turn(battle)
    assert battle.outcome() is None


@pytest.mark.parametrize(("ruleset", "gun"), [("skirmish", {"bow": "longbow"}), ("barsoom", {"gun": "rifle"})])
def test_t22_nobody_aims_through_smoke(ruleset, gun):
    west = [squad("Band", 1, (16, 13), 90), squad("Shot", 1, (8, 8), 90, **gun)]
    battle = begin(ruleset, [Objective("burn", zone="barn", points=1)], west, [squad("Foe", 1, (30, 8), 270, **gun)])
    battle = battle.with_dice(1, [1] * 200)
    aimed = [any(e.dice and e.actor == 1 and not e.numbers.get("area") for e in turn(battle)) for _ in range(2)]
    assert aimed == [True, False]


@EVERY
@pytest.mark.parametrize("first", [1, 3])
def test_t15_a_span_is_drawn_evenly_from_the_seed(ruleset, first):
    def arrival(seed):
        west = [squad("Band", 1, (10, 10), 90), squad("Late", 1, (10, 40), 90, arrives=first, arrives_by=first + 2)]
        battle = begin(ruleset, [], west, seed=seed)
        while battle.view().fighters(0) == 1:
            turn(battle)
        return battle.turn

    turns = Counter(map(arrival, range(45)))
    assert set(turns) == {first, first + 1, first + 2}
    # Each is expected 15 times, with a standard deviation of 3.2.
    assert min(turns.values()) >= 6
    assert list(map(arrival, range(5))) == list(map(arrival, range(5)))


@SQUADS
@pytest.mark.parametrize("first", [1, 2])
def test_a_batch_draws_a_span_as_one_battle_does(ruleset, first):
    west = [squad("Band", 1, (10, 10), 90), squad("Late", 1, (10, 40), 90, arrives=first, arrives_by=4)]
    scenario, singly = begin(ruleset, [], west, turn_limit=3).scenario, []
    for seed in range(6):
        battle = RULESETS[ruleset].begin(scenario, seed)
        battle.play_out(("recruit", "recruit"))
        singly.append(battle.result())
    assert RULESETS[ruleset].fight(scenario, range(6), ("recruit", "recruit")) == singly
    assert len({result.figure_turns for result in singly}) > 1
