"""The captain on the march: whom to fight, and in what order."""

import math
from functools import lru_cache, partial
from typing import NamedTuple

from game.core.faults import Refusal
from game.core.geometry import Point, ahead, bearing, distance
from game.core.orders import Order, Target
from game.rules.mail_and_steel import ground
from game.rules.mail_and_steel.agenda import March
from game.rules.mail_and_steel.army import Army
from game.rules.mail_and_steel.briefs import piece_of
from game.rules.mail_and_steel.field import Field
from game.rules.mail_and_steel.schema import Formation
from game.rules.mail_and_steel.tactics.appraisal import bite, exchange, worth
from game.rules.mail_and_steel.tactics.objectives import Outlook
from game.table.compass import toward
from game.table.layout import Layout, by_layout
from game.table.measuring import Disc, walking
from game.table.movement.sweep import ENEMY_GAP, run_to
from game.table.objectives.assignments import Post
from game.table.plans.units import Briefer

_NEAREST_WEIGHED, _SCREENS = 4, 6
# What an enemy's appeal is multiplied by: if its loss gains an objective, and if it is about to gain one of its own.
_PREY, _RUNNER = 2.0, 10.0
_OUT_OF_REACH = 0.001
_HOPELESS = 0.3
_SCREENED = 0.1
_HAIR = 1e-6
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
    outlook = Outlook(field, army.side)
    post = outlook.duties.posts.get(army.id) if field.sheet.held else None
    if field.layout.foes(army.id):
        leaves = post and post.pressing and post.way and _to_post(field, army, outlook, post)
        return leaves or _hold(army, "close", "fights on")
    if orders := _by_plan(field, army, outlook) or (post and _see_to(field, army, outlook, post)):
        return orders
    aim = _best_aim(field, army, outlook)
    if aim is None:
        return _hold(army, army.formation, "waits for the enemy")
    if army.id in outlook.duties.wards and _keeps_back(field, army, outlook, aim):
        spot, intent = outlook.refuge(army), "keeps out of harm's way"
        return _march(field, army, spot, "skirmish", intent) or _stand(field, army, intent)
    if aim.enemy.id in outlook.duties.runners and not aim.reach:
        return _charge(field, army, aim.enemy)
    if outlook.content and not _is_free_gain(field, army, aim):
        return _stand(field, army, "lets the enemy come, since the clock promises more than an attack")
    return _shoot(field, army, aim) if aim.reach else _close(field, army, aim)


def interrupt(field: Field, delegated: bool) -> list[Order]:
    """For the interrupters that are `delegated`, or for the rest.

    Moving last shows the enemy's hand, so it goes early only to pin an army, or lest it be pinned itself.
    """
    due = field.due()
    if due is None or field.layout.foes(due.id):
        return []
    reach, near = due.pace("skirmish"), []
    for _, number in field.layout.enemies_within(due.id, field.setting.longest_move + 0.01):
        army = field.armies[number]
        able = not army.moved and army.delegated == delegated and army.may_interrupt and not army.brief.given
        if able and ground.gap(army, due) <= max(reach, army.pace("skirmish")) and not field.layout.foes(number):
            near.append(army)
    if not near:
        return []
    near.sort(key=lambda army: -field.order.index(army.id))
    outlook = Outlook(field, 1 - due.side)
    for army in near:
        post = outlook.duties.posts.get(army.id)
        wary = (post and post.way) or army.id in outlook.duties.wards
        eager = due.id in outlook.duties.runners or ground.gap(army, due) <= army.pace("relaxed")
        if not (ground.gap(army, due) <= reach and wary) and (post or not eager):
            continue
        if (aim := _best_aim(field, army, outlook)) is None:
            continue
        if (post and post.way) or (army.id in outlook.duties.wards and _keeps_back(field, army, outlook, aim)):
            if ground.gap(army, due) <= reach and (orders := move(field, army))[-1].verb == "move":
                return orders
        elif not post and aim.enemy is due and not aim.reach:
            suits = aim.odds > 1 and ground.gap(army, due) <= army.pace("relaxed")
            if (suits or due.id in outlook.duties.runners) and (order := ground.arrives_in(field, army, due)):
                return _in(army, order, _order("charge", army.id, due.id, f"catches {due.name}"))
    return []


