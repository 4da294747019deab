"""The band itself: who joins and leaves it, who leads it, and how its fighters rise and are grouped."""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

from game.campaign.state import Fighter
from game.campaign.world import World
from game.core.words.phrasebook import listed

PAY_GROUP = 5
"""Wages and fodder are given for so many."""


class Company(NamedTuple):
    """Fighters who are alike, and so make one squad."""

    name: str
    fighters: list[Fighter]


def enlist(world: World, troop: str) -> Fighter:
    state, names, keys = world.state, world.definition.names, world.definition.troop[troop].keys()
    dice, taken = world.dice("name", len(state.fighters)), {fighter.name.split()[0] for fighter in state.fighters}
    first = dice.choice([name for name in names.first if name not in taken] or names.first)
    experience = world.definition.skill[str(keys["skill"])].battles
    state.fighters.append(
        Fighter(len(state.fighters), f"{first} {dice.choice(names.last)}", keys, state.turn, experience)
    )
    return state.fighters[-1]


def discharge(world: World, fighter: Fighter, end: Literal["retired", "dead"], epitaph: str) -> None:
    fighter.end, fighter.epitaph, fighter.wounds, fighter.laid_up = end, epitaph, 0, 0


def choose_leader(world: World) -> None:
    """If the leader is gone, the most seasoned takes the banner."""
    state = world.state
    if (gone := state.fighters[state.leader]).end and state.band:
        heir = max(state.band, key=lambda fighter: (fighter.experience, fighter.kills))
        state.leader = heir.id
        world.tell("story", f"{heir.name} takes up the banner of {gone.name}, and now leads the {state.name}.", heir)


def season(world: World, fighters: Iterable[Fighter], battles: int) -> None:
    """Add to their experience, and promote those who have earned it."""
    risen: dict[str, list[Fighter]] = {}
    for fighter in fighters:
        fighter.experience += battles
        if (next_step := next_skill(world, fighter)) and next_step[1] <= 0:
            ladder = world.definition.skill.items()
            fighter.keys["skill"] = [name for name, skill in ladder if skill.battles <= fighter.experience][-1]
            risen.setdefault(fighter.skill, []).append(fighter)
    for skill, own in risen.items():
        world.tell("rank", f"{listed([each.name for each in own])} {'are' if own[1:] else 'is'} now {skill}.", *own)


def next_skill(world: World, fighter: Fighter) -> tuple[str, int] | None:
    """The next step of the ladder, and the battles that he still needs for it."""
    ladder = list(world.definition.skill)
    above = ladder[ladder.index(fighter.skill) + 1 :]
    return (above[0], world.definition.skill[above[0]].battles - fighter.experience) if above else None


def wages(world: World, fighters: Iterable[Fighter]) -> int:
    skills, fodder = world.definition.skill, world.definition.camp.fodder
    return math.ceil(sum(skills[f.skill].wage + fodder * (f.keys["horse"] != "none") for f in fighters) / PAY_GROUP)


def companies(world: World, fighters: Iterable[Fighter]) -> list[Company]:
    """The leader's comes first, with him at its head. No two have the same name."""
    alike: dict[frozenset[object], list[Fighter]] = {}
    for fighter in sorted(fighters, key=lambda fighter: (fighter.id != world.state.leader, fighter.id)):
        alike.setdefault(frozenset(fighter.keys.items()), []).append(fighter)
    kinds = [_kind(world, own[0]) for own in alike.values()]
    found: dict[str, Company] = {}
    for kind, own in zip(kinds, alike.values(), strict=True):
        senior = own[0].name.split()[0]
        name = own[0].name if len(own) == 1 else kind if kinds.count(kind) == 1 else f"{senior}'s {kind}"
        name += f" ({len(found) + 1})" * (name in found)
        found[name] = Company(name, own)
    return list(found.values())


def _kind(world: World, fighter: Fighter) -> str:
    names = world.definition.squad_names
    return next((names[str(fighter.keys[s])] for s in ("horse", "bow", "weapon") if fighter.keys[s] in names), "Foot")
