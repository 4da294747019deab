"""The land: the rivals to its left, and this turn's jobs to its right."""

from functools import partial

from pygame import FRect, Surface

from game.campaign.course.jobs import enemy_of, stakes
from game.campaign.course.rivals import nearest
from game.campaign.exports import telling
from game.campaign.exports.land import SIZE, Land, livery_of
from game.campaign.state import Job
from game.campaign.world import World
from game.core.geometry import Point, distance
from game.paint.figures.banners import banner
from game.ui.campaign.muster import Muster
from game.ui.campaign.parts import CHANCE_TIP, Camp, chance_words, miniature, usual_chance
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Message
from game.ui.kit.scroll import Scroll
from game.ui.kit.widgets import bar, button, columns

_RIVALS, _JOBS, _GAP = 250, 400, 12
_AIMS = {
    "easy": ("EASY WORK", theme.GOOD),
    "weaken": ("FORAY", theme.WOOD),
    "take": ("ATTACK", theme.GOLD),
    "defend": ("DEFENCE", theme.BAD),
    "seat": ("THE LAST BATTLE", theme.GOLD),
}
_TEMPERS = {
    "steady": "A steady chief fights by the book.",
    "cautious": "A cautious chief holds high ground, and shoots.",
    "rash": "A rash chief sends everyone straight at you.",
    "cunning": "A cunning chief goes round a flank, and lays ambushes.",
}
_SEATS = "You can always attack its nearest holding; and its seat, once it has no other or has lost half its numbers."
_REST = "No battle this turn. Every wound heals, and the laid up mend twice as fast, but the rivals do not wait."


