"""Adding squads to a side, and taking them away."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from game.core.keys import plain
from game.ui.editor import changes
from game.ui.editor.editor_state import EditorState
from game.ui.kit.dialogs import Message
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.waiting import wait_for

_USUAL_COUNT = 6
_SHEETS = (".csv", ".tsv", ".txt", ".xlsx")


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


def ask_roster(state: EditorState, side: int) -> None:
    title = f"Import a roster for {state.side_name(side)}"
    folder = state.draft.folder if state.draft.path else Path.cwd()
    state.app.push(FileDialog(state.app, title, folder, _SHEETS, partial(import_roster, state, side)))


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
