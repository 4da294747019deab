"""Before any arrow is rolled: who shoots, at what, and whether friends are at risk."""

from game.rules.skirmish.archery.arrow import arrows, band_at, has_arrows, take_aim
from game.rules.skirmish.archery.landing import chance_of_harm, friends_at_risk
from game.rules.skirmish.field import AIMED_FIRE, AREA_FIRE, BEST_FIRE, DAZED, NO_FIRE, NO_SHOT, PAUSED, Field, jot
from game.rules.skirmish.horses import helpless
from game.rules.skirmish.melee.pairing import commit
from game.rules.skirmish.state import Activity, Gait, Kit, Shot, Stroke
from game.table.commands import ANY_RISK
from game.table.compass import length
from game.table.compiler.compiling import rule
from game.table.contacts import gap
from game.table.fog.knowledge import expose
from game.table.missions.errands import is_laden
from game.table.morale.leaders import is_screened
from game.table.neighbours.nearest import stretch_near
from game.table.neighbours.searching import gather_round
from game.table.pieces import ATTACK, FIGHTING, HOLD, MOVE, NOBODY, SHOOT, Table
from game.table.sight import SEEN, in_cover, look

# An archer looks at no more than this many figures of a squad for a shot, however large it is.
_LOOKS = 8
_OVER_HIS_SHARE = 2  # arrows, beyond which a volley looks for another mark
_ASKED = 4  # archers who stand for their squad, when a doctrine asks whether it has a shot


@rule
def aim_squad(table: Table, field: Field, number: int) -> None:
    """List the arrows and spears that a squad's order has it loose this turn (S10, S22, T7)."""
    squad, command, gait = table.squads[number], table.commands[number], field.plans[number].gait
    fire = BEST_FIRE if command.verb == ATTACK else command.option
    if fire == NO_FIRE or command.verb not in (HOLD, MOVE, ATTACK, SHOOT):
        return
    target, in_reach, chosen, measured = command.squad, False, False, False
    first, drawn = field.ledgers[0].shots, NOBODY
    for entry in range(squad.first, squad.first + squad.count):
        index = table.roll[entry]
        fighter = field.fighters[index]
        archer = has_arrows(field.laws[0], fighter, field.kits[fighter.kit])
        if not (archer or fighter.spear) or table.bases[index].contacts > 0 or fighter.unaware or helpless(fighter):
            continue
        if is_laden(table.victory, index):
            continue
        if fighter.spear and not measured:
            in_reach, measured = _enemy_within(table, number, field.laws[0].thrown_reach), True
        if fighter.spear and in_reach and _cast(table, field, index):
            continue
        if archer and gait <= Gait.WALK and fighter.reload == 0:
            if not chosen and command.verb != SHOOT and command.verb != ATTACK:
                target, chosen = target_at_will(table, number, field.kits[fighter.kit]), True
            if target != NOBODY or command.verb == SHOOT:
                _draw_bow(table, field, index, target, fire, gait == Gait.WALK)
                drawn = index
    if command.verb == SHOOT and _pauses(table, field, number, first):
        jot(field, PAUSED, drawn)
    elif drawn != NOBODY and not _lets_fly(table, field, number, first) and command.verb == SHOOT:
        jot(field, NO_SHOT, drawn)


@rule
def _pauses(table: Table, field: Field, number: int, first: int) -> bool:
    """Take back a volley that would risk friends who were not at risk when its order was given (T19)."""
    squad, command, ledger, risked = table.squads[number], table.commands[number], field.ledgers[0], 0
    for row in range(first, ledger.shots):
        risked |= friends_at_risk(table, field, field.shots[row])
    if command.risked == ANY_RISK:
        command.risked = risked
    if risked & ~command.risked == 0:
        return False
    for row in range(first, ledger.shots):
        if field.shots[row].target != NOBODY:
            field.bouts[field.shots[row].target].arrows -= 1
            field.plans[command.squad].shots -= 1
    for entry in range(squad.first, squad.first + squad.count):
        field.bouts[table.roll[entry]].dazed = False
    ledger.shots = first
    return True


@rule
def _lets_fly(table: Table, field: Field, number: int, first: int) -> bool:
    """Spend the arrows that a squad has listed, and say whether anyone had a shot."""
    squad, dazed = table.squads[number], False
    for row in range(first, field.ledgers[0].shots):
        shot = field.shots[row]
        archer = field.fighters[shot.archer]
        reload = field.bands[band_at(field.bands, field.kits[archer.kit], shot.area, shot.inches)].reload
        # This turn's upkeep takes one off the reload.
        archer.loosed, archer.reload = archer.loosed + 1, max(archer.reload, reload + 1 if reload > 0 else 0)
        field.bouts[shot.archer].activity = Activity.ARCHERY.value
        expose(table, shot.archer)
        if shot.target != NOBODY:
            field.bouts[shot.target].attacked = True
    for entry in range(squad.first, squad.first + squad.count):
        if field.bouts[table.roll[entry]].dazed:
            field.fighters[table.roll[entry]].stunned, dazed = False, True
            jot(field, DAZED, table.roll[entry])
    return dazed or field.ledgers[0].shots > first


