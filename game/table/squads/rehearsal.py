"""A squad's move, tried out by the turn's own rules, so that a preview says what the order will do (T19)."""

import math
from collections.abc import Sequence
from typing import Any

from game.table.compiler.compiling import columns
from game.table.measuring import Route
from game.table.pieces import ATTACK, FEAR, FIGHTING, IMMOBILE, NOBODY, UNHINDERED
from game.table.squads.events import why_hindered
from game.table.squads.position import Position, Rehearsal

_TRIALS = 4


def rehearse(battle: Position[Any], number: int, route: Route | None) -> Rehearsal:
    after, command, figures = battle.rehearsed(), battle.table.commands[number], battle.figures(number)
    squad, bases = after.table.squads[number], columns(after.table.bases)
    inches = float(bases["spent"][figures].max())
    touched = _touched(after, figures)
    met = int(command.squad) if command.squad in touched else min(touched, default=NOBODY)
    thwarted, outcome = False, ""
    if route is None:
        return Rehearsal(after, route, inches, met, thwarted, outcome)
    if met != NOBODY and met == command.squad:
        if battle.table.squads[number].foe == NOBODY:
            # Coins settle who steps first, and to which hand, and so who gets by (T10).
            sure = all(met in _touched(battle.copy(trial).rehearsed(), figures) for trial in range(1, _TRIALS))
            outcome = ", in contact this turn" if sure else ", and may just get to it this turn"
    elif met != NOBODY:
        thwarted, outcome = True, f', but stopped by {after.squad_name(met)} after {inches:.0f}"'
    elif squad.hindrance != UNHINDERED:
        thwarted, outcome = True, f", but {why_hindered(squad.hindrance)}"
        outcome += f' after {inches:.0f}"' * int(
            squad.hindrance != IMMOBILE and (inches > 0 or squad.hindrance != FEAR)
        )
    elif command.verb == ATTACK or not (squad.arrived or (bases["status"][figures] != FIGHTING).all()):
        outcome = f", about {max(2, math.ceil(route.cost / squad.pace))} turns" if squad.pace else ""
    return Rehearsal(after, route, inches, met, thwarted, outcome)


def _touched(after: Position[Any], figures: Sequence[int]) -> set[int]:
    """The enemy squads that those figures are in contact with."""
    bases = columns(after.table.bases)
    return {
        int(bases["squad"][enemy])
        for first, count in bases[["first_contact", "contacts"]][figures].tolist()
        for enemy in after.table.contacts[first : first + count]
    }
