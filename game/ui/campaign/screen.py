"""A campaign's screen: its three pages, and the way to each battle and back."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.campaign.campaign import Campaign
from game.campaign.course.turns import rents
from game.campaign.course.warband import wages
from game.campaign.exports.chronicle import chronicling
from game.campaign.exports.land import Land, livery_of
from game.campaign.state import WARBAND
from game.campaign.steward import Steward
from game.core.faults import BadInput, Refusal, Warn
from game.files.storage.output import file_stem
from game.paint.figures.banners import banner
from game.play.players import HUMAN
from game.record.record import Record
from game.record.resuming import seat
from game.record.writing import Recorder
from game.ui.app import App, Screen
from game.ui.battle.opening import open_battle
from game.ui.campaign.band_page import BandPage
from game.ui.campaign.chances import Chances
from game.ui.campaign.land_page import LandPage
from game.ui.campaign.news import Dilemma, News
from game.ui.campaign.story_page import StoryPage
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Dialog, Message
from game.ui.kit.waiting import wait_for
from game.ui.kit.widgets import button, columns
from game.ui.menus.choices import choose_player
from game.ui.menus.preferences import Preferences
from game.ui.replay.exporting import export

_TOP, _WIDEST = 62, 1640
_PURSE = (
    "Wages rise with skill and with horses. The band will wait one turn for its pay, and then those who are unpaid "
    "leave. Pay some off on the Warband page, to choose who goes."
)
_HOW = (
    "Beat every rival to win. You lose with your last holding, or your last fighter.\n\n"
    "Each turn you take one job, or rest. First spend your silver on the Warband page: it buys fighters, arms and "
    "cures, and each job's chance is measured again as you do. Holdings pay rent, and fighters take wages.\n\n"
    "A rival's losses last. Take its other holdings, or halve its numbers, and you can attack its seat. One that "
    "is left alone marches on your land.\n\n"
    "Most of the fallen get up again, and more do if you hold the field. If a battle is going badly, retreat by "
    "its menu."
)


class CampaignScreen(Screen):
    home = "To the campaign"

    def __init__(self, app: App, campaign: Campaign, land: Land, warnings: list[str]) -> None:
        """`warnings` is where the campaign puts any that it has, now or later."""
        super().__init__(app)
        self._warnings = warnings
        self.campaign, self.chances = campaign, Chances(app, campaign)
        self._pages: dict[str, LandPage | BandPage | StoryPage] = {
            "Land": LandPage(self, land),
            "Warband": BandPage(self),
            "Story": StoryPage(self),
        }
        self._page = "Land"
        self._record: Record | None = None  # of the battle that is on the table
        self._asked = False  # this turn's question

    def begin(self) -> None:
        """Go to wherever the player stopped."""
        state = self.campaign.state
        if state.battle:
            self.take_field(by_hand=True)
        elif self.campaign.last_step:
            self._tell(None)
        else:
            self.app.push(
                Message(self.app, f"The {state.name}", f"{state.annals[0].text}\n\n{_HOW}", [("Begin", None)])
            )

    def update(self, seconds: float) -> bool:
        if self._warnings:
            self.app.push(Message(self.app, "The campaign's file", self._warnings.pop(0)))
        elif self.campaign.state.question and not self._asked and not self.app.worker.pending:
            self._ask()
        return self.chances.update()

    def resumed(self) -> None:
        if (record := self._record) and record.result:
            self._record = None
            self.step(partial(self.campaign.settle_record, record))

    def safeguard(self) -> str:
        save = self.campaign.save
        return (save.trouble or f"The campaign is saved in {save.path}") if save else ""

    def draw(self, canvas: Canvas) -> None:
        box = FRect(0, _TOP, min(canvas.box.width, _WIDEST) - 24, canvas.box.height - _TOP - 12)
        box.centerx = canvas.box.centerx
        self._pages[self._page].draw(canvas, box)
        if self.campaign.state.question and self._page == "Land":
            cell = FRect(box.right - 400, box.y, 400, 44)
            button(canvas, cell, "Something waits for your answer", self._ask, primary=True, key="enter", name="ask")
        self._top(canvas, FRect(box.x, 10, box.width, 40))

    def step(self, step: Callable[[], object]) -> None:
        def take() -> int:
            told = len(self.campaign.state.annals)
            step()
            return told

        self.app.worker.run(take, self._tell, self._refused)

    def march(self, job: int, party: list[int], chance: float | None, by_hand: bool) -> None:
        march = partial(self.campaign.march, job, party, chance)
        wait_for(self.app, "Marching…", march, lambda _: self.take_field(by_hand))

    def take_field(self, by_hand: bool) -> None:
        """One that was fought to its end before the window closed has only to be settled."""
        campaign = self.campaign

        def fight() -> bool:
            record = campaign.record_so_far()
            if fought := not by_hand or bool(record and record.result):
                Steward().fight(campaign, self._warnings.append)
            return fought

        def sit_down(warn: Warn) -> Recorder:
            recorder = campaign.take_field((HUMAN, campaign.state.foe), warn)
            if HUMAN not in recorder.match.players:  # the computer was fighting it when it stopped
                seat(recorder.match, (HUMAN, campaign.state.foe))
            self._record = recorder.record
            return recorder

        self._record = None
        text = "Setting out the table…" if by_hand else "The battle is being fought…"
        wait_for(
            self.app,
            text,
            fight,
            lambda done: self._tell(None) if done else open_battle(self.app, sit_down, in_campaign=True),
        )

    def _tell(self, since: int | None) -> None:
        """What the last step brought, if it was one that brings news."""
        state, step = self.campaign.state, self.campaign.last_step
        if step in ("settle", "rest"):
            start = max(n for n, annal in enumerate(state.annals) if annal.topic in ("battle", "rest"))
            self._page, self._asked = "Land", False
            self.app.push(News(self, state.battles[-1].job.title if step == "settle" else "Rest", state.annals[start:]))
        elif step == "answer" and since is not None:
            self.app.push(News(self, "What came of it", state.annals[since + 1 :]))

    def _refused(self, error: BadInput | Refusal) -> None:
        if isinstance(error, Refusal):
            self.app.notify(str(error))
        else:
            self.app.report(error)

    def _ask(self) -> None:
        self._asked = True
        self.app.push(Dilemma(self))

    def _top(self, canvas: Canvas, bar: FRect) -> None:
        world, save = self.campaign.world, self.campaign.save
        state = world.state
        canvas.picture(banner(livery_of(state, WARBAND), round(40 * canvas.unit)), (bar.x + 20, bar.centery))
        canvas.text(f"The {state.name}", (bar.x + 50, bar.y - 4), theme.TITLE, theme.GOLD, width=270)
        trouble = save.trouble if save else ""
        saved = "NOT SAVED" if trouble else "saved"
        facts = f"Turn {state.turn} · {len(state.fit)} of {len(state.band)} can fight · {saved}"
        canvas.text(facts, (bar.x + 50, bar.y + 23), theme.SMALL, theme.BAD if trouble else theme.MUTED)
        canvas.spot("saved", FRect(bar.topleft, (320, bar.height)), tip=self.safeguard())
        for cell, name in zip(columns(FRect(bar.x + 330, bar.y, 420, bar.height), 3), self._pages, strict=True):
            show = partial(setattr, self, "_page", name)
            button(canvas, cell, f"{name} ({name[0]})", show, key=name[0].lower(), on=name == self._page, name=name)
        income, cost = rents(world), wages(world, state.band)
        purse = canvas.text(f"{state.silver:,} silver", (bar.x + 780, bar.centery), theme.TITLE, theme.GOLD, "midleft")
        short = theme.BAD if state.silver + income < cost else theme.WARNING if income < cost else theme.MUTED
        canvas.spot("purse", FRect(purse.x, bar.y, 360, bar.height), tip=_PURSE)
        canvas.text(
            f"each turn: rents +{income}, wages −{cost}",
            (purse.right + 12, bar.centery + 2),
            colour=short,
            anchor="midleft",
        )
        cells = columns(FRect(bar.right - 250, bar.y, 250, bar.height), 2)
        button(
            canvas, cells[0], "Chronicle…", self._chronicle, tip="Write the story so far as one page, with pictures."
        )
        button(canvas, cells[1], "Menu", lambda: self.app.push(CampaignMenu(self)), key="escape")

    def _chronicle(self) -> None:
        name = f"{file_stem(self.campaign.state.name, 'chronicle')}.html"
        export(self.app, "Save the chronicle", name, lambda path: chronicling(self.campaign, path, self.app.notify), ())


class CampaignMenu(Dialog):
    def __init__(self, screen: CampaignScreen) -> None:
        super().__init__(screen.app)
        self._screen = screen

    def draw(self, canvas: Canvas) -> None:
        screen, campaign = self._screen, self._screen.campaign
        room = self.frame(canvas, campaign.world.definition.campaign, 560, 250)
        canvas.text("In battle, the rivals are commanded by", room.topleft, theme.BOLD)
        row = FRect(room.x, room.y + 26, room.width, 34)
        choose_player(canvas, row, 1, campaign.state.foe, lambda foe: screen.step(partial(campaign.appoint, foe)))
        how, settings, end = columns(row.move(0, 50), 3)
        button(canvas, how, "How it goes", lambda: self.app.push(Message(self.app, "How it goes", _HOW)))
        button(canvas, settings, "Settings", lambda: self.app.push(Preferences(self.app)))
        button(canvas, end, "Give up the war…", None if campaign.state.outcome else self._give_up)
        note = f"Seed {campaign.world.seed}. {screen.safeguard()}"[:260]
        canvas.paragraph(note, (room.x, room.y + 126), room.width, colour=theme.MUTED)
        leave = partial(self.then, screen.close)
        self.answers(canvas, room, [("Quit", self.app.quit), ("Start screen", leave), ("Play on", self.close)])

    def _give_up(self) -> None:
        screen = self._screen
        answers = ("Give up", partial(self.then, partial(screen.step, screen.campaign.give_up))), ("Fight on", None)
        self.app.push(Message(self.app, "Give up the war?", "It is lost for good. Its chronicle remains.", answers))
