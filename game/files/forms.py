"""One table of a file, or one row of a roster, read key by key. Faults are gathered rather than raised."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from game.core.faults import BadInput, Fault, Warn
from game.core.keys import Key, Value, plain, recognise, suggest
from game.files.documents import Address, Document

MOST_FAULTS = 100
LONGEST_NAME = 200


def silent(warning: str) -> None:
    """Let a warning pass."""


@dataclass
class Report:
    """Everything found wrong so far, in a file and the files that it names."""

    warn: Warn = silent
    faults: list[Fault] = field(default_factory=list)
    doubts: set[str] = field(default_factory=set)
    """Those of documents that it has warned of."""

    def add(self, fault: Fault) -> None:
        """Note a fault. Past MOST_FAULTS nobody reads on, so it raises BadInput."""
        if fault not in self.faults:
            self.faults.append(fault)
        if len(self.faults) >= MOST_FAULTS:
            raise BadInput(*self.faults, Fault(f"reading stopped after {MOST_FAULTS} faults.", file=fault.file))

    @contextmanager
    def catching(self, file: str = "") -> Iterator[None]:
        """Note the faults of a BadInput raised within, and carry on."""
        try:
            yield
        except BadInput as error:
            for fault in error.faults:
                self.add(fault.within(file))

    def close(self) -> None:
        """Raise BadInput if anything was wrong."""
        if self.faults:
            raise BadInput(*self.faults)


class Form:
    """Typed values under their canonical keys, each of which knows where it was typed."""

    def __init__(self, report: Report, document: Document, address: Address = (), label: str = "") -> None:
        self.report = report
        self.document = document
        self.address = address
        self.label = label
        """Whose keys these are, such as `side Lion, squad Pikes`."""
        self.values: dict[str, Any] = {}
        self.faults: list[Fault] = []
        """Those of the report's that are its own."""
        self._spellings: dict[str, str] = {}
        self._settings: dict[str, str] = {}
        for doubt in set(document.doubts) - report.doubts:
            report.doubts.add(doubt)
            report.warn(doubt)

    def fill(self, typed: Mapping[str, Any], known: Iterable[str] | None, hints: Mapping[str, str] = {}) -> "Form":
        """Take each typed key that is a way of writing a known one; with no `known`, take them all.

        `hints` are the mends for keys that belong somewhere else.
        """
        names = _by_plain_spelling(tuple(typed if known is None else known))
        for spelling, value in typed.items():
            name = names.get(plain(spelling))
            if name is None:
                self._spellings[spelling] = spelling
                mend = hints.get(plain(spelling)) or (suggest(spelling, names.values()) if names else "Remove it.")
                self.fault(spelling, f'there is no key "{spelling[:80]}" here. {mend}')
            elif name in self.values:
                self.fault(name, f'"{self._spellings[name]}" and "{spelling}" are the same key. Keep one.')
            else:
                self.values[name], self._spellings[name] = value, spelling
        return self

    def override(self, name: str, value: str, setting: str) -> None:
        """Replace a value with one from `--set`. A blank restores the default."""
        self.values[name], self._settings[name] = value, setting

    def overridden(self, name: str) -> bool:
        return name in self._settings

    def has(self, name: str) -> bool:
        """Whether the key was given. A blank is as good as none."""
        value = self.values.get(name)
        return value is not None and not (isinstance(value, str) and not value.strip())

    def place(self, name: str = "") -> str:
        if name in self._settings:
            return f"--set {self._settings[name]}"
        line = self.document.line((*self.address, self._spellings.get(name, "")))
        return f"{line} ({self.label})" if line and self.label else line or self.label

    def fault(self, name: str, message: str) -> None:
        """Note what is wrong with a key; with no name, with the whole form."""
        self.faults.append(Fault(_shortened(message), self.place(name), self.document.file))
        self.report.add(self.faults[-1])

    def read(self, key: Key) -> Value | None:
        """The key's canonical value; None if it is not given, or is at fault."""
        if not self.has(key.name):
            return None
        try:
            return key.read(self.values[key.name])
        except ValueError as error:
            self.fault(key.name, str(error))
            return None

    def whole(self, name: str, low: int, high: int) -> int | None:
        number = self.read(Key(name, low, span=(low, high)))
        return None if number is None else int(number)

    def number(self, name: str, low: float, high: float) -> float | None:
        number = self.read(Key(name, low, span=(float(low), float(high))))
        return None if number is None else float(number)

    def text(self, name: str) -> str:
        return str(self.read(Key(name, "text")) or "")

    def name(self, key: str = "name") -> str:
        """Text that must fit on one line of a card."""
        name = one_line(self.text(key))
        if len(name) > LONGEST_NAME:
            self.fault(key, f"the {key} is {len(name):,} characters long. Keep it to {LONGEST_NAME}.")
        return name[:LONGEST_NAME]

    def numbers(self, name: str, example: str) -> tuple[float, ...] | None:
        """As many finite numbers as the example has, from a list or from text such as `20, 36` or `96x72`."""
        if not self.has(name):
            return None
        typed, wanted = self.values[name], example.count(",") + 1
        parts = typed
        if isinstance(typed, str):
            parts = re.split(r"[\s,;x×]+", normalize("NFKC", typed).strip(" []()").lower())
        try:
            numbers = tuple(float(str(part)) for part in parts) if isinstance(parts, list | tuple) else ()
        except ValueError:
            numbers = ()
        if len(numbers) != wanted or not all(map(math.isfinite, numbers)):
            self.fault(name, f"{name} takes {wanted} numbers in inches, as {example}, and cannot be {typed!r:.80}.")
            return None
        return numbers

    def table(self, name: str, known: Iterable[str] | None) -> "Form":
        """The table under a key, as a form. It is empty if there is none."""
        typed = self.values.get(name, {})
        if not isinstance(typed, Mapping):
            self.fault(name, f"{name} is a table. Put its keys under the heading [{name}].")
            typed = {}
        address = (*self.address, self._spellings.get(name, name))
        return Form(self.report, self.document, address, name).fill(typed, known)

    def members(self, name: str, heading: str) -> Iterator[tuple["Form", Mapping[str, Any]]]:
        """An empty form, and what was typed for it, for each member of a list of tables."""
        typed = self.values.get(name, [])
        address = (*self.address, self._spellings.get(name, name))
        if isinstance(typed, Mapping):
            yield Form(self.report, self.document, address), typed
        elif isinstance(typed, list) and all(isinstance(member, Mapping) for member in typed):
            for number, member in enumerate(typed):
                yield Form(self.report, self.document, (*address, number)), member
        else:
            self.fault(name, f"put each {name}'s keys under a heading [[{heading}]].")


def one_line(text: str) -> str:
    return " ".join(text.split())


def peek(typed: Mapping[str, Any], name: str) -> str:
    """A key's text before its form is filled, to label the form with."""
    values = (value for key, value in typed.items() if plain(key) == name and isinstance(value, str))
    return one_line(next(values, "")[:LONGEST_NAME])


def typed_value(typed: Mapping[str, Any], name: str) -> Any:
    """A key's value, however the key is spelt; or None."""
    return typed.get(recognise(name, typed) or name)


def typed_members(typed: Mapping[str, Any], name: str) -> list[Any]:
    """The tables that are listed under a key. A lone table is a list of one."""
    value = typed_value(typed, name)
    return [member for member in (value if isinstance(value, list) else [value]) if isinstance(member, Mapping)]


@lru_cache(maxsize=32)
def _by_plain_spelling(names: tuple[str, ...]) -> dict[str, str]:
    return {plain(name): name for name in names}


def _shortened(message: str) -> str:
    """A message may quote what was typed, and that may be a megabyte."""
    return message if len(message) <= 900 else f"{message[:200]} ... {message[-400:]}"
