"""A roster: a spreadsheet with a squad a row, and a squad's keys as its columns."""

import re
from pathlib import Path

from game.core.checking.limits import MAX_FIGURES
from game.core.faults import BadInput, Fault, Warn
from game.core.keys import is_flag, nearest, plain, recognise, suggest
from game.core.scenario import Squad
from game.files.documents import Document
from game.files.figures import join_names, read_wounds, split_names
from game.files.forms import LONGEST_NAME, Form, Report, silent
from game.files.rosters.headings import ARMY, borrowed
from game.files.rosters.sheets import ERROR, Row, Sheet, read_sheet
from game.files.squads import Armoury, check_figures, check_names, read_squad, too_many_squads
from game.files.storage.disk import refusal
from game.files.troops import LISTS, lay_type
from game.files.versions import check_format

# Format 1 ignored these headings and their like, so a sheet may well have them for some other purpose.
_SHARED_WORDS = ("names", "leader", "wounds", "plan", "post", "until")
_DASHES = ("-", "–", "—")
_NO_VALUE = re.compile(r'[-–—]+|[(\[]?(?:"|in|inches|°|deg|degrees|pts)[)\]]?')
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
    if (own := army_facts(sheet).get("ruleset", armoury.ruleset.name)) != armoury.ruleset.name:
        raise refusal(path, f"this army is for {own}, not {armoury.ruleset.name}. Field it under its own rules.")
    columns = _columns(sheet, armoury, path, report)
    rows = _without_total(sheet.rows, columns, armoury, path, report)
    forms = [form for row in rows if (form := _form(row, columns, document, report))]
    if why := too_many_squads(len(forms), armoury.ruleset):
        raise refusal(path, why)
    _sort_out_leaders(forms, armoury)
    _sort_out_wounds(forms, armoury)
    if not forms:
        mend = "Give each squad a row below the headings."
        raise BadInput() if len(report.faults) > faults else refusal(path, f"there are no squads. {mend}")
    return forms


def army_facts(sheet: Sheet) -> dict[str, str]:
    """The first cell of each column that tells of the whole army. A ruleset is given only if it is one of ours."""
    facts: dict[str, str] = {}
    for name in ARMY if recognise("army", sheet.headings) else ():
        heading = recognise(name, sheet.headings) or ""
        if cell := next((row.cells[heading] for row in sheet.rows if heading in row.cells), None):
            facts[name] = _MARKED_AS_TEXT.sub("", cell)
    ruleset = recognise(facts.pop("ruleset", ""), (path.stem for path in LISTS.glob("*.toml")))
    return facts | ({"ruleset": ruleset} if ruleset else {})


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
    place, others = f"row {sheet.header}", []
    for heading in sheet.headings:
        name = recognise(heading, (*armoury.names, "x", "y", "leader"))
        if name in columns.values():
            report.add(Fault(f'two columns are headed "{name}". Keep one.', place, str(path)))
        elif name and (name != "type" or _is_legible(sheet, heading, name, armoury, path, report)):
            columns[heading] = name
        elif not name and not (plain(heading) == "format" and _holds_numbers(sheet, heading)):
            others.append(heading)
    own = [name for name in armoury.names if name not in (*_SHARED_WORDS, "type") or _is_a_choice(name, armoury)]
    for heading in others:
        if recognise(heading, ARMY) and recognise("army", others):
            continue
        name = borrowed(heading, ["type", *(key.name for key in armoury.keys if key.choices and not key.span)])
        if name and name not in columns.values():
            columns |= {heading: name} if _is_legible(sheet, heading, name, armoury, path, report) else {}
        elif (close := nearest(heading, own)) and close not in columns.values():
            mend = f'Did you mean "{close}"? If not, give the column a name less like it.'
            report.add(Fault(f'there is no key "{heading[:80]}". {mend}', place, str(path)))
        else:
            may_count = "count" not in columns.values() and _holds_numbers(sheet, heading)
            mend = ' Each squad is one figure. If this says how many, head it "count".' * may_count
            if (close := nearest(heading, armoury.names)) and close not in columns.values():
                mend = f' If you meant "{close}", head it so.'
            report.warn(f'{path}: the column "{heading[:80]}" is no key of a squad, and is ignored.{mend}')
    return columns


