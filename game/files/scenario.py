"""The one validator of scenarios, for files, the editor and the command line."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from game.core.checking.limits import MAX_TABLE_INCHES, MAX_TURNS
from game.core.checking.read_only import read_only
from game.core.faults import BadInput, Fault, Warn
from game.core.keys import Key, Value, plain, recognise, suggest
from game.core.ruleset import Registry, Ruleset
from game.core.scenario import Scenario
from game.core.shipped import HOUSE_RULES
from game.files.battlefield import Battlefield, read_battlefield
from game.files.catalogue import DEFAULT_RULESET, find_scenario
from game.files.documents import Document, read_document
from game.files.forms import Form, Report, silent
from game.files.house_rules import HouseRules
from game.files.kinds import scenario_document
from game.files.named_files import named_file
from game.files.settings import Settings
from game.files.sides import ReadSide, Setup, read_sides
from game.files.squads import Armoury
from game.files.storage.sources import FrozenSources, Sources, briefest
from game.files.versions import check_format

_SINGLE_KEYS = (
    *("title", "briefing", "lesson", "ruleset", "house_rules"),
    *("map", "hide", "table", "visibility", "turn_limit", "limit_winner"),
)
TOP_KEYS = ("format", *_SINGLE_KEYS, "rulings", "terrain", "zones", "side")
_HINTS = {"squad": "Head each squad [[side.squad]].", "objective": "Head each objective [[side.objective]]."}


@dataclass(frozen=True)
class Review:
    """As much of a scenario as could be read."""

    armoury: Armoury
    field: Battlefield
    armies: list[ReadSide]
    scenario: Scenario | None
    """None without a table and two sides. It is fit to play only if no fault was noted."""


@dataclass(frozen=True)
class ScenarioFile:
    """A scenario's file and those that it names, as they were when first read. Any settings can be laid over it."""

    name: str
    """As it was typed."""
    path: Path
    document: Document
    snapshot: FrozenSources

    @classmethod
    def read(cls, name_or_path: str | Path, warn: Warn = silent) -> "ScenarioFile":
        """Raises BadInput if there is no such scenario, or it is not TOML."""
        path, snapshot = find_scenario(name_or_path, warn), FrozenSources()
        return cls(str(name_or_path), path.absolute(), scenario_document(path, snapshot.content), snapshot)

    def load(self, registry: Registry, settings: Sequence[str] = (), warn: Warn = silent) -> Scenario:
        """Raises BadInput with every fault in it and in the files that it names."""
        folder = briefest(Path(self.document.file), self.path).parent
        return validate(self.document, folder, registry, settings, warn, self.snapshot)

    def copy(self) -> "ScenarioFile":
        """One that can read the files of further settings, and leave this as it is."""
        return replace(self, snapshot=self.snapshot.copy())

    def argument(self) -> str | None:
        """What gives a command this very scenario, from the present folder. None if its files have changed."""
        if not self.snapshot.is_current():
            return None
        with suppress(BadInput):
            if find_scenario(self.name).absolute() == self.path:
                return self.name
        return str(self.path)


def load_scenario(
    name_or_path: str | Path, registry: Registry, settings: Sequence[str] = (), warn: Warn = silent
) -> Scenario:
    """A scenario by its name or its path, with each `KEY=VALUE` of `settings` laid over it.

    Raises BadInput with every fault in it and in the files that it names.
    """
    return ScenarioFile.read(name_or_path, warn).load(registry, settings, warn)


def validate(
    document: Document,
    folder: Path,
    registry: Registry,
    settings: Sequence[str] = (),
    warn: Warn = silent,
    sources: Sources | None = None,
) -> Scenario:
    """As `load_scenario`, for data that need not be saved. The files that it names are sought from `folder`.

    Pass `Document(data)`, or `parse_document(text)` to have line numbers. The data is not changed.
    """
    report = Report(warn)
    scenario = review(document, folder, registry, report, sources or Sources(), settings).scenario
    report.close()
    assert scenario is not None
    return scenario


