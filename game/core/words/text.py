"""Text that is fit to show, in a terminal, a page or a spreadsheet."""

import re

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def legible(text: str) -> str:
    """The text without the control characters that could hide, reorder or repaint what is round it."""
    return _UNPRINTABLE.sub("\ufffd", text)


def counted(number: int, noun: str) -> str:
    """For the game's own nouns, whose plurals are regular."""
    plural = re.sub(r"(?<=[^aeiou])y$", "ie", noun) + ("es" if noun.endswith(("s", "sh", "ch", "x")) else "s")
    return f"{number:,} {noun if number == 1 else plural}"
