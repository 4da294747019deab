"""A scenario's armies as the table's records."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.core.geometry import Point, centre
from game.core.ruleset import Profile
from game.core.scenario import Scenario
from game.core.terrain import Terrain
from game.table import pieces
from game.table.compass import direction
from game.table.compiler.compiling import columns, rows
from game.table.compiler.plain import run_plainly
from game.table.contacts import refresh_all
from game.table.deployment.ground import Company, Stand
from game.table.deployment.setting_out import set_out
from game.table.dice import new_dice
from game.table.duties import Aim, Duty
from game.table.fog.setting import no_memory
from game.table.morale.state import Discipline, Nerve
from game.table.neighbours.strips import new_grid
from game.table.objectives.areas import spots_for
from game.table.pieces import DUE, FIGHTING, MOST_WAYPOINTS, NO_FACING, NOBODY, SPARE, Table
from game.table.plans.briefs import Brief
from game.table.referee import goal_zones, terms_of_victory
from game.table.surveying import edges_of, survey

# Round bases cannot average more than six neighbours; the rest is for the slack in "contact".
_CONTACTS_EACH = 8


def companies_of(scenario: Scenario, profiles: Sequence[Profile]) -> list[Company]:
    return [
        Company(side, s.name, s.count, profile.radius, s.at, s.facing, s.ranks, arrives=s.last_due)
        for (side, s), profile in zip(scenario.squads(), profiles, strict=True)
    ]


def lay_out(scenario: Scenario, profiles: Sequence[Profile], spares: int, placed: bool) -> Table:
    """The table at turn 0. Raises BadInput if the armies cannot be set out.

    If they are not to be `placed`, each lies in a heap at its own corner, for a saved state to put right.
    """
    companies, table = companies_of(scenario, profiles), _empty_table(scenario, scenario.figures + spares)
    bases, first, origins = columns(table.bases), 0, [squad for _, squad in scenario.squads()]
    bases["status"], bases["radius"], bases["fy"] = SPARE, 0.5, -1.0
    stands = set_out(scenario, companies) if placed else [_heap(scenario.terrain, each) for each in companies]
    for number, (company, stand) in enumerate(zip(companies, stands, strict=True)):
        squad, own = table.squads[number], bases[first : first + company.bases]
        squad.side, squad.origin, squad.ordinal = company.side, number, 1
        squad.arrives, squad.arrives_by = origins[number].arrives, origins[number].arrives_by
        squad.ranks, (squad.banner_x, squad.banner_y) = stand.ranks, stand.at
        squad.fx, squad.fy = direction(stand.facing)
        own["leader"][0] = origins[number].led
        own["x"], own["y"] = np.array(round_a_leader(stand.places, stand.facing, own["leader"])).T
        own["fx"], own["fy"], own["radius"] = squad.fx, squad.fy, company.radius
        own["side"], own["squad"], own["origin"] = company.side, number, number
        own["status"], own["points"], own["heads"] = (
            DUE if company.arrives > 1 else FIGHTING,
            profiles[number].points,
            1,
        )
        first += company.bases
    table.victory.clock[0].squads = len(companies)
    run_plainly(refresh_all, table)
    for number, side in enumerate(scenario.sides):
        army = table.victory.armies[number]
        army.start_points, army.ready = army.points, all(squad.at for squad in side.squads)
    return table


def _heap(terrain: Terrain, company: Company) -> Stand:
    corner = float(company.side * terrain.width), float(company.side * terrain.height)
    return Stand(corner, 0.0, 1, (corner,) * company.bases)


def round_a_leader(places: Sequence[Point], facing: float, leaders: NDArray[np.bool_]) -> list[Point]:
    """A squad's places, with its leader's changed for the one just behind its middle."""
    order = list(places)
    if leaders[0]:
        (x, y), (fx, fy) = centre(order), direction(facing % 360)
        nth = min(range(len(order)), key=lambda n: round(math.dist(order[n], (x - fx * 0.8, y - fy * 0.8)), 6))
        order[0], order[nth] = order[nth], order[0]
    return order


def _empty_table(scenario: Scenario, bases: int) -> Table:
    terrain, zones = scenario.terrain, goal_zones(scenario)
    burns = any(goal.kind == "burn" for _, goal in scenario.objectives())
    smoke = edges_of([terrain.zones[zone] for zone in zones if zone and burns], alight=False)
    # Every figure may be detached, beside the squads that are left empty by joining.
    squads = scenario.figures + sum(len(side.squads) for side in scenario.sides)
    commands = rows(pieces.Command, squads)
    columns(commands)["squad"] = columns(commands)["piece"] = NOBODY
    columns(commands)["facing"] = NO_FACING
    return Table(
        land=survey(terrain)._replace(smoke=smoke),
        grid=new_grid(terrain.width, terrain.height, bases),
        bases=rows(pieces.Base, bases),
        squads=rows(pieces.Squad, squads),
        commands=commands,
        waypoints=np.zeros((squads, MOST_WAYPOINTS, 2)),
        dice=new_dice(0),
        victory=terms_of_victory(scenario, bases),
        memory=no_memory(),
        discipline=rows(Discipline, 1),
        nerves=rows(Nerve, 0),
        briefs=rows(Brief, 0),
        roll=np.zeros(bases, np.int64),
        line=np.zeros(squads, np.int64),
        contacts=np.zeros(_CONTACTS_EACH * bases, np.int64),
        keys=np.zeros(max(bases, squads)),
        aims=rows(Aim, 1),
        duties=rows(Duty, squads),
        queue=np.zeros(squads, np.int64),
        area_spots=spots_for(terrain, zones),
        tracks=np.zeros((0, 0, 4)),
    )
