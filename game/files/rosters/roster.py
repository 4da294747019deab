"""A roster: a spreadsheet with a squad a row, and a squad's keys as its columns."""

import re
from pathlib import Path

from game.core.checking.limits import MAX_FIGURES
from game.core.faults import BadInput, Fault, Warn
from game.core.keys import is_flag, nearest, plain, recognise
from game.core.scenario import Squad
from game.files.documents import Document
from game.files.figures import join_names, read_wounds, split_names
from game.files.forms import LONGEST_NAME, Form, Report, silent
from game.files.rosters.sheets import Row, Sheet, read_sheet
from game.files.squads import Armoury, check_figures, check_names, read_squad
from game.files.storage.disk import refusal
from game.files.versions import check_format

# Above this likeness a heading is a slip. Below it are `cost` and `comment`, each rather like `count`.
_SLIP = 0.75
# Format 1 ignored these headings and their like, so a sheet may well have them for some other purpose.
_SHARED_WORDS = ("names", "leader", "wounds", "plan", "post", "until")
_DASHES = ("-", "–", "—")
_MARKED_AS_TEXT = re.compile(r"^'(?=\s*[-=+@＝＋－＠])")


def read_roster(path: Path, armoury: Armoury, warn: Warn = silent) -> list[Squad]:
    """A roster's squads. Raises BadInput with all its faults."""
    report = Report(warn)
    squads: list[tuple[Form, Squad]] = []
    with report.catching():
        squads = [(form, read_squad(form, armoury, None)) for form in roster_forms(path, armoury, report)]
    check_names(squads)
    check_figures(squads)
    report.close()
    return [squad for _, squad in squads]


def roster_forms(path: Path, armoury: Armoury, report: Report, raw: bytes | None = None) -> list[Form]:
    """A form for each row, not yet judged. Raises BadInput if the file holds no rows that can be read."""
    faults = len(report.faults)
    sheet = read_sheet(path, report, raw)
    document = Document({}, str(path))
    _check_version(sheet, document, report)
    columns = _columns(sheet, armoury, path, report)
    forms = [form for row in sheet.rows if (form := _form(row, columns, document, report))]
    _sort_out_leaders(forms, armoury)
    _sort_out_wounds(forms, armoury)
    if not forms:
        mend = "Give each squad a row below the headings."
        raise BadInput() if len(report.faults) > faults else refusal(path, f"there are no squads. {mend}")
    return forms


def _check_version(sheet: Sheet, document: Document, report: Report) -> None:
    for row in sheet.rows:
        for heading, cell in row.cells.items():
            if plain(heading) == "format" and cell.isdecimal():
                check_format(Form(report, document, label=f"row {row.number}").fill({"format": cell}, None))


def _holds_numbers(sheet: Sheet, heading: str) -> bool:
    return all(row.cells.get(heading, "0").isdecimal() for row in sheet.rows)


def _columns(sheet: Sheet, armoury: Armoury, path: Path, report: Report) -> dict[str, str]:
    """The key that each heading names."""
    columns: dict[str, str] = {}
    place = f"row {sheet.header}"
    own = [name for name in armoury.names if name not in _SHARED_WORDS or _is_a_choice(name, armoury)]
    for heading in sheet.headings:
        name = recognise(heading, (*armoury.names, "x", "y", "leader"))
        if name in columns.values():
            report.add(Fault(f'two columns are headed "{name}". Keep one.', place, str(path)))
        elif name:
            columns[heading] = name
        elif plain(heading) == "format" and _holds_numbers(sheet, heading):
            continue
        elif close := nearest(heading, own, _SLIP):
            mend = f'Did you mean "{close}"? If not, give the column a name less like it.'
            report.add(Fault(f'there is no key "{heading[:80]}". {mend}', place, str(path)))
        else:
            may_count = recognise("count", sheet.headings) is None and _holds_numbers(sheet, heading)
            mend = ' Each squad is one figure. If this says how many, head it "count".' * may_count
            if close := nearest(heading, armoury.names, _SLIP):
                mend = f' If you meant "{close}", head it so.'
            report.warn(f'{path}: the column "{heading[:80]}" is no key of a squad, and is ignored.{mend}')
    return columns


def _form(row: Row, columns: dict[str, str], document: Document, report: Report) -> Form | None:
    cells = {columns[heading]: cell for heading, cell in row.cells.items() if heading in columns}
    if not cells:
        return None
    label = f"row {row.number} ({cells['name'][:LONGEST_NAME]})" if "name" in cells else f"row {row.number}"
    form = Form(report, document, label=label)
    if list(cells) == ["name"] and len(columns) > 1:
        report.warn(
            f"{document.file}, {label}: this has only a name, and is taken as one figure. Remove it if it is a heading."
        )
    for name, cell in list(cells.items()):
        if name in ("name", "names", "joins"):
            cells[name] = _MARKED_AS_TEXT.sub("", cell)
            if name == "name" or cell not in _DASHES:
                continue
        if cell in _DASHES and name != "count":
            del cells[name]
        elif name != "at" and re.fullmatch(r"-?\d+,\d{1,2}", cell):
            cells[name] = cell.replace(",", ".")
        elif name != "at" and re.fullmatch(r"[1-9]\d{0,2}[.,]\d00" if "." in cell else r"\d+,\d{3}", cell):
            form.fault(name, f'{name} is "{cells.pop(name)}", which may be thousands or decimals. Write it plainly.')
        elif cell.startswith("="):
            form.fault(name, f"{name} is the formula {cells.pop(name)}, with no value. Type the value in its place.")
    _join_position(cells, form)
    return form.fill(cells, None)


def _join_position(cells: dict[str, str], form: Form) -> None:
    """Columns `x` and `y` stand for `at`."""
    position = [cells.pop(axis) for axis in ("x", "y") if axis in cells]
    if len(position) == 1 or (position and "at" in cells):
        form.fault("at", "give the squad's place as both x and y, or as at alone.")
    elif position:
        cells["at"] = " ".join(position)


def _is_a_choice(name: str, armoury: Armoury) -> bool:
    return any(key.name == name and key.choices for key in armoury.keys)


def _sort_out_leaders(forms: list[Form], armoury: Armoury) -> None:
    """A name under `leader` is that of the squad's first figure, and makes no leader of him."""
    for form in forms if not _is_a_choice("leader", armoury) else ():
        cell = form.values.get("leader", "")
        if is_flag(cell) and "leader" in armoury.names:
            continue
        form.values.pop("leader", None)
        if any(map(str.isalpha, cell)) and not is_flag(cell):
            others = [name for name in split_names(form.values.get("names", "")) if name != cell]
            form.values["names"] = join_names([cell[:LONGEST_NAME], *others])
        elif cell:
            form.report.warn(f'{form.document.file}, {form.label}: the leader "{cell[:80]}" is ignored.')


def _sort_out_wounds(forms: list[Form], armoury: Armoury) -> None:
    """A column of wounds that nobody could live with says how many he can take, as other games' lists do."""
    for form in (form for form in forms if form.has("wounds")):
        try:
            keys = {key.name: key.read(form.values[key.name]) for key in armoury.keys if form.has(key.name)}
            profile = armoury.ruleset.muster(keys, armoury.tables)
        except (ValueError, BadInput):
            continue
        try:
            read_wounds(form.values["wounds"], MAX_FIGURES if ";" in form.values["wounds"] else 1, profile)
        except ValueError as error:
            form.report.warn(f'{form.document.file}, {form.label}: the whole column "wounds" is ignored, for {error}')
            for each in forms:
                each.values.pop("wounds", None)
            return
