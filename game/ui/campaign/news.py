"""What the player is told between his own steps: the aftermath of a turn, and a happening that asks for a choice."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.campaign.course import happenings
from game.campaign.exports.telling import RESULTS
from game.campaign.state import Annal
from game.ui.campaign.parts import Camp, draw_annals, fighter_miniature
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Dialog
from game.ui.kit.inputs import Action
from game.ui.kit.scroll import Scroll
from game.ui.menus.saved import watch

_WIDTH, _TALLEST = 780, 520
_FIRST = {"battle": 0, "rest": 0, "loss": 1, "story": 2, "land": 2, "purse": 4}


class News(Dialog):
    def __init__(self, camp: Camp, title: str, annals: Sequence[Annal]) -> None:
        super().__init__(camp.app)
        self._camp, self._title, self._annals = camp, title, annals
        self._scroll = Scroll("news")

    def draw(self, canvas: Canvas) -> None:
        campaign = self._camp.campaign
        battle = campaign.state.battles[-1] if self._annals[0].topic == "battle" else None
        with canvas.clipped(FRect()):
            height = min(_TALLEST, self._lines(canvas, FRect(0, 0, _WIDTH - 10, 0)) + 2)
        top = 60 if battle else 0
        room = self.frame(canvas, self._title, _WIDTH, top + height + 54)
        answers: list[tuple[str, Action | None]] = [("Go on", self.close)]
        if battle:
            tone = theme.GOLD if battle.result == "won" else theme.BAD
            canvas.text(RESULTS[battle.result], (room.centerx, room.y - 6), theme.BANNER, tone, "midtop")
            answers.insert(0, ("Watch the battle", partial(watch, self.app, campaign.record_path(battle))))
        self._scroll.draw(canvas, FRect(room.x, room.y + top, room.width, height), partial(self._lines, canvas), True)
        self.answers(canvas, room, answers)

    def _lines(self, canvas: Canvas, box: FRect) -> float:
        world, turn = self._camp.campaign.world, self._annals[0].turn
        told = sorted((annal for annal in self._annals if annal.turn == turn), key=lambda a: _FIRST.get(a.topic, 3))
        y = draw_annals(canvas, world, told, box.move(0, 4), theme.READING)
        if later := [annal for annal in self._annals if annal.turn != turn]:
            y = canvas.text("Since then", (box.x + 38, y + 4), theme.HEADING, theme.GOLD).bottom + 4
            y = draw_annals(canvas, world, later, FRect(box.x, y, box.width, 0), theme.READING)
        return y


class Dilemma(Dialog):
    """It can be put aside to look at the band, but the turn waits for it."""

    def __init__(self, camp: Camp) -> None:
        super().__init__(camp.app)
        self._camp, self._world = camp, camp.campaign.world
        assert self._world.state.question
        self._question = self._world.state.question
        self._happening = self._world.definition.happening[self._question.happening]

    def draw(self, canvas: Canvas) -> None:
        world, question, happening = self._world, self._question, self._happening
        word = partial(happenings.worded, world, question)
        text, inset = word(happening.text), 84 * ("$fighter" in happening.text)
        promises = [happenings.promise(world, question, choice) for choice in happening.choice]
        heights = [40 + len(canvas.wrap(promise, 636)) * theme.BODY.line for promise in promises]
        top = max(len(canvas.wrap(text, 660 - inset, theme.READING)) * theme.READING.line, inset - 8) + 16
        room = self.frame(canvas, word(happening.title), 660, top + sum(heights) + 8 * len(heights) + 18)
        if inset:
            fighter_miniature(canvas, world, world.state.fighters[question.fighter], (room.x + 36, room.y + 36), 76)
        canvas.paragraph(text, (room.x + inset, room.y), room.width - inset, theme.READING)
        y = room.y + top
        for number, (choice, promise, height) in enumerate(zip(happening.choice, promises, heights, strict=True)):
            cell, able = FRect(room.x, y, room.width, height), choice.cost <= world.state.silver
            pick = partial(self.then, partial(self._camp.step, partial(self._camp.campaign.answer, number)))
            over = canvas.spot(f"choice {number}", cell, pick if able else None)
            canvas.key(str(number + 1) * able, pick)
            canvas.panel(cell, theme.HOVER if over and able else theme.RAISED if able else theme.BACKGROUND, 6)
            label, colour = f"{number + 1}. {word(choice.label)}", theme.GOLD if able else theme.DISABLED
            canvas.text(label, (cell.x + 12, cell.y + 8), theme.HEADING, colour, width=cell.width - 24)
            canvas.paragraph(promise, (cell.x + 12, cell.y + 32), 636, colour=theme.MUTED)
            y += height + 8
        purse = f"You have {world.state.silver:,} silver. Escape lets you look round first."
        canvas.text(purse, (room.x, y + 2), theme.SMALL, theme.MUTED)
