"""The table as a View."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

from game.core.view import Card, Overlay, Piece, View, arrival_turns
from game.table.compass import bearings
from game.table.compiler.compiling import columns
from game.table.deployment.ground import zone_of
from game.table.missions.marks import objective_marks
from game.table.missions.scoresheet import Scoresheet
from game.table.pieces import DEAD, DUE, ESCAPED, FIGHTING, LOOSE
from game.table.squads import asking, morale, obeying, previews
from game.table.squads.markers import fogged
from game.table.squads.position import Position

_STATUSES: dict[int, Literal["fighting", "fallen", "gone", "loose"]] = {
    FIGHTING: "fighting",
    DEAD: "fallen",
    LOOSE: "loose",
}
# Beyond this many squads, orders are drawn as straight lines, since finding every route would be slow.
_MOST_ROUTED = 24
_MOST_NAMED = 12


def view(battle: Position[Any], side: int | None) -> View:
    sheet = battle.scoresheet
    pieces = _pieces(battle, sheet)
    members: dict[int, list[int]] = {}
    for piece in pieces[: battle.scenario.figures]:
        members.setdefault(piece.squad, []).append(piece.id)
    orders = _orders(battle, side) if side is not None and battle.turn else {}
    cards = tuple(_card(battle, number, members[number], pieces, orders.get(number, "")) for number in sorted(members))
    overlays = objective_marks(battle.scenario, sheet)
    if battle.observer is not None and not battle.clock.over:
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
    phases = ("Deployment",) if battle.turn == 0 else battle.phases
    return View(battle.turn, phases[0], phases, pieces, cards, tuple(overlays), sheet.scores(battle.scenario))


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


def _pieces(battle: Position[Any], sheet: Scoresheet) -> tuple[Piece, ...]:
    bases, pieces = columns(battle.table.bases), []
    fields = ("side", "squad", "x", "y", "radius", "status", "leader", "shaken", "beaten")
    rows = zip(*(bases[field].tolist() for field in fields), bearings(bases["fx"], bases["fy"]), strict=True)
    for index, (base, name, (models, badges)) in enumerate(zip(rows, battle.figure_names, battle.looks(), strict=True)):
        side, squad, x, y, radius, status, leader, shaken, beaten, facing = base
        if (laden := sheet.is_laden(index)) or leader or shaken:
            own = {"leader": leader, "laden": laden, "retreating" if beaten else "shaken": shaken}
            badges = tuple(dict.fromkeys((*(badge for badge, worn in own.items() if worn), *badges)))
        shown = badges if status <= LOOSE else ()
        pieces.append(
            Piece(index, side, squad, name, x, y, radius, facing, models, shown, _STATUSES.get(status, "gone"))
        )
    return tuple(pieces)


def _card(battle: Position[Any], number: int, members: list[int], pieces: tuple[Piece, ...], order: str) -> Card:
    squad = battle.table.squads[number]
    figures = [index for index in members if pieces[index].status == "fighting"] or members
    name, models = battle.squad_name(number), pieces[figures[0]].models
    card = Card(number, int(squad.side), name, int(squad.count), "", models, order)
    card = replace(card, delegated=True) if order and battle.table.commands[number].delegated else card
    statuses = columns(battle.table.bases)["status"][members].tolist()
    notes = list(_who(battle, card, members, pieces))
    if not squad.count and DUE in statuses:
        card = replace(card, arrives=int(squad.arrives), arrives_by=int(squad.arrives_by))
        notes.append(f"Arrives {arrival_turns(squad.arrives, squad.arrives_by)}.")
    if escaped := statuses.count(ESCAPED):
        notes.append(f"{escaped:,} safely away.")
    if laden := sum("laden" in pieces[index].badges for index in figures):
        notes.append(f"Carrying {laden}: it is slowed, and a carrier drops his load if he fights.")
    return morale.on_card(battle, battle.card(replace(card, notes=tuple(notes)), figures))


def _who(battle: Position[Any], card: Card, members: list[int], pieces: tuple[Piece, ...]) -> Iterator[str]:
    """Its leaders, and those who have names."""
    named = [pieces[index] for index in members if index in battle.somebodies]
    for leader in (piece for piece in named if "leader" in piece.badges):
        yield f"{leader.name} is a leader."
    for status, heading in (("fighting", "In it"), ("fallen", "Fallen")):
        names = [
            p.name + " (wounded)" * ("wounded" in p.badges) for p in named if p.status == status and p.name != card.name
        ]
        if names:
            more = f", and {len(names) - _MOST_NAMED:,} more" * (len(names) > _MOST_NAMED)
            yield f"{heading}: {', '.join(names[:_MOST_NAMED])}{more}."
