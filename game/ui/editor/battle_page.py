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
from game.terrain_box.writing import GROUP
from game.ui.editor import changes
from game.ui.editor.briefing import BriefingDialog
from game.ui.editor.editor_state import EditorState
from game.ui.editor.fields import Column, a_name, inches
from game.ui.editor.layout import is_massed
from game.ui.editor.maps import MapPicker
from game.ui.editor.picker import Option, Picker
from game.ui.editor.terrain.screen import open_terrain_box
from game.ui.kit import theme
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.waiting import wait_for

_TURNS = Key("turn_limit", Scenario.turn_limit, "The battle ends after this turn.", span=(1, MAX_TURNS))
_VISIBILITY = Key("visibility", 24.0, span=(1.0, 2.0 * MAX_TABLE_INCHES))
_STRONGER, _UNMARKED = "the stronger", "as marked"
_EXCERPT = 360


def draw_battle(column: Column) -> None:
    state, armoury = column.state, column.state.armoury
    column.text("title", state.words("title"), lambda typed: state.put(("title",), a_name(typed)), hint="Untitled")
    rules = armoury.ruleset.title if armoury else state.words("ruleset")
    column.link("ruleset", rules, partial(_ask_ruleset, state), "The rule system that the battle is fought by.")
    _table(column)
    column.heading("The end")
    column.key(_TURNS, state.value((), _TURNS), partial(state.put, (_TURNS.name,)))
    names = tuple(name for side in range(2) if (name := state.words("side", side, "name")))
    column.stored((), Key("limit_winner", _STRONGER, "Who wins at the turn limit.", (_STRONGER, *names)))
    column.heading("Briefing")
    briefing = str(state.draft.get("briefing") or "")
    excerpt = flowed(briefing) if len(briefing) <= _EXCERPT else f"{flowed(briefing[:_EXCERPT])}…"
    column.note(excerpt or "What the players read before the battle.", theme.TEXT if excerpt else theme.MUTED)

    def write() -> None:
        state.app.push(BriefingDialog(state.app, briefing, lambda text: state.put(("briefing",), text or None)))

    column.buttons(("Write the briefing…", write, ""))
    column.strays((), TOP_KEYS)
    _layers(column)


def draw_rulings(column: Column) -> None:
    state, armoury = column.state, column.state.armoury
    switches = armoury.ruleset.switches() if armoury else ()
    for key in switches:
        column.key(key, state.value(("rulings",), key), partial(_rule, state, key))
        column.note(key.help)
    if armoury:
        column.strays(("rulings",), (key.name for key in switches))
    column.heading("House rules")
    column.note("A file that changes the ruleset's numbers, or adds to its lists.")

    def choose(path: Path) -> None:
        state.put(("house_rules",), state.draft.reference(path))

    def browse() -> None:
        state.app.push(FileDialog(state.app, "Open house rules", state.draft.folder, (".toml",), choose))

    column.link("file", Path(state.words("house_rules")).name, browse, hint="none")
    if state.draft.get("house_rules") is not None:
        column.buttons(("Play without them", partial(state.put, ("house_rules",), None), ""))


def _rule(state: EditorState, key: Key, value: object) -> None:
    state.put(("rulings", key.name), value, usual=value == key.default)


def _table(column: Column) -> None:
    state, terrain = column.state, column.state.layout.terrain
    lay = partial(state.change, changes.set_table)

    def choose() -> None:
        size = (terrain.width, terrain.height) if terrain else (72, 48)
        state.app.push(MapPicker(state.app, state.words("map"), state.draft.folder, lay, partial(lay, size)))

    def resize(typed: str) -> None:
        state.put(("table",), list(inches("The size", typed, "[72, 48]")))

    def see(typed: str) -> None:
        state.put(("visibility",), _VISIBILITY.read(typed) if typed else None)

    column.heading("The table")
    column.link("map", Path(state.words("map")).name, choose, "A shipped map, or your own from Tiled.", "open grass")
    column.buttons(
        ("Terrain box…", partial(open_terrain_box, state), "Lay hills, rivers and houses on this table."),
        ("Lay a battlefield…", partial(open_terrain_box, state, True), "Have a whole one laid, and then change it."),
    )
    if not state.words("map") or state.words("table"):
        size, tip = state.words("table").replace(", ", " x "), "Its width and height, in inches."
        column.text("size", size, resize, tip)
    tip = "The inches that anyone can see or shoot. The table is drawn as night or mist."
    column.text("visibility", state.words("visibility"), see, tip, "no limit")


def _layers(column: Column) -> None:
    """A map that was made for something else has its terrain named here."""
    read = column.state.layout.read
    # The terrain box marks its own layers.
    foreign = read and read.field.layers and Path(read.field.map).is_absolute() and GROUP not in read.field.layers
    if read is None or not (foreign or column.state.draft.table("terrain")):
        return
    column.heading("The map's layers")
    column.note("Give a layer a kind of ground, if the map does not mark it.")
    column.prefix = "layer "
    for name in {plain(name): name for name in read.field.layers if name}.values():
        column.stored(("terrain",), Key(name, _UNMARKED, choices=(_UNMARKED, *KINDS)))
    column.strays(("terrain",), read.field.layers)


def _ask_ruleset(state: EditorState) -> None:
    now, registry = state.armoury.ruleset if state.armoury else None, state.app.registry

    def ask(rulesets: list[Ruleset]) -> None:
        options = [Option(each.title, partial(_take_ruleset, state, each, now), each is now) for each in rulesets]
        text = "Squads keep their names and places, and lose the keys that the new rules do not have."
        state.app.push(Picker(state.app, "Ruleset", text, options))

    wait_for(state.app, "Fetching the rulebooks…", lambda: list(registry.values()), ask)


def _take_ruleset(state: EditorState, ruleset: Ruleset, now: Ruleset | None) -> None:
    if ruleset is not now:
        change = partial(state.change, changes.set_ruleset, ruleset)
        wait_for(state.app, "Changing the rules…", partial(is_massed, ruleset), change)
