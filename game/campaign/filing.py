"""`campaign new`, `advance` and `show`, for the commands and the API alike. Each raises BadInput."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from game.campaign.campaign import Campaign, battles_folder
from game.campaign.course.founding import Charter
from game.campaign.definition.reading import find_definition, load_definition
from game.campaign.state import Annal
from game.campaign.steward import LONGEST, Steward
from game.core.checking.limits import whole
from game.core.faults import BadInput, Refusal, Warn
from game.core.heraldry import COLOURS, EMBLEMS
from game.core.keys import recognise, suggest
from game.core.ruleset import Registry
from game.files.forms import LONGEST_NAME, one_line
from game.files.kinds import CAMPAIGN_SUFFIX, RECORD_SUFFIX
from game.files.sides import colour_named
from game.files.storage.disk import is_file, refusal
from game.files.storage.exports import spare, vet_exports, write_export
from game.files.storage.output import check_writable, unused, write_whole
from game.lab.workers.hiring import compile_now
from game.play.players import player_name


def vetted(charter: Charter) -> Charter:
    """As it was typed, in its canonical spelling."""
    # Every text puts "the" before it.
    name, leader = re.sub("(?i)^the ", "", one_line(charter.name)), one_line(charter.leader)
    if max(len(name), len(leader)) > LONGEST_NAME:
        raise BadInput(f"A name may have {LONGEST_NAME} characters. Shorten it.")
    if not (colour := colour_named(charter.colour)):
        mend = f"{suggest(charter.colour, COLOURS)} Or write #rrggbb."
        raise BadInput(f'There is no colour "{charter.colour[:40]}". {mend}')
    if (emblem := recognise(charter.emblem, EMBLEMS)) is None:
        raise BadInput(f'There is no emblem "{charter.emblem[:40]}". {suggest(charter.emblem, EMBLEMS)}')
    return Charter(name, leader, colour, emblem, player_name(charter.foe))


def new_campaign(
    source: str | Path, out: Path, registry: Registry, seed: int, charter: Charter, overwrite: bool, warn: Warn
) -> Campaign:
    definition, charter = load_definition(source, registry, warn), vetted(charter)
    if out.suffix.lower() != CAMPAIGN_SUFFIX:
        raise refusal(out, f"give a campaign's save a name that ends in {CAMPAIGN_SUFFIX}.")
    spare([out], [find_definition(source)])
    check_writable(out)
    _make_way(out, overwrite, warn)
    return _saved(Campaign.begin(definition, registry, seed, charter, out, warn))


def advance(
    path: Path, registry: Registry, turns: int | None, warn: Warn, note: Warn, tell: Callable[[Annal], object]
) -> Campaign:
    """The steward plays so many turns, or to the end, and `tell` hears of each as it ends."""
    wanted = LONGEST if turns is None else whole("The number of turns", turns, 1, LONGEST)
    campaign = Campaign.open(path, registry, warn)
    if campaign.state.outcome:
        warn(f"{path} is already finished.")
        return campaign
    check_writable(path)
    compile_now(campaign.world.rules.ruleset, note)
    for _ in range(wanted):
        for annal in _turn(campaign, warn):
            tell(annal)
        if _saved(campaign).state.outcome:
            break
    if turns is None and not campaign.state.outcome:
        warn(f"{path} is not settled after {LONGEST} more turns. Its definition may leave neither side a way to win.")
    return campaign


def show(path: Path, registry: Registry, html: Path | None, overwrite: bool, warn: Warn) -> Campaign:
    campaign = Campaign.open(path, registry, warn)
    if html:
        from game.campaign.exports.chronicle import write_chronicle

        vet_exports([html], overwrite, [path])
        write_export(html, overwrite, lambda page: write_chronicle(campaign, page, warn))
    return campaign


def _make_way(out: Path, overwrite: bool, warn: Warn) -> None:
    """An earlier campaign's battles must not be taken for this one's, as they would be if it had the same seed."""
    battles = battles_folder(out)
    taken, fought = is_file(out) and out.stat().st_size, any(battles.glob(f"*{RECORD_SUFFIX}"))
    if (taken or fought) and not overwrite:
        why = "this file exists" if taken else f"{battles.name} holds another campaign's battles"
        raise refusal(out, f"{why}. Choose another name, or add --overwrite.")
    if fought:
        try:
            warn(f"The earlier campaign's battles are now in {battles.rename(unused(battles))}.")
        except OSError as error:
            raise refusal(battles, f"it cannot be moved aside: {error.strerror}. Choose another name.") from None
    if taken:
        write_whole(out, b"")


def _turn(campaign: Campaign, warn: Warn) -> Iterator[Annal]:
    told = len(campaign.state.annals)
    try:
        Steward().take_turn(campaign, warn)
    except Refusal as error:
        raise BadInput(f"{campaign.save and campaign.save.path}: {error}") from None
    return iter(campaign.state.annals[told:])


def _saved(campaign: Campaign) -> Campaign:
    """With nobody at the screen, there is no point in playing on unsaved."""
    if campaign.save and campaign.save.trouble:
        raise refusal(campaign.save.path, "it cannot be written, so the campaign stops at its last saved step.")
    return campaign
