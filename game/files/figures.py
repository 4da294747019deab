"""The `names` and `wounds` of a squad: read as people type them, and spelt as a file should have them."""

import re
from collections.abc import Sequence
from typing import Any

from game.core.keys import Key, recognise, suggest
from game.core.ruleset import Profile
from game.core.scenario import Figure
from game.files.forms import LONGEST_NAME, Form, one_line

_INJURY = re.compile(r"\s*([^\W\d]+)[\s:=]*(\d{1,9})\s*")
_NAMES_APART = re.compile(r"(?<!\\)[;；\n]")

Hurt = tuple[int, dict[str, int]]
"""A figure's wounds in all, and by location."""


def read_figures(form: Form, count: int, profile: Profile | None) -> tuple[Figure, ...]:
    """Its first figures, as far as the last that has a name or a wound. With no profile, wounds are not judged."""
    names = _names(form, count) if form.has("names") else []
    hurts: list[Hurt] = []
    if profile and form.has("wounds"):
        try:
            hurts = read_wounds(form.values["wounds"], count, profile)
        except ValueError as error:
            form.fault("wounds", str(error))
    length = max(len(names), len(hurts))
    names, hurts = names + [""] * (length - len(names)), hurts + [(0, {})] * (length - len(hurts))
    return tuple(Figure(name, None, *hurt) for name, hurt in zip(names, hurts, strict=True))


def names_of(figures: Sequence[Figure]) -> list[str]:
    """The value of `names` that gives these figures."""
    return _trimmed([figure.name for figure in figures], "")


def split_names(typed: str) -> list[str]:
    """A backslash keeps a semicolon in a name. A blank leaves that figure with no name."""
    return _trimmed([one_line(name.replace("\\;", ";")) for name in _NAMES_APART.split(typed)], "")


def join_names(names: Sequence[str]) -> str:
    return "; ".join(name.replace(";", "\\;") + " " * name.endswith("\\") for name in _trimmed([*names], ""))


def read_wounds(typed: object, count: int, profile: Profile) -> list[Hurt]:
    """One value is each figure's, and several are the first figures'. Raises ValueError with the mend."""
    several = isinstance(typed, list | tuple) or ";" in str(typed)
    each = typed if isinstance(typed, list | tuple) else str(typed).split(";") if several else [typed]
    hurts = _trimmed([_hurt(entry, profile) for entry in each], (0, {}))
    if len(hurts) > count:
        raise ValueError(f"wounds has {len(hurts):,} values, and the count is {count:,}. Give no more than one each.")
    return hurts if several else hurts * count


def spell_wounds(figures: Sequence[Figure], count: int) -> int | str:
    """The value of `wounds` that gives these first figures of so many."""
    each = _trimmed([", ".join(f"{at} {n}" for at, n in one.injuries.items()) or one.wounds for one in figures], 0)
    if not each or (len(each) == count and len(set(each)) == 1):
        return each[0] if each else 0
    return "; ".join(map(str, each + [0] * (len(each) == 1)))


def _names(form: Form, count: int) -> list[str]:
    typed = form.values["names"]
    if isinstance(typed, list | tuple) and all(isinstance(name, str | int) for name in typed):
        names = _trimmed([one_line(str(name)) for name in typed], "")
    elif isinstance(typed, str):
        names = split_names(typed)
    else:
        form.fault("names", 'names takes a list of names, such as ["Gyrth", "Leofwine"].')
        return []
    if len(names) > count:
        form.fault("names", f"there are {len(names):,} names, and the count is {count:,}. Raise it, or name fewer.")
    elif any(len(name) > LONGEST_NAME for name in names):
        form.fault("names", f"a name is over {LONGEST_NAME} characters long. Part the names with semicolons.")
    elif count > 1 and len(names) == 1 and isinstance(typed, str) and "," in typed:
        doubt = f'"{names[0]}" is read as one name. If it is several, part them with semicolons.'
        form.report.warn(f"{form.document.file}, {form.place('names')}: {doubt}")
    return [name[:LONGEST_NAME] for name in names[:count]]


def _hurt(typed: object, profile: Profile) -> Hurt:
    if isinstance(typed, str) and not typed.strip():
        return 0, {}
    if profile.body and isinstance(typed, str) and any(map(str.isalpha, typed)):
        injuries = dict(_injury(part, profile) for part in typed.split(","))
        return _wounds(sum(injuries.values()), profile), {at: n for at, n in injuries.items() if n}
    return _wounds(typed, profile), {}


def _wounds(typed: object, profile: Profile) -> int:
    try:
        return int(Key("wounds", 0, span=(0, profile.most_wounds)).read(typed))
    except ValueError as error:
        raise ValueError(f"{error} They are the wounds that a figure has already taken, and lives with.") from None


def _injury(typed: str, profile: Profile) -> tuple[str, int]:
    if not (found := _INJURY.fullmatch(typed)):
        raise ValueError(f'wounds cannot be "{typed.strip()}". Give each location a number, as "neck 2, tail 9".')
    if (location := recognise(found[1], profile.body)) is None:
        raise ValueError(f'there is no location "{found[1]}" to wound. {suggest(found[1], profile.body)}')
    if int(found[2]) > profile.body[location]:
        raise ValueError(f"it cannot begin with {found[2]} to the {location}. Use {profile.body[location]} at most.")
    return location, int(found[2])


def _trimmed(values: list[Any], blank: object) -> list[Any]:
    while values and values[-1] == blank:
        values.pop()
    return values
