"""What silver buys: arms for a fighter or his squad, new hands, and the leech."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.campaign.course import market
from game.campaign.course.warband import Company
from game.campaign.definition.schema import SLOTS
from game.campaign.state import WARBAND, Fighter
from game.campaign.world import World
from game.core.faults import Refusal
from game.core.words.text import counted
from game.ui.campaign.parts import CHANCE_TIP, Camp, chance_words, miniature, usual_chance
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.scroll import Scroll
from game.ui.kit.sections import section
from game.ui.kit.widgets import button, columns

_ACROSS, _CELL, _LABEL = 5, 42, 68


class MarketPanel:
    def __init__(self, camp: Camp) -> None:
        self._camp, self._scroll = camp, Scroll("market")

    def draw(
        self,
        canvas: Canvas,
        box: FRect,
        fighter: Fighter,
        company: Company | None,
        whole: bool,
        choose: Callable[[bool], object],
    ) -> None:
        """Arms are for the fighter, or for his `whole` company; `choose` changes which."""
        world = self._camp.campaign.world

        def arms(room: FRect) -> float:
            assert company
            buyers = company.fighters if whole else [fighter]
            labels = f"The whole squad of {len(company.fighters)}", f"{fighter.name} alone"
            cells = columns(FRect(room.topleft, (room.width, 28)), 2)
            for cell, label, own in zip(cells, labels, (True, False), strict=True):
                tip = "Fighters who have the same arms and skill make one squad."
                button(canvas, cell, label, partial(choose, own), on=own == whole, tip=tip, name=f"arm all {own}")
            return self._arms(canvas, world, buyers, room.move(0, 36))

        def content(room: FRect) -> float:
            y = section(canvas, room, "Arms", arms, "the old are traded in") if company else room.y
            count = f"{len(world.state.band)} of {world.definition.warband.most}"
            y = section(canvas, FRect(room.x, y, room.w, 0), "For hire", partial(self._hires, canvas, world), count)
            y = self._leech(canvas, world, FRect(room.x, y, room.width, 36))
            return self._odds(canvas, world, FRect(room.x, y + 6, room.width, 0))

        if not world.state.outcome:
            self._scroll.draw(canvas, FRect(box.topleft, (box.width, box.height - 44)), content)
            undo = partial(self._camp.step, self._camp.campaign.undo) if self._camp.campaign.can_undo else None
            button(
                canvas,
                FRect(box.x, box.bottom - 36, box.width, 36),
                "Take it back (Ctrl+Z)",
                undo,
                key="ctrl+z",
                name="undo",
            )

    def _arms(self, canvas: Canvas, world: World, buyers: list[Fighter], box: FRect) -> float:
        y = box.y
        for slot in SLOTS:
            canvas.text(slot.capitalize(), (box.x, y + _CELL / 2), theme.BOLD, theme.MUTED, "midleft")
            items = list(world.definition.price.of(slot))
            for nth, item in enumerate(items):
                row = FRect(box.x + _LABEL, y + nth // _ACROSS * (_CELL + 3), box.width - _LABEL, _CELL)
                self._item(canvas, world, buyers, slot, item, columns(row, _ACROSS, 3)[nth % _ACROSS])
            y = row.bottom + 6
        return y - 6

    def _item(self, canvas: Canvas, world: World, buyers: list[Fighter], slot: str, item: str, cell: FRect) -> None:
        camp, worn, price = self._camp, buyers[0].keys[slot] == item, 0
        try:
            price, barred = market.quote(world, buyers, slot, item), ""
            tip = _comparison(world, buyers[0], slot, item)
        except Refusal as error:
            tip = barred = str(error)
        able = not worn and not barred and price <= world.state.silver
        buy = partial(camp.step, partial(camp.campaign.arm, [fighter.id for fighter in buyers], slot, item))
        over = canvas.spot(f"{slot}: {item}", cell, None if worn else buy, tip)
        fill = theme.HOVER if over and able else theme.RAISED if able or worn else theme.BACKGROUND
        canvas.panel(cell, fill, 5, theme.GOLD if worn else None)
        colour = theme.GOLD if worn else theme.TEXT if able else theme.DISABLED
        canvas.text(item, (cell.centerx, cell.y + 3), theme.BODY, colour, "midtop", cell.width - 6)
        cost = "has" if worn else "–" if barred else f"{price} silver" if price >= 0 else f"{-price} back"
        canvas.text(cost, (cell.centerx, cell.y + 22), theme.SMALL, theme.MUTED if able else colour, "midtop")

    def _hires(self, canvas: Canvas, world: World, box: FRect) -> float:
        y, camp = box.y, self._camp
        for troop, waiting in world.state.recruits.items():
            profile, price, width = world.troop(troop), market.hiring_price(world, troop), box.width - 170
            miniature(canvas, world, profile, WARBAND, (box.x + 20, y + 21), 42)
            name = f"{world.definition.troop[troop].name} · {waiting or 'none'} waiting"
            canvas.text(name, (box.x + 48, y + 1), theme.BOLD, width=width)
            canvas.text(profile.summary, (box.x + 48, y + 21), theme.SMALL, theme.MUTED, width=width)
            hire = (
                partial(camp.step, partial(camp.campaign.hire, troop))
                if waiting and price <= world.state.silver
                else None
            )
            button(canvas, FRect(box.right - 116, y + 4, 116, 34), f"Hire one ({price})", hire, name=f"hire {troop}")
            y += 45
        return y

    def _odds(self, canvas: Canvas, world: World, box: FRect) -> float:
        """So that what a purchase does can be seen."""
        y = box.y
        for number, job in enumerate(world.state.jobs):
            cell = columns(FRect(box.x, box.y + 20 * (number // 2), box.width, 20), 2, 24)[number % 2]
            words, tone = chance_words(usual_chance(self._camp, job))
            canvas.spot(f"odds {number}", cell, tip=CHANCE_TIP)
            canvas.text(words, cell.topright, theme.BOLD, tone, "topright")
            canvas.text(job.title, cell.topleft, colour=theme.MUTED, width=cell.width - 44)
            y = cell.bottom
        return y

    def _leech(self, canvas: Canvas, world: World, box: FRect) -> float:
        camp, hurt = self._camp, [fighter for fighter in world.state.band if fighter.hurt]
        if not hurt:
            return box.y
        price = sum(market.healing_price(world, fighter) for fighter in hurt)
        heal = partial(camp.step, partial(camp.campaign.heal, [fighter.id for fighter in hurt]))
        label = f"Have the leech cure {counted(len(hurt), 'hurt fighter')} ({price})"
        tip = "The hurt also mend for nothing, if they are left in camp."
        button(canvas, box, label, heal if price <= world.state.silver else None, tip=tip, name="heal all")
        return box.bottom


def _comparison(world: World, fighter: Fighter, slot: str, item: str) -> str:
    now, then = world.rules.profile(fighter.keys), world.rules.profile(market.rearmed(world, fighter, slot, item))
    changes = [
        f"{name}: {now.numbers.get(name, '–')} → {value}"
        for name, value in then.numbers.items()
        if now.numbers.get(name) != value
    ]
    return "\n".join([then.summary, *changes, *[f"worth in points: {now.points:g} → {then.points:g}"] * (now != then)])
