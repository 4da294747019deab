"""The captain on the march: whom to fight, in what order, and who sees to the objective."""

import math
from typing import NamedTuple

from game.core.faults import Refusal
from game.core.geometry import Point, ahead, bearing, centre, distance
from game.core.orders import Order, Target
from game.core.terrain import Zone
from game.rules.mail_and_steel import ground, pools
from game.rules.mail_and_steel.agenda import March
from game.rules.mail_and_steel.appraisal import bite, is_quarry
from game.rules.mail_and_steel.army import Army
from game.rules.mail_and_steel.field import Field
from game.rules.mail_and_steel.tables import Formation
from game.table.compass import toward
from game.table.muster import in_zone
from game.table.sweep import ENEMY_GAP, run_to

_NEAREST_WEIGHED = 4
_ON_THE_OBJECTIVE = 3.0
_HOPELESS = 0.3
_SCREENED = 0.1
# Friends that will be this many inches farther from the enemy are worth waiting for, in so many first turns.
_STRAGGLING, _FORMING_UP = 3.0, 3
# Armies wait for a better moment only in so many first turns, so that no battle stalls.
_OPENING = 6


class Aim(NamedTuple):
    """An enemy to go for: hand to hand, or with `reach` from that range."""

    appeal: float
    enemy: Army
    reach: float
    odds: float
    """The harm that it would do, over the harm that it would take."""


def move(field: Field, army: Army) -> list[Order]:
    errand = _errand(field, army)
    if ground.foes(field, army):
        return _hold(army, "close", "fights on")
    aim = _best_aim(field, army)
    if errand and (orders := _see_to(field, army, errand, aim)):
        return orders
    if aim is None:
        return _hold(army, army.formation, "waits for the enemy")
    return _shoot(field, army, aim) if aim.reach else _close(field, army, aim)


def interrupt(field: Field, armies: list[Army]) -> list[Order]:
    """Moving last shows the enemy's hand, so it goes early only to pin an army in a fight that suits it."""
    due = field.unmoved()[0]
    for army in armies:
        near = ground.gap(army, due) <= pools.pace(army, field.rules, "relaxed")
        if near and not ground.foes(field, army) and not ground.foes(field, due) and not _errand(field, army):
            aim = _best_aim(field, army)
            if aim and aim.enemy is due and aim.odds > 1 and not aim.reach and (order := _arrives_in(field, army, due)):
                return _in(army, order, Order("charge", army.id, Target(due.id), intent=f"catches {due.name}"))
    return []


def other_moves(field: Field, army: Army) -> list[list[Order]]:
    """What else an army that is out of contact might do with its move, the likeliest first."""
    aims = sorted(_aims(field, army), key=lambda aim: -aim.appeal)
    if not aims or ground.foes(field, army):
        return []
    moves = [_take_aim(field, army, aim) if aim.reach else _charge(field, army, aim.enemy) for aim in aims]
    if field.turn <= _OPENING:
        nearest = min((aim.enemy for aim in aims), key=lambda enemy: ground.gap(army, enemy))
        spot = ahead(army.at, bearing(nearest.at, army.at), pools.pace(army, field.rules, "skirmish"))
        moves.insert(2, _stand(field, army, "stands its ground"))
        moves.insert(4, _march(field, army, spot, _marching_order(field, army, spot), f"draws off from {nearest.name}"))
    usual = move(field, army)
    return [orders for orders in moves if orders and orders != usual]


def _stand(field: Field, army: Army, intent: str) -> list[Order]:
    return _hold(army, _marching_order(field, army, army.at, "close"), intent)


def _in(army: Army, formation: Formation, order: Order) -> list[Order]:
    return [order] if formation == army.formation else [Order("form", army.id, options={"formation": formation}), order]


def _hold(army: Army, formation: Formation, intent: str) -> list[Order]:
    return _in(army, formation, Order("hold", army.id, intent=intent))


def _zones(field: Field) -> list[Zone]:
    objectives = (objective for side in field.scenario.sides for objective in side.objectives)
    return [field.scenario.terrain.zones[objective.zone] for objective in objectives if objective.zone]


