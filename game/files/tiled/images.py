"""A map's images: their size from the header alone, and their pixels when they are wanted."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import PIL.Image
import PIL.ImageOps

from game.core.checking.limits import MAX_FILE_BYTES, MAX_PICTURE_PIXELS
from game.core.faults import BadInput
from game.files.forms import Report
from game.files.storage.disk import SIZE_LIMIT, refusal
from game.files.tiled.model import Image, Map

# Only plain raster formats: Pillow hands some others to outside programs.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "TGA", "PPM")
_TOO_LARGE = f"over the limit of {MAX_PICTURE_PIXELS:,} pixels a side. Scale it down."

# Pillow's own guard would refuse some pictures that are within our limit.
PIL.Image.MAX_IMAGE_PIXELS = MAX_PICTURE_PIXELS**2


def measure(path: Path) -> tuple[int, int]:
    """Raises BadInput if it is no picture, or too large a one."""
    with _opened(path) as picture:
        return picture.size


def pixels(image: Image) -> PIL.Image.Image:
    """The image in RGBA. Raises BadInput if it is damaged."""
    with _opened(image.path) as opened:
        picture = _eight_bit(opened).convert("RGBA")
    if not image.clear:
        return picture
    colours = np.array(picture)
    colours[(colours[..., :3] == tuple(bytes.fromhex(image.clear))).all(axis=2)] = 0
    return PIL.Image.fromarray(colours)


def upright(path: Path) -> PIL.Image.Image:
    """A photograph in RGB, turned as the camera was held, and white where it is clear. Raises BadInput."""
    with _opened(path) as opened:
        picture = _eight_bit(PIL.ImageOps.exif_transpose(opened) or opened).convert("RGBA")
    return PIL.Image.alpha_composite(PIL.Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def verify(tiled: Map) -> None:
    """Decode each of a map's images, which reading the map does not. Raises BadInput, naming each damaged one."""
    images = [layer.image for layer in tiled.layers] + [tileset.sheet for tileset in tiled.tilesets]
    images += [image for tileset in tiled.tilesets for image, _ in tileset.loose.values()]
    report = Report()
    for path in dict.fromkeys(image.path for image in images if image):
        with report.catching(), _opened(path) as picture:
            picture.load()
    report.close()


def _eight_bit(picture: PIL.Image.Image) -> PIL.Image.Image:
    """Pillow would cut deep greys off at 255, which turns nearly all of them white."""
    if picture.mode != "F" and not picture.mode.startswith("I"):
        return picture
    greys = np.asarray(picture)
    shades = np.clip(greys * 255 if picture.mode == "F" else greys >> 8, 0, 255).astype(np.uint8)
    opacity = np.where(greys == picture.info.get("transparency"), 0, 255).astype(np.uint8)
    return PIL.Image.fromarray(np.dstack([shades, opacity]))


@contextmanager
def _opened(path: Path) -> Iterator[PIL.Image.Image]:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise refusal(path, f"this image is over {SIZE_LIMIT}. Scale it down, or save it as JPEG.")
        with warnings.catch_warnings(action="ignore"), PIL.Image.open(path, formats=_FORMATS) as picture:
            if max(picture.size) > MAX_PICTURE_PIXELS:
                raise refusal(path, f"this image is {picture.width:,} by {picture.height:,}, {_TOO_LARGE}")
            yield picture
    except BadInput:
        raise
    except PIL.Image.DecompressionBombError:
        raise refusal(path, f"this image is {_TOO_LARGE}") from None
    except MemoryError:
        raise refusal(path, "there is too little memory for this image. Scale it down.") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise refusal(path, "this image is damaged, or of a kind that cannot be read. Save it as PNG.") from None
