"""Every cell of the tables, as typed from the source, against the die that a real turn throws."""

import re
from fractions import Fraction

import icepool
import pytest

from game.rules import RULESETS
from tests.table.sandtable import attack, begin, move, places, play_turn, rolls, squad, terrain

RULES = RULESETS["barsoom"]
TROOPS = ("red-warrior", "red-trooper", "green-trooper", "thern-warrior", "black-pirate", "yellow-warrior")
MOVES = (6, 12, 15, 5, 6, 6)
MELEE = (
    (4, 5, 6, 4, 6, 5),
    (3, 4, 5, 3, 5, 4),
    (2, 3, 4, 2, 4, 3),
    (3, 4, 5, 3, 5, 4),
    (3, 4, 5, 3, 5, 4),
    (4, 5, 6, 4, 6, 5),
)
CLASSES = "CBABBC"
BY_CLASS = {"A": {"A": 4, "B": 3, "C": 2}, "B": {"A": 5, "B": 4, "C": 3}, "C": {"A": 6, "B": 5, "C": 4}}
GUNS = {
    "javelin": ((5, 6, 6, 5, 5, 5), 7),
    "bow": ((4, 5, 5, 5, 4, 4), 12),
    "pistol": ((4, 4, 5, 5, 4, 3), 12),
    "revolver": ((3, 4, 4, 4, 3, 2), 10),
    "rifle": ((3, 4, 4, 4, 3, 2), 36),
    "green-rifle": ((2, 3, 4, 3, 2, 2), 99),
}
KILLS_IN_36 = {
    "average": (30, 24, 18, 12, 6),
    "poor": (29, 22, 15, 8, 1),
    "green": (29, 22, 15, 8, 6),
    "elite": (35, 28, 21, 14, 7),
}


def radius(troop):
    return 0.75 if troop.endswith("trooper") else 0.5


def duel(ours, theirs, gap=0.1, **terms):
    """Two figures face to face, each given by its keys."""
    apart = gap + sum(radius(keys.get("troop", "")) for keys in (ours, theirs))
    return begin([squad("A", 1, (5, 10), 90, **ours)], [squad("B", 1, (5 + apart, 10), 270, **theirs)], **terms)


def throw(battle, *faces):
    """The first figure's attack, in a turn whose dice begin with those faces."""
    return rolls(play_turn(battle.with_dice(0, [*faces, 1, 1])))[0]


def kills_on(battle, needed):
    return [throw(battle, face).result for face in (needed - 1, needed)] == ["miss", "dead"]


@pytest.mark.parametrize("row", range(6), ids=TROOPS)
def test_b3_the_race_table(row):
    for theirs, needed in zip(TROOPS, MELEE[row], strict=True):
        assert kills_on(duel({"troop": TROOPS[row]}, {"troop": theirs}), needed), theirs


@pytest.mark.parametrize("row", range(6), ids=TROOPS)
def test_b4_the_class_table(row):
    for theirs, grade in zip(TROOPS, CLASSES, strict=True):
        battle = duel({"troop": TROOPS[row]}, {"troop": theirs}, rulings={"table": "class"})
        assert kills_on(battle, BY_CLASS[CLASSES[row]][grade]), theirs


def test_b4_the_two_tables_agree_in_18_cells():
    def needed(ours, theirs, table):
        return throw(duel({"troop": ours}, {"troop": theirs}, rulings={"table": table}), 1).terms

    assert sum(needed(a, b, "race") == needed(a, b, "class") for a in TROOPS for b in TROOPS) == 18


@pytest.mark.parametrize(("troop", "inches"), list(zip(TROOPS, MOVES, strict=True)))
def test_b1_each_troop_s_move_and_base(troop, inches):
    battle = begin([squad("A", 1, (2, 10), 90, troop=troop)], [squad("B", 1, (34, 2))])
    play_turn(battle, move(0, (34, 10)))
    play_turn(battle)
    assert places(battle, 0) == [pytest.approx((2 + 2 * inches, 10))]
    assert battle.view().pieces[0].radius == radius(troop)


@pytest.mark.parametrize("gun", GUNS)
def test_b7_the_gun_table(gun):
    for theirs, needed in zip(TROOPS, GUNS[gun][0], strict=True):
        assert kills_on(duel({"gun": gun}, {"troop": theirs}, 5, rulings={"code_of_arms": False}), needed), theirs


