"""TOML files: their data, and the line on which each key stands."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import tomli

from game.core.faults import BadInput, Fault
from game.files.storage.disk import decode, read_bytes

Address = tuple[str | int, ...]
"""The keys and list positions that lead to a value."""

MOST_VALUES = 1_500_000
"""Enough for every figure to be a squad, with all its keys."""

_PART = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
_DOTTED = rf"{_PART}(?:[ \t]*+\.[ \t]*+{_PART})*+"
_HEADER = re.compile(rf"\s*(\[\[?)\s*({_DOTTED})\s*\]")
_ASSIGNMENT = re.compile(rf"\s*({_DOTTED})\s*=")
# The parser's time and memory grow with the square of a key's length.
_ENDLESS_KEY = re.compile(rf"(?:^|[\[{{,])[ \t]*+(?:{_PART}[ \t]*+\.[ \t]*+){{100}}", re.MULTILINE)
_WINDOWS_PATH = re.compile(r'(?im)^([ \t]*(?:map|roster|house.?rules)[ \t]*=[ \t]*)"([^"\n\\]*+\\[^"\n]*+)"')
_ODD_SPACES = re.compile(r"(?m)^[ \t\xa0]+|(?<![ \t\xa0])[ \t\xa0]++(?:=[ \t\xa0]*|$)|=[ \t\xa0]+")


@dataclass(frozen=True)
class Document:
    """Plain data, and where it came from. Without its text, faults have no line numbers."""

    data: dict[str, Any]
    file: str = ""
    text: str = ""
    doubts: tuple[str, ...] = ()
    """Warnings about how it was read."""

    def line(self, address: Address) -> str:
        """`line N` for the value at that address, or else for the nearest table round it."""
        for length in range(len(address), 0, -1):
            if address[:length] in self._lines:
                return f"line {self._lines[address[:length]]}"
        return ""

    @cached_property
    def _lines(self) -> dict[Address, int]:
        lines: dict[Address, int] = {}
        lengths: Counter[Address] = Counter()
        table: Address = ()
        quoted = False
        for number, line in enumerate(self.text.split("\n"), 1):
            if not quoted and (header := _HEADER.match(line)):
                table = table_address(_parts(header[2]), header[1] == "[[", lengths)
                _note(lines, table, number)
            elif not quoted and (assignment := _ASSIGNMENT.match(line)):
                _note(lines, table + _parts(assignment[1]), number)
            quoted ^= (line.count('"""') + line.count("'''")) % 2 == 1
        return lines


def read_document(path: Path, read: Callable[[Path], bytes] = read_bytes) -> Document:
    """A TOML file. Raises BadInput."""
    doubts: list[str] = []
    return replace(parse_document(decode(read(path), path, doubts.append), str(path)), doubts=tuple(doubts))


def parse_document(text: str, file: str = "") -> Document:
    """TOML text, in which a file may be named with Windows' backslashes. Raises BadInput."""
    if sum(map(text.count, "=,[")) > MOST_VALUES:
        raise BadInput(Fault(f"this has over {MOST_VALUES:,} values, more than any battle needs.", file=file))
    if _ENDLESS_KEY.search(text):
        raise BadInput(Fault("a key has more than 100 dotted parts. Shorten it.", file=file))
    text = _WINDOWS_PATH.sub(_with_slashes, text)
    if "\xa0" in text:
        text = _ODD_SPACES.sub(lambda spaces: spaces[0].replace("\xa0", " "), text)
    try:
        # Python's own tomllib reads TOML 1.1 only from 3.15 on.
        return Document(tomli.loads(text), file, text)
    except tomli.TOMLDecodeError as error:
        raise BadInput(_syntax_fault(str(error), text).within(file)) from None
    except (RecursionError, ValueError):
        raise BadInput(Fault("a value is nested too deeply, or is too long a number.", file=file)) from None


def _with_slashes(match: re.Match[str]) -> str:
    path = re.sub(r"\\\\|\\(?!u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})", "/", match[2])
    return f'{match[1]}"{path}"'


def _syntax_fault(complaint: str, text: str) -> Fault:
    found = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", complaint)
    lines = text.rstrip("\n").split("\n")
    number = min(int(found[1]), len(lines)) if found and found[1] else len(lines)
    line = lines[number - 1].strip()[:100].rstrip()
    reason = complaint[: found.start()] if found else complaint
    return Fault(f"`{line}` is not TOML ({reason[:1].lower()}{reason[1:100]}). {_mend(line, reason)}", f"line {number}")


def _mend(line: str, reason: str) -> str:
    if re.search("[“”„‘’]", line):
        return 'Use straight quotes (") in place of curly ones.'
    if "overwrite" in reason or "twice" in reason:
        return "Give each key once, and head each side [[side]] and each squad [[side.squad]], in double brackets."
    if re.fullmatch(r"[\w-]+\s*=\s*(True|False|TRUE|FALSE)", line):
        return "Write true and false in small letters."
    if word := re.fullmatch(r"""([\w-]+)\s*=\s*([^\W\d][^"'#]*?)\s*(#.*)?""", line):
        return f'Put text in quotes: {word[1]} = "{word[2]}".'
    if "\\" in line:
        return "Write a backslash twice, or use / in its place."
    return 'Write key = "text", key = 1.5 or key = [20, 36], and close every quote and bracket.'


def _parts(dotted: str) -> tuple[str, ...]:
    return tuple(part.strip("\"'") for part in re.findall(_PART, dotted))


def table_address(parts: tuple[str, ...], repeated: bool, lengths: Counter[Address]) -> Address:
    """The address of a header's table. Each list of tables on the way stands for its latest member."""
    address: Address = ()
    for depth, part in enumerate(parts, 1):
        address += (part,)
        if repeated and depth == len(parts):
            lengths[address] += 1
        if lengths[address]:
            address += (lengths[address] - 1,)
    return address


def _note(lines: dict[Address, int], address: Address, number: int) -> None:
    for length in range(1, len(address) + 1):
        lines.setdefault(address[:length], number)
