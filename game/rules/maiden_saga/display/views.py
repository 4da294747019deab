"""The battle as a screen draws it: a base, a card and a chart for each band."""

from itertools import product
from typing import Literal

from game.core.geometry import ahead, bearing, centre
from game.core.view import Card, Gauge, Model, Overlay, Piece, View, arrival_turns
from game.rules.maiden_saga import commands
from game.rules.maiden_saga.characters import combat_terms, engine_model, model
from game.rules.maiden_saga.combat import rage, shooting
from game.rules.maiden_saga.combat.parties import alone, shares
from game.rules.maiden_saga.display import events, forecasts
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.opening import origin_of
from game.rules.maiden_saga.schema import NONE
from game.rules.maiden_saga.state import Fight, Party
from game.table.deployment.ground import zone_of
from game.table.missions.marks import objective_marks

_PHASES = {
    "deploy": events.DEPLOYMENT,
    "orders": events.ORDERS,
    "shooting": events.SHOOTING,
    "contact": events.FIGHTS,
    "fights": events.FIGHTS,
}
_NERVES = {"ask": "", "stand": ", always stands", "wary": ", wary"}


def phase(field: Field) -> str:
    return _PHASES[field.position.stage]


def view(field: Field, side: int | None) -> View:
    position = field.position
    pieces = tuple(_piece(field, band, side) for band in field.bands)
    cards = tuple(_card(field, band, side) for band in field.bands)
    overlays = objective_marks(field.cast.scenario, position.sheet)
    if position.stage == "deploy" and not position.outcome:
        overlays.append(Overlay("area", zone_of(field.cast.scenario, position.side), "order", "Deploy here"))
    overlays += [_score(field, fight) for fight in position.fights]
    if side is not None:
        overlays += [mark for band in field.on_table(side) for mark in _order_marks(field, band)]
    phases = (events.DEPLOYMENT,) if position.stage == "deploy" else events.PHASES
    return View(
        position.turn, phase(field), phases, pieces, cards, tuple(overlays), position.sheet.scores(field.cast.scenario)
    )


def _score(field: Field, fight: Fight) -> Overlay:
    """A fight's pools, in the notch above where its two lines meet, and in the order in which they stand."""
    fronts = [{field.fighters[member].band for member in party.line} for party in fight]
    pair = min(product(*map(sorted, fronts)), key=lambda pair: field.gap(*pair))
    left, right = sorted((field.bands[band] for band in pair), key=lambda band: band.at)
    label = " v ".join(f"{fight[band.side].combat}/{fight[band.side].constitution}" for band in (left, right))
    at = ahead(centre((left.at, right.at)), bearing(left.at, right.at) - 90, 1.8)
    return Overlay("label", (at,), "warning", label)


def _models(field: Field, band: int) -> tuple[Model, ...]:
    """Those who stand; or once nobody does, the dead, or else all of them."""
    members = field.bands[band].members
    shown = field.standing(band) or [m for m in members if field.fighters[m].fate == "dead"] or list(members)
    fighting, models = field.fight_of(band) is not None, []
    for member in shown[:1] if field.vessel(band) != NONE else shown:
        arms = field.arms(member)
        weapon = arms.weapon if fighting or arms.missile == NONE else arms.missile
        models.append(model(field.roles[member].character, weapon, field.numbers))
    engines = [engine for m in field.standing(band) for engine in engine_model(field.roles[m].character, field.numbers)]
    return (*engines[:1], *models)


def _piece(field: Field, number: int, side: int | None) -> Piece:
    band, members = field.bands[number], field.standing(number)
    status: Literal["fighting", "fallen", "gone"] = "fighting" if band.place == "on" else "gone"
    # A fortress whose defenders have gone does not go with them.
    rooted = not field.roles[band.members[0]].pace
    fates = {field.fighters[member].fate for member in band.members}
    if band.place == "off" and (rooted or "dead" in fates) and "escaped" not in fates:
        status = "fallen"
    badges = {
        "hero": field.pcs(number),
        "laden": field.loads(number),
        "berserk": any(field.fighters[member].raging for member in members),
        "wounded": any(now < field.roles[m].character.constitution for m, now in _health(field, number).items()),
        "delegated": band.delegated and band.side == side,
    }
    worn = tuple(badge for badge, shown in badges.items() if shown and members)
    radius = field.radius(number)
    return Piece(
        number, band.side, number, band.name, *band.at, radius, band.facing, _models(field, number), worn, status
    )


def _health(field: Field, band: int) -> dict[int, int]:
    """Each standing member's Constitution, were his fight to end now."""
    party = field.party_of(band)
    pooled = dict(zip(party.line, shares(field, party, party.constitution), strict=True)) if party else {}
    return {member: pooled.get(member, field.fighters[member].constitution) for member in field.standing(band)}


def _card(field: Field, number: int, side: int | None) -> Card:
    band, members = field.bands[number], field.standing(number)
    due = origin_of(field, number)[1] if band.place == "due" else None
    party = field.party_of(number) or (alone(field, number) if members else None)
    return Card(
        number,
        band.side,
        band.name,
        field.figures(number) if band.place == "on" else 0,
        _summary(field, (members or band.members)[0], party),
        _models(field, number),
        _order(field, number) if band.side == side else "",
        _gauges(field, party) if party else (),
        _chart(field, number),
        tuple(_notes(field, number, band.side == side)),
        due.arrives if due else None,
        due.arrives_by if due else 0,
        delegated=band.delegated and band.side == side,
    )


