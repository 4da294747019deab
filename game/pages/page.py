"""A page that is one file: its style, pictures and charts are inside it, and every value in it is escaped."""

import base64
from pathlib import Path
from typing import Any

from game.core.words.text import legible
from game.files.storage.output import write_whole


def embedded(content: bytes, media_type: str) -> str:
    """An address that holds the content itself, for an `<img>`."""
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def write_page(path: Path, template: Path, **values: Any) -> None:
    """Fill a Jinja template, which extends `page.html` and its blocks `title` and `body`, and write it.

    Raises BadInput if the file cannot be written.
    """
    import jinja2

    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader([template.parent, Path(__file__).parent]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["thousands"] = "{:,}".format
    write_whole(path, legible(pages.get_template(template.name).render(values)).encode())
