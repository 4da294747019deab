import pytest

from game.record import library
from game.record.reading import read_record
from game.ui.replay.viewer import ReplayScreen
from tests.record.brawl import RULES, fought
from tests.ui.driver import Driver


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    path = tmp_path_factory.mktemp("viewer") / "a.battle"
    fought(path, needs=3, names=("<b>x</b>", "=1+1"), sides=("[red]", "Wolf"))
    return read_record(path)


@pytest.fixture
def window(record):
    driver = Driver(RULES, (960, 540))
    driver.app.push(ReplayScreen(driver.app, record, 0))
    driver.settle()
    yield driver
    driver.close()


def events_of(record):
    return [event for turn in record.turns for event in record.turn(turn).events]


def test_names_are_shown_as_they_are_and_nothing_overlaps(window):
    assert {"<b>x</b>", "=1+1", "[red]"} <= set(window.text.splitlines())
    for key in ("right", "right", "end"):
        window.press(key)
        assert window.layout_faults() == []


def test_it_plays_pauses_and_stops_at_the_ending(window, record):
    head = window.screen.head
    window.press("space")
    for _ in range(3):
        window.settle(0.6)
    window.click("play")
    paused = head.position
    window.settle(1)
    assert 0 < paused == head.position
    window.click("speed: 4×")
    window.press("space")
    for _ in range(2 * len(record.turns)):
        window.settle(1)
    assert not head.playing
    assert head.pieces == record.table.view().pieces
    assert "Won by" in window.text


def test_every_event_is_stepped_through_forwards_and_back(window, record):
    events, seen = events_of(record), []
    for _ in events:
        window.press("right")
        seen.append((window.screen.head.event, window.screen.head.pieces))
    assert [event for event, _ in seen] == events
    fallen = [sum(piece.status == "fallen" for piece in pieces) for _, pieces in seen]
    assert fallen == [sum(event.result == "dead" for event in events[: n + 1]) for n in range(len(events))]
    for event, pieces in seen[-2::-1]:
        window.click("previous event")
        assert (window.screen.head.event, window.screen.head.pieces) == (event, pieces)
    window.press("left")
    assert window.screen.head.at_start


def test_turns_are_stepped_through_and_chosen(window, record):
    last = record.turns[-1]
    for key, turn in (("down", 1), ("down", 2), ("up", 1)):
        window.press(key)
        assert f"Turn {turn} of {last}" in window.text
        assert window.screen.head.pieces == record.turn(turn).before.pieces
    window.click(f"turn {last}")
    assert f"Turn {last} of {last}" in window.text


def test_scrubbing_to_a_place_shows_the_same_from_either_side(window):
    track = next(spot.box for spot in window.app.canvas.spots if spot.name == "timeline")
    shown = []
    for start in (track.left + 9, track.right - 9):
        window.drag((start, track.centery), (track.x + 0.43 * track.width, track.centery))
        shown.append((window.screen.head.position, window.screen.head.pieces))
    assert shown[0] == shown[1]
    assert shown[0][0] == pytest.approx(0.43, abs=0.01)


def test_luck_after_a_jump_counts_the_turns_that_were_skipped(window, record):
    window.press("end")
    for _ in record.turns:
        window.settle()
    assert [luck.losses for luck in window.screen.head.luck()] == [3 - left for left in record.result.survivors[::-1]]


def test_a_followed_figure_is_stepped_through_its_own_events(window, record):
    piece = record.opening.view.pieces[4]
    window.click(window.screen.viewport.units((piece.x, piece.y)))
    assert "being followed" in window.text
    blows = []
    for _ in events_of(record):
        window.press("right")
        blows += [window.screen.head.event] * (window.screen.head.event.kind == "blow")
    assert list(dict.fromkeys(blows)) == list(dict.fromkeys(e for e in events_of(record) if 4 in (e.actor, e.target)))
    assert blows
    window.press("escape")
    assert window.screen.followed is None
    window.press("escape")
    assert not window.app.stack


def test_the_camera_keeps_to_a_followed_figure(window):
    window.click("squad 1")
    window.wheel("table", 4)
    window.wheel("table", 4)
    window.press("down")
    window.press("right")
    for _ in range(8):
        window.settle(0.1)
    piece = window.screen.head.pieces[3]
    assert window.screen.viewport.camera.centre == pytest.approx((piece.x, piece.y), abs=0.05)


def test_taking_command_begins_a_new_record_at_that_turn(window, record):
    original = record.source.path.read_bytes()
    window.click("turn 2")
    window.click("take command")
    window.click("Wolf")
    assert not isinstance(window.screen, ReplayScreen)
    twig = read_record(library.latest_unfinished().path)
    assert (twig.players, twig.table.turn) == (("recruit", "human"), 2)
    assert record.source.path.read_bytes() == original


def test_a_report_is_saved_from_the_window(window, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    window.click("Save report")
    window.press("enter")
    while not isinstance(window.screen, ReplayScreen):
        assert "Saving the-yard.html" in window.text
        window.settle()
    assert "Turn by turn" in (tmp_path / "the-yard.html").read_text(encoding="utf-8")


def test_a_report_from_the_window_never_replaces_a_record(window, record, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / "the-yard.html").write_bytes(b"".join(record.lines))
    window.click("Save report")
    window.press("enter")
    window.click("Replace")
    assert "never takes the place of a record" in " ".join(window.text.split())
    assert read_record(tmp_path / "the-yard.html").result == record.result


def test_a_battles_timeline_reviews_an_earlier_turn_and_a_ruling_opens_from_it(window):
    for name in ("turn 3", "take command", "Both sides", "turn 2"):
        window.click(name)
    assert "Turn 2 of 2" in window.text
    window.press("right")
    window.press("right")
    window.click(next(spot.name for spot in window.app.canvas.spots if spot.name.startswith("rule B1")))
    assert "kills on a 5" in " ".join(window.text.split())
