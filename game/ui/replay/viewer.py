"""The screen on which a recorded battle is watched."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.core.events import Event
from game.core.geometry import Point
from game.core.view import Overlay, Piece
from game.files.storage.output import file_stem
from game.paint.lettering import Colour
from game.paint.scene import Scene
from game.play.players import DEFAULT_COMPUTER, HUMAN
from game.record import library
from game.record.exports.inputs import record_files
from game.record.narration import turn_title
from game.record.pictures import objectives, squad_names, standing
from game.record.record import Record
from game.record.resuming import branch
from game.record.witness import as_seen_by, secret_from
from game.record.writing import Recorder
from game.ui.app import App, Screen
from game.ui.battle.opening import resume_battle
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Message
from game.ui.kit.inputs import LEFT, Pointer
from game.ui.kit.widgets import button, choice, columns
from game.ui.replay.exporting import export
from game.ui.replay.panels import Armies, Story
from game.ui.replay.playhead import Playhead
from game.ui.replay.transport import draw_timeline, draw_transport
from game.ui.viewport.viewport import Viewport

_SPEEDS = {"½×": 0.5, "1×": 1.0, "2×": 2.0, "4×": 4.0}
_LEFT, _RIGHT, _TOP, _BOTTOM = 216, 290, 48, 100
_CLICK = 5  # units that the mouse may stray, and still be clicking
_CLOSE_UP = 36  # inches across the view when a figure is followed
_MOST_ROUTES = 60


class ReplayScreen(Screen):
    """Shows only what an onlooker saw, so it may be opened on a battle that is still being played."""

    def __init__(
        self, app: App, record: Record, turn: int | None = None, scene: Scene | None = None, side: int | None = None
    ) -> None:
        """With a `turn` it waits at the start of that one; without, it plays from the beginning.

        Under fog it shows what `side` saw, or the whole.
        """
        super().__init__(app)
        self._record, self._side = record, secret_from(record) if side is None else side
        self.head = Playhead(as_seen_by(record, self._side), turn or 0)
        self.head.playing = turn is None
        self.viewport = Viewport(scene or Scene(record.scenario), self._pointer)
        self.viewport.camera.fit(standing(self.head.view), margin=10)
        self.followed: int | None = None
        self._speed = min(_SPEEDS, key=lambda name: abs(_SPEEDS[name] - app.settings.speed))
        self._armies = Armies(self.head, self._follow_squad)
        self._story = Story(self.head, partial(self._follow, None), self._open_rule)
        self._pressed: Point | None = None
        self._looked_at: Point | None = None
        self._wider: tuple[Point, float] | None = None
        """Where the camera was before it closed in on a figure."""
        if record.source and record.source.torn:
            app.notify("This record was cut short. It is shown up to its last whole step.")

    def update(self, seconds: float) -> bool:
        playing = self.head.playing
        if playing:
            self.head.advance(seconds * _SPEEDS[self._speed])
        performance = self.head.performance
        if (place := self._followed_place()) and place != self._looked_at:
            self.viewport.glide(place)
        elif playing and performance and not place and self.app.settings["follow"]:
            self.viewport.watch(performance)
        self._looked_at = place
        self.app.speaker.follow(performance if playing else None, self.viewport.camera.shown())
        return self.viewport.update(seconds) | playing | self.head.tally()

    def draw(self, canvas: Canvas) -> None:
        whole, figure = canvas.box, self._figure()
        canvas.liveries = self.viewport.scene.pieces.liveries
        middle = FRect(_LEFT, _TOP, whole.width - _LEFT - _RIGHT, whole.height - _TOP - _BOTTOM)
        right = FRect(middle.right + 10, _TOP, _RIGHT - 20, middle.height)
        self._table(canvas, middle)
        self._heading(canvas, FRect(10, 8, whole.width - 20, 32), middle)
        self._armies.draw(canvas, FRect(10, _TOP, _LEFT - 20, middle.height), figure)
        if self._record.seen:
            self._witness(canvas, FRect(10, middle.bottom + 12, _LEFT - 20, 32))
        self._story.draw(canvas, right, figure)
        draw_timeline(canvas, FRect(middle.x + 14, middle.bottom + 6, middle.width - 28, 42), self.head)
        row = FRect(middle.x, middle.bottom + 54, middle.width, 38)
        draw_transport(canvas, row, self.head, self._step)
        choice(canvas, FRect(row.right - 190, row.y + 4, 190, 30), "speed", tuple(_SPEEDS), self._speed, self._pace)
        button(canvas, FRect(10, row.y, _LEFT - 20, row.height), "Back (Esc)", self.close, name="back")
        canvas.key("escape", partial(self._follow, None) if figure else self.close)
        label = f"Take command from {turn_title(self.head.timeline.turn.number).lower()}"
        tip = "Play on from the start of this turn, as a new game (C). This record stays as it is."
        place = FRect(right.x, row.y, right.width, row.height)
        button(canvas, place, label, self._offer_command, key="c", tip=tip, name="take command")

    def _witness(self, canvas: Canvas, box: FRect) -> None:
        """A battle that a person is still playing is shown only as that side saw it."""
        label = "As it was" if self._side is None else f"As {self._record.scenario.sides[self._side].name} saw it"
        switch = self._switch_witness if secret_from(self._record) is None else None
        tip = "Watch as each side saw it, or see everything (V). That must wait until the battle is over."
        button(canvas, box, label, switch, key="v", tip=tip, name="witness")

    def _switch_witness(self) -> None:
        side = 0 if self._side is None else 1 if self._side == 0 else None
        other = ReplayScreen(self.app, self._record, self.head.timeline.turn.number, self.viewport.scene, side)
        other.viewport.camera.look(self.viewport.camera.centre, self.viewport.camera.scale)
        self.app.push(other)
        self.close()

    def _heading(self, canvas: Canvas, box: FRect, middle: FRect) -> None:
        head, record = self.head, self.head.record
        canvas.text(record.scenario.title, (box.x + 4, box.centery), theme.TITLE, theme.GOLD, "midleft", 330)
        number = head.timeline.turn.number
        title = f"Turn {number} of {head.numbers[-1]}" if number else turn_title(0)
        phase = performance.phase if (performance := head.performance) else head.event.phase if head.event else ""
        title += f" · {phase}" if phase and number and not head.at_end else ""
        canvas.text(title, (middle.centerx, box.centery), theme.HEADING, anchor="center", width=380)
        canvas.text(f"Replay · seed {record.seed}", (middle.right, box.centery), theme.SMALL, theme.MUTED, "midright")
        report, film = columns(FRect(middle.right + 10, box.y, _RIGHT - 20, box.height), 2)
        button(canvas, report, "Save report", self._save_report, tip="One HTML page, with a picture of each turn.")
        button(canvas, film, "Save GIF", self._save_animation, tip="The whole battle as an animation.")

    def _table(self, canvas: Canvas, box: FRect) -> None:
        head = self.head
        if performance := head.performance:
            self.viewport.perform(canvas, box, performance)
        else:
            event = head.event if head.stepping else None
            scale = self.viewport.camera.scale / canvas.unit
            names = squad_names(head.view, scale) if self.app.settings["names"] and not event else ()
            marks = [*(_marks(event, head.pieces) if event else ()), *names, *objectives(head.view)]
            self.viewport.draw(canvas, box, head.pieces, marks, _rings(event))
        if (place := self._followed_place()) and (figure := self._figure()):
            x, y = self.viewport.units(place)
            y += figure.radius * self.viewport.camera.scale / canvas.unit + 6
            with canvas.clipped(self.viewport.box):
                for colour, width in ((theme.WELL, 7), (theme.BRIGHT_GOLD, 3.5)):
                    canvas.line([(x - 8, y + 10), (x, y), (x + 8, y + 10)], colour, width)

    def _figure(self) -> Piece | None:
        if self.followed is None:
            return None
        return next((piece for piece in self.head.pieces if piece.id == self.followed), None)

    def _followed_place(self) -> Point | None:
        figure = self._figure()
        return (figure.x, figure.y) if figure and figure.status != "gone" else None

    def _pointer(self, pointer: Pointer) -> None:
        self.viewport.drag(pointer)
        if pointer.kind == "press":
            self._pressed = pointer.at
        elif pointer.kind == "release" and pointer.button == LEFT and self._pressed:
            if math.dist(self._pressed, pointer.at) <= _CLICK:
                self._follow(self.viewport.piece_at(self.head.pieces, self.viewport.inches(pointer.at)))
            self._pressed = None

    def _follow(self, piece: Piece | None) -> None:
        self.followed, self._looked_at = piece.id if piece else None, None
        camera = self.viewport.camera
        if piece and camera.shown().width > _CLOSE_UP:
            self._wider = camera.centre, camera.scale
            camera.zoom(camera.shown().width / _CLOSE_UP, camera.pixel((piece.x, piece.y)))
        elif piece is None and self._wider:
            (centre, scale), self._wider = self._wider, None
            camera.look(centre, scale)
            self.viewport.glide(centre)

    def _follow_squad(self, squad: int) -> None:
        """Follow a figure of the squad, and at each further click the next one."""
        members = [piece for piece in self.head.pieces if piece.squad == squad and piece.status != "gone"]
        members.sort(key=lambda piece: piece.status != "fighting")
        after = next((place + 1 for place, piece in enumerate(members) if piece.id == self.followed), 0)
        self._follow(members[after % len(members)] if members else None)

    def _step(self, by: int) -> None:
        if not self.head.step(by, self.followed) and (figure := self._figure()):
            self.app.notify(f"{figure.name} takes no {'further' if by > 0 else 'earlier'} part.")
        elif self.followed is None and self.head.event and (piece := _subject(self.head.event, self.head.pieces)):
            self.viewport.follow([(piece.x, piece.y)])

    def _pace(self, speed: str) -> None:
        self._speed = speed

    def _open_rule(self, rule: str) -> None:
        from game.ui.menus.rulebook import RulebookScreen

        name = self.head.record.scenario.ruleset
        if name in self.app.registry:
            self.app.push(RulebookScreen(self.app, self.app.registry[name], rule=rule))

    def _save_report(self) -> None:
        from game.record.exports.report import write_report

        work = partial(write_report, self.head.record, scene=self.viewport.scene)
        export(
            self.app,
            "Save a battle report",
            f"{file_stem(self.head.record.scenario.title)}.html",
            work,
            record_files(self.head.record),
        )

    def _save_animation(self) -> None:
        from game.record.exports.animation import write_animation

        work = partial(write_animation, self.head.record, scene=self.viewport.scene)
        export(
            self.app,
            "Save an animation",
            f"{file_stem(self.head.record.scenario.title)}.gif",
            work,
            record_files(self.head.record),
        )

    def _offer_command(self) -> None:
        self.head.playing = False
        number, sides = self.head.timeline.turn.number, self.head.record.scenario.sides
        answers = [(side.name, partial(self._take_command, number, {n})) for n, side in enumerate(sides)]
        text = (
            f"A new game begins at the start of {turn_title(number).lower()}, and this record stays as it is. "
            "Which side is yours? The computer takes the other."
        )
        both = ("Both sides", partial(self._take_command, number, {0, 1}))
        # Enter gives the last answer, so that is the side that a person had, or else the first.
        usual_last = answers if self.head.record.players[0] != HUMAN == self.head.record.players[1] else answers[::-1]
        self.app.push(Message(self.app, "Take command", text, (("Cancel", None), both, *usual_last)))

    def _take_command(self, turn: int, sides: set[int]) -> None:
        record, app = self._record, self.app

        def begin() -> Recorder:
            path = library.new_path(f"{record.scenario.title} from turn {turn}")
            recorder = branch(record, turn, app.registry, path, app.notify)
            for side, was in enumerate(recorder.match.players):
                player = HUMAN if side in sides else DEFAULT_COMPUTER if was == HUMAN else was
                if player != was:
                    recorder.match.hand_over(side, player)
            return recorder

        app.worker.run(begin, partial(resume_battle, app))


def _rings(event: Event | None) -> dict[int, Colour]:
    parts = ((event.actor, theme.GOLD), (event.target, theme.BAD)) if event else ()
    return {piece: colour for piece, colour in parts if piece is not None}


def _subject(event: Event, pieces: Sequence[Piece]) -> Piece | None:
    """The event's target, or else its actor."""
    wanted = event.actor if event.target is None else event.target
    return next((piece for piece in pieces if piece.id == wanted), None)


def _marks(event: Event, pieces: Sequence[Piece]) -> list[Overlay]:
    """What shows one event on a still table: its result, its flight or its moves."""
    marks, cue = [], event.cue
    flight = cue.flight if cue else ()
    result = Overlay("label", flight[-1:], "danger" if event.losses else "plain", event.result)
    if (event.target is not None or not flight) and (piece := _subject(event, pieces)):
        result = replace(result, points=((piece.x, piece.y),), radius=piece.radius + 0.3)
    marks.append(result)
    if len(flight) == 2:
        marks.append(Overlay("flight", flight))
    if cue and cue.landing:
        marks.append(cue.landing)
    for track in cue.tracks[:_MOST_ROUTES] if cue else ():
        marks.append(Overlay("line", tuple((x, y) for _, x, y, _ in track.points), "faint"))
    return marks
