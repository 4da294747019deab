"""An order's odds. They come from the turn's own rules, run on a copy of the battle and stopped short of the dice."""

from collections import Counter
from dataclasses import replace

from game.core.forecast import Forecast
from game.core.orders import Order
from game.core.view import Overlay, Preview
from game.rules.skirmish import grids
from game.rules.skirmish.aiming import aim_squad
from game.rules.skirmish.cards import ranges
from game.rules.skirmish.chances import chance_to_hit
from game.rules.skirmish.dragons import can_strike
from game.rules.skirmish.equipping import Battle, book_of
from game.rules.skirmish.fatigue import allowance, allowed, effort
from game.rules.skirmish.field import GAITS, NO_FIRE
from game.rules.skirmish.forecasts import forecast_arrow, forecast_blow
from game.rules.skirmish.horses import helpless
from game.rules.skirmish.meeting import arc_of, level_at
from game.rules.skirmish.moving import choose_gait
from game.rules.skirmish.records import Activity, Blow, Gait, Mark, Shot, Stroke
from game.rules.skirmish.shooting import found_by, peril, ways_of
from game.rules.skirmish.terms import aim_terms, weapon_name, word
from game.rules.skirmish.turn import clear_scratch
from game.table.compass import REAR, toward
from game.table.compiling import rows
from game.table.marching import begin_movement
from game.table.pieces import ATTACK, HOLD, NOBODY, SHOOT, WITHDRAW
from game.table.ruler import Route
from game.table.squads.previews import target_of
from game.table.stock import nearest_of

# A larger volley is judged from a sample of this many arrows.
_SAMPLE = 24


def preview(battle: Battle, order: Order, route: Route | None, preview: Preview) -> Preview:
    """`battle` is a copy in which the order stands, so its figures may be moved about."""
    assert order.squad is not None
    table, field, number = battle.table, battle.kit, order.squad
    clear_scratch(table, field)
    begin_movement(table)
    gait = field.plans[number].gait = choose_gait(table, battle.roads, field, number)
    forecasts, marks = _volley(battle, number)
    verb = table.commands[number].verb
    text = preview.text + (_cost(battle, number, gait, route) if route else "")
    if verb == ATTACK and route:
        forecasts = (*_attack(battle, number, gait, route), *forecasts)
    elif verb in (HOLD, WITHDRAW):
        forecasts = (*forecasts, *_where_it_stands(battle, number, verb == WITHDRAW))
    return Preview(text, (*preview.overlays, *marks), forecasts)


