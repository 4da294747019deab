"""Before any blow is rolled: whom each figure strikes."""

from game.rules.skirmish.dragons import can_strike
from game.rules.skirmish.field import Field
from game.rules.skirmish.harm.chances import promise
from game.rules.skirmish.horses import helpless
from game.rules.skirmish.melee.meeting import arc_of, level_at
from game.rules.skirmish.state import Activity, Stroke
from game.table.compass import FRONT, REAR, toward
from game.table.compiler.compiling import rule
from game.table.contacts import gap
from game.table.fog.knowledge import expose
from game.table.neighbours.searching import gather_box, gather_round
from game.table.pieces import CONTACT, FALL_BACK, FIGHTING, NOBODY, Base, Command, Table
from game.table.sight import wall_between


@rule
def pair_off(table: Table, field: Field, parting: bool) -> None:
    """List a blow for everyone who can strike one (T8); with `parting`, only at enemies who withdraw (T9)."""
    # Dragons choose first, since a bite lays the head open to the fighter that it is aimed at (S30).
    for dragons in (True, False):
        for place in range(table.victory.armies[1].last):
            number = table.line[place]
            squad = table.squads[number]
            if squad.foe == NOBODY and (parting or dragons):
                continue
            if field.kits[field.fighters[table.roll[squad.first]].kit].dragon != dragons:
                continue
            reaches = measured = False
            for entry in range(squad.first, squad.first + squad.count):
                index = table.roll[entry]
                pike = not parting and field.kits[field.fighters[index].kit].second_rank
                if pike and not measured:
                    reaches, measured = _melee_nearby(table, number, field.laws[0].second_rank_reach), True
                if table.bases[index].contacts > 0 or (pike and reaches):
                    pair(table, field, index, parting)


@rule
def pair(table: Table, field: Field, index: int, parting: bool) -> None:
    """List one figure's blows."""
    base, fighter, bout = table.bases[index], field.fighters[index], field.bouts[index]
    if base.status != FIGHTING or bout.spent or fighter.unaware or helpless(fighter):
        return
    # One who flees, and is in contact after his move, has not got away and fights like any other (S31).
    if table.squads[base.squad].motion == FALL_BACK and (parting or not fighter.retreating):
        return
    first, last = Stroke.WEAPON.value, Stroke.WEAPON.value
    if field.kits[fighter.kit].dragon:
        first, last = Stroke.BITE.value, Stroke.TAIL.value
    elif base.contacts == 0:
        first = last = Stroke.OVER.value
    for stroke in range(first, last + 1):
        _choose(table, field, index, stroke, parting)


@rule
def _choose(table: Table, field: Field, index: int, stroke: int, parting: bool) -> None:
    """Pick a victim for one stroke: the ordered target, or else the likeliest kill, shared with others' blows."""
    base, blow = table.bases[index], field.blows[field.ledgers[0].blows]
    count = (
        _over_friends(table, field, index) if stroke == Stroke.OVER else _in_touch(table, field, index, stroke, parting)
    )
    if count == 0:
        return
    best, most = table.grid.near[0], -1.0
    for nth in range(count if count > 1 else 0):
        victim = table.grid.near[nth]
        level_at(table, field, blow, index, victim, stroke, parting)
        target = field.fighters[victim]
        kill, worth = promise(field.laws[0], blow, target, field.kits[target.kit], field.parts[target.body + blow.mark])
        appeal = (kill + 0.01 * worth) / (1 + field.bouts[victim].claims)
        appeal += _ordered(table.commands[base.squad], victim, table.bases[victim].squad)
        if appeal > most:
            best, most = victim, appeal
    commit(table, field, index, best, stroke, parting)
    field.bouts[index].spent = True
    effort = Activity.SECOND_RANK.value if stroke == Stroke.OVER else Activity.MELEE.value
    field.bouts[index].activity = max(field.bouts[index].activity, effort)
    if stroke == Stroke.BITE:
        field.fighters[best].bitten_by, field.fighters[best].bitten_turn = index, table.victory.clock[0].turn


@rule
def commit(table: Table, field: Field, index: int, victim: int, stroke: int, parting: bool) -> None:
    """Add a blow to the turn's list."""
    ledger = field.ledgers[0]
    level_at(table, field, field.blows[ledger.blows], index, victim, stroke, parting)
    ledger.blows += 1
    field.bouts[victim].claims += 1
    field.bouts[victim].attacked = True
    expose(table, index)
    if stroke != Stroke.CAST:
        expose(table, victim)


@rule
def _ordered(command: Command, victim: int, squad: int) -> float:
    return 4.0 if victim == command.piece else 2.0 if squad == command.squad else 0.0


@rule
def _in_touch(table: Table, field: Field, index: int, stroke: int, parting: bool) -> int:
    """Put in `grid.near` the enemies in contact that this stroke can reach, and count them."""
    base, count = table.bases[index], 0
    for entry in range(base.first_contact, base.first_contact + base.contacts):
        victim = table.contacts[entry]
        enemy = table.bases[victim]
        if enemy.status != FIGHTING or (parting and not is_leaving(table, field, victim)):
            continue
        side = arc_of(base, enemy)
        if side != REAR if stroke == Stroke.WEAPON else can_strike(field.fighters[index], stroke, side):
            table.grid.near[count] = victim
            count += 1
    return count


@rule
def is_leaving(table: Table, field: Field, index: int) -> bool:
    fighter = field.fighters[index]
    return table.squads[table.bases[index].squad].motion == FALL_BACK and not (helpless(fighter) or fighter.penned)


@rule
def _over_friends(table: Table, field: Field, index: int) -> int:
    """As `_in_touch`, for a pike in the second rank (S8)."""
    base, reach, count = table.bases[index], field.laws[0].second_rank_reach, 0
    for nth in range(gather_round(table.grid, table.bases, 1 - base.side, base.x, base.y, base.radius + reach)):
        victim = table.grid.near[nth]
        enemy = table.bases[victim]
        if enemy.status != FIGHTING or enemy.contacts == 0:
            continue
        if gap(base, enemy) <= reach and arc_of(base, enemy) == FRONT and _fights_between(table, base, enemy):
            if not wall_between(table.land, base.x, base.y, enemy.x, enemy.y):
                table.grid.near[count] = victim
                count += 1
    return count


@rule
def _fights_between(table: Table, base: Base, enemy: Base) -> bool:
    """Whether one of the enemy's opponents stands on the line from a pikeman to him, or within contact of it (S8)."""
    ux, uy, inches = toward(base.x, base.y, enemy.x, enemy.y)
    for entry in range(enemy.first_contact, enemy.first_contact + enemy.contacts):
        friend = table.bases[table.contacts[entry]]
        dx, dy = friend.x - base.x, friend.y - base.y
        if friend.status == FIGHTING and 0.0 < dx * ux + dy * uy < inches:
            if abs(dx * uy - dy * ux) <= friend.radius + CONTACT:
                return True
    return False


@rule
def _melee_nearby(table: Table, number: int, inches: float) -> bool:
    """False only if no enemy in contact is that near to a squad. It spares each of its figures a search."""
    squad = table.squads[number]
    if squad.foe != NOBODY:
        return True
    left, top, right, bottom = table.land.width, table.land.height, 0.0, 0.0
    for entry in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[entry]]
        left, top, right, bottom = min(left, base.x), min(top, base.y), max(right, base.x), max(bottom, base.y)
    rim = inches + squad.radius
    for nth in range(gather_box(table.grid, table.bases, 1 - squad.side, left, top, right, bottom, rim)):
        if table.bases[table.grid.near[nth]].contacts > 0:
            return True
    return False
