import itertools
import math
import re
from xml.etree import ElementTree

import numpy as np
import pygame
import pytest

from game.paint.figures.ranks import draw_up
from game.paint.layers import LIVERY, catalogue, layer, rasterise
from game.paint.miniatures import badge, miniature, portrait
from game.paint.sprite_cache import SpriteCache

DRAGON = ["tail", "legs", "body", "arms", "head"]
ART = {
    "horse": "plain barded blinders",
    "body": "none light medium heavy plate beastman robed",
    "shield": "improvised standard tower",
    "weapon": "sword war-hammer hand-axe spear pike lance battle-axe halberd pitchfork club longbow crossbow "
    "dagger greatsword javelin pistol revolver rifle green-rifle musket staff talons banner",
    "dragon": " ".join(f"{kind}-{part}" for kind in ("sane", "real") for part in DRAGON),
    "barsoom": "red green thern black yellow thoat",
    "beast": "camel elephant",
    "engine": "catapult trebuchet cannon artillery",
    "vessel": "ship fortress",
}
BADGES = (
    "wounded stunned braced tired reloading unhorsed unaware berserk spooked retreating hesitating shielding "
    "hero delegated"
)
PIKEMAN = ("body/medium", "weapon/pike")


def picture(sprite):
    return sprite.size, pygame.image.tobytes(sprite, "RGBA")


def solid(sprite, least=200):
    """The x and y of each opaque pixel, from the sprite's centre."""
    x, y = np.nonzero(pygame.surfarray.array_alpha(sprite) >= least)
    return x + 0.5 - sprite.width / 2, y + 0.5 - sprite.height / 2


def on_grass_in_grey(sprite):
    ground = pygame.Surface((80, 80))
    ground.fill((112, 144, 70))
    ground.blit(sprite, sprite.get_rect(center=(40, 40)))
    return pygame.surfarray.array_red(pygame.transform.grayscale(ground)).astype(int)


def pixels_of(sprite, colour):
    return int((np.abs(pygame.surfarray.array3d(sprite).astype(int) - colour).sum(axis=2) < 30).sum())


@pytest.mark.parametrize("folder", ART)
def test_every_art_key_has_a_drawing_of_its_own(folder):
    keys = [f"{folder}/{name}" for name in ART[folder].split()]
    assert set(keys) <= set(catalogue("miniatures"))
    assert len({picture(miniature(((key,),), 0, 0.5, 0, 24)) for key in keys}) == len(keys)


def test_drawings_use_only_what_the_loader_understands():
    shapes = {"svg", "g", "path", "circle", "ellipse", "rect", "polygon"}
    gradients = {"defs", "linearGradient", "radialGradient", "stop"}
    for path in [*catalogue("miniatures").values(), *catalogue("badges").values()]:
        text = path.read_text(encoding="utf-8")
        assert {each.tag.split("}")[1] for each in ElementTree.XML(text).iter()} <= shapes | gradients, path
        assert set(re.findall(r"url\(#(.*?)\)", text)) <= set(re.findall(r' id="(.*?)"', text)), path


def test_each_view_box_encloses_its_drawing_closely():
    for key in catalogue("miniatures"):
        art = layer(key, 0)
        x, y = solid(rasterise(art.markup, art.reach + 0.5, 40), 30)
        seen = np.array([x.min(), y.min(), x.max(), y.max()]) / 40
        assert seen == pytest.approx([art.left, art.top, art.right, art.bottom], abs=0.06), key


@pytest.mark.parametrize("side", [0, 1])
def test_a_model_wears_its_own_livery_and_no_placeholder(side):
    art = layer("horse/barded", side)
    sprite = rasterise(art.markup, art.reach, 100)
    assert pixels_of(sprite, LIVERY[side]) > 100
    assert pixels_of(sprite, LIVERY[1 - side]) == pixels_of(sprite, (255, 0, 255)) == 0


@pytest.mark.parametrize(("radius", "scale"), [(0.5, 24), (0.75, 37), (0.5, 150), (3, 11), (2, 90)])
def test_a_base_is_centred_and_true_to_size(radius, scale):
    x, y = solid(miniature((), 0, radius, 0, scale))
    assert (x.mean(), y.mean()) == pytest.approx((0, 0), abs=0.6)
    assert math.sqrt(len(x) / math.pi) == pytest.approx(radius * scale, rel=0.04)


@pytest.mark.parametrize("scale", [30, 200])
@pytest.mark.parametrize("facing", [0, 45, 90, 200, -90, 720])
def test_the_pike_points_clockwise_from_up(facing, scale):
    x, y = solid(miniature((PIKEMAN,), 0, 0.5, facing, scale), 150)
    tip = np.hypot(x, y).argmax()
    bearing = math.degrees(math.atan2(x[tip], -y[tip]))
    # It is held in the right hand, so its tip is some ten degrees off the centre line.
    assert 5 < (bearing - facing) % 360 < 15


def test_one_rim_is_smooth_and_the_other_toothed():
    def share_of_the_edge_painted(side):
        sprite = miniature((), side, 0.5, 0, 128)
        centre, out = pygame.Vector2(sprite.size) / 2, pygame.Vector2(61, 0)
        return np.mean([sprite.get_at(centre + out.rotate(angle)).a > 200 for angle in range(360)])

    assert share_of_the_edge_painted(0) == 1
    assert 0.2 < share_of_the_edge_painted(1) < 0.8


@pytest.mark.parametrize("scale", [4, 7, 12, 24])
def test_the_sides_differ_in_greyscale(scale):
    blue, orange = (on_grass_in_grey(miniature((PIKEMAN,), side, 0.5, 0, scale)) for side in (0, 1))
    assert (np.abs(blue - orange) > 30).sum() > 0.15 * scale * scale


