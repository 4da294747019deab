"""What a record's values must satisfy beyond their types, so that nothing drawn or indexed by them can go astray.

Each check raises BadInput with a phrase that says what is wrong. A state is checked by its own ruleset.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from game.core.checking.limits import (
    MAX_FIGURES,
    MAX_SEED,
    MAX_TABLE_INCHES,
    MAX_TURNS,
    MOST_FACES,
    MOST_LOADS,
    MOST_POINTS,
)
from game.core.events import Cue, Event
from game.core.faults import BadInput
from game.core.orders import Order
from game.core.outcome import Result
from game.core.scenario import Scenario, Side
from game.core.terrain import CELL, Ground
from game.core.view import Overlay, View
from game.record.changes import RunningView
from game.record.format import Checkpoint, Entry, Glimpse, Opening, StoredTerrain
from game.record.packing.steps import checksum

# A template or a range ring may reach well past the table's edge.
_FAR = 5 * MAX_TABLE_INCHES
_LARGE = 10**9
_WIDEST_BASE = 50
_MOST_MODELS = 1_000
_LONGEST_TEXT = 100_000


def check_opening(opening: Opening) -> None:
    _within("the seed", [opening.seed], 0, MAX_SEED)
    _terrain(opening.scenario["terrain"])
    for view in (opening.view, *opening.seen):
        _view(view)
        _need(len(view.pieces) == len(opening.view.pieces), "a side's view has other pieces")
    _need(len(opening.seen) in (0, 2), "it does not give each side's view")
    check_checkpoint(opening.checkpoint)
    if opening.result:
        _result(opening.result)


def check_scenario(scenario: Scenario) -> None:
    _within("the turn limit", [scenario.turn_limit], 1, MAX_TURNS)
    _within("the side that wins at the limit", [scenario.limit_winner], 0, 1)
    _within("the visibility", [scenario.visibility], 0, _LARGE)
    _texts(scenario.title, scenario.map, *(side.name for side in scenario.sides))
    _need(scenario.sides[0].name != scenario.sides[1].name, "both sides have one name")
    for side, enemy in (scenario.sides, scenario.sides[::-1]):
        _side(side, enemy, scenario)
    _within("the number of figures", [scenario.figures], 2, MAX_FIGURES)


def check_entry(entry: Entry, table: RunningView, seen: Sequence[RunningView]) -> None:
    """`table`, and under fog each side's, is as it stood before the entry."""
    _within("the side", [entry.side], 0, 1)
    _need(entry.turn == table.turn, f"it belongs to another turn than turn {table.turn}, so a line is lost or astray")
    packed = entry.packed
    saves = bool(entry.checkpoint or (packed and packed.saves))
    _need(bool(entry.orders or saves), "it has neither orders nor a state")
    if packed:
        loose = entry.events or entry.change or entry.view or entry.checkpoint or entry.seen
        _need(not loose, "it is partly packed")
        _need(packed.checksum == checksum(packed.table, packed.events), "what is packed in it has been altered")
        check_events(packed.opening)
    _look(entry, table)
    _need(len(entry.seen) in (0, len(seen)), "it does not give each side's view")
    for glimpse, own in zip(entry.seen, seen, strict=False):
        _look(glimpse, own)
        pieces = len(glimpse.view.pieces) if glimpse.view else len(own.pieces)
        _need(pieces == len(entry.view.pieces if entry.view else table.pieces), "a side's view has other pieces")
    after = packed or entry.view or entry.change
    turn = entry.turn if after is None or after.turn is None else after.turn
    _within("the next turn", [turn], entry.turn, MAX_TURNS)
    _need(turn == entry.turn or bool(saves or packed or entry.result), "it ends a turn but holds no state")
    for order in entry.orders:
        _order(order)
    check_events(entry.events)
    if entry.checkpoint:
        check_checkpoint(entry.checkpoint)
    if entry.result:
        _result(entry.result)


