"""The right column: the selected piece, the table itself, and laying a whole battlefield."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from game.core.keys import Key
from game.core.seeds import chosen_seed
from game.files.tiled.model import PICTURE_SUFFIXES
from game.terrain_box.countries import COUNTRIES, battlefield
from game.terrain_box.features import Feature
from game.terrain_box.keeping import keep_picture
from game.terrain_box.kinds import KINDS
from game.terrain_box.landscape import CLOTHS, Landscape, bare_table, pictured, resized
from game.terrain_box.new_map import read_table
from game.terrain_box.villages import houses
from game.ui.editor.changes import unused
from game.ui.editor.fields import Column, a_name
from game.ui.editor.terrain.state import BoxState
from game.ui.kit import theme
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.inputs import Action
from game.ui.kit.waiting import wait_for
from game.ui.menus.choices import read_seed

_CLOTH = Key("cloth", "grass", "The open ground, and the trees and rocks that go with it.", tuple(CLOTHS))
_GROWTH = 1.2


def draw_page(column: Column, state: BoxState) -> None:
    _countries(column, state)
    _table(column, state)
    if piece := state.feature:
        _piece(column, state, piece)


def lay_country(state: BoxState, country: str, seed: int | None = None) -> None:
    """In place of all that is on the table."""
    job = partial(battlefield, country, chosen_seed(seed), state.land.width, state.land.height)

    def laid(land: Landscape) -> None:
        state.tool, state.country = "", country
        state.become(land)

    wait_for(state.app, "Laying the table…", job, laid)


def _countries(column: Column, state: BoxState) -> None:
    column.heading("Lay a battlefield")
    tip = "Clears the table and lays a new one. Click again for another."
    buttons = [(country.capitalize(), partial(lay_country, state, country), tip) for country in COUNTRIES]
    for start in range(0, len(buttons), 3):
        column.buttons(*buttons[start : start + 3])
    if state.country:
        tip = f"The same seed and size lay the same {state.country} again, here or with `map new`."
        column.text(
            "seed", str(state.land.seed), lambda typed: lay_country(state, state.country, read_seed(typed)), tip
        )


def _table(column: Column, state: BoxState) -> None:
    land = state.land
    column.heading("The table")
    if not (land.foreign and land.foreign.tiled):
        size, tip = f"{land.width} x {land.height}", "Its width and height, in inches. The pieces spread to suit."
        column.text("size", size, lambda typed: state.become(resized(land, *read_table(typed))), tip)
    if land.cloth and not land.picture:
        column.key(_CLOTH, land.cloth, lambda cloth: state.become(replace(state.land, cloth=str(cloth))))
    tip = "A photograph of a real table, or any picture, as the ground. The pieces then mark what it shows."
    column.link("picture", Path(land.picture).name, partial(_browse, state), tip, "none")
    clear = ("Clear the table", partial(state.become, bare_table(land.width, land.height)), "")
    paint = ("Drop the picture", partial(state.become, replace(land, picture="")), "The pieces are painted instead.")
    column.buttons(clear, *[paint] * bool(land.picture))


def _browse(state: BoxState) -> None:
    def choose(path: Path) -> None:
        job = partial(keep_picture, path, state.path.parent)
        wait_for(state.app, "Copying the picture…", job, lambda kept: state.become(pictured(state.land, *kept)))

    state.app.push(FileDialog(state.app, "Choose a picture of the table", Path.home(), PICTURE_SUFFIXES, choose))


def _piece(column: Column, state: BoxState, piece: Feature) -> None:
    column.heading(piece.kind.capitalize(), theme.GOLD)
    size = f'{piece.size[0]:g}" wide. ' if piece.form == "line" else '{:g}" by {:g}". '.format(*piece.size)
    column.note(size * (piece.form == "line" or not piece.drawn) + KINDS[piece.kind].about)
    others = [zone.name for zone in state.land.of("zone") if zone is not piece]
    if piece.kind == "zone":
        column.text("name", piece.name, lambda typed: state.swap(replace(piece, name=a_name(typed, others))))
    twin = replace(piece.moved(2, 2), name=piece.name and unused(piece.name, [piece.name, *others]))
    step, (less, more) = max(piece.step, 15), ("Narrower", "Broader") if piece.form == "line" else ("Smaller", "Larger")

    def swap(other: Feature) -> Action:
        return partial(state.swap, other)

    rows: list[list[tuple[str, Action, str]]] = [
        [("Turn left", swap(piece.turned(-step)), "Q"), ("Turn right", swap(piece.turned(step)), "E")],
        [(less, swap(piece.scaled(1 / _GROWTH)), "["), (more, swap(piece.scaled(_GROWTH)), "]")],
        [("Copy", partial(state.add, twin), "Ctrl+D"), ("Remove", state.swap, "Delete")],
    ]
    for row in rows:
        column.buttons(*row)
        for _, action, key in row:
            column.canvas.key(key.lower(), action)
    if not piece.drawn and piece.form in ("patch", "plot") and piece.kind not in ("bridge", "ford"):
        another = ("Another shape", swap(replace(piece, seed=abs(piece.seed) + 1)), "")
        part = ("Break it up", lambda: state.swap(*houses(piece, state.land)), "Each house can then be moved.")
        column.buttons(another, *[part] * (piece.kind == "village"))
