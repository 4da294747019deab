"""The viewer's two columns: the armies, and what is happening."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.core.view import Card, Piece
from game.core.words.summary import Line
from game.paint.figures.portraits import portrait
from game.record.narration import ending, summary
from game.record.timeline import Timeline
from game.ui.battle.panels.cards import arrival
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dice import draw_roll
from game.ui.kit.scroll import Scroll
from game.ui.kit.summary import Summary, draw_lines
from game.ui.kit.widgets import bar, button
from game.ui.replay.playhead import Playhead, concerns

_HINT = "Space: play or pause\nLeft, Right: step by event\nUp, Down: step by turn\nClick a figure to follow it"
_ROW = 50
_EVENT_ROOM = 118
"""Kept for the latest event whatever its size, so that the summary below stays still during play."""


def head_counts(head: Playhead) -> dict[int, int]:
    """Each squad's fighters at this instant: its card's count, less the figures that have fallen since."""
    view, performance = head.view, head.performance
    was, now = (
        Counter(piece.squad for piece in pieces if piece.status == "fighting")
        for pieces in (view.pieces, performance.pieces if performance else head.pieces)
    )
    # A band is many fighters on one base, so the count falls in proportion to the bases.
    return {c.squad: c.count * now[c.squad] // was[c.squad] if was[c.squad] else c.count for c in view.cards}


class Armies:
    """Both sides' squads. A click on one follows a figure of it."""

    def __init__(self, head: Playhead, follow: Callable[[int], object]) -> None:
        self._head, self._follow = head, follow
        self._scroll = Scroll("armies")
        self._began = {card.squad: card.count for card in head.record.opening.view.cards}

    def draw(self, canvas: Canvas, box: FRect, followed: Piece | None) -> None:
        self._scroll.draw(canvas, box, partial(self._column, canvas, followed))

    def _column(self, canvas: Canvas, followed: Piece | None, box: FRect) -> float:
        record, counts, y = self._head.record, head_counts(self._head), box.y
        for side, army in enumerate(record.scenario.sides):
            cards = [card for card in self._head.view.cards if card.side == side]
            colour, left = canvas.side_text(side), sum(counts[card.squad] for card in cards)
            total = canvas.text(f"{left:,}", (box.right - 10, y), theme.HEADING, colour, "topright")
            canvas.text(army.name, (box.x + 4, y), theme.HEADING, colour, width=total.x - box.x - 12)
            y += 26
            for card in cards:
                row = FRect(box.x, y, box.width, _ROW)
                if canvas.shows(row):
                    self._squad(canvas, row, card, counts[card.squad], bool(followed and followed.squad == card.squad))
                y += _ROW + 4
            y += 10
        return y - 14

    def _squad(self, canvas: Canvas, row: FRect, card: Card, count: int, lit: bool) -> None:
        tip = "\n".join(filter(None, (card.summary, *card.notes, "Click to follow one of its figures.")))
        over = canvas.spot(f"squad {card.squad}", row, partial(self._follow, card.squad), tip)
        canvas.panel(row, theme.RAISED if over else theme.PANEL, 6, theme.GOLD if lit else None)
        picture = portrait(card.models, canvas.liveries[card.side], round(40 * canvas.unit), card.squad)
        canvas.picture(picture, (row.x + 26, row.centery))
        due = arrival(card, self._head.timeline.turn.number)
        colour = theme.TEXT if count else theme.MUTED if due else theme.DISABLED
        number = canvas.text("" if due else f"{count:,}", (row.right - 10, row.y + 7), theme.BOLD, colour, "topright")
        canvas.text(card.name, (row.x + 52, row.y + 7), theme.BOLD, colour, width=number.x - row.x - 58)
        if due:
            canvas.text(due, (row.x + 52, row.y + 27), theme.SMALL_BOLD, theme.GOLD, width=row.width - 58)
            return
        began = max(self._began.get(card.squad, 0), count, 1)
        share = count / began
        # One ship or one army is all there until it is gone, so its own measure of health says more.
        if began == count == 1 and (health := next((g for g in card.gauges if not g.rising_is_bad and g.limit), None)):
            share = health.value / health.limit
        bar(canvas, FRect(row.x + 52, row.y + 33, row.width - 62, 6), share, canvas.liveries[card.side].colour)


