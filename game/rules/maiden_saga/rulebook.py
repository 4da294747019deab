"""The rulebook: its prose, and its tables as they are made from the numbers."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from game.rules.maiden_saga.characters import squad_keys
from game.rules.maiden_saga.numbers import NONE, UNARMED, Numbers, Row
from game.table.rulebook import TABLE_RULES


def compose(numbers: Numbers) -> str:
    protection = {name: armour.bonus for name, armour in numbers.armour.items() if name != NONE}
    keys = [(f"`{key.name}`", _values(key.choices, key.span, key.default), key.help) for key in squad_keys(numbers)]
    parts = (
        Path(__file__).with_name("rulebook.md").read_text(encoding="utf-8").rstrip(),
        _bonuses("weapon", numbers.weapons, numbers),
        _table(("protection", "bonus"), {"shield": numbers.extras.shield, **protection}.items()),
        _bonuses("profession", numbers.professions, numbers),
        _bonuses("mount", numbers.mounts, numbers),
        _bonuses("heavy armament", numbers.armament, numbers),
        "## A squad's keys\n\nThe default comes first.",
        _table(("key", "values", "meaning"), keys),
        TABLE_RULES.rstrip(),
    )
    return "\n\n".join(parts) + "\n"


def _values(choices: Sequence[str], span: tuple[float, float] | None, default: object) -> str:
    if isinstance(default, bool):
        return "false, true"
    if span:
        return f"{default}; {span[0]} to {span[1]}"
    return ", ".join(sorted(choices, key=lambda choice: choice != default)) or "empty, or a name"


def _bonuses(title: str, rows: Mapping[str, Row], numbers: Numbers) -> str:
    cells = [
        (name, *(row.bonus[people] for people in numbers.peoples)) for name, row in rows.items() if name != UNARMED
    ]
    return _table((title, *numbers.peoples.values()), cells)


def _table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in (heads, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(heads), *lines[1:]])