def on_errand(field: Field, army: Army) -> list[Order]:
    """Its move, if its plan or a mission has a use for it."""
    if not (field.scenario.scored or field.scenario.has_errands or army.brief.plan):
        return []
    outlook = Outlook(field, army.side)
    post = outlook.duties.posts.get(army.id)
    return _by_plan(field, army, outlook) or (_see_to(field, army, outlook, post) if post and post.errand else [])


def _by_plan(field: Field, army: Army, outlook: Outlook) -> list[Order]:
    if not army.brief.plan or (army.brief.advised and outlook.duties.calls_on(army.id)):
        return []
    shot = max((inches for _, inches in army.shots), default=0.0)
    briefer = Briefer(field.layout, partial(piece_of, field))
    errand = briefer.errand_of(army.id, shot, field.setting.ruler, ground.disc(army))
    if errand is None:
        return []
    if errand.enemy is not None and ground.can_meet(field, army, field.armies[errand.enemy]):
        return _charge(field, army, field.armies[errand.enemy])
    if errand.way:
        return _to_post(field, army, outlook, Post("hold", "", errand.way, False, errand.intent))
    return _stand(field, army, errand.intent)


def other_moves(field: Field, army: Army) -> list[list[Order]]:
    """What else an army that is out of contact might do with its move, the likeliest first."""
    outlook = Outlook(field, army.side)
    aims, post = sorted(_aims(field, army, outlook), key=lambda aim: -aim.appeal), outlook.duties.posts.get(army.id)
    # An errand may bear fruit only after a play-out has ended.
    if not aims or ground.foes(field, army) or army.brief.given or (post and post.errand):
        return []
    moves = [_take_aim(field, army, aim) if aim.reach else _charge(field, army, aim.enemy) for aim in aims]
    if field.turn <= _OPENING:
        nearest = min((aim.enemy for aim in aims), key=lambda enemy: ground.gap(army, enemy))
        spot = ahead(army.at, bearing(nearest.at, army.at), army.pace("skirmish"))
        moves.insert(2, _stand(field, army, "stands its ground"))
        moves.insert(4, _march(field, army, spot, _marching_order(field, army, spot), f"draws off from {nearest.name}"))
    usual = move(field, army)
    return [orders for orders in moves if orders and orders != usual]


def _stand(field: Field, army: Army, intent: str) -> list[Order]:
    return _hold(army, _marching_order(field, army, army.at, "close"), intent)


def _in(army: Army, formation: Formation, order: Order) -> list[Order]:
    return [order] if formation == army.formation else [Order("form", army.id, options={"formation": formation}), order]


def _hold(army: Army, formation: Formation, intent: str) -> list[Order]:
    return _in(army, formation, _order("hold", army.id, None, intent))


@lru_cache(maxsize=2**12)
def _order(verb: str, army: int, enemy: int | None, intent: str) -> Order:
    """The same few orders are given again and again, and finding one is quicker than making it."""
    return Order(verb, army, None if enemy is None else Target(enemy), intent=intent)


def _see_to(field: Field, army: Army, outlook: Outlook, post: Post) -> list[Order]:
    """Go to an area and stay in it, leaving its place only for an enemy who is in it too."""
    inside = [] if post.pressing and post.way else outlook.intruders(post)
    aim = _best_aim(field, army, outlook, inside) if inside else None
    if aim and (post.kind == "hold" or aim.odds > 1 or not outlook.content):
        if not aim.reach:
            return _charge(field, army, aim.enemy)
        if post.kind == "hold" and not ground.can_shoot(field, army, aim.enemy, aim.reach):
            return _take_aim(field, army, aim)
    if post.way is None:
        return _stand(field, army, f"{'guards' if post.kind == 'deny' else 'holds'} the objective")
    return _to_post(field, army, outlook, post)


