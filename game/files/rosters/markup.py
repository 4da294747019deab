"""What a workbook's XML says beside its values, which its reader does not tell."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, iterparse

MOST_CELLS = 2_000_000

_CELL = re.compile(r"\$?([A-Za-z]+)\$?(\d+)")

Cell = tuple[int, int]
"""A row and a column, from 1."""


@dataclass
class Markup:
    """Of one worksheet."""

    rows: int = 0
    columns: int = 0
    """As far as there are values. Formatting does not count."""
    letters: int = 0
    hidden: list[range] = field(default_factory=list)
    unsolved: dict[Cell, str] = field(default_factory=dict)
    """Formulas that were saved with no value."""
    merged: dict[Cell, int] = field(default_factory=dict)
    """The last row of each cell that spans several."""

    def reach(self, row: int, column: int, letters: int) -> None:
        self.rows, self.columns, self.letters = max(self.rows, row), max(self.columns, column), self.letters + letters


def scan(archive: zipfile.ZipFile) -> dict[str, Markup]:
    """By title. Damage raises almost anything."""
    parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    if "xl/workbook.xml" not in parts:
        return dict(_ods_sheets(archive))
    links = _elements(archive, parts["xl/_rels/workbook.xml.rels"], "Relationship")
    targets = {link["Id"]: link["Target"].lower() for _, link, _ in links}
    strings = _elements(archive, parts["xl/sharedstrings.xml"], "si") if "xl/sharedstrings.xml" in parts else ()
    lengths, sheets = [_letters(string) for _, _, string in strings], {}
    for _, sheet, _ in _elements(archive, parts["xl/workbook.xml"], "sheet"):
        if sheet.get("state", "visible") == "visible":
            target = targets[sheet["id"]]
            sheets[sheet["name"]] = _xlsx_sheet(
                archive, parts.get(target.lstrip("/")) or parts[f"xl/{target}"], lengths
            )
    return sheets


def _xlsx_sheet(archive: zipfile.ZipFile, part: str, lengths: list[int]) -> Markup:
    markup, row = Markup(), 0
    for tag, attributes, element in _elements(archive, part, "row", "mergeCell"):
        if tag == "mergeCell":
            first, last = (_cell(corner) for corner in (attributes["ref"].split(":") * 2)[:2])
            markup.merged[first] = last[0]
            continue
        row, column = int(attributes.get("r", row + 1)), 0
        if attributes.get("hidden") in ("1", "true"):
            markup.hidden.append(range(row, row + 1))
        for cell in element:
            at = _cell(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
            column, held = at[1], {_bare(child.tag): child.text or "" for child in cell}
            if "f" in held or "is" in held or held.get("v"):
                markup.reach(*at, lengths[int(held["v"])] if cell.get("t") == "s" else 0)
            if "f" in held and not held.get("v") and cell.get("t") not in ("s", "str", "inlineStr"):
                markup.unsolved[at] = f"={held['f']}"
    return markup


def _ods_sheets(archive: zipfile.ZipFile) -> Iterator[tuple[str, Markup]]:
    markup, row = Markup(), 0
    for tag, attributes, element in _elements(archive, "content.xml", "table", "table-row"):
        if tag == "table":
            yield attributes["name"], markup
            markup, row = Markup(), 0
            continue
        down, column = int(attributes.get("number-rows-repeated", 1)), 0
        if attributes.get("visibility") in ("collapse", "filter"):
            markup.hidden.append(range(row + 1, row + down + 1))
        for cell in element:
            own, at = _attributes(cell), (row + 1, column + 1)
            column += (across := int(own.get("number-columns-repeated", 1)))
            if len(cell) or any(name.endswith(("value", "value-type", "formula")) for name in own):
                markup.reach(row + down, column, down * across * (_letters(cell) + len(own.get("string-value", ""))))
            if "formula" in own and "value-type" not in own and not len(cell):
                markup.unsolved[at] = f"={own['formula'].partition('=')[2]}"
            if "number-rows-spanned" in own:
                markup.merged[at] = row + int(own["number-rows-spanned"])
        row += down


def _elements(archive: zipfile.ZipFile, part: str, *tags: str) -> Iterator[tuple[str, dict[str, str], Element]]:
    """Each is forgotten once it has been seen. Names lose their namespaces, which differ in Strict Open XML."""
    with archive.open(part) as file:
        for _, element in iterparse(file):
            if (tag := _bare(element.tag)) in tags:
                yield tag, _attributes(element), element
                element.clear()


def _attributes(element: Element) -> dict[str, str]:
    return {_bare(name): value for name, value in element.attrib.items()}


def _bare(name: str) -> str:
    return name.rpartition("}")[2]


def _letters(element: Element) -> int:
    """ods writes a run of spaces as their number."""
    spaces = (int(_attributes(each).get("c", 1)) for each in element.iter() if _bare(each.tag) == "s")
    return sum(map(len, element.itertext())) + sum(spaces)


def _cell(reference: str) -> Cell:
    found = _CELL.fullmatch(reference)
    if found is None or not int(found[2]):
        raise ValueError(reference)
    return int(found[2]), sum((ord(letter) - 64) * 26**n for n, letter in enumerate(found[1].upper()[::-1]))
