"""The ways into a campaign: the list of the player's own, and raising a new warband."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.campaign import RULESET, library
from game.campaign.campaign import Campaign
from game.campaign.course.founding import Charter
from game.campaign.definition.reading import USUAL, load_definition, shipped
from game.campaign.exports.land import Land
from game.campaign.filing import vetted
from game.core.faults import Warn
from game.core.heraldry import COLOURS, EMBLEMS
from game.core.seeds import chosen_seed
from game.files.kinds import CAMPAIGN_SUFFIX
from game.paint.figures.banners import banner
from game.paint.livery import Livery
from game.ui.app import App
from game.ui.campaign.screen import CampaignScreen
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Ask, Dialog
from game.ui.kit.entry import TextField
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.scroll import Scroll
from game.ui.kit.waiting import wait_for
from game.ui.kit.widgets import button, columns
from game.ui.menus.choices import choose_player, read_seed

_ROW = 56


def choose_campaign(app: App) -> None:
    """With none kept, straight to raising a warband."""
    app.worker.run(library.kept, lambda kept: app.push(Campaigns(app, kept) if kept else Raising(app)))


def continue_campaign(app: App, path: Path) -> None:
    enter(app, lambda warn: Campaign.open(path, app.registry, warn))


def enter(app: App, make: Callable[[Warn], Campaign], then: Callable[[], object] = lambda: None) -> None:
    """Call `make` on the worker, and push its screen."""
    warnings: list[str] = []

    def unroll() -> tuple[Campaign, Land]:
        campaign = make(warnings.append)
        app.registry[RULESET].prepare(wait=False)
        if campaign.save:
            library.remember(campaign.save.path)
        return campaign, Land(campaign.state.holdings, campaign.world.seed)

    def sit_down(made: tuple[Campaign, Land]) -> None:
        then()
        app.push(screen := CampaignScreen(app, *made, warnings))
        screen.begin()

    wait_for(app, "Unrolling the map…", unroll, sit_down)


class Campaigns(Dialog):
    def __init__(self, app: App, kept: list[library.Kept]) -> None:
        super().__init__(app)
        self._kept, self._scroll = kept, Scroll("campaigns")

    def draw(self, canvas: Canvas) -> None:
        height = min(480, _ROW * len(self._kept))
        room = self.frame(canvas, "Campaigns", 720, height + 52)
        self._scroll.draw(canvas, FRect(room.topleft, (room.width, height)), partial(self._rows, canvas), keys=True)
        new = partial(self.then, lambda: self.app.push(Raising(self.app)))
        self.answers(canvas, room, [("Back", self.close), ("Another file…", self._browse), ("New campaign", new)])

    def _rows(self, canvas: Canvas, box: FRect) -> float:
        for n, kept in enumerate(self._kept):
            row = FRect(box.x, box.y + n * _ROW, box.width, _ROW - 5)
            canvas.panel(row, theme.BACKGROUND)
            canvas.text(kept.name, (row.x + 12, row.y + 5), theme.HEADING, width=row.width - 130)
            facts = f"{kept.modified:%d %b %Y, %H:%M} · {kept.about}"
            canvas.text(facts, (row.x + 12, row.y + 28), theme.SMALL, theme.MUTED, width=row.width - 130)
            cell, label = FRect(row.right - 102, row.y + 9, 94, 32), "Open" if kept.finished else "Play on"
            button(canvas, cell, label, partial(self._open, kept.path), name=f"campaign {n}")
        return box.y + len(self._kept) * _ROW

    def _open(self, path: Path) -> None:
        self.then(partial(continue_campaign, self.app, path))

    def _browse(self) -> None:
        self.app.push(FileDialog(self.app, "Open a campaign", library.folder(), (CAMPAIGN_SUFFIX,), self._open))


class Raising(Dialog):
    def __init__(self, app: App, definition: Path | None = None) -> None:
        super().__init__(app)
        self._definition = definition or shipped()[USUAL]
        self._charter, self._seed = Charter(), chosen_seed()
        self._fields = {"Warband": TextField("warband's name"), "Leader": TextField("leader's name")}
        self._focus = "Warband"

    def draw(self, canvas: Canvas) -> None:
        room, charter = self.frame(canvas, "Raise a warband", 800, 396), self._charter
        about = "A band of named fighters, a land of holdings, and rivals who remember. It is saved as you go."
        canvas.text(about, room.topleft, colour=theme.MUTED)
        names = ("Warband", "Leader", "Colour", "Emblem", "Rivals", "Land")
        rows = {name: FRect(room.x + 84, room.y + 36 + 50 * n, room.width - 84, 38) for n, name in enumerate(names)}
        for name, row in rows.items():
            canvas.text(name, (room.x, row.centery), theme.BOLD, anchor="midleft")
        for name, field in self._fields.items():
            field.draw(
                canvas,
                rows[name],
                name == self._focus,
                partial(setattr, self, "_focus", name),
                "Drawn, if you leave it empty",
            )
        canvas.key("tab", partial(setattr, self, "_focus", "Leader" if self._focus == "Warband" else "Warband"))
        self._arms(canvas, rows["Colour"], {f"colour: {name}": charter._replace(colour=name) for name in COLOURS})
        self._arms(canvas, rows["Emblem"], {f"emblem: {name}": charter._replace(emblem=name) for name in EMBLEMS})
        choose_player(canvas, rows["Rivals"], 1, charter.foe, lambda foe: self._choose(charter._replace(foe=foe)))
        seed, source = columns(rows["Land"], 2, 4)
        button(
            canvas, seed, f"Seed {self._seed}", self._ask_seed, name="seed", tip="The same seed draws the same land."
        )
        tip = "The file that defines the campaign. You can copy it and change it."
        button(canvas, source, f"{self._definition.name}…", self._browse, name="definition", tip=tip)
        self.answers(canvas, room, [("Cancel", self.close), ("Raise it", self._raise)])

    def _arms(self, canvas: Canvas, row: FRect, offers: dict[str, Charter]) -> None:
        for cell, (name, charter) in zip(columns(row, len(EMBLEMS), 2), offers.items(), strict=False):
            over = canvas.spot(name, cell, partial(self._choose, charter), name.partition(" ")[2])
            canvas.panel(cell, theme.GOLD if charter == self._charter else theme.HOVER if over else theme.PANEL, 6)
            canvas.picture(
                banner(Livery(0, COLOURS[charter.colour], charter.emblem), round(31 * canvas.unit)), cell.center
            )

    def _choose(self, charter: Charter) -> None:
        self._charter = charter

    def _ask_seed(self) -> None:
        self.app.push(Ask(self.app, "Seed", str(self._seed), lambda typed: setattr(self, "_seed", read_seed(typed))))

    def _browse(self) -> None:
        folder = library.folder() if library.folder().is_dir() else Path.cwd()
        self.app.push(
            FileDialog(self.app, "Choose a definition", folder, (".toml",), partial(setattr, self, "_definition"))
        )

    def _raise(self) -> None:
        registry, source, seed = self.app.registry, self._definition, self._seed
        typed = self._charter._replace(name=self._fields["Warband"].text, leader=self._fields["Leader"].text)

        def make(warn: Warn) -> Campaign:
            definition, charter = load_definition(source, registry, warn), vetted(typed)
            name = Campaign.begin(definition, registry, seed, charter).state.name
            return Campaign.begin(definition, registry, seed, charter, library.new_path(name), warn)

        enter(self.app, make, self.close)
