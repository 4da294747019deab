"""The headings that other people's lists give to a squad's keys."""

from collections.abc import Collection, Iterable

from game.core.keys import plain, recognise, singulars

NAME = ("name", "unit name", "squad name", "unit", "squad", "regiment", "company", "band", "names")
COUNT = ("count", "qty", "quantity", "figures", "figs", "models", "men", "number", "num", "no")
"""The likeliest first."""

ARMY = ("army", "colour", "emblem", "budget", "ruleset", "house_rules")
"""In a roster with a column `army`, these tell of the whole army and not of a squad."""

# Each means whichever of its words the ruleset has as a key.
_ALIKE = (
    ("type", "troop type", "unit type"),
    ("weapon", "melee weapon", "melee", "hand weapon", "main weapon", "primary weapon", "arms"),
    ("bow", "gun", "missile", "missile weapon", "ranged weapon", "ranged"),
    ("horse", "mount", "steed", "mounted"),
    ("skill", "quality", "training", "grade"),
    ("armour", "body armour", "protection"),
)


def bare(heading: str) -> str:
    """Without the stop of `No.`, the colon of `Name:`, or the words of `Number of figures`."""
    word = plain(heading).rstrip(".:")
    counted = next((start for start in ("numberof", "no.of", "noof", "#of", "#") if word.startswith(start)), "")
    return word.removeprefix(counted).removesuffix("(s)") or word


def ranked(headings: Iterable[str], words: Iterable[str]) -> list[str]:
    """Those headings that are among the words, in the words' order."""
    order = {plain(word): n for n, word in enumerate(words)}
    return sorted((heading for heading in headings if bare(heading) in order), key=lambda each: order[bare(each)])


def borrowed(heading: str, keys: Collection[str]) -> str | None:
    """The key that a heading means, though it is not the key's own name."""
    word = bare(heading)
    for form in (word, *singulars(word), word.removesuffix("type"), word.removesuffix("level")):
        alike = next((words for words in _ALIKE if recognise(form, words)), (form,))
        if key := next((key for each in alike if (key := recognise(each, keys))), None):
            return key
    return None
