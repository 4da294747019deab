"""Was it me or the dice? The last turn's orders fought again and again, with what happened marked among them."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from statistics import fmean

from pygame import FRect

from game.play.prospects import Fought, swings
from game.ui.app import App
from game.ui.background import Series
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Dialog

TIMES = 200
_BARS = 21
_UNUSUAL, _RARE = 0.75, 0.9  # the share of turns that must have gone better, or worse


class Verdict(Dialog):
    """For one side."""

    def __init__(self, app: App, fought: Fought, side: int) -> None:
        super().__init__(app)
        self._turn, self._side, self._sign = fought.battle.turn, side, 1 - 2 * side
        self._names = [army.name for army in fought.battle.scenario.sides]
        self._real = self._sign * fought.swing
        self._series: Series[float] = Series(app.background, partial(swings, answers=fought.answers), TIMES, 10)
        app.worker.run(lambda: app.background.pack(fought.battle.copy(0)), self._series.start)

    def update(self, seconds: float) -> bool:
        try:
            return self._series.poll()
        except Exception as error:
            self.then(partial(self.app.report, error))
            return True

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, "Was it me or the dice?", 640, 400)
        found, name = [self._sign * swing for swing in self._series.results], self._names[self._side]
        count = f"{TIMES} times" if len(found) == TIMES else f"{len(found)} times of {TIMES}…"
        canvas.text(f"Turn {self._turn}, fought {count} with the same orders and other dice", room.topleft)
        if found:
            self._chart(canvas, FRect(room.x, room.y + 56, room.width, 150), found)
            canvas.paragraph(judgement(name, self._real, found), (room.x, room.y + 262), room.width, theme.READING)
        scale = "A swing is the share of its strength that the enemy lost, less the share that this side lost."
        canvas.paragraph(scale, (room.x, room.bottom - 36), room.width - 190, theme.SMALL, theme.MUTED)
        self.answers(canvas, room, [("Done", self.close)])

    def _chart(self, canvas: Canvas, box: FRect, found: Sequence[float]) -> None:
        low, high = min(*found, self._real), max(*found, self._real)
        step = max((high - low) / (_BARS - 1), 0.005)
        low = (low + high - step * (_BARS - 1)) / 2
        heights, width = Counter(round((swing - low) / step) for swing in found), box.width / _BARS
        for place, count in heights.items():
            height = max(box.height * count / max(heights.values()), 2)
            column = FRect(box.x + place * width + 1, box.bottom - height, width - 2, height)
            gain = low + place * step
            colour = (
                theme.DISABLED
                if abs(gain) < step / 2
                else canvas.liveries[self._side if gain > 0 else 1 - self._side].colour
            )
            canvas.panel(column, colour, 2)
            canvas.spot(f"swing {place}", column, tip=f"{count} near {gain:+.0%}")
        canvas.line([box.bottomleft, box.bottomright], theme.EDGE, 1.5)
        for place in range(0, _BARS, 5):
            at = (box.x + (place + 0.5) * width, box.bottom + 3)
            canvas.text(_signed(low + place * step), at, theme.SMALL, theme.MUTED, "midtop")
        for side, x, anchor in ((1 - self._side, box.x, "topleft"), (self._side, box.right, "topright")):
            words = f"better for {self._names[side]}"
            canvas.text(
                words, (x, box.bottom + 22), theme.SMALL_BOLD, canvas.side_text(side), anchor, box.width / 2 - 8
            )
        x = box.x + ((self._real - low) / step + 0.5) * width
        canvas.line([(x, box.y - 6), (x, box.bottom)], theme.BRIGHT_GOLD, 2.5)
        label = (min(max(x, box.x + 50), box.right - 50), box.y - 8)
        canvas.text("what happened", label, theme.BOLD, theme.BRIGHT_GOLD, "midbottom")


def judgement(name: str, real: float, found: Sequence[float]) -> str:
    """What the orders were worth to a side, and what the dice added."""
    worse, better = (sum(sign * swing < sign * real for swing in found) / len(found) for sign in (1, -1))
    if worse == better == 0:
        return f"The dice made no difference to either side's strength. The swing for {name} was {_signed(real)}."
    luck = "were about usual"
    if max(worse, better) >= _RARE:
        luck = f"favoured {name}" if worse > better else f"were against {name}"
    elif max(worse, better) >= _UNUSUAL:
        luck = f"leant {'towards' if worse > better else 'against'} {name}"
    return (
        f"The dice {luck}: {worse:.0%} of these turns went worse, and {better:.0%} better. "
        f"The orders were worth a swing of {_signed(fmean(found))} on average, and it came out at {_signed(real)}."
    )


def _signed(share: float) -> str:
    return f"{share:+.1%}" if round(share, 3) else "0%"
