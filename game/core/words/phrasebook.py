"""The one place where an event's facts become words.

A phrasebook is a TOML file with a table for each kind of event: its `text`, and any of `result`, `rule` and `headline`.
A table within that is a variant, which overrides them. In braces stand the event's kind, weapon, part and numbers,
and the names that are handed in. `{turns:# turn/# turns}` goes by a number, and
`{part:?'s #|}` by whether there is a value.
"""

import string
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from game.core.events import Event


@cache
def _parsed(phrase: str) -> list[tuple[str, str | None, str]]:
    """Each stretch of plain words, with the name and the form of the fact that follows it."""
    return [(words, name, form or "") for words, name, form, _ in string.Formatter().parse(phrase)]


def _filled(phrase: str, values: Mapping[str, Any]) -> str:
    text = ""
    for words, name, form in _parsed(phrase):
        text += (
            words if name is None else words + _worded(values.get(name), _filled(form, values) if "{" in form else form)
        )
    return text


def _worded(value: Any, form: str) -> str:
    if form.startswith("?"):
        return form[1:].split("|")[not value].replace("#", str(value))
    if value is None:
        raise KeyError("A phrase names a fact that it was not given.")
    if "/" in form:
        return form.split("/")[bool(value != 1)].replace("#", str(value))
    return format(value, form)


class Phrasebook:
    def __init__(self, module: str) -> None:
        """The `phrases.toml` that lies beside a module's file."""
        self._path = Path(module).with_name("phrases.toml")
        self._entry = cache(self._look_up)

    @cached_property
    def _kinds(self) -> dict[str, Any]:
        return tomllib.loads(self._path.read_text(encoding="utf-8"))

    def _look_up(self, kind: str, variant: str) -> Mapping[str, Any]:
        entry: dict[str, Any] = self._kinds[kind]
        return entry | dict(entry.get(variant, {}))

    def event(self, kind: str, names: Mapping[str, object], variant: str = "", like: str = "", **facts: Any) -> Event:
        """The event that has these fields, in words; or in those of a kind that it is `like`.

        Its effect picks the variant, unless one is given.
        """
        entry = self._entry(like or kind, variant or facts.get("effect", ""))
        values = {"kind": kind, "weapon": facts.get("weapon"), "part": facts.get("part")}
        values |= {**facts.get("numbers", {}), **names}
        usual = {name: entry[name] for name in ("rule", "headline") if name in entry}
        text, result = _filled(entry.get("text", ""), values), _filled(entry.get("result", ""), values)
        return Event(kind, text, result=result, **usual | facts)

    def clause(self, kind: str, variant: str, **values: object) -> str:
        """Words that several phrases share."""
        return _filled(self._kinds[kind][variant], values)


def listed(words: Sequence[str]) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"


PHRASES = Phrasebook(__file__)
"""For what can happen under any rules."""
