"""The table with everything on it, with or without a window."""

from collections.abc import Mapping, Sequence

import pygame

from game.core.scenario import Scenario
from game.core.view import Overlay, Piece, View
from game.paint.action.performance import Performance
from game.paint.camera import Camera
from game.paint.figures.pieces import Pieces
from game.paint.ground.backdrop import Backdrop, veil_of, weathered
from game.paint.ground.picture import table_and_props
from game.paint.ground.scenery import Prop, Scenery
from game.paint.lettering import Colour
from game.paint.livery import liveries_of
from game.paint.overlays import ground_marked, is_held, paint_labels, paint_overlays


class Scene:
    """One scenario's table. Making one paints its map, which is slow: keep it."""

    def __init__(self, scenario: Scenario, drawn: tuple[pygame.Surface, Sequence[Prop]] | None = None) -> None:
        """`drawn` is the picture and the props of a map that has no file yet."""
        self.table = (scenario.terrain.width, scenario.terrain.height)
        (picture, props), veil = drawn or table_and_props(scenario), veil_of(scenario)
        self.backdrop = Backdrop(weathered(picture, veil))
        self.pieces = Pieces(liveries_of(scenario), Scenery(props, veil))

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
        lying = [mark for mark in reversed(overlays) if not is_held(mark)]
        paint_overlays(surface, camera, lying, unit)
        self.pieces.paint(surface, camera, pieces, rings=rings, marked=ground_marked(lying))
        paint_overlays(surface, camera, [mark for mark in reversed(overlays) if is_held(mark)], unit)
        return paint_labels(surface, camera, overlays, pieces, unit)

    def perform(self, surface: pygame.Surface, camera: Camera, performance: Performance, unit: float = 1.0) -> None:
        """The table at the performance's present moment."""
        self.backdrop.paint(surface, camera)
        performance.paint(surface, camera, self.pieces, unit)


def snapshot(scenario: Scenario, view: View, width: int) -> pygame.Surface:
    """A picture of the whole table with its pieces, `width` pixels wide."""
    scene = Scene(scenario)
    camera = scene.camera(width)
    picture = pygame.Surface(camera.frame.size, depth=32)
    scene.paint(picture, camera, view.pieces, view.overlays, unit=max(0.8, width / 1200))
    return picture
