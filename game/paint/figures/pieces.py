"""Pieces on the table: the fallen and the bases lie flat, and all that stands is drawn from the back forwards."""

import itertools
import math
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.core.geometry import Point
from game.core.view import Piece
from game.paint.camera import Camera
from game.paint.drawings import badge
from game.paint.figures import bases
from game.paint.figures.stands import PERSONS, at_grips, members, resting_pose, traits_of
from game.paint.ground.scenery import Scenery
from game.paint.lettering import Colour
from game.paint.livery import MARKS, Liveries
from game.paint.models.paints import Dress
from game.paint.models.sprites import SPRITES, Miniature, Stance, miniature, stance_of

Pose = tuple[float, float, float, str]
"""x, y, facing, and the name of a pose. With no name, a piece keeps the one that it rests in."""

_OVERHANG = 3.0  # inches that a pike or a wing may reach beyond its base
_COUNTER_BELOW = 2.6  # pixels of radius
_BADGES_FROM = 4.0
_FLAG, _BANNER = ("flag/squad",), ("flag/leader",)
_FLAG_FROM = 4  # figures in a squad
_OPAQUE = 150
_CYCLES = ("walk", "run")
_REHEARSED = tuple(f"{action}-{frame}" for action in _CYCLES for frame in range(4))
_FIGHTING = ("brace", "strike-0", "strike-1", "reel")


# What is drawn lies in these layers. Within the upright one, what stands farther south is in front.
_FALLEN, _RING, _BASE, _UPRIGHT, _BADGE = (n * 1e5 for n in range(5))
_NO_PIECE = -1

_Placed = tuple[pygame.Surface, float, float, float]
"""A sprite, its top left corner in pixels from the centre of the base, and its layer plus its inches to the south."""


class _Look(NamedTuple):
    """How a piece is drawn: the same as a list of _Placed, but as the frame's arithmetic wants it."""

    sprites: tuple[pygame.Surface, ...]
    numbers: bytes


def _look_of(placed: Sequence[_Placed]) -> _Look:
    return _Look(tuple(each[0] for each in placed), array("d", [n for each in placed for n in each[1:]]).tobytes())


