"""A line of text cut into runs, each of one font, script and direction, in their order from left to right."""

import re
import unicodedata
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from game.paint import fonts

# Of letters that run leftward (R), digits (9), spaces (_), a name's punctuation (-) and marks (m). The line itself
# is English, so a name ends at a colon or a comma, where Unicode's own rule would take in the figures that follow.
_LEFTWARD_NAME = re.compile(r"R(?:[Rm9_-]*R)?m*(?:_9+)?")
_KINDS = {"R": "R", "AL": "R", "EN": "9", "AN": "9", "WS": "_", "ES": "-", "NSM": "m", "BN": "m"}
_JOINERS = "\u200c\u200d"


class Run(NamedTuple):
    text: str
    """In the order in which it is read."""
    face: Path | None = None
    """None for the shipped font."""
    script: str = "Latn"
    leftward: bool = False


def runs(text: str) -> list[Run]:
    if text.isascii():
        return [Run(text)]
    kinds = "".join("-" if c in "'\"." else _KINDS.get(unicodedata.bidirectional(c), "L") for c in text)
    found, done = [], 0
    for name in _LEFTWARD_NAME.finditer(kinds):
        found += _by_font(text[done : name.start()], leftward=False)
        parts = groupby(range(*name.span()), key=lambda n: kinds[n] == "9")
        inside = [run for digits, part in parts for run in _by_font("".join(text[n] for n in part), not digits)]
        found += reversed(inside)
        done = name.end()
    return found + _by_font(text[done:], leftward=False) or [Run("")]


def _by_font(text: str, leftward: bool) -> list[Run]:
    found: list[Run] = []
    for character in text:
        last = found[-1] if found else None
        if last and (character in _JOINERS or (_is_mark(character) and last.face and fonts.has(last.face, character))):
            face, script = last.face, last.script
        else:
            face = fonts.face_for(character)
            script = _script(character) if face or ord(character) > 0x8FF else "Latn"
            # One word keeps to one font where it can.
            if face and last and last.face and fonts.has(last.face, character):
                face = last.face
        if last and (face, script) == (last.face, last.script):
            found[-1] = last._replace(text=last.text + character)
        else:
            found.append(Run(character, face, script, leftward))
    return found


def _is_mark(character: str) -> bool:
    """Arabic's tatweel, which stretches a word, is a modifier letter."""
    return unicodedata.category(character) in ("Mn", "Mc", "Me", "Lm")


def _script(character: str) -> str:
    if not unicodedata.category(character).startswith(("L", "M")):
        return "Latn"
    # Imported here because most battles never need its tables.
    from fontTools.unicodedata import script

    return str(script(character))
