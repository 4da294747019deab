"""The story so far, the latest turn first, with each battle to watch again."""

from functools import partial
from itertools import groupby

from pygame import FRect

from game.campaign.exports.telling import RESULTS
from game.ui.campaign.parts import Camp, draw_annals
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.scroll import Scroll
from game.ui.kit.widgets import button
from game.ui.menus.saved import watch

_WIDTH = 900


class StoryPage:
    def __init__(self, camp: Camp) -> None:
        self._camp, self._scroll = camp, Scroll("story")

    def draw(self, canvas: Canvas, box: FRect) -> None:
        page = FRect(box.centerx - _WIDTH / 2, box.y, _WIDTH, box.height)
        canvas.panel(page)
        self._scroll.draw(canvas, page.inflate(-40, -24), partial(self._turns, canvas), keys=True)

    def _turns(self, canvas: Canvas, box: FRect) -> float:
        campaign, y = self._camp.campaign, box.y
        world = campaign.world
        battles = {battle.turn: battle for battle in world.state.battles if battle.result}
        for turn, annals in reversed([(n, list(own)) for n, own in groupby(world.state.annals, lambda a: a.turn)]):
            heading = f"Turn {turn}"
            if battle := battles.get(turn):
                heading += f" · {battle.job.title} · {RESULTS[battle.result]}"
                replay = partial(watch, self._camp.app, campaign.record_path(battle))
                button(canvas, FRect(box.right - 90, y, 90, 28), "Watch", replay, name=f"watch {turn}")
            canvas.text(heading, (box.x, y + 3), theme.HEADING, theme.GOLD, width=box.width - 100)
            y = draw_annals(canvas, world, annals, FRect(box.x, y + 36, box.width, 0), theme.BODY) + 14
        return y
