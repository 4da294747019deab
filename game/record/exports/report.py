"""A battle report in one HTML file."""

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.core.view import Card
from game.core.words.deeds import deeds
from game.core.words.summary import Line, Luck
from game.pages.charts import SIDES, chart
from game.pages.images import as_image, embedded_image
from game.pages.page import write_page
from game.paint.figures.portraits import portrait
from game.paint.livery import Livery, liveries_of
from game.paint.scene import Scene
from game.record import narration
from game.record.pictures import frame_size, turn_picture
from game.record.record import Record, Turn

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TEMPLATE = Path(__file__).parent / "templates" / "report.html"
_WIDTH = 1080
_MOST_PICTURES = 200
_MOST_LINES = 48  # of a turn: a page has more room than the window
_MOST_ROLLS = 60  # under one line of a summary


@dataclass(frozen=True)
class _Chapter:
    number: int
    title: str
    picture: str
    fighters: tuple[int, int]
    lost: tuple[int, ...]
    luck: tuple[Luck, ...]
    """So far."""
    lines: Sequence[Line]


def write_report(record: Record, path: Path, scene: Scene | None = None) -> Generator[float, None, None]:
    """Write the report, yielding the share that is done. Nothing is written unless it is run to its end."""
    scene = scene or Scene(record.scenario)
    size, numbers = frame_size(record.scenario, _WIDTH), list(record.turns)
    pictured = {*numbers[:: math.ceil(len(numbers) / _MOST_PICTURES)], numbers[-1]}
    fortune, chapters = narration.Fortune(), []
    for done, number in enumerate(numbers):
        yield done / len(numbers)
        turn = record.turn(number)
        fortune.add(turn)
        picture = _picture(scene, size, turn) if number in pictured else ""
        fighters = (turn.after.fighters(0), turn.after.fighters(1))
        lines = narration.summary(record, turn, _MOST_LINES)
        lost = tuple(max(0, turn.before.fighters(side) - fighters[side]) for side in (0, 1))
        title = narration.turn_title(number)
        chapters.append(_Chapter(number, title, picture, fighters, lost, (*fortune.sides,), lines))
    write_page(
        path,
        _TEMPLATE,
        scenario=record.scenario,
        seed=record.seed,
        ending=narration.ending(record),
        finished=bool(record.result),
        digest=record.result.digest if record.result else "",
        armies=[_army(record, side, chapters[-1]) for side in (0, 1)],
        casualties=chart(partial(_casualties, chapters), (5.2, 3.5)),
        luck=chart(partial(_luck, chapters)),
        turns=chapters,
        size=size,
        most_rolls=_MOST_ROLLS,
        modifiers=narration.modifiers,
    )


def _picture(scene: Scene, size: tuple[int, int], turn: Turn) -> str:
    return embedded_image(as_image(turn_picture(scene, size, turn)), "JPEG", quality=80, subsampling=0, optimize=True)


def _army(record: Record, side: int, last: _Chapter) -> dict[str, Any]:
    opening = {card.squad: card for card in record.opening.view.cards}
    now, result = record.table.cards, record.result
    tallies = dict(enumerate(zip(result.squad_survivors, result.squad_kills, strict=False))) if result else {}
    squads = []
    for number, (owner, squad) in enumerate(record.scenario.squads()):
        if owner == side:
            card = opening.get(number) or now.get(number) or Card(number, side, squad.name, 0, "", ())
            left, slew = tallies.get(number, (now[number].count if number in now else 0, 0))
            looks = {
                "name": squad.name,
                "summary": card.summary,
                "portrait": _portrait(card, liveries_of(record.scenario)[side]),
            }
            squads.append(looks | {"began": card.count or squad.count, "left": left, "slew": slew})
    return {
        "name": record.scenario.sides[side].name,
        "players": list(dict.fromkeys((record.opening.players[side], record.players[side]))),
        "left": last.fighters[side],
        "luck": last.luck[side],
        "squads": squads,
        "deeds": [deed.text for deed in (deeds(result, record.scenario) if result else ()) if deed.side == side],
    }


def _portrait(card: Card, livery: Livery) -> str:
    return embedded_image(as_image(portrait(card.models, livery, 88, card.squad), "RGBA"), "PNG")


def _casualties(chapters: Sequence[_Chapter], axes: "Axes") -> None:
    turns = [chapter.number for chapter in chapters]
    for side, colour in enumerate(SIDES):
        left = [chapter.fighters[side] for chapter in chapters]
        lost = [chapter.lost[side] for chapter in chapters]
        axes.bar([turn + 0.4 * side - 0.2 for turn in turns], lost, 0.4, color=colour, alpha=0.45, linewidth=0)
        axes.plot(turns, left, color=colour)
    axes.set(xlabel="turn", ylabel="fighters")
    axes.locator_params(integer=True)


def _luck(chapters: Sequence[_Chapter], axes: "Axes") -> None:
    turns = [chapter.number for chapter in chapters]
    axes.axhline(0, color="#6b6354", linewidth=0.8)
    for side, colour in enumerate(SIDES):
        axes.plot(turns, [c.luck[side].losses - c.luck[side].expected for c in chapters], color=colour)
    axes.set(xlabel="turn", ylabel="losses caused, above the odds")
    axes.locator_params(axis="x", integer=True)
