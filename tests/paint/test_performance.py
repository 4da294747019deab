from dataclasses import replace

import pygame
import pytest

from game.core.events import Cue, Event, Track
from game.core.scenario import Scenario, Side
from game.core.terrain import Terrain
from game.core.view import Overlay, Piece, View
from game.paint.action.performance import Performance
from game.paint.action.schedule import LONGEST, schedule
from game.paint.scene import Scene, snapshot

MODELS = (("body/light",),)
VIEW = View(1, "orders", (), tuple(Piece(n, n, n, "", 5 + 10 * n, 5, 0.5, 90, MODELS) for n in (0, 1)), ())
FIELD = Scenario("Field", "any", Terrain(20, 10), (Side("A", ()), Side("B", ())), {}, {})
WALK = Event("move", "", "movement", cue=Cue("move", tracks=(Track(0, ((0, 5, 5, 90), (1, 13, 5, 90))),)))
BLOW = Event("blow", "He falls.", "melee", 0, 0, 1, (6,), result="dead", cue=Cue("strike", falls=(1,)))


def square(x):
    return Overlay("area", ((x, 1), (x + 2, 1), (x + 2, 3), (x, 3)))


def test_a_figure_walks_its_track_and_then_strikes_and_the_other_falls():
    performance, (walk, _) = Performance(VIEW, [WALK, BLOW]), schedule([WALK, BLOW])
    performance.seek(walk.end / 2)
    assert (performance.posed()[0].x, performance.phase) == (pytest.approx(9), "movement")
    assert performance.pieces[1].status == "fighting"
    performance.seek(performance.duration)
    assert (performance.pieces[0].x, performance.pieces[1].status, performance.caption) == (13, "fallen", "He falls.")
    performance.seek(0)
    assert performance.pieces == list(VIEW.pieces)


def test_one_beat_overlaps_and_the_next_waits():
    first, second, third = schedule([BLOW, BLOW, replace(BLOW, cue=Cue("strike", beat=1))])
    assert second.start < first.end
    assert third.start >= second.end


def test_a_crowded_turn_is_hurried():
    assert schedule([replace(BLOW, cue=Cue("strike", beat=n)) for n in range(500)])[-1].end <= LONGEST


def test_events_without_cues_take_no_time():
    assert Performance(VIEW, [Event("note", "Nothing to see.")]).over


def test_the_template_slides_and_the_landing_cell_is_lit():
    cue = Cue("shot", flight=((5, 9), (18, 9)), template=(square(1),), slide=(6, 0), landing=square(16))
    scene, performance = Scene(FIELD), Performance(VIEW, [Event("arrow", "", cue=cue)])
    camera, bare = scene.camera(400), snapshot(FIELD, VIEW, 400)

    def marked(part):
        frame = pygame.Surface(camera.frame.size, depth=32)
        performance.seek(part * performance.duration)
        scene.perform(frame, camera, performance)
        return [frame.get_at((20 * x, 40)) != bare.get_at((20 * x, 40)) for x in (2, 8, 17)]

    assert marked(0.01) == [True, False, False]
    assert marked(0.9) == [False, True, True]


def test_a_snapshot_is_darker_by_night_and_paler_in_mist():
    night, day, mist = (
        sum(pygame.transform.average_color(snapshot(replace(FIELD, visibility=inches), VIEW, 100))[:3])
        for inches in (12, None, 40)
    )
    assert night < 0.75 * day < 0.7 * mist
