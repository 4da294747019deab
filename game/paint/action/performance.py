"""A turn acted out from its events alone."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import pygame

from game.core.events import Event, Track
from game.core.geometry import Point, centre
from game.core.view import Piece, View
from game.paint.action import effects
from game.paint.action.schedule import Act, schedule
from game.paint.camera import Camera
from game.paint.figures.pieces import Pose, paint_pieces
from game.paint.overlays import paint_overlays

_READING = 1.0  # seconds that a result floats
_CURTAIN = 0.6  # seconds left at the end for the last results
_MOST_EFFECTS = 120
_MOST_RESULTS = 40
_MOST_TEMPLATES = 6


class Performance:
    """The events that lead on from one view, over `duration` seconds. With nothing to show, that is 0."""

    time: float
    _playing: list[Act]
    _begun: int
    _ended: int

    def __init__(self, before: View, events: Sequence[Event]) -> None:
        self._before = before
        self._acts = schedule(events)
        self._by_end = sorted(self._acts, key=lambda act: act.end)
        last = self._by_end[-1] if self._acts else None
        self.duration = last.end + _CURTAIN * bool(last.event.result) if last else 0.0
        self._rewind()

    @property
    def over(self) -> bool:
        return self.time >= self.duration

    @property
    def pieces(self) -> list[Piece]:
        """Every piece, as the finished acts have left it."""
        return list(self._pieces.values())

    @property
    def phase(self) -> str:
        return self._acts[self._begun - 1].event.phase if self._begun else self._before.phase

    @property
    def caption(self) -> str:
        """A sentence on what is happening: a recent headline, or else the costliest recent roll."""
        recent = [act for act in self._by_end[max(0, self._ended - 50) : self._ended] if self.time - act.end < 2]
        rolls = [act for act in recent if act.event.headline or act.event.dice]
        # A volley ends many times a second, so the earliest of its equals is kept, long enough to be read.
        best = max(rolls, key=lambda act: (act.event.headline, act.event.losses, act.cue.beat), default=None)
        return best.event.text if best else ""

    def seek(self, time: float) -> None:
        """Go to a moment, forwards or back."""
        if time < self.time:
            self._rewind()
        self.time = min(max(time, 0.0), self.duration)
        while self._begun < len(self._acts) and self._acts[self._begun].start <= self.time:
            self._playing.append(self._acts[self._begun])
            self._begun += 1
        while self._ended < len(self._by_end) and self._by_end[self._ended].end <= self.time:
            self._settle(self._by_end[self._ended])
            self._ended += 1
        self._playing = [act for act in self._playing if act.end > self.time]

    def posed(self) -> list[Piece]:
        """Every piece where it is drawn at this instant, in mid-stride or not."""
        poses = self._poses()
        return [
            replace(piece, x=pose[0], y=pose[1], facing=pose[2]) if (pose := poses.get(piece.id)) else piece
            for piece in self._pieces.values()
        ]

    def focus(self) -> list[Point]:
        """Where things are happening now, for a camera to follow."""
        points: list[Point] = []
        for act in self._playing[:_MOST_EFFECTS]:
            points += [(track.points[-1][1], track.points[-1][2]) for track in act.cue.tracks[:20] if track.points]
            if place := self._place(act):
                points.append(place)
        return points

    def paint(self, surface: pygame.Surface, camera: Camera, unit: float = 1.0) -> None:
        """The pieces and what they are doing, over ground that is already drawn."""
        paint_overlays(surface, camera, [mark for mark in self._before.overlays if mark.tone == "objective"], unit)
        paint_pieces(surface, camera, self._pieces.values(), self._poses())
        for act in [act for act in self._playing if act.cue.template][:_MOST_TEMPLATES]:
            effects.paint_template(surface, camera, act.cue, act.part(self.time), unit)
        for act in self._playing[:_MOST_EFFECTS]:
            self._paint_act(surface, camera, act, unit)
        self._paint_results(surface, camera, unit)

    def _rewind(self) -> None:
        self.time = 0.0
        self._pieces = {piece.id: piece for piece in self._before.pieces}
        self._playing = []
        self._begun = self._ended = 0

    def _settle(self, act: Act) -> None:
        pieces = self._pieces
        for track in act.cue.tracks:
            if track.piece in pieces and track.points:
                _, x, y, facing = track.points[-1]
                pieces[track.piece] = replace(pieces[track.piece], x=x, y=y, facing=facing)
        for number, name in act.cue.badges:
            if number in pieces and name not in pieces[number].badges:
                pieces[number] = replace(pieces[number], badges=(*pieces[number].badges, name))
        for number in act.cue.falls:
            if number in pieces:
                pieces[number] = replace(pieces[number], status="fallen")

    def _poses(self) -> dict[int, Pose]:
        poses = {}
        for act in self._playing:
            part = act.part(self.time)
            for track in act.cue.tracks:
                if track.points:
                    poses[track.piece] = _on_track(track, part)
            if act.cue.act == "strike" and (pair := self._fighters(act)):
                poses.setdefault(pair[0].id, _lunging(*pair, part))
        return poses

    def _fighters(self, act: Act) -> tuple[Piece, Piece] | None:
        actor, target = (self._pieces.get(-1 if n is None else n) for n in (act.event.actor, act.event.target))
        return (actor, target) if actor and target else None

    def _place(self, act: Act) -> Point | None:
        """Over the target, or else where the shot came down, or else over the actor."""
        if act.event.target is None and act.cue.flight:
            return act.cue.flight[-1]
        for number in (act.event.target, act.event.actor):
            if number is not None and (piece := self._pieces.get(number)):
                return piece.x, piece.y - piece.radius
        return centre(act.cue.flight) if act.cue.flight else None

    def _paint_act(self, surface: pygame.Surface, camera: Camera, act: Act, unit: float) -> None:
        part = act.part(self.time)
        if act.cue.act == "shot":
            effects.paint_shot(surface, camera, act.cue, part, unit)
        elif act.cue.act == "blast":
            effects.paint_blast(surface, camera, act.cue, part, unit)
        elif act.cue.act == "strike" and (pair := self._fighters(act)):
            actor, target = pair
            gap = max(math.hypot(actor.x - target.x, actor.y - target.y), 0.01)
            inset = 0.5 * target.radius / gap
            at = (target.x + (actor.x - target.x) * inset, target.y + (actor.y - target.y) * inset)
            size = max(min(actor.radius, 1.5) * camera.scale * 1.2, 9 * unit)
            effects.paint_strike(surface, camera.pixel((actor.x, actor.y)), camera.pixel(at), part, size)

    def _paint_results(self, surface: pygame.Surface, camera: Camera, unit: float) -> None:
        recent = self._by_end[max(0, self._ended - 10 * _MOST_RESULTS) : self._ended]
        fresh = [act for act in recent if act.event.result and self.time - act.end < _READING]
        taken: list[pygame.Rect] = []
        # Where results would cover one another, the costliest is the one to be read.
        for act in sorted(fresh, key=lambda act: (not act.cue.falls, -act.event.losses))[:_MOST_RESULTS]:
            if place := self._place(act):
                x, y = camera.pixel(place)
                plate = effects.result_tag(act.event, act.cue, unit)
                box = plate.get_rect(midbottom=(x, y - 16 * unit * (self.time - act.end) / _READING))
                if box.collidelist(taken) < 0:
                    taken.append(box)
                    surface.blit(plate, box)


def _on_track(track: Track, part: float) -> Pose:
    for (start, ax, ay, was), (end, bx, by, facing) in pairwise(track.points):
        if part < end:
            gone = max(0.0, (part - start) / (end - start)) if end > start else 0.0
            # A figure turns at the start of a stretch, and then walks straight.
            turn = ((facing - was + 180) % 360 - 180) * min(1.0, gone * 4)
            return ax + (bx - ax) * gone, ay + (by - ay) * gone, was + turn
    return track.points[-1][1:]


def _lunging(actor: Piece, target: Piece, part: float) -> Pose:
    dx, dy = target.x - actor.x, target.y - actor.y
    reach = 0.35 * math.sin(math.pi * part) ** 2 / max(math.hypot(dx, dy), 0.01)
    return actor.x + dx * reach, actor.y + dy * reach, actor.facing
