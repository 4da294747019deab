"""Miniatures as sprites, rendered when they are first wanted and then kept.

A window gives each frame a few milliseconds for rendering. Until a sprite is ready, the nearest thing that is stands
in for it. Call from one thread only.
"""

import math
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.core.view import Model
from game.paint.models.paints import Dress
from game.paint.models.parts import build
from game.paint.models.shading import Eye, Relief, coloured, render
from game.paint.models.solids import posed
from game.paint.sprite_cache import SpriteCache, bytes_of

TURNS = 16
PLAN_TURNS = 72
CASTS = 2

_FINENESS = 1.65  # the fewest pixels rendered for one that is shown, each way
_LARGEST = 900  # pixels across a rendering, roughly
_ROUGHEST = 8  # the level, of 16 pixels to the inch, at which a model is rendered in haste
_TOWARDS_THE_EYE = 20  # degrees, since a figure in three-quarter view reads better than one in profile
_MOST_JOBS = 8
_SHARP_ENOUGH = 1.25  # times its own size, to which a stand-in may be stretched unnoticed


class Stance(NamedTuple):
    pose: str
    turn: int
    """Its facing, in steps of `TURNS` or `PLAN_TURNS` to the circle."""
    plan: bool


class Sprite(NamedTuple):
    """A picture whose colours are premultiplied by its alpha, and its top left corner from the model's foot."""

    surface: pygame.Surface
    x: float
    y: float
    scale: float
    source: "Sprite | None" = None
    """If it only stands in for the true one, what it was stretched from."""


@dataclass(frozen=True, eq=False)
class Miniature:
    """A model in one figure's colours. Get one from `miniature`, so that equals are the same object."""

    model: Model
    dress: Dress
    size: float
    known: dict[Stance, float] = field(default_factory=dict)
    """The stances that it has had sprites for, and at what scale."""


@lru_cache(maxsize=8192)
def miniature(model: Model, dress: Dress, size: float = 1.0) -> Miniature:
    return Miniature(model, dress, size)


_Key = tuple[Model, int, Stance, int]
"""What a relief shows: a model, its cast, its stance, and the level of its scale in half octaves."""


