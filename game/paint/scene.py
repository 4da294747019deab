"""The table with everything on it, with or without a window."""

from collections.abc import Mapping, Sequence

import pygame

from game.core.scenario import Scenario
from game.core.view import Overlay, Piece, View
from game.paint.action.performance import Performance
from game.paint.camera import Camera
from game.paint.figures.pieces import paint_pieces
from game.paint.ground.backdrop import Backdrop, weathered
from game.paint.lettering import Colour
from game.paint.overlays import is_zone, paint_labels, paint_overlays


class Scene:
    """One scenario's table. Making one paints its map, which is slow: keep it."""

    def __init__(self, scenario: Scenario) -> None:
        self.table = (scenario.terrain.width, scenario.terrain.height)
        self.backdrop = Backdrop(weathered(scenario))

    def camera(self, width: int) -> Camera:
        """A camera that shows the whole table in a picture so many pixels wide."""
        height = round(width * self.table[1] / self.table[0])
        return Camera(self.table, pygame.Rect(0, 0, max(1, width), max(1, height)))

    def paint(
        self,
        surface: pygame.Surface,
        camera: Camera,
        pieces: Sequence[Piece],
        overlays: Sequence[Overlay] = (),
        rings: Mapping[int, Colour] | None = None,
        unit: float = 1.0,
    ) -> list[tuple[Overlay, pygame.Rect]]:
        """A still table. Where labels compete for a place, the earlier overlay's wins. Returns where each is."""
        self.backdrop.paint(surface, camera)
        # A template lies on the figures that it covers; every other mark lies on the ground.
        held = {id(mark): mark for mark in overlays if mark.shape == "area" and not is_zone(mark)}
        paint_overlays(surface, camera, [mark for mark in reversed(overlays) if id(mark) not in held], unit)
        paint_pieces(surface, camera, pieces, rings=rings)
        paint_overlays(surface, camera, held.values(), unit)
        return paint_labels(surface, camera, overlays, pieces, unit)

    def perform(self, surface: pygame.Surface, camera: Camera, performance: Performance, unit: float = 1.0) -> None:
        """The table at the performance's present moment."""
        self.backdrop.paint(surface, camera)
        performance.paint(surface, camera, unit)


def snapshot(scenario: Scenario, view: View, width: int) -> pygame.Surface:
    """A picture of the whole table with its pieces, `width` pixels wide."""
    scene = Scene(scenario)
    camera = scene.camera(width)
    picture = pygame.Surface(camera.frame.size, depth=32)
    scene.paint(picture, camera, view.pieces, view.overlays, unit=max(0.8, width / 1200))
    return picture
