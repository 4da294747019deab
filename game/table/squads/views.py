"""The table as a View."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.core.columns import grouped
from game.core.view import Card, Overlay, View, ViewInColumns, arrival_turns
from game.table.compass import bearings
from game.table.compiler.compiling import columns
from game.table.deployment.ground import zone_of
from game.table.missions.marks import objective_marks
from game.table.missions.scoresheet import Scoresheet
from game.table.pieces import DEAD, DUE, ESCAPED, FIGHTING, LOOSE, Status
from game.table.squads import asking, morale, obeying, previews
from game.table.squads.markers import fogged
from game.table.squads.position import Position

_Pieces = dict[str, Any]
"""A list or an array for each field of a Piece."""

_SHOWN = {FIGHTING: "fighting", DEAD: "fallen", LOOSE: "loose"}
_STATUSES = np.array([_SHOWN.get(Status(status), "gone") for status in range(ESCAPED + 1)], object)
# Beyond this many squads, orders are drawn as straight lines, since finding every route would be slow.
_MOST_ROUTED = 24
_MOST_NAMED = 12


def view(battle: Position[Any], side: int | None) -> View:
    whole = _unfogged(battle, side).whole()
    pieces, cards, overlays = whole.pieces, whole.cards, list(whole.overlays)
    if _is_fogged(battle):
        pieces, cards, markers = fogged(battle, pieces, cards)
        overlays += markers
    if side is not None and battle.turn == 0:
        overlays.append(Overlay("area", zone_of(battle.scenario, side), "order", "Your zone"))
    elif side is not None and not battle.clock.over:
        squads = battle.squads(side)
        for number in squads:
            overlays += previews.order_marks(
                battle, number, previews.route_of(battle, number, len(squads) <= _MOST_ROUTED)
            )
    return replace(whole, pieces=pieces, cards=cards, overlays=tuple(overlays))


def in_columns(battle: Position[Any]) -> ViewInColumns:
    return ViewInColumns.of(view(battle, None)) if _is_fogged(battle) else _unfogged(battle, None)


def _is_fogged(battle: Position[Any]) -> bool:
    return battle.observer is not None and not battle.clock.over


def _unfogged(battle: Position[Any], side: int | None) -> ViewInColumns:
    """Without the marks of a side's orders, too."""
    sheet = battle.scoresheet
    pieces = _pieces(battle, sheet)
    orders = _orders(battle, side) if side is not None and battle.turn else {}
    figures = battle.scenario.figures
    squads = grouped(pieces["id"][:figures], pieces["squad"][:figures]).items()
    statuses = columns(battle.table.bases)["status"].tolist()
    cards = tuple(_card(battle, n, members, pieces, statuses, orders.get(n, "")) for n, members in squads)
    phases = ("Deployment",) if battle.turn == 0 else battle.phases
    marks, scores = tuple(objective_marks(battle.scenario, sheet)), sheet.scores(battle.scenario)
    return ViewInColumns(View(battle.turn, phases[0], phases, (), cards, marks, scores), pieces)


def _orders(battle: Position[Any], side: int) -> dict[int, str]:
    """Each squad's standing order in words, with the ruleset's own option where that is not the usual one."""
    orders = {number: previews.order_text(battle, number) for number in battle.squads(side)}
    commands = battle.table.commands
    if chosen := [number for number in orders if commands[number].option and not commands[number].delegated]:
        verbs = asking.ask(battle, side).verbs
        keys = {verb.name: key for verb in verbs for key in verb.options if obeying.field_for(key) == "option"}
        for number in chosen:
            key, choice = keys.get(battle.verb_names[commands[number].verb]), commands[number].option
            # A choice lapses with its use, as a dragon's neck does with the dragon.
            if key and choice < len(key.choices):
                orders[number] += f" · {key.name}: {key.choices[choice]}"
    return orders


def _pieces(battle: Position[Any], sheet: Scoresheet) -> _Pieces:
    bases, looks = columns(battle.table.bases), battle.looks()
    badges, laden = list(map(itemgetter(1), looks)), _laden(battle, sheet)
    for index in np.flatnonzero(laden | bases["leader"] | bases["shaken"]).tolist():
        base = battle.table.bases[index]
        own = {"leader": base.leader, "laden": laden[index], "retreating" if base.beaten else "shaken": base.shaken}
        badges[index] = tuple(dict.fromkeys((*(badge for badge, worn in own.items() if worn), *badges[index])))
    for index in np.flatnonzero(bases["status"] > LOOSE).tolist():
        badges[index] = ()
    return {name: bases[name].copy() for name in ("side", "squad", "x", "y", "radius")} | {
        "id": np.arange(len(bases)),
        "name": battle.figure_names,
        "facing": bearings(bases["fx"], bases["fy"]),
        "models": list(map(itemgetter(0), looks)),
        "badges": badges,
        "status": _STATUSES[bases["status"]].tolist(),
    }


def _laden(battle: Position[Any], sheet: Scoresheet) -> NDArray[np.bool_]:
    count = len(battle.table.bases)
    return np.fromiter(map(sheet.is_laden, range(count)), bool) if sheet.errands else np.zeros(count, bool)


def _card(
    battle: Position[Any], number: int, members: Sequence[int], pieces: _Pieces, statuses: list[int], order: str
) -> Card:
    squad, name = battle.table.squads[number], battle.squad_name(number)
    own = [statuses[index] for index in members]
    figures = [index for index in members if statuses[index] == FIGHTING] or members
    notes = list(_who(battle, name, members, pieces)) if battle.somebodies else []
    due = not squad.count and DUE in own
    if due:
        notes.append(f"Arrives {arrival_turns(squad.arrives, squad.arrives_by)}.")
    if escaped := own.count(ESCAPED):
        notes.append(f"{escaped:,} safely away.")
    if len(battle.table.victory.errands) and (laden := sum("laden" in pieces["badges"][index] for index in figures)):
        notes.append(f"Carrying {laden}: it is slowed, and a carrier drops his load if he fights.")
    card = Card(
        number,
        int(squad.side),
        name,
        int(squad.count),
        "",
        pieces["models"][figures[0]],
        order,
        notes=tuple(notes),
        arrives=int(squad.arrives) if due else None,
        arrives_by=int(squad.arrives_by) if due else 0,
        delegated=bool(order and battle.table.commands[number].delegated),
    )
    return morale.on_card(battle, battle.card(card, figures))


def _who(battle: Position[Any], squad: str, members: Sequence[int], pieces: _Pieces) -> Iterator[str]:
    """Its leaders, and those who have names."""
    somebodies = sorted(battle.somebodies.intersection(members))
    named = [(pieces["name"][index], pieces["badges"][index], pieces["status"][index]) for index in somebodies]
    yield from (f"{name} is a leader." for name, badges, _ in named if "leader" in badges)
    for wanted, heading in (("fighting", "In it"), ("fallen", "Fallen")):
        names = [
            name + " (wounded)" * ("wounded" in badges)
            for name, badges, status in named
            if status == wanted and name != squad
        ]
        if names:
            more = f", and {len(names) - _MOST_NAMED:,} more" * (len(names) > _MOST_NAMED)
            yield f"{heading}: {', '.join(names[:_MOST_NAMED])}{more}."
