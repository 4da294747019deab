"""The rulebook: rulebook.md, with its tables filled in from the numbers that the rules really use."""

from collections.abc import Mapping
from pathlib import Path

from game.core.checking.schema import Row
from game.core.words.markdown import keys_table, table
from game.rules.mail_and_steel.roster import army_keys
from game.rules.mail_and_steel.schema import Rules, own_tables
from game.table.referee import BREAK_POINT
from game.table.rulebook import TABLE_RULES

_LEADERS = (
    ("strength", "dexterity", "charisma", "presence", "essence", "valor"),
    ("weapon", "melee", "archery", "dodge", "soak", "health"),
    ("willpower", "perfect_defences", "supernatural_leader"),
)
_TROOPS = (
    ("melee_bonus", "melee_damage", "missile", "ranged_bonus", "ranged_damage"),
    ("armour", "armour_fatigue", "drill", "might", "troop_valor", "supernatural_troops", "points"),
)


def rulebook() -> str:
    rules = Rules.read(own_tables())
    figures = {name for columns in (*_LEADERS, *_TROOPS) for name in columns}
    own = (
        Path(__file__)
        .with_name("rulebook.md")
        .read_text(encoding="utf-8")
        .format(
            switches=keys_table("switch", [BREAK_POINT]),
            keys=keys_table("key", [key for key in army_keys(rules) if key.name not in figures]),
            leaders=_listed("leader", rules.leaders, *_LEADERS),
            troops=_listed("troops", rules.troops, *_TROOPS),
            weapons=_listed("weapon", rules.weapons, ("accuracy", "damage", "defence", "rate")),
            missiles=_listed("missile", rules.missiles, ("accuracy", "damage", "rate", "range")),
        )
    )
    return "\n".join([own, TABLE_RULES])


def _listed(key: str, rows: Mapping[str, Row], *parts: tuple[str, ...]) -> str:
    """A table for each set of columns, since one would be too wide."""
    return "\n\n".join(
        table((key, *columns), [(name, *(getattr(row, column) for column in columns)) for name, row in rows.items()])
        for columns in parts
    )
