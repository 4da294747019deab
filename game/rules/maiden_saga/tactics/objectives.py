"""The captain's orders to the bands that the terms of victory give a duty: to go to an area, or to stay alive."""

from game.core.orders import ERRAND, Order
from game.rules.maiden_saga import commands, judging
from game.rules.maiden_saga.combat import shooting
from game.rules.maiden_saga.field import Field
from game.table.deployment.ground import in_zone
from game.table.objectives.assignments import Duties, Post, Unit
from game.table.objectives.units import Threat, duties, next_step, refuge


def duties_of(field: Field) -> Duties:
    """Those of the side whose go it is."""
    position, squads = field.position, field.cast.squads
    units = []
    for band in field.on_table() if position.sheet.held else ():
        members, free = field.standing(band), commands.is_free(field, band)
        names = frozenset(squads[field.roles[member].squad][1].name for member in members)
        moved = field.bands[band].side == position.first != position.side
        pace = field.pace(band) * free
        units.append(Unit(band, field.disc(band), pace, len(members), names, not free, moved, tuple(members)))
    strength = judging.strength(field)
    return duties(field.cast.scenario, position.side, units, position.turn, position.sheet, strength)


def intruders(field: Field, post: Post) -> list[int]:
    """The enemies in an area that is to be held, or denied to them."""
    zone, enemies = field.cast.scenario.terrain.zones[post.zone], field.on_table(1 - field.position.side)
    return [] if post.kind == "reach" else [enemy for enemy in enemies if in_zone(zone, field.bands[enemy].at)]


def to_post(field: Field, band: int, post: Post) -> Order | None:
    """None if enemies bar the way."""
    purpose = ERRAND * bool(post.errand)
    if post.way is None:
        intent = f"{'guards' if post.kind == 'deny' else 'holds'} the objective"
        return Order("hold", band, intent=intent, purpose=purpose)
    spot = next_step(field.ruler, field.disc(band), post.way, field.pace(band), field.others(band))
    intent = "goes to deny the enemy its objective" if post.kind == "deny" else "makes for the objective"
    return spot and Order("move", band, path=(spot,), intent=post.errand or intent, purpose=purpose)


def to_safety(field: Field, band: int) -> Order | None:
    """None if there is no safer place than its own."""
    threats = [
        Threat(field.disc(enemy), field.pace(enemy) * field.can_meet(enemy, band), shooting.range_now(field, enemy))
        for enemy in field.on_table(1 - field.bands[band].side)
        if not field.fight_of(enemy)
    ]
    spot = refuge(field.ruler, field.disc(band), field.pace(band), field.others(band), threats)
    return None if spot == field.bands[band].at else Order("move", band, path=(spot,), intent="keeps out of harm's way")
