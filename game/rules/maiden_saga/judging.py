"""Reporting to the table's referee, who says when the battle is won (T11 to T15)."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import islice
from math import fsum

from game.core.outcome import Fate, Status, fate_of
from game.rules.maiden_saga.cast import Cast
from game.rules.maiden_saga.characters import individuals
from game.rules.maiden_saga.combat.muster import Muster
from game.rules.maiden_saga.combat.parties import put_out
from game.rules.maiden_saga.display import events
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.state import Lot
from game.table.layout import Layout, by_layout
from game.table.missions.scoresheet import Scoresheet
from game.table.referee import Condition, Counter, Judgement, Referee

_STATUSES: dict[str, Status] = {"dead": "fallen", "removed": "fallen", "beaten": "fled", "fled": "fled"}
_STATES: dict[str, Condition] = {"standing": "fighting", "dead": "dead", "removed": "dead", "escaped": "escaped"}
_NOWHERE = 0.0, 0.0

Musters = tuple[Muster, ...]
"""Every band's."""

_Group = tuple[int, int, Counter]
"""A squad's fighters who share a band and a fate: the first of them, the band, and their counter, which is nowhere."""


@lru_cache(maxsize=8)
def referee_of(cast: Cast) -> Referee:
    return Referee(cast.scenario, [Counter(r.side, r.squad, _NOWHERE, "fighting", r.worth) for r in cast.roles])


def _counters(field: Field) -> list[Counter]:
    """One for each fighter, as errands need."""
    counters = []
    for role, fighter in zip(field.roles, field.fighters, strict=True):
        band, fate = field.bands[fighter.band], fighter.fate
        state = "due" if fate == "standing" and band.place == "due" else _STATES.get(fate, "gone")
        engaged = fighter.band in field.position.fought or field.fight_of(fighter.band) is not None
        counters.append(Counter(role.side, role.squad, fighter.left_at or band.at, state, role.worth, 1, engaged))
    return counters


def _grouped(cast: Cast, musters: Musters, singly: bool = False) -> list[_Group]:
    """In the order of their first fighters."""
    groups_of = _grouping(cast)
    return sorted([group for muster in musters for group in groups_of(muster, singly)])


@lru_cache(maxsize=8)
def _grouping(cast: Cast) -> Callable[[Muster, bool], list[_Group]]:
    return lru_cache(maxsize=2**12)(partial(_groups_of, cast))


def _groups_of(cast: Cast, muster: Muster, singly: bool) -> list[_Group]:
    heads: dict[tuple[int, Lot, int], list[int]] = {}
    for member, fate in sorted(muster.fates.items()):
        heads.setdefault((cast.roles[member].squad, fate, member * singly), []).append(member)
    groups = []
    for (squad, fate, _), members in heads.items():
        state, worth = _STATES.get(fate, "gone"), fsum([cast.roles[member].worth for member in members])
        groups.append(
            (members[0], muster.band, Counter(cast.squads[squad][0], squad, _NOWHERE, state, worth, len(members)))
        )
    return groups


def verdict(field: Field, ended: bool = False, conceder: int | None = None) -> Judgement:
    position, musters = field.position, tuple(field.musters.values())
    if position.sheet.errands:
        return referee_of(field.cast).judge(_counters(field), position.turn, position.sheet, ended, conceder)
    return _verdict(field.layout, field.cast, musters, position.turn, position.sheet, ended, conceder)


@by_layout
def _verdict(
    layout: Layout, cast: Cast, musters: Musters, turn: int, sheet: Scoresheet, ended: bool, conceder: int | None
) -> Judgement:
    counters = []
    for _, band, counter in _grouped(cast, musters):
        side, squad, at, state, points, heads, _ = counter
        if state != "fighting":
            counters.append(counter)
        elif base := layout.bases.get(band):
            counters.append(Counter(side, squad, base.at, state, points, heads))
        else:
            counters.append(Counter(side, squad, at, "due", points, heads))
    return referee_of(cast).judge(counters, turn, sheet, ended, conceder)


def strength(field: Field) -> tuple[float, float]:
    """Where a band is, and whether it has come yet, make no difference to it."""
    groups = _grouped(field.cast, tuple(field.musters.values()), bool(field.position.sheet.errands))
    return referee_of(field.cast).strength([counter for _, _, counter in groups])


def _stands(field: Field, squad: int) -> bool:
    return any(field.fighters[member].fate == "standing" for member in field.cast.members[squad])


def judge(field: Field, ended: bool = False, conceder: int | None = None) -> None:
    """End the battle if it is won. Areas and the turn limit count only when the turn has `ended`."""
    referee, position = referee_of(field.cast), field.position
    quiet = not ended or referee.is_quiet(position.turn, position.sheet, field.layout.bases.values())
    moot = quiet and referee.is_moot(partial(_stands, field), field.strengths)
    if moot and conceder is None and all(field.layout.sides):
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
    for member in field.cast.figures:
        who = field.cast.characters[member.squad]
        crew = [field.fighters[number] for number in islice(numbers, individuals(who, field.numbers))]
        last = max(crew, key=lambda each: (each.fate == "standing", each.constitution)) if len(crew) > 1 else crew[0]
        band = field.bands[last.band]
        status = _STATUSES.get(last.fate, "absent" if band.place == "due" else "standing")
        wounds, kills = who.constitution - last.constitution, sum([fighter.kills for fighter in crew])
        found.append(fate_of(member, status, last.left_at or band.at, wounds, kills))
    return found
