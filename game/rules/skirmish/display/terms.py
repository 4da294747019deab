"""The words for a roll's terms. One list of them serves the forecast, the event and the log."""

from functools import lru_cache

import numpy as np

from game.core.forecast import Term
from game.rules.skirmish.book import Book
from game.rules.skirmish.state import Arc, Blow, Harm, Mark, Shot, Stroke
from game.table.compiler.compiling import Ints

_TIE = "a tie misses"


def word(number: int, kind: type[Harm] | type[Mark] | type[Stroke] | type[Arc]) -> str:
    return kind(number).name.lower()


@lru_cache(maxsize=8)
def like_kits(book: Book) -> Ints:
    """For each kit, the first with the same arms, so that words and looks are made once for them all."""
    firsts: dict[int, int] = {}
    return np.array([firsts.setdefault(id(arms), kit) for kit, arms in enumerate(book.arms)])


def blow_terms(book: Book, blow: Blow) -> tuple[Term, ...]:
    """Signed terms that sum with the dice to the margin. Those of 0 are left out, but for the weapon's."""
    mine, theirs = book.arms[blow.attacker_kit], book.arms[blow.victim_kit]
    defence = armour_label(book, blow.victim_kit, blow.mark)
    if blow.mark == Mark.HORSE:
        defence += ", front" if blow.arc == Arc.FRONT else ", side"
    return _weapon_terms(book, blow) + labelled(
        (mine.skill, blow.skill),
        ("own gift", blow.gift),
        ("tired", blow.weariness),
        ("shaken", blow.shaken),
        ("height", blow.height),
        ("from behind", blow.behind),
        ("unexpected", blow.unexpected),
        (defence, blow.armour),
        ("shield", blow.shield),
        (f"{theirs.skill} foe", blow.foe_skill),
        ("foe's gift", blow.foe_gift),
        ("tired foe", blow.foe_weariness),
        ("foe's height", blow.foe_height),
        ("running horse", blow.foe_speed),
        ("foe is down", blow.foe_down),
        (_TIE, blow.tie),
    )


def weapon_name(book: Book, blow: Blow) -> str:
    if blow.stroke >= Stroke.BITE:
        return word(blow.stroke, Stroke)
    return "thrown spear" if blow.stroke == Stroke.CAST else book.arms[blow.attacker_kit].weapon


def _weapon_terms(book: Book, blow: Blow) -> tuple[Term, ...]:
    held = book.arms[blow.attacker_kit].weapon if blow.stroke == Stroke.CLAW else weapon_name(book, blow)
    held += " over a friend" * int(blow.stroke == Stroke.OVER)
    doubled = blow.closing > book.law.melee_double_speed and blow.stroke != Stroke.OVER and blow.charge > 0
    return labelled(
        (weapon_name(book, blow), blow.might),
        ("crippled", blow.crippled),
        (held, blow.weapon),
        (f"{held}, braced", blow.braced),
        (f"{held}, charge{' doubled' if doubled else ''}", blow.charge),
    ) or (Term(held, 0),)


def aim_terms(book: Book, shot: Shot) -> tuple[Term, ...]:
    """Signed terms that sum with 2d6 to more than 0 if the arrow flies true."""
    keys = book.arms[shot.archer_kit].keys
    return labelled(
        (f'{keys["bow"]}, {"area" if shot.area else "aimed"} at {int(shot.inches)}"', shot.number),
        (str(keys["skill"]), shot.skill),
        ("tired", shot.weariness),
        ("cover", shot.cover),
        ("running horse", shot.foe_speed),
    )


def damage_terms(book: Book, shot: Shot) -> tuple[Term, ...]:
    """Signed terms that sum with 3d6 to the margin."""
    armour = armour_label(book, shot.victim_kit, shot.mark)
    return labelled((armour, shot.armour), ("shield", shot.shield), (_TIE, shot.tie))


def armour_label(book: Book, kit: int, mark: int) -> str:
    keys = book.arms[kit].keys
    if mark == Mark.HORSE:
        return "horse" if keys["horse"] == "plain" else f"{keys['horse']} horse"
    if mark == Mark.FIGURE:
        return "no armour" if keys["armour"] == "none" else f"{keys['armour']} armour"
    return f"dragon's {word(mark, Mark)}"


@lru_cache(maxsize=4096)
def labelled(*pairs: tuple[str, int]) -> tuple[Term, ...]:
    return tuple(Term(label, int(value)) for label, value in pairs if value)
