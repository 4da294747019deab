"""An order's odds. They come from the turn's own rules, run on a copy of the battle and stopped short of the dice."""

from collections import Counter
from dataclasses import replace
from itertools import groupby

import numpy as np

from game.core.forecast import Forecast
from game.core.geometry import distance
from game.core.orders import Order
from game.core.view import Overlay, Preview
from game.rules.skirmish.archery.aiming import aim_squad
from game.rules.skirmish.archery.landing import found_by, peril, ways_of
from game.rules.skirmish.display.forecasts import forecast_arrow, forecast_blow
from game.rules.skirmish.display.grids import Grids
from game.rules.skirmish.display.terms import aim_terms, weapon_name, word
from game.rules.skirmish.display.views import ranges
from game.rules.skirmish.equipping import Battle, book_of
from game.rules.skirmish.field import GAITS, NO_FIRE
from game.rules.skirmish.harm.chances import chance_to_hit, promise
from game.rules.skirmish.melee.meeting import arc_of
from game.rules.skirmish.melee.modifiers import modifier
from game.rules.skirmish.melee.pairing import pair
from game.rules.skirmish.movement.fatigue import allowed, effort, speed_after
from game.rules.skirmish.movement.gaits import choose_gait
from game.rules.skirmish.state import Activity, Blow, Gait, Mark, Shot, Stroke
from game.rules.skirmish.turn import clear_scratch
from game.table.compass import toward
from game.table.compiler.compiling import columns
from game.table.contacts import nearest_of
from game.table.land import easy_run
from game.table.measuring import Route
from game.table.missions.errands import is_laden
from game.table.morale.leaders import is_screened
from game.table.movement.phase import begin_movement
from game.table.pieces import ATTACK, HOLD, NOBODY, SHOOT, WITHDRAW
from game.table.squads import morale
from game.table.squads.position import Rehearsal
from game.table.squads.previews import target_of

# A larger volley is judged from a sample of this many arrows.
_SAMPLE = 24


def preview(battle: Battle, order: Order, move: Rehearsal | None, preview: Preview) -> Preview:
    """`battle` is a copy in which the order stands, so its figures may be moved about."""
    assert order.squad is not None
    table, field, number = battle.table, battle.field, order.squad
    clear_scratch(table, field)
    begin_movement(table)
    gait = field.plans[number].gait = choose_gait(table, battle.router, field, number)
    forecasts, marks = _volley(battle, number)
    text, verb = preview.text, table.commands[number].verb
    tests = _tests(battle, number, move) if len(table.nerves) else ()
    if move is None:
        return Preview(text, (*preview.overlays, *marks), (*forecasts, *tests))
    blows: tuple[Forecast, ...] = ()
    if verb == WITHDRAW:
        parting = [blow for blow in _listed(move.after) if table.bases[blow.victim].squad == number]
        blows = tuple(
            _forecast(move.after, b, "as they withdraw") for b in parting if b.attacker == parting[0].attacker
        )
    elif move.met != NOBODY:
        standing = table.squads[number].foe == table.squads[move.met].foe == NOBODY
        blows = _exchange(move.after, number, move.met, "If they stand still to meet it." * int(standing))
    elif verb == ATTACK and move.route and not move.thwarted:
        enemy = _bring_together(battle, number, gait, move.route)
        blows = _exchange(battle, number, enemy, "Not this turn, and only if they stand still to meet it.")
    text += _cost(battle, number, gait, move.outcome) if move.route else ""
    attacks = (*blows, *forecasts) if verb == ATTACK else (*forecasts, *blows)
    return Preview(text, (*preview.overlays, *marks), (*attacks, *tests))


