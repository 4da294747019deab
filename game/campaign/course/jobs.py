"""The jobs on offer in a turn, and who would usually go on one."""

import random
from collections.abc import Iterator
from dataclasses import replace

from game.campaign.course.rivals import detachment, nearest
from game.campaign.definition.schema import Aim, JobKind
from game.campaign.state import WARBAND, Fighter, Job
from game.campaign.world import World
from game.core.words.text import counted

_OFFERS = 3
_MOST_FOES = 45  # who fit one end of a table
_STRETCHED = 0.5  # of the followers that a rival began with
_FEW = 4  # followers, whom a rival keeps at home


def offers(world: World) -> list[Job]:
    """A defence against each rival on the march, a way forward, something for profit, and always an easy one.

    After them come the attacks on the other rivals, which are always open.
    """
    state, dice = world.state, world.dice("jobs")
    jobs = [_job(world, "defend", key, r.target, dice) for key, r in state.unbeaten.items() if r.target is not None]
    attacks = sorted(_attacks(world, dice), key=lambda job: strength(world, job) * dice.uniform(0.8, 1.25))
    others = list(_forays(world, dice))
    dice.shuffle(others)
    # A beaten enemy is there to be chased now or never.
    others.sort(key=lambda job: not world.definition.job[job.kind].after_victory)
    jobs += attacks[:1]
    jobs += [*others[: max(0, _OFFERS - 1 - len(jobs))], _easy(world, dice)]
    return jobs + [replace(job, standing=True) for job in attacks[1:]]


def strength(world: World, job: Job) -> float:
    """The enemy's points. A beast counts for the share of its life that it has left."""
    points = world.force_points(job.force)
    if job.chief and job.rival:
        chief, wounds = world.troop(world.definition.rival[job.rival].chief), world.state.rivals[job.rival].injuries
        points += chief.points * (1 - sum(wounds.values()) / (chief.most_wounds + 1))
    return points


def usual_party(world: World, kind: JobKind) -> list[Fighter]:
    """As many of the fit as may go: the leader, and then the best of the unhurt."""
    leader = world.state.leader
    ranked = sorted(world.state.fit, key=lambda f: (f.id != leader, f.wounds, -world.points([f]), f.id))
    return sorted(ranked[: kind.most], key=lambda fighter: fighter.id)


def stakes(world: World, job: Job) -> str:
    """What winning does beside the pay, and what comes of staying away."""
    kind, place = world.definition.job[job.kind], world.state.holdings[job.holding].name
    if job.rival is None:
        return "They belong to no rival."
    rival = world.state.rivals[job.rival]
    flight = round(kind.scatters * (rival.figures - 1))
    rent = world.definition.country[world.state.holdings[job.holding].country].rent
    return {
        "easy": f"Their losses last, but it will not hold {rival.chief} back.",
        "weaken": f"Puts off {rival.chief}'s march by {counted(kind.delays, 'turn')}"
        + f", and about {flight} more desert" * bool(flight)
        + ".",
        "take": f"Wins {place} and its rent of {rent}"
        + ", and turns back the march" * (rival.target is not None)
        + ".",
        "defend": f"{place} falls this turn unless {rival.chief} is beaten.",
        "seat": f"Ends the {rival.name} for good.",
    }[kind.aim]


def enemy_of(world: World, job: Job) -> str:
    """Who is to be fought, in words."""
    chief = [world.state.rivals[job.rival].chief] if job.chief and job.rival else []
    return ", ".join([*chief, *(troop_count(world, troop, count) for troop, count in job.force.items())])


def troop_count(world: World, troop: str, count: int) -> str:
    return f"{count}{' of the' * (count == 1)} {world.definition.troop[troop].name}"


def forfeits(world: World, job: Job | None) -> list[str]:
    """The holdings that fall this turn even if that job is won. None is a rest."""
    state, answered = world.state, job and world.definition.job[job.kind].aim in ("defend", "take", "seat")
    marching = (rival for key, rival in state.unbeaten.items() if not (job and answered and key == job.rival))
    return [state.holdings[rival.target].name for rival in marching if rival.target is not None]


def ends_the_war(world: World, job: Job | None) -> bool:
    """Whether the last holding falls even if that job is won."""
    gains = job is not None and world.definition.job[job.kind].aim in ("take", "seat")
    return not gains and len(forfeits(world, job)) >= len(world.state.held_by(WARBAND))