def _summary(field: Field, leader: int, party: Party | None) -> str:
    """Its pools, its people and its most telling piece of gear."""
    who = field.roles[leader].character
    gear = next(word for word in (who.armament, field.arms(leader).missile, who.mount, who.weapon) if word != NONE)
    pools = f"{party.combat}/{party.constitution} · " if party else ""
    return f"{pools}{field.numbers.peoples[who.people]} {gear}"


def _gauges(field: Field, party: Party) -> tuple[Gauge, ...]:
    whole = sum(field.roles[member].character.constitution for member in party.line)
    left = forecasts.endurance(field, party)
    mark = party.constitution - left if left < party.constitution else None
    return (
        Gauge("Combat", party.combat, party.combat + party.spent, rising_is_bad=False),
        Gauge("Con", party.constitution, whole, mark, f"runs at {mark}" if mark else "", rising_is_bad=False),
    )


def _chart(field: Field, band: int) -> tuple[Gauge, ...]:
    health, party, chart = _health(field, band), field.party_of(band), []
    for member in field.bands[band].members:
        role, fighter = field.roles[member], field.fighters[member]
        note = f"{field.points(member)} pts" if member in health else fighter.fate
        if party and member in health and member not in party.line:
            note = "reserve"
        chart.append(Gauge(role.name, health.get(member, 0), role.character.constitution, None, note, False))
    return tuple(chart)


def _notes(field: Field, number: int, own: bool) -> list[str]:
    band, members, notes = field.bands[number], field.standing(number), []
    if band.place == "due":
        notes.append(f"{_arrival(field, number)}.")
    if loads := field.loads(number):
        notes.append(f"Carrying {loads}: it goes at a man's pace, and drops them if it fights.")
    if (party := field.party_of(number)) and len(party.bands) > 1:
        notes.append(f"The pools are those of {events.party_name(field, party)}.")
    for member in {field.roles[m].squad: m for m in members}.values():
        notes.append(_sheet(field, member))
    for member in band.members:
        role, fighter = field.roles[member], field.fighters[member]
        if role.character.pc:
            notes.append(f"{role.name}: {fighter.glory} Glory{_NERVES[fighter.nerve] * own}.")
        if fighter.raging:
            notes.append(f"{role.name} is raging.")
    if potions := sum(field.fighters[member].potion for member in members):
        notes.append(f"{potions} potion{'s' * (potions != 1)} of rage.")
    if members and (scale := field.roles[members[0]].character.scale) > 1 and field.vessel(number) == NONE:
        notes.append(f"Stands for {scale * len(members):,} fighters.")
    return notes


def _sheet(field: Field, member: int) -> str:
    """How the Combat Points of a squad's characters add up."""
    role, arms = field.roles[member], field.arms(member)
    who = role.character
    terms = ", ".join(f"{t.label} {t.value}" for t in combat_terms(who, arms.weapon, field.numbers, field.cast.riding))
    traits = [f"Pride {who.pride}", f"Greed {who.greed}", *["deft"] * who.deft, *["berserker"] * who.berserker]
    traits += ["no ammunition"] * (not who.ammunition)
    traits += [f"{who.armament} +{arms.heavy}"] * (who.armament != NONE)
    return f"{field.cast.squads[role.squad][1].name}: {terms}. {', '.join(traits)}."


def _arrival(field: Field, band: int) -> str:
    squad = origin_of(field, band)[1]
    return f"Arrives {arrival_turns(squad.arrives, squad.arrives_by)}"


def _order(field: Field, number: int) -> str:
    band = field.bands[number]
    if band.place != "on":
        return _arrival(field, number) if band.place == "due" else ""
    if party := field.party_of(number):
        return "Fighting" if set(band.members) & set(party.line) else "In reserve"
    if (offender := rage.offender(field, number)) is not None:
        return f"Must attack {field.bands[offender].name}"
    if band.delegated:
        return " · ".join(filter(None, ("Delegated", band.brief.given)))
    if band.task == "hold" and field.position.stage == "orders" and (mark := commands.mark(field, number)) is not None:
        return f"Hold, shoot {field.bands[mark].name}"
    return band.task.title() + ("" if band.target is None else f" {field.bands[band.target].name}")


def _order_marks(field: Field, number: int) -> list[Overlay]:
    band = field.bands[number]
    if band.delegated or field.fight_of(number):
        return []
    if band.path:
        end = Overlay("ghost", band.path[-1:], "faint", "", field.radius(number), band.last_facing, number)
        return [Overlay("route", (band.at, *band.path), "order", squad=number), end]
    if band.target is None or field.bands[band.target].place != "on":
        return []
    points = band.at, field.bands[band.target].at
    return [Overlay("flight" if band.task == "shoot" else "route", points, "order", squad=number)]


def reach(field: Field, band: int) -> tuple[Overlay, ...]:
    """Rings as far as a band's edge could move, and its missiles carry."""
    if band not in field.on_table():
        return ()
    at, radius = field.bands[band].at, field.radius(band)
    rings = [] if field.fight_of(band) else [("move", field.pace(band)), ("range", shooting.reach(field, band))]
    return tuple(
        Overlay(
            "ring", (at,), "plain" if name == "move" else "danger", f'{name} {inches:g}"', radius + inches, None, band
        )
        for name, inches in rings
        if inches
    )
