"""The battle screen: the table, with the armies to its left and the odds to its right."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.core.geometry import Point, centre
from game.core.orders import Order
from game.paint import strokes
from game.paint.scene import Scene
from game.play.match import REDO, UNDO
from game.record.pictures import standing
from game.ui.app import App, Screen
from game.ui.battle.advice.counsel import Counsel
from game.ui.battle.coach import Coach
from game.ui.battle.handover import Curtain
from game.ui.battle.match_worker import Snapshot, Update
from game.ui.battle.menu import BattleMenu, save_as
from game.ui.battle.ordering import marks, plans
from game.ui.battle.ordering.command import Command
from game.ui.battle.ordering.gestures import Gestures
from game.ui.battle.ordering.instruments import SIGHT, TAPE, Instruments
from game.ui.battle.panels import bars, prompts
from game.ui.battle.panels.console import Console
from game.ui.battle.panels.dossier import Dossier
from game.ui.battle.panels.roster import Roster
from game.ui.battle.progress import Progress
from game.ui.battle.result import ResultScreen
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.inputs import Action
from game.ui.kit.widgets import button, columns
from game.ui.menus.rulebook import RulebookScreen
from game.ui.viewport.viewport import Viewport

_LEFT, _RIGHT, _TOP, _BOTTOM, _GAP = 222, 290, 46, 78, 9
_AFTER_TITLE, _BANNER, _QUESTION_DEPTH = 18, 46, 240


class BattleScreen(Screen):
    """`again` begins the same scenario afresh. A campaign's battle has none."""

    def __init__(self, app: App, progress: Progress, scene: Scene, again: Callable[[], object] | None) -> None:
        super().__init__(app)
        self.progress = progress
        self.record = progress.match_worker.recorder.record
        self.scenario = self.record.scenario
        self.viewport = Viewport(scene, lambda pointer: self._gestures.hear(pointer))
        self.command = Command(app, progress, self.viewport)
        self._again = again
        self.instruments = Instruments(app.worker, progress)
        self._gestures: Gestures = Gestures(progress, self.command, self.instruments, self.viewport)
        self._roster = Roster(self.scenario, progress, self.command)
        self.counsel = Counsel(app, self.scenario, progress)
        self._dossier = Dossier(self.scenario, progress, self.command, self.counsel, self._open_rules)
        self._console = Console(app, progress, self.command, self._show_result)
        self._coach = Coach(self.command.deeds, self.record) if self.scenario.lesson else None
        self.curtain = Curtain(self.scenario, progress, self._change_hands)
        self._drawn: object = None
        progress.arrived = self._arrived
        self._show_armies()
        self.command.focus()

    def update(self, seconds: float) -> bool:
        if self.curtain.down and self.progress.performance:
            return False
        moved = self.progress.update(seconds) | self.counsel.update(seconds)
        if self.progress.performance and self.app.settings["follow"] and not self.app.controls.dragging:
            self.viewport.watch(self.progress.performance)
        self.app.speaker.follow(self.progress.performance, self.viewport.camera.shown())
        self._enquire()
        return self.viewport.update(seconds, self.app.controls.held) or moved

    def draw(self, canvas: Canvas) -> None:
        position, middle = self.progress.position, _middle(canvas)
        canvas.liveries = self.viewport.scene.pieces.liveries
        self._drawn = self._moment()
        if self.curtain.down:
            self.curtain.draw(canvas)
            canvas.key("escape", self._open_menu)
            return
        if canvas.over != "table" and not self.app.controls.dragging:
            self._gestures.leave()
        self.command.considered = None
        right = FRect(middle.right + _GAP, _TOP, _RIGHT - 2 * _GAP, middle.height)
        if self.counsel.chance.shows(position):
            self.counsel.chance.draw(canvas, FRect(right.x + 2, 4, right.width - 4, 35), self.counsel.ready)
            right = FRect(right.x, right.y + _TOP - 8, right.width, right.height - _TOP + 8)
        self._dossier.draw(canvas, right)  # first, since the table shows the roll that is pointed at there
        self._table(canvas, middle)
        self._top(canvas, middle)
        corner = FRect(right.x + 2, right.y - _TOP + 8, right.width - 4, 30)
        bars.draw_strength(canvas, corner, self.scenario, position.strength, self.progress.view.scores)
        self._roster.draw(canvas, FRect(_GAP, _TOP + 2, _LEFT - 2 * _GAP, middle.height + 2))
        self._bottom(canvas, middle)
        self._console.draw(canvas, FRect(right.x, middle.bottom + 12, right.width, _BOTTOM - 12 - _GAP))
        self._keys(canvas)
        if self is self.app.stack[-1]:
            self._enquire()

    def safeguard(self) -> str:
        return self.progress.position.trouble or f"The battle is saved in {self.progress.match_worker.recorder.path}"

    def draw_moving(self, canvas: Canvas) -> bool:
        if self.curtain.down or self._drawn != self._moment():
            return False
        self._table(canvas, _middle(canvas))
        return True

    def _moment(self) -> object:
        """What the panels show that can change with no input."""
        performance = self.progress.performance
        return self.progress.position, performance, performance and performance.phase, self.counsel.revision

    def _enquire(self) -> None:
        command = self.command
        if not self.curtain.down:
            command.update()
            self.instruments.update(command.draft.squads, command.inspected)
        if self._coach:
            done = {
                "threat": self.instruments.threat,
                "dice": self._dossier.summary.opened,
                "zoom": self.viewport.zoomed,
                "help": self.counsel.suggestion,
            }
            command.deeds.update(deed for deed, yes in done.items() if yes)

    def _table(self, canvas: Canvas, box: FRect) -> None:
        progress, command, viewport = self.progress, self.command, self.viewport
        if progress.performance:
            viewport.perform(canvas, box, progress.performance)
            prompts.plate(canvas, viewport.box, progress.performance.caption)
            return
        position, question = progress.position, progress.question
        overlays = marks.overlays(position, command, self.instruments, bool(self.app.settings["names"]))
        overlays += marks.traces(position, self._dossier.summary.pointed)
        viewport.draw(canvas, box, position.view.pieces, overlays, marks.rings(position, command))
        if selection := self._gestures.box:
            with canvas.clipped(viewport.box):
                corners = [selection.topleft, selection.topright, selection.bottomright, selection.bottomleft]
                strokes.wash(canvas.surface, (*theme.GOLD, 40), [canvas.pixel(corner) for corner in corners])
                canvas.line([*corners, corners[0]], theme.GOLD, 1.5)
        self.counsel.draw_waiting(canvas, viewport.box)
        if self._gestures.doing in ("aim", "carry"):
            canvas.spot("ranks", viewport.box, wheel=command.turn_number)
        if question and not plans.is_plain_question(question):
            prompts.draw_appraisal(canvas, viewport.box, command)
        if question and plans.is_plain_question(question) and not command.umpire:
            places = [viewport.units((p.x, p.y)) for n in command.draft.squads for p in position.squads.get(n, ())]
            # It leaves the top only when it must, so that a run of questions keeps its buttons under the mouse.
            low = not places or centre(places)[1] < viewport.box.y + _QUESTION_DEPTH
            remark = self._coach.remark(position.view.turn) if self._coach else ""
            prompts.draw_question(canvas, viewport.box, question, command, low, remark)
        elif question and question.squad is not None and not command.umpire:
            prompts.plate(canvas, viewport.box, question.prompt, canvas.side_text(question.side))
            self._teach(canvas, viewport.box.move(0, _BANNER))
        elif question:
            self._teach(canvas, viewport.box)

    def _teach(self, canvas: Canvas, table: FRect) -> None:
        if self._coach and (turn := self.progress.position.view.turn):
            self._coach.draw(canvas, table, turn, bool(self.progress.chronicle.latest_roll))

    def _top(self, canvas: Canvas, middle: FRect) -> None:
        progress, tools, question = self.progress, self.instruments, self.progress.question
        bars.draw_title(canvas, FRect(_GAP + 4, 5, _LEFT - 2 * _GAP - 4 - _AFTER_TITLE, 38), self.scenario.title)
        umpire = self._toggle_umpire if question and plans.offered(question, umpire=True) else None
        buttons: list[tuple[str, str, Action | None, bool, str]] = [
            ("Tape", "t", partial(tools.pick, TAPE), tools.tool == TAPE, "Measure, from base to base."),
            ("Sight", "l", partial(tools.pick, SIGHT), tools.tool == SIGHT, "Test a line of sight."),
            ("Threat", "x", tools.toggle_threat, tools.threat, "Show how far the enemy can move and shoot."),
            ("Umpire", "u", umpire, self.command.umpire, "Move, wound, heal or remove any figure."),
            ("Rules", "f1", self._open_rules, False, "The rulebook, and the controls."),
        ]
        row = FRect(middle.right - 380, 10, 380, 27)
        for cell, (name, key, action, on, tip) in zip(columns(row, len(buttons), 3), buttons, strict=True):
            button(
                canvas, cell, f"{name} ({key.upper()})", action, key=key, on=on, tip=tip, name=name, type_=theme.SMALL
            )
        phase = progress.performance.phase if progress.performance else progress.view.phase
        bars.draw_phases(canvas, FRect(middle.x, 9, row.x - middle.x - 6, 29), self.scenario, progress.view, phase)

    def _bottom(self, canvas: Canvas, middle: FRect) -> None:
        progress, position, question, y = self.progress, self.progress.position, self.progress.question, middle.bottom
        if question:
            strip = FRect(middle.x, y + 4, middle.width, 32)
            prompts.draw_order_bar(canvas, strip, question, self.command, self.instruments.tool)
        undo = partial(progress.request, Order(UNDO)) if question and position.can_undo else None
        redo = partial(progress.request, Order(REDO)) if question and position.can_redo else None
        cells = columns(FRect(_GAP, y + 12, _LEFT - 2 * _GAP, 28), 3, 4)
        button(canvas, cells[0], "Undo", undo, key="ctrl+z", tip="Take back an order (Ctrl+Z).")
        button(canvas, cells[1], "Redo", redo, key="ctrl+y,ctrl+shift+z", tip="Give it again (Ctrl+Y).")
        button(canvas, cells[2], "Menu", self._open_menu, tip="Players, saving and settings (Escape).")
        saved = f"{'NOT SAVED' if position.trouble else 'Saved'} · seed {self.record.seed}"
        status = self._ground(self._gestures.place) if self._gestures.place and not position.trouble else saved
        colour = theme.BAD if position.trouble else theme.MUTED
        canvas.text(status, (_GAP + 4, y + 50), theme.SMALL, colour, width=_LEFT - 2 * _GAP - 4)
        guessed = {card.side for card in progress.view.cards if card.unseen}
        counts = " · ".join(
            f"{side.name} {progress.view.fighters(n):,}{'?' * (n in guessed)}"
            for n, side in enumerate(self.scenario.sides)
        )
        tally = canvas.text(counts, (middle.right, y + 55), theme.BOLD, anchor="midright", width=420)
        left = self.counsel.draw_buttons(canvas, FRect(middle.x, y + 42, 0, 27))
        track = FRect(left + 20, y + 42, tally.left - left - 46, 32)
        review = self._review if progress.quiet else None
        bars.draw_timeline(canvas, track, progress.view.turn, self.scenario.turn_limit, self.record.turns, review)

    def _ground(self, place: Point) -> str:
        """What is under the mouse."""
        if piece := self.command.hovered:
            return " · ".join((piece.name, *piece.badges))
        terrain = self.scenario.terrain
        height = f", height {terrain.elevation_at(place)}" if terrain.elevation_at(place) else ""
        return f'{terrain.ground_at(place).name.lower()}{height} · {place[0]:.0f}", {place[1]:.0f}"'

    def _keys(self, canvas: Canvas) -> None:
        command = self.command
        canvas.key("escape", self._escape)
        canvas.key("tab", partial(command.cycle, 1))
        canvas.key("shift+tab", partial(command.cycle, -1))
        canvas.key("]", partial(command.turn_number, 1))
        canvas.key("[", partial(command.turn_number, -1))
        canvas.key("end", self._show_armies)
        canvas.key("ctrl+s", partial(save_as, self.app, self.progress))
        if self.progress.question and not command.umpire:
            canvas.key("ctrl+a", lambda: command.select(card.squad for card in command.own_cards() if card.count))

    def _escape(self) -> None:
        if self._gestures.cancel():
            return
        if self.instruments.tool:
            self.instruments.pick("")
        elif self.command.umpire and not self.command.draft.pieces:
            self._toggle_umpire()
        elif self.progress.performance or not self.command.cancel():
            self._open_menu()

    def _toggle_umpire(self) -> None:
        self.command.umpire = not self.command.umpire
        self.instruments.pick("")
        self.command.select([])
        self.command.focus()

    def _arrived(self, earlier: Snapshot, report: Update) -> None:
        self.command.arrived(earlier, report)
        self.counsel.arrived(earlier, report)
        if report.step.turn and report.position.view.turn != report.step.turn:
            self.command.deeds.add("resolve")
        if report.position.serial != earlier.serial:
            self.app.notify("")  # an old refusal is stale, and would tell the other player what was tried
        if report.position.result:
            self._show_result()

    def _change_hands(self) -> None:
        """Leave nothing of the last player's: even where they were looking could give their plan away."""
        self.app.notify("")
        self._roster = Roster(self.scenario, self.progress, self.command)
        self.instruments.pick("")
        self.instruments.threat = self.command.umpire = False
        self.command.select([])
        self._show_armies()
        self.command.focus()

    def _show_armies(self) -> None:
        view = self.progress.position.view
        places = standing(view)
        places += [point for mark in view.overlays if mark.squad is None for point in mark.points]
        self.viewport.fit(places, margin=9)

    def _show_result(self) -> None:
        if result := self.progress.position.result:
            exits: list[tuple[str, Action]] = [
                ("Watch the replay", self._review),
                *([("Fight again", partial(self._fight_again, self._again))] if self._again else []),
                (self.app.home.home if self.app.home else "Start screen", self._leave),
            ]
            self.app.push(ResultScreen(self.app, self.progress, result, exits))

    def _leave(self) -> None:
        """To the screen that play began from, past any replay or battle that this one was taken up from."""
        if not self.app.home:
            self.app.stack.insert(0, self.app.start_screen())
        self.app.go_home()

    def _fight_again(self, again: Action) -> None:
        self.close()
        again()

    def _open_menu(self) -> None:
        self.app.push(BattleMenu(self.app, self.progress, self._leave, in_campaign=self._again is None))

    def _open_rules(self, rule: str = "") -> None:
        self.app.push(RulebookScreen(self.app, self.app.registry[self.scenario.ruleset], rule))

    def _review(self, turn: int | None = None) -> None:
        self.app.push(self.app.replay_screen(self.record, turn, self.viewport.scene, self.progress.position.side))


def _middle(canvas: Canvas) -> FRect:
    return FRect(_LEFT, _TOP, canvas.box.width - _LEFT - _RIGHT, canvas.box.height - _TOP - _BOTTOM)
