"""The rulebook: its prose, the lists that come from the tables, and the rules of the table."""

from collections.abc import Mapping
from pathlib import Path

from game.rules.mail_and_steel.tables import Row, read_rules, shipped_tables
from game.table.rulebook import TABLE_RULES


def rulebook() -> str:
    rules = read_rules(shipped_tables())
    lists = (
        _listed("Leaders", rules.leaders, ("strength", "dexterity", "charisma", "presence", "essence", "valor")),
        _listed("", rules.leaders, ("weapon", "melee", "archery", "dodge", "soak", "health")),
        _listed("", rules.leaders, ("willpower", "perfects", "supernatural_leader")),
        _listed("Troops", rules.troops, ("melee_bonus", "melee_damage", "missile", "ranged_bonus", "ranged_damage")),
        _listed(
            "", rules.troops, ("armour", "fatigue", "drill", "might", "troop_valor", "supernatural_troops", "points")
        ),
        _listed("Weapons", rules.weapons, ("accuracy", "damage", "defence", "rate")),
        _listed("Missiles, with their range in yards", rules.missiles, ("accuracy", "damage", "rate", "range")),
    )
    return "\n".join([Path(__file__).with_name("rulebook.md").read_text(encoding="utf-8"), *lists, TABLE_RULES])


def _listed(title: str, rows: Mapping[str, Row], columns: tuple[str, ...]) -> str:
    lines = [["kind", *columns], ["---"] * (len(columns) + 1)]
    lines += [[name, *(_cell(getattr(row, column)) for column in columns)] for name, row in rows.items()]
    return f"### {title}\n\n" * bool(title) + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _cell(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
