"""Plain text as pictures. Nothing in it is ever read as markup."""

import re
from functools import lru_cache

import pygame

from game.paint import fonts
from game.paint.runs import runs

Colour = tuple[int, int, int]

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SIGNS = str.maketrans({"→": "›", "←": "‹", "≥": ">=", "≤": "<=", "≈": "~"})  # Noto Sans has none of them
_INCHES = re.compile(r'(?<=\d)"')
_LONGEST_LINE = 400  # characters; no screen is wider


@lru_cache(maxsize=2048)
def letter(text: str, pixels: int, colour: Colour, bold: bool = False) -> pygame.Surface:
    """One line of text. The surface is shared: copy it before changing it."""
    parts = [(font.render(run, True, colour), font) for run, font in _typeset(text, pixels, bold) if font.size(run)[0]]
    usual = fonts.font(fonts.shipped(bold), pixels, False, "Latn", False)
    if len(parts) == 1 and parts[0][1] is usual:
        return parts[0][0]
    line, x = pygame.Surface((sum(part.width for part, _ in parts), usual.size("x")[1]), pygame.SRCALPHA), 0
    for part, font in parts:
        line.blit(part, (x, usual.get_ascent() - font.get_ascent()))
        x += part.width
    return line


@lru_cache(maxsize=16384)
def breadth(text: str, pixels: int, bold: bool = False) -> int:
    """How many pixels wide a line is."""
    return sum(font.size(run)[0] for run, font in _typeset(text, pixels, bold))


@lru_cache(maxsize=2048)
def shorten(text: str, pixels: int, bold: bool, width: int) -> str:
    """The text, cut with an ellipsis if it is wider than `width`."""
    if breadth(text, pixels, bold) <= width:
        return text
    return text[: _fitting(text, pixels, bold, width - breadth("…", pixels, bold))].rstrip() + "…"


@lru_cache(maxsize=2048)
def wrap(text: str, pixels: int, bold: bool, width: int) -> tuple[str, ...]:
    """The text as lines no wider than `width`, broken at spaces where it can be."""
    lines = []
    for rest in text.replace(" · ", "\u00a0· ").split("\n"):  # no line starts with a dot
        while breadth(rest[:_LONGEST_LINE], pixels, bold) > width or len(rest) > _LONGEST_LINE:
            most = max(1, _fitting(rest, pixels, bold, width))
            space = rest.rfind(" ", 0, most + 1)
            cut = space if space > 0 else most
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)


def flowed(text: str) -> str:
    """Text from a file without the line ends that only kept it narrow there. Paragraphs and lists are kept."""
    return re.sub(r"(?<=\S)[ \t\r]*\n(?![\s*•-]|\d+\. )", " ", text.strip())


def _fitting(text: str, pixels: int, bold: bool, width: int) -> int:
    """How many of its first characters fit."""
    low, high = 0, min(len(text), _LONGEST_LINE)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if breadth(text[:middle], pixels, bold) <= width else (low, middle - 1)
    return low


def _legible(text: str) -> str:
    text = _CONTROL.sub(" ", text[:_LONGEST_LINE]).translate(_SIGNS)
    return _INCHES.sub("″", text) if len(_INCHES.findall(text)) == text.count('"') else text


def _typeset(text: str, pixels: int, bold: bool) -> list[tuple[str, pygame.Font]]:
    """Each run of a line, from left to right, with its font. Only the shipped one has a bold face of its own."""
    return [
        (run.text, fonts.font(run.face or fonts.shipped(bold), pixels, bold and bool(run.face), *run[2:]))
        for run in runs(_legible(text))
    ]
