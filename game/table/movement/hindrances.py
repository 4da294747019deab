"""After the move: which squads did not go where they were told, and why (T19)."""

from game.table.compass import length
from game.table.compiler.compiling import rule
from game.table.pieces import (
    ATTACK,
    BEHIND_FRIENDS,
    CLOSE,
    IMMOBILE,
    MOVE,
    NO_WAY,
    NOBODY,
    SCATTER,
    STAND,
    UNHINDERED,
    Squad,
    Table,
)
from game.table.routes.network import Router
from game.table.routes.search import can_reach

_HEADWAY, _SHARE_OF_PACE = 1.5, 0.3  # a squad has stalled if it gains less than both


@rule
def is_held(table: Table, number: int) -> bool:
    """Whether a squad that is in contact has been told to go somewhere else, which only a withdrawal does (T9)."""
    squad, command = table.squads[number], table.commands[number]
    if squad.foe == NOBODY or (command.verb != MOVE and command.verb != ATTACK):
        return False
    if command.verb == MOVE or command.waypoints > 0:
        return True
    for place in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[place]]
        for entry in range(base.first_contact, base.first_contact + base.contacts):
            if table.bases[table.contacts[entry]].squad == command.squad:
                return False
    return True


@rule
def note_hindrance(table: Table, router: Router, number: int) -> None:
    """Say why a squad has stalled, if it has, and have it look for a way on next turn."""
    squad = table.squads[number]
    if squad.rounds:
        table.commands[number].waypoints = 0
    squad.balked = False
    if squad.motion == STAND or squad.motion == SCATTER or squad.foe != NOBODY or squad.hindrance != UNHINDERED:
        return
    stalled = not (squad.arrived and squad.motion != CLOSE) and _has_stalled(table, squad)
    squad.balked = stalled or squad.rounds
    if squad.pace == 0.0:
        squad.hindrance = IMMOBILE
    elif stalled and not _has_way(table, router, number):
        squad.hindrance, squad.balked = NO_WAY, False
    else:
        squad.hindrance = BEHIND_FRIENDS if stalled or squad.waits else UNHINDERED


@rule
def _has_stalled(table: Table, squad: Squad) -> bool:
    """Figures that jostle spend their allowance and get nowhere, so it goes by where the squad has got to."""
    dx = dy = 0.0
    least = min(_HEADWAY, _SHARE_OF_PACE * squad.pace)
    for place in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[place]]
        # One who walks on unhindered may be going round a hairpin.
        if base.spent > 2.0 * least and base.sidesteps == 0 and squad.in_file:
            return False
        dx, dy = dx + base.x - base.start_x, dy + base.y - base.start_y
    return length(dx, dy) <= least * squad.count


@rule
def _has_way(table: Table, router: Router, number: int) -> bool:
    squad = table.squads[number]
    if squad.motion != CLOSE or squad.quarry == NOBODY:
        return True
    quarry = table.bases[squad.quarry]
    return can_reach(table.land, router, squad.banner_x, squad.banner_y, quarry.x, quarry.y, squad.radius)
