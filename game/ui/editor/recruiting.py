"""Adding squads to a side, and taking them away."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from game.armies.army import Army
from game.armies.bringing import Bringing, check_lawful
from game.armies.keeping import SHEETS, armoury_for
from game.armies.mustering import muster_enemy
from game.core.faults import BadInput
from game.core.keys import Value, plain
from game.core.seeds import chosen_seed
from game.files.documents import Address
from game.lab.quick.army_lists import has_list
from game.ui.armies import barracks
from game.ui.editor import changes
from game.ui.editor.editor_state import EditorState
from game.ui.kit.dialogs import Message
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.waiting import wait_for

_USUAL_COUNT = 6


def add_squad(state: EditorState, side: int) -> None:
    _enlist(state, side, [{"count": _USUAL_COUNT} if state.layout.massed else {}], unlike=_names(state, 1 - side))


def copy_squad(state: EditorState, to_enemy: bool = False) -> None:
    """The copy has no place yet, so that it does not stand on the original."""
    if state.slot and (address := state.address(state.slot)):
        squad = state.draft.table(*address)
        row = {key: value for key, value in squad.items() if plain(key) not in ("at", "facing")}
        _enlist(state, state.slot[0] ^ to_enemy, [row], unlike=_names(state, 0) + _names(state, 1))


def remove_squad(state: EditorState) -> None:
    if state.slot and state.address(state.slot):
        state.change(changes.remove_squad, state.slot)
        state.slot = None


def type_keys(state: EditorState, address: Address) -> Mapping[str, Value]:
    """Those that a squad has from its `type`, unless it gives its own."""
    troops = state.armoury.troops if state.armoury else None
    name = troops.type_named(state.words(*address, "type")) if troops else None
    return troops.types[name].keys if troops and name else {}


def ask_army(state: EditorState, side: int) -> None:
    if state.armoury and has_list(ruleset := state.armoury.ruleset.name):
        barracks.ask_army(state.app, f"An army for {state.side_name(side)}", ruleset, partial(_field, state, side))
    else:
        state.app.notify("These rules have no troop types, so no army can be built for them.")


def _field(state: EditorState, side: int, brought: Bringing) -> None:
    """Copy an army's squads into the draft. A side that had none takes its name and arms too."""
    if (armoury := state.armoury) is None:
        return
    # The first army on a bare table brings the rulings that it was priced for.
    bare = not (state.layout.troops or state.draft.table("rulings") or state.words("house_rules"))
    armoury = armoury_for(armoury.ruleset) if bare else armoury
    points = sum(troop.points for troop in state.layout.army(1 - side)) or armoury.troops.points
    try:
        theirs = state.words("side", 1 - side, "colour")
        army = brought if isinstance(brought, Army) else muster_enemy(armoury, points, chosen_seed(), theirs)
        if not army.house_rules or state.words("house_rules"):
            check_lawful(army, armoury)
    except BadInput as error:
        state.app.report(error)
        return
    with state.changing() as draft:
        changes.fill_sides(draft)
        if army.house_rules and not state.words("house_rules"):
            draft.put(("house_rules",), army.house_rules.replace("\\", "/"))
        if bare:
            own = armoury_for(armoury.ruleset, army.house_rules).rulings
            for name, value in own.items():
                draft.put(("rulings", name), value)
        if not state.layout.army(side):
            changes.rename_side(draft, side, changes.unused(army.name, [state.side_name(1 - side)]))
            for key in (key for key in ("colour", "emblem") if getattr(army, key)):
                draft.put(("side", side, key), getattr(army, key))
        _enlist(state, side, [{key: value for key, value in row.items() if key != "type"} for row in army.squads])


def ask_roster(state: EditorState, side: int) -> None:
    title = f"Import a roster for {state.side_name(side)}"
    folder = state.draft.folder if state.draft.path else Path.cwd()
    state.app.push(FileDialog(state.app, title, folder, SHEETS, partial(import_roster, state, side)))


def import_roster(state: EditorState, side: int, path: Path, linked: bool = False) -> None:
    """Copy a spreadsheet's squads into the draft. If it is the side's `linked` roster, it is no longer read."""

    def enlist(found: tuple[list[changes.Row], list[str]]) -> None:
        rows, warnings = found
        with state.changing() as draft:
            if linked:
                draft.remove(("side", side, "roster"))
                changes.add_squads(draft, side, rows)
            else:
                _enlist(state, side, rows)
        told = f"{len(rows):,} squad{'s' * (len(rows) != 1)} from {path.name}"
        if warnings:
            state.app.push(Message(state.app, told, "\n\n".join(warnings[:20])))
        else:
            state.app.notify(f"Added {told}.")

    if state.armoury:
        wait_for(state.app, "Reading the roster…", partial(changes.roster_rows, path, state.armoury), enlist)


def _names(state: EditorState, side: int) -> list[str]:
    return [troop.squad.name for troop in state.layout.army(side)]


def _enlist(state: EditorState, side: int, rows: Sequence[Mapping[str, object]], unlike: Sequence[str] = ()) -> None:
    """Both sides may use a name, but a battle is hard to follow if they do: none is named as one of `unlike`."""
    taken = [*unlike, *(troop.squad.name for troop in state.layout.army(side) if troop.roster)]
    with state.changing() as draft:
        changes.fill_sides(draft)
        state.select(changes.add_squads(draft, side, rows, taken))