def review(
    document: Document, folder: Path, registry: Registry, report: Report, sources: Sources, settings: Sequence[str] = ()
) -> Review:
    """Note every fault in the report, and give what could be read. Raises BadInput only if nothing could."""
    top = _top(document, report)
    overrides = Settings(settings, report, document.file)
    overrides.lay_over(top, [""], _SINGLE_KEYS)
    title = top.name("title") or Path(document.file).stem or "Untitled"
    briefing, lesson = top.text("briefing"), bool(top.read(Key("lesson", False)))
    turn_limit = top.whole("turn_limit", 1, MAX_TURNS) or Scenario.turn_limit
    visibility = top.number("visibility", 1, 2 * MAX_TABLE_INCHES)
    field = read_battlefield(top, folder, overrides, sources)
    ruleset = _ruleset(top, registry)
    armoury = _army_list(top, ruleset, folder, overrides, sources)
    rulings = _rulings(top, armoury, overrides)
    armoury = replace(armoury, rulings=rulings)
    armies = read_sides(top, Setup(armoury, field.terrain, turn_limit, folder, overrides, sources))
    limit_winner = _limit_winner(top, armies)
    overrides.close()
    if field.terrain is None or len(armies) != 2:
        return Review(armoury, field, armies, None)
    scenario = Scenario(
        title=title,
        ruleset=ruleset.name,
        terrain=field.terrain,
        sides=(armies[0].side, armies[1].side),
        tables=read_only(armoury.tables),
        rulings=read_only(rulings),
        turn_limit=turn_limit,
        limit_winner=limit_winner,
        visibility=visibility,
        briefing=briefing,
        lesson=lesson,
        map=field.map,
        map_kinds=field.map_kinds,
        map_hidden=field.hidden,
    )
    if not report.faults:
        _set_out(scenario, ruleset, armies, top)
    return Review(armoury, field, armies, scenario)


def _top(document: Document, report: Report) -> Form:
    if not document.data:
        raise BadInput(Fault("this is empty. A scenario needs a map or a table, and two sides.", file=document.file))
    version = {key: value for key, value in document.data.items() if plain(key) == "format"}
    check_format(Form(report, document).fill(version, ["format"]))
    return Form(report, document).fill(document.data, TOP_KEYS, _HINTS)


def _ruleset(top: Form, registry: Registry) -> Ruleset:
    """Raises BadInput if it is unknown, for nothing more can be judged without it."""
    typed = top.text("ruleset") or DEFAULT_RULESET
    name = recognise(typed, registry)
    if name is None:
        top.fault("ruleset", f'there is no ruleset "{typed}". {suggest(typed, registry)}')
        raise BadInput(*top.report.faults)
    return registry[name]


def _rulings(top: Form, armoury: Armoury, settings: Settings) -> dict[str, Value]:
    switches = armoury.ruleset.switches()
    names = [switch.name for switch in switches]
    form = top.table("rulings", names)
    settings.lay_over(form, ["", "rulings"], names)
    own = {key.name: value for key in switches if (value := form.read(key)) is not None}
    return {**{key.name: key.default for key in switches}, **armoury.rulings, **own}


def _army_list(top: Form, ruleset: Ruleset, folder: Path, settings: Settings, sources: Sources) -> Armoury:
    house_rules = HouseRules(ruleset, top.report)
    if path := named_file(top, "house_rules", folder, sources, HOUSE_RULES, ".toml"):
        with top.report.catching():
            house_rules.lay_file(read_document(path, sources.content))
    house_rules.lay_settings(settings, top.document.file)
    return house_rules.armoury()


def _limit_winner(top: Form, armies: list[ReadSide]) -> int | None:
    typed, names = top.text("limit_winner"), [army.side.name for army in armies]
    name = recognise(typed, names) if typed else None
    if typed and name is None and names:
        top.fault("limit_winner", f'there is no side "{typed}". {suggest(typed, names)}')
    return None if name is None else names.index(name)


def _set_out(scenario: Scenario, ruleset: Ruleset, armies: list[ReadSide], top: Form) -> None:
    """A ruleset names the side and squad that it could not set out. Add the file and line that they came from."""
    forms = {f"side {army.side.name}, squad {squad.name}": form for army in armies for form, squad in army.squads}
    try:
        ruleset.begin(scenario, seed=0)
    except BadInput as error:
        for fault in error.faults:
            if form := forms.get(fault.place):
                form.fault("at", fault.message)
            else:
                top.report.add(fault.within(top.document.file))
    else:
        for warning in ruleset.cut_off(scenario):
            top.report.warn(f"{top.document.file}, the map: {warning}")
