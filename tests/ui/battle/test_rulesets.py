"""What the window does alike under each of the real rulesets."""

import pytest

from game.core.orders import Target
from game.files.scenario import load_scenario
from game.play.match import Match
from game.rules import RULESETS
from game.ui.battle.opening import new_battle, recorded, resume_battle
from game.ui.battle.ordering.plans import answers
from tests.table.sandtable import scenario, squad, terrain

VAN, LATE, FOE = range(3)
PLACES = [(12, 10), (18, 6), (22, 14)]

every_ruleset = pytest.mark.parametrize("name", RULESETS)
standing_orders = pytest.mark.parametrize("name", ["skirmish", "barsoom", "maiden-saga"])


@pytest.fixture
def sit(window):
    """Opens a battle at West's first chance to move Van, which is selected."""

    def open_battle(name, players=("human", "recruit"), width=60):
        count = 1 if name == "mail-and-steel" else 3
        west = [squad("Van", count, (6, 18)), squad("Late", count, (6, 30), arrives=3)]
        east = [squad("Foe", count, (width - 6, 18))]
        player = window(RULESETS)
        new_battle(player.app, scenario(name, west, east, terrain(width, 36)), players, seed=1)
        player.settle()
        player.play_on()
        if player.has("ready"):
            player.press("enter")
        player.press("home")
        player.press("1")
        return player

    return open_battle


def last_order(player):
    return [order for order in player.orders if order.squad == VAN][-1]


def route(places):
    return tuple(pytest.approx(place, abs=0.3) for place in places)


@standing_orders
@pytest.mark.parametrize("shifts", ["-++", "++-", "+++"])
def test_a_route_grows_in_any_order_of_clicks(sit, name, shifts):
    player = sit(name)
    for place, shift in zip(PLACES, shifts, strict=True):
        player.click(player.table(*place), button=3, mod="shift" * (shift == "+"))
    assert last_order(player).path == route(PLACES)
    if shifts != "+++":
        player.click(player.table(9, 9), button=3)
        assert last_order(player).path == route([(9, 9)])


@standing_orders
def test_a_route_grows_from_what_is_left_after_an_undo_or_a_turn(sit, name):
    player = sit(name, width=200)
    player.click(player.table(70, 4), button=3)
    player.click(player.table(70, 30), button=3, mod="shift")
    player.press("ctrl+z")
    player.press("enter")
    player.play_on()
    player.press("1")
    player.press("home")
    player.settle(5)
    player.click(player.table(90, 8), button=3, mod="shift")
    assert last_order(player).path == route([(70, 4), (90, 8)])


@pytest.mark.parametrize("enemy_first", [False, True])
def test_an_attack_goes_by_a_waypoint_in_either_order_of_clicks(sit, enemy_first):
    player = sit("skirmish")
    clicks = [(player.table(20, 6), "shift"), (player.figure(FOE), "")]
    for where, mod in clicks[:: -1 if enemy_first else 1]:
        player.click(where, button=3, mod=mod)
    order = last_order(player)
    assert (order.verb, order.target, order.path) == ("attack", Target(FOE), route([(20, 6)]))


def test_a_march_that_is_made_at_once_waits_for_its_waypoints_and_enter_sends_it(sit):
    player = sit("mail-and-steel")
    for place in PLACES:
        player.click(player.table(*place), button=3, mod="shift")
    player.press("enter")
    assert (last_order(player).verb, last_order(player).path) == ("move", route(PLACES))


@every_ruleset
@pytest.mark.parametrize("miss", ["name", "base"])
def test_an_enemy_s_name_or_a_near_miss_is_the_enemy(sit, name, miss):
    player = sit(name)
    foe = min(player.position.squads[FOE], key=lambda piece: piece.x)
    x, y = player.table(foe.x - foe.radius, foe.y)
    where = x - 10, y
    if miss == "name":
        box = next(box for mark, box in player.screen.viewport.labels if mark.label == "Foe")
        where = box.centerx / player.app.canvas.unit, box.centery / player.app.canvas.unit
    player.hover(where)
    player.click(where, button=3)
    assert last_order(player).target == Target(FOE)


