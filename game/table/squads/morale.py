"""Morale as a player sees it: the tests as events, each squad's step on its card, and the odds in a preview."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import fsum
from typing import Any, Literal, cast

import numpy as np

from game.core.events import Cue, Event, Track
from game.core.forecast import Chance, Forecast, Term
from game.core.geometry import bearing
from game.core.view import Card
from game.core.words.phrasebook import Phrasebook, listed
from game.table.compiler.compiling import columns
from game.table.morale import state
from game.table.morale.ladder import (
    above_half,
    can_rally,
    is_fearless,
    losses_to_test,
    step_after,
    step_of,
    weigh_nerve,
)
from game.table.morale.pursuit import is_carried_away
from game.table.morale.state import BROKEN, RALLYING, SHAKEN, STEADY, STEPS, TESTED, Nerve
from game.table.pieces import ESCAPED, FIGHTING
from game.table.squads.position import Position

_PHRASES = Phrasebook(__file__)
_CAUSES = {
    state.FLANKED: "flanked",
    state.DREAD: "dread",
    state.LEADERLESS: "leaderless",
    state.MAULED: "mauled",
    state.HALVED: "halved",
    state.DESERTED: "deserted",
}
_TERMS = {
    "skill": "quality",
    "led": "leader near",
    "flanked": "flank or rear",
    "dread": "dragon",
    "mauled": "a quarter lost",
    "halved": "half strength",
    "despair": "half the army gone",
    "leaderless": "leader fallen",
}
_BADGES = {SHAKEN: "shaken", BROKEN: "retreating"}
_FIRST_BEAT = 10**6  # after any of a ruleset's own
_UNLIKELY = 0.005


def events(before: Position[Any], after: Position[Any]) -> list[Event]:
    """The turn's tests and rallies, wave by wave, and then the ground that was given."""
    nerves = columns(after.table.nerves)[: before.clock.squads]
    rolled = sorted(np.flatnonzero(nerves["rolled"]).tolist(), key=lambda number: nerves["wave"][number])
    told = [_roll(before, after, number) for number in rolled]
    for kind, flag in (("recoil", "gives"), ("follow-up", "follows")):
        told += [_shove(before, after, number, kind) for number in np.flatnonzero(nerves[flag]).tolist()]
    return told


def _roll(before: Position[Any], after: Position[Any], number: int) -> Event:
    nerve, figures = after.table.nerves[number], _survivors(before, after, number)
    changed, rallies = nerve.now != nerve.was, nerve.rolled == RALLYING
    variant = STEPS[nerve.now] if changed else "fails" if rallies else "holds" if nerve.now == SHAKEN else "steady"
    badges = tuple((index, _BADGES[nerve.now]) for index in figures) if nerve.now > nerve.was else ()
    return _PHRASES.event(
        "morale test" if nerve.rolled == TESTED else "rally",
        {"squad": before.squad_name(number), "why": _why(nerve)},
        variant,
        phase=after.phases[-1],
        side=int(before.table.squads[number].side),
        actor=figures[0],
        dice=(int(nerve.die1), int(nerve.die2)),
        terms=_terms(after, nerve),
        effect="rout" * bool(changed and nerve.now == BROKEN),
        cue=Cue("note", _FIRST_BEAT + int(nerve.wave), badges=badges),
    )


def _shove(before: Position[Any], after: Position[Any], number: int, kind: str) -> Event:
    nerve, tracks = after.table.nerves[number], []
    for index in _survivors(before, after, number):
        if (base := after.table.bases[index]).shoved:
            ends = (0.0, base.x - nerve.back_x, base.y - nerve.back_y), (1.0, base.x, base.y)
            facing = bearing((0, 0), (base.fx, base.fy))
            tracks.append(Track(index, tuple((t, round(float(x), 3), round(float(y), 3), facing) for t, x, y in ends)))
    facts: dict[str, Any] = {"phase": after.phases[-1], "side": int(before.table.squads[number].side)}
    cue = Cue("move", 2 * _FIRST_BEAT, tracks=tuple(tracks))
    return _PHRASES.event(kind, {"squad": before.squad_name(number)}, actor=tracks[0].piece, cue=cue, **facts)


def _survivors(before: Position[Any], after: Position[Any], number: int) -> list[int]:
    """Those who were standing at the upkeep, though some may since have escaped."""
    figures = before.figures(number)
    return [index for index in figures if after.table.bases[index].status in (FIGHTING, ESCAPED)] or figures


