"""Changing one value or table of a TOML text, and nothing else: its comments, order and spacing stay as typed.

tomlkit rewrites a statement, but is not given the whole file. It takes a comment above a heading for the end of the
table before, so that removing one squad would take the next one's comment with it.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import tomli
import tomlkit
from tomlkit.items import Array, Item

from game.files.documents import Address, table_address

_STRING = r""""(?:\\.|[^"\\\n])*+"|'[^'\n]*+\'"""
_TOKEN = re.compile(rf'''"""(?:\\.|[^\\])*?"{{3,5}}|\'\'\'.*?'{{3,5}}|{_STRING}|#[^\n]*+|[\[\]{{}}\n]''', re.DOTALL)
_PART = rf"(?:[\w-]++|{_STRING})"
_KEY = re.compile(rf"([ \t]*+)(\[*+)[ \t]*+({_PART}(?:[ \t]*+\.[ \t]*+{_PART})*+)")
_WIDTH = 110


@dataclass
class _Statement:
    """A line, or the lines of one long value."""

    text: str
    kind: Literal["heading", "value", "comment", "blank"]
    table: Address = ()
    """The table that it belongs to. A comment that stands apart belongs to the file."""
    key: tuple[str, ...] = ()

    @property
    def address(self) -> Address:
        return self.table + self.key

    @property
    def indent(self) -> str:
        return self.text[: len(self.text) - len(self.text.lstrip(" \t"))]


def put(text: str, address: Address, value: object, order: Sequence[str] = ()) -> str:
    """Give a key a value. A new key goes last in its table, or after those that come before it in `order`."""
    statements = _statements(text)
    if holder := _holder(statements, address):
        document, parent = _opened(holder, address)
        parent[address[-1]] = _item(value)
        holder.text = document.as_string()
        return _joined(statements)
    statements = [each for each in statements if not _within(each.address, address)]
    table, name = address[:-1], str(address[-1])
    kin = [each for each in statements if each.kind == "value" and each.address[:-1] == table]
    if name in order:
        kin = [each for each in kin if each.key[-1] in order[: order.index(name)]] or kin
    headings = [each for each in statements if each.kind == "heading" and each.table == table]
    if last := next(reversed(kin or headings), None):
        last.text += _line((*last.key[:-1], name), value, last.indent)
    elif not table:
        statements.insert(0, _Statement(_line([name], value), "value"))
    else:
        # Above the armies, which are long.
        place = next((n for n, each in enumerate(statements) if int in map(type, each.table)), len(statements))
        while place and statements[place - 1].kind in ("comment", "blank"):
            place -= 1
        statements.insert(place, _Statement(f"\n[{_dotted(table)}]\n{_line([name], value)}", "heading"))
    return _joined(statements)


def remove(text: str, *addresses: Address) -> str:
    """Take out keys, or one table with its own comments."""
    statements, doomed = _statements(text), set(addresses)
    values = {each.address: each for each in statements if each.kind == "value"}
    for address in addresses:
        if holder := next((values[table] for table in _tables_round(address) if table in values), None):
            document, parent = _opened(holder, address)
            del parent[address[-1]]
            holder.text = document.as_string()
    return _joined([each for each in statements if doomed.isdisjoint((each.address, *_tables_round(each.address)))])


def rename(text: str, address: Address, name: str, value: object) -> str:
    """Give a key another name. Its `value` is needed only if it has no line of its own."""
    statements = _statements(text)
    holder = _holder(statements, address)
    if holder and holder.address == address and (found := _KEY.match(holder.text)):
        holder.text = holder.indent + _dotted((*holder.key[:-1], name)) + holder.text[found.end() :]
        return _joined(statements)
    return remove(put(text, (*address[:-1], name), value), address)


def append(text: str, address: Address, members: Sequence[Mapping[str, object]]) -> str:
    """Add tables to the end of a list of them, in the style that it has."""
    statements = _statements(text)
    if holder := _holder(statements, address):
        document, parent = _opened(holder, address)
        if not isinstance(found := parent.get(address[-1], []), Array):
            parent[address[-1]] = _item([found.unwrap()] if found else [])
        parent[address[-1]].extend(map(_item, members))
        holder.text = document.as_string()
        return _joined(statements)
    indents = ["", ""]
    for each in statements:
        if each.kind == "heading" and each.table == address:
            each.text = re.sub(r"\[[^\]]*\]", r"[\g<0>]", each.text, count=1)
        if each.kind in ("heading", "value") and _within(each.table, address) and len(each.table) <= len(address) + 1:
            indents[each.kind == "value"] = each.indent
    kin = [each for each in statements if _within(each.table, address)]
    last = (kin or [each for each in statements if _within(each.table, address[:-1])])[-1]
    for member in members:
        last.text += f"\n{indents[0]}[[{_dotted(address)}]]\n"
        last.text += "".join(_line([name], value, indents[1]) for name, value in member.items())
    return _joined(statements)