class LandPage:
    def __init__(self, camp: Camp, land: Land) -> None:
        self._camp, self._land = camp, land
        self._picture: tuple[object, Surface] = None, Surface((0, 0))
        self._jobs, self._rivals = Scroll("jobs"), Scroll("rivals")

    def draw(self, canvas: Canvas, box: FRect) -> None:
        world = self._camp.campaign.world
        middle = FRect(box.x + _RIVALS + _GAP, box.y, box.width - _RIVALS - _JOBS - 2 * _GAP, box.height)
        self._map(canvas, world, FRect((0, 0), SIZE).fit(middle))
        self._rivals.draw(canvas, FRect(box.topleft, (_RIVALS, box.height)), partial(self._rival_cards, canvas, world))
        right = FRect(middle.right + _GAP, box.y, _JOBS, box.height)
        if world.state.outcome:
            self._ending(canvas, world, right)
        elif world.state.battle:
            self._in_the_field(canvas, world.state.battle.job, right)
        elif world.state.jobs:
            self._jobs.draw(canvas, FRect(right.topleft, (_JOBS, box.height - 50)), partial(self._cards, canvas, world))
            rest = FRect(right.x, right.bottom - 40, _JOBS, 40)
            button(canvas, rest, "Rest instead (R)", partial(self._rest, world), key="r", tip=_REST, name="rest")

    def _map(self, canvas: Canvas, world: World, box: FRect) -> None:
        state, width = world.state, canvas.pixels(box).width
        if self._picture[0] != (shown := (width, [holding.owner for holding in state.holdings])):
            self._picture = shown, self._land.picture(state, width)
        canvas.panel(box.inflate(6, 6), theme.EDGE, 4)
        canvas.picture(self._picture[1], box.center)
        sites = [(box.x + holding.x * box.width, box.y + holding.y * box.height) for holding in state.holdings]
        for key, target in ((key, each.target) for key, each in state.unbeaten.items() if each.target is not None):
            _arrow(canvas, sites[nearest(world, state.held_by(key), [target])], sites[target])
        for number, (holding, (x, y)) in enumerate(zip(state.holdings, sites, strict=True)):
            rival, rent = state.rivals.get(holding.owner), world.definition.country[holding.country].rent
            seat = rival is not None and rival.seat == number
            owner = f"{'The seat of' if seat else 'Held by'} {rival.chief}" if rival else "Yours"
            tip = f"{holding.name}: {holding.country}. {owner}. Its rent is {rent} silver a turn."
            canvas.spot(f"holding {number}", FRect(x - 45, y - 40, 90, 66), tip=tip)
            canvas.panel(FRect(x - 18, y - 36, 36, 36), theme.WELL, 6)
            canvas.picture(banner(livery_of(state, holding.owner), round(32 * canvas.unit)), (x, y - 18))
            if seat:
                chief = world.troop(world.definition.rival[holding.owner].chief)
                size = 84 if chief.body else 56
                miniature(canvas, world, chief, holding.owner, (x + 16 + size / 2, y + 4 - size / 2), size)
            plate = FRect(0, y + 3, canvas.breadth(holding.name, theme.BOLD) + 18, 22)
            plate.width = min(plate.width, 170)
            plate.centerx = x
            canvas.panel(plate, theme.WELL, 11)
            canvas.text(holding.name, plate.center, theme.BOLD, anchor="center", width=plate.width - 10)
            own = [n for n, job in enumerate(state.jobs) if job.holding == number and not state.battle]
            for nth, n in enumerate(own):
                at = x - 34 - 26 * nth, y - 18
                lit = canvas.spot(f"job {n}", FRect(at[0] - 13, at[1] - 13, 26, 26), partial(self._muster, n))
                _number(canvas, at, n, lit)

    def _rival_cards(self, canvas: Canvas, world: World, box: FRect) -> float:
        y = box.y
        for key, rival in world.state.rivals.items():
            kind, marks, width = world.definition.rival[key], telling.marks(world, key), box.width - 24
            roster = ", ".join(
                f"{n}\u00a0{world.definition.troop[troop].name}" for troop, n in rival.roster.items() if n
            )
            plans = theme.BAD if rival.target is not None else theme.GOOD if rival.beaten else theme.WOOD
            notes = [(roster, theme.MUTED), (marks, theme.WARNING), (telling.intention(world, key), plans)]
            notes = [(text, colour) for text, colour in notes if text]
            lines = sum(len(canvas.wrap(text, width, theme.SMALL)) for text, _ in notes)
            attack = self._attack_on(world, key)
            card = FRect(
                box.x, y, box.width, 104 + lines * theme.SMALL.line + 5 * len(notes) + 36 * (attack is not None)
            )
            canvas.panel(card)
            canvas.spot(f"rival {key}", card, tip=f"{_TEMPERS.get(rival.temper, '')} {_SEATS}")
            miniature(canvas, world, world.troop(kind.chief), key, (card.x + 42, card.y + 42), 70)
            colour, room = theme.DISABLED if rival.beaten else livery_of(world.state, key).text, card.width - 92
            canvas.text(rival.chief, (card.x + 84, card.y + 12), theme.HEADING, colour, width=room)
            canvas.text(f"and the {rival.name}", (card.x + 84, card.y + 34), theme.SMALL, width=room)
            facts = "" if rival.beaten else f"{rival.figures} strong · {rival.temper}"
            canvas.text(facts, (card.x + 84, card.y + 53), theme.SMALL, theme.MUTED, width=room)
            bar(
                canvas,
                FRect(card.x + 12, card.y + 83, width, 6),
                rival.figures / (1 + sum(kind.roster.values())),
                colour,
            )
            y = card.y + 96
            for text, tone in notes:
                y = canvas.paragraph(text, (card.x + 12, y), width, theme.SMALL, tone) + 5
            if attack is not None:
                self._attack(canvas, world, attack, FRect(card.x + 10, card.bottom - 40, card.width - 20, 30))
            y = card.bottom + 10
        return y - 10

    def _attack_on(self, world: World, key: str) -> int | None:
        kinds, jobs = world.definition.job, [] if world.state.battle else world.state.jobs
        return next((n for n, j in enumerate(jobs) if j.rival == key and kinds[j.kind].aim in ("take", "seat")), None)

    def _attack(self, canvas: Canvas, world: World, number: int, box: FRect) -> None:
        job = world.state.jobs[number]
        label = f"Attack {world.state.holdings[job.holding].name} · {chance_words(usual_chance(self._camp, job))[0]}"
        button(canvas, box, label, partial(self._muster, number), key=str(number + 1), name=f"attack {job.rival}")

    def _cards(self, canvas: Canvas, world: World, box: FRect) -> float:
        y = canvas.text("Choose one job for this turn", box.topleft, theme.HEADING, theme.GOLD).bottom + 6
        for number, job in enumerate(world.state.jobs):
            if not job.standing:
                y = self._card(canvas, world, number, job, FRect(box.x, y, box.width, 0)) + 8
        return y - 8

    def _card(self, canvas: Canvas, world: World, number: int, job: Job, card: FRect) -> float:
        kind, width = world.definition.job[job.kind], card.width - 24
        notes = (
            (job.briefing, theme.TEXT),
            (f"Against {enemy_of(world, job)}.", theme.MUTED),
            (stakes(world, job), theme.WOOD),
        )
        card.height = 74 + sum(len(canvas.wrap(text, width)) for text, _ in notes) * theme.BODY.line
        over = canvas.spot(f"job {number}", card, muster := partial(self._muster, number))
        canvas.key(str(number + 1), muster)
        canvas.panel(card, theme.RAISED if over else theme.PANEL, edge=theme.GOLD if over else None)
        _number(canvas, (card.x + 24, card.y + 32), number, over)
        aim, tone = _AIMS[kind.aim]
        terms = [aim, *["NIGHT" if kind.visibility else "HIDDEN TROOPS"] * kind.fog, f"{job.pay} SILVER"]
        canvas.text(" · ".join(terms), (card.x + 46, card.y + 10), theme.SMALL_BOLD, tone, width=card.width - 130)
        canvas.text(job.title, (card.x + 46, card.y + 28), theme.HEADING, width=card.width - 130)
        chance = usual_chance(self._camp, job)
        words, tone = chance_words(chance)
        canvas.text(words, (card.right - 12, card.y + 8), theme.TITLE, tone, "topright")
        canvas.text(
            "measuring" if chance is None else "to win",
            (card.right - 12, card.y + 36),
            theme.SMALL,
            theme.MUTED,
            "topright",
        )
        tip = chance if isinstance(chance, str) else CHANCE_TIP
        canvas.spot(f"chance {number}", FRect(card.right - 76, card.y, 76, 56), muster, tip)
        y = card.y + 60
        for text, colour in notes:
            y = canvas.paragraph(text, (card.x + 12, y), width, colour=colour) + 2
        return card.bottom

    def _in_the_field(self, canvas: Canvas, job: Job, box: FRect) -> None:
        canvas.text("The band is in the field", box.topleft, theme.HEADING, theme.GOLD)
        y = canvas.paragraph(job.title, (box.x, box.y + 30), box.width, theme.TITLE)
        y = canvas.paragraph(job.briefing, (box.x, y + 6), box.width, theme.READING, theme.MUTED)
        auto, by_hand = columns(FRect(box.x, y + 16, box.width, 42), 2)
        button(canvas, auto, "Have it finished", partial(self._camp.take_field, False))
        button(canvas, by_hand, "Back to the battle", partial(self._camp.take_field, True), primary=True, key="enter")

    def _ending(self, canvas: Canvas, world: World, box: FRect) -> None:
        state = world.state
        won = state.outcome == "won"
        canvas.text(
            f"The war is {state.outcome}", box.topleft, theme.BANNER, theme.GOLD if won else theme.BAD, width=box.w
        )
        y = canvas.paragraph(state.annals[-1].text, (box.x, box.y + 64), box.width, theme.READING)
        dead = sum(fighter.end == "dead" for fighter in state.fighters)
        hero = max(state.fighters, key=lambda fighter: fighter.kills)
        facts = (
            f"Battles won: {sum(battle.result == 'won' for battle in state.battles)} of {len(state.battles)}.\n"
            f"Served: {len(state.fighters)}, of whom {dead} died.\nDeadliest: {hero.name}, who slew {hero.kills}.\n\n"
            "Chronicle, above, writes the whole story as a page to keep."
        )
        canvas.paragraph(facts, (box.x, y + 16), box.width, theme.READING, theme.MUTED)

    def _muster(self, number: int) -> None:
        self._camp.app.push(Muster(self._camp, number))

    def _rest(self, world: World) -> None:
        camp, text = self._camp, f"{_REST} {telling.risks(world, None)}"
        camp.app.push(
            Message(camp.app, "Rest?", text, (("Back", None), ("Rest", partial(camp.step, camp.campaign.rest))))
        )


def _number(canvas: Canvas, at: Point, number: int, lit: bool) -> None:
    canvas.dot(at, 16 if lit else 13, theme.WELL)
    canvas.dot(at, 14 if lit else 11, theme.BRIGHT_GOLD if lit else theme.GOLD)
    canvas.text(str(number + 1), at, theme.BOLD, theme.WELL, "center")


def _arrow(canvas: Canvas, start: Point, end: Point) -> None:
    along = ((end[0] - start[0]) / distance(start, end), (end[1] - start[1]) / distance(start, end))

    def back(by: float, aside: float = 0) -> Point:
        return end[0] - by * along[0] - aside * along[1], end[1] - 10 - by * along[1] + aside * along[0]

    for colour, width in ((theme.WELL, 9), (theme.BAD, 5)):
        canvas.line([back(distance(start, end) - 44), back(48)], colour, width)
        canvas.line([back(66, 13), back(46), back(66, -13)], colour, width)
