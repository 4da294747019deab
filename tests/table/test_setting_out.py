"""T18, under every ruleset."""

import math

import pytest

from game.core.faults import BadInput, Refusal
from game.core.geometry import centre
from game.core.orders import DONE, Order
from game.rules import RULESETS
from tests.table.sandtable import begin, move, places, scenario, squad, terrain

every_ruleset = pytest.mark.parametrize("ruleset", RULESETS)
massed = pytest.mark.parametrize("ruleset", ["skirmish", "barsoom", "maiden-saga"])

SEALED_ROOM = {"wall": [(0, 13, 21, 14), (20, 0, 21, 13)]}


def unit(ruleset, name, bases, at=None, **keys):
    """A squad of that many bases, where the ruleset has squads: a band is five characters, and an army one piece."""
    return squad(name, {"maiden-saga": 5 * bases, "mail-and-steel": 1}.get(ruleset, bases), at, **keys)


def stands(battle, side):
    """Where a side's bases are, or will arrive."""
    return [(piece.x, piece.y) for piece in battle.view(None).pieces if piece.side == side]


def idle_until(battle, turn):
    while battle.turn < turn:
        closing = battle.advise("captain")[-1]
        verbs = [verb.name for verb in battle.decision().verbs]
        battle.apply(Order(DONE) if DONE in verbs else closing)
    return battle


@every_ruleset
def test_nobody_is_drawn_up_in_a_sealed_room(ruleset):
    west = [unit(ruleset, name, 3) for name in "AB"]
    battle = begin(west, [unit(ruleset, "Foe", 3)], terrain(48, 24, **SEALED_ROOM), ruleset=ruleset)
    assert all(y > 14 for _, y in stands(battle, 0))


@every_ruleset
def test_sides_whose_zones_a_river_splits_take_the_same_bank(ruleset):
    river = terrain(48, 30, water=[(0, 15, 24, 19), (22, 11, 26, 19), (24, 11, 48, 15)])
    battle = begin([unit(ruleset, "A", 2)], [unit(ruleset, "B", 2)], river, ruleset=ruleset)
    assert len({y < 15 for side in range(2) for _, y in stands(battle, side)}) == 1


@every_ruleset
def test_a_squad_takes_the_bank_on_which_its_enemy_stands(ruleset):
    river = terrain(48, 30, water=[(0, 20, 48, 23)])
    battle = begin([unit(ruleset, "A", 2)], [unit(ruleset, "B", 1, (40, 27))], river, ruleset=ruleset)
    assert all(y > 23 for _, y in stands(battle, 0))


def test_a_dragon_is_not_drawn_up_behind_a_door_that_only_men_can_pass():
    ground = terrain(48, 24, wall=[(0, 15, 6, 16), (8, 15, 21, 16), (20, 0, 21, 15)])
    battle = begin([squad("Wyrm", dragon="sane", weapon="unarmed")], [squad("Foe")], ground, ruleset="skirmish")
    assert stands(battle, 0)[0][1] > 16


@massed
def test_a_squad_is_not_drawn_up_astride_a_wall(ruleset):
    ground = terrain(48, 24, wall=[(0, 11.5, 20, 12)])
    battle = begin([unit(ruleset, "A", 4)], [unit(ruleset, "B", 4)], ground, ruleset=ruleset)
    assert len({y < 12 for _, y in stands(battle, 0)}) == 1


@massed
@pytest.mark.parametrize("arrives", [0, 2])
def test_a_squad_whose_place_is_by_a_wall_stands_all_on_one_side_of_it(ruleset, arrives):
    west = [unit(ruleset, "A", 6, (8, 16), arrives=arrives), unit(ruleset, "Rest", 1, (24, 30))]
    battle = begin(west, [unit(ruleset, "B", 1, (44, 16))], terrain(48, 36, **SEALED_ROOM), ruleset=ruleset)
    on_table = [piece for piece in idle_until(battle, 2).view().pieces if piece.side == 0]
    assert [(piece.status, piece.y > 14) for piece in on_table] == [("fighting", True)] * 7


@every_ruleset
def test_an_arrival_whose_place_is_taken_is_not_set_down_beyond_a_wall(ruleset):
    lane = terrain(48, 24, water=[(0, 9.5, 48, 10), (0, 13, 48, 13.5), (0, 10, 8, 13), (11, 10, 11.5, 13)])
    bases = {"skirmish": 4, "barsoom": 4}.get(ruleset, 1)
    west = [unit(ruleset, name, bases, (9.5, 11.5), arrives=turn) for name, turn in (("A", 0), ("Late", 2))]
    battle = idle_until(begin(west, [unit(ruleset, "B", 1, (44, 3))], lane, ruleset=ruleset), 2)
    assert all(
        8 <= p.x <= 11 and 10 <= p.y <= 13 for p in battle.view().pieces if p.side == 0 and p.status == "fighting"
    )


