"""The orders of bands that have plans."""

from collections.abc import Sequence
from functools import partial

from game.core.orders import Order, Target
from game.rules.maiden_saga import commands
from game.rules.maiden_saga.briefs import piece_of
from game.rules.maiden_saga.combat import shooting
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.tactics.matchups import first_in_reach
from game.rules.maiden_saga.tactics.objectives import duties_of
from game.table.objectives.units import next_step
from game.table.plans.units import Briefer


def planned(field: Field, bands: Sequence[int]) -> dict[int, Order]:
    """By band, for those whose plans leave their commander no choice in this go."""
    bands = [band for band in bands if field.bands[band].brief.plan and commands.is_free(field, band)]
    if not bands:
        return {}
    briefer, duties, orders = Briefer(field.layout, partial(piece_of, field)), duties_of(field), {}
    for band in bands:
        if field.bands[band].brief.advised and duties.calls_on(band):
            continue
        base, pace = field.disc(band), field.pace(band)
        if errand := briefer.errand_of(band, shooting.range_now(field, band), field.ruler, base):
            spot = errand.way and pace and next_step(field.ruler, base, errand.way, pace, field.others(band))
            if errand.enemy is not None and pace and first_in_reach(field, band, [errand.enemy]) is not None:
                orders[band] = Order("attack", band, Target(errand.enemy), intent=errand.intent)
            elif spot:
                orders[band] = Order("move", band, path=(spot,), intent=errand.intent)
            elif errand.way is None:
                orders[band] = Order("hold", band, intent=errand.intent)
    return orders