def is_annotated(text: str, address: Address) -> bool:
    """Whether a key has a comment beside it or just above."""
    statements = _statements(text)
    return any(
        before.kind == "comment" or any(token.startswith("#") for token in _TOKEN.findall(each.text))
        for before, each in zip([_Statement("", "blank"), *statements], statements, strict=False)
        if each.kind == "value" and each.address == address
    )


def _statements(text: str) -> list[_Statement]:
    statements: list[_Statement] = []
    lengths: Counter[Address] = Counter()
    table: Address = ()
    for line in _lines(text if text.endswith("\n") else text + "\n"):
        found = _KEY.match(line)
        if found is None:
            attached = line.strip() and statements and statements[-1].table == table
            statements.append(_Statement(line, "comment" if line.strip() else "blank", table if attached else ()))
            continue
        key = tuple(map(_unquoted, re.findall(_PART, found[3])))
        if found[2]:
            table = table_address(key, found[2] == "[[", lengths)
        _claim(statements, table, heading=bool(found[2]))
        statements.append(_Statement(line, "heading", table) if found[2] else _Statement(line, "value", table, key))
    return statements


def _claim(statements: list[_Statement], table: Address, heading: bool) -> None:
    """A key claims the gap above it for its table. A heading claims only its comment, and one blank line."""
    for each in reversed(statements):
        if each.kind in ("heading", "value"):
            return
        each.table = table
        if heading and each.kind == "blank":
            return


def _lines(text: str) -> Iterator[str]:
    start = depth = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if token[0] == "\n" and not depth:
            yield text[start : token.end()]
            start = token.end()


def _holder(statements: list[_Statement], address: Address) -> _Statement | None:
    """The statement that gives this key its value, or a value with the key inside it."""
    return next((each for each in statements if each.kind == "value" and _within(address, each.address)), None)


def _opened(holder: _Statement, address: Address) -> tuple[tomlkit.TOMLDocument, Any]:
    document = tomlkit.parse(holder.text)
    parent: Any = document
    for part in address[len(holder.table) : -1]:
        parent = parent[part]
    return document, parent


def _tables_round(address: Address) -> Iterator[Address]:
    return (address[:length] for length in range(1, len(address)))


def _within(address: Address, table: Address) -> bool:
    return address[: len(table)] == table


def _joined(statements: list[_Statement]) -> str:
    return "".join(each.text for each in statements)


def _unquoted(part: str) -> str:
    return str(tomli.loads(f"key = {part}")["key"]) if part[0] in "\"'" else part


def _dotted(address: Sequence[str | int]) -> str:
    names = (part for part in address if isinstance(part, str))
    return ".".join(name if re.fullmatch(r"[\w-]+", name, re.ASCII) else _quoted(name) for name in names)


def _line(key: Sequence[str], value: object, indent: str = "") -> str:
    return f"{indent}{_dotted(key)} = {_written(value)}\n"


def _item(value: object) -> Item:
    return tomlkit.value(_written(value))


def _written(value: object) -> str:
    if isinstance(value, str):
        return _prose(value) if "\n" in value or (len(value) > _WIDTH and value.count(" ") > 12) else _quoted(value)
    if isinstance(value, Mapping):
        return "{ " + ", ".join(_line([name], each).strip() for name, each in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_written, value))}]"
    return tomlkit.item(int(value) if isinstance(value, float) and value.is_integer() else value).as_string()


def _quoted(text: str) -> str:
    # JSON's escapes are TOML's, but for the delete character. tomlkit's own include some that TOML 1.0 lacks.
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _prose(text: str) -> str:
    """A long text as a block of short lines."""
    paragraphs = [_quoted(paragraph)[1:-1] for paragraph in text.split("\n")]
    if '""' not in text + '"':
        paragraphs = [re.sub(r'\\(")|(\\.)', r"\1\2", paragraph) for paragraph in paragraphs]
    # A line that ends in a backslash swallows the spaces that begin the next, so each break follows the last space.
    line = re.compile(rf".{{1,{_WIDTH}}}$|.{{1,{_WIDTH}}} (?! )|.+? (?! )|.+")
    return '"""\n' + "\n".join("\\\n".join(line.findall(paragraph)) for paragraph in paragraphs) + '"""'
