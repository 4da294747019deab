"""A turn acted out from its events alone."""

from collections.abc import Sequence
from dataclasses import replace

import pygame

from game.core.events import Event
from game.core.geometry import Point
from game.core.view import Piece, View
from game.paint.action import effects, motions
from game.paint.action.results import paint_results, subject
from game.paint.action.schedule import Act, schedule
from game.paint.camera import Camera
from game.paint.figures.pieces import Pieces, Pose
from game.paint.overlays import is_held, paint_overlays

_READING = 1.2  # seconds that a result is shown
_CURTAIN = 0.6  # seconds left at the end for the last results
_MOST_EFFECTS = 60
_MOST_RECENT = 400
_MOST_TEMPLATES = 3
_MOST_SPENT = 30
_ATTACKS = ("strike", "shot", "blast")


class Performance:
    """The events that lead on from one view, over `duration` seconds. With nothing to show, that is 0."""

    time: float
    _playing: list[Act]
    _begun: int
    _ended: int
    _listed: list[Piece]

    def __init__(self, before: View, events: Sequence[Event]) -> None:
        self.before = before
        self.acts = schedule(events)
        self._by_end = sorted(self.acts, key=lambda act: act.end)
        last = self._by_end[-1] if self.acts else None
        self.duration = last.end + _CURTAIN * bool(last.event.result) if last else 0.0
        self._marches: dict[int, list[motions.March]] = {}
        self._rewind()

    @property
    def over(self) -> bool:
        return self.time >= self.duration

    @property
    def pieces(self) -> list[Piece]:
        """Every piece, as the finished acts have left it."""
        self._listed = self._listed or list(self._pieces.values())
        return self._listed

    @property
    def phase(self) -> str:
        return self.acts[self._begun - 1].event.phase if self._begun else self.before.phase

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
        while self._begun < len(self.acts) and self.acts[self._begun].start <= self.time:
            self._playing.append(self.acts[self._begun])
            self._begun += 1
        while self._ended < len(self._by_end) and self._by_end[self._ended].end <= self.time:
            self._settle(self._by_end[self._ended])
            self._ended += 1
        self._playing = [act for act in self._playing if act.end > self.time]

    def posed(self) -> list[Piece]:
        """Every piece where it is drawn at this instant, in mid-stride or not."""
        poses = self.poses()
        return [
            replace(piece, x=pose[0], y=pose[1], facing=pose[2]) if (pose := poses.get(piece.id)) else piece
            for piece in self._pieces.values()
        ]

    def poses(self) -> dict[int, Pose]:
        """By id, the pieces that are doing something at this instant."""
        poses, pieces = {}, self._pieces
        for act in self._playing:
            part, actor, target = act.part(self.time), self._actor(act), self._target(act)
            if act.cue.tracks:
                if id(act) not in self._marches:
                    self._marches[id(act)] = [motions.March(track) for track in act.cue.tracks if track.points]
                for march in self._marches[id(act)]:
                    poses[march.piece] = march.pose(part, self.time)
            elif actor and target and act.cue.act == "strike":
                poses.setdefault(actor.id, motions.striking(actor, target, part))
            elif actor and act.cue.flight:
                poses.setdefault(actor.id, motions.shooting(actor, act.cue.flight[-1], part))
        # Being hurt shows over anything else that a figure is doing, and falling over being hurt.
        for act in sorted((act for act in self._playing if act.harms), key=lambda act: bool(act.cue.falls)):
            for piece in map(pieces.get, act.cue.falls) if act.cue.falls else [self._target(act)]:
                if piece and (pose := motions.suffering(piece, act, act.part(self.time))):
                    poses[piece.id] = pose
        return {n: pose for n, pose in poses.items() if n in pieces and pieces[n].status != "fallen"}

    def focus(self) -> list[Point]:
        """Where things are happening now, for a camera to follow."""
        points: list[Point] = []
        for act in self._playing[:_MOST_EFFECTS]:
            points += [(track.points[-1][1], track.points[-1][2]) for track in act.cue.tracks[:20] if track.points]
            if place := self._place(act):
                points.append(place)
        return points

    def attacks(self) -> list[tuple[Point, bool]]:
        """Where each attack of the present phase lands, and whether it does harm."""
        acts = [act for act in self.acts if act.event.phase == self.phase and act.cue.act in _ATTACKS]
        return [(place, act.harms) for act in acts[:_MOST_RECENT] if (place := self._place(act))]

    def paint(self, surface: pygame.Surface, camera: Camera, painter: Pieces, unit: float = 1.0) -> None:
        """The pieces and what they are doing, over ground that is already drawn."""
        marks = [mark for mark in self.before.overlays if mark.tone in ("objective", "memory")]
        paint_overlays(surface, camera, [mark for mark in marks if not is_held(mark)], unit)
        for act in [act for act in self._playing if act.cue.template or act.cue.landing][:_MOST_TEMPLATES]:
            effects.paint_grid(surface, camera, act.cue, act.part(self.time), unit)
        recent = self._by_end[max(0, self._ended - _MOST_RECENT) : self._ended]
        landed = [act for act in self._playing if act.part(self.time) >= act.lands]
        for act in [act for act in (*recent, *landed) if act.cue.flight and not act.harms][-_MOST_SPENT:]:
            if effects.missile_of(self._actor(act), act) in ("arrow", "spear"):
                effects.paint_spent(surface, camera, act)
        painter.paint(surface, camera, self.pieces, self.poses())
        paint_overlays(surface, camera, filter(is_held, marks), unit)
        for act in self._playing[:_MOST_EFFECTS]:
            part, actor, target = act.part(self.time), self._actor(act), self._target(act)
            effects.paint_shot(surface, camera, act, part, actor)
            if actor and target and act.cue.act in _ATTACKS:
                effects.paint_hit(surface, camera, act, part, target, (actor.x, actor.y))
        fresh = [act for act in recent if act.event.result and self.time - act.end < _READING]
        paint_results(surface, camera, fresh, self._pieces, unit)

    def _rewind(self) -> None:
        self.time = 0.0
        self._pieces = {piece.id: piece for piece in self.before.pieces}
        self._playing, self._listed = [], []
        self._begun = self._ended = 0

    def _settle(self, act: Act) -> None:
        pieces = self._pieces
        if act.cue.tracks or act.cue.badges or act.cue.falls:
            self._listed = []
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

    def _actor(self, act: Act) -> Piece | None:
        return None if act.event.actor is None else self._pieces.get(act.event.actor)

    def _target(self, act: Act) -> Piece | None:
        return None if act.event.target is None else self._pieces.get(act.event.target)

    def _place(self, act: Act) -> Point | None:
        """Where the shot came down, or else where its subject stands."""
        if act.cue.flight:
            return act.cue.flight[-1]
        piece = subject(act, self._pieces)
        return (piece.x, piece.y) if piece else None
