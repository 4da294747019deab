"""Reporting to the table's referee, who says when the battle is won (T11 to T15)."""

from functools import lru_cache
from itertools import islice
from math import fsum
from operator import attrgetter

from game.core.outcome import Fate, Status, fate_of
from game.rules.maiden_saga.cast import Cast
from game.rules.maiden_saga.characters import individuals
from game.rules.maiden_saga.combat.parties import put_out
from game.rules.maiden_saga.display import events
from game.rules.maiden_saga.field import Field
from game.table.referee import Condition, Counter, Judgement, Referee

_STATUSES: dict[str, Status] = {"dead": "fallen", "removed": "fallen", "beaten": "fled", "fled": "fled"}
_STATES: dict[str, Condition] = {"standing": "fighting", "dead": "dead", "removed": "dead", "escaped": "escaped"}
_LOT = attrgetter("band", "fate")


@lru_cache(maxsize=8)
def referee_of(cast: Cast) -> Referee:
    return Referee(cast.scenario, [Counter(r.side, r.squad, (0.0, 0.0), "fighting", r.worth) for r in cast.roles])


def _counters(field: Field) -> list[Counter]:
    """One for each squad's fighters who share a band and a fate; or, where there are errands, for each fighter."""
    singly, counters = bool(field.position.sheet.errands), []
    for (squad, number, fate, member), worths in _grouped(field.cast, tuple(map(_LOT, field.fighters)), singly):
        band = field.bands[number]
        state = "due" if fate == "standing" and band.place == "due" else _STATES.get(fate, "gone")
        at = (singly and field.fighters[member].left_at) or band.at
        engaged = singly and (number in field.position.fought or field.fight_of(number) is not None)
        counters.append(Counter(band.side, squad, at, state, *worths, engaged))
    return counters


@lru_cache(maxsize=256)
def _grouped(
    cast: Cast, lots: tuple[tuple[int, str], ...], singly: bool
) -> list[tuple[tuple[int, int, str, int], tuple[float, int]]]:
    """Each counter's squad, band, fate and fighter, with its worth and its heads."""
    heads: dict[tuple[int, int, str, int], list[float]] = {}
    for member, (role, (band, fate)) in enumerate(zip(cast.roles, lots, strict=True)):
        heads.setdefault((role.squad, band, fate, member * singly), []).append(role.worth)
    return [(key, (fsum(worths), len(worths))) for key, worths in heads.items()]


def verdict(field: Field, ended: bool = False, conceder: int | None = None) -> Judgement:
    position = field.position
    return referee_of(field.cast).judge(_counters(field), position.turn, position.sheet, ended, conceder)


def strength(field: Field) -> tuple[float, float]:
    return _strength(field.cast, tuple(map(_LOT, field.fighters)), bool(field.position.sheet.errands))


@lru_cache(maxsize=256)
def _strength(cast: Cast, lots: tuple[tuple[int, str], ...], singly: bool) -> tuple[float, float]:
    """Where a band is, and whether it has come yet, make no difference to it."""
    counters = [
        Counter(cast.squads[squad][0], squad, (0.0, 0.0), _STATES.get(fate, "gone"), *worths)
        for (squad, _, fate, _), worths in _grouped(cast, lots, singly)
    ]
    return referee_of(cast).strength(counters)


def judge(field: Field, ended: bool = False, conceder: int | None = None) -> None:
    """End the battle if it is won. Areas and the turn limit count only when the turn has `ended`."""
    if not ended and conceder is None and all(field.layout.sides) and not referee_of(field.cast).counts_losses:
        return
    before, found = field.position.sheet, verdict(field, ended, conceder)
    field.position.sheet, field.position.outcome = found.sheet, found.outcome
    events.missions(field, before, found.escaped)
    put_out(field, found.escaped, "escaped")
    if found.outcome:
        events.roll_of_glory(field)


def open_turn(field: Field) -> None:
    position = field.position
    position.fought = ()
    if position.sheet.errands:
        position.sheet = referee_of(field.cast).open_turn(_counters(field), position.sheet)


def fates(field: Field) -> list[Fate]:
    """A figure's wounds are the Constitution that he has lost. A fortress is one figure, whatever its garrison."""
    numbers, found = iter(range(len(field.roles))), []
    for member in field.cast.scenario.roll():
        who = field.cast.characters[member.squad]
        crew = [field.fighters[number] for number in islice(numbers, individuals(who, field.numbers))]
        last = max(crew, key=lambda fighter: (fighter.fate == "standing", fighter.constitution))
        band = field.bands[last.band]
        status = _STATUSES.get(last.fate, "absent" if band.place == "due" else "standing")
        wounds, kills = who.constitution - last.constitution, sum(fighter.kills for fighter in crew)
        found.append(fate_of(member, status, last.left_at or band.at, wounds, kills))
    return found
