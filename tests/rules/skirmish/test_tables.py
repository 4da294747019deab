"""Every cell of the source's tables, typed again here, against the records that the rules read."""

import pytest

from game.core.faults import BadInput
from game.rules.skirmish.archery.arrow import band_at
from game.rules.skirmish.book import Book
from game.rules.skirmish.movement.fatigue import effort, tire
from game.rules.skirmish.muster import SWITCHES, muster
from game.rules.skirmish.ruleset import RULESET
from game.rules.skirmish.state import Activity, Gait
from game.rules.skirmish.tables import own_tables

TABLES = own_tables()
RULINGS = {switch.name: switch.default for switch in SWITCHES}


def book(tables=TABLES, **keys):
    return Book(tables, RULINGS, [muster(keys, tables).keys])


def kit(**keys):
    return book(**keys).kits[0]


@pytest.mark.parametrize(
    ("armour", "number", "moves", "costs"),
    [
        ("none", 5, (6, 12, 30), (0, 1, 3)),
        ("light", 6, (6, 12, 24), (0, 1, 4)),
        ("medium", 7, (5, 10, 12), (0, 2, 5)),
        ("heavy", 8, (4, 8, 10), (0, 3, 9)),
        ("plate", 9, (2, 4, 6), (1, 5, 12)),
    ],
)
def test_armour(armour, number, moves, costs):
    numbers = book(armour=armour)
    worn = numbers.kits[0]
    assert (worn.armour, (worn.walk, worn.run, worn.sprint)) == (number, moves)
    gaits = (Gait.WALK, Gait.RUN, Gait.SPRINT)
    assert tuple(effort(numbers.law, worn, gait, Activity.ARCHERY) for gait in gaits) == costs


def test_shields():
    assert [kit(shield=name).shield for name in ("none", "improvised", "standard", "tower")] == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("skill", "attack", "defence", "longbow", "crossbow"),
    [
        ("untrained", -1, -1, -4, -1),
        ("green", -1, 0, -2, 0),
        ("line", 0, 0, 0, 0),
        ("crack", 1, 0, 1, 0),
        ("shock", 1, 1, 2, 1),
    ],
)
def test_skills(skill, attack, defence, longbow, crossbow):
    assert (kit(skill=skill).skill_attack, kit(skill=skill).skill_defence) == (attack, defence)
    assert [kit(skill=skill, bow=bow).bow_skill for bow in ("longbow", "crossbow")] == [longbow, crossbow]


def test_berserk_values_replace_a_shock_fighters():
    berserker = kit(skill="shock", berserk=True)
    assert (berserker.skill_attack, berserker.skill_defence) == (3, -1)


@pytest.mark.parametrize(
    ("weapon", "two_handed", "columns"),
    [
        ("war-hammer", True, (1, 0, 3, 1)),
        ("hand-axe", False, (0, None, 1, 0.5)),
        ("sword", False, (0, 0, 1, 1)),
        ("spear", False, (1, 2, 3, 2)),
        ("pike", True, (1, 2, 4, 4)),
        ("lance", False, (1, 2, 4, 4)),
        ("battle-axe", True, (2, None, 3, 2)),
        ("halberd", True, (2, 2, 3, 3)),
        ("pitchfork", True, (0, 1, 1, 2)),
        ("club", False, (-1, None, 1, 0.5)),
        ("unarmed", False, (-2, None, -2, 0)),
    ],
)
def test_weapons(weapon, two_handed, columns):
    armed = kit(weapon=weapon, horse="plain")
    assert (armed.normal, armed.braced if armed.can_brace else None, armed.charge, armed.range) == columns
    if two_handed:
        with pytest.raises(BadInput, match=f"a {weapon} needs both hands"):
            kit(weapon=weapon, shield="improvised")
    else:
        assert kit(weapon=weapon, shield="improvised").shield == 1


def test_the_thrown_row_and_the_second_rank():
    law = book().law
    assert (law.thrown_normal, law.thrown_charge) == (0, 1)
    assert (law.second_rank_normal, law.second_rank_charge, law.second_rank_range) == (0, 1, 1)


def test_activities():
    numbers = book()
    assert [effort(numbers.law, numbers.kits[0], Gait.STAND, activity) for activity in Activity] == [-1, 0, 1, 2]


@pytest.mark.parametrize(("armour", "cost"), [("none", -1), ("heavy", -1), ("plate", 0)])
def test_walking_with_no_combat(armour, cost):
    numbers = book(armour=armour)
    assert effort(numbers.law, numbers.kits[0], Gait.WALK, Activity.REST) == cost


def test_fatigue_bands_start_at_their_number():
    numbers = book()
    fighter = numbers.enlist([0], [1])[0][0]
    expected = {0: (0, 0), 29: (0, 0), 30: (-1, 0), 59: (-1, 0), 60: (-2, -1), 89: (-2, -1), 90: (-3, -3)}
    for total, penalties in (expected | {119: (-3, -3), 120: (-4, -5), 500: (-4, -5)}).items():
        tire(fighter, numbers.weariness, total - fighter.fatigue)
        assert (fighter.weary_attack, fighter.weary_defence) == penalties


