"""Adding squads to a side, and taking them away."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from game.core.keys import plain
from game.ui.editor import changes
from game.ui.editor.editor_state import Desk
from game.ui.kit.dialogs import Message
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.waiting import wait_for

_USUAL_COUNT = 6
_SHEETS = (".csv", ".tsv", ".txt", ".xlsx")


def add_squad(desk: Desk, side: int) -> None:
    _enlist(desk, side, [{"count": _USUAL_COUNT} if desk.layout.massed else {}], unlike=_names(desk, 1 - side))


def copy_squad(desk: Desk, to_enemy: bool = False) -> None:
    """The copy has no place yet, so that it does not stand on the original."""
    if desk.slot and (address := desk.address(desk.slot)):
        squad = desk.draft.table(*address)
        row = {key: value for key, value in squad.items() if plain(key) not in ("at", "facing")}
        _enlist(desk, desk.slot[0] ^ to_enemy, [row], unlike=_names(desk, 0) + _names(desk, 1))


def remove_squad(desk: Desk) -> None:
    if desk.slot and desk.address(desk.slot):
        desk.change(changes.remove_squad, desk.slot)
        desk.slot = None


def ask_roster(desk: Desk, side: int) -> None:
    title = f"Import a roster for {desk.side_name(side)}"
    folder = desk.draft.folder if desk.draft.path else Path.cwd()
    desk.app.push(FileDialog(desk.app, title, folder, _SHEETS, partial(import_roster, desk, side)))


def import_roster(desk: Desk, side: int, path: Path, linked: bool = False) -> None:
    """Copy a spreadsheet's squads into the draft. If it is the side's `linked` roster, it is no longer read."""

    def enlist(found: tuple[list[changes.Row], list[str]]) -> None:
        rows, warnings = found
        with desk.changing() as draft:
            if linked:
                draft.remove(("side", side, "roster"))
                changes.add_squads(draft, side, rows)
            else:
                _enlist(desk, side, rows)
        told = f"{len(rows):,} squad{'s' * (len(rows) != 1)} from {path.name}"
        if warnings:
            desk.app.push(Message(desk.app, told, "\n\n".join(warnings[:20])))
        else:
            desk.app.notify(f"Added {told}.")

    if desk.armoury:
        wait_for(desk.app, "Reading the roster…", partial(changes.roster_rows, path, desk.armoury), enlist)


def _names(desk: Desk, side: int) -> list[str]:
    return [troop.squad.name for troop in desk.layout.army(side)]


def _enlist(desk: Desk, side: int, rows: Sequence[Mapping[str, object]], unlike: Sequence[str] = ()) -> None:
    """Both sides may use a name, but a battle is hard to follow if they do: none is named as one of `unlike`."""
    taken = [*unlike, *(troop.squad.name for troop in desk.layout.army(side) if troop.roster)]
    with desk.changing() as draft:
        changes.fill_sides(draft)
        desk.select(changes.add_squads(draft, side, rows, taken))
