"""The recruit: archers shoot at will, and everyone else goes for the objective or the nearest enemy."""

from game.rules.skirmish.archery.aiming import has_shot, in_view, target_at_will
from game.rules.skirmish.archery.arrow import band_at
from game.rules.skirmish.field import AIMED_FIRE, BEST_FIRE, Field
from game.rules.skirmish.state import Kit
from game.rules.skirmish.tactics import intents
from game.rules.skirmish.tactics.habits import attack, goes_to_post, keep_post, obeys, remounts
from game.rules.skirmish.tactics.scouting import read_objectives
from game.table.commands import enemy_in_reach, give
from game.table.compass import length
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.duties import RUNNER
from game.table.objectives.refuge import FIGHTS, GOES, STAYS
from game.table.objectives.steadying import weakest_near
from game.table.pieces import HOLD, NOBODY, SHOOT, Squad, Table
from game.table.routes.network import Router

_CROWD = 4  # the fewest figures that are worth area fire
_FAIR_NUMBER = 6  # the hardest area roll that is worth an arrow


@rule
def lead_as_recruit(table: Table, router: Router, field: Field, side: int) -> None:
    army = table.victory.armies[side]
    read_objectives(table, router, field, side, False)
    for place in range(army.first, army.last):
        number = table.line[place]
        squad = table.squads[number]
        if not obeys(table, field, number):
            continue
        if squad.foe != NOBODY:
            attack(table, number, squad.foe, intents.FIGHT)
        elif table.duties[number].role >= RUNNER and goes_to_post(table, router, field, number) == GOES:
            continue
        elif not (remounts(table, field, number) or _shoots(table, field, number)):
            if not _plays_objective(table, router, field, number):
                attack(table, number, enemy_in_reach(table, router, number, weakest_near(table, number)), intents.CLOSE)


@rule
def _kit_of(table: Table, field: Field, squad: Squad) -> Kit:
    return field.kits[field.fighters[table.roll[squad.first]].kit]


@rule
def _shoots(table: Table, field: Field, number: int) -> bool:
    """Archers stand while they have arrows and a target that is worth them."""
    squad, command, quiver = table.squads[number], table.commands[number], field.laws[0].quiver
    kit, armed = _kit_of(table, field, squad), 0
    if not kit.archer or squad.nearest == NOBODY:
        return False
    for entry in range(squad.first, squad.first + squad.count):
        armed += 1 if field.fighters[table.roll[entry]].loosed != quiver else 0
    if 2 * armed < squad.count or field.fighters[table.roll[table.squads[squad.nearest].first]].unaware:
        return False
    target = target_at_will(table, number, kit)
    engaged = target == NOBODY
    enemy = table.squads[squad.nearest if engaged else target]
    inches = length(enemy.x - squad.x, enemy.y - squad.y)
    if inches > table.victory.clock[0].visibility or enemy.unseen:
        return False
    if inches < kit.aimed_reach and in_view(table, number, squad.nearest if engaged else target):
        risks = engaged and _worth_the_risk(table, field, enemy)
        give(command, SHOOT if risks else HOLD, intents.RISK if risks else intents.BIDE if engaged else intents.VOLLEY)
        command.squad, command.option = squad.nearest if risks else NOBODY, BEST_FIRE if quiver < 0 else AIMED_FIRE
        return engaged or has_shot(table, field, number, target)
    band = band_at(field.bands, kit, True, inches)
    if engaged or enemy.count < _CROWD or band < 0 or field.bands[band].number - kit.bow_skill > _FAIR_NUMBER:
        return False
    give(command, HOLD, intents.VOLLEY)
    return has_shot(table, field, number, target)


@rule
def _worth_the_risk(table: Table, field: Field, enemy: Squad) -> bool:
    """Half the hits on a melee fall on friends, so the enemy must be worth twice as much, and feel an arrow."""
    prize, stake = table.bases[table.roll[enemy.first]], table.bases[table.roll[table.squads[enemy.foe].first]]
    return prize.points >= 2.0 * stake.points and not _kit_of(table, field, enemy).dragon


@rule
def _plays_objective(table: Table, router: Router, field: Field, number: int) -> bool:
    """Make for the side's objective, unless an enemy who is awake is within a run."""
    squad, wanted = table.squads[number], table.aims[0].wanted
    if squad.nearest != NOBODY and not table.duties[number].pressing:
        enemy = table.squads[squad.nearest]
        awake = not field.fighters[table.roll[enemy.first]].unaware
        if apart(squad, enemy) < (min(_kit_of(table, field, squad).run, 12.0) if awake else 4.0):
            return False
    step = goes_to_post(table, router, field, number)
    if step == STAYS:
        keep_post(table, number)
    elif step == FIGHTS and wanted != NOBODY:
        attack(table, number, wanted, intents.MAKE_FOR)
    return step != FIGHTS or wanted != NOBODY
