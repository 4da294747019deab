"""A scenario before it is begun: its picture, its briefing, its armies, its players and its rulings."""

import re
from dataclasses import dataclass, replace
from functools import partial

import pygame
from pygame import FRect

from game.armies.bringing import Bringing, Surprise, bring, points_of
from game.core.faults import BadInput
from game.core.keys import Value
from game.core.ruleset import Ruleset
from game.core.scenario import Scenario
from game.core.seeds import chosen_seed
from game.core.view import View
from game.files.catalogue import Listing
from game.files.squads import Armoury
from game.lab.quick.army_lists import has_list
from game.paint.camera import Camera
from game.paint.lettering import flowed
from game.paint.scene import Scene
from game.play.players import DEFAULT_COMPUTER, HUMAN
from game.record.pictures import objectives, standing
from game.ui.app import App
from game.ui.armies.barracks import ask_army, label_of
from game.ui.battle.opening import new_battle
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Ask
from game.ui.kit.numerals import figure
from game.ui.kit.scroll import Scroll
from game.ui.kit.widgets import button, columns
from game.ui.menus.choices import choose_player, read_seed
from game.ui.menus.preferences import KeysDialog
from game.ui.menus.rulebook import RulebookScreen
from game.ui.worker import Enquiry


@dataclass(frozen=True)
class _Laid:
    """A scenario loaded and set out."""

    scenario: Scenario
    ruleset: Ruleset
    view: View
    scene: Scene
    warnings: tuple[str, ...]
    armies: tuple[Bringing, ...]
    points: tuple[float, ...]


