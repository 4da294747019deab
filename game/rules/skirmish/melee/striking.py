"""Rolling the listed blows, the greatest range first."""

from game.rules.skirmish.dragons import can_strike, rolled_location
from game.rules.skirmish.field import DAZED, STRIKE, Field, jot, watched
from game.rules.skirmish.harm.casualties import credit, settle
from game.rules.skirmish.harm.chances import pick_mark, tally_blow, toll
from game.rules.skirmish.harm.margins import judge, suffer
from game.rules.skirmish.horses import helpless
from game.rules.skirmish.melee.meeting import arc_of, wishes
from game.rules.skirmish.melee.modifiers import modifier, weigh
from game.rules.skirmish.melee.shields import turn_shields
from game.rules.skirmish.state import Blow, Harm, Mark, Stroke
from game.table.compiler.compiling import rule
from game.table.contacts import gap
from game.table.dice import roll
from game.table.morale.shocks import note_blow
from game.table.pieces import CONTACT, FIGHTING, Table


@rule
def exchange_blows(table: Table, field: Field, first: int) -> None:
    """Strike the blows from `first` on. Those of one range are all weighed, then all rolled, then settled (S3)."""
    blows, ledger = field.blows, field.ledgers[0]
    turn_shields(field, first)
    while True:
        longest = -1.0
        for row in range(first, ledger.blows):
            if blows[row].pending:
                longest = max(longest, blows[row].range)
        if longest < 0.0:
            return
        ledger.beat += 1
        for row in range(first, ledger.blows):
            blow = blows[row]
            if blow.pending and blow.range == longest:
                blow.pending = False
                blow.beat = ledger.beat if _is_struck(table, field, blow) else 0
        for row in range(first, ledger.blows):
            if blows[row].beat == ledger.beat:
                strike(table, field, blows[row])
        ledger.beat += 1
        for row in range(first, ledger.blows):
            if blows[row].beat == ledger.beat - 1:
                settle(table, field, blows[row].victim)


@rule
def _is_struck(table: Table, field: Field, blow: Blow) -> bool:
    """Whether a blow still comes, after those of greater range. If so it is weighed again, as things now stand."""
    base, enemy = table.bases[blow.attacker], table.bases[blow.victim]
    attacker, victim = field.fighters[blow.attacker], field.fighters[blow.victim]
    law, kit, foe = field.laws[0], field.kits[attacker.kit], field.kits[victim.kit]
    if base.status != FIGHTING or enemy.status != FIGHTING or helpless(attacker):
        return False
    if attacker.stunned:
        attacker.stunned = False
        jot(field, DAZED, blow.attacker)
        return False
    reach = law.second_rank_reach if blow.stroke == Stroke.OVER else CONTACT
    if field.bouts[blow.victim].bolted and gap(base, enemy) > reach + 1e-9:
        return False
    if kit.dragon and not can_strike(attacker, blow.stroke, arc_of(base, enemy)):
        return False
    if attacker.kit != blow.attacker_kit or victim.kit != blow.victim_kit:
        # A fall has taken the force out of the charge.
        blow.closing = 0.0
        blow.mark = Mark.FIGURE.value if blow.mark == Mark.HORSE and not foe.mounted else blow.mark
    if foe.dragon:
        pick_mark(law, blow, attacker, kit, victim, foe, field.parts, *wishes(table, field, blow))
    else:
        weigh(law, blow, attacker, kit, victim, foe, field.parts[0])
    return True


@rule
def strike(table: Table, field: Field, blow: Blow) -> None:
    """Roll a weighed blow (S1). One at a figure that was slain at the same moment is not rolled."""
    law, victim, foe = field.laws[0], field.fighters[blow.victim], field.kits[blow.victim_kit]
    if victim.slain:
        blow.beat = 0
        return
    if watched(field):
        blow.expected = tally_blow(field.odds, law, field.locations, blow, victim, foe, field.parts)
    nth = 4 * blow.stroke
    blow.place1 = blow.place2 = 0
    if foe.dragon and law.rolls_locations:
        blow.place1 = roll(table.dice, STRIKE, blow.attacker, nth + 2, 6)
        blow.place2 = roll(table.dice, STRIKE, blow.attacker, nth + 3, 6)
        blow.mark = rolled_location(field.locations, victim, blow.place1 + blow.place2)
        blow.armour = -field.parts[victim.body + blow.mark].armour
    part = field.parts[victim.body + blow.mark]
    blow.die1 = roll(table.dice, STRIKE, blow.attacker, nth, 6)
    blow.die2 = roll(table.dice, STRIKE, blow.attacker, nth + 1, 6)
    margin = blow.die1 + blow.die2 + modifier(blow)
    if watched(field):
        harm = judge(law, victim, foe, part, blow.mark, margin, blow.merciful)
        blow.toll = toll(law, victim, foe, blow.mark, margin, harm)
    blow.harm = suffer(law, victim, foe, part, blow.mark, margin, blow.merciful)
    blow.slew, blow.spared = victim.slain and not victim.spared, victim.spared
    if blow.harm != Harm.MISS:
        credit(table, field, blow.attacker, blow.victim, blow.slew)
        if blow.stroke != Stroke.CAST and blow.harm != Harm.STUN:
            note_blow(table, blow.attacker, blow.victim, victim.slain)
