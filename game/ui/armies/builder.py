"""The army builder."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.armies.army import MOST_POINTS, has_leaders, size
from game.armies.keeping import Kept, armies_folder
from game.armies.page import livery_of, write_army_page
from game.core.faults import BadInput
from game.core.keys import Key
from game.files.catalogue import DEFAULT_RULESET
from game.files.house_rules import shipped_sets
from game.files.storage.exports import vet_exports, write_export
from game.files.storage.output import file_stem
from game.lab.quick.army_lists import has_list
from game.paint.figures.banners import banner
from game.paint.figures.portraits import portrait
from game.ui.app import App, Screen
from game.ui.armies.building import Building
from game.ui.armies.dialogs import ArmsDialog, ListDialog
from game.ui.armies.offers import Offers, fitting
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Ask, Message
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.inputs import Action
from game.ui.kit.numerals import figure
from game.ui.kit.scroll import Scroll
from game.ui.kit.widgets import bar, button, choice, columns

_WIDEST, _TALLEST, _LIST, _ROW, _BUDGET_STEP = 1700, 1000, 470, 64, 20
_BUDGET = Key("budget", 1, span=(1, MOST_POINTS))


def listed_rulesets(app: App) -> list[str]:
    """Those that have troop types, the usual one first."""
    return sorted(filter(has_list, app.registry), key=lambda name: name != DEFAULT_RULESET)


class ArmyBuilder(Screen):
    """`kept` is told of the army once it is saved."""

    def __init__(self, app: App, building: Building, kept: Callable[[Kept], object]) -> None:
        super().__init__(app)
        self.building, self._kept = building, kept
        self._offers, self._scroll = Offers(building, self._attempt), Scroll("squads")
        self._revealed = 0

    def draw(self, canvas: Canvas) -> None:
        canvas.liveries = (livery_of(self.building.army), canvas.liveries[1])
        page = FRect(0, 0, min(canvas.box.width, _WIDEST) - 40, min(canvas.box.height, _TALLEST) - 32)
        page.center = canvas.box.center
        left, right = FRect(page.topleft, (page.width - _LIST - 20, page.height)), page.copy()
        right.width, right.right = _LIST, page.right
        self._heading(canvas, FRect(left.topleft, (left.width, 72)))
        self._offers.draw(canvas, FRect(left.x, left.y + 88, left.width, left.height - 88))
        self._budget(canvas, FRect(right.topleft, (right.width, 72)))
        squads = FRect(right.x, right.y + 88, right.width, right.height - 88 - 102)
        canvas.panel(squads, theme.WELL)
        if not self.building.army.squads:
            canvas.text("No squads yet", squads.center, theme.READING, theme.MUTED, "center")
        self._scroll.draw(canvas, squads.inflate(-12, -12), partial(self._squads, canvas))
        self._buttons(canvas, FRect(right.x, right.bottom - 92, right.width, 92))

    def may_quit(self) -> bool:
        if self.building.unsaved:
            self._ask_to_keep(self.app.quit)
        return not self.building.unsaved

    def safeguard(self) -> str:
        return f"The army is kept in {self.building.keep()}." if self.building.unsaved else ""

    def _heading(self, canvas: Canvas, box: FRect) -> None:
        army, flag = self.building.army, FRect(box.topleft, (72, 72))
        arms = partial(self.app.push, ArmsDialog(self.app, self.building))
        canvas.panel(
            flag, theme.HOVER if canvas.spot("arms", flag, arms, "Its colour and emblem.") else theme.RAISED, 10
        )
        canvas.picture(banner(canvas.liveries[0], round(62 * canvas.unit)), flag.center)
        name = FRect(flag.right + 8, box.y, box.width - 80, 36)
        rename = partial(self._ask, "The army's name", army.name, self.building.rename)
        if canvas.spot("army name", name, rename, "Click to rename it."):
            canvas.panel(name, theme.PANEL)
        canvas.text(army.name, (name.x + 6, name.centery), theme.Type(24, True), theme.GOLD, "midleft", name.width - 12)
        rules, pick = FRect(name.x, box.y + 40, 500, 32), partial(self._change, self.building.set_rules)
        choice(canvas, rules, "rules", listed_rulesets(self.app), army.ruleset, pick)
        label = f"House rules: {Path(army.house_rules).stem or 'none'}"
        button(canvas, FRect(rules.right + 12, rules.y, 230, 32), label, self._ask_house_rules, name="house rules")

    def _budget(self, canvas: Canvas, box: FRect) -> None:
        building, budget = self.building, self.building.army.budget
        colour = theme.BAD if building.spare < 0 else theme.GOLD
        spent = canvas.text(f"{figure(building.points)} of", (box.x, box.y + 17), theme.TITLE, colour, "midleft")
        less, typed, more = (FRect(spent.right + x, box.y, width, 34) for x, width in ((10, 34), (48, 80), (132, 34)))
        button(canvas, less, "−", partial(building.set_budget, budget - _BUDGET_STEP), name="budget -")
        ask = partial(self._ask, "Budget", str(budget), lambda text: building.set_budget(int(_BUDGET.read(text))))
        button(canvas, typed, f"{budget:,}", ask, name="budget", type_=theme.HEADING)
        button(canvas, more, "+", partial(building.set_budget, budget + _BUDGET_STEP), name="budget +")
        canvas.text("points", (more.right + 10, more.centery), theme.TITLE, colour, "midleft")
        bar(canvas, FRect(box.x, box.y + 42, box.width, 8), building.points / budget, colour)
        spare = f"{figure(abs(building.spare))} {'over' if building.spare < 0 else 'to spend'}"
        canvas.text(spare, (box.right, box.y + 54), colour=theme.MUTED, anchor="topright")
        squads = len(building.army.squads)
        canvas.text(
            f"{building.army.figures:,} in {squads:,} squad{'s' * (squads != 1)}",
            (box.x, box.y + 54),
            colour=theme.MUTED,
        )

    def _squads(self, canvas: Canvas, box: FRect) -> float:
        if self._revealed != (chosen := self.building.chosen):
            self._scroll.reveal(chosen * _ROW, (chosen + 1) * _ROW - 4)
            self._revealed, canvas.stale = chosen, True
        for n in range(len(self.building.army.squads)):
            if canvas.shows(cell := FRect(box.x, box.y + n * _ROW, box.width, _ROW - 4)):
                self._squad(canvas, cell, n)
        return box.y + len(self.building.army.squads) * _ROW - 4

    def _squad(self, canvas: Canvas, cell: FRect, n: int) -> None:
        building = self.building
        row, fighter, chosen = building.army.squads[n], building.profiles[n], n == building.chosen
        rename = partial(self._ask, "The squad's name", str(row["name"]), partial(building.rename_squad, n))
        tip = f"{fighter.summary}\nClick to {'rename' if chosen else 'choose'} it."
        over = canvas.spot(f"squad {n}", cell, rename if chosen else partial(setattr, building, "chosen", n), tip)
        canvas.panel(cell, theme.RAISED if over else theme.PANEL, 7, theme.GOLD if chosen else None)
        canvas.picture(
            portrait(fighter.models, canvas.liveries[0], round(54 * canvas.unit)), (cell.x + 30, cell.centery)
        )
        x, right = cell.x + 62, cell.right - 6
        canvas.text(str(row["name"]), (x, cell.y + 8), theme.BOLD, width=right - 206 - x)
        price = figure(int(row.get("count", 1)) * fighter.points)
        cost = canvas.text(f"{price} points", (right - 4, cell.y + 37), theme.SMALL_BOLD, theme.GOLD, "topright")
        canvas.text(fitting(canvas, fighter.summary, cost.x - x - 8), (x, cell.y + 37), theme.SMALL, theme.MUTED)
        lead, less, count, more, drop = (
            FRect(right - back, cell.y + 5, width, 28)
            for back, width in ((200, 58), (136, 28), (108, 44), (64, 28), (28, 28))
        )
        if has_leaders(building.armoury):
            led, tip = row.get("leader") is True, "Its first figure leads the army."
            appoint = partial(self._change, lambda: building.become(building.army.led_by(n)))
            button(canvas, lead, "Leader", appoint, on=led, name=f"squad {n} leads", tip=tip, type_=theme.SMALL)
        button(canvas, less, "−", partial(self._change, building.resize, n, -1), name=f"squad {n} -")
        canvas.text(f"{size(row, building.armoury):,}", count.center, theme.HEADING, anchor="center", width=count.width)
        button(canvas, more, "+", partial(self._change, building.resize, n, 1), name=f"squad {n} +")
        button(canvas, drop, "×", partial(building.remove, n), name=f"squad {n} remove", tip="Take this squad away.")

    def _buttons(self, canvas: Canvas, box: FRect) -> None:
        building, any_squads = self.building, bool(self.building.army.squads)
        muster, fit, undo, page = columns(FRect(box.topleft, (box.width, 36)), 4, 4)
        themed = self._ask_theme if building.armoury.troops.themes else None
        button(canvas, muster, "Muster…", themed, name="muster", tip="Have the whole army drawn from a theme.")
        fitting_it = partial(self._change, building.fit) if any_squads else None
        button(canvas, fit, "Fit budget", fitting_it, name="fit", tip="Grow or shrink every squad to the budget.")
        history, tip = building.history, "Ctrl+Z. Ctrl+Y does it again."
        button(canvas, undo, "Undo", history.undo if history.can_undo else None, key="ctrl+z", name="undo", tip=tip)
        canvas.key("ctrl+y,ctrl+shift+z", history.redo)
        button(canvas, page, "Print…", self._ask_page if any_squads else None, name="print", tip="Save it as a page.")
        leave, keep = columns(FRect(box.x, box.bottom - 48, box.width, 48), 2, 4)
        button(canvas, leave, "Back (Esc)", self._leave, key="escape", name="back")
        done = partial(self._keep, None) if any_squads else None
        button(canvas, keep, "Keep (Enter)", done, key="enter,ctrl+s", primary=True, name="keep", type_=theme.TITLE)

    def _attempt(self, change: Action) -> None:
        try:
            change()
        except BadInput as error:
            self.app.notify(str(error)[:1].upper() + str(error)[1:])

    def _change(self, how: Callable[..., object], *what: object) -> None:
        self._attempt(partial(how, *what))

    def _ask(self, title: str, now: str, accept: Callable[[str], object]) -> None:
        self.app.push(Ask(self.app, title, now, accept))

    def _ask_theme(self) -> None:
        troops = self.building.armoury.troops
        mixes = {name: ", ".join(troops.types[each].name for each in mix) for name, mix in troops.themes.items()}
        self.app.push(ListDialog(self.app, "Muster an army", mixes, partial(self._change, self.building.muster)))

    def _ask_house_rules(self) -> None:
        def lay(rules: str | Path) -> None:
            try:
                self.building.set_rules(self.building.army.ruleset, str(rules))
            except BadInput as error:
                self.app.report(error)

        def pick(label: str) -> None:
            if label == "a file…":
                self.app.push(
                    FileDialog(self.app, "House rules", armies_folder(), (".toml",), lambda at: lay(at.absolute()))
                )
            else:
                lay("" if label == "none" else label)

        shipped = dict.fromkeys(shipped_sets(), "Shipped with the game.")
        entries = {"none": "The rules as they stand.", **shipped, "a file…": "Your own, with any troop types in it."}
        self.app.push(ListDialog(self.app, "House rules", entries, pick))

    def _ask_page(self) -> None:
        army, armoury = self.building.army, self.building.armoury

        def write(path: Path) -> None:
            try:
                # The dialog has asked whether to replace it.
                vet_exports([path], True, [Path(army.house_rules), *filter(None, [self.building.path])])
                write_export(path, True, partial(write_army_page, army, armoury))
            except BadInput as error:
                self.app.report(error)
            else:
                self.app.notify(f"Saved {path}. Open it in a browser to print it.")

        name = f"{file_stem(army.name, 'army')}.html"
        self.app.push(FileDialog(self.app, "Save the army as a page", Path.home(), (".html",), write, save=name))

    def _keep(self, then: Action | None) -> None:
        building, before = self.building, self.building.path
        try:
            path = building.keep() if building.unsaved or before is None else before
        except BadInput as error:
            self.app.report(error)
            return
        self.close()
        apart = f", since {before.name} is not as Inchfield left it" if before and before != path else ""
        self.app.notify(f"{building.army.name} is kept as {path.name}{apart}.")
        then() if then else self._kept(Kept(path, building.army, building.armoury))

    def _leave(self) -> None:
        self._ask_to_keep(None) if self.building.unsaved else self.close()

    def _ask_to_keep(self, then: Action | None) -> None:
        def discard() -> None:
            self.close()
            if then:
                then()

        answers = [("Cancel", None), ("Discard", discard), ("Keep", partial(self._keep, then))]
        self.app.push(
            Message(self.app, "Keep this army?", f"{self.building.army.name} has changes that are not kept.", answers)
        )
