"""A battle as an animated GIF."""

import math
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from game.core.geometry import Point
from game.core.view import View
from game.files.storage.output import whole_file
from game.pages.images import as_image
from game.paint import lettering
from game.paint.camera import Camera
from game.paint.scene import Scene
from game.record.narration import ending, turn_title
from game.record.pictures import frame_size, objectives, squad_names, standing
from game.record.record import Record, Turn
from game.record.timeline import Timeline

_WIDTH = 880
_BANNER = 34
_FRAME_MS, _TURN_MS, _OPENING_MS, _LAST_MS = 100, 400, 1500, 4000
_HASTE = 1.6  # against the window's own pace
_MOST_FRAMES = 700
_CLEAR = 255
"""The palette's last entry, which lets the frame before show through."""

_NIGHT, _GOLD = (35, 33, 28), (228, 184, 80)


def write_animation(record: Record, path: Path, scene: Scene | None = None) -> Generator[float, None, None]:
    """Write the animation, yielding the share that is done. Nothing is written unless it is run to its end."""
    numbers = list(record.turns)
    sampled = [record.turn(number) for number in (*numbers[:: math.ceil(len(numbers) / 8)], numbers[-1])]
    stage = _Stage(record, scene or Scene(record.scenario), [p for turn in sampled for p in standing(turn.after)])
    with whole_file(path) as file:
        film = _Film(file, stage.palette(sampled))
        for done, number in enumerate(numbers):
            turn = record.turn(number)
            for frame in stage.frames(turn, _MOST_FRAMES // len(numbers)):
                film.add(frame, _FRAME_MS)
                yield done / len(numbers)
            film.add(stage.still(turn), _TURN_MS if number else _OPENING_MS)
            yield (done + 1) / len(numbers)
        film.add(stage.still(sampled[-1], ending(record)), _LAST_MS)
        film.end()


class _Stage:
    """Paints frames: the part of the table that is fought over, above a line of text."""

    def __init__(self, record: Record, scene: Scene, action: list[Point]) -> None:
        self._record, self._scene = record, scene
        width, height = frame_size(record.scenario, _WIDTH)
        self._surface = pygame.Surface((width, height + _BANNER), depth=32)
        self._camera = Camera(scene.table, pygame.Rect(0, 0, width, height))
        self._camera.fit(action)

    def frames(self, turn: Turn, most: int) -> Iterator[Image.Image]:
        timeline = Timeline(turn)
        count = min(most, round(timeline.duration * 1000 / _FRAME_MS / _HASTE))
        for frame in range(1, count):
            if performance := timeline.performance(timeline.duration * frame / count):
                self._scene.perform(self._surface, self._camera, performance)
                yield self._captioned(f"{turn_title(turn.number)} · {performance.phase}", turn.before)

    def still(self, turn: Turn, caption: str = "") -> Image.Image:
        names = squad_names(turn.after, self._camera.scale) if caption or not turn.number else []
        marks = names + objectives(turn.after)
        self._scene.paint(self._surface, self._camera, turn.after.pieces, marks)
        usual = turn_title(turn.number) if turn.number else self._record.scenario.title
        return self._captioned(caption or usual, turn.after)

    def palette(self, turns: list[Turn]) -> Image.Image:
        """One palette for every frame. The figures cover little of the table, so they get a share of their own."""
        self._surface.fill(_NIGHT)
        self._scene.paint(self._surface, self._camera, ())
        ground = np.asarray(as_image(self._surface))
        frames = (np.asarray(frame) for turn in turns for frame in (*self.frames(turn, 4), self.still(turn)))
        ink = np.concatenate([frame[(frame != ground).any(axis=2)] for frame in frames])
        sides = [colour for livery in self._scene.pieces.liveries for colour in (livery.colour, livery.text)]
        exact = [part for colour in (*sides, _GOLD, _NIGHT) for part in colour]
        colours = exact + _commonest(ground.reshape(-1, 3), 130) + _commonest(ink, _CLEAR - 130 - len(exact) // 3)
        palette = Image.new("P", (1, 1))
        palette.putpalette(colours)
        return palette

    def _captioned(self, caption: str, view: View) -> Image.Image:
        banner = pygame.Rect(0, self._camera.frame.bottom, self._surface.width, _BANNER)
        self._surface.fill(_NIGHT, banner)
        right = banner.right - 12
        for side in (1, 0):
            name = lettering.shorten(self._record.scenario.sides[side].name, 15, True, 130)
            count = lettering.letter(
                f"{name} {view.fighters(side):,}", 15, self._scene.pieces.liveries[side].text, True
            )
            right = self._surface.blit(count, count.get_rect(midright=(right, banner.centery))).left - 16
        words = lettering.letter(lettering.shorten(caption, 15, True, right - 12), 15, _GOLD, True)
        self._surface.blit(words, words.get_rect(midleft=(12, banner.centery)))
        return as_image(self._surface)


def _commonest(pixels: NDArray[np.uint8], count: int) -> list[int]:
    sample = Image.fromarray(pixels[np.newaxis, :: 1 + len(pixels) // 60_000].copy())
    return (sample.quantize(count).getpalette() or [])[: 3 * count]


class _Film:
    """Writes each frame as it comes, and only the pixels that changed. Pillow's own writer would hold them all."""

    def __init__(self, file: BinaryIO, palette: Image.Image) -> None:
        self._file, self._palette = file, palette
        self._last: NDArray[np.uint8] | None = None

    def add(self, frame: Image.Image, milliseconds: int) -> None:
        indexed = frame.quantize(palette=self._palette, dither=Image.Dither.NONE)
        now = np.asarray(indexed)
        if self._last is None:
            indexed.putpalette([*(self._palette.getpalette() or []), *[0] * 768][:768])
            self._file.writelines(GifImagePlugin.getheader(indexed, info={"loop": 0, "optimize": False})[0])
            self._file.writelines(GifImagePlugin.getdata(indexed, duration=milliseconds, disposal=1))
        else:
            changed = now != self._last
            box = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
            fresh = Image.fromarray(np.where(changed, now, np.uint8(_CLEAR))).crop(box)
            self._file.writelines(
                GifImagePlugin.getdata(fresh, box[:2], duration=milliseconds, disposal=1, transparency=_CLEAR)
            )
        self._last = now

    def end(self) -> None:
        self._file.write(b";")
