"""The picture on the lid of the box: a charge at a dragon, posed from `assets/theme/lid.toml`."""

import tomllib

import pygame

from game.core.shipped import ASSETS
from game.core.view import Piece
from game.paint.camera import Camera
from game.paint.figures.pieces import Pieces
from game.paint.ground.scenery import Scenery
from game.paint.livery import USUAL


class Lid:
    def __init__(self) -> None:
        self._design = tomllib.loads((ASSETS / "theme" / "lid.toml").read_text(encoding="utf-8"))
        figures = [(squad, row, at) for squad, row in enumerate(self._design["row"]) for at in row["at"]]
        self._pieces = [
            Piece(n, row["side"], squad, "", at[0], at[1], row["radius"], row["facing"], (tuple(row["model"]),))
            for n, (squad, row, at) in enumerate(figures)
        ]
        self._poses = {
            n: (at[0], at[1], row["facing"], row["poses"][n % len(row["poses"])])
            for n, (_, row, at) in enumerate(figures)
        }
        self._painter = Pieces(USUAL, Scenery())

    def paint(self, surface: pygame.Surface) -> None:
        """Fill the surface, which should be about as wide for its height as the design is."""
        width, height = self._design["size"]
        bands = pygame.Surface((1, len(self._design["sky"])), depth=32)
        for row, colour in enumerate(self._design["sky"]):
            bands.set_at((0, row), colour)
        surface.blit(pygame.transform.smoothscale(bands, surface.size))
        camera = Camera((width, height), surface.get_rect())
        camera.look((width / 2, height / 2), surface.width / width)
        for ridge in self._design["ridge"]:
            skyline = [(width * n / (len(ridge["heights"]) - 1), y) for n, y in enumerate(ridge["heights"])]
            outline = [camera.pixel(point) for point in (*skyline, (width, 2 * height), (0, 2 * height))]
            pygame.draw.polygon(surface, ridge["colour"], outline)
            pygame.draw.aalines(surface, ridge["colour"], False, outline)
        self._painter.paint(surface, camera, self._pieces, self._poses)
