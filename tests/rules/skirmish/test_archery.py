"""S17 to S22, each through a real turn."""

import pytest

from game.core.orders import Order
from game.core.terrain import Ground
from tests.rules.skirmish.arena import NORTH, WEST, Arena, Y, attack, ground, move, shoot, squad

HIT, KILL = (6, 6), (6, 6, 6)


def butts(inches, bow="crossbow", archer=None, target=None, **setting):
    """An archer, and a target at that range between the edges of their bases."""
    mark = squad("Mark", 21 + inches + 0.25 * ("horse" in (target or {})), **{"facing": WEST} | (target or {}))
    return Arena(squad("Archer", 20, bow=bow, **archer or {}), mark, **setting)


@pytest.mark.parametrize(
    ("inches", "skill", "dice", "hits"),
    [
        (29.9, "line", (2, 3), True),
        (29.9, "line", (2, 2), False),
        (30, "line", (3, 3), False),
        (30, "shock", (3, 3), True),
    ],
)
def test_s17_s18_the_roll_must_beat_the_bands_number(inches, skill, dice, hits):
    arena = butts(inches, archer={"skill": skill}).turn(dice=(*dice, *KILL))
    assert arena.one("arrow").result == ("dead" if hits else "miss")


@pytest.mark.parametrize(
    ("bow", "inches", "arrows"),
    [("longbow", 59, [2, 2, 2]), ("longbow", 60, [1, 1, 1]), ("crossbow", 60, [1, 0, 1]), ("longbow", 150, [0, 0, 0])],
)
def test_s18_rates_of_fire(bow, inches, arrows):
    arena = butts(inches, bow)
    assert [len(arena.turn().of("arrow")) for _ in range(3)] == arrows


def test_s17_what_cannot_be_seen_takes_area_fire():
    arena = butts(40, terrain=ground(Ground.WOODS, (30, 40)))
    assert arena.turn().terms(0, "arrow") == {'crossbow, area at 40"': -2}
    assert not arena.turn(shoot(0, 1, fire="aimed")).of("arrow")
    assert not butts(40, visibility=39).turn(shoot(0, spot=(61, Y))).of("arrow")


def test_cover_and_fatigue_count_against_an_aimed_shot():
    arena = butts(20, archer={"fatigue": 30}, terrain=ground(Ground.HEDGE, (39.5, 40.5))).turn()
    assert arena.terms(0, "arrow") == {'crossbow, aimed at 20"': -4, "tired": -1, "cover": -1}
    assert arena.fatigue(0) == 30


@pytest.mark.parametrize("scatter", [1, 2, 3, 4, 5, 6])
def test_s19_the_grid_lies_along_the_line_of_fire(scatter):
    slide = {1: -1, 2: -1, 3: 0, 4: 0, 5: 2, 6: 2}[scatter]
    # Shooting east, the archer's right is south.
    cells = {1: (1, 0), 2: (1, 1), 3: (0, 0), 4: (0, 1), 5: (-1, 0), 6: (-1, 1)}
    for cell, (beyond, right) in cells.items():
        arrow = butts(40).turn(shoot(0, 1, fire="area"), dice=(*HIT, scatter, cell, *KILL)).one("arrow")
        assert arrow.cue.flight[1] == (61 + slide + beyond, Y + right)
        assert (arrow.cue.slide, len(arrow.cue.template)) == ((slide, 0), 6)
        assert arrow.result == ("dead" if (slide + beyond, right) == (0, 0) else "miss")


def test_s19_a_failed_area_shot_is_lost():
    arena = butts(40).turn(shoot(0, 1, fire="area"), dice=(1, 1, 3, 3, *KILL))
    assert (arena.one("arrow").result, arena.of("scatter")) == ("miss", [])


@pytest.mark.parametrize(("offset", "hit"), [((0.45, 0.45), True), ((0.55, 0), False)])
def test_s20_a_centre_in_the_cell_is_hit(offset, hit):
    spot = (61 - offset[0], Y - offset[1])
    arena = butts(40).turn(shoot(0, spot=spot), dice=(*HIT, 3, 3, *KILL))
    assert (arena.piece(1).status == "fallen") == hit


