"""`map new`, for the command and the API alike."""

from functools import partial
from pathlib import Path
from typing import Any

from game.core.faults import BadInput
from game.core.keys import recognise, suggest
from game.files.documents import Document
from game.files.forms import Form, Report
from game.files.storage.disk import refusal
from game.files.storage.exports import vet_exports, write_export
from game.terrain_box.countries import COUNTRIES, battlefield, country_of
from game.terrain_box.keeping import save_landscape
from game.terrain_box.landscape import USUAL_TABLE, table_size


def new_map(out: Path, seed: int, country: str | None, table: object, overwrite: bool) -> dict[str, Any]:
    """Lay a battlefield and write it. Raises BadInput."""
    known = country_of(seed) if country is None else recognise(country, COUNTRIES)
    if known is None:
        raise BadInput(f'There is no kind of country "{(country or "")[:40]}". {suggest(country or "", COUNTRIES)}')
    size = USUAL_TABLE if table is None else read_table(table)
    if out.suffix.lower() != ".tmx":
        raise refusal(out, "the map is a Tiled file. Give it a name that ends in .tmx.")
    vet_exports([out], overwrite)
    land = battlefield(known, seed, *size)
    write_export(out, overwrite, partial(save_landscape, land))
    zones = {zone.name: [list(point) for point in zone.points] for zone in land.of("zone")}
    return {"out": str(out), "seed": seed, "country": known, "table": list(size), "zones": zones}


def read_table(typed: object) -> tuple[int, int]:
    """A size as a scenario would read it, such as `72x48`. Raises BadInput."""
    inches = Form(Report(), Document({})).fill({"table": typed}, None).numbers("table", "[72, 48]")
    if inches is None:
        raise BadInput(f"A table cannot be {typed!r:.80}. Give its width and height in inches, such as 72x48.")
    return table_size(*inches)
