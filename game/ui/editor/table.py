"""The table in the editor: squads are placed and faced on it, and zones marked, by dragging."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import Literal

from pygame import FRect, Vector2

from game.core.geometry import Point, ahead, bearing, distance
from game.core.keys import recognise
from game.core.terrain import Zone
from game.core.view import Overlay, Piece
from game.files.squads import spell_arrival
from game.files.tiled.cells import area
from game.terrain_box.features import feature
from game.ui.editor import changes
from game.ui.editor.editor_state import EditorState
from game.ui.editor.freehand import ringed
from game.ui.editor.layout import Slot, Troop
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.inputs import LEFT, RIGHT, Pointer
from game.ui.viewport.viewport import Viewport

_SLACK, _KNOB = 4, 9  # units: a drag that is only a click, and the reach of a handle
_TURN = 15
_MOST_NAMES = 60  # more would hide the table
_GHOST = 1.2  # inches of radius, for a squad that has no bases to show


@dataclass
class _Carried:
    """A squad in the hand, until the rules have set it out in its new place."""

    slot: Slot
    at: Point
    facing: float | None = None
    """None unless it has been turned."""


@dataclass
class _Drag:
    doing: Literal["pan", "carry", "aim", "mark", "slide", "bend"]
    pressed: Point
    """On the canvas."""
    anchor: Point = (0, 0)
    """What stays put: a squad's centre from the mouse, a zone's corner from the mouse, or its far corner."""
    moved: bool = False
    corner: int = 0
    """The one that is bent."""
    track: list[Point] = field(default_factory=list)
    """Where the mouse has been, while it marks a new zone."""


class TablePane:
    def __init__(self, state: EditorState) -> None:
        self.viewport: Viewport | None = None
        self.under: Point | None = None
        """The place under the mouse."""
        self._state = state
        self._drag: _Drag | None = None
        self._carried: _Carried | None = None
        self._marked: tuple[str, Zone] | None = None

    def draw(self, canvas: Canvas, box: FRect) -> None:
        state, scene = self._state, self._state.layout.scene
        if self._drag and not state.app.controls.dragging:
            self._drag = self._carried = self._marked = None
        if self._drag is None and state.current:
            self._carried = self._marked = None
        if scene is None:
            self.viewport = None
            canvas.panel(box, theme.WELL, 4)
            canvas.text("There is no table until the faults below are mended.", box.center, anchor="center")
            return
        if self.viewport is None or self.viewport.scene.table != scene.table:
            self.viewport = Viewport(scene, self._hear)
        self.viewport.scene, scene.pieces.liveries = scene, canvas.liveries
        troops = [self._shown(troop) for troop in state.layout.troops.values()]
        pieces = [piece for troop in troops if troop.profile for piece in troop.pieces]
        rings = {p.id: theme.BAD for troop in troops if troop.faults for p in troop.pieces}
        rings |= {p.id: theme.GOLD for troop in troops if troop.slot == state.slot for p in troop.pieces}
        troops.sort(key=lambda troop: troop.slot != state.slot)
        named = [troop for troop in troops if len(troops) <= _MOST_NAMES or troop.faults or troop.slot == state.slot]
        overlays = [mark for troop in named for mark in self._marks(troop)]
        self.viewport.draw(canvas, box, pieces, [*overlays, *self._zones()], rings)
        with canvas.clipped(self.viewport.box):
            self._handles(canvas, self.viewport)
        for key, by in (("q", -_TURN), ("e", _TURN)):
            canvas.key(key, partial(self._turn, by))

    def _shown(self, troop: Troop) -> Troop:
        """A squad where the hand has it."""
        held, start = self._carried, troop.at
        if held is None or held.slot != troop.slot:
            return troop
        facing = troop.facing if held.facing is None else held.facing
        pieces = []
        for piece in troop.pieces if start else ():
            x, y = held.at + (Vector2(piece.x, piece.y) - Vector2(start or held.at)).rotate(facing - troop.facing)
            pieces.append(replace(piece, x=x, y=y, facing=facing))
        return replace(troop, squad=replace(troop.squad, at=held.at, facing=facing), pieces=pieces)

    def _bases(self, troop: Troop) -> list[Piece]:
        """Its pieces; or one that stands for it, within reach, if it could not be set out."""
        if troop.pieces or not troop.faults or troop.squad.at is None:
            return troop.pieces
        x, y = self._on_table(troop.squad.at)
        return [Piece(-1, troop.slot[0], -1, "", x, y, _GHOST, troop.facing, ())]

    def _marks(self, troop: Troop) -> Iterator[Overlay]:
        if not (bases := self._bases(troop)):
            return
        points, radius = tuple((piece.x, piece.y) for piece in bases), bases[0].radius
        if not (troop.pieces and troop.profile):
            yield Overlay("ghost", points, "danger", radius=radius, facing=troop.facing)
        label = troop.squad.name + f" · turn {spell_arrival(troop.squad)}" * (troop.squad.last_due > 1)
        mark = Overlay("label", points, "plain" if troop.squad.at else "faint", label, radius, troop.facing)
        yield replace(mark, tone="danger" if troop.faults else "order" if troop.slot == self._state.slot else mark.tone)

    def _zones(self) -> Iterator[Overlay]:
        """Those that matter to the battle; and the rest, while zones may be chosen."""
        state, read = self._state, self._state.layout.read
        if read is None or read.scenario is None:
            return
        zones, sides = dict(read.scenario.terrain.zones), read.scenario.sides
        if self._marked:
            zones[self._marked[0]] = self._marked[1]
        goals = {zone for side in sides for objective in side.objectives for zone in (objective.zone, objective.to)}
        for name, outline in zones.items():
            homes = [side.name for side in sides if side.zone == name]
            mark = Overlay("area", outline, "objective" if name in goals else "faint", " · ".join([name, *homes]))
            if state.page == "zones":
                yield replace(mark, tone="order" if name == state.zone else "objective" if name in goals else "plain")
            elif homes or name in goals or state.page == "sides":
                yield mark

    def _handles(self, canvas: Canvas, viewport: Viewport) -> None:
        knobs: list[Point] = []
        if self._state.page == "zones":
            outline = self._marked[1] if self._marked else self._own_zones().get(self._state.zone, ())
            knobs = [viewport.units(corner) for corner in outline]
        elif arm := self._arm(viewport):
            canvas.line(arm, theme.WELL, 3.5)
            canvas.line(arm, theme.GOLD, 1.8)
            knobs = [arm[1]]
        for knob in knobs:
            canvas.dot(knob, 7.5, theme.WELL)
            canvas.dot(knob, 6, theme.BRIGHT_GOLD if math.dist(knob, canvas.pointer) < _KNOB else theme.GOLD)

    def _arm(self, viewport: Viewport) -> tuple[Point, Point] | None:
        """On the canvas, from the selected squad's front to the handle that turns it."""
        troop = self._shown(self._state.troop) if self._state.troop else None
        if troop is None or troop.roster or not troop.pieces or (at := troop.at) is None:
            return None
        forward = Vector2(ahead((0, 0), troop.facing, 1))
        depth = max(forward.dot((piece.x - at[0], piece.y - at[1])) + piece.radius for piece in troop.pieces)
        front = viewport.units(ahead(at, troop.facing, depth))
        return ahead(front, troop.facing, 4), ahead(front, troop.facing, 34)

    def _hear(self, pointer: Pointer) -> None:
        if (viewport := self.viewport) is None:
            return
        place = self.under = viewport.inches(pointer.at)
        if pointer.kind == "press":
            self._carried = self._marked = None
            press = self._press_zone if self._state.page == "zones" else self._press_squad
            self._drag = press(pointer, place, viewport) or _Drag("pan", pointer.at)
        elif drag := self._drag:
            drag.moved |= math.dist(drag.pressed, pointer.at) > _SLACK
            if drag.doing == "pan":
                viewport.drag(pointer)
            elif drag.moved:
                self._follow(drag, place, pointer.alt)
            if pointer.kind == "release":
                self._drag = None
                self._let_go(drag, pointer.button)

    def _press_squad(self, pointer: Pointer, place: Point, viewport: Viewport) -> _Drag | None:
        state, troop = self._state, self._state.troop
        arm = self._arm(viewport)
        turning = pointer.button == LEFT and arm is not None and math.dist(arm[1], pointer.at) < _KNOB
        if pointer.button == LEFT and not turning:
            owners = {id(piece): (piece, each) for each in state.layout.troops.values() for piece in self._bases(each)}
            piece = viewport.piece_at((piece for piece, _ in owners.values()), place)
            troop = owners[id(piece)][1] if piece else None
        if troop is None:
            return None
        state.select(troop.slot)
        if troop.roster:
            return None
        at = self._snapped(place, pointer.alt) if pointer.button == RIGHT else self._on_table(troop.at or place)
        self._carried = _Carried(troop.slot, at)
        if turning or pointer.button == RIGHT:
            return _Drag("aim", pointer.at)
        return _Drag("carry", pointer.at, (at[0] - place[0], at[1] - place[1]))

    def _press_zone(self, pointer: Pointer, place: Point, viewport: Viewport) -> _Drag | None:
        state, zones = self._state, self._own_zones()
        if pointer.button != LEFT:
            return None
        corners = zones.get(state.zone, ())
        for n, corner in enumerate(corners):
            if math.dist(viewport.units(corner), pointer.at) < _KNOB:
                self._marked = state.zone, zones[state.zone]
                return _Drag("mark" if _is_box(corners) else "bend", pointer.at, corners[n - 2], corner=n)
        under = [name for name, outline in zones.items() if feature("zone", *outline).covers(place)]
        if under and not pointer.shift:
            state.zone = min(under, key=lambda name: area(zones[name]))
            self._marked, box = (state.zone, zones[state.zone]), _bounds(zones[state.zone])
            return _Drag("slide", pointer.at, (box.x - place[0], box.y - place[1]))
        state.zone = ""
        start = self._snapped(place, pointer.alt)
        return _Drag("mark", pointer.at, start, track=[start])

    def _follow(self, drag: _Drag, place: Point, fine: bool) -> None:
        held = self._snapped((place[0] + drag.anchor[0], place[1] + drag.anchor[1]), fine)
        if drag.doing == "carry" and self._carried:
            self._carried.at = held
        elif drag.doing == "aim" and self._carried and distance(self._carried.at, place) > 0:
            step = 1 if fine else _TURN
            self._carried.facing = round(bearing(self._carried.at, place) / step) * step % 360
        elif drag.doing == "slide" and self._marked and self.viewport:
            (name, outline), box = self._marked, _bounds(self._marked[1])
            dx, dy = (
                Vector2(FRect(held, box.size).clamp(FRect((0, 0), self.viewport.scene.table)).topleft) - box.topleft
            )
            self._marked = name, tuple(self._on_table((x + dx, y + dy)) for x, y in outline)
        elif drag.doing == "bend" and self._marked:
            name, outline = self._marked
            self._marked = name, (*outline[: drag.corner], self._snapped(place, fine), *outline[drag.corner + 1 :])
        elif drag.doing == "mark":
            (x, y), terrain = self._snapped(place, fine), self._state.layout.terrain
            box = FRect(drag.anchor, (x - drag.anchor[0], y - drag.anchor[1]))
            box.normalize()
            taken = [*self._state.draft.table("zones"), *(terrain.zones if terrain else ())]
            self._state.zone = self._marked[0] if self._marked else changes.unused("zone 1", taken)
            if drag.track and drag.track[-1] != (x, y):
                drag.track.append((x, y))
            ring = ringed(drag.track) if drag.track else None
            self._marked = self._state.zone, tuple(ring or _corners(box))

    def _let_go(self, drag: _Drag, button: int) -> None:
        if self._carried and (drag.moved or button == RIGHT):
            self._station(self._carried)
        elif self._marked and drag.moved and area(self._marked[1]) > 0:
            name, outline = self._marked
            corners = [[round(x, 2), round(y, 2)] for x, y in outline]
            self._state.put(("zones", name), [round(n, 2) for n in _bounds(outline)] if _is_box(outline) else corners)

    def _turn(self, by: int) -> None:
        troop = self._shown(self._state.troop) if self._state.troop else None
        if troop and troop.at and not self._drag:
            self._carried = _Carried(troop.slot, troop.at, (troop.facing + by) % 360)
            self._station(self._carried)

    def _station(self, held: _Carried) -> None:
        if address := self._state.address(held.slot):
            with self._state.changing() as draft:
                draft.put((*address, "at"), [round(inches, 2) for inches in held.at])
                if held.facing is not None:
                    draft.put((*address, "facing"), round(held.facing, 1))

    def _own_zones(self) -> dict[str, Zone]:
        """Those of the draft, and not of its map."""
        zones = self._state.layout.terrain.zones if self._state.layout.terrain else {}
        return {name: zones[known] for name in self._state.draft.table("zones") if (known := recognise(name, zones))}

    def _snapped(self, place: Point, fine: bool) -> Point:
        steps = 10 if fine else 2
        return self._on_table((round(place[0] * steps) / steps, round(place[1] * steps) / steps))

    def _on_table(self, place: Point) -> Point:
        width, height = self.viewport.scene.table if self.viewport else place
        return min(max(place[0], 0), width), min(max(place[1], 0), height)


def _corners(box: FRect) -> tuple[Point, ...]:
    return box.topleft, box.topright, box.bottomright, box.bottomleft


def _bounds(outline: Zone) -> FRect:
    xs, ys = zip(*outline, strict=True)
    return FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def _is_box(outline: Zone) -> bool:
    return len(outline) == 4 and all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise((*outline, outline[0])))
