"""A scenario's two sides: their squads, zones and objectives."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from game.core.heraldry import COLOURS, EMBLEMS, alike, rgb
from game.core.keys import Key, plain, recognise, suggest
from game.core.scenario import TEMPERS, Side, Squad, Temper
from game.core.terrain import Terrain
from game.files.forms import Form, peek
from game.files.named_files import named_file
from game.files.objectives import Party, read_objectives, read_zone
from game.files.plans import with_post
from game.files.rosters.roster import roster_forms
from game.files.settings import Settings
from game.files.squads import Armoury, check_figures, check_names, read_squad, too_many_squads
from game.files.storage.sources import Sources

SIDE_KEYS = ("name", "colour", "emblem", "temper", "roster", "zone", "squad", "objective")
TEMPER = Key("temper", TEMPERS[0], "How the computer commands it. A secret one is drawn for each battle.", TEMPERS)
_SETTABLE = ("roster", "zone", "colour", "emblem", "temper")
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
    armies, sides = [], list(top.members("side", "side"))
    lists = (value for _, typed in sides for key, value in typed.items() if plain(key) == "squad")
    if why := too_many_squads(sum(len(each) for each in lists if isinstance(each, list)), setup.armoury.ruleset):
        top.fault("side", why)
        return []
    for number, (form, typed) in enumerate(sides, 1):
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


def colour_named(typed: str) -> str:
    """A colour's name or its `#rrggbb`, however it was typed; nothing, if it is neither."""
    typed = typed.strip().lower()
    return recognise(typed.replace("gray", "grey"), COLOURS) or typed * bool(rgb(typed))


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
    zone = read_zone(form, "zone", setup.terrain)
    temper = cast(Temper, form.read(TEMPER) or TEMPER.default)
    side = Side(name, tuple(squad for _, squad in squads), zone, (), _colour(form), emblem, temper)
    return ReadSide(form, side, squads, whole)


def _colour(form: Form) -> str:
    typed = form.text("colour").lower()
    if typed and not colour_named(typed):
        form.fault("colour", f'there is no colour "{typed}". {suggest(typed, COLOURS)} Or write it as "#2860c8".')
    return colour_named(typed)


def _squad(form: Form, side: str, setup: Setup) -> Squad:
    name = form.name()
    setup.settings.lay_over(form, [name, f"{side}.{name}"], setup.armoury.names)
    squad = read_squad(form, setup.armoury, setup.terrain)
    if squad.arrives > setup.turn_limit:
        late = f"{name} arrives on turn {squad.arrives}, after the turn limit of {setup.turn_limit}."
        form.report.warn(f"{form.document.file}, {form.place('arrives')}: {late}")
    return squad


def _with_objectives(army: ReadSide, enemy: ReadSide, setup: Setup) -> ReadSide:
    parties = Party(army.side, army.whole), Party(enemy.side, enemy.whole)
    objectives = read_objectives(army.form, *parties, setup.armoury.ruleset, setup.terrain, setup.turn_limit)
    squads = tuple(with_post(form, squad, *parties, setup.terrain) for form, squad in army.squads)
    return replace(army, side=replace(army.side, squads=squads, objectives=objectives))
