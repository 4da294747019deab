"""A skirmish turn, and the entry point that plays them."""

from game.core.battle import DOCTRINES
from game.rules.skirmish.archery.shooting import aim, shoot
from game.rules.skirmish.field import Field
from game.rules.skirmish.melee.pairing import pair_off
from game.rules.skirmish.melee.shields import lend_shields
from game.rules.skirmish.melee.striking import exchange_blows
from game.rules.skirmish.movement.phase import move, plan_moves
from game.rules.skirmish.tactics.captain import lead_as_captain
from game.rules.skirmish.tactics.recruit import lead_as_recruit
from game.rules.skirmish.upkeep import keep_up
from game.table.compiler.compiling import rule
from game.table.fog.knowledge import exchange_memories, remember
from game.table.fog.searching import heed_fog
from game.table.morale.pursuit import pursue_unbidden
from game.table.morale.shocks import clear_nerves, note_charges
from game.table.pieces import FALL_BACK, NOBODY, REHEARSAL, Table
from game.table.routes.network import Router
from game.table.upkeep import end_turn

_CAPTAIN = DOCTRINES.index("captain")


def run(table: Table, router: Router, field: Field, first: int, second: int, turns: int) -> None:
    """See `Position`. The phases are those of T6."""
    ledger, rolls = field.ledgers[0], turns != REHEARSAL
    for _ in range(max(turns, 1)):
        for side in range(2):
            doctrine = first if side == 0 else second
            if doctrine != NOBODY and not table.victory.armies[side].ready:
                exchange_memories(table, field.fighters, field.remembered, side)
                if doctrine == _CAPTAIN:
                    lead_as_captain(table, router, field, side)
                else:
                    lead_as_recruit(table, router, field, side)
                heed_fog(table, router, side, doctrine == _CAPTAIN)
                exchange_memories(table, field.fighters, field.remembered, side)
        if turns == 0:
            return
        clear_scratch(table, field)
        pursue_unbidden(table)
        plan_moves(table, router, field)
        aim(table, field)
        if rolls:
            shoot(table, field)
        ledger.shot_beat = ledger.beat
        remember(table, field.fighters, field.remembered)
        # Blows at those who withdraw come before they move, and all the rest after.
        for parting in (True, False):
            if not parting:
                move(table, router, field)
                note_charges(table)
            _fight(table, field, parting, rolls)
        if not rolls:
            return
        ledger.melee_beat = ledger.beat
        ledger.beat += 1
        keep_up(table, field)
        end_turn(table)
        if table.victory.clock[0].over:
            return


@rule
def clear_scratch(table: Table, field: Field) -> None:
    clear_nerves(table)
    ledger = field.ledgers[0]
    ledger.blows = ledger.shots = ledger.notes = ledger.beat = 0
    for number in range(table.victory.clock[0].squads):
        squad = table.squads[number]
        field.plans[number].shots, field.plans[number].lost = 0, False
        for entry in range(squad.first, squad.first + squad.count):
            bout = field.bouts[table.roll[entry]]
            bout.activity = bout.claims = bout.arrows = 0
            bout.spent = bout.dazed = bout.attacked = bout.bolted = bout.guarding = bout.lending = False
            bout.guard = bout.second_guard = bout.bearer = NOBODY


@rule
def _fight(table: Table, field: Field, parting: bool, rolls: bool) -> None:
    """The melee phase; or, with `parting`, the blows at those who are about to break contact (T9)."""
    fighting = False
    for place in range(table.victory.armies[1].last):
        squad = table.squads[table.line[place]]
        fighting = fighting or (squad.foe != NOBODY and (squad.motion == FALL_BACK or not parting))
    if not fighting:
        return
    first = field.ledgers[0].blows
    if not parting:
        for place in range(table.victory.armies[1].last):
            lend_shields(table, field, table.line[place])
    pair_off(table, field, parting)
    if rolls:
        exchange_blows(table, field, first)
