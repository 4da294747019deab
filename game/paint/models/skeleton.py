"""Where a model's bones are in a pose. A model faces +y, with +x to its right and +z up."""

import math
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from game.paint.models.parts import Line, pose_lines

Floats = NDArray[np.float64]
Triple = tuple[float, float, float]


@dataclass(frozen=True)
class _Bone:
    parent: str = "table"
    at: Triple = (0, 0, 0)
    angles: Triple = (0, 0, 0)
    size: float = 1.0
    shown: bool = True
    reaches: str = ""
    """For a knee or an elbow: the bone at the limb's far end. Then `at` is the way that it bends."""
    length: float = 0.0


class Skeleton:
    """Gives each bone's frame as a 4 by 4 matrix. A bone that is hidden, or that no pose names, has none."""

    def __init__(self, bones: dict[str, _Bone]) -> None:
        self._bones = bones
        self._frames: dict[str, Floats | None] = {"table": np.eye(4)}

    def frame(self, name: str) -> Floats | None:
        if name not in self._frames:
            self._frames[name] = self._placed(self._bones[name]) if name in self._bones else None
        return self._frames[name]

    def _placed(self, bone: _Bone) -> Floats | None:
        parent = self.frame(bone.parent)
        if parent is None or not bone.shown:
            return None
        if not bone.reaches:
            return parent @ placing(bone.at, bone.angles, (bone.size,) * 3)
        end = self.frame(bone.reaches)
        if end is None:
            return None
        along, bend = end[:3, 3] - parent[:3, 3], parent[:3, :3] @ bone.at
        span, length = float(along @ along) + 1e-9, bone.length * size_of(parent)
        bend -= along * (bend @ along) / span
        frame = parent.copy()
        frame[:3, 3] += along / 2 + bend * math.sqrt(max(0.0, length**2 - span / 4) / (float(bend @ bend) + 1e-9))
        return frame


def skeleton(sets: tuple[str, ...], pose: str, cast: int) -> Skeleton:
    """Each set in turn gives its `stand`, its `cast-N`, and then for `walk-2` its `walk` and its `walk-2`."""
    bones: dict[str, _Bone] = {}
    names = dict.fromkeys(("stand", f"cast-{cast}", pose.partition("-")[0], pose))
    for poses in sets:
        for name in names:
            for line in pose_lines(poses, name):
                _obey(bones, line)
    return Skeleton(bones)


@cache
def triple(word: str, mirrored: bool = False) -> Triple:
    """`x,y,z`, or one number for all three."""
    x, y, z = map(float, word.split(",") if "," in word else [word] * 3)
    return -x if mirrored else x, y, z


def angles_of(word: str, mirrored: bool) -> Triple:
    pitch, roll, yaw = triple(word)
    return (pitch, -roll, -yaw) if mirrored else (pitch, roll, yaw)


@lru_cache(maxsize=8192)
def placing(at: Triple, angles: Triple, sizes: Triple) -> Floats:
    """Scale; then in degrees roll the top to the right, pitch it forward and yaw clockwise; then move."""
    (cp, sp), (cr, sr), (cy, sy) = ((math.cos(turn), math.sin(turn)) for turn in map(math.radians, angles))
    yaw, pitch = np.array([[cy, sy, 0], [-sy, cy, 0], [0, 0, 1]]), np.array([[1, 0, 0], [0, cp, sp], [0, -sp, cp]])
    matrix = np.eye(4)
    matrix[:3, :3] = yaw @ pitch @ np.array([[cr, 0, sr], [0, 1, 0], [-sr, 0, cr]]) * sizes
    matrix[:3, 3] = at
    return matrix


def size_of(frame: Floats) -> float:
    return math.hypot(*frame[0, :3].tolist())


def _obey(bones: dict[str, _Bone], line: Line) -> None:
    (name, *words), mirrored = line
    if name in ("hide", "show"):
        bones.update({each: replace(bones[each], shown=name == "show") for each in words if each in bones})
    elif words[0] == "between":
        bones[name] = _Bone(words[1], triple(words[4], mirrored), reaches=words[2], length=float(words[3]))
    elif words[0] == "+":
        if bone := bones.get(name):
            (x, y, z), (pitch, roll, yaw) = bone.at, bone.angles
            (dx, dy, dz), turn = triple(words[1], mirrored), angles_of([*words, "0"][2], mirrored)
            angles = (pitch + turn[0], roll + turn[1], yaw + turn[2])
            bones[name] = replace(bone, at=(x + dx, y + dy, z + dz), angles=angles)
    elif words[0] == "on" or name in bones:
        bone = bones.get(name, _Bone())
        parent, words = (words[1], words[2:]) if words[0] == "on" else (bone.parent, words)
        size = float(words[2]) if len(words) > 2 else bone.size
        bones[name] = _Bone(parent, triple(words[0], mirrored), angles_of([*words, "0"][1], mirrored), size, bone.shown)
