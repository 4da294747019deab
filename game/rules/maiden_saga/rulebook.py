"""The rulebook: rulebook.md, with its tables filled in from the numbers that the rules really use."""

from collections.abc import Mapping
from pathlib import Path

from game.core.words.markdown import keys_table, table
from game.rules.maiden_saga.cast import SWITCHES
from game.rules.maiden_saga.characters import squad_keys
from game.rules.maiden_saga.schema import NONE, UNARMED, Bonuses, Numbers, own_tables
from game.table.rulebook import TABLE_RULES


def rulebook() -> str:
    numbers = Numbers.read(own_tables())
    protection = {name: armour.bonus for name, armour in numbers.armour.items() if name != NONE}
    own = (
        Path(__file__)
        .with_name("rulebook.md")
        .read_text(encoding="utf-8")
        .format(
            weapons=_bonuses("weapon", numbers.weapons, numbers),
            protection=table(("protection", "bonus"), {"shield": numbers.extras.shield, **protection}.items()),
            professions=_bonuses("profession", numbers.professions, numbers),
            mounts=_bonuses("mount", numbers.mounts, numbers),
            armament=_bonuses("heavy armament", numbers.armament, numbers),
            switches=keys_table("switch", SWITCHES),
            keys=keys_table("key", squad_keys(numbers)),
        )
    )
    return "\n".join([own, TABLE_RULES])


def _bonuses(title: str, rows: Mapping[str, Bonuses], numbers: Numbers) -> str:
    cells = [
        (name, *(row.bonus[people] for people in numbers.peoples)) for name, row in rows.items() if name != UNARMED
    ]
    return table((title, *numbers.peoples.values()), cells)