@massed
def test_a_squad_takes_as_many_ranks_as_it_needs(ruleset):
    """Bases are 1.5" apart, so five files fit in 8"; bands are 3.5" apart, so two do."""
    bases, files = (8, 2) if ruleset == "maiden-saga" else (40, 5)
    battle = begin([unit(ruleset, "A", bases)], [unit(ruleset, "B", bases)], terrain(48, 8), ruleset=ruleset)
    for side in range(2):
        xs, ys = zip(*stands(battle, side), strict=True)
        assert (len(set(ys)), len(set(xs))) == (files, bases // files)


def test_a_squad_placed_in_a_corridor_forms_a_column():
    corridor = terrain(60, 24, wall=[(0, 10, 60, 11), (0, 13, 60, 14)])
    battle = begin([squad("A", 20, (15, 12))], [squad("B", 1, (55, 12))], corridor)
    assert sorted(places(battle, 0)) == [(8.25 + 1.5 * rank, y) for rank in range(10) for y in (11.25, 12.75)]


@pytest.mark.parametrize("at", [None, (2, 2)])
def test_a_squad_follows_a_crooked_passage(at):
    bend = terrain(48, 24, wall=[(3, 3, 17, 20), (0, 16, 3, 20), (0, 20, 17, 24)])
    battle = begin([squad("A", 34, at)], [squad("B", 1, (40, 12))], bend)
    assert [min(x, y) < 3 for x, y in places(battle, 0)] == [True] * 34


def test_a_player_may_not_place_a_squad_astride_a_wall():
    battle = begin([squad("A", 4)], [squad("B", 1, (33, 12))], terrain(wall=[(0, 11.5, 14, 12)]))
    with pytest.raises(Refusal, match="one piece"):
        battle.apply(move(0, (6, 11.75), verb="place"))
    battle.apply(move(0, (6, 16), verb="place"))
    assert centre(places(battle, 0)) == (6, 16)


@every_ruleset
def test_a_player_may_not_place_a_squad_in_a_sealed_room(ruleset):
    ground = terrain(48, 24, **SEALED_ROOM)
    battle = begin([unit(ruleset, "A", 1)], [unit(ruleset, "B", 1, (40, 12))], ground, ruleset=ruleset)
    with pytest.raises(Refusal, match="could not reach the enemy"):
        battle.apply(move(0, (6, 6), verb="place"))
    battle.apply(move(0, (6, 19), verb="place"))
    assert stands(battle, 0) == [(6, 19)]


@every_ruleset
@pytest.mark.parametrize("arrives", [0, 2])
@pytest.mark.parametrize(("apart", "squads"), [(0, 1), (0.5, 1), (0, 2)])
def test_twins_on_one_spot_stand_as_each_others_mirror_image(ruleset, arrives, apart, squads):
    west, east = (
        [unit(ruleset, f"S{n}", 8, (30 + way * apart / 2, 20), arrives=arrives) for n in range(squads)]
        for way in (-1, 1)
    )
    battle = begin(west, east, terrain(60, 40), ruleset=ruleset)
    ours, theirs = stands(battle, 0), stands(battle, 1)
    assert max(x for x, _ in ours) < 30
    assert max(math.dist(a, (60 - x, y)) for a, (x, y) in zip(ours, theirs, strict=True)) < 1e-6
    assert {(piece.side, piece.facing) for piece in battle.view(None).pieces} == {(0, 90), (1, 270)}


def test_twins_on_one_spot_at_the_tables_edge_stand_back_along_it():
    battle = begin([squad("A", 4, (4, 20))], [squad("B", 4, (4, 20))], terrain(60, 40))
    assert {y for _, y in stands(battle, 0)} == {19.25} and {y for _, y in stands(battle, 1)} == {20.75}


def test_enemies_that_only_touch_are_left_in_contact():
    assert places(begin([squad("A", 1, (10, 10))], [squad("B", 1, (11, 10))])) == [(10, 10), (11, 10)]


@every_ruleset
def test_either_side_may_have_first_choice_of_a_place_to_arrive(ruleset):
    """The table has room for the two that stand at its ends, whose places the arrivals want, and for one more."""
    across = 2 * RULESETS[ruleset].muster({}, RULESETS[ruleset].tables()).radius
    lane, y, west, east = terrain(3.5 * across, across), across / 2, across / 2, 3 * across
    armies = (
        [unit(ruleset, name, 1, (x, y), arrives=turn) for name, turn in (("First", 0), ("Late", 2))]
        for x in (west, east)
    )
    trial, firsts = scenario(ruleset, *armies, lane), []
    for seed in range(12):
        pieces = idle_until(RULESETS[ruleset].begin(trial, seed), 2).view(None).pieces
        firsts += [side for side in range(2) if sum(p.status == "fighting" for p in pieces if p.side == side) == 2]
    assert len(firsts) == 12 and set(firsts) == {0, 1}


@pytest.mark.parametrize(
    ("ground", "at", "why"),
    [
        (terrain(), None, "a ship needs water, and this table has none"),
        (terrain(), (5, 5), r"a ship needs water, and at = \[5, 5\] is on land. Use a map"),
        (terrain(water=[(16, 0, 22, 24)]), (5, 5), "a ship needs water, .* Move it onto water"),
        (terrain(water=[(16, 0, 22, 24)]), None, "a ship needs water 4\" across, and its side's zone has none"),
        (terrain(water=[(4, 0, 6, 24)]), (5, 5), 'A ship needs water 4" across'),
    ],
)
def test_a_ship_is_told_that_it_needs_water(ground, at, why):
    with pytest.raises(BadInput, match=why):
        begin([squad("Ship", 1, at, vessel="ship")], [squad("Foe", 1, (30, 12))], ground, ruleset="maiden-saga")


def test_a_squad_that_no_one_room_can_hold_is_still_set_out():
    cells = terrain(24, 4, wall=[(0, 1.5, 9, 2), (1.5, 0, 2, 4), (3, 0, 9, 4)])
    battle = begin([squad("A", 4, ranks=2)], [squad("B")], cells)
    assert sorted((x < 1.5, y < 1.5) for x, y in places(battle, 0)) == [(a, b) for a in (0, 1) for b in (0, 1)]