@rule
def has_shot(table: Table, field: Field, number: int, target: int) -> bool:
    """Whether most of a squad's archers who have arrows could shoot at a target under its order, reloading apart."""
    squad, shot, asked, able = table.squads[number], field.shots[len(field.shots) - 1], 0, 0
    fire = BEST_FIRE if table.commands[number].verb == ATTACK else table.commands[number].option
    stride = squad.count // _ASKED + 1
    for start in range(squad.first, squad.first + squad.count, stride):
        for entry in range(start, min(start + stride, squad.first + squad.count)):
            archer = field.fighters[table.roll[entry]]
            if has_arrows(field.laws[0], archer, field.kits[archer.kit]):
                shot.archer, shot.nth, asked = table.roll[entry], 0, asked + 1
                able += 1 if _sight(table, field, shot, target, fire, False) else 0
                break
    return able > 0 and 2 * able >= asked


@rule
def _enemy_within(table: Table, number: int, inches: float) -> bool:
    """False only if no enemy is that near to any figure of a squad. It spares each figure a search of its own."""
    squad = table.squads[number]
    first, last = stretch_near(table, 1 - squad.side, squad.x, squad.y, inches + squad.extent)
    if squad.foe != NOBODY or last - first > 16 * squad.count:
        return True
    for place in range(first, last):
        enemy = table.squads[table.line[place]]
        if length(enemy.x - squad.x, enemy.y - squad.y) <= inches + squad.extent + enemy.extent:
            return True
    return False


@rule
def target_at_will(table: Table, number: int, bow: Kit) -> int:
    """The nearest enemy squad in sight that is not fighting friends; failing that, the nearest out of sight.

    In a large battle it overlooks those that are far beyond the bow's reach.
    """
    squad = table.squads[number]
    if squad.nearest != NOBODY and table.squads[squad.nearest].foe == NOBODY and not table.squads[squad.nearest].unseen:
        if in_view(table, number, squad.nearest):
            return squad.nearest
    seen, unseen, least_seen, least_unseen = NOBODY, NOBODY, 1e9, 1e9
    reach = max(bow.aimed_reach, bow.area_reach) + squad.extent
    first, last = stretch_near(table, 1 - squad.side, squad.x, squad.y, reach)
    for place in range(first, last):
        enemy = table.squads[table.line[place]]
        inches = length(enemy.x - squad.x, enemy.y - squad.y)
        if enemy.foe != NOBODY or enemy.unseen or inches >= least_seen:
            continue
        if in_view(table, number, table.line[place]):
            seen, least_seen = table.line[place], inches
        elif inches < least_unseen:
            unseen, least_unseen = table.line[place], inches
    return unseen if seen == NOBODY else seen


