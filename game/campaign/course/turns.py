"""The round of a turn: how it opens, and how it closes after a battle or a rest."""

from collections.abc import Collection

from game.campaign.course import happenings, rivals
from game.campaign.course.jobs import offers
from game.campaign.course.warband import choose_leader, discharge, wages
from game.campaign.state import WARBAND, Fighter
from game.campaign.world import World
from game.core.faults import Refusal
from game.core.words.phrasebook import listed

_KINDS_WAITING = 3
_REST = 2  # the turns of being laid up that a rest is worth


def open_turn(world: World) -> None:
    state, band, dice = world.state, world.definition.warband, world.dice("hires")
    kinds = list(dict.fromkeys(band.hires))
    waiting = dice.sample(kinds, min(_KINDS_WAITING, len(kinds)))
    state.recruits = {troop: dice.randint(*band.waiting) for troop in kinds if troop in waiting}
    state.question = question = happenings.draw_question(world)
    if question is None:
        state.jobs = offers(world)
    elif len(world.definition.happening[question.happening].choice) == 1:
        answer(world, 0)


def answer(world: World, choice: int) -> None:
    """The jobs wait for it, since it may change who there is to fight."""
    if world.state.question is None:
        raise Refusal("Nothing is waiting for an answer.")
    happenings.resolve(world, world.state.question, choice)
    world.state.question, world.state.jobs = None, offers(world)


def rest(world: World) -> None:
    world.tell("rest", f"The {world.state.name} rest, and see to their hurts.")
    close_turn(world, (), None, _REST)


def rents(world: World) -> int:
    return sum(world.definition.country[h.country].rent for h in world.state.holdings if h.owner == WARBAND)


def close_turn(world: World, party: Collection[int], fought: str | None, mending: int = 1) -> None:
    """Those who stayed behind mend, the rivals move, and the band is paid."""
    state = world.state
    state.jobs, state.recruits = [], {}
    for fighter in (fighter for fighter in state.band if fighter.id not in party):
        fighter.wounds, fighter.laid_up = 0, max(0, fighter.laid_up - mending)
    rivals.move(world, fought)
    choose_leader(world)
    if not (state.band and state.held_by(WARBAND)):
        give_up(world)
    elif not state.unbeaten:
        state.outcome = "won"
        world.tell("story", world.worded(world.definition.victory, state.home))
    else:
        _pay_day(world)
        state.turn += 1
        open_turn(world)


def give_up(world: World) -> None:
    state = world.state
    state.outcome, state.jobs, state.recruits, state.question = "lost", [], {}, None
    world.tell("story", world.worded(world.definition.defeat, state.home))


def unpaid(world: World, silver: int) -> list[Fighter]:
    """Who would go without, if there were only so much: the newest first."""
    state = world.state
    staying = sorted(state.band, key=lambda fighter: fighter.id != state.leader)
    gone = []
    while len(staying) > 1 and wages(world, staying) > silver:
        gone.append(staying.pop())
    return gone


def _pay_day(world: World) -> None:
    """The band will wait one turn for its pay. After that, those who cannot be paid leave."""
    state, rent = world.state, rents(world)
    state.silver += rent
    short = unpaid(world, state.silver)
    gone = short if state.in_arrears else []
    for fighter in gone:
        discharge(world, fighter, "retired", f"Left unpaid in turn {state.turn}.")
    paid = min(wages(world, state.band), state.silver)
    state.silver, state.in_arrears = state.silver - paid, bool(short)
    world.tell("purse", f"Rents bring {rent:,} silver and wages take {paid:,}, which leaves {state.silver:,}.")
    if gone:
        world.tell("loss", f"There is no pay for {listed([each.name for each in gone])}, who will not stay.", *gone)
    elif short:
        world.tell("loss", "The band is short of its pay. If it is again next turn, those who are unpaid will leave.")
