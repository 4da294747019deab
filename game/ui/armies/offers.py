"""The builder's left half: troop types to recruit, and arms for the chosen squad, each on a card."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.armies.army import Row, cost, profile, recruit, size
from game.core.faults import BadInput
from game.core.keys import Key, Value
from game.core.ruleset import Profile
from game.paint.figures.portraits import portrait
from game.ui.armies.building import Building
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.inputs import Action
from game.ui.kit.numerals import figure
from game.ui.kit.scroll import Scroll
from game.ui.kit.widgets import button, columns

RECRUIT = "recruit"

_CARD, _NARROWEST = 88, 290


@dataclass(frozen=True)
class _Offer:
    name: str
    """Of its spot."""
    title: str
    take: Action
    fighter: Profile | None = None
    price: str = ""
    why_not: str = ""
    chosen: bool = False
    dear: bool = False


class Offers:
    """`attempt` makes a change, and tells the player if it cannot be made."""

    def __init__(self, building: Building, attempt: Callable[[Action], object]) -> None:
        self.tab = RECRUIT
        self._building, self._attempt = building, attempt
        self._scroll = Scroll("offers")
        self._listed: tuple[object, list[_Offer]] = (None, [])

    def draw(self, canvas: Canvas, box: FRect) -> None:
        building = self._building
        keys = {key.name: key for key in building.armoury.keys if key.name in building.armoury.troops.options}
        if self.tab not in keys or building.row is None:
            self.tab = RECRUIT
        cells = columns(FRect(box.topleft, (box.width, 34)), max(9, len(keys) + 1), 4)
        for cell, name in zip(cells, (RECRUIT, *keys), strict=False):
            turn = partial(self._turn, name) if building.row or name == RECRUIT else None
            tip = keys[name].help if name in keys else ""
            button(canvas, cell, name.capitalize(), turn, on=name == self.tab, name=f"tab {name}", tip=tip)
        hint = "Click a type to add a squad of it. The other tabs arm the chosen squad."
        if building.row and self.tab in keys:
            hint = f"For {building.row['name']}. {keys[self.tab].help}"
        canvas.text(hint, (box.x + 2, box.y + 41), colour=theme.MUTED, width=box.width)
        if self._listed[0] != (question := (building.army, building.chosen, self.tab)):
            self._listed = question, self._arms(keys[self.tab]) if self.tab in keys else self._types()
        self._scroll.draw(canvas, FRect(box.x, box.y + 66, box.width, box.height - 66), partial(self._cards, canvas))

    def _turn(self, tab: str) -> None:
        self.tab, self._scroll.offset = tab, 0

    def _types(self) -> list[_Offer]:
        building, armoury, offers = self._building, self._building.armoury, []
        for type_, troop in armoury.troops.types.items():
            row = recruit(type_, armoury)
            price, dear = f"{size(row, armoury)} × {self._each(row)}", building.affordable(type_) is None
            take = partial(building.add, type_)
            offers.append(_Offer(f"recruit {type_}", troop.name, take, profile(row, armoury), price, dear=dear))
        return offers

    def _arms(self, key: Key) -> list[_Offer]:
        building, offers = self._building, []
        values: tuple[Value, ...] = key.choices or (False, True)
        for value in values:
            word = ("yes" if value else "no") if isinstance(value, bool) else str(value)
            name, title, take = f"{key.name}: {word}", word.replace("-", " "), partial(building.equip, key.name, value)
            try:
                fighter = profile(row := building.equipped(key.name, value), building.armoury)
            except BadInput as error:
                offers.append(_Offer(name, title.capitalize(), take, why_not=error.faults[0].message))
                continue
            idle = building.armoury.ruleset.idle_gear(fighter.keys, building.armoury.tables, building.armoury.rulings)
            chosen, price = building.profiles[building.chosen].keys[key.name] == value, f"{self._each(row)} each"
            offers.append(_Offer(name, title.capitalize(), take, fighter, price, idle.get(key.name, ""), chosen))
        return offers

    def _each(self, row: Row) -> str:
        armoury = self._building.armoury
        return figure(cost(row, armoury) / size(row, armoury))

    def _cards(self, canvas: Canvas, box: FRect) -> float:
        across, offers = max(1, int(box.width // _NARROWEST)), self._listed[1]
        for n, offer in enumerate(offers):
            cell = columns(FRect(box.x, box.y + n // across * _CARD, box.width, _CARD - 6), across)[n % across]
            if canvas.shows(cell):
                self._card(canvas, cell, offer)
        return box.y + -(-len(offers) // across) * _CARD - 6

    def _card(self, canvas: Canvas, cell: FRect, offer: _Offer) -> None:
        summary = offer.fighter.summary if offer.fighter else ""
        tip = offer.why_not or summary * (canvas.breadth(summary, theme.SMALL) > cell.width - 88)
        over, dim = (
            canvas.spot(offer.name, cell, partial(self._attempt, offer.take), tip),
            offer.dear or not offer.fighter,
        )
        fill = theme.PANEL if dim else theme.HOVER if over else theme.RAISED
        canvas.panel(cell, fill, 7, theme.GOLD if offer.chosen else None)
        x, right = cell.x + (78 if offer.fighter else 12), cell.right - 10
        price = canvas.text(
            offer.price, (right, cell.y + 5), theme.BOLD, theme.DISABLED if dim else theme.GOLD, "topright"
        )
        canvas.text(
            offer.title, (x, cell.y + 5), theme.BOLD, theme.DISABLED if dim else theme.TEXT, width=price.x - x - 6
        )
        if offer.fighter:
            picture = portrait(offer.fighter.models, canvas.liveries[0], round(72 * canvas.unit))
            canvas.picture(picture, (cell.x + 36, cell.centery))
        if offer.why_not:
            told = canvas.wrap(offer.why_not[:1].upper() + offer.why_not[1:], right - x, theme.SMALL)[:3]
            canvas.paragraph("\n".join(told), (x, cell.y + 25), right - x, theme.SMALL, theme.WARNING)
        elif offer.fighter:
            canvas.text(fitting(canvas, offer.fighter.summary, right - x), (x, cell.y + 24), theme.SMALL, theme.MUTED)
            _numbers(canvas, FRect(x, cell.y + 43, right - x, 36), offer.fighter)


def fitting(canvas: Canvas, summary: str, width: float) -> str:
    """As many of a summary's parts as there is room for."""
    while " · " in summary and canvas.breadth(summary, theme.SMALL) > width:
        summary = summary.rpartition(" · ")[0]
    return summary


def _numbers(canvas: Canvas, box: FRect, fighter: Profile) -> None:
    label = theme.Type(10.5)
    widths = [max(canvas.breadth(name, label), canvas.breadth(n, theme.BOLD)) for name, n in fighter.numbers.items()]
    x, gap = box.x, min(16.0, (box.width - sum(widths)) / max(1, len(widths) - 1))
    for (name, number), width in zip(fighter.numbers.items(), widths, strict=True):
        canvas.text(number, (x + width / 2, box.y), theme.BOLD, anchor="midtop")
        canvas.text(name, (x + width / 2, box.y + 18), label, theme.MUTED, "midtop")
        x += width + gap
