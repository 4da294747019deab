"""Gestures become orders, under a ruleset that the window has never heard of."""

import pygame
import pytest

from game.core.orders import Target
from game.rules import RULESETS

ANTS, BEES, CATS, DOGS, EELS, OWLS, RATS = range(7)


def near(point):
    return pytest.approx(point, abs=0.15)


def test_five_squads_are_ordered_and_the_turn_resolved_in_at_most_twelve_inputs(battle):
    player = battle()
    player.press("enter")
    player.play_on()
    assert player.position.view.turn == 2
    player.inputs, earlier = 0, len(player.orders)
    player.press("1")
    player.drag(player.table(20, 10), player.table(26, 10), button=3)
    player.drag(player.figure(BEES), player.table(20, 16))
    player.click("card 2")
    player.click(player.figure(OWLS), button=3)
    player.click(player.figure(DOGS))
    player.click(player.figure(RATS), button=3)
    player.press("5")
    player.press("h")
    player.press("enter")
    given = [(order.verb, order.squad) for order in player.orders[earlier:]][:6]
    assert given == [("move", ANTS), ("move", BEES), ("pelt", CATS), ("chase", DOGS), ("hold", EELS), ("done", None)]
    assert player.inputs <= 12


def test_an_unchanged_turn_takes_one_input(battle):
    player = battle()
    player.press("enter")
    player.play_on()
    assert (player.position.view.turn, player.inputs) == (2, 1)


def test_one_drag_places_and_faces_and_the_wheel_sets_the_ranks(battle):
    player = battle()
    player.press("3")
    player.drag(player.table(28, 12), player.table(28, 20), button=3, release=False)
    assert "Go there." in player.text
    assert not player.orders
    player.send(pygame.MOUSEWHEEL, y=1)
    player.send(pygame.MOUSEWHEEL, y=1)
    player.send(pygame.MOUSEBUTTONUP, pos=player.place(player.table(28, 20)), button=3)
    player.settle()
    [order] = player.orders
    assert (order.path[0], order.facing, order.options) == (near((28, 12)), pytest.approx(180, abs=1), {"ranks": 2})


def test_waypoints_and_an_option(battle):
    player = battle()
    player.press("1")
    player.click("option gait >")
    player.click(player.table(18, 5), button=3, mod="shift")
    player.click(player.table(25, 9), button=3)
    order = player.orders[-1]
    assert (order.path, order.options) == ((near((18, 5)), near((25, 9))), {"gait": "run"})


def test_an_option_that_is_set_just_after_an_order_amends_it(battle):
    player = battle()
    player.press("1")
    player.click(player.table(25, 9), button=3)
    player.click("option gait >")
    first, second = player.orders
    assert (second.verb, second.path, second.options) == ("move", first.path, {"gait": "run"})
    player.press("2")
    assert "run" not in player.text.split()
    player.press("1")
    assert "run" in player.text.split()


def test_what_to_strike_at_is_chosen_under_the_table_and_shown_on_the_card(battle):
    player = battle(source="lesson", registry=RULESETS, settings=["Axemen.horse=plain", "Axemen.count=1"])
    player.press("1")
    player.click("card 3", button=3)
    player.click("option strike <")
    assert player.position.cards[0].order == "Attack Axemen · strike: horse"


def test_enter_answers_for_the_army_that_is_asked_whichever_is_selected(battle):
    player = battle(("human", "human"), source="beacon-ridge", registry=RULESETS)
    while player.position.question.kind != "move" or len(player.screen.command.own_cards()) < 2:
        player.press("enter")
        player.play_on()
    asked = player.position.question.squad
    player.click(f"card {next(card.squad for card in player.screen.command.own_cards() if card.squad != asked)}")
    player.press("enter")
    assert (player.orders[-1].verb, player.orders[-1].squad) == ("hold", asked)


def test_boxed_squads_keep_their_places_in_the_line(battle):
    player = battle()
    player.drag(player.table(11, 5), player.table(17, 18))
    player.click(player.table(20, 11.5), button=3)
    assert {order.squad: order.path[0] for order in player.orders} == {ANTS: near((20, 8)), BEES: near((20, 15))}


def test_each_selected_squad_takes_the_first_verb_that_it_can(battle):
    player = battle()
    player.press("1")
    player.press("shift+3")
    player.click(player.figure(OWLS), button=3)
    assert [(order.squad, order.verb) for order in player.orders] == [(ANTS, "chase"), (CATS, "pelt")]


