"""A job in full, and who goes on it."""

from functools import partial

from pygame import FRect

from game.campaign.course.fielding import task_of
from game.campaign.course.jobs import ends_the_war, memory, stakes, troop_count, usual_party
from game.campaign.course.warband import companies
from game.campaign.exports.telling import condition, risks
from game.campaign.state import Fighter
from game.ui.campaign.parts import CHANCE_TIP, Camp, chance_words, fighter_miniature, miniature, tone_of
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Dialog, Message
from game.ui.kit.scroll import Scroll
from game.ui.kit.widgets import columns

_LEFT, _ACROSS, _CHIP = 440, 4, 28


class Muster(Dialog):
    def __init__(self, camp: Camp, number: int) -> None:
        super().__init__(camp.app)
        self._camp, self._number, self._world = camp, number, camp.campaign.world
        self._job = self._world.state.jobs[number]
        self._kind = self._world.definition.job[self._job.kind]
        self._party = {fighter.id for fighter in usual_party(self._world, self._kind)}
        self._about, self._band = Scroll("about the job"), Scroll("who goes")

    def update(self, seconds: float) -> bool:
        return self._camp.chances.update()

    def draw(self, canvas: Canvas) -> None:
        room, party = self.frame(canvas, self._job.title, 1180, 620), sorted(self._party)
        self._about.draw(canvas, FRect(room.topleft, (_LEFT, room.height - 54)), partial(self._briefing, canvas))
        right = FRect(room.x + _LEFT + 28, room.y, room.width - _LEFT - 28, room.height - 54)
        limit = f", and at most {self._kind.most} may" * (self._kind.most < len(self._world.state.band))
        canvas.text(f"Who goes: {len(party)}{limit}", right.topleft, theme.HEADING, theme.GOLD)
        hint = "Click a name or a squad. Those who stay are safe, and their wounds heal."
        canvas.text(hint, (right.right, right.y + 3), theme.SMALL, theme.MUTED, "topright", right.width - 270)
        self._band.draw(canvas, FRect(right.x, right.y + 30, right.w, right.h - 30), partial(self._companies, canvas))
        chance = self._camp.chances.of(self._job, party)
        words, tone = chance_words(chance)
        shown = canvas.text(words, (room.x, room.bottom - 19), theme.BANNER, tone, "midleft")
        note = chance if isinstance(chance, str) else "measuring" if chance is None else "to win with this party"
        canvas.text(note, (shown.right + 12, room.bottom - 14), theme.READING, theme.MUTED, "midleft", 540)
        canvas.spot("chance", FRect(room.x, room.bottom - 44, 300, 44), tip=CHANCE_TIP)
        measured = chance if isinstance(chance, float) else None
        fights = [
            (label, None if isinstance(chance, str) else partial(self._march, party, measured, by_hand))
            for label, by_hand in (("Have it fought", False), ("Fight", True))
        ]
        self.answers(canvas, room, [("Back", self.close), *fights])

    def _briefing(self, canvas: Canvas, box: FRect) -> float:
        world, job, y = self._world, self._job, box.y
        holding = world.state.holdings[job.holding]
        for text, type_, colour in (
            (job.briefing, theme.READING, theme.TEXT),
            (memory(world, job), theme.READING, theme.WOOD),
            (task_of(world, job), theme.BOLD, theme.TEXT),
            (f"Pays {job.pay} silver if won. {stakes(world, job)}", theme.BODY, theme.GOLD),
            (risks(world, job), theme.BOLD, theme.BAD),
            (f"The enemy at {holding.name} ({holding.country}):", theme.BODY, theme.MUTED),
        ):
            y = canvas.paragraph(text, (box.x, y), box.width, type_, colour) + 10 if text else y
        foes = [(troop_count(world, troop, count), troop) for troop, count in job.force.items()]
        if job.chief and job.rival:
            foes.insert(0, (world.state.rivals[job.rival].chief, world.definition.rival[job.rival].chief))
        for name, troop in foes:
            miniature(canvas, world, world.troop(troop), job.rival, (box.x + 24, y + 22), 46)
            canvas.text(name, (box.x + 56, y + 2), theme.BOLD, width=box.width - 56)
            canvas.text(
                world.troop(troop).summary, (box.x + 56, y + 22), theme.SMALL, theme.MUTED, width=box.width - 56
            )
            y += 48
        return y

    def _companies(self, canvas: Canvas, box: FRect) -> float:
        world, y = self._world, box.y
        for name, own in companies(world, world.state.band):
            head = FRect(box.x, y, box.width, 30)
            if canvas.spot(f"squad {name}", head, partial(self._toggle, own)):
                canvas.panel(head, theme.RAISED, 5)
            fighter_miniature(canvas, world, own[0], (head.x + 16, head.centery), 30)
            title = canvas.text(name, (head.x + 36, head.centery), theme.BOLD, anchor="midleft", width=250)
            summary, room = world.rules.profile(own[0].keys).summary, head.right - title.right - 16
            canvas.text(summary, (title.right + 10, head.centery), theme.SMALL, theme.MUTED, "midleft", room)
            for nth, fighter in enumerate(own):
                row = FRect(box.x, head.bottom + 2 + nth // _ACROSS * (_CHIP + 3), box.width, _CHIP)
                self._chip(canvas, columns(row, _ACROSS, 4)[nth % _ACROSS], fighter)
                y = row.bottom + 8
        return y

    def _chip(self, canvas: Canvas, cell: FRect, fighter: Fighter) -> None:
        goes, leads = fighter.id in self._party, fighter.id == self._world.state.leader
        tip = f"{fighter.name}{', the leader,' * leads} is {condition(fighter)}."
        tip += " A second wound will fell them." * bool(fighter.wounds)
        over = canvas.spot(f"fighter {fighter.id}", cell, partial(self._toggle, [fighter]), tip)
        canvas.panel(
            cell, theme.HOVER if over else theme.RAISED if goes else theme.WELL, 5, theme.GOLD if goes else None
        )
        state = "abed" if fighter.laid_up else "hurt" if fighter.wounds else "" if goes else "stays"
        note = canvas.text(state, (cell.right - 7, cell.centery), theme.SMALL, tone_of(fighter), "midright")
        colour, type_ = theme.TEXT if goes else theme.DISABLED, theme.SMALL_BOLD if leads else theme.SMALL
        canvas.text(fighter.name, (cell.x + 8, cell.centery), type_, colour, "midleft", note.x - cell.x - 10)

    def _toggle(self, fighters: list[Fighter]) -> None:
        able = {fighter.id for fighter in fighters if not fighter.laid_up}
        self._party = self._party - able if able <= self._party else self._party | able

    def _march(self, party: list[int], chance: float | None, by_hand: bool) -> None:
        march = partial(self.then, partial(self._camp.march, self._number, party, chance, by_hand))
        if ends_the_war(self._world, self._job):
            answers = ("March anyway", march), ("Back", None)
            self.app.push(Message(self.app, "This loses the war", risks(self._world, self._job), answers))
        else:
            march()
