"""`inchfield replay`: narrate, show, check or export a record."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.options import Json, Overwrite, file_option
from game.cli.terminal import complain, say, say_json
from game.core.faults import BadInput
from game.core.folders import user_path

if TYPE_CHECKING:
    from game.record.record import Record


def command(
    path: Annotated[Path, typer.Argument(metavar="RECORD", help="A .battle file.")],
    rolls: Annotated[bool, typer.Option("--rolls", help="Tell every roll, in place of each turn's summary.")] = False,
    turn: Annotated[int | None, typer.Option(metavar="N", help="Tell this turn alone, or open at it.")] = None,
    window: Annotated[bool, typer.Option("--window", help="Watch it in the window.")] = False,
    verify: Annotated[bool, typer.Option("--verify", help="Fight it again, and name the first difference.")] = False,
    gif: Annotated[Path | None, file_option(help="Write an animation.")] = None,
    html: Annotated[Path | None, file_option(help="Write a battle report in one page.")] = None,
    csv: Annotated[Path | None, file_option(help="Write a row for each event.")] = None,
    survivors: Annotated[Path | None, file_option(help="Write those who lived as a roster.")] = None,
    side: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose survivors; the first side's by default.")
    ] = None,
    seen_by: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="Under fog, the battle as that side saw it.")
    ] = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Tell a recorded battle, or show, check or export it."""
    from game.record import narration, verifying
    from game.record.reading import read_record
    from game.record.witness import as_seen_by, side_named
    from game.rules import RULESETS

    if side is not None and not survivors:
        raise BadInput("--side says whose survivors to write. Add --survivors FILE.csv.")
    record = read_record(user_path(path))
    if notice := record.notice():
        complain(notice)
    if turn is not None and turn not in record.turns:
        raise BadInput(f"--turn {turn}: this record has turns 0 to {record.turns[-1]}.")
    turns = None if turn is None else [turn]
    whole, witness = record, None if seen_by is None else side_named(record, seen_by)
    record = as_seen_by(whole, witness)
    _export(record, gif, html, csv, survivors, side, overwrite)
    verdict = verifying.verify(whole, RULESETS) if verify else None
    if as_json:
        say_json(narration.replay_data(record, turns) | (verdict.data() if verdict else {}))
    elif rolls or not (verify or window or gif or html or csv or survivors):
        for line in narration.narrate(record, rolls, turns):
            say(line)
    if verdict:
        (complain if as_json else say)(verdict.text)
    if window:
        _watch(whole, turn, witness)
    if verdict and verdict.difference:
        raise typer.Exit(1)


def _export(
    record: "Record",
    gif: Path | None,
    html: Path | None,
    csv: Path | None,
    survivors: Path | None,
    side: str | None,
    overwrite: bool,
) -> None:
    from game.files.storage.exports import vet_exports, write_export
    from game.record.exports.inputs import record_files
    from game.record.exports.spreadsheet import write_events

    paths = [path for path in (gif, html, csv, survivors) if path]
    vet_exports(paths, overwrite, record_files(record))
    if survivors:
        from game.pages.sheets import write_roster
        from game.record.exports.survivors import roster_of
        from game.rules import RULESETS

        rows = roster_of(record, RULESETS, side)
        write_export(survivors, overwrite, lambda path: write_roster(rows, path))
    if gif:
        from game.record.exports.animation import write_animation

        write_export(gif, overwrite, lambda path: list(write_animation(record, path)))
    if html:
        from game.record.exports.report import write_report

        write_export(html, overwrite, lambda path: list(write_report(record, path)))
    if csv:
        write_export(csv, overwrite, lambda path: write_events(record, path))
    if paths:
        complain(f"Wrote {', '.join(map(str, paths))}")


def _watch(record: "Record", turn: int | None, side: int | None) -> None:
    from game.cli.play import check_pygame

    check_pygame()
    from game.rules import RULESETS
    from game.ui.replay.viewer import ReplayScreen
    from game.ui.window import run

    run(RULESETS, lambda app: app.push(ReplayScreen(app, record, turn, side=side)))
