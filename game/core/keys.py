"""Squad keys and switches: what each may hold, and how to read one as people type it."""

import difflib
import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

Value = str | int | float | bool

_YES = {"true", "yes", "y", "on", "1", "x"}
_NO = {"false", "no", "n", "off", "0"}
# One between digits counts, since Company 1-12 is not Company 11-2; but not one that groups thousands.
_GAP = re.compile(r"(?<=\d)(?![\s_]\d{3}(?!\d))([\s_\-]++)(?=\d)|[\s_\-]+")
_CLOSE, _ALL_BUT = 0.75, 0.83  # of likeness; a word that starts with another letter needs the second


def plain(word: str) -> str:
    """A word without its case, spaces, hyphens or American spelling, for comparing."""
    return _remembered_plain(word) if len(word) < 100 else _plain(word)


def _plain(word: str) -> str:
    # An East Asian keyboard types Latin letters at full width.
    word = word if word.isascii() else unicodedata.normalize("NFKC", word)
    word = _GAP.sub(lambda gap: "-" if gap[1] else "", word.casefold())
    return word.replace("armor", "armour").replace("defense", "defence").replace("color", "colour")


_remembered_plain = lru_cache(maxsize=2**12)(_plain)


def is_flag(word: str) -> bool:
    """Whether a word is a way of saying yes or no."""
    return word.strip().casefold() in _YES | _NO


def recognise(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is a way of typing, if any."""
    names, typed = list(known), plain(word)
    # A full stop after it is no part of it, unless a known word has one too.
    spellings = dict.fromkeys((typed, typed.removesuffix(".") or typed))
    return next((name for spelling in spellings for name in names if plain(name) == spelling), None)


def singulars(word: str) -> list[str]:
    """What a word may be the plural of."""
    word = word.strip().casefold()
    return [word.removesuffix(end) + stem for end, stem in (("s", ""), ("es", ""), ("ies", "y")) if word.endswith(end)]


def nearest(word: str, known: Iterable[str], cutoff: float = _CLOSE) -> str | None:
    """The known word that `word` may be a misspelling of, if any. A far guess misleads, so none is made."""
    names, typed = {plain(name): name for name in known}, plain(word)[:80]
    alike = [name for name in names if name[:1] == typed[:1] and (len(typed) > 3 or len(name) <= len(typed) + 1)]
    close = difflib.get_close_matches(typed, names, n=1, cutoff=max(cutoff, _ALL_BUT))
    close = close or difflib.get_close_matches(typed, alike, n=1, cutoff=cutoff)
    return names[close[0]] if close else None


def suggest(word: str, known: Iterable[str]) -> str:
    """The mend for an unknown word: the nearest known one, or else all of them."""
    names = list(known)
    close = nearest(word, names)
    return f'Did you mean "{close}"?' if close else f"Use one of: {', '.join(names)}."


def key_of(choice: object, keys: Iterable["Key"]) -> str | None:
    """The name of the one key that has this among its choices, for a value that was put in the wrong place."""
    owners = [key.name for key in keys if isinstance(choice, str) and recognise(choice, key.choices)]
    return owners[0] if len(owners) == 1 else None


@dataclass(frozen=True)
class Key:
    """A key of a squad, a switch under [rulings], or an option of an order.

    It is a flag if its default is a bool. Otherwise it takes one of `choices`, or a number within `span`
    (whole, if the span's ends are), or either if it has both; with neither it takes any text.
    """

    name: str
    default: Value
    help: str = ""
    choices: tuple[str, ...] = ()
    span: tuple[float, float] | None = None
    start: int | None = None
    """The number to which an arrow steps from one of its choices, if not the lowest."""

    def read(self, typed: object) -> Value:
        """The canonical value for what was typed. Raises ValueError with the mend."""
        if not isinstance(typed, str | int | float):
            raise ValueError(f"{self.name} takes a single value, such as {self._show(self.default)}.")
        word = str(int(typed) if isinstance(typed, float) and typed.is_integer() else typed).strip()
        if isinstance(self.default, bool):
            return self._flag(word)
        if choice := recognise(word, self.choices):
            return choice
        if {"true", "false"} <= set(self.choices) and is_flag(word):
            return "true" if word.casefold() in _YES else "false"
        if self.span:
            return self._number(word, *self.span)
        if self.choices:
            raise ValueError(f'{self.name} cannot be "{word}". {suggest(word, self.choices)}')
        return word

    def _flag(self, word: str) -> bool:
        if not is_flag(word):
            raise ValueError(f'{self.name} cannot be "{word}". Use true or false.')
        return word.casefold() in _YES

    def _number(self, word: str, low: float, high: float) -> int | float:
        whole = isinstance(low, int)
        try:
            number = float(word.replace("−", "-"))
        except ValueError:
            number = math.nan
        if not low <= number <= high or (whole and not number.is_integer()):
            words = "".join(f'"{choice}" or ' for choice in self.choices)
            kind = "a whole number" if whole else "a number"
            raise ValueError(f'{self.name} cannot be "{word}". Use {words}{kind} from {low:,} to {high:,}.')
        return int(number) if whole else number

    @staticmethod
    def _show(value: Value) -> str:
        return f'"{value}"' if isinstance(value, str) else str(value).lower()