def _tests(battle: Battle, number: int, move: Rehearsal | None) -> tuple[Forecast, ...]:
    """The morale tests that a squad's arrows and its melee may cause this turn, its own among them."""
    shots = [battle.field.shots[row] for row in range(battle.field.ledgers[0].shots)]
    tolls = _tolls(battle, shots[:: len(shots) // (4 * _SAMPLE) + 1])
    after = move.after if move else battle
    squads, blows = columns(after.table.bases)["squad"], _listed(after) if move else []
    met = {number, *(squads[blow.victim] for blow in blows if squads[blow.attacker] == number)}
    # Those who fall to a longer weapon never strike (S3).
    for _, together in groupby(sorted(blows, key=lambda blow: -blow.range), key=lambda blow: blow.range):
        fallen = dict(tolls)
        for blow in (blow for blow in together if squads[blow.victim] in met):
            victim = after.field.fighters[blow.victim]
            kit, part = after.field.kits[victim.kit], after.field.parts[victim.body + blow.mark]
            kills = promise(after.field.laws[0], blow, victim, kit, part)[0] * (1 - fallen.get(blow.attacker, 0.0))
            tolls[int(blow.victim)] = 1 - (1 - tolls.get(blow.victim, 0.0)) * (1 - kills)
    return tuple(morale.forecasts(after, number, tolls))


def _cost(battle: Battle, number: int, wish: int, outcome: str) -> str:
    law, fighter = battle.field.laws[0], battle.field.fighters[battle.figures(number)[0]]
    kit = battle.field.kits[fighter.kit]
    gait = allowed(law, fighter, kit, wish)
    if gait == Gait.STAND:
        return outcome
    tires = law.tracks_fatigue and not kit.dragon
    return f" · {GAITS[gait]}{outcome}" + (
        f" · fatigue {effort(law, kit, gait, Activity.REST):+} a turn" if tires else ""
    )


def _bring_together(battle: Battle, number: int, wish: int, route: Route) -> int:
    """Stand a squad's nearest figure where its route meets the enemy, and list their blows. Gives the enemy squad."""
    table, field, theirs = battle.table, battle.field, target_of(battle, number)
    foe = table.bases[theirs]
    ours = int(nearest_of(table.bases, table.roll, table.squads[number], foe.x, foe.y, 0))
    base, fighter, law = table.bases[ours], field.fighters[ours], field.laws[0]
    kit, short = field.kits[fighter.kit], float(base.radius + foe.radius)
    base.x, base.y = route.short_of_end(short)
    base.fx, base.fy = base.dx, base.dy = toward(base.x, base.y, foe.x, foe.y)[:2]
    last_leg = distance(*route.points[-2:]) - short if len(route.points) > 1 else 0.0
    run_up = easy_run(table.land, base.x, base.y, -base.dx, -base.dy, max(last_leg, 0.0))
    base.spent, fighter.speed = route.cost, speed_after(law, fighter, kit, allowed(law, fighter, kit, wish), run_up)
    field.fighters[theirs].speed, field.bouts[ours].spent, field.ledgers[0].blows = 0.0, False, 0
    # A dragon chooses first, since its bite lays its head open (S30).
    pairs = sorted(((ours, theirs), (theirs, ours)), key=lambda two: not field.kits[field.fighters[two[0]].kit].dragon)
    for entry, (index, other) in enumerate(pairs):
        table.bases[index].first_contact, table.bases[index].contacts, table.contacts[entry] = entry, 1, other
        pair(table, field, index, False)
    return int(foe.squad)


def _listed(battle: Battle) -> list[Blow]:
    """The blows that have been chosen, but for cast spears."""
    blows = (battle.field.blows[row] for row in range(battle.field.ledgers[0].blows))
    return [blow for blow in blows if blow.stroke != Stroke.CAST]


def _exchange(battle: Battle, number: int, enemy: int, note: str) -> tuple[Forecast, ...]:
    """The blows of a typical figure of a squad at an enemy squad, and of one of those in return."""
    squads, listed = columns(battle.table.bases)["squad"], _listed(battle)
    ours = [blow for blow in listed if (squads[blow.attacker], squads[blow.victim]) == (number, enemy)]
    theirs = [blow for blow in listed if (squads[blow.attacker], squads[blow.victim]) == (enemy, number)]
    if ours:
        usual = Counter((blow.stroke, modifier(blow)) for blow in ours).most_common(1)[0][0]
        typical = next(blow for blow in ours if (blow.stroke, modifier(blow)) == usual)
        ours = [blow for blow in ours if blow.attacker == typical.attacker]
        theirs.sort(key=lambda blow: (blow.victim != typical.attacker, blow.attacker != typical.victim))
    theirs = [blow for blow in theirs if blow.attacker == theirs[0].attacker]
    ranges, forecasts = [blow.range for blow in (*ours, *theirs)], []
    for blow in (*ours, *theirs):
        when = (
            "at once" if min(ranges) == max(ranges) else "first" if blow.range == max(ranges) else "if still standing"
        )
        forecast = _forecast(battle, blow, when if ours and theirs else "")
        if squads[blow.attacker] == number:
            closing = (f'Closing at {blow.closing:.3g}".',) if blow.closing else ()
            unanswered = () if theirs else ("They strike no blow in return.",)
            forecast = replace(forecast, notes=(*forecast.notes, *closing, *filter(None, [note]), *unanswered))
        forecasts.append(forecast)
    return tuple(forecasts)


def _forecast(battle: Battle, blow: Blow, when: str) -> Forecast:
    book, base = book_of(battle.scenario), battle.table.bases[blow.attacker]
    victim = battle.field.fighters[blow.victim]
    rolled = book.kits[victim.kit].dragon and book.law.rolls_locations
    at = "" if blow.mark == Mark.FIGURE or rolled else f" at the {word(blow.mark, Mark)}"
    title = f"{battle.squad_name(int(base.squad))}: {weapon_name(book, blow)}{at}" + f", {when}" * bool(when)
    forecast = forecast_blow(book, blow, victim, battle.field.parts, title)
    dazed = ("This figure is stunned, and will lose the blow.",) * bool(battle.field.fighters[blow.attacker].stunned)
    return replace(forecast, side=int(base.side), notes=(*forecast.notes, *dazed))


def _volley(battle: Battle, number: int) -> tuple[tuple[Forecast, ...], list[Overlay]]:
    table, field, command = battle.table, battle.field, battle.table.commands[number]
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
    table, field, book, typical = battle.table, battle.field, book_of(battle.scenario), shots[len(shots) // 2]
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
    found = Counter(int(found_by(battle.table, battle.field, shot, way)) for way in range(ways))
    return {index: flies * count / ways for index, count in found.items() if index != NOBODY}


def _tolls(battle: Battle, shots: list[Shot]) -> dict[int, float]:
    """The chance that each figure under a volley falls to one arrow or another; for a dragon, the share of it lost."""
    spared: dict[int, float] = {}
    for shot in shots:
        for index, chance in _hits(battle, shot).items():
            spared[index] = spared.get(index, 1.0) * (1 - chance * peril(battle.table, battle.field, shot, index))
    return {index: 1 - chance for index, chance in spared.items()}


def _marks(battle: Battle, number: int, shot: Shot, label: str, risky: bool) -> list[Overlay]:
    squad, scatter = battle.table.squads[number], battle.field.scatter
    aim = float(shot.x), float(shot.y)
    middle = ((float(squad.x) + aim[0]) / 2, (float(squad.y) + aim[1]) / 2)
    marks = [Overlay("label", (middle,), "warning" if risky else "plain", label, squad=number)]
    if battle.table.commands[number].verb != SHOOT:
        marks.append(Overlay("flight", ((float(squad.x), float(squad.y)), aim), "faint", squad=number))
    if shot.area:
        grids = Grids(columns(battle.table.bases), np.array([shot.archer]), np.array(aim[:1]), np.array(aim[1:]))
        span = 3 + float(scatter.max() - scatter.min())
        marks += [*grids.areas(float(scatter.max()), 1, "warning" if risky else "faint", span, 2), *grids.cells()[0]]
    return marks


def _why_not(battle: Battle, number: int) -> str:
    figures, field = battle.figures(number), battle.field
    archers = [field.fighters[index] for index in figures if not battle.table.bases[index].contacts]
    if not archers:
        return "Archers in contact cannot shoot."
    if all(archer.loosed == field.laws[0].quiver for archer in archers):
        return "They have no arrows left."
    if all(archer.reload or archer.loosed == field.laws[0].quiver for archer in archers):
        return "They are reloading."
    if all(is_laden(battle.table.victory, index) for index in figures):
        return "Those who carry loads cannot shoot."
    piece = battle.table.commands[number].piece
    if piece != NOBODY and is_screened(battle.table, piece, battle.table.bases[figures[0]]):
        return "Aimed fire cannot pick a leader out from behind his men. Area fire might find him."
    if battle.table.commands[number].verb == SHOOT:
        return "The target is out of range, or out of sight for aimed fire, or they are stunned."
    counted = any(
        field.laws[0].quiver - archer.loosed in range(field.laws[0].archery_last_arrows + 1) for archer in archers
    )
    why = "No enemy can be shot at without risk to friends, or none is in range"
    return why + ", or they are keeping their last arrows for a better shot" * counted + "."
