"""The chance-to-win bar, from play-outs in the background."""

from pygame import FRect

from game.core.scenario import Scenario
from game.play.prospects import as_onlooker, winners
from game.ui.app import App
from game.ui.background import Series
from game.ui.battle.match_worker import Snapshot
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas

_MOST_FIGURES = 2_000  # beyond which one play-out would keep the background from everything else
_TIP = (
    "How often each side wins when captains fight on from here, with imagined dice. "
    "It knows nobody's orders, yours included. Settings can turn it off."
)


class Chance:
    def __init__(self, app: App, scenario: Scenario) -> None:
        self.winners: list[int | None] = []
        """Those of the latest position that has any."""
        self._app, self._scenario = app, scenario
        self._position: Snapshot | None = None
        self._table: object = None
        self._series: Series[int | None] | None = None
        self._stale = False

    def shows(self, position: Snapshot) -> bool:
        wanted = self._app.settings["chance_to_win"] and self._app.background.distant
        return bool(wanted and position.view.turn and position.decision and self._scenario.figures <= _MOST_FIGURES)

    def update(self, position: Snapshot, ready: bool) -> bool:
        """Returns whether the bar has changed. `ready` is whether the rules can fight at full speed."""
        if not (ready and self.shows(position)):
            return False
        # Under fog, what one side's knowledge gave is not for the other's eyes.
        if self._scenario.foggy and self._position and self._position.side != position.side:
            self._series, self._table, self.winners = None, None, []
        if position is not self._position and (self._series is None or self._series.idle):
            self._position = position
            if self._begin(position):
                return True
        if self._series and self._series.poll():
            self.winners, self._stale = list(self._series.results), False
            return True
        return False

    def draw(self, canvas: Canvas, box: FRect, ready: bool) -> None:
        canvas.spot("chance", box, tip=_TIP)
        note = f"from {len(self.winners):,} play-outs" if self.winners and not self._stale else "working it out…"
        note = note if ready else "once the rules are compiled…"
        canvas.text(f"Chance to win, {note}", box.topleft, theme.SMALL, theme.MUTED, width=box.width)
        track = FRect(box.x, box.bottom - 17, box.width, 17)
        canvas.panel(track, theme.RAISED, 4)
        for side in (0, 1) if self.winners else ():
            share = self.winners.count(side) / len(self.winners)
            part = FRect(track.right - track.width * share if side else track.x, track.y, track.width * share, 17)
            with canvas.clipped(part):
                canvas.panel(track, canvas.liveries[side].colour, 4)
        for side, army in enumerate(self._scenario.sides if self.winners else ()):
            share, inner = self.winners.count(side) / len(self.winners), track.inflate(-12, 0)
            at, anchor = (inner.midright, "midright") if side else (inner.midleft, "midleft")
            words = f"{army.name} {share:.0%}" if len(army.name) < 15 else f"{army.name[:12]}… {share:.0%}"
            canvas.text(words, at, theme.SMALL_BOLD, anchor=anchor, width=inner.width / 2 - 4)

    def _begin(self, position: Snapshot) -> bool:
        """Start afresh, unless the table is as it was. Secret orders leave it so."""
        assert position.decision
        view, room, battle = position.view, self._app.background, position.battle
        witness = position.side if self._scenario.foggy else None
        table = (view.turn, None if position.decision.secret else position.serial, position.strength, witness)
        table_now = (table, [(piece.x, piece.y, piece.facing, piece.status) for piece in view.pieces])
        if table_now == self._table:
            return False
        crowd = max(len(view.pieces) // 60, 1)
        total, chunk = (max(400 // crowd, 40), max(50 // crowd, 1)) if battle.compiled else (100, 4)
        self._table, self._series, self._stale = table_now, Series(room, winners, total, chunk), True
        self._app.worker.run(lambda: room.pack(as_onlooker(battle, position.side)), self._series.start)
        return True
