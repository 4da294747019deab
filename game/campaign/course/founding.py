"""Drawing a new campaign: its land, its rivals and its warband."""

import math
import random
from typing import NamedTuple

from game.campaign.course.turns import open_turn
from game.campaign.course.warband import enlist
from game.campaign.definition.schema import Definition
from game.campaign.state import WARBAND, Holding, Rival, State
from game.campaign.world import Rules, World
from game.core.geometry import Point, distance
from game.core.heraldry import COLOURS, alike, rgb
from game.play.players import DEFAULT_COMPUTER

_STRAY = 0.2  # of a cell of the grid, by which a holding may lie off its middle


class Charter(NamedTuple):
    """What the player chooses. A name that is left empty is drawn."""

    name: str = ""
    leader: str = ""
    colour: str = "blue"
    emblem: str = "lion"
    foe: str = DEFAULT_COMPUTER


def found(definition: Definition, rules: Rules, seed: int, charter: Charter) -> World:
    band = definition.warband
    world = World(definition, rules, seed, State("", charter.colour, charter.emblem, band.silver, charter.foe))
    state = world.state
    state.name = charter.name or world.dice("band").choice(band.names)
    seats = _draw_land(world)
    for key, seat in seats.items():
        state.rivals[key] = _rival(world, key, seat)
    for troop in (band.leader, *(troop for troop, count in band.start.items() for _ in range(count))):
        enlist(world, troop)
    state.fighters[0].name = charter.leader or state.fighters[0].name
    world.tell("story", world.worded(world.dice("opening").choice(definition.openings), state.home))
    open_turn(world)
    return world


def _draw_land(world: World) -> dict[str, int]:
    """Lay out the holdings and share them round. Returns each rival's seat."""
    definition, dice = world.definition, world.dice("land")
    shares = {WARBAND: definition.warband.holdings} | {key: rival.holdings for key, rival in definition.rival.items()}
    sites = _sites(sum(shares.values()), dice)
    # The seats lie as far apart as they can, and each land grows from its seat.
    seats = {WARBAND: max(range(len(sites)), key=lambda n: distance(sites[n], (0.5, 0.5)) + dice.uniform(0, 0.2))}
    for key in dice.sample(list(definition.rival), len(definition.rival)):
        seats[key] = max(range(len(sites)), key=lambda n: min(distance(sites[n], sites[s]) for s in seats.values()))
    owners = {seat: key for key, seat in seats.items()}
    for nth in range(1, max(shares.values())):
        for key in (key for key, share in shares.items() if nth < share):
            free = (n for n in range(len(sites)) if n not in owners)
            owners[min(free, key=lambda n: distance(sites[n], sites[seats[key]]))] = key
    lairs = {seats[key]: rival.country for key, rival in definition.rival.items()}
    # The countries that no seat has come first, so that every kind of ground is met.
    deck = sorted(dice.sample(list(definition.country), len(definition.country)), key=list(lairs.values()).count)
    plain = [n for n in sorted(owners, key=lambda n: (owners[n] != WARBAND, dice.random())) if n not in lairs]
    countries = lairs | {n: deck[nth % len(deck)] for nth, n in enumerate(plain)}
    for n, (x, y) in enumerate(sites):
        names, taken = definition.country[countries[n]].names, [each.name for each in world.state.holdings]
        name = dice.choice([name for name in names if name not in taken] or [f"{names[0]} {n + 1}"])
        world.state.holdings.append(Holding(name, countries[n], dice.randrange(1_000_000), x, y, owners[n]))
    world.state.home = seats.pop(WARBAND)
    return {key: seats[key] for key in definition.rival}


def _sites(count: int, dice: random.Random) -> list[Point]:
    across = math.ceil(math.sqrt(count))
    down = math.ceil(count / across)
    cells = sorted(dice.sample([(row, column) for row in range(down) for column in range(across)], count))

    def within(cell: int, cells: int) -> float:
        return round((cell + 0.5 + dice.uniform(-_STRAY, _STRAY)) / cells, 3)

    return [(within(column, across), within(row, down)) for row, column in cells]


def _rival(world: World, key: str, seat: int) -> Rival:
    kind, dice, own = world.definition.rival[key], world.dice("rival", key), rgb(world.state.colour) or (0, 0, 0)
    name, chief, temper = dice.choice(kind.names), dice.choice(kind.chiefs), dice.choice(kind.tempers)
    waits, emblem = kind.grace + dice.randint(*kind.patience), dice.choice(kind.emblems)
    colours = (*dice.sample(kind.colours, len(kind.colours)), *reversed(COLOURS))
    taken = [own, *(rgb(rival.colour) or own for rival in world.state.rivals.values())]
    colour = min(colours, key=lambda colour: [alike(rgb(colour) or own, other) for other in taken])
    return Rival(name, chief, colour, emblem, temper, seat, dict(kind.roster), kind.reserves, waits)
