import pytest

from game.core.faults import BadInput, Refusal
from game.core.orders import CONCEDE, DONE, Order
from game.play import match as matches
from game.play.match import Match
from tests.table.sandtable import attack, begin, move, squad

GO, CHARGE = move(0, (9, 9)), attack(0, 1)


def new_match(*players, seed=1):
    battle = begin([squad("A", 3, (5, 10), 90)], [squad("B", 3, (20, 10), 270)], seed=seed)
    return Match(battle, players or ("human", "human"))


def standing_order(match):
    return match.battle.view(0).cards[0].order


def test_steps_are_taken_back_and_made_again_in_order():
    match = new_match()
    states = [match.battle.state()]
    for order in (GO, Order("detach", 0, pieces=(1,)), CHARGE):
        match.order(order)
        states.append(match.battle.state())
    for state in states[-2::-1]:
        match.undo()
        assert match.battle.state() == state
    assert (match.can_undo, match.can_redo) == (False, True)
    for state in states[1:]:
        match.redo()
        assert match.battle.state() == state
    with pytest.raises(Refusal, match="nothing to redo"):
        match.redo()


def test_a_new_order_ends_the_redoing_but_a_refused_one_does_not():
    match = new_match()
    match.order(GO), match.undo()
    with pytest.raises(Refusal):
        match.order(attack(0, 0))
    assert match.can_redo
    match.order(CHARGE)
    assert not match.can_redo


def test_nothing_is_taken_back_once_the_decision_is_closed():
    match = new_match()
    match.order(GO), match.order(Order(DONE))
    with pytest.raises(Refusal, match="nothing to take back"):
        match.undo()


def test_taking_orders_back_does_not_change_the_dice():
    plain, dithering = new_match("human", "captain"), new_match("human", "captain")
    dithering.order(GO), dithering.undo()
    for match in (plain, dithering):
        match.order(CHARGE), match.hand_over(0, "captain")
    assert plain.fight() == dithering.fight()


@pytest.mark.parametrize(
    ("orders", "why"),
    [
        ((GO, attack(0, 0)), "needs an enemy"),
        ((GO, Order(DONE), Order(DONE)), "comes after"),
        ((GO, Order("undo")), "cannot be ordered"),
        ((), "No order"),
        (("done",), "An order is made like"),
    ],
)
def test_several_orders_are_all_or_nothing(orders, why):
    match, steps = new_match(), []
    match.watchers.append(steps.append)
    before = match.battle.state()
    with pytest.raises(Refusal, match=why):
        match.order(*orders)
    assert (match.battle.state(), steps, match.can_undo) == (before, [], False)


def test_several_orders_are_taken_back_together():
    match = new_match()
    match.order(GO, CHARGE)
    assert standing_order(match) == "Attack B"
    match.undo()
    assert standing_order(match) == "Hold"


def test_the_steps_that_a_watcher_is_told_of_repeat_the_match():
    match, steps = new_match("human", "recruit"), []
    match.watchers.append(steps.append)
    (
        match.order(GO),
        match.undo(),
        match.redo(),
        match.order(Order(DONE)),
        match.advance(),
        match.hand_over(0, "captain"),
    )
    result, again = match.fight(), new_match("human", "recruit")
    assert [again.order(*step.orders) for step in steps] == steps
    assert (again.battle.result(), again.players) == (result, ("captain", "recruit"))
    assert [(step.turn, step.side) for step in steps[3:6]] == [(1, 0), (1, 1), (2, 0)]


def test_the_computer_plays_until_a_human_must_decide():
    match = new_match("recruit", "human")
    assert [step.side for step in match.advance()] == [0]
    assert match.advance() == [] and match.computer() is None
    with pytest.raises(BadInput, match="needs the window"):
        match.fight()


def test_a_side_is_handed_over_and_back():
    match = new_match()
    match.hand_over(0, "Captain")
    assert match.players == ("captain", "human") and match.computer()
    match.hand_over(0, "human")
    assert match.computer() is None
    for side, player, why in ((2, "human", "0 or 1"), (1, "captian", 'Did you mean "captain"')):
        with pytest.raises(Refusal, match=why):
            match.hand_over(side, player)
    assert match.players == ("human", "human")


def test_a_user_s_player_gets_a_copy_with_no_secrets():
    seen = []

    def nosy(battle):
        seen.append((battle.view(0).cards[0].order, battle.state()["dice"]["seed"]))
        battle.apply(Order(CONCEDE.name))
        return [Order(DONE)]

    match = new_match("human", nosy, seed=77)
    match.order(CHARGE, Order(DONE)), match.advance()
    assert match.players == ("human", "custom")
    assert seen[0][0] == "Hold" and seen[0][1] != 77
    assert (match.battle.turn, match.battle.outcome()) == (2, None)


def test_a_player_that_never_closes_its_decision_is_stopped(monkeypatch):
    monkeypatch.setattr(matches, "_MOST_STEPS_A_TURN", 20)
    with pytest.raises(Refusal, match="without ever closing"):
        new_match(lambda battle: [GO], "recruit").fight()


def test_a_finished_battle_takes_no_order():
    match = new_match()
    match.order(GO), match.order(Order(CONCEDE.name))
    assert match.battle.outcome().describe(match.battle.scenario) == "Won by East after 1 turn: conceded by West."
    for order in (GO, Order("undo")):
        with pytest.raises(Refusal, match="over"):
            match.order(order)


@pytest.mark.parametrize(("players", "why"), [(("human",), "two players, not 1"), (("human", "king"), "Use one of")])
def test_bad_players_are_refused(players, why):
    with pytest.raises(BadInput, match=why):
        new_match(*players)
