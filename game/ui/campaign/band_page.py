"""The warband: its roll, the page of whoever is chosen, and the market."""

from functools import partial

from pygame import FRect

from game.campaign.course import market
from game.campaign.course.warband import companies
from game.campaign.exports import telling
from game.campaign.state import Fighter
from game.campaign.world import World
from game.ui.campaign.market_panel import MarketPanel
from game.ui.campaign.parts import Camp, draw_annals, fighter_miniature, tone_of
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Ask, Message
from game.ui.kit.inputs import Action
from game.ui.kit.scroll import Scroll
from game.ui.kit.widgets import button, columns

_ROLL, _MARKET, _GAP, _ROW = 380, 560, 12, 23
_ABOUT = (
    "Each battle that a fighter lives through is 1 experience. The steps of skill are {}. Each fights better, is paid "
    "more, and makes a squad apart.\nA wound does not weaken a fighter, but a second one fells him."
)


class BandPage:
    def __init__(self, camp: Camp) -> None:
        self._camp, self._market = camp, MarketPanel(camp)
        self._chosen, self._whole = camp.campaign.state.leader, True
        self._roll, self._life = Scroll("roll"), Scroll("life")

    def draw(self, canvas: Canvas, box: FRect) -> None:
        world = self._camp.campaign.world
        self._chosen = min(self._chosen, len(world.state.fighters) - 1)  # his hiring may have been taken back
        fighter = world.state.fighters[self._chosen]
        roll = FRect(box.topleft, (_ROLL, box.height))
        page = FRect(roll.right + _GAP, box.y, box.width - _ROLL - _MARKET - 2 * _GAP, box.height)
        for panel in (roll, page):
            canvas.panel(panel)
        self._roll.draw(canvas, roll.inflate(-16, -16), partial(self._rows, canvas, world))
        self._page(canvas, world, fighter, page.inflate(-28, -24))
        company = next((each for each in companies(world, world.state.band) if fighter in each.fighters), None)
        right = FRect(page.right + _GAP, box.y, _MARKET, box.height)
        self._market.draw(canvas, right, fighter, company, self._whole, partial(self._choose, fighter))

    def _rows(self, canvas: Canvas, world: World, box: FRect) -> float:
        state, y = world.state, box.y
        gone = [
            (name, [f for f in state.fighters if f.end == end])
            for name, end in (("Gone home", "retired"), ("The dead", "dead"))
        ]
        for name, own in (*companies(world, state.band), *(group for group in gone if group[1])):
            head, serving = FRect(box.x, y, box.width, 40), not own[0].end
            chosen = serving and self._whole and any(fighter.id == self._chosen for fighter in own)
            if canvas.spot(f"squad {name}", head, partial(self._choose, own[0], True)) or chosen:
                canvas.panel(head, theme.RAISED, 5, theme.GOLD if chosen else None)
            if serving:
                fighter_miniature(canvas, world, own[0], (head.x + 20, head.centery), 38)
                summary = world.rules.profile(own[0].keys).summary
                canvas.text(summary, (head.x + 44, head.y + 20), theme.SMALL, theme.MUTED, width=head.width - 50)
            title = f"{name} ({len(own)})" if own[1:] or not serving else name
            canvas.text(
                title, (head.x + 44, head.y + (2 if serving else 16)), theme.BOLD, theme.GOLD, width=head.w - 50
            )
            y = head.bottom + 1
            for fighter in own:
                self._row(canvas, world, fighter, FRect(box.x + 38, y, box.width - 38, _ROW - 1))
                y += _ROW
            y += 5
        return y

    def _row(self, canvas: Canvas, world: World, fighter: Fighter, row: FRect) -> None:
        if (
            canvas.spot(f"fighter {fighter.id}", row, partial(self._choose, fighter, False))
            or fighter.id == self._chosen
        ):
            canvas.panel(row, theme.RAISED, 5, theme.GOLD if fighter.id == self._chosen and not self._whole else None)
        state = telling.condition(fighter) if fighter.hurt else f"{fighter.kills} slain" * bool(fighter.kills)
        tone = tone_of(fighter) if fighter.hurt else theme.MUTED
        note = canvas.text(state, (row.right - 8, row.centery), theme.SMALL, tone, "midright")
        name = fighter.name + " (leader)" * (fighter.id == world.state.leader)
        canvas.text(
            name, (row.x + 6, row.centery), colour=tone_of(fighter), anchor="midleft", width=note.x - row.x - 12
        )

    def _page(self, canvas: Canvas, world: World, fighter: Fighter, box: FRect) -> None:
        profile, x, width = world.rules.profile(fighter.keys), box.x + 168, box.width - 168
        canvas.panel(FRect(box.topleft, (156, 170)), theme.WELL)
        fighter_miniature(canvas, world, fighter, (box.x + 78, box.y + 85), 150)
        y = canvas.text(fighter.name, (x, box.y), theme.TITLE, theme.GOLD, width=width).bottom + 2
        ladder = ", ".join(f"{name} ({skill.battles})" for name, skill in world.definition.skill.items())
        canvas.spot("skill", FRect(x, y, width, 150), tip=_ABOUT.format(ladder))
        for text, colour in (
            (
                fighter.epitaph or telling.condition(fighter).capitalize(),
                tone_of(fighter) if fighter.hurt else theme.TEXT,
            ),
            (telling.rank(world, fighter), theme.TEXT),
            (telling.service(fighter), theme.MUTED),
            (profile.summary, theme.MUTED),
        ):
            y = canvas.paragraph(text, (x, y), width, colour=colour) + 3
        y = max(y, box.y + 178)
        for cell, (name, value) in zip(
            columns(FRect(box.x, y, box.width, 44), len(profile.numbers), 4), profile.numbers.items(), strict=True
        ):
            canvas.panel(cell, theme.BACKGROUND, 5)
            canvas.text(name, (cell.centerx, cell.y + 3), theme.SMALL, theme.MUTED, "midtop", cell.width - 6)
            canvas.text(value, (cell.centerx, cell.y + 21), theme.BOLD, anchor="midtop", width=cell.width - 6)
        life = FRect(box.x, y + 56, box.width, box.bottom - y - 56 - 46)
        self._life.draw(canvas, life, partial(self._deeds, canvas, world, fighter))
        if not fighter.end and not world.state.outcome:
            self._buttons(canvas, world, fighter, FRect(box.x, box.bottom - 36, box.width, 36))

    def _deeds(self, canvas: Canvas, world: World, fighter: Fighter, box: FRect) -> float:
        y, life = box.y, telling.life_of(world, fighter)
        if fighter.scars:
            y = canvas.paragraph(f"Bears {'; '.join(fighter.scars)}.", box.topleft, box.width, colour=theme.WARNING) + 8
        for annal in reversed(life):
            canvas.text(f"Turn {annal.turn}", (box.x, y + 2), theme.SMALL, theme.MUTED)
            y = draw_annals(canvas, world, [annal], FRect(box.x + 18, y, box.width - 18, 0), theme.BODY, pictured=False)
        return (
            y
            if life
            else canvas.paragraph("Nothing has been written yet.", (box.x, y), box.width, colour=theme.DISABLED)
        )

    def _buttons(self, canvas: Canvas, world: World, fighter: Fighter, box: FRect) -> None:
        camp, price = self._camp, market.healing_price(world, fighter)
        heal = partial(camp.step, partial(camp.campaign.heal, [fighter.id])) if fighter.hurt else None
        buttons: list[tuple[str, str, Action | None]] = [
            (f"Heal ({price})" if fighter.hurt else "Heal", "heal", heal),
            ("Rename…", "rename", partial(self._rename, fighter)),
            ("Pay off…", "pay off", partial(self._dismiss, fighter) if fighter.id != world.state.leader else None),
        ]
        for cell, (label, name, action) in zip(columns(box, 3), buttons, strict=True):
            button(canvas, cell, label, action, name=name)

    def _choose(self, fighter: Fighter, whole: bool) -> None:
        self._chosen, self._whole, self._life.offset = fighter.id, whole, 0.0

    def _rename(self, fighter: Fighter) -> None:
        camp = self._camp
        camp.app.push(
            Ask(camp.app, "Name", fighter.name, lambda name: camp.step(partial(camp.campaign.rename, fighter.id, name)))
        )

    def _dismiss(self, fighter: Fighter) -> None:
        camp = self._camp
        answers = ("Pay off", partial(camp.step, partial(camp.campaign.dismiss, fighter.id))), ("Keep", None)
        camp.app.push(
            Message(camp.app, f"Pay off {fighter.name}?", "They leave for good, and take their arms.", answers)
        )
