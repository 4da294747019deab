"""Armies as rosters, and the folder in which a player's own are kept."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from game.armies.army import MOST_POINTS, Army, Row
from game.core.faults import BadInput, Warn
from game.core.folders import home
from game.core.heraldry import EMBLEMS
from game.core.keys import Value, recognise
from game.core.ruleset import Registry, Ruleset
from game.core.scenario import Squad
from game.files.catalogue import DEFAULT_RULESET, ruleset_named
from game.files.description import squad_data
from game.files.documents import read_document
from game.files.figures import join_names
from game.files.forms import LONGEST_NAME, Report, silent
from game.files.house_rules import housed, shipped_sets
from game.files.rosters.roster import army_facts, read_roster, roster_forms
from game.files.rosters.sheets import read_sheet
from game.files.sides import colour_named
from game.files.squads import Armoury
from game.files.storage.disk import is_file, locate, refusal
from game.files.storage.exports import vet_exports, write_export
from game.files.storage.output import file_stem, unused
from game.files.troops import lay_type
from game.pages.sheets import write_roster

SHEETS = (".csv", ".tsv", ".txt", ".xlsx", ".ods")

_PLACING = ("at", "facing", "arrives")  # these belong to one table and one battle


@dataclass(frozen=True)
class Kept:
    """A file of the armies folder."""

    path: Path
    army: Army | None
    armoury: Armoury | None
    fault: str = ""


def armies_folder() -> Path:
    """It may not exist yet."""
    return home() / "armies"


def kept_armies(registry: Registry) -> list[Kept]:
    """The latest first. One that cannot be read is listed with its fault."""
    dated: list[tuple[int, Path]] = []
    with suppress(OSError):
        for path in armies_folder().iterdir():
            if path.suffix.lower() in SHEETS and path.name[0] not in ".~" and is_file(path):
                dated.append((-path.stat().st_mtime_ns, path))
    kept = []
    for _, path in sorted(dated):
        try:
            kept.append(Kept(path, *read_army(path, registry)))
        except BadInput as error:
            kept.append(Kept(path, None, None, str(error)))
    return kept


def armoury_for(ruleset: Ruleset, house_rules: str = "", warn: Warn = silent) -> Armoury:
    """What an army is bought from, and at what prices, away from any scenario. Raises BadInput."""
    armoury = Armoury(ruleset, ruleset.tables())
    if house_rules:
        armoury = housed(read_document(shipped_sets().get(house_rules) or Path(house_rules)), ruleset, warn)
    return replace(armoury, rulings={**armoury.troops.rulings, **armoury.rulings})


def rules_of(path: Path, registry: Registry, ruleset: str | None = None) -> tuple[Ruleset, str]:
    """The ruleset and the house rules that a roster names, unless a ruleset is given. Raises BadInput."""
    facts = army_facts(read_sheet(path, Report()))
    name = ruleset_named(ruleset, registry).name if ruleset else facts.get("ruleset", DEFAULT_RULESET)
    written = facts.get("house_rules", "")
    if name not in registry:
        raise refusal(path, f"this army is for {name}, and those rules are not here.")
    # Only in a roster that names its ruleset is the column sure to be meant for us.
    if not written or "ruleset" not in facts:
        return registry[name], ""
    if found := recognise(written, shipped_sets()) or ((file := locate(path.parent, written)) and file.absolute()):
        return registry[name], str(found)
    raise refusal(path, f'there is no file "{written}" of house rules. Put it beside the army, or give its path.')


def read_army(path: Path, registry: Registry, ruleset: str | None = None, warn: Warn = silent) -> tuple[Army, Armoury]:
    """Any roster, as an army. It has its file's name unless it gives its own. Raises BadInput."""
    rules, house_rules = rules_of(path, registry, ruleset)
    armoury, facts = armoury_for(rules, house_rules, warn), army_facts(read_sheet(path, Report()))
    squads, rows = read_roster(path, armoury, warn), []
    for form, squad in zip(roster_forms(path, armoury, Report()), squads, strict=True):
        lay_type(form, armoury.troops)
        rows.append(_row(squad, set(filter(form.has, form.values)), armoury.troops.type_named(form.text("type"))))
    budget = facts.get("budget", "")
    army = Army(
        name=facts.get("army", path.stem.replace("-", " ").replace("_", " ").title())[:LONGEST_NAME],
        ruleset=rules.name,
        squads=tuple(rows),
        colour=colour_named(facts.get("colour", "")),
        emblem=recognise(facts.get("emblem", ""), EMBLEMS) or "",
        budget=min(int(budget[:9]), MOST_POINTS) if budget.isdecimal() else 0,
        house_rules=house_rules,
    )
    for key in ("colour", "emblem"):
        if key in facts and not getattr(army, key):
            warn(f'{path}: there is no {key} "{facts[key][:80]}", so the army has the usual one.')
    return army, armoury


def write_army(army: Army, path: Path) -> None:
    """Every row tells of the army, so that the sheet can be sorted and any squad deleted. Raises BadInput."""
    rules = Path(army.house_rules)
    facts: dict[str, Value] = {"army": army.name, "colour": army.colour, "emblem": army.emblem, "budget": army.budget}
    facts |= {"ruleset": army.ruleset}
    facts |= {"house_rules": rules.name if rules.parent == path.absolute().parent else army.house_rules}
    # The squads' columns come first, whichever row brings them.
    columns = dict.fromkeys(key for row in army.squads for key in row)
    write_roster([{**columns, **row, **{k: v for k, v in facts.items() if v}} for row in army.squads], path)


def keep(army: Army, path: Path | None = None) -> Path:
    """Save it over its earlier file; or under a new name if it has none, or that was changed by other hands.

    Raises BadInput.
    """
    try:
        vet_exports([path] if path else [], overwrite=False)
    except BadInput:
        path = None
    path = path or unused(armies_folder() / f"{file_stem(army.name, 'army')}.csv")
    write_export(path, False, lambda place: write_army(army, place))
    return path


def disband(path: Path) -> Path:
    """Move a kept army out of the list, to where it can be had back. Raises BadInput."""
    place = unused(armies_folder() / "disbanded" / path.name)
    try:
        place.parent.mkdir(parents=True, exist_ok=True)
        return path.rename(place)
    except OSError as error:
        raise refusal(path, f"it cannot be moved: {error.strerror}.") from None


def _row(squad: Squad, given: set[str], type_: str | None) -> Row:
    own = {key: value for key, value in squad_data(squad).items() if key in given and key not in _PLACING}
    own |= {"names": join_names(own["names"])} if "names" in own else {}
    return {"name": squad.name, **({"type": type_} if type_ else {}), "count": squad.count, **own}
