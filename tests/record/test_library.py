import os

from game.core.orders import DONE, Order
from game.files.storage.output import unused
from game.record import library
from tests.record.brawl import fought, recorded


def test_a_new_user_has_no_games(home):
    assert library.saved_games() == []
    assert library.latest_unfinished() is None
    assert not home.exists()


def test_a_title_cannot_lead_a_path_out_of_the_folder(home):
    first = library.new_path("../../<b>Café</b>: " + "x" * 500)
    assert first.parent == home / "records"
    assert "b-café-b" in first.name
    assert len(first.name) < 80
    recorded(first)
    assert unused(first).name == f"{first.stem}-2.battle"


def test_continue_finds_the_latest_game_that_is_not_over():
    paths = [library.folder() / f"{name}.battle" for name in ("old", "torn", "over", "junk", "empty")]
    recorded(paths[0])
    match = recorded(paths[1], ("human", "human"), title="Second").match
    match.order(Order(DONE))
    match.order(Order(DONE))
    with paths[1].open("ab") as file:
        file.write(b'{"turn":1,"si')
    turns = fought(paths[2]).outcome.turns
    paths[3].write_text("[1, 2]\n")
    paths[4].touch()
    for age, path in enumerate(paths):
        os.utime(path, (1e9 + age, 1e9 + age))
    games = library.saved_games()
    assert [(game.path.stem, game.turn, game.finished) for game in games] == [
        ("over", turns, True),
        ("torn", 1, False),
        ("old", 0, False),
    ]
    assert library.latest_unfinished() == games[1]
    assert (games[1].title, games[1].ruleset, games[1].players) == ("Second", "brawl", ("human", "human"))
