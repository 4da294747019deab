"""Setting the armies out: at the places that a scenario gives, or drawn up in their zones (T18)."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from game.core.faults import BadInput, Fault, Refusal
from game.core.geometry import Point, centre
from game.core.scenario import Scenario
from game.core.terrain import Ground
from game.table.deployment.drawing_up import Marshal
from game.table.deployment.ground import Company, Crowd, Stand, known_centre, zone_of
from game.table.deployment.parting import partings
from game.table.deployment.placing import as_given, place
from game.table.land import clear_run
from game.table.surveying import plain_survey

_ELBOW_ROOM = 12.0


def set_out(scenario: Scenario, companies: Sequence[Company]) -> tuple[Stand, ...]:
    """Where each company stands. Raises BadInput, naming every one that cannot be set out."""
    try:
        return _set_out(scenario, tuple(companies), False)
    except BadInput as refusal:
        # On a very full table, the room that T18 gives one company may be what another lacks.
        with suppress(BadInput):
            return _set_out(scenario, tuple(companies), True)
        raise refusal


@lru_cache(maxsize=4)
def _set_out(scenario: Scenario, companies: tuple[Company, ...], cram: bool) -> tuple[Stand, ...]:
    centres = [known_centre(scenario, side) or centre(zone_of(scenario, side)) for side in range(2)]

    def facing(company: Company, at: Point) -> float:
        if company.facing is not None:
            return company.facing % 360
        return _facing_the_enemy(scenario, company.side, at, centres[1 - company.side])

    given = {n: as_given(each, each.at, facing(each, each.at)) for n, each in enumerate(companies) if each.at}
    parted, crowds = partings(companies, given), {1: Crowd()}
    marshals = [
        Marshal(scenario, side, _facing_the_enemy(scenario, side, centres[side], centres[1 - side]), crowds[1])
        for side in range(2)
    ]
    stands: dict[int, Stand] = {}
    faults = []
    for number in sorted(range(len(companies)), key=lambda number: number not in given):
        company = companies[number]
        try:
            if number in given:
                crowd = crowds.setdefault(company.turn, Crowd())
                stands[number] = place(scenario.terrain, company, given[number], parted.get(number), crowd, cram)
            else:
                stands[number] = marshals[company.side].draw_up(company, facing(company, centres[company.side]), cram)
        except Refusal as refusal:
            faults.append(Fault(str(refusal), f"side {scenario.sides[company.side].name}, squad {company.name}"))
    if faults:
        raise BadInput(*faults)
    return tuple(stands[number] for number in range(len(companies)))


def _facing_the_enemy(scenario: Scenario, side: int, at: Point, enemy: Point) -> float:
    dx, dy = enemy[0] - at[0], enemy[1] - at[1]
    if dx == dy == 0:
        # Sides on one spot face each other, the way in which both have room to stand back.
        across, down = (min(_room(scenario, at, x, y), _room(scenario, at, -x, -y)) for x, y in ((1, 0), (0, 1)))
        return ((90.0, 270.0) if across >= down else (180.0, 0.0))[side]
    if abs(dx) >= abs(dy):
        return 90.0 if dx >= 0 else 270.0
    return 180.0 if dy > 0 else 0.0


def _room(scenario: Scenario, at: Point, ux: int, uy: int) -> float:
    """Inches from a point to the table's edge, or to ground that stops whoever stands there."""
    terrain = scenario.terrain
    land = plain_survey(terrain, terrain.ground_at(at) == Ground.WATER)
    edges = {(1, 0): terrain.width - at[0], (-1, 0): at[0], (0, 1): terrain.height - at[1], (0, -1): at[1]}
    return round(clear_run(land, *at, ux, uy, max(min(edges[ux, uy], _ELBOW_ROOM), 0.0), 0), 1)
