"""Pictures as arrays of premultiplied RGBA from 0 to 1, and the ways of marking them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from game.terrain_box.noise import Field, blur, seeded
from game.terrain_box.sheets import INCH

SHADOW = "#10160e"
Picture = Field
Point = tuple[float, float]


def rgb(colour: str) -> Field:
    return np.array([channel / 255 for channel in ImageColor.getrgb(colour)])


def wash(colour: str | Field, cover: Field, light: Field | float = 1.0) -> Picture:
    """A colour laid as thickly as `cover`, with its brightness multiplied by `light`."""
    paint = rgb(colour) if isinstance(colour, str) else colour
    alpha = np.clip(cover, 0, 1)[..., None]
    return np.concatenate([np.clip(paint * np.asarray(light)[..., None], 0, 1) * alpha, alpha], axis=-1)


def gradient(field: Field, stops: dict[float, str]) -> Field:
    """The colour at each value of `field`, blended between `stops` in rising order."""
    channels = np.array([rgb(colour) for colour in stops.values()]).T
    return np.stack([np.interp(field, list(stops), channel) for channel in channels], axis=-1)


def stack(bottom: Picture, *others: Picture) -> Picture:
    for upper in others:
        bottom = upper + bottom * (1 - upper[..., 3:])
    return bottom


def textured(picture: Picture, light: Field) -> Picture:
    return np.dstack([np.clip(picture[..., :3] * light[..., None], 0, picture[..., 3:]), picture[..., 3]])


def shadowed(picture: Picture, reach: float, depth: float = 0.45) -> Picture:
    """The picture over its own shadow, which falls `reach` inches to the south-east."""
    steps = range(round(reach * INCH) + 1)
    cast = np.max([np.roll(picture[..., 3], (step, step), axis=(0, 1)) for step in steps], axis=0)
    return stack(wash(SHADOW, depth * blur(cast, 1.2 + reach * 5)), picture)


class Sketch:
    """Antialiased shapes on a clear sheet, measured in inches. `light` multiplies a colour's brightness."""

    FINE = 3 * INCH

    def __init__(self, width: float, height: float) -> None:
        self._image = Image.new("RGBA", (round(width * self.FINE), round(height * self.FINE)))
        self._draw = ImageDraw.Draw(self._image)

    def polygon(self, points: Sequence[Point], colour: str, light: float = 1) -> None:
        self._draw.polygon(self._scaled(points), self._ink(colour, light))

    def line(self, points: Sequence[Point], width: float, colour: str, light: float = 1) -> None:
        self._draw.line(self._scaled(points), self._ink(colour, light), round(width * self.FINE), "curve")

    def box(self, corner: Point, size: Point, colour: str, light: float = 1, rounding: float = 0) -> None:
        corners = self._scaled([corner, (corner[0] + size[0], corner[1] + size[1])])
        self._draw.rounded_rectangle(corners, round(rounding * self.FINE), self._ink(colour, light))

    def disc(self, centre: Point, radius: float, colour: str, light: float = 1) -> None:
        x, y = centre
        corners = self._scaled([(x - radius, y - radius), (x + radius, y + radius)])
        self._draw.ellipse(corners, self._ink(colour, light))

    def picture(self) -> Picture:
        picture: Picture = np.asarray(self._image.convert("RGBa").reduce(self.FINE // INCH)) / 255
        return picture

    def _scaled(self, points: Sequence[Point]) -> list[tuple[int, int]]:
        return [(round(x * self.FINE), round(y * self.FINE)) for x, y in points]

    @staticmethod
    def _ink(colour: str, light: float) -> tuple[int, ...]:
        return tuple(min(255, int(channel * light)) for channel in ImageColor.getrgb(colour))


def save_indexed(picture: Picture, path: Path, colours: int) -> None:
    """Write a PNG with a palette, a fifth the size of full colour. Clear stays clear and opaque opaque.

    Pillow's own quantiser for pictures with alpha leaves bands in soft shadows, so this uses k-means.
    """
    pixels = np.round(np.clip(picture, 0, 1) * 255).astype(np.uint8).reshape(-1, 4)
    packed, places, counts = np.unique(pixels.view(np.uint32).ravel(), False, True, True)
    shades = packed.view(np.uint8).reshape(-1, 4).astype(np.float64)
    palette = _palette(shades, np.sqrt(counts), colours)
    indices = _nearest(shades, palette).astype(np.uint8)[places].reshape(picture.shape[:2])
    palette[:, :3] *= 255 / np.maximum(palette[:, 3:], 1)
    palette[palette[:, 3] > 250, 3] = 255
    image = Image.fromarray(indices)
    image.putpalette(np.clip(palette, 0, 255).round().astype(np.uint8).tobytes(), "RGBA")
    image.save(path, optimize=True)


def _palette(shades: Field, weights: Field, colours: int) -> Field:
    sample = shades[seeded("palette").choice(len(shades), 20_000, p=weights / weights.sum())]
    palette = np.zeros((colours, 4))
    gap = (sample**2).sum(axis=1)
    for index in range(1, colours):  # starting from the farthest shades keeps rare ones, such as flowers
        palette[index] = sample[gap.argmax()]
        gap = np.minimum(gap, ((sample - palette[index]) ** 2).sum(axis=1))
    for _ in range(10):
        owners = _nearest(sample, palette)
        for index in np.unique(owners[owners > 0]):
            palette[index] = sample[owners == index].mean(axis=0)
    return palette


def _nearest(shades: Field, palette: Field) -> np.typing.NDArray[np.intp]:
    blocks = np.array_split(shades, len(shades) // 20_000 + 1)
    lengths = (palette**2).sum(axis=1)
    return np.concatenate([(lengths - 2 * block @ palette.T).argmin(axis=1) for block in blocks])