def _errand(field: Field, army: Army) -> Zone | None:
    """The area that it should take or deny, if it is among the nearest to one."""
    for side in army.side, 1 - army.side:
        for objective in field.scenario.sides[side].objectives:
            if not objective.zone:
                continue
            zone = field.scenario.terrain.zones[objective.zone]
            middle = centre(zone)
            needed = objective.count if objective.kind == "reach" and side == army.side else 1
            own = [army, *field.friends(army)]
            own.sort(key=lambda each: (is_quarry(field, each), distance(each.at, middle), each.id))
            if army not in own[:needed] or len(own) < needed:
                continue
            # Standing in an area denies it to one who must hold it, but not to one who need only reach it.
            if side == army.side or (objective.kind == "hold" and _can_wait(field, army.side)):
                return zone
    return None


def _can_wait(field: Field, side: int) -> bool:
    """Whether the turn limit is still far off, or would give it the battle."""
    if field.turn < field.scenario.turn_limit / 2:
        return True
    if field.scenario.limit_winner is not None:
        return field.scenario.limit_winner == side
    strength = field.strength()
    return strength[side] > strength[1 - side]


def _see_to(field: Field, army: Army, zone: Zone, aim: Aim | None) -> list[Order]:
    """Go to the area and stay there. An enemy inside it has to be fought like any other."""
    spot, inside = centre(zone), in_zone(zone, army.at)
    if aim and in_zone(zone, aim.enemy.at) and (inside or not _has_to_reach(field, army)):
        return []
    if not inside:
        return _march(field, army, spot, _marching_order(field, army, spot), "makes for the objective")
    return _stand(field, army, "holds the objective")


def _has_to_reach(field: Field, army: Army) -> bool:
    return any(objective.kind == "reach" for objective in field.scenario.sides[army.side].objectives)


def _march(field: Field, army: Army, spot: Point, formation: Formation, intent: str) -> list[Order]:
    try:
        way = ground.way(field, March(army.id, (spot,)), formation)
    except Refusal:
        return []
    return _in(army, formation, Order("move", army.id, path=(spot,), intent=intent)) if way.inches > 0.5 else []


def _best_aim(field: Field, army: Army) -> Aim | None:
    return max(_aims(field, army), key=lambda aim: aim.appeal, default=None)


def _aims(field: Field, army: Army) -> list[Aim]:
    enemies = sorted(field.enemies(army), key=lambda enemy: (not is_quarry(field, enemy), ground.gap(army, enemy)))
    pace, zones, aims = pools.pace(army, field.rules, "relaxed"), _zones(field), []
    for enemy in enemies[:_NEAREST_WEIGHED]:
        gap, engaged = ground.gap(army, enemy), len(ground.foes(field, enemy))
        weight = _ON_THE_OBJECTIVE if any(in_zone(zone, enemy.at) for zone in zones) else 1.0
        their_shots = [] if engaged else pools.shots(enemy, field.rules)[:1]
        stung = math.fsum(bite(field, enemy, army, means) for means, _ in their_shots)
        gain, pain = bite(field, army, enemy, "melee"), bite(field, enemy, army, "melee") / (1 + 3 * engaged)
        appeal = weight * _appeal(gain + stung / 2, pain, gap / pace)
        appeal *= _SCREENED if _screened(army, enemy, enemies) else 1.0
        aims.append(Aim(appeal, enemy, 0.0, gain / (pain + 0.01)))
        for means, reach in [] if engaged else pools.shots(army, field.rules)[:1]:
            gain = bite(field, army, enemy, means)
            # An enemy that can charge it will not stand to be shot.
            caught = not enemy.moved and min(gap, reach) <= pools.pace(enemy, field.rules, "relaxed")
            appeal = weight * _appeal(gain, stung + pain * caught / 2, (gap - reach) / pace)
            aims.append(Aim(appeal, enemy, reach, gain / (stung + 0.01)))
    return aims


def _screened(army: Army, enemy: Army, enemies: list[Army]) -> bool:
    """Whether a straight charge at it would run into another enemy first."""
    ux, uy, _ = toward(*army.at, *enemy.at)

    def run(other: Army) -> float:
        touch = army.radius + other.radius + ENEMY_GAP
        return run_to(other.x - army.x, other.y - army.y, ux, uy, touch, touch)

    return min(enemies, key=run) is not enemy


def _appeal(gain: float, pain: float, moves: float) -> float:
    """Harm done, scaled by its share of the exchange, and less the later it starts."""
    return (gain + 0.01) * (gain + 0.01) / (gain + pain + 0.01) / (max(math.ceil(moves), 1) + moves / 10)