class Sprites:
    def __init__(self) -> None:
        self.behind = False
        """Whether a stand-in has been given out since the last `hurried` began."""
        self._sprites: SpriteCache[Sprite] = SpriteCache(160 * 2**20, lambda sprite: bytes_of(sprite.surface))
        self._reliefs: SpriteCache[Relief] = SpriteCache(96 * 2**20, lambda relief: relief.weight)
        self._jobs: dict[_Key, Generator[None, None, Relief]] = {}
        self._allowance = math.inf

    @contextmanager
    def hurried(self, seconds: float) -> Iterator[None]:
        """Within this, spend only about so long on rendering."""
        self._allowance, self.behind = seconds, False
        try:
            yield
        finally:
            self._allowance = math.inf

    @property
    def has_time(self) -> bool:
        return self._allowance > 0

    def get(self, figure: Miniature, stance: Stance, scale: float) -> Sprite:
        """The figure at `scale` pixels to the inch. The surface is shared."""
        kept = self._sprites.get((figure, stance))
        if kept and kept.scale == scale and not kept.source:
            return kept
        if self.has_time:
            began = time.perf_counter()
            relief = self._relief(key := _key(figure, stance, scale), began + self._allowance)
            sprite = relief and _finished(figure, relief, key[3], scale)
            self._allowance -= time.perf_counter() - began
            if sprite:
                figure.known[stance] = scale
                return self._sprites.keep((figure, stance), sprite)
        self.behind = True
        if kept and kept.scale == scale:
            return kept
        # A sharp figure in a like pose is less noticed than a blurred one in the very pose.
        source = self._nearest(figure, stance, scale) or kept or self._rough(figure, stance, scale)
        return self._sprites.keep((figure, stance), _stretched(source.source or source, scale))

    def prepare(self, figure: Miniature, stance: Stance, scale: float) -> bool:
        """Work on a sprite that may soon be wanted. Returns False once the time is used up."""
        if self.has_time:
            self.get(figure, stance, scale)
        return self.has_time

    def _relief(self, key: _Key, deadline: float) -> Relief | None:
        if relief := self._reliefs.get(key):
            return relief
        job = self._jobs.pop(key, None) or _job(*key)
        try:
            while time.perf_counter() < deadline:
                next(job)
        except StopIteration as done:
            return self._reliefs.keep(key, done.value)
        self._jobs[key] = job
        if len(self._jobs) > _MOST_JOBS:
            del self._jobs[next(iter(self._jobs))]
        return None

    def _nearest(self, figure: Miniature, wanted: Stance, scale: float) -> Sprite | None:
        turns, action = PLAN_TURNS if wanted.plan else TURNS, wanted.pose.partition("-")[0]

        def unlike(stance: Stance) -> float:
            turn = abs((stance.turn - wanted.turn + turns // 2) % turns - turns // 2) * TURNS / turns
            pose = 0 if stance.pose == wanted.pose else 0.5 if stance.pose.startswith(action) else 1.6
            blur = max(scale / figure.known[stance] - _SHARP_ENOUGH, 0.0)
            upright = (stance.pose == "fallen") != (wanted.pose == "fallen")
            return turn + pose + 4 * blur + 99 * (stance.plan != wanted.plan or upright)

        return self._sprites.get((figure, min(figure.known, key=unlike))) if figure.known else None

    def _rough(self, figure: Miniature, stance: Stance, scale: float) -> Sprite:
        """For a figure that has never been drawn, which cannot wait."""
        key = _key(figure, stance, scale)
        if not self._reliefs.get(key):
            key = (figure.model, 0, stance, min(key[3], _ROUGHEST))
        relief = self._relief(key, math.inf)
        assert relief
        figure.known[stance] = min(scale, 2 ** (key[3] / 2))
        return _finished(figure, relief, key[3], scale)


SPRITES = Sprites()


def stance_of(pose: str, facing: float, plan: bool) -> Stance:
    turns = PLAN_TURNS if plan else TURNS
    return Stance(pose, round(facing * turns / 360) % turns, plan)


def _key(figure: Miniature, stance: Stance, scale: float) -> _Key:
    traits = build(figure.model).traits
    across = max(*traits.get("room", (1,)), 1.5 * traits.get("height", 1))
    level = math.ceil(2 * math.log2(max(4, min(_FINENESS * scale * figure.size, _LARGEST / across))))
    return figure.model, figure.dress.person % CASTS, stance, level


def _job(model: Model, cast: int, stance: Stance, level: int) -> Generator[None, None, Relief]:
    traits, solids = build(model).traits, posed(model, stance.pose, cast)
    facing, mirrored = 360 * stance.turn / (PLAN_TURNS if stance.plan else TURNS), False
    if not stance.plan and not traits.get("rooted"):
        # A figure shows the eye its better side, which for most is the shield's.
        mirrored = (0 < facing < 180) != (traits.get("shows") == "right")
        levelled = stance.pose.startswith(("run", "brace", "strike", "shoot"))  # his weapon must point at its mark
        facing += _TOWARDS_THE_EYE * math.sin(math.radians(facing)) / (1 + levelled)
    yield
    return (yield from render(solids, Eye(facing, 2 ** (level / 2), stance.plan, mirrored, "plot" in traits)))


def _finished(figure: Miniature, relief: Relief, level: int, scale: float) -> Sprite:
    """A margin puts the model's foot on a whole pixel after scaling, so that its poses and its neighbours line up."""
    large, ratio = coloured(relief, figure.dress), scale * figure.size / 2 ** (level / 2)
    (left, top), (width, height) = relief.corner, large.size
    x, y = math.floor(left * ratio), math.floor(top * ratio)
    size = math.ceil((left + width) * ratio) - x, math.ceil((top + height) * ratio) - y
    padded = pygame.Surface((round(size[0] / ratio), round(size[1] / ratio)), pygame.SRCALPHA)
    padded.blit(large, (round(left - x / ratio), round(top - y / ratio)), special_flags=pygame.BLEND_RGBA_MAX)
    return Sprite(pygame.transform.smoothscale(padded, size), x, y, scale)


def _stretched(source: Sprite, scale: float) -> Sprite:
    ratio = scale / source.scale
    size = [max(1, round(length * ratio)) for length in source.surface.size]
    surface = source.surface if ratio == 1 else pygame.transform.smoothscale(source.surface, size)
    return Sprite(surface, source.x * ratio, source.y * ratio, scale, source)
