"""The page for the selected squad: what it is, and where it stands."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect

from game.core.checking.limits import MAX_FIGURES, MAX_TURNS
from game.core.faults import BadInput
from game.core.geometry import Point
from game.core.keys import Key, Value
from game.core.scenario import Figure
from game.files.documents import Address
from game.files.figures import join_names, read_wounds, spell_wounds, split_names
from game.files.plans import PLAN, POSTS, UNTIL
from game.files.squads import Armoury
from game.paint.figures.portraits import portrait
from game.paint.lettering import Colour
from game.ui.editor import changes, recruiting
from game.ui.editor.editor_state import EditorState
from game.ui.editor.fields import Column, a_name, inches
from game.ui.editor.layout import Slot, Troop, profile_of
from game.ui.editor.picker import Option, Picker
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.numerals import figure

_COUNT = Key("count", 1, "How many figures it has.", span=(1, MAX_FIGURES))
_RANKS = Key("ranks", "usual", "How deep it stands.", ("usual",), (1, MAX_FIGURES))
_ARRIVES = Key("arrives", "at once", "The turn at whose start it comes on.", ("at once",), (2, MAX_TURNS))
_FACING = Key("facing", 0.0, "Degrees clockwise from the top edge.", span=(-360.0, 360.0))
_PORTRAIT = 104
_USUAL_POSTS = {"hold": "its own place", "guard": "the nearest friend", "advance": "the nearest enemy"}


def draw_portrait(column: Column) -> None:
    """The part of the page that stays in sight while the rest scrolls."""
    canvas, troop = column.canvas, column.state.troop
    if troop is None:
        return
    box = column.take(_PORTRAIT, 8)
    frame = FRect(box.topleft, (_PORTRAIT, _PORTRAIT))
    canvas.panel(frame, (74, 92, 52) if troop.profile else theme.WELL)
    x, room = frame.right + 10, box.right - frame.right - 10
    canvas.text(troop.squad.name, (x, box.y), theme.HEADING, canvas.side_text(troop.slot[0]), width=room)
    if troop.profile is None:
        canvas.text("?", frame.center, theme.BANNER, theme.DISABLED, "center")
        why = troop.faults[0].message if troop.faults else "the rules have no such fighter."
        _lines(canvas, why[:1].upper() + why[1:], (x, box.y + 24), room, 5, theme.BAD)
        return
    canvas.picture(
        portrait(troop.profile.models, canvas.liveries[troop.slot[0]], round((_PORTRAIT - 8) * canvas.unit)),
        frame.center,
    )
    _lines(canvas, troop.profile.summary, (x, box.y + 24), room, 3, theme.MUTED)
    each = f" ({troop.squad.count:,} at {figure(troop.profile.points)})" if troop.squad.count > 1 else ""
    canvas.text(f"{figure(troop.points)} points{each}", (x, box.bottom), theme.BOLD, theme.GOLD, "bottomleft", room)


def draw_squad(column: Column) -> None:
    state, troop, armoury = column.state, column.state.troop, column.state.armoury
    address = state.address(state.slot)
    if troop and troop.roster:
        _from_roster(column, troop)
    elif state.slot and address and armoury:
        _muster(column, state.slot, address, armoury)
        _figures(column, address, armoury)
        _station(column, address)
        _plan(column, state.slot, address)
        column.strays(address, armoury.names)
    else:
        column.note("Click a squad, on the table or in a list. Or add one to either side.")


def _lines(canvas: Canvas, text: str, at: Point, width: float, most: int, colour: Colour) -> None:
    lines = canvas.wrap(text, width, theme.SMALL)
    for n, line in enumerate((*lines[: most - 1], " ".join(lines[most - 1 :]))):
        canvas.text(line, (at[0], at[1] + 16 * n), theme.SMALL, colour, width=width)


def _from_roster(column: Column, troop: Troop) -> None:
    state, side = column.state, troop.slot[0]
    column.note(f"This squad is a row of {troop.roster}. Change it there, or bring the roster's squads in here.")
    assert state.layout.read is not None
    path = Path(state.layout.read.armies[side].squads[troop.slot[1]][0].document.file)
    tip = "The scenario then has the squads itself, and no longer reads the spreadsheet."
    column.buttons(("Bring the roster in", partial(recruiting.import_roster, state, side, path, linked=True), tip))


def _muster(column: Column, slot: Slot, address: Address, armoury: Armoury) -> None:
    state = column.state
    others = [troop.squad.name for troop in state.layout.army(slot[0]) if troop.slot != slot]

    def rename(typed: str) -> None:
        state.change(changes.rename_squad, slot, a_name(typed, others), armoury.keys)

    column.text("name", state.words(*address, "name"), rename)
    if state.layout.massed or state.words(*address, "count") not in ("", "1"):
        count = state.value(address, _COUNT, state.troop.squad.count if state.troop else None)
        usual_count = recruiting.type_keys(state, address).get("count", 1)
        column.key(_COUNT, count, lambda n: state.put((*address, "count"), n, usual=n == usual_count))
    # One key's default may hang on another, as an archer's weapon does.
    profile = state.troop.profile if state.troop else None
    filled, usual = (profile.keys, profile.usual) if profile else ({}, {})
    for key in (replace(key, start=usual.get(key.name, key.start)) for key in armoury.keys):
        value = state.value(address, key, filled.get(key.name))
        put = partial(_equip, state, address, armoury, key)
        column.key(key, value, put, partial(_offer, state, slot, address, armoury, key, value))


def _station(column: Column, address: Address) -> None:
    state = column.state

    def place(typed: str) -> None:
        state.put((*address, "at"), list(inches("A place", typed, "[20, 36]")) if typed else None)

    def face(typed: str) -> None:
        state.put((*address, "facing"), _FACING.read(typed.rstrip("°")) if typed else None)

    column.heading("Where it stands")
    tip = "Inches from the left and top edges. With none, it is drawn up in its side's zone and its player may move it."
    column.text("at", state.words(*address, "at"), place, tip, "its player's choice")
    column.text("facing", state.words(*address, "facing"), face, _FACING.help, "towards the enemy")
    if state.layout.massed or state.words(*address, "ranks"):
        column.stored(address, _RANKS)
    _arrival(column, address)

    def release() -> None:
        with state.changing() as draft:
            draft.remove((*address, "at"))
            draft.remove((*address, "facing"))

    column.buttons(("Let its player place it", release if state.words(*address, "at") else None, tip))


def _plan(column: Column, slot: Slot, address: Address) -> None:
    state, layout = column.state, column.state.layout
    plan = str(state.value(address, PLAN))

    def choose(new: Value) -> None:
        with state.changing() as draft:
            draft.put((*address, "plan"), None if new == PLAN.default else new)
            for name in ("post", "until")[: 1 + (new == PLAN.default)]:
                draft.put((*address, name), None)

    column.key(PLAN, plan, choose)
    if plan in POSTS:
        names = {
            "zone": [*layout.terrain.zones] if layout.terrain else [],
            "friend": [troop.squad.name for troop in layout.army(slot[0]) if troop.slot != slot],
            "enemy": [troop.squad.name for troop in layout.army(1 - slot[0])],
        }
        posts = dict.fromkeys((_USUAL_POSTS[plan], *(name for kind in POSTS[plan] for name in names[kind] if name)))
        column.stored(address, Key("post", _USUAL_POSTS[plan], "The zone or squad that its plan is about.", (*posts,)))
    if plan != PLAN.default:
        column.stored(address, Key("until", "never", UNTIL.help, ("never", *UNTIL.choices), (1, MAX_TURNS)))


def _arrival(column: Column, address: Address) -> None:
    state = column.state
    first, last = (state.troop.squad.arrives, state.troop.squad.arrives_by) if state.troop else (0, 0)

    def put(start: Value, end: Value) -> None:
        turns = [turn if isinstance(turn, int) else 1 for turn in (start, end)]
        value = f"{turns[0]}-{turns[1]}" if turns[1] > turns[0] else turns[0]
        state.put((*address, "arrives"), None if value == 1 else value)

    column.key(_ARRIVES, first if first > 1 else _ARRIVES.default, lambda turn: put(turn, last))
    tip = "The last turn of a span. The turn on which it comes is then left to chance."
    latest = Key("or by", "exactly", tip, ("exactly",), (min(max(first, 1) + 1, MAX_TURNS), MAX_TURNS))
    column.key(latest, last or latest.default, partial(put, first or 1))


def _figures(column: Column, address: Address, armoury: Armoury) -> None:
    state, troop = column.state, column.state.troop
    if troop is None:
        return

    def name(typed: str) -> None:
        state.put((*address, "names"), split_names(typed) or None)

    def wound(typed: str) -> None:
        hurts = read_wounds(typed, troop.squad.count, troop.profile) if troop.profile else []
        figures = [Figure("", None, *hurt) for hurt in hurts]
        state.put((*address, "wounds"), spell_wounds(figures, troop.squad.count) or None)

    names = _parted(state.draft.get(*address, "names"))
    column.text("names", names, name, "Its first figures' names, parted by semicolons.", "none")
    if armoury.ruleset.wounds:
        tip = "Those that each figure begins with; or the first figures', parted by semicolons."
        column.text("wounds", _parted(state.draft.get(*address, "wounds")), wound, tip, "none")


def _parted(typed: object) -> str:
    return join_names([*map(str, typed)]) if isinstance(typed, list) else str(typed or "")


def _equip(state: EditorState, address: Address, armoury: Armoury, key: Key, value: Value) -> None:
    keys = changes.readable(state.draft.table(*address), armoury.keys)
    typed = changes.readable(recruiting.type_keys(state, address), armoury.keys)
    without = profile_of(typed | {name: each for name, each in keys.items() if name != key.name}, armoury)
    state.put((*address, key.name), value, usual=value == (without.keys[key.name] if without else key.default))


def _offer(state: EditorState, slot: Slot, address: Address, armoury: Armoury, key: Key, now: Value) -> None:
    """Each choice, with the miniature that it would make and what that would cost."""
    keys, options = (
        changes.readable({**recruiting.type_keys(state, address), **state.draft.table(*address)}, armoury.keys),
        [],
    )
    for choice in key.choices:
        take = partial(_equip, state, address, armoury, key, choice)
        try:
            profile = armoury.muster(keys | {key.name: choice})
        except BadInput as error:
            options.append(Option(choice, take, choice == now, error.faults[0].message, doubtful=True))
        else:
            cost = f"{figure(profile.points)} points"
            idle = armoury.ruleset.idle_gear(profile.keys, armoury.tables, armoury.rulings).get(key.name)
            options.append(
                Option(choice, take, choice == now, idle or profile.summary, cost, profile.models, bool(idle))
            )
    state.app.push(Picker(state.app, key.name, key.help, options, slot[0]))
