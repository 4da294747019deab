"""A squad battle's refusals, previews, umpire and saved state."""

import copy

import pytest

from game.core.faults import BadInput, Refusal
from game.core.orders import DONE, Order, Target
from game.rules import RULESETS
from tests.table.sandtable import attack, begin, move, places, play_turn, squad, terrain

PEN = [(26, 16, 36, 17), (26, 16, 27, 24)]


@pytest.fixture
def battle():
    east = [squad("Foe", 2, (20, 5), 270), squad("Late", 1, (30, 5), arrives=4)]
    return begin([squad("Foot", 3, (5, 10), 90)], east, terrain(wall=PEN, water=[(10, 20, 14, 24)]))


@pytest.mark.parametrize(
    ("order", "why"),
    [
        (move(0, (12, 22)), "That is water"),
        (move(0, (15, 10), (32, 21)), "Foot has no way there"),
        (move(1, (15, 10)), "cannot move now"),
        (attack(0, 0), "needs an enemy"),
        (attack(0, piece=1), "needs an enemy"),
        (attack(0, 2), "not on the table"),
        (attack(0, piece=5), "not fighting"),
        (Order("umpire-move", pieces=(0,), path=((20, 5),)), "no room"),
        (Order("umpire-wound", pieces=(9,)), "fighting on the table"),
    ],
)
def test_a_refusal_says_why_and_keeps_the_standing_order(battle, order, why):
    battle.apply(move(0, (8, 3), (12, 3), facing=0))
    before = battle.state()
    with pytest.raises(Refusal, match=why):
        battle.apply(order)
    assert battle.state() == before


def test_a_move_s_ghosts_stand_where_the_squad_ends(battle):
    order = move(0, (14, 12), facing=180)
    preview = battle.preview(order)
    (ghosts,) = (mark for mark in preview.overlays if mark.shape == "ghost")
    assert preview.text == 'Move: 9", about 2 turns'
    play_turn(battle, order), play_turn(battle), play_turn(battle)
    assert sorted(places(battle, 0)) == [pytest.approx(point, abs=0.05) for point in sorted(ghosts.points)]


def test_only_its_own_side_sees_a_squad_s_order(battle):
    battle.apply(attack(0, 1))
    battle.apply(Order(DONE))
    assert [battle.view(side).cards[0].order for side in (0, 1, None)] == ["Attack Foe", "", ""]
    assert [len(battle.view(side).overlays) for side in (0, 1, None)] == [1, 0, 0]
    assert battle.seen_by(1).view(0).cards[0].order == "Hold"


def test_an_umpire_moves_fells_raises_and_removes(battle):
    battle.apply(Order("umpire-move", pieces=(3,), path=((9, 9),), facing=45))
    battle.apply(Order("umpire-wound", pieces=(3, 0)))
    assert battle.view().fighters(1) == 1
    battle.apply(Order("umpire-heal", pieces=(3,)))
    (event,) = battle.apply(Order("umpire-remove", pieces=(4,)))
    pieces = battle.view().pieces
    assert event.text == "The umpire removes Foe 2."
    assert [piece.status for piece in pieces[:5]] == ["fallen", "fighting", "fighting", "fighting", "gone"]
    assert (pieces[3].x, pieces[3].y, pieces[3].facing) == (9, 9, 45)


def test_a_wiped_out_target_s_order_lapses_at_once(battle):
    battle.apply(Order("attack", 0, Target(squad=1)))
    battle.apply(Order("umpire-remove", pieces=(3, 4)))
    assert battle.view(0).cards[0].order == "Hold"


@pytest.mark.parametrize("name", ["barsoom", "skirmish"])
def test_a_state_with_any_field_missing_or_spoilt_is_refused(name):
    battle = begin([squad("A", 2, (5, 10))], [squad("B", 2, (20, 5))], ruleset=name)
    battle.apply(move(0, (9, 9)))
    state = battle.state()
    parts = {part: fields for part, fields in state.items() if isinstance(fields, dict)}
    for part, field in [(p, f) for p in parts for f in parts[p] if parts[p][f]]:
        was = state[part][field]
        for value in (None, "x", -(2**50), float("nan")):
            spoilt = copy.copy(state) | {
                part: state[part] | {field: [value, *was[1:]] if isinstance(was, list) else value}
            }
            with pytest.raises(BadInput, match="damaged"):
                RULESETS[name].restore(battle.scenario, spoilt)
    for part in state:
        with pytest.raises(BadInput, match="damaged"):
            RULESETS[name].restore(battle.scenario, {key: state[key] for key in state if key != part})


def test_a_state_of_another_scenario_is_refused(battle):
    other = begin([squad("A", 2, (5, 10))], [squad("B", 2, (20, 5))])
    with pytest.raises(BadInput, match="not of this scenario"):
        RULESETS["barsoom"].restore(battle.scenario, other.state())
