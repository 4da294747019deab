"""The right column: the odds, the squad that is looked at, and what the dice did."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.core.orders import Decision
from game.core.scenario import Scenario
from game.core.view import Card
from game.core.words.summary import Line
from game.paint.lettering import flowed
from game.ui.battle.advice.counsel import Counsel
from game.ui.battle.match_worker import Appraisal
from game.ui.battle.ordering import plans
from game.ui.battle.ordering.command import Command
from game.ui.battle.panels.close_ups import draw_close_up, draw_wounds
from game.ui.battle.panels.odds import draw_forecasts, draw_luck
from game.ui.battle.progress import Progress
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dice import draw_roll
from game.ui.kit.scroll import Scroll
from game.ui.kit.sections import section
from game.ui.kit.summary import Summary, draw_lines

Panel = tuple[str, Callable[[FRect], float], str]
"""A title, what draws the content, and a few words beside the title."""

_MOST_PREVIEWS = 4
_MOST_MONSTERS = 2


class Dossier:
    def __init__(
        self,
        scenario: Scenario,
        progress: Progress,
        command: Command,
        counsel: Counsel,
        open_rule: Callable[[str], object],
    ) -> None:
        self._scenario, self._progress, self._command, self._open_rule = scenario, progress, command, open_rule
        self._counsel = counsel
        self._scroll = Scroll("dossier")
        self._position = progress.position
        self.summary = Summary(open_rule)

    def draw(self, canvas: Canvas, box: FRect) -> None:
        if (self._command.aim and self._command.trial) or self._progress.position is not self._position:
            self._scroll.offset, self._position = 0, self._progress.position

        self.summary.pointed = ()

        def content(inner: FRect) -> float:
            y = inner.y
            for title, draw, aside in self._panels(canvas):
                y = section(canvas, FRect(inner.x, y, inner.width, 0), title, draw, aside)
            return y - 8

        top = box.bottom
        for card in self._monsters()[::-1]:
            top = draw_wounds(canvas, card, FRect(box.x, top, box.width, 0)) - 6
        self._scroll.draw(canvas, FRect(box.topleft, (box.width, top - box.y)), content)

    def _monsters(self) -> list[Card]:
        """Those whose wounds stay in sight under the column: the enemy's before the player's own."""
        side, cards = self._progress.position.side, self._progress.view.cards
        wounded = (card for card in cards if card.count and card.chart and card.chart[0].rising_is_bad)
        return sorted(wounded, key=lambda card: card.side == side)[:_MOST_MONSTERS]

    def _panels(self, canvas: Canvas) -> list[Panel]:
        """What the player is doing comes first, then the news, then what is merely to be known."""
        progress, command, question = self._progress, self._command, self._progress.question
        cards = {card.squad: card for card in progress.view.cards}
        hovered = command.hovered.squad if command.hovered else None
        looked_at = [n for n in (hovered, command.inspected) if n in cards and n not in command.draft.squads][:1]
        standing = [n for n in command.draft.squads[:1] if n in cards]
        close_ups = [
            (cards[n].name, partial(draw_close_up, canvas, cards[n]), f"{cards[n].count:,}")
            for n in dict.fromkeys(n for n in (*looked_at, *standing) if n is not None)
        ]
        titles = {0: "Deployment", progress.position.view.turn: "This turn"}
        news: list[Panel] = [
            (titles.get(turn, "Last turn"), partial(self._lines, canvas, lines), "")
            for turn, lines in progress.chronicle.summaries
        ]
        if meant := progress.chronicle.intents:
            news.append(("What the computer meant", partial(draw_lines, canvas, meant), ""))
        if any(luck.expected for luck in progress.chronicle.luck):
            news.append(("Luck so far", partial(draw_luck, canvas, self._scenario, progress.chronicle.luck), ""))
        doing = self._doing(canvas, question) if question else []
        if question and (advice := self._counsel.suggestion) and advice.lines:
            doing.insert(
                len(doing) if command.trial else 0, (advice.title, partial(draw_lines, canvas, advice.lines), "")
            )
        if question and question.forecasts and not (command.trial and any(p.forecasts for p in command.trial.previews)):
            (news if question.squad is None else doing).append(
                ("The odds", partial(draw_forecasts, canvas, question.forecasts), "")
            )
        known: list[Panel] = [("To win", partial(self._objectives, canvas), "")]
        if self._scenario.briefing and progress.position.view.turn <= 1:
            known.append(("Briefing", partial(_prose, canvas, self._scenario.briefing), ""))
        return [*doing, *close_ups[: len(looked_at)], *news, *close_ups[len(looked_at) :], *known]

    def _doing(self, canvas: Canvas, question: Decision) -> list[Panel]:
        panels: list[Panel] = []
        if plans.is_plain_question(question) and (roll := self._progress.chronicle.latest_roll):
            panels.append(("The last roll", lambda box: draw_roll(canvas, box, roll, self._open_rule), ""))
        if appraisal := self._command.appraisal:
            verbs = {verb.name: verb.label for verb in question.verbs}
            title = verbs.get(appraisal.orders[0].verb, "Order") if appraisal.orders else "Not allowed"
            if appraisal.refusal or any(each.text != title or each.forecasts for each in appraisal.previews):
                panels.append((title, partial(self._appraisal, canvas, appraisal), ""))
        return panels

    def _appraisal(self, canvas: Canvas, appraisal: Appraisal, box: FRect) -> float:
        y = box.y
        if appraisal.refusal:
            y = canvas.paragraph(appraisal.refusal, box.topleft, box.width, colour=theme.BAD)
        for preview in appraisal.previews[:_MOST_PREVIEWS]:
            y = canvas.paragraph(preview.text, (box.x, y), box.width)
            if preview.forecasts:
                y = draw_forecasts(canvas, preview.forecasts, FRect(box.x, y + 6, box.width, 0))
        return y

    def _lines(self, canvas: Canvas, lines: list[Line], box: FRect) -> float:
        name = "" if lines is self._progress.chronicle.summaries[0][1] else " earlier"
        return self.summary.draw(canvas, box, lines, name) if lines else _prose(canvas, "No dice were rolled.", box)

    def _objectives(self, canvas: Canvas, box: FRect) -> float:
        y, share = box.y, self._scenario.rulings.get("break_point")
        rout = f"bring the enemy down to {share}% of its strength" if share else "clear the field"
        rout = "put the enemy to flight" if self._scenario.rulings.get("morale") and not share else rout
        for number, side in enumerate(self._scenario.sides):
            ways = [str(goal) for goal in side.objectives if not goal.points] + [rout] * (not self._scenario.scored)
            if self._scenario.limit_winner == number and not self._scenario.scored:
                ways.append(f"last until turn {self._scenario.turn_limit}")
            text = f"{side.name}: {', or '.join(ways)}." if ways else f"{side.name}:"
            if scoring := [str(goal) for goal in side.objectives if goal.points]:
                text += f"{' Or score:' * bool(ways)} {'; '.join(scoring)}."
            elif not ways:
                text += " keep the enemy from scoring."
            y = canvas.paragraph(text, (box.x, y), box.width, theme.SMALL, canvas.side_text(number))
        if self._scenario.scored:
            ends = f"It ends at turn {self._scenario.turn_limit}, or when a side is beaten. Then the higher score wins."
            y = _prose(canvas, ends, FRect(box.x, y, box.width, 0))
        if self._scenario.visibility is not None:
            y = _prose(canvas, f'Nobody can see beyond {self._scenario.visibility:g}".', FRect(box.x, y, box.width, 0))
        return y


def _prose(canvas: Canvas, text: str, box: FRect) -> float:
    return canvas.paragraph(flowed(text), box.topleft, box.width, theme.SMALL, theme.MUTED)
