"""A model in a pose, as a list of solids.

Each solid is a unit shape under a matrix. A ball is the unit sphere, and a dome its upper half. A rod and a block
run from z = 0 to 1, with a round or a square section of radius 1 + taper * z.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.view import Model
from game.paint.models.paints import paint_number
from game.paint.models.parts import build
from game.paint.models.skeleton import Floats, Skeleton, Triple, angles_of, placing, size_of, skeleton, triple

BALL, DOME, ROD, BLOCK = range(4)

_SAIL_THICKNESS = 0.012
_CURVE_STEPS = 3
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_FROM_ITS_MIDDLE = placing((0, 0, -1), (0, 0, 0), (1, 1, 2))

_Knot = tuple[float, ...]
"""A point and a radius."""


class Solids(NamedTuple):
    shapes: NDArray[np.intp]
    matrices: Floats
    """Each 3 by 4."""
    tapers: Floats
    """Along x and along y."""
    paints: NDArray[np.uint8]
    stains: tuple[tuple[Floats, int], ...] = ()
    """Balls that are not seen, but give their paint to whatever surface lies within them."""


@lru_cache(maxsize=1024)
def posed(model: Model, pose: str, cast: int) -> Solids:
    """The model's solids. Men of different casts differ a little in their gear and their stance."""
    built = build(model)
    maker = _Maker(skeleton(built.poses, pose, cast))
    for bone, ((shape, paint, *words), mirrored) in built.solids:
        maker.add(shape, paint_number(built.paints.get(paint, paint)), bone, words, mirrored)
    shapes, matrices, tapers, paints = zip(*maker.solids, strict=True) if maker.solids else ((), (), (), ())
    return Solids(
        np.array(shapes, np.intp),
        np.array(matrices, float).reshape(-1, 3, 4),
        np.array(tapers, float).reshape(-1, 2),
        np.array(paints, np.uint8),
        tuple(maker.stains),
    )


