"""A scenario's two sides: their squads, zones and objectives."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from game.core.checking.limits import MAX_FIGURES, MAX_TURNS
from game.core.heraldry import COLOURS, EMBLEMS, alike, rgb
from game.core.keys import Key, plain, recognise, suggest
from game.core.scenario import Objective, Side, Squad
from game.core.terrain import Terrain
from game.files.forms import Form, peek
from game.files.named_files import named_file
from game.files.rosters.roster import roster_forms
from game.files.settings import Settings
from game.files.squads import Armoury, check_figures, check_names, read_squad
from game.files.storage.sources import Sources

MOST_OBJECTIVES = 100

SIDE_KEYS = ("name", "colour", "emblem", "roster", "zone", "squad", "objective")
GOALS: tuple[Literal["slay", "defeat", "reach", "hold"], ...] = ("slay", "defeat", "reach", "hold")
_SETTABLE = ("roster", "zone", "colour", "emblem")
_AT_THE_TOP = {
    plain(key): "It belongs at the top of the file, above every heading."
    for key in ("title", "ruleset", "map", "table", "turn_limit", "limit_winner", "visibility", "house_rules")
}
_UNDER_THE_SIDE = dict.fromkeys(_SETTABLE, "It belongs under [[side]], above the side's first squad.")


@dataclass(frozen=True)
class Setup:
    """What the sides are read against. With no terrain the map was at fault, and places are not judged."""

    armoury: Armoury
    terrain: Terrain | None
    turn_limit: int
    folder: Path
    settings: Settings
    sources: Sources


@dataclass(frozen=True)
class ReadSide:
    """A side, with the forms that it was read from."""

    form: Form
    side: Side
    squads: list[tuple[Form, Squad]]
    whole: bool
    """False if its roster could not be read, so that more squads may have been meant."""


def read_sides(top: Form, setup: Setup) -> list[ReadSide]:
    """Each [[side]]. There are two unless a fault was noted."""
    armies = []
    for number, (form, typed) in enumerate(top.members("side", "side"), 1):
        form.label = f"side {peek(typed, 'name') or number}"
        armies.append(_army(form.fill(typed, SIDE_KEYS, _AT_THE_TOP), setup))
    check_figures([pair for army in armies for pair in army.squads])
    if len(armies) != 2:
        top.fault("side", f"a battle needs two sides, and this has {len(armies)}. Head each with [[side]].")
        return armies
    first, second = armies
    if first.side.name and plain(first.side.name) == plain(second.side.name):
        second.form.fault("name", f'both sides are named "{second.side.name}". Rename one of them.')
    if (ours := rgb(first.side.colour)) and (theirs := rgb(second.side.colour)) and alike(ours, theirs):
        place = f"{second.form.document.file}, {second.form.place('colour')}"
        top.report.warn(f"{place}: the sides' colours are so alike that only their bases tell them apart. Change one.")
    return [_with_objectives(first, second, setup), _with_objectives(second, first, setup)]


def _army(form: Form, setup: Setup) -> ReadSide:
    name = form.name()
    if not form.has("name"):
        form.fault("name", 'the side has no name. Add one, such as name = "Lion".')
    setup.settings.lay_over(form, [name], _SETTABLE)
    forms = []
    for number, (squad, typed) in enumerate(form.members("squad", "side.squad"), 1):
        squad.label = f"{form.label}, squad {peek(typed, 'name') or number}"
        forms.append(squad.fill(typed, setup.armoury.names, _AT_THE_TOP | _UNDER_THE_SIDE))
    rows: list[Form] = []
    if path := named_file(form, "roster", setup.folder, setup.sources):
        with form.report.catching():
            rows = roster_forms(path, setup.armoury, form.report, setup.sources.content(path))
    whole = bool(rows) or not form.has("roster")
    squads = [(squad, _squad(squad, name, setup)) for squad in forms + rows]
    if whole and not squads:
        squad_word = "[[side.squad]]" if form.document.text else "squad"
        form.fault("", f"the side has no squads. Add a {squad_word}, or a roster.")
    check_names(squads)
    emblem = str(form.read(Key("emblem", EMBLEMS[0], choices=EMBLEMS)) or "")
    side = Side(name, tuple(squad for _, squad in squads), _zone(form, "zone", setup), (), _colour(form), emblem)
    return ReadSide(form, side, squads, whole)


def _colour(form: Form) -> str:
    typed = form.text("colour").lower()
    colour = recognise(typed.replace("gray", "grey"), COLOURS) or typed
    if colour and not rgb(colour):
        form.fault("colour", f'there is no colour "{typed}". {suggest(typed, COLOURS)} Or write it as "#2860c8".')
    return colour if rgb(colour) else ""


def _squad(form: Form, side: str, setup: Setup) -> Squad:
    name = form.name()
    setup.settings.lay_over(form, [name, f"{side}.{name}"], setup.armoury.names)
    squad = read_squad(form, setup.armoury, setup.terrain)
    if squad.arrives > setup.turn_limit:
        late = f"{name} arrives on turn {squad.arrives}, after the turn limit of {setup.turn_limit}."
        form.report.warn(f"{form.document.file}, {form.place('arrives')}: {late}")
    return squad


def _zone(form: Form, key: str, setup: Setup) -> str:
    typed = form.text(key)
    if not typed or setup.terrain is None:
        return typed
    zones = setup.terrain.zones
    zone = recognise(typed, zones)
    if zone is None:
        mend = suggest(typed, zones) if zones else f"Add it under [zones], as {typed} = [x, y, width, height]."
        form.fault(key, f'there is no zone "{typed}". {mend}')
    return zone or typed


def _with_objectives(army: ReadSide, enemy: ReadSide, setup: Setup) -> ReadSide:
    objectives = []
    for number, (form, typed) in enumerate(army.form.members("objective", "side.objective"), 1):
        form.label = f"{army.form.label}, objective {number}"
        if number > MOST_OBJECTIVES:
            form.fault("", f"a side may have {MOST_OBJECTIVES} objectives. Remove the rest.")
            break
        if objective := _objective(form.fill(typed, (*GOALS, "count", "turns")), army, enemy, setup):
            objectives.append(objective)
    return replace(army, side=replace(army.side, objectives=tuple(objectives)))


def _objective(form: Form, army: ReadSide, enemy: ReadSide, setup: Setup) -> Objective | None:
    goals = [goal for goal in GOALS if form.has(goal)]
    if len(goals) != 1:
        form.fault("", 'an objective has one of slay = "Squad", defeat = "Squad", reach = "zone" and hold = "zone".')
        return None
    goal = goals[0]
    for key, owner in (("count", "reach"), ("turns", "hold")):
        if form.has(key) and goal != owner:
            form.fault(key, f"{key} goes with {owner}, not with {goal}. Remove it.")
    if goal in ("slay", "defeat"):
        return Objective(goal, squad=_quarry(form, goal, enemy))
    count, turns = form.whole("count", 1, MAX_FIGURES) or 1, form.whole("turns", 1, MAX_TURNS) or 1
    figures = sum(squad.count for squad in army.side.squads)
    if (army.whole and count > figures > 0) or turns > setup.turn_limit:
        why = f"the side has only {figures} figures" if count > 1 else f"the turn limit is {setup.turn_limit}"
        form.report.warn(f"{form.document.file}, {form.place()}: this can never be gained, for {why}.")
    return Objective(goal, zone=_zone(form, goal, setup), count=count, turns=turns)


def _quarry(form: Form, goal: str, enemy: ReadSide) -> str:
    typed, names = form.text(goal), [squad.name for squad in enemy.side.squads]
    name = recognise(typed, names)
    if name is None and enemy.whole and names:
        form.fault(goal, f'{enemy.side.name} has no squad "{typed}". {suggest(typed, names)}')
    return name or typed
