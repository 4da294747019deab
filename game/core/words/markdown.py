"""The tables of a rulebook, as Markdown."""

from collections.abc import Iterable, Sequence

from game.core.keys import Key


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Its columns line up, so that it reads in a terminal too."""
    cells = [[_cell(cell) for cell in row] for row in (headings, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


def keys_table(heading: str, keys: Iterable[Key]) -> str:
    """Switches or squad keys, each with its default first. It is too wide to be worth lining up."""
    rows = [(heading, "values", "meaning"), ("---",) * 3, *((f"`{key.name}`", _values(key), key.help) for key in keys)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _values(key: Key) -> str:
    if isinstance(key.default, bool):
        return f"{_cell(key.default)}, {_cell(not key.default)}"
    words = ", ".join(dict.fromkeys((str(key.default), *key.choices)))
    if not key.span:
        return words or "empty, or a name"
    numbers = f"{key.span[0]:g} to {key.span[1]:g}"
    return f"{words}, or {numbers}" if key.choices else f"{words} ({numbers})"


def _cell(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
