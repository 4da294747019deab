"""The pages for what each side is called and must do, and for the zones that those refer to."""

from functools import partial
from pathlib import Path

from game.core.checking.limits import MAX_FIGURES, MAX_TURNS, MOST_LOADS, MOST_POINTS
from game.core.heraldry import COLOURS, EMBLEMS
from game.core.keys import Key, Value, recognise
from game.core.scenario import MISSIONS
from game.files.documents import Address
from game.files.objectives import DETAILS, QUARRIES, missions_of
from game.files.sides import SIDE_KEYS, TEMPER
from game.ui.editor import changes
from game.ui.editor.editor_state import EditorState
from game.ui.editor.fields import Column, a_name, inches
from game.ui.editor.picker import Option, Picker
from game.ui.kit import theme
from game.ui.kit.widgets import button

_OWN_END, _USUAL = "its own end", "usual"
_MEANINGS = {
    "slay": "Slay every figure of an enemy squad.",
    "defeat": "Slay or drive off every figure of an enemy squad.",
    "reach": "Bring so many figures into a zone.",
    "hold": "Hold a zone, with no enemy in it, for so many turns running.",
    "escape": "Get so many figures off the table by a zone.",
    "carry": "Carry so many loads from one zone to another.",
    "burn": "Set a zone alight, by spending a whole turn in it unengaged.",
}
_AMOUNTS = {
    "reach": Key("count", 1, "How many figures must be in the zone.", span=(1, MAX_FIGURES)),
    "hold": Key("turns", 1, "For how many turns running.", span=(1, MAX_TURNS)),
    "escape": Key("count", 1, "How many figures must get away.", span=(1, MAX_FIGURES)),
    "carry": Key("count", 1, "How many loads must be brought home.", span=(1, MOST_LOADS)),
}
_PREPOSITIONS = {"escape": " by", "carry": " from"}
_POINTS = Key("points", "wins at once", "What it scores; a hold, each turn.", ("wins at once",), (1, MOST_POINTS))


def draw_sides(column: Column) -> None:
    for side in range(2):
        column.prefix = f"side {side} "
        column.heading(column.state.side_name(side), column.canvas.side_text(side))
        _side(column, side)


def draw_zones(column: Column) -> None:
    state, own = column.state, [*column.state.draft.table("zones")]
    column.note("A zone is where a side is drawn up, or what an objective names.")
    column.note(
        "Drag on the table to mark one. Drag its middle to move it, or a corner to change its size.", theme.TEXT
    )
    for name in own:
        chosen = name == state.zone
        select = partial(setattr, state, "zone", name)
        button(column.canvas, column.take(28), name, select, on=chosen, name=f"zone {name}")
        if chosen:
            _zone(column, name)
    if mapped := [name for name in _zones(state) if recognise(name, own) is None]:
        column.heading("The map's own")
        column.note(", ".join(mapped))


def _side(column: Column, side: int) -> None:
    state, address = column.state, ("side", side)

    def rename(typed: str) -> None:
        state.change(changes.rename_side, side, a_name(typed, [state.words("side", 1 - side, "name")]))

    column.text("name", state.words(*address, "name"), rename)
    tip = "Where its squads that have no place of their own are drawn up."
    column.stored(address, Key("zone", _OWN_END, tip, (_OWN_END, *_zones(state))))
    colour = state.words(*address, "colour")
    own = (colour,) * (colour.startswith("#"))
    column.stored(address, Key("colour", _USUAL, "Of its shields, surcoats and banners.", (_USUAL, *own, *COLOURS)))
    column.stored(address, Key("emblem", _USUAL, "The device on them.", (_USUAL, *EMBLEMS)))
    column.stored(address, TEMPER)
    if roster := state.words(*address, "roster"):
        column.buttons((f"Stop reading {Path(roster).name}", partial(state.put, (*address, "roster"), None), ""))
    column.strays(address, SIDE_KEYS)
    objectives = len(state.draft.members(*address, "objective"))
    for n in range(objectives):
        column.prefix = f"side {side} objective {n} "
        _objective(column, side, n)
    column.prefix = f"side {side} "
    if not objectives:
        column.note("It wins by beating the enemy. An objective is another way to win, or to score.")
    column.buttons(("Add an objective…", partial(_ask_goal, state, side), ""))