@rule
def in_view(table: Table, number: int, other: int) -> bool:
    """Whether nothing stands between a figure of one squad and a figure of the other."""
    squad, enemy = table.squads[number], table.squads[other]
    base = table.bases[table.roll[squad.first + squad.count // 2]]
    target = table.bases[table.roll[enemy.first + enemy.count // 2]]
    return look(table.land, base.x, base.y, target.x, target.y)[0] == SEEN


@rule
def _draw_bow(table: Table, field: Field, index: int, target: int, fire: int, moving: bool) -> None:
    """List one archer's arrows."""
    law, ledger, archer = field.laws[0], field.ledgers[0], field.fighters[index]
    kit, listed, rate = field.kits[archer.kit], 0, 1
    while listed < rate:
        shot = field.shots[ledger.shots]
        shot.archer, shot.nth = index, listed
        if not _sight(table, field, shot, target, fire, True):
            break
        rate = arrows(law, archer, kit, field.bands[band_at(field.bands, kit, shot.area, shot.inches)], moving)
        if listed >= rate or archer.stunned:
            field.bouts[index].dazed = listed < rate
            break
        ledger.shots, listed = ledger.shots + 1, listed + 1
        if shot.target != NOBODY:
            field.bouts[shot.target].arrows += 1
            field.plans[target].shots += 1


@rule
def _sight(table: Table, field: Field, shot: Shot, target: int, fire: int, spreads: bool) -> bool:
    """Point a shot at the order's spot, its figure, or the next figure of its squad that can be shot at.

    A volley spreads: rather than aim at one who has had his share, an archer drops an arrow on another (T19).
    """
    base, archer = table.bases[shot.archer], field.fighters[shot.archer]
    command, kit = table.commands[base.squad], field.kits[archer.kit]
    if target == NOBODY:
        shot.target, shot.x, shot.y, shot.area, shot.covered = NOBODY, command.x, command.y, True, False
        shot.inches = max(length(shot.x - base.x, shot.y - base.y) - base.radius, 0.0)
        if shot.inches >= kit.area_reach or shot.inches > table.victory.clock[0].visibility:
            return False
        take_aim(
            field.laws[0], shot, archer, kit, field.bands[band_at(field.bands, kit, True, shot.inches)], archer, kit
        )
        return True
    squad, turn = table.squads[target], field.plans[target].shots if spreads else 0
    singled = command.piece != NOBODY and command.squad == target
    share, passed_over = turn // squad.count + _OVER_HIS_SHARE, False
    for attempt in range(4):
        area, evenly = attempt % 2 == 1, attempt < 2 and spreads and not singled
        if fire == (AIMED_FIRE if area else AREA_FIRE) or (attempt >= 2 and not passed_over):
            continue
        for nth in range(1 if singled else min(squad.count, _LOOKS)):
            place = (turn + nth * max(squad.count // _LOOKS, 1)) % squad.count
            victim = command.piece if singled else table.roll[squad.first + place]
            if evenly and field.bouts[victim].arrows >= share:
                passed_over = True
            elif _points_at(table, field, shot, victim, area):
                if command.verb == SHOOT or _is_worth_an_arrow(table, field, shot):
                    return True
                # The rest of the squad will be no better marks.
                break
    return False


@rule
def _points_at(table: Table, field: Field, shot: Shot, victim: int, area: bool) -> bool:
    """Aim at a figure, if he is in range and, for aimed fire, in sight. Only a `shoot` order risks friends."""
    base, enemy, archer, target = (
        table.bases[shot.archer],
        table.bases[victim],
        field.fighters[shot.archer],
        field.fighters[victim],
    )
    kit = field.kits[archer.kit]
    shot.target, shot.x, shot.y, shot.area, shot.inches = victim, enemy.x, enemy.y, area, gap(base, enemy)
    if shot.inches >= (kit.area_reach if area else kit.aimed_reach) or shot.inches > table.victory.clock[0].visibility:
        return False
    if enemy.unseen or (table.commands[base.squad].verb != SHOOT and friends_at_risk(table, field, shot) != 0):
        return False
    if not area and (look(table.land, base.x, base.y, shot.x, shot.y)[0] != SEEN or is_screened(table, victim, base)):
        return False
    shot.covered = not area and in_cover(table.land, enemy.x, enemy.y, enemy.radius, base.x, base.y)
    band = field.bands[band_at(field.bands, kit, area, shot.inches)]
    take_aim(field.laws[0], shot, archer, kit, band, target, field.kits[target.kit])
    return True


@rule
def _is_worth_an_arrow(table: Table, field: Field, shot: Shot) -> bool:
    """Fire at will keeps the last arrows for a fair chance of doing harm, or any at the closest range (T19)."""
    law, archer = field.laws[0], field.fighters[shot.archer]
    if law.quiver < 0 or law.quiver - archer.loosed - shot.nth > law.archery_last_arrows:
        return True
    chance, closest = chance_of_harm(table, field, shot), field.bands[field.kits[archer.kit].aimed_bands]
    return chance >= law.archery_fair_chance or (chance > 1e-9 and not shot.area and shot.inches < closest.under)


@rule
def _cast(table: Table, field: Field, index: int) -> bool:
    """Cast his spear, if an enemy who is fighting no friend is in reach and in sight (S10)."""
    base, fighter = table.bases[index], field.fighters[index]
    reach = min(field.laws[0].thrown_reach, table.victory.clock[0].visibility)
    best, least = NOBODY, 1e9
    for nth in range(gather_round(table.grid, table.bases, 1 - base.side, base.x, base.y, base.radius + reach)):
        victim = table.grid.near[nth]
        enemy = table.bases[victim]
        if enemy.status != FIGHTING or enemy.unseen or enemy.contacts > 0 or gap(base, enemy) > reach:
            continue
        # A squad spreads its spears.
        cost = gap(base, enemy) + reach * field.bouts[victim].claims
        if cost < least and look(table.land, base.x, base.y, enemy.x, enemy.y)[0] == SEEN:
            best, least = victim, cost
    if best == NOBODY:
        return False
    # The cast is his one roll of the turn.
    field.bouts[index].spent = True
    if fighter.stunned:
        fighter.stunned = False
        jot(field, DAZED, index)
        return True
    fighter.spear = False
    field.bouts[index].activity = Activity.ARCHERY.value
    commit(table, field, index, best, Stroke.CAST.value, False)
    return True