def _cost(battle: Battle, number: int, wish: int, route: Route) -> str:
    law, fighter = battle.kit.laws[0], battle.kit.fighters[battle.figures(number)[0]]
    kit = battle.kit.kits[fighter.kit]
    gait = allowed(law, fighter, kit, wish)
    if gait == Gait.STAND:
        return ", but it cannot move now"
    turns = max(1, -int(-route.cost // allowance(fighter, kit, gait)))
    text = f" · {GAITS[gait]}" + (f", about {turns} turns" if turns > 1 else "")
    tires = law.tracks_fatigue and not kit.dragon
    return text + (f" · fatigue {effort(law, kit, gait, Activity.REST):+} a turn" if tires else "")


def _attack(battle: Battle, number: int, wish: int, route: Route) -> tuple[Forecast, ...]:
    """Both ways, with our figure where the route meets theirs, and theirs standing still."""
    table, field, theirs = battle.table, battle.kit, target_of(battle, number)
    foe = table.bases[theirs]
    ours = int(nearest_of(table.bases, table.roll, table.squads[number], foe.x, foe.y, 0))
    base, fighter = table.bases[ours], field.fighters[ours]
    if base.contacts:
        touched = table.contacts[base.first_contact : base.first_contact + base.contacts].tolist()
        return _exchange(battle, ours, theirs if theirs in touched else touched[0], "")
    law, kit = field.laws[0], field.kits[fighter.kit]
    base.x, base.y = route.short_of_end(float(base.radius + foe.radius))
    base.fx, base.fy = base.dx, base.dy = toward(base.x, base.y, foe.x, foe.y)[:2]
    base.spent = max(route.cost, 0.01)
    fighter.gait = allowed(law, fighter, kit, wish if route.cost + base.run_up >= law.melee_run_up else Gait.WALK)
    fighter.speed = allowance(fighter, kit, fighter.gait)
    return _exchange(battle, ours, theirs, "" if foe.contacts else "If they stand still to meet it.")


def _where_it_stands(battle: Battle, number: int, parting: bool) -> tuple[Forecast, ...]:
    """The blows of a squad that is in contact, and holds or withdraws."""
    table = battle.table
    for ours in battle.figures(number):
        base = table.bases[ours]
        if base.contacts:
            theirs = int(table.contacts[base.first_contact])
            if parting:
                return tuple(_forecast(battle, blow, "as they withdraw") for blow in _blows(battle, theirs, ours, True))
            return _exchange(battle, ours, theirs, "")
    return ()


def _exchange(battle: Battle, ours: int, theirs: int, note: str) -> tuple[Forecast, ...]:
    field = battle.kit
    for index in (ours, theirs):
        if index == theirs or battle.table.bases[index].engaged:
            field.fighters[index].speed, field.fighters[index].gait = 0.0, Gait.STAND
    # A dragon chooses first, since its bite lays its head open (S30).
    pairs = [(theirs, ours), (ours, theirs)][:: 1 if field.kits[field.fighters[theirs].kit].dragon else -1]
    blows = sorted((blow for pair in pairs for blow in _blows(battle, *pair, False)), key=lambda blow: -blow.range)
    both = {int(blow.attacker) for blow in blows} == {ours, theirs}
    forecasts = []
    for blow in sorted(blows, key=lambda blow: blow.attacker != ours):
        when = "" if not both else "at once" if blows[0].range == blows[-1].range else "first"
        when = "if still standing" if when == "first" and blow.range < blows[0].range else when
        forecast = _forecast(battle, blow, when)
        if blow.attacker == ours:
            closing = (f'Closing at {blow.closing:g}".',) if blow.closing else ()
            unanswered = () if both else ("They strike no blow in return.",)
            forecast = replace(forecast, notes=(*forecast.notes, *closing, *filter(None, [note]), *unanswered))
        forecasts.append(forecast)
    return tuple(forecasts)


def _blows(battle: Battle, index: int, victim: int, parting: bool) -> list[Blow]:
    """One figure's blows at another that it touches."""
    table, field = battle.table, battle.kit
    fighter, side = field.fighters[index], arc_of(table.bases[index], table.bases[victim])
    if fighter.unaware or helpless(fighter):
        return []
    strokes = [Stroke.WEAPON] * (side != REAR)
    if field.kits[fighter.kit].dragon:
        strokes = [stroke for stroke in (Stroke.BITE, Stroke.CLAW, Stroke.TAIL) if can_strike(fighter, stroke, side)]
    if Stroke.BITE in strokes:
        field.fighters[victim].bitten_by, field.fighters[victim].bitten_turn = index, battle.turn
    blows = rows(Blow, len(strokes))
    for row, stroke in enumerate(strokes):
        level_at(table, field, blows[row], index, victim, stroke, parting)
    return [blows[row] for row in range(len(strokes))]


def _forecast(battle: Battle, blow: Blow, when: str) -> Forecast:
    book, base = book_of(battle.scenario), battle.table.bases[blow.attacker]
    victim = battle.kit.fighters[blow.victim]
    rolled = book.kits[victim.kit].dragon and book.law.rolls_locations
    at = "" if blow.mark == Mark.FIGURE or rolled else f" at the {word(blow.mark, Mark)}"
    title = f"{battle.squad_name(int(base.squad))}: {weapon_name(book, blow)}{at}" + f", {when}" * bool(when)
    forecast = forecast_blow(book, blow, victim, battle.kit.parts, title)
    dazed = ("This figure is stunned, and will lose the blow.",) * bool(battle.kit.fighters[blow.attacker].stunned)
    return replace(forecast, side=int(base.side), notes=(*forecast.notes, *dazed))


def _volley(battle: Battle, number: int) -> tuple[tuple[Forecast, ...], list[Overlay]]:
    table, field, command = battle.table, battle.kit, battle.table.commands[number]
    aim_squad(table, field, number)
    ledger, squad = field.ledgers[0], table.squads[number]
    forecasts = [_forecast(battle, field.blows[0], f"{ledger.blows} cast")] if ledger.blows else []
    bands = ranges(battle, number) if command.verb == SHOOT else []
    centre = ((float(squad.x), float(squad.y)),)
    marks = [Overlay("ring", centre, "faint", f'{name} {inches:g}"', inches, squad=number) for name, inches in bands]
    if ledger.shots:
        shots = [field.shots[row] for row in range(ledger.shots)]
        forecast, label, risky = _arrows(battle, shots)
        forecasts.append(replace(forecast, side=int(squad.side)))
        marks += _marks(battle, number, shots[len(shots) // 2], label, risky)
    elif command.verb in (HOLD, SHOOT) and command.option != NO_FIRE and not forecasts:
        if any(field.kits[field.fighters[index].kit].archer for index in battle.figures(number)):
            forecasts.append(Forecast("No shot this turn", notes=(_why_not(battle, number),), side=int(squad.side)))
    return tuple(forecasts), marks


def _arrows(battle: Battle, shots: list[Shot]) -> tuple[Forecast, str, bool]:
    """A typical arrow's odds with the toll of them all; the volley's label; and whether friends are at risk."""
    table, field, book, typical = battle.table, battle.kit, book_of(battle.scenario), shots[len(shots) // 2]
    archer, sample = table.bases[typical.archer], shots[:: len(shots) // _SAMPLE + 1]
    tolls = _tolls(battle, sample)
    ours = {index for index in tolls if table.bases[index].side == archer.side}
    enemies, friends = (
        sum(tolls[i] for i in group) * len(shots) / len(sample) for group in (tolls.keys() - ours, ours)
    )
    fire, count = "area" if typical.area else "aimed", f"{len(shots)} arrow{'s' * (len(shots) != 1)}"
    label = f'{fire} fire · {int(typical.inches)}" · {count} · {"friends at risk" if ours else "no friends at risk"}'
    title = f"{battle.squad_name(int(archer.squad))}: each arrow, {fire}"
    toll = f"{count}: about {enemies:.2f} enemy and {friends:.2f} friendly losses."
    alike = (
        [shot for shot in sample if (shot.area, shot.number) == (typical.area, typical.number)] if typical.area else []
    )
    foes: dict[int, float] = {}
    # Each archer's grid covers different figures, so area fire is averaged over the volley.
    for shot in alike or [typical]:
        for index, chance in _hits(battle, shot).items():
            if table.bases[index].side != archer.side:
                foes[index] = foes.get(index, 0.0) + chance / max(len(alike), 1)
    if not foes:
        notes = ("No enemy stands under the grid.", toll)
        return Forecast(title, aim_terms(book, typical), notes=notes), label, bool(ours)
    victim = max(foes, key=foes.__getitem__)
    typical.arc = arc_of(table.bases[victim], archer)
    forecast = forecast_arrow(book, typical, sum(foes.values()), field.fighters[victim], field.parts, title)
    return replace(forecast, notes=(toll, *forecast.notes)), label, bool(ours)


def _hits(battle: Battle, shot: Shot) -> dict[int, float]:
    """The chance that an arrow hits each figure that it could."""
    ways, flies = ways_of(battle.table, shot), chance_to_hit(shot)
    found = Counter(int(found_by(battle.table, battle.kit, shot, way)) for way in range(ways))
    return {index: flies * count / ways for index, count in found.items() if index != NOBODY}


def _tolls(battle: Battle, shots: list[Shot]) -> dict[int, float]:
    """The chance that each figure under a volley falls to one arrow or another; for a dragon, the share of it lost."""
    spared: dict[int, float] = {}
    for shot in shots:
        for index, chance in _hits(battle, shot).items():
            spared[index] = spared.get(index, 1.0) * (1 - chance * peril(battle.table, battle.kit, shot, index))
    return {index: 1 - chance for index, chance in spared.items()}


def _marks(battle: Battle, number: int, shot: Shot, label: str, risky: bool) -> list[Overlay]:
    archer, squad, scatter = battle.table.bases[shot.archer], battle.table.squads[number], battle.kit.scatter
    aim = float(shot.x), float(shot.y)
    middle = ((float(squad.x) + aim[0]) / 2, (float(squad.y) + aim[1]) / 2)
    marks = [Overlay("label", (middle,), "warning" if risky else "plain", label, squad=number)]
    if battle.table.commands[number].verb != SHOOT:
        marks.append(Overlay("flight", ((float(squad.x), float(squad.y)), aim), "faint", squad=number))
    if shot.area:
        span = grids.outline(archer, shot, float(scatter.max()), 1, 3 + float(scatter.max() - scatter.min()), 2)
        marks += [Overlay("area", span, "warning" if risky else "faint"), *grids.grid(archer, shot)]
    return marks


def _why_not(battle: Battle, number: int) -> str:
    figures, field = battle.figures(number), battle.kit
    archers = [field.fighters[index] for index in figures if not battle.table.bases[index].contacts]
    if not archers:
        return "Archers in contact cannot shoot."
    if all(archer.loosed == field.laws[0].quiver for archer in archers):
        return "They have no arrows left."
    if all(archer.reload or archer.loosed == field.laws[0].quiver for archer in archers):
        return "They are reloading."
    if battle.table.commands[number].verb == SHOOT:
        return "The target is out of range, or out of sight for aimed fire, or they are stunned."
    return "No enemy can be shot at without risk to friends, or none is in range."