class Pieces:
    """Draws one battle's pieces among its scenery, and remembers where, so that a click can find them."""

    def __init__(self, liveries: Liveries, scenery: Scenery) -> None:
        self.liveries = liveries
        self._scenery = scenery
        self._seen: tuple[float, bool, Liveries] | None = None
        self._looks: dict[tuple[object, ...], _Look] = {}
        self._rough: dict[tuple[object, ...], _Look] = {}
        """Those with stand-ins, which serve while there is no time to render."""
        self._last: dict[int, tuple[Piece, float, str, _Look]] = {}
        self._surveyed: Sequence[Piece] = ()
        self._engaged: set[int] = set()
        self._bearers: set[int] = set()
        self._drawn: list[tuple[pygame.Surface, tuple[int, ...]]] = []
        self._owners = np.zeros(0)
        self._drawn_from = (0, 0)
        self._rehearsal: list[tuple[Miniature, Stance]] | None = None

    def paint(
        self,
        surface: pygame.Surface,
        camera: Camera,
        pieces: Sequence[Piece],
        poses: Mapping[int, Pose] | None = None,
        rings: Mapping[int, Colour] | None = None,
        marked: Iterable[Point] = (),
    ) -> None:
        """`poses` and `rings` go by id. Scenery fades where it would hide a figure, or one of the `marked` places."""
        poses, rings = poses or {}, rings or {}
        self._survey(camera, pieces, bool(poses))
        shown, last = camera.shown(), self._last
        seen: list[float] = []  # the x, y and id of each look, and its radius if it is a standing piece
        west, north, east, south = shown.left, shown.top, shown.right, shown.bottom
        looks: list[_Look] = []
        # This loop is most of a frame in a large battle, so it calls nothing for a piece that looks as it did.
        for piece in pieces:
            number = piece.id
            x, y, facing, pose = poses.get(number) or (piece.x, piece.y, piece.facing, "")
            reach = 2 * piece.radius + _OVERHANG
            if west - reach < x < east + reach and north - reach < y < south + reach and piece.status != "gone":
                known = last.get(number)
                same = known and known[0] is piece and known[1] == facing and known[2] == pose
                looks.append(known[3] if known and same else self._look(piece, facing, pose, camera))
                seen += (x, y, number, piece.radius * (piece.status != "fallen"))
        standing = np.array(seen).reshape(-1, 4)
        for x, y, number, radius in standing[np.isin(standing[:, 2], list(rings)) & (standing[:, 3] > 0)].tolist():
            looks.append(_ringed(_ring_radius(radius * camera.scale, camera), rings[int(number)]))
            seen += (x, y, _NO_PIECE, 0)
        for depth, sprite, dx, dy in self._scenery.standing(camera, itertools.chain(marked, _covered(standing))):
            looks.append(_look_of([(sprite, dx, dy, _UPRIGHT + depth)]))
            seen += (0, 0, _NO_PIECE, 0)
        self._blit(surface, camera, looks, np.array(seen).reshape(-1, 4))

    def _blit(self, surface: pygame.Surface, camera: Camera, looks: list[_Look], seen: NDArray[np.float64]) -> None:
        sprites = [sprite for look in looks for sprite in look.sprites]
        numbers = np.frombuffer(b"".join([look.numbers for look in looks])).reshape(-1, 3)
        owners = seen.repeat([len(look.sprites) for look in looks], axis=0)
        depths = numbers[:, 2] + owners[:, 1]
        order = depths.argsort(kind="stable")
        corners = np.floor(owners[:, :2] * camera.scale + numbers[:, :2] + camera.origin + 0.5)[order].astype(int)
        laid = list(zip(map(sprites.__getitem__, order.tolist()), zip(*corners.T.tolist(), strict=True), strict=True))
        upright, badges = depths[order].searchsorted((_UPRIGHT - 1e4, _BADGE - 1e4))
        surface.fblits(laid[:badges], pygame.BLEND_PREMULTIPLIED)
        surface.fblits(laid[badges:])
        self._drawn, self._drawn_from = laid[upright:badges], camera.origin
        self._owners = owners[order[upright:badges], 2]

    def body_at(self, camera: Camera, point: Point) -> int | None:
        """The id of the foremost piece whose miniature, as last drawn, covers a place on the table."""
        if self._seen is None or self._seen[0] != camera.scale:
            return None
        x, y = (start + inches * camera.scale for start, inches in zip(self._drawn_from, point, strict=True))
        for (sprite, (left, top)), number in zip(self._drawn[::-1], self._owners[::-1].tolist(), strict=True):
            inside = 0 <= x - left < sprite.width and 0 <= y - top < sprite.height
            if inside and number != _NO_PIECE and sprite.get_at((int(x - left), int(y - top))).a > _OPAQUE:
                return int(number)
        return None

    def rehearse(self) -> None:
        """While time allows, render the poses that those in sight may next need."""
        if self._seen is None:
            return
        scale, plan, _ = self._seen
        self._rehearsal = self._likely(scale, plan) if self._rehearsal is None else self._rehearsal
        while self._rehearsal and SPRITES.prepare(*self._rehearsal[-1], scale):
            self._rehearsal.pop()

    def _likely(self, scale: float, plan: bool) -> list[tuple[Miniature, Stance]]:
        wanted: dict[tuple[Miniature, Stance], None] = {}
        for piece, facing, *_ in list(self._last.values())[:300]:
            if piece.status != "fallen" and piece.radius * scale >= _COUNTER_BELOW and not plan:
                poses = _FIGHTING if piece.id in self._engaged else _REHEARSED
                poses += ("shoot-0", "shoot-1") * ("missile" in traits_of(piece.models))
                for figure, _, _ in self._members(piece):
                    wanted |= {(figure, stance_of(pose, facing, plan)): None for pose in poses}
        return list(wanted)

    def _survey(self, camera: Camera, pieces: Sequence[Piece], acting: bool) -> None:
        """Find who is at grips and who bears a flag, and forget what no longer holds."""
        seen = (camera.scale, camera.plan, self.liveries)
        if seen != self._seen or len(self._looks) > 20_000:
            self._seen, self._looks, self._rough, self._last, self._rehearsal = seen, {}, {}, {}, None
        if pieces is not self._surveyed:
            singles = [piece for piece in pieces if piece.status == "fighting" and len(piece.models) == 1]
            counts = Counter(piece.squad for piece in singles)
            firsts = {piece.squad: piece.id for piece in reversed(singles) if counts[piece.squad] >= _FLAG_FROM}
            engaged, bearers = self._engaged if acting else at_grips(pieces), set(firsts.values())
            for number in (engaged ^ self._engaged) | (bearers ^ self._bearers):
                self._last.pop(number, None)
            self._surveyed, self._engaged, self._bearers, self._rehearsal = pieces, engaged, bearers, None

    def _members(self, piece: Piece) -> Sequence[tuple[Miniature, float, float]]:
        livery, fallen = self.liveries[piece.side % 2], piece.status == "fallen"
        return members(piece.models, piece.radius, livery, piece.squad % len(MARKS), piece.id % PERSONS, fallen)

    def _look(self, piece: Piece, facing: float, pose: str, camera: Camera) -> _Look:
        stance = stance_of(pose or resting_pose(piece, piece.id in self._engaged), facing, camera.plan)
        flag = piece.id in self._bearers
        wheeled = round(facing / 3) if len(piece.models) > 1 else 0
        who = piece.models, piece.side, piece.squad % len(MARKS), piece.id % PERSONS, piece.radius
        key = (*who, piece.status == "fallen", piece.badges, stance, flag, wheeled)
        if (look := self._looks.get(key)) is None:
            if key in self._rough and not SPRITES.has_time:
                SPRITES.behind = True
                return self._rough[key]
            behind, SPRITES.behind = SPRITES.behind, False
            look = _look_of(self._placed(piece, facing, stance, flag, camera.scale))
            final, SPRITES.behind = not SPRITES.behind, SPRITES.behind or behind
            if not final:
                self._rough[key] = look
                return look
            self._looks[key] = look
        self._last[piece.id] = piece, facing, pose, look
        return look

    def _placed(self, piece: Piece, facing: float, stance: Stance, flag: bool, scale: float) -> list[_Placed]:
        livery, mark, fallen = self.liveries[piece.side % 2], piece.squad % len(MARKS), piece.status == "fallen"
        if piece.radius * scale < _COUNTER_BELOW:
            return [_centred(bases.counter(livery, piece.radius * scale, fallen), _FALLEN if fallen else _BASE)]
        placed, layer = [], _FALLEN if fallen else _UPRIGHT
        for n, (figure, *place) in enumerate(self._members(piece)):
            x, y = pygame.Vector2(place).rotate(facing)
            sprite = SPRITES.get(figure, _in_turn(stance, n), scale)
            placed.append((sprite.surface, x * scale + sprite.x, y * scale + sprite.y, layer + y))
        if fallen:
            return placed
        ground = traits_of(piece.models).get("base", "grass")
        placed.append(_centred(bases.base(livery, mark, piece.radius, scale, ground), _BASE))
        if stance.plan:
            placed.append((*bases.pointer(piece.radius, round(facing), scale), layer + piece.radius))
        elif flag or len(piece.models) > 1 or "leader" in piece.badges:
            colours = _BANNER if "leader" in piece.badges else _FLAG
            sprite = SPRITES.get(miniature(colours, Dress(livery, mark)), Stance("stand", 0, False), scale)
            x, y = 0.25 * piece.radius, -0.6 * piece.radius
            placed.append((sprite.surface, x * scale + sprite.x, y * scale + sprite.y, layer + y))
        return placed + _badges(piece, scale, stance)