def test_armour_classes_differ_in_greyscale_at_playing_size():
    bodies = [(f"body/{name}",) for name in ("none", "light", "medium", "heavy", "plate")]
    greys = [on_grass_in_grey(miniature((body,), 0, 0.5, 0, 24)) for body in bodies]
    for one, other in itertools.combinations(greys, 2):
        assert (np.abs(one - other) > 30).sum() >= 25


@pytest.mark.parametrize("part", DRAGON)
def test_a_severed_part_shows(part):
    whole = tuple(f"dragon/sane-{each}" for each in DRAGON)
    maimed = tuple(key for key in whole if not key.endswith(part))
    before, after = (on_grass_in_grey(miniature((model,), 0, 2, 0, 16)) for model in (whole, maimed))
    assert (np.abs(before - after) > 30).sum() > 20


@pytest.mark.parametrize("count", [2, 5, 13, 40])
@pytest.mark.parametrize("radius", [1.0, 3.0])
def test_ranks_stay_on_the_base_and_do_not_overlap(count, radius):
    footprints = [(0.6, 1.8) if n % 4 == 0 else (0.8, 0.7) for n in range(count)]
    places, size = draw_up(footprints, radius)
    boxes = [
        pygame.FRect(0, 0, width * size - 0.001, depth * size - 0.001).move_to(center=place)
        for place, (width, depth) in zip(places, footprints, strict=True)
    ]
    assert all(math.hypot(*place) < radius for place in places)
    assert not any(one.colliderect(other) for one, other in itertools.combinations(boxes, 2))


def test_models_shrink_only_when_they_must():
    assert draw_up([(0.8, 0.7)] * 5, 1.3).size == 1
    # Forty cover 22.4 square inches, and the largest square on this base is 18.
    assert math.sqrt(18 / 22.4) - 0.1 < draw_up([(0.8, 0.7)] * 40, 3).size < 1


def test_an_army_stays_inside_its_base():
    x, y = solid(miniature((("body/heavy", "shield/tower"),) * 40, 0, 2, 30, 32))
    assert np.hypot(x, y).max() <= 2 * 32 + 1


def test_the_fallen_have_no_base_and_little_colour():
    standing, fallen = (miniature((PIKEMAN,), 0, 2, 0, 40, fallen=down) for down in (False, True))
    assert len(solid(fallen, 100)[0]) < len(solid(standing, 100)[0]) / 10
    assert np.ptp(pygame.surfarray.array3d(fallen), axis=2).max() < 100
    assert np.ptp(pygame.surfarray.array3d(standing), axis=2).max() > 150


@pytest.mark.parametrize(
    ("key", "plain"),
    [
        ("weapon/flail", "weapon/sword"),
        ("horse/winged", "horse/plain"),
        ("weapon/../shield/tower", "weapon/sword"),
        ("../badges/hero", "body/none"),
        ("", "body/none"),
        ('\0"><svg', "body/none"),
    ],
)
def test_an_unknown_key_is_drawn_plain(key, plain):
    assert picture(miniature(((key,),), 0, 0.5, 0, 24)) == picture(miniature(((plain,),), 0, 0.5, 0, 24))


def test_a_key_cannot_name_a_file_elsewhere(tmp_path):
    (tmp_path / "mine.svg").write_text('<svg viewBox="0 0 9 9"><circle r="9"/></svg>')
    assert layer(str(tmp_path / "mine"), 0) == layer("body/none", 0)
    assert picture(badge(str(tmp_path / "mine"), 20)) == picture(badge("plain", 20))


@pytest.mark.parametrize("fallen", [False, True])
@pytest.mark.parametrize(
    ("models", "side", "radius", "scale"),
    [((), 0, 1, 24), (((),), 7, 0.5, 24), ((PIKEMAN,), -1, 0, 24), ((PIKEMAN,), 0, 0.5, 0), ((), 1, 0.01, 900)],
)
def test_odd_pieces_still_give_a_small_sprite(models, side, radius, scale, fallen):
    assert 0 < miniature(models, side, radius, 0, scale, fallen=fallen).width < 500


def test_near_facings_and_scales_share_a_sprite():
    sprite = miniature((PIKEMAN,), 0, 0.5, 90, 32)
    assert miniature((PIKEMAN,), 0, 0.5, 451, 32.1) is sprite
    assert miniature((PIKEMAN,), 0, 0.5, 100, 32) is not sprite


def test_the_cache_keeps_within_its_bytes_and_drops_the_least_used():
    cache = SpriteCache(130_000)
    for key in "abcde":
        cache.keep(key, pygame.Surface((100, 100), pygame.SRCALPHA))
        cache.get("a")
    assert [key for key in "abcde" if cache.get(key) is not None] == ["a", "d", "e"]
    assert 120_000 <= cache.held <= 130_000


def test_badges_differ_by_silhouette():
    outlines = {name: pygame.surfarray.array_alpha(badge(name, 32)) > 128 for name in BADGES.split()}
    outlines["unknown"] = pygame.surfarray.array_alpha(badge("unknown", 32)) > 128
    for one, other in itertools.combinations(outlines, 2):
        assert (outlines[one] != outlines[other]).sum() > 50, (one, other)


@pytest.mark.parametrize("pixels", [1, 33, 96])
@pytest.mark.parametrize("models", [(), (PIKEMAN,), (PIKEMAN,) * 40, (("dragon/real-body",),)])
def test_a_portrait_fills_its_square(models, pixels):
    sprite = portrait(models, 1, pixels)
    assert sprite.size == (pixels, pixels)
    assert max(sprite.get_bounding_rect().size) >= 0.9 * pixels
