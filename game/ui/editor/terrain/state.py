"""The landscape that is being laid: its steps, what is in the hand, and its picture."""

from dataclasses import dataclass, replace
from pathlib import Path

from game.core.faults import BadInput
from game.core.scenario import Scenario, Side
from game.core.terrain import Terrain
from game.files.drafts.history import History
from game.files.tiled.survey import survey
from game.paint.ground.picture import map_and_props
from game.paint.scene import Scene
from game.terrain_box.features import Feature
from game.terrain_box.landscape import MOST_FEATURES, Landscape
from game.terrain_box.writing import as_map
from game.ui.app import App
from game.ui.worker import Enquiry


@dataclass(frozen=True)
class Painted:
    land: Landscape
    terrain: Terrain
    scene: Scene
    fault: str = ""


def paint(land: Landscape, path: Path) -> Painted:
    """As the rules and a battle would see it, if it were saved there. It is slow."""
    terrain, drawn, fault = Terrain(land.width, land.height), None, ""
    try:
        tiled = as_map(land, path)[1]
        drawn = map_and_props(tiled)
        terrain = survey(tiled)
    except BadInput as error:
        fault = " ".join(each.message[:1].upper() + each.message[1:] for each in error.faults[:3])
    scenario = Scenario("", "", terrain, (Side("", ()), Side("", ())), {}, {})
    return Painted(land, terrain, Scene(scenario, drawn), fault)


class BoxState:
    def __init__(self, app: App, first: Painted, path: Path) -> None:
        self.app, self.land, self.path = app, first.land, path
        self.tool = ""
        """The kind of piece that the next click or drag on the table puts down."""
        self.chosen: int | None = None
        """The selected feature's number."""
        self.country = ""
        """The kind that was last laid."""
        self._first = first
        self._painting: Enquiry[Painted] = Enquiry(app.worker)
        self.history = History(lambda: self.land, self._restore)

    @property
    def painted(self) -> Painted:
        """Of the landscape as it was a moment ago."""
        return self._painting.answer or self._first

    @property
    def feature(self) -> Feature | None:
        return None if self.chosen is None else self.land.features[self.chosen]

    def become(self, land: Landscape, chosen: int | None = None) -> None:
        """One step, which can be undone."""
        if len(land.features) > MOST_FEATURES:
            self.app.notify(f"A table holds {MOST_FEATURES} pieces and zones. Remove some first.")
            return
        if land != self.land:
            self.history.add(self.land)
        self._show(land, chosen)

    def add(self, feature: Feature) -> None:
        self.become(replace(self.land, features=(*self.land.features, feature)), len(self.land.features))

    def swap(self, *features: Feature) -> None:
        """Put these in place of the selected one. With none, it is removed."""
        if (n := self.chosen) is not None:
            every = (*self.land.features[:n], *features, *self.land.features[n + 1 :])
            self.become(replace(self.land, features=every), n if len(features) == 1 else None)

    def _restore(self, land: Landscape) -> None:
        self._show(land, self.chosen if len(land.features) == len(self.land.features) else None)

    def _show(self, land: Landscape, chosen: int | None) -> None:
        self.land, self.chosen = land, chosen
        self._painting.ask(land, lambda: paint(land, self.path))