def check_views(views: Sequence[View], turn: int, sides: int) -> None:
    """Those of a packed step, after which the table is at that turn."""
    _need(len(views) == 1 + sides, "it does not give each side's view")
    _need(views[0].turn == turn, "its table is of another turn than it says")
    for view in views:
        _view(view)
        _need(len(view.pieces) == len(views[0].pieces), "a side's view has other pieces")


def _look(step: Entry | Glimpse, table: RunningView) -> None:
    _need(not (step.view and step.change), "it has both a view and a change")
    if step.view:
        _view(step.view)
    if change := step.change:
        _need(all(piece["id"] in table.pieces for piece in change.pieces), "it changes a piece that does not exist")
        _need(all(card["squad"] in table.cards for card in change.cards), "it changes a squad that does not exist")
        _pieces(change.pieces)
        _cards(change.cards)
        _overlays(change.overlays or ())
        _within("a score", change.scores or (), 0, _LARGE)


def _need(holds: bool, otherwise: str) -> None:
    if not holds:
        raise BadInput(otherwise)


def _within(what: str, values: Iterable[float | None], low: float, high: float) -> None:
    for value in values:
        if value is not None and not low <= value <= high:
            raise BadInput(f"{what} is not between {low:,} and {high:,}")


def _points(points: Iterable[Sequence[float]]) -> None:
    _within("a position", chain.from_iterable(points), -_FAR, _FAR)


def _texts(*texts: str) -> None:
    _within("the length of a text", map(len, texts), 0, _LONGEST_TEXT)


def _terrain(land: StoredTerrain) -> None:
    _within("the table's size", [land.width, land.height], CELL, MAX_TABLE_INCHES)
    covers = all(
        math.floor(inches / CELL) <= cells <= math.ceil(inches / CELL)
        for inches, cells in ((land.height, land.rows), (land.width, land.columns))
    )
    _need(covers or land.rows == land.columns == 1, "the terrain does not cover the table")
    for runs, low, high in ((land.ground, 0, max(Ground).value), (land.elevation, -128, 127)):
        _within("a terrain cell", (value for value, _ in runs), low, high)
        _within("a run of terrain", (cells for _, cells in runs), 1, _LARGE)
        _need(sum(cells for _, cells in runs) == land.rows * land.columns, "the terrain has the wrong number of cells")
    for outline in land.zones.values():
        _need(len(outline) >= 3, "a zone has no outline")
        _points(outline)


def _side(side: Side, enemy: Side, scenario: Scenario) -> None:
    zones = scenario.terrain.zones
    _need(bool(side.squads), "a side has no squad")
    _need(not side.zone or side.zone in zones, "a side's zone is not on the table")
    for squad in side.squads:
        _texts(squad.name, *(figure.name for figure in squad.figures))
        wounds = (n for figure in squad.figures for n in (figure.wounds, *figure.injuries.values()))
        _within("a figure's wounds", [*wounds], 0, _LARGE)
        _within("a squad's count or ranks", [squad.count, squad.ranks], 1, MAX_FIGURES)
        _within("a squad's turn of arrival", [squad.arrives, squad.arrives_by], 0, MAX_TURNS)
        _within("the turn that frees a squad", [squad.until] if isinstance(squad.until, int) else [], 0, MAX_TURNS)
        _within("a squad's facing", [squad.facing], -_FAR, _FAR)
        _need(squad.at is None or scenario.terrain.holds(squad.at), "a squad is off the table")
    enemies = {squad.name for squad in enemy.squads}
    for goal in side.objectives:
        known = goal.squad in enemies if goal.kind in ("slay", "defeat") else goal.zone in zones
        known &= goal.kind != "carry" or (goal.to in zones and goal.count <= MOST_LOADS)
        known &= goal.kind != "escape" or goal.squad in ("", *(squad.name for squad in side.squads))
        _within("an objective's points", [goal.points], 0, MOST_POINTS)
        _need(known, "an objective names a zone or a squad that does not exist")
        _within("an objective's count or turns", [goal.count, goal.turns], 1, MAX_FIGURES)


