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
from game.paint.scene import Scene
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.inputs import LEFT, MIDDLE, Pointer
from game.ui.viewport import rulers

_NOTCH = 2**0.25
_ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_MINIMAP = 124
_MOST_DOTS = 500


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
        self._goal: Point | None = None
        self._fitting: tuple[Sequence[Point], float] | None = None

    def inches(self, at: Point) -> Point:
        """The place on the table under a point of the canvas."""
        return self.camera.inches((at[0] * self._unit, at[1] * self._unit))

    def units(self, point: Point) -> Point:
        """Where on the canvas a place on the table is."""
        x, y = self.camera.pixel(point)
        return x / self._unit, y / self._unit

    def piece_at(self, pieces: Iterable[Piece], point: Point) -> Piece | None:
        """The standing piece whose base is at a place, or within a few pixels of it."""
        x, y = point
        gaps = (
            (math.hypot(piece.x - x, piece.y - y) - piece.radius, piece)
            for piece in pieces
            if abs(piece.x - x) < piece.radius + 8 and piece.status in ("fighting", "loose")
        )
        gap, nearest = min(gaps, key=lambda pair: pair[0], default=(math.inf, None))
        return nearest if gap <= max(0.15, 5 * self._unit / self.camera.scale) else None

    def fit(self, points: Sequence[Point] = (), margin: float = 6.0) -> None:
        """As `Camera.fit`; but if the table has not been drawn yet, once its size is known."""
        self._goal, self._fitting = None, None if self.box else (points, margin)
        self.camera.fit(points, margin)

    def glide(self, point: Point) -> None:
        """Bring a place to the middle, smoothly."""
        self._goal = point

    def follow(self, points: Sequence[Point]) -> None:
        """Glide to some of these places, if none is in sight."""
        shown = self.camera.shown()
        if points and not any(map(shown.scale_by(0.94).collidepoint, points)):
            middle = centre(points)
            self.glide(min(points, key=lambda point: math.dist(point, middle)))

    def update(self, seconds: float, held: Iterable[int] = ()) -> bool:
        """Glide, and pan by the arrow keys among `held`. Returns whether the view is moving."""
        pushes = [_ARROWS[key] for key in held if key in _ARROWS]
        for across, down in pushes:
            self._goal = None
            self.camera.pan(across * 900 * self._unit * seconds, down * 900 * self._unit * seconds)
        if self._goal is None:
            return bool(pushes)
        (x, y), part = self.camera.centre, min(1.0, 9 * max(seconds, 0.005))
        self.camera.look((x + (self._goal[0] - x) * part, y + (self._goal[1] - y) * part))
        if math.dist((x, y), self.camera.centre) * self.camera.scale < 0.3:
            self._goal = None
        return True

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
        with canvas.clipped(self.box):
            self.labels = self.scene.paint(canvas.surface, self.camera, pieces, overlays, rings, canvas.unit)
        self._minimap(canvas, pieces)

    def perform(self, canvas: Canvas, box: FRect, performance: Performance) -> None:
        """The table at a performance's present moment."""
        self._frame(canvas, box)
        with canvas.clipped(self.box):
            self.scene.perform(canvas.surface, self.camera, performance, canvas.unit)
        self._minimap(canvas, performance.pieces)

    def drag(self, pointer: Pointer) -> None:
        """Pan, keeping the table under the mouse."""
        if pointer.kind == "move" and pointer.button:
            self._goal = None
            self.camera.pan(*((was - now) * self._unit for was, now in zip(self._mouse, pointer.at, strict=True)))

    def zoom(self, notches: float, at: Point | None = None) -> None:
        self.zoomed = True
        x, y = at or self.box.center
        self.camera.zoom(_NOTCH ** min(max(notches, -4), 4), (x * self._unit, y * self._unit))

    def _frame(self, canvas: Canvas, box: FRect) -> None:
        self._unit = canvas.unit
        self.box = FRect(box.x + rulers.WIDTH, box.y + rulers.WIDTH, box.w - rulers.WIDTH, box.h - rulers.WIDTH)
        self.camera.reframe(canvas.pixels(self.box))
        if self._fitting:
            self.fit(*self._fitting)
        canvas.spot("table", self.box, pointer=self._hear, wheel=lambda notches: self.zoom(notches, self._mouse))
        canvas.key("+", partial(self.zoom, 1))
        canvas.key("-", partial(self.zoom, -1))
        canvas.key("home", self.fit)
        rulers.draw_rulers(canvas, box, self.camera)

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
                self._goal = None
                self.camera.look(((pointer.at[0] - box.x) / inch, (pointer.at[1] - box.y) / inch))

        canvas.spot("minimap", box.inflate(8, 8), pointer=look)
        canvas.panel(box.inflate(8, 8), theme.WELL, 4)
        area = canvas.pixels(box)
        canvas.surface.blit(self.scene.backdrop.thumbnail(area.size), area)
        step, dot = inch * canvas.unit, max(2, round(2.6 * canvas.unit))
        with canvas.clipped(box):
            for piece in pieces[:: 1 + len(pieces) // _MOST_DOTS]:
                if piece.status == "fighting":
                    size = max(dot, round(2 * piece.radius * step))
                    place = (area.x + piece.x * step - size / 2, area.y + piece.y * step - size / 2, size, size)
                    canvas.surface.fill(theme.SIDES[piece.side], place)
            shown = self.camera.shown()
            sight = pygame.Rect(area.x + shown.x * step, area.y + shown.y * step, shown.w * step, shown.h * step)
            pygame.draw.rect(canvas.surface, theme.TEXT, sight.clip(area), max(1, round(canvas.unit)))