class Story:
    """The followed figure, the latest event, the turn's summary and the luck so far."""

    def __init__(self, head: Playhead, unfollow: Callable[[], object], open_rule: Callable[[str], object]) -> None:
        self._head, self._unfollow, self._open_rule = head, unfollow, open_rule
        self._scroll, self._summary = Scroll("story"), Summary(open_rule)
        self._told: tuple[Timeline, int | None] | None = None
        self._lines: list[Line] = []

    def draw(self, canvas: Canvas, box: FRect, followed: Piece | None) -> None:
        luck = FRect(box.x, box.bottom - 104, box.width, 104)
        story = FRect(box.x, box.y, box.width, luck.y - 8 - box.y)
        canvas.panel(story)
        self._scroll.draw(canvas, story.inflate(-20, -16), partial(self._column, canvas, followed))
        self._luck(canvas, luck)

    def _column(self, canvas: Canvas, followed: Piece | None, box: FRect) -> float:
        head, y = self._head, box.y
        if followed:
            y = self._figure(canvas, box, followed)
        if head.at_end:
            y = canvas.paragraph(ending(head.record), (box.x, y), box.width, theme.HEADING, theme.GOLD) + 10
        events = head.timeline.events
        title = f"Event {head.told:,} of {len(events):,}" if head.told else "Before the turn"
        canvas.text(
            title if head.timeline.turn.number or head.told else "The armies are set out", (box.x, y), theme.HEADING
        )
        room = FRect(box.x, y + 26, box.width, _EVENT_ROOM)
        if head.event:
            room.height = max(room.height, draw_roll(canvas, room, head.event, self._open_rule) - room.y)
        else:
            canvas.paragraph(_HINT, room.topleft, room.width, theme.SMALL, theme.MUTED)
        canvas.text("This figure's turn" if followed else "The whole turn", (box.x, room.bottom + 6), theme.HEADING)
        y = self._summary.draw(canvas, FRect(box.x, room.bottom + 32, box.width, 0), self._summarised(followed))
        if followed or not head.intents:
            return y
        canvas.text("What the computer meant", (box.x, y + 10), theme.HEADING)
        return draw_lines(canvas, head.intents, FRect(box.x, y + 36, box.width, 0))

    def _summarised(self, followed: Piece | None) -> list[Line]:
        # The lines are kept, since Summary knows the open one by its identity.
        timeline = self._head.timeline
        if self._told != (told := (timeline, followed.id if followed else None)):
            self._told = told
            if followed:
                own = [
                    Line(event.text, event.side, (event,)) for event in timeline.events if concerns(event, followed.id)
                ]
                self._lines = own[:40] or [Line("It takes no part.", None, ())]
            else:
                self._lines = summary(self._head.record, timeline.turn)
        return self._lines

    def _figure(self, canvas: Canvas, box: FRect, piece: Piece) -> float:
        stop = FRect(box.right - 52, box.y + 8, 52, 26)
        button(canvas, stop, "Stop", self._unfollow, tip="Stop following (Esc)", type_=theme.SMALL_BOLD)
        canvas.picture(
            portrait(piece.models, canvas.liveries[piece.side], round(42 * canvas.unit), piece.squad),
            (box.x + 21, box.y + 21),
        )
        x, room = box.x + 50, stop.x - box.x - 56
        canvas.text(piece.name, (x, box.y), theme.HEADING, canvas.side_text(piece.side), width=room)
        state = {"fallen": "fallen", "gone": "off the table"}.get(piece.status) or ", ".join(piece.badges)
        canvas.text(state or "being followed", (x, box.y + 22), theme.SMALL, theme.MUTED, width=room)
        return box.y + 54

    def _luck(self, canvas: Canvas, box: FRect) -> None:
        canvas.panel(box)
        canvas.spot("luck", box, tip="The losses that each side has caused, against what the odds of its attacks gave.")
        canvas.text("Luck so far", (box.x + 10, box.y + 8), theme.HEADING)
        for label, right in (("caused", box.right - 84), ("odds gave", box.right - 10)):
            canvas.text(label, (right, box.y + 32), theme.SMALL, theme.MUTED, "topright")
        for side, luck in enumerate(self._head.luck() or ()):
            y, name = box.y + 52 + 21 * side, self._head.record.scenario.sides[side].name
            canvas.text(name, (box.x + 10, y), theme.BOLD, canvas.side_text(side), width=box.width - 150)
            canvas.text(f"{luck.losses:,g}", (box.right - 84, y), theme.BOLD, anchor="topright")
            canvas.text(f"{luck.expected:,.1f}", (box.right - 10, y), anchor="topright")
