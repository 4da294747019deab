"""Blows and arrows as Forecasts, for the window and for `inchfield odds` alike."""

from dataclasses import replace

import numpy as np

from game.core.forecast import Chance, Forecast
from game.rules.skirmish.book import Book
from game.rules.skirmish.display.terms import aim_terms, blow_terms, damage_terms, word
from game.rules.skirmish.dragons import rolled_location
from game.rules.skirmish.harm.chances import tally_blow, tally_hit
from game.rules.skirmish.melee.modifiers import modifier
from game.rules.skirmish.state import Blow, Fighter, Harm, Kit, Mark, Part, Shot
from game.table.compiler.compiling import Floats, Rows

_FIGURE = (Harm.MISS, Harm.STUN, Harm.WOUND, Harm.DEAD)
_SPARED = (Harm.MISS, Harm.STUN, Harm.WOUND, Harm.BEATEN, Harm.DEAD)
_HORSE = (Harm.MISS, Harm.SPOOK, Harm.THROW, Harm.LAME)
_RIDER_AND_HORSE = (Harm.MISS, Harm.SPOOK, Harm.STUN, Harm.THROW, Harm.WOUND, Harm.LAME, Harm.DEAD)
_DRAGON = (Harm.MISS, Harm.HURT, Harm.CRIPPLE, Harm.SEVER, Harm.DEAD)


def no_odds() -> Floats:
    """A chance of 0 for each Harm."""
    return np.zeros(len(Harm))


def forecast_blow(book: Book, blow: Blow, victim: Fighter, parts: Rows[Part], title: str) -> Forecast:
    """The odds of a weighed blow."""
    kit, odds = book.kits[victim.kit], no_odds()
    expected = tally_blow(odds, book.law, book.locations, blow, victim, kit, parts)
    harms = _DRAGON if kit.dragon else _HORSE if blow.mark == Mark.HORSE else _SPARED if odds[Harm.BEATEN] else _FIGURE
    forecast = Forecast(title, blow_terms(book, blow), _chances(odds, harms))
    if kit.dragon and book.law.rolls_locations:
        terms = tuple(term for term in forecast.terms if not term.label.startswith("dragon's"))
        notes = (f"The location is rolled: armour {_armours(book, victim, parts)}.", _dragon_note(kit, expected))
        return replace(forecast, terms=terms, notes=notes)
    if kit.dragon:
        return replace(forecast, notes=(_dragon_note(kit, expected),))
    if 12 + modifier(blow) < 0:
        return replace(forecast, notes=("No roll can hit.",))
    return replace(
        forecast, notes=("A wooden fork cannot kill here, but a second wound ends the fight.",) if blow.merciful else ()
    )


def forecast_arrow(book: Book, shot: Shot, hits: float, victim: Fighter, parts: Rows[Part], title: str) -> Forecast:
    """The odds of one arrow, once aimed, for a figure that it `hits` with that chance."""
    kit, odds = book.kits[victim.kit], no_odds()
    expected = tally_hit(odds, hits, book.law, book.locations, shot, victim, kit, parts)
    odds[Harm.MISS] += 1 - hits
    if kit.dragon:
        harms: tuple[Harm, ...] = _DRAGON
        notes = [f"It hits {hits:.0%} of the time; then 3d6 less armour {_armours(book, victim, parts)}."]
        notes.append(_dragon_note(kit, expected))
    else:
        harms = _RIDER_AND_HORSE if kit.mounted else _FIGURE
        against = ", ".join(f"{term.label} {-term.value}" for term in damage_terms(book, shot))
        notes = [f"It hits {hits:.0%} of the time; then 3d6 less {against or 'nothing'}."]
        notes += [f"Half the hits take the horse, at {kit.horse_side}."] if kit.mounted else []
    return Forecast(title, aim_terms(book, shot), _chances(odds, harms), tuple(notes))


def _chances(odds: Floats, harms: tuple[Harm, ...]) -> tuple[Chance, ...]:
    # Rounding drops the crumbs of summing, so that a certainty is exactly 1.
    return tuple(Chance(word(harm, Harm), min(1.0, round(float(odds[harm]), 15))) for harm in harms)


def _armours(book: Book, dragon: Fighter, parts: Rows[Part]) -> str:
    marks = [rolled_location(book.locations, dragon, roll) for roll in range(2, 13)]
    armours = [parts[dragon.body + mark].armour for mark in marks]
    return f"{min(armours)} to {max(armours)}"


def _dragon_note(kit: Kit, expected: float) -> str:
    return (
        f"{expected * kit.life:.2f} of its {kit.life} points on average." if expected else "It cannot be hurt at all."
    )
