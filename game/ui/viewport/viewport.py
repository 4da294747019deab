"""The table as a widget: it draws views and performances, and pans and zooms itself."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

import pygame
from pygame import FRect

from game.core.geometry import Point, centre
from game.core.view import Overlay, Piece
from game.paint.action.performance import Performance
from game.paint.camera import Camera
from game.paint.lettering import Colour
from game.paint.models.sprites import SPRITES
from game.paint.scene import Scene
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.inputs import LEFT, MIDDLE, Pointer
from game.ui.kit.widgets import button
from game.ui.viewport import rulers
from game.ui.viewport.framing import Framing, close_up

_NOTCH = 2**0.25
_ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_MINIMAP = 124
_MOST_DOTS = 500
_RENDERING = 0.004  # seconds of a frame that may go to miniatures that are not ready
_CLOSE_UP = 24  # units to the inch
_LINGER = 0.3  # seconds after a performance, in case another follows


class Viewport:
    """The wheel zooms, a middle drag pans, and Home shows the whole table. With no `pointer`, any drag pans."""

    def __init__(self, scene: Scene, pointer: Callable[[Pointer], object] | None = None) -> None:
        self.scene = scene
        self.camera = Camera(scene.table, pygame.Rect(0, 0, 930, 670))
        self.box = FRect()
        """Where the table was last drawn, inside its rulers."""
        self.zoomed = False
        """Whether the player has ever zoomed."""
        self.labels: list[tuple[Overlay, pygame.Rect]] = []
        """Those of the last still table, in pixels."""
        self._pointer = pointer
        self._unit = 1.0
        self._mouse: Point = (0, 0)
        self._goal: Framing | None = None
        self._home: Framing | None = None
        """The player's own view, while a performance has the camera."""
        self._watched: tuple[Performance, str] | None = None
        self._steered = False
        """Whether the player has moved the view since the performance began, and so keeps it."""
        self._still = math.inf
        """Seconds since a performance was drawn."""
        self._performing = self._unfinished = False
        self._small: tuple[Sequence[Piece], object, pygame.Surface] | None = None
        """The minimap, with what it shows."""
        self._fitting: tuple[Sequence[Point], float] | None = None

    def inches(self, at: Point) -> Point:
        """The place on the table under a point of the canvas."""
        return self.camera.inches((at[0] * self._unit, at[1] * self._unit))

    def units(self, point: Point) -> Point:
        """Where on the canvas a place on the table is."""
        x, y = self.camera.pixel(point)
        return x / self._unit, y / self._unit

    def piece_at(self, pieces: Iterable[Piece], point: Point) -> Piece | None:
        """The standing piece whose body is seen at a place; or else the one whose base is there, or all but."""
        (x, y), seen = point, self.scene.pieces.body_at(self.camera, point)
        pieces = [piece for piece in pieces if piece.status in ("fighting", "loose")]
        gaps = (
            (math.hypot(piece.x - x, piece.y - y) - piece.radius, piece)
            for piece in pieces
            if abs(piece.x - x) < piece.radius + 8
        )
        gap, nearest = min(gaps, key=lambda pair: pair[0], default=(math.inf, None))
        # The very middle of a base is its own figure's, even when the head of one in front is over it.
        if not (nearest and gap < -0.7 * nearest.radius) and (body := next((p for p in pieces if p.id == seen), None)):
            return body
        return nearest if gap <= max(0.15, 5 * self._unit / self.camera.scale) else None

    def fit(self, points: Sequence[Point] = (), margin: float = 6.0) -> None:
        """As `Camera.fit`; but if the table has not been drawn yet, once its size is known."""
        self._steer()
        self._fitting = None if self.box else (points, margin)
        self.camera.fit(points, margin)

    def glide(self, point: Point) -> None:
        """Bring a place to the middle, smoothly."""
        self._goal, self._home = Framing(point, (self._home or self._goal or self.camera).scale), None

    def follow(self, points: Sequence[Point]) -> None:
        """Glide to some of these places, if none is in sight of the player's own view."""
        shown = (self._home or Framing(self.camera.centre, self.camera.scale)).shown(self.camera.frame)
        if points and not any(map(shown.scale_by(0.94).collidepoint, points)):
            middle = centre(points)
            self.glide(min(points, key=lambda point: math.dist(point, middle)))

    def watch(self, performance: Performance) -> None:
        """Come close to where each phase's attacks land, and follow the rest. The view goes back afterwards."""
        if self._steered or not performance.duration:
            return
        if self._watched != (performance, performance.phase):
            self._watched = performance, performance.phase
            home = self._home or self._goal or Framing(self.camera.centre, self.camera.scale)
            if shot := close_up(performance.attacks(), self.camera, home, _CLOSE_UP * self._unit):
                self._goal, self._home = shot, home
            elif self._home and performance.focus() and not performance.attacks():
                self._goal, self._home = home, None
        if self._home is None and self._goal is None:
            self.follow(performance.focus())

    def update(self, seconds: float, held: Iterable[int] = ()) -> bool:
        """Glide, and pan by the arrow keys among `held`. Returns whether the picture is changing."""
        pushes = [_ARROWS[key] for key in held if key in _ARROWS]
        for across, down in pushes:
            self._steer()
            self.camera.pan(across * 900 * self._unit * seconds, down * 900 * self._unit * seconds)
        self._still += 0 if self._performing else seconds
        if self._still > _LINGER:
            self._goal, self._home, self._watched, self._steered = self._home or self._goal, None, None, False
        if self._goal and not self._goal.approach(self.camera, min(1.0, 9 * max(seconds, 0.005))):
            self._goal = None
            return True
        changing, self._unfinished = bool(pushes or self._goal or self._unfinished), False
        if not (changing or self._performing):
            with SPRITES.hurried(_RENDERING):
                self.scene.pieces.rehearse()
        return changing

    def draw(
        self,
        canvas: Canvas,
        box: FRect,
        pieces: Sequence[Piece],
        overlays: Sequence[Overlay] = (),
        rings: Mapping[int, Colour] | None = None,
    ) -> None:
        """A still table. Its spot is named `table`."""
        self._frame(canvas, box)
        with canvas.clipped(self.box), SPRITES.hurried(2 * _RENDERING):
            self.labels = self.scene.paint(canvas.surface, self.camera, pieces, overlays, rings, canvas.unit)
        self._performing, self._unfinished = False, SPRITES.behind
        self._corners(canvas, pieces)

    def perform(self, canvas: Canvas, box: FRect, performance: Performance) -> None:
        """The table at a performance's present moment."""
        self._frame(canvas, box)
        with canvas.clipped(self.box), SPRITES.hurried(_RENDERING):
            self.scene.perform(canvas.surface, self.camera, performance, canvas.unit)
        self._performing, self._unfinished, self._still = True, SPRITES.behind, 0.0
        self._corners(canvas, performance.pieces)

    def drag(self, pointer: Pointer) -> None:
        """Pan, keeping the table under the mouse."""
        if pointer.kind == "move" and pointer.button:
            self._steer()
            self.camera.pan(*((was - now) * self._unit for was, now in zip(self._mouse, pointer.at, strict=True)))

    def zoom(self, notches: float, at: Point | None = None) -> None:
        self.zoomed = True
        self._steer()
        x, y = at or self.box.center
        self.camera.zoom(_NOTCH ** min(max(notches, -4), 4), (x * self._unit, y * self._unit))

    def _frame(self, canvas: Canvas, box: FRect) -> None:
        self._unit = canvas.unit
        self.box = FRect(box.x + rulers.WIDTH, box.y + rulers.WIDTH, box.w - rulers.WIDTH, box.h - rulers.WIDTH)
        self.camera.reframe(canvas.pixels(self.box))
        if self._fitting:
            self.fit(*self._fitting)
        canvas.spot(
            "table", self.box, pointer=self._hear, wheel=lambda notches: self.zoom(notches, self._mouse), smooth=True
        )
        canvas.key("+", partial(self.zoom, 1))
        canvas.key("-", partial(self.zoom, -1))
        canvas.key("home", self.fit)
        rulers.draw_rulers(canvas, box, self.camera)

    def _corners(self, canvas: Canvas, pieces: Sequence[Piece]) -> None:
        switch = FRect(self.box.x + 8, self.box.bottom - 32, 96, 24)
        tip, on = "See the table from straight above, to measure exactly.", self.camera.plan
        button(canvas, switch, "Overhead (F4)", self._switch_plan, key="f4", on=on, tip=tip, type_=theme.SMALL)
        self._minimap(canvas, pieces)

    def _switch_plan(self) -> None:
        self.camera.plan = not self.camera.plan

    def _steer(self) -> None:
        """The player has taken the camera."""
        self._goal, self._home, self._steered = None, None, self._performing

    def _hear(self, pointer: Pointer) -> None:
        if pointer.button == MIDDLE or self._pointer is None:
            self.drag(pointer)
        else:
            self._pointer(pointer)
        self._mouse = pointer.at

    def _minimap(self, canvas: Canvas, pieces: Sequence[Piece]) -> None:
        if self.camera.scale <= self.camera.whole * 1.2:
            return
        width, height = self.scene.table
        inch = _MINIMAP / max(width, height)
        box = FRect(0, 0, max(width * inch, 4), max(height * inch, 4))
        box.bottomright = (self.box.right - 12, self.box.bottom - 12)

        def look(pointer: Pointer) -> None:
            if pointer.button == LEFT:
                self._steer()
                self.camera.look(((pointer.at[0] - box.x) / inch, (pointer.at[1] - box.y) / inch))

        canvas.spot("minimap", box.inflate(8, 8), pointer=look)
        canvas.panel(box.inflate(8, 8), theme.WELL, 4)
        area = canvas.pixels(box)
        step, drawn = inch * canvas.unit, (area.size, self.scene, self.scene.pieces.liveries)
        if self._small is None or self._small[0] is not pieces or self._small[1] != drawn:
            self._small = pieces, drawn, self._dotted(area.size, pieces, step, max(2, round(2.6 * canvas.unit)))
        canvas.surface.blit(self._small[2], area)
        with canvas.clipped(box):
            shown = self.camera.shown()
            sight = pygame.Rect(area.x + shown.x * step, area.y + shown.y * step, shown.w * step, shown.h * step)
            pygame.draw.rect(canvas.surface, theme.TEXT, sight.clip(area), max(1, round(canvas.unit)))

    def _dotted(self, size: tuple[int, int], pieces: Sequence[Piece], step: float, dot: int) -> pygame.Surface:
        picture = self.scene.backdrop.thumbnail(size).copy()
        for piece in pieces[:: 1 + len(pieces) // _MOST_DOTS]:
            if piece.status == "fighting":
                width = max(dot, round(2 * piece.radius * step))
                place = pygame.Rect(piece.x * step - width / 2, piece.y * step - width / 2, width, width)
                picture.fill(self.scene.pieces.liveries[piece.side].colour, place.clip(picture.get_rect()))
        return picture