def _attacks(world: World, dice: random.Random) -> Iterator[Job]:
    """A rival's seat lies open once it has no other holding, or too few to garrison them."""
    for key, rival in world.state.unbeaten.items():
        outer = [number for number in world.state.held_by(key) if number != rival.seat]
        if outer and sum(rival.roster.values()) > _STRETCHED * sum(world.definition.rival[key].roster.values()):
            yield _job(world, "take", key, nearest(world, outer, world.state.held_by(WARBAND)), dice)
        else:
            yield _job(world, "seat", key, rival.seat, dice)


def _forays(world: World, dice: random.Random) -> Iterator[Job]:
    state = world.state
    for key, rival in state.unbeaten.items():
        chase = bool(rival.met and rival.met.won and rival.met.turn == state.turn - 1)
        chase = chase and world.definition.job[state.battles[-1].job.kind].aim != "easy"
        sites = [
            (name, number)
            for name, kind in world.definition.job.items()
            for number in state.held_by(WARBAND if kind.ground == "warband" else key)
            if kind.aim == "weaken"
            and kind.suits(state.holdings[number].country, world.definition.is_beast(key), chase)
        ]
        if sites and rival.target is None and sum(rival.roster.values()) > 2 * _FEW:
            name = _fresh(world, [name for name, _ in sites], dice)
            yield _drawn(world, name, key, dice.choice([number for own, number in sites if own == name]), dice)


def _easy(world: World, dice: random.Random) -> Job:
    able = [key for key, rival in world.state.unbeaten.items() if sum(rival.roster.values()) > _FEW]
    # A band that is down to a handful is a match only for strays.
    key = dice.choice(able) if able and len(world.state.fit) > _FEW else None
    return _job(world, "easy", key, dice.choice(world.state.held_by(WARBAND)), dice)


def _job(world: World, aim: Aim, key: str | None, holding: int, dice: random.Random) -> Job:
    country, beast = world.state.holdings[holding].country, bool(key and world.definition.is_beast(key))
    names = [name for name, kind in world.definition.job.items() if kind.aim == aim and kind.suits(country, beast)]
    return _drawn(world, _fresh(world, names, dice), key, holding, dice)


def _fresh(world: World, kinds: list[str], dice: random.Random) -> str:
    """One of the kinds that have been fought least."""
    fought = [battle.job.kind for battle in world.state.battles]
    return min(dict.fromkeys(kinds), key=lambda kind: fought.count(kind) + 2 * dice.random())


def _drawn(world: World, name: str, key: str | None, holding: int, dice: random.Random) -> Job:
    definition, kind = world.definition, world.definition.job[name]
    roster = world.state.rivals[key].roster if key else {definition.strays.troop: _MOST_FOES}
    points = world.force_points(roster)
    if key and kind.share < 1:
        # A rival that has been thinned sends a greater share of what it has left.
        points = kind.share * max(points, (points + world.force_points(definition.rival[key].roster)) / 2)
    if kind.match:
        points = min(points, dice.uniform(*kind.match) * world.points(usual_party(world, kind)))
    force = detachment(world, roster, points, _MOST_FOES, dice)
    title, briefing = (_unworn(world, texts, key, holding) for texts in (kind.titles, kind.briefings))
    job = Job(name, title, briefing, holding, key, force, bool(key) and (kind.chief or not force), 0)
    job.pay = kind.pay.base + round(kind.pay.rate * strength(world, job))
    return job


def _unworn(world: World, texts: list[str], key: str | None, holding: int) -> str:
    """They come round by turns, so none is offered twice running; and one that has been fought is passed over."""
    first = (world.state.turn + random.Random(f"{world.seed} {texts[0]}").randrange(len(texts))) % len(texts)
    worded = [world.worded(text, holding, key) for text in (*texts[first:], *texts[:first])]
    told = {text for battle in world.state.battles for text in (battle.job.title, battle.job.briefing)}
    return next((text for text in worded if text not in told), worded[0])


def memory(world: World, job: Job) -> str:
    """What the rival remembers of the band."""
    rival = world.state.rivals.get(job.rival or "")
    if not (job.rival and rival and rival.met):
        return ""
    kind, dice = world.definition.rival[job.rival], world.dice("memory", job.rival)
    words = world.worded(dice.choice(kind.taunts if rival.met.won else kind.boasts), rival.met.holding, job.rival)
    if rival.nemesis is not None and not (hated := world.state.fighters[rival.nemesis]).end:
        words += f" They know {hated.name} by sight."
    return words
