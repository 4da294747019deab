"""The start screen."""

from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from pygame import FRect, Surface

from game.campaign import RULESET
from game.files.catalogue import Listing, catalogue, glance, is_definition, own_folder
from game.files.documents import read_document
from game.files.kinds import CAMPAIGN_SUFFIX, is_campaign
from game.paint.lid import Lid
from game.paint.models.sprites import SPRITES
from game.record import library
from game.record.format import SUFFIX
from game.ui.app import App, Screen
from game.ui.armies.barracks import open_armies
from game.ui.armies.builder import listed_rulesets
from game.ui.battle.opening import continue_battle
from game.ui.editor.screen import open_editor
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.inputs import Action
from game.ui.kit.scroll import Scroll
from game.ui.kit.widgets import button
from game.ui.menus.first_hour import ADVICE, next_step
from game.ui.menus.preferences import Preferences
from game.ui.menus.quick import QuickBattleDialog
from game.ui.menus.saved import SavedBattles, open_record
from game.ui.menus.setup import Setup

_WIDEST, _TALLEST = 1640, 1000
_LID = (560, 224)
_ROW = 28
_RENDERING = 0.03  # seconds of a frame, while the lid is still rough


class _Unfinished(NamedTuple):
    path: Path
    about: str


class StartScreen(Screen):
    """The menu, the scenarios, and the chosen one's table."""

    home = "Start screen"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._entries: list[Listing] = []
        self._opened: dict[Path, Listing] = {}
        self._unfinished: _Unfinished | None = None
        self._next = ""
        self._setup = Setup(app)
        self._scroll = Scroll("scenarios")
        self._revealed: Listing | None = None
        self._listed_once = False
        self._lid, self._picture, self._rough = Lid(), Surface((0, 0)), True

    def update(self, seconds: float) -> bool:
        # Not until it is on top: a battle named on the command line should not wait for this.
        if not self._listed_once:
            self.resumed()
        return self._rough

    def resumed(self) -> None:
        self._listed_once = True
        self.app.worker.run(_look_about, self._listed)

    def draw(self, canvas: Canvas) -> None:
        page = FRect(0, 0, min(canvas.box.width, _WIDEST) - 56, min(canvas.box.height, _TALLEST) - 52)
        page.center = canvas.box.center
        self._paint_lid(canvas, FRect(page.topleft, _LID))
        top, height = page.y + _LID[1] + 16, page.height - _LID[1] - 16
        self._menu(canvas, FRect(page.x, top, 216, height))
        shelf = FRect(page.x + 240, top, 320, height)
        canvas.panel(shelf)
        self._scroll.draw(canvas, shelf.inflate(-16, -16), partial(self._shelf, canvas))
        self._setup.draw(canvas, FRect(shelf.right + 24, page.y, page.right - shelf.right - 24, page.height))
        canvas.key("down", partial(self._step, 1))
        canvas.key("up", partial(self._step, -1))

    def _listed(self, found: tuple[list[Listing], _Unfinished | None, str]) -> None:
        entries, self._unfinished, self._next = found
        self._entries = entries + [each for path, each in self._opened.items() if all(path != e.path for e in entries)]
        now = self._setup.entry
        chosen = next((entry for entry in self._entries if now and entry.path == now.path), None)
        if self._entries and (chosen is None or chosen != now or not chosen.shipped):
            self._setup.show(chosen or self._entries[0])

    def _paint_lid(self, canvas: Canvas, box: FRect) -> None:
        size = canvas.pixels(box).size
        if self._rough or self._picture.size != size:
            self._picture = Surface(size, depth=32)
            with SPRITES.hurried(_RENDERING):
                self._lid.paint(self._picture)
            self._rough = SPRITES.behind
        canvas.panel(box.inflate(8, 8), theme.GOLD, 5)
        canvas.picture(self._picture, box.center)
        canvas.text("Inchfield", (box.x + 16, box.y), theme.Type(50, True), theme.BRIGHT_GOLD)
        canvas.text("Miniature battles, by the inch", (box.x + 20, box.y + 64), theme.BOLD)

    def _menu(self, canvas: Canvas, box: FRect) -> None:
        y = box.y
        if saved := self._unfinished:
            resume = partial(self._resume, saved.path)
            button(canvas, FRect(box.x, y, box.width, 44), "Continue (C)", resume, key="c", on=True, name="continue")
            y = canvas.paragraph(saved.about, (box.x, y + 50), box.width, theme.SMALL, theme.MUTED) + 10
        entries: list[tuple[str, str, Action | None]] = [
            ("Quick Battle", "q", lambda: self.app.push(QuickBattleDialog(self.app, self._open, self._setup.field))),
            ("Campaign", "m", partial(self._campaign, None) if RULESET in self.app.registry else None),
            ("Armies", "a", partial(open_armies, self.app) if listed_rulesets(self.app) else None),
            ("New scenario", "n", partial(open_editor, self.app, None, self._open)),
            ("Edit this scenario", "e", self._edit),
            ("Replays and saves", "r", lambda: self.app.push(SavedBattles(self.app))),
            ("Open a file…", "o,ctrl+o", self._browse),
            ("Settings", "s", lambda: self.app.push(Preferences(self.app))),
        ]
        for name, keys, action in entries:
            label = f"{name} ({keys[0].upper()})"
            button(canvas, FRect(box.x, y, box.width, 34), label, action, key=keys, on=name == self._next)
            y += 38
        leave = FRect(box.x, box.bottom - 34, box.width, 34)
        advice = canvas.wrap(ADVICE.get(self._next, ""), box.width)
        if y + 6 + len(advice) * theme.BODY.line <= leave.y:
            canvas.lines(advice, (box.x, y + 6), colour=theme.GOLD)
        button(canvas, leave, "Quit", self.app.quit)

    def _shelf(self, canvas: Canvas, box: FRect) -> float:
        y = box.y
        for heading, entries in groupby(self._entries, key=_heading):
            canvas.text(heading, (box.x + 8, y + 6), theme.SMALL_BOLD, theme.GOLD, width=box.width - 80)
            canvas.text("figures", (box.right - 8, y + 6), theme.SMALL, theme.DISABLED, "topright")
            y += 27
            for entry in entries:
                self._row(canvas, FRect(box.x, y, box.width, _ROW - 2), entry)
                if entry == self._setup.entry != self._revealed:
                    self._scroll.reveal(y - box.y - 27, y - box.y + _ROW)
                    self._revealed, canvas.stale = entry, True
                y += _ROW
        return y

    def _row(self, canvas: Canvas, row: FRect, entry: Listing) -> None:
        chosen = entry == self._setup.entry
        if canvas.spot(f"scenario {entry.path}", row, partial(self._setup.show, entry)) or chosen:
            canvas.panel(row, theme.RAISED, 5, theme.GOLD if chosen else None)
        size = f"{entry.ruleset} · " * entry.lesson + f"{entry.figures:,}" if entry.ruleset else "faulty"
        note = canvas.text(size, (row.right - 8, row.centery), theme.SMALL, theme.MUTED, "midright")
        canvas.text(entry.title, (row.x + 8, row.centery), theme.BOLD, anchor="midleft", width=note.x - row.x - 14)

    def _step(self, by: int) -> None:
        if self._setup.entry in self._entries:
            self._setup.show(self._entries[(self._entries.index(self._setup.entry) + by) % len(self._entries)])

    def _edit(self) -> None:
        if self._setup.entry:
            open_editor(self.app, self._setup.entry.path, self._open)

    def _resume(self, path: Path) -> None:
        if is_campaign(path):
            self._campaign(path)
        else:
            continue_battle(self.app, path)

    def _campaign(self, path: Path | None) -> None:
        """Open a save or a definition, or offer the player's own."""
        # The campaign takes as long to import as the rest of the window, which should not wait for it.
        from game.ui.campaign import opening

        if path is None:
            opening.choose_campaign(self.app)
        elif is_campaign(path):
            opening.continue_campaign(self.app, path)
        else:
            self.app.push(opening.Raising(self.app, path))

    def _browse(self) -> None:
        folder = own_folder() if own_folder().is_dir() else Path.cwd()
        kinds = (".toml", SUFFIX, CAMPAIGN_SUFFIX)
        self.app.push(FileDialog(self.app, "Open a scenario, a record or a campaign", folder, kinds, self._open))

    def _open(self, path: Path) -> None:
        if is_campaign(path):
            self._campaign(path)
        elif path.suffix.lower() != ".toml":
            open_record(self.app, path)
        else:
            self.app.worker.run(partial(glance, path), partial(self._shelve, path))

    def _shelve(self, path: Path, entry: Listing | None) -> None:
        if entry is None and is_definition(read_document(path).data):
            self._campaign(path)
            return
        if entry is None:
            self.app.notify("That file is no scenario: it names no sides and no map.")
            return
        self._opened[entry.path] = entry
        if not any(known.path == entry.path for known in self._entries):
            self._entries.append(entry)
        self._setup.show(next(known for known in self._entries if known.path == entry.path))


def _look_about() -> tuple[list[Listing], _Unfinished | None, str]:
    """The scenarios, the latest game that is unfinished, and what to try next. It is for the worker's thread."""
    from game.campaign import library as campaigns

    kept, battle = campaigns.kept(), library.latest_unfinished()
    war, latest = next((each for each in kept if not each.finished), None), None
    if war and not (battle and battle.modified >= war.modified):
        latest = _Unfinished(war.path, f"{war.name[:40]}: {war.about[:70]}")
    elif battle:
        when = f"turn {battle.turn}" if battle.turn else "deployment"
        latest = _Unfinished(battle.path, f"{battle.title[:80]}, {when}")
    return catalogue(), latest, next_step(bool(kept))


def _heading(entry: Listing) -> str:
    if not entry.shipped:
        return "YOUR OWN"
    return "LESSONS" if entry.lesson else entry.ruleset.replace("-", " ").upper()
