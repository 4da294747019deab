"""An order's odds. They come from the turn's own rules, run on a copy of the battle and stopped short of the dice."""

from dataclasses import replace

from game.core.forecast import Forecast
from game.core.orders import Order
from game.core.view import Overlay, Preview
from game.rules.skirmish import grids
from game.rules.skirmish.aiming import aim_squad, endangers_friends, found_in_cell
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
from game.rules.skirmish.shooting import expect
from game.rules.skirmish.terms import aim_terms, weapon_name, word
from game.rules.skirmish.turn import clear_scratch
from game.table.compass import REAR, direction, toward
from game.table.compiling import rows
from game.table.marching import begin_movement
from game.table.pieces import ATTACK, HOLD, NO_FACING, NOBODY, SHOOT, WITHDRAW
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
    table, facing = battle.table, battle.table.commands[number].facing
    for ours in battle.figures(number):
        base = table.bases[ours]
        if base.contacts:
            theirs = int(table.contacts[base.first_contact])
            if parting:
                return tuple(_forecast(battle, blow, "as they withdraw") for blow in _blows(battle, theirs, ours, True))
            return _exchange(battle, ours, theirs, "")
        if facing != NO_FACING:
            base.fx, base.fy = direction(facing)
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
        marks += _marks(battle, number, shots[0], label, risky)
    elif command.verb in (HOLD, SHOOT) and command.option != NO_FIRE and not forecasts:
        if any(field.kits[field.fighters[index].kit].archer for index in battle.figures(number)):
            forecasts.append(Forecast("No shot this turn", notes=(_why_not(battle, number),), side=int(squad.side)))
    return tuple(forecasts), marks


def _arrows(battle: Battle, shots: list[Shot]) -> tuple[Forecast, str, bool]:
    """The first arrow's odds with the toll of them all; the volley's label; and whether friends are at risk."""
    table, field, book, first = battle.table, battle.kit, book_of(battle.scenario), shots[0]
    sample = shots[:: len(shots) // _SAMPLE + 1]
    enemies, friends = (_toll(battle, sample, friendly) * len(shots) / len(sample) for friendly in (False, True))
    risky = any(
        endangers_friends(table.grid, table.bases, field.scatter, shot) if shot.area else _pressed(battle, shot)
        for shot in sample
    )
    fire = "area" if first.area else "aimed"
    count = f"{len(shots)} arrow{'s' * (len(shots) != 1)}"
    label = f'{fire} fire · {first.inches:.0f}" · {count} · {"friends at risk" if risky else "no friends at risk"}'
    title = f"{battle.squad_name(int(table.bases[first.archer].squad))}: each arrow, {fire}"
    hits, victim = chance_to_hit(first), int(first.target)
    if first.area:
        cells = [(slide, cell) for slide in field.scatter for cell in range(1, 7)]
        found = [found_in_cell(table.grid, table.bases, first, *cell) for cell in cells]
        foes = [
            index for index in found if index != NOBODY and table.bases[index].side != table.bases[first.archer].side
        ]
        hits, victim = hits * len(foes) / len(cells), max(foes, key=foes.count, default=NOBODY)
    elif _pressed(battle, first):
        hits /= 2
    toll = f"{count}: about {enemies:.2f} enemy and {friends:.2f} friendly losses."
    if victim == NOBODY:
        return Forecast(title, aim_terms(book, first), notes=("No enemy stands under the grid.", toll)), label, risky
    first.arc = arc_of(table.bases[victim], table.bases[first.archer])
    forecast = forecast_arrow(book, first, hits, field.fighters[victim], field.parts, title)
    if field.kits[field.fighters[victim].kit].dragon:
        toll = f"{count}: about {friends:.2f} friendly losses." if risky else f"{count}."
    return replace(forecast, notes=(toll, *forecast.notes)), label, risky


def _toll(battle: Battle, shots: list[Shot], friendly: bool) -> float:
    """Arrows at one figure can kill it only once."""
    spared: dict[int, float] = {}
    for nth, shot in enumerate(shots):
        mark = -1 - nth if shot.area else int(shot.target)
        spared[mark] = spared.get(mark, 1.0) * (1 - expect(battle.table, battle.kit, shot)[friendly])
    return sum(1 - chance for chance in spared.values())


def _pressed(battle: Battle, shot: Shot) -> bool:
    return bool(battle.table.bases[shot.target].contacts > 0)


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