def _is_legible(sheet: Sheet, heading: str, name: str, armoury: Armoury, path: Path, report: Report) -> bool:
    """Whether a column that may be there for some other purpose holds a key's choices. If not, it warns.

    A slip among sound cells is left for the key to refuse.
    """
    troops, key = armoury.troops, next((key for key in armoury.keys if key.name == name), None)
    choices = key.choices if key else tuple(troops.types)
    cells = {cell: row.number for row in sheet.rows if (cell := row.cells.get(heading, "-")) not in _DASHES}
    strange = [
        cell
        for cell in cells
        if not (recognise(str(troops.usual_word(cell, key)), choices) if key else troops.type_named(cell))
        and plain(cell) not in armoury.doubtful
    ]
    if not strange or (len(strange) < len(cells) and all(nearest(cell, choices) for cell in strange)):
        return True
    why = f'"{strange[0][:80]}" is no {name} here. {suggest(strange[0], choices) if choices else ""}'
    report.warn(f'{path}, row {cells[strange[0]]}: the whole column "{heading[:80]}" is ignored, for {why}'.rstrip())
    return False


def _without_total(rows: list[Row], columns: dict[str, str], armoury: Armoury, path: Path, report: Report) -> list[Row]:
    """A last row that arms nobody, and whose count is the sum of the others, is a total in any language."""
    heading, arms = recognise("count", columns), {"type", *(key.name for key in armoury.keys)}
    counts = [int(cell) if (cell := row.cells.get(heading or "", "")[:9]).isdecimal() else 1 for row in rows]
    if len(rows) < 3 or counts[-1] != sum(counts[:-1]):
        return rows
    if any(columns.get(heading) in arms and cell not in _DASHES for heading, cell in rows[-1].cells.items()):
        return rows
    why = "its count is the sum of the others, so it is taken for a total and ignored"
    report.warn(f"{path}, row {rows[-1].number}: {why}. If it is a squad, give it a weapon or move it up.")
    return rows[:-1]


def _form(row: Row, columns: dict[str, str], document: Document, report: Report) -> Form | None:
    cells = {columns[heading]: cell for heading, cell in row.cells.items() if heading in columns}
    # A row of units, or a rule drawn with dashes, has no name and says nothing.
    if "name" not in cells and all(_NO_VALUE.fullmatch(cell) for cell in cells.values()):
        return None
    label = f"row {row.number} ({cells['name'][:LONGEST_NAME]})" if "name" in cells else f"row {row.number}"
    form = Form(report, document, label=label)
    if list(cells) == ["name"] and len(columns) > 1:
        report.warn(
            f"{document.file}, {label}: this has only a name, and is taken as one figure. Remove it if it is a heading."
        )
    for name, cell in list(cells.items()):
        if ERROR.fullmatch(cell):
            form.fault(name, f"its {name} is the error {cell}. Mend the formula, or type the value in its place.")
            cells[name] = f"Row {row.number}" if name == "name" else "0" if name in ("x", "y") else ""
            continue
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
        typed = Form(Report(), form.document).fill(form.values, None)
        lay_type(typed, armoury.troops)
        try:
            given = [(key, typed.values[key.name]) for key in armoury.keys if typed.has(key.name)]
            profile = armoury.muster({key.name: key.read(armoury.troops.usual_word(v, key)) for key, v in given})
        except (ValueError, BadInput):
            continue
        try:
            read_wounds(form.values["wounds"], MAX_FIGURES if ";" in form.values["wounds"] else 1, profile)
        except ValueError as error:
            form.report.warn(f'{form.document.file}, {form.label}: the whole column "wounds" is ignored, for {error}')
            for each in forms:
                each.values.pop("wounds", None)
            return