def _covered(standing: NDArray[np.float64]) -> Iterator[Point]:
    """Places that scenery must not hide: each base's middle, and round the rim of a large one."""
    for x, y, _, radius in standing[standing[:, 3] > 0].tolist():
        yield x, y
        if radius > 1:
            yield from ((x + dx * radius, y + dy * radius) for dx in (-0.6, 0.6) for dy in (-0.9, 0.6))


@lru_cache(maxsize=64)
def _ringed(radius: int, colour: Colour) -> _Look:
    return _look_of([_centred(bases.ring(radius, colour), _RING)])


def _in_turn(stance: Stance, number: int) -> Stance:
    """The men on one base are not all in step, and do not all fall the same way."""
    action, _, frame = stance.pose.partition("-")
    if number and action in _CYCLES:
        return stance._replace(pose=f"{action}-{(int(frame) + number) % 4}")
    if number % 2 and action == "strike":
        return stance._replace(pose=f"strike-{1 - int(frame)}")
    return stance._replace(turn=(stance.turn + number * 5) % 16) if number and action == "fallen" else stance


def _centred(sprite: pygame.Surface, layer: float) -> _Placed:
    return sprite, -(sprite.width // 2), -(sprite.height // 2), layer


def _ring_radius(radius: float, camera: Camera) -> int:
    return round(radius) + 1 + max(2, round(min(0.12 * camera.scale + 0.05 * radius, camera.frame.height / 180)))


def _badges(piece: Piece, scale: float, stance: Stance) -> list[_Placed]:
    """Round the rim from the lower right. A figure's pose shows that he is braced, and a banner that he leads."""
    radius, told = piece.radius * scale, () if stance.plan or len(piece.models) > 1 else ("braced", "leader")
    size = round(max(7, min(0.36 * scale + 0.16 * radius, 0.2 * scale + 10 + 0.15 * radius)))
    signs = []
    for n, name in enumerate(name for name in piece.badges if name not in told and radius >= _BADGES_FROM):
        turn = math.radians(125 - n * min(55, 58 * size / radius))
        x, y = radius * math.sin(turn) - size / 2, -radius * math.cos(turn) - size / 2
        signs.append((badge(name, size), x, y, _BADGE))
    return signs
