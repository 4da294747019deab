"""A position as plain data, and back. Restoring checks every type, and that the parts agree."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from functools import cache
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from game.core.battle import State
from game.core.faults import BadInput
from game.rules.maiden_saga import decisions, judging, opening, turn
from game.rules.maiden_saga.cast import Cast
from game.rules.maiden_saga.combat import fights
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.schema import MOST, NONE
from game.rules.maiden_saga.state import Band, Party, Position
from game.table.dice import Dice
from game.table.missions.scoresheet import from_turns_held
from game.table.plans.briefing import NO_BRIEF

_HUGE = 10**9


@cache
def _adapter() -> TypeAdapter[tuple[Position]]:
    # pydantic takes settings for plain dataclasses only from a type that holds them, hence the tuple of one.
    return TypeAdapter(tuple[Position], config=ConfigDict(strict=True, extra="forbid", allow_inf_nan=False))


def save(field: Field) -> State:
    return {**_adapter().dump_python((field.position,), mode="json")[0], "dice": field.dice.state()}


def load(cast: Cast, state: Any) -> Field:
    """Raises BadInput if the state is damaged, or is not of this scenario."""
    if not isinstance(state, dict):
        raise _damaged("it is not a table of fields")
    rest = {name: value for name, value in state.items() if name != "dice"}
    try:
        (position,) = _adapter().validate_json(json.dumps([rest]))
    except ValidationError as error:
        place = ".".join(str(part)[:40] for part in error.errors()[0]["loc"][1:])
        raise _damaged(f"{place or 'a field'} is missing, unknown or of the wrong kind") from None
    except (TypeError, ValueError, RecursionError):
        raise _damaged("it is not plain data") from None
    position.bands = dict(sorted(position.bands.items()))
    field = Field(cast, position, Dice.restore(state.get("dice")))
    # A field with a default would otherwise be filled in silently.
    if _shape(save(field)) != _shape(state):
        raise _damaged("a field is missing")
    # The checks are lazy, so each may rely on those before it.
    if broken := next((what for sound, what in _checks(field) if not sound), None):
        raise _damaged(broken)
    return field


def from_first_version(cast: Cast, state: State) -> State:
    """In version 1 bands moved in the order of their numbers, and none filed through another.

    It counted kills by the squad, so they go to its first fighter.
    """
    bands = {number: {**band, "filed": 0.0, "brief": asdict(NO_BRIEF)} for number, band in state["bands"].items()}
    for band in bands.values():
        # A move to where the band stood had no path.
        band["path"] = band["path"] or [band["at"]] * (band["task"] == "move")
    kills = dict(enumerate(state["kills"]))
    fighters = [
        {**fighter, "kills": kills.pop(role.squad, 0), "left_at": None}
        for fighter, role in zip(state["fighters"], cast.roles, strict=True)
    ]
    kept = {name: value for name, value in state.items() if name not in ("kills", "fallen", "held")}
    kept |= {
        "sheet": from_turns_held(state["held"]),
        "outcome": state["outcome"] and state["outcome"] | {"scores": [0, 0]},
    }
    return {**kept, "fighters": fighters, "bands": bands, "ordered": [], "fought": []}


def _damaged(why: str) -> BadInput:
    return BadInput(f"the saved battle is damaged, or is not of this scenario: {why}.")


def _shape(data: Any) -> int:
    """How many fields there are, at every depth."""
    if isinstance(data, dict):
        return len(data) + sum(map(_shape, data.values()))
    return sum(map(_shape, data)) if isinstance(data, list | tuple) else 0


def _counts(*numbers: int) -> bool:
    return all(0 <= number < _HUGE for number in numbers)


def _checks(field: Field) -> Iterator[tuple[bool, str]]:
    position, start = field.position, opening.opening(field.cast)
    yield len(field.fighters) == len(field.roles), "it has the wrong number of fighters"
    members = sorted(member for band in field.bands.values() for member in band.members)
    yield members == list(range(len(field.roles))), "its bands do not hold each fighter once"
    yield set(start.bands) <= set(field.bands) and _counts(*field.bands), "a band is missing"
    yield judging.referee_of(field.cast).fits(position.sheet), "it does not fit the objectives"
    yield 0 <= position.turn <= field.cast.scenario.turn_limit, "its turn is out of range"
    yield (position.turn == 0) == (position.stage == "deploy"), "its stage does not fit its turn"
    yield {position.side, position.first} <= {0, 1}, "it has an unknown side"
    yield _counts(position.figure_turns), "a tally is wrong"
    for number, band in field.bands.items():
        yield band.brief.fits(field.bands), "a plan is impossible"
        yield from _band_checks(field, number, band, number in start.bands)
    for member in range(len(field.roles)):
        yield _is_sound(field, member), f"fighter {member} is impossible"
    for number in field.lay_out().on_table():
        base = field.disc(number)
        yield field.ruler.fits(base), f"band {number} cannot stand where it is"
        yield (
            all(base.gap(other) > -1e-6 for other in field.others(number).near(base, 0.0, friends=True)),
            f"band {number} overlaps another",
        )
    yield from _stage_checks(field)


def _band_checks(field: Field, number: int, band: Band, original: bool) -> Iterator[tuple[bool, str]]:
    name, terrain = f"band {number}", field.cast.scenario.terrain
    yield 0 < len(band.members) <= MOST, f"{name} has too few or too many fighters"
    own = all(field.fighters[m].band == number and field.roles[m].side == band.side for m in band.members)
    yield own, f"{name} has fighters who are not its own"
    standing = any(field.fighters[member].fate == "standing" for member in band.members)
    yield (band.place == "off") != standing, f"{name} is in the wrong place for its fighters"
    yield original or (band.place != "due" and field.position.turn > 0), f"{name} is not of the scenario"
    yield all(map(terrain.holds, (band.at, *band.path))), f"{name} is off the table"
    yield (band.target is not None) == (band.task in ("attack", "shoot", "insult")), f"{name} has a broken order"
    yield (band.task == "move") == bool(band.path), f"{name} has a path but no move, or a move but no path"
    named = (*band.shot_by, *band.pinned_by, *band.balked, *(() if band.target is None else (band.target,)))
    yield all(_is_of(field, other, 1 - band.side) for other in named), f"{name} names a band that is no enemy"
    yield _counts(band.shots) and band.filed >= 0, f"{name} has an impossible tally"


def _is_of(field: Field, band: int, side: int) -> bool:
    return band in field.bands and field.bands[band].side == side


def _is_sound(field: Field, member: int) -> bool:
    fighter, role = field.fighters[member], field.roles[member]
    return (
        0 <= fighter.constitution <= role.character.constitution
        and (fighter.constitution == 0) == (fighter.fate == "dead")
        and _counts(fighter.worn, fighter.glory, fighter.stake, fighter.kills)
        and (fighter.taken == NONE or fighter.taken in field.numbers.weapons)
        and (fighter.quarry is None or _is_of(field, fighter.quarry, 1 - role.side))
        and (fighter.quarry is not None or not fighter.insulted)
        and fighter.potion <= role.character.potion
    )


def _stage_checks(field: Field) -> Iterator[tuple[bool, str]]:
    position = field.position
    groups, pairs = fights.groups(field) if position.turn else [], [(a.bands, b.bands) for a, b in position.fights]
    if position.stage == "contact":
        # Those that have just met are in no fight yet.
        touching = {band for group in groups for bands in group for band in bands}
        sound = all(touching.issuperset(bands) for pair in pairs for bands in pair)
    else:
        sound = pairs == groups
    yield sound, "its fights are not the bands that touch"
    yield all(_is_possible(field, party) for fight in position.fights for party in fight), "a pool is impossible"
    for bands, target in position.volleys:
        yield _is_volley(field, bands, target), "a shot is impossible"
    yield {*position.acted, *position.ordered, *position.fought} <= set(field.bands), "an unknown band has acted"
    yield all(0 <= member < len(field.roles) for member in position.stood), "an unknown fighter has stood"
    if outcome := position.outcome:
        yield outcome.winner in (None, 0, 1) and outcome.turns == position.turn, "its outcome is impossible"
    elif position.stage == "deploy":
        yield bool(opening.placeable(field, position.side)), "it waits on a side with nothing to deploy"
    elif position.stage != "orders":
        asked = decisions.question(field)
        yield asked is not None and turn.is_asked(field, asked[0]), "it waits on nobody"


def _is_volley(field: Field, bands: tuple[int, ...], target: int) -> bool:
    stage = field.position.stage
    if stage not in ("shooting", "contact") or target not in field.bands or field.fight_of(target):
        return False
    side = 1 - field.bands[target].side
    free = {band for band in field.on_table(side) if not field.fight_of(band)}
    return 0 < len(free & set(bands)) == len(bands) and (stage == "contact" or side == field.position.side)


def _is_possible(field: Field, party: Party) -> bool:
    members = {member for band in party.bands for member in field.standing(band)}
    return (
        len(members & set(party.line)) == len(party.line) == min(MOST, len(members))
        and _counts(party.combat - 1, party.loss, party.spent, party.throws)
        and 0 < party.constitution <= sum(field.fighters[member].constitution for member in party.line)
    )
