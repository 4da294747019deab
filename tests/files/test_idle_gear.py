"""Gear that a fighter can never use is warned of, wherever the squad is written."""

import pytest

from game.files.catalogue import catalogue
from game.files.scenario import load_scenario
from game.rules import RULESETS

BATTLE = """\
ruleset = "{ruleset}"
table = [48, 36]
[rulings]
{rulings}
[[side]]
name = "West"
{army}
[[side]]
name = "East"
[[side.squad]]
name = "Foe"
"""


@pytest.mark.parametrize("roster", [False, True])
@pytest.mark.parametrize(
    ("ruleset", "keys", "rulings", "warning"),
    [
        ("skirmish", {"weapon": "lance"}, "", "a lance needs a horse"),
        ("skirmish", {"weapon": "lance", "horse": "plain"}, "", ""),
        ("skirmish", {"bow": "longbow"}, "arrows = 0", "nothing to shoot"),
        ("skirmish", {"bow": "longbow"}, "arrows = 1", ""),
        ("maiden-saga", {"weapon": "lance", "mount": "horse"}, "mounted_combat = false", "adds nothing"),
        ("mail-and-steel", {"sorcerers": "1", "spells": "0"}, "", "can never cast"),
    ],
)
def test_idle_gear_is_warned_of_at_its_line(tmp_path, roster, ruleset, keys, rulings, warning):
    keys = {"name": "Van", **keys}
    (tmp_path / "levy.csv").write_text(f"{','.join(keys)}\n{','.join(keys.values())}\n")
    typed = "\n".join(["[[side.squad]]", *(f'{key} = "{value}"' for key, value in keys.items())])
    path, warnings = tmp_path / "a.toml", []
    path.write_text(BATTLE.format(ruleset=ruleset, rulings=rulings, army='roster = "levy.csv"' if roster else typed))
    load_scenario(path, RULESETS, warn=warnings.append)
    place = "levy.csv, row 2" if roster else "a.toml, line "
    assert [warning in each and place in each for each in warnings] == [True] * bool(warning), warnings


def test_a_lancer_on_foot_pays_for_the_sword_that_he_draws():
    rules = RULESETS["skirmish"]
    lancer, swordsman = (rules.muster({"weapon": weapon}, rules.tables()) for weapon in ("lance", "sword"))
    assert lancer.points == swordsman.points


def test_no_shipped_squad_has_idle_gear():
    warnings = []
    for entry in catalogue():
        load_scenario(entry.name, RULESETS, warn=warnings.append)
    assert warnings == []
