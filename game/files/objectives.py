"""A side's objectives, from its `[[side.objective]]` tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from game.core.checking.limits import MAX_FIGURES, MAX_TURNS, MOST_LOADS, MOST_POINTS
from game.core.keys import recognise, suggest
from game.core.ruleset import Ruleset
from game.core.scenario import ERRANDS, MISSIONS, Mission, Objective, Side
from game.core.terrain import Terrain
from game.files.forms import Form

MOST_OBJECTIVES = 100

DETAILS: Mapping[str, tuple[str, ...]] = {
    "slay": (),
    "defeat": (),
    "reach": ("count",),
    "hold": ("turns",),
    "escape": ("count", "squad"),
    "carry": ("to", "count"),
    "burn": (),
}
"""The keys that go with each kind, beside `points`."""
QUARRIES = ("slay", "defeat")
"""The kinds that name an enemy squad. The rest name a zone."""

_DETAIL_KEYS = ("count", "turns", "squad", "to")


@dataclass(frozen=True)
class Party:
    """A side as far as it could be read."""

    side: Side
    whole: bool
    """False if more squads may have been meant."""


def missions_of(ruleset: Ruleset) -> tuple[Mission, ...]:
    return tuple(kind for kind in MISSIONS if kind not in ERRANDS or kind in ruleset.errands)


def read_objectives(
    side: Form, own: Party, enemy: Party, ruleset: Ruleset, terrain: Terrain | None, turn_limit: int
) -> tuple[Objective, ...]:
    objectives = []
    for number, (form, typed) in enumerate(side.members("objective", "side.objective"), 1):
        form.label = f"{side.label}, objective {number}"
        if number > MOST_OBJECTIVES:
            form.fault("", f"a side may have {MOST_OBJECTIVES} objectives. Remove the rest.")
            break
        if kind := _kind(form.fill(typed, (*MISSIONS, *_DETAIL_KEYS, "points")), missions_of(ruleset)):
            objectives.append(_objective(form, kind, own, enemy, terrain))
            if why := _why_never(objectives[-1], own, turn_limit):
                form.report.warn(f"{form.document.file}, {form.place()}: this can never be gained, for {why}.")
    return tuple(objectives)


def read_zone(form: Form, key: str, terrain: Terrain | None) -> str:
    typed = form.text(key)
    if not typed or terrain is None:
        return typed
    zone = recognise(typed, terrain.zones)
    if zone is None:
        lacking = f"Add it under [zones], as {typed} = [x, y, width, height]."
        form.fault(key, f'there is no zone "{typed}". {suggest(typed, terrain.zones) if terrain.zones else lacking}')
    return zone or typed


def _kind(form: Form, offered: Sequence[Mission]) -> Mission | None:
    kinds = [kind for kind in MISSIONS if form.has(kind)]
    *most, last = (f'{kind} = "{"Squad" if kind in QUARRIES else "zone"}"' for kind in offered)
    if len(kinds) != 1:
        form.fault("", f"an objective has one of {', '.join(most)} and {last}.")
        return None
    if (kind := kinds[0]) not in offered:
        form.fault(kind, f"these rules have no {kind}. Use one of {', '.join(most)} and {last}.")
        return None
    for key in (key for key in _DETAIL_KEYS if form.has(key) and key not in DETAILS[kind]):
        owners = " or ".join(owner for owner in offered if key in DETAILS[owner])
        form.fault(key, f"{key} {f'goes with {owners}, not' if owners else 'does not go'} with {kind}. Remove it.")
    return kind


def _objective(form: Form, kind: Mission, own: Party, enemy: Party, terrain: Terrain | None) -> Objective:
    points = form.whole("points", 1, MOST_POINTS) or 0
    if kind in QUARRIES:
        return Objective(kind, _squad(form, kind, enemy), points=points)
    count = form.whole("count", 1, MOST_LOADS if kind == "carry" else MAX_FIGURES) or 1
    zone, turns = read_zone(form, kind, terrain), form.whole("turns", 1, MAX_TURNS) or 1
    squad = _squad(form, "squad", own) if kind == "escape" and form.has("squad") else ""
    home = read_zone(form, "to", terrain) if kind == "carry" else ""
    if kind == "carry" and home in ("", zone):
        form.fault("to", 'carry needs another zone to bring the loads to. Name it, as to = "camp".')
    return Objective(kind, squad, zone, count, turns, home, points)


def _squad(form: Form, key: str, party: Party) -> str:
    typed, names = form.text(key), [squad.name for squad in party.side.squads]
    name = recognise(typed, names)
    if name is None and party.whole and names:
        form.fault(key, f'{party.side.name} has no squad "{typed}". {suggest(typed, names)}')
    return name or typed


def _why_never(objective: Objective, own: Party, turn_limit: int) -> str:
    figures = sum(squad.count for squad in own.side.squads if objective.squad in ("", squad.name))
    if objective.kind in ("reach", "escape") and own.whole and objective.count > figures > 0:
        return f"{objective.squad or 'the side'} has only {figures} figures"
    return f"the turn limit is {turn_limit}" * (objective.turns > turn_limit)
