"""The table as a View."""

from typing import Any, Literal

from game.core.geometry import bearing
from game.core.view import ARRIVES, Card, Overlay, Piece, View
from game.table.compiler.compiling import columns
from game.table.deployment.ground import zone_of
from game.table.pieces import DEAD, DUE, FIGHTING, LOOSE
from game.table.referee import objective_marks
from game.table.squads import asking, obeying, previews
from game.table.squads.position import Position

_STATUSES: dict[int, Literal["fighting", "fallen", "gone", "loose"]] = {
    FIGHTING: "fighting",
    DEAD: "fallen",
    LOOSE: "loose",
}
# Beyond this many squads, orders are drawn as straight lines, since finding every route would be slow.
_MOST_ROUTED = 24


def view(battle: Position[Any], side: int | None) -> View:
    pieces = _pieces(battle)
    members: dict[int, list[int]] = {}
    for piece in pieces[: battle.scenario.figures]:
        members.setdefault(piece.squad, []).append(piece.id)
    orders = _orders(battle, side) if side is not None and battle.turn else {}
    cards = tuple(_card(battle, number, members[number], pieces, orders.get(number, "")) for number in sorted(members))
    overlays = objective_marks(battle.scenario, columns(battle.table.victory.goals)["held"].tolist())
    if side is not None and battle.turn == 0:
        overlays.append(Overlay("area", zone_of(battle.scenario, side), "order", "Your zone"))
    elif side is not None and not battle.clock.over:
        squads = battle.squads(side)
        for number in squads:
            overlays += previews.order_marks(
                battle, number, previews.route_of(battle, number, len(squads) <= _MOST_ROUTED)
            )
    phases = ("Deployment",) if battle.turn == 0 else battle.phases
    return View(battle.turn, phases[0], phases, pieces, cards, tuple(overlays))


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


def _pieces(battle: Position[Any]) -> tuple[Piece, ...]:
    bases = columns(battle.table.bases)[["side", "squad", "origin", "x", "y", "radius", "fx", "fy", "status"]].tolist()
    pieces = []
    for index, (base, (models, badges)) in enumerate(zip(bases, battle.looks(), strict=True)):
        side, squad, origin, x, y, radius, fx, fy, status = base
        name, facing = battle.figure_name(index, origin), bearing((0, 0), (fx, fy))
        shown = badges if status <= LOOSE else ()
        pieces.append(
            Piece(index, side, squad, name, x, y, radius, facing, models, shown, _STATUSES.get(status, "gone"))
        )
    return tuple(pieces)


def _card(battle: Position[Any], number: int, members: list[int], pieces: tuple[Piece, ...], order: str) -> Card:
    squad = battle.table.squads[number]
    figures = [index for index in members if pieces[index].status == "fighting"] or members
    awaited = not squad.count and any(battle.table.bases[index].status == DUE for index in members)
    notes, due = ((ARRIVES.format(squad.arrives),), int(squad.arrives)) if awaited else ((), None)
    name, models = battle.squad_name(number), pieces[figures[0]].models
    card = Card(number, int(squad.side), name, int(squad.count), "", models, order, notes=notes, arrives=due)
    return battle.card(card, figures)
