import itertools
import math

import numpy as np
import pygame
import pytest

from game.core.view import Piece
from game.paint.camera import Camera
from game.paint.drawings import badge
from game.paint.figures.pieces import Pieces
from game.paint.figures.portraits import portrait
from game.paint.figures.ranks import draw_up
from game.paint.ground.scenery import Scenery
from game.paint.livery import USUAL, dressed
from game.paint.models.parts import catalogue
from game.paint.sprite_cache import SpriteCache, bytes_of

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


WYRM = tuple(f"dragon/sane-{part}" for part in DRAGON)
GRASS = (112, 144, 70)


def piece(*model, side=0, radius=0.5, facing=110, at=(5, 6), number=0, **more):
    return Piece(number, side, 0, "", *at, radius, facing, (model,), **more)


def painted(*pieces, scale=20, pose="", plan=False, liveries=USUAL, painter=None):
    """A table 10" square, as [x, y, colour]."""
    surface = pygame.Surface((10 * scale, 10 * scale), depth=32)
    surface.fill(GRASS)
    camera = Camera((10, 10), surface.get_rect())
    camera.plan = plan
    poses = {each.id: (each.x, each.y, each.facing, pose) for each in pieces if pose}
    (painter or Pieces(liveries, Scenery())).paint(surface, camera, pieces, poses)
    return pygame.surfarray.array3d(surface).astype(int)


def differ(one, other, grey=False):
    """In how many pixels."""
    change = np.abs((one - other) @ (0.299, 0.587, 0.114)) if grey else np.abs(one - other).max(axis=2)
    return int((change > 30).sum())


def extent(picture):
    """The left, top, right and bottom of all that is not grass, in pixels."""
    x, y = np.nonzero(np.abs(picture - GRASS).max(axis=2) > 70)
    return x.min(), y.min(), x.max() + 1, y.max() + 1


@pytest.mark.parametrize("folder", ART)
def test_every_art_key_has_a_model_of_its_own(folder):
    keys = [f"{folder}/{name}" for name in ART[folder].split()]
    assert set(keys) <= set(catalogue())
    under = {"weapon": ("body/none",), "shield": ("body/none",), "horse": ("horse/plain",)}.get(folder, ())
    models = [(key[:11] + "-body", key) if folder == "dragon" else (*under, key) for key in keys]
    assert len({painted(piece(*model)).tobytes() for model in models}) == len(keys)


@pytest.mark.parametrize("radius", [0.5, 2])
def test_a_base_is_round_and_true_to_size(radius):
    assert extent(painted(Piece(0, 1, 0, "", 5, 6, radius, 0, ()))) == pytest.approx(
        20 * np.array((5 - radius, 6 - radius, 5 + radius, 6 + radius)), abs=2
    )


def test_a_figure_stands_above_his_base_unless_seen_in_plan():
    man = piece("body/plate")
    assert extent(painted(man))[1] < 20 * 5 < extent(painted(man, plan=True))[1]


@pytest.mark.parametrize(("facing", "edge"), [(90, 2), (270, 0)])
def test_a_levelled_pike_points_the_way_that_he_faces(facing, edge):
    assert abs(extent(painted(piece(*PIKEMAN, facing=facing), pose="brace"))[edge] - 100) > 25


def test_each_pose_can_be_told_from_the_rest():
    poses = ("stand", "walk-0", "run-0", "brace", "strike-0", "strike-1", "tired", "reel", "fall-0", "fallen")
    pictures = {pose: painted(piece("body/medium", "weapon/sword"), pose=pose) for pose in poses}
    assert [pair for pair in itertools.combinations(poses, 2) if differ(*map(pictures.get, pair)) < 25] == []


def test_a_side_wears_its_colour_and_its_emblem():
    def knight(colour, emblem):
        liveries = dressed(((colour, emblem), ("", "")))
        return painted(piece("body/heavy", "shield/tower", facing=180), scale=50, liveries=liveries)

    def purple(picture):
        red, green, blue = picture.T
        return ((blue > green + 50) & (red > green + 30)).sum()

    assert purple(knight("purple", "cross")) > 200 > 10 > purple(knight("green", "cross"))
    assert differ(knight("purple", "cross"), knight("purple", "lion")) > 40