def _to_post(field: Field, army: Army, outlook: Outlook, post: Post) -> list[Order]:
    if not (spot := outlook.step_to(army, post)):
        return []
    formation = _marching_order(field, army, spot)
    if post.way and (post.pressing or post.way.cost <= army.pace("skirmish")):
        arrives = post.way.cost <= army.pace(formation)
        formation = formation if arrives else "skirmish"
    intent = "goes to deny the enemy its objective" if post.kind == "deny" else "makes for the objective"
    return _in(army, formation, Order("move", army.id, path=(spot,), intent=post.errand or intent))


def _keeps_back(field: Field, army: Army, outlook: Outlook, aim: Aim) -> bool:
    """An army that must live fights only if it is more than a match for all, or the battle cannot be won without it."""
    if outlook.advantage([army]) > 0:
        return outlook.content
    if outlook.content or outlook.advantage(outlook.escorts) > 0:
        return True
    early = 2 * field.turn <= field.scenario.turn_limit
    return bool(outlook.escorts) and aim.odds < 1 and (early or outlook.fighting)


def _is_free_gain(field: Field, army: Army, aim: Aim) -> bool:
    """Whether a side that is content to wait should go for it all the same."""
    if aim.reach:
        return ground.can_shoot(field, army, aim.enemy, aim.reach) or not aim.enemy.shots
    return aim.odds > 1 and ground.arrives_in(field, army, aim.enemy) is not None


def _march(field: Field, army: Army, spot: Point, formation: Formation, intent: str) -> list[Order]:
    try:
        way = ground.way(field, March(army.id, (spot,)), formation)
    except Refusal:
        return []
    return _in(army, formation, Order("move", army.id, path=(spot,), intent=intent)) if way.inches > 0.5 else []


def _best_aim(field: Field, army: Army, outlook: Outlook, among: list[Army] | None = None) -> Aim | None:
    return max(_aims(field, army, outlook, among), key=lambda aim: aim.appeal, default=None)


def _aims(field: Field, army: Army, outlook: Outlook, among: list[Army] | None = None) -> list[Aim]:
    duties, pace, own, aims = outlook.duties, army.pace("relaxed"), worth(field, army), []
    shot, reach = shots[0] if (shots := army.shots) else (None, 0.0)
    named = tuple([enemy.id for enemy in among or ()]), tuple(duties.prey), tuple(duties.runners)
    for number, weight, gap, engaged, cut_off, screened in _prospects(field.layout, army.id, *named):
        enemy = field.armies[number]
        theirs = None if engaged else enemy.shot
        levels, prize = exchange(field, army, enemy, shot, theirs), worth(field, enemy)
        gain, pain, stung = prize * levels.melee, own * levels.their_melee / (1 + 3 * engaged), own * levels.their_shot
        appeal = weight * _appeal(gain + stung / 2, pain, gap / pace)
        appeal *= _SCREENED if screened else 1.0
        aims.append(Aim(appeal * _OUT_OF_REACH**cut_off, enemy, 0.0, gain / (pain + 0.01)))
        if shot and not engaged:
            gain = prize * levels.shot
            # An enemy that can charge it will not stand to be shot.
            caught = not enemy.moved and min(gap, reach) <= enemy.pace("relaxed")
            appeal = weight * _appeal(gain, stung + pain * caught / 2, (gap - reach) / pace)
            if cut_off and not ground.can_shoot(field, army, enemy, reach):
                end = ground.whole_way(field, March(army.id, target=enemy.id)).points[-1]
                appeal *= 1.0 if ground.can_shoot(field, army, enemy, reach, end) else _OUT_OF_REACH
            aims.append(Aim(appeal, enemy, reach, gain / (stung + 0.01)))
    return aims


@by_layout
def _prospects(
    layout: Layout, army: int, among: tuple[int, ...], prey: tuple[int, ...], runners: tuple[int, ...]
) -> tuple[tuple[int, float, float, int, bool, bool], ...]:
    """The enemies worth weighing, each with its weight, its range, its foes, and whether it is cut off or screened."""
    base, bases, prospects = layout.bases[army], layout.bases, []
    nearest = layout.nearest(army, _SCREENS)
    among = among or tuple(sorted({*[number for _, number in nearest[:_NEAREST_WEIGHED]], *prey, *runners}))
    ranks = [(-(_PREY ** (n in prey) * _RUNNER ** (n in runners)), base.gap(bases[n]), n) for n in among]
    for rank, gap, enemy in sorted(ranks)[:_NEAREST_WEIGHED]:
        nearer = [other for away, other in nearest if other != enemy and away <= max(gap, ENEMY_GAP) + _HAIR]
        cut_off, screened = (
            not walking.can_meet(layout.ruler, base, bases[enemy]),
            _screened(layout, base, enemy, nearer),
        )
        prospects.append((enemy, -rank, gap, len(layout.foes(enemy)), cut_off, screened))
    return tuple(prospects)


