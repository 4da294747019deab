"""The one place where an event's facts become words.

A phrasebook is a TOML file with a table for each kind of event: its `text`, and any of `result`, `rule` and `headline`.
A table within that is a variant, which overrides them. In braces stand the event's kind, weapon, part and numbers,
and the names that are handed in. `{turns:# turn/# turns}` goes by a number, and
`{part:?'s #|}` by whether there is a value.
"""

import string
import tomllib
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from game.core.columns import each, in_bulk
from game.core.events import Event


@cache
def _parsed(phrase: str) -> list[tuple[str, str | None, str]]:
    """Each stretch of plain words, with the name and the form of the fact that follows it."""
    return [(words, name, form or "") for words, name, form, _ in string.Formatter().parse(phrase)]


def _filled(phrase: str, values: Mapping[str, Any]) -> str:
    text = ""
    for words, name, form in _parsed(phrase):
        if name is not None:
            words += _wording(_filled(form, values) if "{" in form else form)(values.get(name))
        text += words
    return text


def _all_filled(phrase: str, values: Mapping[str, Any], count: int) -> list[str]:
    """The same so many times, where a value that is a list has one for each."""
    parts = []
    for words, name, form in _parsed(phrase):
        parts.append(each(words, count))
        if name is None:
            continue
        held = values.get(name)
        if "{" in form:
            forms = _all_filled(form, values, count)
            parts.append([_wording(own)(value) for own, value in zip(forms, each(held, count), strict=True)])
        elif not isinstance(held, list):
            parts.append(each(_wording(form)(held), count))
        else:
            parts.append(map(_wording(form) if form or None in held else str, held))
    return list(map("".join, zip(*parts, strict=True))) if parts else [""] * count


@lru_cache(maxsize=1024)
def _wording(form: str) -> Callable[[Any], str]:
    if form.startswith("?"):
        choices = form[1:].split("|")
        return lambda value: choices[not value].replace("#", str(value))
    counted = form.split("/") if "/" in form else None

    def worded(value: Any) -> str:
        if value is None:
            raise KeyError("A phrase names a fact that it was not given.")
        return counted[bool(value != 1)].replace("#", str(value)) if counted else format(value, form)

    return worded


class Phrasebook:
    def __init__(self, module: str) -> None:
        """The `phrases.toml` that lies beside a module's file."""
        self._path = Path(module).with_name("phrases.toml")
        self._entry = cache(self._look_up)

    @cached_property
    def _kinds(self) -> dict[str, Any]:
        return tomllib.loads(self._path.read_text(encoding="utf-8"))

    def _look_up(self, kind: str, variant: str) -> tuple[str, str, dict[str, Any]]:
        """Its text, its result, and the fields that it sets."""
        entry: dict[str, Any] = self._kinds[kind] | dict(self._kinds[kind].get(variant, {}))
        usual: dict[str, Any] = {name: entry[name] for name in ("rule", "headline") if name in entry}
        return entry.get("text", ""), entry.get("result", ""), usual

    def event(self, kind: str, names: Mapping[str, object], variant: str = "", like: str = "", **facts: Any) -> Event:
        """The event that has these fields, in words; or in those of a kind that it is `like`.

        Its effect picks the variant, unless one is given.
        """
        text, result, usual = self._entry(like or kind, variant or facts.get("effect", ""))
        values = {**_sayable(kind, facts), **facts.get("numbers", {}), **names}
        return Event(kind, _filled(text, values), result=_filled(result, values), **usual | facts)

    def events(self, count: int, kind: str, names: Mapping[str, object], variant: str, **facts: Any) -> list[Event]:
        """So many of one kind and variant. A name or a field that is a list has a value for each.

        Any number that the words need is given among the names.
        """
        text, result, usual = self._entry(kind, variant)
        values = {**_sayable(kind, facts), **names}
        texts, results = _all_filled(text, values, count), _all_filled(result, values, count)
        return in_bulk(Event, count, kind=kind, text=texts, result=results, **usual | facts)

    def clause(self, kind: str, variant: str, **values: object) -> str:
        """Words that several phrases share."""
        return _filled(self._kinds[kind][variant], values)


def _sayable(kind: str, facts: Mapping[str, Any]) -> dict[str, Any]:
    return {"kind": kind, "weapon": facts.get("weapon"), "part": facts.get("part")}


def listed(words: Sequence[str]) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"


PHRASES = Phrasebook(__file__)
"""For what can happen under any rules."""