def test_a_picked_verb_aims_at_a_figure_or_a_spot(battle):
    player = battle()
    player.press("3")
    player.press("s")
    player.click(player.figure(OWLS, 2), mod="ctrl")
    player.press("s")
    player.click(player.table(32, 22))
    assert player.orders[0].target == Target(piece=player.position.squads[OWLS][2].id)
    assert player.orders[1].target.spot == near((32, 22))


def test_pointing_at_an_enemy_shows_the_odds_and_orders_nothing(battle):
    player = battle()
    player.press("3")
    player.hover(player.figure(OWLS))
    assert "hit 50%" in player.text
    assert "cold hands" in player.text
    assert not player.orders


def test_a_drag_that_is_not_allowed_says_why(battle):
    player = battle()
    player.press("1")
    player.press("s")
    player.hover(player.figure(RATS))
    assert "That is too far to throw." in player.text
    player.click(player.figure(RATS))
    assert "That is too far to throw." in player.text
    assert not player.orders


def test_escape_abandons_a_drag(battle):
    player = battle()
    player.press("1")
    player.drag(player.table(20, 10), player.table(26, 10), button=3, release=False)
    player.press("escape")
    player.send(pygame.MOUSEBUTTONUP, pos=player.place(player.table(26, 10)), button=3)
    player.settle()
    assert not player.orders


def test_detaching_and_joining(battle):
    player = battle()
    player.click(player.figure(CATS, 0), mod="ctrl")
    player.click(player.figure(CATS, 3), mod="ctrl")
    player.press("e")
    assert [player.position.cards[squad].count for squad in (CATS, 7)] == [2, 2]
    player.press("j")
    player.click(player.figure(DOGS))
    assert [player.position.cards[squad].count for squad in (DOGS, 7)] == [4, 0]


def test_undo_and_redo_last_until_the_turn_is_resolved(battle):
    player = battle()
    player.press("1")
    player.click(player.table(20, 8), button=3)
    player.press("ctrl+z")
    assert player.position.cards[ANTS].order == "Hold"
    player.press("ctrl+y")
    assert player.position.cards[ANTS].order == "Move"
    player.press("enter")
    player.play_on()
    player.press("ctrl+z")
    assert (player.position.view.turn, player.position.cards[ANTS].order) == (2, "Move")


def test_enter_twice_before_the_rules_answer_resolves_one_turn(battle):
    player = battle()
    for _ in range(2):
        player.send(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
        player.send(pygame.KEYUP, key=pygame.K_RETURN, mod=0)
    player.settle()
    player.play_on()
    assert player.position.view.turn == 2


def test_a_held_key_does_not_resolve_turn_after_turn(battle):
    player = battle()
    for _ in range(3):
        player.send(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
        player.settle()
        player.play_on()
    assert player.position.view.turn == 2


def test_deployment_keeps_to_the_zone(battle, tmp_path):
    source = tmp_path / "open.toml"
    sides = "".join(f'[[side]]\nname = "{name}"\nsquad = [{{name = "Gang", count = 2}}]\n' for name in "AB")
    source.write_text(f'format = 1\nruleset = "snowballs"\ntable = [60, 44]\n{sides}')
    player = battle(source=source)
    player.press("home")
    player.click(player.table(50, 30), button=3)
    assert "That is the other half." in player.text
    player.click(player.table(20, 30), button=3)
    assert [piece.y for piece in player.position.squads[0]] == near([30, 30])


def test_the_umpire_edits_either_side_and_the_record_marks_it(battle):
    player = battle()
    owl = player.position.squads[OWLS][0].id
    player.press("u")
    player.drag(player.figure(OWLS), player.table(35, 10))
    player.click("verb umpire-wound")
    piece = player.position.view.pieces[owl]
    assert ((piece.x, piece.y), piece.badges) == (near((35, 10)), ("wounded",))
    player.click("verb umpire-heal")
    assert not player.position.view.pieces[owl].badges
    player.click("verb umpire-remove")
    player.play_on()
    assert player.position.cards[OWLS].count == 5
    assert player.screen.record.umpired


def test_a_defender_is_asked_in_mid_attack_and_can_make_the_answer_standing(battle):
    player = battle(settings=["Ants.count=1"])
    player.press("enter")
    player.play_on()
    assert player.position.question.kind == "defence"
    assert "A snowball is coming." in player.text
    assert "hit 50%" in player.text
    player.click("option always")
    player.click("verb duck")
    assert (player.orders[-1].verb, player.orders[-1].options) == ("duck", {"always": True})
