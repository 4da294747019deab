"""What a figure does with its body at each moment of a move, a blow or a shot."""

import math
from bisect import bisect_right
from itertools import pairwise

from game.core.events import Track
from game.core.geometry import Point, bearing
from game.core.view import Piece
from game.paint.action.schedule import LOOSED, Act
from game.paint.figures.pieces import Pose
from game.paint.figures.stands import traits_of

_WALK, _RUN = (tuple(f"{gait}-{frame}" for frame in range(4)) for gait in ("walk", "run"))
_RUNS_FROM = 6.5  # inches in one move
_FRAMES_A_SECOND = 8, 12  # walking, and running
_RAISED = 0.4  # the part of a blow for which the weapon is drawn back
_LUNGE = 0.22  # inches


class March:
    """One piece along its track."""

    def __init__(self, track: Track) -> None:
        self.piece, self._points = track.piece, track.points
        self._times = [point[0] for point in track.points]
        running = math.dist(track.points[0][1:3], track.points[-1][1:3]) > _RUNS_FROM
        self._frames, self._rate = _RUN if running else _WALK, _FRAMES_A_SECOND[running]
        self._stretches = list(pairwise(track.points))

    def pose(self, part: float, seconds: float) -> Pose:
        stretch = bisect_right(self._times, part)
        if stretch == 0 or stretch == len(self._times):
            _, x, y, facing = self._points[stretch and -1]
            return x, y, facing, ""
        (start, ax, ay, was), (end, bx, by, facing) = self._stretches[stretch - 1]
        gone = (part - start) / (end - start)
        # A figure turns at the start of a stretch, and then walks straight.
        if gone < 0.25:
            facing = was + ((facing - was + 180) % 360 - 180) * gone * 4
        frame = "" if ax == bx and ay == by else self._frames[int(seconds * self._rate + self.piece * 0.37) % 4]
        return ax + (bx - ax) * gone, ay + (by - ay) * gone, facing, frame


def striking(actor: Piece, target: Piece, part: float) -> Pose:
    dx, dy = target.x - actor.x, target.y - actor.y
    reach = _LUNGE * math.sin(math.pi * part) ** 2 / max(math.hypot(dx, dy), 0.01)
    pose = "strike-0" if part < _RAISED else "strike-1" if part < 0.85 else "brace"
    return actor.x + dx * reach, actor.y + dy * reach, _towards(actor, (target.x, target.y)), _able(actor, pose)


def shooting(actor: Piece, mark: Point, part: float) -> Pose:
    """One who carries nothing to shoot with throws."""
    action = "shoot" if "missile" in traits_of(actor.models) or len(actor.models) > 1 else "strike"
    facing = actor.facing if traits_of(actor.models).get("sturdy") else _towards(actor, mark)
    return actor.x, actor.y, facing, f"{action}-{int(part >= LOOSED)}"


def suffering(piece: Piece, act: Act, part: float) -> Pose | None:
    """The pose of one whom the act harms, from the moment that it lands."""
    if part < act.lands or not act.harms:
        return None
    since = (part - act.lands) / (1 - act.lands)
    if piece.id in act.cue.falls:
        pose = ("reel", "fall-0", "fall-1", "fallen")[min(int(since * 4), 3)]
    elif (piece.id, "unhorsed") in act.cue.badges and traits_of(piece.models).get("mounted"):
        pose = f"thrown-{min(int(since * 3), 2)}"
    elif "unhorsed" in piece.badges or len(piece.models) > 1:
        return None
    else:
        pose = _able(piece, "reel")
    return piece.x, piece.y, piece.facing, pose


def _towards(piece: Piece, mark: Point) -> float:
    """A block of troops keeps its front, where one figure turns."""
    return piece.facing if len(piece.models) > 1 else bearing((piece.x, piece.y), mark)


def _able(piece: Piece, pose: str) -> str:
    """A beast that has lost its legs cannot rear."""
    return "" if traits_of(piece.models).get("rests") == "down" and pose != "strike-1" else pose
