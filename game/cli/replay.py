"""`inchfield replay`: narrate, show, check or export a record."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from game.cli.options import Json
from game.cli.terminal import complain, say, say_json
from game.core.faults import BadInput


def command(
    path: Annotated[Path, typer.Argument(metavar="RECORD", help="A .battle file.")],
    rolls: Annotated[bool, typer.Option("--rolls", help="Tell every roll, in place of each turn's summary.")] = False,
    turn: Annotated[
        int | None, typer.Option(metavar="N", help="Tell this turn alone, or open the window at it.")
    ] = None,
    verify: Annotated[bool, typer.Option("--verify", help="Fight it again, and name the first difference.")] = False,
    as_json: Json = False,
) -> None:
    """Tell a recorded battle, or show, check or export it."""
    from game.record import narration, verifying
    from game.record.reading import read_record
    from game.rules import RULESETS

    record = read_record(path)
    if notice := record.notice():
        complain(notice)
    if turn is not None and turn not in record.turns:
        raise BadInput(f"--turn {turn}: this record has turns 0 to {record.turns[-1]}.")
    turns = None if turn is None else [turn]
    verdict = verifying.verify(record, RULESETS) if verify else None
    if as_json:
        data: dict[str, Any] = narration.replay_data(record, turns)
        if verdict:
            data |= {"verified": not verdict.difference, "difference": asdict(verdict)["difference"]}
        say_json(data)
    elif not verdict:
        for line in narration.narrate(record, rolls, turns):
            say(line)
    if verdict:
        (complain if as_json else say)(verdict.text)
        if verdict.difference:
            raise typer.Exit(1)