def _why(nerve: Nerve) -> str:
    return listed([_PHRASES.clause("cause", word) for bit, word in _CAUSES.items() if nerve.causes & bit] or [""])


def _terms(battle: Position[Any], nerve: Nerve) -> tuple[Term, ...]:
    """They sum with 2d6 to 0 or more for a pass."""
    terms = (Term(label, int(getattr(nerve, name))) for name, label in _TERMS.items() if getattr(nerve, name))
    return (*terms, Term("needed", -int(battle.table.discipline[0].number)))


def on_card(battle: Position[Any], card: Card) -> Card:
    """A squad's step, and what follows from it."""
    table, number = battle.table, card.squad
    if not len(table.nerves) or not card.count:
        return card
    if is_fearless(table, table.squads[number]):
        pursuit = " It is in hot pursuit, and takes no order." if is_carried_away(table, number) else ""
        return replace(card, notes=(*card.notes, f"It never tests morale.{pursuit}"))
    step, rules = step_of(table, table.squads[number]), table.discipline[0]
    rally = f'With no enemy within {rules.reach:g}", it may rally as the turn ends.'
    note = {
        STEADY: "Steady.",
        SHAKEN: f"Shaken: it will not close, and strikes at {rules.shaken_blows:+}. {rally}",
        BROKEN: f"Broken: it runs, and takes no orders. {rally}",
    }[step]
    return replace(card, morale=cast(Literal["steady", "shaken", "broken"], STEPS[step]), notes=(note, *card.notes))


def forecasts(battle: Position[Any], number: int, tolls: Mapping[int, float]) -> Iterator[Forecast]:
    """The tests that an order may cause, and its own squad's rally.

    `battle` is a copy that has got as far as the blows, and `tolls` is the chance that each figure falls.
    """
    table = battle.table
    if not len(table.nerves):
        return
    perils: dict[int, dict[int, float]] = {number: {}}
    for index, chance in tolls.items():
        perils.setdefault(int(table.bases[index].squad), {})[index] = chance
    # The enemy's come first, and then the squad's own.
    for squad in sorted(perils, key=lambda squad: squad == number):
        record = table.squads[squad]
        if not is_fearless(table, record) and step_of(table, record) != BROKEN:
            yield from _test(battle, squad, perils[squad])
    record = table.squads[number]
    if step_of(table, record) == SHAKEN and not table.nerves[number].causes and can_rally(table, number):
        yield _forecast(battle, number, "rally", True, ("If the enemy keeps away, and it need not test.",))


def _test(battle: Position[Any], number: int, perils: Mapping[int, float]) -> Iterator[Forecast]:
    table, nerve = battle.table, battle.table.nerves[number]
    if nerve.causes:
        yield _forecast(battle, number, "morale test", False, (f"It must test: {_why(nerve)}.",))
        return
    losses, spared = losses_to_test(table, number), 1.0
    fewer = [1.0] + [0.0] * (losses - 1)
    for index, chance in perils.items():
        if table.bases[index].leader:
            spared *= 1 - chance
        else:
            fewer = [stays * (1 - chance) + falls * chance for stays, falls in zip(fewer, (0.0, *fewer), strict=False)]
    if (chance := 1 - spared * fsum(fewer)) >= _UNLIKELY:
        note = f"It tests if it loses {losses}{' or its leader' * (spared < 1)}: about {chance:.0%} likely."
        nerve.causes = state.MAULED if 4 * losses >= nerve.began else state.HALVED
        yield _forecast(battle, number, "morale test", False, (note,), losses)
        nerve.causes = 0


def _forecast(
    battle: Position[Any], number: int, what: str, rallying: bool, notes: tuple[str, ...], losses: int = 0
) -> Forecast:
    """The odds of its roll, after so many more losses."""
    table, nerve = battle.table, battle.table.nerves[number]
    weigh_nerve(table, number, rallying)
    if above_half(table, number) <= losses:
        nerve.halved = table.discipline[0].half
    steps = [step_after(table.discipline[0], nerve, a + b, rallying) for a in range(1, 7) for b in range(1, 7)]
    chances = tuple(Chance(STEPS[step], steps.count(step) / len(steps)) for step in sorted(set(steps)))
    title, side = f"{battle.squad_name(number)}: {what}", int(table.squads[number].side)
    return Forecast(title, _terms(battle, nerve), chances, notes, side)
