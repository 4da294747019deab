"""An order does what its preview said (T19)."""

from collections import Counter

from game.core.terrain import Ground
from tests.rules.skirmish.arena import WEST, Arena, attack, ground, move, shoot, squad
from tests.table.sandtable import terrain

BOWS = {"bow": "longbow", "count": 6}


def test_a_squad_in_melee_is_told_that_it_is_held():
    arena = Arena(squad("Knight", 50), [squad("Near", 51.1, facing=WEST), squad("Far", 64, facing=WEST)])
    for order in attack(0, 2), move(0, 30):
        preview = arena.battle.preview(order)
        assert "held in melee" in preview.text and "Withdraw" in preview.text
        assert not [mark for mark in preview.overlays if mark.shape == "route"]
    assert arena.turn(attack(0, 2)).one("halt").result == "held"
    assert arena.piece(0).x == 50


def test_a_standing_order_to_shoot_pauses_when_friends_come_to_be_at_risk():
    arena = Arena([squad("Bows", 20, **BOWS), squad("Spears", 50, count=4)], squad("Axes", 62, facing=WEST, count=4))
    assert arena.turn(shoot(0, 2), attack(2, 1, gait="run")).of("arrow")
    assert not arena.turn().of("arrow")
    assert any("Bows: shooting is paused" in event.text for event in arena.of("halt"))
    assert arena.turn(shoot(0, 2)).of("arrow")


def test_a_volley_spreads_over_a_squad_of_which_only_one_is_in_sight():
    slit = terrain(200, 60, wall=[(76, 20, 77, 29.5), (76, 30.5, 77, 40)])
    arena = Arena(squad("Bows", 20, **BOWS), squad("Crossbows", 79, facing=WEST, count=5), terrain=slit)
    arrows = Counter(event.target for event in arena.turn(shoot(0, 1)).of("arrow"))
    assert len(arrows) >= 4
    assert max(arrows.values()) <= arrows.total() / 2


def test_the_automatic_gait_sprints_when_only_that_gets_there_with_a_charge():
    # Unarmoured men run 20" and sprint 35".
    arena = Arena(squad("Runner", 20, weapon="sword"), squad("Foe", 43, facing=WEST))
    assert "sprint, in contact this turn" in arena.battle.preview(attack(0, 1)).text
    assert arena.turn(attack(0, 1)).of("blow", 0)


def test_no_contact_is_promised_to_either_of_two_who_race_for_one_place():
    niche = terrain(200, 60, wall=[(60, 20, 64, 29.5), (60, 30.5, 64, 40), (62, 29, 64, 31)])
    twins = [squad(name, 56, y) for name, y in (("North", 28.5), ("South", 31.5))]
    for first, second in ((0, 1), (1, 0)):
        battle = Arena(twins, squad("Foe", 61.4, facing=WEST), terrain=niche).battle
        assert "in contact this turn" in battle.preview(attack(second, 2)).text
        battle.apply(attack(first, 2))
        assert "in contact this turn" not in battle.preview(attack(second, 2)).text


def test_a_preview_reckons_with_the_troops_in_the_way():
    enemies = [squad("Screen", 30, facing=WEST, count=9), squad("Prize", 47, facing=WEST)]
    arena = Arena(squad("Rider", 20, horse="plain", weapon="lance"), enemies)
    assert 'but stopped by Screen after 9"' in arena.battle.preview(attack(0, 2)).text
    assert round(arena.turn(attack(0, 2)).piece(0).x - 20) == 9


def test_fire_at_will_keeps_the_last_arrows_for_a_fair_shot():
    def shots(x, *orders):
        arena = Arena(squad("Bows", 20, **BOWS), squad("Foe", x, facing=WEST, armour="medium"), arrows=2)
        return sum(arena.turn(*orders).battle.field.fighters["loosed"])

    assert shots(150) == 0 < shots(150, shoot(0, 1))
    assert shots(35) == 12


def test_the_order_and_the_rings_go_with_the_last_arrow():
    arena = Arena(squad("Bows", 20, **BOWS), squad("Foe", 40, facing=WEST), arrows=1)
    assert any(ring.tone == "danger" for ring in arena.battle.reach(0))
    arena.turn(shoot(0, 1))
    assert not any(ring.tone == "danger" for ring in arena.battle.reach(0))
    assert arena.battle.view(0).cards[0].order == "Hold"


def test_a_squad_that_cannot_reach_its_enemy_says_so():
    arena = Arena(squad("A", 49), squad("B", 60, facing=WEST), terrain=ground(Ground.WATER, (50, 55)))
    assert "no way" in arena.battle.preview(attack(0, 1)).text
    assert arena.turn(attack(0, 1)).one("halt").result == "no way"
