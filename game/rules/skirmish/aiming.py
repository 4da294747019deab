"""Before any arrow is rolled: who shoots, at what, and whether friends are at risk."""

from game.rules.skirmish.archery import arrows, band_at, cell_centre, covers, stands_in, take_aim
from game.rules.skirmish.field import AIMED_FIRE, AREA_FIRE, BEST_FIRE, DAZED, NO_FIRE, Field, jot
from game.rules.skirmish.horses import helpless
from game.rules.skirmish.pairing import commit
from game.rules.skirmish.records import Activity, Gait, Shot, Stroke
from game.table.compass import length, toward
from game.table.compiling import Floats, Rows, rule
from game.table.neighbours import gather_round
from game.table.pieces import ATTACK, EITHER, FIGHTING, HOLD, MOVE, NOBODY, SHOOT, Base, Grid, Table
from game.table.sight import SEEN, in_cover, look
from game.table.stock import gap

# An archer looks at no more than this many figures of a squad for a shot, however large it is.
_LOOKS = 8
_CELL_DIAGONAL = 0.71


@rule
def aim_squad(table: Table, field: Field, number: int) -> None:
    """List the arrows and spears that a squad's order has it loose this turn (S10, S22, T7)."""
    squad, command, gait = table.squads[number], table.commands[number], field.plans[number].gait
    fire = BEST_FIRE if command.verb == ATTACK else command.option
    if fire == NO_FIRE or command.verb not in (HOLD, MOVE, ATTACK, SHOOT):
        return
    target, in_reach, chosen, measured = command.squad, False, False, False
    for entry in range(squad.first, squad.first + squad.count):
        index = table.roll[entry]
        fighter = field.fighters[index]
        archer = field.kits[fighter.kit].archer
        if not (archer or fighter.spear) or table.bases[index].contacts > 0 or fighter.unaware or helpless(fighter):
            continue
        if fighter.spear and not measured:
            in_reach, measured = _enemy_within(table, number, field.laws[0].thrown_reach), True
        if fighter.spear and in_reach and _cast(table, field, index):
            continue
        if archer and gait <= Gait.WALK:
            if not chosen and command.verb != SHOOT and command.verb != ATTACK:
                target, chosen = target_at_will(table, number), True
            if target != NOBODY or command.verb == SHOOT:
                _draw_bow(table, field, index, target, fire, gait == Gait.WALK)


@rule
def _enemy_within(table: Table, number: int, inches: float) -> bool:
    """False only if no enemy is that near to any figure of a squad. It spares each figure a search of its own."""
    squad = table.squads[number]
    enemies = table.victory.armies[1 - squad.side]
    if squad.foe != NOBODY or enemies.last - enemies.first > 16 * squad.count:
        return True
    for place in range(enemies.first, enemies.last):
        enemy = table.squads[table.line[place]]
        if length(enemy.x - squad.x, enemy.y - squad.y) <= inches + squad.extent + enemy.extent:
            return True
    return False


@rule
def target_at_will(table: Table, number: int) -> int:
    """The nearest enemy squad in sight that is not fighting friends; failing that, the nearest out of sight."""
    squad = table.squads[number]
    enemies = table.victory.armies[1 - squad.side]
    if squad.nearest != NOBODY and table.squads[squad.nearest].foe == NOBODY and in_view(table, number, squad.nearest):
        return squad.nearest
    seen, unseen, least_seen, least_unseen = NOBODY, NOBODY, 1e9, 1e9
    for place in range(enemies.first, enemies.last):
        enemy = table.squads[table.line[place]]
        inches = length(enemy.x - squad.x, enemy.y - squad.y)
        if enemy.foe != NOBODY or inches >= least_seen:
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
    law, ledger, archer = field.laws[0], field.ledgers[0], field.fighters[index]
    kit, loosed, reload = field.kits[archer.kit], 0, 0
    if archer.reload > 0 or archer.loosed == law.quiver or (moving and kit.moving_rate == 0):
        return
    rate = 1
    while loosed < rate:
        shot = field.shots[ledger.shots]
        shot.archer, shot.nth = index, loosed
        if not _sight(table, field, shot, target, fire):
            break
        band = field.bands[band_at(field.bands, kit, shot.area, shot.inches)]
        rate = arrows(law, archer, kit, band, moving)
        if loosed >= rate:
            break
        if archer.stunned:
            archer.stunned = False
            jot(field, DAZED, index)
            break
        victim = archer if shot.target == NOBODY else field.fighters[shot.target]
        take_aim(law, shot, archer, kit, band, victim, field.kits[victim.kit])
        ledger.shots, loosed, reload = ledger.shots + 1, loosed + 1, max(reload, band.reload)
        if shot.target != NOBODY:
            field.bouts[shot.target].attacked = True
            field.plans[target].shots += 1
    if loosed > 0:
        # This turn's upkeep takes one off the reload.
        archer.loosed, archer.reload = archer.loosed + loosed, reload + 1 if reload > 0 else 0
        field.bouts[index].activity = Activity.ARCHERY.value


