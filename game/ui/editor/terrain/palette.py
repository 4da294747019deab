"""The box itself: a button for each kind of piece, with its picture."""

from functools import cache, lru_cache, partial

import pygame
from pygame import FRect

from game.core.shipped import MAPS
from game.paint.ground.picture import map_picture
from game.terrain_box.features import Feature, feature
from game.terrain_box.kinds import KINDS
from game.terrain_box.landscape import Landscape
from game.terrain_box.writing import as_map
from game.ui.editor.terrain.state import BoxState
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas

_ACROSS = 3
_PLOT, _SHOWN = (20, 14), (13, 8)  # inches of the sampler that each kind has, and those of them that its picture has
_PLOTS_ACROSS = 4
_INCH = 16  # pixels


@cache
def samples() -> dict[str, pygame.Surface]:
    """A picture of each kind, cut from one table that has them all. It is slow."""
    middles = [((n % _PLOTS_ACROSS + 0.5) * _PLOT[0], (n // _PLOTS_ACROSS + 0.5) * _PLOT[1]) for n in range(len(KINDS))]
    features = tuple(each for kind, at in zip(KINDS, middles, strict=True) for each in _sample(kind, *at))
    land = Landscape(_PLOTS_ACROSS * _PLOT[0], round(middles[-1][1] + _PLOT[1] / 2), features)
    whole = map_picture(as_map(land, MAPS / "samples.tmx")[1])
    table = pygame.transform.smoothscale(whole, (land.width * _INCH, land.height * _INCH))
    pictures = {}
    for kind, (x, y) in zip(KINDS, middles, strict=True):
        box = pygame.Rect(0, 0, _SHOWN[0] * _INCH, _SHOWN[1] * _INCH)
        box = box.scale_by(0.3 if kind == "well" else 0.65 if max(KINDS[kind].size) < 5 else 1)
        pictures[kind] = table.subsurface(box.move_to(center=(x * _INCH, y * _INCH))).copy()
    pygame.draw.rect(pictures["zone"], theme.TEXT, pictures["zone"].get_rect().scale_by(0.65), 4)
    return pictures


def _sample(kind: str, x: float, y: float) -> list[Feature]:
    form, piece = KINDS[kind].form, feature(kind, (x, y), seed=2)
    if form in ("line", "fence"):
        sway = 1.5 * (form == "line")
        return [feature(kind, (x - 7, y + sway), (x - 2, y - sway), (x + 2, y + sway), (x + 7, y - sway))]
    if kind in ("bridge", "ford"):
        return [feature("river", (x, y - 4), (x, y + 4)), piece.sized(8, 4)]
    if kind == "village":
        sites = (("cottage", -3.5, -1.5), ("house", 3.5, -0.5), ("hut", -0.5, 2))
        return [feature(house, (x + across, y + down)).scaled(0.7) for house, across, down in sites]
    return [] if kind == "zone" else [piece if form == "building" else piece.sized(9, 6)]


def draw_palette(canvas: Canvas, box: FRect, state: BoxState) -> None:
    """Each spot is named `piece KIND`."""
    width, height = (box.width + 4) / _ACROSS, (box.height + 4) / -(-len(KINDS) // _ACROSS)
    for n, (name, kind) in enumerate(KINDS.items()):
        cell = FRect(box.x + n % _ACROSS * width, box.y + n // _ACROSS * height, width - 4, height - 4)
        over, on = canvas.spot(f"piece {name}", cell, partial(_take, state, name), kind.about), name == state.tool
        canvas.panel(cell, theme.HOVER if over else theme.RAISED, 6, theme.GOLD if on else None)
        frame = FRect(cell.x + 4, cell.y + 4, cell.width - 8, cell.height - 24)
        canvas.picture(_fitted(name, canvas.pixels(frame).size), frame.center)
        colour = theme.GOLD if on else theme.TEXT
        canvas.text(name.capitalize(), (cell.centerx, cell.bottom - 11), theme.SMALL_BOLD, colour, "center", frame.w)


def _take(state: BoxState, kind: str) -> None:
    state.tool, state.chosen = kind * (kind != state.tool), None


@lru_cache(maxsize=2 * len(KINDS))
def _fitted(kind: str, size: tuple[int, int]) -> pygame.Surface:
    picture = samples()[kind]
    fitted = picture.get_rect().fit(pygame.Rect(0, 0, max(size[0], 2), max(size[1], 2)))
    return pygame.transform.smoothscale(picture, fitted.size)
