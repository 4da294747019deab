"""Which font draws each character: Noto Sans, which is shipped, or else one of this machine's that has it."""

import importlib.util
import unicodedata
import warnings
from functools import cache, lru_cache
from pathlib import Path

import pygame
import pygame.freetype

from game.core.shipped import ASSETS

_PREFERRED = (
    *("segoeui", "microsoftyahei", "yugothic", "malgungothic", "nirmalaui", "leelawadeeui"),  # Windows
    *("geezapro", "arialhb", "hiraginosans", "applesdgothicneo", "arialunicode"),  # macOS
    *("notosans", "dejavusans"),
)
"""How the names of the systems' own plain faces begin. Any other may be a display face, and comes after them."""
_BLOCK = 256  # characters

_in_use: list[Path] = []
_searched: set[int] = set()


def shipped(bold: bool) -> Path:
    return ASSETS / "fonts" / f"NotoSans-{'Bold' if bold else 'Regular'}.ttf"


@lru_cache(maxsize=16384)
def face_for(character: str) -> Path | None:
    """The file of another font for a character that Noto Sans lacks. None if it has it, or if no font does."""
    if has(shipped(False), character) or unicodedata.category(character) in ("Cn", "Co", "Cs"):
        return None
    # To open every font takes a while, so that is not done again for the neighbours of a character that none had.
    block = ord(character) // _BLOCK
    face = next((face for face in (*_in_use, *_installed() * (block not in _searched)) if has(face, character)), None)
    if face is None:
        _searched.add(block)
    elif face not in _in_use:
        _in_use.append(face)
    return face


def has(face: Path, character: str) -> bool:
    glyphs = _glyphs(face)
    try:
        return glyphs is not None and glyphs.get_metrics(character)[0] is not None
    except pygame.error:
        return False


@lru_cache(maxsize=96)
def font(face: Path, pixels: int, thickened: bool = False, script: str = "Latn", leftward: bool = False) -> pygame.Font:
    """`script` is an ISO 15924 code, by which letters are joined and ordered."""
    pygame.font.init()
    opened = pygame.Font(face, max(pixels, 4))
    opened.bold = thickened
    opened.set_script(script)
    opened.set_direction(pygame.DIRECTION_RTL if leftward else pygame.DIRECTION_LTR)
    return opened


@lru_cache(maxsize=16)
def _glyphs(face: Path) -> pygame.freetype.Font | None:
    """None for a damaged font, and for one of fixed pictures, as coloured emoji are."""
    pygame.freetype.init()
    try:
        opened = pygame.freetype.Font(face, 12)
    except (OSError, pygame.error):
        return None
    return opened if opened.scalable else None


@cache
def _installed() -> tuple[Path, ...]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # that fc-list is missing: there are then no fonts but the last below
        # macOS's Last Resort has a box for every character.
        names = sorted((name for name in pygame.font.get_fonts() if "lastresort" not in name), key=_preference)
        faces = [Path(found) for name in names if (found := pygame.font.match_font(name))]
    # Matplotlib's DejaVu Sans has Arabic, Hebrew, Armenian and Georgian, so that those are drawn on any machine.
    if (package := importlib.util.find_spec("matplotlib")) and package.origin:
        faces.append(Path(package.origin).parent / "mpl-data" / "fonts" / "ttf" / "DejaVuSans.ttf")
    return tuple(dict.fromkeys(faces))


def _preference(name: str) -> tuple[int, int, str]:
    return next((n for n, start in enumerate(_PREFERRED) if name.startswith(start)), len(_PREFERRED)), len(name), name
