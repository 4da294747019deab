"""The README and the docs, and the examples on them."""

import re
import textwrap
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", *sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / "docs").rglob("*.md"))]


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def examples(page, *languages):
    """The fenced blocks in those languages, or all of them. An unmarked block's language is the empty string."""
    blocks = re.findall(r"```(\w*)\n(.*?) *```", text(page), re.DOTALL)
    return [textwrap.dedent(block) for language, block in blocks if language in languages or not languages]


def example(page, holding):
    """The first that holds those words."""
    return next(block for block in examples(page) if holding in block)
