"""An order's odds, as forecasts."""

from dataclasses import replace

import numpy as np

from game.core.forecast import Chance, Forecast
from game.core.orders import Order
from game.core.view import Preview
from game.rules.barsoom.combat import has_charged, kill_chance, weigh_blow, weigh_shot
from game.rules.barsoom.events import Battle, terms
from game.rules.barsoom.state import Attack
from game.rules.barsoom.targets import choose_foe
from game.rules.barsoom.turn import choose_foes, take_aim
from game.table.compiler.compiling import columns, rows
from game.table.contacts import gap
from game.table.measuring import Route
from game.table.morale.leaders import is_screened
from game.table.morale.shocks import clear_nerves
from game.table.movement.sweep import ENEMY_GAP
from game.table.pieces import NOBODY
from game.table.squads import morale
from game.table.squads.position import Rehearsal
from game.table.squads.previews import target_of


def preview(battle: Battle, order: Order, move: Rehearsal | None, preview: Preview) -> Preview:
    assert order.squad is not None
    tolls: dict[int, float] = {}
    clear_nerves(battle.table)
    forecasts = _volley(battle, order.squad, tolls) if order.verb in ("hold", "shoot") else ()
    if move and len(battle.table.nerves):
        tolls |= _melee_tolls(move.after, order.squad)
    tests = tuple(morale.forecasts(move.after if move else battle, order.squad, tolls))
    if move is None:
        return replace(preview, forecasts=(*forecasts, *tests))
    if move.met != NOBODY and order.verb != "withdraw":
        forecasts += _melee(move.after, *_first_pair(move.after, order.squad, move.met))
    elif order.verb == "attack" and move.route and not move.thwarted:
        forecasts += _melee(battle, *_brought_together(battle, order.squad, move.route))
    return replace(preview, text=preview.text + move.outcome, forecasts=(*forecasts, *tests))


def _melee_tolls(battle: Battle, number: int) -> dict[int, float]:
    """The chance that each figure falls, of a squad and of those that it strikes."""
    trial, blow = battle.copy(), rows(Attack, 1)[0]
    table, field, tolls = trial.table, trial.field, dict[int, float]()
    choose_foes(table, field)
    squads, targets = columns(table.bases)["squad"], columns(field.warriors)["target"]
    met = {number, *squads[targets[(squads == number) & (targets != NOBODY)]].tolist()}
    for index in np.flatnonzero((targets != NOBODY) & np.isin(squads[targets], list(met))).tolist():
        base, target = table.bases[index], int(targets[index])
        foe, surprise = table.bases[target], field.warriors[target].unaware
        weigh_blow(table.land, field, blow, base, foe, has_charged(field, base, foe), surprise)
        tolls[target] = 1 - (1 - tolls.get(target, 0.0)) * (1 - kill_chance(field.troops[base.origin], blow))
    return tolls


def _forecast(battle: Battle, title: str, index: int, attack: Attack, *notes: str) -> Forecast:
    base = battle.table.bases[index]
    chance = kill_chance(battle.field.troops[base.origin], attack)
    return Forecast(title, terms(attack), (Chance("miss", 1 - chance), Chance("dead", chance)), notes, int(base.side))


def _first_pair(battle: Battle, number: int, enemy: int) -> tuple[int, int]:
    """A figure of a squad, and one of the enemy squad that it touches: the one that it would strike, if any."""
    table = battle.table
    pairs = [
        (index, other)
        for index in battle.figures(number)
        for other in table.contacts[table.bases[index].first_contact :][: table.bases[index].contacts].tolist()
        if table.bases[other].squad == enemy
    ]
    return next((pair for pair in pairs if choose_foe(table, battle.field, pair[0]) == pair[1]), pairs[0])


def _brought_together(battle: Battle, number: int, route: Route) -> tuple[int, int]:
    """Stand a squad's nearest figure where its route meets the enemy. `battle` is a copy, so it may be moved."""
    theirs = target_of(battle, number)
    foe = battle.table.bases[theirs]
    ours = min(battle.figures(number), key=lambda index: gap(battle.table.bases[index], foe))
    base = battle.table.bases[ours]
    base.start_x, base.start_y, base.engaged = base.x, base.y, False
    base.x, base.y = route.short_of_end(float(base.radius + foe.radius) + ENEMY_GAP)
    return ours, theirs


def _melee(battle: Battle, ours: int, theirs: int) -> tuple[Forecast, ...]:
    """Both ways, between two figures in contact."""
    table, field = battle.table, battle.field
    base, foe = table.bases[ours], table.bases[theirs]
    blows = rows(Attack, 2)
    weigh_blow(table.land, field, blows[0], base, foe, has_charged(field, base, foe), field.warriors[theirs].unaware)
    weigh_blow(table.land, field, blows[1], foe, base, False, False)
    note = "They are unaware, and strike no blow." if field.warriors[theirs].unaware else "Both roll at once."
    forecasts = [_forecast(battle, f"{battle.squad_name(int(base.squad))} strike", ours, blows[0], note)]
    if not field.warriors[theirs].unaware:
        title = f"{battle.squad_name(int(foe.squad))} strike back"
        forecasts.append(_forecast(battle, title, theirs, blows[1], "If they stand. They may charge too."))
    return tuple(forecasts)


def _volley(battle: Battle, number: int, tolls: dict[int, float]) -> tuple[Forecast, ...]:
    """It also fills in the chance that each mark falls."""
    table, field, figures = battle.table, battle.field, battle.figures(number)
    if not any(field.troops[table.bases[index].origin].rank for index in figures):
        return ()
    shots = rows(Attack, len(figures))
    unharmed: dict[int, float] = {}
    shooters = []
    for nth, index in enumerate(figures):
        take_aim(table, field, index)
        if (mark := int(field.warriors[index].target)) != NOBODY:
            base = table.bases[index]
            weigh_shot(table.land, field, shots[nth], base, table.bases[mark])
            unharmed[mark] = unharmed.get(mark, 1.0) * (1 - kill_chance(field.troops[base.origin], shots[nth]))
            shooters.append(nth)
    tolls |= {mark: 1 - chance for mark, chance in unharmed.items()}
    if not shooters:
        why = "No enemy is in range, in sight, out of contact and fair game under the code of arms."
        piece = table.commands[number].piece
        if piece != NOBODY and is_screened(table, piece, table.bases[figures[0]]):
            why = "A leader cannot be picked out from behind his men."
        return (Forecast("No shot this turn", notes=(why,), side=int(table.squads[number].side)),)
    note = f"{len(shooters)} shooting: {sum(1 - chance for chance in unharmed.values()):.1f} enemy expected to fall."
    return (_forecast(battle, f"{battle.squad_name(number)} shoot", figures[shooters[0]], shots[shooters[0]], note),)
