"""The left column: each side's squads, and what they cost."""

from functools import partial

from pygame import FRect

from game.paint.figures.portraits import portrait
from game.ui.editor import recruiting
from game.ui.editor.editor_state import EditorState
from game.ui.editor.layout import Slot, Troop
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.numerals import figure
from game.ui.kit.scroll import Scroll
from game.ui.kit.widgets import button, columns

_CARD, _HEAD, _FOOT, _BETWEEN = 50, 42, 30, 14


class Armies:
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._scrolls = [Scroll(f"army {side}") for side in range(2)]
        self._revealed: Slot | None = None

    def draw(self, canvas: Canvas, box: FRect) -> None:
        """Each side has half of the room, and more if the other can spare it."""
        room = box.height - 2 * (_HEAD + _FOOT) - _BETWEEN
        wants = [len(self._state.layout.army(side)) * _CARD for side in range(2)]
        _, first, _ = sorted((wants[0], room / 2, room - wants[1]))
        top = FRect(box.topleft, (box.width, _HEAD + first + _FOOT))
        self._side(canvas, top, 0)
        self._side(canvas, FRect(box.x, top.bottom + _BETWEEN, box.width, box.bottom - top.bottom - _BETWEEN), 1)

    def _side(self, canvas: Canvas, box: FRect, side: int) -> None:
        state, troops = self._state, self._state.layout.army(side)
        total = f"{figure(sum(troop.points for troop in troops))} points"
        cost = canvas.text(total, (box.right - 2, box.y + 2), theme.BOLD, theme.GOLD, "topright")
        room = cost.left - box.x - 10
        name = canvas.text(state.side_name(side), (box.x + 2, box.y), theme.HEADING, canvas.side_text(side), width=room)
        canvas.spot(f"side {side}", name, partial(setattr, state, "page", "sides"), "Its name, zone and objectives.")
        size = f"{sum(troop.squad.count for troop in troops):,} in {len(troops):,} squad{'s' * (len(troops) != 1)}"
        canvas.text(size if troops else "No squads yet", (box.x + 2, box.y + 21), theme.SMALL, theme.MUTED)
        cards = FRect(box.x, box.y + _HEAD, box.width, min(len(troops) * _CARD, box.height - _HEAD - _FOOT))
        if troops:
            self._scrolls[side].draw(canvas, cards, partial(self._cards, canvas, troops))
        add = FRect(box.x, cards.bottom + 2, 0.4 * box.width, _FOOT - 2)
        army, bring = columns(FRect(add.right + 4, add.y, box.right - add.right - 4, add.height), 2, 4)
        for cell, label, action, tip in (
            (add, "Add a squad", recruiting.add_squad, ""),
            (army, "Army…", recruiting.ask_army, "One of your kept armies, or an enemy of equal points."),
            (bring, "Roster…", recruiting.ask_roster, "Import a CSV, TSV, xlsx or ods file with a squad a row."),
        ):
            act = partial(action, state, side) if state.armoury else None
            button(canvas, cell, label, act, tip=tip, name=f"side {side} {label}", type_=theme.SMALL_BOLD)

    def _cards(self, canvas: Canvas, troops: list[Troop], box: FRect) -> float:
        for n, troop in enumerate(troops):
            if troop.slot == self._state.slot != self._revealed:
                self._scrolls[troop.slot[0]].reveal(n * _CARD, (n + 1) * _CARD - 4)
                self._revealed, canvas.stale = troop.slot, True
            if canvas.shows(cell := FRect(box.x, box.y + n * _CARD, box.width, _CARD - 4)):
                self._card(canvas, cell, troop)
        return box.y + len(troops) * _CARD - 4

    def _card(self, canvas: Canvas, cell: FRect, troop: Troop) -> None:
        (side, n), profile = troop.slot, troop.profile
        tip = "\n".join([troop.squad.name, profile.summary if profile else "", *(f.message for f in troop.faults)])
        over = canvas.spot(f"squad {side} {n}", cell, partial(self._state.select, troop.slot), tip)
        edge = theme.GOLD if troop.slot == self._state.slot else theme.BAD if troop.faults else None
        canvas.panel(cell, theme.RAISED if over else theme.PANEL, 7, edge)
        if profile:
            canvas.picture(
                portrait(profile.models, canvas.liveries[side], round(40 * canvas.unit)), (cell.x + 25, cell.centery)
            )
        else:
            canvas.text("?", (cell.x + 25, cell.centery), theme.TITLE, theme.DISABLED, "center")
        x, right = cell.x + 50, cell.right - 9
        count = canvas.text(f"{troop.squad.count:,}", (right, cell.y + 4), theme.BOLD, anchor="topright")
        canvas.text(troop.squad.name, (x, cell.y + 4), theme.BOLD, width=count.left - x - 6)
        cost = canvas.text(figure(troop.points), (right, cell.y + 24), theme.SMALL, theme.GOLD, "topright")
        summary, colour = (profile.summary, theme.MUTED) if profile and not troop.faults else ("at fault", theme.BAD)
        # The page and the tip have the whole of it.
        while " · " in summary and canvas.breadth(summary, theme.SMALL) > cost.left - x - 6:
            summary = summary.rpartition(" · ")[0]
        canvas.text(summary, (x, cell.y + 24), theme.SMALL, colour, width=cost.left - x - 6)
