"""A ruleset's rulebook, and the controls."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.core.ruleset import Ruleset
from game.ui.app import App, Screen
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.entry import TextField
from game.ui.kit.prose import Block, draw_block, read_blocks
from game.ui.kit.scroll import Scroll
from game.ui.kit.widgets import button

CONTROLS = Path(__file__).with_name("controls.md")


class RulebookScreen(Screen):
    """It opens at `rule`, such as `S1`, if one is given. Typing searches it."""

    def __init__(self, app: App, ruleset: Ruleset, rule: str = "") -> None:
        super().__init__(app)
        self._title = ruleset.title
        self._blocks = read_blocks(ruleset.rulebook()) + read_blocks(CONTROLS.read_text(encoding="utf-8"))
        self._headings = [block for block in self._blocks if block.kind == "heading"]
        self._headings.insert(0, self._headings.pop())  # the controls are what a new player looks for
        first = rule.replace(",", " ").split()[:1]
        self._lit = self._wanted = next((block for block in self._blocks if [block.lead] == first), None)
        self._search = TextField("search", changed=self._searched)
        self._page, self._contents = Scroll("rulebook"), Scroll("contents")
        self._heights: dict[tuple[int, float, float], float] = {}

    def draw(self, canvas: Canvas) -> None:
        left, height = canvas.box.centerx - 620, canvas.box.height
        canvas.text(self._title, (left, 22), theme.TITLE, theme.GOLD, width=290)
        self._search.draw(canvas, FRect(left, 62, 290, 34), hint="Type to search")
        labels = [heading.text for heading in self._headings]
        self._contents.rows(canvas, FRect(left, 108, 290, height - 190), labels, None, self._turn_to)
        button(canvas, FRect(left, height - 66, 290, 44), "Back (Escape)", self.close, key="escape,f1", primary=True)
        self._page.draw(canvas, FRect(left + 330, 16, 910, height - 32), partial(self._text, canvas), keys=True)

    def _text(self, canvas: Canvas, box: FRect) -> float:
        y = box.y
        for block in self._blocks:
            if not block.mentions(self._search.text):
                continue
            if block is self._wanted:
                self._page.offset = max(0, y - box.y - 12)
                self._wanted, canvas.stale = None, True
            place = FRect(box.x, y, box.width - 10, self._height(canvas, block, box.width - 10))
            if block is self._lit:
                canvas.panel(place.move(0, -5).inflate(12, 0), theme.RAISED)
            if canvas.shows(place):
                draw_block(canvas, place, block)
            y = place.bottom
        if y == box.y:
            canvas.text("No rule has all of those words.", (box.x, y + 50), theme.READING, theme.MUTED)
        return y

    def _height(self, canvas: Canvas, block: Block, width: float) -> float:
        key = (id(block), width, canvas.unit)
        if key not in self._heights:
            with canvas.clipped(FRect()):
                self._heights[key] = draw_block(canvas, FRect(0, 0, width, 0), block)
        return self._heights[key]

    def _turn_to(self, row: int) -> None:
        self._search.put("")
        self._wanted, self._lit = self._headings[row], None

    def _searched(self, text: str) -> None:
        self._page.offset = 0