@pytest.mark.parametrize("gun", GUNS)
def test_b7_range_is_between_the_edges_of_the_bases(gun):
    inches = GUNS[gun][1]
    battles = (duel({"gun": gun}, {"gun": gun}, gap, ground=terrain(110)) for gap in (inches, inches + 0.01))
    assert [len(rolls(play_turn(battle))) for battle in battles] == [2, 0]


@pytest.mark.parametrize("quality", KILLS_IN_36)
@pytest.mark.parametrize("needed", range(2, 7))
def test_b6_kills_in_36_as_rolled_and_as_forecast(quality, needed):
    battle = duel({"quality": quality, "attack": 4 - needed}, {})
    kills = 0
    for first in range(1, 7):
        blow = throw(battle, first)
        seconds = [throw(battle, first, second) for second in range(1, 7)] if len(blow.dice) == 2 else [blow] * 6
        kills += sum(each.result == "dead" for each in seconds)
    assert kills == KILLS_IN_36[quality][needed - 2]
    assert battle.preview(attack(0, 1)).forecasts[0].chance("dead") == pytest.approx(kills / 36)
    assert blow.expected == pytest.approx(kills / 36)


def test_a_green_trooper_s_duel_with_a_red_warrior():
    battle = duel({"troop": "green-trooper"}, {}, rulings={"modifiers": False})
    endings = []
    for faces in ((ours, theirs) for ours in range(1, 7) for theirs in range(1, 7)):
        trial = battle.with_dice(0, faces)
        play_turn(trial)
        if outcome := trial.outcome():
            endings.append({0: "wins", 1: "loses", None: "both die"}[outcome.winner])
    played = {ending: Fraction(endings.count(ending), len(endings)) for ending in endings}

    def exchange(green, red):
        return {(True, False): "wins", (False, True): "loses", (True, True): "both die"}.get(
            (green >= 2, red >= 6), icepool.Reroll
        )

    exact = icepool.map(exchange, icepool.d6, icepool.d6)
    assert played == {ending: exact.probability(ending) for ending in exact.outcomes()}
    assert played == {"wins": Fraction(25, 31), "both die": Fraction(5, 31), "loses": Fraction(1, 31)}


def test_the_battle_s_own_dice_give_the_duel_s_odds():
    opening = duel({"troop": "green-trooper"}, {})
    battles = [opening.with_dice(seed) for seed in range(186)]
    for battle in battles:
        battle.play_out(("recruit", "recruit"))
    # 150 wins are expected, with a standard deviation of 5.4.
    assert abs(sum(battle.outcome().winner == 0 for battle in battles) - 150) < 17


def test_the_rulebook_prints_the_tables_that_are_played():
    rows = {cells[0]: cells[1:] for line in RULES.rulebook().splitlines() if (cells := re.findall(r"[\w-]+", line))}
    for row, troop in enumerate(TROOPS):
        numbers = 4 - MELEE[row][0], MELEE[0][row] - 4, MOVES[row], CLASSES[row]
        assert rows[troop] == list(map(str, numbers))
    for gun, (needed, inches) in GUNS.items():
        assert rows[gun] == list(map(str, (*needed, inches)))


@pytest.mark.parametrize(
    ("place", "value", "mend"),
    [
        ("troop.red-warrior.move", 0, "from 1 to 50"),
        ("troop.red-warrior.class", "D", "A, B, C"),
        ("troop.red-warrior.mounted", "yes", "true or false"),
        ("troop.red-warrior.atack", 1, 'Did you mean "attack"'),
        ("troop.ape", 3, "a table of keys"),
        ("gun.bow.kills_on", [4, 4], "list of 6"),
        ("gun.none", {"kills_on": [4] * 6, "range": 9, "rank": 1, "points": 1}, "Rename it"),
        ("class.A.B", 2.5, "whole number"),
        ("melee.most", "two", "whole number"),
        ("mele", {}, 'Did you mean "melee"'),
    ],
)
def test_a_bad_house_rule_is_refused_with_its_place(place, value, mend):
    tables = row = RULES.tables()
    *path, last = place.split(".")
    for name in path:
        row = row[name]
    row[last] = value
    (fault,) = RULES.check_tables(tables)
    assert fault.place == place and mend in fault.message
