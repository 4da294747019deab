"""What several of the campaign's pages draw."""

from collections.abc import Callable, Iterable
from typing import Protocol

from pygame import FRect

from game.campaign.campaign import TRIALS, Campaign
from game.campaign.course.jobs import usual_party
from game.campaign.exports.land import livery_of
from game.campaign.state import WARBAND, Annal, Fighter, Job
from game.campaign.world import World
from game.core.geometry import Point
from game.core.ruleset import Profile
from game.paint.figures.portraits import portrait
from game.paint.lettering import Colour
from game.ui.app import App
from game.ui.campaign.chances import Chances
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas

CHANCE_TIP = (
    f"The share of {TRIALS} trial battles that the computer's captain wins in your place, by the real rules, with this "
    "party on this field. It is true to within about ten points, so a small change "
    "may be luck. You may do better."
)
_TONES = {"loss": theme.BAD, "rank": theme.GOOD, "deed": theme.GOOD, "land": theme.GOLD, "purse": theme.MUTED}
_TONES |= {"rival": theme.WOOD, "camp": theme.MUTED, "fallen": theme.MUTED}


class Camp(Protocol):
    """The campaign's screen, as its pages and dialogs know it."""

    app: App
    campaign: Campaign
    chances: Chances

    def step(self, step: Callable[[], object]) -> None:
        """Take a step of the campaign, off the loop's thread. A refusal is told to the player."""

    def march(self, job: int, party: list[int], chance: float | None, by_hand: bool) -> None: ...

    def take_field(self, by_hand: bool) -> None: ...


def miniature(canvas: Canvas, world: World, profile: Profile, owner: str | None, at: Point, size: float) -> None:
    if canvas.shows(FRect(at[0] - size / 2, at[1] - size / 2, size, size)):
        canvas.picture(portrait(profile.models, livery_of(world.state, owner), round(size * canvas.unit)), at)


def fighter_miniature(canvas: Canvas, world: World, fighter: Fighter, at: Point, size: float) -> None:
    miniature(canvas, world, world.rules.profile(fighter.keys), WARBAND, at, size)


def tone_of(fighter: Fighter) -> Colour:
    return (
        theme.DISABLED
        if fighter.end
        else theme.BAD
        if fighter.laid_up
        else theme.WARNING
        if fighter.wounds
        else theme.TEXT
    )


def usual_chance(camp: Camp, job: Job) -> float | str | None:
    world = camp.campaign.world
    return camp.chances.of(job, [fighter.id for fighter in usual_party(world, world.definition.job[job.kind])])


def chance_words(chance: float | str | None) -> tuple[str, Colour]:
    if not isinstance(chance, float):
        return ("…", theme.MUTED) if chance is None else ("–", theme.DISABLED)
    return f"{chance:.0%}", theme.GOOD if chance >= 0.7 else theme.WARNING if chance >= 0.4 else theme.BAD


def draw_annals(
    canvas: Canvas, world: World, annals: Iterable[Annal], box: FRect, type_: theme.Type, pictured: bool = True
) -> float:
    """Each beside the miniature of the first fighter that it names. Returns the y below them."""
    y = box.y
    for annal in annals:
        if annal.fighters and pictured:
            fighter_miniature(canvas, world, world.state.fighters[annal.fighters[0]], (box.x + 15, y + 10), 28)
        y = (
            canvas.paragraph(annal.text, (box.x + 38, y), box.width - 38, type_, _TONES.get(annal.topic, theme.TEXT))
            + 7
        )
    return y
