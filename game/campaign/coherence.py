"""Whether a state that was read from a file hangs together, so that a damaged one is refused and never played."""

from collections.abc import Iterator
from pathlib import PurePosixPath, PureWindowsPath

from game.campaign.definition.schema import SLOTS, Definition
from game.campaign.state import WARBAND, Job, State
from game.core.checking.limits import MAX_SEED
from game.core.heraldry import EMBLEMS, rgb
from game.play.players import COMPUTERS, HUMAN


def incoherence(definition: Definition, state: State) -> str:
    """What is wrong with it; nothing, if it is sound."""
    return next((f"its {what} cannot be as it says" for what, sound in _claims(definition, state) if not sound), "")


def _claims(definition: Definition, state: State) -> Iterator[tuple[str, bool]]:
    """Each may rely on those before it."""
    fighters, holdings, troops = range(len(state.fighters)), range(len(state.holdings)), definition.troop.keys()
    yield "leader and home", state.leader in fighters and state.home in holdings
    yield "turn and silver", state.turn > 0 and state.silver >= 0
    yield "enemy's commander", state.foe in (HUMAN, *COMPUTERS)
    yield "rivals", state.rivals.keys() == definition.rival.keys()
    arms = [(state.colour, state.emblem), *((rival.colour, rival.emblem) for rival in state.rivals.values())]
    yield "arms", all(rgb(colour) and emblem in EMBLEMS for colour, emblem in arms)
    yield (
        "recruits",
        state.recruits.keys() <= troops and all(definition.troop[t].skill in definition.skill for t in state.recruits),
    )
    for number, fighter in enumerate(state.fighters):
        armed = fighter.keys.keys() >= {*SLOTS, "skill"} and fighter.skill in definition.skill
        counts = fighter.experience, fighter.battles, fighter.kills, fighter.wounds, fighter.laid_up
        yield f"fighter {number}", fighter.id == number and bool(fighter.name.strip()) and armed and min(counts) >= 0
    for holding in state.holdings:
        placed = 0 <= holding.x <= 1 and 0 <= holding.y <= 1
        yield (
            "holdings",
            placed and holding.country in definition.country and holding.owner in (WARBAND, *state.unbeaten),
        )
    for key, rival in state.rivals.items():
        places = rival.seat, rival.target or 0, rival.met.holding if rival.met else 0
        yield "rivals", all(place in holdings for place in places) and (rival.nemesis or 0) in fighters
        yield "rivals", _is_force(rival.roster, definition) and (rival.beaten or rival.seat in state.held_by(key))
    yield "outcome", bool(state.outcome or (state.band and state.unbeaten and state.held_by(WARBAND)))
    yield "jobs", all(_is_job(job, definition, state) for job in [*state.jobs, *(b.job for b in state.battles)])
    for job in [*state.jobs, *([state.battle.job] if state.battle else [])]:
        roster = state.rivals[job.rival].roster if job.rival else job.force
        yield "jobs", all(count <= roster.get(troop, 0) for troop, count in job.force.items())
    for battle in state.battles:
        yield "battles", all(number in fighters for number in battle.party) and 0 <= battle.seed <= MAX_SEED
        yield "records", _is_below(battle.record)
    if question := state.question:
        known = question.happening in definition.happening and question.rival in state.rivals
        yield "question", known and question.fighter in fighters and question.holding in holdings
    yield "annals", all(number in fighters for annal in state.annals for number in annal.fighters)


def _is_job(job: Job, definition: Definition, state: State) -> bool:
    if job.kind not in definition.job or job.rival not in (None, *state.rivals):
        return False
    chief = job.chief and job.rival is not None
    manned = (chief or any(job.force.values())) and chief >= definition.job[job.kind].chief
    return manned and 0 <= job.holding < len(state.holdings) and _is_force(job.force, definition)


def _is_force(force: dict[str, int], definition: Definition) -> bool:
    return force.keys() <= definition.troop.keys() and all(0 <= count < 1_000 for count in force.values())


def _is_below(record: str) -> bool:
    """A save that is passed on must not lead to another folder, or another machine."""
    path = PureWindowsPath(record)
    plain = not (path.drive or path.root or ".." in path.parts or "\0" in record)
    return plain and (not record or PurePosixPath(record).suffix == ".battle")
