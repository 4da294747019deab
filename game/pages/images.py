"""What pygame has painted, as an image to save or to put in a page."""

import io
from typing import Any, Literal

import pygame
from PIL import Image

from game.pages.page import embedded


def as_image(surface: pygame.Surface, mode: Literal["RGB", "RGBA"] = "RGB") -> Image.Image:
    return Image.frombytes(mode, surface.size, pygame.image.tobytes(surface, mode))


def embedded_image(image: Image.Image, form: Literal["JPEG", "PNG"], **options: Any) -> str:
    """The address for an `<img>`. The options are those of Pillow's writer."""
    file = io.BytesIO()
    image.save(file, form, **options)
    return embedded(file.getvalue(), f"image/{form.lower()}")