def _objective(column: Column, side: int, n: int) -> None:
    state, address = column.state, ("side", side, "objective", n)
    column.y += 6
    row = column.take(22)
    column.canvas.text(f"Objective {n + 1}", row.midleft, theme.BOLD, theme.GOLD, "midleft")
    row.x, row.width = row.right - 70, 70
    remove = partial(state.put, address, None)
    button(column.canvas, row, "Remove", remove, name=f"{column.prefix}remove", type_=theme.SMALL)
    goal = next((goal for goal in MISSIONS if state.words(*address, goal)), "")
    tip = _MEANINGS.get(goal, "")
    column.link("goal", goal, partial(_ask_goal, state, side, address), tip, "none")
    if goal:
        targets = _targets(state, side, goal)
        target = Key("squad" if goal in QUARRIES else "zone", "", tip, targets or (state.words(*address, goal),))
        now = recognise(state.words(*address, goal), targets) or state.words(*address, goal)
        column.key(target, now, partial(_aim, state, address, goal))
    if goal == "carry":
        column.stored(address, Key("to", "", "The zone that is home.", _zones(state) or ("",)))
    if goal == "escape":
        own = ("any", *_squad_names(state, side))
        column.stored(address, Key("squad", "any", "The only squad whose figures count.", own))
    if goal in _AMOUNTS:
        column.stored(address, _AMOUNTS[goal])
    column.stored(address, _POINTS)
    column.strays(address, (goal, "points", *DETAILS.get(goal, ())))


def _aim(state: EditorState, objective: Address, goal: str, target: Value) -> None:
    state.change(changes.set_goal, objective, goal, str(target))


def _ask_goal(state: EditorState, side: int, objective: Address | None = None) -> None:
    def take(goal: str, target: str, home: str = "") -> None:
        with state.changing() as draft:
            if objective:
                changes.set_goal(draft, objective, goal, target)
                if home:
                    draft.put((*objective, "to"), home)
            else:
                draft.append(("side", side, "objective"), {goal: target} | ({"to": home} if home else {}))

    def ask_home(goal: str, source: str) -> None:
        homes = [Option(name, partial(take, goal, source, name)) for name in _zones(state) if name != source]
        state.app.push(Picker(state.app, "to which zone?", f"Where the loads from the {source} are brought.", homes))

    def ask_target(goal: str) -> None:
        then = ask_home if goal == "carry" else take
        if targets := [Option(name, partial(then, goal, name)) for name in _targets(state, side, goal)]:
            title = f"{goal}{_PREPOSITIONS.get(goal, '')} which {'squad' if goal in QUARRIES else 'zone'}?"
            state.app.push(Picker(state.app, title, _MEANINGS[goal], targets))
        else:
            state.app.notify(_lack(goal))

    options = []
    for goal in missions_of(state.armoury.ruleset) if state.armoury else MISSIONS:
        lacking, meaning = not _targets(state, side, goal), _MEANINGS[goal]
        note = f"{meaning} {_lack(goal)}" if lacking else meaning
        options.append(Option(goal, partial(ask_target, goal), note=note, doubtful=lacking))
    about = f"{state.side_name(side)} wins at once if it can do this, unless you give it points."
    state.app.push(Picker(state.app, "Objective", about, options))


def _lack(goal: str) -> str:
    zones = "two zones" if goal == "carry" else "a zone"
    return "First give the enemy a squad." if goal in QUARRIES else f"First mark {zones}, under Zones."


def _targets(state: EditorState, side: int, goal: str) -> tuple[str, ...]:
    if goal in QUARRIES:
        return _squad_names(state, 1 - side)
    return _zones(state) if goal != "carry" or len(_zones(state)) > 1 else ()


def _squad_names(state: EditorState, side: int) -> tuple[str, ...]:
    return tuple(troop.squad.name for troop in state.layout.army(side) if troop.squad.name)


def _zones(state: EditorState) -> tuple[str, ...]:
    return tuple(state.layout.terrain.zones) if state.layout.terrain else ()


def _zone(column: Column, name: str) -> None:
    state = column.state

    def rename(typed: str) -> None:
        new = a_name(typed, [zone for zone in (*_zones(state), *state.draft.table("zones")) if zone != name])
        state.change(changes.rename_zone, name, new)
        state.zone = new

    def resize(typed: str) -> None:
        state.put(("zones", name), list(inches("A zone", typed, "[10, 10, 12, 8]")))

    column.text("name", name, rename)
    if "[" not in state.words("zones", name):  # an outline's corners are dragged
        column.text("area", state.words("zones", name), resize, "Its left and top edges, width and height, in inches.")
    column.buttons(("Remove the zone", partial(state.put, ("zones", name), None), ""))
    column.y += 8
