"""What is laid on the table while a player thinks: orders, previews, names and rings."""

from collections.abc import Sequence
from dataclasses import replace

from game.core.events import Event
from game.core.geometry import ahead
from game.core.view import Overlay, Preview
from game.paint.lettering import Colour
from game.ui.battle.match_worker import Snapshot
from game.ui.battle.ordering.command import Command
from game.ui.battle.ordering.instruments import Instruments
from game.ui.kit import theme

_TARGET: Colour = (255, 255, 255)
_MOST_TRACES = 60
_MOST_NAMES = 24
_LONGEST_CAPTION = 70


def overlays(position: Snapshot, command: Command, instruments: Instruments, names: bool) -> list[Overlay]:
    """The most pressing first, since the first label to want a place gets it."""
    trial, aim, selected = command.appraisal, command.aim, command.draft.squads
    marks = instruments.readings()
    if trial:
        marks += [mark for preview in trial.previews for mark in _captioned(preview, len(trial.previews) == 1)]
        if trial.refusal and aim:
            marks.insert(0, Overlay("ghost", (aim.at,), "danger", "Not allowed", radius=0.6))
    if aim and aim.facing is not None:
        # The rules may take a moment to answer; this follows the mouse at once.
        marks.append(Overlay("route", (aim.at, ahead(aim.at, aim.facing, 3)), "plain"))
    if command.draft.waypoints:
        marks.append(Overlay("ghost", tuple(command.draft.waypoints), "order", radius=0.3))
    replaced = {order.squad for order in trial.orders} if trial else set()
    standing = [mark for mark in position.view.overlays if mark.squad is None or mark.squad not in replaced]
    marks += [mark for mark in standing if mark.squad is None or mark.squad in selected]
    said = {mark.label for mark in marks}
    marks += [replace(ring, label="") if ring.label in said else ring for ring in instruments.reaches()]
    marks += _names(position) if names and not (aim and trial) else []
    others = [mark for mark in standing if mark.squad is not None and mark.squad not in selected]
    return marks + [mark if mark.tone == "memory" else replace(mark, tone="faint", label="") for mark in others]


def traces(position: Snapshot, events: Sequence[Event]) -> list[Overlay]:
    """Who struck or shot at whom, as the two now stand or lie."""
    pieces = {piece.id: piece for piece in position.view.pieces if piece.status != "gone"} if events else {}
    marks = []
    for event in events[:_MOST_TRACES]:
        ends = [pieces[number] for number in (event.actor, event.target) if number is not None and number in pieces]
        marks += [Overlay("ghost", ((end.x, end.y),), "warning", radius=end.radius + 0.3) for end in ends]
        if len(ends) == 2:
            way = tuple((end.x, end.y) for end in ends)
            marks.append(Overlay("route", way, "warning") if event.losses else Overlay("flight", way, "faint"))
    return marks


def rings(position: Snapshot, command: Command) -> dict[int, Colour]:
    """The colour that marks out each piece that is selected, aimed at or looked at."""
    draft = command.draft
    marked: dict[int | None, Colour] = {command.inspected: theme.TEXT}
    singled: dict[int, Colour] = {}
    if command.hovered and command.hovered.status == "fighting" and not command.umpire:
        marked[command.hovered.squad] = theme.TEXT
    for order in command.trial.orders if command.trial else ():
        if order.target and order.target.piece is not None:
            singled[order.target.piece] = _TARGET
        elif order.target:
            marked[order.target.squad] = _TARGET
    marked |= dict.fromkeys(draft.squads, theme.MUTED if draft.pieces else theme.BRIGHT_GOLD)
    whole = {
        p.id: colour for squad, colour in marked.items() if squad is not None for p in position.squads.get(squad, ())
    }
    return whole | singled | dict.fromkeys(draft.pieces, theme.BRIGHT_GOLD)


def is_told_on_the_table(preview: Preview) -> bool:
    """Whether all of its words are on its route or its flight."""
    return any(mark.label and _words(preview) in mark.label for mark in _captioned(preview, alone=True))


def _words(preview: Preview) -> str:
    return preview.text.split(": ", 1)[-1].removesuffix(".")


def _captioned(preview: Preview, alone: bool) -> list[Overlay]:
    """A preview's marks, with its words on the route or the flight, where the player is looking."""
    marks = list(preview.overlays)
    way = next((n for n, mark in enumerate(marks) if mark.shape in ("route", "flight")), None)
    if way is None or marks[way].label:
        return marks
    own = next((mark for mark in marks if mark.shape == "label"), None)
    words = own.label if own else _words(preview)
    captioned = replace(marks.pop(way), label=words if alone and len(words) <= _LONGEST_CAPTION else "")
    return [captioned, *(mark for mark in marks if mark is not own)]


def _names(position: Snapshot) -> list[Overlay]:
    if len(position.squads) > _MOST_NAMES:
        return []
    names = []
    for squad, pieces in position.squads.items():
        if card := position.cards.get(squad):
            xs, ys = [piece.x for piece in pieces], [piece.y for piece in pieces]
            corners = ((min(xs), min(ys)), (max(xs), max(ys)))
            name = card.name[:28] + "…" * (len(card.name) > 28)
            names.append(Overlay("label", corners, "faint", name, pieces[0].radius + 0.2, pieces[0].facing, squad))
    return names