@rule
def _sight(table: Table, field: Field, shot: Shot, target: int, fire: int) -> bool:
    """Point a shot at the order's spot, its figure, or the next figure of its squad that can be shot at."""
    base = table.bases[shot.archer]
    command, kit = table.commands[base.squad], field.kits[field.fighters[shot.archer].kit]
    visibility, careful = table.victory.clock[0].visibility, command.verb != SHOOT
    if target == NOBODY:
        shot.target, shot.x, shot.y, shot.area, shot.covered = NOBODY, command.x, command.y, True, False
        shot.inches = max(length(shot.x - base.x, shot.y - base.y) - base.radius, 0.0)
        return shot.inches < kit.area_reach and shot.inches <= visibility
    squad, turn = table.squads[target], field.plans[target].shots
    singled = command.piece != NOBODY and command.squad == target
    for area in (False, True):
        if fire == (AIMED_FIRE if area else AREA_FIRE):
            continue
        for nth in range(1 if singled else min(squad.count, _LOOKS)):
            place = (turn + nth * max(squad.count // _LOOKS, 1)) % squad.count
            victim = command.piece if singled else table.roll[squad.first + place]
            enemy = table.bases[victim]
            shot.target, shot.x, shot.y, shot.area, shot.inches = victim, enemy.x, enemy.y, area, gap(base, enemy)
            if shot.inches >= (kit.area_reach if area else kit.aimed_reach) or shot.inches > visibility:
                continue
            if area:
                shot.covered = False
                if not (careful and endangers_friends(table.grid, table.bases, field.scatter, shot)):
                    return True
            elif not (careful and enemy.contacts > 0) and look(table.land, base.x, base.y, shot.x, shot.y)[0] == SEEN:
                shot.covered = in_cover(table.land, enemy.x, enemy.y, enemy.radius, base.x, base.y)
                return True
    return False


@rule
def cell_on_table(archer: Base, shot: Shot, slide: float, cell: int) -> tuple[float, float, float, float]:
    """The centre of a cell of an area shot's grid, and the direction of the line of fire (S19)."""
    ux, uy, inches = toward(archer.x, archer.y, shot.x, shot.y)
    if inches == 0.0:
        ux, uy = archer.fx, archer.fy
    beyond, right = cell_centre(slide, cell)
    return shot.x + ux * beyond - uy * right, shot.y + uy * beyond + ux * right, ux, uy


@rule
def found_in_cell(grid: Grid, bases: Rows[Base], shot: Shot, slide: float, cell: int) -> int:
    """The figure that an arrow in this cell hits, or NOBODY (S20)."""
    x, y, ux, uy = cell_on_table(bases[shot.archer], shot, slide, cell)
    found = NOBODY
    for nth in range(gather_round(grid, bases, EITHER, x, y, _CELL_DIAGONAL)):
        base = bases[grid.near[nth]]
        beyond, right = (base.x - x) * ux + (base.y - y) * uy, (base.y - y) * ux - (base.x - x) * uy
        if base.status == FIGHTING and covers(base.radius, beyond, right):
            return int(grid.near[nth])
        if base.status == FIGHTING and stands_in(beyond, right):
            found = grid.near[nth]
    return found


@rule
def endangers_friends(grid: Grid, bases: Rows[Base], scatter: Floats, shot: Shot) -> bool:
    """Whether any slide of an area shot's grid could hit a friend (S22)."""
    side, farthest = bases[shot.archer].side, 0.0
    for face in range(6):
        farthest = max(farthest, abs(scatter[face]))
    if gather_round(grid, bases, side, shot.x, shot.y, farthest + 2.5) == 0:
        return False
    for face in range(6):
        for cell in range(1, 7 if face == 0 or scatter[face] != scatter[face - 1] else 1):
            found = found_in_cell(grid, bases, shot, scatter[face], cell)
            if found != NOBODY and bases[found].side == side:
                return True
    return False


@rule
def _cast(table: Table, field: Field, index: int) -> bool:
    """Cast his spear, if an enemy who is fighting no friend is in reach and in sight (S10)."""
    base, fighter = table.bases[index], field.fighters[index]
    reach = min(field.laws[0].thrown_reach, table.victory.clock[0].visibility)
    best, least = NOBODY, 1e9
    for nth in range(gather_round(table.grid, table.bases, 1 - base.side, base.x, base.y, base.radius + reach)):
        victim = table.grid.near[nth]
        enemy = table.bases[victim]
        if enemy.status != FIGHTING or enemy.contacts > 0 or gap(base, enemy) > reach:
            continue
        # A squad spreads its spears.
        cost = gap(base, enemy) + reach * field.bouts[victim].claims
        if cost < least and look(table.land, base.x, base.y, enemy.x, enemy.y)[0] == SEEN:
            best, least = victim, cost
    if best == NOBODY:
        return False
    if fighter.stunned:
        fighter.stunned = False
        jot(field, DAZED, index)
        return True
    fighter.spear = False
    field.bouts[index].activity = Activity.ARCHERY.value
    commit(table, field, index, best, Stroke.CAST.value, False)
    return True