def _view(view: View) -> None:
    _within("the turn", [view.turn], 0, MAX_TURNS)
    _need(len({piece.id for piece in view.pieces}) == len(view.pieces), "two pieces have one id")
    _need(len({card.squad for card in view.cards}) == len(view.cards), "two cards are for one squad")
    _pieces([vars(piece) for piece in view.pieces])
    _cards([vars(card) for card in view.cards])
    _overlays(view.overlays)
    _within("a score", view.scores, 0, _LARGE)


def _pieces(pieces: Sequence[Mapping[str, Any]]) -> None:
    _members(pieces)
    _within("a piece's id", (piece["id"] for piece in pieces), 0, _LARGE)
    _within("a piece's radius", (piece.get("radius") for piece in pieces), 0.01, _WIDEST_BASE)
    _points((piece.get("x", 0), piece.get("y", 0), piece.get("facing", 0)) for piece in pieces)


def _cards(cards: Sequence[Mapping[str, Any]]) -> None:
    _members(cards)
    _within("a squad's count", (card.get("count") for card in cards), 0, _LARGE)
    gauges = [gauge for card in cards for gauge in (*card.get("gauges", ()), *card.get("chart", ()))]
    _within("a gauge", (part for gauge in gauges for part in (gauge.value, gauge.limit, gauge.mark)), -_LARGE, _LARGE)


def _members(members: Sequence[Mapping[str, Any]]) -> None:
    """What pieces and cards have in common."""
    _within("a side", (member.get("side") for member in members), 0, 1)
    _within("a squad's number", (member.get("squad") for member in members), -1, _LARGE)
    _within("the number of models", (len(member.get("models", ())) for member in members), 0, _MOST_MODELS)
    _texts(*(member.get("name", "") for member in members))


def _overlays(overlays: Sequence[Overlay]) -> None:
    _points(point for overlay in overlays for point in overlay.points)
    _within("a mark's radius or facing", (part for o in overlays for part in (o.radius, o.facing)), -_FAR, _FAR)
    _texts(*(overlay.label for overlay in overlays))


def _order(order: Order) -> None:
    aimed = (order.target.squad, order.target.piece) if order.target else ()
    _within("a number in an order", (order.squad, *order.pieces, *aimed), -_LARGE, _LARGE)


def check_events(events: Sequence[Event]) -> None:
    _within("an event's side", (event.side for event in events), 0, 1)
    _within("a die's faces", (event.faces for event in events), 1, MOST_FACES)
    numbers = (
        number for e in events for number in (e.actor, e.target, e.losses, e.expected, *e.dice, *e.numbers.values())
    )
    _within("a number in an event", numbers, -_LARGE, _LARGE)
    _within("a term", (term.value for event in events for term in event.terms), -_LARGE, _LARGE)
    _texts(*(text for event in events for text in (event.text, event.result, event.weapon, event.part)))
    for event in events:
        if event.cue:
            _cue(event.cue)


def _cue(cue: Cue) -> None:
    _within("a beat", [cue.beat], -_LARGE, _LARGE)
    _points((*cue.flight, cue.slide, *(point for track in cue.tracks for point in track.points)))
    _need(all(track.points for track in cue.tracks), "a move has no points")
    if cue.template or cue.landing:
        _overlays((*cue.template, cue.landing) if cue.landing else cue.template)


def check_checkpoint(checkpoint: Checkpoint) -> None:
    _within("the ruleset's version", [checkpoint.version], 0, _LARGE)


def _result(result: Result) -> None:
    _within("a fate's side", [fate.side for fate in result.fates], 0, 1)
    _within("a fate's squad", [fate.squad for fate in result.fates], 0, len(result.squad_kills) - 1)
    _within("the winner", [result.outcome.winner], 0, 1)
    _within("the number of turns", [result.outcome.turns], 0, MAX_TURNS)
    _within("a number in the result", (*result.survivors, *result.squad_survivors, *result.squad_kills), 0, _LARGE)
