"""A campaign's chronicle in one HTML file: the land, each battle and its turning point, and every fighter."""

from collections.abc import Generator
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any

import pygame

from game.campaign.campaign import Campaign
from game.campaign.exports import telling
from game.campaign.exports.land import Land, livery_of
from game.campaign.state import WARBAND, Engagement, Fighter
from game.campaign.world import World
from game.core.faults import BadInput, Warn
from game.core.view import Model
from game.pages.images import as_image, embedded_image
from game.pages.page import write_page
from game.paint.figures.banners import banner
from game.paint.figures.portraits import portrait
from game.paint.livery import Livery
from game.paint.scene import Scene
from game.record import narration
from game.record.pictures import frame_size, turn_picture
from game.record.reading import read_record
from game.record.record import Record, Turn

_TEMPLATE = Path(__file__).with_name("chronicle.html")
_LAND, _BATTLE, _PORTRAIT = 1100, 960, 128  # pixels across
_MOST_LINES = 3  # of a turning point
_UNTOLD = ("purse", "camp")


def write_chronicle(campaign: Campaign, path: Path, warn: Warn) -> None:
    """Raises BadInput if it cannot be written."""
    for _ in chronicling(campaign, path, warn):
        pass


def chronicling(campaign: Campaign, path: Path, warn: Warn) -> Generator[float, None, None]:
    """Yields the share that is done. Nothing is written unless it is run to its end."""
    world, state = campaign.world, campaign.state
    battles, chapters = {battle.turn: battle for battle in state.battles if battle.result}, []
    for turn, annals in groupby(state.annals, lambda annal: annal.turn):
        yield (turn - 1) / (state.turn + 1)
        told = [annal for annal in annals if annal.topic not in _UNTOLD]
        begins = next((n for n, annal in enumerate(told) if annal.topic == "battle"), len(told))
        battle = _battle(campaign, battles[turn], warn) if turn in battles else None
        chapters.append({"turn": turn, "before": told[:begins], "battle": battle, "after": told[begins:]})
    picture = cache(_portrait)
    fighters = [_fighter(world, fighter, partial(picture, livery_of(state, WARBAND))) for fighter in state.fighters]
    rivals = [
        {"key": key, "rival": rival, "intention": telling.intention(world, key), "marks": telling.marks(world, key)}
        | {"portrait": picture(livery_of(state, key), world.troop(world.definition.rival[key].chief).models)}
        for key, rival in state.rivals.items()
    ]
    write_page(
        path,
        _TEMPLATE,
        title=world.definition.campaign,
        seed=world.seed,
        state=state,
        land=_jpeg(Land(state.holdings, world.seed).picture(state, _LAND)),
        banners={owner: _png(banner(livery_of(state, owner), 96)) for owner in (WARBAND, *state.rivals)},
        battles=list(battles.values()),
        rivals=rivals,
        chapters=[chapter for chapter in chapters if chapter["before"] or chapter["after"]],
        fighters=sorted(fighters, key=lambda each: (not each["leads"], -each["fighter"].kills)),
        results=telling.RESULTS,
    )


def turning_point(record: Record) -> Turn:
    """The turn that went furthest the winner's way, in the share of its fighters that each side lost."""
    loser = 0 if record.result is None or record.result.outcome.winner else 1
    began = [max(1, sum(squad.count for squad in side.squads)) for side in record.scenario.sides]

    def swing(turn: Turn) -> tuple[float, int]:
        fell = [0, 0]
        before = {piece.id for piece in turn.before.pieces if piece.status == "fighting"}
        for piece in turn.after.pieces:
            fell[piece.side] += piece.status == "fallen" and piece.id in before
        return fell[loser] / began[loser] - fell[1 - loser] / began[1 - loser], turn.number

    return max((record.turn(number) for number in record.turns[1:] or record.turns), key=swing)


def _battle(campaign: Campaign, battle: Engagement, warn: Warn) -> dict[str, Any]:
    told = {"engagement": battle, "picture": "", "turn": 0, "lines": [], "ending": ""}
    try:
        record = read_record(campaign.record_path(battle))
    except BadInput as error:
        warn(f"{battle.job.title} is told without its picture. {error}")
        return told
    turn = turning_point(record)
    lines = narration.summary(record, turn)
    deadliest = sorted(lines, key=lambda line: -line.dead)[:_MOST_LINES]
    picture = turn_picture(Scene(record.scenario), frame_size(record.scenario, _BATTLE), turn)
    texts = [line.text for line in lines if line in deadliest]
    return told | {"picture": _jpeg(picture), "turn": turn.number, "lines": texts, "ending": narration.ending(record)}


def _fighter(world: World, fighter: Fighter, picture: "partial[str]") -> dict[str, Any]:
    profile = world.rules.profile(fighter.keys)
    return {
        "fighter": fighter,
        "leads": fighter.id == world.state.leader,
        "summary": profile.summary,
        "service": telling.service(fighter),
        "deeds": [annal for annal in telling.life_of(world, fighter) if annal.topic == "deed"],
        "portrait": picture(profile.models),
    }


def _portrait(livery: Livery, models: tuple[Model, ...]) -> str:
    return _png(portrait(models, livery, _PORTRAIT))


def _png(surface: pygame.Surface) -> str:
    return embedded_image(as_image(surface, "RGBA"), "PNG")


def _jpeg(surface: pygame.Surface) -> str:
    return embedded_image(as_image(surface), "JPEG", quality=80, optimize=True)