def test_s20_s22_only_a_shoot_order_risks_a_friend_under_the_grid():
    def arena():
        red = [squad("Archer", 20, bow="crossbow"), squad("Friend", 63)]
        return Arena(red, squad("Mark", 61, facing=WEST), terrain=ground(Ground.WOODS, (30, 40)))

    assert not arena().turn().of("arrow")
    risked = arena().turn(shoot(0, 2), dice=(*HIT, 5, 3, *KILL))
    assert (risked.one("arrow").target, risked.one("arrow").losses) == (1, 0)
    assert risked.one("friendly hit").headline
    assert risked.piece(1).status == "fallen"


@pytest.mark.parametrize(
    ("horse", "die", "terms"),
    [("plain", 3, {"horse": -5}), ("barded", 1, {"barded horse": -7}), ("plain", 4, {"plate armour": -9})],
)
def test_s20_an_arrow_takes_horse_or_rider(horse, die, terms):
    arena = butts(20, target={"horse": horse, "armour": "plate"}).turn(dice=(*HIT, die))
    assert arena.terms(0, "arrow") == terms


@pytest.mark.parametrize(
    ("dice", "result"), [((2, 2, 2), "miss"), ((2, 2, 3), "stun"), ((3, 3, 3), "wound"), ((3, 3, 4), "dead")]
)
def test_s21_damage_heeds_only_armour(dice, result):
    arena = butts(20, target={"armour": "medium", "shield": "tower", "skill": "shock"}).turn(dice=(*HIT, *dice))
    assert (arena.one("arrow").dice, arena.one("arrow").result) == (dice, result)


@pytest.mark.parametrize(("facing", "shield"), [(WEST, -3), (NORTH, None)])
def test_s21_the_switch_lets_a_shield_stop_arrows(facing, shield):
    arena = butts(20, target={"shield": "tower", "facing": facing}, shields_stop_arrows=True).turn(dice=HIT)
    assert arena.terms(0, "arrow").get("shield") == shield


@pytest.mark.parametrize(
    ("bow", "gait", "arrows"), [("longbow", "walk", 1), ("crossbow", "walk", 0), ("longbow", "run", 0)]
)
def test_s22_shooting_on_the_move(bow, gait, arrows):
    assert len(butts(40, bow).turn(move(0, 40, gait=gait)).of("arrow")) == arrows


def test_s22_an_archer_in_contact_uses_his_club():
    arena = butts(0.1).turn(shoot(0, 1))
    assert (arena.of("arrow"), arena.terms()["club"]) == ([], -1)


@pytest.mark.parametrize(("damage", "status"), [(KILL, "fallen"), ((1, 2, 2), "fighting")])
def test_s22_both_sides_shoot_before_anyone_falls_or_is_stunned(damage, status):
    arena = butts(20, target={"bow": "crossbow"}).turn(dice=(*HIT, *damage) * 2)
    assert [piece.status for piece in arena.battle.view().pieces] == [status, status]
    if status == "fighting":
        assert (len(arena.turn().of("daze")), arena.of("arrow")) == (2, [])


def test_s22_a_squad_spreads_its_shots():
    arena = Arena(squad("Bows", 20, count=3, bow="longbow"), squad("Marks", 60, facing=WEST, count=6)).turn()
    assert sorted(arrow.target for arrow in arena.of("arrow")) == [3, 4, 5, 6, 7, 8]


@pytest.mark.parametrize(("die", "victim"), [(3, 1), (4, 2)])
def test_s22_a_shot_into_a_melee(die, victim):
    arena = Arena([squad("Archer", 20, bow="crossbow"), squad("Friend", 40)], squad("Mark", 41.1, facing=WEST))
    assert not arena.turn().of("arrow")
    shot = arena.turn(shoot(0, 2), dice=(*HIT, die, *KILL))
    assert (shot.one("stray").dice, shot.one("arrow").cue.falls) == ((die,), (victim,))


def test_s22_arrows_run_out_or_are_held():
    arena = butts(20, "longbow", arrows=3)
    assert not arena.turn(Order("hold", 0, options={"fire": "none"})).of("arrow")
    assert [len(arena.turn(Order("hold", 0)).of("arrow")) for _ in range(3)] == [2, 1, 0]
    assert "shoot" not in [verb.name for verb in arena.battle.decision().verbs]


def test_s24_a_horse_that_ran_last_turn_is_harder_to_hit():
    arena = butts(55, target={"horse": "plain"})
    assert "running horse" not in arena.turn(attack(1, 0, gait="run")).terms(0, "arrow")
    assert arena.turn().terms(0, "arrow")["running horse"] == -2
