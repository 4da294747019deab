"""Other keyboards, trackpads, input methods, small screens and other eyes."""

import numpy as np
import pygame
import pytest

from game.core.view import Overlay
from game.paint.camera import Camera
from game.paint.overlays import TONES, paint_overlays
from game.ui.app import Screen
from game.ui.kit.entry import TextField
from game.ui.kit.inputs import key_name
from game.ui.window import in_pixels, opening_size

ALT_GR, SHIFT, CTRL = pygame.KMOD_RALT, pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL


@pytest.mark.parametrize(
    ("key", "place", "mod", "typed", "name"),
    [
        pytest.param("ф", pygame.KSCAN_A, 0, "ф", "a", id="Russian A"),
        pytest.param("я", pygame.KSCAN_Z, CTRL, "", "ctrl+z", id="Russian Ctrl+Z"),
        pytest.param("х", pygame.KSCAN_LEFTBRACKET, 0, "х", "[", id="Russian ["),
        pytest.param("z", pygame.KSCAN_Y, CTRL, "", "ctrl+z", id="German Ctrl+Z"),
        pytest.param("8", pygame.KSCAN_8, ALT_GR, "[", "[", id="German ["),
        pytest.param("9", pygame.KSCAN_9, ALT_GR | CTRL, "]", "]", id="German ] on Windows"),
        pytest.param("a", pygame.KSCAN_Q, 0, "a", "a", id="French A"),
        pytest.param("-", pygame.KSCAN_6, 0, "-", "-", id="French -"),
        pytest.param("-", pygame.KSCAN_6, SHIFT, "6", "6", id="French 6"),
        pytest.param("é", pygame.KSCAN_2, 0, "é", "2", id="French 2"),
        pytest.param("1", pygame.KSCAN_1, SHIFT, "!", "shift+1", id="English Shift+1"),
        pytest.param("z", pygame.KSCAN_Z, pygame.KMOD_LGUI, "z", "ctrl+z", id="Cmd+Z"),
    ],
)
def test_a_key_means_the_same_on_any_keyboard(window, key, place, mod, typed, name):
    window()
    assert key_name(pygame.Event(pygame.KEYDOWN, key=ord(key), scancode=place, mod=mod, unicode=typed)) == name


class Bench(Screen):
    def __init__(self, app):
        super().__init__(app)
        self.heard, self.field, self.writing = [], TextField("name"), False

    def draw(self, canvas):
        canvas.spot("steps", pygame.FRect(0, 0, 99, 99), wheel=self.heard.append)
        canvas.spot("glides", pygame.FRect(100, 0, 99, 99), wheel=self.heard.append, smooth=True)
        canvas.spot("table", pygame.FRect(200, 0, 99, 99), pointer=lambda pointer: self.heard.append(pointer.ctrl))
        canvas.key("delete", lambda: self.heard.append("delete"))
        self.field.draw(canvas, pygame.FRect(0, 200, 300, 30), self.writing)


@pytest.fixture
def player(window):
    driver = window()
    driver.app.push(Bench(driver.app))
    driver.settle()
    return driver


@pytest.mark.parametrize(("spot", "heard"), [("steps", [1]), ("glides", [0.5, 2.0, 0.75] * 9)])
def test_a_swipe_is_one_step_but_glides_the_view(player, monkeypatch, spot, heard):
    monkeypatch.setattr("game.ui.controls.time.monotonic", lambda: 100.0)
    player.hover(spot)
    for part in [0.5, 0.75, 2.0] * 9 if spot == "steps" else heard:
        player.send(pygame.MOUSEWHEEL, y=round(part), precise_y=part)
    assert player.screen.heard == heard


def test_a_mac_s_cmd_click_and_delete_key_work(player):
    player.press("backspace")
    player.send(pygame.KEYDOWN, key=pygame.K_LGUI, mod=pygame.KMOD_LGUI)
    player.send(pygame.MOUSEBUTTONDOWN, pos=player.place("table"), button=1)
    assert player.screen.heard == ["delete", True]


def test_an_input_method_s_text_is_shown_and_its_keys_are_its_own(player):
    player.screen.writing = True
    player.press("f9")
    player.type("a")
    player.send(pygame.TEXTEDITING, text="kawa", start=4, length=0)
    player.press("backspace")
    assert "kawa" in player.text and player.screen.field.text == "a"
    player.type("川")
    assert "kawa" not in player.text and player.screen.field.text == "a川"


@pytest.mark.parametrize("screen", [(1366, 768), (1280, 720), (1600, 900), (3840, 2160)])
def test_a_centred_window_clears_a_title_bar_and_a_taskbar(screen):
    width, height = opening_size(*screen)
    assert 960 <= width < screen[0] and height >= 540 and (screen[1] - height) / 2 >= 48


def test_on_a_dense_screen_the_mouse_is_found_in_pixels():
    click = in_pixels(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(30, 40), button=3), 2.0)
    assert (click.pos, click.button) == ((60, 80), 3)


@pytest.mark.parametrize("tone", TONES)
def test_a_ring_stands_out_from_grass_by_its_lightness_alone(tone):
    """Lightness as a deuteranope has it, from Viénot's matrix. WCAG asks 3 to 1 of a graphic."""
    surface = pygame.Surface((400, 400))
    surface.fill((104, 140, 62))
    camera = Camera((40, 40), surface.get_rect())
    paint_overlays(surface, camera, [Overlay("ring", ((20, 20),), tone, radius=12)])
    red, green, blue = np.moveaxis((pygame.surfarray.array3d(surface) / 255) ** 2.2, 2, 0)
    light = 0.9278 * (0.2928 * red + 0.7072 * green) + 0.0722 * (blue + 0.0223 * (green - red)) + 0.05
    assert max(light.max() / light[0, 0], light[0, 0] / light.min()) >= 3
