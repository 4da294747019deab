"""The table under the terrain box: pieces are put down on it, and moved, turned and sized by dragging."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from pygame import FRect

from game.core.geometry import Point, ahead, bearing, centre, distance
from game.core.view import Overlay
from game.files.tiled.cells import area
from game.terrain_box.crossings import crossings, spanning
from game.terrain_box.features import MOST_POINTS, Feature
from game.terrain_box.villages import houses
from game.ui.editor.terrain.placing import placed
from game.ui.editor.terrain.state import BoxState
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.inputs import LEFT, RIGHT, Pointer
from game.ui.viewport.viewport import Viewport

_SLACK, _KNOB, _ARM = 4, 9, 30  # units: a drag that is only a click, the reach of a handle, and the turning arm
_PACE = 0.25  # inches between the points of the mouse's track
_MOST_TRACK = 4000

Pull = Callable[[Point], Feature]
"""What the selected piece becomes when the mouse has dragged to a place."""


class _Handle(NamedTuple):
    at: Point
    """On the canvas."""
    pull: Pull
    radius: float = 6


@dataclass
class _Drag:
    pressed: Point
    """On the canvas."""
    pull: Pull | None = None
    track: list[Point] = field(default_factory=list)
    """Of a new piece. With neither, the drag pans."""
    held: Feature | None = None
    """The piece as it would be, if it were let go now."""


class BoxTable:
    def __init__(self, state: BoxState) -> None:
        self._state = state
        self.viewport = Viewport(state.painted.scene, self._hear)
        self.under: Point | None = None
        """The place under the mouse."""
        self._drag: _Drag | None = None
        self._traced: tuple[object, list[Feature]] = None, []

    def draw(self, canvas: Canvas, box: FRect) -> None:
        state, scene = self._state, self._state.painted.scene
        if not state.app.controls.dragging:
            self._drag = None
        if self.viewport.scene.table != scene.table:
            self.viewport = Viewport(scene, self._hear)
        self.viewport.scene = scene
        held = self._drag.held if self._drag else None
        if state.tool and not self._drag and self.under and canvas.over == "table":
            held = placed(state.tool, [self.under], state.land)
        self.viewport.draw(canvas, box, (), list(self._marks(held or state.feature)))
        with canvas.clipped(self.viewport.box):
            for handle in () if state.tool else self._handles(held or state.feature):
                canvas.dot(handle.at, handle.radius + 1.5, theme.WELL)
                lit = math.dist(handle.at, canvas.pointer) < _KNOB
                canvas.dot(handle.at, handle.radius, theme.BRIGHT_GOLD if lit else theme.GOLD)

    def _marks(self, lit: Feature | None) -> Iterator[Overlay]:
        """Zones; and over a picture every piece, since none is painted."""
        state = self._state
        if lit:
            yield from (replace(mark, tone="order") for mark in _outlines(lit))
            if not lit.drawn:
                yield Overlay("line", (lit.place(0, -lit.size[1] / 2), self._turning_knob(lit)), "order")
        if self._traced[0] is not state.land:
            land = state.land
            brought = [*crossings(land), *(h for v in land.of("village") for h in houses(v, land))] * bool(land.picture)
            self._traced = land, [*land.features, *(each for each in brought if each not in land.features)]
        for each in self._traced[1]:
            if each is not state.feature and (each.kind == "zone" or state.land.picture):
                yield from _outlines(each)

    def _turning_knob(self, piece: Feature) -> Point:
        knob = ahead(self.viewport.units(piece.place(0, -piece.size[1] / 2)), piece.facing, _ARM)
        return self.viewport.inches(knob)

    def _handles(self, piece: Feature | None) -> list[_Handle]:
        units = self.viewport.units
        if piece is None:
            return []
        if not piece.drawn:
            corners = [_Handle(units(corner), partial(_sized, piece), 4.5) for corner in piece.corners]
            return [_Handle(units(self._turning_knob(piece)), partial(_turned, piece)), *corners]
        points = piece.points
        own = [_Handle(units(self._in_reach(at)), partial(_bent, piece, n, n + 1)) for n, at in enumerate(points)]
        stretches = enumerate(pairwise(points if piece.open_ended else (*points, points[0])), 1)
        long = [(n, ends) for n, ends in stretches if math.dist(*map(units, ends)) > 5 * _KNOB]
        more = [_Handle(units(centre(ends)), partial(_bent, piece, n, n), 3) for n, ends in long]
        return own + more * (len(points) < MOST_POINTS)

    def _hear(self, pointer: Pointer) -> None:
        state, steps = self._state, 10 if pointer.alt or self._state.land.picture else 2
        x, y = self._in_reach(self.viewport.inches(pointer.at))
        place = self.under = round(x * steps) / steps, round(y * steps) / steps
        if pointer.kind == "press":
            self._drag = self._press(pointer, place) or _Drag(pointer.at)
        elif drag := self._drag:
            if drag.track:
                if distance(drag.track[-1], place) > _PACE and len(drag.track) < _MOST_TRACK:
                    drag.track.append(place)
                drag.held = placed(state.tool, drag.track, state.land) if state.tool else None
            elif drag.pull is None:
                self.viewport.drag(pointer)
            elif drag.held or math.dist(drag.pressed, pointer.at) > _SLACK:
                drag.held = drag.pull(place)
            if pointer.kind == "release":
                self._drag = None
                self._let_go(drag)

    def _press(self, pointer: Pointer, place: Point) -> _Drag | None:
        state, piece = self._state, self._state.feature
        if state.tool:
            state.tool *= pointer.button == LEFT
            return _Drag(pointer.at, track=[place]) if state.tool else None
        near = [(math.dist(handle.at, pointer.at), n, handle) for n, handle in enumerate(self._handles(piece))]
        gap, n, handle = min(near, default=(math.inf, 0, None))
        if pointer.button == RIGHT:
            if piece and gap < _KNOB and n < len(piece.points) > (2 if piece.open_ended else 3):
                state.swap(piece.through([*piece.points[:n], *piece.points[n + 1 :]]))
            return None
        # A small piece lies wholly within reach of its corners, and must still be carried by its middle.
        if (
            piece
            and handle
            and gap < min(_KNOB, math.dist(self.viewport.units(piece.at), pointer.at) + _KNOB * piece.drawn)
        ):
            return _Drag(pointer.at, handle.pull)
        state.chosen = self._number_at(self.viewport.inches(pointer.at))
        return _Drag(pointer.at, partial(self._carried, state.feature, place)) if state.feature else None

    def _number_at(self, place: Point) -> int | None:
        """The least of the pieces there, so that a house on a hill can be had. A zone comes last."""
        there = [(n, each) for n, each in enumerate(self._state.land.features) if each.covers(place, 0.4)]
        sizes = (
            (each.kind == "zone", 10 * each.size[0] if each.open_ended else area(each.trace), n) for n, each in there
        )
        return min(sizes, default=(False, 0.0, None))[2]

    def _carried(self, piece: Feature, start: Point, place: Point) -> Feature:
        return spanning(piece.moved(place[0] - start[0], place[1] - start[1]), self._state.land)

    def _let_go(self, drag: _Drag) -> None:
        if drag.held and drag.track:
            self._state.tool = ""
            self._state.add(drag.held)
        elif drag.held:
            self._state.swap(drag.held)

    def _in_reach(self, place: Point) -> Point:
        width, height = self.viewport.scene.table
        return min(max(place[0], 0), width), min(max(place[1], 0), height)


def _outlines(piece: Feature) -> Iterator[Overlay]:
    if not piece.open_ended:
        yield Overlay("area", piece.trace[:-1], "faint" if piece.kind == "zone" else "plain", piece.name or piece.kind)
        return
    stretches = [ends for ends in pairwise(piece.trace) if ends[0] != ends[1]]
    for side in (-90, 90) if stretches else ():
        bank = [ahead(end, bearing(*ends) + side, piece.size[0] / 2) for ends in stretches for end in ends]
        yield Overlay("line", tuple(bank), "plain", piece.kind * (side > 0))


def _turned(piece: Feature, place: Point) -> Feature:
    return replace(piece, facing=round(bearing(piece.at, place) / piece.step) * piece.step % 360)


def _sized(piece: Feature, place: Point) -> Feature:
    return piece.sized(*(2 * abs(inches) for inches in piece.offset(place)))


def _bent(piece: Feature, first: int, last: int, place: Point) -> Feature:
    """With that point in place of those from `first` up to `last`."""
    return piece.through([*piece.points[:first], place, *piece.points[last:]])
