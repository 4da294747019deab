"""Setting the armies out, and deploying them."""

import pytest

from game.core.faults import BadInput, Refusal
from game.core.geometry import centre
from game.core.orders import DONE, Order
from tests.table.sandtable import begin, move, places, squad, terrain
from tests.table.watch import check_standing

FOE = squad("Foe", 1, (33, 12))


def test_ranks_are_a_base_and_half_an_inch_apart_and_fill_from_the_front():
    battle = begin([squad("Foot", 5, (10, 10), 0, ranks=2)], [FOE])
    assert places(battle, 0) == [(8.5, 9.25), (10, 9.25), (11.5, 9.25), (9.25, 10.75), (10.75, 10.75)]


@pytest.mark.parametrize(("at", "facings"), [((3, 12), [90, 270]), ((33, 2), [180, 0])])
def test_a_squad_with_no_facing_faces_the_enemy(at, facings):
    assert [piece.facing for piece in begin([squad("Foot", 1, at)], [FOE]).view().pieces] == facings


def test_bases_whose_places_are_taken_or_impassable_stand_near_by():
    west = [squad("One", 9, (2, 2)), squad("Two", 9, (2, 2), troop="red-trooper")]
    battle = begin(west, [FOE], terrain(water=[(3, 3, 6, 6)]))
    check_standing(battle)
    assert len(places(battle)) == 19


def test_every_squad_that_cannot_be_set_out_is_named_with_the_mend():
    west = [squad("Lost", 1, (40, 2)), squad("Wet", 1, (4, 4)), squad("Horde", 400)]
    with pytest.raises(BadInput) as refusal:
        begin(west, [FOE], terrain(water=[(3, 3, 6, 6)]))
    assert str(refusal.value).splitlines() == [
        "side West, squad Lost: at = [40, 2] is off the table. Keep x within 36 and y within 24.",
        "side West, squad Wet: at = [4, 4] is on water. Move it onto passable ground.",
        "side West, squad Horde: there is no room left for it in its side's zone. "
        "Give it an `at`, or the side a larger zone.",
    ]


def test_squads_with_no_place_are_drawn_up_in_their_own_thirds():
    battle = begin([squad("A", 8), squad("B", 8)], [squad("C", 8)])
    check_standing(battle)
    assert all((piece.x < 12) if piece.side == 0 else (piece.x > 24) for piece in battle.view().pieces)


def test_a_side_with_no_zone_takes_the_end_away_from_an_enemy_already_placed():
    assert all(x > 24 for x, _ in places(begin([squad("A", 4)], [squad("Foe", 1, (3, 12))]), 0))


def test_only_a_side_with_something_to_place_is_asked_to_deploy():
    assert begin([squad("A", 1, (3, 3))], [FOE]).turn == 1
    battle = begin([squad("A", 1, (3, 3))], [FOE, squad("Free", 4)])
    decision = battle.decision()
    assert (battle.turn, decision.side, decision.kind, decision.verb("place").squads) == (0, 1, "deploy", (2,))
    battle.apply(move(2, (30, 5), verb="place", facing=180, ranks=2))
    battle.apply(Order(DONE))
    assert (battle.turn, centre(places(battle, 2)), battle.view().pieces[2].facing) == (1, (30, 5), 180)


@pytest.mark.parametrize(
    ("at", "why"), [((23, 12), "inside your zone"), ((33, 12), "another squad"), ((30, 21), "cannot stand")]
)
def test_a_bad_deployment_is_refused(at, why):
    battle = begin([squad("A", 1, (3, 3))], [FOE, squad("Free", 3)], terrain(wall=[(29, 20, 31, 22)]))
    with pytest.raises(Refusal, match=why):
        battle.apply(move(2, at, verb="place"))
