"""The pages for the battle as a whole: its title, rules, table and end; and its rulings."""

from functools import partial
from pathlib import Path

from game.core.checking.limits import MAX_TABLE_INCHES, MAX_TURNS
from game.core.keys import Key, plain
from game.core.ruleset import Ruleset
from game.core.scenario import Scenario
from game.files.scenario import TOP_KEYS
from game.files.tiled.model import KINDS
from game.paint.lettering import flowed
from game.ui.editor import changes
from game.ui.editor.briefing import BriefingDialog
from game.ui.editor.editor_state import Desk
from game.ui.editor.fields import Column, a_name, inches
from game.ui.editor.layout import is_massed
from game.ui.editor.maps import MapPicker
from game.ui.editor.picker import Option, Picker
from game.ui.kit import theme
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.waiting import wait_for

_TURNS = Key("turn_limit", Scenario.turn_limit, "The battle ends after this turn.", span=(1, MAX_TURNS))
_VISIBILITY = Key("visibility", 24.0, span=(1.0, 2.0 * MAX_TABLE_INCHES))
_STRONGER, _UNMARKED = "the stronger", "as marked"
_EXCERPT = 360


def draw_battle(column: Column) -> None:
    desk, armoury = column.desk, column.desk.armoury
    column.text("title", desk.words("title"), lambda typed: desk.put(("title",), a_name(typed)), hint="Untitled")
    rules = armoury.ruleset.title if armoury else desk.words("ruleset")
    column.link("ruleset", rules, partial(_ask_ruleset, desk), "The rule system that the battle is fought by.")
    _table(column)
    column.heading("The end")
    column.key(_TURNS, desk.value((), _TURNS), partial(desk.put, (_TURNS.name,)))
    names = tuple(name for side in range(2) if (name := desk.words("side", side, "name")))
    column.stored((), Key("limit_winner", _STRONGER, "Who wins at the turn limit.", (_STRONGER, *names)))
    column.heading("Briefing")
    briefing = str(desk.draft.get("briefing") or "")
    excerpt = flowed(briefing) if len(briefing) <= _EXCERPT else f"{flowed(briefing[:_EXCERPT])}…"
    column.note(excerpt or "What the players read before the battle.", theme.TEXT if excerpt else theme.MUTED)

    def write() -> None:
        desk.app.push(BriefingDialog(desk.app, briefing, lambda text: desk.put(("briefing",), text or None)))

    column.buttons(("Write the briefing…", write, ""))
    column.strays((), TOP_KEYS)
    _layers(column)


def draw_rulings(column: Column) -> None:
    desk, armoury = column.desk, column.desk.armoury
    switches = armoury.ruleset.switches() if armoury else ()
    for key in switches:
        column.key(key, desk.value(("rulings",), key), partial(_rule, desk, key))
        column.note(key.help)
    if armoury:
        column.strays(("rulings",), (key.name for key in switches))
    column.heading("House rules")
    column.note("A file that changes the ruleset's numbers, or adds to its lists.")

    def choose(path: Path) -> None:
        desk.put(("house_rules",), desk.draft.reference(path))

    def browse() -> None:
        desk.app.push(FileDialog(desk.app, "Open house rules", desk.draft.folder, (".toml",), choose))

    column.link("file", Path(desk.words("house_rules")).name, browse, hint="none")
    if desk.draft.get("house_rules") is not None:
        column.buttons(("Play without them", partial(desk.put, ("house_rules",), None), ""))


def _rule(desk: Desk, key: Key, value: object) -> None:
    desk.put(("rulings", key.name), value, usual=value == key.default)


def _table(column: Column) -> None:
    desk, terrain = column.desk, column.desk.layout.terrain
    lay = partial(desk.change, changes.set_table)

    def choose() -> None:
        size = (terrain.width, terrain.height) if terrain else (72, 48)
        desk.app.push(MapPicker(desk.app, desk.words("map"), desk.draft.folder, lay, partial(lay, size)))

    def see(typed: str) -> None:
        desk.put(("visibility",), _VISIBILITY.read(typed) if typed else None)

    column.heading("The table")
    column.link("map", Path(desk.words("map")).name, choose, "A shipped map, or your own from Tiled.", "open grass")
    if not desk.words("map"):
        size, tip = desk.words("table").replace(", ", " x "), "Its width and height, in inches."
        column.text("size", size, lambda typed: lay(inches("The size", typed, "[72, 48]")), tip)
    tip = "The inches that anyone can see or shoot. The table is drawn as night or mist."
    column.text("visibility", desk.words("visibility"), see, tip, "no limit")


def _layers(column: Column) -> None:
    """A map that was made for something else has its terrain named here."""
    read = column.desk.layout.read
    if read is None or not (Path(read.field.map).is_absolute() or column.desk.draft.table("terrain")):
        return
    column.heading("The map's layers")
    column.note("Give a layer a kind of ground, if the map does not mark it.")
    column.prefix = "layer "
    for name in {plain(name): name for name in read.field.layers if name}.values():
        column.stored(("terrain",), Key(name, _UNMARKED, choices=(_UNMARKED, *KINDS)))
    column.strays(("terrain",), read.field.layers)


def _ask_ruleset(desk: Desk) -> None:
    now, registry = desk.armoury.ruleset if desk.armoury else None, desk.app.registry

    def ask(rulesets: list[Ruleset]) -> None:
        options = [Option(each.title, partial(_take_ruleset, desk, each, now), each is now) for each in rulesets]
        text = "Squads keep their names and places, and lose the keys that the new rules do not have."
        desk.app.push(Picker(desk.app, "Ruleset", text, options))

    wait_for(desk.app, "Fetching the rulebooks…", lambda: list(registry.values()), ask)


def _take_ruleset(desk: Desk, ruleset: Ruleset, now: Ruleset | None) -> None:
    if ruleset is not now:
        change = partial(desk.change, changes.set_ruleset, ruleset)
        wait_for(desk.app, "Changing the rules…", partial(is_massed, ruleset), change)
