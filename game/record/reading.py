"""Reading a `.battle` file, and refusing one that is damaged, foreign or too new."""

import codecs
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from game.core.checking.limits import MAX_FILE_BYTES, MAX_RECORD_BYTES
from game.core.faults import BadInput, Fault
from game.files.storage.disk import is_file
from game.record.checks import check_entry, check_opening, check_scenario
from game.record.decoding import decode, parsed
from game.record.format import SUFFIX, Entry, Opening, current_format, encode, upgrade
from game.record.own_maps import found_map
from game.record.record import Record, Source, damaged
from game.record.stored_scenario import stored_scenario

LONGEST_OPENING = 2 * MAX_FILE_BYTES
_LONGEST_STEP = MAX_FILE_BYTES // 4  # and more for each figure
_MAKES_ONE = "`inchfield fight SCENARIO --record FILE` makes one."
_FOREIGN = f"this is not an Inchfield record. {_MAKES_ONE}"


def read_record(path: Path | str) -> Record:
    """The record in a file, which is never changed. A torn last line is dropped, and `Record.notice` says so.

    Raises BadInput for anything else that is wrong.
    """
    path = Path(path)
    try:
        if not path.is_file():
            raise BadInput("this is not a file. Name a record." if path.exists() else _missing(path))
        if path.stat().st_size > MAX_RECORD_BYTES:
            raise BadInput(f"this is larger than a record may be ({MAX_RECORD_BYTES // 2**30} GB).")
        with path.open("rb") as file:
            return _read(file, path)
    except OSError as error:
        raise BadInput(Fault(f"it cannot be read: {error.strerror}.", file=str(path))) from None
    except BadInput as error:
        raise BadInput(*(fault.within(file=str(path)) for fault in error.faults)) from None


def _missing(path: Path) -> str:
    meant = Path(f"{path}{SUFFIX}")
    mend = f'Did you mean "{meant}"?' if is_file(meant) else f"Name a record: {_MAKES_ONE}"
    return f"there is no such file. {mend}"


def _read(file: BinaryIO, path: Path) -> Record:
    first = _first_line(file)
    written_in = _format_of(first)
    record = _open(first, written_in, path.parent)
    torn, whole = 0, file.tell()
    for number, line in _later_lines(file, _LONGEST_STEP + 4096 * record.scenario.figures):
        try:
            _take(record, _upgraded(line, written_in))
            whole = file.tell()
        except BadInput as error:
            if parsed(line) is not None or file.read(4096).strip():
                raise BadInput(damaged(error, number, record.table.turn)) from None
            torn = file.tell() - whole
            break
    record.source = Source(path, file.tell(), torn, written_in < current_format())
    return record


def _first_line(file: BinaryIO) -> bytes:
    start = file.readline(4096).removeprefix(codecs.BOM_UTF8)
    if not start:
        raise BadInput("this file is empty, so it holds no battle.")
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise BadInput("this file is in UTF-16. If it is a record, save it again as UTF-8.")
    if not start.lstrip().startswith(b"{"):
        raise BadInput(_FOREIGN)
    return start if start.endswith(b"\n") else start + file.readline(LONGEST_OPENING)


def _later_lines(file: BinaryIO, longest: int) -> Iterator[tuple[int, bytes]]:
    for number, line in enumerate(iter(lambda: file.readline(longest), b""), 2):
        if len(line) == longest:
            raise BadInput(Fault("the record is damaged: this line is longer than any step can be.", f"line {number}"))
        if line.strip():
            yield number, line


def _format_of(line: bytes) -> int:
    head = parsed(line)
    if head is None and b'"inchfield"' in line[:64]:
        raise BadInput(Fault("the record's opening is cut short or damaged, so there is no battle to open.", "line 1"))
    if isinstance(head, dict) and head.get("inchfield") == "campaign":
        raise BadInput("this is a campaign, not a battle. Its battles are records in the folder beside it.")
    if not isinstance(head, dict) or head.get("inchfield") != "record":
        raise BadInput(_FOREIGN)
    written_in = head.get("format")
    if type(written_in) is not int or written_in < 1:
        raise BadInput(Fault("the record is damaged: it does not say which format it is in.", "line 1"))
    if written_in > current_format():
        raise BadInput(
            f"this record is in format {written_in}, which is newer than this Inchfield knows "
            f"(format {current_format()}). Upgrade Inchfield to open it."
        )
    return written_in


def _upgraded(line: bytes, written_in: int) -> bytes:
    if written_in == current_format():
        return line if line.endswith(b"\n") else line + b"\n"
    try:
        return encode(upgrade(json.loads(line), written_in))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise BadInput(f"it is not a line of format {written_in}") from None


def _open(line: bytes, written_in: int, folder: Path) -> Record:
    try:
        line = _upgraded(line, written_in)
        opening = decode(line, Opening)
        check_opening(opening)
        scenario = stored_scenario(opening.scenario)
        check_scenario(scenario)
    except BadInput as error:
        raise BadInput(Fault(f"the record is damaged: {error}. Use another copy of it.", "line 1")) from None
    return Record(opening, line, replace(scenario, map=found_map(scenario, folder)))


def _take(record: Record, line: bytes) -> None:
    if record.result:
        raise BadInput("it comes after the end of the battle")
    entry = decode(line, Entry)
    check_entry(entry, record.table, record.seen)
    record.add(entry, line)