@pytest.mark.parametrize("liveries", [USUAL, dressed((("red", "cross"), ("red", "cross")))], ids=["usual", "alike"])
def test_the_sides_differ_in_greyscale(liveries):
    assert differ(*(painted(piece(*PIKEMAN, side=side), liveries=liveries) for side in (0, 1)), grey=True) >= 25


def test_armour_classes_differ_in_greyscale_at_playing_size():
    bodies = [painted(piece(f"body/{name}")) for name in ("none", "light", "medium", "heavy", "plate")]
    assert min(differ(*pair, grey=True) for pair in itertools.combinations(bodies, 2)) >= 25


def test_men_differ_a_little_and_each_keeps_his_looks():
    first, second, again = (painted(piece("body/none", number=number), scale=40) for number in (0, 1, 0))
    assert differ(first, again) == 0 < differ(first, second)


@pytest.mark.parametrize("part", ["tail", "legs", "arms", "head"])
def test_a_severed_part_is_gone(part):
    maimed = (key for key in WYRM if not key.endswith(part))
    assert differ(painted(piece(*WYRM, radius=2)), painted(piece(*maimed, radius=2))) > 40


@pytest.mark.parametrize("place", ["head", "neck", "belly", "back", "arms", "legs", "tail"])
@pytest.mark.parametrize("facing", [90, 270])
def test_a_wound_shows_from_either_side(place, facing):
    whole, hurt = (painted(piece(*WYRM, *more, radius=2, facing=facing)) for more in ((), (f"wound/{place}",)))
    assert differ(whole, hurt) >= 6


def test_the_nearer_figure_hides_the_farther_and_a_click_finds_him_by_his_body():
    near, far = piece("body/plate", at=(5, 6), number=1), piece("body/none", at=(5, 4.95), side=1)
    painter, camera = Pieces(USUAL, Scenery()), Camera((10, 10), pygame.Rect(0, 0, 200, 200))
    assert differ(painted(near, far), painted(far, near, painter=painter)) == 0
    assert [painter.body_at(camera, at) for at in ((5, 5.2), (8, 8))] == [1, None]


def test_one_who_has_fallen_leaves_no_base_and_is_still_drawn():
    painter, dead = Pieces(USUAL, Scenery()), piece(*PIKEMAN, status="fallen")
    painted(piece(*PIKEMAN), pose="fallen", painter=painter)
    assert differ(painted(dead, painter=painter), painted(dead)) == 0 < differ(painted(dead), painted())


@pytest.mark.parametrize(("key", "plain"), [("weapon/zweihander", "weapon/sword"), ("../../etc/x", "body/none")])
def test_an_unknown_key_is_drawn_plain(key, plain):
    assert differ(painted(piece("body/none", key)), painted(piece("body/none", plain))) == 0


@pytest.mark.parametrize("count", [2, 5, 13, 40])
@pytest.mark.parametrize("radius", [1.0, 3.0])
def test_ranks_stay_on_the_base_and_do_not_overlap(count, radius):
    footprints = [(0.6, 1.8) if n % 4 == 0 else (0.8, 0.7) for n in range(count)]
    places, size = draw_up(footprints, radius)
    boxes = [  # with the ranks, which stand askew, turned square
        pygame.FRect(0, 0, width * size - 0.001, depth * size - 0.001).move_to(center=pygame.Vector2(place).rotate(-16))
        for place, (width, depth) in zip(places, footprints, strict=True)
    ]
    assert all(math.hypot(*place) < radius for place in places)
    assert not any(one.colliderect(other) for one, other in itertools.combinations(boxes, 2))


def test_models_shrink_only_when_they_must():
    assert draw_up([(0.8, 0.7)] * 5, 1.3).size == 1
    # Forty cover 22.4 square inches, and the largest square on this base is 18.
    assert math.sqrt(18 / 22.4) - 0.1 < draw_up([(0.8, 0.7)] * 40, 3).size < 1


def test_the_cache_keeps_within_its_bytes_and_drops_the_least_used():
    cache = SpriteCache(130_000, bytes_of)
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
    sprite = portrait(models, USUAL[1], pixels)
    assert sprite.size == (pixels, pixels)
    assert max(sprite.get_bounding_rect().size) >= 0.7 * pixels
