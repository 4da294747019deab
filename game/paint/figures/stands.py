"""Which miniatures stand on a piece's base, where, and in what pose when nothing is happening."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import pygame

from game.core.view import Model, Piece
from game.paint.figures.bases import rim_width
from game.paint.figures.ranks import Ranks, draw_up
from game.paint.livery import MARKS, Livery
from game.paint.models.paints import Dress
from game.paint.models.parts import build
from game.paint.models.shading import RISE
from game.paint.models.sprites import Miniature, miniature

MOST_MODELS = 100
"""More than this many on one base could not be made out, and would be slow to draw."""
PERSONS = 6
"""Figures are painted in so many ways, and a piece's id picks one for good."""

_DUST = ((96, 90, 78), 0.42)  # on the fallen
_RESTING = {"unhorsed": "down", "unaware": "down", "stunned": "reel", "tired": "tired", "braced": "brace"}
_AT_GRIPS = 0.35  # inches between bases
_CELL = 2.0


class Member(NamedTuple):
    """A miniature, and its place in inches from the centre of a base that faces up."""

    figure: Miniature
    x: float
    y: float


@lru_cache(maxsize=4096)
def members(
    models: tuple[Model, ...], radius: float, livery: Livery, mark: int, person: int, fallen: bool = False
) -> tuple[Member, ...]:
    """One model has its natural size. Several are drawn up in ranks, and shrunk to fit."""
    ranks, dress = _ranks(models, radius), Dress(livery, mark % len(MARKS))
    dress = dress._replace(veil=_DUST) if fallen else dress
    return tuple(
        Member(miniature(model, dress._replace(person=(person + n) % PERSONS), ranks.size), x, y)
        for n, (model, (x, y)) in enumerate(zip(_shown(models), ranks.places, strict=True))
    )


@lru_cache(maxsize=1024)
def traits_of(models: tuple[Model, ...]) -> dict[str, Any]:
    """The traits of a piece's models. Where they differ, the earlier model's hold."""
    return {name: value for model in reversed(_shown(models)) for name, value in build(model).traits.items()}


@lru_cache(maxsize=1024)
def stature(models: tuple[Model, ...], radius: float) -> float:
    """How many inches up the screen a piece reaches from the centre of its base, leaving out what it holds."""
    ranks = _ranks(models, radius)
    heights = (
        RISE * ranks.size * build(model).traits.get("height", 1) + math.hypot(*place)
        for model, place in zip(_shown(models), ranks.places, strict=True)
    )
    return float(max([radius, *heights]))


def outline(piece: Piece, plan: bool = False) -> pygame.FRect:
    """The box in inches that a standing piece covers on the screen."""
    up = piece.radius if plan else stature(piece.models, piece.radius)
    return pygame.FRect(piece.x - piece.radius, piece.y - up, 2 * piece.radius, up + piece.radius)


def natural_radius(models: tuple[Model, ...]) -> float:
    """The radius of a base that looks right under these models, where no ruleset gives one."""
    rooms = [_room(model) for model in _shown(models)]
    if len(rooms) > 1:
        return 0.25 + 0.66 * math.sqrt(sum(width * depth for width, depth in rooms))
    return max([0.5, *(0.26 * (width + depth) + 0.18 for width, depth in rooms)])


def resting_pose(piece: Piece, engaged: bool) -> str:
    if piece.status == "fallen":
        return "fallen"
    traits = traits_of(piece.models)
    pose = next((pose for badge, pose in _RESTING.items() if badge in piece.badges), "brace" if engaged else "stand")
    if pose == "down" and traits.get("mounted"):
        return "thrown-2" if "unhorsed" in piece.badges else "tired"
    return "down" if traits.get("rests") == "down" else pose


def at_grips(pieces: Iterable[Piece]) -> set[int]:
    """The ids of the pieces that touch an enemy, or all but."""
    first: dict[tuple[int, int], list[Piece]] = defaultdict(list)
    fighting, engaged = [piece for piece in pieces if piece.status == "fighting"], set()

    def cells(piece: Piece) -> list[tuple[int, int]]:
        reach = min(piece.radius, 6) + _AT_GRIPS / 2
        xs, ys = (range(int((at - reach) // _CELL), int((at + reach) // _CELL) + 1) for at in (piece.x, piece.y))
        return [(x, y) for x in xs for y in ys]

    for piece in (piece for piece in fighting if piece.side == 0):
        for cell in cells(piece):
            first[cell].append(piece)
    for piece in (piece for piece in fighting if piece.side != 0):
        for other in (other for cell in cells(piece) for other in first.get(cell, ())[:24]):
            if math.hypot(piece.x - other.x, piece.y - other.y) < piece.radius + other.radius + _AT_GRIPS:
                engaged |= {piece.id, other.id}
    return engaged


def _shown(models: tuple[Model, ...]) -> list[Model]:
    return [model for model in models[:MOST_MODELS] if model]


def _room(model: Model) -> tuple[float, float]:
    width, depth = build(model).traits.get("room", (0.6, 0.6))
    return width, depth


@lru_cache(maxsize=1024)
def _ranks(models: tuple[Model, ...], radius: float) -> Ranks:
    shown, radius = _shown(models), max(radius, 0.1)
    if len(shown) < 2:
        return Ranks([(0.0, 0.0)] * len(shown), 1.0)
    ranks = draw_up([_room(model) for model in shown], radius - 0.5 * rim_width(radius))
    # Sizes that are alike are made the same, so that they share sprites.
    return ranks._replace(size=2 ** (round(8 * math.log2(ranks.size)) / 8))
