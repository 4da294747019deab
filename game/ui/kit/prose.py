"""Markdown of our own, such as a rulebook, laid out on a canvas. Users' text never comes here."""

from dataclasses import dataclass, field
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token
from pygame import FRect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas

_MARGIN = 52  # for a ruling's number or a bullet
_CELL_PAD = 8


@dataclass
class Block:
    kind: Literal["heading", "paragraph", "table"]
    text: str = ""
    lead: str = ""
    """What stands in the margin: a ruling's number, or a bullet."""
    rows: list[list[str]] = field(default_factory=list)

    def mentions(self, words: str) -> bool:
        whole = " ".join((self.lead, self.text, *(cell for row in self.rows for cell in row))).casefold()
        return all(word in whole for word in words.casefold().split())


def read_blocks(markdown: str) -> list[Block]:
    blocks: list[Block] = []
    opened, bullet = "", False
    for token in MarkdownIt("commonmark", {"html": False}).enable("table").parse(markdown):
        if token.type == "table_open":
            blocks.append(Block("table"))
        elif token.type == "tr_open":
            blocks[-1].rows.append([])
        elif token.type in ("fence", "code_block"):
            blocks.append(Block("paragraph", token.content.rstrip()))
        elif token.type == "inline" and opened in ("th", "td"):
            blocks[-1].rows[-1].append(_plain(token))
        elif token.type == "inline":
            blocks.append(_paragraph(token, bullet) if opened == "p" else Block("heading", _plain(token)))
        bullet = token.type == "list_item_open" or (bullet and token.type == "paragraph_open")
        opened = token.tag if token.nesting == 1 else opened
    return blocks


def draw_block(canvas: Canvas, box: FRect, block: Block) -> float:
    """From the top of a box. Returns the y for the next block."""
    x, width = box.x + _MARGIN, box.width - _MARGIN
    if block.kind == "heading":
        return canvas.paragraph(block.text, (box.x, box.y + 12), box.width, theme.TITLE, theme.GOLD) + 8
    if block.kind == "table":
        return _table(canvas, FRect(x, box.y, width, 0), block.rows) + 14
    canvas.text(block.lead, (x - 10, box.y), theme.Type(theme.READING.size, True), theme.GOLD, "topright")
    return canvas.paragraph(block.text, (x, box.y), width, theme.READING) + 10


def _plain(inline: Token) -> str:
    return "".join(" " if child.type.endswith("break") else child.content for child in inline.children or ())


def _paragraph(inline: Token, bullet: bool) -> Block:
    text = _plain(inline)
    first, _, rest = text.partition(" ")
    if inline.content.startswith(f"**{first}**") and first.endswith(".") and len(first) < 6:
        return Block("paragraph", rest, first[:-1])
    return Block("paragraph", text, "•" * bullet)


def _table(canvas: Canvas, box: FRect, rows: list[list[str]]) -> float:
    wanted = [max(canvas.breadth(cell, theme.BOLD) for cell in column) + 2 for column in zip(*rows, strict=False)]
    widths, room = list(wanted), box.width - 2 * _CELL_PAD * len(wanted)
    # The narrow columns get all that they want, and the wide ones share the rest.
    for place, column in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        widths[column] = min(wanted[column], room / (len(wanted) - place))
        room -= widths[column]
    y = box.y
    for n, row in enumerate(rows):
        type_, cells = theme.BODY if n else theme.BOLD, list(zip(row, widths, strict=False))
        height = max(len(canvas.wrap(cell, width, type_)) for cell, width in cells) * type_.line + 6
        strip = FRect(box.x, y, sum(widths) + 2 * _CELL_PAD * len(widths), height)
        if n % 2 == 0:
            canvas.panel(strip, theme.PANEL if n else theme.RAISED, 3)
        x = box.x + _CELL_PAD
        for cell, width in cells if canvas.shows(strip) else ():
            canvas.paragraph(cell, (x, y + 3), width, type_)
            x += width + 2 * _CELL_PAD
        y += height
    return y
