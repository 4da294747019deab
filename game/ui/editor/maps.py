"""Choosing the table: a shipped map, a Tiled file, or open grass."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

import pygame
from pygame import FRect

from game.core.shipped import MAPS
from game.files.tiled.parsing import read_map
from game.paint.ground.picture import map_picture
from game.ui.app import App
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Dialog
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.inputs import Action
from game.ui.kit.scroll import Scroll

_ACROSS, _WIDTH, _HEIGHT = 4, 236, 200
_KEPT_PIXELS = 640

_thumbnails: dict[Path, tuple[pygame.Surface, str]] = {}
"""Each shipped map's picture and size, once it has been drawn."""


class MapPicker(Dialog):
    def __init__(self, app: App, now: str, folder: Path, choose: Callable[[Path], object], clear: Action) -> None:
        super().__init__(app)
        self._now, self._folder, self._choose, self._clear = now, folder, choose, clear
        self._maps = sorted(MAPS.glob("*.tmx"))
        self._scroll = Scroll("maps")
        self._fetch()

    def draw(self, canvas: Canvas) -> None:
        height = min(3, -(-len(self._maps) // _ACROSS)) * _HEIGHT
        room = self.frame(canvas, "Choose the table", _ACROSS * _WIDTH - 8, height + 48)
        self._scroll.draw(canvas, FRect(room.topleft, (room.width, height)), partial(self._grid, canvas))
        clear = partial(self.then, self._clear)
        self.answers(canvas, room, [("Open grass", clear), ("A Tiled file…", self._browse), ("Cancel", self.close)])

    def _grid(self, canvas: Canvas, box: FRect) -> float:
        width, cell = (box.width + 8) / _ACROSS, FRect(box.topleft, (0, 0))
        for n, path in enumerate(self._maps):
            cell = FRect(box.x + n % _ACROSS * width, box.y + n // _ACROSS * _HEIGHT, width - 8, _HEIGHT - 8)
            over = canvas.spot(f"pick {path.name}", cell, partial(self.then, partial(self._choose, path)))
            canvas.panel(cell, theme.HOVER if over else theme.RAISED, 6, theme.GOLD if path.name == self._now else None)
            frame = FRect(cell.x + 6, cell.y + 6, cell.width - 12, cell.height - 38)
            canvas.text(path.stem.capitalize(), (frame.x + 2, frame.bottom + 6), theme.BOLD, width=frame.width - 80)
            if path in _thumbnails:
                picture, size = _thumbnails[path]
                canvas.picture(_fitted(picture, canvas.pixels(frame).size), frame.center)
                canvas.text(size, (frame.right - 2, frame.bottom + 8), theme.SMALL, theme.MUTED, "topright")
            else:
                canvas.panel(frame, theme.PANEL, 3)
        return cell.bottom

    def _fetch(self) -> None:
        """One at a time, so that a choice need not wait for the rest."""
        if path := next((path for path in self._maps if path not in _thumbnails), None):
            self.app.worker.run(partial(_thumbnail, path), partial(self._fetched, path))

    def _fetched(self, path: Path, thumbnail: tuple[pygame.Surface, str]) -> None:
        _thumbnails[path] = thumbnail
        if self in self.app.stack:
            self._fetch()

    def _browse(self) -> None:
        self.close()
        self.app.push(FileDialog(self.app, "Open a Tiled map", self._folder, (".tmx", ".tmj", ".json"), self._choose))


def _thumbnail(path: Path) -> tuple[pygame.Surface, str]:
    tiled = read_map(path)
    picture = map_picture(tiled)
    width, height = (pixels / tiled.pixels_per_inch for pixels in tiled.grid.size)
    return pygame.transform.smoothscale_by(picture, _KEPT_PIXELS / picture.width), f'{width:g}" by {height:g}"'


@lru_cache(maxsize=16)
def _fitted(picture: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    return pygame.transform.smoothscale(picture, picture.get_rect().fit(pygame.Rect((0, 0), size)).size)
