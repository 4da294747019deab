"""A job and those who go on it, as an ordinary scenario."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from game.campaign.course.aftermath import CHIEF, FOLLOWER, TROOP_STRIDE, WARD
from game.campaign.course.jobs import memory
from game.campaign.course.market import serving
from game.campaign.course.warband import companies
from game.campaign.definition.schema import Goal, JobKind, Party
from game.campaign.state import Job
from game.campaign.world import World
from game.core.checking.read_only import read_only
from game.core.faults import Refusal
from game.core.keys import Value, plain
from game.core.scenario import MISSIONS, Figure, Objective, Scenario, Side, Squad
from game.core.terrain import Terrain

_LARGEST_SQUAD = 12


def scenario_of(world: World, job: Job, party: Sequence[int], ground: Terrain, map_: str) -> Scenario:
    """The warband is the first side. Raises Refusal if that party cannot go."""
    state, kind = world.state, world.definition.job[job.kind]
    band, wards = _band(world, kind, party), list(_wards(world, kind))
    chief, followers = list(_chief(world, job)), list(_followers(world, job))
    own = _bidden(_distinct(band, wards), kind.warband) + wards
    theirs = _bidden(chief + _distinct(followers, chief), kind.rival)
    rival = state.rivals.get(job.rival or "")
    enemy = Side(rival.name, (), "", (), rival.colour, rival.emblem, rival.temper) if rival else None
    sides = Side(state.name, (), "", (), state.colour, state.emblem), enemy or Side(world.definition.strays.name, ())
    first = _side(sides[0], own, kind.warband, "west", wards, chief)
    second = _side(sides[1], theirs, kind.rival, "east", [], wards)
    zones = {
        name: ((x, y), (x + across, y), (x + across, y + down), (x, y + down))
        for name, (x, y, across, down) in world.definition.zones.items()
    }
    return Scenario(
        title=job.title,
        ruleset=world.rules.ruleset.name,
        terrain=replace(ground, zones={**ground.zones, **zones}),
        sides=(first, replace(second, name=f"The other {second.name}") if second.name == first.name else second),
        tables=world.rules.tables,
        rulings=read_only(world.rules.rulings | ({"fog": True} if kind.fog else {})),
        turn_limit=kind.turn_limit,
        limit_winner={"warband": 0, "rival": 1}.get(kind.limit_winner or ""),
        visibility=kind.visibility and float(kind.visibility),
        briefing="\n\n".join(filter(None, (job.briefing, memory(world, job), task_of(world, job)))),
        map=map_,
    )


def task_of(world: World, job: Job) -> str:
    return world.worded(world.definition.job[job.kind].task, job.holding, job.rival)


def _band(world: World, kind: JobKind, party: Sequence[int]) -> list[Squad]:
    fighters = serving(world, party)
    if not fighters:
        raise Refusal("Somebody must go.")
    if len(fighters) > kind.most:
        raise Refusal(f"No more than {kind.most} can go on this job.")
    if abed := next((fighter for fighter in fighters if fighter.laid_up), None):
        raise Refusal(f"{abed.name} is laid up.")
    squads: list[Squad] = []
    for name, own in companies(world, fighters):
        keys = own[0].keys | {"leader": own[0].id == world.state.leader, "fatigue": kind.warband.fatigue}
        squads += _squads(world, name, keys, [Figure(each.name, each.id, each.wounds) for each in own])
    return squads


def _wards(world: World, kind: JobKind) -> Iterator[Squad]:
    for name, count in kind.wards.items():
        troop, figures = world.definition.troop[name], tuple(Figure(id=WARD + nth) for nth in range(count))
        yield Squad(troop.name, count, read_only(world.troop(name).keys), figures=figures)


def _chief(world: World, job: Job) -> Iterator[Squad]:
    if job.chief and job.rival:
        rival, troop = world.state.rivals[job.rival], world.definition.rival[job.rival].chief
        keys = world.definition.troop[troop].keys() | {"leader": not world.definition.is_beast(job.rival)}
        body = world.troop(troop).body
        injuries = {at: min(points, body[at]) for at, points in rival.injuries.items() if at in body}
        yield from _squads(world, rival.chief, keys, [Figure(rival.chief, CHIEF, sum(injuries.values()), injuries)])


def _followers(world: World, job: Job) -> Iterator[Squad]:
    fatigue = world.definition.job[job.kind].rival.fatigue
    for number, (name, count) in enumerate(job.force.items()):
        troop, first = world.definition.troop[name], FOLLOWER + number * TROOP_STRIDE
        keys = troop.keys() | {"fatigue": fatigue * (troop.dragon == "none")}
        yield from _squads(world, troop.name, keys, [Figure(id=first + nth) for nth in range(count)])


def _squads(world: World, name: str, keys: Mapping[str, Value], figures: Sequence[Figure]) -> Iterator[Squad]:
    """One, or as many of even size as keep each handy."""
    parts = math.ceil(len(figures) / _LARGEST_SQUAD)
    for part in range(parts):
        own = tuple(figures[part * len(figures) // parts : (part + 1) * len(figures) // parts])
        mustered = world.rules.profile({**keys, "leader": False} if part else keys).keys
        yield Squad(name + f" {'ABCDE'[part]}" * (parts > 1), len(own), read_only(mustered), figures=own)


def _distinct(squads: list[Squad], named: list[Squad]) -> list[Squad]:
    """With names unlike each other's, and unlike those that an objective may name."""
    taken, renamed = {plain(squad.name) for squad in named}, []
    for squad in squads:
        names = itertools.chain([squad.name], (f"{squad.name} ({number})" for number in itertools.count(2)))
        renamed.append(replace(squad, name=next(name for name in names if plain(name) not in taken)))
        taken.add(plain(renamed[-1].name))
    return renamed


def _bidden(squads: list[Squad], party: Party) -> list[Squad]:
    """With their plan. The last come late, as nearly to their share as whole squads allow; the first never does."""
    late = party.late * sum(squad.count for squad in squads)
    bidden = []
    for squad in reversed(squads):
        if squad is not squads[0] and squad.count / 2 <= late:
            late -= squad.count
            first, last = party.arrives
            bidden.append(replace(squad, arrives=first, arrives_by=last * (last > first)))
        else:
            bidden.append(replace(squad, plan=party.plan, post=party.post or "", until=party.until or 0))
    return bidden[::-1]


def _side(side: Side, squads: list[Squad], party: Party, end: str, wards: list[Squad], quarry: list[Squad]) -> Side:
    goals = tuple(_objective(goal, sum(squad.count for squad in squads), wards, quarry) for goal in party.objective)
    return replace(side, squads=tuple(squads), zone=party.zone or end, objectives=goals)


def _objective(goal: Goal, figures: int, wards: list[Squad], quarry: list[Squad]) -> Objective:
    kind = next(kind for kind in MISSIONS if getattr(goal, kind))
    if kind in ("slay", "defeat"):
        return Objective(kind, quarry[0].name)
    runners = wards if kind == "escape" else []
    able = runners[0].count if runners else figures
    count = min(max(goal.count, math.ceil(goal.share * able)), able)
    return Objective(kind, runners[0].name if runners else "", getattr(goal, kind), count, goal.turns, goal.to or "")
