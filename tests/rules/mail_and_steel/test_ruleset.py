"""Tables, keys and the rulebook."""

import re

import pytest

from game.core.faults import BadInput
from tests.rules.mail_and_steel.sandbox import RULES, army, scenario


@pytest.mark.parametrize(("place", "value"), [
    ("dice.success", 11), ("dice.double", 3), ("turn.yards_per_inch", 0), ("weapon.sword.rate", "fast"),
    ("leader.marshal.weapon", "spoon"), ("troops.levy.missile", "sling"),
    ("cover.ditch", 1), ("formation.wedge", {"pace": 5, "melee": 2, "target": 0}), ("leader.oracle.health", 2.5),
])  # fmt: skip
def test_a_bad_house_rule_is_placed(place, value):
    tables = part = RULES.tables()
    *path, key = place.split(".")
    for step in path:
        part = part[step]
    part[key] = value
    assert [fault.place for fault in RULES.check_tables(tables)] == [place]


def test_an_army_has_room_for_twice_its_magnitude():
    assert RULES.muster({"magnitude": 2, "relays": 2, "heroes": 2}, RULES.tables()).radius == 1
    with pytest.raises(BadInput, match=r"room for 4 .* not 5"):
        RULES.muster({"magnitude": 2, "relays": 2, "heroes": 2, "sorcerers": 1}, RULES.tables())


def test_spells_need_a_sorcerer():
    with pytest.raises(BadInput, match="Set sorcerers"):
        RULES.muster({"spells": 2}, RULES.tables())


def test_a_count_is_refused_with_its_mend():
    with pytest.raises(BadInput, match=r"side Red, squad Host: .*magnitude"):
        RULES.begin(scenario([army("Host", (10, 10), count=500)], [army("Blue", (60, 10))]), 1)


def test_the_rulebook_has_every_ruling_and_every_kind():
    book, tables = RULES.rulebook(), RULES.tables()
    assert re.findall(r"^\*\*L(\d+)\.\*\*", book, re.MULTILINE) == [str(number) for number in range(1, 15)]
    assert "Charlequin" in book and "**T14.**" in book
    assert all(name in book for table in ("leader", "troops", "weapon", "missile") for name in tables[table])
