"""Files that are given as rosters and are something else."""

import re
from collections.abc import Sequence

_MEND = "A roster is a CSV, xlsx or ods file with a squad a row, under headings such as name,count,armour,weapon."
_BATTLESCRIBE = f"this is a BattleScribe list, whose units belong to another game. {_MEND}"
_RECORD = "this is the record of a battle. `inchfield replay RECORD --survivors FILE.csv` makes a roster from one."
_STARTS = {
    rb"\xd0\xcf\x11\xe0": "this is an old or a locked Excel file. Save it as xlsx with no password, or as CSV.",
    rb'\{\s*"inchfield"\s*:': _RECORD,
    rb"(?:<\?xml[^>]*>\s*)?<roster\b": _BATTLESCRIBE,
    rb"(?:<\?xml[^>]*>\s*)?<map\b": f"this is a Tiled map. {_MEND}",
    rb"(?i:<\?xml|<!doctype|<html)": f"this is an XML file or a web page. {_MEND}",
    rb'\[?\s*\{\s*"[^"\n]*"\s*:': f"this is JSON. {_MEND}",
    rb"%PDF-": f"this is a PDF. {_MEND}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": f"this is a picture. {_MEND}",
    rb"(?:.*\n)*?\[\[side\]\]": f"this is a scenario. {_MEND}",
}


def foreign(raw: bytes) -> str:
    """What a file is, by how it starts, and the mend; or nothing, if it may be a roster."""
    start = raw[:4096].removeprefix(b"\xef\xbb\xbf").lstrip()
    return next((what for pattern, what in _STARTS.items() if re.match(pattern, start)), "")


def foreign_archive(names: Sequence[str]) -> str:
    """The same for a zip file, by what it holds."""
    held = {name.lower().replace("\\", "/") for name in names}
    if held & {"xl/workbook.xml", "content.xml"}:
        return ""
    if any(name.endswith(".ros") for name in held):
        return _BATTLESCRIBE
    if "xl/workbook.bin" in held or any(name.endswith(".iwa") for name in held):
        return "this is a binary Excel workbook, or one from Numbers. Save it as xlsx or CSV."
    return f"this is a {'Word document' if 'word/document.xml' in held else 'zip file with no workbook'}. {_MEND}"
