"""A barsoom turn's rolls as events, and an order's odds as forecasts."""

from collections.abc import Sequence
from dataclasses import replace

from game.core.events import Cue, Event
from game.core.forecast import Chance, Forecast, Term
from game.core.orders import Order
from game.core.view import Preview
from game.rules.barsoom.combat import has_charged, kill_chance, weigh_blow, weigh_shot
from game.rules.barsoom.kit import ALARM, BLOW, SHOT, Attack, Kit
from game.rules.barsoom.targets import choose_foe
from game.rules.barsoom.turn import take_aim
from game.table.compiling import rows
from game.table.pieces import NOBODY
from game.table.ruler import Route
from game.table.squads.battle import SquadBattle
from game.table.squads.previews import target_of
from game.table.squads.rehearsal import Rehearsal
from game.table.stock import gap
from game.table.sweep import ENEMY_GAP

Battle = SquadBattle[Kit]

_LABELS = {
    "charge": "charging",
    "surprise": "surprise",
    "terrain": "advantage of terrain",
    "excess": "the most that counts",
    "cover": "cover",
}


def terms(attack: Attack) -> tuple[Term, ...]:
    """They sum with the die to 0 or more for a kill."""
    modifiers = (Term(label, int(getattr(attack, name))) for name, label in _LABELS.items())
    return (*(term for term in modifiers if term.value), Term(f"kills on {attack.needed}", -int(attack.needed)))


def events(before: Battle, after: Battle, moves: Sequence[Event]) -> list[Event]:
    told: dict[int, list[Event]] = {SHOT: [], BLOW: [], ALARM: []}
    slain: set[int] = set()
    unharmed: dict[tuple[int, int], float] = {}
    for nth in range(after.kit.logged[0]):
        attack = after.kit.log[nth]
        kind, actor, target = int(attack.kind), int(attack.actor), int(attack.target)
        base = before.table.bases[actor]
        if kind == ALARM:
            text = f"{before.squad_name(int(base.squad))} is alerted."
            event = Event("alarm", text, "Upkeep", int(base.side), actor, result="alert", rule="B5", headline=True)
            told[kind].append(replace(event, cue=Cue("note")))
            continue
        # Several attacks on one figure can kill it only once, so each expects what the earlier ones leave.
        chance, left = kill_chance(after.kit.troops[base.origin], attack), unharmed.get((kind, target), 1.0)
        unharmed[kind, target] = left * (1 - chance)
        fells = bool(attack.kills) and target not in slain
        slain |= {target} if fells else set()
        told[kind].append(replace(_attack(before, attack, fells), losses=float(fells), expected=left * chance))
    return [*told[SHOT], *moves, *told[BLOW], *told[ALARM]]


def _attack(before: Battle, attack: Attack, fells: bool) -> Event:
    actor, target = int(attack.actor), int(attack.target)
    base, foe = before.table.bases[actor], before.table.bases[target]
    dice = (int(attack.first), int(attack.second)) if attack.second else (int(attack.first),)
    shot = attack.kind == SHOT
    text = f"{before.figure_name(actor)} {'shoots at' if shot else 'strikes at'} {before.figure_name(target)}"
    text += f"{', throws again' * (len(dice) > 1)} and {'kills' if attack.kills else 'misses'}."
    flight = ((float(base.x), float(base.y)), (float(foe.x), float(foe.y))) if shot else ()
    cue = Cue("shot" if shot else "strike", flight=flight, falls=(target,) * fells)
    kind, phase, ruling = ("shot", "Shooting", "B7") if shot else ("blow", "Melee", "B2")
    result = "dead" if attack.kills else "miss"
    return Event(kind, text, phase, int(base.side), actor, target, dice, 6, terms(attack), result, ruling, cue=cue)


def preview(battle: Battle, order: Order, move: Rehearsal | None, preview: Preview) -> Preview:
    assert order.squad is not None
    forecasts = _volley(battle, order.squad) if order.verb in ("hold", "shoot") else ()
    if move is None:
        return replace(preview, forecasts=forecasts)
    if move.met != NOBODY and order.verb != "withdraw":
        forecasts += _melee(move.after, *_first_pair(move.after, order.squad, move.met))
    elif order.verb == "attack" and move.route and not move.thwarted:
        forecasts += _melee(battle, *_brought_together(battle, order.squad, move.route))
    return replace(preview, text=preview.text + move.outcome, forecasts=forecasts)


def _forecast(battle: Battle, title: str, index: int, attack: Attack, *notes: str) -> Forecast:
    base = battle.table.bases[index]
    chance = kill_chance(battle.kit.troops[base.origin], attack)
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
    return next((pair for pair in pairs if choose_foe(table, battle.kit, pair[0]) == pair[1]), pairs[0])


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
    table, kit = battle.table, battle.kit
    base, foe = table.bases[ours], table.bases[theirs]
    blows = rows(Attack, 2)
    weigh_blow(table.land, kit, blows[0], base, foe, has_charged(kit, base, foe), kit.warriors[theirs].unaware)
    weigh_blow(table.land, kit, blows[1], foe, base, False, False)
    note = "They are unaware, and strike no blow." if kit.warriors[theirs].unaware else "Both roll at once."
    forecasts = [_forecast(battle, f"{battle.squad_name(int(base.squad))} strike", ours, blows[0], note)]
    if not kit.warriors[theirs].unaware:
        title = f"{battle.squad_name(int(foe.squad))} strike back"
        forecasts.append(_forecast(battle, title, theirs, blows[1], "If they stand. They may charge too."))
    return tuple(forecasts)


def _volley(battle: Battle, number: int) -> tuple[Forecast, ...]:
    table, kit, figures = battle.table, battle.kit, battle.figures(number)
    if not any(kit.troops[table.bases[index].origin].rank for index in figures):
        return ()
    shots = rows(Attack, len(figures))
    unharmed: dict[int, float] = {}
    shooters = []
    for nth, index in enumerate(figures):
        take_aim(table, kit, index)
        if (mark := int(kit.warriors[index].target)) != NOBODY:
            base = table.bases[index]
            weigh_shot(table.land, kit, shots[nth], base, table.bases[mark])
            unharmed[mark] = unharmed.get(mark, 1.0) * (1 - kill_chance(kit.troops[base.origin], shots[nth]))
            shooters.append(nth)
    if not shooters:
        why = "No enemy is in range, in sight, out of contact and fair game under the code of arms."
        return (Forecast("No shot this turn", notes=(why,), side=int(table.squads[number].side)),)
    note = f"{len(shooters)} shooting: {sum(1 - chance for chance in unharmed.values()):.1f} enemy expected to fall."
    return (_forecast(battle, f"{battle.squad_name(number)} shoot", figures[shooters[0]], shots[shooters[0]], note),)