def _arrives_in(field: Field, army: Army, enemy: Army) -> Formation | None:
    """The best order for melee in which it can come to grips in this move."""
    gap = ground.gap(army, enemy)
    for formation in sorted(field.rules.formations, key=lambda name: -field.rules.formations[name].melee):
        if formation != "unordered" and gap <= pools.pace(army, field.rules, formation):
            end = ground.way(field, March(army.id, target=enemy.id), formation).end
            if enemy in ground.foes(field, army, end):
                return formation
    return None


def _marching_order(field: Field, army: Army, goal: Point, if_charged: Formation = "relaxed") -> Formation:
    """Skirmish order is quickest and hardest to shoot, but no order to be charged in."""
    step = min(pools.pace(army, field.rules, "skirmish"), distance(army.at, goal))
    end = ahead(army.at, bearing(army.at, goal), step)
    chargers = (enemy for enemy in field.enemies(army) if not enemy.moved and not ground.foes(field, enemy))
    exposed = any(ground.gap(army, enemy, end) <= pools.pace(enemy, field.rules, "relaxed") for enemy in chargers)
    return if_charged if exposed else "skirmish"


def _close(field: Field, army: Army, aim: Aim) -> list[Order]:
    enemy, friends = aim.enemy, field.friends(army)
    if friends and aim.odds < 1:
        if aim.odds < _HOPELESS and any(ground.foes(field, friend) for friend in friends):
            return _stand(field, army, "leaves the fight to its betters")
        if is_quarry(field, army) and field.turn < field.scenario.turn_limit / 2:
            return _stand(field, army, "keeps out of harm's way")
    if friends and _ahead_of_the_line(field, army, friends) and not _arrives_in(field, army, enemy):
        return _stand(field, army, "waits for slower friends")
    return _charge(field, army, enemy)


def _charge(field: Field, army: Army, enemy: Army) -> list[Order]:
    formation = _arrives_in(field, army, enemy) or _marching_order(field, army, enemy.at)
    return _in(army, formation, Order("charge", army.id, Target(enemy.id), intent=f"closes with {enemy.name}"))


def _ahead_of_the_line(field: Field, army: Army, friends: list[Army]) -> bool:
    """Whether it would meet the enemy alone."""
    if field.turn > _FORMING_UP:
        return False

    def still_off(own: Army) -> float:
        move_left = 0.0 if own.moved else pools.pace(own, field.rules, "skirmish")
        return min(ground.gap(own, enemy) for enemy in field.enemies(army)) - move_left

    mine = still_off(army)
    return all(still_off(friend) > mine + _STRAGGLING for friend in friends)


def _would_be_caught(field: Field, army: Army, aim: Aim) -> bool:
    """Whether advancing to shoot would only bring it within the charge of a stronger enemy."""
    enemy = aim.enemy
    gap = max(aim.reach, ground.gap(army, enemy) - pools.pace(army, field.rules, "skirmish"))
    within = not enemy.moved and gap <= pools.pace(enemy, field.rules, "skirmish")
    return within and bite(field, enemy, army, "melee") > bite(field, army, enemy, "melee")


def _shoot(field: Field, army: Army, aim: Aim) -> list[Order]:
    enemy = aim.enemy
    may_wait = field.turn <= _OPENING and not ground.can_shoot(field, army, enemy, aim.reach)
    if may_wait and (ground.cover(field, enemy, army) > 0 or _would_be_caught(field, army, aim)):
        return _stand(field, army, f"lets {enemy.name} come on")
    return _take_aim(field, army, aim)


def _take_aim(field: Field, army: Army, aim: Aim) -> list[Order]:
    """Shoot from as far off as the range allows."""
    enemy = aim.enemy
    gap, intent = ground.gap(army, enemy), f"shoots at {enemy.name}"
    if gap > aim.reach or not ground.sees(field, army, enemy):
        stand = ahead(enemy.at, bearing(enemy.at, army.at), min(gap, aim.reach) + army.radius + enemy.radius)
        return _in(
            army, _marching_order(field, army, stand), Order("approach", army.id, Target(enemy.id), intent=intent)
        )
    back = min(aim.reach - gap - 0.1, pools.pace(army, field.rules, "skirmish"))
    spot = ahead(army.at, bearing(enemy.at, army.at), back)
    if back > 1 and ground.fits(field, army, spot) and ground.sees(field, army, enemy, spot):
        orders = _march(field, army, spot, _marching_order(field, army, spot), f"gives ground and {intent}")
        if orders:
            return orders
    return _stand(field, army, intent)
