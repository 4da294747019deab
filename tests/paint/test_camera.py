import pygame
import pytest

from game.paint.camera import Camera
from game.paint.ground.backdrop import Backdrop


def camera():
    return Camera((96, 72), pygame.Rect(100, 50, 960, 720))


def test_at_first_the_table_fills_the_frame():
    assert (camera().pixel((0, 0)), camera().pixel((96, 72))) == ((100, 50), (1060, 770))


def test_zooming_keeps_the_place_under_the_mouse():
    eye = camera()
    eye.zoom(3, (400, 300))
    assert (eye.scale, eye.inches((400, 300))) == (30, pytest.approx((30, 25), abs=0.05))


def test_panning_stops_at_the_edge_of_the_table():
    eye = camera()
    eye.zoom(2, (500, 400))
    eye.pan(1e6, -1e6)
    assert eye.inches((1060, 50)) == (96, 0)


@pytest.mark.parametrize("zoom", [1, 1.37, 3.2, 9])
def test_the_ground_lies_under_the_inches_with_no_gap_between_its_tiles(zoom):
    picture = pygame.Surface((96 * 16, 72 * 16), depth=32)
    picture.fill((0, 200, 0))
    picture.fill((200, 0, 0), (47 * 16, 35 * 16, 32, 32))
    eye, frame = camera(), pygame.Surface((1200, 800), depth=32)
    eye.look((48, 36), 10 * zoom)
    Backdrop(picture).paint(frame, eye)
    [red] = pygame.mask.from_threshold(frame, (200, 0, 0), (100, 100, 100)).get_bounding_rects()
    assert (*eye.inches(red.topleft), *eye.inches(red.bottomright)) == pytest.approx((47, 35, 49, 37), abs=0.11)
    assert pygame.mask.from_threshold(frame.subsurface(eye.frame), (0, 0, 0), (30, 30, 30)).count() == 0
