"""Every cell of the source's tables, typed here column by column, against the pools of a real battle."""

import copy

import pytest

from game.core.faults import BadInput
from tests.rules.maiden_saga.arena import RULES, Arena, duel, squad

ROWS = [
    *(("weapon", name) for name in ["club", "dagger", "spear", "axe", "sword", "greatsword"]),
    *(("weapon", name) for name in ["longbow", "crossbow", "musket", "rifle"]),
    *(("profession", name) for name in ["guard", "soldier"]),
    *(("mount", name) for name in ["horse", "camel", "elephant"]),
    *(("armament", name) for name in ["catapult", "trebuchet", "cannon", "artillery"]),
]
COLUMNS = {
    "aeg": (3, 4, 3, 10, 7, 9, 5, 4, 1, 1, 0, 0, 4, 1, 6, 10, 15, 5, 5),
    "mund": (3, 3, 3, 8, 6, 10, 5, 4, 2, 2, 1, 1, 5, 1, 6, 12, 20, 10, 15),
    "hai": (2, 3, 4, 6, 6, 5, 4, 4, 4, 5, 1, 2, 5, 3, 8, 15, 20, 25, 35),
    "ythan": (2, 2, 4, 5, 4, 3, 3, 4, 5, 6, 2, 3, 3, 3, 6, 20, 25, 40, 50),
    "makea": (2, 3, 4, 4, 5, 4, 3, 4, 4, 5, 2, 3, 4, 3, 10, 15, 20, 30, 40),
    "oretes": (1, 2, 5, 3, 5, 4, 3, 4, 4, 5, 1, 3, 6, 5, 8, 10, 20, 35, 40),
    "vendjome": (1, 1, 5, 2, 5, 4, 3, 4, 4, 5, 1, 3, 6, 5, 10, 10, 20, 35, 40),
    "aprina": (1, 1, 3, 2, 4, 3, 2, 3, 4, 8, 1, 2, 4, 3, 12, 5, 10, 40, 60),
}
LANCES = {"aeg": 3, "mund": 4, "hai": 5, "ythan": 3, "makea": 4, "oretes": 7, "vendjome": 6, "aprina": 3}


def bonus(settings=None, **keys):
    return duel({"scale": "10", **keys}, {"scale": "10"}, **(settings or {})).pools("Red")[0] - 10


@pytest.mark.parametrize("people", COLUMNS)
def test_a_peoples_bonuses(people):
    assert tuple(bonus(people=people, **{key: name}) for key, name in ROWS) == COLUMNS[people]
    assert bonus(people=people) == 0
    assert bonus(people=people, mount="camel", weapon="lance") - bonus(people=people, mount="camel") == LANCES[people]


def test_protection():
    armours = ["none", "leathers", "chain", "light-plate", "full-plate"]
    assert [bonus(armour=armour) for armour in armours] == [0, 2, 4, 6, 10]
    assert bonus(armour="chain", shield=True) == 8


@pytest.mark.parametrize(
    ("keys", "points"),
    [
        ({"weapon": "sword", "dagger": True}, 7),
        ({"weapon": "sword", "spare": "dagger"}, 7),
        ({"people": "mund", "weapon": "club", "dagger": True}, 4),
        ({"weapon": "sword", "dagger": True, "shield": True}, 10),
        ({"weapon": "greatsword", "dagger": True}, 5),
        ({"weapon": "axe", "dagger": True}, 6),
        ({"weapon": "longbow", "spare": "axe"}, 6),
        ({"people": "mund", "weapon": "club", "shield": True, "spare": "greatsword"}, 10),
    ],
)
def test_m6_the_best_weapon_is_declared_and_a_dagger_helps_only_a_club_or_sword(keys, points):
    assert bonus(**keys) == points


def test_m6_an_umpire_may_disallow_mounted_combat():
    assert bonus({"mounted_combat": False}, mount="horse", weapon="lance") == 0


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        *(
            ({"weapon": w, "shield": True}, "both hands")
            for w in ["greatsword", "longbow", "crossbow", "musket", "rifle"]
        ),
        ({"weapon": "lance"}, "needs a mount"),
        ({"spare": "lance"}, "needs a mount"),
        ({"armament": "cannon"}, "crew of 10"),
        ({"armament": "cannon", "scale": "10", "ammunition": False}, "useless without ammunition"),
        ({"vessel": "ship", "mount": "horse"}, "nobody rides"),
        ({"vessel": "ship", "joins": "Other"}, "band by itself"),
    ],
)
def test_gear_that_does_not_go_together_is_refused(keys, words):
    with pytest.raises(BadInput, match=words):
        RULES.muster(keys, RULES.tables())


@pytest.mark.parametrize(
    ("red", "words"),
    [
        ([squad("Host", 9, scale="100")], "side Blue, squad Blue: all characters in a battle share one scale"),
        ([squad("Chief", 9), squad("Men", joins="Cheif")], 'squad Men: .* Did you mean "Chief"'),
        ([squad("A", 9, joins="B"), squad("B", joins="A")], "joins a band itself"),
        ([squad("Keep", 9, vessel="fortress"), squad("Men", joins="Keep")], "nobody can join it"),
        ([squad("Chief", 9), squad("Men", joins="Chief", arrives=3)], "Remove arrives"),
        ([squad("Horde", 9, count=600)], "at most 500"),
        ([squad("Hulk", 9, vessel="ship")], "needs water"),
    ],
)
def test_an_army_that_cannot_be_is_refused(red, words):
    with pytest.raises(BadInput, match=words):
        Arena(red, [squad("Blue", 60)])


def test_house_rules_may_change_and_add_to_the_tables():
    tables = RULES.tables()
    tables["weapon"]["flail"] = {"bonus": dict.fromkeys(COLUMNS, 7)}
    tables["fight"]["sets"][1] = 4
    assert RULES.check_tables(tables) == []
    arena = duel({"weapon": "flail"}, dice="112345 123456", tables=tables)
    arena.play()
    assert (arena.pools("Red"), arena.pools("Blue")) == ((16, 10), (10, 6))


@pytest.mark.parametrize(
    ("path", "value", "place"),
    [
        (("weapon", "axe", "bonus", "aeg"), "ten", "weapon.axe.bonus.aeg"),
        (("weapon", "axe", "bonus", "eag"), 3, "weapon.axe.bonus.eag"),
        (("weapon", "axe", "rnage"), 3, "weapon.axe.rnage"),
        (("people", "elves"), "Elves", "weapon.club.bonus"),
        (("fight", "factors"), [1.0], "fight.factors"),
        (("fight", "weight"), 0, "fight.weight"),
        (("move", "foot"), float("nan"), "move.foot"),
        (("glory", "people"), "elves", "glory.people"),
    ],
)
def test_a_slip_in_house_rules_is_named(path, value, place):
    tables = table = copy.deepcopy(RULES.tables())
    for name in path[:-1]:
        table = table[name]
    table[path[-1]] = value
    assert place in [fault.place for fault in RULES.check_tables(tables)]