@pytest.mark.parametrize(
    ("bow", "area", "bands"),
    [
        ("longbow", False, [(30, 5, 2), (60, 6, 2), (90, 7, 1)]),
        ("crossbow", False, [(30, 4, 1), (60, 6, 1), (90, 8, 0.5)]),
        ("longbow", True, [(60, 2, 2), (90, 4, 2), (120, 8, 2), (150, 10, 2)]),
        ("crossbow", True, [(60, 2, 1), (90, 4, 1), (120, 9, 1), (150, 12, 1)]),
    ],
)
def test_archery_bands_are_strict(bow, area, bands):
    numbers = book(bow=bow)
    start = 0
    for end, number, rate in bands:
        for inches in (start, end - 0.001):
            band = numbers.bands[band_at(numbers.bands, numbers.kits[0], area, inches)]
            assert (band.number, band.arrows / (band.reload + 1)) == (number, rate)
        start = end
    assert band_at(numbers.bands, numbers.kits[0], area, start) == -1


@pytest.mark.parametrize(
    ("riders", "paces"),
    [
        (["none plain"], (6, 12, 30, 50)),
        (["light plain"], (6, 12, 30, 45)),
        (["medium plain", "none barded"], (6, 12, 25, 40)),
        (["heavy plain", "light barded"], (6, 10, 20, 40)),
        (["plate plain", "medium barded"], (5, 10, 20, 35)),
        (["heavy barded"], (5, 8, 15, 30)),
        (["plate barded"], (4, 6, 15, 30)),
    ],
)
def test_horse_paces(riders, paces):
    for armour, horse in map(str.split, riders):
        rider = kit(armour=armour, horse=horse)
        assert (rider.walk, rider.trot, rider.run, rider.sprint) == paces


def test_horse_numbers():
    assert [(kit(horse=h).horse_front, kit(horse=h).horse_side) for h in ("plain", "barded")] == [(6, 5), (8, 7)]


@pytest.mark.parametrize(
    ("dragon", "life", "body"),
    [
        ("sane", 50, "10 6/12, 10 6/10, 9 15/40, 15 20/50, 10 5/10, 13 6/10, 15 8/20"),
        ("real", 150, "16 15/35, 15 12/30, 16 60/80, 19 90/150, 15 15/30, 16 25/40, 18 20/60"),
    ],
)
def test_dragon_bodies(dragon, life, body):
    numbers = book(dragon=dragon)
    fighters, parts = numbers.enlist([0], [2])
    for fighter in fighters:
        own = parts[fighter.body : fighter.body + 7]
        assert ", ".join(f"{part.armour} {part.strength}/{part.cap}" for part in own) == body
    assert fighters[0].body != fighters[1].body
    assert numbers.kits[0].life == life


@pytest.mark.parametrize(
    ("keys", "mend"),
    [
        ({"blinders": True}, "blinders are for a horse"),
        ({"berserk": True}, "make the skill shock"),
        ({"dragon": "sane", "horse": "plain"}, 'takes no "horse"'),
        ({"dragon": "real", "thrown": True}, 'takes no "thrown"'),
    ],
)
def test_impossible_figures_are_refused(keys, mend):
    with pytest.raises(BadInput, match=mend):
        muster(keys, TABLES)


def test_an_archer_has_a_club_unless_given_a_weapon():
    assert muster({"bow": "longbow"}, TABLES).keys["weapon"] == "club"
    assert muster({"bow": "longbow", "weapon": "sword"}, TABLES).keys["weapon"] == "sword"


@pytest.mark.parametrize(
    ("path", "value", "place", "mend"),
    [
        ("weapon.flail", {"normal": 1, "charge": 2}, "weapon.flail.range", "missing. Give it a number from 0 to 99"),
        ("weapon.sword.nromal", 1, "weapon.sword.nromal", 'Did you mean "normal"'),
        ("weapon.sword.normal", 1.5, "weapon.sword.normal", "a whole number"),
        ("weapon.sword.normal", True, "weapon.sword.normal", "a whole number"),
        ("weapon.sword.range", float("nan"), "weapon.sword.range", "a number from 0"),
        ("weapon.sword.wooden", "yes", "weapon.sword.wooden", "true or false"),
        ("weapon.Battle Axe", {"normal": 1, "charge": 2, "range": 1}, "weapon.Battle Axe", '"battle-axe"'),
        ("weapon", 3, "weapon", "a table"),
        ("armor", {}, "armor", 'Did you mean "armour"'),
        ("armour.plate.walk", 9, "armour.plate", "least to the greatest"),
        ("archery.scatter", [0, 1], "archery.scatter", "a list of 6"),
        ("dragon_combat.locations", ["wing"] + ["head"] * 10, "dragon_combat.locations.1", "head, neck"),
        ("bow.longbow.skill.elite", 3, "bow.longbow.skill.elite", "no skill"),
        ("bow.longbow.aimed", [{"under": 30, "number": 5, "rate": 1.5}], "bow.longbow.aimed", "whole number"),
        ("dragon.sane.head.str", 13, "dragon.sane.head", "str and cap"),
    ],
)
def test_a_bad_house_rule_is_named(path, value, place, mend):
    tables = table = own_tables()
    *sections, key = path.split(".")
    for section in sections:
        table = table[section]
    table[key] = value
    (fault,) = RULESET.check_tables(tables)
    assert fault.place == place
    assert mend in fault.message
