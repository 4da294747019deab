"""The captain's orders to the bands that the terms of victory give a duty: to go to an area, or to stay alive."""

from game.core.geometry import Point
from game.core.orders import ERRAND, Order
from game.rules.maiden_saga import commands, judging
from game.rules.maiden_saga.cast import Cast
from game.rules.maiden_saga.combat import shooting
from game.rules.maiden_saga.field import Field
from game.table.deployment.ground import in_zone
from game.table.layout import Layout, by_layout
from game.table.measuring import Ruler, walking
from game.table.missions.scoresheet import Scoresheet
from game.table.objectives.assignments import Duties, Post, Unit
from game.table.objectives.units import Threat, duties, next_step, refuge


def duties_of(field: Field) -> Duties:
    """Those of the side whose go it is."""
    position, cast, bands = field.position, field.cast, field.layout.bases
    shares = judging.referee_of(cast).shares(field.strengths)
    if not position.sheet.held:
        return duties(cast.scenario, position.side, (), position.turn, position.sheet, shares)
    paces = tuple([field.pace(band) if commands.is_free(field, band) else None for band in bands])
    clock = position.turn, position.side, position.first
    return _duties(
        field.layout, cast, tuple(map(field.musters.__getitem__, bands)), paces, *clock, position.sheet, shares
    )


@by_layout
def _duties(
    layout: Layout,
    cast: Cast,
    musters: judging.Musters,
    paces: tuple[float | None, ...],
    turn: int,
    side: int,
    first: int,
    sheet: Scoresheet,
    shares: tuple[float, float],
) -> Duties:
    """`musters` and `paces` have that of each base on the table. A pace is None if it is not free to move."""
    units = []
    for base, muster, pace in zip(layout.bases.values(), musters, paces, strict=True):
        members, moved = tuple(muster.standing), base.side == first != side
        units.append(Unit(muster.band, base, pace or 0.0, len(members), muster.squads, pace is None, moved, members))
    return duties(cast.scenario, side, sorted(units), turn, sheet, shares)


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
    enemies = [
        (enemy, field.pace(enemy), shooting.range_now(field, enemy))
        for enemy in field.on_table(1 - field.bands[band].side)
        if not field.fight_of(enemy)
    ]
    spot = _refuge(field.layout, field.ruler, band, field.pace(band), tuple(enemies))
    return None if spot == field.bands[band].at else Order("move", band, path=(spot,), intent="keeps out of harm's way")


@by_layout
def _refuge(
    layout: Layout, ruler: Ruler, band: int, inches: float, enemies: tuple[tuple[int, float, float], ...]
) -> Point:
    base, bases = layout.bases[band], layout.bases
    threats = [
        Threat(bases[foe], pace * walking.can_meet(ruler, bases[foe], base), shot) for foe, pace, shot in enemies
    ]
    return refuge(ruler, base, inches, layout.others(band), threats)
