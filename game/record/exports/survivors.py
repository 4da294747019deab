"""Those who lived through a battle, as a roster for the next."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from game.core.faults import BadInput
from game.core.keys import Value, recognise
from game.core.outcome import Fate, Result, fate_of
from game.core.ruleset import Profile, Registry, Ruleset
from game.core.scenario import Figure, Scenario, Squad
from game.files.figures import join_names, spell_wounds
from game.record.migration import fitted
from game.record.record import Record
from game.record.resuming import blaming, rules_of
from game.record.witness import side_named

_MOST_NUMBERED = 500  # in one squad; beyond it, names such as "Levy 731" would only fill the cell
_SETTING = ("unaware", "fatigue")  # these were the state in which that battle found them

Row = dict[str, Value]


def roster_of(record: Record, registry: Registry, side_name: str | None = None) -> list[Row]:
    """A row for each squad of a side that has anyone left, whether he stood, fled or never came. Raises BadInput."""
    names = [side.name for side in record.scenario.sides]
    name = names[side_named(record, side_name) if side_name else 0]
    if record.result is None:
        raise BadInput(f"{record.name} is unfinished. Finish it first, with `inchfield play` or `inchfield fight`.")
    ruleset = rules_of(record, registry)
    with blaming(record, "its scenario"):
        scenario = fitted(record, ruleset)
    fates: dict[int, list[Fate]] = {}
    for fate in record.result.fates or _as_last_seen(record, record.result):
        fates.setdefault(fate.squad, []).append(fate)
    rows = [
        _row(squad, fates[number], ruleset, scenario)
        for number, (side, squad) in enumerate(scenario.squads())
        if names[side] == name and any(fate.status != "fallen" for fate in fates.get(number, ()))
    ]
    if not rows:
        raise BadInput(f"Nobody of {name} lived through {record.name}, so there is no roster to write.")
    left = [str(row["name"]) for row in rows]
    return [{k: v for k, v in row.items() if k != "joins" or recognise(str(v), left)} for row in rows]


def _as_last_seen(record: Record, result: Result) -> Iterator[Fate]:
    """A record of format 1 holds no fates. Its last view tells them, unless its figures stood in bands."""
    pieces, left = record.table.pieces, list(result.squad_survivors)
    for place, member in enumerate(record.scenario.roll()):
        if (piece := pieces.get(place)) and piece.name == member.name:
            wounds = int("wounded" in piece.badges)
            yield fate_of(member, "fallen" if piece.status == "fallen" else "standing", (0, 0), wounds)
        else:
            left[member.squad] -= 1
            yield fate_of(member, "fallen" if left[member.squad] < 0 else "standing", (0, 0))


def _row(squad: Squad, fates: Sequence[Fate], ruleset: Ruleset, scenario: Scenario) -> Row:
    profile = ruleset.muster(squad.keys, scenario.tables)
    living = [(nth, fate) for nth, fate in enumerate(fates) if fate.status != "fallen"]
    # Only the first figures can be given names and wounds, so those who have them come first.
    living.sort(key=lambda pair: (not (squad.led and pair[0] == 0), not squad.is_named(pair[0]), not pair[1].wounds))
    figures = [_patched_up(fate, profile) for _, fate in living]
    named = [fate.name for nth, fate in living if len(living) <= _MOST_NUMBERED or squad.is_named(nth)]
    row: Row = {"name": squad.name, "count": len(living), "names": join_names(named)}
    if ruleset.wounds:
        row["wounds"] = spell_wounds(figures, len(living))
    keys = {name: value for name, value in squad.keys.items() if name not in _SETTING}
    if squad.led and fates[0].status == "fallen":
        keys["leader"] = False
    usual = {key.name: key.default for key in ruleset.squad_keys(scenario.tables)}
    chosen = {name: value for name, value in keys.items() if value != usual[name]}
    # One key's default may hang on another, as an archer's weapon does.
    filled = ruleset.muster(chosen, scenario.tables).keys
    return row | {name: value for name, value in keys.items() if name in chosen or value != filled[name]}


def _patched_up(fate: Fate, profile: Profile) -> Figure:
    """One who was beaten out of the fight comes to the next with as many wounds as he can stand."""
    injuries = {at: min(points, profile.body[at]) for at, points in fate.injuries.items() if at in profile.body}
    return replace(fate.figure(), wounds=min(fate.wounds, profile.most_wounds), injuries=injuries)
