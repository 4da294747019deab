"""Reporting to the table's referee, who says when the battle is won (T11 to T15)."""

from functools import lru_cache
from itertools import islice
from math import fsum

from game.core.outcome import Fate, Status, fate_of
from game.rules.maiden_saga.cast import Cast
from game.rules.maiden_saga.characters import individuals
from game.rules.maiden_saga.combat.parties import put_out
from game.rules.maiden_saga.display import events
from game.rules.maiden_saga.field import Field
from game.table.referee import Condition, Counter, Judgement, Referee

_STATUSES: dict[str, Status] = {"dead": "fallen", "removed": "fallen", "beaten": "fled", "fled": "fled"}
_STATES: dict[str, Condition] = {"standing": "fighting", "dead": "dead", "removed": "dead", "escaped": "escaped"}


@lru_cache(maxsize=8)
def referee_of(cast: Cast) -> Referee:
    return Referee(cast.scenario, [Counter(r.side, r.squad, (0.0, 0.0), "fighting", r.worth) for r in cast.roles])


def _counters(field: Field) -> list[Counter]:
    """One for each squad's fighters who share a band and a fate; or, where there are errands, for each fighter."""
    heads: dict[tuple[int, int, str, int], list[float]] = {}
    singly = bool(field.position.sheet.errands)
    for member, (role, fighter) in enumerate(zip(field.roles, field.fighters, strict=True)):
        heads.setdefault((role.squad, fighter.band, fighter.fate, member * singly), []).append(role.worth)
    counters = []
    for (squad, number, fate, member), worths in heads.items():
        band = field.bands[number]
        state = "due" if fate == "standing" and band.place == "due" else _STATES.get(fate, "gone")
        at = (singly and field.fighters[member].left_at) or band.at
        engaged = singly and (number in field.position.fought or field.fight_of(number) is not None)
        counters.append(Counter(band.side, squad, at, state, fsum(worths), len(worths), engaged))
    return counters


def verdict(field: Field, ended: bool = False, conceder: int | None = None) -> Judgement:
    position = field.position
    return referee_of(field.cast).judge(_counters(field), position.turn, position.sheet, ended, conceder)


def judge(field: Field, ended: bool = False, conceder: int | None = None) -> None:
    """End the battle if it is won. Areas and the turn limit count only when the turn has `ended`."""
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
