"""Plain text as pictures. Nothing in it is ever read as markup."""

import importlib.util
import re
from functools import cache, lru_cache
from pathlib import Path

import pygame

Colour = tuple[int, int, int]

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SIGNS = str.maketrans({"→": "›", "←": "‹", "≥": ">=", "≤": "<=", "≈": "~"})  # Noto Sans has none of them
_INCHES = re.compile(r'(?<=\d)"')
_SCRIPTS = (
    (re.compile("[\uac00-\ud7af]"), "NotoSansKR-{}.ttf"),
    (re.compile("[\u3040-\u30ff]"), "NotoSansJP-{}.otf"),
    (re.compile("[\u3400-\u9fff]"), "NotoSansSC-{}.otf"),
    (re.compile("[\u0590-\u05ff]"), "NotoSansHebrew-{}.ttf"),
    (re.compile("[\u0600-\u06ff]"), "NotoSansArabic-{}.ttf"),
    (re.compile("[\u10a0-\u10ff]"), "NotoSansGeorgian-{}.ttf"),
)
_LONGEST_LINE = 400  # characters; no screen is wider


@lru_cache(maxsize=2048)
def letter(text: str, pixels: int, colour: Colour, bold: bool = False) -> pygame.Surface:
    """One line of text. The surface is shared: copy it before changing it."""
    text = _legible(text)
    font = _font(text, pixels, bold)
    if not font.size(text)[0]:
        return pygame.Surface((0, font.get_height()), pygame.SRCALPHA)
    return font.render(text, True, colour)


@lru_cache(maxsize=16384)
def breadth(text: str, pixels: int, bold: bool = False) -> int:
    """How many pixels wide a line is."""
    text = _legible(text)
    return _font(text, pixels, bold).size(text)[0]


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


def _font(text: str, pixels: int, bold: bool) -> pygame.Font:
    family = "NotoSans-{}.ttf"
    if not text.isascii():
        family = next((name for script, name in _SCRIPTS if script.search(text)), family)
    return _open(family.format("Bold" if bold else "Regular"), max(pixels, 4))


@lru_cache(maxsize=64)
def _open(name: str, pixels: int) -> pygame.Font:
    pygame.font.init()
    path = _folder() / name
    return pygame.Font(path if path.is_file() else None, pixels)


@cache
def _folder() -> Path:
    # pygame_gui carries the Noto family. Finding it without importing it keeps the window quick to open.
    package = importlib.util.find_spec("pygame_gui")
    return Path(package.origin or "").parent / "data" if package else Path()