def _screened(layout: Layout, base: Disc, enemy: int, nearer: list[int]) -> bool:
    """Whether a straight charge at it would run into one of the nearer enemies first."""
    if not nearer:
        return False
    (x, y), runs = base.at, []
    ux, uy, _ = toward(x, y, *layout.bases[enemy].at)
    for number in (enemy, *nearer):
        (to_x, to_y), radius, _, _ = layout.bases[number]
        touch = base.radius + radius + ENEMY_GAP
        runs.append((run_to(to_x - x, to_y - y, ux, uy, touch, touch), number))
    return min(runs)[1] != enemy


def _appeal(gain: float, pain: float, moves: float) -> float:
    """Harm done, scaled by its share of the exchange, and less the later it starts."""
    return (gain + 0.01) * (gain + 0.01) / (gain + pain + 0.01) / (max(math.ceil(moves), 1) + moves / 10)


def _marching_order(field: Field, army: Army, goal: Point, if_charged: Formation = "relaxed") -> Formation:
    """Skirmish order is quickest and hardest to shoot, but no order to be charged in."""
    step = min(army.pace("skirmish"), distance(army.at, goal))
    end = ahead(army.at, bearing(army.at, goal), step)
    near = ground.within(field, army, field.setting.longest_move, end)
    chargers = (enemy for enemy in near if not enemy.moved and not ground.foes(field, enemy))
    exposed = any(ground.gap(army, enemy, end) <= enemy.pace("relaxed") for enemy in chargers)
    return if_charged if exposed else "skirmish"


def _close(field: Field, army: Army, aim: Aim) -> list[Order]:
    enemy = aim.enemy
    if aim.odds < _HOPELESS and any(map(field.layout.foes, field.layout.sides[army.side])):
        return _stand(field, army, "leaves the fight to its betters")
    if _ahead_of_the_line(field, army) and not ground.arrives_in(field, army, enemy):
        return _stand(field, army, "waits for slower friends")
    return _charge(field, army, enemy)


def _charge(field: Field, army: Army, enemy: Army) -> list[Order]:
    formation = ground.arrives_in(field, army, enemy) or _marching_order(field, army, enemy.at)
    return _in(army, formation, _order("charge", army.id, enemy.id, f"closes with {enemy.name}"))


def _ahead_of_the_line(field: Field, army: Army) -> bool:
    """Whether it would meet the enemy alone."""
    if field.turn > _FORMING_UP or len(own_side := field.layout.sides[army.side]) == 1:
        return False

    def still_off(own: Army) -> float:
        move_left = 0.0 if own.moved else own.pace("skirmish")
        return field.layout.nearest(own.id, _SCREENS)[0][0] - move_left

    mine = still_off(army)
    return all(still_off(field.armies[friend]) > mine + _STRAGGLING for friend in own_side if friend != army.id)


def _would_be_caught(field: Field, army: Army, aim: Aim) -> bool:
    """Whether advancing to shoot would only bring it within the charge of a stronger enemy."""
    enemy = aim.enemy
    gap = max(aim.reach, ground.gap(army, enemy) - army.pace("skirmish"))
    within = not enemy.moved and gap <= enemy.pace("skirmish")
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
        return _in(army, _marching_order(field, army, stand), _order("approach", army.id, enemy.id, intent))
    back = min(aim.reach - gap - 0.1, army.pace("skirmish"))
    spot = ahead(army.at, bearing(enemy.at, army.at), back)
    if back > 1 and ground.fits(field, army, spot) and ground.sees(field, army, enemy, spot):
        orders = _march(field, army, spot, _marching_order(field, army, spot), f"gives ground and {intent}")
        if orders:
            return orders
    return _stand(field, army, intent)
