"""Where the figures fell, as a stain on a faded picture of the table."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageEnhance

from game.core.scenario import Scenario
from game.lab.batch import Batch
from game.pages.charts import SIDES
from game.pages.images import as_image, embedded_image
from game.paint.ground.picture import table_picture

_LONGER_SIDE = 900  # pixels
_SMOOTHING = np.array([1, 4, 6, 4, 1]) / 16
_DEEPEST = 0.92
# Figures shot where they were drawn up heap on a few squares. Those must not set the scale for all the rest.
_FULL_AT_PERCENTILE = 99


def casualty_maps(batches: Sequence[Batch]) -> list[list[str]]:
    """For each batch a picture for each side, as addresses for an `<img>`. All share one scale."""
    densities = [[_smoothed(side) for side in batch.totals.fallen] for batch in batches]
    stained = np.concatenate([side[side > 0] for pair in densities for side in pair])
    full = float(np.percentile(stained, _FULL_AT_PERCENTILE)) if len(stained) else 1.0
    return [
        [_stained(table, density / full, colour) for density, colour in zip(pair, SIDES, strict=True)]
        for table, pair in zip((_faded(batch.scenario) for batch in batches), densities, strict=True)
    ]


def _smoothed(counts: NDArray[np.int64]) -> NDArray[np.float64]:
    density = counts.astype(np.float64)
    for axis in (0, 1):
        density = np.apply_along_axis(lambda line: np.convolve(line, _SMOOTHING)[2:-2], axis, density)
    return density


def _faded(scenario: Scenario) -> Image.Image:
    terrain = scenario.terrain
    scale = _LONGER_SIDE / max(terrain.width, terrain.height)
    size = (max(1, round(terrain.width * scale)), max(1, round(terrain.height * scale)))
    table = as_image(table_picture(scenario)).resize(size, reducing_gap=2)
    return Image.blend(ImageEnhance.Color(table).enhance(0.35), Image.new("RGB", size, "white"), 0.42)


def _stained(table: Image.Image, density: NDArray[np.float64], colour: str) -> str:
    fine = np.asarray(Image.fromarray(density.astype(np.float32)).resize(table.size, Image.Resampling.BICUBIC))
    # The square root lets stragglers show beside the main fight.
    depth = np.sqrt(fine.clip(0, 1))[..., None]
    ink = np.array(ImageColor.getrgb(colour)) * (1.1 - 0.45 * depth**2)
    cover = _DEEPEST * np.minimum(1.3 * depth, 1)
    pixels = (np.asarray(table) * (1 - cover) + ink * cover).clip(0, 255).astype(np.uint8)
    return embedded_image(Image.fromarray(pixels), "JPEG", quality=85)
