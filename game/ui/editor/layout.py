"""A draft as the validator and the rules see it: its faults, and its squads as they will stand."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from game.core.checking.limits import MAX_FIGURES
from game.core.faults import BadInput, Fault
from game.core.geometry import Point, centre
from game.core.keys import Value
from game.core.ruleset import Profile, Registry, Ruleset
from game.core.scenario import Scenario, Side, Squad
from game.core.terrain import Terrain
from game.core.view import Piece
from game.files.documents import Document
from game.files.forms import Form, Report
from game.files.scenario import Review, review
from game.files.squads import Armoury
from game.files.storage.sources import Sources
from game.paint.scene import Scene

Slot = tuple[int, int]
"""A side, and a place in its list of squads."""

_MOST_TRIES = 6


@dataclass
class Troop:
    """A squad of the draft, sound or not."""

    slot: Slot
    squad: Squad
    profile: Profile | None
    roster: str
    """The spreadsheet that it comes from, if it is not in the scenario itself."""
    faults: list[Fault]
    pieces: list[Piece] = field(default_factory=list)
    """None at all, if it cannot be set out or stands with another squad."""

    @property
    def points(self) -> float:
        return self.squad.count * self.profile.points if self.profile else 0

    @property
    def at(self) -> Point | None:
        return centre([(p.x, p.y) for p in self.pieces]) if self.pieces and not self.squad.at else self.squad.at

    @property
    def facing(self) -> float:
        return self.pieces[0].facing if self.pieces else self.squad.facing or 0


@dataclass
class Layout:
    faults: list[Fault] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    read: Review | None = None
    """None if nothing could be read."""
    troops: dict[Slot, Troop] = field(default_factory=dict)
    scene: Scene | None = None
    massed: bool = True
    """Whether the ruleset's squads may have more than one figure."""

    @property
    def terrain(self) -> Terrain | None:
        return self.read.field.terrain if self.read else None

    @property
    def playable(self) -> Scenario | None:
        return self.read.scenario if self.read and not self.faults else None

    def army(self, side: int) -> list[Troop]:
        return [troop for slot, troop in self.troops.items() if slot[0] == side]


class Surveyor:
    """Lays out one draft after another, and keeps the table's picture for as long as it serves. It is slow."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._sources = Sources()
        self._painted: tuple[Scenario, Scene] | None = None

    def lay_out(self, document: Document, folder: Path) -> Layout:
        layout = Layout()
        report = Report(lambda warning: layout.warnings.append(warning.removeprefix(", ")), layout.faults)
        try:
            read = layout.read = review(document, folder, self._registry, report, self._sources)
        except BadInput as error:
            return Layout(list(error.faults))
        layout.massed = is_massed(read.armoury.ruleset)
        for side, army in enumerate(read.armies):
            for n, (form, squad) in enumerate(army.squads):
                layout.troops[side, n] = _troop((side, n), form, squad, read.armoury)
        if read.scenario:
            layout.scene = self._scene(read.scenario)
            if read.scenario.figures <= MAX_FIGURES:
                _stand(layout, read.scenario, read.armoury)
        return layout

    def _scene(self, scenario: Scenario) -> Scene:
        if self._painted is None or not _look_alike(self._painted[0], scenario):
            self._painted = scenario, Scene(scenario)
        return self._painted[1]


def profile_of(keys: Mapping[str, Value], armoury: Armoury) -> Profile | None:
    """The fighter that these keys describe, if there is one."""
    try:
        return armoury.muster(keys)
    except BadInput:
        return None


@lru_cache(maxsize=16)
def is_massed(ruleset: Ruleset) -> bool:
    """Found by trying, since a ruleset need not say."""
    tables = ruleset.tables()
    rulings = {key.name: key.default for key in ruleset.switches()}
    try:
        side = Side("0", (Squad("Pair", 2, ruleset.muster({}, tables).keys),))
        ruleset.begin(Scenario("", ruleset.name, Terrain(72, 48), (side, replace(side, name="1")), tables, rulings), 0)
    except BadInput:
        return False
    return True


def _troop(slot: Slot, form: Form, squad: Squad, armoury: Armoury) -> Troop:
    # A squad whose keys could not all be read has fewer than the ruleset gives.
    profile = profile_of(squad.keys, armoury) if len(squad.keys) >= len(armoury.keys) else None
    return Troop(slot, squad, profile, Path(form.document.file).name, list(form.faults))


def _look_alike(first: Scenario, second: Scenario) -> bool:
    looks = [(each.map, each.visibility, each.terrain.width, each.terrain.height) for each in (first, second)]
    return looks[0] == looks[1] and (not first.map or first.terrain.ground is second.terrain.ground)


def _stand(layout: Layout, scenario: Scenario, armoury: Armoury) -> None:
    """Set out every squad that can be, so that one fault does not clear the table."""
    troops: list[Troop | None] = [*layout.troops.values()]
    left_out: set[Slot] = set()
    for _ in range(_MOST_TRIES):
        if layout.faults:
            scenario, troops = _sketch(layout, scenario, armoury, left_out)
        try:
            battle = armoury.ruleset.begin(scenario, 0)
        except BadInput as error:
            places = (f"side {scenario.sides[side].name}, squad {squad.name}" for side, squad in scenario.squads())
            named = dict(zip(places, troops, strict=True))
            refused = [(troop, fault) for fault in error.faults if (troop := named.get(fault.place))]
            if not refused:
                return
            for troop, fault in refused:
                left_out.add(troop.slot)
                _blame(layout, troop, fault)
            continue
        for piece in battle.view(None).pieces:
            number = battle.origin(piece.squad)
            if piece.status != "loose" and 0 <= number < len(troops) and (owner := troops[number]):
                owner.pieces.append(replace(piece, status="fighting"))
        return


def _sketch(
    layout: Layout, scenario: Scenario, armoury: Armoury, left_out: set[Slot]
) -> tuple[Scenario, list[Troop | None]]:
    """A scenario like the draft that the rules may accept, and the troop behind each of its squads.

    Plain fighters stand in for those whose keys are at fault, and an unseen one for a side that has nobody.
    """
    everyone = layout.troops.values()
    plain = profile_of({}, armoury) or next((troop.profile for troop in everyone if troop.profile), None)
    sides, troops = [], list[Troop | None]()
    for number, side in enumerate(scenario.sides):
        kept = [troop for troop in layout.army(number) if troop.slot not in left_out]
        squads, uses = [], defaultdict[str, int](int)
        for troop in kept:
            profile, name = troop.profile or plain, troop.squad.name
            squads.append(replace(troop.squad, name=name + "'" * uses[name], keys=profile.keys if profile else {}))
            uses[name] += 1
        # It is like the enemy, for some rules want all who fight to have something in common.
        like = next((troop.profile for troop in everyone if troop.profile and troop.slot not in left_out), plain)
        zone = side.zone if side.zone in scenario.terrain.zones else ""
        sides.append(Side(str(number), tuple(squads or [Squad("", 1, like.keys if like else {}, arrives=2)]), zone))
        troops += kept or [None]
    return replace(scenario, sides=(sides[0], sides[1])), troops


def _blame(layout: Layout, troop: Troop, fault: Fault) -> None:
    """The validator tries the room only once all else is sound. The editor has tried it already, and says so."""
    if not troop.faults and layout.read:
        side, n = troop.slot
        form = layout.read.armies[side].squads[n][0]
        troop.faults.append(Fault(fault.message, form.place("at"), form.document.file))
        layout.faults += troop.faults
