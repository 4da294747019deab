"""The decisions of the simultaneous turn, and their verbs (T7)."""

from dataclasses import replace
from typing import Any

from game.core.keys import Key
from game.core.orders import CONCEDE, DONE, UMPIRE_VERBS, Decision, Verb
from game.table.morale.pursuit import takes_orders
from game.table.pieces import MOST_WAYPOINTS
from game.table.plans.briefing import PLAN
from game.table.squads.position import Position

MOST_RANKS = 1_000
_RANKS = Key("ranks", 0, "How deep the squad forms up. 0 keeps its depth.", span=(0, MOST_RANKS))


def ask(battle: Position[Any], side: int) -> Decision:
    name = battle.scenario.sides[side].name
    if battle.turn == 0:
        free = tuple(n for n, (owner, squad) in enumerate(battle.scenario.squads()) if owner == side and not squad.at)
        place = Verb(
            "place", "Place", "Draw a squad up inside your zone.", "M", free, path=1, facing=True, options=(_RANKS,)
        )
        done = Verb(DONE, "Finish deploying", "Leave the squads where they stand.", ends=True)
        prompt = f"{name}: draw up your squads inside your zone."
        return Decision(side, "deploy", prompt, (place, done, CONCEDE), secret=battle.scenario.foggy)
    verbs = [verb for verb in battle.verbs(side, _usual_verbs(battle, side)) if verb.squads != ()]
    done = Verb(DONE, "Resolve turn", "Squads with no new order carry on with the last.", ends=True)
    prompt = f"{name}: give your orders." if verbs else f"{name}: no squad can take orders this turn."
    return Decision(side, "orders", prompt, (*verbs, done, CONCEDE, *UMPIRE_VERBS), secret=True)


def _usual_verbs(battle: Position[Any], side: int) -> dict[str, Verb]:
    squads = tuple(number for number in battle.squads(side) if takes_orders(battle.table, number))
    gait = (battle.gait,) if battle.gait else ()
    going = Verb("move", "Move", "Go to a place, by any waypoints, and form up there.", "M", squads)
    going = replace(going, path=MOST_WAYPOINTS, facing=True, options=(*gait, _RANKS))
    attack = Verb("attack", "Attack", "Close with a squad or a figure, and follow it.", "A", squads, options=gait)
    delegate = Verb("delegate", "Delegate", "The computer commands this squad until you give it an order.", "D", squads)
    verbs = (
        Verb("hold", "Hold", "Stand, face and shoot at will.", "H", squads, facing=True),
        going,
        Verb("shoot", "Shoot", "Shoot at a target, whatever the risk to friends.", "S", squads, ("enemy", "figure")),
        replace(attack, aims=("enemy", "figure"), path=MOST_WAYPOINTS),
        replace(
            going,
            name="withdraw",
            label="Withdraw",
            help="Break contact and fall back to a place. From one at the table's edge, leave the battle.",
            key="W",
        ),
        replace(delegate, options=(PLAN,)),
        Verb(
            "detach",
            "Detach",
            "Make the chosen figures a squad of their own.",
            squads=tuple(squad for squad in squads if battle.table.squads[squad].count > 1),
            pieces=True,
        ),
        Verb(
            "join",
            "Join",
            "Become part of a friendly squad nearby.",
            "J",
            squads * (len(battle.squads(side)) > 1),
            ("friend",),
        ),
    )
    return {verb.name: verb for verb in verbs}