@every_ruleset
def test_a_move_that_is_picked_up_goes_to_the_very_spot_beside_an_enemy(sit, name):
    player = sit(name)
    foe = min(player.position.squads[FOE], key=lambda piece: piece.x)
    x, y = player.table(foe.x - foe.radius, foe.y)
    player.press("m")
    player.click((x - 10, y))
    assert last_order(player).verb == "move"


@every_ruleset
def test_a_late_squad_s_card_and_the_summary_have_it_arrive_in_its_turn(sit, name):
    player = sit(name, width=400)
    while player.position.view.turn < 3:
        assert "arrives in turn 3" in player.text
        player.press("enter")
        player.play_on()
    assert "arrives in turn 3" not in player.text
    told = player.screen.progress.chronicle.summaries
    assert [turn for turn, lines in told for line in lines if line.events[0].kind == "arrival"] == [3]
    player.click("turn 2")
    assert "arrives in turn 3" in player.text


@pytest.mark.parametrize("name", ["skirmish", "barsoom"])
@pytest.mark.parametrize("moving", [False, True])
def test_two_players_see_the_turn_together_before_the_screen_is_handed_over(sit, name, moving):
    player = sit(name, players=("human", "human"))
    if moving:
        player.click(player.table(50, 4), button=3)
    for _ in range(3):
        player.press("enter")
    player.settle()
    assert "Both players" in player.text
    player.press("enter")
    for _ in range(3):
        player.settle(60)
    assert "Last turn" in player.text and player.has("table")
    assert not any(card.order for card in player.position.view.cards)
    assert not any(mark.squad is not None for mark in player.position.view.overlays)
    player.press("enter")
    assert "Over to West" in player.text


@pytest.mark.parametrize("name", ["maiden-saga", "mail-and-steel"])
def test_two_players_who_take_turns_are_told_whose_go_it_is(sit, name):
    player, told = sit(name, ("human", "human")), set()
    for _ in range(4):
        question = player.position.question
        assert question.prompt.startswith(("West: ", "East: ")[question.side]) and question.prompt[:20] in player.text
        told.add(question.side)
        player.press("enter")
        player.play_on()
    assert told == {0, 1}


@pytest.mark.parametrize("source", ["ford", "dragon-hunt", "two-crowns", "salt-road", "gull-head", "dead-sea"])
def test_every_card_and_a_dragon_s_wounds_are_in_view(battle, source):
    player = battle(source=source, registry=RULESETS)
    while not player.position.view.turn:
        player.press("enter")
        player.play_on()
    player.press("1")
    spots = {spot.name: spot.box for spot in player.app.canvas.spots}
    assert "cards bar" not in spots and "enemy cards bar" not in spots
    for card in player.position.view.cards:
        assert spots[f"card {card.squad}"].height >= 22
        assert (f"wounds {card.squad}" in spots) == ("dragon" in card.summary)


@pytest.mark.parametrize("source", ["toll", "salt-road"])
def test_enter_gives_the_captain_s_answer_to_a_question_and_tab_another(window, source):
    loaded, seen = load_scenario(source, RULESETS), set()
    battle = RULESETS[loaded.ruleset].begin(loaded, 1)
    for seed in range(2, 12):
        while (decision := battle.decision()) and len(seen) < 2:
            advice = battle.advise("captain")
            if decision.kind in ("flight", "defence") and len(answers(decision)) > 1 and advice[-1].verb not in seen:
                seen.add(advice[-1].verb)
                for keys, the_captain_s in ((["enter"], True), (["tab", "enter"], False)):
                    player = window(RULESETS)
                    resume_battle(player.app, recorded(Match(battle.copy(), ("human", "human")), seed, RULESETS))
                    player.settle()
                    for key in keys:
                        player.press(key)
                    assert (player.orders[0].verb == advice[-1].verb) == the_captain_s
            for order in advice:
                battle.apply(order)
        battle = RULESETS[loaded.ruleset].begin(loaded, seed)
    assert len(seen) == 2 and (source != "toll" or seen == {"stand", "run"})