class _Maker:
    """Turns the statements that `assets/miniatures/README.md` describes into solids."""

    def __init__(self, bones: Skeleton) -> None:
        self.solids: list[tuple[int, Sequence[Sequence[float]], tuple[float, float], int]] = []
        self.stains: list[tuple[Floats, int]] = []
        self._bones = bones
        self._paint = 0

    def add(self, shape: str, paint: int, bone: str, words: list[str], mirrored: bool) -> None:
        frame, self._paint = self._bones.frame(bone), paint
        if frame is None:
            return
        if shape in ("ball", "dome", "box", "roof", "stain"):
            self._rigid(shape, frame, words, mirrored)
        elif shape == "clump":
            self._clump(frame, triple(words[0], mirrored), triple(words[1]), float(words[2]), int(words[3]))
        elif shape == "sail":
            corners = [self._knot(bone, word, "0", mirrored) for word in words]
            if all(corners):
                for second, third in pairwise(corners[1:]):
                    self._sail(corners[0], second, third)
        else:
            last = float(words.pop()) if len(words) % 2 else 1.0
            knots = [self._knot(bone, *pair, mirrored) for pair in zip(words[::2], words[1::2], strict=True)]
            if all(knots):
                self._chain(shape, _curved(knots) if shape in ("curve", "spikes") else knots, last, frame)

    def _rigid(self, shape: str, frame: Floats, words: list[str], mirrored: bool) -> None:
        tapers = (0.0, 0.0)
        if shape == "roof":
            tapers = (float(words.pop(2)) - 1, float(words.pop(2)) - 1)
        angles = angles_of([*words, "0"][2], mirrored)
        matrix = frame @ placing(triple(words[0], mirrored), angles, triple(words[1]))
        if shape == "stain":
            self.stains.append((matrix[:3], self._paint))
            return
        matrix = matrix @ _FROM_ITS_MIDDLE if shape == "box" else matrix
        self.solids.append(({"ball": BALL, "dome": DOME}.get(shape, BLOCK), matrix[:3].tolist(), tapers, self._paint))

    def _knot(self, bone: str, word: str, radius: str, mirrored: bool) -> _Knot:
        """A point is `x,y,z` on the present bone, `bone`, or `bone:x,y,z`. On a hidden bone there is none."""
        if word[0].isalpha():
            bone, _, word = word.partition(":")
        frame = self._bones.frame(bone)
        if frame is None:
            return ()
        return (*(frame[:3] @ (*triple(word or "0", mirrored), 1)).tolist(), float(radius) * size_of(frame))

    def _chain(self, shape: str, knots: list[_Knot], last: float, frame: Floats) -> None:
        """`last` is the height of spikes, or else how much wider a rod is from side to side than it is thick."""
        side = (frame[:3, 0] / size_of(frame)).tolist()
        if shape == "spikes":
            for start, end in pairwise(knots):
                ahead = _unit([b - a for a, b in zip(start[:3], end[:3], strict=True)])
                out, height = _unit(_cross(side, ahead)), last * size_of(frame) * (0.55 + start[3])
                root = [at + 0.8 * start[3] * way for at, way in zip(start[:3], out, strict=True)]
                tip = [at + height * (way - 0.45 * on) for at, way, on in zip(root, out, ahead, strict=True)]
                self._rod((*root, 0.42 * height), (*tip, 0.01), 0.4, side)
            return
        for start, end in pairwise(knots):
            self._rod(start, end, last, side)
        for knot in knots if shape != "rod" else ():
            self._ball(knot)

    def _ball(self, knot: _Knot) -> None:
        x, y, z, radius = knot
        self.solids.append((BALL, ((radius, 0, 0, x), (0, radius, 0, y), (0, 0, radius, z)), (0, 0), self._paint))

    def _rod(self, start: _Knot, end: _Knot, width: float, side: Sequence[float]) -> None:
        along = [b - a for a, b in zip(start[:3], end[:3], strict=True)]
        if math.hypot(*along) < 1e-4:
            return
        thick = _cross(along, side)
        thick = _unit(thick if math.hypot(*thick) > 1e-3 else _cross(along, (0.3, 0.5, 0.8)))
        wide, radius = _unit(_cross(thick, along)), start[3]
        matrix = [(wide[n] * radius * width, thick[n] * radius, along[n], start[n]) for n in range(3)]
        self.solids.append((ROD, matrix, (end[3] / radius - 1,) * 2, self._paint))

    def _sail(self, tip: _Knot, left: _Knot, right: _Knot) -> None:
        """A triangle is a thin block that tapers to nothing."""
        middle, half = ([(right[n] + sign * left[n]) / 2 for n in range(3)] for sign in (1, -1))
        along = [tip[n] - middle[n] for n in range(3)]
        normal = _cross(along, half)
        if math.hypot(*normal) > 1e-5:
            matrix = [(half[n], _unit(normal)[n] * _SAIL_THICKNESS, along[n], middle[n]) for n in range(3)]
            self.solids.append((BLOCK, matrix, (-1, 0), self._paint))

    def _clump(self, frame: Floats, at: Triple, radii: Triple, radius: float, count: int) -> None:
        """Balls over the top and sides of an ellipsoid, spread as a sunflower spreads its seeds."""
        for n in range(count):
            height, turn = 1 - 1.45 * (n + 0.5) / count, n * _GOLDEN_ANGLE
            ring, out = math.sqrt(1 - height**2), 1 + 0.13 * math.sin(n * n + count)
            way = (ring * math.cos(turn), ring * math.sin(turn), height)
            place = frame[:3] @ (*(at[k] + out * radii[k] * way[k] for k in range(3)), 1)
            self._ball((*place.tolist(), radius * size_of(frame) * (1 + 0.25 * math.sin(7 * n + count))))


def _curved(knots: list[_Knot]) -> list[_Knot]:
    """A Catmull-Rom spline through the knots."""
    padded = [knots[0], *knots, knots[-1]]

    def between(four: list[_Knot]) -> Iterator[_Knot]:
        for t in (step / _CURVE_STEPS for step in range(_CURVE_STEPS)):
            yield tuple(
                b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
                for a, b, c, d in zip(*four, strict=True)
            )

    return [knot for n in range(len(knots) - 1) for knot in between(padded[n : n + 4])] + [knots[-1]]


def _cross(a: Sequence[float], b: Sequence[float]) -> Triple:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _unit(vector: Sequence[float]) -> Triple:
    length = math.hypot(*vector) or 1.0
    return vector[0] / length, vector[1] / length, vector[2] / length