class Setup:
    def __init__(self, app: App) -> None:
        self.entry: Listing | None = None
        self._app = app
        self._players = [HUMAN, DEFAULT_COMPUTER]
        self._rulings: dict[str, Value] = {}
        self._own_rulings: dict[str, Value] = {}
        """What the scenario has for those that the player has touched."""
        self._seed: int | None = None
        self._armies: dict[str, tuple[Bringing, ...]] = {}
        """By ruleset. They stay chosen from one scenario to the next."""
        self._laying: Enquiry[tuple[Listing, _Laid | str]] = Enquiry(app.worker)
        self._scroll = Scroll("briefing")
        self._picture: tuple[object, pygame.Surface] | None = None

    def show(self, entry: Listing) -> None:
        if entry != self.entry:
            self._rulings, self._own_rulings, self._scroll.offset = {}, {}, 0
        self.entry = entry
        # A new question each time, since the file may have been edited.
        armies, settings = self._brought(entry), self._settings()
        self._laying.ask(object(), lambda: (entry, self._lay(entry, armies, settings)))

    def field(self, ruleset: str, armies: tuple[Bringing, ...]) -> None:
        """Bring these to every scenario of a ruleset, until others are chosen."""
        self._armies[ruleset] = armies
        if self.entry:
            self.show(self.entry)

    def _brought(self, entry: Listing) -> tuple[Bringing, ...]:
        return self._armies.get(entry.ruleset, (None, None))

    def _settings(self) -> list[str]:
        return [f"{name}={value}" for name, value in self._rulings.items()]

    def draw(self, canvas: Canvas, box: FRect) -> None:
        if self.entry is None:
            return
        answer = self._laying.answer
        outcome = answer[1] if answer and answer[0] == self.entry else None
        laid = outcome if isinstance(outcome, _Laid) else None
        canvas.liveries = laid.scene.pieces.liveries if laid else canvas.liveries
        frame = FRect(box.topleft, (box.width, box.height - 380))
        canvas.panel(frame, theme.WELL, 4)
        if laid:
            canvas.picture(self._painted(canvas, frame, laid), frame.center)
        elif outcome is None:
            canvas.text("Setting out the table…", frame.center, theme.READING, theme.MUTED, "center")
        facts = canvas.text(_facts(laid), (box.right, frame.bottom + 19), colour=theme.MUTED, anchor="topright")
        room = facts.left - box.x - 12
        canvas.text(self.entry.title, (box.x, frame.bottom + 10), theme.Type(24, True), theme.GOLD, width=room)
        text = FRect(box.x, frame.bottom + 50, box.width, 152)
        self._scroll.draw(canvas, text, partial(self._briefing, canvas, self.entry, outcome))
        if laid:
            self._sides(canvas, FRect(box.x, box.bottom - 166, box.width, 60), laid)
        if has_list(self.entry.ruleset) and self.entry.ruleset in self._app.registry:
            self._army_buttons(canvas, FRect(box.x, box.bottom - 100, box.width, 32), self.entry)
        self._buttons(canvas, FRect(box.x, box.bottom - 52, box.width, 52), self.entry, outcome)

    def _lay(self, entry: Listing, armies: tuple[Bringing, ...], settings: list[str]) -> _Laid | str:
        warnings: list[str] = []
        try:
            scenario = bring(entry.path, self._app.registry, armies, 0, settings, warnings.append)
            ruleset = self._app.registry[scenario.ruleset]
            view, armoury = (
                ruleset.begin(scenario, 0).view(None),
                Armoury(ruleset, scenario.tables, rulings=scenario.rulings),
            )
            # The surprise that is met is drawn when the battle begins. This one only shows that there is room for it.
            view = replace(view, pieces=tuple(p for p in view.pieces if not isinstance(armies[p.side], Surprise)))
            # Under fog, where the armies stand is for the battle to tell.
            view = replace(view, pieces=()) if scenario.foggy else view
            points = tuple(points_of(side, armoury) for side in scenario.sides)
            return _Laid(scenario, ruleset, view, Scene(scenario), tuple(warnings), armies, points)
        except BadInput as error:
            return str(error)

    def _painted(self, canvas: Canvas, frame: FRect, laid: _Laid) -> pygame.Surface:
        size = canvas.pixels(frame).size
        if self._picture is None or self._picture[0] != (laid.scene, size):
            picture = pygame.Surface(size, depth=32)
            camera = Camera(laid.scene.table, picture.get_rect())
            camera.fit(standing(laid.view), margin=7)
            laid.scene.paint(picture, camera, laid.view.pieces, objectives(laid.view), unit=canvas.unit)
            self._picture = ((laid.scene, size), picture)
        return self._picture[1]

    def _briefing(self, canvas: Canvas, entry: Listing, outcome: _Laid | str | None, box: FRect) -> float:
        if isinstance(outcome, str):
            return canvas.paragraph(outcome, box.topleft, box.width, theme.READING, theme.BAD)
        briefing = outcome.scenario.briefing if outcome else entry.briefing
        for side, army in enumerate(outcome.scenario.sides if outcome else ()):
            if outcome and isinstance(outcome.armies[side], Surprise):
                briefing = re.sub(
                    rf"(?m)^{re.escape(army.name)}( takes the part of [^,.]*).*", r"A surprise enemy\1.", briefing
                )
        y = canvas.paragraph(flowed(briefing), box.topleft, box.width, theme.READING)
        for warning in outcome.warnings if outcome else ():
            y = canvas.paragraph(warning, (box.x, y + 6), box.width, colour=theme.WARNING)
        return y

    def _sides(self, canvas: Canvas, box: FRect, laid: _Laid) -> None:
        for side, cell in enumerate(columns(box, 2, 24)):
            army = laid.scenario.sides[side]
            count = f"{sum(squad.count for squad in army.squads):,} in {len(army.squads)} squad"
            count += f"{'s' * (len(army.squads) != 1)} · {figure(laid.points[side])} points"
            name, count = ("Unknown", "equal points") if isinstance(laid.armies[side], Surprise) else (army.name, count)
            size = canvas.text(count, (cell.right, cell.y + 2), colour=theme.MUTED, anchor="topright")
            canvas.text(name, cell.topleft, theme.HEADING, canvas.side_text(side), width=size.x - cell.x - 8)
            row, pick = FRect(cell.x, cell.y + 27, cell.width, 34), partial(self._players.__setitem__, side)
            choose_player(canvas, row, side, self._players[side], pick)

    def _army_buttons(self, canvas: Canvas, box: FRect, entry: Listing) -> None:
        """They are there even when the battle cannot be set out, since an army may be the cause."""
        for side, cell in enumerate(columns(box, 2, 24)):
            army, pick = self._brought(entry)[side], partial(self._bring, entry, side)
            ask = partial(ask_army, self._app, "Bring an army", entry.ruleset, pick, "The scenario's own")
            button(canvas, cell, label_of(army, "Bring an army…"), ask, on=bool(army), name=f"side {side} army")

    def _bring(self, entry: Listing, side: int, army: Bringing) -> None:
        self.field(entry.ruleset, tuple(army if n == side else now for n, now in enumerate(self._brought(entry))))

    def _buttons(self, canvas: Canvas, box: FRect, entry: Listing, outcome: _Laid | str | None) -> None:
        laid = outcome if isinstance(outcome, _Laid) else None
        options, begin = columns(box, 2, 24)
        cells = columns(options.inflate(0, -12), 3, 4)
        changed = len(self._rulings)
        label, switches = f"Rulings ({changed})" if changed else "Rulings…", laid and laid.ruleset.switches()
        rulings = partial(self._edit_rulings, laid) if laid and switches else None
        button(canvas, cells[0], label, rulings, name="rulings", tip="Choose between readings of the rules.")
        read = (lambda: self._app.push(RulebookScreen(self._app, laid.ruleset))) if laid else None
        button(canvas, cells[1], "Rules (F1)", read, key="f1")
        seed = "Random dice" if self._seed is None else f"Seed {self._seed}"
        button(
            canvas, cells[2], seed, self._ask_seed, name="seed", tip="The same seed and orders give the same battle."
        )
        start = None if isinstance(outcome, str) else partial(self._begin, entry)
        button(canvas, begin, "Begin (Enter)", start, key="enter", primary=True, name="begin", type_=theme.TITLE)

    def _edit_rulings(self, laid: _Laid) -> None:
        def get(name: str) -> Value:
            return {**laid.scenario.rulings, **self._own_rulings, **self._rulings}[name]

        def put(name: str, value: Value) -> None:
            own = self._own_rulings.setdefault(name, get(name))
            self._rulings.pop(name, None) if value == own else self._rulings.update({name: value})
            # Prices hang on the rulings.
            if self.entry:
                self.show(self.entry)

        self._app.push(KeysDialog(self._app, "Rulings", laid.ruleset.switches(), get, put))

    def _ask_seed(self) -> None:
        def accept(typed: str) -> None:
            self._seed = read_seed(typed) if typed.strip() else None

        now = "" if self._seed is None else str(self._seed)
        self._app.push(Ask(self._app, "Seed", now, accept, "A whole number fixes the dice. Leave it empty for chance."))

    def _begin(self, entry: Listing) -> None:
        seed = chosen_seed(self._seed)
        load = partial(bring, entry.path, self._app.registry, self._brought(entry), seed, self._settings())
        new_battle(self._app, load, tuple(self._players), seed)


def _facts(laid: _Laid | None) -> str:
    if laid is None:
        return ""
    table = laid.scenario.terrain
    return f'{laid.ruleset.title} · {table.width:g}" by {table.height:g}" · {laid.scenario.turn_limit} turns'
